//! Binary PLY.

use std::io::{self, Write};

use glam::{DVec3, Vec2, Vec3};

use super::{present, trappings};
use crate::model::{Corner, Material, Model};
use crate::output::buffered;

/// Writes the vertices, in their order and with their colours, and the polygons and lines, as binary PLY.
///
/// Normals are kept if each vertex has only one. Texture coordinates go with the vertices if they can, and else with
/// the faces, as MeshLab has them.
pub fn ply(model: &Model, writer: impl Write) -> io::Result<Vec<&'static str>> {
    let is_paired = |count: usize| model.is_point_cloud() && count == model.positions.len();
    let normals = is_paired(model.normals.len()).then(|| model.normals.clone());
    let normals = normals.or_else(|| for_each_vertex(model, |corner| Some(model.normals[corner.normal()?])));
    let texcoords = is_paired(model.texcoords.len()).then(|| model.texcoords.clone());
    let texcoords = texcoords.or_else(|| for_each_vertex(model, |corner| Some(model.texcoords[corner.texcoord()?])));
    let has_face_texcoords = texcoords.is_none() && !model.faces.texcoords.is_empty();
    let is_far = model.origin != DVec3::ZERO;
    let is_small = model.faces.iter().all(|face| face.positions().len() < 128);
    let write_length = |length: usize, out: &mut dyn Write| {
        out.write_all(&(length as u32).to_le_bytes()[..if is_small { 1 } else { 4 }])
    };
    let write_floats = |values: &[f32], out: &mut dyn Write| {
        values.iter().try_for_each(|value| out.write_all(&if value.is_nan() { 0.0 } else { *value }.to_le_bytes()))
    };
    buffered(writer, |out| {
        let length = if is_small { "uchar" } else { "uint" };
        writeln!(out, "ply\nformat binary_little_endian 1.0\ncomment Written by wavelist")?;
        writeln!(out, "element vertex {}", model.positions.len())?;
        for (is_there, kind, names) in [
            (true, if is_far { "double" } else { "float" }, "x y z"),
            (normals.is_some(), "float", "nx ny nz"),
            (texcoords.is_some(), "float", "s t"),
            (model.has_colors(), "uchar", "red green blue"),
        ] {
            names.split(' ').filter(|_| is_there).try_for_each(|name| writeln!(out, "property {kind} {name}"))?;
        }
        if !model.faces.is_empty() {
            writeln!(out, "element face {}\nproperty list {length} int vertex_indices", model.faces.len())?;
        }
        if has_face_texcoords {
            writeln!(out, "property list {length} float texcoord")?;
        }
        if !model.lines.is_empty() {
            writeln!(out, "element edge {}\nproperty int vertex1\nproperty int vertex2", model.segment_count())?;
        }
        writeln!(out, "end_header")?;

        // A damaged vertex must keep its place in the list.
        let stand_in = model.positions.iter().copied().find(|position| !position.is_nan()).unwrap_or_default();
        for (index, &position) in model.positions.iter().enumerate() {
            let position = if position.is_nan() { stand_in } else { position };
            if is_far {
                let exact = model.written_position(index).unwrap_or(model.origin + position.as_dvec3());
                out.write_all(exact.to_array().map(f64::to_le_bytes).as_flattened())?;
            } else {
                write_floats(&position.to_array(), out)?;
            }
            normals.iter().try_for_each(|normals: &Vec<Vec3>| write_floats(&normals[index].to_array(), out))?;
            texcoords.iter().try_for_each(|texcoords: &Vec<Vec2>| write_floats(&texcoords[index].to_array(), out))?;
            if model.has_colors() {
                let color = model.color(index).unwrap_or_else(|| Material::default().diffuse());
                out.write_all(&(color * 255.0).round().to_array().map(|channel| channel as u8))?;
            }
        }
        for face in model.faces.iter() {
            write_length(face.positions().len(), out)?;
            face.positions().iter().try_for_each(|position| out.write_all(&position.to_le_bytes()))?;
            if has_face_texcoords {
                write_length(2 * face.positions().len(), out)?;
                let mut texcoords =
                    face.corners().map(|corner| corner.texcoord().map_or(Vec2::ZERO, |at| model.texcoords[at]));
                texcoords.try_for_each(|texcoord| write_floats(&texcoord.to_array(), out))?;
            }
        }
        let mut ends = model.lines.iter().flat_map(|line| line.positions().windows(2).flatten());
        ends.try_for_each(|end| out.write_all(&end.to_le_bytes()))
    })?;
    let own = [
        (normals.is_none() && !model.is_flat_shaded(), "smoothing groups, or several normals at one vertex"),
        (!model.points.is_empty(), "which vertices are points"),
    ];
    Ok(present(trappings(model).into_iter().chain(own)))
}

/// A value of the faces' corners, if all have one and those at each vertex agree.
fn for_each_vertex<T: Copy + Default + PartialEq>(
    model: &Model,
    value: impl Fn(Corner) -> Option<T>,
) -> Option<Vec<T>> {
    let mut values = vec![None; model.positions.len()];
    for corner in (0..model.faces.corner_count()).map(|slot| model.faces.corner(slot)) {
        let value = value(corner)?;
        (*values[corner.position()].get_or_insert(value) == value).then_some(())?;
    }
    (!model.faces.is_empty()).then(|| values.into_iter().map(Option::unwrap_or_default).collect())
}
