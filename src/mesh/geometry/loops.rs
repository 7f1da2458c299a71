//! Joins edges into closed loops.

use rustc_hash::FxHashMap;

/// The vertices of each loop, running the way that most of its edges do. No loop passes a vertex twice, and edges that
/// lead nowhere are left out.
pub(crate) fn loops(edges: &[[u32; 2]]) -> Vec<Vec<u32>> {
    walk(edges, &[(1, false), (0, true)])
}

/// As [`loops`], following each edge only from its first end to its second.
#[cfg(feature = "viewer")]
pub(crate) fn directed_loops(edges: &[[u32; 2]]) -> Vec<Vec<u32>> {
    walk(edges, &[(0, true)])
}

/// `entries` are the ends at which an edge may be entered, each with whether that is its first.
fn walk(edges: &[[u32; 2]], entries: &[(usize, bool)]) -> Vec<Vec<u32>> {
    // For each vertex, its edges and whether they leave it. Those that do are last, and so are taken first.
    let mut ways: FxHashMap<u32, Vec<(usize, bool)>> = FxHashMap::default();
    for &(end, is_leaving) in entries {
        for (edge, ends) in edges.iter().enumerate() {
            ways.entry(ends[end]).or_default().push((edge, is_leaving));
        }
    }
    let (mut is_taken, mut found) = (vec![false; edges.len()], Vec::new());
    // The path so far, with whether each vertex was reached along its edge, and where on it each vertex is.
    let (mut path, mut places) = (Vec::<(u32, bool)>::new(), FxHashMap::<u32, usize>::default());
    for &[start, _] in edges {
        path.push((start, true));
        places.insert(start, 0);
        while let Some(&(here, _)) = path.last() {
            let Some((edge, is_along)) = ways.get_mut(&here).and_then(Vec::pop) else {
                places.remove(&here);
                path.pop();
                continue;
            };
            if std::mem::replace(&mut is_taken[edge], true) {
                continue;
            }
            let next = edges[edge][usize::from(is_along)];
            let place = *places.entry(next).or_insert(path.len());
            path.push((next, is_along));
            if place + 1 < path.len() {
                let steps = path.split_off(place + 1);
                for step in steps[..steps.len() - 1].iter() {
                    places.remove(&step.0);
                }
                let mut vertices: Vec<u32> = steps.iter().map(|step| step.0).collect();
                if 2 * steps.iter().filter(|step| step.1).count() < steps.len() {
                    vertices.reverse();
                }
                found.push(vertices);
            }
        }
    }
    found
}
