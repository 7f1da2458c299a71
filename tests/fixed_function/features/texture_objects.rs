//! Textures that are filled and changed in steps, and the units that apply them.

use wavelist::legacy::*;

use super::pixels::{STORES, changes};
use super::texturing::ENVIRONMENTS;
use crate::command::Command::{self, *};
use crate::command::{Group, script};
use crate::data::{Pixels, TYPES};
use crate::scene::Scene;
use crate::shapes::{ball, example, quarter, ribbon};
use crate::textures::PLAIN;
use TextureTarget::{Texture1d, Texture2d};

pub const INTERNAL_FORMATS: [InternalFormat; 6] = {
    use InternalFormat::*;
    [Alpha, Luminance, LuminanceAlpha, Intensity, Rgb, Rgba]
};

fn height(target: TextureTarget, rows: u32) -> u32 {
    if target == Texture1d { 1 } else { rows.max(1) }
}

/// Binds, fills and enables a texture of 16 by 8, with a linear filter.
pub fn filled(target: TextureTarget, name: u32, format: InternalFormat) -> Vec<Command> {
    vec![
        BindNamed(target, name),
        TexImage(target, 0, format, false, Pixels::bytes([16, height(target, 8)], PixelFormat::Rgba)),
        TexParameter(target, TexParam::MinFilter(Filter::Linear, None)),
        Enable(if target == Texture1d { Capability::Texture1d } else { Capability::Texture2d }),
    ]
}

pub fn smaller_levels(target: TextureTarget, format: InternalFormat) -> impl Iterator<Item = Command> {
    let pixels = move |level: usize| Pixels::bytes([16 >> level, height(target, 8 >> level)], PixelFormat::Rgba);
    (1..=4).map(move |level| TexImage(target, level, format, false, pixels(level)))
}

/// A square that faces the eye, with coordinates that reach this far past 0 and 1.
///
/// A margin of 6.883 puts it midway between two levels, where Mesa's rough logarithm is exact.
pub fn card(margin: f32) -> Command {
    let corner = |[s, t]: [f32; 2]| {
        [Uv([s, t].map(|it| it * (1.0 + 2.0 * margin) - margin)), Vertex([2.61 * s - 1.3, 2.57 * t - 1.27, 0.0])]
    };
    Begin(
        Primitive::TriangleFan,
        [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].into_iter().flat_map(corner).collect(),
    )
}

pub fn scenes() -> Vec<Scene> {
    use InternalFormat::{Intensity, Rgba};
    let mut scenes = Vec::new();
    let mut add = |name: &str, commands| scenes.push(Scene::new(name, commands));
    for format in INTERNAL_FORMATS {
        add(&format!("kept as {format:?}"), script![..filled(Texture2d, 1, format), ..ribbon()]);
    }
    for mode in ENVIRONMENTS {
        add(
            &format!("intensity in {mode:?}"),
            script![..filled(Texture2d, 1, Intensity), Env(mode), EnvColor([0.9, 0.2, 0.6, 0.3]), ..ribbon()],
        );
    }
    for target in [Texture1d, Texture2d] {
        let mut add = |name: &str, commands: Vec<Command>| {
            add(&format!("{target:?} {name}"), script![..filled(target, 1, Rgba), ..commands])
        };
        let set = |param| TexParameter(target, param);
        let (rows, up) = (height(target, 4), i32::from(target == Texture2d));
        let part = Pixels::noise([7, rows], PixelFormat::Bgr, TYPES[1]);
        let new_part = |part| script![..quarter(0, ribbon()), TexSubImage(target, 0, [5, up], part), ..ball()];
        add("with a new part", new_part(part.clone().stored(STORES[usize::from(target == Texture2d)])));
        add("with a changed part", script![..changes(), ..new_part(part)]);
        let copy = CopyTexImage(target, 0, InternalFormat::Rgb, [30, 40, 32, height(target, 16) as u8]);
        add("copied", script![..ball(), copy, Translate([0.3, 0.0, 0.0]), ..ribbon()]);
        add(
            "partly copied",
            script![..ball(), CopyTexSubImage(target, 0, [2, up], [40, 45, 9, rows as u8]), ..ribbon()],
        );
        let later = [set(TexParam::MagFilter(Filter::Nearest)), set(TexParam::WrapS(Wrap::ClampToEdge))];
        let saved = script![PushAttrib(vec![Group::Texture]), ..later, ..quarter(1, vec![card(0.4)]), PopAttrib];
        add("with changing parameters", script![..quarter(0, vec![card(0.4)]), ..saved, ..quarter(2, vec![card(0.4)])]);
        add("that lacks levels", script![set(TexParam::MinFilter(Filter::Linear, Some(Filter::Nearest))), ..ribbon()]);
        let clamped = [TexParam::WrapS(Wrap::Clamp), TexParam::BorderColor([0.9, 0.1, 0.4, 0.7])].map(set);
        for wrap in [Wrap::Clamp, Wrap::Repeat, Wrap::MirroredRepeat, Wrap::ClampToEdge] {
            add(&format!("clamped, and {wrap:?}"), script![..clamped.clone(), set(TexParam::WrapT(wrap)), card(0.4)]);
        }
        add("clamped in perspective", script![..clamped.clone(), ..ribbon()]);
        for (within, between) in
            [(Filter::Linear, Filter::Linear), (Filter::Linear, Filter::Nearest), (Filter::Nearest, Filter::Linear)]
        {
            let levels = script![..smaller_levels(target, Rgba), set(TexParam::MinFilter(within, Some(between)))];
            add(&format!("with levels, {within:?} {between:?}"), script![..levels.clone(), card(6.883)]);
            add(
                &format!("clamped, with levels, {within:?} {between:?}"),
                script![..levels, ..clamped.clone(), card(6.883)],
            );
        }
    }
    let both = script![..filled(Texture2d, 0, Intensity), ..filled(Texture1d, 0, Rgba), ..quarter(0, ball())];
    add("default textures", script![..both, Disable(Capability::Texture2d), ..ball()]);

    let plain = || [Enable(Capability::Texture2d), Bind(Some(PLAIN))];
    let projective = |unit| {
        super::blocks::before_vertices(example(Primitive::Triangles), move |at| {
            vec![Uv4(unit, [0.3 * at as f32, (at % 2) as f32, 0.2 * (at % 4) as f32, 1.0 + 0.4 * (at % 3) as f32])]
        })
    };
    let turned = || [UseMatrix(MatrixMode::Texture), Rotate(50.0, [1.0, 0.4, 0.2]), UseMatrix(MatrixMode::Modelview)];
    for &unit in TextureUnit::ALL {
        add(
            &format!("r and q of {unit:?}"),
            script![ActiveUnit(unit), ..plain(), ..turned(), ..projective(unit), ..quarter(0, ball())],
        );
    }
    let planes = [
        (TexCoord::R, TexGen::ObjectLinear([0.4, 0.3, 0.1, 0.0])),
        (TexCoord::Q, TexGen::EyeLinear([0.2, 0.1, 0.3, 1.5])),
    ];
    let generated =
        planes.into_iter().flat_map(|(axis, how)| [Generate(axis, how), Enable(Capability::TextureGen(axis))]);
    add("generated r and q", script![..plain(), ..turned(), ..generated, ..ball()]);
    let mirror = [TexCoord::S, TexCoord::T]
        .into_iter()
        .flat_map(|axis| [Generate(axis, TexGen::SphereMap), Enable(Capability::TextureGen(axis))]);
    let second = script![ActiveUnit(TextureUnit::T1), ..filled(Texture2d, 1, InternalFormat::Luminance), ..turned()];
    let fourth = script![ActiveUnit(TextureUnit::T3), ..filled(Texture2d, 2, Rgba), Env(TexEnv::Decal), ..mirror];
    add("three units", script![..plain(), ..second.clone(), ..fourth, ..projective(TextureUnit::T1)]);
    let wide = [LineWidth(3.0), Polygons(Face::FrontAndBack, PolygonMode::Line)];
    add("two units on lines", script![..plain(), ..second.clone(), ..wide, ..projective(TextureUnit::T1)]);
    let twice = [[0.1, 0.2, 0.0, 1.0], [0.7, 0.6, 0.0, 2.0]].into_iter().enumerate();
    let twice = twice.flat_map(|(at, it)| script![Uv4(TextureUnit::T1, it), ..quarter(at, vec![CallList(1)])]);
    add("a unit's coordinate from the caller", script![NewList(1, ball()), ..second, ..twice]);
    scenes
}
