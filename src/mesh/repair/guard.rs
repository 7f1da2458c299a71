//! Keeps a repair from doing harm. A step is tried on a copy, and tried again without the vertices where it went wrong.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Repairs;
use crate::mesh::topology::connectivity::{Connectivity, Fault};
use crate::mesh::topology::orientation::Orientation;
use crate::model::{ABSENT, Model};
use crate::parallel;

/// A step that still does harm after so many tries is left out.
const MAX_TRIES: usize = 8;

/// The vertices that a step must leave as they are, with the faces between them.
pub type Frozen = FxHashSet<u32>;

/// A changed copy of a model, in which each position has kept its index.
pub struct Edit {
    pub model: Model,
    /// For each face, the one that it comes of. New faces follow the others, and have none.
    pub sources: Vec<u32>,
    pub done: Repairs,
}

/// It gives nothing if it has nothing to do.
pub type Step<'a> = &'a dyn Fn(&Model, &Connectivity, &Frozen) -> Option<Edit>;

/// It remembers what it has found out about its model, so a change that it did not make calls for a new guard.
pub struct Guard {
    pub connectivity: Connectivity<'static>,
    defects: Option<Defects>,
}

impl Guard {
    pub fn new(model: &Model) -> Self {
        Self { connectivity: Connectivity::new(model).into_owned(), defects: None }
    }

    /// Gives what was done, and whether that is all that the step wanted to do.
    pub fn apply(&mut self, model: &mut Model, step: Step) -> (Repairs, bool) {
        let (connectivity, mut frozen) = (&self.connectivity, Frozen::default());
        for _ in 0..MAX_TRIES {
            let Some(edit) = step(model, connectivity, &frozen) else { break };
            let before = self.defects.get_or_insert_with(|| Defects::of(model, connectivity));
            let edited = Connectivity::new(&edit.model);
            let after = Defects::of(&edit.model, &edited);
            let harmed = after.harmed_faces(before, &edit.sources);
            if harmed.is_empty() {
                *self = Self { connectivity: edited.into_owned(), defects: Some(after) };
                *model = edit.model;
                return (edit.done, frozen.is_empty());
            }
            let (faces, count) = (&edit.model.faces, frozen.len());
            let positions = harmed.into_iter().flat_map(|face| &faces.positions[faces.slots(face)]);
            frozen.extend(positions.filter_map(|&position| connectivity.vertex_of.get(position as usize)));
            if frozen.len() == count {
                break;
            }
        }
        (Repairs::default(), frozen.is_empty())
    }
}

struct Defects {
    intersections: Vec<[u32; 2]>,
    faces: Vec<FaceDefects>,
}

#[derive(Clone, Copy, Default)]
struct FaceDefects {
    is_degenerate: bool,
    has_odd_edge: bool,
    has_non_manifold_edge: bool,
    component_is_open: bool,
    component_is_non_manifold: bool,
}

impl Defects {
    fn of(model: &Model, connectivity: &Connectivity) -> Self {
        let (orientation, intersections) =
            parallel::join(|| Orientation::new(model, connectivity), || connectivity.intersections(&|_| ()));
        let is_open = orientation.components_on(connectivity, connectivity.odd_edges());
        let is_non_manifold = orientation.components_on(connectivity, connectivity.non_manifold.iter().flatten());
        let of_face = |face| FaceDefects {
            is_degenerate: connectivity.faults[face] == Some(Fault::Degenerate),
            component_is_open: orientation.component_of(face).is_none_or(|it| is_open[it]),
            component_is_non_manifold: orientation.component_of(face).is_none_or(|it| is_non_manifold[it]),
            ..FaceDefects::default()
        };
        let mut faces: Vec<_> = (0..model.faces.len()).map(of_face).collect();
        for &slot in connectivity.odd_edges() {
            faces[connectivity.face_of(slot)].has_odd_edge = true;
        }
        for &slot in connectivity.non_manifold.iter().flatten() {
            faces[connectivity.face_of(slot)].has_non_manifold_edge = true;
        }
        Self { intersections, faces }
    }

    /// The faces that have a defect which their sources did not.
    fn harmed_faces(&self, before: &Self, sources: &[u32]) -> Vec<usize> {
        let source = |face: u32| sources.get(face as usize).copied().unwrap_or(ABSENT);
        let is_harmed = |&face: &usize| {
            let (now, then) = (self.faces[face], sources.get(face).map(|&source| before.faces[source as usize]));
            let Some(then) = then else { return now.is_degenerate || now.has_non_manifold_edge };
            let is_opened = now.has_odd_edge || (now.has_non_manifold_edge && !then.component_is_non_manifold);
            (now.is_degenerate && !then.is_degenerate) || (is_opened && !then.component_is_open)
        };
        let mut harmed: Vec<usize> = (0..self.faces.len()).filter(is_harmed).collect();

        let mut by_sources: FxHashMap<[u32; 2], Vec<u32>> = FxHashMap::default();
        for &pair in &self.intersections {
            match pair.map(source) {
                [ABSENT, _] => harmed.extend(pair.map(|face| face as usize)),
                [_, ABSENT] => harmed.push(pair[1] as usize),
                sources => by_sources.entry(sources).or_default().extend(pair),
            }
        }
        // Splitting a face that is crossed would make several intersections of one.
        for (sources, faces) in by_sources {
            if faces.len() > 2 || before.intersections.binary_search(&sources).is_err() {
                harmed.extend(faces.into_iter().map(|face| face as usize));
            }
        }
        harmed
    }
}
