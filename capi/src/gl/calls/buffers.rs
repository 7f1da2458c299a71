//! Vertex buffer objects.

use std::cell::RefMut;
use std::ffi::c_void;

use wavelist::legacy::*;

use crate::gl::answer::Answer;
use crate::gl::constants::*;
use crate::gl::dispatch::Outcome;
use crate::gl::enums::named;
use crate::gl::pointers::{In, Out, size};

/// Writes so many numbers from the first that `reserve` gives.
pub(super) fn generate(count: i32, out: Out<u32>, reserve: impl FnOnce(u32) -> Option<u32>) -> Outcome {
    match size(count)? {
        0 => Ok(()),
        count => {
            let first = reserve(count).ok_or(Error::InvalidValue("there are not so many numbers"))?;
            out.write(first..=first + (count - 1))
        }
    }
}

pub fn gen_buffers(gl: &mut Context, count: i32, out: Out<u32>) -> Outcome {
    generate(count, out, |count| gl.reserve_buffers(count))
}

pub fn is_buffer(gl: &mut Context, number: u32) -> Outcome<u8> {
    Ok(gl.numbered_buffer(number).is_some().into())
}

pub fn delete_buffers(gl: &mut Context, count: i32, numbers: In<u32>) -> Outcome {
    for &number in &*numbers.slice(size(count)?)? {
        gl.delete_buffer(number);
    }
    Ok(())
}

pub fn bind_buffer(gl: &mut Context, target: u32, number: u32) -> Outcome {
    named(target).map(|target| gl.bind_buffer(target, number))
}

fn bound(gl: &Context, target: u32) -> Outcome<RefMut<'_, BufferContents>> {
    let buffer = gl.client().buffer(named(target)?).ok_or(Error::InvalidOperation("no buffer is bound"))?;
    Ok(buffer.contents.borrow_mut())
}

fn part(contents: &mut BufferContents, offset: isize, length: isize) -> Outcome<&mut [u8]> {
    let (offset, length): (usize, usize) = (size(offset)?, size(length)?);
    if contents.mapping.is_some() {
        return Err(Error::InvalidOperation("the buffer is mapped"));
    }
    contents.bytes.get_mut(offset..offset + length).ok_or(Error::InvalidValue("the range is not all in the buffer"))
}

pub fn buffer_data(gl: &mut Context, target: u32, length: isize, data: In<c_void>, usage: u32) -> Outcome {
    if !matches!(usage, STREAM_DRAW..=STREAM_COPY | STATIC_DRAW..=STATIC_COPY | DYNAMIC_DRAW..=DYNAMIC_COPY) {
        return Err(Error::InvalidEnum(usage));
    }
    let (mut contents, length, mut bytes) = (bound(gl, target)?, size(length)?, Vec::new());
    bytes.try_reserve_exact(length).map_err(|error| Error::Driver(error.to_string()))?;
    if !data.is_null() {
        bytes.extend_from_slice(&data.cast().slice(length)?);
    }
    bytes.resize(length, 0);
    (contents.bytes, contents.usage, contents.mapping) = (bytes, Some(usage), None);
    Ok(())
}

pub fn buffer_sub_data(gl: &mut Context, target: u32, offset: isize, length: isize, data: In<c_void>) -> Outcome {
    let mut contents = bound(gl, target)?;
    let part = part(&mut contents, offset, length)?;
    part.copy_from_slice(&data.cast().slice(part.len())?);
    Ok(())
}

pub fn get_buffer_sub_data(gl: &mut Context, target: u32, offset: isize, length: isize, out: Out<c_void>) -> Outcome {
    out.cast().write(part(&mut *bound(gl, target)?, offset, length)?.iter().copied())
}

pub fn map_buffer(gl: &mut Context, target: u32, access: u32) -> Outcome<*mut c_void> {
    let mut contents = bound(gl, target)?;
    match (access, contents.mapping) {
        (READ_ONLY..=READ_WRITE, None) => contents.mapping = Some(access),
        (READ_ONLY..=READ_WRITE, Some(_)) => return Err(Error::InvalidOperation("the buffer is mapped already")),
        _ => return Err(Error::InvalidEnum(access)),
    }
    Ok(contents.bytes.as_mut_ptr().cast())
}

pub fn unmap_buffer(gl: &mut Context, target: u32) -> Outcome<u8> {
    bound(gl, target)?.mapping.take().map(|_| 1).ok_or(Error::InvalidOperation("the buffer is not mapped"))
}

pub fn get_buffer_parameter(gl: &mut Context, target: u32, name: u32, out: Out<i32>) -> Outcome {
    let contents = bound(gl, target)?;
    let answer = match name {
        BUFFER_SIZE => Answer::of(contents.bytes.len()),
        BUFFER_USAGE => Answer::of(contents.usage.unwrap_or(STATIC_DRAW)),
        BUFFER_ACCESS => Answer::of(contents.mapping.unwrap_or(READ_WRITE)),
        BUFFER_MAPPED => Answer::of(contents.mapping.is_some()),
        _ => return Err(Error::InvalidEnum(name)),
    };
    answer.write(out)
}

pub fn get_buffer_pointerv(gl: &mut Context, target: u32, name: u32, out: Out<*mut c_void>) -> Outcome {
    let mut contents = bound(gl, target)?;
    match (name, contents.mapping) {
        (BUFFER_MAP_POINTER, Some(_)) => out.write([contents.bytes.as_mut_ptr().cast()]),
        (BUFFER_MAP_POINTER, None) => out.write([std::ptr::null_mut()]),
        _ => Err(Error::InvalidEnum(name)),
    }
}
