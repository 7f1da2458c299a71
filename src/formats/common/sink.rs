//! A model while its vertices and faces come in.

use glam::{DVec3, Vec3};
use rustc_hash::FxHashMap;

use super::error::{Fault, FaultLog, LoadErrorKind, ReadError};
use super::limits::FACE_CORNERS;
use super::origin::FarPositions;
use crate::mesh::edit::combine::gather;
use crate::mesh::geometry::coincident::first_equal;
use crate::model::{Attributes, Corner, ElementKind, LIST_LENGTH, Labels, Model};
use crate::source::File;

/// What the reader of an STL, PLY or glTF file gives.
pub struct ReadModel {
    pub model: Model,
    pub faults: FaultLog,
    /// The first line of what saving the model would not give back.
    pub first_loss: Option<u64>,
    /// The other files that hold its data.
    pub buffers: Vec<File>,
}

#[derive(Default)]
pub struct ModelSink {
    pub model: Model,
    pub labels: Labels,
    pub faults: FaultLog,
    /// That of the first thing which is known to be left out.
    pub unkept_line: Option<u64>,
    pub element_colors: ElementColors,
    far: FarPositions,
    has_damaged_vertex: bool,
}

impl ModelSink {
    pub fn new() -> Self {
        let mut sink = Self::default();
        sink.far.keeps_all = true;
        sink.model.start_run(Attributes::default());
        sink
    }

    #[inline]
    pub fn vertex(&mut self, position: DVec3, line: u64) {
        if position.as_vec3().is_finite() {
            self.far.push(self.model.positions.len(), position);
            return self.model.positions.push(position.as_vec3());
        }
        self.has_damaged_vertex = true;
        let number = self.model.positions.len();
        self.model.positions.push(Vec3::NAN);
        self.faults
            .report(Fault::DamagedVertex, line, || format!("vertex {number} is not finite; what uses it is skipped"));
    }

    /// Its corners must be on vertices that the file has, or will have.
    #[inline]
    pub fn face(
        &mut self,
        corners: impl ExactSizeIterator<Item = Corner>,
        color: Option<Vec3>,
        line: u64,
    ) -> Result<(), ReadError> {
        let count = corners.len();
        if count > FACE_CORNERS || self.model.faces.corner_count().max(self.model.positions.len()) > LIST_LENGTH {
            let limits = format!("over {FACE_CORNERS} corners in one face, or over {LIST_LENGTH} in all");
            return Err(ReadError { line: Some(line), kind: LoadErrorKind::TooLarge(limits) });
        }
        if count < 3 {
            let message = || format!("face has {count} of the 3 corners that it needs; skipped");
            self.faults.report(Fault::DamagedElement, line, message);
            return Ok(());
        }
        if let Some(color) = color {
            self.element_colors.faces.resize(self.model.faces.len(), Vec3::NAN);
            self.element_colors.faces.push(color);
        }
        self.model.faces.push(corners);
        Ok(())
    }

    /// With `is_soup`, each face came with vertices of its own, and equal ones are merged.
    pub fn finish(mut self, is_soup: bool) -> ReadModel {
        let model = &mut self.model;
        self.far.move_into(model);
        if is_soup {
            let mut indices =
                if model.needs_doubles() { first_equal(&model.precise) } else { first_equal(&model.positions) };
            let mut kept = Vec::new();
            for index in 0..indices.len() {
                let first = indices[index] as usize;
                indices[index] = if first == index { kept.len() as u32 } else { indices[first] };
                kept.extend((first == index).then_some(index as u32));
            }
            model.positions = gather(&model.positions, &kept);
            model.precise = gather(&model.precise, &kept);
            for position in model.faces.positions.iter_mut() {
                *position = indices[*position as usize];
            }
        }
        self.element_colors.apply(model);
        if self.has_damaged_vertex {
            let is_damaged: Vec<bool> = model.positions.iter().map(|position| position.is_nan()).collect();
            for kind in [ElementKind::Face, ElementKind::Line] {
                model.retain_elements(kind, |old, at| {
                    old.positions[old.slots(at)].iter().all(|&it| !is_damaged[it as usize])
                });
            }
        }
        if model.positions.is_empty() {
            self.faults.report(Fault::WholeFile, 1, || "the file has no vertices, so there is nothing to draw".into());
        }
        self.labels.move_into(model);
        model.tidy_runs();
        let first_loss = self.faults.first_loss().into_iter().chain(self.unkept_line).min();
        ReadModel { model: self.model, faults: self.faults, first_loss, buffers: Vec::new() }
    }
}

/// Colours of faces and lines. A model has colours only at its vertices, so a vertex gets a copy for every further
/// colour that meets there.
///
/// Each list is empty, or goes as far as the last element that has a colour, with NaN for the others.
#[derive(Default)]
pub struct ElementColors {
    pub faces: Vec<Vec3>,
    pub lines: Vec<Vec3>,
}

impl ElementColors {
    /// Whether those of the faces and those of the lines are the ones to show, and not the vertices' own.
    ///
    /// MeshLab gives all vertices one colour where only the faces were painted, and the other way round.
    pub fn are_shown(&self, model: &Model) -> [bool; 2] {
        let is_plain = |colors: &[Vec3]| colors.iter().all(|color| *color == colors[0]);
        let has_plain_vertices = is_plain(&model.colors);
        [
            !self.faces.is_empty() && has_plain_vertices,
            !self.lines.is_empty() && (has_plain_vertices || !is_plain(&self.lines)),
        ]
    }

    pub fn apply(&self, model: &mut Model) {
        let [by_faces, by_lines] = self.are_shown(model);
        if by_faces {
            model.colors = vec![Vec3::NAN; model.positions.len()];
            paint(model, ElementKind::Face, &self.faces, vec![false; model.positions.len()]);
        }
        if by_lines {
            model.colors.resize(model.positions.len(), Vec3::NAN);
            let mut is_taken = vec![false; model.positions.len()];
            for &position in &model.faces.positions {
                is_taken[position as usize] = true;
            }
            paint(model, ElementKind::Line, &self.lines, is_taken);
        }
    }
}

/// A vertex that `is_taken` keeps the colour that it has.
fn paint(model: &mut Model, kind: ElementKind, colors: &[Vec3], mut is_taken: Vec<bool>) {
    let bits = |color: Vec3| color.to_array().map(f32::to_bits);
    let (mut elements, mut copies) = (std::mem::take(model.elements_mut(kind)), FxHashMap::default());
    for element in 0..elements.len() {
        let (color, slots) = (colors.get(element).copied().unwrap_or(Vec3::NAN), elements.slots(element));
        for position in &mut elements.positions[slots] {
            let original = *position as usize;
            if !std::mem::replace(&mut is_taken[original], true) {
                model.colors[original] = color;
            } else if bits(model.colors[original]) != bits(color) {
                *position = *copies.entry((original, bits(color))).or_insert_with(|| {
                    let copy = model.positions.len();
                    model.positions.push(model.positions[original]);
                    model.precise.extend(model.precise.get(original).copied());
                    model.colors.push(color);
                    model.extras.copy_vertex(original, copy);
                    copy as u32
                });
            }
        }
    }
    *model.elements_mut(kind) = elements;
}
