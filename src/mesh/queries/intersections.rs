//! Finds the triangles that pass through each other.
//!
//! A bounding volume hierarchy serves for most. The long triangles of a fan or a slanted tube have boxes that nearly
//! all overlap, so those are sorted by a binary space partition instead.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use glam::DVec3;

use crate::mesh::geometry::bvh::{Bvh, corners};
use crate::mesh::geometry::predicates::{intersect, side};
use crate::parallel;

/// A triangle whose box meets more boxes than this is crowded.
const MAX_NEIGHBOURS: usize = 160;

/// A cell of the partition with no more triangles than this has all its pairs tested.
const LEAF_SIZE: usize = 48;

/// How many triangles offer their planes to split a cell, and on how many each plane is tried.
const SPLITTERS: usize = 6;
const SAMPLE_SIZE: usize = 32;

pub(crate) struct Search<'a> {
    pub points: &'a [DVec3],
    pub triangles: &'a [[u32; 3]],
    /// Two triangles before this one are not tested against each other.
    pub first_new: usize,
    /// Nor are two for which this holds. It is given the earlier one first.
    pub is_exempt: &'a (dyn Fn(u32, u32) -> bool + Sync),
}

impl Search<'_> {
    /// The pairs in order, each with its earlier triangle first. `progress` is given the share that is done.
    pub fn pairs(&self, progress: &(dyn Fn(f32) + Sync)) -> Vec<[u32; 2]> {
        // Rounding keeps the order of numbers, so boxes that meet still do, with no margin.
        let tree = Bvh::new(self.points, self.triangles, 0.0);
        let (mut pairs, mut crowded) = self.with_earlier(&tree, progress);
        if !crowded.is_empty() {
            crowded.sort_unstable();
            let (more_pairs, more_crowded) = self.with_crowded(&crowded);
            pairs.extend(more_pairs);
            crowded.extend(more_crowded);
            crowded.sort_unstable();
            pairs.extend(self.partition(crowded));
        }
        parallel::sort_unstable_by(&mut pairs, &Ord::cmp);
        pairs.dedup();
        pairs
    }

    #[inline]
    fn corners(&self, triangle: u32) -> [DVec3; 3] {
        corners(self.points, self.triangles[triangle as usize])
    }

    #[inline]
    fn meet(&self, earlier: u32, later: u32) -> bool {
        !(self.is_exempt)(earlier, later) && intersect(self.corners(earlier), self.corners(later))
    }

    /// Tests each new triangle against those before it, and lists the ones that are too crowded for that.
    fn with_earlier(&self, tree: &Bvh, progress: &(dyn Fn(f32) + Sync)) -> (Vec<[u32; 2]>, Vec<u32>) {
        let mut order = tree.in_order();
        order.retain(|&triangle| triangle as usize >= self.first_new);
        let done = AtomicUsize::new(0);
        let task = |triangles: &[u32]| {
            let (mut pairs, mut crowded, mut near) = (Vec::new(), Vec::new(), Vec::new());
            // In the hierarchy's order, a few triangles in a row can share one search.
            for group in triangles.chunks(16) {
                let around = tree.around(group.iter().map(|&triangle| self.corners(triangle)));
                for &triangle in group {
                    let own = self.corners(triangle);
                    if let Some(around) = &around {
                        around.near(own, triangle, &mut near);
                    } else if !tree.near_up_to(own, MAX_NEIGHBOURS, &mut near) {
                        crowded.push(triangle);
                        continue;
                    }
                    let met = near.iter().filter(|&&other| other < triangle && self.meet(other, triangle));
                    pairs.extend(met.map(|&other| [other, triangle]));
                }
            }
            progress((done.fetch_add(triangles.len(), Relaxed) + triangles.len()) as f32 / order.len() as f32);
            (pairs, crowded)
        };
        joined(parallel::map(order.chunks(1 << 10), task))
    }

    /// Tests the other triangles against the crowded ones after them, and lists those that are near too many.
    fn with_crowded(&self, crowded: &[u32]) -> (Vec<[u32; 2]>, Vec<u32>) {
        let triangles: Vec<_> = crowded.iter().map(|&triangle| self.triangles[triangle as usize]).collect();
        let tree = Bvh::new(self.points, &triangles, 0.0);
        let task = |first: usize| {
            let (mut pairs, mut also_crowded, mut near) = (Vec::new(), Vec::new(), Vec::new());
            for triangle in first as u32..self.triangles.len().min(first + (1 << 10)) as u32 {
                if crowded.binary_search(&triangle).is_ok() {
                    continue;
                }
                if !tree.near_up_to(self.corners(triangle), MAX_NEIGHBOURS, &mut near) {
                    also_crowded.push(triangle);
                    continue;
                }
                let others = near.iter().map(|&place| crowded[place as usize]);
                let met = others.filter(|&other| other > triangle && self.meet(triangle, other));
                pairs.extend(met.map(|other| [triangle, other]));
            }
            (pairs, also_crowded)
        };
        joined(parallel::map((0..self.triangles.len()).step_by(1 << 10), task))
    }

    /// The pairs among these triangles, which are in order.
    fn partition(&self, cell: Vec<u32>) -> Vec<[u32; 2]> {
        if cell.last().is_none_or(|&last| (last as usize) < self.first_new) {
            return Vec::new();
        }
        let Some([behind, in_front]) = self.split(&cell) else { return self.all_pairs(&cell) };
        drop(cell);
        let (mut pairs, more) = parallel::join(|| self.partition(behind), || self.partition(in_front));
        pairs.extend(more);
        pairs
    }

    /// The two sides of a plane that leaves clearly fewer pairs to test, if one is found.
    fn split(&self, cell: &[u32]) -> Option<[Vec<u32>; 2]> {
        if cell.len() <= LEAF_SIZE {
            return None;
        }
        // Steps of the golden ratio spread a sample evenly, and do not fall in with a mesh's own pattern.
        let pick = |turn: usize| cell[((turn as f64 * 0.618_033_988_749_895).fract() * cell.len() as f64) as usize];
        let cost = |sides: &[Vec<u32>; 2]| sides.iter().map(|side| (side.len() as f64).powi(2)).sum::<f64>();
        // In a large cell, a miss costs far more than another try.
        (0..cell.len().ilog2() as usize - 4).find_map(|attempt| {
            let turns = attempt * (SAMPLE_SIZE + SPLITTERS)..;
            let sample: Vec<u32> = turns.clone().take(SAMPLE_SIZE).map(pick).collect();
            let middle = sample.iter().flat_map(|&it| self.corners(it)).sum::<DVec3>() / (3 * SAMPLE_SIZE) as f64;
            let planes = turns.skip(SAMPLE_SIZE).take(SPLITTERS).flat_map(|it| planes(self.corners(pick(it)), middle));
            let rated = planes.map(|plane| (cost(&self.sides(plane, &sample)), plane));
            let sides = self.sides(rated.min_by(|a, b| a.0.total_cmp(&b.0))?.1, cell);
            (cost(&sides) < 0.85 * (cell.len() as f64).powi(2)).then_some(sides)
        })
    }

    /// A triangle that only touches the plane is on one side alone, since touching at an edge is no intersection.
    fn sides(&self, plane: [DVec3; 3], triangles: &[u32]) -> [Vec<u32>; 2] {
        let (mut behind, mut in_front) = (Vec::new(), Vec::new());
        for &triangle in triangles {
            let sides = self.corners(triangle).map(|corner| side(plane, corner));
            if sides.contains(&1) || sides == [0; 3] {
                behind.push(triangle);
            }
            if sides.contains(&-1) || sides == [0; 3] {
                in_front.push(triangle);
            }
        }
        [behind, in_front]
    }

    fn all_pairs(&self, cell: &[u32]) -> Vec<[u32; 2]> {
        let boxed = |[a, b, c]: [DVec3; 3]| [a.min(b).min(c), a.max(b).max(c)];
        let boxes: &Vec<_> = &cell.iter().map(|&triangle| boxed(self.corners(triangle))).collect();
        let with_earlier = |later: usize| {
            let [min, max] = boxes[later];
            let near = (0..later).filter(move |&it| boxes[it][0].cmple(max).all() && min.cmple(boxes[it][1]).all());
            near.map(move |earlier| [cell[earlier], cell[later]]).filter(|&[earlier, later]| self.meet(earlier, later))
        };
        let new = cell.partition_point(|&triangle| (triangle as usize) < self.first_new)..cell.len();
        parallel::map(parallel::ranges(new, LEAF_SIZE), |range| Vec::from_iter(range.flat_map(with_earlier))).concat()
    }
}

/// A triangle's own plane, one parallel to it through `middle`, and those that stand upright on its edges.
fn planes([a, b, c]: [DVec3; 3], middle: DVec3) -> [[DVec3; 3]; 5] {
    let up = (b - a).cross(c - a).normalize_or_zero() * a.distance(b).max(a.distance(c));
    [[a, b, c], [middle, middle + (b - a), middle + (c - a)], [a, b, a + up], [b, c, b + up], [c, a, c + up]]
}

fn joined(tasks: Vec<(Vec<[u32; 2]>, Vec<u32>)>) -> (Vec<[u32; 2]>, Vec<u32>) {
    let (pairs, crowded): (Vec<_>, Vec<_>) = tasks.into_iter().unzip();
    (pairs.concat(), crowded.concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn crowded_triangles_give_the_pairs_that_trying_all_does() {
        let mut random = fastrand::Rng::with_seed(24);
        // Two slanted fans that cut each other, with splinters on a grid, so that many touch exactly.
        let rim = |step: u32, tilt: f64| {
            let (sin, cos) = (f64::from(step) * std::f64::consts::TAU / 400.0).sin_cos();
            DVec3::new(8.0 * cos, 8.0 * sin, tilt * cos)
        };
        let mut points = vec![DVec3::ZERO];
        points.extend((0..400).map(|step| rim(step, 1.0)).chain((0..400).map(|step| rim(step, -2.0) + 0.5)));
        points.extend((0..900).map(|_| DVec3::from([0; 3].map(|_| f64::from(random.i8(-3..4))))));
        let mut triangles: Vec<_> = (0..800).map(|at| [0, 1 + at, 1 + at / 400 * 400 + (at + 1) % 400]).collect();
        triangles.extend((0..300).map(|at| [0, 1, 2].map(|corner| 801 + 3 * at + corner)));
        random.shuffle(&mut triangles);
        for first_new in [0, 700] {
            let search = Search { points: &points, triangles: &triangles, first_new, is_exempt: &|_, _| false };
            let all = (0..1100).flat_map(|one| ((one + 1).max(first_new as u32)..1100).map(move |other| [one, other]));
            let expected: Vec<_> = all.filter(|&[one, other]| search.meet(one, other)).collect();
            assert!(expected.len() > 1000 && search.pairs(&|_| ()) == expected);
        }
    }
}
