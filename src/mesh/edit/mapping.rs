//! Generated texture coordinates.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};

use crate::mesh::Normals;
use crate::model::{List, Model};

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
