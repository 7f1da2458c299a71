//! Vertex arrays.

use std::ffi::c_void;

use wavelist::legacy::*;

use crate::gl::constants::*;
use crate::gl::dispatch::Outcome;
use crate::gl::enums::named;
use crate::gl::pointers::{In, Out, size};

pub fn enable_client_state(gl: &mut Context, array: u32) -> Outcome {
    named(array).map(|array| gl.client_mut().set_enabled(array, true))
}

pub fn disable_client_state(gl: &mut Context, array: u32) -> Outcome {
    named(array).map(|array| gl.client_mut().set_enabled(array, false))
}

pub fn client_active_texture(gl: &mut Context, unit: u32) -> Outcome {
    named(unit).map(|unit| gl.client_mut().active_texture = unit)
}

pub fn push_client_attrib(gl: &mut Context, mask: u32) -> Outcome {
    gl.push_client_attrib(ClientAttribs::from_bits_truncate(mask))
}

pub fn pop_client_attrib(gl: &mut Context) -> Outcome {
    gl.pop_client_attrib()
}

/// Table 2.4 of the specification has the sizes and types that each array may have.
fn set_pointer(
    gl: &mut Context,
    array: ClientArray,
    count: i32,
    kind: u32,
    stride: i32,
    pointer: In<c_void>,
) -> Outcome {
    let (least, other_kinds): (i32, &[u32]) = match array {
        ClientArray::Vertex => (2, &[]),
        ClientArray::Normal => (3, &[BYTE]),
        ClientArray::Color => (3, &[BYTE, UNSIGNED_BYTE, UNSIGNED_SHORT, UNSIGNED_INT]),
        ClientArray::Index | ClientArray::EdgeFlag => (1, &[UNSIGNED_BYTE]),
        ClientArray::TextureCoord => (1, &[]),
    };
    if ![SHORT, INT, FLOAT, DOUBLE].contains(&kind) && !other_kinds.contains(&kind) {
        return Err(Error::InvalidEnum(kind));
    } else if !(least..=4).contains(&count) {
        return Err(Error::InvalidValue("the array cannot have elements of this size"));
    }
    gl.client_mut().set_pointer(array, count as usize, named(kind)?, size(stride)?, pointer.address());
    Ok(())
}

pub fn vertex_pointer(gl: &mut Context, count: i32, kind: u32, stride: i32, pointer: In<c_void>) -> Outcome {
    set_pointer(gl, ClientArray::Vertex, count, kind, stride, pointer)
}

pub fn normal_pointer(gl: &mut Context, kind: u32, stride: i32, pointer: In<c_void>) -> Outcome {
    set_pointer(gl, ClientArray::Normal, 3, kind, stride, pointer)
}

pub fn color_pointer(gl: &mut Context, count: i32, kind: u32, stride: i32, pointer: In<c_void>) -> Outcome {
    set_pointer(gl, ClientArray::Color, count, kind, stride, pointer)
}

pub fn index_pointer(gl: &mut Context, kind: u32, stride: i32, pointer: In<c_void>) -> Outcome {
    set_pointer(gl, ClientArray::Index, 1, kind, stride, pointer)
}

pub fn tex_coord_pointer(gl: &mut Context, count: i32, kind: u32, stride: i32, pointer: In<c_void>) -> Outcome {
    set_pointer(gl, ClientArray::TextureCoord, count, kind, stride, pointer)
}

pub fn edge_flag_pointer<T>(gl: &mut Context, stride: i32, pointer: In<T>) -> Outcome {
    set_pointer(gl, ClientArray::EdgeFlag, 1, UNSIGNED_BYTE, stride, pointer.cast())
}

pub fn interleaved_arrays(gl: &mut Context, format: u32, stride: i32, pointer: In<c_void>) -> Outcome {
    use ClientArray::*;
    // The numbers of the texture coordinate, the colour, the normal and the position.
    let counts: [usize; 4] = match format {
        V2F => [0, 0, 0, 2],
        V3F => [0, 0, 0, 3],
        C4UB_V2F => [0, 4, 0, 2],
        C4UB_V3F => [0, 4, 0, 3],
        C3F_V3F => [0, 3, 0, 3],
        N3F_V3F => [0, 0, 3, 3],
        C4F_N3F_V3F => [0, 4, 3, 3],
        T2F_V3F => [2, 0, 0, 3],
        T4F_V4F => [4, 0, 0, 4],
        T2F_C4UB_V3F => [2, 4, 0, 3],
        T2F_C3F_V3F => [2, 3, 0, 3],
        T2F_N3F_V3F => [2, 0, 3, 3],
        T2F_C4F_N3F_V3F => [2, 4, 3, 3],
        T4F_C4F_N3F_V4F => [4, 4, 3, 4],
        _ => return Err(Error::InvalidEnum(format)),
    };
    let has_bytes = matches!(format, C4UB_V2F | C4UB_V3F | T2F_C4UB_V3F);
    let kind = |array| if array == Color && has_bytes { ScalarKind::U8 } else { ScalarKind::F32 };
    let parts = || [TextureCoord, Color, Normal, Vertex].into_iter().zip(counts);
    let stride =
        if stride == 0 { parts().map(|(array, count)| count * kind(array).size()).sum() } else { size(stride)? };
    let (client, mut start) = (gl.client_mut(), pointer.address());
    for (array, count) in parts().chain([(Index, 0), (EdgeFlag, 0)]) {
        client.set_enabled(array, count > 0);
        if count > 0 {
            client.set_pointer(array, count, kind(array), stride, start);
            start = start.wrapping_byte_add(count * kind(array).size());
        }
    }
    Ok(())
}

pub fn get_pointerv(gl: &mut Context, name: u32, out: Out<*mut c_void>) -> Outcome {
    let client = gl.client();
    let array = |array| client.array(array).pointer.cast_mut();
    out.write([match name {
        VERTEX_ARRAY_POINTER => array(ClientArray::Vertex),
        NORMAL_ARRAY_POINTER => array(ClientArray::Normal),
        COLOR_ARRAY_POINTER => array(ClientArray::Color),
        INDEX_ARRAY_POINTER => array(ClientArray::Index),
        TEXTURE_COORD_ARRAY_POINTER => array(ClientArray::TextureCoord),
        EDGE_FLAG_ARRAY_POINTER => array(ClientArray::EdgeFlag),
        SELECTION_BUFFER_POINTER => client.select_buffer.unwrap_or_default().0.cast(),
        FEEDBACK_BUFFER_POINTER => client.feedback_buffer.map(|(buffer, ..)| buffer).unwrap_or_default().cast(),
        _ => return Err(Error::InvalidEnum(name)),
    }])
}

/// Locking promises that the arrays will not change, which there is no need to know.
pub fn lock_arrays(_: &mut Context, _first: i32, _count: i32) {}

pub fn unlock_arrays(_: &mut Context) {}

fn with_arrays(gl: &mut Context, last: usize, draw: impl FnOnce(&mut Context, &Arrays)) -> Outcome {
    // SAFETY: a program that draws a vertex promises that its enabled arrays have it.
    unsafe { gl.with_client_arrays(last, draw) }
}

pub fn array_element(gl: &mut Context, index: i32) -> Outcome {
    let index = size(index)?;
    with_arrays(gl, index, |gl, arrays| {
        gl.block().array_element(arrays, index);
    })
}

pub fn draw_arrays(gl: &mut Context, primitive: u32, first: i32, count: i32) -> Outcome {
    let (primitive, first, count): (_, usize, usize) = (named(primitive)?, size(first)?, size(count)?);
    with_arrays(gl, (first + count).saturating_sub(1), |gl, arrays| {
        gl.draw_arrays(primitive, arrays, first..first + count)
    })
}

pub fn draw_elements(gl: &mut Context, primitive: u32, count: i32, kind: u32, indices: In<c_void>) -> Outcome {
    fn draw<T: Scalar + Ord + Into<u32>>(
        gl: &mut Context,
        primitive: Primitive,
        count: usize,
        indices: In<T>,
    ) -> Outcome {
        let indices = match gl.client().buffer(BufferTarget::ElementArray) {
            Some(buffer) => {
                let contents = buffer.contents.borrow();
                let bytes =
                    contents.bytes.get(indices.address().addr()..).and_then(|it| it.get(..count * size_of::<T>()));
                let bytes = bytes.filter(|_| contents.mapping.is_none());
                bytemuck::pod_collect_to_vec(bytes.ok_or(Error::InvalidOperation("the buffer lacks the indices"))?)
                    .into()
            }
            None => indices.slice(count)?,
        };
        let last = indices.iter().copied().max().map_or(0, T::into);
        with_arrays(gl, last as usize, |gl, arrays| gl.draw_elements(primitive, arrays, &indices))
    }

    let (primitive, count) = (named(primitive)?, size(count)?);
    match kind {
        UNSIGNED_BYTE => draw::<u8>(gl, primitive, count, indices.cast()),
        UNSIGNED_SHORT => draw::<u16>(gl, primitive, count, indices.cast()),
        UNSIGNED_INT => draw::<u32>(gl, primitive, count, indices.cast()),
        _ => Err(Error::InvalidEnum(kind)),
    }
}

pub fn draw_range_elements(
    gl: &mut Context,
    primitive: u32,
    first: u32,
    last: u32,
    count: i32,
    kind: u32,
    indices: In<c_void>,
) -> Outcome {
    if last < first {
        return Err(Error::InvalidValue("the range ends before it starts"));
    }
    draw_elements(gl, primitive, count, kind, indices)
}

pub fn multi_draw_arrays(gl: &mut Context, primitive: u32, firsts: In<i32>, counts: In<i32>, draws: i32) -> Outcome {
    let (firsts, counts) = (firsts.slice(size(draws)?)?, counts.slice(size(draws)?)?);
    firsts.iter().zip(&*counts).try_for_each(|(&first, &count)| draw_arrays(gl, primitive, first, count))
}

pub fn multi_draw_elements(
    gl: &mut Context,
    primitive: u32,
    counts: In<i32>,
    kind: u32,
    indices: In<*const c_void>,
    draws: i32,
) -> Outcome {
    let (counts, indices) = (counts.slice(size(draws)?)?, indices.slice(size(draws)?)?);
    for (&count, &indices) in counts.iter().zip(&*indices) {
        // SAFETY: each leads to its count of indices.
        draw_elements(gl, primitive, count, kind, unsafe { In::new(indices) })?;
    }
    Ok(())
}
