//! What lies between `begin` and `end`.
//!
//! A [`Block`] holds only plain data, so it stays `Send`. One that depends on the state, through a material or an
//! evaluator, is kept in a list as steps and played again at each call.

use glam::{Vec2, Vec3, Vec4};

use super::error::Errors;
use super::evaluators::{Evaluators, Place};
use super::geometry::Geometry;
use super::lighting::FaceMaterial;
use super::vertex::Current;
use super::{Face, MaterialParam, Primitive, TextureUnit};

/// A command that may stand inside a block.
#[derive(Clone, Copy)]
pub(super) enum Step {
    Follow(Current),
    Vertex(Vec4),
    Material(Face, MaterialParam),
    Evaluate(Place),
}

pub(super) enum Mode<'gl> {
    Drawing {
        materials: &'gl mut [FaceMaterial; 2],
        evaluators: Evaluators<'gl>,
    },
    /// A block that depends on the state cannot be baked. From its first such call on, it is kept as steps.
    Recording {
        steps: &'gl mut Vec<Step>,
    },
}

/// The vertices of one [`begin`](super::Context::begin).
///
/// It borrows the context, so no other state can change before it ends. Dropping it ends it too.
#[must_use = "a block without vertices draws nothing"]
pub struct Block<'gl> {
    geometry: &'gl mut Geometry,
    current: &'gl mut Current,
    pub(super) errors: &'gl mut Errors,
    mode: Mode<'gl>,
    primitive: Primitive,
    first: usize,
}

impl<'gl> Block<'gl> {
    #[inline]
    pub(super) fn new(
        geometry: &'gl mut Geometry,
        current: &'gl mut Current,
        errors: &'gl mut Errors,
        mode: Mode<'gl>,
        primitive: Primitive,
    ) -> Self {
        geometry.topology = primitive.topology();
        Self { first: geometry.vertices.len(), geometry, current, errors, mode, primitive }
    }

    /// Adds a vertex with the current normal, colour and texture coordinate.
    #[doc(alias = "glVertex", alias = "glVertex3f", alias = "glVertex3fv")]
    #[inline]
    pub fn vertex(&mut self, position: impl Into<Vec3>) -> &mut Self {
        self.vertex4(position.into().extend(1.0))
    }

    /// Adds a vertex at z = 0.
    #[doc(alias = "glVertex2f", alias = "glVertex2i")]
    #[inline]
    pub fn vertex2(&mut self, position: impl Into<Vec2>) -> &mut Self {
        self.vertex(position.into().extend(0.0))
    }

    /// Adds a vertex in homogeneous coordinates; with w = 0 it lies infinitely far away.
    #[doc(alias = "glVertex4f")]
    #[inline]
    pub fn vertex4(&mut self, position: impl Into<Vec4>) -> &mut Self {
        self.geometry.push(position.into(), self.current);
        if let Mode::Recording { .. } = self.mode {
            self.geometry.inherited.push(self.current.inherited);
        }
        self
    }

    /// Sets the current normal.
    #[doc(alias = "glNormal3f")]
    #[inline]
    pub fn normal(&mut self, normal: impl Into<Vec3>) -> &mut Self {
        self.current.set_normal(normal.into());
        self
    }

    /// Sets the current colour, opaque.
    #[doc(alias = "glColor3f")]
    #[inline]
    pub fn color(&mut self, color: impl Into<Vec3>) -> &mut Self {
        self.color4(color.into().extend(1.0))
    }

    /// Sets the current colour and its alpha.
    #[doc(alias = "glColor4f")]
    #[inline]
    pub fn color4(&mut self, color: impl Into<Vec4>) -> &mut Self {
        self.current.set_color(color.into());
        self
    }

    /// Sets the current texture coordinate.
    #[doc(alias = "glTexCoord1f", alias = "glTexCoord2f")]
    #[inline]
    pub fn tex_coord(&mut self, texcoord: impl Into<Vec2>) -> &mut Self {
        self.current.set_texcoord(texcoord.into());
        self
    }

    /// Sets the current s, t, r and q.
    #[doc(alias = "glTexCoord3f", alias = "glTexCoord4f")]
    pub fn tex_coord4(&mut self, texcoord: impl Into<Vec4>) -> &mut Self {
        self.multi_tex_coord4(TextureUnit::T0, texcoord)
    }

    /// Sets a unit's current texture coordinate.
    #[doc(alias = "glMultiTexCoord2f")]
    pub fn multi_tex_coord(&mut self, unit: TextureUnit, texcoord: impl Into<Vec2>) -> &mut Self {
        self.multi_tex_coord4(unit, (texcoord.into(), 0.0, 1.0))
    }

    /// Sets a unit's current s, t, r and q.
    #[doc(alias = "glMultiTexCoord4f")]
    pub fn multi_tex_coord4(&mut self, unit: TextureUnit, texcoord: impl Into<Vec4>) -> &mut Self {
        self.current.set_texcoord_of(unit as usize, texcoord.into());
        self
    }

    /// Chooses whether the edges that start at the next vertices show in the outline of a triangle, quad or polygon.
    #[doc(alias = "glEdgeFlag")]
    pub fn edge_flag(&mut self, is_boundary: bool) -> &mut Self {
        self.current.set_edge_flag(is_boundary);
        self
    }

    /// Sets a property of the material for the vertices that follow.
    ///
    /// The processor then lights the block, also in a list. Ending the block first is quicker.
    #[doc(alias = "glMaterial")]
    pub fn material(&mut self, face: Face, param: MaterialParam) -> &mut Self {
        match param.check() {
            Ok(()) => self.play(&Step::Material(face, param)),
            Err(error) => self.errors.note(error),
        }
        self
    }

    /// Adds the vertex that the enabled [`map1`](super::Context::map1)s give at `u`.
    #[doc(alias = "glEvalCoord", alias = "glEvalCoord1f")]
    pub fn eval_coord1(&mut self, u: f32) -> &mut Self {
        self.evaluate(Place::Curve(u))
    }

    /// Adds the vertex that the enabled [`map2`](super::Context::map2)s give at `u`, `v`.
    #[doc(alias = "glEvalCoord2f")]
    pub fn eval_coord2(&mut self, u: f32, v: f32) -> &mut Self {
        self.evaluate(Place::Surface([u, v]))
    }

    /// As [`eval_coord1`](Self::eval_coord1), at a step of [the grid](super::Context::map_grid1).
    #[doc(alias = "glEvalPoint1")]
    pub fn eval_point1(&mut self, i: i32) -> &mut Self {
        self.evaluate(Place::CurveStep(i))
    }

    /// As [`eval_coord2`](Self::eval_coord2), at a step of [the grid](super::Context::map_grid2).
    #[doc(alias = "glEvalPoint2")]
    pub fn eval_point2(&mut self, i: i32, j: i32) -> &mut Self {
        self.evaluate(Place::SurfaceStep([i, j]))
    }

    /// Ends the block.
    #[doc(alias = "glEnd")]
    #[inline]
    pub fn end(self) {}

    fn evaluate(&mut self, place: Place) -> &mut Self {
        self.play(&Step::Evaluate(place));
        self
    }

    pub(super) fn play(&mut self, step: &Step) {
        match (*step, &mut self.mode) {
            (Step::Follow(values), _) => self.current.follow(&values),
            (Step::Vertex(position), _) => _ = self.vertex4(position),
            (Step::Material(face, param), Mode::Drawing { materials, .. }) => {
                let before = **materials;
                for side in face.sides() {
                    materials[side].set(param);
                }
                if before != **materials && !self.geometry.vertices.is_empty() {
                    self.geometry.materials.push((self.geometry.vertices.len(), before));
                    self.geometry.earlier_indices = self.geometry.indices.len();
                }
            }
            (Step::Evaluate(place), Mode::Drawing { evaluators, .. }) => {
                let mut values = *self.current;
                if let Some(position) = evaluators.evaluate(place, &mut values) {
                    self.geometry.push(position, &values);
                }
            }
            (_, Mode::Recording { .. }) => self.keep_as_steps(Some(*step)),
        }
    }

    pub(super) fn keep_as_steps(&mut self, next: Option<Step>) {
        if let Mode::Recording { steps } = &mut self.mode {
            let vertices = self.geometry.take_back(self.first).into_iter();
            steps.extend(vertices.flat_map(|(position, values)| [Step::Follow(values), Step::Vertex(position)]));
            steps.extend([Step::Follow(*self.current)].into_iter().chain(next));
        }
    }
}

impl Drop for Block<'_> {
    #[inline]
    fn drop(&mut self) {
        match &self.mode {
            Mode::Recording { steps } if !steps.is_empty() => self.keep_as_steps(None),
            _ => self.geometry.connect(self.primitive, self.first),
        }
    }
}
