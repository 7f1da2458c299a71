//! Evaluators. A map of colour indices is allowed, and has no effect.

use wavelist::legacy::*;

use crate::gl::answer::{Answer, Reply};
use crate::gl::constants::*;
use crate::gl::dispatch::Outcome;
use crate::gl::enums::{MAP2_OFFSET, named};
use crate::gl::pointers::{In, Out, size};

pub fn map1<T: Scalar>(
    gl: &mut Context,
    target: u32,
    start: T,
    end: T,
    stride: i32,
    order: i32,
    points: In<T>,
) -> Outcome {
    if target != MAP1_INDEX {
        let (target, (u, span)) = (named::<MapTarget>(target)?, axis(gl, start, end, stride, order)?);
        gl.map1(target, u, &floats(points, span + target.size())?);
    }
    Ok(())
}

pub fn map2<T: Scalar>(
    gl: &mut Context,
    target: u32,
    u_start: T,
    u_end: T,
    u_stride: i32,
    u_order: i32,
    v_start: T,
    v_end: T,
    v_stride: i32,
    v_order: i32,
    points: In<T>,
) -> Outcome {
    if target != MAP2_INDEX {
        let target: MapTarget = named(target.wrapping_sub(MAP2_OFFSET))?;
        let (u, u_span) = axis(gl, u_start, u_end, u_stride, u_order)?;
        let (v, v_span) = axis(gl, v_start, v_end, v_stride, v_order)?;
        gl.map2(target, u, v, &floats(points, u_span + v_span + target.size())?);
    }
    Ok(())
}

/// An axis, and the numbers from its first point to its last.
fn axis<T: Scalar>(gl: &Context, start: T, end: T, stride: i32, order: i32) -> Outcome<(MapAxis, usize)> {
    let (stride, order): (usize, usize) = (size(stride)?, size(order)?);
    if !(1..=gl.get(get::MAX_EVAL_ORDER)).contains(&order) {
        return Err(Error::InvalidValue("a map's order is out of range"));
    }
    Ok((MapAxis::new(start.whole(), end.whole(), stride, order), stride * (order - 1)))
}

fn floats<T: Scalar>(numbers: In<T>, count: usize) -> Outcome<Vec<f32>> {
    Ok(numbers.slice(count)?.iter().map(|it| it.whole()).collect())
}

pub fn get_map<T: Reply>(gl: &mut Context, target: u32, name: u32, out: Out<T>) -> Outcome {
    let is_surface = target >= MAP2_COLOR_4;
    let target = named(if is_surface { target - MAP2_OFFSET } else { target })?;
    let (map, axes) = if is_surface { (gl.get_map2(target), 2) } else { (gl.get_map1(target), 1) };
    let answer = match name {
        COEFF => Answer::of(map.points.iter().map(|it| it.to_array()[..target.size()].to_vec()).collect::<Vec<_>>()),
        ORDER => Answer::of(map.order[..axes].to_vec()),
        DOMAIN => Answer::of(map.domain[..axes].to_vec()),
        _ => return Err(Error::InvalidEnum(name)),
    };
    answer.write(out)
}

pub fn map_grid1<T: Scalar>(gl: &mut Context, steps: i32, start: T, end: T) -> Outcome {
    size(steps).map(|steps| gl.map_grid1(steps, start.whole(), end.whole()))
}

pub fn map_grid2<T: Scalar>(
    gl: &mut Context,
    u_steps: i32,
    u_start: T,
    u_end: T,
    v_steps: i32,
    v_start: T,
    v_end: T,
) -> Outcome {
    gl.map_grid2(size(u_steps)?, u_start.whole(), u_end.whole(), size(v_steps)?, v_start.whole(), v_end.whole());
    Ok(())
}

pub fn eval_coord<T: Scalar, const N: usize>(gl: &mut Context, place: [T; N]) {
    let mut block = gl.block();
    match place.get(1) {
        Some(v) => block.eval_coord2(place[0].whole(), v.whole()),
        None => block.eval_coord1(place[0].whole()),
    };
}

pub fn eval_point1(gl: &mut Context, i: i32) {
    gl.block().eval_point1(i);
}

pub fn eval_point2(gl: &mut Context, i: i32, j: i32) {
    gl.block().eval_point2(i, j);
}

pub fn eval_mesh1(gl: &mut Context, mode: u32, first: i32, last: i32) -> Outcome {
    if mode == FILL {
        return Err(Error::InvalidEnum(mode));
    }
    named(mode).map(|mode| gl.eval_mesh1(mode, first..=last))
}

pub fn eval_mesh2(gl: &mut Context, mode: u32, u_first: i32, u_last: i32, v_first: i32, v_last: i32) -> Outcome {
    named(mode).map(|mode| gl.eval_mesh2(mode, u_first..=u_last, v_first..=v_last))
}
