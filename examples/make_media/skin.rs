//! Surfaces stretched over rings of points.

use glam::Vec3;
use indexmap::IndexSet;
use wavelist::model::{Material, Model};

/// A quad that folds by more than this is split, because readers disagree on which diagonal to fold it along.
const MAX_QUAD_FOLD_DEGREES: f32 = 8.0;

/// Skins a run of equally long rings, each counter-clockwise when seen from the next.
///
/// `paint(ring, side)` picks the material of the face that starts at that point of that ring. Equal points become
/// one vertex, so a ring that is collapsed to a point or a line closes the end.
pub fn loft(rings: &[Vec<Vec3>], paint: impl Fn(usize, usize) -> &'static Material) -> Model {
    let closed: Vec<Vec<Vec3>> = rings.iter().map(|ring| [ring, &ring[..1]].concat()).collect();
    sheet(&closed, paint)
}

/// As [`loft`], but the last point of each ring is not joined to its first.
pub fn sheet(rings: &[Vec<Vec3>], paint: impl Fn(usize, usize) -> &'static Material) -> Model {
    let mut distinct = IndexSet::new();
    // Adding zero turns -0.0 into 0.0, so that the two have the same bits.
    let mut weld = |&point: &Vec3| distinct.insert_full((point + 0.0).to_array().map(f32::to_bits)).0;
    let rings: Vec<Vec<usize>> = rings.iter().map(|ring| ring.iter().map(&mut weld).collect()).collect();
    let points: Vec<Vec3> = distinct.into_iter().map(|bits| bits.map(f32::from_bits).into()).collect();

    let mut faces = Vec::new();
    for (ring, (near, far)) in rings.iter().zip(&rings[1..]).enumerate() {
        for side in 0..near.len() - 1 {
            let mut corners = vec![near[side], near[side + 1], far[side + 1], far[side]];
            corners.dedup();
            if corners.first() == corners.last() {
                corners.pop();
            }
            faces.extend(flat_pieces(corners, &points).into_iter().map(|piece| (paint(ring, side), piece)));
        }
    }
    // The file then switches material less often.
    faces.sort_by_key(|(material, _)| material.name());

    let mut builder = Model::builder();
    for point in points {
        builder.position(point);
    }
    for (material, corners) in faces {
        builder.material(material).face(corners);
    }
    builder.build().expect("the rings are finite")
}

fn flat_pieces(corners: Vec<usize>, points: &[Vec3]) -> Vec<Vec<usize>> {
    let [a, b, c, d] = corners[..] else { return if corners.len() == 3 { vec![corners] } else { Vec::new() } };
    let length = |from: usize, to: usize| points[from].distance(points[to]);
    let halves = if length(a, c) <= length(b, d) { [[a, b, c], [a, c, d]] } else { [[a, b, d], [b, c, d]] };
    let [first, second] = halves.map(|[a, b, c]| (points[b] - points[a]).cross(points[c] - points[a]));
    let folds = first.angle_between(second) > MAX_QUAD_FOLD_DEGREES.to_radians();
    if folds { halves.map(Vec::from).into() } else { vec![corners] }
}
