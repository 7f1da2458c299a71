//! The rows of a PLY file's elements, as the parts of a model.

use glam::{DVec2, DVec3, Vec2, Vec3};

use super::header::{Element, Header, Storage};
use super::roles::{Channels, NORMAL, Roles, TEXCOORD};
use super::rows::{Layout, Rows};
use crate::formats::common::error::{Fault, ReadError, malformed};
use crate::formats::common::sink::ModelSink;
use crate::model::extras::Role;
use crate::model::{ABSENT, Attributes, Corner};

pub struct Reader<'a> {
    pub rows: Rows<'a>,
    pub sink: ModelSink,
    vertices: Vertices,
    texture_count: usize,
    /// Those that faces give their own corners. They come after the vertices' in the model.
    corner_texcoords: Vec<Vec2>,
}

/// What the header says of the vertices, with the places of their properties.
#[derive(Clone, Copy)]
struct Vertices {
    count: u64,
    position: [usize; 3],
    normal: Option<[usize; 3]>,
    texcoord: Option<[usize; 2]>,
}

impl Vertices {
    /// Whether all are indices of vertices. If not, it warns.
    #[inline]
    fn has_all(self, indices: &[f64], sink: &mut ModelSink, line: u64) -> bool {
        let count = self.count;
        let stray = indices.iter().find(|&&index| f64::from(index as u32) != index || index as u64 >= count);
        let Some(stray) = stray else { return true };
        let message = || format!("an element uses vertex {stray}, but there are {count}, counted from 0; skipped");
        sink.faults.report(Fault::MissingVertex, line, message);
        false
    }

    #[inline]
    fn corner(self, index: f64) -> Corner {
        let position = index as u32;
        Corner {
            position,
            texcoord: self.texcoord.map_or(ABSENT, |_| position),
            normal: self.normal.map_or(ABSENT, |_| position),
        }
    }
}

fn or_zero(texcoord: DVec2) -> Vec2 {
    Some(texcoord.as_vec2()).filter(|it| it.is_finite()).unwrap_or_default()
}

/// With `has_rows`, what is added to the model remembers its row.
impl<'a> Reader<'a> {
    pub fn new(rows: Rows<'a>, header: &Header, vertices: &Element, position: [usize; 3]) -> Self {
        let (normal, texcoord) = (vertices.find_all(NORMAL), vertices.find_all(TEXCOORD));
        Self {
            rows,
            sink: ModelSink::new(),
            vertices: Vertices { count: vertices.count, position, normal, texcoord },
            texture_count: header.textures.len(),
            corner_texcoords: Vec::new(),
        }
    }

    pub fn vertices(&mut self, element: &Element, roles: &mut Roles, has_rows: bool) -> Result<(), ReadError> {
        let Self { rows, sink, vertices: Vertices { position, normal, texcoord, .. }, .. } = self;
        let color = Channels::of(element);
        for index in 0..element.count {
            rows.advance(element, index)?;
            sink.vertex(rows.values(*position).into(), rows.words.line);
            let normal = normal.map(|places| DVec3::from(rows.values(places)).as_vec3());
            sink.model.normals.extend(normal.map(|normal| if normal.is_finite() { normal } else { Vec3::ZERO }));
            sink.model.texcoords.extend(texcoord.map(|places| or_zero(rows.values(places).into())));
            sink.model.colors.extend(color.map(|color| color.read(rows)));
        }
        if has_rows {
            sink.model.extras.vertex_rows = (0..element.count as u32).collect();
        }
        roles.set(*position, Role::Position);
        roles.set(normal.iter().flatten().copied(), Role::Normal);
        roles.set(texcoord.iter().flatten().copied(), Role::Texcoord);
        if let Some(color) = color {
            color.normalize(&mut sink.model.colors, roles);
        }
        Ok(())
    }

    pub fn faces(
        &mut self,
        element: &Element,
        indices: usize,
        roles: &mut Roles,
        has_rows: bool,
    ) -> Result<(), ReadError> {
        let Self { rows, sink, vertices, texture_count, corner_texcoords } = self;
        let (color, first_color) = (Channels::of(element), sink.element_colors.faces.len());
        let (texcoords, texture) = (element.find("texcoord"), element.find_all(["texnumber"]));
        let (texture, known_texcoords) = (texture.filter(|_| *texture_count > 0), corner_texcoords.len());
        for index in 0..element.count {
            rows.advance(element, index)?;
            let (indices, line) = (rows.list(indices), rows.words.line);
            if !vertices.has_all(indices, sink, line) {
                continue;
            }
            if let Some([texture]) = texture.map(|place| rows.values(place)) {
                let material = (0.0..*texture_count as f64).contains(&texture).then_some(texture as u32);
                sink.model.start_run(Attributes { material, ..Attributes::default() });
            }
            let listed = texcoords.map_or(&[][..], |place| rows.list(place));
            let first = (listed.len() == 2 * indices.len())
                .then(|| corner_texcoords.len() + vertices.texcoord.map_or(0, |_| vertices.count as usize));
            if first.is_some() {
                corner_texcoords.extend(listed.as_chunks().0.iter().map(|&pair| or_zero(pair.into())));
            } else if !listed.is_empty() {
                sink.unkept_line.get_or_insert(line);
            }
            let corner = |(place, &index): (usize, &f64)| {
                let corner = vertices.corner(index);
                first.map_or(corner, |first| corner.with_texcoord(first + place))
            };
            let face = sink.model.faces.len();
            sink.face(indices.iter().enumerate().map(corner), color.map(|color| color.read(rows)), line)?;
            sink.model.faces.set_rows_from(face, has_rows.then_some(index as usize));
        }
        roles.set([indices], |_| Role::Indices);
        roles.set(texcoords.filter(|_| corner_texcoords.len() > known_texcoords), |_| Role::CornerTexcoords);
        roles.set(texture.into_iter().flatten(), |_| Role::TextureNumber);
        if let Some(color) = color {
            color.normalize(&mut sink.element_colors.faces[first_color..], roles);
        }
        Ok(())
    }

    pub fn strips(&mut self, element: &Element, indices: usize, roles: &mut Roles) -> Result<(), ReadError> {
        let Self { rows, sink, vertices, .. } = self;
        for index in 0..element.count {
            rows.advance(element, index)?;
            let line = rows.words.line;
            for strip in rows.list(indices).split(|&index| index == -1.0) {
                for (place, &[a, b, c]) in strip.array_windows().enumerate() {
                    // A strip turns round by repeating a vertex.
                    if a != b && b != c && c != a && vertices.has_all(&[a, b, c], sink, line) {
                        let corners = if place % 2 == 0 { [a, b, c] } else { [b, a, c] };
                        sink.face(corners.map(|index| vertices.corner(index)).into_iter(), None, line)?;
                    }
                }
            }
        }
        roles.set([indices], |_| Role::Indices);
        Ok(())
    }

    pub fn edges(
        &mut self,
        element: &Element,
        ends: [usize; 2],
        roles: &mut Roles,
        has_rows: bool,
    ) -> Result<(), ReadError> {
        let Self { rows, sink, vertices, .. } = self;
        let (color, first_color) = (Channels::of(element), sink.element_colors.lines.len());
        for index in 0..element.count {
            rows.advance(element, index)?;
            let (ends, line) = (rows.values(ends), sink.model.lines.len());
            if vertices.has_all(&ends, sink, rows.words.line) {
                if let Some(color) = color {
                    sink.element_colors.lines.resize(line, Vec3::NAN);
                    sink.element_colors.lines.push(color.read(rows));
                }
                sink.model.lines.push(ends.map(|end| Corner::new(end as usize)));
                sink.model.lines.set_rows_from(line, has_rows.then_some(index as usize));
            }
        }
        roles.set(ends, Role::End);
        if let Some(color) = color {
            color.normalize(&mut sink.element_colors.lines[first_color..], roles);
        }
        Ok(())
    }

    /// Judges what is left of the file, and how well the layout has fitted.
    pub fn finish(self, storage: Storage, layout: Layout) -> Result<ModelSink, ReadError> {
        let Self { mut rows, mut sink, corner_texcoords, .. } = self;
        let (last_line, is_text) = (rows.words.line, storage == Storage::Text);
        let goes_on = if is_text { rows.has_more() } else { rows.words.has_more() };
        let has_bad_faces = sink.faults.count(Fault::MissingVertex) + sink.faults.count(Fault::DamagedElement) > 0;
        if (goes_on && layout != Layout::Lines) || (has_bad_faces && layout == Layout::Free) {
            return Err(malformed(last_line, "the rows do not fit the header"));
        }
        if goes_on {
            let line = if is_text { rows.words.line } else { last_line };
            sink.faults
                .report(Fault::DamagedSetting, line, || "the file goes on after all that its header lists".into());
        }
        if let Some(line) = rows.doubtful_line {
            sink.faults.report(Fault::DamagedSetting, line, || match layout {
                Layout::Padded => {
                    "lines have more numbers than the header declares; those at their ends are skipped".into()
                }
                _ => "rows start and end in the middle of lines; the numbers are read in their order".into(),
            });
        }
        sink.model.texcoords.extend(corner_texcoords);
        Ok(sink)
    }
}
