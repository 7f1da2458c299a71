//! Polygon meshes and the ways to build and combine them.

use std::collections::HashMap;

use glam::{Affine3A, Vec2, Vec3};

use crate::material::Material;

/// A quad that folds by more than this is split, because readers disagree on which diagonal to fold it along.
const MAX_QUAD_FOLD_DEGREES: f32 = 8.0;

/// A named mesh. A model is a list of these.
pub struct Group {
    pub name: &'static str,
    pub mesh: Mesh,
}

#[derive(Clone, Copy)]
pub struct Corner {
    /// An index into [`Mesh::positions`].
    pub position: usize,
    pub uv: Option<Vec2>,
}

#[derive(Clone)]
pub struct Face {
    /// Counter-clockwise, seen from outside.
    pub corners: Vec<Corner>,
    pub material: &'static Material,
}

#[derive(Clone, Default)]
pub struct Mesh {
    pub positions: Vec<Vec3>,
    pub faces: Vec<Face>,
}

impl Mesh {
    /// Skins a run of equally long rings, each counter-clockwise when seen from the next.
    ///
    /// `paint(ring, side)` picks the material of the face that starts at that point of that ring. Equal points
    /// become one vertex, so a ring that is collapsed to a point or a line closes the end.
    pub fn loft(rings: &[Vec<Vec3>], paint: impl Fn(usize, usize) -> &'static Material) -> Self {
        let closed: Vec<Vec<Vec3>> = rings.iter().map(|ring| [ring, &ring[..1]].concat()).collect();
        Self::sheet(&closed, paint)
    }

    /// As [`loft`](Self::loft), but the last point of each ring is not joined to its first.
    pub fn sheet(rings: &[Vec<Vec3>], paint: impl Fn(usize, usize) -> &'static Material) -> Self {
        let mut mesh = Self::default();
        let mut known = HashMap::new();
        let mut weld = |&point: &Vec3| {
            // Adding zero turns -0.0 into 0.0, so that the two have the same bits.
            *known.entry((point + 0.0).to_array().map(f32::to_bits)).or_insert_with(|| {
                mesh.positions.push(point);
                mesh.positions.len() - 1
            })
        };
        let rings: Vec<Vec<usize>> = rings.iter().map(|ring| ring.iter().map(&mut weld).collect()).collect();

        for (ring, (near, far)) in rings.iter().zip(&rings[1..]).enumerate() {
            for side in 0..near.len() - 1 {
                let next = side + 1;
                let mut corners = vec![near[side], near[next], far[next], far[side]];
                corners.dedup();
                if corners.first() == corners.last() {
                    corners.pop();
                }
                match corners[..] {
                    [a, b, c, d] => mesh.add_quad([a, b, c, d], paint(ring, side)),
                    [_, _, _] => mesh.add_face(&corners, paint(ring, side)),
                    _ => {}
                }
            }
        }
        mesh
    }

    fn add_quad(&mut self, [a, b, c, d]: [usize; 4], material: &'static Material) {
        let length = |from: usize, to: usize| self.positions[from].distance(self.positions[to]);
        let halves = if length(a, c) <= length(b, d) { [[a, b, c], [a, c, d]] } else { [[a, b, d], [b, c, d]] };
        let [first, second] = halves.map(|half| area_vector(&half.map(|index| self.positions[index])));
        if first.angle_between(second) > MAX_QUAD_FOLD_DEGREES.to_radians() {
            halves.iter().for_each(|half| self.add_face(half, material));
        } else {
            self.add_face(&[a, b, c, d], material);
        }
    }

    fn add_face(&mut self, positions: &[usize], material: &'static Material) {
        let corners = positions.iter().map(|&position| Corner { position, uv: None }).collect();
        self.faces.push(Face { corners, material });
    }

    /// Adds another mesh, which keeps its own vertices.
    pub fn add(&mut self, mut other: Self) {
        for corner in other.faces.iter_mut().flat_map(|face| &mut face.corners) {
            corner.position += self.positions.len();
        }
        self.positions.append(&mut other.positions);
        self.faces.append(&mut other.faces);
    }

    /// Faces still point outwards after a transform that reflects.
    pub fn transformed(mut self, transform: Affine3A) -> Self {
        for position in &mut self.positions {
            *position = transform.transform_point3(*position);
        }
        if transform.matrix3.determinant() < 0.0 {
            self.faces.iter_mut().for_each(|face| face.corners.reverse());
        }
        self
    }

    pub fn at(self, offset: Vec3) -> Self {
        self.transformed(Affine3A::from_translation(offset))
    }

    /// Half a turn about the y axis.
    pub fn turned_round(self) -> Self {
        self.transformed(Affine3A::from_scale(Vec3::new(-1.0, 1.0, -1.0)))
    }

    /// The reflection in the plane x = 0.
    pub fn mirrored(self) -> Self {
        self.transformed(Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0)))
    }

    pub fn with_mirror_image(self) -> Self {
        Self::from_iter([self.clone(), self.mirrored()])
    }
}

impl FromIterator<Mesh> for Mesh {
    fn from_iter<Parts: IntoIterator<Item = Mesh>>(parts: Parts) -> Self {
        let mut whole = Self::default();
        parts.into_iter().for_each(|part| whole.add(part));
        whole
    }
}

/// The normal of a counter-clockwise polygon, scaled by its area.
pub fn area_vector(polygon: &[Vec3]) -> Vec3 {
    polygon[1..].windows(2).map(|edge| (edge[0] - polygon[0]).cross(edge[1] - polygon[0]) / 2.0).sum()
}
