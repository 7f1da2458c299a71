//! The viewer: models in a window, or in a PNG.
//!
//! `state` holds what the user has set, and `scene` adds the models; neither needs a window. `bindings`, `input` and
//! `panels` change the state, `recipe` derives geometry from it, and `draw` shows it.

mod app;
mod args;
mod bindings;
mod camera;
mod draw;
mod files;
mod input;
mod jobs;
mod overlay;
mod pace;
mod panels;
mod panes;
mod picture;
mod playlist;
mod recipe;
mod scene;
mod state;
mod subject;
#[cfg(test)]
mod tests;
mod watch;

pub use args::ViewArgs;

use clap::error::ErrorKind;
use wavelist::window;

use crate::args::usage_error;
use crate::output;
use crate::terminal::{self, shown};
use app::Viewer;
use playlist::Playlist;
use state::{Look, State};

pub fn run(args: &ViewArgs) -> anyhow::Result<()> {
    let mut playlist = Playlist::new(&args.files)?;
    let compares_files = State::new(args).looks().contains(&Look::Second);
    if let Some(path) = &args.picture.output {
        if playlist.files.len() != 1 + usize::from(compares_files) {
            usage_error(ErrorKind::WrongNumberOfValues, "--output draws one FILE, or two with --shading compare");
        }
        output::check_name(path)?;
        return output::save(&picture::draw(args, &playlist)?, path);
    }

    let [width, height] = args.picture.resolution;
    let options = window::Options::new().size(width, height);
    match window::run(&options, |_, window| Viewer::new(args, std::mem::take(&mut playlist), window)) {
        Err(no_display @ window::Error::NoDisplay(_)) => {
            if playlist.files.is_empty() {
                usage_error(ErrorKind::MissingRequiredArgument, "there is no display, so a FILE to draw is needed");
            }
            terminal::note(no_display);
            for place in 0..if compares_files { 1 } else { playlist.files.len() } {
                playlist.place = place;
                let path = output::save_new(&picture::draw(args, &playlist)?, &playlist.files[place])?;
                terminal::print(format_args!("Drew the model to {} instead of a window.", shown(&path)))?;
            }
            Ok(())
        }
        closed => Ok(closed?),
    }
}
