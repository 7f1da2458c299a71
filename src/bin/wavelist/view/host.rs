//! The desktop as the viewer's host: threads, the disk and the terminal.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Context as _;
use arboard::Clipboard;
use indicatif::ProgressBar;
use wavelist::image::Image;
use wavelist::obj::{Loaded, Loader};
use wavelist::source::File;
use wavelist::viewer::{Font, Host, Message};
use wavelist::window::AppResult;

use crate::args::{LoadArgs, is_standard_stream};
use crate::terminal::{self, shown};
use crate::{info, output};

const MODEL_EXTENSIONS: [&str; 13] =
    ["obj", "OBJ", "stl", "STL", "ply", "PLY", "glb", "GLB", "gltf", "GLTF", "gz", "zip", "ZIP"];

pub struct DesktopHost {
    args: LoadArgs,
    /// Where the pictures go.
    destinations: Vec<PathBuf>,
    /// It prints no counts.
    is_quiet: bool,
    progress: ProgressBar,
    /// On X11 what was copied lasts only as long as this does.
    clipboard: Mutex<Option<Clipboard>>,
    /// Progress then goes to the window, and not to the terminal.
    pub has_window: AtomicBool,
    /// It can be read only once, and the user may come back to it.
    standard_input: OnceLock<Result<Loaded, String>>,
    pub has_shown_a_model: AtomicBool,
    /// Whether the last model had warnings.
    pub has_warnings: AtomicBool,
    pub has_failed: AtomicBool,
}

impl DesktopHost {
    /// For a batch, which looks after its own destinations.
    pub fn quiet(args: LoadArgs) -> Self {
        Self { is_quiet: true, ..Self::new(args, Vec::new()) }
    }

    pub fn new(args: LoadArgs, destinations: Vec<PathBuf>) -> Self {
        Self {
            args,
            destinations,
            is_quiet: false,
            progress: ProgressBar::no_length(),
            clipboard: Mutex::default(),
            has_window: AtomicBool::new(false),
            standard_input: OnceLock::new(),
            has_shown_a_model: AtomicBool::new(false),
            has_warnings: AtomicBool::new(false),
            has_failed: AtomicBool::new(false),
        }
    }
}

impl Host for DesktopHost {
    fn spawn(&self, job: Box<dyn FnOnce() + Send>) {
        std::thread::spawn(job);
    }

    // It goes by the path, so that a zip which has changed is opened anew.
    fn load(&self, file: &File, loader: Loader) -> AppResult<Loaded> {
        let path = file.path();
        if !self.has_window.load(Relaxed) {
            let loaded = self.args.load(path)?;
            self.destinations
                .iter()
                .try_for_each(|path| output::refuse_overwrite(&loaded, path))
                .map_err(with_causes)?;
            Ok(loaded)
        } else if is_standard_stream(path) {
            Ok(self.standard_input.get_or_init(|| self.args.load(path).map_err(|error| error.to_string())).clone()?)
        } else {
            Ok(self.args.applied_to(loader).load(path)?)
        }
    }

    fn report(&self, message: Message) -> AppResult {
        match message {
            Message::Loaded(..) if self.is_quiet => {}
            Message::Loaded(file, counts) => {
                terminal::print(info::summary(file.path(), counts)).map_err(with_causes)?
            }
            Message::Warnings(warnings) => {
                self.has_warnings.store(!warnings.is_empty(), Relaxed);
                self.args.report(warnings).map_err(with_causes)?;
                self.has_shown_a_model.store(true, Relaxed);
            }
            Message::Failure(reason) => {
                self.has_failed.store(true, Relaxed);
                terminal::error(reason);
            }
            Message::Note(text) => terminal::note(text),
            Message::Drawn(done, all) if done == all => self.progress.finish_and_clear(),
            Message::Drawn(done, all) => {
                self.progress.set_length(all.into());
                self.progress.set_position(done.into());
            }
            _ => {}
        }
        Ok(())
    }

    fn save_screenshot(&self, picture: &Image, model: Option<&File>) -> AppResult<String> {
        let saved = output::encoded(picture).and_then(|png| output::save_new(&png, "png", model.map(File::path)));
        Ok(shown(&saved.map_err(with_causes)?))
    }

    fn save_animation(&self, gif: &[u8], model: Option<&File>) -> AppResult<String> {
        Ok(shown(&output::save_new(gif, "gif", model.map(File::path)).map_err(with_causes)?))
    }

    fn copy(&self, text: &str) -> AppResult {
        let mut kept = self.clipboard.lock().unwrap_or_else(PoisonError::into_inner);
        let clipboard = kept.take().map_or_else(Clipboard::new, Ok)?;
        Ok(kept.insert(clipboard).set_text(text)?)
    }

    fn choose_files(&self, shown: Option<&File>) -> AppResult<Vec<File>> {
        let file = shown.and_then(|file| std::path::absolute(file.path()).ok()).unwrap_or_default();
        let folder = file.ancestors().find(|path| path.is_dir()).unwrap_or(Path::new("."));
        let dialog = rfd::FileDialog::new().add_filter("Models", &MODEL_EXTENSIONS).add_filter("All files", &["*"]);
        let opened = Instant::now();
        let paths = dialog.set_directory(folder).pick_files().unwrap_or_default();
        // A dialog that could not open is reported like one that was cancelled, but sooner than anyone could do that.
        if paths.is_empty() && opened.elapsed() < Duration::from_millis(250) {
            return Err(
                "No file dialog opened. On Linux it needs xdg-desktop-portal or zenity; or drop a file here".into()
            );
        }
        Ok(paths.iter().map(|path| models_at(path)).collect::<Result<Vec<_>, _>>().map_err(with_causes)?.concat())
    }

    fn font_with(&self, character: char) -> Option<Font> {
        super::fonts::with(character)
    }
}

/// An error with its causes.
fn with_causes(error: anyhow::Error) -> String {
    format!("{error:#}")
}

/// The models that a path stands for: itself, or those in a folder or a zip.
///
/// A zip that cannot be opened stays in the list, so that it is refused like any other bad file when its turn comes.
pub fn models_at(path: &Path) -> anyhow::Result<Vec<File>> {
    let itself = || vec![File::from(path.to_owned())];
    if is_standard_stream(path) {
        return Ok(itself());
    }
    match File::at(path).and_then(|file| file.models()) {
        Err(_) if path.is_file() => Ok(itself()),
        models => models.with_context(|| shown(path)),
    }
}
