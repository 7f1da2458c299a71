//! Uniform Catmull-Rom splines.

use std::ops::{Add, Mul, Sub};

/// The point a fraction `along` (0 to 1) through a curve that meets two or more `knots` at equal intervals.
pub fn sample<T>(knots: &[T], along: f32) -> T
where
    T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>,
{
    let last = knots.len() - 1;
    if along >= 1.0 {
        return knots[last];
    }
    let scaled = along * last as f32;
    let (span, t) = (scaled as usize, scaled.fract());
    let slope = |knot: usize| {
        let (before, after) = (knot.saturating_sub(1), last.min(knot + 1));
        (knots[after] - knots[before]) * (1.0 / (after - before) as f32)
    };
    knots[span]
        + (knots[span + 1] - knots[span]) * (t * t * (3.0 - 2.0 * t))
        + slope(span) * (t * (1.0 - t) * (1.0 - t))
        + slope(span + 1) * (t * t * (t - 1.0))
}

/// The ends of `steps` equal steps from 0 to 1, both included.
pub fn fractions(steps: usize) -> impl Iterator<Item = f32> {
    (0..=steps).map(move |step| step as f32 / steps as f32)
}
