//! Drawing from vertex buffers without disturbing the program's own.

use std::mem::offset_of;
use std::ops::Range;

use wavelist::glm::shared::plan::{Plan, Run};
use wavelist::triangles::{Sieve, VertexSet, order_for_cache, renumber};

use super::corners::{Corners, Vertex};
use crate::gl::{self, *};

/// A vertex array object of our own, for as long as this lasts. The program's bindings come back on drop.
pub struct Bindings {
    ours: u32,
    vertex_array: u32,
    buffer: u32,
    texture_unit: u32,
}

impl Bindings {
    pub fn borrow() -> Self {
        let [vertex_array, buffer, texture_unit] =
            [VERTEX_ARRAY_BINDING, ARRAY_BUFFER_BINDING, CLIENT_ACTIVE_TEXTURE].map(gl::integer);
        // Contexts do not share these objects, so none is kept between calls.
        let ours = gl::generate(glGenVertexArrays);
        glBindVertexArray(ours);
        glClientActiveTexture(TEXTURE0);
        Self { ours, vertex_array, buffer, texture_unit }
    }
}

impl Drop for Bindings {
    fn drop(&mut self) {
        glBindVertexArray(self.vertex_array);
        glBindBuffer(ARRAY_BUFFER, self.buffer);
        glClientActiveTexture(self.texture_unit);
        gl::delete(glDeleteVertexArrays, &[self.ours]);
    }
}

/// Points the arrays that a run uses at a buffer of [`Vertex`].
fn point_at(buffer: u32, corners: &Corners, run: &Run) {
    const STRIDE: i32 = size_of::<Vertex>() as i32;
    glBindBuffer(ARRAY_BUFFER, buffer);
    // SAFETY: a buffer is bound, so these are offsets and not pointers.
    unsafe {
        glVertexPointer(3, FLOAT, STRIDE, offset_of!(Vertex, position));
        glNormalPointer(FLOAT, STRIDE, offset_of!(Vertex, normal));
        glTexCoordPointer(2, FLOAT, STRIDE, offset_of!(Vertex, texcoord));
    }
    let arrays = [
        (VERTEX_ARRAY, true),
        (NORMAL_ARRAY, corners.has_normals()),
        (TEXTURE_COORD_ARRAY, run.texcoord_scale.is_some()),
    ];
    for (array, is_used) in arrays {
        if is_used { glEnableClientState(array) } else { glDisableClientState(array) }
    }
}

/// Gives `draw_all` a way to draw runs whose vertices will not be needed again.
pub fn stream(corners: &Corners, sieve: Option<&Sieve>, draw_all: impl FnOnce(&mut dyn FnMut(&Run))) {
    /// Few enough to stay in the processor's cache.
    const VERTICES_PER_DRAW: usize = 3 * 2048;

    let buffer = gl::generate(glGenBuffers);
    let (mut current, mut vertices) = (Vertex::default(), Vec::new());
    let flush = |vertices: &mut Vec<Vertex>| {
        gl::fill_buffer(buffer, vertices, STREAM_DRAW);
        // SAFETY: the buffer holds this many vertices.
        unsafe { glDrawArrays(TRIANGLES, 0, vertices.len() as i32) };
        vertices.clear();
    };
    draw_all(&mut |run| {
        point_at(buffer, corners, run);
        corners.each(run, &mut current, |vertex, _| {
            if vertices.len() == VERTICES_PER_DRAW {
                flush(&mut vertices);
            }
            vertices.push(*vertex);
            if let (Some(sieve), 0, [.., a, b, c]) = (sieve, vertices.len() % 3, &vertices[..])
                && sieve.footprint([a, b, c].map(|vertex| sieve.project(vertex.position.into()))).is_none()
            {
                vertices.truncate(vertices.len() - 3);
            }
        });
        flush(&mut vertices);
        corners.leave_current_values(run);
    });
    gl::delete(glDeleteBuffers, &[buffer]);
}

/// A plan's triangles in static buffers.
#[derive(Clone, Copy)]
pub struct Baked {
    /// Vertices, then indices.
    pub buffers: [u32; 2],
    pub bytes: usize,
    /// Where a second copy of the indices starts, in which each run is in vertex-cache order.
    reordered: Option<usize>,
}

impl Baked {
    pub fn new(corners: &Corners, plan: &Plan) -> Self {
        let (mut vertices, mut indices) = indexed(corners, plan);
        let count = indices.len();
        // Flat shading leaves few vertices to share.
        let reordered = (plan.is_dense() && 2 * vertices.len() < count).then_some(count);
        if reordered.is_some() {
            indices.extend_from_within(..);
            for run in plan.runs.iter() {
                order_for_cache(&mut indices[run.corners.clone()]);
            }
            // Vertices go in the order of their first use too, which software renderers' caches rely on.
            vertices = renumber(&mut indices).into_iter().map(|source| vertices[source as usize]).collect();
            indices.rotate_left(count);
        }
        let buffers = [(); 2].map(|()| gl::generate(glGenBuffers));
        gl::fill_buffer(buffers[0], &vertices, STATIC_DRAW);
        gl::fill_buffer(buffers[1], &indices, STATIC_DRAW);
        Self { buffers, bytes: size_of_val(&vertices[..]) + size_of_val(&indices[..]), reordered }
    }

    pub fn draw(&self, corners: &Corners, run: &Run, sieve: Option<&Sieve>) {
        let first = run.corners.start + self.reordered.filter(|_| is_order_invisible()).unwrap_or(0);
        point_at(self.buffers[0], corners, run);
        glBindBuffer(ELEMENT_ARRAY_BUFFER, self.buffers[1]);
        if let Some(kept) = sieve.and_then(|sieve| sifted(first..first + run.corners.len(), sieve)) {
            glBindBuffer(ELEMENT_ARRAY_BUFFER, 0);
            // SAFETY: with no buffer bound, the offset is the address of the indices.
            unsafe {
                glDrawElements(TRIANGLES, 3 * kept.len() as i32, UNSIGNED_INT, kept.as_ptr().expose_provenance())
            };
        } else {
            // SAFETY: the buffers were filled from a plan with the same fingerprint, and so with the same runs.
            unsafe { glDrawElements(TRIANGLES, run.corners.len() as i32, UNSIGNED_INT, 4 * first) };
        }
        corners.leave_current_values(run);
    }
}

/// The triangles that may show, in a range of the bound indices.
fn sifted(range: Range<usize>, sieve: &Sieve) -> Option<Vec<[u32; 3]>> {
    let sift = |vertices: &[Vertex], indices: &[u32]| {
        let project = |index: u32| sieve.project(vertices[index as usize].position.into());
        let may_show = |triangle: &[u32; 3]| sieve.footprint(triangle.map(project)).is_some();
        Some(indices.get(range)?.as_chunks().0.iter().copied().filter(may_show).collect())
    };
    // SAFETY: sifting calls nothing in OpenGL.
    unsafe {
        gl::read_buffer(ARRAY_BUFFER, |vertices| {
            gl::read_buffer(ELEMENT_ARRAY_BUFFER, |indices| sift(vertices, indices))
        })
    }
}

/// Whether the depth buffer alone decides what is seen.
fn is_order_invisible() -> bool {
    [DEPTH_TEST, BLEND, STENCIL_TEST].map(|capability| glIsEnabled(capability) != 0) == [true, false, false]
        && gl::integer(DEPTH_WRITEMASK) != 0
        && [LESS, LEQUAL].contains(&gl::integer(DEPTH_FUNC))
}

fn indexed(corners: &Corners, plan: &Plan) -> (Vec<Vertex>, Vec<u32>) {
    let mut set = VertexSet::<[u32; 8]>::new(corners.positions.len().min(plan.corner_count()));
    let (mut current, mut indices) = (Vertex::default(), Vec::with_capacity(plan.corner_count()));
    for run in &plan.runs {
        corners
            .each(run, &mut current, |vertex, position| indices.push(set.index_at(position, bytemuck::cast(*vertex))));
    }
    (set.vertices().map(bytemuck::cast).collect(), indices)
}
