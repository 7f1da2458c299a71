//! The files that a model names, in each way that a statement may spell them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::text::Encoding;
use super::token::{before_hash, unquoted};
use crate::source::{Boundary, File, Finder, Source, or_current};
use crate::text::printable_path;

pub(crate) struct Neighbours<'a> {
    /// That of the model.
    folder: Source,
    model_path: &'a Path,
    /// If the model is a link, the folder of the real file.
    real_folder: Option<PathBuf>,
    finder: Finder,
    boundary: Arc<Boundary>,
}

impl<'a> Neighbours<'a> {
    pub fn new(folder: Source, model_path: &'a Path, encoding: Option<Encoding>, roots: &[PathBuf]) -> Self {
        let model = folder.file(model_path.file_name().unwrap_or_default());
        let is_link = model.is_on_disk() && model.path().is_symlink();
        let real_folder: Option<PathBuf> = is_link.then(|| model.identity().folder().path().into());
        let homes: Vec<&Path> = [folder.path()].into_iter().chain(real_folder.as_deref()).collect();
        let boundary = folder.boundary(&homes, roots);
        let finder = folder.finder(encoding.map(|encoding| encoding.0));
        Self { folder, model_path, real_folder, finder, boundary }
    }

    /// The file that a name means, from the folder of the library that has it, if any, and then from the model's.
    pub fn find(&mut self, name: &[u8], library: Option<&File>) -> Option<File> {
        let plain = unquoted(before_hash(name));
        let unescaped = with_spaces_unescaped(plain);
        let mut readings = vec![name, unquoted(name), plain, &unescaped];
        readings.dedup();
        let mut folders = folders(&self.folder, library);
        folders.extend(self.real_folder.as_deref());
        let found = readings.into_iter().find_map(|name| self.finder.find(name, &folders))?;
        Some(found.bounded_by(&self.boundary))
    }

    /// The library that is named like the model.
    pub fn sibling(&mut self) -> Option<File> {
        let stems = [self.model_path.file_stem()?, self.model_path.file_name()?];
        stems.iter().find_map(|stem| self.find(&[stem.as_encoded_bytes(), b".mtl"].concat(), None))
    }

    /// The end of a warning about a file that was not found.
    pub fn where_we_looked(&self, name: &[u8], library: Option<&File>) -> String {
        let places: Vec<_> = folders(&self.folder, library).into_iter().map(or_current).map(printable_path).collect();
        let hint = match std::str::from_utf8(name) {
            Ok(_) => "",
            Err(_) => "; the name is not UTF-8, so try --encoding with the file's code page, such as latin1 or gbk",
        };
        format!("looked for a regular file of that name, in any letter case, in '{}'{hint}", places.join("' and '"))
    }
}

fn folders<'p>(model_folder: &'p Source, library: Option<&'p File>) -> Vec<&'p Path> {
    let library_folder = library.and_then(|library| library.path().parent()).filter(|it| *it != model_folder.path());
    library_folder.into_iter().chain([model_folder.path()]).collect()
}

/// `old\ oak.png` as a shell would read it.
fn with_spaces_unescaped(name: &[u8]) -> Vec<u8> {
    (0..name.len()).filter(|&at| !name[at..].starts_with(b"\\ ")).map(|at| name[at]).collect()
}
