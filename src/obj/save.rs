//! Puts OBJ and MTL files in place, whole or not at all.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::write;
use crate::model::{Material, Model, TextureMap};
use crate::output::{Destination, Transaction, real_folder};
use crate::source::File;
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
/// first of `a.mtl`, `a-2.mtl` and so on that is free or already has just the right text. Texture paths are made to
/// work from the new place, and a texture from memory, a zip or another drive is written beside the library, under a
/// free name too.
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
                let text = library_text(&materials, &real_folder(&real)?, files)?;
                add_or_reuse(&wanted, &text, files)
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
        let text = library_text(&materials_to_write(model), &folder_of(library)?, &mut files)?;
        files.replace(library, |out| out.write_all(&text))
    };
    stage().map_err(at(library))?;
    finish(model, path, Some(library), files)
}

fn finish(model: &Model, path: &Path, library: Option<&Path>, mut files: Transaction) -> Result<(), SaveError> {
    let written = files.replace(path, |out| {
        let name = |library: &Path| match Destination::of(library)? {
            Destination::File(real) => relative_name(&real, &folder_of(path)?).map(Some),
            _ => Ok(None),
        };
        write::obj(model, library.map(name).transpose()?.flatten().as_deref(), out)
    });
    written.and_then(|()| files.commit()).map_err(at(path))
}

/// Where the names in a file count from: the real file's folder or, for a stream, the current one.
fn folder_of(path: &Path) -> io::Result<PathBuf> {
    match Destination::of(path)? {
        Destination::File(real) => real_folder(&real),
        _ => Path::new(".").canonicalize(),
    }
}

/// Defining a material that a missing library has would hide the real one when that turns up.
fn materials_to_write(model: &Model) -> Vec<&Material> {
    model.materials().iter().filter(|material| material.is_defined() || model.missing_libraries.is_empty()).collect()
}

/// The MTL text for a library in a canonical folder.
fn library_text(materials: &[&Material], folder: &Path, files: &mut Transaction) -> io::Result<Vec<u8>> {
    let mut copies = HashMap::<File, PathBuf>::new();
    let mut name_of_file = |file: &File| match copies.entry(file.identity()) {
        _ if file.is_on_disk() && !is_on_another_drive(file.path(), folder) => relative_name(file.path(), folder),
        Entry::Occupied(copy) => relative_name(copy.get(), folder),
        Entry::Vacant(copy) => {
            let bytes = file.read().map_err(|error| io::Error::other(format!("{file}: {error}")))?;
            relative_name(copy.insert(add_or_reuse(&folder.join(name_for_copy(file)), &bytes, files)?), folder)
        }
    };
    let mut name_of = |map: &TextureMap| {
        let mut names = Vec::new();
        for (tile, file) in &map.tiles {
            names.push(tile.pattern_of(&name_of_file(file)?, map.file_name()));
        }
        names.dedup();
        match (&names[..], map.file()) {
            ([], None) => Ok(map.file_name().as_bytes().into()),
            ([], Some(file)) => name_of_file(file),
            ([pattern], _) => Ok(pattern.clone()),
            _ => Err(io::Error::other(format!("other files have the names of the tiles of '{}'", map.file_name()))),
        }
    };
    let mut text = Vec::new();
    write::mtl(materials.iter().copied(), &mut name_of, &mut text).map(|()| text)
}

fn add_or_reuse(wanted: &Path, bytes: &[u8], files: &mut Transaction) -> io::Result<PathBuf> {
    files.add(wanted, bytes, |existing| fs::read(existing).is_ok_and(|existing| existing == bytes))
}

/// A zip must not be able to plant a file that another program would run or obey, so only an image keeps its name.
fn name_for_copy(file: &File) -> PathBuf {
    const IMAGES: &str = "png jpg jpeg tga bmp ppm pgm tif tiff webp gif dds exr hdr psd";
    let name = Path::new(file.path().file_name().unwrap_or_default());
    let is_image = |extension: &OsStr| IMAGES.split(' ').any(|image| extension.eq_ignore_ascii_case(image));
    if name.extension().is_some_and(is_image) { name.into() } else { name.with_added_extension("texture") }
}

/// The way from a canonical folder to a file, with forward slashes.
fn relative_name(file: &Path, folder: &Path) -> io::Result<Vec<u8>> {
    let context = |error: io::Error| io::Error::new(error.kind(), format!("{}: {error}", printable_path(file)));
    // Only the folder is resolved, so that a file which is a link keeps its name.
    let file = real_folder(file).map_err(context)?.join(file.file_name().unwrap_or_default());
    let path = pathdiff::diff_paths(&file, folder).filter(|_| !is_on_another_drive(&file, folder));
    let name = path.as_deref().unwrap_or(dunce::simplified(&file)).as_os_str().as_encoded_bytes().iter();
    Ok(name.map(|&byte| if std::path::is_separator(byte.into()) { b'/' } else { byte }).collect())
}

/// Then no relative path leads to it.
fn is_on_another_drive(file: &Path, folder: &Path) -> bool {
    real_folder(file).is_ok_and(|real| real.components().next() != folder.components().next())
}
