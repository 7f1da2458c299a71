//! PLY, as text or binary: vertices with their normals, colours and texture coordinates, faces, strips and edges.

mod header;
mod rows;

use glam::{DVec2, DVec3, Vec2, Vec3};

use super::gathered::Gathered;
use super::words::Words;
use super::{Found, malformed};
use crate::model::{ABSENT, Attributes, Corner, LIST_LENGTH, Material, TextureMap};
use crate::obj::LoadErrorKind;
use crate::obj::error::Refusal;
use crate::obj::fault::{Fault, quoted};
use crate::source::Source;
use header::{Element, Scalar, Storage};
use rows::Rows;

const COLOR: [&str; 3] = ["red diffuse_red r", "green diffuse_green g", "blue diffuse_blue b"];
const NORMAL: [&str; 3] = ["nx normal_x", "ny normal_y", "nz normal_z"];
const TEXCOORD: [&str; 2] = ["s u texture_u texture_s", "t v texture_v texture_t"];
const INDICES: &str = "vertex_indices vertex_index";

struct Reader<'a> {
    rows: Rows<'a>,
    gathered: Gathered,
    vertex_count: u64,
    /// Whether each vertex has a normal, and whether a texture coordinate.
    has: [bool; 2],
    /// Those that faces give their own corners. They come after the vertices' in the model.
    corner_texcoords: Vec<Vec2>,
}

pub fn read(bytes: &[u8], source: Option<&Source>) -> Result<Found, Refusal> {
    let mut words = Words::new(bytes);
    let header = header::read(&mut words)?;
    let mut lists = header.elements.iter().filter(|element| element.name == b"vertex");
    let vertices = lists.next().ok_or_else(|| malformed(words.line, "the header has no vertex element"))?;
    lists.try_for_each(|again| Err(malformed(again.line, "the header has a second vertex element")))?;
    let position =
        vertices.find_all(["x", "y", "z"]).ok_or_else(|| malformed(vertices.line, "a vertex needs x, y and z"))?;
    if let Some(long) = header.elements.iter().find(|element| element.count > LIST_LENGTH as u64) {
        let kind = LoadErrorKind::TooLarge(format!("the header says over {LIST_LENGTH} of {}", quoted(long.name)));
        return Err(Refusal { line: Some(long.line), kind });
    }
    let mut reader = Reader {
        rows: Rows::new(words, header.storage),
        gathered: Gathered::new(),
        vertex_count: vertices.count,
        has: [vertices.find_all(NORMAL).is_some(), vertices.find_all(TEXCOORD).is_some()],
        corner_texcoords: Vec::new(),
    };
    header.textures.iter().for_each(|&(name, line)| reader.add_texture(name, line, source));
    for element in header.elements.iter().filter(|element| !element.properties.is_empty()) {
        match (element.name, element.find(INDICES), element.find_all(["vertex1", "vertex2"])) {
            (b"vertex", ..) => reader.vertices(element, position)?,
            (b"face", Some(indices), _) => reader.faces(element, indices)?,
            (b"face", None, _) if element.count > 0 => {
                return Err(malformed(element.line, "a face needs vertex_indices"));
            }
            (b"tristrips", Some(indices), _) => reader.strips(element, indices)?,
            (b"edge", _, Some(ends)) => reader.edges(element, ends)?,
            _ => (0..element.count).try_for_each(|index| reader.rows.advance(element, index))?,
        }
    }
    let Reader { rows: Rows { mut words, .. }, mut gathered, corner_texcoords, .. } = reader;
    let unread = header.elements.iter().find(|element| element.count > 0 && !is_all_read(element));
    gathered.unkept_line = unread.map(|element| element.line).or(gathered.unkept_line);
    let line = words.line;
    if words.has_more() {
        let line = if header.storage == Storage::Text { words.line } else { line };
        gathered
            .faults
            .report(Fault::DamagedSetting, line, || "the file goes on after all that its header lists".into());
    }
    gathered.model.texcoords.extend(corner_texcoords);
    let mut found = gathered.finish(false);
    let model = &mut found.model;
    // Nothing but their size tells colours that run to 255 from those that run to 1.
    let scale = if model.colors.iter().any(|color| color.max_element() >= 2.0) { 255.0 } else { 1.0 };
    model.colors.iter_mut().for_each(|color| *color = color.map(|channel| (channel / scale).clamp(0.0, 1.0)));
    Ok(found)
}

fn is_all_read(element: &Element) -> bool {
    let known = match element.name {
        b"vertex" => [&["x y z"][..], &COLOR, &NORMAL, &TEXCOORD].concat(),
        b"face" | b"tristrips" => [&[INDICES, "texcoord texnumber"][..], &COLOR].concat(),
        b"edge" => vec!["vertex1 vertex2"],
        _ => Vec::new(),
    };
    let names = || known.iter().flat_map(|names| names.split(' '));
    element.properties.iter().all(|property| names().any(|name| property.name.eq_ignore_ascii_case(name.as_bytes())))
}

/// Reads an element's colour, if it has one.
fn color_of(element: &Element) -> impl Fn(&Rows) -> Option<Vec3> + use<> {
    let found = element.find_all(COLOR).map(|places| match element.properties[places[0]].kind {
        Scalar::F32 | Scalar::F64 => (places, 1.0),
        Scalar::U16 => (places, 65_535.0),
        _ => (places, 255.0),
    });
    move |rows| {
        let color = found.map(|(places, white)| (DVec3::from(rows.values(places)) / white).as_vec3());
        color.map(|color| if color.is_finite() { color } else { Vec3::NAN })
    }
}

fn or_zero(texcoord: DVec2) -> Vec2 {
    Some(texcoord.as_vec2()).filter(|it| it.is_finite()).unwrap_or_default()
}

impl Reader<'_> {
    fn add_texture(&mut self, name: &[u8], line: u64, source: Option<&Source>) {
        let mut map = TextureMap::for_keyword(b"map_Kd").expect("that is a map");
        (map.file_name, map.file) = (name.into(), source.and_then(|source| source.find(name)));
        if map.file.is_none() {
            self.gathered.faults.report(Fault::MissingTexture, line, || format!("texture {} not found", quoted(name)));
        }
        let materials = &mut self.gathered.model.materials;
        let name = format!("texture{}", materials.len()).as_bytes().into();
        materials.push(Material { name, defined: true, maps: vec![map], ..Material::default() });
        self.gathered.switch_to(Attributes { material: Some(0), ..Attributes::default() });
    }

    fn vertices(&mut self, element: &Element, position: [usize; 3]) -> Result<(), Refusal> {
        let (color, normal, texcoord) = (color_of(element), element.find_all(NORMAL), element.find_all(TEXCOORD));
        let (Self { rows, gathered, .. }, is_double) = (self, element.properties[position[0]].kind == Scalar::F64);
        for index in 0..element.count {
            rows.advance(element, index)?;
            let point = DVec3::from(rows.values(position));
            gathered.vertex(point, rows.words.line);
            if is_double && point.as_vec3().as_dvec3() != point {
                gathered.unkept_line = Some(element.line);
            }
            let normal = normal.map(|places| DVec3::from(rows.values(places)).as_vec3());
            gathered.model.normals.extend(normal.map(|normal| if normal.is_finite() { normal } else { Vec3::ZERO }));
            gathered.model.texcoords.extend(texcoord.map(|places| or_zero(rows.values(places).into())));
            gathered.model.colors.extend(color(rows));
        }
        Ok(())
    }

    /// Whether all are indices of vertices. If not, it warns.
    #[inline]
    fn are_known(gathered: &mut Gathered, indices: &[f64], count: u64, line: u64) -> bool {
        let stray = indices.iter().find(|&&index| f64::from(index as u32) != index || index as u64 >= count);
        let Some(stray) = stray else { return true };
        let message = || format!("an element uses vertex {stray}, but there are {count}, counted from 0; skipped");
        gathered.faults.report(Fault::MissingVertex, line, message);
        false
    }

    #[inline]
    fn corner(has: [bool; 2], index: f64) -> Corner {
        let [normal, texcoord] = has.map(|has| if has { index as u32 } else { ABSENT });
        Corner { position: index as u32, texcoord, normal }
    }

    fn faces(&mut self, element: &Element, indices: usize) -> Result<(), Refusal> {
        let (color, texcoords, texture) =
            (color_of(element), element.find("texcoord"), element.find_all(["texnumber"]));
        let Self { rows, gathered, vertex_count, has, corner_texcoords } = self;
        for index in 0..element.count {
            rows.advance(element, index)?;
            let (indices, line) = (rows.list(indices), rows.words.line);
            if !Self::are_known(gathered, indices, *vertex_count, line) {
                continue;
            }
            if let Some([texture]) = texture.map(|place| rows.values(place)) {
                let material =
                    (0.0..gathered.model.materials.len() as f64).contains(&texture).then_some(texture as u32);
                gathered.switch_to(Attributes { material, ..Attributes::default() });
            }
            let own = texcoords.map(|place| rows.list(place).as_chunks().0).filter(|own| own.len() == indices.len());
            let first = own.map(|_| corner_texcoords.len() + if has[1] { *vertex_count as usize } else { 0 });
            corner_texcoords.extend(own.into_iter().flatten().map(|&pair| or_zero(pair.into())));
            let corner = |(place, &index): (usize, &f64)| {
                let corner = Self::corner(*has, index);
                first.map_or(corner, |first| corner.with_texcoord(first + place))
            };
            gathered.face(indices.iter().enumerate().map(corner), color(rows), line)?;
        }
        Ok(())
    }

    fn strips(&mut self, element: &Element, indices: usize) -> Result<(), Refusal> {
        let Self { rows, gathered, vertex_count, has, .. } = self;
        for index in 0..element.count {
            rows.advance(element, index)?;
            for strip in rows.list(indices).split(|&index| index == -1.0) {
                for (place, &[a, b, c]) in strip.array_windows().enumerate() {
                    // A strip turns round by repeating a vertex.
                    if a != b
                        && b != c
                        && c != a
                        && Self::are_known(gathered, &[a, b, c], *vertex_count, rows.words.line)
                    {
                        let corners = if place % 2 == 0 { [a, b, c] } else { [b, a, c] };
                        gathered.face(
                            corners.map(|index| Self::corner(*has, index)).into_iter(),
                            None,
                            rows.words.line,
                        )?;
                    }
                }
            }
        }
        Ok(())
    }

    fn edges(&mut self, element: &Element, ends: [usize; 2]) -> Result<(), Refusal> {
        for index in 0..element.count {
            self.rows.advance(element, index)?;
            let ends = self.rows.values(ends);
            if Self::are_known(&mut self.gathered, &ends, self.vertex_count, self.rows.words.line) {
                self.gathered.model.lines.push(ends.map(|end| Self::corner([false; 2], end)));
            }
        }
        Ok(())
    }
}
