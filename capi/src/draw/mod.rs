//! `glmDraw`: the same state changes as GLM, with the triangles sent in the quickest way that gives the same picture.

mod arrays;
mod cache;
mod corners;
mod samples;

use wavelist::glm::shared::draw::{self, Step};
use wavelist::glm::shared::mode::Usable;
use wavelist::glm::shared::plan::{Plan, Run};

use crate::gl::{self, *};
use crate::model::Model;
use arrays::Bindings;
use corners::Corners;

pub fn draw(model: &Model, mode: Usable, only: Option<&[u8]>) {
    let Some(version) = gl::major_version() else { return };
    let plan = Plan::new(model, mode, only);
    let corners = Corners(wavelist::glm::shared::corners::Corners::new(model, mode));
    draw::set_switches(&model.dialect.rules, mode, |step| take(model, step, |_| ()));
    if model.dialect.rules.draws_at_position {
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

    if model.dialect.rules.draws_at_position {
        glPopMatrix();
    }
}

fn each_run(model: &Model, mode: Usable, plan: &Plan, mut send: impl FnMut(&Run)) {
    draw::each_run(model, mode, plan, |step| take(model, step, &mut send));
}

fn take(model: &Model, step: Step, mut send: impl FnMut(&Run)) {
    match step {
        Step::ColorMaterial(true) => glEnable(COLOR_MATERIAL),
        Step::ColorMaterial(false) => glDisable(COLOR_MATERIAL),
        Step::Texturing(true) => {
            glEnable(TEXTURE_2D);
            glTexEnvi(TEXTURE_ENV, TEXTURE_ENV_MODE, MODULATE);
        }
        Step::Texturing(false) => glDisable(TEXTURE_2D),
        Step::TwoSided(is_on) => glLightModeli(LIGHT_MODEL_TWO_SIDE, is_on.into()),
        Step::Blending(true) => {
            glEnable(BLEND);
            glBlendFunc(SRC_ALPHA, ONE);
            glDepthMask(0);
        }
        Step::Blending(false) => {
            glDepthMask(1);
            glDisable(BLEND);
        }
        Step::Material(material) => {
            glMaterialfv(FRONT_AND_BACK, AMBIENT, &material.ambient);
            glMaterialfv(FRONT_AND_BACK, DIFFUSE, &material.diffuse);
            glMaterialfv(FRONT_AND_BACK, SPECULAR, &material.specular);
            glMaterialf(FRONT_AND_BACK, SHININESS, material.shininess);
        }
        Step::Color(color) => glColor3fv(&color),
        Step::Bind(index) => glBindTexture(TEXTURE_2D, model.textures().get(index as usize).map_or(0, |it| it.id)),
        Step::Triangles(run) => send(run),
    }
}
