//! Which parts of a model are left out. They go by name, so that they stay hidden when the file is loaded again.

use std::collections::BTreeSet;

use crate::model::{Model, Name, Part};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hidden {
    /// A name here that no group has stands for an object.
    pub groups: Names,
    pub objects: Names,
    pub materials: Names,
}

/// What is hidden among the groups, the objects or the materials.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Names {
    pub hidden: BTreeSet<Name>,
    /// One on its own. It shows even the faces that it shares with others.
    pub solo: Option<Name>,
}

impl Names {
    pub fn named(&self) -> impl Iterator<Item = &Name> {
        self.hidden.iter().chain(&self.solo)
    }

    fn hides<'a>(&self, mut owners: impl Iterator<Item = &'a Name>) -> bool {
        match &self.solo {
            Some(solo) => !owners.any(|owner| owner == solo),
            None => owners.any(|owner| self.hidden.contains(owner)),
        }
    }
}

impl Hidden {
    /// Says whether a part of this model is hidden.
    pub fn in_model<'a>(&'a self, model: &'a Model) -> impl Fn(Part) -> bool + Sync + 'a {
        let mut not_groups: BTreeSet<&Name> = self.groups.named().collect();
        for group in model.groups().iter() {
            not_groups.remove(group);
        }
        move |part| {
            let groups = part.groups().iter().map(|&group| &model.groups()[group]);
            self.groups.hides(groups.chain(part.object().filter(|object| not_groups.contains(object))))
                || self.objects.hides(part.object().into_iter())
                || self.materials.hides(part.material().map(|at| model.materials()[at].name()).into_iter())
        }
    }
}
