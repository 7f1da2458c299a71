//! The normals that a model keeps until it changes, so that baking its groups one by one takes linear time.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::fans::Fans;
use super::{CornerNormals, Normals, Weighting};
use crate::model::Model;

/// Enough to compare flat, smooth and the file's own.
const MAX_KEPT_NORMALS: usize = 3;

#[derive(Default)]
struct Cache {
    back_to_back_faces: OnceLock<Vec<usize>>,
    normals: Mutex<Vec<KeptNormals>>,
    /// The weighting of the last smoothing, and its fans unless it was the first.
    fans: Mutex<Option<(Weighting, Option<Arc<Fans>>)>>,
}

/// The arguments of `corner_normals`, and its result.
type KeptNormals = ((Normals, bool), Arc<CornerNormals<'static>>);

impl Model {
    fn normals_cache(&self) -> &Cache {
        let cache = self.cache.normals.get_or_init(|| Box::new(Cache::default()));
        cache.downcast_ref().expect("nothing else is kept there")
    }

    /// In order.
    pub(super) fn all_back_to_back_faces(&self) -> &[usize] {
        // Inside the cell, the search could take up another caller's task that waits for the same cell.
        self.normals_cache().back_to_back_faces.get().unwrap_or_else(|| {
            let found = self.find_back_to_back_faces(&(0..self.faces.len()).collect::<Vec<_>>());
            self.normals_cache().back_to_back_faces.get_or_init(|| found)
        })
    }

    /// As `corner_normals`, kept for the next call.
    pub(crate) fn cached_corner_normals(&self, normals: Normals, aligned: bool) -> Option<Arc<CornerNormals<'static>>> {
        // The lock is not held over the work, during which this thread may take up another caller's task.
        let kept = || self.normals_cache().normals.lock().unwrap_or_else(PoisonError::into_inner);
        let known = kept().iter().find(|(key, _)| *key == (normals, aligned)).map(|(_, known)| known.clone());
        known.or_else(|| {
            let CornerNormals { values, indices, added } = self.corner_normals(normals, aligned)?;
            let made = Arc::new(CornerNormals { values, indices: indices.into_owned().into(), added });
            let mut kept = kept();
            kept.truncate(MAX_KEPT_NORMALS - 1);
            kept.insert(0, ((normals, aligned), made.clone()));
            Some(made)
        })
    }

    /// They take three times the model's memory, so they are kept only once it is smoothed again, as by a slider.
    pub(super) fn fans(&self, weighting: Weighting) -> Arc<Fans> {
        let kept = || self.normals_cache().fans.lock().unwrap_or_else(PoisonError::into_inner);
        let last = kept().clone().filter(|(last, _)| *last == weighting).map(|(_, fans)| fans);
        last.clone().flatten().unwrap_or_else(|| {
            let fans = Arc::new(Fans::new(self, weighting));
            *kept() = Some((weighting, last.map(|_| fans.clone())));
            fans
        })
    }
}
