//! The numbers by which C names lists, textures and buffers. Contexts that share objects have one set of them.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::buffer_object::BufferObject;
use super::{DisplayList, Texture};

/// More at once can only be a slip, and would take all memory.
const MAX_RESERVED: u32 = 1 << 24;

#[derive(Default)]
pub(super) struct Numbers {
    pub lists: NumberTable<DisplayList>,
    pub textures: NumberTable<Texture>,
    pub buffers: NumberTable<BufferObject>,
}

/// Objects by their numbers, which start at 1. A number may be reserved before it has one.
pub(super) struct NumberTable<T>(BTreeMap<u32, Option<T>>);

impl<T> Default for NumberTable<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T: Clone> NumberTable<T> {
    /// The first of so many unused numbers in a row, which are then in use.
    pub fn reserve(&mut self, count: u32) -> Option<u32> {
        let span = count.checked_sub(1).filter(|&span| span < MAX_RESERVED)?;
        let is_free =
            |&first: &u32| first.checked_add(span).is_some_and(|last| self.0.range(first..=last).count() == 0);
        let after_each = self.0.keys().rev().filter_map(|used| used.checked_add(1));
        let first = after_each.chain([1]).find(is_free)?;
        self.0.extend((first..=first + span).map(|number| (number, None)));
        Some(first)
    }

    pub fn is_used(&self, number: u32) -> bool {
        self.0.contains_key(&number)
    }

    #[inline]
    pub fn get(&self, number: u32) -> Option<T> {
        self.0.get(&number)?.clone()
    }

    pub fn get_or_insert(&mut self, number: u32, new: impl FnOnce() -> T) -> T {
        self.0.entry(number).or_default().get_or_insert_with(new).clone()
    }

    /// Frees numbers, and gives the objects that they had.
    pub fn remove(&mut self, numbers: RangeInclusive<u32>) -> Vec<T> {
        self.0.extract_if(numbers, |_, _| true).filter_map(|(_, object)| object).collect()
    }
}
