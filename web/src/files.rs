//! The files that the user gave the page, read as they are needed.

use std::collections::HashMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use wavelist::source::{File, Provider, Source};
use wavelist::window::AppResult;

use crate::worker::Worker;

/// The models among the worker's files, in the order of their names.
pub fn models(worker: &Worker) -> AppResult<Vec<File>> {
    let source = Source::provided(Blobs(worker.clone()));
    let named = worker.models().into_iter().map(|name| source.file(name));
    let found = named.map(|file| file.models().map_err(|error| format!("{file}: {error}")));
    let found = found.collect::<Result<Vec<_>, _>>()?.concat();
    Ok(with_added_files(if found.is_empty() { source.models()? } else { found }, worker))
}

/// Has each model in a zip also find the files that the user has added, whose names lead into that zip.
fn with_added_files(mut models: Vec<File>, worker: &Worker) -> Vec<File> {
    let (names, mut sources) = (worker.names(), HashMap::<PathBuf, Option<Source>>::new());
    for model in &mut models {
        let is_zip = |path: &&Path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip"));
        let Some(zip) = model.path().ancestors().skip(1).find(is_zip) else { continue };
        let source = sources.entry(zip.into()).or_insert_with(|| {
            let is_inside = |name: &&String| Path::new(name).parent().is_some_and(|folder| folder.starts_with(zip));
            let added: Vec<String> = names.iter().filter(is_inside).cloned().collect();
            // A saved page has only such names, and no zip.
            let is_unpacked = added.iter().any(|name| Path::new(name) == model.path());
            (!added.is_empty() && !is_unpacked).then(|| Source::provided(AmendedZip::new(model, zip, added, worker)))
        });
        if let Some(source) = source {
            *model = source.file(model.path());
        }
    }
    models
}

/// The files of a zip, and those that were added to it.
struct AmendedZip {
    zipped: HashMap<String, File>,
    added: Vec<String>,
    blobs: Blobs,
}

impl AmendedZip {
    fn new(model: &File, zip: &Path, added: Vec<String>, worker: &Worker) -> Self {
        let mut folder = model.folder();
        while folder.path() != zip {
            folder = folder.file("").folder();
        }
        let named = folder.files().into_iter().map(|file| (file.path().to_string_lossy().into_owned(), file));
        Self { zipped: named.filter(|(name, _)| !added.contains(name)).collect(), added, blobs: Blobs(worker.clone()) }
    }
}

impl Provider for AmendedZip {
    fn names(&self) -> Vec<String> {
        self.zipped.keys().chain(&self.added).cloned().collect()
    }

    fn open(&self, name: &str) -> io::Result<(Box<dyn Read + Send>, u64)> {
        let Some(file) = self.zipped.get(name) else { return self.blobs.open(name) };
        let bytes = file.read()?;
        let size = bytes.len() as u64;
        Ok((Box::new(io::Cursor::new(bytes)), size))
    }
}

struct Blobs(Worker);

impl Provider for Blobs {
    fn names(&self) -> Vec<String> {
        self.0.names()
    }

    fn has_unlisted(&self, name: &str) -> bool {
        self.0.fetch(name)
    }

    fn open(&self, name: &str) -> io::Result<(Box<dyn Read + Send>, u64)> {
        let size = self.0.size_of(name).map_err(described)?;
        let (worker, slice) = (self.0.clone(), js_sys::Uint8Array::new_with_length(0));
        Ok((Box::new(Reader { worker, name: name.into(), place: 0, slice }), size.into()))
    }
}

struct Reader {
    worker: Worker,
    name: String,
    place: u32,
    /// What the browser has handed over from `place` on.
    slice: js_sys::Uint8Array,
}

impl Read for Reader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.slice.length() == 0 {
            self.slice = self.worker.read(&self.name, self.place).map_err(described)?;
        }
        let count = self.slice.length().min(buffer.len() as u32);
        self.slice.subarray(0, count).copy_to(&mut buffer[..count as usize]);
        (self.slice, self.place) = (self.slice.subarray(count, self.slice.length()), self.place + count);
        Ok(count as usize)
    }
}

fn described(error: js_sys::Error) -> io::Error {
    io::Error::other(String::from(error.message()))
}
