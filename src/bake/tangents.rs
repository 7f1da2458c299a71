//! Tangents for normal maps, by Mikkelsen's MikkTSpace (2008), which is what the programs that bake such maps use.

use bevy_mikktspace::{Geometry, TangentSpace, generate_tangents};
use glam::Vec4;

use super::Batch;
use crate::indexing::VertexSet;

/// The batch with tangents, if it has normals and texture coordinates. A vertex is split where they differ.
pub(super) fn generate(batch: Batch) -> Batch {
    if batch.normals.is_empty() || batch.texcoords.is_empty() {
        return batch;
    }
    let mut corners = TangentGeometry { batch: &batch, tangents: vec![Vec4::ZERO; batch.indices.len()] };
    // A failure leaves zeros, as a face with no area in the texture does.
    let _ = generate_tangents(&mut corners);

    let mut set = VertexSet::new(batch.positions.len());
    let index_of = |(&vertex, tangent): (&u32, Vec4)| {
        let any = || batch.normals[vertex as usize].any_orthonormal_vector().extend(1.0);
        let tangent = tangent.truncate().try_normalize().map_or_else(any, |along| along.extend(tangent.w));
        set.index_at(vertex, (vertex, (tangent + 0.0).to_array().map(f32::to_bits)))
    };
    let indices = batch.indices.iter().zip(corners.tangents).map(index_of).collect();
    let (sources, tangents): (Vec<u32>, Vec<Vec4>) =
        set.vertices().map(|(vertex, bits)| (vertex, Vec4::from(bits.map(f32::from_bits)))).unzip();
    Batch { tangents, ..batch.remapped(&sources, indices, batch.inner_edges.clone()) }
}

struct TangentGeometry<'a> {
    batch: &'a Batch<'a>,
    tangents: Vec<Vec4>,
}

impl TangentGeometry<'_> {
    fn vertex(&self, triangle: usize, corner: usize) -> usize {
        self.batch.indices[3 * triangle + corner] as usize
    }
}

impl Geometry for TangentGeometry<'_> {
    fn num_faces(&self) -> usize {
        self.tangents.len() / 3
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, triangle: usize, corner: usize) -> [f32; 3] {
        self.batch.positions[self.vertex(triangle, corner)].into()
    }

    fn normal(&self, triangle: usize, corner: usize) -> [f32; 3] {
        self.batch.normals[self.vertex(triangle, corner)].into()
    }

    fn tex_coord(&self, triangle: usize, corner: usize) -> [f32; 2] {
        self.batch.texcoords[self.vertex(triangle, corner)].into()
    }

    fn set_tangent(&mut self, space: Option<TangentSpace>, triangle: usize, corner: usize) {
        self.tangents[3 * triangle + corner] = space.map_or(Vec4::ZERO, |space| space.tangent_encoded().into());
    }
}
