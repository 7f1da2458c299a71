//! The five bases of the format, each converted to Bézier segments.

use std::sync::Arc;

use glam::DVec4;

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Bezier,
    BSpline,
    /// Catmull-Rom, which is always cubic.
    Cardinal,
    /// The control points are the coefficients of a polynomial.
    Taylor,
    /// Row `i` holds the coefficients of the function of control point `i`, lowest power first.
    Matrix {
        coefficients: Arc<[f64]>,
        step: usize,
    },
}

/// The basis of one direction of a curve or surface.
#[derive(Clone, Debug)]
pub(crate) struct Basis {
    pub kind: Kind,
    pub degree: usize,
    /// A B-spline's knots, or else the parameter at each end of each segment. They never fall.
    pub knots: Vec<f64>,
}

impl Kind {
    /// How many control points each segment is past the one before.
    pub fn step(&self, degree: usize) -> usize {
        match self {
            Self::Bezier => degree,
            Self::BSpline | Self::Cardinal => 1,
            Self::Taylor => degree + 1,
            Self::Matrix { step, .. } => *step,
        }
    }
}

impl Basis {
    /// The second direction of a curve.
    pub fn constant() -> Self {
        Self { kind: Kind::Taylor, degree: 0, knots: vec![0.0, 1.0] }
    }

    /// The parameter at each end of each segment, some of which may be empty.
    fn ends(&self) -> &[f64] {
        let outer = if matches!(self.kind, Kind::BSpline) { self.degree } else { 0 };
        &self.knots[outer..self.knots.len() - outer]
    }

    /// The parameter at each end of each segment that is not empty.
    pub fn breaks(&self) -> Vec<f64> {
        let mut breaks = self.ends().to_vec();
        breaks.dedup();
        breaks
    }

    pub fn control_count(&self) -> usize {
        (self.ends().len() - 2) * self.kind.step(self.degree) + self.degree + 1
    }

    /// The `degree + 1` Bézier points of each segment that is not empty, one after another.
    pub fn to_bezier(&self, controls: &[DVec4]) -> Vec<DVec4> {
        let (degree, mut bezier) = (self.degree, Vec::new());
        for (segment, _) in self.ends().windows(2).enumerate().filter(|(_, ends)| ends[0] < ends[1]) {
            let points = &controls[segment * self.kind.step(degree)..][..=degree];
            match &self.kind {
                Kind::Bezier => bezier.extend(points),
                Kind::BSpline => bezier.extend((0..=degree).map(|at| blossom(points, &self.knots[segment + 1..], at))),
                Kind::Cardinal => {
                    let [before, start, end, after] = [0, 1, 2, 3].map(|at| points[at]);
                    bezier.extend([start, start + (end - before) / 6.0, end - (after - start) / 6.0, end]);
                }
                Kind::Taylor => bezier.extend(from_powers(points)),
                Kind::Matrix { coefficients, .. } => {
                    let rows = || coefficients.chunks(degree + 1).zip(points);
                    let power = |power| rows().map(|(row, point)| point * row[power]).sum();
                    bezier.extend(from_powers(&(0..=degree).map(power).collect::<Vec<DVec4>>()));
                }
            }
        }
        bezier
    }
}

/// One Bézier point of a B-spline segment: de Boor's algorithm, with the segment's end as the parameter of the first
/// `place` rounds and its start in the rest (Ramshaw, "Blossoming", 1987).
fn blossom(points: &[DVec4], knots: &[f64], place: usize) -> DVec4 {
    let (degree, mut points) = (points.len() - 1, points.to_vec());
    for round in 0..degree {
        let parameter = knots[degree - 1 + usize::from(round < place)];
        for at in 0..degree - round {
            let (low, high) = (knots[at + round], knots[at + degree]);
            points[at] = points[at].lerp(points[at + 1], (parameter - low) / (high - low));
        }
    }
    points[0]
}

/// The Bézier points of the polynomial with these coefficients.
fn from_powers(coefficients: &[DVec4]) -> impl Iterator<Item = DVec4> {
    let degree = coefficients.len() - 1;
    (0..=degree).map(move |place| {
        // The share of each power is the ways to choose it from `place` over the ways to choose it from `degree`.
        let (mut sum, mut share) = (coefficients[0], 1.0);
        for (lower, coefficient) in coefficients[1..=place].iter().enumerate() {
            share *= (place - lower) as f64 / (degree - lower) as f64;
            sum += coefficient * share;
        }
        sum
    })
}
