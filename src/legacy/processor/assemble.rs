//! Culls and clips primitives, and turns polygons into their outlines or corners.

use std::ops::Range;

use glam::{Mat3, Vec3, Vec4, Vec4Swizzles};

use super::finish::Stage;
use super::source::Source;
use crate::indexing::Topology;
use crate::legacy::finished::Finished;
use crate::legacy::geometry::{CONTINUES, IGNORES_FLAGS};
use crate::legacy::{Capability, FrontFace, PolygonMode, RenderMode, ShadeModel};

/// The view has six sides, and there are six clip planes.
const MAX_PLANES: usize = 12;

#[derive(Clone, Copy)]
pub(super) enum Shape {
    Point,
    Line { continues: bool },
    Polygon,
}

pub(super) type Sink<'a> = &'a mut dyn FnMut(Shape, &[Finished]);

/// A corner of what is left of a primitive: a weight for each of its own, and whether the edge from there shows.
type Corner = (Vec3, bool);

pub(super) fn assemble(stage: &Stage, source: &Source, indices: Range<usize>, sink: Sink) {
    let (count, raster) = (source.topology.corners(), stage.state.raster());
    let (mut left, mut spare, mut vertices) = (Vec::new(), Vec::new(), Vec::new());
    let mut continues = false;
    for (primitive, indices) in (indices.start / count..).zip(source.indices[indices].chunks_exact(count)) {
        let bits = source.inner_edges.get(primitive).copied().unwrap_or(0);
        continues &= bits & CONTINUES != 0;
        let indices = [0, 1, 2].map(|corner| indices[corner.min(count - 1)]);
        let positions = indices.map(|index| source.position(index));
        let mut distances = [Vec3::ZERO; MAX_PLANES];
        for (corner, &position) in positions.iter().enumerate() {
            for (of, distance) in distances.iter_mut().zip(stage.distances(position)) {
                of[corner] = distance;
            }
        }
        if distances.iter().any(|it| it.max_element() < 0.0 || it.is_nan()) {
            continue;
        }

        let clip = positions.map(|position| stage.to_clip * position);
        // From its differences, as a small triangle's determinant would be lost in rounding.
        let is_anticlockwise = clip[0].xyw().dot((clip[1] - clip[0]).xyw().cross((clip[2] - clip[0]).xyw())) > 0.0;
        let side = usize::from(count == 3 && is_anticlockwise != (raster.front_face == FrontFace::CounterClockwise));
        let mode = match source.topology {
            Topology::Points => PolygonMode::Point,
            Topology::Lines => PolygonMode::Line,
            _ if raster.cull.is_some_and(|culled| culled.sides().contains(&side)) => continue,
            Topology::Triangles => raster.polygon_modes[side],
        };
        let (mut own, flags) = finish(stage, source, indices, positions, side);
        if count == 3 && mode != PolygonMode::Fill && stage.mode == RenderMode::Render {
            let offset = offset(stage, clip, raster.offsets()[usize::from(mode == PolygonMode::Line)]);
            for vertex in own.iter_mut() {
                vertex.clip.z += offset * vertex.clip.w;
            }
        }

        // The driver must get the same triangle as it would without us, or two passes would not agree on depths.
        let is_left_whole = mode == PolygonMode::Fill
            && stage.mode == RenderMode::Render
            && !stage.state.is_enabled(Capability::PolygonSmooth);
        let cutting = distances.iter().enumerate().skip(if is_left_whole { stage.view_planes } else { 0 });
        left.clear();
        let shows = |edge: usize| bits >> edge & 1 == 0 && (flags[edge] || bits & IGNORES_FLAGS != 0);
        left.extend((0..count).map(|corner| (Vec3::AXES[corner], count < 3 || shows(corner))));
        for (plane, &distances) in cutting.filter(|(_, it)| it.min_element() < 0.0) {
            cut(&left, &mut spare, distances, count == 3, plane >= stage.view_planes);
            std::mem::swap(&mut left, &mut spare);
        }
        vertices.clear();
        vertices.extend(left.iter().map(|&(weights, _)| Finished::blend(own.each_ref(), weights)));
        if vertices.len() < count || (!is_left_whole && vertices.iter().any(|vertex| vertex.clip.w <= 0.0)) {
            continue;
        }
        if mode == PolygonMode::Fill {
            sink(Shape::Polygon, &vertices);
            continue;
        }
        // Starting with the edge that closes each triangle goes round a polygon in order.
        let edges = if count == 3 { left.len() } else { 1 };
        for start in (0..edges).map(|at| (at + edges - 1) % edges).filter(|&start| left[start].1) {
            let ends = [vertices[start], vertices[(start + 1) % vertices.len()]];
            match mode {
                PolygonMode::Point => sink(Shape::Point, &ends[..1]),
                _ => sink(Shape::Line { continues: std::mem::replace(&mut continues, true) }, &ends),
            }
        }
    }
}

/// A primitive's vertices, and their edge flags.
fn finish(
    stage: &Stage,
    source: &Source,
    indices: [u32; 3],
    positions: [Vec4; 3],
    side: usize,
) -> ([Finished; 3], [bool; 3]) {
    let state = &stage.state;
    let mut finished = positions.map(|position| Finished { clip: stage.to_clip * position, ..Finished::INITIAL });
    let mut flags = [true; 3];
    if stage.mode == RenderMode::Select && state.polygon.modes == [PolygonMode::Fill; 2] {
        return (finished, flags);
    }
    let lit_side = if state.lighting.two_sided && state.is_enabled(Capability::Lighting) { side } else { 0 };
    let count = source.topology.corners();
    for corner in 0..count {
        let mut values = source.values(indices[corner], &state.current);
        if stage.derives_normals {
            values.normal = (positions[1] - positions[0]).xyz().cross((positions[2] - positions[0]).xyz()).into();
        }
        let materials = source.materials(indices[corner]).unwrap_or(&state.lighting.materials);
        (finished[corner], flags[corner]) =
            (stage.finish(positions[corner], &values, lit_side, materials), values.edge_flag());
    }
    if state.lighting.shade_model == ShadeModel::Flat {
        let Finished { color, secondary, .. } = finished[count - 1];
        for vertex in finished.iter_mut() {
            (vertex.color, vertex.secondary) = (color, secondary);
        }
    }
    (finished, flags)
}

/// Polygon offset as a change of z / w.
fn offset(stage: &Stage, [a, b, c]: [Vec4; 3], [factor, units]: [f32; 2]) -> f32 {
    let shape = Mat3::from_cols(a.xyw(), b.xyw(), c.xyw());
    if factor == 0.0 || shape.determinant() == 0.0 {
        return units;
    }
    let slopes = (shape.inverse().transpose() * Vec3::new(a.z, b.z, c.z)).truncate() / stage.half_viewport();
    factor * slopes.abs().max_element() + units
}

/// Keeps what is inside one plane (Sutherland and Hodgman, 1974).
fn cut(corners: &[Corner], kept: &mut Vec<Corner>, distances: Vec3, is_closed: bool, shows_cut: bool) {
    kept.clear();
    for (at, &(start, shows)) in corners.iter().enumerate() {
        let end = corners[(at + 1) % corners.len()].0;
        let (from, to) = (distances.dot(start), distances.dot(end));
        if from >= 0.0 {
            kept.push((start, shows));
        }
        if (from < 0.0) != (to < 0.0) && (is_closed || at == 0) {
            kept.push((start.lerp(end, from / (from - to)), if to < 0.0 && is_closed { shows_cut } else { shows }));
        }
    }
}
