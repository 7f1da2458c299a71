//! `wavelist diff`.

use anyhow::Context;
use clap::error::ErrorKind;
use serde_json::json;
use wavelist::model::Distances;
use wavelist::obj::Loader;

use crate::args::{DiffArgs, is_standard_stream, usage_error};
use crate::progress::ProgressMeter;
use crate::terminal::{self, json_text, rounded, shown, table};

pub fn run(args: &DiffArgs) -> anyhow::Result<()> {
    if is_standard_stream(&args.a) && is_standard_stream(&args.b) {
        usage_error(ErrorKind::ArgumentConflict, "only one of A and B can be standard input");
    }
    let load = |path| args.load.load_with(Loader::new().precise(true), path);
    let (a, b) = (load(&args.a)?, load(&args.b)?);
    args.load.report(&[a.warnings(), b.warnings()].concat())?;
    let empty = if a.model().bounds().is_none() { &args.a } else { &args.b };
    let meter = ProgressMeter::new("measuring".into());
    let distances = Distances::with_progress(a.model(), b.model(), move |share| meter.show_share(share));
    let [there, back] = distances.with_context(|| format!("{} has no vertices to measure", shown(empty)))?;
    let both = there.together_with(back);
    if args.json {
        let figures = |it: Distances| json!({"max": it.max(), "mean": it.mean(), "rms": it.rms()});
        let mut report = figures(both);
        (report["a_to_b"], report["b_to_a"]) = (figures(there), figures(back));
        (report["a"], report["b"]) = (args.a.to_string_lossy().into(), args.b.to_string_lossy().into());
        return terminal::print(json_text(&report));
    }
    let columns = |[max, mean, rms]: [&str; 3]| format!("{max:15} {mean:15} {rms}");
    let figures = |it: Distances| columns([it.max(), it.mean(), it.rms()].map(rounded).each_ref().map(String::as_str));
    terminal::print(table(vec![
        ("A", shown(&args.a)),
        ("B", shown(&args.b)),
        ("", columns(["max", "mean", "rms"])),
        ("Both ways", figures(both)),
        ("From A to B", figures(there)),
        ("From B to A", figures(back)),
    ]))
}
