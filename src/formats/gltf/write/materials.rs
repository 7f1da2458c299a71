//! An OBJ material as the renderer reads it, in glTF's terms.

use std::io;

use glam::{Vec2, Vec3, Vec4};
use serde_json::{Value, json};

use super::document::Document;
use super::textures::Textures;
use crate::formats::gltf::color::{linear, unbounded_linear};
use crate::formats::gltf::phong::Phong;
use crate::material::{AlphaMode, DecodedMap, MapSlot, colors};
use crate::model::Material;

/// A material as one primitive has it.
pub struct Appearance<'a> {
    pub material: &'a Material,
    /// Whether the primitive has none, and `material` is the default.
    pub is_placeholder: bool,
    pub maps: &'a [DecodedMap<'a>],
    /// Vertex colours take the place of the diffuse one.
    pub has_colors: bool,
    /// The box round the texture coordinates of all that has the material.
    pub used: [Vec2; 2],
}

impl Appearance<'_> {
    pub fn describe(&self, document: &mut Document, textures: &mut Textures) -> io::Result<Value> {
        let Self { material, is_placeholder, maps, has_colors, used } = *self;
        let map = |slot| maps.iter().find(|(map, _)| map.slot == slot);
        let (diffuse, opacity, emission) = (map(MapSlot::Diffuse), map(MapSlot::Opacity), map(MapSlot::Emission));
        let is_unlit = material.illumination() == 0;
        let emitted = colors::emission(material, emission.is_some());
        let color = colors::diffuse(material, diffuse.map(|(_, image)| image.mean_color));
        // An unlit material of glTF shows its base colour alone, and the renderer's adds the emission.
        let color = if is_unlit { color + emitted } else { color };
        let base = if has_colors { Vec4::ONE } else { linear(color).extend(material.opacity()) };
        let mut surface = json!({"baseColorFactor": base.to_array(), "roughnessFactor": 1.0, "metallicFactor": 0.0});
        let mut described = json!({"name": material.name().to_string(), "emissiveFactor": [0.0, 0.0, 0.0]});

        let with_alpha = |[color, alpha]: [[u8; 4]; 2]| {
            [color[0], color[1], color[2], (u16::from(color[3]) * u16::from(alpha[3]) / 255) as u8]
        };
        if let Some(texture) = textures.add([diffuse, opacity], with_alpha, used, document)? {
            surface["baseColorTexture"] = texture;
        }
        let (roughness, metallic, normal) = (map(MapSlot::Roughness), map(MapSlot::Metallic), map(MapSlot::Normal));
        if is_unlit {
            document.use_extension("KHR_materials_unlit");
            described["extensions"] = json!({"KHR_materials_unlit": {}});
        } else {
            let has_highlight = material.illumination() >= 2 && material.specular().max_element() > 0.0;
            let own = material.roughness().unwrap_or(if has_highlight { material.implied_roughness() } else { 1.0 });
            surface["roughnessFactor"] = roughness.map_or(own.clamp(0.0, 1.0), |_| 1.0).into();
            surface["metallicFactor"] =
                metallic.map_or(material.metallic().unwrap_or(0.0).clamp(0.0, 1.0), |_| 1.0).into();
            let packed = |[rough, metal]: [[u8; 4]; 2]| [u8::MAX, rough[0], metal[0], u8::MAX];
            if let Some(texture) = textures.add([roughness, metallic], packed, used, document)? {
                surface["metallicRoughnessTexture"] = texture;
            }
            if let Some(texture) = textures.add([emission, None], |[own, _]| own, used, document)? {
                described["emissiveTexture"] = texture;
            }
            if let Some((mut texture, (map, _))) =
                textures.add([normal, None], |[own, _]| own, used, document)?.zip(normal)
            {
                texture["scale"] = map.map.bump_multiplier().into();
                described["normalTexture"] = texture;
            }
            if let Some(texture) = textures.add([map(MapSlot::Specular), None], |[own, _]| own, used, document)? {
                document.use_extension("KHR_materials_specular");
                described["extensions"]["KHR_materials_specular"] = json!({"specularColorTexture": texture});
            }
            set_emission(unbounded_linear(emitted), &mut described, document);
        }
        described["pbrMetallicRoughness"] = surface;
        let is_physical = roughness.or(metallic).is_some() || material.roughness().or(material.metallic()).is_some();
        Phong::of(material, is_physical, is_placeholder).write(&mut described);

        let alpha_mode = [diffuse, opacity].into_iter().flatten().map(|(_, image)| image.alpha_mode).max();
        described["alphaMode"] = match alpha_mode.unwrap_or(AlphaMode::Opaque).with_opacity(material.opacity()) {
            AlphaMode::Opaque => "OPAQUE",
            AlphaMode::Cutout => "MASK",
            AlphaMode::Varying | AlphaMode::Translucent => "BLEND",
        }
        .into();
        if let Some(cutoff) = diffuse.and_then(|(map, _)| map.map.alpha_cutoff)
            && described["alphaMode"] == "MASK"
        {
            described["alphaCutoff"] = ((f64::from(cutoff) - 0.5) / 255.0).into();
        }
        Ok(described)
    }
}

/// The factor stops at 1, and an extension has the rest.
fn set_emission(light: Vec3, described: &mut Value, document: &mut Document) {
    let strength = light.max_element().max(1.0);
    described["emissiveFactor"] = json!((light / strength).to_array());
    if strength > 1.0 {
        document.use_extension("KHR_materials_emissive_strength");
        described["extensions"]["KHR_materials_emissive_strength"] = json!({"emissiveStrength": strength});
    }
}
