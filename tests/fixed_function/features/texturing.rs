//! Textures, their environment and generated coordinates.

use wavelist::legacy::{Capability, LightModel, MatrixMode, PixelFormat, TexCoord, TexEnv, TexGen};

use super::lighting::lit;
use crate::command::Command::{self, *};
use crate::command::script;
use crate::scene::Scene;
use crate::shapes::{ball, quarter, ribbon};
use crate::textures::{FORMATS, PLAIN, SAMPLINGS};

pub const ENVIRONMENTS: [TexEnv; 5] = [TexEnv::Modulate, TexEnv::Replace, TexEnv::Decal, TexEnv::Blend, TexEnv::Add];

pub fn textured() -> [Command; 3] {
    [Enable(Capability::DepthTest), Enable(Capability::Texture2d), Bind(Some(PLAIN))]
}

pub fn scenes() -> Vec<Scene> {
    let mut scenes = Vec::new();
    let mut add = |name: &str, commands: Vec<Command>| scenes.push(Scene::new(name, script![..textured(), ..commands]));
    for mode in ENVIRONMENTS {
        for format in FORMATS {
            let state = [Env(mode), EnvColor([0.9, 0.2, 1.4, 0.3]), Bind(Some((format, SAMPLINGS[0])))];
            add(&format!("{mode:?} {format:?}"), script![..state, ..ribbon()]);
        }
    }
    let texture_matrix = |change| [UseMatrix(MatrixMode::Texture), change, UseMatrix(MatrixMode::Modelview)];
    for sampling in SAMPLINGS {
        let state = script![Bind(Some((PixelFormat::Rgb, sampling))), ..quarter(0, ribbon())];
        add(&format!("sampling {sampling:?}"), script![..state, ..texture_matrix(Scale([4.0, 5.0, 1.0])), ..ball()]);
    }
    add("no texture bound", script![Bind(None), ..ball()]);
    add("texture matrix", script![..texture_matrix(Rotate(33.0, [0.2, 0.1, 1.0])), ..ribbon()]);
    let projective = [1.0, 0.1, 0.0, 0.3, 0.2, 1.0, 0.0, 0.4, 0.0, 0.0, 1.0, 0.0, 0.1, 0.2, 0.0, 1.0];
    add("projective texture matrix", script![..texture_matrix(LoadMatrix(projective)), ..ribbon()]);
    for separate in [false, true] {
        let control = SetLightModel(LightModel::SeparateSpecular(separate));
        add(&format!("lit texture, separate specular {separate}"), script![..lit(), control, ..ball()]);
    }

    let [on_s, on_t] = [TexCoord::S, TexCoord::T].map(|axis| Enable(Capability::TextureGen(axis)));
    let planes = [[0.6, 0.2, 0.1, 0.3], [-0.1, 0.7, 0.4, 0.2]];
    let turned_ball = || script![Rotate(40.0, [1.0, 1.0, 0.0]), Scale([1.2, 0.9, 1.0]), ..ball()];
    let generators = [
        ("object linear", planes.map(TexGen::ObjectLinear)),
        ("eye linear", planes.map(TexGen::EyeLinear)),
        ("sphere map", [TexGen::SphereMap; 2]),
    ];
    for (name, [s, t]) in generators {
        let state = [Rotate(20.0, [0.0, 1.0, 1.0]), Generate(TexCoord::S, s), Generate(TexCoord::T, t), on_s.clone()];
        add(name, script![..state.clone(), on_t.clone(), ..turned_ball()]);
        add(&format!("{name} along s, normalized"), script![..state, Enable(Capability::Normalize), ..turned_ball()]);
    }
    add("initial texgen", script![on_s, on_t, ..turned_ball()]);
    scenes
}
