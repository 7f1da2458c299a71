//! Knots and control points, from C's arrays.

use std::slice;

use wavelist::glu::{KnotFault, Knots, NurbsMap, TrimCurve};
use wavelist::legacy::MapTarget;

use crate::gl;
use crate::glu::constants::*;

/// The largest order that SGI's GLU takes.
const MAX_ORDER: i32 = 24;

/// The arguments for u or for v.
#[derive(Clone, Copy)]
pub struct Direction {
    pub knot_count: i32,
    pub knots: *const f32,
    pub stride: i32,
    pub order: i32,
}

impl Direction {
    /// Its knots, and how many numbers the last control point is past the first.
    unsafe fn read<'a>(self) -> Result<(Knots<'a>, usize), u32> {
        let stride = usize::try_from(self.stride).map_err(|_| NEGATIVE_STRIDE)?;
        if self.knots.is_null() {
            return Err(NULL_POINTS);
        }
        let (count, order) =
            (self.knot_count.max(0) as usize, if self.order > MAX_ORDER { 0 } else { self.order.max(0) as usize });
        // SAFETY: there are that many knots.
        let knots = Knots::new(unsafe { slice::from_raw_parts(self.knots, count) }, stride, order);
        knots.check().map_err(|fault| match fault {
            KnotFault::Order => BAD_ORDER,
            KnotFault::TooFew => TOO_FEW_KNOTS,
            KnotFault::NoRange => NO_KNOT_RANGE,
            KnotFault::Falling => FALLING_KNOTS,
            KnotFault::Repeated => REPEATED_KNOTS,
        })?;
        Ok((knots, (count - order - 1) * stride))
    }
}

/// The target of a type such as `GL_MAP1_VERTEX_3`. Colour indices have none.
pub fn target(kind: u32) -> Result<Option<MapTarget>, u32> {
    match kind {
        gl::MAP1_INDEX | gl::MAP2_INDEX => Ok(None),
        MAP1_TRIM_2 | MAP1_TRIM_3 => Err(MISPLACED_TRIM_TYPE),
        gl::MAP2_COLOR_4..=gl::MAP2_VERTEX_4 => target(kind - gl::MAP2_COLOR_4 + gl::MAP1_COLOR_4),
        _ => gl::named(kind).map(Some).map_err(|_| BAD_MAP_TYPE),
    }
}

fn trim_size(kind: u32) -> Result<usize, u32> {
    match kind {
        MAP1_TRIM_2 => Ok(2),
        MAP1_TRIM_3 => Ok(3),
        _ => Err(BAD_TRIM_TYPE),
    }
}

unsafe fn numbers<'a>(points: *const f32, count: usize) -> Result<&'a [f32], u32> {
    // SAFETY: the caller's promise that there are so many.
    if points.is_null() { Err(NULL_POINTS) } else { Ok(unsafe { slice::from_raw_parts(points, count) }) }
}

/// # Safety
/// For this and the next two, the arrays must be as long as the counts, orders and strides say.
pub unsafe fn map(u: Direction, v: Option<Direction>, points: *const f32, kind: u32) -> Result<Option<NurbsMap>, u32> {
    let Some(target) = target(kind)? else { return Ok(None) };
    let size = target.size();
    // SAFETY: the caller's promise.
    let made = unsafe {
        match (u.read()?, v.map(|v| v.read()).transpose()?) {
            ((u, across), Some((v, up))) => NurbsMap::surface(target, u, v, numbers(points, across + up + size)?),
            ((u, across), None) => NurbsMap::curve(target, u, numbers(points, across + size)?),
        }
    };
    made.map(Some).map_err(|_| BAD_MAPS)
}

pub unsafe fn trim_curve(u: Direction, points: *const f32, kind: u32) -> Result<TrimCurve, u32> {
    let size = trim_size(kind)?;
    // SAFETY: the caller's promise.
    let (knots, numbers) =
        unsafe { u.read().and_then(|(knots, across)| Ok((knots, numbers(points, across + size)?))) }?;
    if size == 2 { TrimCurve::nurbs(knots, numbers) } else { TrimCurve::rational(knots, numbers) }.map_err(|_| BAD_TRIM)
}

pub unsafe fn polyline(count: i32, points: *const f32, stride: i32, kind: u32) -> Result<TrimCurve, u32> {
    let count = usize::try_from(count).map_err(|_| NEGATIVE_COUNT)?;
    let stride = usize::try_from(stride).map_err(|_| NEGATIVE_STRIDE)?;
    let size = trim_size(kind).map_err(|_| MISPLACED_TRIM_TYPE)?;
    // SAFETY: the caller's promise.
    let numbers = unsafe { numbers(points, count.checked_sub(1).ok_or(BAD_TRIM)? * stride + size) }?;
    let point = |at: usize| {
        let point = &numbers[at * stride..][..size];
        [point[0], point[1]].map(|it| it / point.get(2).unwrap_or(&1.0))
    };
    TrimCurve::through(&Vec::from_iter((0..count).map(point))).map_err(|_| BAD_TRIM)
}
