//! A model while its vertices and faces come in.

use glam::{DVec3, Vec3};
use rustc_hash::FxHashMap;

use super::Found;
use crate::model::{Attributes, Corner, LIST_LENGTH, Labels, Model, Run, first_equal, gather};
use crate::obj::LoadErrorKind;
use crate::obj::error::Refusal;
use crate::obj::fault::{Fault, FaultLog};
use crate::obj::limits::FACE_CORNERS;
use crate::obj::origin::FarPositions;

#[derive(Default)]
pub struct Gathered {
    pub model: Model,
    pub labels: Labels,
    pub faults: FaultLog,
    /// That of the first thing which is known to be left out.
    pub unkept_line: Option<u64>,
    /// Empty, or as far as the last face that has one, with NaN for the others.
    face_colors: Vec<Vec3>,
    far: FarPositions,
    has_damaged_vertex: bool,
}

impl Gathered {
    pub fn new() -> Self {
        let mut gathered = Self::default();
        gathered.far.keeps_all = true;
        gathered.switch_to(Attributes::default());
        gathered
    }

    pub fn switch_to(&mut self, attributes: Attributes) {
        if self.model.runs.last().is_none_or(|run| run.attributes != attributes) {
            self.model.runs.push(Run { start: self.model.element_counts(), attributes });
        }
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
    ) -> Result<(), Refusal> {
        let count = corners.len();
        if count > FACE_CORNERS || self.model.faces.corner_count().max(self.model.positions.len()) > LIST_LENGTH {
            let limits = format!("over {FACE_CORNERS} corners in one face, or over {LIST_LENGTH} in all");
            return Err(Refusal { line: Some(line), kind: LoadErrorKind::TooLarge(limits) });
        }
        if count < 3 {
            let message = || format!("face has {count} of the 3 corners that it needs; skipped");
            self.faults.report(Fault::DamagedElement, line, message);
            return Ok(());
        }
        if let Some(color) = color {
            self.face_colors.resize(self.model.faces.len(), Vec3::NAN);
            self.face_colors.push(color);
        }
        self.model.faces.push(corners);
        Ok(())
    }

    /// With `is_soup`, each face came with vertices of its own, and equal ones are merged.
    pub fn finish(mut self, is_soup: bool) -> Found {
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
            model.faces.positions.iter_mut().for_each(|position| *position = indices[*position as usize]);
        }
        // MeshLab gives all vertices one colour where only the faces were painted, and the other way round.
        let is_plain = |colors: &[Vec3]| colors.iter().all(|color| *color == colors[0]);
        if !self.face_colors.is_empty() && is_plain(&model.colors) {
            color_by_faces(model, &self.face_colors);
        } else if !is_plain(&self.face_colors) {
            self.unkept_line.get_or_insert(1);
        }
        if self.has_damaged_vertex {
            let is_damaged: Vec<bool> = model.positions.iter().map(|position| position.is_nan()).collect();
            let keep = |old: &crate::model::Elements, element: usize, new: &mut crate::model::Elements| {
                if old.positions[old.slots(element)].iter().all(|&position| !is_damaged[position as usize]) {
                    new.push(old.slots(element).map(|slot| old.corner(slot)));
                }
            };
            model.rewrite_elements(|model| &mut model.faces, |start| &mut start.faces, keep);
            model.rewrite_elements(|model| &mut model.lines, |start| &mut start.lines, keep);
        }
        if model.positions.is_empty() {
            self.faults.report(Fault::WholeFile, 1, || "the file has no vertices, so there is nothing to draw".into());
        }
        self.labels.move_into(model);
        model.tidy_runs();
        let first_loss = self.faults.first_loss().into_iter().chain(self.unkept_line).min();
        Found { model: self.model, faults: self.faults, first_loss }
    }
}

/// A model has colours only at its vertices, so each vertex gets a copy for every further colour that meets there.
fn color_by_faces(model: &mut Model, colors: &[Vec3]) {
    let mut firsts = vec![None; model.positions.len()];
    let mut copies = FxHashMap::default();
    model.colors = vec![Vec3::NAN; model.positions.len()];
    for face in 0..model.faces.len() {
        let (color, slots) = (colors.get(face).copied().unwrap_or(Vec3::NAN), model.faces.slots(face));
        let bits = color.to_array().map(f32::to_bits);
        for position in &mut model.faces.positions[slots] {
            if *firsts[*position as usize].get_or_insert(bits) == bits {
                model.colors[*position as usize] = color;
                continue;
            }
            *position = *copies.entry((*position, bits)).or_insert_with(|| {
                model.positions.push(model.positions[*position as usize]);
                model.precise.extend(model.precise.get(*position as usize).copied());
                model.colors.push(color);
                model.positions.len() as u32 - 1
            });
        }
    }
}
