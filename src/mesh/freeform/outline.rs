//! Trimming loops as polygons in a surface's grid, with a corner wherever they cross one of its lines.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::grid::Grid;
use super::limits::MAX_TRIM_POINTS;
use super::sampling::{Deviation, Tolerance, between, deviation, divide};
use super::{Failure, Spline};

/// A stretch of a curve in parameter space. It runs backwards if its range falls.
#[derive(Debug)]
pub(crate) struct Stretch {
    pub curve: Arc<Spline>,
    pub range: [f64; 2],
}

#[derive(Debug)]
pub(crate) struct Loop {
    pub stretches: Vec<Stretch>,
    pub is_hole: bool,
}

/// The parameters that an edge truly passes through, at each of `COURSE_SHARES` of its way.
pub(super) type Course = [DVec2; 3];

pub(super) const COURSE_SHARES: [f64; 3] = [0.25, 0.5, 0.75];

pub(super) struct Outline {
    /// Each corner's place in the grid, and the course of the edge that starts there.
    pub corners: Vec<(DVec2, Course)>,
    pub is_hole: bool,
    /// Whether a gap had to be bridged.
    pub was_open: bool,
}

impl Outline {
    pub fn edges(&self) -> impl Iterator<Item = ([DVec2; 2], Course)> {
        let ends = self.corners.iter().cycle().skip(1);
        self.corners.iter().zip(ends).map(|(&(from, course), &(to, _))| ([from, to], course))
    }

    pub fn bounds(&self) -> [DVec2; 2] {
        let widen = |[min, max]: [DVec2; 2], &(place, _): &(DVec2, Course)| [min.min(place), max.max(place)];
        self.corners.iter().fold([DVec2::MAX, DVec2::MIN], widen)
    }
}

/// A point of a curve in parameter space.
#[derive(Clone, Copy)]
struct Cut {
    t: f64,
    /// In the grid, but a whole cell outside it for a point that is beyond the surface.
    place: DVec2,
}

/// An unbroken piece of a loop.
type Curve<'a> = &'a dyn Fn(f64) -> DVec2;

pub(super) struct Tracer<'a> {
    surface: &'a Spline,
    grid: &'a Grid,
    tolerance: Tolerance,
    /// Of the loop in hand.
    corners: Vec<(DVec2, Course)>,
    room: usize,
}

impl<'a> Tracer<'a> {
    pub fn new(surface: &'a Spline, grid: &'a Grid, tolerance: Tolerance) -> Self {
        Self { surface, grid, tolerance, corners: Vec::new(), room: MAX_TRIM_POINTS }
    }

    pub fn outline(&mut self, trim: &Loop) -> Result<Outline, Failure> {
        let degree = trim.stretches.iter().map(|stretch| stretch.curve.degrees[0]).max().unwrap_or(1);
        let mut spans = trim.stretches.iter().flat_map(Stretch::spans).peekable();
        let first = spans.peek().map_or(DVec2::ZERO, |(curve, range)| curve(range[0]));
        let mut was_open = false;
        while let Some((curve, range)) = spans.next() {
            self.trace(&curve, range, degree)?;
            let (end, start) = (curve(range[1]), spans.peek().map_or(first, |(curve, range)| curve(range[0])));
            was_open |= self.surface.point(end).distance(self.surface.point(start)) > self.tolerance.distance;
            // The last edge runs on over a gap of rounding, unless a line of the grid is in the way.
            let [from, to] = [end, start].map(|at| self.place(at));
            let before = self.corners.last().map_or(from, |corner| corner.0);
            if from.distance(to) > 1e-3 || line_between(before, to).is_some() {
                self.trace(&|t| end.lerp(start, t), [0.0, 1.0], 1)?;
            }
        }
        // What lies beyond the surface is pressed flat against its border.
        let size = DVec2::from(self.grid.size().map(|cells| cells as f64));
        let mut corners = std::mem::take(&mut self.corners);
        for corner in corners.iter_mut() {
            corner.0 = corner.0.clamp(DVec2::ZERO, size);
        }
        corners.dedup_by(|later, kept| (later.0 == kept.0).then(|| *kept = *later).is_some());
        Ok(Outline { corners, is_hole: trim.is_hole, was_open })
    }

    /// Adds the corners of a piece, all but its end. They are on the true loop, and the edges follow it in space.
    fn trace(&mut self, curve: Curve, range: [f64; 2], degree: usize) -> Result<(), Failure> {
        let cut = |tracer: &Self, t| Cut { t, place: tracer.place(curve(t)) };
        let degree = degree * (self.surface.degrees[0] + self.surface.degrees[1]);
        for cell in self.with_crossings(curve, range.map(|t| cut(self, t)))?.windows(2) {
            let (mut inner, in_space) = (Vec::new(), |t| self.in_space(curve(t)));
            // The pace along a loop shows nowhere.
            let parts = |range| self.tolerance.parts(Deviation { drift: 0.0, ..deviation(range, degree, in_space) });
            divide([cell[0].t, cell[1].t], &parts, &mut inner)?;
            inner.pop();
            let mut cuts = vec![cell[0]];
            cuts.extend(inner.into_iter().map(|t| cut(self, t)));
            cuts.push(cell[1]);
            for piece in cuts.windows(2) {
                // A piece whose ends are in one cell may still bulge into others.
                for edge in self.with_crossings(curve, [piece[0], piece[1]])?.windows(2) {
                    let course = COURSE_SHARES.map(|share| curve(between([edge[0].t, edge[1].t], share)));
                    self.corners.push((edge[0].place, course.map(|at| self.grid.nearest(at))));
                    self.room = self.room.checked_sub(1).ok_or(Failure::TooManyTrimPoints)?;
                }
            }
        }
        Ok(())
    }

    /// The ends, and between them a cut on each line of the grid that parts them.
    fn with_crossings(&self, curve: Curve, [start, end]: [Cut; 2]) -> Result<Vec<Cut>, Failure> {
        let (mut cuts, mut pending) = (vec![start], vec![end]);
        while let (Some(&from), Some(&to)) = (cuts.last(), pending.last()) {
            if !(from.place.is_finite() && to.place.is_finite()) {
                return Err(Failure::Unbounded);
            }
            match line_between(from.place, to.place) {
                Some((direction, line)) => pending.push(self.crossing(curve, [from, to], direction, line)?),
                None => cuts.extend(pending.pop()),
            }
            if cuts.len() + pending.len() > self.room + 1 {
                return Err(Failure::TooManyTrimPoints);
            }
        }
        Ok(cuts)
    }

    fn crossing(&self, curve: Curve, [from, to]: [Cut; 2], direction: usize, line: usize) -> Result<Cut, Failure> {
        let lines = &self.grid.lines[direction];
        let mut range = if from.place[direction] < to.place[direction] { [from.t, to.t] } else { [to.t, from.t] };
        for _ in 0..f64::MANTISSA_DIGITS {
            let middle = between(range, 0.5);
            range[usize::from(curve(middle)[direction] >= lines[line])] = middle;
        }
        let (t, at) = (range[1], curve(range[1]));
        let mut place = self.place(at);
        place[direction] = line as f64;
        // Only by way of infinity can an unbroken curve get past a line without meeting it.
        let meets = (at[direction] - lines[line]).abs() <= 1e-4 * self.grid.extent()[direction];
        meets.then_some(Cut { t, place }).ok_or(Failure::Unbounded)
    }

    fn place(&self, parameters: DVec2) -> DVec2 {
        let place = self.grid.place(parameters);
        let beyond = parameters - self.grid.nearest(parameters);
        // Rounding may put a loop that runs along the border just outside it.
        let is_outside = beyond.abs().cmpgt(2e-5 * self.grid.extent());
        if parameters.is_finite() { DVec2::select(is_outside, place + beyond.signum(), place) } else { DVec2::NAN }
    }

    fn in_space(&self, parameters: DVec2) -> DVec3 {
        if parameters.is_finite() { self.surface.point(self.grid.nearest(parameters)) } else { DVec3::NAN }
    }
}

impl Stretch {
    /// Its Bézier segments and their ranges, in the order that it runs.
    fn spans(&self) -> Vec<(impl Fn(f64) -> DVec2, [f64; 2])> {
        let [from, to] = self.range;
        let span = |(patch, [low, high]): (usize, [f64; 2])| {
            let curve = move |t| self.curve.point_in([patch, 0], DVec2::new(t, 0.0)).truncate();
            (curve, if from > to { [high, low] } else { [low, high] })
        };
        let mut spans: Vec<_> = self.curve.spans(0, [from.min(to), from.max(to)]).map(span).collect();
        if from > to {
            spans.reverse();
        }
        spans
    }
}

/// The direction and number of a line of the grid that has the two places on different sides.
fn line_between(one: DVec2, other: DVec2) -> Option<(usize, usize)> {
    let (first, last) = (one.min(other).floor() + 1.0, one.max(other).ceil() - 1.0);
    (0..2).find(|&direction| first[direction] <= last[direction]).map(|at| (at, first[at].midpoint(last[at]) as usize))
}
