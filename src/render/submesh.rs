//! One batch of a model on the GPU, with its material.

use std::ops::Range;

use glam::{Vec3, Vec4};

use super::clusters::Clusters;
use super::look::Look;
use super::renderer::Renderer;
use super::shading::{Map, MaterialInputs, ModelShading, Peel};
use crate::bake::{Batch, Topology};
use crate::gpu::{Attribute, DriverResult, Mesh, VertexArray};
use crate::legacy::{Attribs, Capability, ColorMaterial, Comparison, Context, Error, Face, MaterialParam, MatrixMode};
use crate::material::{AlphaMode, DecodedMap, MapSlot, MaterialImages, colors};
use crate::model::{Material, Model, Tile};

/// What a compiled model takes from its materials.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Paint {
    /// Each material's colours, maps and opacity, with vertex colours in place of its diffuse colour.
    ///
    /// The last material stays set and colour material stays disabled. A model with no materials sets none.
    #[default]
    #[doc(alias = "GLM_MATERIAL")]
    Materials,
    /// Each material's diffuse colour as the current colour. The last stays set, and colour material stays enabled.
    #[doc(alias = "GLM_COLOR")]
    Colors,
    /// Nothing: the model is drawn with the current material, colour and texture.
    Current,
}

/// What drawing a submesh leaves set.
enum Colors {
    Unchanged,
    Current(Vec4),
    Material { params: [MaterialParam; 5], unlit: Vec4 },
}

/// Which of a submesh's fragments are drawn.
#[derive(Clone, Copy)]
pub(super) enum Fragments<'a> {
    All,
    /// Those that hide all that lies behind them.
    Solid,
    /// Those of one pass of depth peeling.
    Peeled(&'a Peel<'a>),
}

/// A batch on the GPU, with all that drawing it needs.
pub(super) struct Submesh {
    pub mesh: Mesh,
    pub clusters: Clusters,
    pub alpha_mode: AlphaMode,
    colors: Colors,
    uses_vertex_colors: bool,
    /// It has `illum 0`, or is lines or points without normals, for which lighting would give an arbitrary shade.
    is_unlit: bool,
    is_back_to_back: bool,
    inputs: MaterialInputs,
}

impl Submesh {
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
        // A bake reads no file, so it has vertex colours even under a texture. Scanners export the same colours both
        // ways, and multiplying the two would darken the model.
        let texture = mean_of(MapSlot::Diffuse);
        let uses_vertex_colors =
            paint != Paint::Current && !batch.colors.is_empty() && (texture.is_none() || material.is_literal);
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
        let mut submesh = Self {
            mesh: Mesh::new(gl.device(), batch.topology, &arrays, &batch.indices, &batch.inner_edges)
                .map_err(Error::Driver)?,
            clusters: Clusters::new(batch),
            alpha_mode: AlphaMode::Opaque,
            colors: Colors::Unchanged,
            uses_vertex_colors,
            is_unlit: paint != Paint::Current && batch.topology != Topology::Triangles && batch.normals.is_empty(),
            is_back_to_back: batch.is_back_to_back,
            inputs: MaterialInputs { implicit_flat_normals: batch.implicit_flat_normals, ..MaterialInputs::default() },
        };
        match paint {
            _ if model.materials().is_empty() => {}
            Paint::Current => {}
            Paint::Colors => submesh.colors = Colors::Current(material.diffuse().extend(1.0)),
            Paint::Materials => {
                maps.iter().try_for_each(|map| submesh.add_map(gl, map)).map_err(Error::Driver)?;
                submesh.inputs.is_cutout = submesh.alpha_mode == AlphaMode::Cutout;
                let [roughness, metallic] =
                    [MapSlot::Roughness, MapSlot::Metallic].map(|it| mean_of(it).map(|it| it.x));
                let (roughness, metallic) = (roughness.or(material.roughness()), metallic.or(material.metallic()));
                submesh.inputs.physical = roughness
                    .or(metallic)
                    .map(|_| [roughness.unwrap_or_else(|| material.implied_roughness()), metallic.unwrap_or(0.0)]);
                submesh.is_unlit |= material.illumination() == 0;
                submesh.alpha_mode = submesh.alpha_mode.with_opacity(material.opacity());
                submesh.colors = material_colors(material, texture, &submesh.inputs);
            }
        }
        Ok(submesh)
    }

    fn add_map(&mut self, gl: &mut Context, (drawn, image): &DecodedMap) -> DriverResult<()> {
        let texture = Renderer::texture(gl, image, drawn.is_clamped())?;
        self.inputs.maps[drawn.slot as usize] = Some(Map { texture, transform: drawn.transform() });
        match drawn.slot {
            MapSlot::Diffuse | MapSlot::Opacity => self.alpha_mode = self.alpha_mode.max(image.alpha_mode),
            MapSlot::Normal => self.inputs.normal_strength = drawn.map.bump_multiplier(),
            _ => {}
        }
        Ok(())
    }

    /// Sets the material or the current colour.
    pub fn set_colors(&self, gl: &mut Context) {
        match self.colors {
            Colors::Unchanged => {}
            Colors::Current(color) => gl.color4(color),
            Colors::Material { params, .. } => {
                for param in params {
                    gl.material(Face::FrontAndBack, param);
                }
            }
        }
    }

    /// Draws indices of `mesh`, which is the submesh's own or has its vertices. Only the material or colour stays set.
    pub fn draw(&self, gl: &mut Context, mesh: &Mesh, indices: Range<usize>, fragments: Fragments) -> DriverResult<()> {
        let Renderer { filter, look, .. } = *Renderer::of(gl);
        for map in self.inputs.maps.iter().flatten() {
            map.texture.set_filter(filter);
        }
        self.set_colors(gl);

        let min_alpha = match (fragments, self.alpha_mode) {
            // Its solid parts go into the depth buffer, so that blending has only the rest to get right.
            (Fragments::Solid, AlphaMode::Cutout) => Some(0.97),
            (Fragments::Solid, AlphaMode::Varying | AlphaMode::Translucent) => Some(1.0),
            _ => None,
        };
        let peel = if let Fragments::Peeled(peel) = fragments { Some(peel) } else { None };
        // Without lighting a look has no effect, and so should compile no program of its own.
        let is_lit = gl.is_enabled(Capability::Lighting) && !self.is_unlit;
        let look = if is_lit { look } else { Look::default() };
        let shading =
            ModelShading { material: &self.inputs, is_lit, look, peel, projection: gl.matrix(MatrixMode::Projection) };
        let starts_culling = self.is_back_to_back && !gl.is_enabled(Capability::CullFace);
        if !(min_alpha.is_some() || starts_culling || self.uses_vertex_colors || self.is_unlit || look.sets_highlight())
        {
            return gl.draw_mesh(mesh, indices, &shading);
        }

        let changed = Attribs::COLOR_BUFFER | Attribs::POLYGON | Attribs::LIGHTING | Attribs::CURRENT;
        gl.with_attribs(changed, |gl| {
            if let Some(alpha) = min_alpha {
                gl.enable(Capability::AlphaTest);
                gl.alpha_func(Comparison::GreaterOrEqual, alpha);
            }
            if starts_culling {
                gl.enable(Capability::CullFace);
                gl.cull_face(Face::Back);
            }
            if self.uses_vertex_colors {
                gl.color_material(Face::FrontAndBack, ColorMaterial::AmbientAndDiffuse);
                gl.enable(Capability::ColorMaterial);
            }
            if self.is_unlit {
                gl.disable(Capability::Lighting);
                if let Colors::Material { unlit, .. } = self.colors {
                    gl.color4(unlit);
                }
            }
            if let Some(shininess) = look.shininess {
                gl.material(Face::FrontAndBack, MaterialParam::Shininess(shininess));
            }
            if let Some(grey) = look.specular {
                gl.material(Face::FrontAndBack, MaterialParam::Specular([grey; 4]));
            }
            gl.draw_mesh(mesh, indices, &shading)
        })
    }
}

/// The material in OpenGL's terms. `texture` is the mean colour of its diffuse map.
fn material_colors(material: &Material, texture: Option<Vec3>, inputs: &MaterialInputs) -> Colors {
    let has_map = |slot: MapSlot| inputs.maps[slot as usize].is_some();
    let with_alpha = |color: Vec3| color.extend(material.opacity());
    let diffuse = colors::diffuse(material, texture);
    let emission = colors::emission(material, has_map(MapSlot::Emission));
    let params = [
        MaterialParam::Ambient(with_alpha(material.ambient()).into()),
        MaterialParam::Diffuse(with_alpha(diffuse).into()),
        MaterialParam::Specular(with_alpha(colors::specular(material, has_map(MapSlot::Specular))).into()),
        MaterialParam::Emission(with_alpha(emission).into()),
        MaterialParam::Shininess(material.shininess().max(0.0)),
    ];
    Colors::Material { params, unlit: with_alpha(diffuse + emission) }
}
