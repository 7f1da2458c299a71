//! Whether a model is a sound solid.

use super::edit::combine::distinct;
use super::geometry::area::{area_vector, unit};
use super::geometry::loops::loops;
use super::normals::opposes;
use super::topology::connectivity::{Connectivity, Fault};
use super::topology::orientation::Orientation;
use crate::model::{MapKind, Model};
use crate::parallel;

/// What is wrong with a model's faces as the skin of a solid.
///
/// Vertices with equal coordinates count as one, so a texture seam is no hole. So do those on open edges that differ
/// only by noise, under a hundred millionth of the model's size. Faces are given by their indices in
/// [`Model::faces`], and vertices by the first index in [`Model::positions`] with their coordinates.
///
/// ```
/// use wavelist::model::Soundness;
///
/// let cube = Soundness::of(wavelist::obj::load("media/crate.obj")?.model());
/// assert!(cube.is_sound() && cube.volume() == Some(1.0));
/// # Ok::<(), wavelist::obj::LoadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Soundness {
    volume: Option<f64>,
    components: usize,
    holes: Vec<Vec<u32>>,
    open_edges: Vec<[u32; 2]>,
    non_manifold_edges: Vec<[u32; 2]>,
    flipped_faces: Vec<usize>,
    degenerate_faces: Vec<usize>,
    duplicate_faces: Vec<usize>,
    self_intersections: usize,
    intersecting_faces: Vec<usize>,
    opposed_normals: Vec<usize>,
    textured_without_uv: Vec<usize>,
}

impl Soundness {
    /// Checks a model.
    pub fn of(model: &Model) -> Self {
        Self::with_progress(model, |_| ())
    }

    /// Checks a model, and tells `progress` the share that is done, from 0 to 1, from any thread.
    pub fn with_progress(model: &Model, progress: impl Fn(f32) + Sync) -> Self {
        Self::find(model, &progress)
    }

    // Not generic, so that it is compiled with this crate's optimisation and not its caller's.
    fn find(model: &Model, progress: &(dyn Fn(f32) + Sync)) -> Self {
        progress(0.0);
        let connectivity = Connectivity::new(model);
        progress(0.2);
        let (orientation, pairs) = parallel::join(
            || Orientation::new(model, &connectivity),
            || connectivity.intersections(&|share| progress(0.4 + 0.6 * share)),
        );
        let open_edges: Vec<_> = connectivity.open.iter().map(|&slot| connectivity.ends(slot)).collect();
        let components = orientation.component_count();
        let is_closed = open_edges.is_empty() && connectivity.non_manifold.is_empty() && components > 0;
        let faces = || 0..model.faces.len();
        let flipped = faces().filter(|&face| orientation.is_flipped(face)).chain(orientation.twists.iter().copied());
        let with = |fault| faces().filter(|&face| connectivity.faults[face] == Some(fault)).collect();
        Self {
            volume: (is_closed && orientation.twists.is_empty()).then(|| orientation.volume()),
            components,
            holes: loops(&open_edges),
            open_edges,
            non_manifold_edges: connectivity.non_manifold.iter().map(|slots| connectivity.ends(slots[0])).collect(),
            flipped_faces: distinct(flipped),
            degenerate_faces: with(Fault::Degenerate),
            duplicate_faces: with(Fault::Duplicate),
            self_intersections: pairs.len(),
            intersecting_faces: distinct(pairs.as_flattened().iter().map(|&face| face as usize)),
            opposed_normals: opposed_normals(model, &connectivity),
            textured_without_uv: textured_without_uv(model),
        }
    }

    /// Whether it is watertight and its shape has no defect. Normals and texture coordinates do not count.
    pub fn is_sound(&self) -> bool {
        let faces = [&self.flipped_faces, &self.degenerate_faces, &self.duplicate_faces, &self.intersecting_faces];
        self.is_watertight() && faces.iter().all(|faces| faces.is_empty())
    }

    /// Whether it has faces, and exactly two of them along each edge.
    pub fn is_watertight(&self) -> bool {
        self.components > 0 && self.open_edges.is_empty() && self.non_manifold_edges.is_empty()
    }

    /// What it encloses once the [flipped faces](Self::flipped_faces) are turned, if it is watertight and has two sides.
    /// Where two shells overlap, both count.
    pub fn volume(&self) -> Option<f64> {
        self.volume
    }

    /// How many sets of faces there are that edges join.
    pub fn components(&self) -> usize {
        self.components
    }

    /// The vertices round each loop of open edges.
    pub fn holes(&self) -> &[Vec<u32>] {
        &self.holes
    }

    /// The edges of just one face.
    pub fn open_edges(&self) -> &[[u32; 2]] {
        &self.open_edges
    }

    /// The edges of more than two faces.
    pub fn non_manifold_edges(&self) -> &[[u32; 2]] {
        &self.non_manifold_edges
    }

    /// In a closed shell those that face into the solid, and in an open one those that disagree with the most.
    pub fn flipped_faces(&self) -> &[usize] {
        &self.flipped_faces
    }

    /// The faces that have no area, to within the rounding of their coordinates.
    pub fn degenerate_faces(&self) -> &[usize] {
        &self.degenerate_faces
    }

    /// The faces that have the vertices of an earlier one, in any order.
    pub fn duplicate_faces(&self) -> &[usize] {
        &self.duplicate_faces
    }

    /// In how many pairs one face passes through the other, overlaps it or has an edge inside it.
    pub fn self_intersections(&self) -> usize {
        self.self_intersections
    }

    /// The faces of those pairs.
    pub fn intersecting_faces(&self) -> &[usize] {
        &self.intersecting_faces
    }

    /// The faces whose normals, taken together, point away from the side that they are wound towards.
    pub fn opposed_normals(&self) -> &[usize] {
        &self.opposed_normals
    }

    /// The faces whose material has a texture, and that lack a texture coordinate.
    pub fn textured_without_uv(&self) -> &[usize] {
        &self.textured_without_uv
    }
}

fn opposed_normals(model: &Model, connectivity: &Connectivity) -> Vec<usize> {
    if model.faces.normals.is_empty() {
        return Vec::new();
    }
    let is_opposed = |&face: &usize| {
        let given = model.faces.slots(face).filter_map(|slot| model.faces.corner(slot).normal());
        let own = unit(area_vector(&connectivity.points, connectivity.polygon(face)));
        connectivity.faults[face] != Some(Fault::Degenerate)
            && opposes(given.map(|normal| unit(model.normals[normal].as_dvec3())), own)
    };
    (0..model.faces.len()).filter(is_opposed).collect()
}

fn textured_without_uv(model: &Model) -> Vec<usize> {
    // A reflection is looked up by direction.
    let is_textured =
        |material: usize| model.materials[material].maps().iter().any(|map| map.kind() != MapKind::Reflection);
    let faces = model.parts().filter(|part| part.material().is_some_and(is_textured)).flat_map(|part| part.faces());
    faces.filter(|&face| model.faces.slots(face).any(|slot| model.faces.corner(slot).texcoord().is_none())).collect()
}
