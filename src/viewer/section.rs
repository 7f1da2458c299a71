//! Where a plane cuts a model: the outline, and the cap that fills it.

use glam::{DVec3, Vec3};
use indexmap::IndexSet;

use super::frame::Cut;
use crate::bake::{Batch, Topology};
use crate::glu::{Tessellator, WindingRule};
use crate::model::loops::loops;
use crate::model::{Model, Part};

pub struct Slice {
    /// It fills the loops that close. Where solids overlap it counts them once, and it leaves out a hollow.
    pub cap: Option<Batch<'static>>,
    pub outline: Option<Batch<'static>>,
    pub area: f64,
    /// Some of the outline does not close.
    pub is_open: bool,
}

pub fn slice(model: &Model, parts: &[Part], cut: Cut) -> Slice {
    let (axis, sign) = (cut.axis.index(), f64::from(cut.axis.direction().element_sum()));
    let height = |point: DVec3| sign * (point[axis] - f64::from(cut.level));
    // Equal edges give equal bits, which joins the segments across seams too.
    let mut points: IndexSet<[u32; 3]> = IndexSet::new();
    let mut crossing = |kept: DVec3, gone: DVec3| {
        let mut point = (gone + (kept - gone) * (height(gone) / (height(gone) - height(kept)))).as_vec3();
        point[axis] = cut.level;
        points.insert_full((point + 0.0).to_array().map(f32::to_bits)).0 as u32
    };
    let mut segments = Vec::new();
    for triangle in parts.iter().flat_map(|part| model.triangles_of(part.faces())) {
        let [a, b, c] = triangle.corners().map(|corner| model.positions()[corner.position()].as_dvec3());
        let mut ends = [0; 2];
        for (from, to) in [(a, b), (b, c), (c, a)] {
            match [from, to].map(|point| height(point) < 0.0) {
                [true, false] => ends[0] = crossing(from, to),
                [false, true] => ends[1] = crossing(to, from),
                _ => {}
            }
        }
        segments.extend((ends[0] != ends[1]).then_some(ends));
    }
    let points: Vec<Vec3> = points.into_iter().map(|bits| bits.map(f32::from_bits).into()).collect();

    let closed = loops(&segments);
    let is_open = closed.iter().map(Vec::len).sum::<usize>() < segments.len();
    let contours = closed.iter().map(|contour| contour.iter().map(|&point| (points[point as usize].as_dvec3(), ())));
    let tessellator = Tessellator::new().winding_rule(WindingRule::Nonzero).normal(cut.axis.direction().as_dvec3());
    let (cap, area) = tessellator.tessellate(contours, |_, _| ()).map_or((None, f64::NAN), |filled| {
        let corners = |triangle: &[usize; 3]| triangle.map(|vertex| filled.vertices()[vertex].0);
        let area =
            filled.triangles().iter().map(corners).map(crate::model::distance::area_of).fold(0.0, |sum, it| sum + it);
        let positions = filled.vertices().iter().map(|vertex| vertex.0.as_vec3()).collect();
        let indices = filled.triangles().as_flattened().iter().map(|&index| index as u32).collect();
        (Batch::new(Topology::Triangles, positions, indices), area)
    });
    Slice { cap, outline: Batch::new(Topology::Lines, points, segments.into_flattened()), area, is_open }
}
