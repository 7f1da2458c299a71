//! Spheres, cylinders and disks.

use std::cell::Cell;

use wavelist::glu::{DrawStyle, Orientation, Quadric, QuadricNormals, QuadricShape};

use super::callback::{Function, report};
use super::constants::*;
use crate::with_context;

/// SGI's GLU draws no more slices than this, however many a program asks for, nor more stacks of a sphere.
const MAX_SLICES: i32 = 239;

/// `GLUquadric`.
#[derive(Default)]
struct Object {
    quadric: Cell<Quadric>,
    on_error: Cell<Function>,
}

impl Object {
    fn report(&self, code: u32) {
        // SAFETY: it was given as `GLU_ERROR`.
        unsafe { report(self.on_error.get(), code) }
    }
}

#[unsafe(no_mangle)]
extern "system" fn gluNewQuadric() -> Box<Object> {
    Box::default()
}

#[unsafe(no_mangle)]
extern "system" fn gluDeleteQuadric(_: Option<Box<Object>>) {}

#[unsafe(no_mangle)]
extern "system" fn gluQuadricCallback(object: Option<&Object>, which: u32, function: Function) {
    match object {
        Some(object) if which == ERROR => object.on_error.set(function),
        Some(object) => object.report(INVALID_ENUM),
        None => {}
    }
}

/// `None` stands for a constant that is not one of the property's.
fn set<T>(object: Option<&Object>, with: fn(Quadric, T) -> Quadric, value: Option<T>) {
    match (object, value) {
        (Some(object), Some(value)) => object.quadric.update(|quadric| with(quadric, value)),
        (Some(object), None) => object.report(INVALID_ENUM),
        (None, _) => {}
    }
}

#[unsafe(no_mangle)]
extern "system" fn gluQuadricDrawStyle(object: Option<&Object>, style: u32) {
    let style = match style {
        POINT => Some(DrawStyle::Point),
        LINE => Some(DrawStyle::Line),
        FILL => Some(DrawStyle::Fill),
        SILHOUETTE => Some(DrawStyle::Silhouette),
        _ => None,
    };
    set(object, Quadric::draw_style, style);
}

#[unsafe(no_mangle)]
extern "system" fn gluQuadricNormals(object: Option<&Object>, normals: u32) {
    let normals = match normals {
        SMOOTH => Some(QuadricNormals::Smooth),
        FLAT => Some(QuadricNormals::Flat),
        NONE => Some(QuadricNormals::None),
        _ => None,
    };
    set(object, Quadric::normals, normals);
}

#[unsafe(no_mangle)]
extern "system" fn gluQuadricOrientation(object: Option<&Object>, orientation: u32) {
    let orientation = match orientation {
        OUTSIDE => Some(Orientation::Outside),
        INSIDE => Some(Orientation::Inside),
        _ => None,
    };
    set(object, Quadric::orientation, orientation);
}

#[unsafe(no_mangle)]
extern "system" fn gluQuadricTexture(object: Option<&Object>, has_texture: u8) {
    set(object, Quadric::texture, Some(has_texture != 0));
}

fn draw(object: Option<&Object>, shape: QuadricShape, slices: i32, rings: i32) {
    let Some(object) = object else { return };
    let [slices, rings] = [slices.min(MAX_SLICES), rings].map(|count| count.max(0) as u32);
    if let Some(Err(_)) = with_context(|gl| object.quadric.get().draw(gl, shape, slices, rings)) {
        object.report(INVALID_VALUE);
    }
}

#[unsafe(no_mangle)]
extern "system" fn gluSphere(object: Option<&Object>, radius: f64, slices: i32, stacks: i32) {
    draw(object, QuadricShape::Sphere { radius: radius as f32 }, slices, stacks.min(MAX_SLICES));
}

#[unsafe(no_mangle)]
extern "system" fn gluCylinder(object: Option<&Object>, base: f64, top: f64, height: f64, slices: i32, stacks: i32) {
    let [base, top, height] = [base, top, height].map(|it| it as f32);
    draw(object, QuadricShape::Cylinder { base, top, height }, slices, stacks);
}

#[unsafe(no_mangle)]
extern "system" fn gluDisk(object: Option<&Object>, inner: f64, outer: f64, slices: i32, loops: i32) {
    gluPartialDisk(object, inner, outer, slices, loops, 0.0, 360.0);
}

#[unsafe(no_mangle)]
extern "system" fn gluPartialDisk(
    object: Option<&Object>,
    inner: f64,
    outer: f64,
    slices: i32,
    loops: i32,
    start: f64,
    sweep: f64,
) {
    let [inner, outer, start, sweep] = [inner, outer, start, sweep].map(|it| it as f32);
    draw(object, QuadricShape::PartialDisk { inner, outer, start, sweep }, slices, loops);
}
