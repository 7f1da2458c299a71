//! Binary STL.

use std::io::{self, Write};

use glam::DVec3;

use super::{has_polygons, present, trappings};
use crate::model::Model;
use crate::output::buffered;

/// Writes the triangles as binary STL. It fails for a model with no faces.
pub fn stl(model: &Model, writer: impl Write) -> io::Result<Vec<&'static str>> {
    // Those that only make up a polygon's number have one corner three times.
    let triangles =
        || model.triangles().map(|triangle| triangle.corners()).filter(|it| it[0] != it[1] || it[1] != it[2]);
    let count = u32::try_from(triangles().count()).ok().filter(|&count| count > 0);
    let count = count.ok_or_else(|| io::Error::other("STL holds only faces, and the model has none"))?;
    buffered(writer, |out| {
        write!(out, "{:80}", "Written by wavelist")?;
        out.write_all(&count.to_le_bytes())?;
        let mut record = [0; 50];
        for corners in triangles() {
            let [a, b, c] = corners.map(|corner| model.origin + model.positions[corner.position()].as_dvec3());
            let numbers = [(b - a).cross(c - a).normalize_or_zero(), a, b, c].map(|it| it.as_vec3().to_array());
            record
                .as_chunks_mut()
                .0
                .iter_mut()
                .zip(numbers.as_flattened())
                .for_each(|(bytes, it)| *bytes = it.to_le_bytes());
            out.write_all(&record)?;
        }
        Ok(())
    })?;
    let own = [
        (model.has_colors(), "vertex colours"),
        (!model.faces.texcoords.is_empty(), "texture coordinates"),
        (!model.is_flat_shaded(), "vertex normals"),
        (!model.lines.is_empty(), "lines"),
        (!model.points.is_empty(), "points"),
        (has_polygons(model), "polygons (they are cut into triangles)"),
        (model.origin != DVec3::ZERO, "the precision of coordinates so far from zero"),
    ];
    Ok(present(trappings(model).into_iter().chain(own)))
}
