//! Groups, objects, materials and smoothing groups, stored as runs over the elements.

use std::ops::Range;

use indexmap::IndexSet;

use super::{Corner, ElementKind, Elements, Model, Name};

/// A count of each kind of element, which also marks a place in a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ElementCounts {
    pub faces: usize,
    pub lines: usize,
    pub points: usize,
}

/// What `g`, `o`, `usemtl` and `s` have set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Attributes {
    pub group_set: u32,
    pub object: Option<u32>,
    pub material: Option<u32>,
    pub smoothing_group: u32,
}

/// The elements from `start` up to the next run's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub start: ElementCounts,
    pub attributes: Attributes,
}

/// Consecutive elements with the same groups, object, material and smoothing group. It is never empty.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    model: &'a Model,
    index: usize,
}

impl<'a> Part<'a> {
    /// Its place in [`Model::parts`].
    pub fn index(self) -> usize {
        self.index
    }

    /// Its indices in [`Model::faces`].
    pub fn faces(self) -> Range<usize> {
        self.run().start.faces..self.end().faces
    }

    /// Its indices in [`Model::lines`].
    pub fn lines(self) -> Range<usize> {
        self.run().start.lines..self.end().lines
    }

    /// Its indices in [`Model::points`].
    pub fn points(self) -> Range<usize> {
        self.run().start.points..self.end().points
    }

    /// The model's faces, lines and points, each with the range of them that it holds.
    pub(crate) fn elements(self) -> [(&'a Elements, Range<usize>); 3] {
        [(&self.model.faces, self.faces()), (&self.model.lines, self.lines()), (&self.model.points, self.points())]
    }

    /// The corners of all its elements.
    pub(crate) fn corners(self) -> impl Iterator<Item = Corner> + Clone + 'a {
        self.elements().into_iter().flat_map(|(list, range)| {
            (list.first_slot(range.start)..list.first_slot(range.end)).map(|slot| list.corner(slot))
        })
    }

    /// The indices in [`Model::groups`] of the one or more groups that it belongs to.
    pub fn groups(self) -> &'a [usize] {
        &self.model.group_sets[self.run().attributes.group_set as usize]
    }

    /// The name given by `o`.
    pub fn object(self) -> Option<&'a Name> {
        self.run().attributes.object.map(|object| &self.model.objects[object as usize])
    }

    /// Its index in [`Model::materials`].
    pub fn material(self) -> Option<usize> {
        self.run().attributes.material.map(|material| material as usize)
    }

    /// The number given by `s`; 0 when smoothing is off.
    pub fn smoothing_group(self) -> u32 {
        self.run().attributes.smoothing_group
    }

    fn run(self) -> &'a Run {
        &self.model.runs[self.index]
    }

    fn end(self) -> ElementCounts {
        self.model.runs.get(self.index + 1).map_or_else(|| self.model.element_counts(), |next| next.start)
    }
}

impl Model {
    /// The parts in file order. Together they hold each element once.
    pub fn parts(&self) -> impl ExactSizeIterator<Item = Part<'_>> + Clone {
        (0..self.runs.len()).map(|index| Part { model: self, index })
    }

    /// The parts of the group at this index of [`groups`](Self::groups).
    pub fn group_parts(&self, group: usize) -> impl Iterator<Item = Part<'_>> + Clone {
        self.members().of_groups.get(group).into_iter().flatten().map(|&index| Part { model: self, index })
    }

    /// The parts of the object at this index of [`objects`](Self::objects).
    pub fn object_parts(&self, object: usize) -> impl Iterator<Item = Part<'_>> + Clone {
        self.members().of_objects.get(object).into_iter().flatten().map(|&index| Part { model: self, index })
    }

    pub(crate) fn part(&self, index: usize) -> Option<Part<'_>> {
        (index < self.runs.len()).then_some(Part { model: self, index })
    }

    /// The part that holds a face; `None` when there is no such face.
    pub fn part_of_face(&self, face: usize) -> Option<Part<'_>> {
        let following = self.runs.partition_point(|run| run.start.faces <= face);
        (face < self.faces.len()).then(|| Part { model: self, index: following - 1 })
    }

    /// The names of the groups that hold an element, in order of first use. Outside any `g` that is `default`.
    pub fn groups(&self) -> &[Name] {
        &self.groups
    }

    /// The index in [`groups`](Self::groups) of the group with this name.
    #[doc(alias = "glmFindGroup")]
    pub fn find_group(&self, name: impl AsRef<[u8]>) -> Option<usize> {
        self.groups.iter().position(|group| group.as_bytes() == name.as_ref())
    }

    /// The names of the objects that hold an element, in order of first use.
    pub fn objects(&self) -> &[Name] {
        &self.objects
    }

    /// The index in [`objects`](Self::objects) of the object with this name.
    pub fn find_object(&self, name: impl AsRef<[u8]>) -> Option<usize> {
        self.objects.iter().position(|object| object.as_bytes() == name.as_ref())
    }

    /// Gives these attributes to the elements that are added next.
    pub(crate) fn start_run(&mut self, attributes: Attributes) {
        if self.runs.last().is_none_or(|run| run.attributes != attributes) {
            self.runs.push(Run { start: self.element_counts(), attributes });
        }
    }

    pub(crate) fn element_counts(&self) -> ElementCounts {
        ElementCounts { faces: self.faces.len(), lines: self.lines.len(), points: self.points.len() }
    }

    pub(crate) fn elements_mut(&mut self, kind: ElementKind) -> &mut Elements {
        match kind {
            ElementKind::Face => &mut self.faces,
            ElementKind::Line => &mut self.lines,
            ElementKind::Point => &mut self.points,
        }
    }

    /// Rebuilds the faces, lines or points. `rewrite` adds any number of elements in place of each old one.
    pub(crate) fn rewrite_elements(
        &mut self,
        kind: ElementKind,
        mut rewrite: impl FnMut(&Elements, usize, &mut Elements),
    ) {
        let old = std::mem::take(self.elements_mut(kind));
        let mut new = Elements::default();
        let starts = self.runs.iter_mut().map(|run| match kind {
            ElementKind::Face => &mut run.start.faces,
            ElementKind::Line => &mut run.start.lines,
            ElementKind::Point => &mut run.start.points,
        });
        let mut runs = starts.peekable();
        for index in 0..=old.len() {
            while let Some(start) = runs.next_if(|start| **start == index) {
                *start = new.len();
            }
            if index < old.len() {
                let first = new.len();
                rewrite(&old, index, &mut new);
                new.set_rows_from(first, old.row(index));
            }
        }
        *self.elements_mut(kind) = new;
    }

    /// Drops the elements of one kind that are not kept. The runs are left to be tidied.
    pub(crate) fn retain_elements(&mut self, kind: ElementKind, mut is_kept: impl FnMut(&Elements, usize) -> bool) {
        self.rewrite_elements(kind, |old, index, new| {
            if is_kept(old, index) {
                new.push(old.slots(index).map(|slot| old.corner(slot)));
            }
        });
    }

    /// Drops the faces that are not kept, and gives the old index of each that is.
    pub(crate) fn retain_faces(&mut self, is_kept: impl Fn(usize) -> bool) -> Vec<u32> {
        let kept: Vec<u32> = (0..self.faces.len() as u32).filter(|&face| is_kept(face as usize)).collect();
        let mut rest = kept.iter().peekable();
        self.retain_elements(ElementKind::Face, |_, face| rest.next_if_eq(&&(face as u32)).is_some());
        self.tidy_runs();
        kept
    }

    /// As [`rewrite_elements`](Self::rewrite_elements), and gives the old face of each new one.
    pub(crate) fn rewrite_faces(&mut self, mut rewrite: impl FnMut(&Elements, usize, &mut Elements)) -> Vec<u32> {
        let mut sources = Vec::with_capacity(self.faces.len());
        self.rewrite_elements(ElementKind::Face, |old, face, new| {
            rewrite(old, face, new);
            sources.resize(new.len(), face as u32);
        });
        self.tidy_runs();
        sources
    }

    /// Removes empty runs and the names that only they had, and joins runs that are alike.
    pub(crate) fn tidy_runs(&mut self) {
        self.forget_derived();
        let starts = self.runs.iter().skip(1).map(|run| run.start).chain([self.element_counts()]);
        let filled = self.runs.iter().zip(starts).filter(|(run, end)| run.start != *end);
        self.runs = filled.map(|(run, _)| *run).collect();
        self.runs.dedup_by_key(|run| run.attributes);

        let [mut group_place, mut object_place] = [&mut self.groups, &mut self.objects].map(in_order_of_use);
        let old_sets = std::mem::take(&mut self.group_sets);
        let mut new_set = vec![None; old_sets.len()];
        for run in &mut self.runs {
            run.attributes.object = run.attributes.object.map(|object| object_place(object as usize) as u32);
            let set = run.attributes.group_set as usize;
            run.attributes.group_set = *new_set[set].get_or_insert_with(|| {
                self.group_sets.push(old_sets[set].iter().map(|&group| group_place(group)).collect());
                self.group_sets.len() as u32 - 1
            });
        }
    }
}

/// Empties a list of names. The result puts back the name with an old index, and gives its new one.
fn in_order_of_use(names: &mut Vec<Name>) -> impl FnMut(usize) -> usize {
    let mut old = std::mem::take(names);
    let mut places = vec![None; old.len()];
    move |index| {
        *places[index].get_or_insert_with(|| {
            names.push(std::mem::take(&mut old[index]));
            names.len() - 1
        })
    }
}

/// The names of groups and objects, each numbered once, while a model is put together.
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
