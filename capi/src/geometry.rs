//! GLM's operations on positions and texture coordinates, in its single precision.

use std::f64::consts::PI;

use wavelist::glam::Vec3;
use wavelist::model::{Adjacency, Bounds, weld_targets};

use crate::layout::NONE;
use crate::model::Model;

impl Model {
    fn bounds(&self) -> Option<Bounds> {
        Bounds::of(self.vertices.values().iter().map(|&vertex| vertex.into()))
    }

    /// Too large for a model that does not span zero. That is GLM's mistake, and scenes are scaled around it.
    pub fn dimensions(&self) -> Vec3 {
        self.bounds().map_or(Vec3::ZERO, |bounds| bounds.max().abs() + bounds.min().abs())
    }

    fn unit_scale(&self) -> f32 {
        Some(2.0 / self.dimensions().max_element()).filter(|scale| scale.is_finite()).unwrap_or(1.0)
    }

    pub fn unitize(&mut self) -> f32 {
        let (center, scale) = (self.bounds().map_or(Vec3::ZERO, |bounds| bounds.center()), self.unit_scale());
        self.vertices
            .values_mut()
            .iter_mut()
            .for_each(|vertex| *vertex = ((Vec3::from(*vertex) - center) * scale).into());
        scale
    }

    pub fn scale(&mut self, factor: f32) {
        self.vertices.values_mut().as_flattened_mut().iter_mut().for_each(|coordinate| *coordinate *= factor);
    }

    pub fn reverse_winding(&mut self) {
        let (has_normals, has_texcoords) = (self.normals.count > 0, self.texcoords.count > 0);
        for triangle in self.triangles_mut() {
            triangle.vindices.swap(0, 2);
            if has_normals {
                triangle.nindices.swap(0, 2);
            }
            if has_texcoords {
                triangle.tindices.swap(0, 2);
            }
        }
        let head = &mut **self;
        for normals in [&mut head.normals, &mut head.facetnorms] {
            normals.values_mut().as_flattened_mut().iter_mut().for_each(|component| *component = -*component);
        }
    }

    pub fn weld(&mut self, epsilon: f32) {
        let (kept, new_indices) = weld_vectors(self.vertices.values(), epsilon);
        for index in self.triangles_mut().flat_map(|triangle| &mut triangle.vindices) {
            *index = new_indices.get((*index as usize).wrapping_sub(1)).copied().unwrap_or(0);
        }
        if !kept.is_empty() {
            self.vertices.set_values(&kept);
        }
    }

    pub fn linear_texture(&mut self) {
        let scale = self.unit_scale();
        let project = |&[x, _, z]: &[f32; 3]| [x, z].map(|coordinate| (coordinate * scale + 1.0) / 2.0);
        let texcoords: Vec<_> = self.vertices.values().iter().map(project).collect();
        self.texcoords.set_values(&texcoords);
        self.triangles_mut().for_each(|triangle| triangle.tindices = triangle.vindices);
    }

    pub fn spheremap_texture(&mut self) {
        if !self.normals.exists() {
            return self.dialect.warn_once("glmSpheremapTexture", "it needs normals; call glmVertexNormals first");
        }
        let project = |&normal: &[f32; 3]| {
            let [x, y, z] = normal.map(f64::from);
            let across = y.hypot(z);
            if across == 0.0 {
                return [0.0; 2];
            }
            let s = if y == 0.0 { self.dialect.equator } else { ((y / across).asin() / PI + 0.5) as f32 };
            [s, ((x / x.hypot(across)).acos() / PI) as f32]
        };
        let texcoords: Vec<_> = self.normals.values().iter().map(project).collect();
        self.texcoords.set_values(&texcoords);
        self.triangles_mut().for_each(|triangle| triangle.tindices = triangle.nindices);
    }

    pub fn fill_neighbors(&mut self) {
        // The unused first slot becomes a vertex that equals no other, and stands for any bad index.
        let positions: Vec<Vec3> =
            [Vec3::NAN].into_iter().chain(self.vertices.values().iter().map(|&it| it.into())).collect();
        let checked = |index: u32| if (index as usize) < positions.len() { index } else { 0 };
        let adjacency =
            Adjacency::of_triangles(&positions, self.triangles().map(|triangle| triangle.vindices.map(checked)));
        for triangle in 0..adjacency.triangle_count() {
            self.set_neighbors(triangle, adjacency.neighbors(triangle).map(|it| it.map_or(NONE, |it| it as u32)));
        }
    }
}

/// The vectors that are kept, and for each of the originals its new index, counted from 1.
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
