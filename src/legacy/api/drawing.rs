//! Begin and end, the current vertex attributes, and clearing.

use glam::{Vec2, Vec3, Vec4};

use crate::legacy::vertex::Current;
use crate::legacy::{Arrays, Block, Buffers, Context, Primitive, TextureUnit};

/// # Drawing
impl Context {
    /// Starts a block of vertices. Consecutive blocks with the same state are drawn together.
    #[doc(alias = "glBegin")]
    #[inline]
    pub fn begin(&mut self, primitive: Primitive) -> Block<'_> {
        match &mut self.recorder {
            Some(recorder) => recorder.begin(primitive),
            None => self.machine.begin(primitive),
        }
    }

    /// Draws a run of the vertices in some arrays. If any is missing, nothing is drawn.
    #[doc(alias = "glDrawArrays")]
    pub fn draw_arrays(&mut self, primitive: Primitive, arrays: &Arrays, vertices: std::ops::Range<usize>) {
        self.draw_each(primitive, arrays, vertices.clone().next_back(), vertices);
    }

    /// Draws vertices of some arrays by their indices. If any is missing, nothing is drawn.
    #[doc(alias = "glDrawElements")]
    pub fn draw_elements<I: Copy + Into<u32>>(&mut self, primitive: Primitive, arrays: &Arrays, indices: &[I]) {
        let indices = indices.iter().map(|&index| index.into() as usize);
        self.draw_each(primitive, arrays, indices.clone().max(), indices);
    }

    fn draw_each(
        &mut self,
        primitive: Primitive,
        arrays: &Arrays,
        last: Option<usize>,
        all: impl Iterator<Item = usize>,
    ) {
        if last.and_then(|last| self.accept(arrays.check(last))).is_some() {
            // Drivers leave the current values alone, and programs count on that.
            let before = *self.current();
            let mut block = self.begin(primitive);
            for index in all {
                arrays.give(index, &mut block);
            }
            block.end();
            *self.current() = before;
        }
    }

    /// Draws a rectangle at z = 0 between two opposite corners.
    #[doc(alias = "glRect", alias = "glRectf", alias = "glRecti")]
    pub fn rect(&mut self, x1: f32, y1: f32, x2: f32, y2: f32) {
        self.begin(Primitive::Polygon).vertex2([x1, y1]).vertex2([x2, y1]).vertex2([x2, y2]).vertex2([x1, y2]);
    }

    /// Sets the current colour, opaque.
    #[doc(alias = "glColor", alias = "glColor3f", alias = "glColor3fv", alias = "glColor3ub")]
    pub fn color(&mut self, color: impl Into<Vec3>) {
        self.color4(color.into().extend(1.0));
    }

    /// Sets the current colour and its alpha.
    #[doc(alias = "glColor4f", alias = "glColor4fv")]
    pub fn color4(&mut self, color: impl Into<Vec4>) {
        self.current().set_color(color.into());
    }

    /// Sets the current normal.
    #[doc(alias = "glNormal", alias = "glNormal3f", alias = "glNormal3fv")]
    pub fn normal(&mut self, normal: impl Into<Vec3>) {
        self.current().set_normal(normal.into());
    }

    /// Sets the current texture coordinate.
    #[doc(alias = "glTexCoord", alias = "glTexCoord2f", alias = "glTexCoord2fv")]
    pub fn tex_coord(&mut self, texcoord: impl Into<Vec2>) {
        self.current().set_texcoord(texcoord.into());
    }

    /// Sets the current s, t, r and q.
    #[doc(alias = "glTexCoord3f", alias = "glTexCoord4f")]
    pub fn tex_coord4(&mut self, texcoord: impl Into<Vec4>) {
        self.multi_tex_coord4(TextureUnit::T0, texcoord);
    }

    /// Sets a unit's current texture coordinate.
    #[doc(alias = "glMultiTexCoord")]
    pub fn multi_tex_coord(&mut self, unit: TextureUnit, texcoord: impl Into<Vec2>) {
        self.multi_tex_coord4(unit, (texcoord.into(), 0.0, 1.0));
    }

    /// Sets a unit's current s, t, r and q.
    pub fn multi_tex_coord4(&mut self, unit: TextureUnit, texcoord: impl Into<Vec4>) {
        self.current().set_texcoord_of(unit as usize, texcoord.into());
    }

    /// Sets the current [edge flag](Block::edge_flag).
    #[doc(alias = "glEdgeFlag")]
    pub fn edge_flag(&mut self, is_boundary: bool) {
        self.current().set_edge_flag(is_boundary);
    }

    #[inline]
    fn current(&mut self) -> &mut Current {
        self.recorder.as_mut().map_or(&mut self.machine.state.current, |recorder| &mut recorder.current)
    }

    /// Clears buffers, within the scissor box and the write masks.
    #[doc(alias = "glClear")]
    pub fn clear(&mut self, buffers: Buffers) {
        self.run(move |machine| machine.clear(buffers));
    }

    /// Sets the colour that [`clear`](Self::clear) uses.
    #[doc(alias = "glClearColor")]
    pub fn clear_color(&mut self, color: impl Into<Vec4>) {
        self.set(|state| &mut state.color.clear, color.into());
    }

    /// Sets the depth that [`clear`](Self::clear) uses.
    #[doc(alias = "glClearDepth")]
    pub fn clear_depth(&mut self, depth: f32) {
        self.set(|state| &mut state.depth.clear, depth);
    }

    /// Sets the stencil value that [`clear`](Self::clear) uses.
    #[doc(alias = "glClearStencil")]
    pub fn clear_stencil(&mut self, value: u8) {
        self.set(|state| &mut state.stencil.clear, value);
    }
}
