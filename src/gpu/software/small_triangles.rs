//! Small-triangle culling: finds the triangles that lie between samples, which is most of those in a dense model.
//!
//! They draw nothing in any state, but a software renderer takes some twenty times as long to find that out. Every
//! test errs towards drawing.

use glam::{Mat4, Vec3, Vec3A, Vec3Swizzles, Vec4, Vec4Swizzles};

/// In samples. It allows for the renderer's rounding of corners, which is to 1/256 in llvmpipe.
const MARGIN: f32 = 1.0 / 128.0;

/// A triangle whose bounds hold more samples is not tested against each.
const MAX_SAMPLES_TESTED: u32 = 4;

/// Where the four samples of a pixel are from its centre, in x and in y, and how far at most.
const PATTERN: [Vec4; 2] = [Vec4::new(-0.125, 0.375, -0.375, 0.125), Vec4::new(-0.375, -0.125, 0.125, 0.375)];
const PATTERN_REACH: f32 = 0.375;

/// Projects triangles as the renderer will, to find those that cover no sample.
pub struct SmallTriangleCuller {
    /// To x and y in samples, whose centres are at whole numbers, and z as the depth buffer has it.
    transform: Mat4,
    /// For each coordinate of a position, and for 1, the most that rounding adds to x or y for each unit of its size.
    errors: Vec4,
    /// The first sample past the viewport.
    end: Vec4,
    is_multisampled: bool,
}

/// Where a triangle may draw.
#[derive(Clone, Copy)]
pub struct Footprint {
    /// The first column and row of samples.
    pub min: [u16; 2],
    /// The first column and row past them.
    pub max: [u16; 2],
    /// The least depth, from 0 to 1 within the view.
    pub nearest: f32,
    /// Positive if it winds counter-clockwise. It is not finite for one that reaches behind the eye.
    pub winding: f32,
}

impl Footprint {
    pub fn samples(&self) -> u32 {
        u32::from(self.max[0].saturating_sub(self.min[0])) * u32::from(self.max[1].saturating_sub(self.min[1]))
    }
}

impl SmallTriangleCuller {
    /// The viewport is this many samples wide and high. If it is multisampled, each stands for a pixel with four of
    /// its own, in the standard pattern.
    pub fn new([width, height]: [f32; 2], projection: Mat4, modelview: Mat4, is_multisampled: bool) -> Self {
        let half = Vec3::new(width, height, 1.0) / 2.0;
        let viewport = Mat4::from_translation(half + Vec3::new(-0.5, -0.5, 0.0)) * Mat4::from_scale(half);
        let sizes = viewport.abs() * projection.abs() * modelview.abs();
        Self {
            transform: viewport * projection * modelview,
            errors: 4.0 * f32::EPSILON * sizes.row(0).max(sizes.row(1)),
            end: Vec4::new(width, height, 0.0, 0.0).ceil(),
            is_multisampled,
        }
    }

    /// A position's x, y and depth, and how far the renderer's x and y may be from ours. It is NaN behind the eye.
    #[inline]
    pub fn project(&self, position: Vec3) -> Vec4 {
        let position = position.extend(1.0);
        let clip = self.transform * position;
        let point = clip.with_w(self.errors.dot(position.abs())) / clip.w + Vec4::W * MARGIN;
        if clip.w > 0.0 { point } else { Vec4::NAN }
    }

    /// `None` if the triangle with these [projected](Self::project) corners covers no sample.
    #[inline]
    pub fn footprint(&self, [a, b, c]: [Vec4; 3]) -> Option<Footprint> {
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        // Casts are quicker than `floor`. They leave out the samples to the left of the window and below it.
        let next_sample = |place: Vec4| {
            let [x, y, ..] = (place + 1.0).max(Vec4::ZERO).min(self.end).to_array();
            [x as u16, y as u16]
        };
        let (margin, winding) = (high.w, (b - a).xy().perp_dot((c - a).xy()));
        let reach = if self.is_multisampled { margin + PATTERN_REACH } else { margin };
        let (min, max) = (next_sample(low - reach), next_sample(high + reach));
        let footprint = Footprint { min, max, nearest: low.z, winding };
        let may_cover = |column: u16, row: u16| {
            if self.is_multisampled {
                return may_cover_pattern([a, b, c], Vec4::new(column.into(), row.into(), 0.0, 0.0), margin);
            }
            // Each vector has one coordinate of all three corners.
            let (x, y) = (Vec3A::new(a.x, b.x, c.x) - f32::from(column), Vec3A::new(a.y, b.y, c.y) - f32::from(row));
            let (sides, reach) = (x * y.yzx() - y * x.yzx(), x.abs() + y.abs() + margin);
            let tolerance = margin * (reach + reach.yzx());
            !(sides.cmpgt(tolerance).any() && sides.cmplt(-tolerance).any())
        };
        let may_draw = !winding.is_finite()
            || footprint.samples() > MAX_SAMPLES_TESTED
            || (min[1]..max[1]).any(|row| (min[0]..max[0]).any(|column| may_cover(column, row)));
        may_draw.then_some(footprint)
    }
}

/// Each vector has one quantity for all four samples of the pixel.
#[inline]
fn may_cover_pattern([a, b, c]: [Vec4; 3], pixel: Vec4, margin: f32) -> bool {
    let from_samples = |corner: Vec4| ((corner - pixel).xxxx() - PATTERN[0], (corner - pixel).yyyy() - PATTERN[1]);
    let (a, b, c) = (from_samples(a), from_samples(b), from_samples(c));
    let side = |(x, y): (Vec4, Vec4), (next_x, next_y): (Vec4, Vec4)| {
        let tolerance = margin * (x.abs() + y.abs() + next_x.abs() + next_y.abs() + 2.0 * margin);
        let side = x * next_y - y * next_x;
        (side.cmpgt(tolerance), side.cmplt(-tolerance))
    };
    let (ab, bc, ca) = (side(a, b), side(b, c), side(c, a));
    !((ab.0 | bc.0 | ca.0) & (ab.1 | bc.1 | ca.1)).all()
}
