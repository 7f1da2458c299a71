//! Binary PLY.

mod fields;
mod vertices;

use std::io::{self, Write};

use glam::Vec2;
use indexmap::IndexMap;

use crate::formats::common::outcome::{Outcome, present};
use crate::model::extras::{BANNER, PlyExtras, Role, Scalar, Table};
use crate::model::{Element, MapKind, Model, TextureMap, printable};
use crate::output::buffered;
use crate::source::OutsideError;
use fields::{Fields, flush};
use vertices::{Vertices, color_at};

/// Writes the vertices, in their order and with their colours, and the polygons and lines, as binary PLY.
///
/// Positions are doubles where floats would move one. Normals are kept if each vertex has only one. Texture coordinates
/// go with the vertices if they can, and else with the faces, as MeshLab has them.
///
/// A model from a PLY file keeps its comments and the names of its textures, and after an
/// [exact](crate::obj::Loader::exact) load every other property and element. [`stage`](crate::export::stage) writes the
/// textures of any model.
pub fn ply(model: &Model, writer: impl Write) -> io::Result<Vec<&'static str>> {
    let mut own_name = |map: &TextureMap| Ok(map.file_name().as_bytes().into());
    let textures = if model.extras.ply.is_some() { Textures::of(model, &mut own_name)? } else { Textures::default() };
    write(model, &textures, writer).map(Outcome::into_phrases)
}

/// The images that the file names.
#[derive(Default)]
pub(crate) struct Textures {
    names: Vec<Vec<u8>>,
    /// For each material, the place of its image among the names.
    numbers: Vec<Option<usize>>,
}

impl Textures {
    pub fn of(model: &Model, name_of: &mut dyn FnMut(&TextureMap) -> io::Result<Vec<u8>>) -> io::Result<Self> {
        let mut is_wanted = vec![model.extras.ply.is_some(); model.materials.len()];
        for material in model.parts().filter_map(|part| part.material()) {
            is_wanted[material] |= !model.faces.texcoords.is_empty();
        }
        let (mut names, mut numbers) = (IndexMap::new(), Vec::new());
        for (material, is_wanted) in model.materials.iter().zip(is_wanted) {
            let Some(map) = material.map(MapKind::Diffuse).filter(|map| is_wanted && map.tiles.is_empty()) else {
                numbers.push(None);
                continue;
            };
            if let Some(library) = &material.outside_library {
                return Err(OutsideError::of(&library.file));
            }
            let name = name_of(map)?;
            if name.contains(&b'\n') || name.contains(&b'\r') {
                return Err(io::Error::other(format!("'{}' holds a line break", printable(name))));
            }
            numbers.push(Some(names.insert_full(name, ()).0));
        }
        Ok(Self { names: names.into_keys().collect(), numbers })
    }

    fn number_of(&self, material: Option<usize>) -> Option<usize> {
        *self.numbers.get(material?)?
    }
}

pub(crate) fn write(model: &Model, textures: &Textures, writer: impl Write) -> io::Result<Outcome> {
    model.extras.require_inside()?;
    let none = PlyExtras::default();
    let extras = model.extras.ply.as_deref().unwrap_or(&none);
    let vertices = Vertices::new(model, extras);
    let (faces, edges) = (face_fields(model, extras, &vertices, textures), edge_fields(extras, &vertices));
    let (stale, others): (Vec<&Table>, Vec<&Table>) =
        extras.others.iter().partition(|table| names_vertices(table) && !vertices.are_in_their_rows());
    let others: Vec<_> = others.into_iter().map(|table| (table, Fields::of(table))).collect();

    buffered(writer, |out| {
        writeln!(out, "ply\nformat binary_little_endian 1.0")?;
        if model.extras.ply.is_none() {
            writeln!(out, "comment {BANNER}")?;
        }
        for comment in &extras.comments {
            out.write_all(&[comment.as_bytes(), b"\n"].concat())?;
        }
        for name in &textures.names {
            out.write_all(&[b"comment TextureFile ", &name[..], b"\n"].concat())?;
        }
        vertices.fields.declare(b"vertex", vertices.len(), out)?;
        if !model.faces.is_empty() || !extras.faces.columns.is_empty() {
            faces.declare(b"face", model.faces.len(), out)?;
        }
        if !model.lines.is_empty() || !extras.edges.columns.is_empty() {
            edges.declare(b"edge", model.segment_count(), out)?;
        }
        for (table, fields) in &others {
            fields.declare(table.name.as_bytes(), table.count, out)?;
        }
        writeln!(out, "end_header")?;

        vertices.write(out)?;
        write_faces(model, &faces, &vertices, textures, out)?;
        write_edges(model, &edges, &vertices, out)?;
        let mut bytes = Vec::new();
        for (table, fields) in &others {
            for row in 0..table.count {
                for field in fields.iter() {
                    field.append_kept(Some(row), None, &mut bytes);
                }
                flush(&mut bytes, out)?;
            }
        }
        Ok(())
    })?;

    let mut properties = extras.dropped.clone();
    properties.extend([&vertices.fields, &faces, &edges].into_iter().flat_map(|fields| fields.dropped.clone()));
    properties.extend(stale.into_iter().flat_map(Table::other_names));
    Ok(Outcome { left_out: left_out(model, &vertices, textures), properties, warnings: Vec::new() })
}

fn left_out(model: &Model, vertices: &Vertices, textures: &Textures) -> Vec<&'static str> {
    let has_other_maps = |index: usize| {
        let material = &model.materials[index];
        let is_plain = |map: &TextureMap| map.kind() == MapKind::Diffuse && map.options.is_empty();
        !material.maps().is_empty()
            && (textures.number_of(Some(index)).is_none() || !material.maps().iter().all(is_plain))
    };
    let mut used = model.parts().filter_map(|part| part.material());
    let had_normals = !model.is_flat_shaded() || (model.faces.is_empty() && !model.normals.is_empty());
    present([
        (model.extras.ply.is_none() && used.clone().next().is_some(), "materials"),
        (
            used.any(has_other_maps),
            if textures.names.is_empty() { "textures" } else { "further maps, or their options" },
        ),
        (!model.extras.obj_comments.is_empty(), "comments"),
        (model.groups.len() > 1, "groups"),
        (model.objects.len() > 1, "objects"),
        (had_normals && !vertices.has_normals(), "smoothing groups, or several normals at one vertex"),
        (!model.points.is_empty(), "which vertices are points"),
    ])
    .into_iter()
    .chain(crate::formats::common::outcome::stl_extras(model))
    .collect()
}

/// Whether the values of an element that is only kept are likely to be the numbers of vertices, as in a `range_grid`.
fn names_vertices(table: &Table) -> bool {
    table.columns.iter().any(|column| column.name.as_bytes().to_ascii_lowercase().starts_with(b"vertex"))
}

fn face_fields<'a>(model: &Model, extras: &'a PlyExtras, vertices: &Vertices, textures: &Textures) -> Fields<'a> {
    let mut fields = Fields::of(&extras.faces);
    let has_texcoords = !model.faces.texcoords.is_empty() && !vertices.has_texcoords_of_faces;
    let is_numbered = |part: crate::model::Part| textures.number_of(part.material()) != Some(0);
    fields.add(&[("vertex_indices", Role::Indices)], Scalar::I32);
    fields.set(has_texcoords, &[("texcoord", Role::CornerTexcoords)], Scalar::F32);
    if !textures.names.is_empty() && model.parts().any(is_numbered) {
        fields.add(&[("texnumber", Role::TextureNumber)], Scalar::I32);
    }
    let most_corners = model.faces.iter().map(|face| face.positions().len()).max().unwrap_or(0);
    fields.widen(|role| role == Role::Indices, vertices.len().saturating_sub(1) as f64, Scalar::I32);
    fields.widen(|role| role == Role::TextureNumber, -1.0, Scalar::I32);
    fields.widen(|role| role == Role::TextureNumber, textures.names.len() as f64, Scalar::I32);
    fields.widen(|role| role == Role::CornerTexcoords, 0.5, Scalar::F32);
    fields.make_list(Role::Indices, most_corners);
    fields.make_list(Role::CornerTexcoords, 2 * most_corners);
    fields
}

fn edge_fields<'a>(extras: &'a PlyExtras, vertices: &Vertices) -> Fields<'a> {
    let mut fields = Fields::of(&extras.edges);
    fields.add(&[("vertex1", Role::End(0)), ("vertex2", Role::End(1))], Scalar::I32);
    fields.widen(|role| matches!(role, Role::End(_)), vertices.len().saturating_sub(1) as f64, Scalar::I32);
    fields
}

fn write_faces(
    model: &Model,
    fields: &Fields,
    vertices: &Vertices,
    textures: &Textures,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut bytes = Vec::new();
    for part in model.parts() {
        let texture = textures.number_of(part.material()).map_or(-1.0, |number| number as f64);
        for (index, face) in part.faces().filter_map(|index| Some((index, model.faces.get(index)?))) {
            let (row, positions) = (model.faces.row(index), face.positions());
            for field in fields.iter() {
                match field.role {
                    Role::Indices => {
                        field.append_length(positions.len(), &mut bytes);
                        for &position in positions {
                            field.kind.append(vertices.index_of(position).into(), &mut bytes);
                        }
                    }
                    Role::CornerTexcoords => {
                        let texcoords = texcoords_of(model, face);
                        field.append_length(2 * texcoords.len(), &mut bytes);
                        for (place, value) in texcoords.into_iter().flat_map(|it| it.to_array()).enumerate() {
                            field.append_rounded(value, row, place, &mut bytes);
                        }
                    }
                    Role::TextureNumber => field.kind.append(texture, &mut bytes),
                    _ => field.append_kept(row, Some(&|| color_at(model, positions[0])), &mut bytes),
                }
            }
            flush(&mut bytes, out)?;
        }
    }
    Ok(())
}

fn texcoords_of(model: &Model, face: Element) -> Vec<Vec2> {
    face.corners().map(|corner| corner.texcoord().map_or(Vec2::ZERO, |index| model.texcoords[index])).collect()
}

fn write_edges(model: &Model, fields: &Fields, vertices: &Vertices, out: &mut dyn Write) -> io::Result<()> {
    let mut bytes = Vec::new();
    for (index, line) in model.lines.iter().enumerate() {
        for ends in line.positions().windows(2) {
            for field in fields.iter() {
                match field.role {
                    Role::End(end) => field.kind.append(vertices.index_of(ends[end]).into(), &mut bytes),
                    _ => field.append_kept(model.lines.row(index), Some(&|| color_at(model, ends[0])), &mut bytes),
                }
            }
            flush(&mut bytes, out)?;
        }
    }
    Ok(())
}
