//! Bounding volume hierarchies.

use glam::{DVec3, Vec3A};
use obvhs::aabb::Aabb;
use obvhs::bvh2::Bvh2;
use obvhs::ploc::{PlocBuilder, PlocSearchDistance, SortPrecision};

use crate::parallel;

/// Added round each box, so that rounding lets nothing past one that it grazes.
pub(crate) const MARGIN: f32 = 2e-7;

/// The crate's own shortcut for this reads the clock, which a browser lacks.
pub(crate) fn of_boxes(boxes: &[Aabb]) -> Bvh2 {
    let (mut builder, order) = (PlocBuilder::with_capacity(boxes.len()), (0..boxes.len() as u32).collect());
    builder.build(PlocSearchDistance::Minimum, boxes, order, SortPrecision::U64, 0)
}

/// A hierarchy over triangles that are scaled to unit size at zero, which is where its `f32` arithmetic is sound.
pub(crate) struct Bvh {
    pub bvh: Bvh2,
    pub center: DVec3,
    pub scale: f64,
}

impl Bvh {
    pub fn new(positions: &[impl Copy + Into<DVec3> + Sync], triangles: &[[u32; 3]], margin: f32) -> Self {
        let [min, max] = extent(triangles.as_flattened().iter().map(|&index| positions[index as usize].into()));
        let scale = Some(min.distance(max).recip()).filter(|scale| scale.is_finite()).unwrap_or(1.0);
        let mut tree = Self { bvh: Bvh2::default(), center: min.midpoint(max), scale };
        let boxed = |triangle: &[u32; 3]| {
            let Aabb { min, max } = tree.box_of(corners(positions, *triangle));
            Aabb::new(min - margin, max + margin)
        };
        tree.bvh = of_boxes(&parallel::tabulate(triangles.len(), |place| boxed(&triangles[place])));
        tree
    }

    #[inline]
    fn scaled(&self, point: DVec3) -> Vec3A {
        ((point - self.center) * self.scale).as_vec3a()
    }

    #[inline]
    fn box_of(&self, corners: [DVec3; 3]) -> Aabb {
        let (a, b, c) = (self.scaled(corners[0]), self.scaled(corners[1]), self.scaled(corners[2]));
        Aabb::new(a.min(b).min(c), a.max(b).max(c))
    }

    /// Visits each triangle whose box meets that of these points.
    #[inline]
    pub fn near(&self, points: [DVec3; 3], mut visit: impl FnMut(usize)) {
        self.bvh.aabb_traverse(self.box_of(points), |bvh, node| {
            visit(bvh.primitive_indices[bvh.nodes[node as usize].first_index as usize] as usize);
            true
        });
    }

    /// Lists the triangles that [`near`](Self::near) visits, unless there are more than `limit`.
    pub fn near_up_to(&self, points: [DVec3; 3], limit: usize, found: &mut Vec<u32>) -> bool {
        found.clear();
        self.bvh.aabb_traverse(self.box_of(points), |bvh, node| {
            found.push(bvh.primitive_indices[bvh.nodes[node as usize].first_index as usize]);
            found.len() <= limit
        });
        found.len() <= limit
    }

    /// All triangles, branch by branch.
    pub fn in_order(&self) -> Vec<u32> {
        let (mut order, mut stack) = (Vec::new(), Vec::from_iter(self.bvh.nodes.first()));
        while let Some(node) = stack.pop() {
            match node.is_leaf() {
                true => order.push(self.bvh.primitive_indices[node.first_index as usize]),
                false => stack.extend(&self.bvh.nodes[node.first_index as usize..][..2]),
            }
        }
        order
    }

    /// Finds at once what lies round several triangles that are close together, unless that is very much.
    pub fn around(&self, triangles: impl Iterator<Item = [DVec3; 3]>) -> Option<Candidates<'_>> {
        /// With more, a search of the hierarchy for each is quicker.
        const MAX_FOUND: usize = 400;

        let (mut found, whole) =
            (Vec::with_capacity(MAX_FOUND), triangles.map(|it| self.box_of(it)).reduce(|a, b| a.union(&b)));
        if let Some(whole) = whole {
            self.bvh.aabb_traverse(whole, |bvh, node| {
                let node = &bvh.nodes[node as usize];
                found.push((*node.aabb(), bvh.primitive_indices[node.first_index as usize]));
                found.len() < MAX_FOUND
            });
        }
        (found.len() < MAX_FOUND).then_some(Candidates { tree: self, found })
    }

    /// Visits the triangles whose boxes are within a squared distance of a point, the likeliest first. Each visit gives
    /// that distance anew. `stack` is only there to be reused.
    #[inline]
    pub fn closing_in(
        &self,
        point: DVec3,
        squared: f64,
        stack: &mut Vec<(u32, f32)>,
        mut visit: impl FnMut(usize) -> f64,
    ) {
        // Far from the boxes, their distances are rounded by more than their margin.
        let in_tree = |squared: f64| (squared * self.scale * self.scale * (1.0 + 1e-6)) as f32;
        let (point, mut reach, nodes) = (self.scaled(point), in_tree(squared), &self.bvh.nodes);
        let with_gap = |node: u32| {
            let Aabb { min, max } = *nodes[node as usize].aabb();
            (node, (min - point).max(point - max).max(Vec3A::ZERO).length_squared())
        };
        stack.extend((!nodes.is_empty()).then_some((0, 0.0)));
        while let Some(mut next) = stack.pop() {
            while next.1 <= reach {
                let node = &nodes[next.0 as usize];
                if node.is_leaf() {
                    reach = in_tree(visit(self.bvh.primitive_indices[node.first_index as usize] as usize));
                    break;
                }
                let (one, other) = (with_gap(node.first_index), with_gap(node.first_index + 1));
                let farther;
                (next, farther) = if one.1 <= other.1 { (one, other) } else { (other, one) };
                if farther.1 <= reach {
                    stack.push(farther);
                }
            }
        }
    }
}

pub(crate) struct Candidates<'t> {
    tree: &'t Bvh,
    found: Vec<(Aabb, u32)>,
}

impl Candidates<'_> {
    /// Lists the triangles before `end` whose boxes meet that of one of the triangles that this is round.
    #[inline]
    pub fn near(&self, points: [DVec3; 3], end: u32, found: &mut Vec<u32>) {
        let own = self.tree.box_of(points);
        found.clear();
        for block in self.found.chunks(64) {
            // Which boxes meet is too irregular for a branch.
            let mut hits = block.iter().rev().fold(0_u64, |hits, (other, triangle)| {
                let meets = (own.min.cmple(other.max) & other.min.cmple(own.max)).all();
                hits << 1 | u64::from(meets & (*triangle < end))
            });
            while hits != 0 {
                found.push(block[hits.trailing_zeros() as usize].1);
                hits &= hits - 1;
            }
        }
    }
}

/// Spelled out, since `map` is not inlined in the dev profile.
#[inline(always)]
pub(crate) fn corners(positions: &[impl Copy + Into<DVec3>], [a, b, c]: [u32; 3]) -> [DVec3; 3] {
    [positions[a as usize].into(), positions[b as usize].into(), positions[c as usize].into()]
}

/// The lowest and the highest corner of the box round some points; zero for none.
#[inline]
pub(crate) fn extent(points: impl Iterator<Item = DVec3>) -> [DVec3; 2] {
    points.map(|point| [point; 2]).reduce(|[min, max], [point, _]| [min.min(point), max.max(point)]).unwrap_or_default()
}
