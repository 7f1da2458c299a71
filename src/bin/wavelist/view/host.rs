//! The desktop as the viewer's host: threads, the disk and the terminal.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use wavelist::image::Image;
use wavelist::obj::{Loaded, Loader};
use wavelist::source::File;
use wavelist::viewer::{Font, Host, Message};
use wavelist::window::AppResult;

use crate::args::{LoadArgs, is_standard_stream};
use crate::terminal::{self, shown};
use crate::{info, output};

pub struct Desktop {
    args: LoadArgs,
    /// Where the picture goes.
    destination: Option<PathBuf>,
    /// Progress then goes to the window, and not to the terminal.
    pub has_window: AtomicBool,
    /// It can be read only once, and the user may come back to it.
    standard_input: OnceLock<Result<Loaded, String>>,
    pub has_shown_a_model: AtomicBool,
    /// Those of the last model.
    pub has_warnings: AtomicBool,
    pub has_failed: AtomicBool,
}

impl Desktop {
    pub fn new(args: LoadArgs, destination: Option<&Path>) -> Self {
        let (has_window, standard_input, has_shown_a_model, has_warnings, has_failed) = Default::default();
        Self {
            args,
            destination: destination.map(Path::to_owned),
            has_window,
            standard_input,
            has_shown_a_model,
            has_warnings,
            has_failed,
        }
    }
}

impl Host for Desktop {
    fn spawn(&self, job: Box<dyn FnOnce() + Send>) {
        std::thread::spawn(job);
    }

    // It goes by the path, so that a zip which has changed is opened anew.
    fn load(&self, file: &File, loader: Loader) -> AppResult<Loaded> {
        let path = file.path();
        if !self.has_window.load(Relaxed) {
            let loaded = self.args.load(path)?;
            self.destination.as_ref().map(|path| output::spare(&loaded, path)).transpose().map_err(whole)?;
            Ok(loaded)
        } else if is_standard_stream(path) {
            Ok(self.standard_input.get_or_init(|| self.args.load(path).map_err(|error| error.to_string())).clone()?)
        } else {
            Ok(self.args.applied_to(loader).load(path)?)
        }
    }

    fn report(&self, message: Message) -> AppResult {
        match message {
            Message::Loaded(file, counts) => terminal::print(info::summary(file.path(), counts)).map_err(whole)?,
            Message::Warnings(warnings) => {
                self.has_warnings.store(!warnings.is_empty(), Relaxed);
                self.args.report(warnings).map_err(whole)?;
                self.has_shown_a_model.store(true, Relaxed);
            }
            Message::Failure(reason) => {
                self.has_failed.store(true, Relaxed);
                terminal::error(reason);
            }
            Message::Note(text) => terminal::note(text),
            _ => {}
        }
        Ok(())
    }

    fn save_screenshot(&self, picture: &Image, model: Option<&File>) -> AppResult<String> {
        Ok(shown(&output::save_new(picture, model.map(File::path)).map_err(whole)?))
    }

    fn font_with(&self, character: char) -> Option<Font> {
        super::fonts::with(character)
    }
}

/// An error with its causes.
fn whole(error: anyhow::Error) -> String {
    format!("{error:#}")
}
