//! How many steps a patch needs. The rules give the counts that SGI's GLU is seen to use.

use glam::{DMat4, DVec2, DVec3, DVec4};

use crate::glu::ViewTransform;
use crate::legacy::{Error, ensure};
use crate::mesh::freeform::BezierPatch;

/// No patch gets more steps than this for its size, which near the eye has no bound on screen.
const MAX_STEPS: f64 = 256.0;

/// How finely a NURBS is cut.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "GLU_SAMPLING_METHOD")]
pub enum SamplingMethod {
    /// No edge is longer than this many pixels. The default is 50.
    #[doc(alias = "GLU_PATH_LENGTH", alias = "GLU_SAMPLING_TOLERANCE")]
    PathLength(f32),
    /// No edge is farther from the true shape than this many pixels.
    #[doc(alias = "GLU_PARAMETRIC_ERROR", alias = "GLU_PARAMETRIC_TOLERANCE")]
    ParametricError(f32),
    /// So many steps for each unit of u, and of v.
    #[doc(alias = "GLU_DOMAIN_DISTANCE", alias = "GLU_U_STEP", alias = "GLU_V_STEP")]
    DomainDistance(f32, f32),
    /// No edge is longer than this, in object coordinates.
    #[doc(alias = "GLU_OBJECT_PATH_LENGTH")]
    ObjectPathLength(f32),
    /// No edge is farther from the true shape than this, in object coordinates.
    #[doc(alias = "GLU_OBJECT_PARAMETRIC_ERROR")]
    ObjectParametricError(f32),
}

/// Steps for each unit of u and of v.
pub(super) struct Rates {
    pub inside: DVec2,
    /// Along the sides at the lowest and the highest v or u. Each goes by that side alone, so neighbours agree.
    pub sides: [DVec2; 2],
}

pub(super) struct Sampler {
    pub method: SamplingMethod,
    to_clip: DMat4,
    half_viewport: DVec3,
}

impl Sampler {
    pub fn new(method: SamplingMethod, view: ViewTransform) -> Result<Self, Error> {
        use SamplingMethod::*;
        let least = match method {
            PathLength(it) | ParametricError(it) | ObjectPathLength(it) | ObjectParametricError(it) => it,
            DomainDistance(u, v) => u.min(v),
        };
        ensure(least > 0.0, "a sampling tolerance or step must be above zero")?;
        let [.., width, height] = view.viewport.map(f64::from);
        Ok(Self { method, to_clip: view.to_clip(), half_viewport: DVec3::new(width, height, 0.0) / 2.0 })
    }

    /// Whether all its control points are beyond one side of the view.
    pub fn is_out_of_view(&self, patch: &BezierPatch) -> bool {
        let is_beyond = |axis: usize, side: f64| {
            patch.columns.iter().flatten().map(|&point| self.to_clip * point).all(|clip| clip[axis] * side > clip.w)
        };
        (0..3).any(|axis| is_beyond(axis, 1.0) || is_beyond(axis, -1.0))
    }

    pub fn rates(&self, patch: &BezierPatch) -> Rates {
        use SamplingMethod::*;
        let (tolerance, is_in_pixels, is_length) = match self.method {
            PathLength(tolerance) => (f64::from(tolerance), true, true),
            ParametricError(tolerance) => (tolerance.into(), true, false),
            ObjectPathLength(tolerance) => (tolerance.into(), false, true),
            ObjectParametricError(tolerance) => (tolerance.into(), false, false),
            DomainDistance(u, v) => {
                let inside = DVec2::new(u.into(), v.into());
                return Rates { inside, sides: [inside; 2] };
            }
        };
        let placed = |&point: &DVec4| match is_in_pixels {
            true => (self.to_clip * point).truncate() / (self.to_clip * point).w * self.half_viewport,
            false => point.truncate() / point.w,
        };
        let columns: Net = patch.columns.iter().map(|column| column.iter().map(placed).collect()).collect();
        let rows = transposed(&columns);
        let inside = if is_length {
            // A diagonal is a step in both directions.
            2.0 * DVec2::new(bound(&derived(&rows)), bound(&derived(&columns))) / tolerance
        } else {
            // Filip, Magedson and Markot, "Surface algorithms using bounds on derivatives", 1986.
            let [uu, uv, vv] = [derived(&rows), transposed(&derived(&rows)), derived(&columns)].map(|it| derived(&it));
            DVec2::splat(((bound(&uu) + 2.0 * bound(&uv) + bound(&vv)) / (8.0 * tolerance)).sqrt())
        };
        let along = |side: &[Vec<DVec3>]| match is_length {
            true => bound(&derived(side)) / tolerance,
            false => (bound(&derived(&derived(side))) / (2.0 * tolerance)).sqrt(),
        };
        let lowest = DVec2::new(along(&rows[..1]), along(&columns[..1]));
        let highest = DVec2::new(along(&rows[rows.len() - 1..]), along(&columns[columns.len() - 1..]));
        let per_unit = |steps: DVec2| steps.map(|it| it.min(MAX_STEPS)) / (patch.bounds[1] - patch.bounds[0]);
        Rates { inside: per_unit(inside), sides: [lowest, highest].map(per_unit) }
    }
}

/// The control points of some Bézier curves of one degree.
type Net = Vec<Vec<DVec3>>;

fn transposed(net: &[Vec<DVec3>]) -> Net {
    (0..net.first().map_or(0, Vec::len)).map(|at| net.iter().map(|curve| curve[at]).collect()).collect()
}

/// The control points of the curves' derivatives.
fn derived(net: &[Vec<DVec3>]) -> Net {
    let derive = |curve: &Vec<DVec3>| curve.windows(2).map(|it| (it[1] - it[0]) * (curve.len() - 1) as f64).collect();
    net.iter().map(derive).collect()
}

fn bound(net: &[Vec<DVec3>]) -> f64 {
    net.iter().flatten().map(|point| point.length()).fold(0.0, f64::max)
}
