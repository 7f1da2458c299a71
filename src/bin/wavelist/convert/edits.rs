//! The changes that `convert` makes on the way.

use anyhow::ensure;
use wavelist::model::{Distances, Model, Normals, Soundness};

use crate::args::{ConvertArgs, NewNormals};
use crate::check;
use crate::report::{Row, rounded, table};
use crate::terminal::{self, count};

/// Gives what there is to report.
///
/// Welding comes first so that its distance is in the file's units, and normals before triangulating so that a
/// polygon's triangles share its flat normal.
pub fn apply(args: &ConvertArgs, model: &mut Model) -> anyhow::Result<Option<String>> {
    args.weld.inspect(|&epsilon| _ = model.weld(epsilon));
    let before = (args.repair || args.reduce.is_some()).then(|| Soundness::of(model));
    let mut rows = if args.repair { repair(model) } else { Vec::new() };
    let reduced = args.reduce.map(|share| reduce(model, share));
    let defects = before.map(|before| defects(&before, &Soundness::of(model), args.repair));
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
    let unit = if args.unitize { model.unitize() } else { 1.0 };
    if let Some(factor) = args.scale {
        let reach = model.bounds().map_or(0.0, |bounds| bounds.min().abs().max(bounds.max().abs()).max_element());
        ensure!(
            reach == 0.0 || (reach * factor).is_normal(),
            "--scale {factor} takes the model out of the range of numbers"
        );
        model.scale(factor);
    }
    // The error is in the units of what is written.
    rows.extend(reduced.into_iter().flat_map(|reduced| reduced.rows((unit * args.scale.unwrap_or(1.0)).abs().into())));
    rows.extend(defects.flatten());
    Ok((!rows.is_empty()).then(|| table(rows)))
}

fn repair(model: &mut Model) -> Vec<Row> {
    let repairs = model.repair();
    vec![
        ("Degenerate faces", format!("{} dropped", count(repairs.degenerate_faces))),
        ("Duplicate faces", format!("{} dropped", count(repairs.duplicate_faces))),
        ("Flipped faces", format!("{} turned outwards", count(repairs.flipped_faces))),
        ("Holes", format!("{} filled, with {} triangles", count(repairs.holes), count(repairs.new_faces))),
    ]
}

/// Warns of what has become worse, and lists what is left where the user would want to know.
fn defects(before: &Soundness, after: &Soundness, is_repaired: bool) -> Option<Row> {
    let added = after.self_intersections().saturating_sub(before.self_intersections());
    let is_opened = before.is_watertight() && !after.is_watertight();
    if is_opened {
        terminal::warning("the model was watertight, and no longer is");
    } else if added > 0 && (is_repaired || before.is_sound()) {
        terminal::warning(format_args!("the changes have added {} to the self-intersections", count(added)));
    }
    let left = || if after.is_sound() { "none".into() } else { check::summary(after) };
    (is_repaired || is_opened).then(|| ("Defects left", left()))
}

struct Reduced {
    triangles: [usize; 2],
    error: Option<Distances>,
    diagonal: f32,
}

fn reduce(model: &mut Model, share: f32) -> Reduced {
    let original = model.clone();
    model.reduce(share);
    let triangles @ [before, after] = [original.triangle_count(), model.triangle_count()];
    if before == 0 {
        terminal::warning("--reduce works on faces, and the model has none");
    } else if after as f32 > 1.1 * share * before as f32 + 2.0 {
        terminal::warning(
            "more triangles are left than --reduce asks for, to keep the shape, its seams and its materials",
        );
    }
    let error = (after < before).then(|| Distances::between(&original, model)).flatten();
    let diagonal = original.dimensions().length().max(f32::MIN_POSITIVE);
    Reduced { triangles, error: error.map(|[there, back]| there.together_with(back)), diagonal }
}

impl Reduced {
    fn rows(self, scale: f64) -> [Row; 2] {
        let error = self.error.map_or("none".into(), |error| {
            let [max, mean] = [error.max(), error.mean()].map(|distance| rounded(distance * scale));
            format!("max {max} ({:.3}% of the diagonal), mean {mean}", 100.0 * error.max() / f64::from(self.diagonal))
        });
        let [before, after] = self.triangles.map(count);
        [("Triangles", format!("{after} of {before}")), ("Error", error)]
    }
}
