//! The maps of a material as glTF's textures.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;

use glam::Vec2;
use serde_json::{Value, json};

use super::document::{CLAMP_TO_EDGE, Document, REPEAT};
use super::merge::{Merge, Placement};
use crate::material::{BoundMap, DecodedMap, MapImage, MapUsage};

/// The texels of all merged images together. Each may take a quarter of what is left.
const MAX_MERGED_TEXELS: u64 = 128 << 20;

/// The images that a merged one is made of and, where that matters to its texels, their placements and its own.
type Key = ([Option<*const MapImage>; 2], Vec<([u32; 4], [bool; 2])>);

/// The images that are in the document.
#[derive(Default)]
pub struct Textures {
    images: HashMap<Key, usize>,
    merged_texels: u64,
    /// Whether a merged image has fewer texels than its maps call for.
    pub has_lost_detail: bool,
}

impl Textures {
    /// Refers to one texture for one map or two. `used` is the box round the texture coordinates of the faces.
    pub fn add(
        &mut self,
        layers: [Option<&DecodedMap>; 2],
        combine: fn([[u8; 4]; 2]) -> [u8; 4],
        used: [Vec2; 2],
        document: &mut Document,
    ) -> io::Result<Option<Value>> {
        let present: Vec<&DecodedMap> = layers.into_iter().flatten().collect();
        let (Some(first), Some(last)) = (present.first(), present.last()) else { return Ok(None) };
        let own = [Placement::of(first), Placement::of(last)];
        let placement = Placement::common(own, used);
        let placements =
            if own[0] == own[1] { Vec::new() } else { [own[0], own[1], placement].map(Placement::bits).into() };
        let key = (layers.map(|layer| layer.map(|(_, image)| Arc::as_ptr(image))), placements);
        if !self.images.contains_key(&key) {
            let (bytes, kind) = match (present.len() == 1).then(|| unchanged_file(&first.0)).flatten() {
                Some(file) => file,
                None => (self.merged(&Merge { layers, placement, combine })?, "image/png"),
            };
            let view = document.add_bytes(bytes, None);
            self.images.insert(key.clone(), document.add("images", json!({"bufferView": view, "mimeType": kind})));
        }
        let [s, t] = placement.is_clamped.map(|is_clamped| if is_clamped { CLAMP_TO_EDGE } else { REPEAT });
        let sampler = document.add_once("samplers", json!({"wrapS": s, "wrapT": t}));
        let texture = document.add_once("textures", json!({"source": self.images[&key], "sampler": sampler}));
        let (mut reference, Placement { scale, offset, .. }) = (json!({"index": texture}), placement);
        if scale != Vec2::ONE || offset != Vec2::ZERO {
            // glTF counts `v` from the top.
            let offset = [offset.x, 1.0 - scale.y - offset.y];
            document.use_extension("KHR_texture_transform");
            reference["extensions"] = json!({"KHR_texture_transform": {"scale": scale.to_array(), "offset": offset}});
        }
        Ok(Some(reference))
    }

    fn merged(&mut self, merge: &Merge) -> io::Result<Vec<u8>> {
        let size = merge.size_within(MAX_MERGED_TEXELS.saturating_sub(self.merged_texels) / 4);
        self.merged_texels += size.as_u64vec2().element_product();
        self.has_lost_detail |= size != merge.full_size();
        merge.png(size)
    }
}

/// The map's own bytes, if glTF takes them and means the same by them.
fn unchanged_file(map: &BoundMap) -> Option<(Vec<u8>, &'static str)> {
    let is_plain =
        matches!(map.conversion().usage, MapUsage::Color | MapUsage::Normals) && map.map.base_and_gain() == [0.0, 1.0];
    let bytes = is_plain.then(|| map.file.read().ok()).flatten()?;
    let format = image::guess_format(&bytes)
        .ok()
        .filter(|it| matches!(it, image::ImageFormat::Png | image::ImageFormat::Jpeg))?;
    Some((bytes, format.to_mime_type()))
}
