//! An OBJ material as the renderer reads it, in glTF's terms.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;

use glam::{Vec3, Vec4, Vec4Swizzles};
use image::imageops::{self, FilterType};
use serde_json::{Value, json};

use super::document::Document;
use super::linear;
use crate::image::Image;
use crate::legacy::MapSlot;
use crate::model::Material;
use crate::render::{Coverage, DrawnMap, Prepared, Use, tint};

pub type Found<'a> = (DrawnMap<'a>, &'a Arc<Prepared>);

/// The images that are in the document, by the maps that they were made of.
#[derive(Default)]
pub struct Images(HashMap<Vec<Option<*const Prepared>>, usize>);

/// `has_colors` says that vertex colours take the place of the diffuse one.
pub fn describe(
    material: &Material,
    maps: &[Found],
    has_colors: bool,
    document: &mut Document,
    images: &mut Images,
) -> io::Result<Value> {
    let [diffuse, opacity, emission, normal, roughness, metallic] = {
        use MapSlot::*;
        [Diffuse, Opacity, Emission, Normal, Roughness, Metallic]
            .map(|slot| maps.iter().find(|(map, _)| map.slot == slot))
    };
    let color = diffuse.map_or(material.diffuse(), |(_, image)| tint(material, image.mean_color));
    let base = if has_colors { Vec4::ONE } else { linear(color).extend(material.opacity()) };
    let has_highlight = material.illumination() >= 2 && material.specular().max_element() > 0.0;
    let own_roughness = material.roughness().unwrap_or(if has_highlight { material.implied_roughness() } else { 1.0 });
    let mut surface = json!({
        "baseColorFactor": base.to_array(),
        "roughnessFactor": roughness.map_or(own_roughness.clamp(0.0, 1.0), |_| 1.0),
        "metallicFactor": metallic.map_or(material.metallic().unwrap_or(0.0).clamp(0.0, 1.0), |_| 1.0),
    });
    let glow = if emission.is_some() && material.emission() == Vec3::ZERO { Vec3::ONE } else { material.emission() };
    let mut described = json!({"name": material.name().to_string(), "emissiveFactor": linear(glow).to_array()});

    let mut texture = |layers: &[Option<&Found>], merge| texture(layers, merge, document, images);
    let with_alpha = |[color, alpha]: [[u8; 4]; 2]| {
        [color[0], color[1], color[2], (u16::from(color[3]) * u16::from(alpha[3]) / 255) as u8]
    };
    texture(&[diffuse, opacity], with_alpha)?.into_iter().for_each(|it| surface["baseColorTexture"] = it);
    let packed = texture(&[roughness, metallic], |[rough, metal]| [255, rough[0], metal[0], 255])?;
    packed.into_iter().for_each(|it| surface["metallicRoughnessTexture"] = it);
    texture(&[emission], |[own, _]| own)?.into_iter().for_each(|it| described["emissiveTexture"] = it);
    if let Some((mut bumps, (map, _))) = texture(&[normal], |[own, _]| own)?.zip(normal) {
        bumps["scale"] = map.map.bump_multiplier().into();
        described["normalTexture"] = bumps;
    }
    described["pbrMetallicRoughness"] = surface;

    let coverage = [diffuse, opacity].into_iter().flatten().map(|(_, image)| image.coverage).max();
    described["alphaMode"] = match coverage {
        _ if material.opacity() < 1.0 => "BLEND",
        None | Some(Coverage::Opaque) => "OPAQUE",
        Some(Coverage::Cutout) => "MASK",
        Some(_) => "BLEND",
    }
    .into();
    if material.illumination() == 0 {
        document.use_extension("KHR_materials_unlit");
        described["extensions"] = json!({"KHR_materials_unlit": {}});
    }
    Ok(described)
}

/// Refers to one texture for one map or two, of which one that is absent counts as white. It is placed as the first is.
fn texture(
    layers: &[Option<&Found>],
    merge: fn([[u8; 4]; 2]) -> [u8; 4],
    document: &mut Document,
    images: &mut Images,
) -> io::Result<Option<Value>> {
    let Some((first, _)) = layers.iter().flatten().next() else { return Ok(None) };
    let key: Vec<_> = layers.iter().map(|layer| layer.map(|(_, image)| Arc::as_ptr(image))).collect();
    if !images.0.contains_key(&key) {
        let own_file = (layers.iter().flatten().count() == 1).then(|| unchanged_file(first)).flatten();
        let (bytes, kind) = own_file.map_or_else(|| merged(layers, merge).map(|png| (png, "image/png")), Ok)?;
        let view = document.add_bytes(bytes, None);
        images.0.insert(key.clone(), document.add("images", json!({"bufferView": view, "mimeType": kind}), false));
    }
    let wrap = if first.map.is_clamped() || first.tile.is_some() { glow::CLAMP_TO_EDGE } else { glow::REPEAT };
    let sampler = document.add("samplers", json!({"wrapS": wrap, "wrapT": wrap}), true);
    let mut reference =
        json!({"index": document.add("textures", json!({"source": images.0[&key], "sampler": sampler}), true)});
    let transform = first.transform();
    if transform != Vec4::new(1.0, 1.0, 0.0, 0.0) {
        // glTF counts `v` from the top.
        let offset = [transform.z, 1.0 - transform.y - transform.w];
        document.use_extension("KHR_texture_transform");
        reference["extensions"] =
            json!({"KHR_texture_transform": {"scale": transform.xy().to_array(), "offset": offset}});
    }
    Ok(Some(reference))
}

/// The map's own bytes, if glTF takes them and means the same by them.
fn unchanged_file(map: &DrawnMap) -> Option<(Vec<u8>, &'static str)> {
    let is_plain = matches!(map.treatment().usage, Use::Color | Use::Normals) && map.map.base_and_gain() == [0.0, 1.0];
    let bytes = is_plain.then(|| map.file.read().ok()).flatten()?;
    let format = image::guess_format(&bytes)
        .ok()
        .filter(|it| matches!(it, image::ImageFormat::Png | image::ImageFormat::Jpeg))?;
    Some((bytes, format.to_mime_type()))
}

fn merged(layers: &[Option<&Found>], merge: fn([[u8; 4]; 2]) -> [u8; 4]) -> io::Result<Vec<u8>> {
    let levels = [0, 1].map(|place| layers.get(place).copied().flatten().map(|(_, image)| &image.levels[0]));
    let (width, height) = levels.iter().flatten().map(|level| level.dimensions()).max().unwrap_or((1, 1));
    let levels = levels.map(|level| level.map(|level| imageops::resize(level, width, height, FilterType::Triangle)));
    let texel =
        |x, y| merge([0, 1].map(|it| levels[it].as_ref().map_or([u8::MAX; 4], |level| level[(x, height - 1 - y)].0)));
    let mut png = Vec::new();
    Image::from_fn(width, height, texel).write_png(&mut png).map_err(io::Error::other).map(|()| png)
}
