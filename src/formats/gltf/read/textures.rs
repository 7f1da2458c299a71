//! The textures of one material, as maps.
//!
//! A model has one set of texture coordinates, and a map can only scale and shift them. So the material's first texture
//! chooses the set, and any rotation of its own is applied to the coordinates.

use glam::{Affine2, Mat2, Vec2};
use gltf::json::texture::WrappingMode;
use serde_json::Value;

use super::document::{Document, entry, index_in, numbers, valid};
use super::images::Images;
use super::warn;
use crate::formats::common::error::{FaultLog, ReadError};
use crate::model::{MapKind, OptionValue, TextureMap, widened};

/// glTF counts `v` from the top, and a model from the bottom. It is its own inverse.
pub const FLIP: Affine2 = Affine2 { matrix2: Mat2::from_cols(Vec2::X, Vec2::NEG_Y), translation: Vec2::Y };

pub struct Textures<'a, 'b> {
    pub document: &'b Document<'a>,
    pub images: &'b mut Images<'a>,
    pub faults: &'b mut FaultLog,
    /// The material, for messages.
    pub label: String,
    /// The set of coordinates and what is applied to them, once the first texture has chosen.
    pub coordinates: Option<(u32, Affine2)>,
    pub maps: Vec<TextureMap>,
}

impl Textures<'_, '_> {
    /// Adds a map, if `info` refers to a texture that can be used.
    pub fn add(&mut self, kind: MapKind, info: &Value) -> Result<Option<&mut TextureMap>, ReadError> {
        let Some(index) = index_in(&info["index"]) else { return Ok(None) };
        let (root, described) = (&self.document.root, &self.document.json["textures"][index.value()]);
        let texture = entry(&root.textures, index, "texture")?;
        // Without either it is in an extension that has been warned of.
        let source =
            index_in(&described["source"]).or(index_in(&described["extensions"]["EXT_texture_webp"]["source"]));
        let Some(source) = source else { return Ok(None) };

        let (set, transform) = placement(info);
        let first = if is_upright(transform) { Affine2::IDENTITY } else { transform };
        let (chosen, applied) = *self.coordinates.get_or_insert((set, first));
        let rest = if transform == applied { Affine2::IDENTITY } else { FLIP * transform * applied.inverse() * FLIP };
        if set != chosen || !rest.is_finite() || !is_upright(rest) {
            // Occlusion often has a set of its own, and is not drawn anyway.
            if kind != MapKind::Occlusion {
                let (label, number) = (&self.label, index.value());
                warn(self.faults, || {
                    format!("{label} has other coordinates for texture {number} than for its first; skipped")
                });
            }
            return Ok(None);
        }

        let mut map = TextureMap::of_kind(kind);
        (map.file_name, map.file) = self.images.get(source, self.faults)?;
        let scale = Vec2::new(rest.matrix2.x_axis.x, rest.matrix2.y_axis.y);
        for (flag, value, usual) in [("-s", scale, Vec2::ONE), ("-o", rest.translation, Vec2::ZERO)] {
            if value != usual {
                set_numbers(&mut map, flag, &value.to_array());
            }
        }
        if let Some(sampler) = texture.sampler {
            let sampler = entry(&root.samplers, sampler, "sampler")?;
            let modes = [valid(&sampler.wrap_s), valid(&sampler.wrap_t)];
            if modes.contains(&Some(WrappingMode::MirroredRepeat)) {
                warn(self.faults, || {
                    format!("texture {} repeats mirrored, and is read as repeating plainly", index.value())
                });
            }
            if modes == [Some(WrappingMode::ClampToEdge); 2] {
                map = map.with_clamp(true);
            }
        }
        Ok(Some(self.maps.push_mut(map)))
    }

    /// Adds a map of one value, which is one channel of the texture times a factor.
    pub fn add_channel(&mut self, kind: MapKind, info: &Value, channel: &str, factor: f32) -> Result<(), ReadError> {
        if factor > 0.0
            && let Some(map) = self.add(kind, info)?
        {
            map.set_option("-imfchan", OptionValue::Word(channel.as_bytes().into()));
            if factor != 1.0 {
                set_numbers(map, "-mm", &[0.0, factor]);
            }
        }
        Ok(())
    }
}

pub fn set_numbers(map: &mut TextureMap, flag: &'static str, numbers: &[f32]) {
    map.set_option(flag, OptionValue::Numbers(numbers.iter().copied().map(widened).collect()));
}

/// The set of coordinates that a texture uses, and its `KHR_texture_transform`.
fn placement(info: &Value) -> (u32, Affine2) {
    let transform = &info["extensions"]["KHR_texture_transform"];
    let set = transform["texCoord"].as_u64().or(info["texCoord"].as_u64()).unwrap_or(0);
    let pair = |key: &str, default| Vec2::from(numbers(&transform[key], [default; 2]).map(|it| it as f32));
    let angle = transform["rotation"].as_f64().unwrap_or(0.0) as f32;
    (
        set.try_into().unwrap_or(u32::MAX),
        Affine2::from_scale_angle_translation(pair("scale", 1.0), -angle, pair("offset", 0.0)),
    )
}

/// Whether it only scales and shifts.
fn is_upright(transform: Affine2) -> bool {
    let (x, y) = (transform.matrix2.x_axis, transform.matrix2.y_axis);
    x.y.abs() <= 1e-5 * x.x.abs() && y.x.abs() <= 1e-5 * y.y.abs()
}
