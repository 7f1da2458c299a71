//! Keeps from a software renderer the triangles that cannot change the picture.
//!
//! The [`Sieve`] drops those that lie between samples. Of the rest, those that face the eye are drawn first, and each
//! of the others only if it may be in front of what the depth buffer then holds. Every test errs towards drawing.

use std::ops::Range;

use glam::{Vec3, Vec4};
use rayon::prelude::*;

use super::shared::Shared;
use crate::gpu::{DriverResult, FarthestReader, Rectangle};
use crate::legacy::{Comparison, FrontFace, Machine, PolygonMode};
use crate::triangles::{Footprint, Sieve};

/// Below this, waiting for the depth buffer costs about what it saves.
pub(super) const MIN_TRIANGLES: usize = 100_000;

const TRIANGLES_PER_TASK: usize = 1 << 13;
const DEPTH_MARGIN: f32 = 1e-5;
/// A triangle over more samples than this is drawn untested.
const MAX_SAMPLES_TESTED: u32 = 256;
/// Multisampled depths are read through a copy that reaches to the viewport's far corner, wherever the picture ends.
const FARTHEST_CORNER: i32 = 4096;

pub(super) struct Occlusion {
    /// Its samples count from the corner of `area`.
    sieve: Sieve,
    area: Rectangle,
    /// The sign of a front face's area.
    front: f32,
    is_multisampled: bool,
}

/// A back face, and the samples that it may cover.
pub(super) struct Doubt {
    triangle: u32,
    nearest: u32,
    min: [u16; 2],
    max: [u16; 2],
}

/// The triangles of one task.
#[derive(Default)]
pub(super) struct Sifted {
    /// The indices of those to draw first.
    pub certain: Vec<[u32; 3]>,
    doubts: Vec<Doubt>,
}

impl Occlusion {
    /// `None` unless the processor draws, and the depth buffer alone decides what is seen.
    pub fn new(machine: &Machine) -> Option<Self> {
        let (device, raster) = (&machine.device, machine.state.raster().scaled(machine.device.scale.get()));
        let area @ [x, y, width, height] = raster.viewport;
        let is_multisampled = device.caps.is_software && device.is_multisampled();
        let applies = device.caps.is_software
            && (raster.multisample || !is_multisampled)
            && matches!(raster.depth_test, Some(Comparison::Less | Comparison::LessOrEqual))
            && (raster.depth_mask && raster.depth_range == [0.0, 1.0])
            && (raster.blend.is_none() && raster.logic_op.is_none() && raster.stencil.is_none())
            && raster.polygon_modes == [PolygonMode::Fill; 2]
            && raster.polygon_offset.iter().all(|&offset| offset >= 0.0)
            && area.iter().all(|length| (0..=device.caps.max_texture_size.min(1 << 14) as i32).contains(length))
            && (!is_multisampled || (x + width).max(y + height) <= FARTHEST_CORNER)
            && device.has_readable_depth();
        let [modelview, projection, ..] = machine.matrices;
        let sieve =
            Sieve::new([0.0, 0.0, width as f32, height as f32], projection, modelview).multisampled(is_multisampled);
        let front = if raster.front_face == FrontFace::CounterClockwise { 1.0 } else { -1.0 };
        applies.then_some(Self { sieve, area, front, is_multisampled })
    }

    /// Sorts the triangles in these ranges of indices.
    pub fn sift(&self, positions: &[Vec3], indices: &[u32], ranges: &[Range<usize>]) -> Vec<Sifted> {
        let project = |&position: &Vec3| self.sieve.project(position);
        let points: Vec<Vec4> = positions.par_iter().with_min_len(TRIANGLES_PER_TASK).map(project).collect();
        let tasks = ranges.iter().flat_map(|&Range { start, end }| {
            (start / 3..end / 3).step_by(TRIANGLES_PER_TASK).map(move |at| at..(at + TRIANGLES_PER_TASK).min(end / 3))
        });
        let tasks: Vec<Range<usize>> = tasks.collect();
        tasks.into_par_iter().map(|task| self.sift_task(&points, indices.as_chunks().0, task)).collect()
    }

    fn sift_task(&self, points: &[Vec4], triangles: &[[u32; 3]], task: Range<usize>) -> Sifted {
        let mut sifted = Sifted::default();
        for (triangle, &corners) in (task.start as u32..).zip(&triangles[task]) {
            let Some(footprint) = self.sieve.footprint(corners.map(|index| points[index as usize])) else { continue };
            let Footprint { min, max, nearest, winding } = footprint;
            if winding * self.front < 0.0 && winding.is_finite() && footprint.samples() <= MAX_SAMPLES_TESTED {
                let nearest = ((nearest.min(1.0) - DEPTH_MARGIN) * u32::MAX as f32) as u32;
                sifted.doubts.push(Doubt { triangle, nearest, min, max });
            } else {
                sifted.certain.push(corners);
            }
        }
        sifted
    }

    /// The depth buffer where there are doubts, once the certain triangles have been drawn.
    pub fn depths<'a>(&self, machine: &mut Machine, sifted: impl Iterator<Item = &'a Sifted>) -> DriverResult<Depths> {
        let (mut min, mut max) = ([u16::MAX; 2], [0; 2]);
        for doubt in sifted.flat_map(|sifted| &sifted.doubts) {
            min = [min[0].min(doubt.min[0]), min[1].min(doubt.min[1])];
            max = [max[0].max(doubt.max[0]), max[1].max(doubt.max[1])];
        }
        let [width, height] = [0, 1].map(|axis| i32::from(max[axis].saturating_sub(min[axis])));
        let area = [self.area[0] + i32::from(min[0]), self.area[1] + i32::from(min[1]), width, height];
        let (device, [x, y, right, top]) = (machine.device.clone(), self.area);
        let values = if width.min(height) == 0 {
            Vec::new()
        } else if self.is_multisampled {
            let reader = &mut Shared::of(machine).farthest;
            // It only grows, so that viewports can take turns.
            let [old_right, old_top] = reader.as_ref().map_or([0; 2], |reader| reader.size);
            let size = [old_right.max(x + right), old_top.max(y + top)];
            let kept = reader.take().filter(|reader| reader.size == size);
            reader.insert(kept.map_or_else(|| FarthestReader::new(&device, size), Ok)?).read(area)
        } else {
            device.read_depths(area)
        };
        Ok(Depths { values, min, width: width as usize })
    }
}

pub(super) struct Depths {
    values: Vec<u32>,
    min: [u16; 2],
    width: usize,
}

impl Depths {
    /// The indices of the back faces that may show.
    pub fn unhidden(&self, sifted: &[Sifted], indices: &[u32]) -> Vec<[u32; 3]> {
        let may_show = |doubt: &&Doubt| {
            let [columns, mut rows] = [0, 1].map(|axis| {
                usize::from(doubt.min[axis] - self.min[axis])..usize::from(doubt.max[axis] - self.min[axis])
            });
            rows.any(|row| self.values[row * self.width..][columns.clone()].iter().any(|&depth| depth >= doubt.nearest))
        };
        let corners = |doubt: &Doubt| indices.as_chunks().0[doubt.triangle as usize];
        sifted.par_iter().flat_map_iter(|sifted| sifted.doubts.iter().filter(may_show).map(corners)).collect()
    }
}
