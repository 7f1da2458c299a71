//! `glmDraw`: the same state changes as GLM, with the triangles sent in the quickest way that gives the same picture.

mod arrays;
mod cache;
mod corners;
mod plan;
mod samples;

use crate::dialect::Textures;
use crate::gl::{self, *};
use crate::layout::NONE;
use crate::mode::Mode;
use crate::model::Model;
use arrays::Bindings;
use corners::Corners;
use plan::{Plan, Run};

pub fn draw(model: &Model, mode: Mode, only: Option<&[u8]>) {
    let Some(version) = gl::major_version() else { return };
    let plan = Plan::new(model, mode, only);
    let corners = Corners::new(model, mode);
    set_switches(model, mode);
    if model.dialect.draws_at_position {
        let [x, y, z] = model.position();
        glPushMatrix();
        glTranslatef(x, y, z);
    }

    // A list keeps its own copy of the vertices, and picking is no quicker from a buffer.
    let uses_buffers = version >= 3 && gl::integer(LIST_INDEX) == 0 && gl::integer(RENDER_MODE) == RENDER;
    if uses_buffers && !corners.depends_on_current_values(&plan) {
        let _bindings = Bindings::borrow();
        let sieve = plan.is_dense().then(samples::current_sieve).flatten();
        match cache::baked(&corners, &plan) {
            Some(baked) => each_run(model, mode, &plan, |run| baked.draw(&corners, run, sieve.as_ref())),
            None => arrays::stream(&corners, sieve.as_ref(), |draw_run| each_run(model, mode, &plan, draw_run)),
        }
        // Mesa keeps a normal that no vertex has followed, even past `glPopAttrib`. One vertex draws nothing.
        glBegin(TRIANGLES);
        glVertex3fv(&[0.0; 3]);
        glEnd();
    } else {
        each_run(model, mode, &plan, |run| corners.send_immediately(run));
    }

    if model.dialect.draws_at_position {
        glPopMatrix();
    }
}

fn set_switches(model: &Model, mode: Mode) {
    if mode.color {
        glEnable(COLOR_MATERIAL);
    } else if mode.material {
        glDisable(COLOR_MATERIAL);
    }
    if mode.texture && model.dialect.textures != Textures::Program {
        glEnable(TEXTURE_2D);
        glTexEnvi(TEXTURE_ENV, TEXTURE_ENV_MODE, MODULATE);
    } else if model.dialect.textures == Textures::Devernay {
        glDisable(TEXTURE_2D);
    }
    if model.dialect.sets_two_sided {
        glLightModeli(LIGHT_MODEL_TWO_SIDE, mode.two_sided.into());
    }
}

/// Sets the state of each run in turn, and has `send` draw it.
fn each_run(model: &Model, mode: Mode, plan: &Plan, mut send: impl FnMut(&Run)) {
    let mut bound = NONE;
    let mut is_blending = false;
    for run in &plan.runs {
        if run.is_blended && !std::mem::replace(&mut is_blending, true) {
            glEnable(BLEND);
            glBlendFunc(SRC_ALPHA, ONE);
            glDepthMask(0);
        }
        let material = model.material(run.material);
        if let Some(material) = material.filter(|_| mode.material) {
            glMaterialfv(FRONT_AND_BACK, AMBIENT, &material.ambient);
            glMaterialfv(FRONT_AND_BACK, DIFFUSE, &material.diffuse);
            glMaterialfv(FRONT_AND_BACK, SPECULAR, &material.specular);
            glMaterialf(FRONT_AND_BACK, SHININESS, material.shininess.clamp(0.0, 128.0));
        }
        if let Some(material) = material.filter(|_| mode.color) {
            glColor3fv(&material.diffuse);
        }
        let texture = material.map_or(NONE, |material| material.texture);
        let binds = match model.dialect.textures {
            Textures::Program => false,
            Textures::Carean => true,
            Textures::Devernay => std::mem::replace(&mut bound, texture) != texture,
        };
        if mode.texture && binds {
            glBindTexture(TEXTURE_2D, model.textures().get(texture as usize).map_or(0, |texture| texture.id));
        }
        if !run.corners.is_empty() {
            send(run);
        }
    }
    if is_blending {
        glDepthMask(1);
        glDisable(BLEND);
    }
}
