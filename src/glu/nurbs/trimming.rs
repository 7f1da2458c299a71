//! Cuts patches along trimming loops, by a constrained Delaunay triangulation.

use std::collections::BTreeMap;

use glam::{DVec2, UVec2, Vec4Swizzles};
use spade::{Point2, Triangulation};

use super::TrimCurve;
use super::patch::Patch;
use crate::legacy::{Error, ensure};
use crate::mesh::geometry::regions::{Triangles, regions};

/// For one span of a trimming curve.
const MAX_STEPS: f64 = 512.0;
/// For one patch. Each costs a search.
const MAX_CROSSINGS: usize = 10_000;
const MAX_SPLITS: usize = 64;

/// Closed polygons in u and v.
pub(super) struct Loops(Vec<Vec<DVec2>>);

impl Loops {
    /// `rates` are the surface's steps for each unit of u and v.
    pub fn new(loops: &[&[TrimCurve]], rates: DVec2) -> Result<Self, Error> {
        let polygon = |pieces: &&[TrimCurve]| {
            let mut points: Vec<DVec2> = pieces.iter().flat_map(|piece| points_along(piece, rates)).collect();
            points.dedup_by(|a, b| a.abs_diff_eq(*b, 1e-9));
            points
        };
        let loops = Self(loops.iter().map(polygon).collect());
        ensure(loops.0.iter().flatten().all(|point| point.is_finite()), "a trimming curve runs to infinity")?;
        let area = |points: &Vec<DVec2>| edges_of(points).map(|[from, to]| from.perp_dot(to)).sum::<f64>();
        ensure(loops.0.iter().any(|points| area(points) > 0.0), "trimming needs a loop that runs anticlockwise")?;
        Ok(loops)
    }

    /// The u of each top and bottom of a hole. GLU starts a new grid there, and so puts a corner in the edges that it meets.
    pub fn splits(&self) -> Vec<f64> {
        let mut splits = Vec::new();
        for points in &self.0 {
            let spans: Vec<_> = edges_of(points).filter(|[from, to]| !from.abs_diff_eq(*to, 1e-9)).collect();
            for (&[from, corner], &[_, to]) in spans.iter().zip(spans.iter().cycle().skip(1)) {
                let (before, after) = (corner - from, to - corner);
                if before.y * after.y <= 0.0 && before.perp_dot(after) < 0.0 {
                    splits.push(corner.x);
                }
            }
        }
        splits.truncate(MAX_SPLITS);
        splits
    }

    fn edges(&self) -> impl Iterator<Item = [DVec2; 2]> {
        self.0.iter().flat_map(|points| edges_of(points))
    }

    fn keep(&self, at: DVec2) -> bool {
        let turn = |edge: [DVec2; 2]| {
            let [from, to] = edge.map(|end| end - at);
            let rise = i32::from(to.y > 0.0) - i32::from(from.y > 0.0);
            if from.perp_dot(to) * f64::from(rise) > 0.0 { rise } else { 0 }
        };
        self.edges().map(turn).sum::<i32>() > 0
    }

    /// What is left of a whole patch.
    pub fn trim(&self, whole: Patch) -> Result<Option<Patch>, Error> {
        let ([low, high], size) = (whole.bounds, whole.steps.as_dvec2());
        let inside = self.edges().filter_map(|edge| clipped(edge, whole.bounds));
        let edges: Vec<_> = inside.map(|edge| edge.map(|end| (end - low) / (high - low) * size)).collect();
        if edges.is_empty() {
            return Ok(self.keep(whole.middle()).then_some(whole));
        }
        let mesh = triangulated(&whole, &edges)?;
        let kept = regions(&mesh).filter(|&(_, place)| self.keep(whole.parameters(place)));
        let faces: Vec<_> = kept.flat_map(|(faces, _)| faces).collect();
        let mut is_kept = vec![false; mesh.num_all_faces()];
        for face in &faces {
            is_kept[face.index()] = true;
        }

        let mut patch = Patch { bounds: whole.bounds, steps: whole.steps, ..Patch::default() };
        let mut halves = BTreeMap::<[u32; 2], Vec<[DVec2; 3]>>::new();
        for face in faces {
            let rim = face.adjacent_edges().into_iter().filter(|edge| !is_kept[edge.rev().face().index()]);
            patch.outline.extend(rim.map(|edge| edge.positions().map(place_of).to_vec()));
            let corners @ [a, b, c] = face.positions().map(place_of);
            let cell = a.min(b).min(c).floor();
            if corners.iter().all(|corner| (corner - cell).to_array().iter().all(|&it| it == 0.0 || it == 1.0)) {
                halves.entry([cell.y as u32, cell.x as u32]).or_default().push(corners);
            } else {
                patch.triangles.push(corners);
            }
        }
        for ([row, column], halves) in halves {
            match patch.cells.last_mut() {
                _ if halves.len() == 1 => patch.triangles.extend(halves),
                Some([columns, rows]) if rows.start == row && columns.end == column => columns.end += 1,
                _ => patch.cells.push([column..column + 1, row..row + 1]),
            }
        }
        Ok(Some(patch))
    }
}

fn points_along(curve: &TrimCurve, rates: DVec2) -> Vec<DVec2> {
    let breaks = curve.spline.breaks(0);
    let mut points = vec![curve.point(breaks[0])];
    for span in breaks.windows(2) {
        let controls = curve.spline.bezier_patch(DVec2::new(span[0].midpoint(span[1]), 0.0)).columns.concat();
        let speeds =
            controls.windows(2).map(|pair| ((pair[1].xy() / pair[1].w - pair[0].xy() / pair[0].w) * rates).length());
        let needed = (speeds.fold(0.0, f64::max) * (controls.len() - 1) as f64).min(MAX_STEPS);
        // An even count puts a point at the top of a symmetric arch.
        let steps = if curve.is_polyline { 1 } else { (needed as u32 + 1).next_multiple_of(2) };
        let shares = (1..=steps).map(|at| f64::from(at) / f64::from(steps));
        points.extend(shares.map(|share| curve.point(span[0] * (1.0 - share) + span[1] * share)));
    }
    points
}

fn edges_of(points: &[DVec2]) -> impl Iterator<Item = [DVec2; 2]> {
    points.iter().zip(points.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// The part of an edge within a rectangle or on its sides.
fn clipped(mut ends: [DVec2; 2], bounds: [DVec2; 2]) -> Option<[DVec2; 2]> {
    for (axis, side) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        let limit = bounds[side][axis];
        let outside = match ends.map(|end| if side == 0 { end[axis] < limit } else { end[axis] > limit }) {
            [true, true] => return None,
            [false, false] => continue,
            [_, is_second] => usize::from(is_second),
        };
        ends[outside] = ends[0].lerp(ends[1], (limit - ends[0][axis]) / (ends[1][axis] - ends[0][axis]));
        ends[outside][axis] = limit;
    }
    (ends[0] != ends[1]).then_some(ends.map(|end| end.clamp(bounds[0], bounds[1])))
}

/// A triangulation of a patch's points in which the edges are constraints.
fn triangulated(patch: &Patch, edges: &[[DVec2; 2]]) -> Result<Triangles, Error> {
    let refusal = |_| Error::InvalidValue("a trimming curve runs to infinity");
    let (size, UVec2 { x: columns, y: rows }) = (patch.steps.as_dvec2(), patch.steps);
    // An edge that runs along a side takes the place of that side's own points.
    let is_covered = |place: &DVec2| {
        let is_straight = |[from, to]: &&[DVec2; 2]| from.cmpeq(*to).any();
        edges.iter().filter(is_straight).any(|&[from, to]| place.clamp(from.min(to), from.max(to)) == *place)
    };
    let corners @ [bottom_left, bottom_right, top_right, top_left] =
        [DVec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)];
    let rim = patch.outline.iter().flatten().copied().filter(|place| !is_covered(place)).chain(corners);
    let nodes = (1..rows).flat_map(|row| (1..columns).map(move |column| UVec2::new(column, row).as_dvec2()));
    let mut mesh = Triangles::bulk_load(nodes.chain(rim).map(point_of).collect()).map_err(refusal)?;
    let ends = edges.as_flattened().iter().map(|&end| mesh.insert(point_of(end)));
    let ends = ends.collect::<Result<Vec<_>, _>>().map_err(refusal)?;
    let most_vertices = mesh.num_vertices() + MAX_CROSSINGS;
    for &[from, to] in ends.as_chunks().0 {
        mesh.add_constraint_and_split(from, to, |at| at);
        ensure(mesh.num_vertices() <= most_vertices, "the trimming loops of a NURBS cross each other")?;
    }

    // A side that is one long edge has its triangle's tip at a corner of the grid, as in GLU. That shows in its shading.
    let inset = |corner: DVec2| corner.min(size - 1.0).max(DVec2::ONE);
    for [far, near] in
        [[top_left, bottom_left], [top_right, bottom_right], [top_right, top_left], [bottom_left, bottom_right]]
    {
        let found = [far, near, inset(near)].map(|place| mesh.locate_vertex(point_of(place)).map(|it| it.fix()));
        if let [Some(far), Some(near), Some(tip)] = found
            && mesh.get_edge_from_neighbors(far, near).is_some()
        {
            mesh.try_add_constraint(far, tip);
        }
    }
    Ok(mesh)
}

fn point_of(place: DVec2) -> Point2<f64> {
    spade::mitigate_underflow(Point2::new(place.x, place.y))
}

fn place_of(point: Point2<f64>) -> DVec2 {
    DVec2::new(point.x, point.y)
}
