//! Fits the values of `parm` to a number of control points, repairing them where the meaning is plain.

use std::iter::repeat_n;

use crate::mesh::freeform::{Basis, Kind};

/// How far the knots of a fit are from those written, from nearest to farthest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Repair {
    None,
    /// Only the number of times that the first and last value stand was wrong.
    Ends,
    /// They were spread evenly over the element's range.
    Spread,
}

/// The basis for `count` control points. `written` has the knots of the file, and `range` stands in for missing ones.
pub(super) fn fit(written: &Basis, count: usize, range: [f64; 2]) -> Option<(Repair, Basis)> {
    let Basis { kind, degree, knots } = written;
    let (degree, step) = (*degree, kind.step(*degree));
    let segments = count.checked_sub(degree + 1).filter(|beyond| beyond % step == 0)? / step + 1;
    let outer = if matches!(kind, Kind::BSpline) { degree } else { 0 };
    let needed = segments + 1 + 2 * outer;
    let (first, last) = match knots[..] {
        [first, .., last] if first < last => (first, last),
        _ => (range[0], range[1]),
    };
    let inner: Vec<f64> = knots.iter().copied().filter(|&knot| first < knot && knot < last).collect();
    let clamped = |inner: Vec<f64>| repeat_n(first, outer + 1).chain(inner).chain(repeat_n(last, outer + 1)).collect();
    let repeats = |value: f64| knots.iter().filter(|&&knot| knot == value).count();
    let (repair, knots) = if knots.len() == needed && knots[outer] < knots[needed - 1 - outer] {
        (Repair::None, knots.clone())
    } else if inner.len() + 1 == segments {
        (if knots.is_empty() { Repair::Spread } else { Repair::Ends }, clamped(inner))
    } else if outer > 0
        && knots.len() + 2 == needed
        && repeats(first).max(repeats(last)) <= degree
        && knots[outer - 1] < knots[knots.len() - outer]
    {
        // Rhino's library leaves out the first and last knot, which have no effect.
        (Repair::Ends, [&[first], &knots[..], &[last]].concat())
    } else if outer == 0 {
        // Nothing tells which values are the wrong ones, so the element's range is the better guide.
        (
            Repair::Spread,
            (0..=segments).map(|at| range[0] + (range[1] - range[0]) * at as f64 / segments as f64).collect(),
        )
    } else {
        return None;
    };
    Some((repair, Basis { kind: kind.clone(), degree, knots }))
}

/// The bases of a surface with `count` control points: the one way to make rows of them that needs least repair.
pub(super) fn fit_grid(written: &[Basis; 2], count: usize, ranges: [[f64; 2]; 2]) -> Option<[(Repair, Basis); 2]> {
    let widths = (1..=count).filter(|&width| count.is_multiple_of(width));
    let both = |width| Some([fit(&written[0], width, ranges[0])?, fit(&written[1], count / width, ranges[1])?]);
    let mut fits: Vec<_> = widths.filter_map(both).collect();
    let cost = |fit: &[(Repair, Basis); 2]| fit[0].0 as usize + fit[1].0 as usize;
    fits.sort_by_key(|fit| std::cmp::Reverse(cost(fit)));
    fits.pop().filter(|best| fits.last().is_none_or(|second| cost(second) > cost(best)))
}
