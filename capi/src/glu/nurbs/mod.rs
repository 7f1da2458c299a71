//! NURBS curves and surfaces, whose parts are gathered until the call that ends them.

mod maps;
mod properties;

use std::cell::{Cell, RefCell};
use std::ffi::c_void;

use wavelist::glam::{DMat4, Mat4};
use wavelist::glu::{NurbsMap, NurbsMesh, TrimCurve, ViewTransform};
use wavelist::legacy::MapTarget;

use super::callback::{Callbacks, Function, report};
use super::constants::*;
use crate::gl::Constant;
use crate::messages::guard;
use crate::with_context;
use maps::Direction;
use properties::Properties;

/// What has been begun.
#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Nothing,
    Curve,
    Surface,
    Trim,
}

#[derive(Default)]
struct Shape {
    stage: Stage,
    maps: Vec<NurbsMap>,
    has_positions: bool,
    loops: Vec<Vec<TrimCurve>>,
    /// After an error nothing is drawn.
    has_failed: bool,
}

/// `GLUnurbs`.
struct Object {
    properties: Cell<Properties>,
    /// From `gluLoadSamplingMatrices`.
    view: Cell<ViewTransform>,
    callbacks: Cell<Callbacks>,
    on_error: Cell<Function>,
    shape: RefCell<Shape>,
}

impl Object {
    fn report(&self, code: u32) {
        // SAFETY: it was given as `GLU_NURBS_ERROR`.
        unsafe { report(self.on_error.get(), code) }
    }

    fn stage(&self) -> Stage {
        self.shape.borrow().stage
    }

    /// Changes the shape, and reports any error once that is no longer borrowed.
    fn change(&self, action: impl FnOnce(&mut Shape) -> Result<(), u32>) {
        if let Err(code) = guard(|| action(&mut self.shape.borrow_mut())).unwrap_or(Err(OUT_OF_MEMORY)) {
            self.shape.borrow_mut().has_failed = true;
            self.report(code);
        }
    }

    fn begin(&self, stage: Stage) {
        match self.shape.replace(Shape { stage, ..Shape::default() }).stage {
            Stage::Nothing => {}
            Stage::Curve => self.report(MISSING_END_CURVE),
            Stage::Surface | Stage::Trim => self.report(MISSING_END_SURFACE),
        }
    }

    /// A map that comes with nothing begun is a whole shape.
    unsafe fn add_map(&self, u: Direction, v: Option<Direction>, points: *const f32, kind: u32) {
        let (stage, is_alone) =
            (if v.is_some() { Stage::Surface } else { Stage::Curve }, self.stage() == Stage::Nothing);
        if is_alone {
            self.begin(stage);
        }
        self.change(|shape| {
            // SAFETY: the arrays are as long as the other arguments say.
            shape.maps.extend(unsafe { maps::map(u, v, points, kind) }?);
            shape.has_positions |= matches!(maps::target(kind)?, Some(MapTarget::Vertex3 | MapTarget::Vertex4));
            Ok(())
        });
        if is_alone {
            self.end(stage);
        }
    }

    fn add_trim(&self, curve: impl FnOnce() -> Result<TrimCurve, u32>) {
        self.change(|shape| {
            let pieces = shape.loops.last_mut().filter(|_| shape.stage == Stage::Trim).ok_or(POLYLINE_OUTSIDE_TRIM)?;
            pieces.push(curve()?);
            Ok(())
        });
    }

    fn end(&self, stage: Stage) {
        let shape = self.shape.take();
        let outcome = match shape.stage {
            Stage::Trim => Err(END_SURFACE_IN_TRIM),
            begun if begun != stage => {
                Err(if stage == Stage::Curve { MISSING_BEGIN_CURVE } else { MISSING_BEGIN_SURFACE })
            }
            _ if shape.has_failed || shape.maps.is_empty() => Ok(()),
            _ => guard(|| self.draw(&shape)).unwrap_or(Err(OUT_OF_MEMORY)),
        };
        if let Err(code) = outcome {
            self.report(code);
        }
    }

    fn draw(&self, shape: &Shape) -> Result<(), u32> {
        let properties = self.properties.get();
        let loops: Vec<_> = shape.loops.iter().map(Vec::as_slice).filter(|pieces| !pieces.is_empty()).collect();
        if !shape.has_positions {
            return Err(BAD_MAPS);
        }
        if !loops.iter().all(|pieces| TrimCurve::is_closed(pieces)) {
            return Err(OPEN_TRIM);
        }
        let current =
            with_context(|gl| ViewTransform::current(gl)).filter(|_| properties.constant(AUTO_LOAD_MATRIX) != 0);
        let view = current.unwrap_or(self.view.get());
        let mesh = match shape.stage {
            Stage::Curve => properties.nurbs().tessellate_curve(view, &shape.maps),
            _ => properties.nurbs().tessellate_surface(view, &shape.maps, &loops),
        };
        let mesh = mesh.map_err(|_| if loops.is_empty() { INVALID_VALUE } else { MISORIENTED_TRIMS })?;
        if properties.constant(NURBS_MODE) == NURBS_TESSELLATOR {
            self.send(&mesh);
        } else {
            with_context(|gl| mesh.evaluate(gl).map_err(|error| gl.note_error(error)));
        }
        Ok(())
    }

    fn send(&self, mesh: &NurbsMesh) {
        let callbacks = self.callbacks.get();
        for (primitive, vertices) in mesh.primitives() {
            // SAFETY: each callback gets the arguments that the specification gives it.
            unsafe {
                callbacks.call1(NURBS_BEGIN, primitive.constant());
                for vertex in vertices {
                    for (which, value) in [
                        (NURBS_TEXTURE_COORD, vertex.tex_coord),
                        (NURBS_COLOR, vertex.color),
                        (NURBS_NORMAL, vertex.normal.map(|normal| normal.extend(0.0))),
                        (NURBS_VERTEX, Some(vertex.position.extend(1.0))),
                    ] {
                        if let Some(value) = value {
                            callbacks.call1(which, value.to_array().as_mut_ptr());
                        }
                    }
                }
                callbacks.call0(NURBS_END);
            }
        }
    }
}

#[unsafe(no_mangle)]
extern "system" fn gluNewNurbsRenderer() -> Box<Object> {
    Box::new(Object {
        properties: Properties::INITIAL.into(),
        view: ViewTransform { modelview: DMat4::IDENTITY, projection: DMat4::IDENTITY, viewport: [0, 0, 2, 2] }.into(),
        callbacks: Callbacks::new(NURBS_BEGIN).into(),
        on_error: None.into(),
        shape: RefCell::default(),
    })
}

#[unsafe(no_mangle)]
extern "system" fn gluDeleteNurbsRenderer(_: Option<Box<Object>>) {}

#[unsafe(no_mangle)]
extern "system" fn gluNurbsCallback(object: Option<&Object>, which: u32, function: Function) {
    let Some(object) = object else { return };
    match which {
        ERROR => object.on_error.set(function),
        NURBS_BEGIN..=NURBS_END_DATA => object.callbacks.update(|callbacks| callbacks.with(which, function)),
        _ => object.report(INVALID_ENUM),
    }
}

#[unsafe(no_mangle)]
extern "system" fn gluNurbsCallbackData(object: Option<&Object>, data: *mut c_void) {
    if let Some(object) = object {
        object.callbacks.update(|callbacks| callbacks.with_data(data));
    }
}

#[unsafe(no_mangle)]
extern "system" fn gluNurbsCallbackDataEXT(object: Option<&Object>, data: *mut c_void) {
    gluNurbsCallbackData(object, data);
}

#[unsafe(no_mangle)]
extern "system" fn gluNurbsProperty(object: Option<&Object>, which: u32, value: f32) {
    let Some(object) = object else { return };
    match object.properties.get().with(which, value) {
        Ok(properties) => object.properties.set(properties),
        Err(code) => object.report(code),
    }
}

#[unsafe(no_mangle)]
extern "system" fn gluGetNurbsProperty(object: Option<&Object>, which: u32, place: Option<&mut f32>) {
    let (Some(object), Some(place)) = (object, place) else { return };
    match object.properties.get().get(which) {
        Some(value) => *place = value,
        None => object.report(INVALID_ENUM),
    }
}

#[unsafe(no_mangle)]
extern "system" fn gluLoadSamplingMatrices(
    object: Option<&Object>,
    modelview: Option<&[f32; 16]>,
    projection: Option<&[f32; 16]>,
    viewport: Option<&[i32; 4]>,
) {
    if let (Some(object), Some(modelview), Some(projection), Some(&viewport)) =
        (object, modelview, projection, viewport)
    {
        let [modelview, projection] = [modelview, projection].map(|it| Mat4::from_cols_array(it).as_dmat4());
        object.view.set(ViewTransform { modelview, projection, viewport });
    }
}

#[unsafe(no_mangle)]
extern "system" fn gluBeginCurve(object: Option<&Object>) {
    if let Some(object) = object {
        object.begin(Stage::Curve);
    }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn gluNurbsCurve(
    object: Option<&Object>,
    knot_count: i32,
    knots: *const f32,
    stride: i32,
    points: *const f32,
    order: i32,
    kind: u32,
) {
    let Some(object) = object else { return };
    let u = Direction { knot_count, knots, stride, order };
    // SAFETY: the arrays are as long as the other arguments say.
    unsafe {
        match object.stage() {
            Stage::Trim => object.add_trim(|| maps::trim_curve(u, points, kind)),
            _ => object.add_map(u, None, points, kind),
        }
    }
}

#[unsafe(no_mangle)]
extern "system" fn gluEndCurve(object: Option<&Object>) {
    if let Some(object) = object {
        object.end(Stage::Curve);
    }
}

#[unsafe(no_mangle)]
extern "system" fn gluBeginSurface(object: Option<&Object>) {
    if let Some(object) = object {
        object.begin(Stage::Surface);
    }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn gluNurbsSurface(
    object: Option<&Object>,
    u_knot_count: i32,
    u_knots: *const f32,
    v_knot_count: i32,
    v_knots: *const f32,
    u_stride: i32,
    v_stride: i32,
    points: *const f32,
    u_order: i32,
    v_order: i32,
    kind: u32,
) {
    let Some(object) = object else { return };
    let u = Direction { knot_count: u_knot_count, knots: u_knots, stride: u_stride, order: u_order };
    let v = Direction { knot_count: v_knot_count, knots: v_knots, stride: v_stride, order: v_order };
    // SAFETY: the arrays are as long as the other arguments say.
    unsafe { object.add_map(u, Some(v), points, kind) }
}

#[unsafe(no_mangle)]
extern "system" fn gluEndSurface(object: Option<&Object>) {
    if let Some(object) = object {
        object.end(Stage::Surface);
    }
}

#[unsafe(no_mangle)]
extern "system" fn gluBeginTrim(object: Option<&Object>) {
    let Some(object) = object else { return };
    object.change(|shape| match shape.stage {
        Stage::Surface => {
            shape.stage = Stage::Trim;
            shape.loops.push(Vec::new());
            Ok(())
        }
        Stage::Trim => Err(MISSING_END_TRIM),
        Stage::Nothing | Stage::Curve => Err(TRIM_OUTSIDE_SURFACE),
    });
}

#[unsafe(no_mangle)]
unsafe extern "system" fn gluPwlCurve(object: Option<&Object>, count: i32, points: *const f32, stride: i32, kind: u32) {
    if let Some(object) = object {
        // SAFETY: there are that many points.
        object.add_trim(|| unsafe { maps::polyline(count, points, stride, kind) });
    }
}

#[unsafe(no_mangle)]
extern "system" fn gluEndTrim(object: Option<&Object>) {
    let Some(object) = object else { return };
    object.change(|shape| match shape.stage {
        Stage::Trim => {
            shape.stage = Stage::Surface;
            Ok(())
        }
        _ => Err(MISSING_BEGIN_TRIM),
    });
}
