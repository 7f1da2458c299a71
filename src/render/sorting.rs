//! Draws the see-through triangles of a model from back to front.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::ops::Range;

use glam::Vec3;
use rayon::prelude::*;

use super::peeling::draw_in_layers;
use super::piece::Piece;
use super::prepare::Coverage;
use crate::bake::{Batch, Topology};
use crate::gpu::Mesh;
use crate::legacy::{Error, Machine, PolygonMode};

/// Where materials interleave so finely that the true order would take more draw calls than this, each material is
/// drawn whole, in the order of its farthest triangle.
const MAX_DRAWS: usize = 512;

struct Triangle {
    center: Vec3,
    piece: usize,
    indices: [u32; 3],
}

pub(super) struct Translucent {
    triangles: Vec<Triangle>,
    order: RefCell<Option<Order>>,
    /// How many layers the last picture had.
    layer_count: Cell<usize>,
}

/// The order for one direction of view.
struct Order {
    towards_eye: Vec3,
    /// For each piece, its triangles from back to front.
    meshes: HashMap<usize, Mesh>,
    draws: Vec<(usize, Range<usize>)>,
}

fn is_blended(piece: &Piece) -> bool {
    piece.coverage != Coverage::Opaque
}

impl Translucent {
    pub fn new(pieces: &[Piece], batches: &[&Batch]) -> Self {
        // The soft texels of cut-outs alone are too few to be worth sorting.
        let (mut triangles, is_sorted) = (Vec::new(), pieces.iter().any(|piece| piece.coverage >= Coverage::Varying));
        for (piece, batch) in batches.iter().enumerate() {
            if is_sorted && is_blended(&pieces[piece]) && batch.topology == Topology::Triangles {
                triangles.extend(batch.indices.as_chunks().0.iter().map(|&indices: &[u32; 3]| {
                    let center = indices.iter().map(|&index| batch.positions[index as usize] / 3.0).sum();
                    Triangle { center, piece, indices }
                }));
            }
        }
        Self { triangles, order: RefCell::new(None), layer_count: Cell::new(0) }
    }

    pub fn draw(&self, machine: &mut Machine, pieces: &[Piece]) -> Result<(), Error> {
        let is_sorted = machine.state.polygon.modes == [PolygonMode::Fill; 2] && !self.triangles.is_empty();
        for piece in pieces.iter().filter(|piece| is_blended(piece)) {
            if !is_sorted || piece.mesh.topology != Topology::Triangles {
                piece.draw(machine, &piece.mesh, 0..piece.mesh.index_count())?;
            }
        }
        if !is_sorted {
            return Ok(());
        }
        let towards_eye = machine.modelview().row(2).truncate();
        let mut cached = self.order.borrow_mut();
        let order = match cached.take() {
            Some(order) if order.towards_eye == towards_eye => cached.insert(order),
            _ => cached.insert(self.sort(towards_eye, pieces)?),
        };
        draw_in_layers(machine, &self.layer_count, &|machine| {
            let mut draws = order.draws.iter();
            draws.try_for_each(|(piece, range)| pieces[*piece].draw(machine, &order.meshes[piece], range.clone()))
        })
    }

    fn sort(&self, towards_eye: Vec3, pieces: &[Piece]) -> Result<Order, Error> {
        let mut by_depth: Vec<(f32, &Triangle)> =
            self.triangles.iter().map(|it| (it.center.dot(towards_eye), it)).collect();
        by_depth.par_sort_by(|a, b| a.0.total_cmp(&b.0));

        let mut indices: HashMap<usize, Vec<u32>> = HashMap::new();
        let mut draws = Vec::new();
        for run in by_depth.chunk_by(|a, b| a.1.piece == b.1.piece) {
            let piece = run[0].1.piece;
            let indices = indices.entry(piece).or_default();
            draws.push((piece, indices.len()..indices.len() + 3 * run.len()));
            indices.extend(run.iter().flat_map(|(_, triangle)| triangle.indices));
        }
        if draws.len() > MAX_DRAWS {
            draws.retain(|(_, range)| range.start == 0);
            for (piece, range) in draws.iter_mut() {
                range.end = indices[piece].len();
            }
        }
        let upload = |(piece, indices): (usize, Vec<u32>)| Ok((piece, pieces[piece].mesh.reindexed(&indices)?));
        let meshes = indices.into_iter().map(upload).collect::<Result<_, _>>().map_err(Error::Driver)?;
        Ok(Order { towards_eye, meshes, draws })
    }
}
