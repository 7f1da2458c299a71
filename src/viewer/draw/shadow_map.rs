//! How much of the sky a model hides from each point of the ground under it.
//!
//! The model's underside is rasterised into a height field. What lies below each of a few heights is then blurred, the
//! more the higher it is, so the shadow is dark and sharp where the model touches and soft where it hovers. The map
//! does not depend on the camera, and is made on the processor, so it needs no shader and no second pass of the model.

use std::sync::Arc;

use glam::{Mat4, Vec2, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};

use crate::mesh::triangulate::Triangulator;
use crate::model::Bounds;
use crate::parallel;
use crate::viewer::scene::framing_box::Cut;
use crate::viewer::scene::loaded_model::LoadedModel;
use crate::viewer::view::choices::{Axis, Channel};
use crate::viewer::view::hidden::Hidden;

/// Lengths here are in cells, of which the model's radius has this many.
const RADIUS: f32 = 56.0;
/// Room round the model for all the blurs.
const MARGIN: f32 = 28.0;
/// Glass casts no shadow.
const MIN_OPACITY: f32 = 0.5;

/// From the highest down: a height, the share of the shadow that is cast by what is below it, and the radius of a box
/// blur. Each blur also acts on the bands before it.
const BANDS: [(f32, f32, usize); 4] = [(80.0, 0.34, 8), (22.0, 0.28, 4), (8.0, 0.22, 2), (2.5, 0.16, 1)];

/// A grid of values.
pub struct Field {
    pub size: [usize; 2],
    pub values: Vec<f32>,
}

impl Field {
    /// Between the middles of the cells it is interpolated, and outside them it is 0.
    #[inline]
    pub fn sample(&self, at: Vec2) -> f32 {
        let (x, y, [width, height]) = (at.x - 0.5, at.y - 0.5, self.size);
        if !(x >= 0.0 && y >= 0.0 && x < width as f32 - 1.0 && y < height as f32 - 1.0) {
            return 0.0;
        }
        let (column, row, values) = (x as usize, y as usize, &self.values[..]);
        let (first, across, up) = (row * width + column, x - column as f32, y - row as f32);
        let below = values[first] + across * (values[first + 1] - values[first]);
        let above = values[first + width] + across * (values[first + width + 1] - values[first + width]);
        below + up * (above - below)
    }

    /// Blurs the rows, and makes them the columns.
    fn blur_and_transpose(&mut self, radius: usize) {
        let ([width, height], scale) = (self.size, 1.0 / (2 * radius + 1) as f32);
        let mut blurred = vec![0.0; width * height];
        for (y, row) in self.values.chunks(width).enumerate() {
            let (mut sum, columns): (f32, _) = (row[..radius].iter().sum(), &mut blurred[y..]);
            for x in 0..width {
                sum += if x + radius < width { row[x + radius] } else { 0.0 };
                columns[x * height] = sum * scale;
                sum -= if x >= radius { row[x - radius] } else { 0.0 };
            }
        }
        *self = Self { size: [height, width], values: blurred };
    }
}

/// All that a map depends on.
#[derive(PartialEq)]
pub struct Caster {
    pub loaded: Arc<LoadedModel>,
    pub hidden: Arc<Hidden>,
    pub channel: Channel,
    pub up: Axis,
    pub cut: Option<Cut>,
}

pub struct ShadowMap {
    /// From the model's coordinates to the map's: X and Z run along the field, and the ground is at a Y of 0.
    pub from_model: Mat4,
    /// From 0 in the open to 1 under what stands on the ground.
    pub darkness: Field,
}

impl ShadowMap {
    /// It is `None` for a model with nothing in it.
    pub fn new(caster: &Caster) -> Option<Self> {
        let loaded = &caster.loaded;
        let upright =
            Mat4::from_scale(Vec3::splat(RADIUS)) * loaded.framing_box().placement(loaded.model.origin(), caster.up);
        let bounds = Bounds::of(loaded.bounds?.corners().map(|corner| upright.transform_point3(corner)))?;
        let from_model = Mat4::from_translation(Vec3::new(MARGIN, 0.0, MARGIN) - bounds.min()) * upright;
        let size = bounds.size().xz().to_array().map(|side| (side.min(2.0 * RADIUS) + 2.0 * MARGIN) as usize);

        let mut underside = Underside::new(size);
        underside.add_model(caster, from_model);
        let mut darkness = Field { size, values: vec![0.0; size[0] * size[1]] };
        for (height, share, radius) in BANDS {
            // What is thin casts no wide shadow, and what is flat none at all.
            let share = share * (3.0 * underside.top / height).min(1.0);
            for (value, &lowest) in darkness.values.iter_mut().zip(&underside.lowest) {
                if lowest < 1.5 * height {
                    *value += share * (1.5 - lowest / height).min(1.0);
                }
            }
            for _ in 0..4 {
                darkness.blur_and_transpose(radius);
            }
        }
        // A blur leaves only half at the foot of a wall, and the rest would be hidden under the model.
        for value in &mut darkness.values {
            *value = (*value * (2.0 - *value)).clamp(0.0, 1.0);
        }
        Some(Self { from_model, darkness })
    }
}

/// A model seen from below. The `w` of a point is negative if a section has cut it away.
struct Underside {
    size: [usize; 2],
    lowest: Vec<f32>,
    /// The greatest height of all.
    top: f32,
    /// For each row, the two ends of the triangle that is being added.
    spans: Vec<[Vec4; 2]>,
}

impl Underside {
    const NO_SPAN: [Vec4; 2] = [Vec4::INFINITY, Vec4::NEG_INFINITY];

    fn new(size @ [width, height]: [usize; 2]) -> Self {
        Self { size, lowest: vec![f32::INFINITY; width * height], top: 0.0, spans: vec![Self::NO_SPAN; height] }
    }

    fn add_model(&mut self, Caster { loaded, hidden, channel, cut, .. }: &Caster, from_model: Mat4) {
        let (model, painted) = (&*loaded.model, &*loaded.material_override(*channel).model);
        let mut rows = from_model.transpose();
        rows.w_axis = cut.map_or(Vec4::W, Cut::plane);
        let transform = rows.transpose();
        let positions = model.positions();
        let placed = |vertex: usize| transform * positions[vertex].extend(1.0);
        if model.is_point_cloud() {
            return (0..positions.len()).for_each(|vertex| self.add_point(placed(vertex)));
        }

        let (points, mut triangulator) = (parallel::tabulate(positions.len(), placed), Triangulator::default());
        // A triangle within a cell counts by its corners, which it shares with some five others.
        let mut is_corner = vec![false; points.len()];
        let mut add = |corners @ [a, b, c]: [u32; 3]| {
            let (a, b, c) = (points[a as usize], points[b as usize], points[c as usize]);
            if (a.max(b).max(c) - a.min(b).min(c)).cmplt(Vec4::new(1.0, 1.0, 1.0, f32::INFINITY)).all() {
                for corner in corners {
                    is_corner[corner as usize] = true;
                }
            } else {
                self.add_triangle(a, b, c);
            }
        };
        let (is_hidden, faces) = (hidden.in_model(model), model.faces());
        for (part, painted_part) in model.parts().zip(painted.parts()) {
            let opacity = painted_part.material().map_or(1.0, |material| painted.materials()[material].opacity());
            if is_hidden(part) || opacity < MIN_OPACITY {
                continue;
            }
            for face in part.faces() {
                let polygon = &faces.positions()[faces.slots(face)];
                if let [a, b, c] = *polygon {
                    add([a, b, c]);
                    continue;
                }
                for triangle in triangulator.cut(model.positions(), polygon) {
                    add(triangle.map(|corner| polygon[corner as usize]));
                }
            }
        }
        for (&point, _) in points.iter().zip(is_corner).filter(|&(_, is_corner)| is_corner) {
            self.add_point(point);
        }
    }

    #[inline]
    fn add_point(&mut self, point: Vec4) {
        let [x, y, z, kept] = point.to_array();
        if kept >= 0.0 && x >= 0.0 && z >= 0.0 && y > -1.0 && x < self.size[0] as f32 && z < self.size[1] as f32 {
            // The grid is far smaller than `u16`, to which a float converts in fewer steps than to `usize`.
            let lowest = &mut self.lowest[z as u16 as usize * self.size[0] + x as u16 as usize];
            (*lowest, self.top) = (lowest.min(y), self.top.max(y));
        }
    }

    /// It marks the edges too, so a wall that has no thickness counts.
    fn add_triangle(&mut self, a: Vec4, b: Vec4, c: Vec4) {
        let (min, max) = (a.min(b).min(c), a.max(b).max(c));
        // A far-off part is left out of the view, and so of the shadow.
        let limit = Vec3::new(self.size[0] as f32, 3.0 * RADIUS, self.size[1] as f32) - 1.0;
        if !(min.xyz().cmpge(Vec3::NEG_Y).all() && max.xyz().cmplt(limit).all() && (a + b + c).is_finite()) {
            return;
        }
        for (from, to) in [(a, b), (b, c), (c, a)] {
            let steps = (to - from).xyz().abs().max_element() as usize + 1;
            let (mut point, step) = (from, (to - from) / steps as f32);
            for _ in 0..steps {
                self.add_point(point);
                let span = &mut self.spans[point.z as usize];
                span[0] = if point.x < span[0].x { point } else { span[0] };
                span[1] = if point.x > span[1].x { point } else { span[1] };
                point += step;
            }
        }
        // Rounding may have taken a point one row farther.
        for row in (min.z as usize).saturating_sub(1)..max.z as usize + 2 {
            let [mut point, end] = std::mem::replace(&mut self.spans[row], Self::NO_SPAN);
            let (steps, step) = ((end.x - point.x) as usize, (end - point) / (end.x - point.x));
            for _ in 0..steps {
                point += step;
                self.add_point(point);
            }
        }
    }
}
