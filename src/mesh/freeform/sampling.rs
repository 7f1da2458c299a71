//! Chooses the parameters at which a curve is cut into chords.

use glam::DVec3;

use super::{Failure, MAX_ELEMENT_PIECES};

/// How closely chords must follow a curve.
#[derive(Clone, Copy)]
pub(crate) struct Tolerance {
    /// The farthest that a surface may be from its triangles.
    pub(super) distance: f64,
    /// The most that a chord may sag for its length, which keeps small features round.
    slope: f64,
}

/// How far a piece of curve is from its chord.
#[derive(Clone, Copy, Default)]
pub(super) struct Deviation {
    pub sag: f64,
    pub length: f64,
    /// From where it would be at a steady pace along the chord. It distorts textures.
    pub drift: f64,
}

impl Tolerance {
    /// A share of a model's size.
    pub fn new(share: f64, size: f64) -> Self {
        // An arc that turns by an angle sags by an eighth of it, and loses a sixth of its square in area.
        Self { distance: (share * size).max(f64::MIN_POSITIVE), slope: share.sqrt() / 2.0 }
    }

    /// Into how many equal parts a piece must be cut; at most 1 if it is fine as it is.
    pub(super) fn parts(self, Deviation { sag, length, drift }: Deviation) -> f64 {
        // A cell's diagonal sags by as much as its two sides together.
        let by_distance = (sag / (self.distance / 2.0)).sqrt();
        // Cusps and rounding noise never become straight, so roundness has a floor.
        let by_slope = (sag / (length * self.slope)).min(20.0 * by_distance);
        if sag.is_finite() {
            by_distance.max(by_slope).max((drift / (4.0 * self.distance)).sqrt())
        } else {
            f64::INFINITY
        }
    }
}

/// The places between 0 and 1 at which a piece of this degree is compared with its chord.
pub(super) fn probes(degree: usize) -> impl Iterator<Item = f64> + Clone {
    let steps = 2 * degree.clamp(2, 6);
    (1..steps).map(move |step| step as f64 / steps as f64)
}

pub(super) fn between([start, end]: [f64; 2], share: f64) -> f64 {
    start + (end - start) * share
}

/// Compares the piece of `curve` over a range with its chord.
pub(super) fn deviation(range: [f64; 2], degree: usize, curve: impl Fn(f64) -> DVec3) -> Deviation {
    let [start, end] = range.map(&curve);
    let mut worst = Deviation { length: start.distance(end), ..Deviation::default() };
    for share in probes(degree) {
        let point = curve(between(range, share));
        let sag = distance_to_chord(start, end, point);
        worst.sag = if sag.is_finite() { worst.sag.max(sag) } else { f64::INFINITY };
        worst.drift = worst.drift.max(point.distance(start.lerp(end, share)));
    }
    worst
}

/// How far along a segment its nearest place to a point is, from 0 to 1.
pub(super) fn nearest_share(start: DVec3, end: DVec3, point: DVec3) -> f64 {
    ((point - start).dot(end - start) / start.distance_squared(end).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
}

pub(super) fn distance_to_chord(start: DVec3, end: DVec3, point: DVec3) -> f64 {
    point.distance(start.lerp(end, nearest_share(start, end, point)))
}

/// Adds the parameter at the end of each chord of a range. `parts` says how many a range needs.
pub(super) fn divide(range: [f64; 2], parts: &impl Fn([f64; 2]) -> f64, cuts: &mut Vec<f64>) -> Result<(), Failure> {
    /// Each round at least halves the range, so only a leap or a fault of rounding lasts this long.
    const ROUNDS: usize = 16;
    /// An uneven curve is looked at again after this many cuts, and not cut evenly for its worst place.
    const MAX_EQUAL_PARTS: f64 = 32.0;

    let mut pending = vec![(range, 0)];
    while let Some((range, round)) = pending.pop() {
        let needed = parts(range);
        if !needed.is_finite() {
            return Err(Failure::Unbounded);
        }
        if needed <= 1.0 || round == ROUNDS {
            cuts.push(range[1]);
            if cuts.len() > MAX_ELEMENT_PIECES {
                return Err(Failure::TooLarge);
            }
            continue;
        }
        // The margin spares most parts from being halved again.
        let count = if needed > MAX_EQUAL_PARTS { (needed / 16.0).min(MAX_EQUAL_PARTS) } else { 1.12 * needed }.ceil();
        let cut = |at: usize| if at == count as usize { range[1] } else { between(range, at as f64 / count) };
        pending.extend((0..count as usize).rev().map(|at| ([cut(at), cut(at + 1)], round + 1)));
    }
    Ok(())
}
