//! Puts OBJ and MTL files in place, whole or not at all.

use std::io;
use std::path::{Path, PathBuf};

use indexmap::IndexSet;

use super::write;
use crate::formats::common::textures::{TextureNamer, folder_of, relative_name};
use crate::model::{Material, Model};
use crate::output::{Destination, Transaction};
use crate::text::printable_path;

/// Why a file could not be saved.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", printable_path(.file))]
pub struct SaveError {
    file: PathBuf,
    cause: io::Error,
}

impl SaveError {
    /// The OBJ or MTL file.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// The cause.
    pub fn cause(&self) -> &io::Error {
        &self.cause
    }
}

fn at(file: &Path) -> impl Fn(io::Error) -> SaveError {
    |cause| SaveError { file: file.into(), cause }
}

/// Writes a model to an OBJ file, and its materials, if it has any, to an MTL file beside it, whose path is returned.
///
/// A failure leaves an existing OBJ file whole, and no MTL file is ever replaced: for `a.obj` the library is the
/// first of `a.mtl`, `a-2.mtl` and so on that is free or already has just the right text. In another folder the model takes its
/// textures along: each is copied beside the library, under a free name too. A library or a texture that
/// [is outside](crate::source::File::is_outside) is never copied, but named by its path; see [`left_behind`](crate::obj::left_behind).
///
/// A library that could not be read stays named. Beside a [stream](crate::output::is_stream) no file is written, and
/// the model names the libraries that it was loaded with.
#[doc(alias = "glmWriteOBJ")]
pub fn save(model: &Model, path: impl AsRef<Path>) -> Result<Option<PathBuf>, SaveError> {
    let (path, mut files) = (path.as_ref(), Transaction::default());
    let materials = materials_to_write(model);
    let library = match Destination::of(path).map_err(at(path))? {
        Destination::File(real) if !materials.is_empty() => {
            let wanted = if path.is_symlink() { &real } else { path }.with_extension("mtl");
            let add = |files: &mut Transaction| {
                let text = library_text(&materials, TextureNamer::new(path, path, files)?)?;
                files.add_or_reuse(&[(wanted.clone(), text)]).map(|mut paths| paths.remove(0))
            };
            Some(add(&mut files).map_err(at(&wanted))?)
        }
        _ => None,
    };
    finish(model, path, library.as_deref(), files).map(|()| library)
}

/// [`save`], with the materials going to `library`, which is replaced if it exists.
pub fn save_with_library(model: &Model, path: impl AsRef<Path>, library: impl AsRef<Path>) -> Result<(), SaveError> {
    let (path, library, mut files) = (path.as_ref(), library.as_ref(), Transaction::default());
    let destination = Destination::of(path).map_err(at(path))?;
    let mut stage = || {
        if Destination::of(library)? == destination {
            return Err(io::Error::other("the model and its library cannot be one file"));
        }
        let text = library_text(&materials_to_write(model), TextureNamer::new(path, library, &mut files)?)?;
        files.replace(library, |out| out.write_all(&text))
    };
    stage().map_err(at(library))?;
    finish(model, path, Some(library), files)
}

fn finish(model: &Model, path: &Path, library: Option<&Path>, mut files: Transaction) -> Result<(), SaveError> {
    let written = files.replace(path, |out| write::obj(model, &library_names(model, path, library)?, out));
    written.and_then(|()| files.commit()).map_err(at(path))
}

/// What the model at `path` calls its own library, and those that stay where they are.
fn library_names(model: &Model, path: &Path, library: Option<&Path>) -> io::Result<Vec<Vec<u8>>> {
    let mut names = Vec::new();
    if let Some(Destination::File(real)) = library.map(Destination::of).transpose()? {
        names.push(relative_name(&real, &folder_of(path)?)?);
    } else if library.is_some() || crate::output::is_stream(path) {
        return Ok(names);
    }
    let outside = model.materials().iter().filter_map(|material| material.outside_library.as_ref());
    for file in outside.map(|library| &library.file).collect::<IndexSet<_>>() {
        names.push(match file.is_on_disk() {
            true => relative_name(file.path(), &folder_of(path)?)?,
            false => file.path().as_os_str().as_encoded_bytes().into(),
        });
    }
    Ok(names)
}

/// Defining a material that a missing library has would hide the real one when that turns up.
fn materials_to_write(model: &Model) -> Vec<&Material> {
    let own = model.materials().iter().filter(|material| material.outside_library.is_none());
    own.filter(|material| material.is_defined() || model.missing_libraries.is_empty()).collect()
}

fn library_text(materials: &[&Material], mut namer: TextureNamer) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    write::mtl(materials.iter().copied(), &mut |map| namer.name_of(map), &mut text).map(|()| text)
}
