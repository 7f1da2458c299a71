//! A model's corners, as calls to OpenGL or as vertices for a buffer.

use std::ops::Deref;

use bytemuck::{Pod, Zeroable};
use wavelist::glm::shared::corners::{self, Call};
use wavelist::glm::shared::plan::{Plan, Run};
use xxhash_rust::xxh3::Xxh3Default;

use crate::gl::*;
use crate::layout::Triangle;
use crate::model::Model;

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    pub position: [f32; 3],
    pub normal: [f32; 3],
    pub texcoord: [f32; 2],
}

pub struct Corners<'a>(pub corners::Corners<'a, Model>);

impl<'a> Deref for Corners<'a> {
    type Target = corners::Corners<'a, Model>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl Corners<'_> {
    pub fn has_normals(&self) -> bool {
        !self.normals.is_empty()
    }

    /// Tells apart the modes that draw from different arrays.
    pub fn kind(&self) -> usize {
        usize::from(self.has_normals()) | usize::from(self.is_flat) << 1 | usize::from(!self.texcoords.is_empty()) << 2
    }

    pub fn send_immediately(&self, run: &Run) {
        glBegin(TRIANGLES);
        self.send(run, |call| match call {
            Call::Normal(normal) => glNormal3fv(normal),
            Call::TexCoord(texcoord) => glTexCoord2fv(&texcoord),
            Call::Vertex(position) => glVertex3fv(position),
        });
        glEnd();
    }

    /// Calls `visit` with the values of each corner, and the index of its position. `current` carries values from run to run.
    #[inline]
    pub fn each(&self, run: &Run, current: &mut Vertex, mut visit: impl FnMut(&Vertex, u32)) {
        for list in &run.lists {
            for triangle in list.iter().map(|&index| self.triangle(index as usize)) {
                for corner in 0..3 {
                    current.position = *self.position(triangle, corner);
                    current.normal = *self.normal(triangle, corner).unwrap_or(&current.normal);
                    current.texcoord = self.texcoord(run, triangle, corner).unwrap_or(current.texcoord);
                    visit(current, triangle.vindices[corner]);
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
        if self.model.dialect.rules.has_neighbors {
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
