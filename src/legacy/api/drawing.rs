//! Begin and end, the current vertex attributes, and clearing.

use glam::{Vec2, Vec3, Vec4};

use crate::legacy::block::Current;
use crate::legacy::{Block, Buffers, Context, Primitive};

/// Pending blocks are drawn once they have this many vertices, while those are still in the processor's cache.
const STREAMED_VERTICES: usize = 1 << 15;

/// # Drawing
impl Context {
    /// Starts a block of vertices. Consecutive blocks with the same state are drawn together.
    #[doc(alias = "glBegin")]
    #[inline]
    pub fn begin(&mut self, primitive: Primitive) -> Block<'_> {
        if let Some(recorder) = &mut self.recorder {
            return recorder.begin(primitive);
        }
        let machine = &mut self.machine;
        if machine.pending.topology != primitive.topology() {
            machine.draw_pending();
        } else if machine.pending.vertices.len() >= STREAMED_VERTICES {
            machine.draw_pending();
            machine.device.start_filling();
        }
        Block::new(&mut machine.pending, Current { values: &mut machine.state.current, inherited: None }, primitive)
    }

    /// Draws a rectangle at z = 0 between two opposite corners.
    #[doc(alias = "glRectf")]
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

    /// The current colour.
    #[doc(alias = "GL_CURRENT_COLOR")]
    pub fn current_color(&self) -> Vec4 {
        self.machine.state.current.color.into()
    }

    #[inline]
    fn current(&mut self) -> Current<'_> {
        match &mut self.recorder {
            Some(recorder) => recorder.current(),
            None => Current { values: &mut self.machine.state.current, inherited: None },
        }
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
