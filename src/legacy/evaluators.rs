//! Bézier curves and surfaces that give vertices: section 5.1 of the OpenGL 1.5 specification.

use glam::{Vec3, Vec4};

use super::capability::Switches;
use super::error::ensure;
use super::vertex::Current;
use super::{Capability, Error, MapTarget};

pub(super) const MAX_ORDER: usize = 30;

/// How a map's control points lie along u or v.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MapAxis {
    range: [f32; 2],
    stride: usize,
    order: usize,
}

impl MapAxis {
    const NONE: Self = Self { range: [0.0, 1.0], stride: 4, order: 1 };

    /// From `start` to `end` through `order` points, up to 30, that begin `stride` numbers apart.
    pub fn new(start: f32, end: f32, stride: usize, order: usize) -> Self {
        Self { range: [start, end], stride, order }
    }
}

/// A map as it is kept. A curve's has one point along v.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct EvalMap {
    /// The start and end of u, and of v.
    #[doc(alias = "GL_DOMAIN")]
    pub domain: [[f32; 2]; 2],
    /// The number of points along u, and along v.
    #[doc(alias = "GL_ORDER")]
    pub order: [usize; 2],
    /// With v changing fastest, and filled up from 0, 0, 0, 1.
    #[doc(alias = "GL_COEFF")]
    pub points: Vec<Vec4>,
}

impl EvalMap {
    pub(super) fn new(target: MapTarget, u: MapAxis, v: Option<MapAxis>, numbers: &[f32]) -> Result<Self, Error> {
        let (v, size) = (v.unwrap_or(MapAxis::NONE), target.size());
        for MapAxis { range: [start, end], stride, order } in [u, v] {
            ensure(start != end && stride >= size, "a map needs a range, and a stride of at least one point")?;
            ensure((1..=MAX_ORDER).contains(&order), "a map's order is 1 to 30")?;
        }
        let point = |at: usize| {
            let start = (at / v.order).saturating_mul(u.stride).saturating_add((at % v.order).saturating_mul(v.stride));
            let mut point = Vec4::W.to_array();
            point[..size].copy_from_slice(numbers.get(start..)?.get(..size)?);
            Some(point.into())
        };
        let points = (0..u.order * v.order).map(point).collect::<Option<_>>();
        let points = points.ok_or(Error::InvalidValue("a map has fewer numbers than its orders and strides need"))?;
        Ok(Self { domain: [u.range, v.range], order: [u.order, v.order], points })
    }

    /// Its value, and the derivatives along u and v.
    fn at(&self, place: [f32; 2]) -> [Vec4; 3] {
        let lengths = self.domain.map(|[start, end]| end - start);
        let [u, v] = [0, 1].map(|axis| (place[axis] - self.domain[axis][0]) / lengths[axis]);
        let (mut values, mut slopes) = ([Vec4::ZERO; MAX_ORDER], [Vec4::ZERO; MAX_ORDER]);
        for (row, points) in self.points.chunks(self.order[1]).enumerate() {
            [values[row], slopes[row]] = de_casteljau(points, v);
        }
        let [value, along_u] = de_casteljau(&values[..self.order[0]], u);
        [value, along_u / lengths[0], de_casteljau(&slopes[..self.order[0]], u)[0] / lengths[1]]
    }
}

/// A curve's value and derivative.
fn de_casteljau(points: &[Vec4], share: f32) -> [Vec4; 2] {
    let (mut row, mut slope) = ([Vec4::ZERO; MAX_ORDER], Vec4::ZERO);
    row[..points.len()].copy_from_slice(points);
    for count in (1..points.len()).rev() {
        slope = row[1] - row[0];
        for at in 0..count {
            row[at] = row[at] * (1.0 - share) + row[at + 1] * share;
        }
    }
    [row[0], slope * (points.len() - 1) as f32]
}

/// For curves and for surfaces, by target.
pub(super) struct Maps(pub [[EvalMap; MapTarget::ALL.len()]; 2]);

impl Default for Maps {
    fn default() -> Self {
        let constant = |target| {
            let point = match target {
                MapTarget::Color4 => Vec4::ONE,
                MapTarget::Normal => Vec3::Z.extend(1.0),
                _ => Vec4::W,
            };
            EvalMap { domain: [[0.0, 1.0]; 2], order: [1; 2], points: vec![point] }
        };
        Self([(); 2].map(|()| MapTarget::ALL.map(constant)))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Grid {
    pub steps: u32,
    pub range: [f32; 2],
}

impl Grid {
    /// Its last step is exact, so that patches meet.
    fn at(self, step: i32) -> f32 {
        let [start, end] = self.range;
        if step as u32 == self.steps { end } else { start + step as f32 * (end - start) / self.steps as f32 }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Place {
    Curve(f32),
    Surface([f32; 2]),
    CurveStep(i32),
    SurfaceStep([i32; 2]),
}

/// The state that evaluation depends on.
pub(super) struct Evaluators<'a> {
    pub maps: &'a Maps,
    pub enabled: &'a Switches,
    pub grids: &'a [Grid; 3],
}

impl Evaluators<'_> {
    /// Changes the values that have an enabled map, and gives the position if that has one.
    pub fn evaluate(&self, place: Place, values: &mut Current) -> Option<Vec4> {
        use MapTarget::*;
        let (is_surface, place) = match place {
            Place::Curve(u) => (false, [u, 0.0]),
            Place::CurveStep(i) => (false, [self.grids[0].at(i), 0.0]),
            Place::Surface(place) => (true, place),
            Place::SurfaceStep([i, j]) => (true, [self.grids[1].at(i), self.grids[2].at(j)]),
        };
        let capability = if is_surface { Capability::Map2 } else { Capability::Map1 };
        let first_of = |targets: &[MapTarget]| {
            let &target = targets.iter().find(|&&target| self.enabled[capability(target).index(0)])?;
            Some(self.maps.0[usize::from(is_surface)][target as usize].at(place))
        };
        let [position, along_u, along_v] = first_of(&[Vertex4, Vertex3])?;
        if let Some([color, ..]) = first_of(&[Color4]) {
            values.set_color(color);
        }
        if let Some([normal, ..]) = first_of(&[Normal]) {
            values.set_normal(normal.truncate());
        }
        first_of(&[TextureCoord4, TextureCoord3])
            .inspect(|&[texcoord, ..]| values.set_texcoord_of(0, texcoord))
            .or_else(|| {
                first_of(&[TextureCoord2, TextureCoord1]).inspect(|[it, ..]| values.set_texcoord([it.x, it.y].into()))
            });
        if is_surface && self.enabled[Capability::AutoNormal.index(0)] {
            let tangent = |along: Vec4| (along * position.w - position * along.w).truncate();
            values.set_normal(tangent(along_u).cross(tangent(along_v)).normalize_or_zero());
        }
        Some(position)
    }
}
