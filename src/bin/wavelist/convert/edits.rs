//! The changes that `convert` makes on the way.

use anyhow::ensure;
use wavelist::model::{Distances, Model, Normals, Soundness};

use crate::args::{ConvertArgs, NewNormals};
use crate::check;
use crate::report::{rounded, table};
use crate::terminal::{self, count};

/// Gives what there is to report.
///
/// Welding comes first so that its distance is in the file's units, and normals before triangulating so that a
/// polygon's triangles share its flat normal.
pub fn apply(args: &ConvertArgs, model: &mut Model) -> anyhow::Result<Vec<String>> {
    args.weld.inspect(|&epsilon| _ = model.weld(epsilon));
    let mut reports = Vec::from_iter(args.repair.then(|| repair(model)));
    reports.extend(args.reduce.map(|share| reduce(model, share)));
    if args.reverse {
        model.reverse_winding();
    }
    match args.normals.or(args.crease.map(|_| NewNormals::Smooth)) {
        Some(NewNormals::Flat) => model.set_normals(Normals::Flat),
        Some(NewNormals::Smooth) => model.set_normals(Normals::smooth(args.crease.unwrap_or(Normals::DEFAULT_CREASE))),
        Some(NewNormals::None) => model.set_normals(Normals::None),
        None => {}
    }
    if args.triangulate {
        model.triangulate();
    }
    if args.unitize {
        model.unitize();
    }
    if let Some(factor) = args.scale {
        let reach = model.bounds().map_or(0.0, |bounds| bounds.min().abs().max(bounds.max().abs()).max_element());
        ensure!(
            reach == 0.0 || (reach * factor).is_normal(),
            "--scale {factor} takes the model out of the range of numbers"
        );
        model.scale(factor);
    }
    Ok(reports)
}

fn repair(model: &mut Model) -> String {
    let (repairs, left) = (model.repair(), Soundness::of(model));
    table(vec![
        ("Degenerate faces", format!("{} dropped", count(repairs.degenerate_faces))),
        ("Duplicate faces", format!("{} dropped", count(repairs.duplicate_faces))),
        ("Flipped faces", format!("{} turned outwards", count(repairs.flipped_faces))),
        ("Holes", format!("{} filled, with {} triangles", count(repairs.holes), count(repairs.new_faces))),
        ("Defects left", if left.is_sound() { "none".into() } else { check::summary(&left) }),
    ])
}

fn reduce(model: &mut Model, share: f32) -> String {
    let original = model.clone();
    model.reduce(share);
    let (before, after) = (original.triangle_count(), model.triangle_count());
    if after as f32 > 1.1 * share * before as f32 + 2.0 {
        terminal::warning(
            "more triangles are left than --reduce asks for, to keep the shape, its seams and its materials",
        );
    }
    let error = Distances::between(&original, model).map(|[there, back]| there.together_with(back)).map(|error| {
        let percent = 100.0 * error.max() / f64::from(original.dimensions().length().max(f32::MIN_POSITIVE));
        format!("max {} ({percent:.3}% of the diagonal), mean {}", rounded(error.max()), rounded(error.mean()))
    });
    table(vec![
        ("Triangles", format!("{} of {}", count(after), count(before))),
        ("Error", error.unwrap_or("none".into())),
    ])
}
