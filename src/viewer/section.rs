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
    let mut segments = IndexSet::new();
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

    let (closed, is_open) = contours(&segments);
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
    Slice { cap, outline: Batch::new(Topology::Lines, points, segments.into_iter().flatten().collect()), area, is_open }
}

/// The loops, and whether there is more that does not close.
///
/// Two segments that run against each other cancel where solids touch. If they are left over, they are a face with two
/// sides, and count as one.
fn contours(segments: &IndexSet<[u32; 2]>) -> (Vec<Vec<u32>>, bool) {
    let reverse_of = |&[from, to]: &[u32; 2]| segments.get_index_of(&[to, from]);
    let outside = |closed: &[Vec<u32>]| {
        let mut is_used = vec![false; segments.len()];
        for (&from, &to) in closed.iter().flat_map(|it| it.iter().zip(it.iter().cycle().skip(1))) {
            [[from, to], [to, from]].iter().flat_map(|it| segments.get_index_of(it)).for_each(|it| is_used[it] = true);
        }
        segments.iter().enumerate().filter(move |(index, _)| !is_used[*index])
    };
    let mut closed = loops(&segments.iter().filter(|it| reverse_of(it).is_none()).copied().collect::<Vec<_>>());
    let rest = outside(&closed).filter(|(index, it)| reverse_of(it).is_none_or(|reverse| reverse > *index));
    closed.extend(loops(&rest.map(|(_, it)| *it).collect::<Vec<_>>()));
    let is_open = outside(&closed).any(|(_, it)| closed.is_empty() || reverse_of(it).is_none());
    (closed, is_open)
}
