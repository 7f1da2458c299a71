//! Occlusion culling of back faces against the depth buffer.
//!
//! Of the triangles that cover a sample, those that face the eye are drawn first, and each of the others only if it
//! may be in front of what the depth buffer then holds.

use std::ops::Range;
use std::rc::Rc;

use glam::{Mat4, Vec3, Vec4};

use super::farthest_depth::{FarthestDepthReader, has_readable_depth};
use super::small_triangles::{Footprint, SmallTriangleCuller};
use crate::gpu::{Comparison, Device, DriverResult, FrontFace, PolygonMode, Raster, Rectangle};
use crate::parallel;

const TRIANGLES_PER_TASK: usize = 1 << 13;
const DEPTH_MARGIN: f32 = 1e-5;
/// A triangle over more samples than this is drawn untested.
const MAX_SAMPLES_TESTED: u32 = 256;
/// Multisampled depths are read through a copy that reaches to the viewport's far corner, wherever the picture ends.
const FARTHEST_CORNER: i32 = 4096;

/// The view and the framebuffer that triangles are culled against.
pub(super) struct OcclusionCuller {
    /// Its samples count from the corner of `area`.
    small_triangles: SmallTriangleCuller,
    area: Rectangle,
    /// The sign of a front face's area.
    front: f32,
    is_multisampled: bool,
}

/// A back face, and the samples that it may cover.
struct BackFace {
    triangle: u32,
    nearest: u32,
    min: [u16; 2],
    max: [u16; 2],
}

/// The triangles of one task.
#[derive(Default)]
pub(super) struct Classified {
    /// The indices of those to draw first.
    pub front_faces: Vec<[u32; 3]>,
    back_faces: Vec<BackFace>,
}

impl OcclusionCuller {
    /// `None` unless the depth buffer alone decides what is seen. `raster` is in samples.
    pub fn new(device: &Device, raster: &Raster, projection: Mat4, modelview: Mat4) -> Option<Self> {
        let area @ [x, y, width, height] = raster.viewport;
        let is_multisampled = device.is_multisampled();
        let applies = (raster.multisample || !is_multisampled)
            && matches!(raster.depth_test, Some(Comparison::Less | Comparison::LessOrEqual))
            && (raster.depth_mask && raster.depth_range == [0.0, 1.0])
            && (raster.blend.is_none() && raster.logic_op.is_none() && raster.stencil.is_none())
            && raster.polygon_modes == [PolygonMode::Fill; 2]
            && raster.polygon_offset.iter().all(|&offset| offset >= 0.0)
            && area.iter().all(|length| (0..=device.caps.max_texture_size.min(1 << 14) as i32).contains(length))
            && (!is_multisampled || (x + width).max(y + height) <= FARTHEST_CORNER)
            && has_readable_depth(device);
        let small_triangles =
            SmallTriangleCuller::new([width as f32, height as f32], projection, modelview, is_multisampled);
        let front = if raster.front_face == FrontFace::CounterClockwise { 1.0 } else { -1.0 };
        applies.then_some(Self { small_triangles, area, front, is_multisampled })
    }

    /// Drops the small triangles in these ranges of indices, and parts the back faces from the rest.
    pub fn classify(&self, positions: &[Vec3], indices: &[u32], ranges: &[Range<usize>]) -> Vec<Classified> {
        let points: Vec<Vec4> = parallel::tabulate(positions.len(), |at| self.small_triangles.project(positions[at]));
        let tasks =
            ranges.iter().flat_map(|range| parallel::ranges(range.start / 3..range.end / 3, TRIANGLES_PER_TASK));
        parallel::map(tasks, |task| self.classify_task(&points, indices.as_chunks().0, task))
    }

    fn classify_task(&self, points: &[Vec4], triangles: &[[u32; 3]], task: Range<usize>) -> Classified {
        let mut classified = Classified::default();
        for (triangle, &corners) in (task.start as u32..).zip(&triangles[task]) {
            let Some(footprint) = self.small_triangles.footprint(corners.map(|index| points[index as usize])) else {
                continue;
            };
            let Footprint { min, max, nearest, winding } = footprint;
            if winding * self.front < 0.0 && winding.is_finite() && footprint.samples() <= MAX_SAMPLES_TESTED {
                let nearest = ((nearest.min(1.0) - DEPTH_MARGIN) * u32::MAX as f32) as u32;
                classified.back_faces.push(BackFace { triangle, nearest, min, max });
            } else {
                classified.front_faces.push(corners);
            }
        }
        classified
    }

    /// Reads the depth buffer under the back faces, once the front faces have been drawn.
    pub fn depths<'a>(
        &self,
        device: &Rc<Device>,
        reader: &mut Option<FarthestDepthReader>,
        classified: impl Iterator<Item = &'a Classified>,
    ) -> DriverResult<Depths> {
        let (mut min, mut max) = ([u16::MAX; 2], [0; 2]);
        for face in classified.flat_map(|classified| &classified.back_faces) {
            min = [min[0].min(face.min[0]), min[1].min(face.min[1])];
            max = [max[0].max(face.max[0]), max[1].max(face.max[1])];
        }
        let [width, height] = [0, 1].map(|axis| i32::from(max[axis].saturating_sub(min[axis])));
        let area = [self.area[0] + i32::from(min[0]), self.area[1] + i32::from(min[1]), width, height];
        let [x, y, right, top] = self.area;
        let values = if width.min(height) == 0 {
            Vec::new()
        } else if self.is_multisampled {
            // It only grows, so that viewports can take turns.
            let [old_right, old_top] = reader.as_ref().map_or([0; 2], |reader| reader.size);
            let size = [old_right.max(x + right), old_top.max(y + top)];
            let kept = reader.take().filter(|reader| reader.size == size);
            reader.insert(kept.map_or_else(|| FarthestDepthReader::new(device, size), Ok)?).read(area)
        } else {
            device.read_depths(area)
        };
        Ok(Depths { values, min, width: width as usize })
    }
}

/// A rectangle of the depth buffer.
pub(super) struct Depths {
    values: Vec<u32>,
    min: [u16; 2],
    width: usize,
}

impl Depths {
    /// The indices of the back faces that may show.
    pub fn visible_faces(&self, classified: &[Classified], indices: &[u32]) -> Vec<[u32; 3]> {
        let may_show = |face: &&BackFace| {
            let [columns, mut rows] = [0, 1]
                .map(|axis| usize::from(face.min[axis] - self.min[axis])..usize::from(face.max[axis] - self.min[axis]));
            rows.any(|row| self.values[row * self.width..][columns.clone()].iter().any(|&depth| depth >= face.nearest))
        };
        let corners = |face: &BackFace| indices.as_chunks().0[face.triangle as usize];
        parallel::map(classified, |it| Vec::from_iter(it.back_faces.iter().filter(may_show).map(corners))).concat()
    }
}
