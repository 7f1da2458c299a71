//! Puts OBJ and MTL files in place, whole or not at all.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::error::printable_path;
use super::find::or_current;
use super::write;
use crate::model::Model;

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
/// work from the new place.
#[doc(alias = "glmWriteOBJ")]
pub fn save(model: &Model, path: impl AsRef<Path>) -> Result<Option<PathBuf>, SaveError> {
    let path = path.as_ref();
    if model.materials().is_empty() {
        return stage_model(model, path, None)?.replace().map(|()| None);
    }
    let text = library_text(model, path)?;
    let (library, is_new) = free_library_name(path, &text);
    let staged = stage_model(model, path, Some(&library))?;
    if is_new {
        Staged::new(&library, |out| out.write_all(&text))?.create()?;
    }
    let replaced = staged.replace();
    if replaced.is_err() && is_new {
        let _ = fs::remove_file(&library);
    }
    replaced.map(|()| Some(library))
}

/// [`save`], with the materials going to `library`, which is replaced if it exists.
pub fn save_with_library(model: &Model, path: impl AsRef<Path>, library: impl AsRef<Path>) -> Result<(), SaveError> {
    let (path, library) = (path.as_ref(), library.as_ref());
    let text = library_text(model, library)?;
    let (staged_library, staged) =
        (Staged::new(library, |out| out.write_all(&text))?, stage_model(model, path, Some(library))?);
    if staged_library.target == staged.target {
        return Err(at(library)(io::Error::other("the model and its library cannot be one file")));
    }
    staged_library.replace()?;
    staged.replace()
}

fn real_folder(file: &Path) -> io::Result<PathBuf> {
    or_current(file.parent().unwrap_or(file)).canonicalize()
}

/// The MTL text for a library in the folder of `beside`.
fn library_text(model: &Model, beside: &Path) -> Result<Vec<u8>, SaveError> {
    let mut text = Vec::new();
    real_folder(beside).and_then(|folder| write::mtl(model.materials(), &folder, &mut text)).map_err(at(beside))?;
    Ok(text)
}

/// The library's path, and whether it has yet to be written.
fn free_library_name(model_path: &Path, text: &[u8]) -> (PathBuf, bool) {
    let mut number = 1;
    loop {
        let mut name = model_path.file_stem().unwrap_or_default().to_owned();
        name.push(if number == 1 { ".mtl".into() } else { format!("-{number}.mtl") });
        let path = model_path.with_file_name(name);
        let is_same =
            |found: fs::Metadata| found.len() == text.len() as u64 && fs::read(&path).is_ok_and(|it| it == text);
        match path.symlink_metadata() {
            Err(_) => return (path, true),
            Ok(found) if found.is_file() && is_same(found.clone()) => return (path, false),
            Ok(_) => number += 1,
        }
    }
}

fn stage_model(model: &Model, path: &Path, library: Option<&Path>) -> Result<Staged, SaveError> {
    Staged::new(path, |out| {
        let library = library.map(|library| write::relative_name(library, &real_folder(path)?)).transpose()?;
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
