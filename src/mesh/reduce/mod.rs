//! Fewer triangles, by collapsing edges in the order of their quadric error (Garland and Heckbert, 1997).
//!
//! meshoptimizer, which makes the viewer's levels of detail, is quicker. But it works in `f32`, and lets
//! parts vanish, solids open and faces cross, none of which may happen to a model that is saved.

mod collapse;
mod parts;
mod passes;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Normals;
use super::topology::connectivity::Connectivity;
use super::topology::orientation::Orientation;
use super::triangulate::Triangulator;
use crate::model::{ABSENT, Attributes, Corner, Model};
use collapse::Triangle;

impl Model {
    /// Replaces the faces by about this share of their triangles, from 0 to 1, on some of the same vertices.
    ///
    /// Each part keeps half of its area and volume at least. No solid is opened, and no face becomes a sliver or crosses
    /// another where none did. Texture seams and the borders between materials, groups, objects and vertex colours stay. So more may be left than was
    /// asked for. If the faces had normals, they get new smooth ones. [`Distances`](super::Distances) gives the error.
    pub fn reduce(&mut self, share: f32) {
        let target = (self.triangle_count() as f64 * f64::from(share)).round().max(1.0) as usize;
        if target >= self.triangle_count() {
            return self.triangulate();
        }
        let connectivity = Connectivity::new(self);
        let (triangles, wedges) = self.triangles_and_wedges(&connectivity);
        if triangles.is_empty() {
            return self.triangulate();
        }
        let mut kept = passes::simplify(&connectivity, &Orientation::new(self, &connectivity), triangles, target)
            .into_iter()
            .peekable();

        let had_normals = !self.faces.normals.is_empty();
        self.rewrite_faces(|_, face, new| {
            while let Some(triangle) = kept.next_if(|triangle| triangle.face as usize == face) {
                new.push(triangle.wedges.map(|wedge| wedges[wedge as usize]));
            }
        });
        let libraries = std::mem::take(&mut self.libraries);
        *self = Self { libraries, ..self.extract(0..self.runs.len()) };
        if had_normals {
            self.set_normals(Normals::smooth(Normals::DEFAULT_CREASE));
        }
    }

    /// A wedge stands for the corners at a vertex that are alike. Where a vertex has several, it is on a seam.
    fn triangles_and_wedges(&self, connectivity: &Connectivity) -> (Vec<Triangle>, Vec<Corner>) {
        let mut wedges: IndexMap<_, Corner, FxBuildHasher> = IndexMap::default();
        let (mut triangles, mut triangulator) = (Vec::new(), Triangulator::default());
        for part in self.parts() {
            let Attributes { group_set, object, material, .. } = self.runs[part.index()].attributes;
            let mut wedge_at = |slot: usize| {
                let corner = self.faces.corner(slot);
                let texcoord = corner.texcoord().map(|at| self.texcoords[at].to_array().map(f32::to_bits));
                let color = self.color(corner.position()).map(|color| color.to_array().map(f32::to_bits));
                let entry = wedges.entry((connectivity.vertices[slot], texcoord, color, group_set, object, material));
                let index = entry.index() as u32;
                entry.or_insert(Corner { normal: ABSENT, ..corner });
                index
            };
            for face in part.faces() {
                for cut in triangulator.cut(&connectivity.points, connectivity.polygon(face)) {
                    let slots = cut.map(|corner| self.faces.first_slot(face) + corner as usize);
                    let vertices @ [a, b, c] = slots.map(|slot| connectivity.vertices[slot]);
                    if a != b && b != c && c != a {
                        let (wedges, face) = (slots.map(&mut wedge_at), face as u32);
                        triangles.push(Triangle { vertices, wedges, face, is_intersecting: false });
                    }
                }
            }
        }
        (triangles, wedges.into_values().collect())
    }
}
