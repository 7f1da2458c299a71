//! Blocks, vertices and their attributes.

use wavelist::legacy::*;

use crate::gl::dispatch::Outcome;
use crate::gl::enums::named;
use crate::gl::pointers::{In, filled};

#[inline]
pub fn begin(gl: &mut Context, primitive: u32) -> Outcome {
    named(primitive).map(|primitive| gl.begin_block(primitive))
}

#[inline]
pub fn end(gl: &mut Context) {
    gl.end_block();
}

#[inline]
pub fn vertex<T: Scalar, const N: usize>(gl: &mut Context, position: [T; N]) {
    gl.block().vertex4(filled(position.map(|it| it.whole())));
}

#[inline]
pub fn color<T: Scalar, const N: usize>(gl: &mut Context, color: [T; N]) {
    gl.color4(filled(color.map(|it| it.share())));
}

#[inline]
pub fn normal<T: Scalar>(gl: &mut Context, normal: [T; 3]) {
    gl.normal(normal.map(|it| it.share()));
}

#[inline]
pub fn tex_coord<T: Scalar, const N: usize>(gl: &mut Context, texcoord: [T; N]) {
    gl.tex_coord4(filled(texcoord.map(|it| it.whole())));
}

pub fn multi_tex_coord<T: Scalar, const N: usize>(gl: &mut Context, unit: u32, texcoord: [T; N]) -> Outcome {
    named(unit).map(|unit| gl.multi_tex_coord4(unit, filled(texcoord.map(|it| it.whole()))))
}

pub fn edge_flag(gl: &mut Context, flag: u8) {
    gl.edge_flag(flag != 0);
}

pub fn edge_flagv(gl: &mut Context, flag: In<u8>) -> Outcome {
    flag.array().map(|[flag]| edge_flag(gl, flag))
}

/// A colour index is allowed in RGBA mode, where it changes nothing that is drawn.
pub fn index<T>(_: &mut Context, _: T) {}

pub fn rect<T: Scalar>(gl: &mut Context, x1: T, y1: T, x2: T, y2: T) {
    gl.rect(x1.whole(), y1.whole(), x2.whole(), y2.whole());
}

pub fn rect_between<T: Scalar>(gl: &mut Context, one: In<T>, other: In<T>) -> Outcome {
    let ([x1, y1], [x2, y2]) = (one.array()?, other.array()?);
    rect(gl, x1, y1, x2, y2);
    Ok(())
}
