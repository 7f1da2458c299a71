//! The polygon tessellator, which gives separate triangles and never fans or strips.

use std::cell::{Cell, RefCell};
use std::ffi::c_void;
use std::ptr::null_mut;

use wavelist::glam::DVec3;
use wavelist::glu::{Tessellation, Tessellator, WindingRule};

use super::callback::{Callbacks, Function};
use super::constants::*;
use crate::gl;
use crate::messages::guard;

/// `GLU_TESS_MAX_COORD`.
const MAX_COORDINATE: f64 = 1e150;

const RULES: [(u32, WindingRule); 5] = [
    (TESS_WINDING_ODD, WindingRule::Odd),
    (TESS_WINDING_NONZERO, WindingRule::Nonzero),
    (TESS_WINDING_POSITIVE, WindingRule::Positive),
    (TESS_WINDING_NEGATIVE, WindingRule::Negative),
    (TESS_WINDING_ABS_GEQ_TWO, WindingRule::AbsGeqTwo),
];

/// What has been begun.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Nothing,
    Polygon,
    Contour,
}

type Contour = Vec<(DVec3, *mut c_void)>;

/// `GLUtesselator`.
struct Object {
    callbacks: Cell<Callbacks>,
    rule: Cell<(u32, WindingRule)>,
    is_boundary_only: Cell<bool>,
    /// The specification makes it only a hint, and SGI's GLU too only stores it.
    tolerance: Cell<f64>,
    normal: Cell<DVec3>,
    stage: Cell<Stage>,
    contours: RefCell<Vec<Contour>>,
}

impl Object {
    fn report(&self, code: u32) {
        // SAFETY: this callback takes a `GLenum`.
        unsafe { self.callbacks.get().call1(ERROR, code) }
    }

    /// Reports each call that is missing before this stage, and makes up for it.
    fn reach(&self, wanted: Stage) {
        while self.stage.get() != wanted {
            let (code, next) = match self.stage.get() {
                Stage::Nothing => (TESS_MISSING_BEGIN_POLYGON, Stage::Polygon),
                Stage::Polygon if wanted == Stage::Contour => (TESS_MISSING_BEGIN_CONTOUR, Stage::Contour),
                Stage::Polygon => (TESS_MISSING_END_POLYGON, Stage::Nothing),
                Stage::Contour => (TESS_MISSING_END_CONTOUR, Stage::Polygon),
            };
            self.report(code);
            self.enter(next);
        }
    }

    fn enter(&self, stage: Stage) {
        self.stage.set(stage);
        match stage {
            Stage::Nothing => self.contours.borrow_mut().clear(),
            Stage::Polygon => {}
            Stage::Contour => self.contours.borrow_mut().push(Vec::new()),
        }
    }

    fn step(&self, from: Stage, to: Stage) {
        self.reach(from);
        self.enter(to);
    }

    fn tessellate(&self, contours: Vec<Contour>) -> Result<Tessellation<*mut c_void>, u32> {
        let (callbacks, mut is_complete) = (self.callbacks.get(), true);
        let tessellator = Tessellator::new().winding_rule(self.rule.get().1).normal(self.normal.get());
        let combine = |position: DVec3, ends: [(&*mut c_void, f32); 4]| {
            let (mut position, mut data, mut weights) =
                (position.to_array(), ends.map(|end| *end.0), ends.map(|end| end.1));
            let mut made = null_mut::<c_void>();
            // SAFETY: this callback takes these three arrays, and a place for its result.
            unsafe { callbacks.call4(TESS_COMBINE, &raw mut position, &raw mut data, &raw mut weights, &raw mut made) };
            is_complete &= !made.is_null();
            made
        };
        match guard(|| tessellator.tessellate(contours, combine)) {
            Some(Ok(filled)) if is_complete => Ok(filled),
            Some(Ok(_)) => Err(TESS_NEED_COMBINE_CALLBACK),
            _ => Err(OUT_OF_MEMORY),
        }
    }

    fn send(&self, filled: &Tessellation<*mut c_void>) {
        let callbacks = self.callbacks.get();
        // SAFETY: each callback gets the arguments that the specification gives it.
        unsafe {
            let vertex = |index: usize| callbacks.call1(TESS_VERTEX, filled.vertices()[index].1);
            if self.is_boundary_only.get() {
                for boundary in filled.boundaries() {
                    callbacks.call1(TESS_BEGIN, gl::LINE_LOOP);
                    boundary.into_iter().for_each(vertex);
                    callbacks.call0(TESS_END);
                }
            } else if !filled.triangles().is_empty() {
                callbacks.call1(TESS_BEGIN, gl::TRIANGLES);
                let mut last_flag = None;
                for (&index, &flag) in filled.triangles().as_flattened().iter().zip(filled.edge_flags().as_flattened())
                {
                    if last_flag.replace(flag) != Some(flag) {
                        callbacks.call1(TESS_EDGE_FLAG, u8::from(flag));
                    }
                    vertex(index);
                }
                callbacks.call0(TESS_END);
            }
        }
    }
}

#[unsafe(no_mangle)]
extern "system" fn gluNewTess() -> Box<Object> {
    Box::new(Object {
        callbacks: Callbacks::new(TESS_BEGIN).into(),
        rule: RULES[0].into(),
        is_boundary_only: false.into(),
        tolerance: 0.0.into(),
        normal: DVec3::ZERO.into(),
        stage: Stage::Nothing.into(),
        contours: RefCell::default(),
    })
}

#[unsafe(no_mangle)]
extern "system" fn gluDeleteTess(object: Option<Box<Object>>) {
    if let Some(object) = object {
        object.reach(Stage::Nothing);
    }
}

#[unsafe(no_mangle)]
extern "system" fn gluTessCallback(object: Option<&Object>, which: u32, function: Function) {
    let Some(object) = object else { return };
    if !(TESS_BEGIN..=TESS_COMBINE_DATA).contains(&which) {
        return object.report(INVALID_ENUM);
    }
    object.callbacks.update(|callbacks| callbacks.with(which, function));
}

#[unsafe(no_mangle)]
extern "system" fn gluTessProperty(object: Option<&Object>, which: u32, value: f64) {
    let Some(object) = object else { return };
    match which {
        TESS_WINDING_RULE => match RULES.into_iter().find(|rule| f64::from(rule.0) == value) {
            Some(rule) => object.rule.set(rule),
            None => object.report(INVALID_VALUE),
        },
        TESS_BOUNDARY_ONLY => object.is_boundary_only.set(value != 0.0),
        TESS_TOLERANCE if (0.0..=1.0).contains(&value) => object.tolerance.set(value),
        TESS_TOLERANCE => object.report(INVALID_VALUE),
        _ => object.report(INVALID_ENUM),
    }
}

#[unsafe(no_mangle)]
extern "system" fn gluGetTessProperty(object: Option<&Object>, which: u32, place: Option<&mut f64>) {
    let (Some(object), Some(place)) = (object, place) else { return };
    *place = match which {
        TESS_WINDING_RULE => object.rule.get().0.into(),
        TESS_BOUNDARY_ONLY => object.is_boundary_only.get().into(),
        TESS_TOLERANCE => object.tolerance.get(),
        _ => {
            object.report(INVALID_ENUM);
            0.0
        }
    };
}

#[unsafe(no_mangle)]
extern "system" fn gluTessNormal(object: Option<&Object>, x: f64, y: f64, z: f64) {
    if let Some(object) = object {
        object.normal.set(DVec3::new(x, y, z));
    }
}

#[unsafe(no_mangle)]
extern "system" fn gluTessBeginPolygon(object: Option<&Object>, data: *mut c_void) {
    let Some(object) = object else { return };
    object.step(Stage::Nothing, Stage::Polygon);
    object.callbacks.update(|callbacks| callbacks.with_data(data));
}

#[unsafe(no_mangle)]
extern "system" fn gluTessBeginContour(object: Option<&Object>) {
    if let Some(object) = object {
        object.step(Stage::Polygon, Stage::Contour);
    }
}

#[unsafe(no_mangle)]
extern "system" fn gluTessVertex(object: Option<&Object>, position: Option<&[f64; 3]>, data: *mut c_void) {
    let (Some(object), Some(&position)) = (object, position) else { return };
    object.reach(Stage::Contour);
    let allowed = position.map(|it| it.clamp(-MAX_COORDINATE, MAX_COORDINATE));
    if allowed != position {
        object.report(TESS_COORD_TOO_LARGE);
    }
    if let Some(contour) = object.contours.borrow_mut().last_mut() {
        contour.push((allowed.into(), data));
    }
}

#[unsafe(no_mangle)]
extern "system" fn gluTessEndContour(object: Option<&Object>) {
    if let Some(object) = object {
        object.step(Stage::Contour, Stage::Polygon);
    }
}

#[unsafe(no_mangle)]
extern "system" fn gluTessEndPolygon(object: Option<&Object>) {
    let Some(object) = object else { return };
    object.reach(Stage::Polygon);
    let contours = object.contours.take();
    object.enter(Stage::Nothing);
    match object.tessellate(contours) {
        Ok(filled) => object.send(&filled),
        Err(code) => object.report(code),
    }
}

#[unsafe(no_mangle)]
extern "system" fn gluBeginPolygon(object: Option<&Object>) {
    gluTessBeginPolygon(object, null_mut());
    gluTessBeginContour(object);
}

#[unsafe(no_mangle)]
extern "system" fn gluNextContour(object: Option<&Object>, _kind: u32) {
    gluTessEndContour(object);
    gluTessBeginContour(object);
}

#[unsafe(no_mangle)]
extern "system" fn gluEndPolygon(object: Option<&Object>) {
    gluTessEndContour(object);
    gluTessEndPolygon(object);
}
