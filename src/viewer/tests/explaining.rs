//! Explanations, creases, the outline and the lesson.

use super::*;
use crate::viewer::draw::Painter;
use crate::viewer::tools::pick::Explanation;
use crate::viewer::view::lesson::{Step, step_count};
use crate::window::{Detail, Headless, Options};

const BALL: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/media/ball.obj"));

fn click(scene: &mut Scene, pixel: Vec2, reach: f32) {
    scene.picks = Vec::from_iter(scene.pick(pane_at(&scene.state, SIZE, pixel), pixel, reach));
}

#[test]
fn a_vertex_is_explained_by_the_faces_round_it_as_the_crease_angle_and_the_weights_change() {
    let mut scene = scene(&solid([0.0; 3], [1.0, 2.0, 4.0]), "--explain");
    let corner = pixel_of(&scene, Vec3::new(1.0, 2.0, 4.0));
    click(&mut scene, corner, 10.0);
    let mut fan = |crease, weighting| {
        (scene.state.crease, scene.state.weighting) = (crease, weighting);
        let Some(Explanation::Vertex(fan)) = scene.explanation() else { panic!("no vertex is explained") };
        fan
    };
    let sharp = fan(60.0, Weighting::Area);
    assert_eq!(sharp.sectors.iter().map(|sector| sector.normal).collect::<Vec<_>>(), [Vec3::Z, Vec3::Y, Vec3::X]);
    assert!(sharp.edges.len() == 3 && sharp.edges.iter().all(|edge| edge.is_crease && edge.degrees == 90.0));

    for (weighting, weights) in
        [(Weighting::Area, Vec3::new(8.0, 4.0, 2.0) / 14.0), (Weighting::Angle, Vec3::ONE / 3.0)]
    {
        let smooth = fan(90.0, weighting);
        let [sector] = &smooth.sectors[..] else { panic!("the vertex is split") };
        assert!(sector.sum().abs_diff_eq(weights, 1e-5) && sector.normal.abs_diff_eq(weights.normalize(), 1e-5));
        assert!(smooth.edges.iter().all(|edge| !edge.is_crease));
    }
}

#[test]
fn what_is_explained_is_what_the_whole_model_gets() {
    let text = std::fs::read_to_string("media/dragon.obj").unwrap();
    let (mut scene, mut random, mut explained) =
        (scene(&text, "--explain --shading smooth --crease 25"), fastrand::Rng::with_seed(3), 0);
    for _ in 0..40 {
        click(&mut scene, Vec2::new(random.f32(), random.f32()) * 200.0 + 100.0, 0.0);
        if let Some(Explanation::Point(blend)) = scene.explanation() {
            assert!(blend.normal().normalize().abs_diff_eq(scene.picks[0].normal, 1e-4));
            explained += 1;
        }
    }
    assert!(explained >= 5);
}

#[test]
fn the_colours_of_a_point_are_those_that_each_shading_draws_there() {
    let mut headless = Headless::new(&Options::new().size(SIZE[0], SIZE[1]).samples(1)).unwrap();
    for look in ["classic", "studio"] {
        let (mut found, mut drawn) = (None, Vec::new());
        for shading in ["flat", "gouraud", "phong"] {
            let flags =
                format!("--explain --look {look} --shading {shading} --shininess 20 --specular 0.4 --occlusion 0");
            let (mut scene, mut painter) = (scene(BALL, &flags), Painter::default());
            while let Some(key) = painter.missing(&scene) {
                painter.lists.add(headless.gl(), key.clone(), &key.build()).unwrap();
            }
            painter.draw(headless.gl(), &scene, SIZE, Detail::Full).unwrap();
            drawn.push(headless.picture().unwrap().pixel(150, 140));
            click(&mut scene, Vec2::new(150.5, 140.5), 0.0);
            painter.draw(headless.gl(), &scene, SIZE, Detail::Full).unwrap();
            found = painter.explained;
        }
        let Some((Explanation::Point(blend), Some(colors))) = found else { panic!("no point is explained") };
        let is_near = |ours: [u8; 3], theirs: &[u8]| ours.iter().zip(theirs).all(|(a, b)| a.abs_diff(*b) <= 2);
        for (ours, theirs) in [colors.flat, colors.gouraud, colors.phong].into_iter().zip(&drawn) {
            assert!(is_near(ours, theirs), "{look}: {colors:?} and {drawn:?}");
        }
        assert!(!is_near(colors.gouraud, &colors.phong), "{look}: {colors:?}");
        if look == "classic" {
            let weighted = colors.corners.iter().zip(blend.weights.to_array());
            let sum: Vec3 = weighted.map(|(color, weight)| Vec3::from(color.map(f32::from)) * weight).sum();
            assert!(is_near(colors.gouraud, &sum.round().to_array().map(|it| it as u8)), "{colors:?}");
        }
    }
}

#[test]
fn the_ball_has_the_creases_that_the_lesson_says() {
    let ball = loaded(BALL);
    let parts: Vec<_> = ball.model.parts().collect();
    // Those that run from pole to pole, and those of the rings.
    let creases = |degrees| {
        let ends = ball.edges().creases(&parts, degrees);
        let rings = ends.chunks(2).filter(|ends| ends[0].y == ends[1].y).count();
        [ends.len() / 2 - rings, rings]
    };
    assert_eq!([29.5, 25.0, 20.0, 5.0].map(creases), [[0, 0], [48, 0], [48, 84], [96, 84]]);
}

#[test]
fn the_outline_of_a_box_goes_round_what_is_seen() {
    for (flags, edges) in [("", 6), ("--azimuth 0 --elevation 0", 4), ("--orthographic", 6)] {
        let scene = scene(&solid([0.0; 3], [1.0; 3]), &format!("--show-outline {flags}"));
        let key = scene.mesh_keys(Side::FILE).outline.unwrap();
        assert_eq!(key.build().batches[0].indices().len(), 2 * edges, "{flags}");
    }
}

#[test]
fn each_step_of_the_lesson_is_its_command_on_the_ball() {
    assert_eq!(step_count(), 8);
    for number in 1..=step_count() {
        let (step, mut view) = (Step::numbered(number), View::of_step(number));
        assert!(step.title.starts_with(&format!("{number}. ")) && !step.paragraphs().is_empty());
        let alone = view.state();
        for (name, value) in step.settings() {
            view.set(name, value).unwrap();
        }
        assert!(view.values().count() > 1 && view.state() == alone);
        assert_eq!(Scene::new(alone).face_count(), 96);
    }
    assert!(View::new().set("lesson", "9").is_err());
}
