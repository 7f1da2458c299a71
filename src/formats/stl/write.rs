//! Binary STL.

use std::io::{self, Write};

use crate::formats::common::outcome::{Outcome, comments, has_polygons, ply_properties, present};
use crate::model::extras::{BANNER, StlExtras};
use crate::model::{Corner, Model};
use crate::output::buffered;

const HEADER_BYTES: usize = 80;

/// Writes the triangles as binary STL. It fails for a model with no faces.
///
/// A model from an STL file keeps its header, and the colours or other attributes of its triangles.
pub fn stl(model: &Model, writer: impl Write) -> io::Result<Vec<&'static str>> {
    write(model, writer).map(Outcome::into_phrases)
}

pub(crate) fn write(model: &Model, writer: impl Write) -> io::Result<Outcome> {
    model.extras.require_inside()?;
    // Those that only make up a polygon's number have one corner three times.
    let is_real = |[a, b, c]: [Corner; 3]| a != b || b != c;
    let triangles = || model.triangles().filter(|triangle| is_real(triangle.corners()));
    let count = u32::try_from(triangles().count()).ok().filter(|&count| count > 0);
    let count = count.ok_or_else(|| io::Error::other("STL holds only faces, and the model has none"))?;
    let extras = model.extras.stl.as_deref();
    let header = extras.and_then(header_of);
    buffered(writer, |out| {
        let mut start = header.clone().unwrap_or_else(|| BANNER.into());
        start.resize(HEADER_BYTES, b' ');
        out.write_all(&[&start[..], &count.to_le_bytes()].concat())?;
        let mut record = [0; 50];
        for triangle in triangles() {
            let corners = triangle.corners().map(Corner::position);
            let [a, b, c] = corners.map(|vertex| model.precise_position(vertex));
            let numbers = [(b - a).cross(c - a).normalize_or_zero(), a, b, c].map(|it| it.as_vec3().to_array());
            for (bytes, number) in record.as_chunks_mut().0.iter_mut().zip(numbers.as_flattened()) {
                *bytes = number.to_le_bytes();
            }
            let attribute = extras.map_or(0, |extras| match model.faces.row(triangle.face()) {
                Some(row) => extras.attributes[row],
                None => extras.attribute_for(model.color(corners[0])),
            });
            record[48..].copy_from_slice(&attribute.to_le_bytes());
            out.write_all(&record)?;
        }
        Ok(())
    })?;
    let left_out = present([
        (model.used_materials().next().is_some(), "materials"),
        (model.used_materials().any(|material| !material.maps().is_empty()), "textures"),
        (model.groups.len() > 1, "groups"),
        (model.objects.len() > 1, "objects"),
        (model.has_colors() && extras.is_none(), "vertex colours"),
        (!model.faces.texcoords.is_empty(), "texture coordinates"),
        (!model.is_flat_shaded(), "vertex normals"),
        (!model.lines.is_empty(), "lines"),
        (!model.points.is_empty(), "points"),
        (has_polygons(model), "polygons (they are cut into triangles)"),
        (model.needs_doubles(), crate::formats::common::outcome::PRECISION),
        (extras.is_some() && header.is_none(), "the name of the solid"),
        comments(model),
    ]);
    Ok(Outcome { left_out, properties: ply_properties(model), warnings: Vec::new() })
}

/// `None` for the name of a text file's solid that a header cannot hold.
fn header_of(StlExtras { header, is_binary, .. }: &StlExtras) -> Option<Vec<u8>> {
    if *is_binary {
        return Some(header.clone());
    }
    // Many programs take a file that starts with `solid` for text.
    let prefix: &[u8] = if header.to_ascii_lowercase().starts_with(b"solid") { b"name " } else { b"" };
    let is_plain = memchr::memmem::find(header, b"COLOR=").is_none();
    Some([prefix, header].concat()).filter(|header| is_plain && header.len() <= HEADER_BYTES)
}
