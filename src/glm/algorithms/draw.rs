//! `glmDraw`, as the commands that it gives to OpenGL, in the order in which a dialect draws a model's triangles.

use super::find::find_group;
use crate::glm::dialect::TextureRules;
use crate::glm::mode::Mode;
use crate::glm::storage::{GroupRef, MaterialRef, Storage, VectorArray};
use crate::glm::triangle::NONE;

/// A step of [`draw`], for the caller to carry out in its own OpenGL.
pub enum DrawCommand<'a, S> {
    /// Enables or disables colour material.
    ColorMaterial(bool),
    /// Enables 2D texturing with `GL_MODULATE`, or disables it.
    Texturing(bool),
    /// Enables or disables two-sided lighting.
    TwoSided(bool),
    /// Enables blending by `GL_SRC_ALPHA` and `GL_ONE` and stops depth writes; or disables it and allows them.
    Blending(bool),
    /// Pushes the current matrix, and translates it.
    PushTranslation([f32; 3]),
    /// Pops the current matrix.
    PopMatrix,
    /// Sets the ambient, diffuse and specular colours and the shininess, for both sides.
    Material(MaterialRef<'a>),
    /// Sets the current colour.
    Color([f32; 3]),
    /// Binds the model's texture at this index, or no texture if the index is out of range.
    BindTexture(u32),
    /// Draws triangles, between `glBegin(GL_TRIANGLES)` and `glEnd`.
    Triangles(Triangles<'a, S>),
}

/// A call between `glBegin` and `glEnd`.
#[derive(Clone, Copy, Debug)]
pub enum VertexCall<'a> {
    /// `glNormal`.
    Normal(&'a [f32; 3]),
    /// `glTexCoord`.
    TexCoord([f32; 2]),
    /// `glVertex`.
    Vertex(&'a [f32; 3]),
}

/// Triangles that are drawn with the same state.
pub struct Triangles<'a, S> {
    model: &'a S,
    mode: Mode,
    runs: &'a [Run<'a>],
    /// What texture coordinates are multiplied by, if any are sent.
    texcoord_scale: Option<[f32; 2]>,
}

impl<S: Storage> Triangles<'_, S> {
    /// Makes GLM's calls in order. A normal or texture coordinate that is out of range is left out, so the one
    /// before it stays current.
    #[inline]
    pub fn send(&self, mut call: impl FnMut(VertexCall)) {
        let array_if = |flag, which| if self.mode.contains(flag) { self.model.array(which) } else { &[] };
        let facet_normals = array_if(Mode::FLAT, VectorArray::FacetNormals);
        let normals = array_if(Mode::SMOOTH, VectorArray::Normals);
        let positions = self.model.array(VectorArray::Vertices);
        let texcoords = self.model.texcoord_array();
        for &index in self.runs.iter().flat_map(|run| run.triangles) {
            let Some(triangle) = self.model.triangle(index as usize) else { continue };
            if let Some(normal) = facet_normals.get(triangle.findex as usize) {
                call(VertexCall::Normal(normal));
            }
            for corner in 0..3 {
                if let Some(normal) = normals.get(triangle.nindices[corner] as usize) {
                    call(VertexCall::Normal(normal));
                }
                if let Some([width, height]) = self.texcoord_scale
                    && let Some([s, t]) = texcoords.get(triangle.tindices[corner] as usize)
                {
                    call(VertexCall::TexCoord([s * width, t * height]));
                }
                call(VertexCall::Vertex(positions.get(triangle.vindices[corner] as usize).unwrap_or(&[0.0; 3])));
            }
        }
    }
}

/// Draws all groups, or the one that is named, by giving each command to `execute`. The state that GLM leaves set is
/// left set. A flag that the model cannot serve is dropped, with a warning.
pub fn draw<S: Storage>(model: &S, mode: Mode, only_group: Option<&[u8]>, mut execute: impl FnMut(DrawCommand<S>)) {
    let mode = mode.supported_by(model, "glmDraw");
    let rules = model.dialect().rules();
    if mode.intersects(Mode::COLOR | Mode::MATERIAL) {
        execute(DrawCommand::ColorMaterial(mode.contains(Mode::COLOR)));
    }
    if mode.contains(Mode::TEXTURE) && rules.textures != TextureRules::Program {
        execute(DrawCommand::Texturing(true));
    } else if rules.textures == TextureRules::Devernay {
        execute(DrawCommand::Texturing(false));
    }
    if rules.sets_two_sided {
        execute(DrawCommand::TwoSided(mode.contains(Mode::TWO_SIDED)));
    }
    if rules.draws_at_position {
        execute(DrawCommand::PushTranslation(model.position()));
    }
    draw_runs(model, mode, only_group, &mut execute);
    if rules.draws_at_position {
        execute(DrawCommand::PopMatrix);
    }
}

/// Sets the state of each material in turn, and draws the consecutive runs that have it.
fn draw_runs<S: Storage>(model: &S, mode: Mode, only_group: Option<&[u8]>, mut execute: impl FnMut(DrawCommand<S>)) {
    let mut bound_texture = NONE;
    let mut is_blending = false;
    for runs in runs(model, mode, only_group).chunk_by(|a, b| a.material == b.material) {
        let run = &runs[0];
        if run.is_blended && !is_blending {
            execute(DrawCommand::Blending(true));
            is_blending = true;
        }
        let material = model.material(run.material);
        if let Some(material) = material {
            if mode.contains(Mode::MATERIAL) {
                let shininess = material.shininess.clamp(0.0, 128.0);
                execute(DrawCommand::Material(MaterialRef { shininess, ..material }));
            }
            if mode.contains(Mode::COLOR) {
                let [red, green, blue, _] = material.diffuse;
                execute(DrawCommand::Color([red, green, blue]));
            }
        }
        let mut texcoord_scale = None;
        if mode.contains(Mode::TEXTURE) {
            let texture = material.map_or(NONE, |material| material.texture);
            let must_bind;
            (must_bind, texcoord_scale) = match model.dialect().rules().textures {
                TextureRules::Program => (false, Some([1.0; 2])),
                TextureRules::Carean => (true, Some([1.0; 2])),
                TextureRules::Devernay => {
                    (texture != bound_texture, model.texture(texture).map(|texture| texture.size))
                }
            };
            if must_bind {
                execute(DrawCommand::BindTexture(texture));
                bound_texture = texture;
            }
        }
        if runs.iter().any(|run| !run.triangles.is_empty()) {
            execute(DrawCommand::Triangles(Triangles { model, mode, runs, texcoord_scale }));
        }
    }
    if is_blending {
        execute(DrawCommand::Blending(false));
    }
}

/// Consecutive triangles of one group that share a material. An empty run still sets that material.
struct Run<'a> {
    pub material: u32,
    pub is_blended: bool,
    pub triangles: &'a [u32],
}

/// The runs of all groups, or of the one that is named: first the opaque, and then the blended.
fn runs<'a>(model: &'a impl Storage, mode: Mode, only_group: Option<&[u8]>) -> Vec<Run<'a>> {
    let groups: Vec<GroupRef> = match only_group {
        Some(name) => find_group(model, name).and_then(|index| model.groups().nth(index)).into_iter().collect(),
        None => model.groups().collect(),
    };
    let rules = model.dialect().rules();
    let binds_textures = mode.contains(Mode::TEXTURE) && rules.textures != TextureRules::Program;
    // A mode that uses no material does not look at their opacity either.
    let uses_materials = mode.intersects(Mode::MATERIAL | Mode::COLOR) || binds_textures;
    let mut runs = Vec::new();
    for group in groups {
        if uses_materials && rules.material_by_face {
            split_by_material(model, group, &mut runs);
        } else {
            let material = if uses_materials { group.material } else { 0 };
            runs.push(Run { material, is_blended: false, triangles: group.triangles });
        }
    }
    runs.sort_by_key(|run| run.is_blended);
    runs
}

/// Adds the runs of a group in which a triangle's own material holds until another triangle has one.
fn split_by_material<'a>(model: &impl Storage, group: GroupRef<'a>, runs: &mut Vec<Run<'a>>) {
    let own_material = |&triangle: &u32| Some(model.triangle_material(triangle as usize)).filter(|&own| own != 0);
    let mut material = group.material;
    let mut rest = group.triangles;
    while let Some(first) = rest.first() {
        material = own_material(first).unwrap_or(material);
        let change = rest.iter().position(|triangle| own_material(triangle).is_some_and(|own| own != material));
        let (triangles, after) = rest.split_at(change.unwrap_or(rest.len()));
        let is_blended = model.material(material).is_some_and(|material| material.diffuse[3] < 1.0);
        runs.push(Run { material, is_blended, triangles });
        rest = after;
    }
}
