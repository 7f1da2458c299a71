//! The loops of open edges.

use rustc_hash::FxHashMap;

use crate::model::loops::loops;
use crate::model::soundness::topology::Topology;

/// The vertices of each loop, and the slot of each open edge by its ends in either order.
pub fn rims_of(topology: &Topology) -> (Vec<Vec<u32>>, FxHashMap<[u32; 2], u32>) {
    let edges: Vec<_> = topology.open.iter().map(|&slot| topology.ends(slot)).collect();
    let slots =
        edges.iter().zip(&topology.open).flat_map(|(&[from, to], &slot)| [([from, to], slot), ([to, from], slot)]);
    (loops(&edges), slots.collect())
}

pub fn edges_of(rim: &[u32]) -> impl Iterator<Item = [u32; 2]> {
    rim.iter().zip(rim.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}
