//! Triangles over the part of a grid that trimming keeps. Each lies within one cell.

use glam::DVec2;
use spade::handles::{FaceHandle, InnerTag};
use spade::{CdtEdge, ConstrainedDelaunayTriangulation, HasPosition, Point2, Triangulation};

use super::grid::Grid;
use super::outline::{Mark, Outline, edges};
use super::{Failure, MAX_LOOP_CROSSINGS};

pub(super) struct Domain {
    pub marks: Vec<Mark>,
    /// Counter-clockwise.
    pub triangles: Vec<[u32; 3]>,
}

impl HasPosition for Mark {
    type Scalar = f64;

    fn position(&self) -> Point2<f64> {
        self.place.to_array().into()
    }
}

type Face<'a> = FaceHandle<'a, InnerTag, Mark, (), CdtEdge<()>, ()>;

impl Domain {
    pub fn new(grid: &Grid, outlines: &[Outline]) -> Result<Self, Failure> {
        let marks = grid.nodes().map(|place| Mark { place, slack: 0.0 }).collect();
        if !outlines.is_empty() {
            return trimmed(grid, marks, outlines);
        }
        let width = grid.lines[0].len();
        let halves = |[column, row]: [usize; 2]| {
            let [a, b, c, d] = [0, 1, width + 1, width].map(|step| (row * width + column + step) as u32);
            [[a, b, c], [a, c, d]]
        };
        Ok(Self { marks, triangles: grid.cells().flat_map(halves).collect() })
    }
}

fn trimmed(grid: &Grid, nodes: Vec<Mark>, outlines: &[Outline]) -> Result<Domain, Failure> {
    let mut mesh = ConstrainedDelaunayTriangulation::<Mark>::bulk_load(nodes).map_err(|_| Failure::Unbounded)?;
    let mut insert = |mark: Mark| mesh.insert(mark).map_err(|_| Failure::Unbounded);
    // Each line's ends are in the mesh already, so inserting them only finds them.
    let size = DVec2::from(grid.size().map(|cells| cells as f64));
    let mut constraints = Vec::new();
    for (axis, cells) in DVec2::AXES.into_iter().zip(grid.size()) {
        let starts = (0..=cells).map(|line| axis * line as f64);
        let ends = starts.flat_map(|start| [start, start + size * (1.0 - axis)]);
        constraints.extend(ends.map(|place| insert(Mark { place, slack: 0.0 })));
    }
    constraints.extend(outlines.iter().flat_map(|outline| edges(&outline.marks)).flatten().map(insert));
    let constraints = constraints.into_iter().collect::<Result<Vec<_>, _>>()?;
    let most_vertices = mesh.num_vertices() + MAX_LOOP_CROSSINGS;
    for &[from, to] in constraints.as_chunks().0 {
        mesh.add_constraint_and_split(from, to, |at| Mark { place: DVec2::new(at.x, at.y), slack: 0.0 });
        if mesh.num_vertices() > most_vertices {
            return Err(Failure::Tangled);
        }
    }

    // No loop passes through a region that constraints enclose, so one point decides for all of it.
    let inside = Inside::new(grid, outlines);
    let (mut is_seen, mut triangles) = (vec![false; mesh.num_all_faces()], Vec::new());
    let mut is_new = |face: &Face| !std::mem::replace(&mut is_seen[face.index()], true);
    for seed in mesh.inner_faces() {
        let mut region = Vec::from_iter(Some(seed).filter(&mut is_new));
        let mut next = 0;
        while let Some(face) = region.get(next) {
            let open = face.adjacent_edges().into_iter().filter(|edge| !edge.is_constraint_edge());
            region.extend(open.filter_map(|edge| edge.rev().face().as_inner()).filter(&mut is_new));
            next += 1;
        }
        let largest = region.iter().max_by(|a, b| a.area().total_cmp(&b.area())).map(Face::center);
        if largest.is_some_and(|at| inside.contains(DVec2::new(at.x, at.y))) {
            triangles.extend(region.iter().map(|face| face.vertices().map(|vertex| vertex.index() as u32)));
        }
    }
    Ok(Domain { marks: mesh.vertices().map(|vertex| *vertex.data()).collect(), triangles })
}

/// Tells which places the loops keep, whichever way round each runs.
struct Inside<'a> {
    outlines: &'a [Outline],
    /// For each row of cells, the edges in it and their outlines, in order.
    rows: Vec<Vec<(usize, [DVec2; 2])>>,
    /// For each outline, the trim that it is or is a hole in.
    owners: Vec<Option<usize>>,
}

impl<'a> Inside<'a> {
    fn new(grid: &Grid, outlines: &'a [Outline]) -> Self {
        let mut rows = vec![Vec::new(); grid.lines[1].len()];
        // Holes that come before any trim belong to the first.
        let (mut owner, mut owners) = (outlines.iter().position(|outline| !outline.is_hole), Vec::new());
        for (index, outline) in outlines.iter().enumerate() {
            owner = if outline.is_hole { owner } else { Some(index) };
            owners.push(owner);
            for [from, to] in edges(&outline.marks).map(|edge| edge.map(|mark| mark.place)) {
                rows[from.y.min(to.y) as usize].push((index, [from, to]));
            }
        }
        Self { outlines, rows, owners }
    }

    fn contains(&self, at: DVec2) -> bool {
        let is_to_the_right = |(_, [from, to]): &&(usize, [DVec2; 2])| {
            (from.y > at.y) != (to.y > at.y) && from.x + (at.y - from.y) / (to.y - from.y) * (to.x - from.x) > at.x
        };
        let by_outline = self.rows[at.y as usize].chunk_by(|a, b| a.0 == b.0);
        let around = by_outline.filter(|edges| edges.iter().filter(is_to_the_right).count() % 2 == 1);
        let (holes, trims): (Vec<usize>, Vec<usize>) =
            around.map(|edges| edges[0].0).partition(|&outline| self.outlines[outline].is_hole);
        // The lists are in order, and so are the owners.
        let is_pierced = |trim| holes.binary_search_by_key(&trim, |&hole| self.owners[hole]).is_ok();
        if self.owners[0].is_none() { holes.is_empty() } else { trims.into_iter().any(|trim| !is_pierced(Some(trim))) }
    }
}
