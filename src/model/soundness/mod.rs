//! Whether a model is a sound solid, and mending it if not.

mod crossing;
mod filling;
mod mending;
mod orientation;
mod rings;
mod topology;

pub use mending::Repairs;

use super::Model;
use super::loops::loops;
use topology::{Fault, Topology};

/// What is wrong with a model's faces as the skin of a solid.
///
/// Vertices with equal coordinates count as one, so a texture seam is no hole. Faces are given by their indices in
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
}

impl Soundness {
    /// Checks a model.
    pub fn of(model: &Model) -> Self {
        let topology = Topology::new(model);
        let solid = crossing::Solid::new(model, &topology);
        let (sides, (self_intersections, intersecting_faces)) =
            rayon::join(|| orientation::find(model, &topology, || &solid), || solid.intersections());
        let open_edges: Vec<_> = topology.open.iter().map(|&slot| topology.ends(slot)).collect();
        let is_closed = open_edges.is_empty() && topology.crowded.is_empty() && sides.components > 0;
        let mut flipped_faces: Vec<_> = (0..model.faces.len()).filter(|&it| sides.is_flipped[it]).collect();
        flipped_faces.extend(&sides.twists);
        flipped_faces.sort_unstable();
        flipped_faces.dedup();
        let with = |fault| (0..model.faces.len()).filter(|&face| topology.faults[face] == Some(fault)).collect();
        Self {
            volume: (is_closed && sides.twists.is_empty()).then_some(sides.volume),
            components: sides.components,
            holes: loops(&open_edges),
            open_edges,
            non_manifold_edges: topology.crowded.iter().map(|slots| topology.ends(slots[0])).collect(),
            flipped_faces,
            degenerate_faces: with(Fault::Degenerate),
            duplicate_faces: with(Fault::Duplicate),
            self_intersections,
            intersecting_faces,
        }
    }

    /// The model that was checked, with its flipped faces turned.
    #[cfg(feature = "viewer")]
    pub(crate) fn turned_outwards<'m>(&self, model: &'m Model) -> std::borrow::Cow<'m, Model> {
        let mut model = std::borrow::Cow::Borrowed(model);
        self.flipped_faces.iter().for_each(|&face| model.to_mut().turn_face_over(face));
        model
    }

    /// Whether it is watertight and has no defect of any kind.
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
}

/// Whether there are two faces along each edge, and none is a copy.
#[cfg(feature = "optimize")]
pub(super) fn is_closed(model: &Model) -> bool {
    let Topology { open, crowded, faults, .. } = Topology::new(model);
    open.is_empty() && crowded.is_empty() && !faults.contains(&Some(Fault::Duplicate))
}
