//! Fewer triangles, by meshoptimizer's edge collapses.

use glam::Vec3;
use indexmap::IndexMap;
use meshopt::{SimplifyOptions, VertexDataAdapter};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::coincident::first_equal;
use super::soundness::is_closed;
use super::{ABSENT, Attributes, Corner, Model, Normals};

impl Model {
    /// Replaces the faces by about this share of their triangles, from 0 to 1, on some of the same vertices.
    ///
    /// Texture seams and the borders between materials, groups, objects and vertex colours stay, so more may be left.
    /// Some faces always are. If the faces had normals, they get new smooth ones. [`Distances`](super::Distances) gives the error.
    pub fn reduce(&mut self, share: f32) {
        let (count, firsts) = (self.triangle_count(), first_equal(&self.positions));
        let target = (count as f32 * share).round().max(1.0) as usize;
        if target >= count {
            return self.triangulate();
        }
        // The simplifier keeps a seam wherever one place has several of its vertices.
        let mut vertices: IndexMap<_, (Corner, usize), FxBuildHasher> = IndexMap::default();
        let mut indices = Vec::with_capacity(3 * count);
        for part in self.parts() {
            let Attributes { group_set, object, material, .. } = self.runs[part.index()].attributes;
            for corner in self.triangles_of(part.faces()).flat_map(|triangle| triangle.corners()) {
                let texcoord = corner.texcoord().map(|at| self.texcoords[at].to_array().map(f32::to_bits));
                let color = self.color(corner.position()).map(|color| color.to_array().map(f32::to_bits));
                let entry = vertices.entry((firsts[corner.position()], texcoord, color, group_set, object, material));
                indices.push(entry.index() as u32);
                entry.or_insert((Corner { normal: ABSENT, ..corner }, part.index()));
            }
        }
        let positions: Vec<Vec3> = vertices.values().map(|(corner, _)| self.positions[corner.position()]).collect();
        let adapter = VertexDataAdapter::new(bytemuck::cast_slice(&positions), size_of::<Vec3>(), 0);
        let adapter = adapter.expect("the positions are whole");
        let is_closed = is_closed(self);
        let simplified = |target: usize| {
            let kept = meshopt::simplify(&indices, &adapter, 3 * target, 1.0, SimplifyOptions::PreserveFolds, None);
            let mut kept = kept.as_chunks::<3>().0.to_vec();
            if is_closed {
                drop_folds(&mut kept, |vertex| firsts[vertices[vertex as usize].0.position()]);
            }
            Some(kept).filter(|kept| !kept.is_empty())
        };
        let mut targets = std::iter::successors(Some(target), |it| Some(it + it / 2 + 1).filter(|&it| it < count));
        let Some(kept) = targets.find_map(simplified) else { return self.triangulate() };

        let mut of_parts = vec![Vec::new(); self.runs.len()];
        for triangle in kept {
            of_parts[vertices[triangle[0] as usize].1].push(triangle.map(|vertex| vertices[vertex as usize].0));
        }
        let had_normals = !self.faces.normals.is_empty();
        self.faces.clear();
        for (run, triangles) in self.runs.iter_mut().zip(of_parts) {
            run.start.faces = self.faces.len();
            triangles.into_iter().for_each(|triangle| self.faces.push(triangle));
        }
        self.tidy_runs();
        let libraries = std::mem::take(&mut self.libraries);
        *self = Self { libraries, ..self.extract(0..self.runs.len()) };
        if had_normals {
            self.set_normals(Normals::smooth(Normals::DEFAULT_CREASE));
        }
    }
}

/// Drops the pairs of triangles that lie back to back, which is what a thin part of a solid collapses to.
fn drop_folds(triangles: &mut Vec<[u32; 3]>, place_of: impl Fn(u32) -> u32) {
    let outline = |triangle: &[u32; 3]| {
        let mut places = triangle.map(&place_of);
        places.sort_unstable();
        places
    };
    let mut uses = FxHashMap::<_, u32>::default();
    triangles.iter().for_each(|triangle| *uses.entry(outline(triangle)).or_default() += 1);
    triangles.retain(|triangle| uses.remove(&outline(triangle)).is_some_and(|uses| uses % 2 == 1));
}
