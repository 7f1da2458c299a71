//! Display lists.

use std::ffi::c_void;

use wavelist::legacy::*;

use crate::gl::constants::*;
use crate::gl::dispatch::Outcome;
use crate::gl::enums::{for_kind, named};
use crate::gl::pointers::{In, size};

pub fn gen_lists(gl: &mut Context, count: i32) -> Outcome<u32> {
    Ok(gl.reserve_lists(size(count)?).unwrap_or(0))
}

pub fn is_list(gl: &mut Context, number: u32) -> Outcome<u8> {
    Ok(gl.is_list(number).into())
}

pub fn delete_lists(gl: &mut Context, first: u32, count: i32) -> Outcome {
    if let Some(span) = size::<u32>(count)?.checked_sub(1) {
        gl.delete_lists(first..=first.saturating_add(span));
    }
    Ok(())
}

pub fn new_list(gl: &mut Context, number: u32, mode: u32) -> Outcome {
    gl.open_list(number, named(mode)?)
}

pub fn end_list(gl: &mut Context) -> Outcome {
    gl.close_list()
}

#[inline]
pub fn call_list(gl: &mut Context, number: u32) -> Outcome {
    gl.call_list_number(number)
}

pub fn list_base(gl: &mut Context, number: u32) {
    gl.list_base_number(number);
}

pub fn call_lists(gl: &mut Context, count: i32, kind: u32, offsets: In<c_void>) -> Outcome {
    fn read<T: Scalar + Into<f64>>(offsets: In<c_void>, count: usize) -> Outcome<Vec<usize>> {
        Ok(offsets.cast::<T>().slice(count)?.iter().map(|&offset| offset.into() as i64 as u32 as usize).collect())
    }

    let count = size(count)?;
    gl.call_lists(match kind {
        GL_2_BYTES..=GL_4_BYTES => {
            let width = (kind - GL_2_BYTES) as usize + 2;
            let big_endian = |bytes: &[u8]| bytes.iter().fold(0, |sum, &byte| sum << 8 | usize::from(byte));
            offsets.cast().slice(count * width)?.chunks(width).map(big_endian).collect()
        }
        _ => for_kind!(named(kind)?, read(offsets, count))?,
    })
}
