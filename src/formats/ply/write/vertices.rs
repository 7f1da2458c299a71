//! The vertex element.

use std::io::{self, Write};

use glam::{DVec3, Vec2, Vec3};

use super::fields::{Field, Fields, flush};
use crate::model::extras::{PlyExtras, Role, Scalar, Table};
use crate::model::{ABSENT, Corner, Material, Model};

const POSITION: [(&str, Role); 3] = [("x", Role::Position(0)), ("y", Role::Position(1)), ("z", Role::Position(2))];
const NORMAL: [(&str, Role); 3] = [("nx", Role::Normal(0)), ("ny", Role::Normal(1)), ("nz", Role::Normal(2))];
const TEXCOORD: [(&str, Role); 2] = [("s", Role::Texcoord(0)), ("t", Role::Texcoord(1))];

pub struct Vertices<'a> {
    model: &'a Model,
    table: &'a Table,
    pub fields: Fields<'a>,
    /// The model's vertices that are written, and for each of the model's its place among those.
    written: Vec<u32>,
    places: Vec<u32>,
    normals: Option<Vec<Vec3>>,
    texcoords: Option<Vec<Vec2>>,
    /// If not, the faces need their own.
    pub has_texcoords_of_faces: bool,
}

impl<'a> Vertices<'a> {
    pub fn new(model: &'a Model, extras: &'a PlyExtras) -> Self {
        let table = &extras.vertices;
        let (written, places) = without_copies(model, extras);
        let mut vertices = Self {
            model,
            table,
            fields: Fields::of(table),
            written,
            places,
            normals: None,
            texcoords: None,
            has_texcoords_of_faces: false,
        };
        let has_normals = has_role(table, |role| matches!(role, Role::Normal(_)));
        vertices.normals = vertices.values(&model.normals, Corner::normal, has_normals);
        let has_texcoords = has_role(table, |role| matches!(role, Role::Texcoord(_)));
        if !has_role(&extras.faces, |role| role == Role::CornerTexcoords) {
            vertices.texcoords = vertices.values(&model.texcoords, Corner::texcoord, has_texcoords);
        }
        vertices.has_texcoords_of_faces = vertices.texcoords.is_some();
        vertices.choose_fields(extras);
        vertices
    }

    pub fn len(&self) -> usize {
        self.written.len()
    }

    #[inline]
    pub fn index_of(&self, vertex: u32) -> u32 {
        self.places[vertex as usize]
    }

    pub fn has_normals(&self) -> bool {
        self.normals.is_some()
    }

    /// Whether each vertex of the file keeps its number.
    pub fn are_in_their_rows(&self) -> bool {
        let row_at =
            |place| self.written.get(place).and_then(|&vertex: &u32| self.model.extras.vertex_row(vertex as usize));
        (0..self.table.count).all(|place| row_at(place) == Some(place))
    }

    /// One value for each written vertex, if the corners at it agree. Unless the file had such values, all corners
    /// must have one; if it had, the faces that an edit has added do without.
    fn values<T: Copy + Default + PartialEq>(
        &self,
        list: &[T],
        index: fn(Corner) -> Option<usize>,
        is_in_file: bool,
    ) -> Option<Vec<T>> {
        if list.is_empty() {
            return None;
        }
        let (model, mut values) = (self.model, vec![None; self.len()]);
        for corner in (0..model.faces.corner_count()).map(|slot| model.faces.corner(slot)) {
            match index(corner).map(|index| list[index]) {
                Some(value) if *values[self.index_of(corner.position) as usize].get_or_insert(value) == value => {}
                None if is_in_file => {}
                _ => return None,
            }
        }
        // Vertices that no face uses are paired with the list, as in a point cloud.
        let is_paired = list.len() == if is_in_file { self.table.count } else { model.positions.len() };
        let is_paired = is_paired && (is_in_file || model.faces.is_empty() || model.extras.ply.is_some());
        let own = |vertex: usize| if is_in_file { model.extras.vertex_row(vertex) } else { Some(vertex) };
        let value = |(value, &vertex): (Option<T>, &u32)| {
            value.or_else(|| own(vertex as usize).filter(|_| is_paired).map(|index| list[index])).unwrap_or_default()
        };
        (is_paired || !model.faces.is_empty()).then(|| values.into_iter().zip(&self.written).map(value).collect())
    }

    fn choose_fields(&mut self, extras: &PlyExtras) {
        let Self { model, fields, normals, texcoords, .. } = self;
        let precise = if model.needs_doubles() { Scalar::F64 } else { Scalar::F32 };
        let is_position = |role| matches!(role, Role::Position(_));
        fields.add(&POSITION, precise);
        // Integers stay for as long as they hold every coordinate.
        let holds_all = |field: &Field| match field.role {
            Role::Position(axis) if field.kind.is_integer() => {
                (0..model.positions.len()).all(|vertex| field.kind.holds(model.precise_position(vertex)[axis]))
            }
            Role::Position(_) => field.kind.size() >= precise.size(),
            _ => true,
        };
        if !fields.iter().all(holds_all) {
            fields.widen(is_position, if precise == Scalar::F64 { f64::MAX } else { 0.5 }, precise);
        }
        fields.set(normals.is_some(), &NORMAL, Scalar::F32);
        if texcoords.is_some() {
            fields.add(&TEXCOORD, Scalar::F32);
        }
        let mut values = normals
            .iter()
            .flatten()
            .flat_map(Vec3::to_array)
            .chain(texcoords.iter().flatten().flat_map(Vec2::to_array));
        if values.any(|value| value.fract() != 0.0 || value < 0.0) {
            fields.widen(|role| matches!(role, Role::Normal(_) | Role::Texcoord(_)), 0.5, Scalar::F32);
        }
        if model.has_colors() && ![&extras.vertices, &extras.faces, &extras.edges].into_iter().any(has_colors) {
            let channel = |channel| Role::Color { channel, range: [0.0, 255.0] };
            fields.add(&[("red", channel(0)), ("green", channel(1)), ("blue", channel(2))], Scalar::U8);
        }
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let (model, mut bytes) = (self.model, Vec::new());
        // A damaged vertex must keep its place in the list. A scanner's PLY has NaN there, and other files get a value
        // that any program can read.
        let usable = model.positions.iter().position(|position| !position.is_nan());
        let stand_in = usable.map_or(DVec3::ZERO, |vertex| model.precise_position(vertex));
        let stand_in = if self.table.columns.is_empty() { stand_in } else { DVec3::NAN };
        for (place, vertex) in self.written.iter().map(|&vertex| vertex as usize).enumerate() {
            let position = if model.positions[vertex].is_nan() { stand_in } else { model.precise_position(vertex) };
            let row = model.extras.vertex_row(vertex);
            for field in self.fields.iter() {
                match (field.role, &self.normals, &self.texcoords) {
                    (Role::Position(axis), ..) => field.kind.append(position[axis], &mut bytes),
                    (Role::Normal(axis), Some(normals), _) => {
                        field.append_rounded(normals[place][axis], row, 0, &mut bytes)
                    }
                    (Role::Texcoord(axis), _, Some(texcoords)) => {
                        field.append_rounded(texcoords[place][axis], row, 0, &mut bytes)
                    }
                    _ => field.append_kept(row, Some(&|| color_at(model, vertex as u32)), &mut bytes),
                }
            }
            flush(&mut bytes, out)?;
        }
        Ok(())
    }
}

fn has_role(table: &Table, is_role: impl Fn(Role) -> bool) -> bool {
    table.columns.iter().any(|column| is_role(column.role))
}

fn has_colors(table: &Table) -> bool {
    has_role(table, |role| matches!(role, Role::Color { .. }))
}

/// Loading copies a vertex for each colour of the faces round it. Those get their colours back, so one will do again.
fn without_copies(model: &Model, extras: &PlyExtras) -> (Vec<u32>, Vec<u32>) {
    if !has_colors(&extras.faces) && !has_colors(&extras.edges) {
        let all: Vec<u32> = (0..model.positions.len() as u32).collect();
        return (all.clone(), all);
    }
    let (mut written, mut places, mut place_of_row) = (Vec::new(), Vec::new(), vec![ABSENT; extras.vertices.count]);
    for vertex in 0..model.positions.len() {
        let row = model.extras.vertex_row(vertex);
        let is_same = |&place: &u32| {
            place != ABSENT
                && model.precise_position(written[place as usize] as usize) == model.precise_position(vertex)
        };
        let place = row.map(|row| place_of_row[row]).filter(is_same).unwrap_or(written.len() as u32);
        if place as usize == written.len() {
            written.push(vertex as u32);
        }
        if let Some(row) = row {
            place_of_row[row] = place;
        }
        places.push(place);
    }
    (written, places)
}

pub fn color_at(model: &Model, vertex: u32) -> Vec3 {
    model.color(vertex as usize).unwrap_or_else(|| Material::default().diffuse())
}
