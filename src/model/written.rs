//! The numbers of a file's vertex statements in full, so that saving the model loses none.

use glam::DVec3;

use super::{Model, REMOTE};

#[derive(Clone, Copy)]
pub(crate) enum List {
    Positions,
    Texcoords,
    Normals,
    Parameters,
}

/// For each [`List`], a row of numbers for each entry; or nothing, unless the load was asked to be exact.
///
/// An edit leaves the rows as they are. A row counts only for as long as it [rounds to](rounds_to) the model's value.
#[derive(Clone, Debug, Default)]
pub(crate) struct Written([Rows; 4]);

#[derive(Clone, Debug, Default)]
struct Rows {
    numbers: Vec<f64>,
    ends: Vec<usize>,
}

impl Written {
    /// It is empty if there is none.
    pub fn row(&self, list: List, index: usize) -> &[f64] {
        let Rows { numbers, ends } = &self.0[list as usize];
        ends.get(index).map_or(&[], |&end| &numbers[index.checked_sub(1).map_or(0, |before| ends[before])..end])
    }

    pub fn push(&mut self, list: List, row: &[f64]) {
        let Rows { numbers, ends } = &mut self.0[list as usize];
        numbers.extend_from_slice(row);
        ends.push(numbers.len());
    }

    /// Moves the rows of `later` here.
    pub fn append(&mut self, later: &mut Self) {
        for (ours, theirs) in self.0.iter_mut().zip(&mut later.0) {
            ours.ends.extend(theirs.ends.drain(..).map(|end| end + ours.numbers.len()));
            ours.numbers.append(&mut theirs.numbers);
        }
    }

    pub fn retain(&mut self, list: List, is_kept: impl Fn(usize) -> bool) {
        let mut old = Self::default();
        std::mem::swap(&mut old.0[list as usize], &mut self.0[list as usize]);
        let kept = (0..old.0[list as usize].ends.len()).filter(|&index| is_kept(index));
        for index in kept {
            self.push(list, old.row(list, index));
        }
    }
}

/// It allows for either way of breaking a tie.
pub(crate) fn rounds_to(written: f64, value: f32) -> bool {
    (f64::from(value.next_down())..=value.next_up().into()).contains(&written)
}

impl Model {
    /// A vertex in more digits than its `f32` position has, if they are known.
    pub(crate) fn written_position(&self, index: usize) -> Option<DVec3> {
        let row = self.written.row(List::Positions, index);
        let position = self.positions[index];
        if let Some(&precise) = self.precise.get(index) {
            // As a double, a float would be spelled with digits that its file never had.
            let is_float = self.origin == DVec3::ZERO && precise == position.as_dvec3();
            let is_plain = is_float && row.is_empty() && precise.abs().max_element() < REMOTE;
            return (!position.is_nan() && !is_plain).then_some(precise);
        }
        let written = match *row {
            [x, y, z, ..] => DVec3::new(x, y, z),
            [x, y] => DVec3::new(x, y, 0.0),
            _ => return None,
        };
        let offset = written - self.origin;
        (0..3).all(|axis| rounds_to(offset[axis], position[axis])).then_some(written)
    }
}
