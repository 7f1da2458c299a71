//! Vertex and index buffers.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use glam::Vec3;
use glow::HasContext;

use super::array_object::ArrayObject;
use super::vertex_layout::{Attribute, Layout, VertexArray, draw_calls, floats_per_vertex, mode_of};
use super::{Device, DriverResult, PrimitiveTable};
use crate::indexing::Topology;

const OUTLINE_LAYOUT: Layout = &[(Attribute::Outline, 1)];

struct Buffer {
    device: Rc<Device>,
    handle: glow::Buffer,
}

impl Buffer {
    fn new(device: &Rc<Device>) -> DriverResult<Self> {
        // SAFETY: see the module.
        Ok(Self { device: device.clone(), handle: unsafe { device.gl().create_buffer()? } })
    }

    fn fill<T: bytemuck::Pod>(&self, binding: u32, values: &[T], usage: u32) {
        let gl = self.device.gl();
        // SAFETY: glow passes the slice with its length.
        unsafe {
            gl.bind_buffer(binding, Some(self.handle));
            gl.buffer_data_u8_slice(binding, bytemuck::cast_slice(values), usage);
        }
    }

    /// ES can only map a buffer, and a browser can only copy from one.
    fn read<T: bytemuck::Pod>(&self, count: usize) -> DriverResult<Vec<T>> {
        if self.device.caps.is_synchronous {
            return self.with(glow::COPY_READ_BUFFER, count, <[T]>::to_vec).ok_or("a buffer cannot be read".into());
        }
        let (gl, mut values) = (self.device.gl(), vec![T::zeroed(); count]);
        // SAFETY: glow passes the slice with its length.
        unsafe {
            gl.bind_buffer(glow::COPY_READ_BUFFER, Some(self.handle));
            gl.get_buffer_sub_data(glow::COPY_READ_BUFFER, 0, bytemuck::cast_slice_mut(&mut values));
        }
        Ok(values)
    }

    /// Lends the first `count` values, which a software renderer does without a copy. `None` if the driver will not.
    fn with<T: bytemuck::Pod, R>(&self, binding: u32, count: usize, visit: impl FnOnce(&[T]) -> R) -> Option<R> {
        let bytes = i32::try_from(count * size_of::<T>()).ok().filter(|_| self.device.caps.is_synchronous)?;
        let gl = self.device.gl();
        // SAFETY: a mapping that is not null has the length asked for, and lasts until it is unmapped below.
        unsafe {
            gl.bind_buffer(binding, Some(self.handle));
            let start = std::ptr::NonNull::new(gl.map_buffer_range(binding, 0, bytes, glow::MAP_READ_BIT))?;
            let mapped = std::slice::from_raw_parts(start.as_ptr(), bytes as usize);
            let result = bytemuck::try_cast_slice(mapped).ok().map(visit);
            gl.unmap_buffer(binding);
            gl.bind_buffer(binding, None);
            result
        }
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        // SAFETY: see the module.
        unsafe { self.device.gl().delete_buffer(self.handle) }
    }
}

/// The vertex buffers, and the indices.
type Contents = (Vec<(Layout, Vec<f32>)>, Vec<u32>);

/// Indexed geometry on the GPU.
pub(crate) struct Mesh {
    array_object: ArrayObject,
    vertices: Rc<[(Layout, Buffer)]>,
    vertex_count: usize,
    indices: Buffer,
    index_count: usize,
    pub topology: Topology,
    /// For each triangle, bit `n` is set if the edge from corner `n` lies inside its polygon. Higher bits are ignored.
    /// It is empty if no bit is set.
    pub inner_edges: Vec<u8>,
    contents: OnceCell<Contents>,
    outline: OnceCell<Box<Mesh>>,
    table: OnceCell<PrimitiveTable>,
}

impl Mesh {
    /// A mesh with nothing in it yet.
    pub fn with_layouts(device: &Rc<Device>, layouts: impl IntoIterator<Item = Layout>) -> DriverResult<Self> {
        let buffers = layouts.into_iter().map(|layout| Ok((layout, Buffer::new(device)?)));
        Self::over(device, buffers.collect::<DriverResult<_>>()?)
    }

    fn over(device: &Rc<Device>, vertices: Rc<[(Layout, Buffer)]>) -> DriverResult<Self> {
        let (array_object, indices) = (ArrayObject::new(device), Buffer::new(device)?);
        let (vertex_count, index_count, topology, inner_edges, contents, outline, table) = Default::default();
        let mesh = Self {
            array_object,
            vertices,
            vertex_count,
            indices,
            index_count,
            topology,
            inner_edges,
            contents,
            outline,
            table,
        };
        mesh.bind().map(|()| mesh)
    }

    fn bind(&self) -> DriverResult<()> {
        let gl = self.indices.device.gl();
        // SAFETY: each attribute's offset is into a bound buffer, and so is never taken for a pointer.
        self.array_object.bind(|| unsafe {
            gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(self.indices.handle));
            for (layout, buffer) in self.vertices.iter() {
                gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer.handle));
                let (stride, mut offset) = (4 * floats_per_vertex(layout) as i32, 0);
                for &(attribute, floats) in *layout {
                    for (location, first) in (attribute as u32..).zip((0..floats).step_by(4)) {
                        let length = (floats - first).min(4) as i32;
                        gl.enable_vertex_attrib_array(location);
                        gl.vertex_attrib_pointer_f32(location, length, glow::FLOAT, false, stride, offset);
                        offset += 4 * length;
                    }
                }
            }
        })
    }

    /// A mesh that is filled once. All arrays must have the same number of vertices, and the indices be within it.
    pub fn new(
        device: &Rc<Device>,
        topology: Topology,
        arrays: &[VertexArray],
        indices: &[u32],
        inner_edges: &[u8],
    ) -> DriverResult<Self> {
        if i32::try_from(4 * indices.len()).is_err() {
            return Err(format!("{} indices are too many for one buffer", indices.len()));
        }
        let mut mesh = Self::with_layouts(device, arrays.iter().map(|array| array.layout))?;
        mesh.fill(topology, arrays, indices, inner_edges, glow::STATIC_DRAW);
        device.check_memory().map(|()| mesh)
    }

    /// Replaces the contents with some that will be drawn once.
    pub fn stream(&mut self, topology: Topology, arrays: &[VertexArray], indices: &[u32], inner_edges: &[u8]) {
        self.fill(topology, arrays, indices, inner_edges, glow::STREAM_DRAW);
    }

    fn fill(&mut self, topology: Topology, arrays: &[VertexArray], indices: &[u32], inner_edges: &[u8], usage: u32) {
        for (array, (_, buffer)) in arrays.iter().zip(self.vertices.iter()) {
            buffer.fill(glow::ARRAY_BUFFER, array.floats, usage);
        }
        self.vertex_count = arrays[0].floats.len() / floats_per_vertex(arrays[0].layout);
        (self.topology, self.outline, self.table) = (topology, OnceCell::new(), OnceCell::new());
        self.fill_indices(indices, usage);
        self.inner_edges.clear();
        if inner_edges.iter().any(|&bits| bits != 0) {
            self.inner_edges.extend_from_slice(inner_edges);
        }
    }

    /// WebGL lets indices be filled only through their own target, which belongs to the vertex array.
    fn fill_indices(&mut self, indices: &[u32], usage: u32) {
        debug_assert!(indices.iter().all(|&index| (index as usize) < self.vertex_count));
        if self.bind().is_err() {
            return self.index_count = 0;
        }
        if self.is_rotated() {
            let rotated: Vec<[u32; 3]> = indices.as_chunks().0.iter().map(|&[a, b, c]| [c, a, b]).collect();
            self.indices.fill(glow::ELEMENT_ARRAY_BUFFER, &rotated, usage);
        } else {
            self.indices.fill(glow::ELEMENT_ARRAY_BUFFER, indices, usage);
        }
        self.index_count = indices.len();
    }

    /// Whether the buffer has each triangle's last corner first, where flat shading will look for it. It has for smooth
    /// shading too, since passes over the same faces must agree on their depths.
    fn is_rotated(&self) -> bool {
        self.topology == Topology::Triangles && self.indices.device.caps.first_vertex_provokes
    }

    /// The indices as they were given.
    fn read_indices(&self) -> DriverResult<Vec<u32>> {
        let mut indices = self.indices.read(self.index_count)?;
        if self.is_rotated() {
            for triangle in indices.chunks_exact_mut(3) {
                triangle.rotate_left(1);
            }
        }
        Ok(indices)
    }

    /// The same vertices under other indices, which must be within them.
    pub fn reindexed(&self, indices: &[u32]) -> DriverResult<Self> {
        let mut mesh = Self::over(&self.indices.device, self.vertices.clone())?;
        (mesh.topology, mesh.vertex_count) = (self.topology, self.vertex_count);
        mesh.fill_indices(indices, glow::STATIC_DRAW);
        self.indices.device.check_memory().map(|()| mesh)
    }

    /// Lends the positions and the indices, if the positions are three floats in a buffer of their own, and the indices
    /// are as they were given.
    pub(super) fn with_geometry<R>(&self, visit: impl FnOnce(&[Vec3], &[u32]) -> R) -> Option<R> {
        if self.is_rotated() {
            return None;
        }
        let (_, positions) = self.vertices.iter().find(|(layout, _)| *layout == [(Attribute::Position, 3)])?;
        positions.with(glow::COPY_READ_BUFFER, self.vertex_count, |positions| {
            self.indices.with(glow::COPY_WRITE_BUFFER, self.index_count, |indices| visit(positions, indices))
        })?
    }

    pub fn layouts(&self) -> impl Iterator<Item = Layout> {
        self.vertices.iter().map(|&(layout, _)| layout)
    }

    pub fn has(&self, wanted: Attribute) -> bool {
        self.layouts().flatten().any(|&(attribute, _)| attribute == wanted)
    }

    pub fn index_count(&self) -> usize {
        self.index_count
    }

    /// The mesh to draw when polygons are not filled: one whose triangles know their inner edges, if there are any.
    ///
    /// It needs three vertices for each triangle, so it is made on first use, from the buffers themselves.
    pub fn for_outlines(&self) -> DriverResult<&Self> {
        if let Some(outline) = self.outline.get() {
            return Ok(outline);
        }
        if self.inner_edges.iter().all(|bits| bits & 0b111 == 0) {
            return Ok(self);
        }
        let indices = self.read_indices()?;
        let unshared = self.read_vertices()?.into_iter().map(|(layout, floats)| {
            let width = floats_per_vertex(layout);
            (layout, indices.iter().flat_map(|&index| &floats[width * index as usize..][..width]).copied().collect())
        });
        let marks = self.inner_edges.iter().flat_map(|bits| [0, 1, 2].map(|corner| f32::from(bits << 2 | corner)));
        let data: Vec<(Layout, Vec<f32>)> = unshared.chain([(OUTLINE_LAYOUT, marks.collect())]).collect();
        let in_order: Vec<u32> = (0..indices.len() as u32).collect();
        let outline = Self::new(&self.indices.device, self.topology, &borrowed(&data), &in_order, &[])?;
        Ok(self.outline.get_or_init(|| Box::new(outline)))
    }

    /// The mesh for a shader to rebuild. It too is made on first use.
    pub fn table(&self) -> DriverResult<&PrimitiveTable> {
        match self.table.get() {
            Some(table) => Ok(table),
            None => self.tabulate(&borrowed(&self.read_vertices()?), &self.read_indices()?),
        }
    }

    /// Makes the [`table`](Self::table) from the mesh's contents, which spares a wait for the driver.
    pub fn tabulate(&self, arrays: &[VertexArray], indices: &[u32]) -> DriverResult<&PrimitiveTable> {
        if let Some(table) = self.table.get() {
            return Ok(table);
        }
        let table = PrimitiveTable::new(&self.indices.device, self.topology, arrays, indices, &self.inner_edges)?;
        Ok(self.table.get_or_init(|| table))
    }

    /// The vertices and indices of a mesh that is filled once, read back on first use.
    pub fn contents(&self) -> DriverResult<(Vec<VertexArray<'_>>, &[u32])> {
        let (arrays, indices) = match self.contents.get() {
            Some(contents) => contents,
            None => {
                let contents = (self.read_vertices()?, self.read_indices()?);
                self.contents.get_or_init(|| contents)
            }
        };
        Ok((borrowed(arrays), indices))
    }

    fn read_vertices(&self) -> DriverResult<Vec<(Layout, Vec<f32>)>> {
        let floats = |layout| floats_per_vertex(layout) * self.vertex_count;
        self.vertices.iter().map(|(layout, buffer)| Ok((*layout, buffer.read(floats(layout))?))).collect()
    }

    /// Draws a range of the indices with the program and state that are set.
    pub fn draw(&self, indices: Range<usize>) {
        assert!(indices.end <= self.index_count);
        let (gl, mode) = (self.indices.device.gl(), mode_of(self.topology));
        // Only a lost context refuses an array object, and that draws nothing in any case.
        if self.bind().is_err() {
            return;
        }
        // SAFETY: the range is within the index buffer, and its indices are within the vertex buffers.
        unsafe {
            for (first, count) in draw_calls(indices) {
                gl.draw_elements(mode, count, glow::UNSIGNED_INT, 4 * first);
            }
        }
    }
}

fn borrowed<'a>(arrays: &'a [(Layout, Vec<f32>)]) -> Vec<VertexArray<'a>> {
    arrays.iter().map(|(layout, floats)| VertexArray { layout, floats }).collect()
}
