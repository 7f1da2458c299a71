//! What is worked out from a whole model once, so that going through its groups one by one takes linear time.

use std::any::Any;
use std::fmt;
use std::sync::OnceLock;

use super::Model;

/// Whatever changes a model's geometry or its runs resets this. A clone starts empty.
#[derive(Default)]
pub(crate) struct Cache {
    pub(super) needs_doubles: OnceLock<bool>,
    members: OnceLock<Members>,
    /// What the algorithms for normals keep. The model does not know its type.
    pub normals: OnceLock<Box<dyn Any + Send + Sync>>,
}

/// For each group and each object, the indices of its parts.
pub(crate) struct Members {
    pub of_groups: Vec<Vec<usize>>,
    pub of_objects: Vec<Vec<usize>>,
    pub has_smoothing_groups: bool,
}

impl Model {
    pub(crate) fn members(&self) -> &Members {
        self.cache.members.get_or_init(|| {
            let [mut of_groups, mut of_objects] = [&self.groups, &self.objects].map(|it| vec![Vec::new(); it.len()]);
            for (part, run) in self.parts().zip(&self.runs) {
                for &group in part.groups().iter() {
                    of_groups[group].push(part.index());
                }
                if let Some(object) = run.attributes.object {
                    of_objects[object as usize].push(part.index());
                }
            }
            let has_smoothing_groups = self.parts().any(|part| part.smoothing_group() != 0);
            Members { of_groups, of_objects, has_smoothing_groups }
        })
    }

    pub(crate) fn forget_derived(&mut self) {
        self.cache = Cache::default();
    }
}

impl Clone for Cache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl fmt::Debug for Cache {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("..")
    }
}
