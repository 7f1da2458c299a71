//! Triangles over the part of a grid that trimming keeps. Each lies within one cell.

use glam::DVec2;
use spade::{Point2, Triangulation};

use super::Failure;
use super::grid::Grid;
use super::limits::MAX_LOOP_CROSSINGS;
use super::outline::Outline;
use crate::mesh::geometry::regions::{Triangles, regions};

pub(super) struct Domain {
    /// In the grid.
    pub places: Vec<DVec2>,
    /// Counter-clockwise.
    pub triangles: Vec<[u32; 3]>,
}

impl Domain {
    pub fn new(grid: &Grid, outlines: &[Outline]) -> Result<Self, Failure> {
        if !outlines.is_empty() {
            return trimmed(grid, outlines);
        }
        let width = grid.lines[0].len();
        let halves = |[column, row]: [usize; 2]| {
            let [a, b, c, d] = [0, 1, width + 1, width].map(|step| (row * width + column + step) as u32);
            [[a, b, c], [a, c, d]]
        };
        Ok(Self { places: grid.nodes().collect(), triangles: grid.cells().flat_map(halves).collect() })
    }
}

fn trimmed(grid: &Grid, outlines: &[Outline]) -> Result<Domain, Failure> {
    let point = |place: DVec2| Point2::from(place.to_array());
    let nodes = grid.nodes().map(point).collect();
    let mut mesh = Triangles::bulk_load(nodes).map_err(|_| Failure::Unbounded)?;
    let mut insert = |place: DVec2| mesh.insert(point(place)).map_err(|_| Failure::Unbounded);
    // Each line's ends are in the mesh already, so inserting them only finds them.
    let size = DVec2::from(grid.size().map(|cells| cells as f64));
    let mut constraints = Vec::new();
    for (axis, cells) in DVec2::AXES.into_iter().zip(grid.size()) {
        let starts = (0..=cells).map(|line| axis * line as f64);
        let ends = starts.flat_map(|start| [start, start + size * (1.0 - axis)]);
        constraints.extend(ends.map(&mut insert));
    }
    constraints.extend(outlines.iter().flat_map(Outline::edges).flat_map(|(ends, _)| ends).map(insert));
    let constraints = constraints.into_iter().collect::<Result<Vec<_>, _>>()?;
    let most_vertices = mesh.num_vertices() + MAX_LOOP_CROSSINGS;
    for &[from, to] in constraints.as_chunks().0 {
        mesh.add_constraint_and_split(from, to, |at| at);
        if mesh.num_vertices() > most_vertices {
            return Err(Failure::Tangled);
        }
    }

    let inside = Inside::new(grid, outlines);
    let kept = regions(&mesh).filter(|&(_, place)| inside.contains(place)).flat_map(|(faces, _)| faces);
    let triangles = kept.map(|face| face.vertices().map(|vertex| vertex.index() as u32)).collect();
    Ok(Domain {
        places: mesh.vertices().map(|vertex| DVec2::from_array(vertex.position().into())).collect(),
        triangles,
    })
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
        // Holes before any trim are in the whole surface if the first trim is an island in one, and else in that trim.
        let is_island = |&trim: &usize| {
            let [min, max] = outlines[trim].bounds();
            let surrounds = |[low, high]: [DVec2; 2]| low.cmplt(min).all() && high.cmpgt(max).all();
            outlines[..trim].iter().map(Outline::bounds).any(surrounds)
        };
        let mut owner = outlines.iter().position(|outline| !outline.is_hole).filter(|trim| !is_island(trim));
        let mut owners = Vec::new();
        for (index, outline) in outlines.iter().enumerate() {
            owner = if outline.is_hole { owner } else { Some(index) };
            owners.push(owner);
            for ([from, to], _) in outline.edges() {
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
        let whole_surface = self.owners[0].is_none().then_some(None);
        !trims.into_iter().map(Some).chain(whole_surface).all(is_pierced)
    }
}
