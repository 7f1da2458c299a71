//! Free-form curves and surfaces, cut into lines and triangles.
//!
//! `basis` converts each to a `spline`. For a surface, `grid` chooses the lines to cut along, `outline` traces the
//! trimming loops through them, `domain` fills what is kept with triangles, and `mesh` lifts those into space.
//! Last, `stitch` joins the surfaces to each other.

mod basis;
mod domain;
mod grid;
mod limits;
mod mesh;
mod outline;
mod sampling;
mod spline;
mod stitch;

pub(crate) use basis::{Basis, Kind};
pub(crate) use limits::{Failure, MAX_DEGREE, MAX_ELEMENT_PIECES};
pub(crate) use mesh::Mesh;
pub(crate) use outline::{Loop, Stretch};
pub(crate) use sampling::Tolerance;
#[cfg(feature = "legacy")]
pub(crate) use spline::BezierPatch;
pub(crate) use spline::Spline;

use glam::{DVec2, DVec3, Vec3};

use crate::model::{ABSENT, Attributes, Corner, Model};
use domain::Domain;
use grid::Grid;
use outline::{Outline, Tracer};
use sampling::{deviation, divide};

#[derive(Debug)]
pub(crate) struct TrimmedSurface {
    pub shape: Spline,
    pub texcoords: Option<Spline>,
    pub normals: Option<Spline>,
    /// In u and in v, rising and within the shape's domain.
    pub ranges: [[f64; 2]; 2],
    pub loops: Vec<Loop>,
}

impl TrimmedSurface {
    /// About how many triangles it makes, in a small part of the time that a [`Plan`] takes.
    pub fn estimate(&self, tolerance: Tolerance) -> Result<usize, Failure> {
        match Grid::estimate(&self.shape, self.ranges, tolerance) {
            count if !count.is_finite() => Err(Failure::Unbounded),
            count if count > MAX_ELEMENT_PIECES as f64 => Err(Failure::TooLarge),
            count => Ok(count as usize),
        }
    }
}

/// Where a curve or surface is to be cut, which tells its size before the memory is spent.
pub(crate) struct Plan(Cuts);

enum Cuts {
    Curve(Vec<DVec3>),
    Surface(Box<TrimmedSurface>, Grid, Vec<Outline>),
}

impl Plan {
    pub fn curve(curve: &Spline, [from, to]: [f64; 2], tolerance: Tolerance) -> Result<Self, Failure> {
        let mut points = Vec::<DVec3>::new();
        for (patch, span) in curve.spans(0, [from.min(to), from.max(to)]) {
            let (point, mut cuts) = (|t| curve.point_in([patch, 0], DVec2::new(t, 0.0)), vec![span[0]]);
            divide(span, &|range| tolerance.parts(deviation(range, curve.degrees[0], point)), &mut cuts)?;
            points.pop_if(|last| last.distance(point(span[0])) <= 1e-4 * tolerance.distance);
            points.extend(cuts.into_iter().map(point));
            if points.len() > MAX_ELEMENT_PIECES {
                return Err(Failure::TooLarge);
            }
        }
        if from > to {
            points.reverse();
        }
        Ok(Self(Cuts::Curve(points)))
    }

    pub fn surface(surface: TrimmedSurface, tolerance: Tolerance) -> Result<Self, Failure> {
        let grid = Grid::new(&surface.shape, surface.ranges, tolerance)?;
        let mut tracer = Tracer::new(&surface.shape, &grid, tolerance);
        let outlines = surface.loops.iter().map(|trim| tracer.outline(trim)).collect::<Result<_, _>>()?;
        Ok(Self(Cuts::Surface(surface.into(), grid, outlines)))
    }

    /// About how many triangles or chords it makes.
    pub fn size(&self) -> usize {
        match &self.0 {
            Cuts::Curve(points) => points.len(),
            Cuts::Surface(_, grid, outlines) => {
                grid.triangle_count() + outlines.iter().map(|outline| outline.corners.len()).sum::<usize>()
            }
        }
    }

    /// The places, among a surface's loops, of those that had a gap.
    pub fn open_loops(&self) -> impl Iterator<Item = usize> {
        let outlines = if let Cuts::Surface(.., outlines) = &self.0 { &outlines[..] } else { &[] };
        (0..outlines.len()).filter(|&at| outlines[at].was_open)
    }

    pub fn cut(self, tolerance: Tolerance) -> Result<Mesh, Failure> {
        match self.0 {
            Cuts::Curve(positions) => Mesh { positions, ..Mesh::default() }.finite(),
            Cuts::Surface(surface, grid, outlines) => match Domain::new(&grid, &outlines)? {
                domain if domain.triangles.is_empty() => Err(Failure::TrimmedAway),
                domain => Mesh::lift(&surface, &grid, &outlines, &domain, tolerance),
            },
        }
    }
}

impl Model {
    /// The edges between neighbouring control points of the free-form curves and surfaces that the model was cut
    /// from, as indices into [`positions`](Self::positions).
    pub fn control_net(&self) -> &[[u32; 2]] {
        &self.control_net
    }

    /// Adds meshes, which are in the file's coordinates, after all else. Gives the first face of each.
    pub(crate) fn add_meshes(&mut self, mut meshes: Vec<(Attributes, Mesh)>, tolerance: Tolerance) -> Vec<usize> {
        let surfaces = meshes.iter_mut().map(|(_, mesh)| mesh).filter(|mesh| !mesh.triangles.is_empty());
        let stitched = stitch::stitch(&mut surfaces.collect::<Vec<_>>(), tolerance);
        let (mut places, mut first_faces) = (vec![ABSENT; stitched.len()], Vec::new());
        for (attributes, mesh) in meshes {
            first_faces.push(self.faces.len());
            self.start_run(attributes);
            let mut add_position = |position: DVec3| {
                self.positions.push((position - self.origin).as_vec3().clamp(Vec3::MIN, Vec3::MAX));
                self.positions.len() as u32 - 1
            };
            if mesh.triangles.is_empty() {
                let corner = |&point| Corner::new(add_position(point) as usize);
                self.lines.push(mesh.positions.iter().map(corner));
                continue;
            }
            let mut corners = Vec::new();
            for vertex in &mesh.vertices {
                let place = &mut places[vertex.position as usize];
                if *place == ABSENT {
                    *place = add_position(stitched[vertex.position as usize]);
                }
                let (texcoord, normal) = (self.texcoords.len() as u32, self.normals.len() as u32);
                corners.push(Corner { position: *place, texcoord, normal });
                self.texcoords.push(vertex.texcoord);
                self.normals.push(vertex.normal);
            }
            for [a, b, c] in mesh.triangles.iter().map(|triangle| triangle.map(|vertex| corners[vertex as usize])) {
                // The triangles at a pole have two corners in one place.
                if a.position != b.position && b.position != c.position && c.position != a.position {
                    self.faces.push([a, b, c]);
                }
            }
        }
        if self.has_colors() {
            self.colors.resize(self.positions.len(), Vec3::NAN);
        }
        first_faces
    }
}
