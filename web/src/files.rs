//! The files that the user gave the page, read as they are needed.

use std::io::{self, Read};

use wavelist::source::{File, Provider, Source};
use wavelist::window::AppResult;

use crate::worker::Worker;

/// The models among the worker's files, in the order of their names.
pub fn models(worker: &Worker) -> AppResult<Vec<File>> {
    let source = Source::provided(Blobs(worker.clone()));
    let named = worker.models().into_iter().map(|name| source.file(name));
    let found = named.map(|file| file.models().map_err(|error| format!("{file}: {error}")));
    let found = found.collect::<Result<Vec<_>, _>>()?.concat();
    Ok(if found.is_empty() { source.models()? } else { found })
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
