//! PLY, as text or binary: vertices with their normals, colours and texture coordinates, faces, strips and edges.

mod elements;
mod header;
mod roles;
mod rows;

use std::sync::Arc;

use crate::formats::common::error::{Fault, LoadErrorKind, ReadError, malformed, quoted};
use crate::formats::common::neighbours::Neighbours;
use crate::formats::common::sink::{ModelSink, ReadModel};
use crate::formats::common::words::Words;
use crate::model::extras::{Column, PlyExtras, Role, Scalar, Table};
use crate::model::{Attributes, LIST_LENGTH, Material, TextureMap};
use elements::Reader;
use header::{Element, Header, Property, Storage};
use roles::{ENDS, INDICES, POSITION, Roles};
use rows::{Layout, Rows};

/// With `is_exact`, the model's extras get every value that the model itself has no place for.
pub fn read(bytes: &[u8], neighbours: Option<Neighbours>, is_exact: bool) -> Result<ReadModel, ReadError> {
    let mut words = Words::new(bytes);
    let header = header::read(&mut words)?;
    let mut lists = header.elements.iter().filter(|element| element.is("vertex"));
    let vertices = lists.next().ok_or_else(|| malformed(words.line, "the header has no vertex element"))?;
    if let Some(again) = lists.next() {
        return Err(malformed(again.line, "the header has a second vertex element"));
    }
    let position = vertices.find_all(POSITION).ok_or_else(|| malformed(vertices.line, "a vertex needs x, y and z"))?;
    if let Some(long) = header.elements.iter().find(|element| element.count > LIST_LENGTH as u64) {
        let kind = LoadErrorKind::TooLarge(format!("the header says over {LIST_LENGTH} of {}", quoted(long.name)));
        return Err(ReadError { line: Some(long.line), kind });
    }
    let attempt = |layout| {
        let reader = Reader::new(Rows::new(words.clone(), header.storage, layout), &header, vertices, position);
        read_body(reader, &header, layout, is_exact)
    };
    // Another layout is believed only if it accounts for the whole file. If none does, the usual one has the fault.
    let mut sink = attempt(Layout::Lines).or_else(|error| match header.storage {
        Storage::Text => attempt(Layout::Free).or_else(|_| attempt(Layout::Padded)).map_err(|_| error),
        _ => Err(error),
    })?;
    add_textures(&mut sink, &header, neighbours);
    Ok(sink.finish(false))
}

fn read_body(mut reader: Reader, header: &Header, layout: Layout, is_exact: bool) -> Result<ModelSink, ReadError> {
    let comments = header.comments.iter().map(|line| line[..].into()).collect();
    let mut extras = PlyExtras { comments, ..PlyExtras::default() };
    if !header.textures.is_empty() {
        reader.sink.model.start_run(Attributes { material: Some(0), ..Attributes::default() });
    }
    for element in header.elements.iter().filter(|element| !element.properties.is_empty()) {
        let column = |property: &Property| Column::new(property.name, property.length, property.kind, Role::Other);
        let is_kept = |property: &Property| is_exact && !is_in_model(element, property);
        reader.rows.columns = element.properties.iter().map(|it| is_kept(it).then(|| column(it))).collect();
        let mut roles = Roles::new(element);
        let (indices, ends) = (element.find(INDICES), element.find_all(ENDS));
        let is_free = |table: &Table| is_exact && table.columns.is_empty();
        // The elements of the model can have rows in only one table each.
        let table = if element.is("vertex") {
            reader.vertices(element, &mut roles, is_exact)?;
            is_exact.then_some(&mut extras.vertices)
        } else if let Some(indices) = indices.filter(|_| element.is("face")) {
            reader.faces(element, indices, &mut roles, is_free(&extras.faces))?;
            Some(&mut extras.faces).filter(|table| is_free(table))
        } else if element.is("face") && element.count > 0 {
            return Err(malformed(element.line, "a face needs vertex_indices"));
        } else if let Some(indices) = indices.filter(|_| element.is("tristrips")) {
            reader.strips(element, indices, &mut roles)?;
            None
        } else if let Some(ends) = ends.filter(|_| element.is("edge")) {
            reader.edges(element, ends, &mut roles, is_free(&extras.edges))?;
            Some(&mut extras.edges).filter(|table| is_free(table))
        } else {
            (0..element.count).try_for_each(|index| reader.rows.advance(element, index))?;
            let is_own = is_exact && !element.is("face");
            is_own.then(|| extras.others.push_mut(Table::default()))
        };
        let columns = std::mem::take(&mut reader.rows.columns).into_iter().zip(&element.properties);
        let mut columns: Vec<_> = columns.map(|(kept, property)| kept.unwrap_or_else(|| column(property))).collect();
        for (column, role) in columns.iter_mut().zip(roles.0) {
            column.role = role;
        }
        let read = Table { name: element.name.into(), count: element.count as usize, columns };
        match table {
            Some(table) => *table = read,
            None if element.count > 0 => {
                for column in read.columns.iter().filter(|column| is_lost_without_table(column)) {
                    extras.dropped.push(read.name_of(column));
                    reader.sink.unkept_line.get_or_insert(element.line);
                }
            }
            None => {}
        }
    }
    let mut sink = reader.finish(header.storage, layout)?;
    set_aside_hidden_colors(&sink, &mut extras);
    sink.model.extras.ply = Some(Arc::new(extras));
    Ok(sink)
}

/// Whether the model is sure to have all of a property's values, so that no column needs them.
fn is_in_model(element: &Element, property: &Property) -> bool {
    let is_first =
        |names: &str| element.find(names).is_some_and(|place| std::ptr::eq(&element.properties[place], property));
    // The names are compared first, so that a header with many properties takes linear time.
    (element.is("vertex") && POSITION.iter().any(|name| property.is(name) && is_first(name)))
        || (element.is("face") && property.is(INDICES) && is_first(INDICES))
}

fn is_lost_without_table(column: &Column) -> bool {
    match column.role {
        Role::Other => true,
        Role::Color { range, .. } => range != [0.0, 255.0],
        Role::Normal(_) | Role::Texcoord(_) | Role::CornerTexcoords => column.kind == Scalar::F64,
        _ => false,
    }
}

/// Colours that the model does not show are only further properties.
fn set_aside_hidden_colors(sink: &ModelSink, extras: &mut PlyExtras) {
    let colors = &sink.element_colors;
    let tables = [(&mut extras.faces, &colors.faces, "face"), (&mut extras.edges, &colors.lines, "edge")];
    for ((table, colors, name), is_shown) in tables.into_iter().zip(colors.are_shown(&sink.model)) {
        if !is_shown && table.columns.is_empty() && colors.iter().any(|color| *color != colors[0]) {
            extras.dropped.push(format!("{name}.color"));
        }
        for column in table.columns.iter_mut().filter(|column| !is_shown && matches!(column.role, Role::Color { .. })) {
            column.role = Role::Other;
        }
    }
}

fn add_textures(sink: &mut ModelSink, header: &Header, mut neighbours: Option<Neighbours>) {
    for (number, &(name, line)) in header.textures.iter().enumerate() {
        let mut map = TextureMap::for_keyword(b"map_Kd").expect("that is a map");
        (map.file_name, map.file) = (name.into(), neighbours.as_mut().and_then(|it| it.find(name, None)));
        if map.file.is_none() {
            sink.faults.report(Fault::MissingTexture, line, || format!("texture {} not found", quoted(name)));
        }
        let name = format!("texture{number}").as_bytes().into();
        sink.model.materials.push(Material { name, defined: true, maps: vec![map], ..Material::default() });
    }
}
