//! What is worked out from a whole model once, so that going through its groups one by one takes linear time.

use std::fmt;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::fans::Fans;
use super::{CornerNormals, Model, Normals, Weighting};

/// Enough to compare flat, smooth and the file's own.
const MOST_KEPT_NORMALS: usize = 3;

/// Whatever changes a model's geometry or its runs resets this. A clone starts empty.
#[derive(Default)]
pub(crate) struct Derived {
    pub(super) needs_doubles: OnceLock<bool>,
    members: OnceLock<Members>,
    backed_faces: OnceLock<Vec<usize>>,
    normals: Mutex<Vec<KeptNormals>>,
    /// The weighting of the last smoothing, and its fans unless it was the first.
    fans: Mutex<Option<(Weighting, Option<Arc<Fans>>)>>,
}

/// The arguments of `corner_normals`, and its result.
type KeptNormals = ((Normals, bool), Arc<CornerNormals<'static>>);

/// For each group and each object, the indices of its parts.
pub(super) struct Members {
    pub of_groups: Vec<Vec<usize>>,
    pub of_objects: Vec<Vec<usize>>,
    pub has_smoothing_groups: bool,
}

impl Model {
    pub(super) fn members(&self) -> &Members {
        self.derived.members.get_or_init(|| {
            let [mut of_groups, mut of_objects] = [&self.groups, &self.objects].map(|it| vec![Vec::new(); it.len()]);
            for (part, run) in self.parts().zip(&self.runs) {
                part.groups().iter().for_each(|&group| of_groups[group].push(part.index()));
                run.attributes.object.inspect(|&object| of_objects[object as usize].push(part.index()));
            }
            let has_smoothing_groups = self.parts().any(|part| part.smoothing_group() != 0);
            Members { of_groups, of_objects, has_smoothing_groups }
        })
    }

    /// In order.
    pub(super) fn all_backed_faces(&self) -> &[usize] {
        // Inside the cell, the search could take up another caller's task that waits for the same cell.
        self.derived.backed_faces.get().unwrap_or_else(|| {
            let found = self.find_backed_faces(&(0..self.faces.len()).collect::<Vec<_>>());
            self.derived.backed_faces.get_or_init(|| found)
        })
    }

    /// As `corner_normals`, kept for the next call.
    pub(crate) fn kept_corner_normals(&self, normals: Normals, aligned: bool) -> Option<Arc<CornerNormals<'static>>> {
        // The lock is not held over the work, during which this thread may take up another caller's task.
        let kept = || self.derived.normals.lock().unwrap_or_else(PoisonError::into_inner);
        let known = kept().iter().find(|(key, _)| *key == (normals, aligned)).map(|(_, known)| known.clone());
        known.or_else(|| {
            let CornerNormals { values, indices, added } = self.corner_normals(normals, aligned)?;
            let made = Arc::new(CornerNormals { values, indices: indices.into_owned().into(), added });
            let mut kept = kept();
            kept.truncate(MOST_KEPT_NORMALS - 1);
            kept.insert(0, ((normals, aligned), made.clone()));
            Some(made)
        })
    }

    /// They take three times the model's memory, so they are kept only once it is smoothed again, as by a slider.
    pub(super) fn fans(&self, weighting: Weighting) -> Arc<Fans> {
        let kept = || self.derived.fans.lock().unwrap_or_else(PoisonError::into_inner);
        let last = kept().clone().filter(|(last, _)| *last == weighting).map(|(_, fans)| fans);
        last.clone().flatten().unwrap_or_else(|| {
            let fans = Arc::new(Fans::new(self, weighting));
            *kept() = Some((weighting, last.map(|_| fans.clone())));
            fans
        })
    }

    pub(crate) fn forget_derived(&mut self) {
        self.derived = Derived::default();
    }
}

impl Clone for Derived {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl fmt::Debug for Derived {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("..")
    }
}
