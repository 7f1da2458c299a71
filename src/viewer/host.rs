//! What the viewer needs from the program or the page that it runs in.

use std::sync::Arc;

use super::WorkerJob;
use crate::export::Format;
use crate::formats::loader::{Counts, Loaded, Loader};
use crate::image::Image;
use crate::model::Model;
use crate::source::File;
use crate::window::AppResult;

/// What the viewer needs from the program that it runs in.
pub trait Host: Send + Sync + 'static {
    /// Runs a job, on another thread or else at once.
    fn spawn(&self, job: Box<dyn FnOnce() + Send>);

    /// Loads a model, within a job. The loader reports to the viewer's progress bar, and a host may add options.
    fn load(&self, file: &File, loader: Loader) -> AppResult<Loaded> {
        Ok(loader.open(file)?)
    }

    /// Takes a message, whose text is safe for a terminal. An error refuses the model that it is about.
    fn report(&self, _message: Message) -> AppResult {
        Ok(())
    }

    /// Keeps a screenshot, and gives the name that it is kept under.
    fn save_screenshot(&self, _picture: &Image, _model: Option<&File>) -> AppResult<String> {
        Err("there is nowhere to keep a screenshot".into())
    }

    /// Keeps an animated GIF, and gives the name that it is kept under.
    fn save_animation(&self, _gif: &[u8], _model: Option<&File>) -> AppResult<String> {
        Err("there is nowhere to keep an animation".into())
    }

    /// Keeps a model that the user has edited, within a job, and gives the name that it is kept under. The `stem` is a
    /// file's name without its extension.
    fn save_model(&self, _model: &Model, _stem: &str, _format: Format) -> AppResult<String> {
        Err("there is nowhere to keep a model".into())
    }

    /// Puts text on the clipboard.
    fn copy(&self, _text: &str) -> AppResult {
        Err("there is no clipboard".into())
    }

    /// The text on the clipboard. A page cannot ask for it, and gets it as [typed](crate::window::Event::Text) instead.
    fn paste(&self) -> Option<String> {
        None
    }

    /// The user asks for a reload. A host that holds copies of the files gets them anew, opens those, and says so.
    fn reopen(&self) -> bool {
        false
    }

    /// Has the user choose models, within a job, starting beside the one on show. It gives none if they cancel.
    fn choose_files(&self, _shown: Option<&File>) -> AppResult<Vec<File>> {
        Err("there is no file dialog".into())
    }

    /// Finds a font for a character that the viewer's own lack, as in a Chinese name. Without one it is a box.
    fn font_with(&self, _character: char) -> Option<Font> {
        None
    }

    /// Failing a font, draws a few characters in white, at `size` pixels to the em. The picture is as wide as they
    /// are, and their baseline is `size` below its top.
    fn draw_characters(&self, _characters: &str, _size: u32) -> Option<Image> {
        None
    }

    /// Whether the viewer is part of something larger, such as a page. It then cannot quit, and has no function keys.
    fn is_embedded(&self) -> bool {
        false
    }

    /// Runs the one kind of work that takes seconds, within a job. A host whose [`spawn`](Self::spawn) has no other
    /// thread can send it to a worker, so that the viewer does not stall.
    fn delegate(&self, job: WorkerJob) {
        job.run();
    }
}

/// One face of a TrueType or OpenType file.
#[derive(Clone)]
pub struct Font {
    pub(super) name: String,
    pub(super) file: Arc<[u8]>,
    pub(super) index: u32,
}

impl Font {
    /// The name tells faces apart. The index is 0 unless the file is a collection.
    pub fn new(name: impl Into<String>, file: impl Into<Arc<[u8]>>, index: u32) -> Self {
        Self { name: name.into(), file: file.into(), index }
    }
}

/// Something that a [`Host`] may want to pass on. The window shows it too.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Message<'a> {
    /// A model has been loaded.
    Loaded(&'a File, Counts),
    /// What is wrong with the model that was just loaded, which may be nothing.
    Warnings(&'a [String]),
    /// Why something could not be done.
    Failure(&'a str),
    /// Something that was done.
    Note(&'a str),
    /// The models that were loaded are now in the window's picture.
    Shown,
    /// So many of the pictures that an animation takes have been drawn, of so many.
    Drawn(u32, u32),
}
