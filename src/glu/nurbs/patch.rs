//! One rectangle of u and v: a grid inside, sides with steps of their own, and triangles that join the two.

use std::ops::Range;

use glam::{DVec2, UVec2};

/// Its places count the steps of its grid, from the corner with the lowest u and v.
#[derive(Clone, Debug, Default)]
pub(super) struct Patch {
    pub bounds: [DVec2; 2],
    pub steps: UVec2,
    /// Blocks of the grid's cells, as columns and rows.
    pub cells: Vec<[Range<u32>; 2]>,
    /// Anticlockwise.
    pub triangles: Vec<[DVec2; 3]>,
    /// Lines round what is kept.
    pub outline: Vec<Vec<DVec2>>,
}

impl Patch {
    /// `sides` has the steps in u and v along the lowest sides, and then along the highest.
    pub fn new(bounds: [DVec2; 2], steps: UVec2, sides: [UVec2; 2]) -> Self {
        let mut patch = Self { bounds, steps, ..Self::default() };
        for (along, end) in [(0, 1), (0, 0), (1, 0), (1, 1)] {
            let (size, count) = (steps.as_dvec2(), sides[end][along]);
            let place = |at: f64, across: f64| if along == 0 { DVec2::new(at, across) } else { DVec2::new(across, at) };
            let [edge, ring] = [[0.0, 1.0], [size[1 - along], size[1 - along] - 1.0]][end];
            let outer: Vec<_> =
                (0..=count).map(|at| place(size[along] * f64::from(at) / f64::from(count), edge)).collect();
            if steps.min_element() >= 2 {
                let inner: Vec<_> = (1..steps[along]).map(|at| place(at.into(), ring)).collect();
                let [left, right] = if along == end { [&inner, &outer] } else { [&outer, &inner] };
                patch.triangles.extend(joined(left, right, along));
            }
            patch.outline.push(outer);
        }
        if steps.min_element() > 2 {
            patch.cells.push([1..steps.x - 1, 1..steps.y - 1]);
        }
        patch
    }

    /// The same with cells up to its sides.
    pub fn all_cells(self) -> Self {
        Self { cells: vec![[0..self.steps.x, 0..self.steps.y]], triangles: Vec::new(), ..self }
    }

    /// The u and v of a place. They are exact on the sides.
    pub fn parameters(&self, place: DVec2) -> DVec2 {
        let share = place / self.steps.as_dvec2();
        self.bounds[0] * (1.0 - share) + self.bounds[1] * share
    }

    pub fn middle(&self) -> DVec2 {
        self.bounds[0].midpoint(self.bounds[1])
    }
}

/// The triangles between two lines that run along an axis. Each step of one goes to the next point of the other.
fn joined(mut left: &[DVec2], mut right: &[DVec2], along: usize) -> Vec<[DVec2; 3]> {
    let mut triangles = Vec::new();
    while left.len() > 1 || right.len() > 1 {
        if right.len() == 1 || (left.len() > 1 && left[0][along] <= right[0][along]) {
            triangles.push([left[1], left[0], right[0]]);
            left = &left[1..];
        } else {
            triangles.push([right[1], left[0], right[0]]);
            right = &right[1..];
        }
    }
    triangles
}
