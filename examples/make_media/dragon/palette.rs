//! The dragon's materials: warm colours, to stand out from a dark blue-grey background.

use crate::material::{Paint, finished, glossy, matte};

pub static SCALES: Paint = Paint::new(|| finished(glossy("scales", [0.82, 0.15, 0.13])));
pub static DARK_SCALES: Paint = Paint::new(|| finished(glossy("dark_scales", [0.52, 0.07, 0.11])));
pub static BELLY: Paint = Paint::new(|| finished(glossy("belly", [0.98, 0.80, 0.42])));
pub static MEMBRANE: Paint = Paint::new(|| finished(matte("membrane", [1.0, 0.6, 0.22])));
pub static IVORY: Paint = Paint::new(|| finished(glossy("ivory", [0.96, 0.92, 0.80])));
pub static MOUTH: Paint = Paint::new(|| finished(matte("mouth", [0.26, 0.03, 0.07])));
pub static TONGUE: Paint = Paint::new(|| finished(glossy("tongue", [0.93, 0.38, 0.45])));
pub static BLACK: Paint = Paint::new(|| finished(matte("black", [0.04, 0.02, 0.03])));
pub static EYE: Paint = Paint::new(|| finished(glossy("eye", [0.5, 0.45, 0.05]).emission([0.7, 0.65, 0.1])));
