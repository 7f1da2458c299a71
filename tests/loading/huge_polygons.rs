//! Polygons with too many corners for ear clipping. Each has over 10,000, so that it is no fallback either.

use std::f64::consts::TAU;

use proptest::collection::vec;
use proptest::prelude::*;
use wavelist::glam::{DVec2, DVec3};

use crate::support::{polygon, seeded};

/// Triangles that overlap or leave gaps would not add up to the area that the shoelace formula gives.
#[track_caller]
fn assert_filled(outline: &[DVec2]) {
    assert!(outline.len() > 10_000);
    let model = polygon(&outline.iter().map(|point| point.extend(0.0)).collect::<Vec<_>>());
    let point = |at: usize| model.positions()[at % outline.len()].as_dvec3().truncate();
    let wanted: f64 = (0..outline.len()).map(|at| point(at).perp_dot(point(at + 1)) / 2.0).sum();
    let signed_area = |[a, b, c]: [DVec2; 3]| (b - a).perp_dot(c - a) / 2.0;
    let signed: f64 = model.triangles().map(|cut| signed_area(cut.corners().map(|at| point(at.position())))).sum();
    assert!((signed / wanted - 1.0).abs() < 1e-8, "signed area {signed}, wanted {wanted}");
    assert!((model.area() / wanted.abs() - 1.0).abs() < 1e-8, "area {}, wanted {wanted}", model.area());
}

/// As it is, mirrored, upright and at a slant.
#[track_caller]
fn assert_filled_any_way_round(outline: &[DVec2]) {
    let turns: [fn(DVec2) -> DVec2; 4] =
        [|at| at, |at| at.with_x(-at.x), DVec2::perp, |at| DVec2::new(3.0, 4.0).rotate(at)];
    for turn in turns {
        assert_filled(&outline.iter().copied().map(turn).collect::<Vec<_>>());
    }
}

#[test]
fn a_circle_finer_than_its_rounding_is_filled() {
    assert_filled(&(0..100_000).map(|at| DVec2::from_angle(f64::from(at) * TAU / 1e5)).collect::<Vec<_>>());
}

#[test]
fn a_wall_keeps_its_bridged_windows_open() {
    let bay = [[0, 0], [1, 0], [1, 1], [1, 2], [2, 2], [2, 1], [1, 1], [1, 0], [3, 0]];
    let bays = (0..1200).flat_map(|at| bay.map(|[x, y]| [3 * at + x, y]));
    let outline = bays.chain([[3600, 3], [0, 3]]).map(|point| DVec2::from(point.map(f64::from)));
    assert_filled_any_way_round(&outline.collect::<Vec<_>>());
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn a_ragged_star_is_filled(radii in vec(1.0..9.0, 10_001)) {
        let ray = |(at, radius): (usize, &f64)| DVec2::from_angle(at as f64 * TAU / 10_001.0) * *radius;
        assert_filled(&radii.iter().enumerate().map(ray).collect::<Vec<_>>());
    }

    #[test]
    fn a_skyline_with_corners_in_line_and_repeated_is_filled(heights in vec(1..5, 5000)) {
        let roofs = (0..).zip(heights).flat_map(|(x, y)| [[x, y], [x + 1, y]]);
        let outline = roofs.chain([[5000, 0], [0, 0]]).map(|point| DVec2::from(point.map(f64::from)));
        assert_filled_any_way_round(&outline.collect::<Vec<_>>());
    }

    #[test]
    fn a_tangle_still_gives_its_share_of_triangles(points in vec((0..30_u8, 0..30_u8), 10_001)) {
        let model = polygon(&points.iter().map(|&(x, y)| DVec3::new(x.into(), y.into(), 0.0)).collect::<Vec<_>>());
        prop_assert_eq!(model.triangles().count(), 9999);
    }
}
