//! `wavelist FILE`: the library's viewer, in a window or as a PNG.

mod args;
mod batch;
mod destination;
mod fonts;
mod host;
mod protected;
mod watch;
mod window;

pub use args::ViewArgs;

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::ensure;
use clap::error::ErrorKind;
use wavelist::source::File;
use wavelist::viewer::Film;
use wavelist::window::Error;

use crate::args::usage_error;
use crate::output;
use crate::terminal::{self, shown};
use destination::Destination;
use host::{DesktopHost, models_at};
use window::DesktopViewer;

pub fn run(args: &ViewArgs) -> anyhow::Result<()> {
    if let Some(pattern) = args.picture.output.as_deref().and_then(batch::pattern_of) {
        if args.files.is_empty() || args.settings().models_shown() > 1 {
            usage_error(
                ErrorKind::WrongNumberOfValues,
                "--output with {name} takes files or folders, and draws each by itself",
            );
        }
        return batch::run(args, pattern);
    }
    let mut files = args.files.iter().map(|path| models_at(path)).collect::<anyhow::Result<Vec<_>>>()?.concat();
    let (view, size) = (args.view(), args.picture.size());
    let destination = args.picture.output.as_deref().map(|path| Destination::new(path, &view)).transpose()?;
    // A download often has the same model in several formats.
    if destination.is_some() && files.len() > args.files.len() {
        let stems: Vec<_> = files.iter().filter(|it| is_obj(it)).map(|it| it.path().with_extension("")).collect();
        files.retain(|file| is_obj(file) || !stems.contains(&file.path().with_extension("")));
    }
    let written = destination.as_ref().map_or(Vec::new(), Destination::paths);
    let host = Arc::new(DesktopHost::new(args.load, written));
    let film = |files: &[File]| Film::new(host.clone(), &view, files.into(), size).map_err(anyhow::Error::from_boxed);
    if let Some(destination) = destination {
        if files.len() != view.models_shown() {
            let example = files.first().filter(|_| files.len() > args.files.len()).map(|it| format!("; try {it}"));
            let message = match view.models_shown() {
                0 => "--lesson draws a ball of its own, and takes no FILE with --output",
                1 => {
                    "--output draws one FILE, or two with --shading compare, or each of many to a name with {name} in it"
                }
                _ => "this view compares two files, so --output needs exactly two",
            };
            usage_error(ErrorKind::WrongNumberOfValues, &format!("{message}{}", example.unwrap_or_default()));
        }
        return destination.save(&mut film(&files)?, &*host);
    }

    let options = args.picture.options();
    match wavelist::window::run(&options, |_, window| DesktopViewer::new(host.clone(), args, files.clone(), window)) {
        Err(no_display @ Error::NoDisplay(_)) => {
            if files.is_empty() && view.models_shown() > 0 {
                usage_error(ErrorKind::MissingRequiredArgument, "there is no display, so a FILE to draw is needed");
            }
            terminal::note(no_display);
            for place in 0..if view.models_shown() == 1 { files.len() } else { 1 } {
                let picture = film(&files[place..])?.frame(0).map_err(anyhow::Error::from_boxed)?;
                let path = output::save_new(&output::encoded(&picture)?, "png", files.get(place).map(File::path))?;
                terminal::print(format_args!("Drew the model to {} instead of a window.", shown(&path)))?;
            }
        }
        closed => closed?,
    }
    ensure!(host.has_shown_a_model.load(Relaxed) || !host.has_failed.load(Relaxed), "no model could be shown");
    Ok(())
}

fn is_obj(file: &File) -> bool {
    file.path().to_string_lossy().to_lowercase().trim_end_matches(".gz").ends_with(".obj")
}
