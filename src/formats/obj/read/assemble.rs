//! Joins chunks in file order: resolves negative indices, line numbers and runs.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::chunk::{Change, Chunk, RawElements, Setting, Vertices, element_counts};
use super::freeform::{Place, Reader};
use crate::formats::common::error::{Fault, FaultLog, LoadErrorKind, ReadError, quoted};
use crate::formats::common::token::{rest_of_line, words};
use crate::formats::obj::mtl::grammar::starts_material;
use crate::model::{Attributes, ElementCounts, LIST_LENGTH, Labels, Name, Run};

/// Everything in the file so far. Its indices are not checked, and its materials are only names.
#[derive(Debug, Default)]
pub(crate) struct Assembly {
    pub vertices: Vertices,
    pub elements: [RawElements; 3],
    pub runs: Vec<Run>,
    pub labels: Labels,
    /// Each name after `usemtl`, with the first line that has it.
    pub materials: IndexMap<Name, u64>,
    /// Each text after `mtllib`, with the first line that has it.
    pub libraries: IndexMap<Name, u64>,
    /// Whether there is any `usemtl`, if only one that says "none".
    pub chooses_materials: bool,
    /// The statements of materials that the OBJ defines itself, with their lines.
    pub inline: Vec<(u64, Box<[u8]>)>,
    /// The group set and material of each `usemtl` that comes after a `g`, with no element since.
    afterwords: Vec<(u32, u32)>,
    /// Where the last `g` stood, until a `usemtl` follows it.
    group_opened_at: Option<ElementCounts>,
    afterwords_at: ElementCounts,
    pub freeform: Reader,
    pub faults: FaultLog,
    pub ends_in_mid_line: bool,
    /// That of the first statement which is known and has no effect.
    pub ignored_line: Option<u64>,
    lines: u64,
}

impl Assembly {
    pub fn new() -> Self {
        Self {
            runs: vec![Run { start: ElementCounts::default(), attributes: Attributes::default() }],
            ..Self::default()
        }
    }

    /// Adds the next chunk, and leaves it empty for reuse.
    pub fn absorb(&mut self, chunk: &mut Chunk, observe: Observer) -> Result<(), ReadError> {
        if let Some(ReadError { line, kind }) = chunk.error.take() {
            return Err(ReadError { line: line.map(|line| self.lines + line), kind });
        }
        let before = element_counts(&self.elements);
        for change in chunk.changes.drain(..) {
            self.apply(change, before, observe);
        }
        for (ours, theirs) in self.elements.iter_mut().zip(&mut chunk.elements) {
            ours.absorb(theirs, self.vertices.counts(), self.lines);
        }
        self.vertices.absorb(&mut chunk.vertices, self.lines);
        self.faults.absorb(&mut chunk.faults, self.lines);
        self.ignored_line = self.ignored_line.or(chunk.ignored_line.take().map(|line| self.lines + line));
        self.lines += chunk.line;
        self.ends_in_mid_line |= chunk.ends_in_mid_line;

        let corners = self.elements.iter().map(|elements| elements.list.corner_count());
        if corners.chain(self.vertices.counts()).any(|length| length > LIST_LENGTH) {
            let kind = LoadErrorKind::TooLarge(format!("more than {LIST_LENGTH} vertices or corners"));
            return Err(ReadError { line: Some(self.lines), kind });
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

    fn apply(
        &mut self,
        Change { setting, line, after, after_vertices }: Change,
        before: ElementCounts,
        observe: Observer,
    ) {
        let line = self.lines + line;
        let last = self.runs[self.runs.len() - 1];
        let mut attributes = last.attributes;
        let start = ElementCounts {
            faces: before.faces + after.faces,
            lines: before.lines + after.lines,
            points: before.points + after.points,
        };
        let vertices_before = self.vertices.positions.len() + after_vertices[0];
        observe(Event::Setting { setting: &setting, line, faces_before: start.faces, vertices_before });
        self.chooses_materials |= matches!(setting, Setting::Material(_));
        match setting {
            Setting::Groups(text) => {
                // `#1` is part of a name, as in `g Box #1`.
                let is_comment = |word: &[u8]| word[0] == b'#' && !word.get(1).is_some_and(u8::is_ascii_digit);
                let names = words(rest_of_line(text.as_bytes()).1).take_while(|word| !is_comment(word));
                attributes.group_set = self.labels.group_set(names);
                self.group_opened_at = Some(start);
            }
            Setting::Object(name) if name.as_bytes().is_empty() => attributes.object = None,
            Setting::Object(name) => attributes.object = Some(self.labels.object(name.as_bytes())),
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
            Setting::Inline(text) if !self.inline.is_empty() || starts_material(&text) => {
                self.inline.push((line, text))
            }
            Setting::Inline(text) => self.faults.report(Fault::UnknownStatement, line, || {
                format!("unknown statement {}; skipped", quoted(words(&text).next().unwrap_or_default()))
            }),
            Setting::Freeform(statement) => {
                let counts = std::array::from_fn(|list| self.vertices.all_counts()[list] + after_vertices[list]);
                self.freeform.read(*statement, Place { line, counts, attributes }, &mut self.faults);
                // The `g` and `usemtl` before it were for a curve or surface.
                self.afterwords.clear();
            }
        }
        if attributes != last.attributes {
            self.runs.pop_if(|run| run.start == start);
            self.runs.push(Run { start, attributes });
        }
    }
}

/// What a load does that its model does not show, for a caller that must follow the file statement by statement.
pub(crate) enum Event<'a> {
    /// A statement such as `g` or `usemtl`, even one that no element follows.
    Setting { setting: &'a Setting, line: u64, faces_before: usize, vertices_before: usize },
    /// The faces at these rising indices turned out to be unusable, and later ones move up.
    FacesRemoved(&'a [usize]),
    /// Curves and surfaces were added after all else: the line and the first face of each.
    Tessellated { elements: &'a [(u64, usize)], vertices: usize },
    /// A name after `usemtl` means the material at this index.
    MaterialMatched(&'a Name, usize),
}

pub(crate) type Observer<'a> = &'a mut (dyn FnMut(Event) + Send);
