//! The loops of open edges.

use rustc_hash::FxHashMap;

use crate::mesh::geometry::loops::loops;
use crate::mesh::topology::connectivity::Connectivity;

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
