//! What lies between `begin` and `end`.

use glam::{Vec2, Vec3, Vec4};

use super::Primitive;
use super::geometry::{Geometry, Vertex, inherited};

/// The current normal, colour and texture coordinate: the context's own, or those of a list being recorded.
pub(super) struct Current<'a> {
    pub values: &'a mut Vertex,
    /// Only in a list.
    pub inherited: Option<&'a mut u8>,
}

impl Current<'_> {
    #[inline]
    pub fn set_normal(&mut self, normal: Vec3) {
        self.values.normal = normal.into();
        self.own(inherited::NORMAL);
    }

    #[inline]
    pub fn set_color(&mut self, color: Vec4) {
        self.values.color = color.into();
        self.own(inherited::COLOR);
    }

    #[inline]
    pub fn set_texcoord(&mut self, texcoord: Vec2) {
        self.values.texcoord = texcoord.into();
        self.own(inherited::TEXCOORD);
    }

    #[inline]
    fn own(&mut self, attribute: u8) {
        if let Some(inherited) = &mut self.inherited {
            **inherited &= !attribute;
        }
    }
}

/// The vertices of one [`begin`](super::Context::begin).
///
/// It borrows the context, so no other state can change before it ends. Dropping it ends it too.
#[must_use = "a block without vertices draws nothing"]
pub struct Block<'gl> {
    geometry: &'gl mut Geometry,
    current: Current<'gl>,
    primitive: Primitive,
    first: usize,
}

impl<'gl> Block<'gl> {
    #[inline]
    pub(super) fn new(geometry: &'gl mut Geometry, current: Current<'gl>, primitive: Primitive) -> Self {
        geometry.topology = primitive.topology();
        Self { first: geometry.vertices.len(), geometry, current, primitive }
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
        self.geometry.vertices.push(Vertex { position: position.into().into(), ..*self.current.values });
        if let Some(inherited) = &self.current.inherited {
            self.geometry.inherited.push(**inherited);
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
    #[doc(alias = "glTexCoord2f")]
    #[inline]
    pub fn tex_coord(&mut self, texcoord: impl Into<Vec2>) -> &mut Self {
        self.current.set_texcoord(texcoord.into());
        self
    }

    /// Ends the block.
    #[doc(alias = "glEnd")]
    #[inline]
    pub fn end(self) {}
}

impl Drop for Block<'_> {
    #[inline]
    fn drop(&mut self) {
        self.geometry.connect(self.primitive, self.first);
    }
}
