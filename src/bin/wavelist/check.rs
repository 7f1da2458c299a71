//! `wavelist check`.

use anyhow::bail;
use serde_json::json;
use wavelist::model::Soundness;
use wavelist::obj::Loader;

use crate::args::InfoArgs;
use crate::progress::ProgressMeter;
use crate::terminal::{self, count, json_text, rounded, shown, table};

pub fn run(args: &InfoArgs) -> anyhow::Result<()> {
    let loaded = args.load.load_with(Loader::new().precise(true), &args.file)?;
    let meter = ProgressMeter::new(format!("checking {}", shown(&args.file)));
    let soundness = Soundness::with_progress(loaded.model(), move |share| meter.show_share(share));
    if args.json {
        let mut report = json!({
            "file": args.file.to_string_lossy(),
            "watertight": soundness.is_watertight(),
            "volume": soundness.volume(),
            "components": soundness.components(),
        });
        for (key, _, number) in defects(&soundness) {
            report[key] = number.into();
        }
        terminal::print(json_text(&report))?;
    } else {
        let rows = [
            ("Name", shown(&args.file)),
            ("Watertight", if soundness.is_watertight() { "yes" } else { "no" }.into()),
            ("Volume", soundness.volume().map_or("none, as it is not closed".into(), rounded)),
            ("Components", count(soundness.components())),
        ];
        let numbers = defects(&soundness).map(|(_, label, number)| (label, count(number)));
        terminal::print(table(rows.into_iter().chain(numbers).collect()))?;
    }
    args.load.report(loaded.warnings())?;
    match summary(&soundness) {
        Some(defects) if args.load.strict => bail!("--strict allows no defects; {defects}"),
        _ => Ok(()),
    }
}

/// The JSON key, the label and the number of each kind.
fn defects(soundness: &Soundness) -> [(&'static str, &'static str, usize); 9] {
    [
        ("holes", "Holes", soundness.holes().len()),
        ("open_edges", "Open edges", soundness.open_edges().len()),
        ("non_manifold_edges", "Non-manifold edges", soundness.non_manifold_edges().len()),
        ("flipped_faces", "Flipped faces", soundness.flipped_faces().len()),
        ("degenerate_faces", "Degenerate faces", soundness.degenerate_faces().len()),
        ("duplicate_faces", "Duplicate faces", soundness.duplicate_faces().len()),
        ("self_intersections", "Self-intersections", soundness.self_intersections()),
        ("opposed_normals", "Opposed normals", soundness.opposed_normals().len()),
        ("textured_without_uv", "Textured without UV", soundness.textured_without_uv().len()),
    ]
}

/// What is wrong with a model in one line, if anything is.
pub fn summary(soundness: &Soundness) -> Option<String> {
    let found = defects(soundness).into_iter().filter(|(.., number)| *number > 0);
    let found: Vec<_> = found
        .map(|(_, label, number)| format!("{}: {}", label[..1].to_lowercase() + &label[1..], count(number)))
        .collect();
    if found.is_empty() { (!soundness.is_sound()).then(|| "it has no faces".into()) } else { Some(found.join(", ")) }
}
