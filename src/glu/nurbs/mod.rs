//! NURBS curves and trimmed surfaces.
//!
//! Each is cut at its knots into `patch`es, whose steps come from `sampling`. `trimming` cuts those, and a `mesh` draws them.

mod maps;
mod mesh;
mod patch;
mod sampling;
mod trimming;

use glam::{DVec2, UVec2, Vec2Swizzles};

pub use maps::{KnotFault, Knots, NurbsMap, TrimCurve};
pub use mesh::{NurbsMesh, NurbsVertex};
pub use sampling::SamplingMethod;

use super::ViewTransform;
use crate::legacy::{Context, Error, MapTarget, ensure};
use crate::mesh::freeform::{MAX_ELEMENT_PIECES, Spline};
use patch::Patch;
use sampling::Sampler;
use trimming::Loops;

const TOO_LARGE: &str = "a NURBS needs too many pieces at this sampling";

/// What a surface is drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "GLU_DISPLAY_MODE")]
pub enum DisplayMode {
    /// Triangles, the default.
    Fill,
    /// Their edges.
    #[doc(alias = "GLU_OUTLINE_POLYGON")]
    OutlinePolygon,
    /// The edges of the patches, as trimmed.
    #[doc(alias = "GLU_OUTLINE_PATCH")]
    OutlinePatch,
}

/// How to draw NURBS. Sizes in pixels go by the matrices and the viewport at the call, also for a list.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(
    alias = "gluNewNurbsRenderer",
    alias = "gluDeleteNurbsRenderer",
    alias = "gluNurbsProperty",
    alias = "gluNurbsCallback"
)]
#[must_use]
pub struct Nurbs {
    sampling: SamplingMethod,
    mode: DisplayMode,
    culls: bool,
}

impl Default for Nurbs {
    fn default() -> Self {
        Self { sampling: SamplingMethod::PathLength(50.0), mode: DisplayMode::Fill, culls: false }
    }
}

impl Nurbs {
    /// GLU's defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Cut in another way.
    pub fn sampling(self, sampling: SamplingMethod) -> Self {
        Self { sampling, ..self }
    }

    /// Drawn in another way.
    pub fn display_mode(self, mode: DisplayMode) -> Self {
        Self { mode, ..self }
    }

    /// Leaving out the patches that are out of view, or not.
    #[doc(alias = "GLU_CULLING")]
    pub fn culling(self, culls: bool) -> Self {
        Self { culls, ..self }
    }

    /// Draws the curve of these maps, one of which has its positions.
    #[doc(alias = "gluBeginCurve", alias = "gluEndCurve")]
    pub fn curve(self, gl: &mut Context, maps: &[NurbsMap]) -> Result<(), Error> {
        self.tessellate_curve(ViewTransform::current(gl), maps)?.draw(gl)
    }

    /// Likewise for a surface, within its trimming loops. With no map for normals it gets its own.
    #[doc(alias = "gluBeginSurface", alias = "gluEndSurface")]
    pub fn surface(self, gl: &mut Context, maps: &[NurbsMap], loops: &[&[TrimCurve]]) -> Result<(), Error> {
        self.tessellate_surface(ViewTransform::current(gl), maps, loops)?.draw(gl)
    }

    /// Cuts a curve for any view, and draws nothing.
    #[doc(alias = "gluLoadSamplingMatrices")]
    pub fn tessellate_curve(self, view: ViewTransform, maps: &[NurbsMap]) -> Result<NurbsMesh, Error> {
        let (shape, sampler) = (shape_of(maps, false)?, Sampler::new(self.sampling, view)?);
        let (mut patches, mut total) = (Vec::new(), 0);
        for bounds in rectangles(maps, &[]) {
            let bezier = shape.bezier_patch(bounds[0].midpoint(bounds[1]));
            if !(self.culls && sampler.is_out_of_view(&bezier)) {
                let steps = side_steps(sampler.rates(&bezier).sides[0], bounds).x;
                total += steps as usize;
                ensure(total <= MAX_ELEMENT_PIECES, TOO_LARGE)?;
                let outline = vec![(0..=steps).map(|at| DVec2::new(at.into(), 0.0)).collect()];
                patches.push(Patch { bounds, steps: UVec2::new(steps, 1), outline, ..Patch::default() });
            }
        }
        Ok(NurbsMesh { maps: maps.to_vec(), patches, mode: DisplayMode::OutlinePatch })
    }

    /// Likewise for a surface.
    pub fn tessellate_surface(
        self,
        view: ViewTransform,
        maps: &[NurbsMap],
        loops: &[&[TrimCurve]],
    ) -> Result<NurbsMesh, Error> {
        let (shape, sampler) = (shape_of(maps, true)?, Sampler::new(self.sampling, view)?);
        let bezier_in = |[low, high]: [DVec2; 2]| shape.bezier_patch(low.midpoint(high));
        let finest = || {
            rectangles(maps, &[])
                .into_iter()
                .map(|it| sampler.rates(&bezier_in(it)).inside)
                .fold(DVec2::ZERO, DVec2::max)
        };
        let loops = if loops.is_empty() { None } else { Some(Loops::new(loops, finest())?) };
        let splits = loops.as_ref().filter(|_| self.mode != DisplayMode::OutlinePatch).map(Loops::splits);
        let is_plain_grid = loops.is_none() && matches!(sampler.method, SamplingMethod::DomainDistance(..));

        let (mut patches, mut total) = (Vec::new(), 0);
        for bounds in rectangles(maps, &splits.unwrap_or_default()) {
            let bezier = bezier_in(bounds);
            if self.culls && sampler.is_out_of_view(&bezier) {
                continue;
            }
            let rates = sampler.rates(&bezier);
            let whole = whole_steps(rates.inside, bounds);
            let steps =
                if is_plain_grid { whole.max(UVec2::ONE) } else { (whole + UVec2::new(2, 1)).max(UVec2::splat(2)) };
            total += 2 * steps.as_u64vec2().element_product();
            ensure(total <= MAX_ELEMENT_PIECES as u64, TOO_LARGE)?;
            // A side that is not one of the shape's own has the rate of the inside.
            let sides = [0, 1].map(|end| {
                let is_own = bounds[end].yx().cmpeq(bezier.bounds[end].yx());
                side_steps(DVec2::select(is_own, rates.sides[end], rates.inside), bounds)
            });
            let patch = Patch::new(bounds, steps, sides);
            match &loops {
                Some(loops) => patches.extend(loops.trim(patch)?),
                None if is_plain_grid => patches.push(patch.all_cells()),
                None => patches.push(patch),
            }
        }
        Ok(NurbsMesh { maps: maps.to_vec(), patches, mode: self.mode })
    }
}

fn shape_of(maps: &[NurbsMap], is_surface: bool) -> Result<&Spline, Error> {
    ensure(
        maps.iter().all(|map| map.is_surface == is_surface),
        "the maps of a curve and of a surface cannot be mixed",
    )?;
    let shape = maps.iter().find(|map| matches!(map.target, MapTarget::Vertex3 | MapTarget::Vertex4));
    shape.map(|map| &*map.spline).ok_or(Error::InvalidValue("a NURBS needs a map for its positions"))
}

/// The domain that all the maps share, cut at each of their knots and at some further values of u.
fn rectangles(maps: &[NurbsMap], splits: &[f64]) -> Vec<[DVec2; 2]> {
    let [across, up] = [(0, splits), (1, &[])].map(|(direction, splits)| {
        let mut cuts: Vec<f64> = maps.iter().flat_map(|map| map.spline.breaks(direction)).copied().collect();
        for &split in splits {
            if cuts.iter().all(|cut| (cut - split).abs() > 1e-5) {
                cuts.push(split);
            }
        }
        for [low, high] in maps.iter().map(|map| map.spline.domain(direction)) {
            cuts.retain(|cut| (low..=high).contains(cut));
        }
        cuts.sort_by(f64::total_cmp);
        cuts.dedup();
        cuts
    });
    let column = |u: &[f64]| Vec::from_iter(up.windows(2).map(|v| [DVec2::new(u[0], v[0]), DVec2::new(u[1], v[1])]));
    across.windows(2).flat_map(column).collect()
}

/// It rounds to single precision first, in which knots such as 0.1 were meant.
fn whole_steps(rates: DVec2, [low, high]: [DVec2; 2]) -> UVec2 {
    (rates * (high - low)).as_vec2().as_uvec2().min(UVec2::splat(MAX_ELEMENT_PIECES as u32))
}

fn side_steps(rates: DVec2, bounds: [DVec2; 2]) -> UVec2 {
    (whole_steps(rates, bounds) + 1).max(UVec2::splat(2))
}
