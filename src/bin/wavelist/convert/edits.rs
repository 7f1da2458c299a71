//! The changes that `convert` makes on the way.

use std::borrow::Cow;

use anyhow::ensure;
use wavelist::export::{self, Format};
use wavelist::glam::{Affine3A, Mat3, Quat, Vec3};
use wavelist::model::{Distances, Model, Normals, Repairs, Soundness};
use wavelist::obj::Loader;

use crate::args::{Axis, ConvertArgs, NewNormals};
use crate::check;
use crate::terminal::{Row, count, rounded, table};

/// Gives what there is to report. It prints its warnings, and fails for them under `--strict`.
///
/// Welding comes first so that its distance is in the file's units, and normals before triangulating so that a
/// polygon's triangles share its flat normal.
pub fn apply(args: &ConvertArgs, format: Format, model: &mut Model) -> anyhow::Result<Option<String>> {
    let (is_repaired, mut rows, mut warnings) = (args.repair || args.close, Vec::new(), Vec::new());
    let before = (is_repaired || args.reduce.is_some()).then(|| Soundness::of(model));
    let (had_faces, had_lines) = (!model.faces().is_empty(), !model.lines().is_empty());
    let ensure_something_is_left = |model: &Model, flag: &str, reason: &str| {
        ensure!(!had_faces || !model.faces().is_empty(), "{flag} would leave no face: {reason}");
        ensure!(had_faces || !had_lines || !model.lines().is_empty(), "{flag} would leave no line: {reason}");
        Ok(())
    };
    if let Some(epsilon) = args.weld {
        model.weld(epsilon);
        ensure_something_is_left(model, &format!("--weld {epsilon}"), "each is smaller than that")?;
    }
    if args.close {
        rows = repair_rows(model.close());
        ensure_something_is_left(model, "--close", "the model is flat, and encloses nothing")?;
    } else if args.repair {
        rows = repair_rows(model.repair());
        ensure_something_is_left(model, "--repair", "none has any area")?;
    }
    let reduced = args.reduce.map(|share| reduce(model, share, &mut warnings));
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
    if let Some(up) = args.up.map(Axis::direction).filter(|&up| up != format.up()) {
        model.transform(turn(up, format.up()));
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
    if let Some(before) = before.filter(|_| had_faces) {
        let after = Soundness::of(&*as_written(model, format)?);
        let warning = new_defects(&before, &after, is_repaired);
        if is_repaired || warning.is_some() {
            rows.push(("Defects left", check::summary(&after).unwrap_or("none".into())));
        }
        if args.repair && !args.close && !after.open_edges().is_empty() {
            rows.push(("", "What is open is a border, or its lid would cut through faces; --close seals it".into()));
        }
        warnings.extend(warning);
        if args.close && !after.is_watertight() {
            warnings.push("--close could not make the model watertight".into());
        }
    }
    args.load.report(&warnings)?;
    Ok((!rows.is_empty()).then(|| table(rows)))
}

/// From one up axis to another by way of Y, as the viewer turns each, so that the same side stays in front.
fn turn(from: Vec3, to: Vec3) -> Affine3A {
    let [from, to] = [from, to].map(|up| Quat::from_rotation_arc(up, Vec3::Y));
    // Whole numbers only swap coordinates and their signs, and change no digit.
    Affine3A::from_mat3(Mat3::from_cols_array(&Mat3::from_quat(to.inverse() * from).to_cols_array().map(f32::round)))
}

fn repair_rows(repairs: Repairs) -> Vec<Row> {
    let mut rows = vec![
        ("Degenerate faces", format!("{} dropped", count(repairs.degenerate_faces))),
        ("Duplicate faces", format!("{} dropped", count(repairs.duplicate_faces))),
        ("Flipped faces", format!("{} turned outwards", count(repairs.flipped_faces))),
        ("Holes", format!("{} filled, with {} triangles", count(repairs.holes), count(repairs.new_faces))),
    ];
    if repairs.welded_vertices > 0 {
        rows.push(("Cracks", format!("{} vertices joined", count(repairs.welded_vertices))));
    }
    if repairs.loose_faces > 0 {
        rows.push(("Fins and sheets", format!("{} faces dropped", count(repairs.loose_faces))));
    }
    rows
}

/// The faces that a reader of the output finds. STL and GLB have triangles and floats, GLB's from the model's origin.
fn as_written(model: &Model, format: Format) -> anyhow::Result<Cow<'_, Model>> {
    if format == Format::Stl {
        let mut bytes = Vec::new();
        export::stl(model, &mut bytes)?;
        return Ok(Cow::Owned(Loader::new().read("written.stl", &bytes[..])?.into_model()));
    }
    if format == Format::Glb {
        let mut builder = Model::builder();
        for [a, b, c] in model.triangles().map(|triangle| triangle.corners()).filter(|it| it[0] != it[1]) {
            let corners = [a, b, c].map(|corner| builder.position(model.positions()[corner.position()]));
            builder.face(corners);
        }
        return Ok(Cow::Owned(builder.build()?));
    }
    Ok(Cow::Borrowed(model))
}

/// What has become worse. Reducing moves the intersections that a model has, so their number means little.
fn new_defects(before: &Soundness, after: &Soundness, is_repaired: bool) -> Option<String> {
    let added = after.self_intersections().saturating_sub(before.self_intersections());
    if before.is_watertight() && !after.is_watertight() {
        Some("the model was watertight, and no longer is".into())
    } else if added > 0 && (is_repaired || before.self_intersections() == 0) {
        Some(format!("as written, the model has {} more self-intersections", count(added)))
    } else {
        None
    }
}

struct Reduced {
    triangles: [usize; 2],
    error: Option<Distances>,
    diagonal: f32,
}

fn reduce(model: &mut Model, share: f32, warnings: &mut Vec<String>) -> Reduced {
    let original = model.clone();
    model.reduce(share);
    let triangles @ [before, after] = [original.triangle_count(), model.triangle_count()];
    if before == 0 {
        warnings.push("--reduce works on faces, and the model has none".into());
    } else if after as f64 > f64::from(share) * before as f64 + 1.0 {
        warnings.push(format!(
            "--reduce stopped short, at {:.1}%: more triangles are left than it asks for, to keep each part whole and \
             sound, with its seams and materials",
            100.0 * after as f64 / before as f64
        ));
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
