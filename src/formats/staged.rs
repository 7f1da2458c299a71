//! A file that is written, but not yet in its place.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::common::format::Format;
use super::common::outcome::Outcome;
use super::common::textures::TextureNamer;
use super::{ply, stl};
use crate::model::Model;
use crate::output::{self, Transaction};
use crate::source::File;

/// A finished file, and what there is to say about it. Unless it is [committed](Self::commit), nothing is left of it.
#[must_use]
pub struct Staged {
    files: Transaction,
    /// A stream cannot take anything back, so its bytes wait here.
    stream: Option<(PathBuf, Vec<u8>)>,
    left_out: Vec<String>,
    warnings: Vec<String>,
    left_behind: Vec<File>,
}

/// Writes a model under a temporary name, so that the caller can see what is lost before any file is replaced.
///
/// A PLY file takes its textures along as [an OBJ does](crate::obj::save). An OBJ itself is several files, and is refused
/// here.
pub fn stage(model: &Model, format: Format, path: impl AsRef<Path>) -> io::Result<Staged> {
    let (path, mut files) = (path.as_ref(), Transaction::default());
    let (mut textures, mut left_behind) = (ply::write::Textures::default(), Vec::new());
    if format == Format::Ply {
        let mut namer = TextureNamer::new(path, path, &mut files)?;
        textures = ply::write::Textures::of(model, &mut |map| namer.name_of(map))?;
        left_behind.extend(namer.left_behind);
    }
    let mut outcome = Outcome::default();
    let mut fill = |out: &mut dyn Write| {
        outcome = match format {
            Format::Stl => stl::write::write(model, out)?,
            Format::Ply => ply::write::write(model, &textures, out)?,
            #[cfg(feature = "gltf")]
            Format::Glb => super::gltf::write::write(model, out)?,
            other => {
                return Err(io::Error::new(io::ErrorKind::Unsupported, format!("{} cannot be staged", other.name())));
            }
        };
        Ok(())
    };
    let mut stream = output::is_stream(path).then(|| (path.to_owned(), Vec::new()));
    match &mut stream {
        Some((_, bytes)) => fill(bytes)?,
        None => files.replace(path, fill)?,
    }
    Ok(Staged { files, stream, left_out: outcome.described(), warnings: outcome.warnings, left_behind })
}

impl Staged {
    /// What the format could not hold, as phrases that are safe for a terminal.
    pub fn left_out(&self) -> &[String] {
        &self.left_out
    }

    /// What went wrong, such as a texture that could not be decoded.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The textures that it names where they are; see [`obj::left_behind`](crate::obj::left_behind).
    pub fn left_behind(&self) -> &[File] {
        &self.left_behind
    }

    /// Puts the file in its place.
    pub fn commit(mut self) -> io::Result<()> {
        if let Some((path, bytes)) = &self.stream {
            self.files.replace(path, |out| out.write_all(bytes))?;
        }
        self.files.commit()
    }
}
