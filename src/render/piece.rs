//! One batch of a model on the GPU, with the look of its material.

use std::ops::Range;

use glam::{Vec3, Vec4};

use super::clusters::Clusters;
use super::prepare::Coverage;
use super::{MaterialImages, Paint, textures};
use crate::bake::{Batch, Topology};
use crate::gpu::{Attribute, Mesh, VertexArray};
use crate::legacy::{
    Capability, ColorMaterial, Comparison, Context, Error, Extensions, Face, Machine, Map, MapSlot, Surface,
};
use crate::model::{Material, Model};

const LISTS_PER_DRAW: usize = 16;

enum Look {
    Current,
    Color(Vec4),
    Material(Surface),
}

pub(super) struct Piece {
    pub mesh: Mesh,
    pub clusters: Clusters,
    pub coverage: Coverage,
    look: Look,
    uses_vertex_colors: bool,
    /// Lines and points without normals, for which lighting would give an arbitrary shade.
    is_unlit: bool,
    extensions: Extensions,
}

impl Piece {
    pub fn new(
        gl: &mut Context,
        model: &Model,
        batch: &Batch,
        paint: Paint,
        images: &MaterialImages,
    ) -> Result<Self, Error> {
        let default = Material::default();
        let material = batch.material.and_then(|index| model.materials().get(index)).unwrap_or(&default);
        let has_maps = paint == Paint::Materials && !batch.texcoords.is_empty();
        // Scanners export the same colours both ways, and multiplying the two would darken the model.
        let is_textured = has_maps && images.of(material).any(|(slot, ..)| slot == MapSlot::Diffuse);
        let uses_vertex_colors = paint != Paint::Current && !batch.colors.is_empty() && !is_textured;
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
            look: Look::Current,
            uses_vertex_colors,
            is_unlit: paint != Paint::Current && batch.topology != Topology::Triangles && batch.normals.is_empty(),
            extensions: Extensions { implicit_flat_normals: batch.implicit_flat_normals, ..Extensions::default() },
        };
        match paint {
            _ if model.materials().is_empty() => {}
            Paint::Current => {}
            Paint::Colors => piece.look = Look::Color(material.diffuse().extend(1.0)),
            Paint::Materials => {
                if has_maps {
                    piece.add_maps(gl, material, images)?;
                }
                if material.opacity() < 1.0 {
                    piece.coverage = Coverage::Translucent;
                }
                piece.look = Look::Material(surface(material, &piece.extensions));
            }
        }
        Ok(piece)
    }

    fn add_maps(&mut self, gl: &mut Context, material: &Material, images: &MaterialImages) -> Result<(), Error> {
        for (slot, map, image) in images.of(material) {
            let texture = textures::texture(gl, image, map.is_clamped()).map_err(Error::Driver)?;
            self.extensions.maps[slot as usize] = Some(Map { texture, transform: (map.scale(), map.offset()).into() });
            match slot {
                MapSlot::Diffuse | MapSlot::Opacity => self.coverage = self.coverage.max(image.coverage),
                MapSlot::Normal => self.extensions.normal_strength = map.bump_multiplier(),
                MapSlot::Specular | MapSlot::Emission => {}
            }
        }
        Ok(())
    }

    /// As `draw`, for only what hides all that lies behind it.
    pub fn draw_solid(&self, machine: &mut Machine, mesh: &Mesh, indices: Range<usize>) -> Result<(), Error> {
        let callers_test = (machine.state.is_enabled(Capability::AlphaTest), machine.state.color.alpha_test);
        let (is_tested, test) = match self.coverage {
            Coverage::Opaque => callers_test,
            Coverage::Cutout => (true, (Comparison::GreaterOrEqual, 0.5)),
            // Its solid parts go into the depth buffer, so that sorting has only the rest to get right.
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
        let state = &mut machine.state;
        match self.look {
            Look::Current => {}
            Look::Color(color) => state.current.color = color.into(),
            Look::Material(surface) => state.lighting.materials = [surface; 2],
        }
        let (enabled, color_material, color) = (state.enabled, state.lighting.color_material, state.current.color);
        if self.uses_vertex_colors {
            *state.switch(Capability::ColorMaterial) = true;
            state.lighting.color_material = (Face::FrontAndBack, ColorMaterial::AmbientAndDiffuse);
        }
        if self.is_unlit {
            *state.switch(Capability::Lighting) = false;
            if let Look::Material(Surface { colors: [_, diffuse, _, emission], .. }) = self.look {
                state.current.color = (diffuse + emission.with_w(0.0)).into();
            }
        }
        let drawn = machine.draw(mesh, indices, &self.extensions);
        let state = &mut machine.state;
        (state.enabled, state.lighting.color_material, state.current.color) = (enabled, color_material, color);
        drawn
    }
}

/// The material in OpenGL's terms, read as its exporter meant it.
fn surface(material: &Material, extensions: &Extensions) -> Surface {
    // Maya and others write black where a map supplies the colour.
    let under_map = |color: Vec3, slot: MapSlot| {
        if color == Vec3::ZERO && extensions.maps[slot as usize].is_some() { Vec3::ONE } else { color }
    };
    // An exponent near zero would spread the highlight over the whole surface and bleach it.
    let has_highlight = material.illumination() >= 2 && material.shininess() > 1.0;
    let specular = if has_highlight { under_map(material.specular(), MapSlot::Specular) } else { Vec3::ZERO };
    let colors = [
        material.ambient(),
        under_map(material.diffuse(), MapSlot::Diffuse),
        specular,
        under_map(material.emission(), MapSlot::Emission),
    ];
    Surface { colors: colors.map(|color| color.extend(material.opacity())), shininess: material.shininess().max(0.0) }
}
