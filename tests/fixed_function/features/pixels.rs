//! The raster position, bitmaps, and rectangles of pixels.

use wavelist::legacy::*;

use super::lighting::lit;
use super::patterns::blended;
use super::texture_objects::{card, filled};
use crate::command::Command::{self, *};
use crate::command::{Group, script};
use crate::data::{Pixels, Store, TYPES};
use crate::scene::Scene;
use crate::shapes::{ball, ribbon, tint};

pub const COLOR_FORMATS: [PixelFormat; 10] = {
    use PixelFormat::*;
    [Alpha, Luminance, LuminanceAlpha, Rgb, Rgba, Red, Green, Blue, Bgr, Bgra]
};

pub const STORES: [Store; 3] = {
    let tight = Store { alignment: 0, row_length: 0, skip: [0; 2], swaps_bytes: false, is_lsb_first: false };
    [
        Store { alignment: 2, ..tight },
        Store { alignment: 3, row_length: 45, skip: [3, 2], ..tight },
        Store { alignment: 1, swaps_bytes: true, is_lsb_first: true, ..tight },
    ]
};

pub fn at(x: f32, y: f32) -> Command {
    RasterPos([x, y, 0.0, 1.0])
}

pub fn glyph() -> Command {
    Bitmap(Pixels::bytes([21, 30], None), [2.0, 3.5], [17.3, 4.0])
}

pub fn photo() -> Command {
    DrawPixels(Pixels::bytes([37, 29], PixelFormat::Rgba))
}

pub fn changes() -> Vec<Command> {
    use {Channel::*, PixelTransfer::*};
    [Scale(Red, 1.7), Bias(Red, -0.2), Scale(Green, -1.0), Bias(Green, 0.9), Bias(Blue, 0.3), Scale(Alpha, 0.5)]
        .map(Transfer)
        .into()
}

/// Paints each bit of the stencil buffer in a colour of its own.
fn show_stencil() -> Vec<Command> {
    let bit =
        |bit: usize| [StencilFunc(Comparison::Equal, 255, 1 << bit), Color(tint(bit)), Rect([-2.0, -2.0, 2.0, 2.0])];
    let keep = StencilOp(Face::FrontAndBack, [StencilAction::Keep; 3]);
    script![..blended(), Disable(Capability::DepthTest), Enable(Capability::StencilTest), keep, ..(0..8).flat_map(bit)]
}

pub fn scenes() -> Vec<Scene> {
    let mut scenes = Vec::new();
    let mut add =
        |name: &str, commands: Vec<Command>| scenes.push(Scene::new(name, script![at(-1.07, -0.93), ..commands]));
    let depth_test = || Enable(Capability::DepthTest);
    add(
        "bitmaps",
        script![
            Color(tint(1)),
            glyph(),
            at(-1.3, 0.2),
            Color(tint(2)),
            glyph(),
            glyph(),
            glyph(),
            glyph(),
            glyph(),
            glyph()
        ],
    );
    let back = Bitmap(Pixels::bytes([0, 0], None), [0.0; 2], [-30.0, -25.0]);
    add("pixels past the viewport", script![Viewport([20, 20, 50, 50]), back, glyph(), photo(), at(1.2, 1.3), photo()]);
    add(
        "a position out of view",
        script![photo(), at(1.6, 0.0), glyph(), photo(), RasterPos([0.0, 0.0, 3.5, 1.0]), glyph()],
    );
    let plane = [Clip(ClipPlane::P0, [-1.0, 0.0, 0.0, 0.0]), Enable(ClipPlane::P0.into())];
    add("a clipped position", script![..plane, at(-0.2, -1.0), photo(), at(0.1, 0.1), photo()]);
    add("a lit position", script![..lit(), Normal([0.3, 0.2, 0.9]), at(-1.0, 0.3), glyph(), glyph()]);
    add(
        "pixels in depth",
        script![depth_test(), ..ball(), RasterPos([-0.9, -0.3, 0.6, 1.0]), photo(), at(0.6, -1.0), glyph()],
    );
    let tests = [
        Enable(Capability::AlphaTest),
        AlphaFunc(Comparison::Greater, 0.3),
        Enable(Capability::ScissorTest),
        Scissor([20, 9, 70, 30]),
    ];
    add("tested and blended pixels", script![..ball(), ..tests, ..blended(), photo()]);
    add("a saved position", script![PushAttrib(vec![Group::Current]), at(0.1, 0.2), photo(), PopAttrib, photo()]);

    for (format, kind) in COLOR_FORMATS.into_iter().zip(TYPES.into_iter().cycle()) {
        add(&format!("{format:?} of type {kind:x}"), vec![DrawPixels(Pixels::noise([37, 29], format, kind))]);
    }
    for (number, store) in STORES.into_iter().enumerate() {
        let shorts = Pixels::noise([37, 29], PixelFormat::Rgb, wavelist::glow::UNSIGNED_SHORT).stored(store);
        let bits = Bitmap(Pixels::bytes([35, 30], None).stored(store), [0.0, -40.0], [0.0; 2]);
        let bytes = Pixels::bytes([37, 29], PixelFormat::Rgb).stored(store);
        add(&format!("store {number}"), vec![DrawPixels(shorts), bits, at(0.2, 0.1), DrawPixels(bytes)]);
    }
    for (across, up) in [(2.0, 3.0), (-1.0, 1.0), (1.0, -2.0), (0.8, 1.6)] {
        add(
            &format!("zoom {across} {up}"),
            vec![at(-0.125, 0.125), Zoom(across, up), DrawPixels(Pixels::bytes([40, 25], PixelFormat::Rgb)), glyph()],
        );
    }
    let saved = script![PushAttrib(vec![Group::PixelMode]), ..changes(), Zoom(1.0, 2.0), photo(), PopAttrib];
    add("scale and bias", script![..saved, at(0.2, 0.1), photo()]);
    let table = |map, seed: usize, count| FillMap(map, (seed..seed + count).map(|at| tint(at)[0]).collect());
    let color_maps = [PixelMap::RedToRed, PixelMap::GreenToGreen, PixelMap::BlueToBlue, PixelMap::AlphaToAlpha];
    let color_maps = color_maps.into_iter().enumerate().map(|(seed, map)| table(map, seed, 256));
    // Mesa leaves most of these changes out of pixels that it draws, but not out of a texture's.
    let as_texture = |pixels| {
        let image = TexImage(TextureTarget::Texture2d, 0, InternalFormat::Rgba, false, pixels);
        script![..filled(TextureTarget::Texture2d, 1, InternalFormat::Rgba), image, card(0.0)]
    };
    let mapped = as_texture(Pixels::bytes([16, 8], PixelFormat::Rgba));
    add("colour maps", script![..color_maps, Transfer(PixelTransfer::MapColor(true)), ..mapped]);
    let palette = [PixelMap::IndexToRed, PixelMap::IndexToGreen, PixelMap::IndexToBlue, PixelMap::IndexToAlpha];
    let palette = palette.into_iter().enumerate().map(|(seed, map)| table(map, seed, 16));
    let shifted = [Transfer(PixelTransfer::IndexShift(-1)), Transfer(PixelTransfer::IndexOffset(5))];
    add("a palette", script![..palette.clone(), ..shifted, ..as_texture(Pixels::bytes([16, 8], PixelFormat::Index))]);
    add("two colours", script![..palette, DrawPixels(Pixels::bytes([40, 29], None))]);

    let depths = DrawPixels(Pixels::noise([60, 50], PixelFormat::Depth, wavelist::glow::FLOAT));
    let squeezed = [PixelTransfer::Scale(Channel::Depth, 0.2), PixelTransfer::Bias(Channel::Depth, 0.7)].map(Transfer);
    add("depths", script![depth_test(), ..squeezed, depths, ..ball()]);
    let values = || DrawPixels(Pixels::bytes([30, 25], PixelFormat::Stencil));
    add(
        "stencil values",
        script![values(), at(0.0, 0.1), Zoom(2.0, 1.0), StencilMask(0x3c), values(), ..show_stencil()],
    );

    let area = [35, 40, 40, 30];
    add(
        "copied colours",
        script![..ball(), CopyPixels(area, PixelKind::Color), at(-0.2, 0.0), CopyPixels(area, PixelKind::Color)],
    );
    add(
        "a changed copy",
        script![..ball(), ..changes(), Zoom(2.0, 1.0), ..blended(), CopyPixels(area, PixelKind::Color)],
    );
    let only_depths = [ColorMask([false; 4]), CopyPixels(area, PixelKind::Depth), ColorMask([true; 4])];
    add("copied depths", script![depth_test(), ..ball(), ..only_depths, Translate([0.0, -0.3, 0.5]), ..ribbon()]);
    add(
        "copied stencil values",
        script![values(), at(0.2, 0.1), CopyPixels([10, 15, 30, 30], PixelKind::Stencil), ..show_stencil()],
    );
    scenes
}
