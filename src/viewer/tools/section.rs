//! Where a plane cuts a model: the outline, and the cap that fills it.

use glam::DVec3;
use indexmap::{IndexMap, IndexSet};

use crate::bake::{Batch, Topology};
use crate::glu::{Tessellator, WindingRule};
use crate::mesh::geometry::area::area_of;
use crate::mesh::geometry::bvh::corners;
use crate::mesh::geometry::loops::{directed_loops, loops};
use crate::mesh::topology::oriented::OrientedMesh;
use crate::model::Part;
use crate::viewer::scene::framing_box::Cut;

/// For each two points, the lower first: how many segments run from that one, and how many back.
type Segments = IndexMap<[u32; 2], [u32; 2]>;

/// The cross-section of a model at a plane.
pub struct Slice {
    /// It fills the loops that close. Where solids overlap it counts them once, and it leaves out a hollow.
    pub cap: Option<Batch<'static>>,
    pub outline: Option<Batch<'static>>,
    pub area: f64,
    /// Some of the outline does not close.
    pub is_open: bool,
}

pub fn slice(mesh: &OrientedMesh, parts: &[Part], cut: Cut) -> Slice {
    let (axis, sign) = (cut.axis.index(), f64::from(cut.axis.direction().element_sum()));
    let height = |point: DVec3| sign * (point[axis] - f64::from(cut.level));
    // Equal edges give equal bits, which joins the segments across seams too.
    let mut points: IndexSet<[u64; 3]> = IndexSet::new();
    let mut crossing = |kept: DVec3, gone: DVec3| {
        let mut point = gone + (kept - gone) * (height(gone) / (height(gone) - height(kept)));
        point[axis] = cut.level.into();
        points.insert_full((point + 0.0).to_array().map(f64::to_bits)).0 as u32
    };
    let mut segments = Segments::new();
    for triangle in mesh.triangles_of(parts) {
        let [a, b, c] = corners(&mesh.points, mesh.triangles[triangle]);
        let mut ends = [0; 2];
        for (from, to) in [(a, b), (b, c), (c, a)] {
            match [from, to].map(|point| height(point) < 0.0) {
                [true, false] => ends[0] = crossing(from, to),
                [false, true] => ends[1] = crossing(to, from),
                _ => {}
            }
        }
        if ends[0] != ends[1] {
            segments.entry(in_order(ends)).or_default()[usize::from(ends[0] > ends[1])] += 1;
        }
    }
    let points: Vec<DVec3> = points.into_iter().map(|bits| bits.map(f64::from_bits).into()).collect();

    let (closed, is_open) = contours(&segments);
    let contours = closed.iter().map(|contour| contour.iter().map(|&point| (points[point as usize], ())));
    let tessellator = Tessellator::new().winding_rule(WindingRule::Nonzero).normal(cut.axis.direction().as_dvec3());
    let (cap, area) = tessellator.tessellate(contours, |_, _| ()).map_or((None, f64::NAN), |filled| {
        let corners = |triangle: &[usize; 3]| triangle.map(|vertex| filled.vertices()[vertex].0);
        let area = filled.triangles().iter().map(corners).map(area_of).fold(0.0, |sum, it| sum + it);
        let positions = filled.vertices().iter().map(|vertex| vertex.0.as_vec3()).collect();
        let indices = filled.triangles().as_flattened().iter().map(|&index| index as u32).collect();
        (Batch::new(Topology::Triangles, positions, indices), area)
    });
    let positions = points.iter().map(|point| point.as_vec3()).collect();
    Slice {
        cap,
        outline: Batch::new(Topology::Lines, positions, segments.into_keys().flatten().collect()),
        area,
        is_open,
    }
}

fn in_order([from, to]: [u32; 2]) -> [u32; 2] {
    [from.min(to), from.max(to)]
}

/// The loops, and whether there is more that does not close.
///
/// Segments that run against each other cancel where solids touch, and those that run together count for each of two
/// flush solids. What is left over, as of faces with two sides, counts once and in either direction.
fn contours(segments: &Segments) -> (Vec<Vec<u32>>, bool) {
    let unused = |closed: &[Vec<u32>]| {
        let mut rest = segments.clone();
        for (&from, &to) in closed.iter().flat_map(|it| it.iter().zip(it.iter().cycle().skip(1))) {
            rest.swap_remove(&in_order([from, to]));
        }
        rest
    };
    let directed =
        |(&[low, high], &[up, down]): (&[u32; 2], &[u32; 2])| if up >= down { [low, high] } else { [high, low] };
    let net = segments.iter().flat_map(|it| std::iter::repeat_n(directed(it), it.1[0].abs_diff(it.1[1]) as usize));
    let mut closed = directed_loops(&net.collect::<Vec<_>>());
    closed.extend(loops(&unused(&closed).iter().map(directed).collect::<Vec<_>>()));
    let is_open = unused(&closed).values().any(|[up, down]| closed.is_empty() || up != down);
    (closed, is_open)
}
