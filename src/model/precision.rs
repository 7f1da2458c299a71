//! Numbers at the precision of their file, beside the `f32` ones that are drawn, so that measuring and saving lose none.

use std::borrow::Cow;

use glam::{DVec3, Vec3};

use super::Model;
use crate::parallel;

/// Past this coordinate, `f32` moves in steps of 8 mm or more for a model in metres.
pub(crate) const REMOTE: f64 = 65_536.0;

impl Model {
    /// The vertex at this index of [`positions`](Self::positions), in the file's coordinates.
    ///
    /// It has all of the file's digits if it lies far from zero, or if the load was
    /// [precise](crate::obj::Loader::precise). Edits keep them, except for [`move_vertices`](Self::move_vertices).
    ///
    /// # Panics
    /// If there is no such vertex.
    #[inline]
    pub fn precise_position(&self, index: usize) -> DVec3 {
        match self.precise.get(index) {
            Some(&position) => position,
            None => self.origin + self.positions[index].as_dvec3(),
        }
    }

    /// Whether storing the [precise positions](Self::precise_position) as `f32` would move a vertex.
    pub fn needs_doubles(&self) -> bool {
        if self.precise.is_empty() && self.origin == DVec3::ZERO {
            return false;
        }
        // Inside the cell, the search could take up another caller's task that waits for the same cell.
        if let Some(&known) = self.cache.needs_doubles.get() {
            return known;
        }
        let is_far = self.origin != DVec3::ZERO;
        let would_move = |index| !self.precise_position(index).to_array().into_iter().all(|it| fits_f32(it, is_far));
        let found = parallel::map(parallel::ranges(0..self.positions.len(), parallel::GRAIN), |mut range| {
            range.any(would_move)
        })
        .contains(&true);
        *self.cache.needs_doubles.get_or_init(|| found)
    }

    pub(crate) fn precise_positions(&self) -> Cow<'_, [DVec3]> {
        if self.precise.len() == self.positions.len() {
            return Cow::Borrowed(&self.precise);
        }
        (0..self.positions.len()).map(|index| self.precise_position(index)).collect()
    }

    /// The positions that exact tests go by. Digits that only spell an `f32` are left out, so that a model gets the
    /// same verdict from a text file as from a binary one.
    pub(crate) fn canonical_positions(&self) -> Cow<'_, [DVec3]> {
        if self.needs_doubles() || self.origin != DVec3::ZERO {
            return self.precise_positions();
        }
        self.positions.iter().map(|position| position.as_dvec3()).collect()
    }

    /// Applies an edit to the precise positions and the origin, and derives the others from them. It does nothing and
    /// gives false if the `f32` positions are all that there is.
    pub(crate) fn move_precisely(&mut self, origin: DVec3, moved: impl Fn(DVec3) -> DVec3) -> bool {
        if !self.needs_doubles() && self.origin == DVec3::ZERO {
            self.precise = Vec::new();
            return false;
        }
        let positions = self.precise_positions().into_owned();
        self.precise = positions.into_iter().map(|position| moved(position).map(without_noise)).collect();
        self.origin = origin;
        for (position, precise) in self.positions.iter_mut().zip(&self.precise).filter(|(it, _)| !it.is_nan()) {
            *position = (precise - origin).as_vec3().clamp(Vec3::MIN, Vec3::MAX);
        }
        self.forget_derived();
        true
    }

    /// Adds a vertex in the file's coordinates, with the colour and the further properties of another.
    pub(crate) fn push_vertex(&mut self, position: DVec3, like: usize) -> u32 {
        if !self.precise.is_empty() && self.precise.len() == self.positions.len() {
            self.precise.push(position);
        }
        self.extras.copy_vertex(like, self.positions.len());
        self.positions.push((position - self.origin).as_vec3());
        self.colors.extend(self.colors.get(like).copied());
        self.positions.len() as u32 - 1
    }
}

/// The decimal that an `f32` stands for, without the noise that a cast would add: 0.1, and not 0.10000000149.
pub fn widened(value: f32) -> f64 {
    value.to_string().parse().unwrap_or(value.into())
}

/// To 15 digits, past which arithmetic on decimals leaves only noise.
pub(crate) fn without_noise(value: f64) -> f64 {
    format!("{value:.14e}").parse().unwrap_or(value)
}

/// Whether a coordinate is an `f32`, or what one prints as with so many digits. Far from zero the second would still
/// be a shift that matters.
fn fits_f32(coordinate: f64, is_far: bool) -> bool {
    let error = (coordinate - f64::from(coordinate as f32)).abs();
    if error == 0.0 || error.is_nan() {
        return true;
    }
    // Just under twice, as a tie leaves half a digit.
    let last_digit = 10_f64.powi((1.999 * error).log10().ceil() as i32);
    let digits = coordinate / last_digit;
    !is_far && coordinate.abs() < REMOTE && (digits - digits.round()).abs() <= 1e-15 * digits.abs()
}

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

#[cfg(test)]
mod tests {
    use super::fits_f32;

    #[test]
    fn a_number_fits_just_if_a_float_prints_as_it() {
        let mut random = fastrand::Rng::with_seed(24);
        for _ in 0..10_000 {
            let float = (random.f32() - 0.5) * 10_f32.powi(random.i32(-6..5));
            for text in [format!("{float}"), format!("{float:.6}"), format!("{float:.8e}"), format!("{float:.3}")] {
                assert!(fits_f32(text.parse().unwrap(), false), "{text}");
            }
        }
        assert!([0.123456789012, 123.456789, 412_000.2].iter().all(|&double| !fits_f32(double, false)));
    }
}
