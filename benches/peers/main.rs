//! Runs wavelist beside its peers, and prints each ratio.
//!
//!     benches/build-peers
//!     cargo bench --bench peers -- [--only load,picture,frames,blocks,smooth,scaling,meshes,growth,drive,web] [FILE...]
//!
//! With no files it generates its own. All are loaded, and the first serves the other parts too. A peer that is missing
//! is reported so, as is the page if `web/build` has not written it.

mod browser;
mod drawing;
#[allow(dead_code, unsafe_code, reason = "the tests use more of raw OpenGL than this does")]
#[path = "../../tests/fixed_function/entry_points.rs"]
mod entry_points;
mod inputs;
mod loading;
mod measure;
mod meshes;
mod pictures;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

#[derive(Parser)]
struct Args {
    files: Vec<PathBuf>,
    #[arg(long, value_enum, value_delimiter = ',')]
    only: Vec<Part>,
    /// Prints the time of one step on the first file, for a parent process
    #[arg(long, hide = true, value_enum)]
    step: Option<loading::Step>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Load,
    Picture,
    Frames,
    Blocks,
    Smooth,
    Scaling,
    Meshes,
    Growth,
    Drive,
    Web,
}

fn main() -> anyhow::Result<()> {
    let (Args { mut files, only, step, .. }, start) = (Args::parse(), std::time::Instant::now());
    if let Some(step) = step {
        return step.print_time(&files[0]);
    }
    let folder = tempfile::tempdir()?;
    if files.is_empty() {
        files = inputs::write_models(folder.path())?;
    }
    measure::print_heading();
    for part in Part::value_variants().iter().filter(|part| only.is_empty() || only.contains(part)) {
        match part {
            Part::Load => files.iter().try_for_each(|file| loading::load(file))?,
            Part::Picture => pictures::file_to_png(&files[0], folder.path())?,
            Part::Frames => drawing::frames(&files[0])?,
            Part::Blocks => drawing::blocks()?,
            Part::Smooth => loading::smooth(&files[0])?,
            Part::Meshes => meshes::check_and_diff(&files[0], folder.path())?,
            Part::Growth => meshes::growth(folder.path())?,
            Part::Drive => pictures::drive()?,
            Part::Web => browser::load(&files[0])?,
            Part::Scaling => loading::scaling(folder.path())?,
        }
    }
    println!("\nThis run took {:.0} s.", start.elapsed().as_secs_f64());
    Ok(())
}
