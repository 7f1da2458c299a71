//! Hit records and feedback buffers, as numbers.

use wavelist::glam::Vec2;
use wavelist::legacy::*;

use crate::command::Command::{self, *};
use crate::command::script;
use crate::entry_points::{FEEDBACK, RENDER, SELECT, X2D};
use crate::features::lighting::{every_term, lit};
use crate::features::pixels::{at, glyph, photo};
use crate::features::texturing::textured;
use crate::features::{blocks, evaluators};
use crate::ours::Ours;
use crate::random;
use crate::real::{Real, gl};
use crate::scene::Scene;
use crate::shapes::{PRIMITIVES, ball, example, filtered, quarter};

const ROOM: usize = 1 << 20;

#[track_caller]
fn assert_close(name: &str, real: &[f32], ours: &[f32], tolerance: f32) {
    let first = real.iter().zip(ours).position(|(real, ours)| (real - ours).abs() > tolerance * real.abs().max(1.0));
    let round =
        |all: &[f32]| all.iter().skip(first.unwrap_or(0).saturating_sub(12)).take(30).copied().collect::<Vec<_>>();
    assert!(
        first.is_none() && real.len() == ours.len(),
        "{name} at {first:?} of {} and {}:\n{:?}\n{:?}",
        real.len(),
        ours.len(),
        round(real),
        round(ours)
    );
}

/// Each record is its count of names, its two depths from 0 to 1, and its names.
fn real_hits(commands: &[Command]) -> Vec<f32> {
    let (real, mut buffer) = (Real::ready_for(commands), vec![0; ROOM]);
    gl!(real.SelectBuffer(ROOM as i32, buffer.as_mut_ptr()));
    gl!(real.RenderMode(SELECT));
    real.run(commands);
    let (mut numbers, mut words) = (Vec::new(), buffer.iter().map(|&word| word as f32));
    for _ in 0..gl!(real.RenderMode(RENDER)) {
        let count = words.next().unwrap();
        numbers.push(count);
        numbers.extend(words.by_ref().take(2).map(|depth| depth / u32::MAX as f32));
        numbers.extend(words.by_ref().take(count as usize));
    }
    numbers
}

fn real_feedback(commands: &[Command], kind: FeedbackType) -> Vec<f32> {
    let (real, mut buffer) = (Real::ready_for(commands), vec![0.0; ROOM]);
    gl!(real.FeedbackBuffer(ROOM as i32, X2D + kind as u32, buffer.as_mut_ptr()));
    gl!(real.RenderMode(FEEDBACK));
    real.run(commands);
    buffer.truncate(gl!(real.RenderMode(RENDER)) as usize);
    buffer
}

fn assert_same_hits(scenes: impl IntoIterator<Item = Scene>) {
    let mut kinds = Ours::all();
    for mut scene in scenes {
        // Mesa adds the polygon offset, which the specification leaves out of hit records.
        scene.commands.retain(|command| !matches!(command, Offset(..)));
        // Nor does it select an outline that has edge flags.
        scene.commands = filtered(scene.commands, |command| !matches!(command, EdgeFlag(_)));
        let real = real_hits(&scene.directly());
        assert!(!real.is_empty(), "{} hits nothing", scene.name);
        for commands in [scene.directly(), scene.through_lists()] {
            for (kind, ours) in &mut kinds {
                let hits = ours.with(|gl, objects| gl.select(|gl| objects.play_all(gl, &commands)).unwrap());
                let numbers = |hit: HitRecord| {
                    [hit.names.len() as f32, hit.near, hit.far]
                        .into_iter()
                        .chain(hit.names.into_iter().map(|it| it as f32))
                };
                assert_close(
                    &format!("{} on {kind}", scene.name),
                    &real,
                    &hits.into_iter().flat_map(numbers).collect::<Vec<_>>(),
                    1e-4,
                );
            }
        }
    }
}

#[test]
fn hit_records_have_the_same_names_and_depths() {
    let named = || {
        let shape = |(at, primitive): (usize, Primitive)| {
            script![LoadName(at as u32), Rotate(25.0, [0.3, 1.0, 0.1]), ..quarter(at % 4, example(primitive))]
        };
        let nested =
            script![PushName(70), ..ball(), PushName(71), Translate([9.0, 0.0, 0.0]), ..ball(), PopName, PopName];
        script![
            InitNames,
            PushName(99),
            ..PRIMITIVES.into_iter().enumerate().flat_map(shape),
            LoadIdentity,
            Translate([0.0, 0.0, -4.0]),
            ..nested
        ]
    };
    let states = [
        ("plain", vec![]),
        ("culled", vec![Enable(Capability::CullFace), Cull(Face::Front)]),
        ("outlined", vec![Polygons(Face::FrontAndBack, PolygonMode::Line)]),
        ("clipped", vec![Clip(ClipPlane::P2, [0.2, 0.1, -1.0, 0.3]), Enable(ClipPlane::P2.into())]),
        ("in a depth range", vec![DepthRange(0.8, 0.3)]),
        ("at the raster position", vec![PushName(5), at(0.3, 0.2), glyph(), LoadName(6), at(9.0, 0.0), photo()]),
    ];
    assert_same_hits(states.map(|(name, state)| Scene::new(name, script![..state, ..named()])));
    assert_same_hits(
        (0..40)
            .map(random::scene)
            .chain((200..240).map(random::fuller_scene))
            .filter(|it| !it.commands.iter().any(|it| matches!(it, Accumulate(..)))),
    );
}

#[test]
fn a_pick_matrix_keeps_what_is_under_the_pointer() {
    let mut ours = Ours::new();
    for (center, size) in [([30.0, 52.0], [5.0, 5.0]), ([60.5, 31.0], [1.0, 12.0])] {
        let matrix = ours.with(|gl, _| {
            gl.pick_matrix(center, size, [0, 0, 96, 96]);
            let matrix = gl.matrix(MatrixMode::Modelview);
            gl.load_identity();
            matrix
        });
        let corner = matrix.project_point3(((Vec2::from(center) + Vec2::from(size) / 2.0) / 48.0 - 1.0).extend(0.5));
        assert!(corner.abs_diff_eq([1.0, 1.0, 0.5].into(), 1e-4), "{corner}");
        let lens = [
            UseMatrix(MatrixMode::Projection),
            LoadMatrix(matrix.to_cols_array()),
            Perspective([40.0, 1.0, 1.0, 9.0]),
            UseMatrix(MatrixMode::Modelview),
        ];
        let strips = ball().into_iter().enumerate().flat_map(|(at, strip)| [LoadName(at as u32), strip]);
        assert_same_hits([Scene::new("picking", script![..lens, PushName(0), ..strips])]);
    }
}

#[test]
fn feedback_has_the_same_numbers() {
    // OpenGL leaves it open how a polygon is split, and with which corner a triangle starts.
    let shapes =
        || [0, 1, 2, 3, 4, 6].into_iter().flat_map(|at| script![PassThrough(at as f32), ..example(PRIMITIVES[at])]);
    let triangles = || example(Primitive::Triangles);
    let generated = [Generate(TexCoord::S, TexGen::SphereMap), Enable(Capability::TextureGen(TexCoord::S))];
    let turned = [UseMatrix(MatrixMode::Texture), Rotate(30.0, [0.1, 0.5, 1.0]), UseMatrix(MatrixMode::Modelview)];
    let all_terms = every_term().commands.into_iter().filter(|command| !matches!(command, Begin(..)));
    let painted = blocks::before_vertices(triangles(), |at| vec![blocks::painted(at)]);
    let curve = [Grid(vec![(9, 1.0, 3.0)]), EvalMesh(PolygonMode::Line, vec![[0, 9]])];
    let scenes = [
        ("shapes", script![..textured(), Viewport([5, 9, 70, 80]), DepthRange(0.2, 0.7), ..shapes()]),
        ("lit", script![..textured(), ..all_terms, ..generated, ..turned, ..shapes()]),
        (
            "culled",
            script![
                ..textured(),
                Enable(Capability::CullFace),
                ..triangles(),
                Winding(FrontFace::Clockwise),
                ..triangles()
            ],
        ),
        ("materials", script![..textured(), ..lit(), ..painted]),
        ("a curve", script![..textured(), Scale([0.5; 3]), ..evaluators::map(MapTarget::Vertex4, &[5]), ..curve]),
        (
            "pixels",
            script![
                Uv([0.2, 0.7]),
                at(0.3, 0.2),
                glyph(),
                photo(),
                CopyPixels([0, 0, 4, 4], PixelKind::Color),
                at(9.0, 0.0),
                glyph()
            ],
        ),
    ];
    // Mesa does not mark where the stipple starts again.
    let unmarked = |number| if number == 1799.0 { 1794.0 } else { number };
    let types = [
        FeedbackType::Xy,
        FeedbackType::Xyz,
        FeedbackType::XyzColor,
        FeedbackType::XyzColorTexture,
        FeedbackType::XyzwColorTexture,
    ];
    let mut kinds = Ours::all();
    for (name, commands) in scenes {
        let scene = Scene::new(name, script![Scale([0.8; 3]), ..commands]);
        for layout in types {
            let real: Vec<_> = real_feedback(&scene.directly(), layout).into_iter().map(unmarked).collect();
            assert!(real.len() > 8);
            for commands in [scene.directly(), scene.through_lists()] {
                for (kind, ours) in &mut kinds {
                    let tokens = ours.with(|gl, objects| gl.feedback(|gl| objects.play_all(gl, &commands)).unwrap());
                    let numbers =
                        tokens.iter().flat_map(|token| token.numbers(layout)).map(unmarked).collect::<Vec<_>>();
                    assert_close(&format!("{name} as {layout:?} on {kind}"), &real, &numbers, 1e-3);
                }
            }
        }
    }
}

/// The count of points, the length of lines, and the signed area of polygons, with the middle of all those.
fn measures(mut buffer: &[f32]) -> Vec<f32> {
    let mut sums = [wavelist::glam::Vec3::ZERO; 3];
    while let Some(&token) = buffer.split_off_first() {
        let count = match token as u32 - 0x700 {
            0 => buffer.split_off_first().map_or(0, |_| 0),
            2 | 7 => 2,
            3 => *buffer.split_off_first().unwrap() as usize,
            _ => 1,
        };
        let corners: Vec<Vec2> = buffer.split_off(..2 * count).unwrap().chunks(2).map(Vec2::from_slice).collect();
        match corners[..] {
            [] => {}
            [point] => sums[0] += point.extend(1.0),
            [start, end] => sums[1] += start.midpoint(end).extend(1.0) * start.distance(end),
            [first, ref others @ ..] => others.windows(2).for_each(|edge| {
                sums[2] +=
                    ((first + edge[0] + edge[1]) / 3.0).extend(1.0) * (edge[0] - first).perp_dot(edge[1] - first).abs();
            }),
        }
    }
    sums.iter().flat_map(|sum| sum.to_array()).collect()
}

#[test]
fn feedback_of_random_clipped_scenes_covers_the_same() {
    let mut ours = Ours::new();
    for scene in (0..60).map(random::scene) {
        let tokens = ours.with(|gl, objects| gl.feedback(|gl| objects.play_all(gl, &scene.through_lists())).unwrap());
        let numbers: Vec<_> = tokens.iter().flat_map(|token| token.numbers(FeedbackType::Xy)).collect();
        assert_close(
            &scene.name,
            &measures(&real_feedback(&scene.directly(), FeedbackType::Xy)),
            &measures(&numbers),
            5e-3,
        );
    }
}
