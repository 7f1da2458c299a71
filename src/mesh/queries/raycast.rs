//! Where a ray meets a model, through a bounding volume hierarchy.

use std::borrow::Borrow;

use glam::{DVec3, Vec2, Vec3};
use obvhs::ray::{Ray, RayHit};

use crate::mesh::Triangle;
use crate::mesh::geometry::area::{area_vector, unit};
use crate::mesh::geometry::bvh::Bvh;
use crate::model::Model;

/// Casts rays at the faces of a model, from either side.
///
/// It holds the model in any way that can lend it: `&Model`, `Model` or `Arc<Model>`.
pub struct RayCaster<M> {
    model: M,
    targets: Targets,
}

/// Where a ray met a face. Coordinates are relative to the model's origin.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// How far along the ray, in lengths of its direction.
    pub distance: f32,
    /// The index in [`Model::faces`].
    pub face: usize,
    /// The triangle of that face.
    pub triangle: Triangle,
    /// The index in [`Model::groups`] of the face's first group. [`Model::part_of_face`] leads to the others.
    pub group: usize,
    /// The index in [`Model::materials`].
    pub material: Option<usize>,
    /// The weights of the triangle's corners, which sum to 1.
    pub barycentric: Vec3,
    /// The point.
    pub position: Vec3,
    /// The unit normal, interpolated if the triangle's corners have normals, and otherwise the face's own.
    pub normal: Vec3,
    /// The texture coordinate, if the triangle's corners have them.
    pub texcoord: Option<Vec2>,
}

impl<M: Borrow<Model>> RayCaster<M> {
    /// Builds the hierarchy.
    pub fn new(model: M) -> Self {
        Self { targets: Targets::new(model.borrow()), model }
    }

    /// The model.
    pub fn model(&self) -> &Model {
        self.model.borrow()
    }

    /// The first face that a ray meets.
    pub fn cast(&self, origin: impl Into<Vec3>, direction: impl Into<Vec3>) -> Option<Hit> {
        self.cast_where(origin, direction, |_| true)
    }

    /// The first hit that `accept` agrees to, as when some groups are hidden.
    pub fn cast_where(
        &self,
        origin: impl Into<Vec3>,
        direction: impl Into<Vec3>,
        mut accept: impl FnMut(&Hit) -> bool,
    ) -> Option<Hit> {
        self.targets.cast(self.model(), origin.into().as_dvec3(), direction.into().as_dvec3(), &mut accept)
    }
}

/// As [`RayCaster::cast_where`], by trying every triangle. For a few rays that is far quicker than a hierarchy.
#[cfg(feature = "viewer")]
pub(crate) fn cast_once(model: &Model, origin: DVec3, direction: DVec3, accept: impl Fn(&Hit) -> bool) -> Option<Hit> {
    let hits = model.triangles().filter_map(|triangle| {
        let (distance, weights) = intersect(origin, direction, points(model, &triangle))?;
        describe(model, &triangle, distance, weights)
    });
    hits.filter(accept).min_by(|a, b| a.distance.total_cmp(&b.distance))
}

struct Targets {
    triangles: Vec<Triangle>,
    tree: Bvh,
}

/// Added round each box, so that rounding lets no ray past one that it grazes.
const MARGIN: f32 = 2e-6;

impl Targets {
    fn new(model: &Model) -> Self {
        let triangles: Vec<Triangle> = model.triangles().collect();
        let corners: Vec<_> =
            triangles.iter().map(|triangle| triangle.corners().map(|corner| corner.position)).collect();
        Self { tree: Bvh::new(&model.positions, &corners, MARGIN), triangles }
    }

    fn cast(
        &self,
        model: &Model,
        origin: DVec3,
        direction: DVec3,
        accept: &mut dyn FnMut(&Hit) -> bool,
    ) -> Option<Hit> {
        let heading = direction.try_normalize().filter(|_| origin.is_finite() && !self.triangles.is_empty())?;
        // Start beside the model, however far away the ray does.
        let start = (origin - self.tree.center) * self.tree.scale;
        let skipped = (-start.dot(heading) - 1.0).max(0.0);
        let start = Some(start + heading * skipped).filter(|start| start.length() < 2.0)?;

        let mut nearest: Option<Hit> = None;
        let ray = Ray::new_inf(start.as_vec3a(), heading.as_vec3a());
        self.tree.bvh.ray_traverse(ray, &mut RayHit::none(), |_, place| {
            let triangle = &self.triangles[self.tree.bvh.primitive_indices[place] as usize];
            let crossing = intersect(origin, direction, points(model, triangle));
            let crossing = crossing.filter(|&(distance, _)| nearest.is_none_or(|hit| (distance as f32) < hit.distance));
            match crossing
                .and_then(|(distance, weights)| describe(model, triangle, distance, weights))
                .filter(|hit| accept(hit))
            {
                Some(hit) => {
                    (f64::from(nearest.insert(hit).distance) * direction.length() * self.tree.scale - skipped) as f32
                        + MARGIN
                }
                None => f32::INFINITY,
            }
        });
        nearest
    }
}

fn points(model: &Model, triangle: &Triangle) -> [DVec3; 3] {
    triangle.corners().map(|corner| model.positions[corner.position()].as_dvec3())
}

/// The distance and barycentric weights at which a ray crosses a triangle (Möller and Trumbore, 1997).
pub(crate) fn intersect(origin: DVec3, direction: DVec3, [a, b, c]: [DVec3; 3]) -> Option<(f64, DVec3)> {
    /// Lets a ray along a shared edge hit both triangles rather than neither.
    const OVERLAP: f64 = 1e-9;

    let (first, second, offset) = (b - a, c - a, origin - a);
    let (across, along) = (direction.cross(second), offset.cross(first));
    let [distance, u, v] =
        [second.dot(along), offset.dot(across), direction.dot(along)].map(|it| it / first.dot(across));
    let weights = DVec3::new(1.0 - u - v, u, v);
    (distance >= 0.0 && weights.cmpge(DVec3::splat(-OVERLAP)).all()).then_some((distance, weights))
}

fn describe(model: &Model, triangle: &Triangle, distance: f64, weights: DVec3) -> Option<Hit> {
    let (face, barycentric) = (triangle.face(), weights.as_vec3());
    let part = model.part_of_face(face)?;
    let weighted = || triangle.corners().into_iter().zip(barycentric.to_array());
    let normal = weighted().map(|(corner, weight)| Some(unit(model.normals[corner.normal()?].as_dvec3()) * weight));
    let flat = || unit(area_vector(&model.positions, &model.faces.positions[model.faces.slots(face)]));
    let [a, b, c] = points(model, triangle);
    Some(Hit {
        distance: distance as f32,
        face,
        triangle: *triangle,
        group: part.groups()[0],
        material: part.material(),
        barycentric,
        position: (a * weights.x + b * weights.y + c * weights.z).as_vec3(),
        normal: normal.sum::<Option<Vec3>>().and_then(Vec3::try_normalize).unwrap_or_else(flat),
        texcoord: weighted().map(|(corner, weight)| Some(model.texcoords[corner.texcoord()?] * weight)).sum(),
    })
}
