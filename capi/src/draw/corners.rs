//! What GLM sends for each corner of a triangle.

use bytemuck::{Pod, Zeroable};
use xxhash_rust::xxh3::Xxh3Default;

use super::plan::{Plan, Run};
use crate::gl::*;
use crate::layout::Triangle;
use crate::mode::Mode;
use crate::model::Model;

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    pub position: [f32; 3],
    pub normal: [f32; 3],
    pub texcoord: [f32; 2],
}

/// The arrays that a mode draws from. One that it does not use is empty.
pub struct Corners<'a> {
    pub model: &'a Model,
    positions: &'a [[f32; 3]],
    normals: &'a [[f32; 3]],
    texcoords: &'a [[f32; 2]],
    is_flat: bool,
}

impl<'a> Corners<'a> {
    pub fn new(model: &'a Model, mode: Mode) -> Self {
        let normals = if mode.smooth { model.normals.slots() } else { model.facetnorms.slots() };
        Self {
            model,
            positions: model.vertices.slots(),
            normals: if mode.smooth || mode.flat { normals } else { &[] },
            texcoords: if mode.texture { model.texcoords.slots() } else { &[] },
            is_flat: mode.flat,
        }
    }

    pub fn has_normals(&self) -> bool {
        !self.normals.is_empty()
    }

    /// Tells apart the modes that draw from different arrays.
    pub fn kind(&self) -> usize {
        usize::from(self.has_normals()) | usize::from(self.is_flat) << 1 | usize::from(!self.texcoords.is_empty()) << 2
    }

    // An index that leads nowhere sends nothing, so the value before it stays current.

    #[inline]
    fn normal(&self, triangle: &Triangle, corner: usize) -> Option<&[f32; 3]> {
        self.normals.get(if self.is_flat { triangle.findex } else { triangle.nindices[corner] } as usize)
    }

    #[inline]
    fn texcoord(&self, run: &Run, triangle: &Triangle, corner: usize) -> Option<[f32; 2]> {
        let ([width, height], [s, t]) = (run.texcoord_scale?, self.texcoords.get(triangle.tindices[corner] as usize)?);
        Some([s * width, t * height])
    }

    #[inline]
    fn position(&self, triangle: &Triangle, corner: usize) -> &[f32; 3] {
        self.positions.get(triangle.vindices[corner] as usize).unwrap_or(&[0.0; 3])
    }

    #[inline]
    fn triangle(&self, index: usize) -> &Triangle {
        const COLLAPSED: Triangle = Triangle { vindices: [0; 3], nindices: [0; 3], tindices: [0; 3], findex: 0 };
        self.model.triangle(index).unwrap_or(&COLLAPSED)
    }

    pub fn send_immediately(&self, run: &Run) {
        glBegin(TRIANGLES);
        for triangle in run.triangles().map(|index| self.triangle(index)) {
            for corner in 0..3 {
                self.normal(triangle, corner)
                    .filter(|_| corner == 0 || !self.is_flat)
                    .inspect(|normal| glNormal3fv(normal));
                self.texcoord(run, triangle, corner).inspect(|texcoord| glTexCoord2fv(texcoord));
                glVertex3fv(self.position(triangle, corner));
            }
        }
        glEnd();
    }

    /// Calls `visit` with the values of each corner. `current` carries values from run to run.
    #[inline]
    pub fn each(&self, run: &Run, current: &mut Vertex, mut visit: impl FnMut(&Vertex)) {
        for list in &run.lists {
            for triangle in list.iter().map(|&index| self.triangle(index as usize)) {
                for corner in 0..3 {
                    current.position = *self.position(triangle, corner);
                    current.normal = *self.normal(triangle, corner).unwrap_or(&current.normal);
                    current.texcoord = self.texcoord(run, triangle, corner).unwrap_or(current.texcoord);
                    visit(current);
                }
            }
        }
    }

    /// Whether the first corners lack a value and so take the program's, which no buffer could hold.
    pub fn depends_on_current_values(&self, plan: &Plan) -> bool {
        let firsts = || plan.runs.iter().filter_map(|run| Some((run, self.triangle(run.triangles().next()?))));
        let first_textured = firsts().find(|(run, _)| run.texcoord_scale.is_some());
        firsts().next().is_none_or(|(_, triangle)| self.has_normals() && self.normal(triangle, 0).is_none())
            || first_textured.is_some_and(|(run, triangle)| self.texcoord(run, triangle, 0).is_none())
    }

    /// Arrays leave the current normal and texture coordinate undefined, and GLM leaves the last that it sent.
    pub fn leave_current_values(&self, run: &Run) {
        let backwards =
            || run.triangles().rev().flat_map(|index| [2, 1, 0].map(|corner| (self.triangle(index), corner)));
        if self.has_normals() {
            backwards().find_map(|(triangle, corner)| self.normal(triangle, corner)).inspect(|it| glNormal3fv(it));
        }
        if run.texcoord_scale.is_some() {
            backwards()
                .find_map(|(triangle, corner)| self.texcoord(run, triangle, corner))
                .inspect(|it| glTexCoord2fv(it));
        }
    }

    /// A digest of all that decides the vertices of a plan.
    pub fn fingerprint(&self, plan: &Plan) -> u128 {
        let mut hasher = Xxh3Default::new();
        let mut add = |words: &[u32]| {
            hasher.update(&words.len().to_ne_bytes());
            hasher.update(bytemuck::cast_slice(words));
        };
        add(&[self.is_flat.into()]);
        add(bytemuck::cast_slice(self.positions));
        add(bytemuck::cast_slice(self.normals));
        add(bytemuck::cast_slice(self.texcoords));
        let (words, stride) = (self.model.triangle_words(), self.model.dialect.triangle_size / 4);
        if self.model.dialect.has_neighbors {
            // Shadow code rewrites `visible` in every frame, which changes nothing that is drawn.
            for block in words.chunks(256 * stride) {
                add(&block.chunks(stride).map(|it| &it[..size_of::<Triangle>() / 4]).collect::<Vec<_>>().concat());
            }
        } else {
            add(words);
        }
        for run in &plan.runs {
            add(bytemuck::cast_slice(run.texcoord_scale.as_slice()));
            add(&[run.corners.end as u32]);
            run.lists.iter().for_each(|list| add(list));
        }
        hasher.digest128()
    }
}
