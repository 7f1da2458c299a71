//! GLM's operations on positions and texture coordinates, in its single precision.

use std::f64::consts::PI;

use glam::Vec3;

use crate::glm::storage::Storage;
use crate::glm::storage::VectorArray::*;
use crate::glm::triangle::NONE;
use crate::mesh::{Adjacency, weld_targets};
use crate::model::Bounds;

fn bounds(model: &impl Storage) -> Option<Bounds> {
    Bounds::of(model.values(Vertices).iter().map(|&vertex| vertex.into()))
}

/// The width, height and depth. They are too large for a model that does not span zero: that is GLM's mistake, and
/// scenes are scaled around it.
pub fn dimensions(model: &impl Storage) -> Vec3 {
    bounds(model).map_or(Vec3::ZERO, |bounds| bounds.max().abs() + bounds.min().abs())
}

fn unit_scale(model: &impl Storage) -> f32 {
    let scale = 2.0 / dimensions(model).max_element();
    if scale.is_finite() { scale } else { 1.0 }
}

/// Centres the model and scales it by 2 over its largest [dimension](dimensions). It gives that factor.
pub fn unitize(model: &mut impl Storage) -> f32 {
    let center = bounds(model).map_or(Vec3::ZERO, |bounds| bounds.center());
    let scale = unit_scale(model);
    for vertex in model.values_mut(Vertices) {
        *vertex = ((Vec3::from(*vertex) - center) * scale).into();
    }
    scale
}

/// Multiplies every vertex by a factor.
pub fn scale(model: &mut impl Storage, factor: f32) {
    for coordinate in model.values_mut(Vertices).as_flattened_mut() {
        *coordinate *= factor;
    }
}

/// Turns every triangle and normal round.
pub fn reverse_winding(model: &mut impl Storage) {
    let (has_normals, has_texcoords) = (!model.values(Normals).is_empty(), model.texcoord_array().len() > 1);
    for triangle in model.triangles_mut() {
        triangle.vindices.swap(0, 2);
        if has_normals {
            triangle.nindices.swap(0, 2);
        }
        if has_texcoords {
            triangle.tindices.swap(0, 2);
        }
    }
    for normals in [Normals, FacetNormals] {
        for component in model.values_mut(normals).as_flattened_mut() {
            *component = -*component;
        }
    }
}

/// Merges vertices that are closer than `epsilon` along each axis.
pub fn weld(model: &mut impl Storage, epsilon: f32) {
    let (kept, new_indices) = weld_vectors(model.values(Vertices), epsilon);
    for index in model.triangles_mut().flat_map(|triangle| &mut triangle.vindices) {
        *index = new_indices.get((*index as usize).wrapping_sub(1)).copied().unwrap_or(0);
    }
    if !kept.is_empty() {
        model.set_values(Vertices, &kept);
    }
}

/// Makes texture coordinates from x and z.
pub fn linear_texture(model: &mut impl Storage) {
    let scale = unit_scale(model);
    let project = |&[x, _, z]: &[f32; 3]| [x, z].map(|coordinate| (coordinate * scale + 1.0) / 2.0);
    let texcoords: Vec<_> = model.values(Vertices).iter().map(project).collect();
    model.set_texcoords(&texcoords);
    for triangle in model.triangles_mut() {
        triangle.tindices = triangle.vindices;
    }
}

/// Makes texture coordinates from the vertex normals. Without those it only warns.
pub fn spheremap_texture(model: &mut impl Storage) {
    if model.array(Normals).is_empty() {
        return model.warn_once("glmSpheremapTexture", "it needs normals; call glmVertexNormals first");
    }
    let project = |&normal: &[f32; 3]| {
        let [x, y, z] = normal.map(f64::from);
        let across = y.hypot(z);
        if across == 0.0 {
            return [0.0; 2];
        }
        let s = if y == 0.0 { model.dialect().rules().equator } else { ((y / across).asin() / PI + 0.5) as f32 };
        [s, ((x / x.hypot(across)).acos() / PI) as f32]
    };
    let texcoords: Vec<_> = model.values(Normals).iter().map(project).collect();
    model.set_texcoords(&texcoords);
    for triangle in model.triangles_mut() {
        triangle.tindices = triangle.nindices;
    }
}

/// Sets the neighbour across each edge of each triangle. Vertices in the same place count as one.
pub fn neighbors(model: &mut impl Storage) {
    // The unused entry 0 becomes a vertex that equals no other, and stands for any bad index.
    let positions: Vec<Vec3> =
        [Vec3::NAN].into_iter().chain(model.values(Vertices).iter().map(|&it| it.into())).collect();
    let checked = |index: u32| if (index as usize) < positions.len() { index } else { 0 };
    let adjacency =
        Adjacency::of_triangles(&positions, model.triangles().map(|triangle| triangle.vindices.map(checked)));
    for triangle in 0..adjacency.triangle_count() {
        model.set_neighbors(triangle, adjacency.neighbors(triangle).map(|it| it.map_or(NONE, |it| it as u32)));
    }
}

/// Merges vectors that are closer than `epsilon` along each axis. It gives those that are kept, and the new index of
/// each original, counted from 1. None of the three slices has an unused entry 0.
pub fn weld_vectors(vectors: &[[f32; 3]], epsilon: f32) -> (Vec<[f32; 3]>, Vec<u32>) {
    // "Closer than" is strict in GLM, so an epsilon of 0 merges nothing.
    let targets = if epsilon > 0.0 {
        weld_targets(bytemuck::cast_slice(vectors), epsilon)
    } else {
        (0..vectors.len() as u32).collect()
    };
    let (mut kept, mut new_indices) = (Vec::new(), Vec::with_capacity(vectors.len()));
    for (index, target) in targets.into_iter().enumerate() {
        if target as usize == index {
            kept.push(vectors[index]);
        }
        new_indices.push(new_indices.get(target as usize).copied().unwrap_or(kept.len() as u32));
    }
    (kept, new_indices)
}
