//! Changes to a whole model: its place and size, its winding, its normals, its polygons and its texture coordinates.

use std::f32::consts::PI;

use glam::{Affine3A, DVec3, Quat, Vec2, Vec3};
use rustc_hash::FxHashMap;

use crate::mesh::Normals;
use crate::mesh::triangulate::Triangulator;
use crate::model::{ABSENT, ElementKind, List, Model};

impl Model {
    /// Width, height and depth; zero for a model with no vertices.
    #[doc(alias = "glmDimensions")]
    pub fn dimensions(&self) -> Vec3 {
        self.bounds().map_or(Vec3::ZERO, |bounds| bounds.size())
    }

    /// Centres the model on zero and scales it to just fit from -1 to 1. Returns the scale, which is 1 for a model
    /// with no size.
    #[doc(alias = "glmUnitize")]
    pub fn unitize(&mut self) -> f32 {
        let Some(bounds) = self.bounds() else { return 1.0 };
        let (mut min, mut max) = (bounds.min().as_dvec3(), bounds.max().as_dvec3());
        if self.needs_doubles() || self.origin != DVec3::ZERO {
            let positions = self.precise_positions();
            let usable = positions.iter().filter(|position| !position.is_nan());
            (min, max) = usable.fold((DVec3::MAX, DVec3::MIN), |(min, max), &it| (min.min(it), max.max(it)));
        }
        let (center, size) = (min.midpoint(max), (max - min).max_element());
        let scale = if size > 0.0 { 2.0 / size } else { 1.0 };
        if !self.move_precisely(DVec3::ZERO, |position| (position - min - (max - min) / 2.0) * scale) {
            self.move_vertices(|_, position| ((position.as_dvec3() - center) * scale).as_vec3());
        }
        scale as f32
    }

    /// Scales the model about the zero of the file's coordinates. Normals are untouched.
    #[doc(alias = "glmScale")]
    pub fn scale(&mut self, factor: f32) {
        // Far from zero, the difference between 25.4 and the nearest `f32` shows.
        let wide = crate::model::widened(factor);
        if !(factor.is_finite() && self.move_precisely(self.origin * wide, |position| position * wide)) {
            self.move_vertices(|_, position| position * factor);
        }
    }

    /// Moves the model.
    pub fn translate(&mut self, offset: impl Into<Vec3>) {
        let offset = offset.into();
        let wide = DVec3::from(offset.to_array().map(crate::model::widened));
        if !(offset.is_finite() && self.move_precisely(self.origin, |position| position + wide)) {
            self.move_vertices(|_, position| position + offset);
        }
    }

    /// Turns the model and its normals about the zero of the file's coordinates, by a unit quaternion.
    pub fn rotate(&mut self, rotation: Quat) {
        let rotation = rotation.as_dquat();
        let turn = |vector: Vec3| (rotation * vector.as_dvec3()).as_vec3();
        if !(rotation.is_finite() && self.move_precisely(rotation * self.origin, |position| rotation * position)) {
            self.move_vertices(|_, position| turn(position));
        }
        for normal in self.normals.iter_mut() {
            *normal = turn(*normal);
        }
    }

    /// Transforms the model and its normals, in the file's coordinates. After a mirroring, faces still point outwards.
    pub fn transform(&mut self, transform: Affine3A) {
        let wide = transform.as_daffine3();
        let origin = if self.origin == DVec3::ZERO { DVec3::ZERO } else { wide.transform_point3(self.origin) };
        if !(wide.is_finite() && self.move_precisely(origin, |position| wide.transform_point3(position))) {
            self.move_vertices(|_, position| transform.transform_point3(position));
        }
        let for_normals = wide.matrix3.inverse().transpose();
        for normal in &mut self.normals {
            let turned = (for_normals * normal.as_dvec3()).try_normalize();
            *normal = turned.map_or(*normal, |turned| turned.as_vec3());
        }
        if wide.matrix3.determinant() < 0.0 {
            self.turn_faces_over();
        }
    }

    /// Gives each vertex a new position, from its index and its old one. Normals are untouched.
    ///
    /// A vertex whose new position is not finite stays where it is, and a damaged one stays damaged.
    pub fn move_vertices(&mut self, mut new_position: impl FnMut(usize, Vec3) -> Vec3) {
        self.forget_derived();
        for (index, position) in self.positions.iter_mut().enumerate().filter(|(_, position)| !position.is_nan()) {
            let moved = new_position(index, *position);
            if moved.is_finite() && moved != *position {
                *position = moved;
                if let Some(precise) = self.precise.get_mut(index) {
                    *precise = self.origin + moved.as_dvec3();
                }
            }
        }
    }

    /// Turns every face over, and reverses the normals to match. Each face keeps its first corner, and so is still
    /// cut into the same triangles.
    #[doc(alias = "glmReverseWinding")]
    pub fn reverse_winding(&mut self) {
        self.turn_faces_over();
        for normal in self.normals.iter_mut() {
            *normal = Vec3::ZERO - *normal;
        }
    }

    fn turn_faces_over(&mut self) {
        self.forget_derived();
        for face in 0..self.faces.len() {
            self.turn_face_over(face);
        }
    }

    pub(crate) fn turn_face_over(&mut self, face: usize) {
        let slots = self.faces.slots(face);
        for indices in [&mut self.faces.positions, &mut self.faces.texcoords, &mut self.faces.normals] {
            if let Some([_, others @ ..]) = indices.get_mut(slots.clone()) {
                others.reverse();
            }
        }
    }

    /// Replaces the model's normals, so that each corner of each face has one; [`Normals::None`] removes them.
    ///
    /// A point cloud has no faces to derive normals from, so its own can only be removed.
    #[doc(alias = "glmVertexNormals")]
    pub fn set_normals(&mut self, normals: Normals) {
        if self.faces.is_empty() && normals != Normals::None {
            return;
        }
        let (mut values, mut indices) = (Vec::new(), Vec::new());
        if let Some(derived) = self.corner_normals(normals, false) {
            let mut places = FxHashMap::default();
            let mut renumbered = vec![ABSENT; derived.values.len()];
            indices.extend(derived.indices.iter().map(|&index| {
                let (value, new_index) = (derived.values[index as usize], &mut renumbered[index as usize]);
                if *new_index == ABSENT {
                    *new_index = *places.entry(value.to_array().map(f32::to_bits)).or_insert_with(|| {
                        values.push(value);
                        values.len() as u32 - 1
                    });
                }
                *new_index
            }));
        }
        self.forget_derived();
        (self.normals, self.faces.normals) = (values, indices);
        (self.lines.normals, self.points.normals) = Default::default();
    }

    /// Replaces each polygon by its [`triangles`](Self::triangles), less those that only make up the number.
    pub fn triangulate(&mut self) {
        let positions = self.canonical_positions().into_owned();
        let mut triangulator = Triangulator::default();
        self.rewrite_elements(ElementKind::Face, |old, face, new| {
            let slots = old.slots(face);
            for triangle in triangulator.cut(&positions, &old.positions[slots.clone()]) {
                if triangle[0] != triangle[1] {
                    new.push(triangle.map(|corner| old.corner(slots.start + corner as usize)));
                }
            }
        });
        self.tidy_runs();
    }
}

impl Model {
    /// Replaces the texture coordinates by a view from above: s runs along x and t along z.
    ///
    /// The model's centre maps to (0.5, 0.5), and its longest side to a length of 1.
    #[doc(alias = "glmLinearTexture")]
    pub fn set_linear_texcoords(&mut self) {
        let Some(bounds) = self.bounds() else { return };
        let (center, side) = (bounds.center(), bounds.size().max_element().max(f32::MIN_POSITIVE));
        let project = |position: &Vec3| Vec2::new(position.x - center.x, position.z - center.z) / side + 0.5;
        self.written.retain(List::Texcoords, |_| false);
        self.texcoords = self.positions.iter().map(project).collect();
        for list in [&mut self.faces, &mut self.lines, &mut self.points] {
            list.texcoords.clone_from(&list.positions);
        }
    }

    /// Replaces the texture coordinates by the direction of each corner's normal, as GLM maps it: t is its angle from
    /// +x and s its angle from the plane y = 0 about that axis, each over 180 degrees.
    ///
    /// Corners without a normal first get the one that [`Normals::File`] would draw them with.
    #[doc(alias = "glmSpheremapTexture")]
    pub fn set_sphere_texcoords(&mut self) {
        self.set_normals(Normals::File);
        let project =
            |normal: &Vec3| Vec2::new(normal.y.atan2(normal.z.abs()) / PI + 0.5, normal.x.clamp(-1.0, 1.0).acos() / PI);
        self.written.retain(List::Texcoords, |_| false);
        self.texcoords = self.normals.iter().map(project).collect();
        self.faces.texcoords.clone_from(&self.faces.normals);
        (self.lines.texcoords, self.points.texcoords) = Default::default();
    }
}
