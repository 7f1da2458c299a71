//! Loading in the page, against ourselves on the desktop and against three.js.

use std::path::Path;
use std::process::Command;

use anyhow::{Ok, Result};

use crate::measure::{lone_row, medians, name, printed_time, row, timed};

const WEB: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/web");

pub fn load(file: &Path) -> Result<()> {
    if !Path::new(WEB).join("dist/wavelist.html").exists() {
        println!("| Load in the page | the page is missing | | | not measured |");
        return Ok(());
    }
    let in_chromium = |measure: &str| {
        printed_time(Command::new("node").arg(format!("{WEB}/tools/time-load.js")).arg(measure).arg(file))
    };
    let one_thread = rayon_core::ThreadPoolBuilder::new().num_threads(1).build()?;
    let [native, load, prepare, three] = medians(
        3,
        [
            &mut || one_thread.install(|| timed(|| wavelist::obj::load(file))),
            &mut || in_chromium("load"),
            &mut || in_chromium("prepare"),
            &mut || in_chromium("three"),
        ],
    )?;
    let name = name(file);
    row(&format!("Load `{name}` in the page"), "ms", load, ("natively on one thread", native));
    row(&format!("Load and bake `{name}` in the page"), "ms", prepare, ("three.js", three));
    lone_row("The page's longest pause meanwhile", "ms", in_chromium("pause")?);
    Ok(())
}
