//! Lights, the light model and materials.

use wavelist::legacy::{Capability, ColorMaterial, Face, Light, LightModel, LightParam, MaterialParam, ShadeModel};

use crate::command::Command::{self, *};
use crate::command::script;
use crate::scene::Scene;
use crate::shapes::{ball, colorless, quarter, ribbon, tint};

pub const TRACKED: [ColorMaterial; 5] = {
    use ColorMaterial::*;
    [Ambient, Diffuse, AmbientAndDiffuse, Specular, Emission]
};

/// One directional light, on a shiny material that is different on each side.
pub fn lit() -> Vec<Command> {
    script![
        ..[Capability::DepthTest, Capability::Lighting, Light::L0.into()].map(Enable),
        SetLight(Light::L0, LightParam::Position([0.5, 0.7, 1.0, 0.0])),
        SetLight(Light::L0, LightParam::Ambient([0.2, 0.1, 0.3, 1.0])),
        Material(Face::Front, MaterialParam::Ambient([0.3, 0.5, 0.2, 0.1])),
        Material(Face::Front, MaterialParam::Diffuse([0.7, 0.3, 0.2, 0.8])),
        Material(Face::Front, MaterialParam::Specular([0.4, 0.6, 0.7, 0.3])),
        Material(Face::Front, MaterialParam::Emission([0.0, 0.05, 0.1, 0.4])),
        Material(Face::Front, MaterialParam::Shininess(9.0)),
        Material(Face::Back, MaterialParam::AmbientAndDiffuse([0.1, 0.4, 0.8, 0.6])),
        Material(Face::Back, MaterialParam::Specular([0.7, 0.4, 0.1, 1.0])),
        Material(Face::Back, MaterialParam::Shininess(3.0)),
    ]
}

/// A scene in which every term of the lighting equation counts.
pub fn every_term() -> Scene {
    let spot = [
        LightParam::Position([0.8, 0.6, 2.6, 1.0]),
        LightParam::SpotDirection([-0.2, -0.3, -1.5]),
        LightParam::SpotCutoff(21.0),
        LightParam::SpotExponent(6.0),
        LightParam::ConstantAttenuation(0.4),
        LightParam::LinearAttenuation(0.15),
        LightParam::QuadraticAttenuation(0.1),
    ];
    let model = [LightModel::Ambient([0.4, 0.3, 0.1, 1.0]), LightModel::LocalViewer(true)];
    let spot = spot.map(|param| SetLight(Light::L0, param));
    Scene::new("every term", script![..lit(), ..spot, ..model.map(SetLightModel), ..ball()])
}

pub fn scenes() -> Vec<Scene> {
    use LightParam::*;
    let defaults = [Capability::DepthTest, Capability::Lighting, Light::L0.into(), Light::L1.into()].map(Enable);
    let mut scenes = vec![every_term(), Scene::new("initial lighting", script![..defaults, ..ball()])];
    let mut add = |name: &str, commands: Vec<Command>| scenes.push(Scene::new(name, script![..lit(), ..commands]));
    let near = Position([1.0, 1.2, 2.0, 1.0]);
    let lights: [(&str, &[LightParam]); 9] = [
        ("directional light", &[]),
        ("directional light is not attenuated", &[ConstantAttenuation(3.0), LinearAttenuation(1.0)]),
        ("directional spot", &[SpotCutoff(60.0), SpotExponent(2.0)]),
        ("point light", &[near]),
        ("homogeneous point light", &[Position([2.0, 2.4, 4.0, 2.0]), LinearAttenuation(0.4)]),
        ("attenuation", &[near, ConstantAttenuation(0.0), LinearAttenuation(0.3), QuadraticAttenuation(0.3)]),
        ("hard spot", &[near, SpotDirection([-1.0, -1.0, -2.0]), SpotCutoff(17.0)]),
        ("wide spot", &[near, SpotCutoff(90.0), SpotExponent(4.0)]),
        ("negative and bright light", &[Diffuse([-0.5, 3.0, 1.0, 1.0]), Specular([2.0, -1.0, 0.5, 1.0])]),
    ];
    for (name, params) in lights {
        add(name, script![..params.iter().map(|&param| SetLight(Light::L0, param)), ..ball()]);
    }
    add("no lights", script![Disable(Light::L0.into()), ..ball()]);
    let eight = Light::ALL.into_iter().enumerate().flat_map(|(at, light)| {
        let dim = tint(at).map(|channel| 0.3 * channel);
        let params = [Diffuse(dim), Specular(dim), Position([2.0, 0.0, 2.0, (at % 2) as f32])];
        script![Rotate(45.0, [0.0, 0.0, 1.0]), Enable(light.into()), ..params.map(|param| SetLight(light, param))]
    });
    add("eight lights", script![..eight, ..ball()]);
    for shininess in [0.0, 0.5, 128.0] {
        add(
            &format!("shininess {shininess}"),
            script![Material(Face::Front, MaterialParam::Shininess(shininess)), ..ball()],
        );
    }
    let two_sided = || SetLightModel(LightModel::TwoSide(true));
    add("one-sided", ribbon());
    add("two-sided", script![two_sided(), ..ribbon()]);
    add("two-sided and flat", script![two_sided(), Shade(ShadeModel::Flat), ..ribbon()]);
    add("scene ambient", script![SetLightModel(LightModel::Ambient([0.9, 0.1, 0.6, 0.2])), ..ball()]);
    add("local viewer", script![SetLightModel(LightModel::LocalViewer(true)), Translate([0.5, 0.3, 0.9]), ..ball()]);

    let tracking = || Enable(Capability::ColorMaterial);
    // `differences` has the back alone.
    for face in [Face::Front, Face::FrontAndBack] {
        for properties in TRACKED {
            let state = [two_sided(), TrackColor(face, properties), tracking()];
            add(&format!("colour material {face:?} {properties:?}"), script![..state, ..ribbon()]);
        }
    }
    let plain = |number| quarter(number, colorless(ball()));
    add(
        "colour material stays after disabling",
        script![
            Color(tint(1)),
            tracking(),
            ..plain(0),
            Color(tint(2)),
            Disable(Capability::ColorMaterial),
            Color(tint(3)),
            ..plain(1),
            tracking(),
            Disable(Capability::ColorMaterial),
            ..plain(2),
            Material(Face::Front, MaterialParam::Diffuse(tint(4))),
            ..plain(3),
        ],
    );
    add(
        "colour material moves to another property",
        script![
            tracking(),
            ..quarter(0, ball()),
            TrackColor(Face::Front, ColorMaterial::Specular),
            Color(tint(5)),
            ..plain(1),
            Material(Face::Front, MaterialParam::Specular(tint(6))),
            Material(Face::Front, MaterialParam::Diffuse(tint(7))),
            ..plain(2),
            Disable(Capability::ColorMaterial),
            ..plain(3),
        ],
    );
    for (name, factors) in [("even", [0.7; 3]), ("uneven", [1.3, 0.6, 0.8]), ("mirrored", [-1.2, 0.9, 1.1])] {
        let shape = || script![Rotate(25.0, [1.0, 2.0, 0.5]), Scale(factors), ..ball()];
        add(&format!("{name} scale"), shape());
        for capability in [Capability::Normalize, Capability::RescaleNormal] {
            add(&format!("{name} scale with {capability:?}"), script![Enable(capability), ..shape()]);
        }
    }
    scenes
}
