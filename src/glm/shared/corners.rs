//! What GLM sends for each corner of a triangle.

use super::mode::Usable;
use super::plan::Run;
use super::store::{Store, Triangle, Vectors};

/// One call between `glBegin` and `glEnd`.
pub enum Call<'a> {
    Normal(&'a [f32; 3]),
    TexCoord([f32; 2]),
    Vertex(&'a [f32; 3]),
}

/// The arrays that a mode draws from. One that it does not use is empty.
pub struct Corners<'a, S> {
    pub model: &'a S,
    pub positions: &'a [[f32; 3]],
    pub normals: &'a [[f32; 3]],
    pub texcoords: &'a [[f32; 2]],
    pub is_flat: bool,
}

impl<'a, S: Store> Corners<'a, S> {
    pub fn new(model: &'a S, mode: Usable) -> Self {
        let normals = model.slots(if mode.smooth { Vectors::Normals } else { Vectors::FacetNormals });
        Self {
            model,
            positions: model.slots(Vectors::Vertices),
            normals: if mode.smooth || mode.flat { normals } else { &[] },
            texcoords: if mode.texture { model.texcoord_slots() } else { &[] },
            is_flat: mode.flat,
        }
    }

    // An index that leads nowhere sends nothing, so the value before it stays current.

    #[inline]
    pub fn normal(&self, triangle: &Triangle, corner: usize) -> Option<&[f32; 3]> {
        self.normals.get(if self.is_flat { triangle.findex } else { triangle.nindices[corner] } as usize)
    }

    #[inline]
    pub fn texcoord(&self, run: &Run, triangle: &Triangle, corner: usize) -> Option<[f32; 2]> {
        let ([width, height], [s, t]) = (run.texcoord_scale?, self.texcoords.get(triangle.tindices[corner] as usize)?);
        Some([s * width, t * height])
    }

    #[inline]
    pub fn position(&self, triangle: &Triangle, corner: usize) -> &[f32; 3] {
        self.positions.get(triangle.vindices[corner] as usize).unwrap_or(&[0.0; 3])
    }

    #[inline]
    pub fn triangle(&self, index: usize) -> &Triangle {
        const COLLAPSED: Triangle = Triangle { vindices: [0; 3], nindices: [0; 3], tindices: [0; 3], findex: 0 };
        self.model.triangle(index).unwrap_or(&COLLAPSED)
    }

    #[inline]
    pub fn send(&self, run: &Run, mut make: impl FnMut(Call)) {
        for triangle in run.triangles().map(|index| self.triangle(index)) {
            for corner in 0..3 {
                if let Some(normal) = self.normal(triangle, corner).filter(|_| corner == 0 || !self.is_flat) {
                    make(Call::Normal(normal));
                }
                if let Some(texcoord) = self.texcoord(run, triangle, corner) {
                    make(Call::TexCoord(texcoord));
                }
                make(Call::Vertex(self.position(triangle, corner)));
            }
        }
    }
}
