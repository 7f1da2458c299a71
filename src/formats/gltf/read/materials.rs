//! glTF's materials in the terms of MTL, with its statements for physically based ones.

use std::collections::HashMap;

use glam::{Affine2, Vec3, Vec4, Vec4Swizzles};
use gltf::json::material::AlphaMode;
use gltf::json::{Index, Material as Described};
use serde_json::Value;

use super::document::{Document, entry, numbers, valid};
use super::images::Images;
use super::textures::{FLIP, Textures, set_numbers};
use super::{Names, warn};
use crate::formats::common::error::{FaultLog, ReadError, quoted};
use crate::formats::gltf::color::srgb;
use crate::formats::gltf::phong::Phong;
use crate::model::{MapKind, Material, Property, Stated};

/// What a material asks of the vertices that have it.
#[derive(Clone, Copy)]
pub struct Paint {
    /// Linear. It multiplies their colours.
    pub color: Vec3,
    pub texcoord_set: u32,
    /// From that set to the model's texture coordinates.
    pub texcoord_transform: Affine2,
}

const UNPAINTED: Paint = Paint { color: Vec3::ONE, texcoord_set: 0, texcoord_transform: FLIP };

struct Converted {
    /// `None` if it stands in for the lack of one.
    material: Option<Material>,
    paint: Paint,
    is_blended: bool,
}

/// The materials that the scene uses, in order of first use.
pub struct Materials<'a> {
    document: &'a Document<'a>,
    images: Images<'a>,
    converted: HashMap<usize, Converted>,
    /// For a material of the file and the bits of an alpha, its place in `list`.
    places: HashMap<(usize, u32), u32>,
    list: Vec<Material>,
    names: Names,
}

impl<'a> Materials<'a> {
    pub fn new(document: &'a Document<'a>, images: Images<'a>) -> Self {
        let (converted, places, list, names) = Default::default();
        Self { document, images, converted, places, list, names }
    }

    pub fn paint(&mut self, index: Option<Index<Described>>, faults: &mut FaultLog) -> Result<Paint, ReadError> {
        let Some(index) = index else { return Ok(UNPAINTED) };
        if !self.converted.contains_key(&index.value()) {
            let converted = self.convert(index, faults)?;
            self.converted.insert(index.value(), converted);
        }
        Ok(self.converted[&index.value()].paint)
    }

    /// The model's material for one that [`paint`](Self::paint) has seen. A model's vertices have no alpha, so the
    /// material takes the middle of theirs.
    pub fn index(
        &mut self,
        index: Option<Index<Described>>,
        [min, max]: [f32; 2],
        faults: &mut FaultLog,
    ) -> Option<u32> {
        let number = index?.value();
        let Converted { material, is_blended, .. } = self.converted.get(&number)?;
        let (material, alpha) = (material.as_ref()?, if *is_blended { min.midpoint(max) } else { 1.0 });
        if *is_blended && max - min > 0.01 {
            warn(faults, || {
                format!("material {number} is on vertices whose alphas differ; one alpha is used for them all")
            });
        }
        Some(*self.places.entry((number, alpha.to_bits())).or_insert_with(|| {
            let name = self.names.unique(self.document.root.materials[number].name.as_deref(), "material");
            let own = self.list.push_mut(Material { name: name.as_bytes().into(), ..material.clone() });
            if alpha < 1.0 {
                set(own, Property::Dissolve, &[material.opacity() * alpha]);
            }
            self.list.len() as u32 - 1
        }))
    }

    pub fn finish(self) -> Vec<Material> {
        self.list
    }

    fn convert(&mut self, index: Index<Described>, faults: &mut FaultLog) -> Result<Converted, ReadError> {
        let (document, number) = (self.document, index.value());
        let (described, json) =
            (entry(&document.root.materials, index, "material")?, &document.json["materials"][number]);
        let label =
            format!("material {}", described.name.as_ref().map_or(number.to_string(), |it| quoted(it.as_bytes())));
        let mut textures =
            Textures { document, images: &mut self.images, faults, label, coordinates: None, maps: Vec::new() };
        let mut material = Material {
            defined: true,
            is_literal: true,
            is_single_sided: !described.double_sided,
            ..Material::default()
        };
        let (extensions, phong) = (&json["extensions"], Phong::read(json));

        let glossy = extensions.get("KHR_materials_pbrSpecularGlossiness");
        let (factor, texture) = match glossy {
            Some(glossy) => (&glossy["diffuseFactor"], &glossy["diffuseTexture"]),
            None => {
                (&json["pbrMetallicRoughness"]["baseColorFactor"], &json["pbrMetallicRoughness"]["baseColorTexture"])
            }
        };
        let base = Vec4::from(numbers(factor, [1.0; 4]).map(|it| it.clamp(0.0, 1.0) as f32));
        set(&mut material, Property::Diffuse, &srgb(base.xyz()).to_array());
        let mode = valid(&described.alpha_mode).unwrap_or(AlphaMode::Opaque);
        let cutoff = if mode == AlphaMode::Mask { described.alpha_cutoff.map_or(0.5, |it| it.0) } else { 0.0 };
        let opacity = if mode == AlphaMode::Blend { base.w } else { f32::from(base.w >= cutoff) };
        if opacity < 1.0 {
            set(&mut material, Property::Dissolve, &[opacity]);
        }
        if let Some(map) = textures.add(MapKind::Diffuse, texture)?.filter(|_| mode != AlphaMode::Blend) {
            map.alpha_cutoff = Some(if cutoff > 0.0 { (255.0 * cutoff / base.w).ceil() as u8 } else { 0 });
        }

        if extensions.get("KHR_materials_unlit").is_some() {
            set(&mut material, Property::Illumination, &[0.0]);
        } else {
            match glossy {
                Some(glossy) => set_glossiness(glossy, &mut material, &mut textures)?,
                None => set_roughness(json, phong.as_ref(), &mut material, &mut textures)?,
            }
            set_details(json, &mut material, &mut textures)?;
        }
        material.maps = textures.maps;
        let (texcoord_set, applied) = textures.coordinates.unwrap_or((0, Affine2::IDENTITY));
        let is_placeholder = phong.is_some_and(|it| it.is_placeholder) && material.maps.is_empty() && opacity == 1.0;
        Ok(Converted {
            material: (!is_placeholder).then_some(material),
            paint: Paint { color: base.xyz(), texcoord_set, texcoord_transform: FLIP * applied },
            is_blended: mode == AlphaMode::Blend,
        })
    }
}

fn set_roughness(
    json: &Value,
    phong: Option<&Phong>,
    material: &mut Material,
    textures: &mut Textures,
) -> Result<(), ReadError> {
    let (surface, specular) = (&json["pbrMetallicRoughness"], &json["extensions"]["KHR_materials_specular"]);
    let (roughness, metallic) = (fraction(&surface["roughnessFactor"]), fraction(&surface["metallicFactor"]));
    let packed = &surface["metallicRoughnessTexture"];
    if phong.is_none_or(|phong| phong.is_physical) || packed.is_object() {
        set(material, Property::Roughness, &[roughness]);
        set(material, Property::Metallic, &[metallic]);
        textures.add_channel(MapKind::Roughness, packed, "g", roughness)?;
        textures.add_channel(MapKind::Metallic, packed, "b", metallic)?;
    }
    textures.add(MapKind::Specular, &specular["specularColorTexture"])?;
    if let Some(phong) = phong {
        set(material, Property::Ambient, &phong.ambient.to_array());
        set(material, Property::Specular, &phong.specular.to_array());
        set(material, Property::Shininess, &[phong.shininess]);
        set(material, Property::Illumination, &[phong.illumination.max(1) as f32]);
        return Ok(());
    }
    // The highlight for OpenGL's own lighting, and for programs that know no `Pr`.
    let (roughness, metallic) = if packed.is_object() { (MEAN_TEXEL * roughness, 0.0) } else { (roughness, metallic) };
    let tint =
        srgb(color(&specular["specularColorFactor"], 1.0) * fraction(&specular["specularFactor"])).min(Vec3::ONE);
    let highlight = (0.5 * tint).lerp(material.diffuse(), metallic) * (1.0 - roughness);
    set_highlight(material, highlight, roughness);
    Ok(())
}

fn set_glossiness(glossy: &Value, material: &mut Material, textures: &mut Textures) -> Result<(), ReadError> {
    let has_map = textures.add(MapKind::Specular, &glossy["specularGlossinessTexture"])?.is_some();
    let glossiness = fraction(&glossy["glossinessFactor"]) * if has_map { MEAN_TEXEL } else { 1.0 };
    set_highlight(material, srgb(color(&glossy["specularFactor"], 1.0)).min(Vec3::ONE), 1.0 - glossiness);
    Ok(())
}

/// What a map of roughness or glossiness is taken to hold, where one number must stand for it.
const MEAN_TEXEL: f32 = 0.5;

/// The inverse of [`Material::implied_roughness`].
fn set_highlight(material: &mut Material, color: Vec3, roughness: f32) {
    set(material, Property::Specular, &color.to_array());
    set(material, Property::Shininess, &[(2.0 / roughness.powi(4) - 2.0).clamp(0.0, 1000.0).round()]);
}

/// Emission, normals, refraction and occlusion, which both kinds of lit material have.
fn set_details(json: &Value, material: &mut Material, textures: &mut Textures) -> Result<(), ReadError> {
    let extensions = &json["extensions"];
    let strength = finite(&extensions["KHR_materials_emissive_strength"]["emissiveStrength"]).unwrap_or(1.0);
    let emission = srgb(color(&json["emissiveFactor"], 0.0) * strength);
    if emission != Vec3::ZERO {
        set(material, Property::Emission, &emission.to_array());
        textures.add(MapKind::Emission, &json["emissiveTexture"])?;
    }
    if let Some(map) = textures.add(MapKind::Normal, &json["normalTexture"])?
        && let Some(scale) = finite(&json["normalTexture"]["scale"]).filter(|&scale| scale != 1.0)
    {
        set_numbers(map, "-bm", &[scale]);
    }
    if let Some(index) = finite(&extensions["KHR_materials_ior"]["ior"]) {
        set(material, Property::RefractionIndex, &[index]);
    }
    textures.add_channel(MapKind::Occlusion, &json["occlusionTexture"], "r", 1.0)
}

fn set(material: &mut Material, property: Property, numbers: &[f32]) {
    material.properties.set(Stated::new(property, numbers));
}

fn finite(value: &Value) -> Option<f32> {
    value.as_f64().map(|it| it as f32).filter(|it| it.is_finite())
}

/// A factor from 0 to 1, which is 1 unless it is stated.
fn fraction(value: &Value) -> f32 {
    finite(value).map_or(1.0, |it| it.clamp(0.0, 1.0))
}

fn color(value: &Value, default: f64) -> Vec3 {
    numbers(value, [default; 3]).map(|it| it as f32).into()
}
