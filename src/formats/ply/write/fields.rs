//! The properties that one element is written with: those that its file had, and those that the model needs.

use std::io::{self, Write};

use glam::Vec3;

use crate::model::extras::{Column, Role, Scalar, Table};

pub struct Fields<'a> {
    list: Vec<Field<'a>>,
    table: &'a Table,
    /// The names of the file's properties that cannot be written.
    pub dropped: Vec<String>,
}

pub struct Field<'a> {
    name: &'a [u8],
    length: Option<Scalar>,
    pub kind: Scalar,
    pub role: Role,
    column: Option<&'a Column>,
}

impl<'a> Fields<'a> {
    pub fn of(table: &'a Table) -> Self {
        let field = |column: &'a Column| {
            let Column { ref name, length, kind, role, .. } = *column;
            Field { name: name.as_bytes(), length, kind, role, column: Some(column) }
        };
        Self { list: table.columns.iter().map(field).collect(), table, dropped: Vec::new() }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Field<'a>> {
        self.list.iter()
    }

    /// Adds those of the properties that are not there yet.
    pub fn add(&mut self, properties: &[(&'static str, Role)], kind: Scalar) {
        for &(name, role) in properties {
            if self.list.iter().any(|field| field.role == role) {
                continue;
            }
            for namesake in self.list.extract_if(.., |field| field.name.eq_ignore_ascii_case(name.as_bytes())) {
                self.dropped.extend(namesake.column.map(|column| self.table.name_of(column)));
            }
            self.list.push(Field { name: name.as_bytes(), length: None, kind, role, column: None });
        }
    }

    /// Adds or removes properties.
    pub fn set(&mut self, is_wanted: bool, properties: &[(&'static str, Role)], kind: Scalar) {
        if is_wanted {
            self.add(properties, kind);
        } else {
            self.list.retain(|field| properties.iter().all(|&(_, role)| field.role != role));
        }
    }

    /// Gives another type to the properties of some roles, where their own cannot hold a value.
    pub fn widen(&mut self, has_role: impl Fn(Role) -> bool, value: f64, kind: Scalar) {
        for field in self.list.iter_mut().filter(|field| has_role(field.role) && !field.kind.holds(value)) {
            field.kind = kind;
        }
    }

    pub fn make_list(&mut self, role: Role, max_length: usize) {
        for field in self.list.iter_mut().filter(|field| field.role == role) {
            let kind = field.length.unwrap_or(Scalar::U8);
            field.length = Some(if kind.holds(max_length as f64) { kind } else { Scalar::U32 });
        }
    }

    pub fn declare(&self, element: &[u8], count: usize, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&[b"element ", element, format!(" {count}\n").as_bytes()].concat())?;
        for field in &self.list {
            let list = field.length.map(|kind| format!("list {} ", kind.name())).unwrap_or_default();
            out.write_all(&[format!("property {list}{} ", field.kind.name()).as_bytes(), field.name, b"\n"].concat())?;
        }
        Ok(())
    }
}

impl Field<'_> {
    #[inline]
    pub fn append_length(&self, length: usize, bytes: &mut Vec<u8>) {
        if let Some(kind) = self.length {
            kind.append(length as f64, bytes);
        }
    }

    /// Appends the file's own values. What has no row gets its colour, and otherwise zero or an empty list.
    #[inline]
    pub fn append_kept(&self, row: Option<usize>, color: Option<&dyn Fn() -> Vec3>, bytes: &mut Vec<u8>) {
        if let Some(kept) = row.and_then(|row| self.column?.bytes(row)) {
            self.append_length(kept.len() / self.kind.size(), bytes);
            bytes.extend_from_slice(kept);
        } else if let (Role::Color { channel, range: [black, white] }, Some(color)) = (self.role, color) {
            let value = black + f64::from(color()[channel]) * (white - black);
            self.kind.append(if self.kind.is_integer() { value.round() } else { value }, bytes);
        } else {
            self.length.unwrap_or(self.kind).append(0.0, bytes);
        }
    }

    /// Appends a value of the model, with all the digits of the file if it is still that one, or that one reversed.
    #[inline]
    pub fn append_rounded(&self, value: f32, row: Option<usize>, place: usize, bytes: &mut Vec<u8>) {
        let kept = row.and_then(|row| self.column?.value(row, place));
        let exact = match kept {
            // The model has zero for what is not finite.
            Some(kept) if kept as f32 == value || (value == 0.0 && !kept.is_finite()) => kept,
            Some(kept) if kept as f32 == -value => -kept,
            _ if value.is_nan() => 0.0,
            _ => value.into(),
        };
        self.kind.append(exact, bytes);
    }
}

pub fn flush(row: &mut Vec<u8>, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(row).map(|()| row.clear())
}
