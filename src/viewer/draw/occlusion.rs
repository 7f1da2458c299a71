//! Ambient occlusion from the depth buffer, after McGuire and others' Alchemy estimator (2011).
//!
//! It runs on the processor, for a resting view only. That is alike on every driver, and costs a software renderer
//! less than compiling and running the shaders would.

use glam::{IVec2, Mat4, Vec2, Vec3};
use rayon::prelude::*;

/// For each point. The sixteen points of a tile look in different directions, and a blur then pools them.
const SAMPLES: usize = 10;
const TILE: usize = 4;
/// How far a point looks, as a share of the picture's shorter side.
const REACH: f32 = 0.11;
/// What rises less than this sine above a surface is taken to be its own next facet.
const BIAS: f32 = 0.17;
const GAIN: f32 = 4.2;
/// A larger picture is worked out at every second or third pixel.
const MAX_POINTS: usize = 1 << 20;

/// A grey for each point of a grid over a part of the picture, to multiply its colours by.
pub struct Shade {
    /// In pixels from the bottom left.
    pub corners: [Vec2; 2],
    pub size: [u32; 2],
    pub greys: Vec<[u8; 4]>,
}

/// The part of the picture that has depths, with an empty point all round.
struct Grid {
    width: usize,
    /// The eye's z at each point, and NaN where nothing is drawn.
    depths: Vec<f32>,
    /// Where the first point is, and the step to the next, at a `w` of 1.
    start: Vec2,
    step: Vec2,
    /// `w` is this times z, plus that.
    perspective: [f32; 2],
}

impl Grid {
    #[inline]
    fn w(&self, depth: f32) -> f32 {
        self.perspective[0] * depth + self.perspective[1]
    }

    #[inline]
    fn point(&self, at: IVec2) -> Vec3 {
        let index = (at.y as usize).wrapping_mul(self.width).wrapping_add(at.x as usize);
        let depth = self.depths.get(index).filter(|_| (at.x as usize) < self.width).map_or(f32::NAN, |&depth| depth);
        ((self.start + self.step * at.as_vec2()) * self.w(depth)).extend(depth)
    }

    /// How much of the sky a point sees, from 0 to 1.
    #[inline]
    fn openness(&self, at: IVec2, offsets: &[IVec2; SAMPLES], reach: f32) -> f32 {
        let center = self.point(at);
        // At an edge, one of two neighbours lies on another surface.
        let along = |step: IVec2| {
            let (ahead, behind) = (self.point(at + step) - center, center - self.point(at - step));
            if ahead.z.abs() < behind.z.abs() || behind.z.is_nan() { ahead } else { behind }
        };
        let normal = along(IVec2::X).cross(along(IVec2::Y)).normalize_or(Vec3::Z);
        let nearness = (1.6 * reach * self.step.y * self.w(center.z)).powi(2).recip();
        let hidden = offsets.iter().map(|&offset| {
            let towards = self.point(at + offset) - center;
            let squared = towards.length_squared();
            (normal.dot(towards) / squared.sqrt() - BIAS).max(0.0) * (1.0 - squared * nearness).max(0.0)
        });
        (1.0 - GAIN / SAMPLES as f32 * hidden.sum::<f32>()).max(0.0)
    }

    /// The mean over one tile's length, of the points on the same surface.
    fn blurred(&self, values: &[f32], stride: usize) -> Vec<f32> {
        let mean = |at: usize| {
            let depth = self.depths[at];
            if depth.is_nan() {
                return 1.0;
            }
            let (tolerance, mut sum, mut total) = (8.0 * self.step.y * self.w(depth), 0.0, 0.0);
            for (place, weight) in [0.5, 1.0, 1.0, 1.0, 0.5].into_iter().enumerate() {
                let other = (at + place * stride).wrapping_sub(2 * stride);
                if self.depths.get(other).is_some_and(|other| (other - depth).abs() <= tolerance) {
                    (sum, total) = (sum + weight * values[other], total + weight);
                }
            }
            sum / total
        };
        (0..values.len()).into_par_iter().with_min_len(1 << 13).map(mean).collect()
    }
}

/// `depths` are those of a picture of this width, bottom row first. It is `None` if nothing is drawn.
pub fn shade(depths: &[u32], width: usize, projection: Mat4, strength: f32) -> Option<Shade> {
    let is_drawn = |depth: &u32| depth >> 8 != u32::MAX >> 8;
    let span = |row: &[u32]| Some((row.iter().position(is_drawn)?, row.iter().rposition(is_drawn)?));
    let spans = depths.chunks(width.max(1)).zip(0..).filter_map(|(row, y)| Some((span(row)?, y)));
    let boxes = spans.map(|((first, last), y)| (IVec2::new(first as i32, y), IVec2::new(last as i32, y)));
    let (min, max) = boxes.reduce(|all, row| (all.0.min(row.0), all.1.max(row.1)))?;
    let picture = IVec2::new(width as i32, (depths.len() / width) as i32);
    let spacing = ((max - min + 1).as_vec2().element_product() / MAX_POINTS as f32).sqrt().ceil() as i32;
    let (first, size) = (min - spacing, (max - min) / spacing + 3);

    let Mat4 { x_axis, y_axis, z_axis, w_axis } = projection;
    let depth_at = |pixel: IVec2| {
        let is_inside = pixel.cmpge(IVec2::ZERO).all() && pixel.cmplt(picture).all();
        let depth = is_inside.then(|| depths[pixel.y as usize * width + pixel.x as usize]).filter(is_drawn);
        let clip = depth.map_or(f32::NAN, |depth| (depth >> 8) as f32 / (1 << 23) as f32 - 1.0);
        (w_axis.z - clip * w_axis.w) / (clip * z_axis.w - z_axis.z)
    };
    let half_view = Vec2::new(x_axis.x, y_axis.y).recip();
    let grid = Grid {
        width: size.x as usize,
        depths: each_point(size, |at| depth_at(first + at * spacing)),
        start: ((first.as_vec2() + 0.5) / picture.as_vec2() * 2.0 - 1.0) * half_view,
        step: 2.0 * spacing as f32 / picture.as_vec2() * half_view,
        perspective: [z_axis.w, w_axis.w],
    };

    let reach = REACH * picture.min_element() as f32 / spacing as f32;
    let offsets = spiral(reach);
    let open = each_point(size, |at| {
        // The pattern keeps to the picture, so it does not jump with the model's outline.
        let [x, y] = (at + first.div_euclid(IVec2::splat(spacing))).to_array().map(|it| it as usize % TILE);
        let is_empty = grid.depths[at.y as usize * grid.width + at.x as usize].is_nan();
        if is_empty { 1.0 } else { grid.openness(at, &offsets[y * TILE + x], reach) }
    });
    let open = grid.blurred(&grid.blurred(&open, 1), grid.width);
    // The colours are no longer linear.
    let grey = |open: f32| (255.0 * (1.0 - 0.9 * strength * (1.0 - open)).max(0.0).sqrt() + 0.5) as u8;
    let corner = first.as_vec2() + 0.5 - 0.5 * spacing as f32;
    Some(Shade {
        corners: [corner, corner + (size * spacing).as_vec2()],
        size: size.as_uvec2().into(),
        greys: open.par_iter().with_min_len(1 << 13).map(|&open| [grey(open); 4]).collect(),
    })
}

fn each_point(size: IVec2, value: impl Fn(IVec2) -> f32 + Sync) -> Vec<f32> {
    let mut values = vec![0.0; size.element_product() as usize];
    values.par_chunks_mut(size.x as usize).enumerate().for_each(|(y, row)| {
        for (place, x) in row.iter_mut().zip(0..) {
            *place = value(IVec2::new(x, y as i32));
        }
    });
    values
}

/// Where each point of a tile looks: all round, and more often near than far.
fn spiral(reach: f32) -> [[IVec2; SAMPLES]; TILE * TILE] {
    const GOLDEN_ANGLE: f32 = 2.399_963;

    std::array::from_fn(|point| {
        std::array::from_fn(|sample| {
            let turn = GOLDEN_ANGLE * sample as f32 + std::f32::consts::TAU * point as f32 / 16.0;
            let share = (sample as f32 + ((point * 7) % 16) as f32 / 16.0) / SAMPLES as f32;
            (Vec2::from_angle(turn) * (1.5 + reach * share * share.sqrt())).round().as_ivec2()
        })
    })
}
