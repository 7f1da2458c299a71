//! The lines of u and v that cut a surface into cells that are flat enough.

use glam::{DVec2, DVec3};

use super::sampling::{Deviation, Tolerance, between, deviation, divide, probes};
use super::{Failure, MAX_ELEMENT_PIECES, Spline};

/// A place in the grid counts lines, so each cell is a unit square.
pub(super) struct Grid {
    /// In u and in v, the parameter of each line. Every break between patches is one.
    pub lines: [Vec<f64>; 2],
}

impl Grid {
    pub fn new(surface: &Spline, ranges: [[f64; 2]; 2], tolerance: Tolerance) -> Result<Self, Failure> {
        let mut grid = Self { lines: ranges.map(|range| vec![range[0]]) };
        for along in 0..2 {
            let rails = Rails::new(surface, ranges, along);
            for (patch, span) in surface.spans(along, ranges[along]) {
                divide(span, &|range| rails.parts(patch, range, tolerance), &mut grid.lines[along])?;
                // Each line crosses at least as many cells as there are patches.
                if 2 * grid.lines[along].len() * rails.patches > MAX_ELEMENT_PIECES {
                    return Err(Failure::TooLarge);
                }
            }
            grid.lines[along].dedup();
        }
        if grid.triangle_count() > MAX_ELEMENT_PIECES {
            return Err(Failure::TooLarge);
        }
        grid.flatten_twists(surface, tolerance)?;
        Ok(grid)
    }

    /// About how many triangles [`new`](Self::new) would make, from a few hundred chords.
    pub fn estimate(surface: &Spline, ranges: [[f64; 2]; 2], tolerance: Tolerance) -> f64 {
        /// A first look that finds so few is not wrong by enough to matter.
        const FEW: f64 = 2000.0;

        let with_chords = |fewest: usize| {
            let mut coarse = Self { lines: ranges.map(|range| vec![range[0]]) };
            let mut parts = [Vec::new(), Vec::new()];
            for along in 0..2 {
                let (rails, spans) = (Rails::new(surface, ranges, along), || surface.spans(along, ranges[along]));
                let count = fewest.div_ceil(spans().count().max(1));
                for ((patch, span), at) in spans().flat_map(|span| (0..count).map(move |at| (span, at))) {
                    let range = [at, at + 1].map(|end| between(span, end as f64 / count as f64));
                    coarse.lines[along].push(range[1]);
                    parts[along].push(rails.parts(patch, range, tolerance).max(1.0));
                }
            }
            for cell in coarse.cells() {
                let needed = coarse.twist_parts(surface, cell, tolerance);
                for (parts, at) in parts.iter_mut().zip(cell) {
                    parts[at] = parts[at].max(needed);
                }
            }
            parts.iter().map(|parts| parts.iter().sum::<f64>()).product::<f64>() * 2.0
        };
        Some(with_chords(1)).filter(|&first| first < FEW).unwrap_or_else(|| with_chords(16))
    }

    /// Into how many parts, each way, a cell's twist would have it cut.
    fn twist_parts(&self, surface: &Spline, cell: [usize; 2], tolerance: Tolerance) -> f64 {
        let patch = surface.patch_at(self.parameters(place_of(cell) + 0.5));
        let corner = |step: DVec2| surface.point_in(patch, self.parameters(place_of(cell) + step));
        let [a, b, c, d]: [DVec3; 4] = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(corner);
        let twist = (a - b + c - d) / 4.0;
        let sag = twist.dot((c - a).cross(d - b).normalize_or_zero()).abs();
        let deviation = Deviation { sag, length: f64::INFINITY, drift: twist.length() };
        tolerance.parts(deviation)
    }

    /// A cell with straight sides can still be a saddle, or a trapezium whose two triangles would kink its texture.
    fn flatten_twists(&mut self, surface: &Spline, tolerance: Tolerance) -> Result<(), Failure> {
        let mut parts = self.size().map(|cells| vec![1_usize; cells]);
        for cell in self.cells() {
            let needed = self.twist_parts(surface, cell, tolerance).ceil().min(MAX_ELEMENT_PIECES as f64) as usize;
            for (parts, at) in parts.iter_mut().zip(cell) {
                parts[at] = parts[at].max(needed);
            }
        }
        if parts.iter().map(|parts| parts.iter().sum()).fold(2, usize::saturating_mul) > MAX_ELEMENT_PIECES {
            return Err(Failure::TooLarge);
        }
        for (lines, parts) in self.lines.iter_mut().zip(parts) {
            let cut = |(ends, count): (&[f64], usize)| {
                let ends = [ends[0], ends[1]];
                (0..count).map(move |part| between(ends, part as f64 / count as f64))
            };
            *lines = lines.windows(2).zip(parts).flat_map(cut).chain(lines.last().copied()).collect();
            lines.dedup();
        }
        Ok(())
    }

    /// The number of cells in u and in v.
    pub fn size(&self) -> [usize; 2] {
        [0, 1].map(|direction| self.lines[direction].len() - 1)
    }

    pub fn triangle_count(&self) -> usize {
        self.size().into_iter().fold(2, usize::saturating_mul)
    }

    pub fn cells(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        let [columns, rows] = self.size();
        (0..rows).flat_map(move |row| (0..columns).map(move |column| [column, row]))
    }

    /// The place of each crossing of lines, row by row.
    pub fn nodes(&self) -> impl Iterator<Item = DVec2> + use<> {
        let [columns, rows] = self.size();
        (0..=rows).flat_map(move |row| (0..=columns).map(move |column| place_of([column, row])))
    }

    pub fn parameters(&self, place: DVec2) -> DVec2 {
        DVec2::from([0, 1].map(|direction| {
            let lines = &self.lines[direction];
            let cell = (place[direction] as usize).min(lines.len() - 2);
            between([lines[cell], lines[cell + 1]], place[direction] - cell as f64)
        }))
    }

    /// The range of the parameters in u and in v.
    pub fn extent(&self) -> DVec2 {
        self.nearest(DVec2::MAX) - self.nearest(DVec2::MIN)
    }

    /// The nearest parameters that the grid covers.
    pub fn nearest(&self, parameters: DVec2) -> DVec2 {
        let [u, v] = &self.lines;
        parameters.clamp(DVec2::new(u[0], v[0]), DVec2::new(u[u.len() - 1], v[v.len() - 1]))
    }

    /// The place of parameters. One that is all but on a line is put on it, since `vp` has fewer digits than knots.
    pub fn place(&self, parameters: DVec2) -> DVec2 {
        const STEPS_PER_CELL: f64 = (1 << 24) as f64;
        DVec2::from([0, 1].map(|direction| {
            let (lines, parameter) = (&self.lines[direction], parameters[direction]);
            let cell = lines[1..lines.len() - 1].partition_point(|&line| line <= parameter);
            let share = ((parameter - lines[cell]) / (lines[cell + 1] - lines[cell])).clamp(0.0, 1.0);
            let steps = if (share - share.round()).abs() < 2e-5 { 1.0 } else { STEPS_PER_CELL };
            cell as f64 + (share * steps).round() / steps
        }))
    }
}

/// Curves on a surface that all run in one direction, a few to each patch.
struct Rails<'a> {
    surface: &'a Spline,
    along: usize,
    /// The patch and the parameter of each, across that direction.
    places: Vec<(usize, f64)>,
    patches: usize,
}

impl<'a> Rails<'a> {
    fn new(surface: &'a Spline, ranges: [[f64; 2]; 2], along: usize) -> Self {
        let across = 1 - along;
        let shares = || probes(surface.degrees[across]).chain([0.0, 1.0]);
        let spans = || surface.spans(across, ranges[across]);
        let places = spans().flat_map(|(patch, span)| shares().map(move |share| (patch, between(span, share))));
        Self { surface, along, places: places.collect(), patches: spans().count() }
    }

    /// Into how many parts a range within one patch must be cut.
    fn parts(&self, patch: usize, range: [f64; 2], tolerance: Tolerance) -> f64 {
        let Self { surface, along, .. } = *self;
        let on_rail = |&(rail_patch, rail): &(usize, f64)| {
            let point = |t| surface.point_in(ordered(along, patch, rail_patch), ordered(along, t, rail).into());
            tolerance.parts(deviation(range, surface.degrees[along], point))
        };
        self.places.iter().map(on_rail).fold(0.0, f64::max)
    }
}

fn place_of(node: [usize; 2]) -> DVec2 {
    node.map(|line| line as f64).into()
}

/// A pair in the order u, v, from its parts along and across a direction.
fn ordered<T>(direction: usize, along: T, across: T) -> [T; 2] {
    if direction == 0 { [along, across] } else { [across, along] }
}
