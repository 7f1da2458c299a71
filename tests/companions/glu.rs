//! Quadrics, NURBS, the tessellator and scaling.

use wavelist::glam::{DVec2, DVec3, Vec2};
use wavelist::glu::*;
use wavelist::legacy::*;
use wavelist::window::{Headless, Options};

use crate::reference::{answers, assert_same_pictures, texels};

const RULES: [WindingRule; 5] =
    [WindingRule::Odd, WindingRule::Nonzero, WindingRule::Positive, WindingRule::Negative, WindingRule::AbsGeqTwo];

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn quadrics_match_in_every_style() {
    let each = (0..4 * 4 * 3 * 2 * 2).map(|at| [at / 48, at / 12 % 4, at / 4 % 3, at / 2 % 2, at % 2]);
    // Seen from outside, the inside of a disk is culled.
    let each = each.filter(|it| !matches!(it, [2 | 3, 0, _, 1, _]));
    // With flat normals, GLU lights the silhouette and the points of a round shape from memory that it has not filled.
    let each = each.filter(|it| !matches!(it, [0 | 1, 2 | 3, 1, _, _]));
    let questions: Vec<_> = each.map(|it| ("quadric", it.map(|part| part as f32).into())).collect();
    assert_same_pictures(&questions, 0.005, |gl, _, numbers| {
        let [shape, style, normals, is_inside, has_texture] = std::array::from_fn(|at| numbers[at] as usize);
        let quadric = Quadric::new()
            .draw_style([DrawStyle::Fill, DrawStyle::Line, DrawStyle::Silhouette, DrawStyle::Point][style])
            .normals([QuadricNormals::None, QuadricNormals::Flat, QuadricNormals::Smooth][normals])
            .orientation([Orientation::Outside, Orientation::Inside][is_inside])
            .texture(has_texture == 1);
        gl.shade_model(if normals == 1 { ShadeModel::Flat } else { ShadeModel::Smooth });
        gl.set_enabled(Capability::Texture2d, has_texture == 1);
        match shape {
            0 => quadric.sphere(gl, 1.3, 13, 9),
            1 => quadric.cylinder(gl, 1.1, 0.5, 1.2, 11, 3),
            2 => quadric.disk(gl, 0.0, 1.3, 11, 3),
            _ => quadric.partial_disk(gl, 0.4, 1.3, 7, 2, [250.0, -200.0]),
        }
    });
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn nurbs_match_plain_rational_trimmed_and_as_a_curve() {
    let point = |at: i32| {
        let (weight, height) = (1.0 + 0.1 * (at * 7 % 4) as f32, 0.15 * (at * at % 7) as f32 - 0.4);
        [0.55 * (at / 5 - 2) as f32, 0.55 * (at % 5 - 2) as f32, height, 1.0].map(|it| it * weight)
    };
    let questions =
        [0.0, 1.0, 2.0, 3.0].map(|which| ("nurbs", [which].into_iter().chain((0..25).flat_map(point)).collect()));
    assert_same_pictures(&questions, 0.005, |gl, _, numbers| {
        let (knots, straight, points) =
            ([0.0, 0.0, 0.0, 0.0, 0.4, 1.0, 1.0, 1.0, 1.0], [0.0, 0.0, 1.0, 1.0], &numbers[1..]);
        let (cubic, linear) = (|stride| Knots::new(&knots, stride, 4), |stride| Knots::new(&straight, stride, 2));
        if numbers[0] == 3.0 {
            gl.disable(Capability::Lighting);
            gl.line_width(2.0);
            // GLU stops at the first knot that only one of a curve's maps has.
            let colors = [1.0, 0.0, 0.0, 1.0, 0.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.0, 1.0];
            let colors = NurbsMap::curve(MapTarget::Color4, Knots::new(&[0.0, 0.0, 0.4, 1.0, 1.0], 4, 2), &colors)?;
            let maps = [colors, NurbsMap::curve(MapTarget::Vertex4, cubic(24), points)?];
            return Nurbs::new().sampling(SamplingMethod::DomainDistance(40.0, 40.0)).curve(gl, &maps);
        }
        gl.set_enabled(Capability::Texture2d, numbers[0] == 1.0);
        let maps = [
            NurbsMap::surface(
                MapTarget::TextureCoord2,
                linear(4),
                linear(2),
                &[0.0, 0.0, 0.0, 2.0, 1.0, 0.0, 1.0, 2.0],
            )?,
            NurbsMap::surface(
                if numbers[0] == 1.0 { MapTarget::Vertex4 } else { MapTarget::Vertex3 },
                cubic(20),
                cubic(4),
                points,
            )?,
        ];
        let island = [TrimCurve::through(&[[0.4, 0.4], [0.6, 0.4], [0.5, 0.6], [0.4, 0.4]])?];
        // GLU cuts corners along a long straight trim, so the rim has many points.
        let side = |at: u16| (f32::from(at % 256) / 64.0).min(3.0 - f32::from(at % 256) / 64.0).clamp(0.0, 1.0);
        let square = [TrimCurve::through(&Vec::from_iter((0..=256).map(|at| [side(at), side(at + 192)])))?];
        let hole = [
            TrimCurve::rational(
                Knots::new(&[0.0, 0.0, 0.0, 1.0, 1.0, 1.0], 3, 3),
                &[0.2, 0.5, 1.0, 1.0, 2.0, 2.0, 0.8, 0.5, 1.0],
            )?,
            TrimCurve::through(&[[0.8, 0.5], [0.5, 0.1], [0.2, 0.5]])?,
        ];
        let loops: &[&[TrimCurve]] = if numbers[0] == 2.0 { &[&island, &square, &hole] } else { &[] };
        Nurbs::new().sampling(SamplingMethod::PathLength(2.0)).surface(gl, &maps, loops)
    });
}

/// The signed area of triangles, and its moments.
fn moments(triangles: impl Iterator<Item = [DVec2; 3]>) -> DVec3 {
    triangles.map(|[a, b, c]| ((a + b + c) / 3.0).extend(1.0) * (b - a).perp_dot(c - a) / 2.0).sum()
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn the_tessellator_fills_the_same_area_the_same_way_round() {
    let mut random = fastrand::Rng::with_seed(17);
    let question = |at: usize| {
        // Half of them lie on a coarse grid, where corners meet and edges overlap.
        let mut number = || if at < 150 { random.f32() } else { f32::from(random.u8(..5)) / 4.0 };
        (
            "tess",
            [(at % 5) as f32, (at % 3) as f32 - 1.0].into_iter().chain((0..42).map(|_| number())).collect::<Vec<_>>(),
        )
    };
    let questions: Vec<_> = (0..300).map(question).collect();
    for ((_, numbers), theirs) in questions.iter().zip(answers(&questions)) {
        let placed = |pair: &[f32]| Vec2::from_slice(pair).as_dvec2();
        let contours =
            numbers[2..].chunks(14).map(|it| it.chunks(2).map(|pair| (placed(pair).extend(0.0), placed(pair))));
        let tessellator =
            Tessellator::new().winding_rule(RULES[numbers[0] as usize]).normal([0.0, 0.0, numbers[1].into()]);
        let ours = tessellator
            .tessellate(contours, |_, ends| ends.iter().map(|&(end, weight)| *end * f64::from(weight)).sum())
            .unwrap();
        assert!(ours.vertices().iter().all(|(position, combined)| position.truncate().abs_diff_eq(*combined, 1e-6)));
        let at = |vertex: usize| ours.vertices()[vertex].0.truncate();
        let expected = moments(theirs.chunks(6).map(|it| [0, 2, 4].map(|start| placed(&it[start..]))));
        let filled = moments(ours.triangles().iter().map(|corners| corners.map(at)));
        let boundaries = ours.boundaries();
        let edges = boundaries.iter().flat_map(|it| it.iter().zip(it.iter().cycle().skip(1)));
        let enclosed = moments(edges.map(|(&from, &to)| [DVec2::ZERO, at(from), at(to)]));
        assert!(
            filled.abs_diff_eq(expected, 1e-5) && enclosed.abs_diff_eq(filled, 1e-9),
            "{filled} {enclosed} {expected} {numbers:?}"
        );
    }
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn images_are_scaled_alike() {
    let questions = [[6.0, 4.0], [5.0, 3.0], [31.0, 8.0], [7.0, 20.0]].map(|size| ("scale", size.to_vec()));
    for ((_, size), theirs) in questions.iter().zip(answers(&questions)) {
        let (layout, mut ours) = (|size| PixelLayout::new(size, PixelFormat::Luminance), vec![0.0_f32; theirs.len()]);
        scale_image(layout([12, 8]), &texels(), layout([size[0] as u32, size[1] as u32]), &mut ours).unwrap();
        assert!(
            ours.iter().zip(&theirs).all(|(ours, theirs)| (ours - theirs).abs() < 1e-3),
            "{size:?}: {ours:?} {theirs:?}"
        );
    }
}

#[test]
fn what_glu_would_call_back_about_is_an_error() {
    let knots = [0.0, 0.0, 1.0, 1.0];
    let curve = |knots, stride, order| {
        NurbsMap::curve(MapTarget::Vertex3, Knots::new(knots, stride, order), &[0.0; 6]).map(drop)
    };
    let tessellated = Tessellator::new().tessellate([[(DVec3::X, ()), (DVec3::NAN, ()), (DVec3::Y, ())]], |_, _| ());
    for (subject, outcome) in [
        ("must not fall", curve(&[0.0, 1.0, 0.5, 1.0], 3, 2)),
        ("twice as many knots", curve(&knots, 3, 3)),
        ("fewer numbers", curve(&knots, usize::MAX, 2)),
        ("twice as many knots", TrimCurve::through(&[]).map(drop)),
        ("not finite", tessellated.map(drop)),
    ] {
        assert!(outcome.as_ref().is_err_and(|error| error.to_string().contains(subject)), "{subject}: {outcome:?}");
    }
}

#[test]
fn a_bad_quadric_fails_only_a_strict_context() {
    let mut headless = Headless::new(&Options::new().size(8, 8)).unwrap();
    let gl = headless.gl();
    assert!(Quadric::new().sphere(gl, -1.0, 8, 8).is_err());
    gl.set_strict(false);
    assert_eq!(Quadric::new().cylinder(gl, 1.0, 1.0, 1.0, 1, 1).and(gl.flush()), Ok(()));
    assert!(matches!(gl.take_error(), Some(Error::InvalidValue(_))));
}
