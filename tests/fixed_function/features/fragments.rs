//! Fog, the fragment tests, blending and masks.

use wavelist::legacy::{BlendFactor, Capability, Comparison, Face, Fog, FogMode, PolygonMode, StencilAction};

use super::lighting::lit;
use super::texturing::textured;
use crate::command::Command::*;
use crate::command::script;
use crate::scene::Scene;
use crate::shapes::{ball, colorless, quarter, ribbon, tint};

pub const COMPARISONS: [Comparison; 8] = {
    use Comparison::*;
    [Never, Less, Equal, LessOrEqual, Greater, NotEqual, GreaterOrEqual, Always]
};

/// The last is for sources only.
pub const FACTORS: [BlendFactor; 11] = {
    use BlendFactor::*;
    [
        Zero,
        One,
        SrcColor,
        OneMinusSrcColor,
        SrcAlpha,
        OneMinusSrcAlpha,
        DstColor,
        OneMinusDstColor,
        DstAlpha,
        OneMinusDstAlpha,
        SrcAlphaSaturate,
    ]
};

pub const ACTIONS: [StencilAction; 8] = {
    use StencilAction::*;
    [Keep, Zero, Replace, Increment, Decrement, IncrementWrap, DecrementWrap, Invert]
};

pub const FOG_MODES: [FogMode; 3] = [FogMode::Linear, FogMode::Exp, FogMode::Exp2];

pub fn scenes() -> Vec<Scene> {
    let mut scenes = Vec::new();
    let mut add = |name: &str, commands| scenes.push(Scene::new(name, commands));
    for mode in FOG_MODES {
        let fog =
            [Fog::Mode(mode), Fog::Density(0.22), Fog::Start(3.3), Fog::End(4.6), Fog::Color([0.8, 0.7, 1.3, 0.1])];
        let fog = script![Enable(Capability::Fog), ..fog.map(SetFog)];
        add(&format!("fog {mode:?}"), script![..fog.clone(), ..ribbon()]);
        add(&format!("fog {mode:?} on lit texture"), script![..fog, ..lit(), ..textured(), ..ball()]);
    }
    add("initial fog", script![Enable(Capability::Fog), Translate([0.0, 0.0, 1.5]), ..ribbon()]);

    // Bars that show which stencil values lie beneath them.
    let stencil_shown = || {
        let bar = |value: u8| {
            [StencilFunc(Comparison::Equal, value, 0xff), Color(tint(value.into())), Rect([-1.3, -0.4, 1.3, 0.5])]
        };
        script![
            Disable(Capability::DepthTest),
            StencilOp(Face::FrontAndBack, [StencilAction::Keep; 3]),
            ..[0, 1, 2, 5, 254, 255].into_iter().flat_map(bar)
        ]
    };
    for comparison in COMPARISONS {
        let backdrop = || quarter(0, ball());
        let alpha_test = [Enable(Capability::AlphaTest), AlphaFunc(comparison, 0.6)];
        let exact = [Color([0.9, 0.4, 0.1, 0.6]), Rect([0.2, 0.6, 1.3, 1.3])];
        add(&format!("alpha {comparison:?}"), script![..backdrop(), ..alpha_test, ..ribbon(), ..exact]);
        let depth_test = script![Enable(Capability::DepthTest), ..ball(), DepthFunc(comparison)];
        add(&format!("depth {comparison:?}"), script![..depth_test, ..ribbon(), ..colorless(ball())]);
        let counting = [Enable(Capability::StencilTest), StencilOp(Face::FrontAndBack, [StencilAction::Increment; 3])];
        let test = [StencilFunc(comparison, 0x12, 0x0f), Rect([-1.3, -1.2, 1.2, 1.3])];
        add(&format!("stencil {comparison:?}"), script![..counting, ..ball(), ..ribbon(), ..test]);
    }
    add(
        "alpha test of a texture",
        script![..textured(), Enable(Capability::AlphaTest), AlphaFunc(Comparison::Greater, 0.25), ..ball()],
    );
    for (at, action) in ACTIONS.into_iter().enumerate() {
        let actions = [ACTIONS[(at + 3) % 8], ACTIONS[(at + 5) % 8], action];
        let state =
            [Enable(Capability::DepthTest), Enable(Capability::StencilTest), StencilOp(Face::FrontAndBack, actions)];
        let test = StencilFunc(Comparison::GreaterOrEqual, 5, 0xff);
        add(&format!("stencil {action:?}"), script![..state, test, ..ball(), ..ribbon(), ..stencil_shown()]);
    }
    add(
        "stencil for each side, masked",
        script![
            ClearStencil(1),
            Enable(Capability::StencilTest),
            StencilMask(0x07),
            StencilOp(Face::Front, [StencilAction::IncrementWrap; 3]),
            StencilOp(Face::Back, [StencilAction::Invert; 3]),
            ..ribbon(),
            ..stencil_shown(),
        ],
    );
    for (at, source) in FACTORS.into_iter().enumerate() {
        let destination = FACTORS[(at + 3) % 10];
        let blend = [Enable(Capability::Blend), BlendFunc(source, destination)];
        add(&format!("blend {source:?} {destination:?}"), script![..ball(), ..blend, ..ribbon()]);
    }
    let separate = BlendFuncSeparate([FACTORS[4], FACTORS[5], FACTORS[8], FACTORS[0]]);
    add("separate blend", script![Enable(Capability::Blend), separate, ..ball()]);
    add("depth mask", script![Enable(Capability::DepthTest), DepthMask(false), ..ball(), DepthMask(true), ..ribbon()]);
    add("depth clear", script![Enable(Capability::DepthTest), ClearDepth(0.84), ..ribbon()]);
    add("depth range", script![Enable(Capability::DepthTest), ..ball(), DepthRange(0.1, 0.93), ..ribbon()]);
    let reversed = [Enable(Capability::DepthTest), DepthRange(1.0, 0.0)];
    add("reversed depth range", script![..reversed.clone(), ..ball(), ..ribbon()]);
    add("reversed, clamped", script![..reversed, Enable(Capability::DepthClamp), ..ball(), ..ribbon()]);
    add("colour mask", script![..ball(), ColorMask([true, false, true, false]), ..ribbon()]);
    add(
        "scissor",
        script![Enable(Capability::ScissorTest), Scissor([20, 30, 50, 41]), ClearColor(tint(3)), ..ribbon()],
    );
    let offsets = [
        (PolygonMode::Fill, Capability::PolygonOffsetFill),
        (PolygonMode::Line, Capability::PolygonOffsetLine),
        (PolygonMode::Point, Capability::PolygonOffsetPoint),
    ];
    for (mode, capability) in offsets {
        for [factor, units] in [[-1.5, -2.0], [2.0, -40_000.0]] {
            let offset =
                [Enable(capability), Offset(factor, units), Polygons(Face::FrontAndBack, mode), Color([1.0; 4])];
            let commands = script![Enable(Capability::DepthTest), ..ball(), ..offset, ..colorless(ball())];
            add(&format!("offset {mode:?} by {factor}"), commands.clone());
            add(&format!("offset {mode:?} by {factor}, reversed"), script![DepthRange(0.8, 0.3), ..commands]);
        }
    }
    scenes
}
