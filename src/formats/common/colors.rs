//! Colours of faces and lines. A model has colours only at its vertices, so a vertex gets a copy for every further
//! colour that meets there.

use glam::Vec3;
use rustc_hash::FxHashMap;

use crate::model::{ElementKind, Model};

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
