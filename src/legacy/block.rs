//! What lies between `begin` and `end`.

use glam::{Vec2, Vec3, Vec4};

use super::evaluators::Place;
use super::step::Step;
use super::{Arrays, Context, DisplayList, Face, MaterialParam, TextureUnit};

/// The vertices of one [`begin`](Context::begin).
///
/// It borrows the context, so no other state can change before it ends. Dropping it ends it too.
#[must_use = "a block without vertices draws nothing"]
pub struct Block<'gl> {
    pub(super) gl: &'gl mut Context,
    /// A block that was begun by another call is also ended by one.
    pub(super) ends_on_drop: bool,
}

impl Block<'_> {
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
        match &mut self.gl.recorder {
            Some(recorder) => recorder.vertex(position.into()),
            None => self.gl.machine.vertex(position.into()),
        }
        self
    }

    /// Sets the current normal.
    #[doc(alias = "glNormal3f")]
    #[inline]
    pub fn normal(&mut self, normal: impl Into<Vec3>) -> &mut Self {
        self.gl.normal(normal);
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
        self.gl.color4(color);
        self
    }

    /// Sets the current colour from bytes, opaque.
    #[doc(alias = "glColor3ub")]
    pub fn color_ub(&mut self, color: [u8; 3]) -> &mut Self {
        self.gl.color_ub(color);
        self
    }

    /// Sets the current colour and its alpha from bytes.
    #[doc(alias = "glColor4ub")]
    pub fn color4_ub(&mut self, color: [u8; 4]) -> &mut Self {
        self.gl.color4_ub(color);
        self
    }

    /// Sets the current texture coordinate.
    #[doc(alias = "glTexCoord1f", alias = "glTexCoord2f")]
    #[inline]
    pub fn tex_coord(&mut self, texcoord: impl Into<Vec2>) -> &mut Self {
        self.gl.tex_coord(texcoord);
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
        self.gl.multi_tex_coord4(unit, texcoord);
        self
    }

    /// Chooses whether the edges that start at the next vertices show in the outline of a triangle, quad or polygon.
    #[doc(alias = "glEdgeFlag")]
    pub fn edge_flag(&mut self, is_boundary: bool) -> &mut Self {
        self.gl.edge_flag(is_boundary);
        self
    }

    /// Sets a property of the material for the vertices that follow.
    ///
    /// The processor then lights the block, also in a list. Ending the block first is quicker.
    #[doc(alias = "glMaterial")]
    pub fn material(&mut self, face: Face, param: MaterialParam) -> &mut Self {
        self.gl.material(face, param);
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

    /// Adds one vertex of some arrays, with all that they have for it.
    #[doc(alias = "glArrayElement")]
    pub fn array_element(&mut self, arrays: &Arrays, index: usize) -> &mut Self {
        if self.gl.accept(arrays.check(index)).is_some()
            && let Some(position) = arrays.read(index, self.gl.current())
        {
            self.vertex4(position);
        }
        self
    }

    /// Runs a list that has only what a block may have; see [`new_block_list`](Context::new_block_list).
    #[doc(alias = "glCallList")]
    pub fn call_list(&mut self, list: &DisplayList) -> &mut Self {
        let called = self.gl.call_list(list);
        self.gl.accept(called);
        self
    }

    /// Runs lists by their places in a base, such as [`get::LIST_BASE`](super::get::LIST_BASE). Any past it is skipped.
    #[doc(alias = "glCallLists")]
    pub fn call_lists(&mut self, base: &[DisplayList], offsets: impl IntoIterator<Item: Into<usize>>) -> &mut Self {
        offsets.into_iter().filter_map(|offset| base.get(offset.into())).fold(self, Self::call_list)
    }

    fn evaluate(&mut self, place: Place) -> &mut Self {
        match &mut self.gl.recorder {
            Some(recorder) => recorder.step(Step::Evaluate(place)),
            None => self.gl.machine.evaluate(place),
        }
        self
    }
}

impl Drop for Block<'_> {
    #[inline]
    fn drop(&mut self) {
        if self.ends_on_drop {
            self.gl.end_block();
        }
    }
}
