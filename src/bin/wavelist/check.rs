//! `wavelist check`.

use anyhow::ensure;
use serde_json::json;
use wavelist::model::Soundness;

use crate::args::InfoArgs;
use crate::report::{json_text, rounded, table};
use crate::terminal::{self, count, shown};

pub fn run(args: &InfoArgs) -> anyhow::Result<()> {
    let loaded = args.load.load(&args.file)?;
    let soundness = Soundness::of(loaded.model());
    if args.json {
        let mut report = json!({
            "file": args.file.to_string_lossy(),
            "watertight": soundness.is_watertight(),
            "volume": soundness.volume(),
            "components": soundness.components(),
        });
        defects(&soundness).into_iter().for_each(|(key, _, number)| report[key] = number.into());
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
    ensure!(!args.load.strict || soundness.is_sound(), "--strict allows no defects; {}", summary(&soundness));
    Ok(())
}

/// The JSON key, the label and the number of each kind.
fn defects(soundness: &Soundness) -> [(&'static str, &'static str, usize); 7] {
    [
        ("holes", "Holes", soundness.holes().len()),
        ("open_edges", "Open edges", soundness.open_edges().len()),
        ("non_manifold_edges", "Non-manifold edges", soundness.non_manifold_edges().len()),
        ("flipped_faces", "Flipped faces", soundness.flipped_faces().len()),
        ("degenerate_faces", "Degenerate faces", soundness.degenerate_faces().len()),
        ("duplicate_faces", "Duplicate faces", soundness.duplicate_faces().len()),
        ("self_intersections", "Self-intersections", soundness.self_intersections()),
    ]
}

/// What is wrong with a model that is not sound, in one line.
pub fn summary(soundness: &Soundness) -> String {
    let found = defects(soundness).into_iter().filter(|(.., number)| *number > 0);
    let found: Vec<_> =
        found.map(|(_, label, number)| format!("{}: {}", label.to_lowercase(), count(number))).collect();
    if found.is_empty() { "it has no faces".into() } else { found.join(", ") }
}
