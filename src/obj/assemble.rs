//! Joins chunks in file order: resolves negative indices, line numbers and runs.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};

use super::LoadErrorKind;
use super::chunk::{Change, Chunk, RawElements, Setting, Vertices, element_counts};
use super::error::Refusal;
use super::fault::FaultLog;
use super::freeform::{Place, Reader};
use super::glm_support::{Mark, Statement};
use super::limits::LIST_LENGTH;
use super::token::{rest_of_line, words};
use crate::model::{Attributes, ElementCounts, Name, Run};

/// Everything in the file so far. Its indices are not checked, and its materials are only names.
#[derive(Debug)]
pub(super) struct Assembly {
    pub vertices: Vertices,
    pub elements: [RawElements; 3],
    pub runs: Vec<Run>,
    pub groups: IndexSet<Name>,
    pub group_sets: IndexSet<Box<[usize]>>,
    pub objects: IndexSet<Name>,
    /// Each name after `usemtl`, with the first line that has it.
    pub materials: IndexMap<Name, u64>,
    /// Each text after `mtllib`, with the first line that has it.
    pub libraries: IndexMap<Name, u64>,
    /// The group set and material of each `usemtl` that comes after a `g`, with no element since.
    afterwords: Vec<(u32, u32)>,
    /// Where the last `g` stood, until a `usemtl` follows it.
    group_opened_at: Option<ElementCounts>,
    afterwords_at: ElementCounts,
    pub freeform: Reader,
    /// Kept only if asked for.
    pub marks: Option<Vec<Mark>>,
    pub faults: FaultLog,
    lines: u64,
}

const DEFAULT_GROUP: &[u8] = b"default";

impl Default for Assembly {
    fn default() -> Self {
        Self {
            vertices: Vertices::default(),
            elements: Default::default(),
            runs: vec![Run { start: ElementCounts::default(), attributes: Attributes::default() }],
            groups: IndexSet::from([DEFAULT_GROUP.into()]),
            group_sets: IndexSet::from([[0].into()]),
            objects: IndexSet::new(),
            materials: IndexMap::new(),
            libraries: IndexMap::new(),
            afterwords: Vec::new(),
            group_opened_at: None,
            afterwords_at: ElementCounts::default(),
            freeform: Reader::default(),
            marks: None,
            faults: FaultLog::default(),
            lines: 0,
        }
    }
}

impl Assembly {
    /// Adds the next chunk, and leaves it empty for reuse.
    pub fn absorb(&mut self, chunk: &mut Chunk) -> Result<(), Refusal> {
        if let Some(Refusal { line, kind }) = chunk.refusal.take() {
            return Err(Refusal { line: line.map(|line| self.lines + line), kind });
        }
        let before = element_counts(&self.elements);
        for change in chunk.changes.drain(..) {
            self.apply(change, before);
        }
        for (ours, theirs) in self.elements.iter_mut().zip(&mut chunk.elements) {
            ours.absorb(theirs, self.vertices.counts(), self.lines);
        }
        self.vertices.absorb(&mut chunk.vertices, self.lines);
        self.faults.absorb(&mut chunk.faults, self.lines);
        self.lines += chunk.line;

        let corners = self.elements.iter().map(|elements| elements.list.corner_count());
        if corners.chain(self.vertices.counts()).any(|length| length > LIST_LENGTH) {
            let kind = LoadErrorKind::TooLarge(format!("more than {LIST_LENGTH} vertices or corners"));
            return Err(Refusal { line: Some(self.lines), kind });
        }
        Ok(())
    }

    /// Files made for GLM may end in pairs of `g` and `usemtl`, which colour the faces that those groups already have.
    pub fn apply_afterwords(&mut self) {
        if self.afterwords_at == element_counts(&self.elements) {
            let materials: HashMap<u32, u32> = self.afterwords.drain(..).rev().collect();
            for Run { attributes, .. } in &mut self.runs {
                attributes.material = attributes.material.or(materials.get(&attributes.group_set).copied());
            }
        }
    }

    fn apply(&mut self, Change { setting, line, after, after_vertices }: Change, before: ElementCounts) {
        let line = self.lines + line;
        let last = self.runs[self.runs.len() - 1];
        let mut attributes = last.attributes;
        let start = ElementCounts {
            faces: before.faces + after.faces,
            lines: before.lines + after.lines,
            points: before.points + after.points,
        };
        let marked = match &setting {
            Setting::Groups(text) => Some((Statement::Group, text)),
            Setting::Material(name) => Some((Statement::Material, name)),
            Setting::Library(text) => Some((Statement::Library, text)),
            _ => None,
        };
        if let Some((marks, (statement, text))) = self.marks.as_mut().zip(marked) {
            let vertices_before = self.vertices.positions.len() + after_vertices[0];
            marks.push(Mark {
                statement,
                text: text.clone(),
                material: None,
                faces_before: start.faces,
                vertices_before,
            });
        }
        match setting {
            Setting::Groups(text) => {
                attributes.group_set = self.group_set(rest_of_line(text.as_bytes()).1);
                self.group_opened_at = Some(start);
            }
            Setting::Object(name) if name.as_bytes().is_empty() => attributes.object = None,
            Setting::Object(name) => attributes.object = Some(self.objects.insert_full(name).0 as u32),
            // Blender's two ways to say "no material".
            Setting::Material(name) if matches!(name.as_bytes(), b"" | b"(null)") => attributes.material = None,
            Setting::Material(name) => {
                let entry = self.materials.entry(name);
                let material = entry.index() as u32;
                entry.or_insert(line);
                attributes.material = Some(material);
                if self.group_opened_at.take() == Some(start) {
                    if std::mem::replace(&mut self.afterwords_at, start) != start {
                        self.afterwords.clear();
                    }
                    self.afterwords.push((attributes.group_set, material));
                }
            }
            Setting::SmoothingGroup(group) => attributes.smoothing_group = group,
            Setting::Library(text) => _ = self.libraries.entry(text).or_insert(line),
            Setting::Freeform(statement) => {
                let counts = std::array::from_fn(|list| self.vertices.all_counts()[list] + after_vertices[list]);
                let marks = self.marks.as_ref().map_or(0, Vec::len);
                self.freeform.read(*statement, Place { line, counts, attributes, marks }, &mut self.faults);
                // The `g` and `usemtl` before it were for a curve or surface.
                self.afterwords.clear();
            }
        }
        if attributes != last.attributes {
            self.runs.pop_if(|run| run.start == start);
            self.runs.push(Run { start, attributes });
        }
    }

    fn group_set(&mut self, text: &[u8]) -> u32 {
        // `#1` is part of a name, as in `g Box #1`.
        let is_comment = |word: &[u8]| word[0] == b'#' && !word.get(1).is_some_and(u8::is_ascii_digit);
        let names = words(text).take_while(|word| !is_comment(word));
        let set: IndexSet<usize> = names.map(|name| self.groups.insert_full(name.into()).0).collect();
        if set.is_empty() { 0 } else { self.group_sets.insert_full(set.into_iter().collect()).0 as u32 }
    }
}
