//! Collapses many edges at a time. Those of one pass share no triangle, so each can be refused by itself.

use rustc_hash::FxHashSet;

use super::collapse::{Mesh, Quadric, Triangle};
use super::parts::Parts;
use crate::mesh::edit::combine::distinct;
use crate::mesh::queries::intersections::Search;
use crate::mesh::topology::connectivity::Connectivity;
use crate::mesh::topology::orientation::Orientation;
use crate::model::ABSENT;
use crate::parallel;

/// A pass takes up to a quarter of the triangles, so far fewer do for any share.
const MAX_PASSES: usize = 200;

#[derive(Clone, Copy)]
struct Collapse {
    from: u32,
    to: u32,
}

struct Simplifier {
    quadrics: Vec<Quadric>,
    /// For each vertex, the cost and the target of its best collapse.
    best: Vec<Option<(f64, u32)>>,
    /// For each vertex, whether that must be found again.
    is_stale: Vec<bool>,
    /// The collapses that were seen to cause an intersection, or to take too much of a part.
    barred: FxHashSet<[u32; 2]>,
}

/// The triangles that are left, in their order.
pub fn simplify(
    connectivity: &Connectivity,
    orientation: &Orientation,
    mut triangles: Vec<Triangle>,
    target: usize,
) -> Vec<Triangle> {
    let (points, resolution, mut parts) = (&*connectivity.points, connectivity.resolution, Parts::new(orientation));
    let corners: Vec<_> = triangles.iter().map(|triangle| triangle.vertices).collect();
    let search = Search { points, triangles: &corners, first_new: 0, is_exempt: &|_, _| false };
    for &triangle in search.pairs(&|_| ()).as_flattened() {
        triangles[triangle as usize].is_intersecting = true;
    }
    let mesh = Mesh::new(points, resolution, &triangles);
    let mut simplifier = Simplifier {
        quadrics: parallel::tabulate(points.len(), |vertex| mesh.quadric(vertex as u32)),
        best: vec![None; points.len()],
        is_stale: vec![true; points.len()],
        barred: FxHashSet::default(),
    };
    // How far down the list of costs a pass looks, in multiples of what is still needed.
    let mut reach = 1;
    for _ in 0..MAX_PASSES {
        let surplus = triangles.len().saturating_sub(target);
        if surplus == 0 {
            break;
        }
        let mesh = Mesh::new(points, resolution, &triangles);
        let Some(chosen) = simplifier.choose(&mesh, surplus.div_ceil(2).saturating_mul(reach)) else { break };
        let left = simplifier.apply(&mesh, &chosen, &mut parts, surplus);
        let is_slow = 8 * (triangles.len() - left.len()) < surplus;
        reach = if is_slow { reach.saturating_mul(2) } else { 1 };
        triangles = left;
    }
    triangles
}

impl Simplifier {
    /// Collapses that can be made together and are about as cheap as the one of this rank, the cheapest first. It is
    /// `None` if no collapse is left.
    fn choose(&mut self, mesh: &Mesh, rank: usize) -> Option<Vec<Collapse>> {
        parallel::update(&mut self.best, |vertex, best| {
            if self.is_stale[vertex] {
                let is_barred = |to| self.barred.contains(&[vertex as u32, to]);
                *best = mesh.best_collapse(vertex as u32, &self.quadrics[vertex], is_barred);
            }
        });
        self.is_stale.fill(false);
        let offers =
            (0..).zip(&self.best).filter_map(|(from, best)| best.map(|(cost, to)| (cost, Collapse { from, to })));
        let mut offers: Vec<_> = offers.collect();
        parallel::sort_unstable_by(&mut offers, &|a, b| a.0.total_cmp(&b.0).then(a.1.from.cmp(&b.1.from)));
        let last = (rank - 1).min(offers.len().checked_sub(1)? / 2);
        // What costs nothing, as on the flat sides of a part, must all go before any corner does.
        let gap = (offers.len() / 1000..last).find(|&at| offers[at + 1].0 > 1000.0 * offers[at].0);
        let limit = 1.5 * offers[gap.unwrap_or(last)].0;

        let (mut is_pinned, mut claimed, mut chosen) = (vec![false; self.best.len()], FxHashSet::default(), Vec::new());
        for (_, collapse @ Collapse { from, to }) in offers.into_iter().take_while(|offer| offer.0 <= limit) {
            if is_pinned[from as usize] {
                continue;
            }
            // Two collapses must not make the same edge, nor close in on one triangle or edge from both sides.
            let mut claims: Vec<_> = mesh.new_neighbours(from, to).map(|it| [to.min(it), to.max(it), ABSENT]).collect();
            if claims.is_empty() {
                let outline = distinct(mesh.neighbours(from));
                claims.push([outline[0], outline[1], outline.get(2).copied().unwrap_or(ABSENT)]);
            }
            if claims.iter().any(|claim| claimed.contains(claim)) {
                continue;
            }
            claimed.extend(claims);
            for neighbour in mesh.neighbours(from) {
                is_pinned[neighbour as usize] = true;
            }
            chosen.push(collapse);
        }
        // A collapse two steps away may have made an edge that this one would make again.
        let is_allowed = parallel::tabulate(chosen.len(), |at| mesh.may_collapse(chosen[at].from, chosen[at].to));
        for (collapse, _) in chosen.iter().zip(&is_allowed).filter(|(_, is_allowed)| !**is_allowed) {
            self.is_stale[collapse.from as usize] = true;
        }
        Some(chosen.into_iter().zip(is_allowed).filter(|(_, is_allowed)| *is_allowed).map(|it| it.0).collect())
    }

    /// Makes those of the collapses that cause no intersection, until `surplus` triangles have gone.
    fn apply(&mut self, mesh: &Mesh, chosen: &[Collapse], parts: &mut Parts, surplus: usize) -> Vec<Triangle> {
        let (is_refused, is_intersecting) = self.find_intersections(mesh, chosen);
        let mut triangles: Vec<Option<Triangle>> = mesh.triangles.iter().copied().map(Some).collect();
        let (mut gone, mut is_intersecting) = (0, is_intersecting.into_iter());
        for (&Collapse { from, to }, is_refused) in chosen.iter().zip(is_refused) {
            let new: Vec<_> = mesh.collapsed(from, to).zip(is_intersecting.by_ref()).collect();
            if is_refused || gone >= surplus {
                continue;
            }
            if !parts.try_collapse(mesh, from, to) {
                self.bar(Collapse { from, to });
                continue;
            }
            gone += mesh.ring(from).len() - new.len();
            for &index in mesh.ring(from) {
                triangles[index as usize] = None;
            }
            for ((index, triangle), is_intersecting) in new {
                triangles[index as usize] = Some(Triangle { is_intersecting, ..triangle });
            }
            let moved = self.quadrics[from as usize];
            self.quadrics[to as usize].absorb(moved, mesh.points[to as usize] - mesh.points[from as usize]);
            for vertex in mesh.neighbours(from).chain([from]) {
                self.is_stale[vertex as usize] = true;
            }
        }
        triangles.into_iter().flatten().collect()
    }

    fn bar(&mut self, Collapse { from, to }: Collapse) {
        self.barred.insert([from, to]);
        self.is_stale[from as usize] = true;
    }

    /// Whether each collapse is refused, and whether each new triangle intersects. New triangles are tested against the
    /// old ones and each other, so any choice of the collapses that pass is safe. Faces that crossed may go on doing so.
    fn find_intersections(&mut self, mesh: &Mesh, chosen: &[Collapse]) -> (Vec<bool>, Vec<bool>) {
        let first_new = mesh.triangles.len();
        let mut corners: Vec<_> = mesh.triangles.iter().map(|triangle| triangle.vertices).collect();
        let mut owners = vec![ABSENT; first_new];
        for (owner, &Collapse { from, to }) in (0..).zip(chosen) {
            for &index in mesh.ring(from) {
                owners[index as usize] = owner;
            }
            corners.extend(mesh.collapsed(from, to).map(|(_, triangle)| triangle.vertices));
            owners.resize(corners.len(), owner);
        }
        let is_exempt = &|earlier: u32, later: u32| {
            (earlier as usize) < first_new && owners[earlier as usize] == owners[later as usize]
        };
        let (mut is_refused, mut is_intersecting) = (vec![false; chosen.len()], vec![false; corners.len()]);
        for [earlier, later] in
            (Search { points: mesh.points, triangles: &corners, first_new, is_exempt }).pairs(&|_| ())
        {
            let (earlier, later) = (earlier as usize, later as usize);
            let has_crossed = |owner: u32| mesh.round(chosen[owner as usize].from).any(|it| it.is_intersecting);
            if has_crossed(owners[later]) && (earlier < first_new || has_crossed(owners[earlier])) {
                (is_intersecting[earlier], is_intersecting[later]) = (true, true);
            } else {
                is_refused[owners[later] as usize] = true;
                self.bar(chosen[owners[later] as usize]);
            }
        }
        (is_refused, is_intersecting.split_off(first_new))
    }
}
