//! Vertices that have been through the vertex stage on the processor.

use glam::{Vec3, Vec4};

use super::geometry::Geometry;
use super::vertex::{Current, UNITS};

/// A vertex that has been transformed and lit.
#[derive(Clone, Copy)]
pub(crate) struct Finished {
    pub clip: Vec4,
    pub color: Vec4,
    pub secondary: Vec3,
    pub texcoords: [Vec4; UNITS],
    /// Along the view.
    pub distance: f32,
}

impl Finished {
    pub const INITIAL: Self =
        Self { clip: Vec4::W, color: Vec4::ONE, secondary: Vec3::ZERO, texcoords: [Vec4::W; UNITS], distance: 0.0 };

    /// Either end is exact.
    pub(super) fn lerp(&self, other: &Self, share: f32) -> Self {
        Self::blend([self, other, other], Vec3::new(1.0 - share, share, 0.0))
    }

    pub(super) fn blend([a, b, c]: [&Self; 3], weights: Vec3) -> Self {
        macro_rules! blend {
            ($($field:tt)+) => { a.$($field)+ * weights.x + b.$($field)+ * weights.y + c.$($field)+ * weights.z };
        }
        Self {
            clip: blend!(clip),
            color: blend!(color),
            secondary: blend!(secondary),
            texcoords: std::array::from_fn(|unit| blend!(texcoords[unit])),
            distance: blend!(distance),
        }
    }

    /// In the form that a shader for finished vertices takes.
    pub(super) fn add_to(&self, geometry: &mut Geometry) {
        let mut values = Current { normal: self.secondary.into(), color: self.color.into(), ..Current::INITIAL };
        for unit in 0..UNITS {
            values.set_texcoord_of(unit, self.texcoords[unit]);
        }
        values.extra.fog_distance = self.distance;
        geometry.push(self.clip, &values);
    }
}

/// The raster position.
#[derive(Clone, Copy)]
pub(crate) struct RasterPos {
    /// With the w that it had in clip space.
    pub window: Vec4,
    pub vertex: Finished,
    pub is_valid: bool,
}

impl RasterPos {
    pub const INITIAL: Self = Self { window: Vec4::W, vertex: Finished::INITIAL, is_valid: true };
}
