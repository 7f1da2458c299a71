//! One batch of a model on the GPU, with the look of its material.

use std::ops::Range;
use std::sync::Arc;

use glam::{Vec3, Vec4};

use super::clusters::Clusters;
use super::maps::DrawnMap;
use super::prepare::{Coverage, Prepared};
use super::shared::Shared;
use super::{MaterialImages, Paint};
use crate::bake::{Batch, Topology};
use crate::gpu::{Attribute, Mesh, VertexArray};
use crate::legacy::{
    Capability, ColorMaterial, Comparison, Context, Error, Extensions, Face, Machine, Map, MapSlot, Surface,
};
use crate::model::{Material, Model, Property, Tile};

const LISTS_PER_DRAW: usize = 16;

enum Coat {
    Current,
    Color(Vec4),
    Material(Surface),
}

pub(super) struct Piece {
    pub mesh: Mesh,
    pub clusters: Clusters,
    pub coverage: Coverage,
    coat: Coat,
    uses_vertex_colors: bool,
    /// `illum 0`; or lines and points without normals, for which lighting would give an arbitrary shade.
    is_unlit: bool,
    is_back_to_back: bool,
    extensions: Extensions,
}

impl Piece {
    pub fn new(
        gl: &mut Context,
        model: &Model,
        batch: &Batch,
        tile: Option<Tile>,
        paint: Paint,
        images: &MaterialImages,
    ) -> Result<Self, Error> {
        let default = Material::default();
        let material = batch.material.and_then(|index| model.materials().get(index)).unwrap_or(&default);
        let has_maps = paint == Paint::Materials && !batch.texcoords.is_empty();
        let maps = if has_maps { images.of(material, tile) } else { Vec::new() };
        let mean_of = |slot| maps.iter().find(|(map, _)| map.slot == slot).map(|(_, image)| image.mean_color);
        // Scanners export the same colours both ways, and multiplying the two would darken the model.
        let texture = mean_of(MapSlot::Diffuse);
        let uses_vertex_colors = paint != Paint::Current && !batch.colors.is_empty() && texture.is_none();
        let arrays = [
            VertexArray { layout: &[(Attribute::Position, 3)], floats: bytemuck::cast_slice(&batch.positions) },
            VertexArray { layout: &[(Attribute::Normal, 3)], floats: bytemuck::cast_slice(&batch.normals) },
            VertexArray { layout: &[(Attribute::Texcoord, 2)], floats: bytemuck::cast_slice(&batch.texcoords) },
            VertexArray { layout: &[(Attribute::Color, 4)], floats: bytemuck::cast_slice(&batch.colors) },
        ];
        let arrays = arrays[..3 + usize::from(uses_vertex_colors)].iter().filter(|array| !array.floats.is_empty());
        let arrays: Vec<_> = arrays.copied().collect();
        if arrays.is_empty() {
            return Err(Error::InvalidValue("a batch has no vertices"));
        }
        let mut piece = Self {
            mesh: Mesh::new(&gl.machine.device, batch.topology, &arrays, &batch.indices, &batch.inner_edges)
                .map_err(Error::Driver)?,
            clusters: Clusters::new(batch),
            coverage: Coverage::Opaque,
            coat: Coat::Current,
            uses_vertex_colors,
            is_unlit: paint != Paint::Current && batch.topology != Topology::Triangles && batch.normals.is_empty(),
            is_back_to_back: batch.is_back_to_back,
            extensions: Extensions { implicit_flat_normals: batch.implicit_flat_normals, ..Extensions::default() },
        };
        match paint {
            _ if model.materials().is_empty() => {}
            Paint::Current => {}
            Paint::Colors => piece.coat = Coat::Color(material.diffuse().extend(1.0)),
            Paint::Materials => {
                maps.iter().try_for_each(|(map, image)| piece.add_map(gl, map, image))?;
                piece.extensions.is_cutout = piece.coverage == Coverage::Cutout;
                let [roughness, metallic] =
                    [MapSlot::Roughness, MapSlot::Metallic].map(|it| mean_of(it).map(|it| it.x));
                let (roughness, metallic) = (roughness.or(material.roughness()), metallic.or(material.metallic()));
                piece.extensions.physical = roughness
                    .or(metallic)
                    .map(|_| [roughness.unwrap_or_else(|| material.implied_roughness()), metallic.unwrap_or(0.0)]);
                piece.is_unlit |= material.illumination() == 0;
                if material.opacity() < 1.0 {
                    piece.coverage = Coverage::Translucent;
                }
                piece.coat = Coat::Material(surface(material, texture, &piece.extensions));
            }
        }
        Ok(piece)
    }

    fn add_map(&mut self, gl: &mut Context, drawn: &DrawnMap, image: &Arc<Prepared>) -> Result<(), Error> {
        let is_clamped = drawn.map.is_clamped() || drawn.tile.is_some();
        let texture = Shared::texture(&mut gl.machine, image, is_clamped).map_err(Error::Driver)?;
        self.extensions.maps[drawn.slot as usize] = Some(Map { texture, transform: drawn.transform() });
        match drawn.slot {
            MapSlot::Diffuse | MapSlot::Opacity => self.coverage = self.coverage.max(image.coverage),
            MapSlot::Normal => self.extensions.normal_strength = drawn.map.bump_multiplier(),
            _ => {}
        }
        Ok(())
    }

    /// As `draw`, for only what hides all that lies behind it.
    pub fn draw_solid(&self, machine: &mut Machine, mesh: &Mesh, indices: Range<usize>) -> Result<(), Error> {
        let callers_test = (machine.state.is_enabled(Capability::AlphaTest), machine.state.color.alpha_test);
        let (is_tested, test) = match self.coverage {
            Coverage::Opaque => callers_test,
            // Its solid parts go into the depth buffer, so that blending has only the rest to get right.
            Coverage::Cutout => (true, (Comparison::GreaterOrEqual, 0.97)),
            Coverage::Varying | Coverage::Translucent => (true, (Comparison::GreaterOrEqual, 1.0)),
        };
        (*machine.state.switch(Capability::AlphaTest), machine.state.color.alpha_test) = (is_tested, test);
        let drawn = self.draw(machine, mesh, indices);
        (*machine.state.switch(Capability::AlphaTest), machine.state.color.alpha_test) = callers_test;
        drawn
    }

    /// Draws lists of the piece's triangles, a few at a time.
    pub fn draw_solid_triangles(&self, machine: &mut Machine, lists: &[Vec<[u32; 3]>]) -> Result<(), Error> {
        // Even with no triangles, the material is set.
        self.draw_solid(machine, &self.mesh, 0..0)?;
        for lists in lists.chunks(LISTS_PER_DRAW) {
            let mesh = self.mesh.reindexed(lists.concat().as_flattened()).map_err(Error::Driver)?;
            self.draw_solid(machine, &mesh, 0..mesh.index_count())?;
            machine.device.start_filling();
        }
        Ok(())
    }

    /// Draws indices of `mesh`, which is the piece's own or has its vertices. Only the material or colour stays set.
    pub fn draw(&self, machine: &mut Machine, mesh: &Mesh, indices: Range<usize>) -> Result<(), Error> {
        let filter = Shared::of(machine).filter;
        for map in self.extensions.maps.iter().flatten() {
            map.texture.set_filter(filter);
        }
        let state = &mut machine.state;
        match self.coat {
            Coat::Current => {}
            Coat::Color(color) => state.current.color = color.into(),
            Coat::Material(surface) => state.lighting.materials = [surface; 2],
        }
        let (enabled, color_material, color) = (state.enabled, state.lighting.color_material, state.current.color);
        let cull = state.polygon.cull;
        if self.is_back_to_back && !std::mem::replace(state.switch(Capability::CullFace), true) {
            state.polygon.cull = Face::Back;
        }
        if self.uses_vertex_colors {
            *state.switch(Capability::ColorMaterial) = true;
            state.lighting.color_material = (Face::FrontAndBack, ColorMaterial::AmbientAndDiffuse);
        }
        if self.is_unlit {
            *state.switch(Capability::Lighting) = false;
            if let Coat::Material(Surface { colors: [_, diffuse, _, emission], .. }) = self.coat {
                state.current.color = (diffuse + emission.with_w(0.0)).into();
            }
        }
        let drawn = machine.draw(mesh, indices, &self.extensions);
        let state = &mut machine.state;
        (state.enabled, state.lighting.color_material, state.current.color) = (enabled, color_material, color);
        state.polygon.cull = cull;
        drawn
    }
}

/// The material in OpenGL's terms, read as its exporter meant it.
fn surface(material: &Material, texture: Option<Vec3>, extensions: &Extensions) -> Surface {
    // Maya and others write black where a map supplies the colour.
    let under_map = |color: Vec3, slot: MapSlot| {
        if color == Vec3::ZERO && extensions.maps[slot as usize].is_some() { Vec3::ONE } else { color }
    };
    // An exponent near zero would spread the highlight over the whole surface and bleach it.
    let has_highlight = material.illumination() >= 2 && material.shininess() > 1.0;
    let specular = if has_highlight { under_map(material.specular(), MapSlot::Specular) } else { Vec3::ZERO };
    let colors = [
        material.ambient(),
        texture.map_or(material.diffuse(), |mean| tint(material, mean)),
        specular,
        under_map(material.emission(), MapSlot::Emission),
    ];
    Surface { colors: colors.map(|color| color.extend(material.opacity())), shininess: material.shininess().max(0.0) }
}

/// What a diffuse map with this mean colour is multiplied by. Many exporters write a `Kd` that the map replaces.
pub(crate) fn tint(material: &Material, mean: Vec3) -> Vec3 {
    /// The greys that Maya, 3ds Max, Meshroom, Blender (two) and MeshLab write when nobody has chosen a colour.
    const UNCHOSEN: [f32; 6] = [0.0, 0.588, 0.6, 0.64, 0.8, 0.753];

    let is_unchosen = |color: Vec3| UNCHOSEN.iter().any(|&grey| color.abs_diff_eq(Vec3::splat(grey), 0.003));
    // SketchUp writes the mean of the image.
    let is_tint = |&color: &Vec3| !is_unchosen(color) && !color.abs_diff_eq(mean, 0.05);
    material.properties.color(Property::Diffuse).filter(is_tint).unwrap_or(Vec3::ONE)
}
