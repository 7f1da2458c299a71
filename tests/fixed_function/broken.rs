//! Shows that the comparison can fail.

use wavelist::image::Image;
use wavelist::legacy::*;

use crate::command::Command::{self, *};
use crate::compare::Agreement;
use crate::features::{self, lighting::every_term};
use crate::ours::Ours;
use crate::real::Real;
use crate::scene::{BACKGROUND, Scene};

#[test]
fn losing_any_lighting_term_fails_the_comparison() {
    type SetsTerm = fn(&Command) -> bool;
    let terms: [(&str, SetsTerm); 13] = [
        ("emission", |it| matches!(it, Material(_, MaterialParam::Emission(_)))),
        ("diffuse", |it| matches!(it, Material(_, MaterialParam::Diffuse(_)))),
        ("specular", |it| matches!(it, Material(_, MaterialParam::Specular(_)))),
        ("shininess", |it| matches!(it, Material(_, MaterialParam::Shininess(_)))),
        ("scene ambient", |it| matches!(it, SetLightModel(LightModel::Ambient(_)))),
        ("local viewer", |it| matches!(it, SetLightModel(LightModel::LocalViewer(_)))),
        ("light ambient", |it| matches!(it, SetLight(_, LightParam::Ambient(_)))),
        ("constant attenuation", |it| matches!(it, SetLight(_, LightParam::ConstantAttenuation(_)))),
        ("linear attenuation", |it| matches!(it, SetLight(_, LightParam::LinearAttenuation(_)))),
        ("quadratic attenuation", |it| matches!(it, SetLight(_, LightParam::QuadraticAttenuation(_)))),
        ("spot direction", |it| matches!(it, SetLight(_, LightParam::SpotDirection(_)))),
        ("spot cutoff", |it| matches!(it, SetLight(_, LightParam::SpotCutoff(_)))),
        ("spot exponent", |it| matches!(it, SetLight(_, LightParam::SpotExponent(_)))),
    ];
    let (commands, mut ours) = (every_term().directly(), Ours::new());
    let real = Real::picture_of(&commands);
    assert!(Agreement::between(&real, &ours.draw(&commands)).is_enough());
    for (term, sets_term) in terms {
        let without: Vec<_> = commands.iter().filter(|command| !sets_term(command)).cloned().collect();
        let agreement = Agreement::between(&real, &ours.draw(&without));
        assert!(!agreement.is_enough(), "the {term} is not missed: {agreement:?}");
    }
}

#[test]
fn losing_any_of_the_rarer_calls_fails_one_of_its_scenes() {
    type IsCall = fn(&Command) -> bool;
    macro_rules! calls {
        ($($scenes:ident: [$($pattern:pat),+];)+) => {
            [$((features::$scenes::scenes(), vec![$((stringify!($pattern), (|it| matches!(it, $pattern)) as IsCall)),+])),+]
        };
    }
    let groups = calls! {
        blocks: [EdgeFlag(_), Material(_, MaterialParam::AmbientAndDiffuse(_)), DrawArrays(..), ArrayElements(..)];
        patterns: [LineStipple(..), PolygonStipple(_), Enable(Capability::PointSmooth), Enable(Capability::LineSmooth)];
        evaluators: [Grid(_), Enable(Capability::AutoNormal), Enable(Capability::Map2(MapTarget::Color4)), EvalCoord(_), EvalPoint(_)];
        pixels: [RasterPos(_), Bitmap(..), Zoom(..), Transfer(_), FillMap(..), CopyPixels(_, PixelKind::Depth),
            CopyPixels(_, PixelKind::Stencil)];
        buffers: [Logic(_), DrawTo(DrawBuffer::None), ReadFrom(_), ClearAccum(_), Accumulate(AccumOp::Mult, _)];
        texture_objects: [TexSubImage(..), CopyTexImage(..), CopyTexSubImage(..), TexImage(_, 2, ..), Uv4(..),
            TexParameter(_, TexParam::BorderColor(_)), ActiveUnit(TextureUnit::T1), Generate(TexCoord::Q, _)];
    };
    fn without(commands: &[Command], is_call: IsCall) -> Vec<Command> {
        let kept = commands.iter().filter(|command| !is_call(command)).cloned();
        kept.map(|it| if let Begin(primitive, inside) = it { Begin(primitive, without(&inside, is_call)) } else { it })
            .collect()
    }
    for (scenes, calls) in groups {
        for (name, is_call) in calls {
            let is_missed = |scene: &Scene| {
                let (whole, broken) = (scene.directly(), Scene::new("", without(&scene.commands, is_call)).directly());
                format!("{whole:?}") != format!("{broken:?}")
                    && !Agreement::between(&Real::picture_of(&whole), &Ours::new().draw(&broken)).is_enough()
            };
            assert!(scenes.iter().any(is_missed), "{name} is not missed");
        }
    }
}

#[test]
fn the_bound_is_five_covered_pixels_in_a_thousand_beyond_three_levels() {
    // A thousand covered pixels, of which the first `count` are brighter, and as many of background.
    let picture = |count: u32, by: u8| {
        Image::from_fn(
            1000,
            2,
            |x, y| if y == 0 { [100, 100, 100 + by * u8::from(x < count), 255] } else { BACKGROUND },
        )
    };
    let passes = |count, by| Agreement::between(&picture(0, 0), &picture(count, by)).is_enough();
    assert_eq!([passes(1000, 3), passes(5, 100), passes(6, 4)], [true, true, false]);
}

#[test]
fn two_empty_pictures_do_not_pass() {
    let empty = Image::from_fn(100, 100, |_, _| BACKGROUND);
    assert!(!Agreement::between(&empty, &empty).is_enough());
}
