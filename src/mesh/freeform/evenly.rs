//! Cuts by counts of a caller's choosing, and gives parameters, for GLU's NURBS.

use glam::{DVec2, DVec3, DVec4};

use super::domain::Domain;
use super::grid::Grid;
use super::outline::Tracer;
use super::sampling::between;
use super::{Failure, Loop, MAX_ELEMENT_PIECES, Spline, Tolerance};

/// A point of a surface, with the patch that it is seen from.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub parameters: DVec2,
    /// A point inside the patch, so that each side of a crease keeps its own normal.
    pub beside: DVec2,
}

impl Spline {
    /// The parameters that cut each span along a direction into equal parts.
    ///
    /// `parts` gets the span's length, and each row of Bézier points across it.
    pub fn cuts(&self, direction: usize, parts: impl Fn(f64, &[Vec<DVec4>]) -> f64) -> Result<Vec<f64>, Failure> {
        let (domain, mut cuts) = (self.domain(direction), vec![self.domain(direction)[0]]);
        for (patch, span) in self.spans(direction, domain) {
            let count = parts(span[1] - span[0], &self.rows_across(direction, patch)).ceil().max(1.0);
            if cuts.len() as f64 + count > MAX_ELEMENT_PIECES as f64 {
                return Err(Failure::TooLarge);
            }
            cuts.extend((1..count as usize).map(|at| between(span, at as f64 / count)).chain([span[1]]));
        }
        Ok(cuts)
    }

    /// The anticlockwise triangles that trimming keeps between these lines of u and v, and the loops as they were cut.
    pub fn triangles(&self, lines: [Vec<f64>; 2], loops: &[Loop], tolerance: Tolerance) -> Result<Cut, Failure> {
        if 2 * lines[0].len() * lines[1].len() > MAX_ELEMENT_PIECES {
            return Err(Failure::TooLarge);
        }
        let grid = Grid { lines };
        let mut tracer = Tracer::new(self, &grid, tolerance);
        let outlines = loops.iter().map(|trim| tracer.outline(trim)).collect::<Result<Vec<_>, _>>()?;
        let Domain { places, triangles } = Domain::new(&grid, &outlines)?;
        let placed = |triangle: &[u32; 3]| {
            let corners @ [a, b, c] = triangle.map(|node| places[node as usize]);
            let beside = grid.parameters(((a + b + c) / 3.0).floor() + 0.5);
            corners.map(|corner| Place { parameters: grid.parameters(corner), beside })
        };
        let loops = outlines.iter().map(|it| it.corners.iter().map(|corner| grid.parameters(corner.0)).collect());
        Ok(Cut { triangles: triangles.iter().map(placed).collect(), loops: loops.collect() })
    }

    pub fn normal(&self, place: Place) -> Option<DVec3> {
        self.normal_in(self.patch_at(place.beside), place.parameters)
    }
}

pub(crate) struct Cut {
    pub triangles: Vec<[Place; 3]>,
    pub loops: Vec<Vec<DVec2>>,
}
