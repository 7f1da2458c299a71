//! Begin and end, the current vertex attributes, and clearing.

use glam::{Vec2, Vec3, Vec4};

use crate::legacy::error::INSIDE_BLOCK;
use crate::legacy::geometry::Geometry;
use crate::legacy::machine::STREAMED_VERTICES;
use crate::legacy::vertex::Current;
use crate::legacy::{Arrays, Block, Buffers, Context, Primitive, TextureUnit};

/// # Drawing
impl Context {
    /// Starts a block of vertices. Consecutive blocks with the same state are drawn together.
    #[doc(alias = "glBegin")]
    #[inline]
    pub fn begin(&mut self, primitive: Primitive) -> Block<'_> {
        self.begin_block(primitive);
        Block { gl: self, ends_on_drop: true }
    }

    /// Starts a block that lasts until [`end_block`](Self::end_block), as in C. Only [`block`](Self::block) may come
    /// between the two.
    #[inline]
    pub fn begin_block(&mut self, primitive: Primitive) {
        match &mut self.recorder {
            Some(recorder) => recorder.begin(primitive),
            None => self.machine.begin(primitive),
        }
    }

    /// The block that [`begin_block`](Self::begin_block) or C's `glBegin` has started. Dropping the result does not end it.
    #[inline]
    pub fn block(&mut self) -> Block<'_> {
        Block { gl: self, ends_on_drop: false }
    }

    /// Ends the block of [`begin_block`](Self::begin_block).
    #[inline]
    pub fn end_block(&mut self) {
        match &mut self.recorder {
            Some(recorder) => recorder.end(),
            None => self.machine.end(),
        }
    }

    /// Whether the next call would stand inside a block, which is that of the list if one is being recorded.
    #[inline]
    pub fn is_in_block(&self) -> bool {
        self.recorder.as_ref().map_or(self.is_drawing_block(), |recorder| recorder.is_in_block())
    }

    /// Whether a block is being drawn. One that is only being recorded does not count.
    #[inline]
    pub fn is_drawing_block(&self) -> bool {
        self.machine.open_block.is_some()
    }

    /// Whether the next vertex only joins others in memory. Otherwise it may use the driver and what contexts share.
    #[inline]
    pub fn is_next_vertex_local(&self) -> bool {
        self.recorder.is_none() && !self.machine.is_pending_full()
    }

    /// Draws a run of the vertices in some arrays. If any is missing, nothing is drawn.
    #[doc(alias = "glDrawArrays")]
    pub fn draw_arrays(&mut self, primitive: Primitive, arrays: &Arrays, vertices: std::ops::Range<usize>) {
        if !self.can_draw(arrays, vertices.clone().next_back()) {
            return;
        }
        let step = if primitive.separate_size().is_some() { STREAMED_VERTICES } else { vertices.len() };
        for start in vertices.clone().step_by(step) {
            self.draw_with(primitive, |geometry, values, first| {
                arrays.append(start..vertices.end.min(start + step), values, geometry);
                geometry.connect(primitive, first);
            });
        }
    }

    /// Draws vertices of some arrays by their indices. If any is missing, nothing is drawn.
    #[doc(alias = "glDrawElements", alias = "glDrawRangeElements")]
    pub fn draw_elements<I: Copy + Into<u32>>(&mut self, primitive: Primitive, arrays: &Arrays, indices: &[I]) {
        let all = indices.iter().map(|&index| index.into() as usize);
        let last = all.clone().max();
        let (true, Some(least), Some(last)) = (self.can_draw(arrays, last), all.clone().min(), last) else { return };
        self.draw_with(primitive, |geometry, values, first| {
            if last - least < indices.len() {
                // Vertices come again, so each is converted and shaded only once.
                arrays.append(least..last + 1, values, geometry);
                geometry.connect_indexed(primitive, indices.len(), |at| first + indices[at].into() as usize - least);
            } else {
                arrays.append_each(all, values, geometry);
                geometry.connect(primitive, first);
            }
        });
    }

    /// Stands for a call that changes nothing, such as an empty draw. Its list is still refused inside a block.
    pub fn no_operation(&mut self) {
        self.run(|_| ());
    }

    /// Says whether there is anything to draw as far as the vertex at `last`, and notes any error.
    fn can_draw(&mut self, arrays: &Arrays, last: Option<usize>) -> bool {
        match last.filter(|_| arrays.has_positions()) {
            _ if self.is_in_block() => self.note_error(INSIDE_BLOCK),
            Some(last) => return self.accept(arrays.check(last)).is_some(),
            None => self.no_operation(),
        }
        false
    }

    /// Has `fill` make a whole block, from a copy of the current values and the place of its first vertex.
    fn draw_with(&mut self, primitive: Primitive, fill: impl FnOnce(&mut Geometry, &mut Current, usize)) {
        // Drivers leave the current values alone, and programs count on that.
        let (mut values, is_recording) = (*self.current(), self.recorder.is_some());
        // Arrays may be long, and so are never mixed with the other kind of primitive.
        if self.machine.pending.has_segments || self.machine.pending.topology != primitive.topology() {
            self.machine.draw_pending();
        }
        self.begin_block(primitive);
        let (geometry, open_block) = match &mut self.recorder {
            Some(recorder) => (&mut recorder.geometry, &mut recorder.open_block),
            None => (&mut self.machine.pending, &mut self.machine.open_block),
        };
        *open_block = None;
        let first = geometry.vertices.len();
        fill(geometry, &mut values, first);
        if is_recording {
            geometry.inherited.resize(geometry.vertices.len(), values.inherited);
        }
    }

    /// Draws a rectangle at z = 0 between two opposite corners.
    #[doc(alias = "glRect", alias = "glRectf", alias = "glRecti")]
    pub fn rect(&mut self, x1: f32, y1: f32, x2: f32, y2: f32) {
        self.begin(Primitive::Polygon).vertex2([x1, y1]).vertex2([x2, y1]).vertex2([x2, y2]).vertex2([x1, y2]);
    }

    /// Sets the current colour, opaque.
    #[doc(alias = "glColor", alias = "glColor3f", alias = "glColor3fv")]
    pub fn color(&mut self, color: impl Into<Vec3>) {
        self.color4(color.into().extend(1.0));
    }

    /// Sets the current colour and its alpha.
    #[doc(alias = "glColor4f", alias = "glColor4fv")]
    #[inline]
    pub fn color4(&mut self, color: impl Into<Vec4>) {
        self.current().set_color(color.into());
    }

    /// Sets the current colour from bytes, opaque.
    #[doc(alias = "glColor3ub")]
    pub fn color_ub(&mut self, [red, green, blue]: [u8; 3]) {
        self.color4_ub([red, green, blue, u8::MAX]);
    }

    /// Sets the current colour and its alpha from bytes.
    #[doc(alias = "glColor4ub")]
    pub fn color4_ub(&mut self, color: [u8; 4]) {
        self.color4(Vec4::from(color.map(f32::from)) / 255.0);
    }

    /// Sets the current normal.
    #[doc(alias = "glNormal", alias = "glNormal3f", alias = "glNormal3fv")]
    #[inline]
    pub fn normal(&mut self, normal: impl Into<Vec3>) {
        self.current().set_normal(normal.into());
    }

    /// Sets the current texture coordinate.
    #[doc(alias = "glTexCoord", alias = "glTexCoord2f", alias = "glTexCoord2fv")]
    #[inline]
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
    pub(in crate::legacy) fn current(&mut self) -> &mut Current {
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
