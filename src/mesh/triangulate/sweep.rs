//! Triangulates a polygon in O(n log n) time, for those too large for ear clipping.
//!
//! A line sweeps from left to right. Each stretch of it that lies inside the polygon, between a floor edge and a
//! ceiling edge, has a front: the chain of passed corners that still lack triangles.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use glam::DVec2;

/// Adds up to `outline.len() - 2` counter-clockwise triangles, and says whether they fill the counter-clockwise
/// outline exactly. They may not if it crosses itself.
pub(crate) fn triangulate(outline: &[DVec2], triangles: &mut Vec<[u32; 3]>) -> bool {
    let following = |at: usize| outline[(at + 1) % outline.len()];
    let distinct: Vec<usize> = (0..outline.len()).filter(|&at| outline[at] != following(at)).collect();
    let points = shrunk(&distinct.iter().map(|&at| outline[at]).collect::<Vec<_>>());
    let mut order: Vec<usize> = (0..points.len()).collect();
    order.sort_unstable_by(|&a, &b| sweep_order(points[a], points[b]));
    let mut sweep = Sweep::new(&points);
    for corner in order {
        sweep.pass(corner);
    }

    let area: f64 = (0..outline.len()).map(|at| turn(outline[0], outline[at], following(at))).sum();
    let mut covered = 0.0;
    for [a, b, c] in sweep.triangles.iter().map(|triangle| triangle.map(|corner| distinct[corner])) {
        covered += turn(outline[a], outline[b], outline[c]).abs();
        triangles.push([a as u32, b as u32, c as u32]);
    }
    (covered - area).abs() <= 1e-6 * area
}

/// Moves each corner inwards by far less than an `f32` step, so that the two sides of a bridge no longer touch.
fn shrunk(points: &[DVec2]) -> Vec<DVec2> {
    let step = 1e-11 * points.iter().map(|point| point.abs().max_element()).fold(0.0, f64::max);
    let direction = |from: usize| (points[(from + 1) % points.len()] - points[from % points.len()]).normalize_or_zero();
    let inwards = |at: usize| (direction(at + points.len() - 1) + direction(at)).perp().normalize_or_zero();
    (0..points.len()).map(|at| points[at] + step * inwards(at)).collect()
}

fn sweep_order(a: DVec2, b: DVec2) -> Ordering {
    a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y))
}

/// Twice the area of a triangle; negative if it is clockwise.
fn turn(a: DVec2, b: DVec2, c: DVec2) -> f64 {
    (b - a).perp_dot(c - a)
}

/// An edge that the sweep line crosses, with the inside above it. Floors are ordered from the bottom up.
#[derive(PartialEq)]
struct Floor {
    left: DVec2,
    right: DVec2,
    edge: usize,
}

impl Ord for Floor {
    fn cmp(&self, other: &Self) -> Ordering {
        let height = match sweep_order(self.left, other.left) {
            Ordering::Less => -turn(self.left, self.right, other.left),
            _ => turn(other.left, other.right, self.left),
        };
        height.partial_cmp(&0.0).unwrap_or(Ordering::Equal).then(self.edge.cmp(&other.edge))
    }
}

impl PartialOrd for Floor {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Eq for Floor {}

const BELOW: usize = 0;
const ABOVE: usize = 1;

/// A corner's place in a front.
struct Node {
    corner: usize,
    /// The nodes [`BELOW`] and [`ABOVE`].
    links: [Option<usize>; 2],
}

/// Edge `n` runs from corner `n` to the next.
struct Sweep<'a> {
    points: &'a [DVec2],
    floors: BTreeSet<Floor>,
    nodes: Vec<Node>,
    /// For each edge that the line crosses, the node at its left end, which is an end of a front.
    anchors: Vec<usize>,
    /// For each floor, the rightmost node of the front above it.
    newest: Vec<usize>,
    triangles: Vec<[usize; 3]>,
}

impl<'a> Sweep<'a> {
    fn new(points: &'a [DVec2]) -> Self {
        let (anchors, newest) = (vec![0; points.len()], vec![0; points.len()]);
        Self { points, floors: BTreeSet::new(), nodes: Vec::new(), anchors, newest, triangles: Vec::new() }
    }

    fn pass(&mut self, corner: usize) {
        let previous = self.before(corner);
        let [from, here, to] = [previous, corner, (corner + 1) % self.points.len()].map(|at| self.points[at]);
        let (ends_floor, ends_ceiling) = (sweep_order(from, here).is_lt(), sweep_order(to, here).is_lt());
        let is_reflex = turn(from, here, to) < 0.0;
        let mut node = self.add_node(corner);
        if ends_floor {
            self.floors.remove(&Floor { left: from, right: here, edge: previous });
            self.join(node, ABOVE, self.anchors[previous]);
        } else {
            self.anchors[previous] = node;
        }
        if ends_ceiling {
            // Otherwise the floor and the ceiling meet here, and their front is used up.
            if is_reflex || !ends_floor {
                self.join(node, BELOW, self.anchors[corner]);
                if let Some(floor) = self.floor_under(here) {
                    self.newest[floor] = node;
                }
            }
            return;
        }
        if let Some(floor) = (is_reflex && !ends_floor).then(|| self.floor_under(here)).flatten() {
            node = self.split(floor, node);
        }
        self.floors.insert(Floor { left: here, right: to, edge: corner });
        (self.anchors[corner], self.newest[corner]) = (node, node);
    }

    /// Parts the front above `floor` at its newest node. `lower` ends the lower half; its twin, returned, the upper.
    fn split(&mut self, floor: usize, lower: usize) -> usize {
        let pivot = std::mem::replace(&mut self.newest[floor], lower);
        let (twin, upper) = (self.add_node(self.nodes[pivot].corner), self.add_node(self.nodes[lower].corner));
        let ceiling = self.before(self.nodes[pivot].corner);
        match self.nodes[pivot].links[ABOVE] {
            Some(above) => self.link(twin, ABOVE, above),
            None => self.anchors[ceiling] = twin,
        }
        self.join(lower, BELOW, pivot);
        self.join(upper, ABOVE, twin);
        upper
    }

    /// Adds `node` to the front that lies on its `side` and ends in `near`, and cuts off the triangles that it sees.
    fn join(&mut self, node: usize, side: usize, mut near: usize) {
        // The count ends the walk where a tangled outline has made a ring of the front.
        while let Some(far) = self.nodes[near].links[side].filter(|_| self.triangles.len() + 2 < self.points.len()) {
            let nodes = if side == ABOVE { [far, near, node] } else { [node, near, far] };
            let triangle @ [a, b, c] = nodes.map(|node| self.nodes[node].corner);
            if turn(self.points[a], self.points[b], self.points[c]) <= 0.0 {
                break;
            }
            self.triangles.push(triangle);
            near = far;
        }
        self.link(node, side, near);
    }

    fn link(&mut self, node: usize, side: usize, neighbour: usize) {
        self.nodes[node].links[side] = Some(neighbour);
        self.nodes[neighbour].links[1 - side] = Some(node);
    }

    fn add_node(&mut self, corner: usize) -> usize {
        self.nodes.push(Node { corner, links: [None; 2] });
        self.nodes.len() - 1
    }

    fn floor_under(&self, point: DVec2) -> Option<usize> {
        self.floors.range(..Floor { left: point, right: point, edge: 0 }).next_back().map(|floor| floor.edge)
    }

    fn before(&self, corner: usize) -> usize {
        corner.checked_sub(1).unwrap_or(self.points.len() - 1)
    }
}
