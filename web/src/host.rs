//! The browser as the viewer's host.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use wasm_bindgen::prelude::*;
use wavelist::export::{self, Format};
use wavelist::image::Image;
use wavelist::model::{Material, Model};
use wavelist::obj::{self, Encoding, Loaded, Loader};
use wavelist::source::File;
use wavelist::viewer::{Host, Message, WorkerJob};
use wavelist::window::AppResult;

use crate::worker::Worker;

pub struct BrowserHost {
    pub worker: Worker,
    pub encoding: Option<Encoding>,
    pub tolerance: f32,
    /// A model has come into the picture, and the page has yet to hear of it.
    pub has_news: AtomicBool,
    /// For each model that has been loaded, its path and the files that it uses, itself among them.
    pub used: Mutex<Vec<(PathBuf, Vec<File>)>>,
}

impl BrowserHost {
    /// The files that the models among these paths use.
    pub fn files_used_by(&self, paths: &[&Path]) -> Vec<File> {
        let used = self.used();
        used.iter().filter(|(model, _)| paths.contains(&model.as_path())).flat_map(|(_, files)| files.clone()).collect()
    }

    /// The bytes of a file that a model uses, which the page cannot get by itself from inside a zip.
    pub fn read(&self, path: &str) -> Result<Vec<u8>, JsError> {
        let used = self.used();
        let file = used.iter().flat_map(|(_, files)| files).find(|file| file.path().to_string_lossy() == path);
        let file = file.ok_or_else(|| JsError::new("the model is no longer on show"))?;
        file.read().map_err(|error| JsError::new(&format!("{file}: {error}")))
    }

    fn used(&self) -> MutexGuard<'_, Vec<(PathBuf, Vec<File>)>> {
        self.used.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn download(&self, picture: Vec<u8>, format: &str, model: Option<&File>) -> String {
        let name = format!("{}-view.{format}", model.map_or("wavelist".into(), stem));
        self.worker.download(&name, picture);
        wavelist::model::printable(name)
    }
}

/// `part.v2` for `part.v2.obj` and for `part.v2.obj.gz`.
fn stem(model: &File) -> String {
    let path = model.path();
    let is_packed = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("gz"));
    let unpacked = if is_packed { path.with_extension("") } else { path.into() };
    unpacked.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

impl Host for BrowserHost {
    fn spawn(&self, job: Box<dyn FnOnce() + Send>) {
        self.worker.spawn(Closure::once_into_js(job));
    }

    // A job holds up the viewer's own progress bar, so the page has one. It cancels by ending the worker.
    fn load(&self, file: &File, loader: Loader) -> AppResult<Loaded> {
        let (name, path) = (file.to_string(), file.path().to_string_lossy());
        self.worker.loading(&name, 0.0);
        let loader = loader.encoding(self.encoding).tolerance(self.tolerance).progress(|progress| {
            self.worker
                .loading(&name, progress.bytes_read() as f64 / progress.total_bytes().unwrap_or(1).max(1) as f64);
            ControlFlow::Continue(())
        });
        let loaded = loader.open(file).inspect_err(|error| self.worker.failed(&path, &error.to_string()))?;
        let mut used = self.used();
        used.retain(|(model, _)| model != file.path());
        used.push((file.path().into(), [file].into_iter().chain(loaded.used_files()).cloned().collect()));
        self.worker.loaded(&path, loaded.missing().iter().map(ToString::to_string).collect());
        Ok(loaded)
    }

    fn report(&self, message: Message) -> AppResult {
        if let Message::Shown = message {
            self.has_news.store(true, Relaxed);
        }
        Ok(())
    }

    fn save_screenshot(&self, picture: &Image, model: Option<&File>) -> AppResult<String> {
        let mut png = Vec::new();
        picture.write_png(&mut png)?;
        Ok(self.download(png, "png", model))
    }

    fn save_animation(&self, gif: &[u8], model: Option<&File>) -> AppResult<String> {
        Ok(self.download(gif.into(), "gif", model))
    }

    fn save_model(&self, model: &Model, stem: &str, format: Format) -> AppResult<String> {
        let (name, mut bytes) = (format!("{stem}.{}", format.name().to_lowercase()), Vec::new());
        match format {
            Format::Stl => _ = export::stl(model, &mut bytes)?,
            Format::Ply => _ = export::ply(model, &mut bytes)?,
            Format::Glb => _ = export::glb(model, &mut bytes)?,
            _ if model.materials().iter().any(Material::is_defined) => {
                let (library, mut text) = (format!("{stem}.mtl"), Vec::new());
                obj::write(model, Some(&library), &mut bytes)?;
                obj::write_materials(model.materials(), &mut text)?;
                self.worker.download(&library, text);
            }
            _ => obj::write(model, None, &mut bytes)?,
        }
        self.worker.download(&name, bytes);
        Ok(wavelist::model::printable(name))
    }

    fn copy(&self, text: &str) -> AppResult {
        self.worker.copy(text);
        Ok(())
    }

    fn reopen(&self) -> bool {
        self.worker.reopen()
    }

    fn draw_characters(&self, characters: &str, size: u32) -> Option<Image> {
        let height = size + size / 3 + 1;
        let bytes = self.worker.draw_characters(characters, size, height);
        let (pixels, width) = (bytes.as_chunks().0, bytes.len() as u32 / 4 / height);
        (width > 0).then(|| Image::from_fn(width, height, |x, y| pixels[(y * width + x) as usize]))
    }

    fn is_embedded(&self) -> bool {
        true
    }

    fn delegate(&self, job: WorkerJob) {
        let (request, finish) = job.into_request();
        self.worker.delegate(request, Closure::once_into_js(move |response: Vec<u8>| finish(&response)));
    }
}
