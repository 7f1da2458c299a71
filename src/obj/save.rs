//! Puts OBJ and MTL files in place, whole or not at all.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ffi::OsStr;
use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::write;
use crate::model::{Model, TextureMap};
use crate::source::{File, or_current};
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
/// work from the new place, and a texture from memory or a zip is written beside the library, under a free name too.
#[doc(alias = "glmWriteOBJ")]
pub fn save(model: &Model, path: impl AsRef<Path>) -> Result<Option<PathBuf>, SaveError> {
    let path = path.as_ref();
    if model.materials().is_empty() {
        return stage_model(model, path, None)?.replace().map(|()| None);
    }
    let mut additions = Additions::default();
    let text = library_text(model, path, &mut additions)?;
    let library = additions.add(&path.with_extension("mtl"), &text)?;
    stage_model(model, path, Some(&library))?.replace()?;
    additions.keep();
    Ok(Some(library))
}

/// [`save`], with the materials going to `library`, which is replaced if it exists.
pub fn save_with_library(model: &Model, path: impl AsRef<Path>, library: impl AsRef<Path>) -> Result<(), SaveError> {
    let (path, library) = (path.as_ref(), library.as_ref());
    let mut additions = Additions::default();
    let text = library_text(model, library, &mut additions)?;
    let (staged_library, staged) =
        (Staged::new(library, |out| out.write_all(&text))?, stage_model(model, path, Some(library))?);
    if staged_library.target == staged.target {
        return Err(at(library)(io::Error::other("the model and its library cannot be one file")));
    }
    staged_library.replace()?;
    additions.keep();
    staged.replace()
}

fn real_folder(file: &Path) -> io::Result<PathBuf> {
    or_current(file.parent().unwrap_or(file)).canonicalize()
}

/// The MTL text for a library in the folder of `beside`.
fn library_text(model: &Model, beside: &Path, additions: &mut Additions) -> Result<Vec<u8>, SaveError> {
    let (folder, mut text) = (real_folder(beside).map_err(at(beside))?, Vec::new());
    let mut copies = HashMap::<File, PathBuf>::new();
    let mut name_of = |map: &TextureMap| match map.file() {
        None => Ok(map.file_name().as_bytes().into()),
        Some(file) if file.is_on_disk() => relative_name(file.path(), &folder),
        Some(file) => match copies.entry(file.identity()) {
            Entry::Occupied(copy) => relative_name(copy.get(), &folder),
            Entry::Vacant(copy) => {
                let bytes = file.read().map_err(|error| io::Error::other(format!("{file}: {error}")))?;
                let path = additions.add(&folder.join(name_for_copy(file)), &bytes).map_err(io::Error::other)?;
                relative_name(copy.insert(path), &folder)
            }
        },
    };
    write::mtl(model.materials(), &mut name_of, &mut text).map_err(at(beside))?;
    Ok(text)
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
    let Some(path) = pathdiff::diff_paths(&file, folder).filter(|path| path.is_relative()) else {
        return Ok(file.into_os_string().into_encoded_bytes());
    };
    Ok(path.iter().map(|step| step.as_encoded_bytes()).collect::<Vec<_>>().join(&b'/'))
}

/// New files that a model needs, which are removed again unless it gets saved.
#[derive(Default)]
struct Additions(Vec<PathBuf>);

impl Additions {
    /// The first of `a.mtl`, `a-2.mtl` and so on that has these bytes, or was free and has them now.
    fn add(&mut self, wanted: &Path, bytes: &[u8]) -> Result<PathBuf, SaveError> {
        let (mut path, mut number) = (wanted.to_owned(), 1);
        while let Ok(found) = path.symlink_metadata() {
            if found.is_file() && found.len() == bytes.len() as u64 && fs::read(&path).is_ok_and(|it| it == bytes) {
                return Ok(path);
            }
            number += 1;
            let mut stem = wanted.file_stem().unwrap_or_default().to_owned();
            stem.push(format!("-{number}"));
            path = wanted.with_file_name(stem).with_added_extension(wanted.extension().unwrap_or_default());
        }
        Staged::new(&path, |out| out.write_all(bytes))?.create()?;
        self.0.push(path.clone());
        Ok(path)
    }

    fn keep(mut self) {
        self.0.clear();
    }
}

impl Drop for Additions {
    fn drop(&mut self) {
        self.0.iter().for_each(|path| _ = fs::remove_file(path));
    }
}

fn stage_model(model: &Model, path: &Path, library: Option<&Path>) -> Result<Staged, SaveError> {
    Staged::new(path, |out| {
        let library = library.map(|library| relative_name(library, &real_folder(path)?)).transpose()?;
        write::obj(model, library.as_deref(), out)
    })
}

/// A finished file beside its target, which is removed unless it is moved into place.
struct Staged {
    file: NamedTempFile,
    target: PathBuf,
}

impl Staged {
    fn new(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<Self, SaveError> {
        let stage = || {
            // A link is written through, not replaced.
            let target = path
                .canonicalize()
                .or_else(|_| Ok::<_, io::Error>(real_folder(path)?.join(path.file_name().unwrap_or_default())))?;
            let existing = target.metadata().ok();
            if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
                return Err(io::Error::other("it is not a regular file"));
            }
            let mut builder = tempfile::Builder::new();
            // Temporary files are private by default, and this one should end up like any other.
            #[cfg(unix)]
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
            let file = builder.tempfile_in(real_folder(&target)?)?;
            let mut out = BufWriter::with_capacity(1 << 16, file.as_file());
            fill(&mut out)?;
            out.into_inner()?.sync_all()?;
            if let Some(existing) = existing {
                file.as_file().set_permissions(existing.permissions())?;
            }
            Ok(Self { file, target })
        };
        stage().map_err(at(path))
    }

    fn replace(self) -> Result<(), SaveError> {
        self.file.persist(&self.target).map(drop).map_err(|failure| at(&self.target)(failure.error))
    }

    fn create(self) -> Result<(), SaveError> {
        self.file.persist_noclobber(&self.target).map(drop).map_err(|failure| at(&self.target)(failure.error))
    }
}
