//! What a file holds besides the model, kept so that writing the same format loses none of it.
//!
//! The file's tables never change. Each vertex, face and line knows its row in them, and an edit only moves those
//! numbers. What an edit adds has no row.

mod column;
mod stl;

use std::io;
use std::sync::Arc;

pub use column::{Column, Role, Scalar};
pub use stl::StlExtras;

use super::{ABSENT, Elements, Name};
use crate::source::{File, OutsideError};

/// What a file that we write says of its origin, unless it keeps the words of another.
pub const BANNER: &str = "Written by wavelist";

#[derive(Clone, Debug, Default)]
pub struct Extras {
    pub ply: Option<Arc<PlyExtras>>,
    pub stl: Option<Arc<StlExtras>>,
    /// The lines of an OBJ file that are comments, after an exact load.
    pub obj_comments: Vec<Name>,
    /// For each vertex as far as the last that has one, its row.
    pub vertex_rows: Vec<u32>,
    /// A buffer of a glTF file that [is outside](File::is_outside). The model's numbers are a copy of its bytes.
    pub outside_buffer: Option<File>,
}

/// The tables are empty unless the load was exact.
#[derive(Debug, Default)]
pub struct PlyExtras {
    /// Whole lines of the header.
    pub comments: Vec<Name>,
    pub vertices: Table,
    pub faces: Table,
    pub edges: Table,
    pub others: Vec<Table>,
    /// The names of the properties that are in no table.
    pub dropped: Vec<String>,
}

/// One element of a PLY file.
#[derive(Debug, Default)]
pub struct Table {
    pub name: Name,
    pub count: usize,
    pub columns: Vec<Column>,
}

impl Table {
    /// The names of the properties that the model has no place for, as in `vertex.label`.
    pub fn other_names(&self) -> impl Iterator<Item = String> {
        self.columns.iter().filter(|column| column.role == Role::Other).map(|column| self.name_of(column))
    }

    pub fn name_of(&self, column: &Column) -> String {
        format!("{}.{}", self.name, column.name)
    }
}

impl Extras {
    /// Fails if writing the model would pass on a file from outside its folders.
    pub fn require_inside(&self) -> io::Result<()> {
        self.outside_buffer.as_ref().map_or(Ok(()), |file| Err(OutsideError::of(file)))
    }

    pub fn vertex_row(&self, vertex: usize) -> Option<usize> {
        row(&self.vertex_rows, vertex)
    }

    /// Gives a new vertex the row of the one that it is a copy of.
    pub fn copy_vertex(&mut self, original: usize, copy: usize) {
        if let Some(row) = self.vertex_row(original) {
            self.vertex_rows.resize(copy, ABSENT);
            self.vertex_rows.push(row as u32);
        }
    }

    pub fn retain_vertices(&mut self, is_kept: impl Fn(usize) -> bool) {
        let rows = self.vertex_rows.iter().enumerate();
        self.vertex_rows = rows.filter(|&(vertex, _)| is_kept(vertex)).map(|(_, &row)| row).collect();
    }

    /// The extras of a model that has these vertices, in rising order.
    pub fn of_vertices(&self, vertices: &[u32]) -> Self {
        let vertex_rows = vertices.iter().map_while(|&vertex| self.vertex_rows.get(vertex as usize).copied()).collect();
        let (obj_comments, outside_buffer) = (self.obj_comments.clone(), self.outside_buffer.clone());
        Self { ply: self.ply.clone(), stl: self.stl.clone(), obj_comments, vertex_rows, outside_buffer }
    }
}

impl Elements {
    pub(crate) fn row(&self, element: usize) -> Option<usize> {
        row(&self.rows, element)
    }

    /// Gives a row to the elements from `first` on, which have just been added.
    #[inline]
    pub(crate) fn set_rows_from(&mut self, first: usize, row: Option<usize>) {
        if let Some(row) = row {
            self.rows.resize(first, ABSENT);
            self.rows.resize(self.len(), row as u32);
        }
    }
}

fn row(rows: &[u32], index: usize) -> Option<usize> {
    rows.get(index).filter(|&&row| row != ABSENT).map(|&row| row as usize)
}
