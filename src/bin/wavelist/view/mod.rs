//! `wavelist FILE`: the library's viewer, in a window or as a PNG.

mod args;
mod fonts;
mod host;
mod watch;
mod window;

pub use args::ViewArgs;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, ensure};
use clap::error::ErrorKind;
use wavelist::source::File;
use wavelist::viewer;
use wavelist::window::Error;

use crate::args::{is_standard_stream, usage_error};
use crate::output;
use crate::terminal::{self, shown};
use host::Desktop;
use window::DesktopViewer;

pub fn run(args: &ViewArgs) -> anyhow::Result<()> {
    let files = args.files.iter().map(|path| models_at(path)).collect::<anyhow::Result<Vec<_>>>()?.concat();
    let destination = args.picture.output.as_deref().map(output::picture_destination).transpose()?;
    let (host, view, size) = (Arc::new(Desktop::new(args.load, destination)), args.view(), args.picture.size());
    let draw =
        |files: &[File]| viewer::picture(host.clone(), &view, files.into(), size).map_err(anyhow::Error::from_boxed);
    if let Some(path) = destination {
        if files.len() != view.models_shown() {
            let example = files.first().filter(|_| files.len() > args.files.len()).map(|it| format!("; try {it}"));
            let message =
                format!("--output draws one FILE, or two with --shading compare{}", example.unwrap_or_default());
            usage_error(ErrorKind::WrongNumberOfValues, &message);
        }
        return output::save(&draw(&files)?, path);
    }

    let options = args.picture.options();
    match wavelist::window::run(&options, |_, window| DesktopViewer::new(host.clone(), args, files.clone(), window)) {
        Err(no_display @ Error::NoDisplay(_)) => {
            if files.is_empty() {
                usage_error(ErrorKind::MissingRequiredArgument, "there is no display, so a FILE to draw is needed");
            }
            terminal::note(no_display);
            for place in 0..if view.models_shown() > 1 { 1 } else { files.len() } {
                let path = output::save_new(&draw(&files[place..])?, Some(files[place].path()))?;
                terminal::print(format_args!("Drew the model to {} instead of a window.", shown(&path)))?;
            }
        }
        closed => closed?,
    }
    ensure!(host.has_shown_a_model.load(Relaxed) || !host.has_failed.load(Relaxed), "no model could be shown");
    Ok(())
}

/// A zip that cannot be opened stays in the list, so that it is refused like any other bad file when its turn comes.
fn models_at(path: &Path) -> anyhow::Result<Vec<File>> {
    let itself = || vec![File::from(path.to_owned())];
    if is_standard_stream(path) {
        return Ok(itself());
    }
    match File::at(path).and_then(|file| file.models()) {
        Err(_) if path.is_file() => Ok(itself()),
        models => models.with_context(|| shown(path)),
    }
}
