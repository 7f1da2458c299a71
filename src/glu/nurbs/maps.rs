//! Knots and control points.

use std::sync::Arc;

use glam::{DVec2, DVec4};

use crate::legacy::{Error, MapTarget, ensure};
use crate::mesh::freeform::{Basis, Kind, MAX_DEGREE, Spline};

/// The knots along one direction of a map.
#[derive(Clone, Copy, Debug)]
pub struct Knots<'a> {
    knots: &'a [f32],
    stride: usize,
    order: usize,
}

/// What can be wrong with [`Knots`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum KnotFault {
    /// The order is not from 1 to 33.
    Order,
    /// There are fewer than twice as many as the order.
    TooFew,
    /// They span no range.
    NoRange,
    /// One is less than the one before, or is not finite.
    Falling,
    /// One is repeated more often than the order.
    Repeated,
}

impl From<KnotFault> for Error {
    fn from(fault: KnotFault) -> Self {
        Self::InvalidValue(match fault {
            KnotFault::Order => "the order of a NURBS is 1 to 33",
            KnotFault::TooFew => "a NURBS needs at least twice as many knots as its order",
            KnotFault::NoRange => "knots must span a range",
            KnotFault::Falling => "knots must not fall",
            KnotFault::Repeated => "a knot is repeated more often than the order",
        })
    }
}

impl<'a> Knots<'a> {
    /// There are `order` fewer control points than knots, and they begin `stride` numbers apart.
    pub fn new(knots: &'a [f32], stride: usize, order: usize) -> Self {
        Self { knots, stride, order }
    }

    /// Finds the first fault.
    pub fn check(self) -> Result<(), KnotFault> {
        let Self { knots, order, .. } = self;
        Err(if !(1..=MAX_DEGREE + 1).contains(&order) {
            KnotFault::Order
        } else if knots.len() < 2 * order {
            KnotFault::TooFew
        } else if !knots.is_sorted() || !knots.iter().all(|knot| knot.is_finite()) {
            KnotFault::Falling
        } else if knots[order - 1] == knots[knots.len() - order] {
            KnotFault::NoRange
        } else if knots.windows(order + 1).any(|run| run[0] == run[order]) {
            KnotFault::Repeated
        } else {
            return Ok(());
        })
    }

    fn basis(self) -> Result<Basis, Error> {
        self.check()?;
        let Self { knots, order, .. } = self;
        Ok(Basis { kind: Kind::BSpline, degree: order - 1, knots: knots.iter().map(|&knot| knot.into()).collect() })
    }
}

/// The positions, colours, normals or texture coordinates of a curve or a surface.
#[derive(Clone, Debug)]
pub struct NurbsMap {
    pub(super) target: MapTarget,
    pub(super) spline: Arc<Spline>,
    pub(super) is_surface: bool,
}

impl NurbsMap {
    /// For a curve.
    #[doc(alias = "gluNurbsCurve")]
    pub fn curve(target: MapTarget, knots: Knots, numbers: &[f32]) -> Result<Self, Error> {
        Self::new(target, target.size(), knots, None, numbers)
    }

    /// For a surface.
    #[doc(alias = "gluNurbsSurface")]
    pub fn surface(target: MapTarget, u: Knots, v: Knots, numbers: &[f32]) -> Result<Self, Error> {
        Self::new(target, target.size(), u, Some(v), numbers)
    }

    fn new(target: MapTarget, size: usize, u: Knots, v: Option<Knots>, numbers: &[f32]) -> Result<Self, Error> {
        let bases = [u.basis()?, v.map_or(Ok(Basis::constant()), Knots::basis)?];
        let is_shape = matches!(target, MapTarget::Vertex3 | MapTarget::Vertex4);
        ensure(!is_shape || u.order.min(v.map_or(2, |v| v.order)) >= 2, "positions need an order of at least 2")?;
        let [across, up] = bases.each_ref().map(Basis::control_count);
        let control = |at: usize| {
            let start = (at % across)
                .checked_mul(u.stride)?
                .checked_add((at / across).checked_mul(v.map_or(0, |v| v.stride))?)?;
            let mut point = DVec4::W;
            for (part, &number) in numbers.get(start..)?.get(..size)?.iter().enumerate() {
                point[part] = number.into();
            }
            // A rational trimming curve has its weight in the third place.
            let is_trim = target == MapTarget::Vertex4 && size == 3;
            Some(if is_trim { DVec4::new(point.x, point.y, 0.0, point.z) } else { point })
        };
        let controls = (0..across * up).map(control).collect::<Option<Vec<_>>>();
        let controls =
            controls.ok_or(Error::InvalidValue("a NURBS has fewer numbers than its knots and strides need"))?;
        ensure(controls.iter().all(|point| point.is_finite()), "a control point is not finite")?;
        let spline = Spline::homogeneous(&bases, controls.into_iter(), target == MapTarget::Vertex4).into();
        Ok(Self { target, spline, is_surface: v.is_some() })
    }
}

/// A piece of a trimming loop, in a surface's u and v. What lies on the left of a loop is kept.
#[derive(Clone, Debug)]
#[doc(alias = "gluBeginTrim", alias = "gluEndTrim")]
pub struct TrimCurve {
    pub(super) spline: Arc<Spline>,
    pub(super) is_polyline: bool,
}

impl TrimCurve {
    /// Straight from each point to the next. As in GLU, the edges of the surface are then straight too, however long.
    #[doc(alias = "gluPwlCurve")]
    pub fn through(points: &[[f32; 2]]) -> Result<Self, Error> {
        let knots: Vec<f32> = (0..points.len() + 2).map(|at| at as f32).collect();
        Ok(Self { is_polyline: true, ..Self::nurbs(Knots::new(&knots, 2, 2), points.as_flattened())? })
    }

    /// With u and v for each control point.
    #[doc(alias = "GLU_MAP1_TRIM_2")]
    pub fn nurbs(knots: Knots, numbers: &[f32]) -> Result<Self, Error> {
        NurbsMap::new(MapTarget::Vertex3, 2, knots, None, numbers)
            .map(|map| Self { spline: map.spline, is_polyline: false })
    }

    /// With u and v times a weight, and that weight.
    #[doc(alias = "GLU_MAP1_TRIM_3")]
    pub fn rational(knots: Knots, numbers: &[f32]) -> Result<Self, Error> {
        NurbsMap::new(MapTarget::Vertex4, 3, knots, None, numbers)
            .map(|map| Self { spline: map.spline, is_polyline: false })
    }

    /// Whether each piece starts where the one before it ends. A surface bridges any gaps, where GLU refuses them.
    pub fn is_closed(pieces: &[Self]) -> bool {
        let end = |piece: &Self, which: usize| piece.point(piece.spline.domain(0)[which]);
        pieces.iter().zip(pieces.iter().cycle().skip(1)).all(|(from, to)| end(from, 1).abs_diff_eq(end(to, 0), 1e-5))
    }

    pub(super) fn point(&self, parameter: f64) -> DVec2 {
        let at = DVec2::new(parameter, 0.0);
        let point = self.spline.value(at, at);
        DVec2::new(point.x, point.y) / point.w
    }
}
