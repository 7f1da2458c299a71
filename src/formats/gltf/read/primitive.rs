//! One primitive of a mesh: its vertices in their rest pose, and the faces, lines or points made of them.

use glam::{DAffine3, DMat3, DMat4, DVec3, Vec2, Vec3, Vec4, Vec4Swizzles};
use gltf::json::Index;
use gltf::json::mesh::{Mode, Primitive as Described, Semantic};
use gltf::json::validation::Checked;

use super::LINE;
use super::accessor::Accessor;
use super::buffers::Buffers;
use super::document::valid;
use super::materials::Paint;
use super::scene::Placed;
use crate::formats::common::error::{Fault, ReadError, malformed};
use crate::formats::common::sink::ModelSink;
use crate::formats::gltf::color::srgb;
use crate::model::{ABSENT, Corner, Model};

/// Each has four joints for a vertex.
const MAX_JOINT_SETS: u32 = 4;

/// Each list of attributes is empty, or has an entry for each position.
pub struct Primitive {
    mode: Mode,
    indices: Vec<u32>,
    positions: Vec<DVec3>,
    normals: Vec<Vec3>,
    texcoords: Vec<Vec2>,
    colors: Vec<Vec3>,
    /// The least and the greatest alpha of the vertex colours.
    pub alphas: [f32; 2],
}

impl Primitive {
    /// `None` if it has no positions, and so is not to be drawn.
    pub fn read(
        described: &Described,
        placed: &Placed,
        paint: &Paint,
        buffers: &Buffers,
    ) -> Result<Option<Self>, ReadError> {
        let index_of = |semantic| described.attributes.get(&Checked::Valid(semantic)).copied();
        let Some(positions) = index_of(Semantic::Positions) else { return Ok(None) };
        let positions = Accessor::new(positions, &[3], buffers)?;
        let open = |index: Option<Index<_>>, widths: &[usize]| {
            let Some(index) = index else { return Ok(None) };
            let accessor = Accessor::new(index, widths, buffers)?;
            if accessor.count < positions.count {
                return Err(malformed(
                    None,
                    format!("accessor {} is shorter than its primitive's positions", index.value()),
                ));
            }
            Ok(Some(accessor))
        };
        let mode = valid(&described.mode).ok_or_else(|| malformed(None, "a primitive has an unknown mode"))?;
        let (indices, used) = indices(described, positions.count, buffers)?;
        let all = |accessor: Option<Accessor>| -> Vec<Vec4> {
            accessor.map(|it| used.iter().map(|&vertex| it.vector(vertex as usize)).collect()).unwrap_or_default()
        };

        let texcoords = all(open(index_of(Semantic::TexCoords(paint.texcoord_set)), &[2])?);
        let mut primitive = Self {
            mode,
            indices,
            positions: used.iter().map(|&vertex| positions.vector(vertex as usize).xyz().as_dvec3()).collect(),
            normals: all(open(index_of(Semantic::Normals), &[3])?).into_iter().map(Vec4::truncate).collect(),
            texcoords: texcoords.into_iter().map(|it| paint.texcoord_transform.transform_point2(it.xy())).collect(),
            colors: Vec::new(),
            alphas: [1.0; 2],
        };
        if let Some(colors) = open(index_of(Semantic::Colors(0)), &[3, 4])? {
            let [mut min, mut max] = [1.0_f32, 0.0];
            for color in used.iter().map(|&vertex| colors.fractions(vertex as usize)) {
                // A model's vertex colours take the place of the material's.
                primitive.colors.push(srgb(color.xyz() * paint.color).min(Vec3::ONE));
                [min, max] = [min.min(color.w), max.max(color.w)];
            }
            primitive.alphas = [min.min(max), max].map(|alpha| alpha.clamp(0.0, 1.0));
        }
        for (target, &weight) in described.targets.iter().flatten().zip(placed.weights).filter(|(_, it)| **it != 0.0) {
            for (position, shift) in primitive.positions.iter_mut().zip(all(open(target.positions, &[3])?)) {
                *position += (weight * shift.xyz()).as_dvec3();
            }
            for (normal, shift) in primitive.normals.iter_mut().zip(all(open(target.normals, &[3])?)) {
                *normal += weight * shift.xyz();
            }
        }
        let mut influences = Vec::new();
        for set in (0..MAX_JOINT_SETS).filter(|_| !placed.joints.is_empty()) {
            influences.extend(
                open(index_of(Semantic::Joints(set)), &[4])?.zip(open(index_of(Semantic::Weights(set)), &[4])?),
            );
        }
        if !influences.is_empty() {
            primitive.skin(&used, &influences, &placed.joints)?;
        }
        Ok(Some(primitive))
    }

    /// `influences` has pairs of accessors: four joints for each vertex, and their weights.
    fn skin(&mut self, used: &[u32], influences: &[(Accessor, Accessor)], joints: &[DMat4]) -> Result<(), ReadError> {
        for (at, &vertex) in used.iter().enumerate() {
            let (mut sum, mut total) = (DMat4::ZERO, 0.0);
            for (numbers, weights) in influences {
                let weights = weights.fractions(vertex as usize).as_dvec4().to_array();
                for (slot, weight) in weights.into_iter().enumerate().filter(|&(_, weight)| weight > 0.0) {
                    let number = numbers.component(vertex as usize, slot) as usize;
                    let missing = || {
                        malformed(None, format!("a vertex uses joint {number}, but its skin has only {}", joints.len()))
                    };
                    sum += *joints.get(number).ok_or_else(missing)? * weight;
                    total += weight;
                }
            }
            if total > 0.0 {
                let transform = DAffine3::from_mat4(sum / total);
                self.positions[at] = transform.transform_point3(self.positions[at]);
                if let Some(normal) = self.normals.get_mut(at) {
                    *normal = turned(*normal, &for_normals(&transform));
                }
            }
        }
        Ok(())
    }

    pub fn is_points(&self) -> bool {
        self.mode == Mode::Points
    }

    pub fn has_colors(&self) -> bool {
        !self.colors.is_empty()
    }

    /// Adds one instance to the model.
    pub fn add_to(&self, sink: &mut ModelSink, transform: &DAffine3) {
        let model = &mut sink.model;
        let [first, first_texcoord, first_normal] = [model.positions.len(), model.texcoords.len(), model.normals.len()];
        if self.has_colors() || model.has_colors() {
            model.colors.resize(first, Vec3::NAN);
            model.colors.extend(&self.colors);
            model.colors.resize(first + self.positions.len(), Vec3::NAN);
        }
        let matrix = for_normals(transform);
        model.normals.extend(self.normals.iter().map(|&normal| turned(normal, &matrix)));
        model.texcoords.extend(self.texcoords.iter().map(|&it| if it.is_finite() { it } else { Vec2::NAN }));
        for &position in &self.positions {
            sink.vertex(transform.transform_point3(position), LINE);
        }
        if self.texcoords.iter().any(|it| !it.is_finite()) || self.normals.iter().any(|it| !it.is_finite()) {
            let message =
                || "a primitive has normals or texture coordinates that are not finite; those are ignored".into();
            sink.faults.report(Fault::DamagedAttribute, LINE, message);
        }

        let Model { positions, texcoords, normals, faces, lines, points, .. } = &mut sink.model;
        let corner = |vertex: u32| {
            let [position, texcoord, normal] = [first, first_texcoord, first_normal].map(|it| it + vertex as usize);
            Corner {
                position: position as u32,
                texcoord: if texcoords.get(texcoord).is_some_and(|it| !it.is_nan()) { texcoord as u32 } else { ABSENT },
                normal: if normals.get(normal).is_some_and(|it| !it.is_nan()) { normal as u32 } else { ABSENT },
            }
        };
        let is_mirrored = transform.matrix3.determinant() < 0.0;
        let mut triangle =
            |[a, b, c]: [u32; 3]| faces.push(if is_mirrored { [a, c, b] } else { [a, b, c] }.map(corner));
        let indices = &self.indices[..];
        match self.mode {
            Mode::Triangles => indices.as_chunks().0.iter().copied().for_each(triangle),
            Mode::TriangleStrip | Mode::TriangleFan => {
                for (number, &[a, b, c]) in indices.array_windows().enumerate() {
                    let [a, b, c] = match self.mode {
                        Mode::TriangleFan => [indices[0], b, c],
                        _ if number % 2 == 1 => [a, c, b],
                        _ => [a, b, c],
                    };
                    // A repeated vertex joins one strip to the next.
                    if a != b && b != c && c != a {
                        triangle([a, b, c]);
                    }
                }
            }
            Mode::Lines => indices.as_chunks::<2>().0.iter().for_each(|ends| lines.push(ends.map(corner))),
            Mode::LineStrip | Mode::LineLoop if indices.len() < 2 => {}
            Mode::LineStrip => lines.push(indices.iter().copied().map(corner)),
            Mode::LineLoop => lines.push(indices.iter().chain(&indices[..1]).copied().map(corner)),
            Mode::Points => {
                for point in indices.iter().copied().map(corner).filter(|it| !positions[it.position()].is_nan()) {
                    points.push([point]);
                }
            }
        }
    }
}

/// A primitive's indices into the vertices that it uses, and those in their order. Primitives often share one long
/// array, of which each uses a little.
fn indices(described: &Described, vertices: usize, buffers: &Buffers) -> Result<(Vec<u32>, Vec<u32>), ReadError> {
    let Some(index) = described.indices else {
        return Ok(((0..vertices as u32).collect(), (0..vertices as u32).collect()));
    };
    let accessor = Accessor::new(index, &[1], buffers)?;
    let mut indices = Vec::with_capacity(accessor.count);
    for vertex in (0..accessor.count).map(|at| accessor.component(at, 0)) {
        if !(0.0..vertices as f64).contains(&vertex) {
            let cause =
                format!("accessor {} uses vertex {vertex}, but its primitive has only {vertices}", index.value());
            return Err(malformed(None, cause));
        }
        indices.push(vertex as u32);
    }
    let used: Vec<u32> = if vertices <= indices.len() {
        let mut is_used = vec![false; vertices];
        for &vertex in &indices {
            is_used[vertex as usize] = true;
        }
        (0..vertices as u32).filter(|&vertex| is_used[vertex as usize]).collect()
    } else {
        let mut sorted = indices.clone();
        sorted.sort_unstable();
        sorted.dedup();
        sorted
    };
    if used.len() < vertices {
        for vertex in &mut indices {
            *vertex = used.partition_point(|other| other < vertex) as u32;
        }
    }
    Ok((indices, used))
}

/// The inverse transpose but for its scale, which a transform that flattens has too.
fn for_normals(transform: &DAffine3) -> DMat3 {
    let DMat3 { x_axis, y_axis, z_axis } = transform.matrix3;
    let sign = if transform.matrix3.determinant() < 0.0 { -1.0 } else { 1.0 };
    DMat3::from_cols(y_axis.cross(z_axis), z_axis.cross(x_axis), x_axis.cross(y_axis)) * sign
}

/// NaN for a normal with no direction, so that the face's own is used.
fn turned(normal: Vec3, matrix: &DMat3) -> Vec3 {
    (*matrix * normal.as_dvec3()).try_normalize().map_or(Vec3::NAN, |unit| unit.as_vec3())
}
