//! The images of a document, as files that a texture map can hold.

use std::collections::HashMap;
use std::path::Path;

use gltf::json::{Image, Index};

use super::buffers::{Buffers, data_of, decoded, find};
use super::document::entry;
use super::{LINE, Names};
use crate::formats::common::error::{Fault, FaultLog, LoadErrorKind, ReadError, quoted};
use crate::formats::common::neighbours::Neighbours;
use crate::model::Name;
use crate::source::File;

/// No system allows a longer path.
const MAX_NAME_BYTES: usize = 4096;

/// What to call an image, and its file if it was found.
type Found = (Name, Option<File>);

pub struct Images<'a> {
    buffers: &'a Buffers<'a>,
    neighbours: Option<Neighbours<'a>>,
    model_path: &'a Path,
    found: HashMap<usize, Found>,
    /// The images in the buffer views, which several may share.
    in_views: HashMap<usize, Found>,
    copied_bytes: u64,
    names: Names,
}

impl<'a> Images<'a> {
    pub fn new(buffers: &'a Buffers<'a>, neighbours: Option<Neighbours<'a>>, model_path: &'a Path) -> Self {
        let (found, in_views, names) = Default::default();
        Self { buffers, neighbours, model_path, found, in_views, copied_bytes: 0, names }
    }

    pub fn get(&mut self, index: Index<Image>, faults: &mut FaultLog) -> Result<Found, ReadError> {
        if let Some(found) = self.found.get(&index.value()) {
            return Ok(found.clone());
        }
        let found = self.load(index, faults)?;
        self.found.insert(index.value(), found.clone());
        Ok(found)
    }

    fn load(&mut self, index: Index<Image>, faults: &mut FaultLog) -> Result<Found, ReadError> {
        let image = entry(&self.buffers.document.root.images, index, "image")?;
        if let Some(view) = image.buffer_view {
            if let Some(found) = self.in_views.get(&view.value()) {
                return Ok(found.clone());
            }
            let (bytes, _) = self.buffers.view(view)?;
            self.copied_bytes += bytes.len() as u64;
            if self.copied_bytes > self.buffers.total_bytes {
                return Err(
                    LoadErrorKind::TooLarge("its images overlap, and together are larger than it is".into()).into()
                );
            }
            let found = self.embedded(image, bytes.into());
            self.in_views.insert(view.value(), found.clone());
            return Ok(found);
        }
        let uri = image.uri.as_deref().unwrap_or("data:");
        match data_of(uri) {
            Some(Ok(bytes)) => Ok(self.embedded(image, bytes)),
            Some(Err(cause)) => {
                faults.report(Fault::MissingTexture, LINE, || format!("image {} {cause}", index.value()));
                Ok((format!("image-{}", index.value()).as_bytes().into(), None))
            }
            None => {
                let (mut name, file) = (decoded(uri), find(uri, self.neighbours.as_mut()));
                // Each map has a copy of the name.
                name.truncate(MAX_NAME_BYTES);
                if file.is_none() {
                    faults.report(Fault::MissingTexture, LINE, || format!("texture {} not found", quoted(&name)));
                }
                Ok((name[..].into(), file))
            }
        }
    }

    /// A copy may be written under its name, so that has only plain letters, and the extension that its bytes call for.
    fn embedded(&mut self, image: &Image, bytes: Vec<u8>) -> Found {
        let extension = image::guess_format(&bytes).ok().and_then(|it| it.extensions_str().first()).unwrap_or(&"bin");
        let wanted = image.name.as_deref().and_then(|name| Path::new(name).file_stem()).or(self.model_path.file_stem());
        let wanted = wanted.unwrap_or_default().to_string_lossy();
        let plain: String = wanted.chars().take(50).map(|it| if it.is_alphanumeric() { it } else { '_' }).collect();
        // `model.png` is left free for a picture of the model.
        let suffix = if image.name.is_some() { "" } else { "_texture" };
        let stem = self.names.unique(Some(format!("{plain}{suffix}").trim_matches('_')), "texture");
        let name = format!("{stem}.{extension}");
        (name.as_bytes().into(), Some(File::embedded(self.model_path, &name, bytes)))
    }
}
