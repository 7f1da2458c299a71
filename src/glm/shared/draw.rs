//! The state that `glmDraw` sets, and leaves set.

use super::mode::Usable;
use super::plan::{Plan, Run};
use super::rules::{Rules, Textures};
use super::store::{MaterialRef, NONE, Store};

/// A step of drawing, for the caller to take in its own OpenGL.
pub enum Step<'a> {
    ColorMaterial(bool),
    /// Switching it on also makes it modulate.
    Texturing(bool),
    TwoSided(bool),
    /// Blending by alpha and one, with no depths written; or back to neither.
    Blending(bool),
    /// Its ambient, diffuse, specular and shininess, for both sides.
    Material(MaterialRef<'a>),
    /// Red, green and blue count.
    Color([f32; 4]),
    /// An index into the model's textures, or one that leads nowhere.
    Bind(u32),
    Triangles(&'a Run<'a>),
}

/// What comes before anything is drawn.
pub fn set_switches(rules: &Rules, mode: Usable, mut take: impl FnMut(Step)) {
    if mode.color || mode.material {
        take(Step::ColorMaterial(mode.color));
    }
    if mode.texture && rules.textures != Textures::Program {
        take(Step::Texturing(true));
    } else if rules.textures == Textures::Devernay {
        take(Step::Texturing(false));
    }
    if rules.sets_two_sided {
        take(Step::TwoSided(mode.two_sided));
    }
}

/// Sets the state of each run in turn, and draws it.
pub fn each_run(model: &impl Store, mode: Usable, plan: &Plan, mut take: impl FnMut(Step)) {
    let (mut bound, mut is_blending) = (NONE, false);
    for run in &plan.runs {
        if run.is_blended && !std::mem::replace(&mut is_blending, true) {
            take(Step::Blending(true));
        }
        let material = model.material(run.material);
        if let Some(material) = material.filter(|_| mode.material) {
            take(Step::Material(MaterialRef { shininess: material.shininess.clamp(0.0, 128.0), ..material }));
        }
        if let Some(material) = material.filter(|_| mode.color) {
            take(Step::Color(material.diffuse));
        }
        let texture = material.map_or(NONE, |material| material.texture);
        let binds = match model.rules().textures {
            Textures::Program => false,
            Textures::Carean => true,
            Textures::Devernay => std::mem::replace(&mut bound, texture) != texture,
        };
        if mode.texture && binds {
            take(Step::Bind(texture));
        }
        if !run.corners.is_empty() {
            take(Step::Triangles(run));
        }
    }
    if is_blending {
        take(Step::Blending(false));
    }
}
