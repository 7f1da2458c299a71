//! The loops of open edges, and which of them bound one hole together, as at the open end of a tube.

use glam::DVec3;
use rustc_hash::FxHashMap;

use crate::mesh::geometry::area::area_vector;
use crate::mesh::geometry::loops::loops;
use crate::mesh::topology::connectivity::Connectivity;

/// Rims are looked up by their place along this, since models seldom have a row of holes across it.
const SLANT: DVec3 = DVec3::new(0.48, 0.6, 0.64);

/// As a share of a rim's width. Any looser, and the eyes of a mask would be joined to its edge.
const FLATNESS: f64 = 1e-3;

/// The vertices of each loop, and the slot of each open edge by its ends in either order.
pub fn rims_of(connectivity: &Connectivity) -> (Vec<Vec<u32>>, FxHashMap<[u32; 2], u32>) {
    let edges: Vec<_> = connectivity.open.iter().map(|&slot| connectivity.ends(slot)).collect();
    let slots =
        edges.iter().zip(&connectivity.open).flat_map(|(&[from, to], &slot)| [([from, to], slot), ([to, from], slot)]);
    (loops(&edges), slots.collect())
}

pub fn edges_of(rim: &[u32]) -> impl Iterator<Item = [u32; 2]> {
    rim.iter().zip(rim.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// For each hole its outer rim, and then those that lie inside that, in its plane, and run the other way.
pub fn holes(points: &[DVec3], rims: Vec<Vec<u32>>) -> Vec<Vec<Vec<u32>>> {
    let point = |vertex: &u32| points[*vertex as usize];
    let areas: Vec<DVec3> = rims.iter().map(|rim| area_vector(points, rim)).collect();
    let mut places: Vec<(f64, usize)> = rims.iter().map(|rim| point(&rim[0]).dot(SLANT)).zip(0..).collect();
    places.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut by_size: Vec<usize> = (0..rims.len()).collect();
    by_size.sort_by(|&a, &b| areas[b].length().total_cmp(&areas[a].length()));

    // Each rim belongs to the smallest round it, unless that is itself an inner one.
    let mut owners: Vec<usize> = (0..rims.len()).collect();
    for outer in by_size {
        let (rim, normal, size) = (&rims[outer], areas[outer].normalize_or_zero(), areas[outer].length());
        let is_level = |vertex: &u32| (point(vertex) - point(&rim[0])).dot(normal).abs() <= FLATNESS * size.sqrt();
        if !rim.iter().all(is_level) {
            continue;
        }
        let reach = rim.iter().map(|vertex| point(vertex).dot(SLANT));
        let [first, end] = [reach.clone().fold(f64::MAX, f64::min), reach.fold(f64::MIN, f64::max)]
            .map(|limit| places.partition_point(|place| place.0 < limit));
        for &(_, inner) in &places[first..end] {
            if areas[inner].length() < size
                && rims[inner].iter().all(is_level)
                && surrounds(rim.iter().map(point), normal, point(&rims[inner][0]))
            {
                let is_island = owners[outer] == outer && areas[inner].dot(normal) < 0.0;
                owners[inner] = if is_island { outer } else { inner };
            }
        }
    }
    let mut holes = vec![Vec::new(); rims.len()];
    let (outers, inners): (Vec<_>, Vec<_>) = rims.into_iter().enumerate().partition(|(at, _)| owners[*at] == *at);
    for (at, rim) in outers.into_iter().chain(inners) {
        holes[owners[at]].push(rim);
    }
    holes.retain(|rims| !rims.is_empty());
    holes
}

/// Whether a ray from the point, as seen along the normal, crosses the outline an odd number of times.
fn surrounds(outline: impl Iterator<Item = DVec3> + Clone, normal: DVec3, point: DVec3) -> bool {
    let (across, along) = normal.any_orthonormal_pair();
    let flat = outline.map(|corner| [across, along].map(|axis| (corner - point).dot(axis)));
    let crosses = |([x, y], [next_x, next_y]): &([f64; 2], [f64; 2])| {
        (*y > 0.0) != (*next_y > 0.0) && (x * next_y > y * next_x) == (next_y > y)
    };
    flat.clone().zip(flat.cycle().skip(1)).filter(crosses).count() % 2 == 1
}
