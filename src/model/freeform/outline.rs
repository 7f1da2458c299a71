//! Trimming loops as polygons in a surface's grid, with a corner wherever they cross one of its lines.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::grid::Grid;
use super::sampling::{Deviation, Tolerance, between, divide, nearest_share, probes};
use super::{Failure, MAX_TRIM_POINTS, Spline};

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

/// A corner of an outline.
#[derive(Clone, Copy, Default)]
pub(super) struct Mark {
    pub place: DVec2,
    /// How far the true loop may be from the chords here, in space.
    pub slack: f64,
}

pub(super) struct Outline {
    pub marks: Vec<Mark>,
    pub is_hole: bool,
    /// Whether a gap had to be bridged.
    pub was_open: bool,
}

pub(super) struct Tracer<'a> {
    pub surface: &'a Spline,
    pub grid: &'a Grid,
    pub tolerance: Tolerance,
}

impl Tracer<'_> {
    pub fn outlines(&self, loops: &[Loop]) -> Result<Vec<Outline>, Failure> {
        let mut room = MAX_TRIM_POINTS;
        let trace = |trim: &Loop| self.outline(trim, room).inspect(|outline| room -= outline.marks.len());
        loops.iter().map(trace).collect()
    }

    fn outline(&self, trim: &Loop, room: usize) -> Result<Outline, Failure> {
        // Until the end, marks hold parameters.
        let (mut marks, mut was_open) = (Vec::<Mark>::new(), false);
        for (index, stretch) in trim.stretches.iter().enumerate() {
            let next = &trim.stretches[(index + 1) % trim.stretches.len()];
            self.trace(stretch, &mut marks, room)?;
            let (end, start) = (stretch.point(stretch.range[1]), next.point(next.range[0]));
            was_open |= self.on_surface(end).distance(self.on_surface(start)) > self.tolerance.distance;
            if self.grid.place(end).distance(self.grid.place(start)) < 1e-3 {
                marks.pop();
            }
        }
        for direction in 0..2 {
            let lines = &self.grid.lines[direction];
            marks = clipped(&marks, |at| at[direction] - lines[0]);
            marks = clipped(&marks, |at| lines[lines.len() - 1] - at[direction]);
        }
        for direction in 0..2 {
            marks = with_crossings(&marks, direction, &self.grid.lines[direction], room)?;
        }
        marks.iter_mut().for_each(|mark| mark.place = self.grid.place(mark.place));
        marks.dedup_by_key(|mark| mark.place);
        Ok(Outline { marks, is_hole: trim.is_hole, was_open })
    }

    fn trace(&self, stretch: &Stretch, marks: &mut Vec<Mark>, room: usize) -> Result<(), Failure> {
        let [from, to] = stretch.range;
        let mut cuts = vec![from.min(to)];
        for (_, span) in stretch.curve.spans(0, [from.min(to), from.max(to)]) {
            divide(span, &|range| self.tolerance.parts(self.deviation(stretch, range)), &mut cuts)?;
            if marks.len() + cuts.len() > room {
                return Err(Failure::TooManyTrimPoints);
            }
        }
        if from > to {
            cuts.reverse();
        }
        let sags: Vec<f64> = cuts.windows(2).map(|ends| self.deviation(stretch, [ends[0], ends[1]]).sag).collect();
        let slack = |at: usize| sags[at.saturating_sub(1)..sags.len().min(at + 1)].iter().copied().fold(0.0, f64::max);
        marks.extend(cuts.iter().enumerate().map(|(at, &cut)| Mark { place: stretch.point(cut), slack: slack(at) }));
        Ok(())
    }

    /// How far, in space, a piece of loop is from its chord in parameter space. The grid sees to the surface's own bend.
    fn deviation(&self, stretch: &Stretch, range: [f64; 2]) -> Deviation {
        let [start, end] = range.map(|t| stretch.point(t).extend(0.0));
        let (mut worst, mut last) = (Deviation::default(), self.on_surface(start.truncate()));
        for share in probes(stretch.curve.degrees[0]).chain([1.0]) {
            let at = stretch.point(between(range, share));
            let on_chord = start.lerp(end, nearest_share(start, end, at.extend(0.0))).truncate();
            let [point, on_chord] = [at, on_chord].map(|at| self.on_surface(at));
            worst.sag = if on_chord.is_finite() && point.is_finite() {
                worst.sag.max(point.distance(on_chord))
            } else {
                f64::INFINITY
            };
            worst.length += point.distance(std::mem::replace(&mut last, point));
        }
        worst
    }

    fn on_surface(&self, parameters: DVec2) -> DVec3 {
        self.surface.point(parameters)
    }
}

impl Stretch {
    fn point(&self, t: f64) -> DVec2 {
        self.curve.point(DVec2::new(t, 0.0)).truncate()
    }
}

pub(super) fn edges(marks: &[Mark]) -> impl Iterator<Item = [Mark; 2]> {
    marks.iter().zip(marks.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

fn mix([from, to]: [Mark; 2], share: f64) -> Mark {
    Mark { place: from.place.lerp(to.place, share), slack: from.slack.max(to.slack) }
}

/// The part of a polygon in which `depth` is not negative (Sutherland and Hodgman, 1974).
fn clipped(marks: &[Mark], depth: impl Fn(DVec2) -> f64) -> Vec<Mark> {
    let mut kept = Vec::new();
    for edge in edges(marks) {
        let [from, to] = edge.map(|mark| depth(mark.place));
        kept.extend((from >= 0.0).then_some(edge[0]));
        kept.extend((from.min(to) < 0.0 && from.max(to) > 0.0).then(|| mix(edge, from / (from - to))));
    }
    kept
}

fn with_crossings(marks: &[Mark], direction: usize, lines: &[f64], room: usize) -> Result<Vec<Mark>, Failure> {
    let mut split = Vec::new();
    for edge in edges(marks) {
        let [from, to] = edge.map(|mark| mark.place[direction]);
        let above = &lines[lines.partition_point(|&line| line <= from.min(to))..];
        let crossed = &above[..above.partition_point(|&line| line < from.max(to))];
        split.push(edge[0]);
        let first = split.len();
        split.extend(crossed.iter().map(|line| mix(edge, (line - from) / (to - from))));
        if from > to {
            split[first..].reverse();
        }
        if split.len() > room {
            return Err(Failure::TooManyTrimPoints);
        }
    }
    Ok(split)
}
