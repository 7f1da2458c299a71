//! A model as a channel shows it: with other materials, or laid out flat. Its parts stay the same.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use indexmap::IndexSet;

use crate::image::Image;
use crate::material::MaterialImages;
use crate::model::{MapKind, Material, Model, Property, TextureMap};
use crate::source::File;
use crate::viewer::view::choices::Channel;

/// With more groups than this, colours are used again.
const GROUP_COLORS: usize = 48;

/// A model and the decoded maps of its materials.
#[derive(Clone)]
pub struct MaterialOverride {
    pub model: Arc<Model>,
    pub images: Arc<MaterialImages>,
}

impl MaterialOverride {
    pub fn new(model: Arc<Model>) -> Self {
        Self { images: MaterialImages::decode(&model, model.parts(), true).into(), model }
    }

    pub fn changed_for(&self, channel: Channel) -> Self {
        let mut model = Model::clone(&self.model);
        if channel != Channel::VertexColors {
            model.colors = Vec::new();
        }
        match channel {
            Channel::Shaded | Channel::Normals | Channel::Zebra => return self.clone(),
            Channel::UvLayout => return Self { model: laid_flat(model).into(), images: self.images.clone() },
            Channel::Untextured => model.materials.iter_mut().for_each(strip_maps),
            Channel::UvChecker => paint(&mut model, vec![checker()], |_| Some(0)),
            Channel::Clay | Channel::VertexColors => paint(&mut model, Vec::new(), |_| None),
            Channel::Groups => {
                let mut seen = IndexSet::new();
                let palette =
                    (0..GROUP_COLORS).map(|place| plain(hue(0.58 + 0.382 * place as f32, place % 3))).collect();
                paint(&mut model, palette, |owners| Some((seen.insert_full(owners).0 % GROUP_COLORS) as u32));
            }
        }
        Self::new(model.into())
    }
}

/// `choose` gets each part's groups and object.
fn paint(model: &mut Model, materials: Vec<Material>, mut choose: impl FnMut((u32, Option<u32>)) -> Option<u32>) {
    model.materials = materials;
    for attributes in model.runs.iter_mut().map(|run| &mut run.attributes) {
        attributes.material = choose((attributes.group_set, attributes.object));
    }
}

fn strip_maps(material: &mut Material) {
    // Under a map, exporters write a colour that would be of no use by itself.
    if material.map(MapKind::Diffuse).is_some() && material.diffuse().max_element() < 0.05 {
        material.properties.remove(Property::Diffuse);
    }
    if material.map(MapKind::Emission).is_some() {
        material.properties.remove(Property::Emission);
    }
    material.maps.clear();
}

fn laid_flat(mut model: Model) -> Model {
    model.positions = model.texcoords.iter().chain([&Vec2::ZERO]).map(|texcoord| texcoord.extend(0.0)).collect();
    model.precise.clear();
    let zero = model.texcoords.len() as u32;
    for list in [&mut model.faces, &mut model.lines, &mut model.points] {
        list.positions = (0..list.corner_count()).map(|slot| list.corner(slot).texcoord.min(zero)).collect();
    }
    model
}

fn plain(color: Vec3) -> Material {
    Material::builder("channel").diffuse(color).specular(Vec3::splat(0.1)).build().unwrap_or_default()
}

/// A colour at a share of the way round the wheel, in one of three shades.
fn hue(turn: f32, shade: usize) -> Vec3 {
    let wave = Vec3::new(0.0, 1.0, 2.0).map(|third| (std::f32::consts::TAU * (turn - third / 3.0)).cos());
    [0.62, 0.72, 0.5][shade] + [0.3, 0.22, 0.3][shade] * wave
}

/// Its hue changes along `u`, and it pales along `v`. Each square has a notch at its low corner, so a mirrored one shows.
fn checker() -> Material {
    const SQUARES: u32 = 16;
    const SIDE: u32 = 64;

    let image = Image::from_fn(SQUARES * SIDE, SQUARES * SIDE, |x, from_top| {
        let y = SQUARES * SIDE - 1 - from_top;
        let [across, up] = [x, y].map(|at| (at / SIDE) as f32 / SQUARES as f32);
        let is_notch = x % SIDE + 2 * (y % SIDE) < SIDE / 2;
        let color = (1.08 * hue(0.8 * across, 0)).lerp(Vec3::ONE, 0.5 * up);
        let color = if (x / SIDE + y / SIDE).is_multiple_of(2) != is_notch { 0.5 * color } else { color };
        (color.extend(1.0) * 255.0).to_array().map(|channel| channel as u8)
    });
    let mut png = Vec::new();
    image.write_png(&mut png).expect("memory takes any picture");
    let map = TextureMap::new(MapKind::Diffuse, File::from_bytes("checker.png", png));
    Material { maps: vec![map], ..plain(Vec3::ONE) }
}
