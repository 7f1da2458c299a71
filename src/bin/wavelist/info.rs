//! `wavelist info`, and the summary that the viewer prints.

use std::path::Path;

use serde_json::{Map, Value, json};
use wavelist::glam::DVec3;
use wavelist::model::{Bounds, MapKind, Material, Name, widened};
use wavelist::obj::{Counts, Loaded};
use wavelist::source::File;

use crate::args::InfoArgs;
use crate::terminal::{self, Row, count, json_text, rounded, shown, table};

pub fn run(args: &InfoArgs) -> anyhow::Result<()> {
    let loaded = args.load.load(&args.file)?;
    if args.json {
        terminal::print(json_text(&json_report(&args.file, &loaded)))?;
    } else {
        terminal::print(table([count_rows(&args.file, loaded.counts()), details(&loaded)].concat()))?;
    }
    args.load.report(loaded.warnings())
}

/// The name and counts of a model, in a few lines.
pub fn summary(path: &Path, counts: Counts) -> String {
    table(count_rows(path, counts))
}

fn count_rows(path: &Path, counts: Counts) -> Vec<Row> {
    vec![
        ("Name", shown(path)),
        ("Vertices", count(counts.vertices)),
        ("Parameters", count(counts.parameters)),
        ("Texture coordinates", count(counts.texcoords)),
        ("Normals", count(counts.normals)),
        ("Faces", count(counts.faces)),
    ]
}

fn details(loaded: &Loaded) -> Vec<Row> {
    /// The JSON report has them all.
    const MAX_LISTED: usize = 20;

    let model = loaded.model();
    let mut rows = vec![
        ("Triangles", count(model.triangle_count())),
        ("Line segments", count(model.segment_count())),
        ("Points", count(model.points().corner_count())),
        ("Vertex colours", if model.has_colors() { "yes" } else { "no" }.into()),
    ];
    if let Some([min, max]) = file_bounds(loaded) {
        let show = |point: DVec3| point.to_array().map(|value| value.to_string());
        rows.push(("Bounds", format!("({}) to ({})", show(min).join(", "), show(max).join(", "))));
        rows.push(("Size", (max - min).to_array().map(rounded).join(" x ")));
    }
    rows.push(("Area", rounded(model.area())));
    let mut list = |label, total: usize, entries: &mut dyn Iterator<Item = String>| {
        rows.push((label, count(total)));
        rows.extend(entries.take(MAX_LISTED).map(|entry| ("", entry)));
        if total > MAX_LISTED {
            rows.push(("", format!("and {} more", count(total - MAX_LISTED))));
        }
    };
    if !model.objects().is_empty() {
        list("Objects", model.objects().len(), &mut model.objects().iter().map(Name::to_string));
    }
    list("Groups", model.groups().len(), &mut model.groups().iter().map(Name::to_string));
    list("Materials", model.materials().len(), &mut model.materials().iter().map(describe));
    rows
}

fn describe(material: &Material) -> String {
    let detail = match material.map(MapKind::Diffuse) {
        _ if !material.is_defined() => "not defined".into(),
        Some(map) => map.file().map_or_else(|| format!("{}, not found", map.file_name()), File::to_string),
        None => format!("Kd {}", material.diffuse().to_array().map(|value| value.to_string()).join(" ")),
    };
    format!("{} ({detail})", material.name())
}

/// The box round the file's own `v`, without the points made of curves and surfaces.
fn file_bounds(loaded: &Loaded) -> Option<[DVec3; 2]> {
    let model = loaded.model();
    if model.needs_doubles() {
        let usable = (0..loaded.counts().vertices).map(|index| model.precise_position(index)).filter(|it| !it.is_nan());
        return usable.map(|it| [it; 2]).reduce(|[min, max], [it, _]| [min.min(it), max.max(it)]);
    }
    let bounds = Bounds::of(model.positions()[..loaded.counts().vertices].iter().copied())?;
    Some([bounds.min(), bounds.max()].map(|corner| model.origin() + DVec3::from(corner.to_array().map(widened))))
}

fn json_report(path: &Path, loaded: &Loaded) -> Value {
    let (model, counts) = (loaded.model(), loaded.counts());
    let text = |name: &Name| name.to_str().map_or_else(|| name.to_string(), str::to_owned);
    let material = |material: &Material| {
        let diffuse_map = material.map(MapKind::Diffuse).and_then(|map| map.file());
        let properties = json!({
            "diffuse": material.diffuse().to_array().map(widened),
            "opacity": widened(material.opacity()),
            "shininess": widened(material.shininess()),
            "diffuse_map": diffuse_map.map(|file| file.path().to_string_lossy()),
        });
        (text(material.name()), properties)
    };
    let warnings = loaded.warnings().iter().map(|warning| {
        json!({"file": warning.file().to_string_lossy(), "line": warning.line(), "message": warning.message()})
    });
    let mut report = json!({
        "file": path.to_string_lossy(),
        "vertices": counts.vertices,
        "texcoords": counts.texcoords,
        "normals": counts.normals,
        "parameters": counts.parameters,
        "faces": counts.faces,
        "triangles": model.triangle_count(),
        "lines": model.segment_count(),
        "points": model.points().corner_count(),
        "groups": model.groups().iter().map(text).collect::<Vec<_>>(),
        "materials": model.materials().iter().filter(|it| it.is_defined()).map(material).collect::<Map<_, _>>(),
        "vertex_colors": model.has_colors(),
        "bounds": file_bounds(loaded).map(|[min, max]| json!({"min": min.to_array(), "max": max.to_array()})),
        "area": model.area(),
        "warnings": warnings.collect::<Vec<_>>(),
    });
    if !model.objects().is_empty() {
        report["objects"] = model.objects().iter().map(text).collect();
    }
    report
}
