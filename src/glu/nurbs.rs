//! NURBS curves and trimmed surfaces.

use std::sync::Arc;

use glam::{DMat4, DVec2, DVec3, DVec4, Vec4Swizzles};

use crate::legacy::{Attribs, Block, Context, Error, Face, MapTarget, PolygonMode, Primitive, ensure, get};
use crate::mesh::freeform::{Basis, Failure, Kind, Loop, MAX_DEGREE, Place, Spline, Stretch, Tolerance};

/// No span is cut into more parts than this for its size on screen, which near the eye has no bound.
const MAX_PARTS: f64 = 256.0;

/// The knots along one direction of a map.
#[derive(Clone, Copy, Debug)]
pub struct Knots<'a> {
    knots: &'a [f32],
    stride: usize,
    order: usize,
}

impl<'a> Knots<'a> {
    /// There are `order` fewer control points than knots, and they begin `stride` numbers apart.
    pub fn new(knots: &'a [f32], stride: usize, order: usize) -> Self {
        Self { knots, stride, order }
    }

    fn basis(self) -> Result<Basis, Error> {
        let Self { knots, order, .. } = self;
        ensure((1..=MAX_DEGREE + 1).contains(&order), "the order of a NURBS is 1 to 33")?;
        ensure(knots.len() >= 2 * order, "a NURBS needs at least twice as many knots as its order")?;
        let is_rising = knots.is_sorted() && knots.iter().all(|knot| knot.is_finite());
        ensure(
            is_rising && knots[order - 1] < knots[knots.len() - order],
            "knots must not fall, and must span a range",
        )?;
        Ok(Basis { kind: Kind::BSpline, degree: order - 1, knots: knots.iter().map(|&knot| knot.into()).collect() })
    }
}

/// The positions, colours, normals or texture coordinates of a curve or a surface.
#[derive(Clone, Debug)]
pub struct NurbsMap {
    target: MapTarget,
    spline: Arc<Spline>,
    is_surface: bool,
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
            // The last number of a rational point is its weight, which the others have been multiplied by.
            let point = if target == MapTarget::Vertex4 && size == 3 {
                DVec4::new(point.x, point.y, 0.0, point.z)
            } else {
                point
            };
            Some(if target == MapTarget::Vertex4 { (point.xyz() / point.w).extend(point.w) } else { point })
        };
        let controls = (0..across * up).map(control).collect::<Option<Vec<_>>>();
        let controls =
            controls.ok_or(Error::InvalidValue("a NURBS has fewer numbers than its knots and strides need"))?;
        ensure(controls.iter().all(|point| point.is_finite()), "a control point is not finite, or has no weight")?;
        let spline = Spline::new(&bases, controls.into_iter(), target == MapTarget::Vertex4).into();
        Ok(Self { target, spline, is_surface: v.is_some() })
    }
}

/// A piece of a trimming loop, in a surface's u and v. What lies on the left of a loop is kept.
#[derive(Clone, Debug)]
#[doc(alias = "gluBeginTrim", alias = "gluEndTrim")]
pub struct TrimCurve(Arc<Spline>);

impl TrimCurve {
    /// Straight from each point to the next.
    #[doc(alias = "gluPwlCurve")]
    pub fn through(points: &[[f32; 2]]) -> Result<Self, Error> {
        let knots: Vec<f32> = (0..points.len() + 2).map(|at| at as f32).collect();
        Self::nurbs(Knots::new(&knots, 2, 2), points.as_flattened())
    }

    /// With u and v for each control point.
    #[doc(alias = "GLU_MAP1_TRIM_2")]
    pub fn nurbs(knots: Knots, numbers: &[f32]) -> Result<Self, Error> {
        NurbsMap::new(MapTarget::Vertex3, 2, knots, None, numbers).map(|map| Self(map.spline))
    }

    /// With u and v times a weight, and that weight.
    #[doc(alias = "GLU_MAP1_TRIM_3")]
    pub fn rational(knots: Knots, numbers: &[f32]) -> Result<Self, Error> {
        NurbsMap::new(MapTarget::Vertex4, 3, knots, None, numbers).map(|map| Self(map.spline))
    }
}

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
}

/// What a surface is drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "GLU_DISPLAY_MODE")]
pub enum DisplayMode {
    /// Triangles, the default.
    Fill,
    /// Their edges.
    #[doc(alias = "GLU_OUTLINE_POLYGON")]
    OutlinePolygon,
    /// The trimming loops or, with none, the edges of the patches.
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
}

impl Default for Nurbs {
    fn default() -> Self {
        Self { sampling: SamplingMethod::PathLength(50.0), mode: DisplayMode::Fill }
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

    /// Draws the curve of these maps, one of which has its positions.
    #[doc(alias = "gluBeginCurve", alias = "gluEndCurve")]
    pub fn curve(self, gl: &mut Context, maps: &[NurbsMap]) -> Result<(), Error> {
        let cuts = self.cuts(gl, shape_of(maps, false)?, 0)?;
        gl.push_attrib(Attribs::CURRENT);
        line(gl, maps, Primitive::LineStrip, cuts.into_iter().map(|u| DVec2::new(u, 0.0)));
        gl.pop_attrib()
    }

    /// Likewise for a surface, within its trimming loops. With no map for normals it gets its own.
    #[doc(alias = "gluBeginSurface", alias = "gluEndSurface")]
    pub fn surface(self, gl: &mut Context, maps: &[NurbsMap], loops: &[&[TrimCurve]]) -> Result<(), Error> {
        let shape = shape_of(maps, true)?;
        let lines = [self.cuts(gl, shape, 0)?, self.cuts(gl, shape, 1)?];
        let corners = lines[0].iter().zip(lines[1].iter().cycle()).map(|(&u, &v)| point_of(shape, DVec2::new(u, v)));
        let [low, high] = corners.fold([DVec3::MAX, DVec3::MIN], |[low, high], it| [low.min(it), high.max(it)]);
        let tolerance = Tolerance::new(1e-3, low.distance(high));
        let cut = shape.triangles(lines.clone(), &nested(loops)?, tolerance).map_err(refusal)?;
        gl.push_attrib(Attribs::CURRENT | Attribs::POLYGON);
        match self.mode {
            DisplayMode::OutlinePatch if loops.is_empty() => {
                for (along, axis) in DVec2::AXES.into_iter().enumerate() {
                    for across in shape.cuts(1 - along, |_, _| 1.0).unwrap_or_default() {
                        line(
                            gl,
                            maps,
                            Primitive::LineStrip,
                            lines[along].iter().map(|at| axis * at + (1.0 - axis) * across),
                        );
                    }
                }
            }
            DisplayMode::OutlinePatch => cut.loops.into_iter().for_each(|it| line(gl, maps, Primitive::LineLoop, it)),
            mode => {
                (mode == DisplayMode::OutlinePolygon).then(|| gl.polygon_mode(Face::FrontAndBack, PolygonMode::Line));
                let mut block = gl.begin(Primitive::Triangles);
                for &place in cut.triangles.as_flattened().iter() {
                    add(&mut block, maps, place);
                }
            }
        }
        gl.pop_attrib()
    }

    fn cuts(self, gl: &Context, shape: &Spline, direction: usize) -> Result<Vec<f64>, Error> {
        let to_clip: DMat4 = (gl.get(get::PROJECTION_MATRIX) * gl.get(get::MODELVIEW_MATRIX)).as_dmat4();
        let [.., width, height] = gl.get(get::VIEWPORT).map(f64::from);
        let on_screen =
            |point: &DVec4| (to_clip * *point).xy() / (to_clip * *point).w * DVec2::new(width, height) / 2.0;
        // A Bézier curve's derivatives are bounded by the differences of its control points.
        let bound = |rows: &[Vec<DVec4>], order: usize| {
            let of_row = |row: &Vec<DVec4>| {
                let mut points: Vec<DVec2> = row.iter().map(on_screen).collect();
                for _ in 0..order {
                    points = points.windows(2).map(|pair| (pair[1] - pair[0]) * (points.len() - 1) as f64).collect();
                }
                points.into_iter().map(DVec2::length).fold(0.0, f64::max)
            };
            rows.iter().map(of_row).fold(0.0, f64::max)
        };
        let amount = f64::from(match self.sampling {
            SamplingMethod::PathLength(pixels) | SamplingMethod::ParametricError(pixels) => pixels,
            SamplingMethod::DomainDistance(u, v) => [u, v][direction],
        });
        ensure(amount > 0.0, "a sampling tolerance or step must be above zero")?;
        let parts = |length: f64, rows: &[Vec<DVec4>]| match self.sampling {
            SamplingMethod::PathLength(_) => (bound(rows, 1) / amount).min(MAX_PARTS),
            SamplingMethod::ParametricError(_) => (bound(rows, 2) / (4.0 * amount)).sqrt().min(MAX_PARTS),
            SamplingMethod::DomainDistance(..) => length * amount,
        };
        shape.cuts(direction, parts).map_err(refusal)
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

fn point_of(spline: &Spline, at: DVec2) -> DVec3 {
    let point = spline.value(at, at);
    point.xyz() / point.w
}

/// Each anticlockwise loop, followed by the clockwise ones that are small enough to be its holes.
fn nested(loops: &[&[TrimCurve]]) -> Result<Vec<Loop>, Error> {
    let area = |pieces: &&[TrimCurve]| {
        let along = |curve: &Spline| {
            let cuts = curve.cuts(0, |_, _| 8.0).unwrap_or_default();
            cuts.into_iter().map(|u| point_of(curve, DVec2::new(u, 0.0)).truncate()).collect::<Vec<_>>()
        };
        let points: Vec<DVec2> = pieces.iter().flat_map(|curve| along(&curve.0)).collect();
        points.iter().zip(points.iter().cycle().skip(1)).map(|(from, &to)| from.perp_dot(to)).sum::<f64>()
    };
    let areas: Vec<f64> = loops.iter().map(area).collect();
    ensure(loops.is_empty() || areas.iter().any(|&area| area > 0.0), "trimming needs a loop that runs anticlockwise")?;
    let family = |outer: usize| {
        let (areas, all) = (&areas, 0..loops.len());
        [outer].into_iter().chain(all.filter(move |&hole| (-areas[outer]..0.0).contains(&areas[hole])))
    };
    let as_loop = |at: usize| {
        let stretches = loops[at].iter().map(|curve| Stretch { curve: curve.0.clone(), range: curve.0.domain(0) });
        Loop { stretches: stretches.collect(), is_hole: areas[at] < 0.0 }
    };
    Ok((0..loops.len()).filter(|&at| areas[at] > 0.0).flat_map(family).map(as_loop).collect())
}

fn line(gl: &mut Context, maps: &[NurbsMap], primitive: Primitive, places: impl IntoIterator<Item = DVec2>) {
    let mut block = gl.begin(primitive);
    for parameters in places {
        add(&mut block, maps, Place { parameters, beside: parameters });
    }
}

fn add(block: &mut Block, maps: &[NurbsMap], place: Place) {
    let (mut position, mut normal) = (DVec4::W, None);
    for NurbsMap { target, spline, is_surface } in maps {
        let value = spline.value(place.parameters, place.beside);
        match target {
            MapTarget::Vertex3 | MapTarget::Vertex4 => {
                (position, normal) = (value, normal.or_else(|| is_surface.then(|| spline.normal(place))?));
            }
            MapTarget::Normal => normal = Some(value.xyz()),
            MapTarget::Color4 => _ = block.color4(value.as_vec4()),
            MapTarget::TextureCoord1 | MapTarget::TextureCoord2 => _ = block.tex_coord(value.as_vec4().xy()),
            _ => _ = block.tex_coord4(value.as_vec4()),
        }
    }
    if let Some(normal) = &normal {
        block.normal(normal.as_vec3());
    }
    block.vertex((position.xyz() / position.w).as_vec3());
}

fn refusal(failure: Failure) -> Error {
    Error::InvalidValue(match failure {
        Failure::Unbounded => "a NURBS runs to infinity, as when its weights cancel",
        Failure::Tangled => "the trimming loops of a NURBS cross each other",
        _ => "a NURBS needs too many pieces at this sampling",
    })
}
