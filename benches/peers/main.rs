//! Runs wavelist beside its peers, and prints each ratio with its target.
//!
//!     cargo bench --bench peers -- [--only load,picture,frames,blocks,smooth,scaling,meshes,drive,web] [FILE...]
//!
//! With no files it generates its own. The first file is the one that is drawn and smoothed. It needs GNU time, and
//! it reports a peer that is missing: `f3d` with `xvfb-run`, or `rapidobj` in the Python that `PYTHON` names.
//! The `web` part needs Chromium, and the page that `web/build` writes.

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
    /// Prints the time to load and bake one file, for a parent process
    #[arg(long, hide = true)]
    load_and_bake: Option<PathBuf>,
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
    Drive,
    Web,
}

fn main() -> anyhow::Result<()> {
    let Args { mut files, only, load_and_bake, .. } = Args::parse();
    if let Some(file) = load_and_bake {
        println!("{}", loading::load_and_bake(&file)?);
        return Ok(());
    }
    let folder = tempfile::tempdir()?;
    if files.is_empty() {
        files = inputs::write_models(folder.path())?;
    }
    measure::print_heading();
    for part in Part::value_variants().iter().filter(|part| only.is_empty() || only.contains(part)) {
        match part {
            Part::Load => files.iter().try_for_each(|file| loading::load(file))?,
            Part::Picture => files.iter().try_for_each(|file| pictures::file_to_png(file, folder.path()))?,
            Part::Frames => drawing::frames(&files[0])?,
            Part::Blocks => drawing::blocks()?,
            Part::Smooth => loading::smooth(&files[0])?,
            Part::Meshes => meshes::check_and_diff(&files[0], folder.path())?,
            Part::Drive => pictures::drive()?,
            Part::Web => browser::load(&files[0])?,
            Part::Scaling => loading::scaling(folder.path())?,
        }
    }
    Ok(())
}
