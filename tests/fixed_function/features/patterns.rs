//! Stipple, and smooth points and lines.

use wavelist::legacy::*;

use super::blocks::before_vertices;
use super::lighting::lit;
use super::texturing::textured;
use super::transforms::projection;
use crate::command::Command::{self, *};
use crate::command::{Group, script};
use crate::scene::Scene;
use crate::shapes::{PRIMITIVES, ball, example, quarter, tint};

pub fn pattern(seed: u64) -> Command {
    let mut random = fastrand::Rng::with_seed(seed);
    PolygonStipple(Box::new(std::array::from_fn(|_| random.u8(..))))
}

/// Mesa does not correct a dash's ends for perspective.
pub fn parallel() -> Vec<Command> {
    projection(Ortho([-1.41, 1.43, -1.39, 1.42, 1.0, 9.0])).into_iter().collect()
}

pub fn blended() -> [Command; 2] {
    [Enable(Capability::Blend), BlendFunc(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha)]
}

/// Smooth points, cut where they cover half a pixel. Mesa's have the right outline, but a wrong alpha.
pub fn discs(size: f32) -> Vec<Command> {
    let half =
        [Enable(Capability::AlphaTest), AlphaFunc(Comparison::Greater, 0.499), ColorMask([true, true, true, false])];
    let opaque = [Capability::Lighting, Capability::Texture2d, Capability::Blend].map(Disable);
    let smooth = [Enable(Capability::PointSmooth), PointSize(size), SetHint(Hint::PointSmooth, HintMode::Nicest)];
    let points = before_vertices(example(Primitive::Points), |at| vec![Color([tint(at)[0], tint(at)[1], 0.9, 1.0])]);
    script![..half, ..opaque, ..smooth, ..points]
}

pub fn scenes() -> Vec<Scene> {
    let mut scenes = Vec::new();
    let mut add = |name: &str, commands| scenes.push(Scene::new(name, commands));
    let dashed = |factor, bits| script![..parallel(), Enable(Capability::LineStipple), LineStipple(factor, bits)];
    let outlined = Polygons(Face::FrontAndBack, PolygonMode::Line);
    for &primitive in &PRIMITIVES[1..] {
        add(
            &format!("dashed {primitive:?}"),
            script![..dashed(1, 0xbcf7), LineWidth(3.0), outlined.clone(), ..example(primitive)],
        );
    }
    for (factor, bits) in [(1, 0x5555), (3, 0x1c47), (9, 0xaaaa), (0, 0x0fff), (999, 0x0005)] {
        add(
            &format!("dashes of {bits:x} times {factor}"),
            script![..dashed(factor, bits), ..example(Primitive::LineStrip)],
        );
    }
    let fog = [Enable(Capability::Fog), SetFog(Fog::Density(0.2)), SetLightModel(LightModel::SeparateSpecular(false))];
    let strip = example(Primitive::LineLoop);
    add("lit, textured and foggy dashes", script![..dashed(2, 0x3f3f), ..lit(), ..textured(), ..fog, ..strip.clone()]);
    let separate = SetLightModel(LightModel::SeparateSpecular(true));
    add(
        "dashes with a separate highlight",
        script![..dashed(2, 0x3f3f), ..lit(), ..textured(), separate, ..strip.clone()],
    );
    add("flat dashes", script![..dashed(2, 0x3f3f), Shade(ShadeModel::Flat), ..strip.clone()]);
    let plane = [Clip(ClipPlane::P1, [1.0, 0.3, 0.0, 0.4]), Enable(ClipPlane::P1.into())];
    add("clipped dashes", script![..dashed(2, 0x3f3f), ..plane, Scale([1.5; 3]), ..example(Primitive::Lines)]);

    let stippled = || [Enable(Capability::PolygonStipple), pattern(1)];
    add("stippled polygons", script![..stippled(), ..ball(), ..strip.clone(), ..example(Primitive::Points)]);
    let saved = [PushAttrib(vec![Group::PolygonStipple]), pattern(2)];
    add(
        "a saved stipple",
        script![..stippled(), ..saved, ..quarter(0, ball()), PopAttrib, Viewport([7, 3, 80, 90]), ..ball()],
    );

    for size in [2.0, 3.5, 9.0] {
        add(&format!("smooth points of {size}"), discs(size));
    }
    for width in [1.0, 1.5, 4.0] {
        let smooth = script![..blended(), ..parallel(), Enable(Capability::LineSmooth), LineWidth(width)];
        add(&format!("smooth lines of {width}"), script![..smooth.clone(), ..strip.clone()]);
        add(
            &format!("smooth outlines of {width}"),
            script![..smooth.clone(), outlined.clone(), ..example(Primitive::Polygon)],
        );
        add(&format!("smooth dashes of {width}"), script![..smooth, ..dashed(4, 0x6767), ..strip.clone()]);
    }
    scenes
}
