//! The names of groups and objects, each numbered once, while a model is put together.

use indexmap::IndexSet;

use super::{Model, Name};

#[derive(Clone, Debug)]
pub(crate) struct Labels {
    groups: IndexSet<Name>,
    /// The first is that of `default` alone.
    group_sets: IndexSet<Box<[usize]>>,
    objects: IndexSet<Name>,
}

impl Default for Labels {
    fn default() -> Self {
        let groups = IndexSet::from([b"default"[..].into()]);
        Self { groups, group_sets: IndexSet::from([[0].into()]), objects: IndexSet::new() }
    }
}

impl Labels {
    /// The number of a set of groups. No names mean `default`.
    pub fn group_set<'a>(&mut self, names: impl IntoIterator<Item = &'a [u8]>) -> u32 {
        let set: IndexSet<usize> = names.into_iter().map(|name| self.groups.insert_full(name.into()).0).collect();
        if set.is_empty() { 0 } else { self.group_sets.insert_full(set.into_iter().collect()).0 as u32 }
    }

    pub fn object(&mut self, name: &[u8]) -> u32 {
        self.objects.insert_full(name.into()).0 as u32
    }

    /// Gives the names to a model whose runs have these numbers.
    pub fn move_into(self, model: &mut Model) {
        model.groups = self.groups.into_iter().collect();
        model.group_sets = self.group_sets.into_iter().collect();
        model.objects = self.objects.into_iter().collect();
    }
}
