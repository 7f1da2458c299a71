//! Keeps a small part that lies far off from making the whole model too small to see.

use glam::IVec3;
use rustc_hash::FxHashMap;

use crate::mesh::geometry::area::fan_area;
use crate::model::{Bounds, Model};

/// Faces with this share of the square of the diagonal fill some hundreds of pixels.
const VISIBLE_AREA: f64 = 1e-3;

/// Space is searched in cells, this many to the diagonal.
const CELLS: f64 = 32.0;

/// If the framed vertices would show as mere specks, which of them make the largest speck.
pub fn main_part(model: &Model, is_framed: &[bool]) -> Option<Vec<bool>> {
    let point = |index: u32| model.positions()[index as usize].as_dvec3();
    let extent = |chosen: &[bool]| {
        let bounds = Bounds::of(model.positions().iter().zip(chosen).filter(|it| *it.1).map(|it| *it.0))?;
        Some((bounds.min().as_dvec3(), bounds.max().as_dvec3().distance(bounds.min().as_dvec3())))
    };
    let (corner, diagonal) = extent(is_framed).filter(|(_, diagonal)| *diagonal > 0.0)?;
    let is_in = |corners: &&[u32]| corners.iter().all(|&index| is_framed[index as usize]);
    let area = |face: &[u32]| fan_area(face.iter().map(|&index| point(index)));
    let length = |line: &[u32]| line.windows(2).map(|ends| point(ends[0]).distance(point(ends[1]))).sum::<f64>();
    let [faces, lines] = [model.faces(), model.lines()].map(|list| list.iter().map(|it| it.positions()).filter(is_in));
    if passes(faces.clone().map(area), VISIBLE_AREA * diagonal * diagonal) || passes(lines.map(length), diagonal / 4.0)
    {
        return None;
    }

    // A face that reaches from one speck to another counts for neither.
    let cell_of = |index: u32| ((point(index) - corner) / diagonal * CELLS).as_ivec3();
    let is_near = |index: u32, cell: IVec3| (cell_of(index) - cell).abs().max_element() <= 1;
    let mut weights: FxHashMap<IVec3, f64> = FxHashMap::default();
    let mut weigh = |index: u32, weight: f64| *weights.entry(cell_of(index)).or_default() += weight;
    for face in faces.filter(|face| face.iter().all(|&index| is_near(index, cell_of(face[0])))) {
        weigh(face[0], area(face));
    }
    if model.faces().is_empty() {
        for index in (0..is_framed.len() as u32).filter(|&index| is_framed[index as usize]) {
            weigh(index, 1.0);
        }
    }
    let (&heaviest, _) = weights.iter().max_by(|a, b| a.1.total_cmp(b.1))?;
    let held: f64 =
        weights.iter().filter(|(cell, _)| (**cell - heaviest).abs().max_element() <= 1).map(|it| it.1).sum();
    let part: Vec<bool> =
        (0..).zip(is_framed).map(|(index, &is_framed)| is_framed && is_near(index, heaviest)).collect();
    let size = extent(&part)?.1;
    (3.0 * held >= weights.values().sum() && size > 0.0 && size < diagonal / CELLS).then_some(part)
}

/// Whether the sizes add up to `least`. For most models the first few do.
fn passes(mut sizes: impl Iterator<Item = f64>, least: f64) -> bool {
    sizes.try_fold(0.0, |sum, size| Some(sum + size).filter(|&sum| sum < least)).is_none()
}
