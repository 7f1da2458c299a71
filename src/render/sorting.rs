//! Draws the see-through triangles of a model from back to front.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::ops::Range;

use glam::Vec3;

use super::peeling::draw_in_layers;
use super::submesh::{Fragments, Submesh};
use crate::bake::{Batch, Topology};
use crate::gpu::{DriverResult, Mesh};
use crate::legacy::{Context, MatrixMode, PolygonMode, get};
use crate::material::AlphaMode;
use crate::parallel;

/// Where materials interleave so finely that the true order would take more draw calls than this, each material is
/// drawn whole, in the order of its farthest triangle.
const MAX_DRAWS: usize = 512;

struct Triangle {
    center: Vec3,
    submesh: usize,
    indices: [u32; 3],
}

/// The blended triangles of a model.
pub(super) struct Translucent {
    triangles: Vec<Triangle>,
    order: RefCell<Option<Order>>,
    /// How many layers the last picture had.
    layer_count: Cell<usize>,
}

/// The order for one direction of view.
struct Order {
    towards_eye: Vec3,
    /// For each submesh, its triangles from back to front.
    meshes: HashMap<usize, Mesh>,
    draws: Vec<(usize, Range<usize>)>,
}

fn is_blended(submesh: &Submesh) -> bool {
    submesh.alpha_mode != AlphaMode::Opaque
}

impl Translucent {
    pub fn new(submeshes: &[Submesh], batches: &[&Batch]) -> Self {
        // The soft texels of cut-outs alone are too few to be worth sorting.
        let (mut triangles, is_sorted) =
            (Vec::new(), submeshes.iter().any(|submesh| submesh.alpha_mode >= AlphaMode::Varying));
        for (submesh, batch) in batches.iter().enumerate() {
            if is_sorted && is_blended(&submeshes[submesh]) && batch.topology == Topology::Triangles {
                triangles.extend(batch.indices.as_chunks().0.iter().map(|&indices: &[u32; 3]| {
                    let center = indices.iter().map(|&index| batch.positions[index as usize] / 3.0).sum();
                    Triangle { center, submesh, indices }
                }));
            }
        }
        Self { triangles, order: RefCell::new(None), layer_count: Cell::new(0) }
    }

    pub fn draw(&self, gl: &mut Context, submeshes: &[Submesh]) -> DriverResult<()> {
        let is_sorted = gl.get(get::POLYGON_MODE) == [PolygonMode::Fill; 2] && !self.triangles.is_empty();
        for submesh in submeshes.iter().filter(|submesh| is_blended(submesh)) {
            if !is_sorted || submesh.mesh.topology != Topology::Triangles {
                submesh.draw(gl, &submesh.mesh, 0..submesh.mesh.index_count(), Fragments::All)?;
            }
        }
        if !is_sorted {
            return Ok(());
        }
        let towards_eye = gl.matrix(MatrixMode::Modelview).row(2).truncate();
        let mut cached = self.order.borrow_mut();
        let order = match cached.take() {
            Some(order) if order.towards_eye == towards_eye => cached.insert(order),
            _ => cached.insert(self.sort(towards_eye, submeshes)?),
        };
        draw_in_layers(gl, &self.layer_count, &|gl, fragments| {
            let mut draws = order.draws.iter();
            draws.try_for_each(|(submesh, range)| {
                submeshes[*submesh].draw(gl, &order.meshes[submesh], range.clone(), fragments)
            })
        })
    }

    fn sort(&self, towards_eye: Vec3, submeshes: &[Submesh]) -> DriverResult<Order> {
        let mut by_depth: Vec<(f32, &Triangle)> =
            self.triangles.iter().map(|it| (it.center.dot(towards_eye), it)).collect();
        // Those at one depth keep the order of the list.
        parallel::sort_unstable_by(&mut by_depth, &|a, b| {
            a.0.total_cmp(&b.0).then(std::ptr::from_ref(a.1).cmp(&std::ptr::from_ref(b.1)))
        });

        let mut indices: HashMap<usize, Vec<u32>> = HashMap::new();
        let mut draws = Vec::new();
        for run in by_depth.chunk_by(|a, b| a.1.submesh == b.1.submesh) {
            let submesh = run[0].1.submesh;
            let indices = indices.entry(submesh).or_default();
            draws.push((submesh, indices.len()..indices.len() + 3 * run.len()));
            indices.extend(run.iter().flat_map(|(_, triangle)| triangle.indices));
        }
        if draws.len() > MAX_DRAWS {
            draws.retain(|(_, range)| range.start == 0);
            for (submesh, range) in draws.iter_mut() {
                range.end = indices[submesh].len();
            }
        }
        let upload =
            |(submesh, indices): (usize, Vec<u32>)| Ok((submesh, submeshes[submesh].mesh.reindexed(&indices)?));
        let meshes = indices.into_iter().map(upload).collect::<DriverResult<_>>()?;
        Ok(Order { towards_eye, meshes, draws })
    }
}
