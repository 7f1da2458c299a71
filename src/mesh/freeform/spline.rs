//! The one form that is evaluated: a grid of rational Bézier patches. A curve is one row of them, of degree 0 in v.

use glam::{DVec2, DVec3, DVec4};

use super::{Basis, MAX_DEGREE};

#[derive(Debug)]
pub(crate) struct Spline {
    /// In u and in v, the parameter at each end of each patch.
    pub(super) breaks: [Vec<f64>; 2],
    pub(super) degrees: [usize; 2],
    /// Homogeneous, in columns of rising v.
    points: Vec<DVec4>,
    is_rational: bool,
}

/// A patch's place in u and in v.
pub(super) type Patch = [usize; 2];

impl Spline {
    /// `controls` run along u first. With `is_rational` their fourth number is a weight.
    pub fn new([u, v]: &[Basis; 2], controls: impl Iterator<Item = DVec4>, is_rational: bool) -> Self {
        let weighted = |point: DVec4| if is_rational { point.with_w(1.0) * point.w } else { point };
        let controls: Vec<DVec4> = controls.map(weighted).collect();
        let rows: Vec<_> = controls.chunks(u.control_count()).map(|row| u.to_bezier(row)).collect();
        let column = |at: usize| v.to_bezier(&rows.iter().map(|row| row[at]).collect::<Vec<_>>());
        let points = (0..rows[0].len()).flat_map(column).collect();
        Self { breaks: [u.breaks(), v.breaks()], degrees: [u.degree, v.degree], points, is_rational }
    }

    /// The lowest and highest parameter in a direction.
    pub fn domain(&self, direction: usize) -> [f64; 2] {
        let breaks = &self.breaks[direction];
        [breaks[0], breaks[breaks.len() - 1]]
    }

    /// The parts of a rising range that lie in one patch each.
    pub(super) fn spans(&self, direction: usize, [low, high]: [f64; 2]) -> impl Iterator<Item = (usize, [f64; 2])> {
        let first = self.patch_along(direction, low);
        let ends = self.breaks[direction][first..].windows(2).take_while(move |ends| ends[0] < high);
        (first..).zip(ends.map(move |ends| [ends[0].max(low), ends[1].min(high)]))
    }

    fn patch_along(&self, direction: usize, parameter: f64) -> usize {
        let breaks = &self.breaks[direction];
        breaks[1..breaks.len() - 1].partition_point(|&start| start <= parameter)
    }

    pub(super) fn patch_at(&self, at: DVec2) -> Patch {
        [0, 1].map(|direction| self.patch_along(direction, at[direction]))
    }

    /// The point at these parameters; NaN where the weights cancel.
    pub(super) fn point(&self, at: DVec2) -> DVec3 {
        self.point_in(self.patch_at(at), at)
    }

    /// As `point`, on one side of a break.
    pub(super) fn point_in(&self, patch: Patch, at: DVec2) -> DVec3 {
        let local = self.local(patch, at);
        let [u, v] = [0, 1].map(|direction| bernstein(self.degrees[direction], local[direction]));
        self.project(self.sum(patch, &u, &v))
    }

    /// The unit normal, on the side from which u runs right and v up.
    pub(super) fn normal_in(&self, patch: Patch, at: DVec2) -> Option<DVec3> {
        // At a pole the derivatives vanish or agree, and the normal is the limit of those beside it.
        let local = self.local(patch, at);
        let normals = [0.0, 1e-3, 1e-1].map(|step| local.lerp(DVec2::splat(0.5), step)).into_iter().map(|local| {
            let [u, v] = [0, 1].map(|direction| bernstein(self.degrees[direction], local[direction]));
            let [du, dv] = [0, 1].map(|direction| bernstein_slopes(self.degrees[direction], local[direction]));
            let point = if self.is_rational { self.project(self.sum(patch, &u, &v)) } else { DVec3::ZERO };
            let [du, dv] = [self.sum(patch, &du, &v), self.sum(patch, &u, &dv)].map(|it| it.truncate() - point * it.w);
            (du.cross(dv), du.length_squared() + dv.length_squared())
        });
        let mut any = None;
        for (normal, scale) in normals {
            any = any.filter(|_| normal == DVec3::ZERO).or(normal.try_normalize());
            if normal.length() > 1e-4 * scale {
                break;
            }
        }
        any
    }

    fn local(&self, patch: Patch, at: DVec2) -> DVec2 {
        DVec2::from([0, 1].map(|direction| {
            let ends = &self.breaks[direction][patch[direction]..];
            ((at[direction] - ends[0]) / (ends[1] - ends[0])).clamp(0.0, 1.0)
        }))
    }

    fn sum(&self, patch: Patch, u: &Shares, v: &Shares) -> DVec4 {
        let [columns, rows] = self.degrees.map(|degree| degree + 1);
        let height = rows * (self.breaks[1].len() - 1);
        let column = |at: usize| self.points[(patch[0] * columns + at) * height + patch[1] * rows..][..rows].iter();
        (0..columns).map(|at| column(at).zip(v).map(|(point, share)| point * share).sum::<DVec4>() * u[at]).sum()
    }

    fn project(&self, point: DVec4) -> DVec3 {
        match self.is_rational {
            true if point.w > 0.0 => point.truncate() / point.w,
            true => DVec3::NAN,
            false => point.truncate(),
        }
    }
}

/// One patch of a spline.
#[cfg(feature = "legacy")]
pub(crate) struct BezierPatch {
    /// The lowest u and v, and the highest.
    pub bounds: [DVec2; 2],
    /// Homogeneous points, in columns of rising v.
    pub columns: Vec<Vec<DVec4>>,
}

/// For GLU's NURBS. `beside` is a place inside the patch that is meant, so that each side of a crease has its own values.
#[cfg(feature = "legacy")]
impl Spline {
    /// As `new`, from points that have been multiplied by their weights.
    pub fn homogeneous(bases: &[Basis; 2], controls: impl Iterator<Item = DVec4>, is_rational: bool) -> Self {
        Self { is_rational, ..Self::new(bases, controls, false) }
    }

    /// The parameter at each end of each patch.
    pub fn breaks(&self, direction: usize) -> &[f64] {
        &self.breaks[direction]
    }

    /// All four numbers, before any division by a weight.
    pub fn value(&self, at: DVec2, beside: DVec2) -> DVec4 {
        let patch = self.patch_at(beside);
        let [u, v] = [0, 1].map(|direction| bernstein(self.degrees[direction], self.local(patch, at)[direction]));
        self.sum(patch, &u, &v)
    }

    pub fn normal(&self, at: DVec2, beside: DVec2) -> Option<DVec3> {
        self.normal_in(self.patch_at(beside), at)
    }

    pub fn bezier_patch(&self, beside: DVec2) -> BezierPatch {
        let ([u, v], [columns, rows]) = (self.patch_at(beside), self.degrees.map(|degree| degree + 1));
        let height = rows * (self.breaks[1].len() - 1);
        let column = |at: usize| self.points[(u * columns + at) * height + v * rows..][..rows].to_vec();
        BezierPatch {
            bounds: [0, 1].map(|end| DVec2::new(self.breaks[0][u + end], self.breaks[1][v + end])),
            columns: (0..columns).map(column).collect(),
        }
    }
}

/// How much each Bézier point of a segment counts.
type Shares = [f64; MAX_DEGREE + 1];

fn bernstein(degree: usize, t: f64) -> Shares {
    let mut shares = [0.0; MAX_DEGREE + 1];
    let mut factor = 1.0;
    for (at, share) in shares[..=degree].iter_mut().enumerate() {
        *share = factor;
        factor *= t * (degree - at) as f64 / (at + 1) as f64;
    }
    let mut factor = 1.0;
    for share in shares[..=degree].iter_mut().rev() {
        *share *= factor;
        factor *= 1.0 - t;
    }
    shares
}

fn bernstein_slopes(degree: usize, t: f64) -> Shares {
    let mut slopes = [0.0; MAX_DEGREE + 1];
    for (at, share) in bernstein(degree - 1, t)[..degree].iter().enumerate() {
        slopes[at] -= degree as f64 * share;
        slopes[at + 1] += degree as f64 * share;
    }
    slopes
}
