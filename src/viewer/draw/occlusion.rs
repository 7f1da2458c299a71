//! Ambient occlusion from the depth buffer, after McGuire and others' Alchemy estimator (2011). A point cloud has no
//! surface for that, and gets Boucheny's eye-dome lighting (2009).
//!
//! It runs on the processor, for a resting view only. That is alike on every driver, and costs a software renderer
//! less than compiling and running the shaders would.

use glam::{IVec2, Mat4, Vec2, Vec3, Vec4};

use super::stage;
use crate::legacy::{BlendFactor, Context, Error, PixelFormat};
use crate::parallel;
use crate::viewer::scene::Scene;
use crate::viewer::view::panes::{Area, Pane};

/// For each point. The sixteen points of a tile look in different directions, and a blur then pools them.
const SAMPLES: usize = 12;
const TILE: usize = 4;
/// How far a point looks, as a share of the picture's shorter side.
const REACH: f32 = 0.11;
/// What rises less than this sine above a surface is taken to be its own next facet.
const BIAS: f32 = 0.17;
const GAIN: f32 = 4.2;
/// A larger picture is worked out at every second or third pixel.
const MAX_POINTS: usize = 1 << 20;

/// How far a point of a cloud looks, as shares of the picture's shorter side, and how much each ring darkens it.
const DOME_RINGS: [(f32, f32); 3] = [(0.003, 0.5), (0.009, 0.55), (0.025, 0.45)];
/// The light that is left for the farthest point of a cloud.
const FARTHEST_LIGHT: f32 = 0.6;

/// How depths become shade.
#[derive(Clone, Copy, PartialEq)]
pub enum Method {
    Alchemy,
    EyeDome,
}

impl Method {
    pub fn of(scene: &Scene, pane: Pane) -> Self {
        let is_cloud = scene.model(pane.side.model()).is_some_and(|loaded| loaded.model.is_point_cloud());
        if is_cloud { Self::EyeDome } else { Self::Alchemy }
    }
}

/// Four places round a point, which are worked on together.
struct Samples {
    offsets: [IVec2; 4],
    /// The same, at a `w` of 1.
    x: Vec4,
    y: Vec4,
}

/// A grey for each point of a grid over a part of the picture, to multiply its colours by.
pub struct Shade {
    /// In pixels from the bottom left.
    corners: [Vec2; 2],
    size: [u32; 2],
    greys: Vec<[u8; 4]>,
}

impl Shade {
    /// Rectangles that hold all that is not white, in texture coordinates. Blending the rest would be wasted.
    fn dark_parts(&self) -> Vec<[Vec2; 2]> {
        const SIDE: usize = 32;

        let [width, height] = self.size.map(|side| side as usize);
        let (white, mut parts) = ([[u8::MAX; 4]; SIDE + 2], Vec::<[[usize; 2]; 2]>::new());
        for (bottom, left) in (0..height).step_by(SIDE).flat_map(|y| (0..width).step_by(SIDE).map(move |x| (y, x))) {
            let end @ [right, top] = [(left + SIDE).min(width), (bottom + SIDE).min(height)];
            // Filtering reaches one texel farther.
            let columns = left.saturating_sub(1)..(right + 1).min(width);
            let is_white = |row: usize| self.greys[row * width..][columns.clone()] == white[..columns.len()];
            match parts.last_mut() {
                _ if (bottom.saturating_sub(1)..(top + 1).min(height)).all(is_white) => {}
                Some([_, last_end]) if *last_end == [left, top] => *last_end = end,
                _ => parts.push([[left, bottom], end]),
            }
        }
        let share = |[x, y]: [usize; 2]| Vec2::new(x as f32 / width as f32, y as f32 / height as f32);
        parts.into_iter().map(|part| part.map(share)).collect()
    }

    /// Darkens what has been drawn in a view.
    pub fn draw(&self, gl: &mut Context, view: Area) -> Result<(), Error> {
        use BlendFactor::{One, SrcColor, Zero};

        let parts = self.dark_parts();
        if parts.is_empty() {
            return Ok(());
        }
        let texture =
            gl.tex_image_2d(self.size, PixelFormat::Rgba, self.greys.as_flattened(), stage::plain_options())?;
        stage::cover_parts(gl, view, self.corners, &parts, &texture, [Zero, SrcColor, Zero, One])
    }
}

/// The depths of the part of a view that its models can reach. Reading them is slow, so the rest is left.
pub struct Depths {
    /// Bottom row first.
    values: Vec<u32>,
    width: usize,
    /// In pixels from the bottom left of the view.
    corner: IVec2,
    view_size: IVec2,
}

impl Depths {
    pub fn read(gl: &mut Context, scene: &Scene, pane: Pane) -> Result<Self, Error> {
        let (camera, view_size) = (scene.state.camera, pane.view.size().as_ivec2());
        let (mut min, mut max) = (Vec2::ONE, Vec2::NEG_ONE);
        for loaded in scene.shown_models() {
            let to_clip = camera.projection(pane.aspect()) * camera.view() * scene.placement(loaded);
            for corner in loaded.bounds.iter().flat_map(|bounds| bounds.corners()) {
                let clip = to_clip * corner.extend(1.0);
                let place = Vec2::new(clip.x, clip.y) / clip.w;
                // A box that reaches behind the eye may show anywhere.
                (min, max) = if clip.w > 0.0 { (min.min(place), max.max(place)) } else { (Vec2::NEG_ONE, Vec2::ONE) };
            }
        }
        // A point is drawn wider than its place.
        let pixel = |place: Vec2| ((place + 1.0) / 2.0 * pane.size()).as_ivec2().clamp(IVec2::ZERO, view_size);
        let (corner, (x, y, ..)) = (pixel(min - 0.03), pane.view.for_gl());
        let size = pixel(max + 0.03) - corner;
        let area = [x + corner.x, y + corner.y, size.x, size.y];
        let values = if size.min_element() > 0 { gl.read_depths(area)? } else { Vec::new() };
        Ok(Self { values, width: size.x.max(1) as usize, corner, view_size })
    }
}

/// The part of the picture that has depths, with two empty points all round.
struct Grid {
    width: usize,
    height: usize,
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
    fn depth(&self, x: i32, y: i32) -> f32 {
        let (x, y) = (x as usize, y as usize);
        if x < self.width && y < self.height { self.depths[y * self.width + x] } else { f32::NAN }
    }

    fn samples(&self, offsets: [IVec2; 4]) -> Samples {
        let [x, y] = [0, 1].map(|axis| Vec4::from(offsets.map(|offset| offset[axis] as f32)) * self.step[axis]);
        Samples { offsets, x, y }
    }

    #[inline]
    fn depths_round(&self, x: i32, y: i32, Samples { offsets: [a, b, c, d], .. }: &Samples) -> Vec4 {
        Vec4::new(
            self.depth(x + a.x, y + a.y),
            self.depth(x + b.x, y + b.y),
            self.depth(x + c.x, y + c.y),
            self.depth(x + d.x, y + d.y),
        )
    }

    /// How much of the sky a point sees, from 0 to 1.
    #[inline]
    fn openness(&self, x: i32, y: i32, depth: f32, samples: &[Samples], reach: f32) -> f32 {
        let (place, w) = (self.start + self.step * Vec2::new(x as f32, y as f32), self.w(depth));
        // At an edge, one of two neighbours lies on another surface.
        let slope = |behind: f32, ahead: f32| {
            let (ahead, behind) = (ahead - depth, depth - behind);
            if ahead.abs() < behind.abs() || behind.is_nan() { ahead } else { behind }
        };
        let ray = (place * self.perspective[0]).extend(1.0);
        let across = Vec3::new(self.step.x * w, 0.0, 0.0) + ray * slope(self.depth(x - 1, y), self.depth(x + 1, y));
        let up = Vec3::new(0.0, self.step.y * w, 0.0) + ray * slope(self.depth(x, y - 1), self.depth(x, y + 1));
        let normal = across.cross(up).normalize_or(Vec3::Z);
        let (range, mut hidden) = (1.6 * reach * self.step.y * w, Vec4::ZERO);
        for samples in samples {
            let to_z = self.depths_round(x, y, samples) - depth;
            let their_w = to_z * self.perspective[0] + w;
            let (to_x, to_y) = (samples.x * their_w + to_z * ray.x, samples.y * their_w + to_z * ray.y);
            let squared = to_x * to_x + to_y * to_y + to_z * to_z;
            let rise = (to_x * normal.x + to_y * normal.y + to_z * normal.z) / squared.sqrt() - BIAS;
            hidden += positive(rise) * positive(1.0 - squared / (range * range));
        }
        (1.0 - GAIN / SAMPLES as f32 * hidden.element_sum()).max(0.0)
    }

    fn alchemy(&self, first: IVec2, reach: f32) -> Vec<f32> {
        let pattern = spiral(reach)
            .map(|offsets| offsets.as_chunks().0.iter().map(|&offsets| self.samples(offsets)).collect::<Vec<_>>());
        let open = self.each_drawn(|x, y, depth| {
            // The pattern keeps to the picture, so it does not jump with the model's outline.
            let tile = (y + first.y) as usize % TILE * TILE + (x + first.x) as usize % TILE;
            self.openness(x, y, depth, &pattern[tile], reach)
        });
        self.blurred(&self.blurred(&open, 1), self.width)
    }

    /// A point is the darker the more its neighbours stand out before it, and the farther off it is.
    fn eye_dome(&self, shorter_side: f32) -> Vec<f32> {
        let ring = |&(share, weight): &(f32, f32)| {
            let radius = (share * shorter_side).max(1.0);
            [0.0, 0.5].map(|start| {
                let angles = [0.0, 1.0, 2.0, 3.0].map(|quarter| (start + quarter) * std::f32::consts::FRAC_PI_2);
                let offsets = angles.map(|angle| (Vec2::from_angle(angle) * radius).round().as_ivec2());
                (self.samples(offsets), radius * self.step.y, weight / 8.0)
            })
        };
        let rings: Vec<_> = DOME_RINGS.iter().flat_map(ring).collect();
        let (far, near) = self.depths.iter().fold((f32::MAX, f32::MIN), |(far, near), &it| (far.min(it), near.max(it)));
        // A flat cloud that faces the camera has only noise for a range.
        let dimming = (1.0 - FARTHEST_LIGHT) / (near - far).max(0.5);
        self.each_drawn(|x, y, depth| {
            let mut hidden = Vec4::ZERO;
            for (samples, radius, weight) in &rings {
                let rise = positive(self.depths_round(x, y, samples) - depth);
                hidden += rise / (rise + 1.5 * radius * self.w(depth)) * *weight;
            }
            // It levels off, or each gap between points would be a black speck.
            let hidden = hidden.element_sum();
            (1.0 + 2.0 * hidden * (1.0 + 2.0 * hidden)).recip().max(0.2) * (1.0 - dimming * (near - depth))
        })
    }

    /// The mean over one tile's length, of the points on the same surface.
    fn blurred(&self, values: &[f32], stride: usize) -> Vec<f32> {
        let depths = &self.depths[..];
        self.each_drawn(|x, y, depth| {
            let at = y as usize * self.width + x as usize;
            let round =
                |all: &[f32]| Vec4::new(all[at - 2 * stride], all[at - stride], all[at + stride], all[at + 2 * stride]);
            let is_same = (round(depths) - depth).abs().cmple(Vec4::splat(8.0 * self.step.y * self.w(depth)));
            let weights = Vec4::select(is_same, Vec4::new(0.5, 1.0, 1.0, 0.5), Vec4::ZERO);
            (values[at] + weights.dot(round(values))) / (1.0 + weights.element_sum())
        })
    }

    /// A value for each point from its place and depth, and 1 where nothing is drawn.
    fn each_drawn(&self, value: impl Fn(i32, i32, f32) -> f32 + Sync) -> Vec<f32> {
        let mut values = vec![1.0; self.depths.len()];
        parallel::map(values.chunks_mut(self.width).enumerate(), |(y, row)| {
            for (x, &depth) in self.depths[y * self.width..][..self.width].iter().enumerate() {
                if !depth.is_nan() {
                    row[x] = value(x as i32, y as i32, depth);
                }
            }
        });
        values
    }
}

/// 0 in place of what is negative or NaN. What `max` makes of NaN depends on the processor.
#[inline]
fn positive(values: Vec4) -> Vec4 {
    Vec4::select(values.cmpgt(Vec4::ZERO), values, Vec4::ZERO)
}

/// It is `None` if nothing is drawn.
pub fn shade(read: &Depths, projection: Mat4, method: Method, strength: f32) -> Option<Shade> {
    let (depths, width, picture) = (&read.values[..], read.width, read.view_size);
    let is_drawn = |depth: &u32| depth >> 8 != u32::MAX >> 8;
    let span = |row: &[u32]| Some((row.iter().position(is_drawn)?, row.iter().rposition(is_drawn)?));
    let spans = depths.chunks(width).zip(0..).filter_map(|(row, y)| Some((span(row)?, y)));
    let boxes = spans.map(|((first, last), y)| (IVec2::new(first as i32, y), IVec2::new(last as i32, y)));
    let (min, max) = boxes.reduce(|all, row| (all.0.min(row.0), all.1.max(row.1)))?;
    let spacing = ((max - min + 1).as_vec2().element_product() / MAX_POINTS as f32).sqrt().ceil() as i32;
    let (first, size) = (read.corner + min - 2 * spacing, (max - min) / spacing + 5);

    let Mat4 { x_axis, y_axis, z_axis, w_axis } = projection;
    let mut eye_depths = vec![f32::NAN; size.element_product() as usize];
    parallel::map(eye_depths.chunks_mut(size.x as usize).skip(2).take(size.y as usize - 4).enumerate(), |(y, row)| {
        let drawn = &depths[(min.y as usize + y * spacing as usize) * width..][min.x as usize..=max.x as usize];
        for x in 0..row.len() - 4 {
            let depth = drawn[x * spacing as usize];
            if is_drawn(&depth) {
                let clip = (depth >> 8) as f32 / (1 << 23) as f32 - 1.0;
                row[x + 2] = (w_axis.z - clip * w_axis.w) / (clip * z_axis.w - z_axis.z);
            }
        }
    });
    let half_view = Vec2::new(x_axis.x, y_axis.y).recip();
    let grid = Grid {
        width: size.x as usize,
        height: size.y as usize,
        depths: eye_depths,
        start: ((first.as_vec2() + 0.5) / picture.as_vec2() * 2.0 - 1.0) * half_view,
        step: 2.0 * spacing as f32 / picture.as_vec2() * half_view,
        perspective: [z_axis.w, w_axis.w],
    };

    let shorter_side = picture.min_element() as f32 / spacing as f32;
    let open = match method {
        Method::Alchemy => grid.alchemy(first.div_euclid(IVec2::splat(spacing)), REACH * shorter_side),
        Method::EyeDome => grid.eye_dome(shorter_side),
    };
    // The colours are no longer linear.
    let grey = |open: f32| (255.0 * (1.0 - 0.9 * strength * (1.0 - open)).max(0.0).sqrt() + 0.5) as u8;
    let corner = first.as_vec2() + 0.5 - 0.5 * spacing as f32;
    Some(Shade {
        corners: [corner, corner + (size * spacing).as_vec2()],
        size: size.as_uvec2().into(),
        greys: open.iter().map(|&open| if open < 1.0 { [grey(open); 4] } else { [u8::MAX; 4] }).collect(),
    })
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
