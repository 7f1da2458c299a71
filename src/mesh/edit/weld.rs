//! Merges vertices that lie close together, by a spatial hash.

use glam::{DVec3, Vec3};
use rustc_hash::FxHashMap;

use crate::mesh::geometry::coincident::first_equal;
use crate::model::{ABSENT, Corner, ElementKind, Elements, List, Model};

impl Model {
    /// Merges each vertex into the first kept one that is closer than `epsilon` along every axis, and returns how
    /// many went. With an epsilon of 0, equal vertices merge.
    ///
    /// The kept vertices stay in order. Texture coordinates and normals are untouched, so seams and sharp edges stay,
    /// and vertices of different colours do not merge. Faces and lines that collapse are removed.
    #[doc(alias = "glmWeld")]
    pub fn weld(&mut self, epsilon: f32) -> usize {
        let point = |index| self.precise_position(index) - self.origin;
        let targets = targets(self.positions.len(), point, &self.vertex_kinds(), epsilon);
        self.written.retain(List::Positions, |index| targets[index] as usize == index);
        let mut is_kept = targets.iter().enumerate().map(|(index, &target)| target as usize == index);
        self.precise.retain(|_| is_kept.next() == Some(true));
        self.extras.retain_vertices(|index| targets[index] as usize == index);
        let mut new_indices = Vec::with_capacity(targets.len());
        let mut kept = 0;
        for (index, &target) in targets.iter().enumerate() {
            if target as usize != index {
                new_indices.push(new_indices[target as usize]);
                continue;
            }
            new_indices.push(kept as u32);
            self.positions[kept] = self.positions[index];
            if let Some(&color) = self.colors.get(index) {
                self.colors[kept] = color;
            }
            kept += 1;
        }
        self.positions.truncate(kept);
        self.colors.truncate(if self.colors.iter().take(kept).all(|color| color.is_nan()) { 0 } else { kept });

        for list in [&mut self.faces, &mut self.lines, &mut self.points] {
            for index in list.positions.iter_mut() {
                *index = new_indices[*index as usize];
            }
        }
        for index in self.control_net.as_flattened_mut().iter_mut() {
            *index = new_indices[*index as usize];
        }
        for kind in [ElementKind::Face, ElementKind::Line] {
            self.rewrite_elements(kind, without_repeats(kind));
        }
        self.tidy_runs();
        targets.len() - kept
    }

    /// For each vertex, a number that it shares with those of the same colour, alpha and weight.
    fn vertex_kinds(&self) -> Vec<u32> {
        let mut kinds = FxHashMap::default();
        let kind = |index| {
            let color = self.color(index).map(|color| (color + 0.0).to_array().map(f32::to_bits));
            let row = self.written.row(List::Positions, index);
            let weight_or_alpha = if matches!(row.len(), 4 | 7) { row[row.len() - 1] } else { 1.0 };
            let next = kinds.len() as u32;
            *kinds.entry((color, weight_or_alpha.to_bits())).or_insert(next)
        };
        (0..self.positions.len()).map(kind).collect()
    }
}

/// Copies an element less the corners that repeat the one before, if it is still a face or a line then.
fn without_repeats(kind: ElementKind) -> impl FnMut(&Elements, usize, &mut Elements) {
    let mut corners: Vec<Corner> = Vec::new();
    move |old, element, new| {
        corners.clear();
        corners.extend(old.slots(element).map(|slot| old.corner(slot)));
        corners.dedup_by_key(|corner| corner.position);
        if kind == ElementKind::Face && corners[0].position == corners[corners.len() - 1].position {
            corners.pop();
        }
        if corners.len() >= kind.min_corners() {
            new.push(corners.iter().copied());
        }
    }
}

/// For each point, the index of the one that [`Model::weld`] would merge it into; its own if it is kept.
pub fn weld_targets(points: &[Vec3], epsilon: f32) -> Vec<u32> {
    if epsilon.is_nan() || epsilon <= 0.0 {
        return first_equal(points);
    }
    targets(points.len(), |index| points[index].as_dvec3(), &vec![0; points.len()], epsilon)
}

/// Only points of one kind merge.
pub(crate) fn targets(count: usize, point: impl Fn(usize) -> DVec3, kinds: &[u32], epsilon: f32) -> Vec<u32> {
    let bits = |point: DVec3| (point + 0.0).to_array().map(|coordinate| coordinate.to_bits().rotate_left(28));
    let mut newest: FxHashMap<([u64; 3], u32), u32> = FxHashMap::default();
    if epsilon.is_nan() || epsilon <= 0.0 {
        let first = |index: usize| match point(index) {
            damaged if damaged.is_nan() => index as u32,
            here => *newest.entry((bits(here), kinds[index])).or_insert(index as u32),
        };
        return (0..count).map(first).collect();
    }
    // Kept points are an epsilon apart, so a cell holds 512 at most; on a surface, a few. Most points are far enough
    // from its walls to need only one or two cells searched.
    let reach = f64::from(epsilon.min(f32::MAX));
    let cell_of = |point: DVec3| (point / (8.0 * reach) + 0.5).floor();
    let mut older = vec![ABSENT; count];
    let target = |index: usize| {
        // Cells are named by floats, which no epsilon is too small for.
        let (here, key) = (point(index), |cell| (bits(cell), kinds[index]));
        if !here.is_finite() {
            return index as u32;
        }
        let (low, high) = (cell_of(here - reach), cell_of(here + reach));
        let straddled = low.cmpne(high).bitmask();
        let mut first = index as u32;
        for side in (0..8).filter(|side| side & !straddled == 0) {
            let cell = DVec3::select(glam::BVec3::new(side & 1 != 0, side & 2 != 0, side & 4 != 0), high, low);
            let mut link = newest.get(&key(cell)).copied().unwrap_or(ABSENT);
            while link != ABSENT {
                if (point(link as usize) - here).as_vec3().abs().max_element() < epsilon {
                    first = first.min(link);
                }
                link = older[link as usize];
            }
        }
        if first == index as u32 {
            older[index] = newest.insert(key(cell_of(here)), first).unwrap_or(ABSENT);
        }
        first
    };
    (0..count).map(target).collect()
}
