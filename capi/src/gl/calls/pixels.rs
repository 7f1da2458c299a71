//! The pixel store and transfer, the raster position, and rectangles of pixels.

use std::ffi::c_void;

use wavelist::glam::IVec2;
use wavelist::legacy::*;

use crate::gl::answer::{Answer, Reply};
use crate::gl::constants::*;
use crate::gl::dispatch::Outcome;
use crate::gl::enums::{for_kind, named};
use crate::gl::pointers::{In, Out, Setting, filled, size};

/// The layout and the type of number that a format and a type stand for.
pub fn layout(store: PixelStore, lengths: [i32; 2], format: u32, kind: u32) -> Outcome<(PixelLayout, ScalarKind)> {
    use Packing::{HighFirst, LowFirst};
    let lengths = [size(lengths[0])?, size(lengths[1])?];
    let packed = |packing, kind| match (packing, format) {
        (HighFirst([.., 0]) | LowFirst([.., 0]), RGB)
        | (HighFirst([.., 1..=255]) | LowFirst([.., 1..=255]), RGBA | BGRA | ABGR_EXT) => {
            Ok((PixelLayout::new(lengths, named(format)?).packed(packing), kind))
        }
        _ => Err(Error::InvalidOperation("the packed type does not suit the format")),
    };
    let (layout, kind) = match kind {
        BITMAP if format == COLOR_INDEX => (PixelLayout::bits(lengths), ScalarKind::U8),
        BITMAP if format == STENCIL_INDEX => (PixelLayout::stencil_bits(lengths), ScalarKind::U8),
        UNSIGNED_BYTE_3_3_2 => packed(HighFirst([3, 3, 2, 0]), ScalarKind::U8)?,
        UNSIGNED_BYTE_2_3_3_REV => packed(LowFirst([3, 3, 2, 0]), ScalarKind::U8)?,
        UNSIGNED_SHORT_5_6_5 => packed(HighFirst([5, 6, 5, 0]), ScalarKind::U16)?,
        UNSIGNED_SHORT_5_6_5_REV => packed(LowFirst([5, 6, 5, 0]), ScalarKind::U16)?,
        UNSIGNED_SHORT_4_4_4_4 => packed(HighFirst([4; 4]), ScalarKind::U16)?,
        UNSIGNED_SHORT_4_4_4_4_REV => packed(LowFirst([4; 4]), ScalarKind::U16)?,
        UNSIGNED_SHORT_5_5_5_1 => packed(HighFirst([5, 5, 5, 1]), ScalarKind::U16)?,
        UNSIGNED_SHORT_1_5_5_5_REV => packed(LowFirst([5, 5, 5, 1]), ScalarKind::U16)?,
        UNSIGNED_INT_8_8_8_8 => packed(HighFirst([8; 4]), ScalarKind::U32)?,
        UNSIGNED_INT_8_8_8_8_REV => packed(LowFirst([8; 4]), ScalarKind::U32)?,
        UNSIGNED_INT_10_10_10_2 => packed(HighFirst([10, 10, 10, 2]), ScalarKind::U32)?,
        UNSIGNED_INT_2_10_10_10_REV => packed(LowFirst([10, 10, 10, 2]), ScalarKind::U32)?,
        _ => (PixelLayout::new(lengths, named(format)?), named(kind)?),
    };
    Ok((store.layout(layout), kind))
}

pub fn pixel_store<T: Scalar>(gl: &mut Context, name: u32, value: Setting<T>) -> Outcome {
    let PixelStores { pack, unpack } = &mut gl.client_mut().pixel_store;
    let store = if (PACK_SWAP_BYTES..=PACK_ALIGNMENT).contains(&name) { pack } else { unpack };
    let whole = size(value.number()?.round() as i64);
    match name {
        PACK_SWAP_BYTES | UNPACK_SWAP_BYTES => store.swap_bytes = value.is_true()?,
        PACK_LSB_FIRST | UNPACK_LSB_FIRST => store.lsb_first = value.is_true()?,
        PACK_ROW_LENGTH | UNPACK_ROW_LENGTH => store.row_length = whole?,
        PACK_SKIP_ROWS | UNPACK_SKIP_ROWS => store.skip_rows = whole?,
        PACK_SKIP_PIXELS | UNPACK_SKIP_PIXELS => store.skip_pixels = whole?,
        PACK_ALIGNMENT | UNPACK_ALIGNMENT => match whole? {
            alignment @ (1 | 2 | 4 | 8) => store.alignment = alignment,
            _ => return Err(Error::InvalidValue("an alignment is 1, 2, 4 or 8")),
        },
        _ => return Err(Error::InvalidEnum(name)),
    }
    Ok(())
}

pub fn pixel_transfer<T: Scalar>(gl: &mut Context, name: u32, value: Setting<T>) -> Outcome {
    use PixelTransfer::*;
    let number = value.number()?;
    gl.pixel_transfer(match name {
        MAP_COLOR => MapColor(number != 0.0),
        MAP_STENCIL => MapStencil(number != 0.0),
        INDEX_SHIFT => IndexShift(number as i32),
        INDEX_OFFSET => IndexOffset(number as i32),
        RED_SCALE => Scale(Channel::Red, number),
        GREEN_SCALE => Scale(Channel::Green, number),
        BLUE_SCALE => Scale(Channel::Blue, number),
        ALPHA_SCALE => Scale(Channel::Alpha, number),
        DEPTH_SCALE => Scale(Channel::Depth, number),
        RED_BIAS => Bias(Channel::Red, number),
        GREEN_BIAS => Bias(Channel::Green, number),
        BLUE_BIAS => Bias(Channel::Blue, number),
        ALPHA_BIAS => Bias(Channel::Alpha, number),
        DEPTH_BIAS => Bias(Channel::Depth, number),
        _ => return Err(Error::InvalidEnum(name)),
    });
    Ok(())
}

/// The map from index to index belongs to colour-index mode, and stays as it starts.
pub fn pixel_map<T: Scalar>(gl: &mut Context, map: u32, count: i32, entries: In<T>) -> Outcome {
    if map != PIXEL_MAP_I_TO_I {
        let entry = |entry: &T| if map == PIXEL_MAP_S_TO_S { entry.whole() } else { entry.share() };
        gl.pixel_map(named(map)?, &entries.slice(size(count)?)?.iter().map(entry).collect::<Vec<_>>());
    }
    Ok(())
}

pub fn get_pixel_map<T: Reply>(gl: &mut Context, map: u32, out: Out<T>) -> Outcome {
    let answer = match map {
        PIXEL_MAP_I_TO_I => Answer::of(0),
        PIXEL_MAP_S_TO_S => Answer::of(gl.get_pixel_map(named(map)?).to_vec()),
        _ => Answer::of_shares(gl.get_pixel_map(named(map)?).to_vec()),
    };
    answer.write(out)
}

pub fn pixel_zoom(gl: &mut Context, across: f32, up: f32) {
    gl.pixel_zoom(across, up);
}

pub fn raster_pos<T: Scalar, const N: usize>(gl: &mut Context, position: [T; N]) {
    gl.raster_pos4(filled(position.map(|it| it.whole())));
}

pub fn window_pos<T: Scalar, const N: usize>(gl: &mut Context, position: [T; N]) {
    gl.window_pos(filled(position.map(|it| it.whole())).truncate());
}

pub fn bitmap(gl: &mut Context, width: i32, height: i32, x: f32, y: f32, right: f32, up: f32, bits: In<u8>) -> Outcome {
    let lengths = [size(width)?, size(height)?];
    // Programs pass no bits to move the raster position.
    let layout = gl.pixel_store().unpack.layout(PixelLayout::bits(if bits.is_null() { [0; 2] } else { lengths }));
    gl.bitmap(layout, [x, y], [right, up], &bits.slice(layout.length::<u8>()?)?);
    Ok(())
}

pub fn polygon_stipple(gl: &mut Context, bits: In<u8>) -> Outcome {
    let layout = gl.pixel_store().unpack.layout(PixelLayout::bits([32; 2]));
    gl.polygon_stipple_from(layout, &bits.slice(layout.length::<u8>()?)?);
    Ok(())
}

pub fn get_polygon_stipple(gl: &mut Context, out: Out<u8>) -> Outcome {
    let layout = gl.pixel_store().pack.layout(PixelLayout::bits([32; 2]));
    out.change(layout.length::<u8>()?, |bits| gl.get_polygon_stipple(layout, bits))
}

pub fn draw_pixels(gl: &mut Context, width: i32, height: i32, format: u32, kind: u32, pixels: In<c_void>) -> Outcome {
    fn draw<T: Scalar>(gl: &mut Context, layout: PixelLayout, pixels: In<c_void>) -> Outcome {
        gl.draw_pixels(layout, &pixels.cast::<T>().slice(layout.length::<T>()?)?);
        Ok(())
    }

    let (layout, kind) = layout(gl.pixel_store().unpack, [width, height], format, kind)?;
    for_kind!(kind, draw(gl, layout, pixels))
}

pub fn copy_pixels(gl: &mut Context, x: i32, y: i32, width: i32, height: i32, kind: u32) -> Outcome {
    for &kind in if kind == DEPTH_STENCIL { &[STENCIL, DEPTH] } else { std::slice::from_ref(&kind) } {
        gl.copy_pixels(x, y, size(width)?, size(height)?, named(kind)?);
    }
    Ok(())
}

pub fn read_pixels(
    gl: &mut Context,
    x: i32,
    y: i32,
    width: i32,
    height: i32,
    format: u32,
    kind: u32,
    out: Out<c_void>,
) -> Outcome {
    fn read<T: Scalar>(gl: &mut Context, [x, y]: [i32; 2], layout: PixelLayout, out: Out<c_void>) -> Outcome {
        out.cast::<T>().change(layout.length::<T>()?, |numbers| gl.read_pixels_into(x, y, layout, numbers))
    }

    let (layout, kind) = layout(gl.pixel_store().pack, [width, height], format, kind)?;
    // Drivers leave alone the memory of the pixels that lie outside the framebuffer.
    let (corner, whole) = (IVec2::new(x, y), IVec2::from(gl.framebuffer_size()));
    let [start, end] =
        [corner, corner.saturating_add(IVec2::new(width, height))].map(|it| it.clamp(IVec2::ZERO, whole));
    let part = layout.part(start.saturating_sub(corner).as_uvec2().into(), (end - start).as_uvec2().into());
    for_kind!(kind, read(gl, start.into(), part, out))
}
