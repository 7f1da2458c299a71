//! Pixels and textures that are read back, as numbers.

use wavelist::glow;
use wavelist::legacy::*;

use crate::command::Command::{self, *};
use crate::command::script;
use crate::constants;
use crate::data::{Pixels, TYPES, typed};
use crate::features::pixels::{COLOR_FORMATS, STORES, at, changes, photo};
use crate::features::texture_objects::{INTERNAL_FORMATS, filled};
use crate::ours::Ours;
use crate::real::{Real, gl};
use crate::scene::Scene;
use crate::shapes::ball;

/// Each number as a share of its type's range. Both sides start from the same noise, so that a stray write shows.
fn shares(pixels: &Pixels) -> Vec<f64> {
    let most =
        [255.0, 65535.0, 32767.0, u32::MAX.into(), 1.0][TYPES.iter().position(|&kind| kind == pixels.kind).unwrap()];
    typed!(&pixels.numbers, |numbers| numbers.iter().map(|&number| f64::from(number) / most).collect())
}

#[track_caller]
fn assert_same(name: &str, before: &Pixels, [real, ours]: [&Pixels; 2], tolerance: f64) {
    let differing = shares(real).into_iter().zip(shares(ours)).filter(|(real, ours)| (real - ours).abs() > tolerance);
    let differing: Vec<_> = differing.collect();
    assert!(differing.is_empty(), "{name}: {} differ, such as {:?}", differing.len(), differing[0]);
    assert_ne!(shares(real), shares(before), "{name}");
}

fn assert_same_reading(commands: Vec<Command>, readings: impl IntoIterator<Item = Pixels>, tolerance: f64) {
    let (commands, readings) = (Scene::new("", commands).unfinished(), Vec::from_iter(readings));
    let real = Real::ready_for(&commands);
    real.run(&commands);
    let mut expected = readings.clone();
    for Pixels { size: [width, height], format, kind, store, numbers } in &mut expected {
        real.store(*store, true);
        let (format, address) =
            (constants::pixel_format(format.unwrap()), typed!(numbers, |it| it.as_mut_ptr().cast()));
        gl!(real.ReadPixels(25, 30, *width, *height, format, *kind, address));
    }
    for (kind, mut ours) in Ours::all() {
        ours.with(|gl, objects| {
            objects.play_all(gl, &commands).unwrap();
            for (before, real) in readings.iter().zip(&expected) {
                let mut read = before.clone();
                typed!(&mut read.numbers, |it| gl.read_pixels_into(25, 30, before.layout(), it)).unwrap();
                assert_same(
                    &format!("{:?} of {:x} on {kind}", before.layout(), before.kind),
                    before,
                    [real, &read],
                    tolerance,
                );
            }
        });
    }
}

#[test]
fn colours_are_read_in_every_format_type_and_store() {
    let each = COLOR_FORMATS.into_iter().flat_map(|format| TYPES.map(|kind| Pixels::noise([31, 20], format, kind)));
    // Mesa's sum for a luminance overflows 32 bits.
    let each = each.filter(|it| !(it.kind == glow::UNSIGNED_INT && format!("{:?}", it.format).contains("Luminance")));
    let stored = STORES.map(|store| Pixels::noise([31, 20], PixelFormat::Rgb, glow::UNSIGNED_SHORT).stored(store));
    assert_same_reading(vec![at(-0.8, -0.7), photo()], each.clone().chain(stored), 1e-4);
    // After a change, so does a colour of 1; and it does not clamp what it reads into a type with a sign.
    let unsigned = each.filter(|it| TYPES[..2].contains(&it.kind));
    assert_same_reading(script![at(-0.8, -0.7), photo(), ..changes()], unsigned, 1.1 / 255.0);
}

#[test]
fn depths_and_stencil_values_are_read() {
    let counted = [
        Enable(Capability::StencilTest),
        ClearStencil(127),
        StencilOp(Face::FrontAndBack, [StencilAction::Increment; 3]),
    ];
    let scene = script![Enable(Capability::DepthTest), ..counted, ..ball()];
    let reading = |format, kinds: [u32; 2]| kinds.map(|kind| Pixels::noise([31, 20], format, kind));
    let (depths, values) = (
        reading(PixelFormat::Depth, [glow::FLOAT, glow::UNSIGNED_INT]),
        reading(PixelFormat::Stencil, [glow::UNSIGNED_BYTE, glow::FLOAT]),
    );
    assert_same_reading(scene.clone(), depths.clone().into_iter().chain(values.clone()), 1e-5);
    let changes = [
        PixelTransfer::Scale(Channel::Depth, -2.0),
        PixelTransfer::Bias(Channel::Depth, 2.0),
        PixelTransfer::IndexOffset(-100),
    ];
    let mapped =
        [FillMap(PixelMap::StencilToStencil, vec![9.0, 200.0, 3.0, 77.0]), Transfer(PixelTransfer::MapStencil(true))];
    assert_same_reading(script![..scene.clone(), ..mapped], values.clone(), 1e-5);
    assert_same_reading(script![..scene, ..changes.map(Transfer)], depths.into_iter().chain(values), 1e-5);
}

#[test]
fn a_texture_is_read_back() {
    let (target, before) = (TextureTarget::Texture2d, Pixels::bytes([16, 8], PixelFormat::Bgra).stored(STORES[1]));
    let before = Pixels { numbers: Pixels::bytes([45, 8], None).numbers, ..before };
    for format in INTERNAL_FORMATS {
        let (commands, [mut real, mut ours]) = (filled(target, 1, format), [before.clone(), before.clone()]);
        let driver = Real::ready_for(&commands);
        driver.run(&commands);
        driver.store(before.store, true);
        let address = typed!(&mut real.numbers, |it| it.as_mut_ptr().cast());
        gl!(driver.GetTexImage(glow::TEXTURE_2D, 0, glow::BGRA, before.kind, address));
        Ours::new().with(|gl, objects| {
            objects.play_all(gl, &commands).unwrap();
            typed!(&mut ours.numbers, |it| gl.get_tex_image(target, 0, before.layout(), it)).unwrap();
            let level = gl.bound_texture(target).level(0).unwrap();
            assert_eq!((level.size, level.has_border, level.format), ([16, 8], false, format));
        });
        assert_same(&format!("{format:?}"), &before, [&real, &ours], 0.0);
    }
}
