//! A model as OBJ text, and its materials as MTL text.

use std::io::{self, Write};
use std::path::Path;

use glam::{DVec3, Vec2, Vec3};

use super::error::printable_path;
use super::map;
use crate::model::{Element, Material, Model, Name, Part, TextureMap};

/// Writes the OBJ text. Numbers have just the digits that read back to the same bits.
pub(super) fn obj(model: &Model, library: Option<&[u8]>, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "# Written by wavelist")?;
    if let Some(library) = library {
        named(out, "mtllib", library)?;
    }
    vertices(model, out)?;
    let mut previous = None;
    for part in model.parts() {
        changes(model, previous.replace(part), part, out)?;
        for (keyword, list, range) in [
            ("f", model.faces(), part.faces()),
            ("l", model.lines(), part.lines()),
            ("p", model.points(), part.points()),
        ] {
            range.filter_map(|index| list.get(index)).try_for_each(|it| element(keyword, it, out))?;
        }
    }
    Ok(())
}

/// A damaged entry must keep its place in the list, so it is written as a harmless value that any program can read.
fn vertices(model: &Model, out: &mut dyn Write) -> io::Result<()> {
    let stand_in = model.positions().iter().copied().find(|position| !position.is_nan()).unwrap_or_default();
    for (index, &position) in model.positions().iter().enumerate() {
        let position = if position.is_nan() { stand_in } else { position };
        if model.origin() == DVec3::ZERO {
            write!(out, "v {} {} {}", position.x, position.y, position.z)?;
        } else {
            let [x, y, z] = [0, 1, 2].map(|axis| offset_by(model.origin()[axis], position[axis]));
            write!(out, "v {x} {y} {z}")?;
        }
        match model.color(index) {
            Some(color) => writeln!(out, " {} {} {}", color.x, color.y, color.z)?,
            None => writeln!(out)?,
        }
    }
    for &texcoord in model.texcoords() {
        let Vec2 { x, y } = if texcoord.is_nan() { Vec2::ZERO } else { texcoord };
        writeln!(out, "vt {x} {y}")?;
    }
    for (keyword, list) in [("vn", model.normals()), ("vp", model.parameters())] {
        for &vector in list {
            let Vec3 { x, y, z } = if vector.is_nan() { Vec3::Z } else { vector };
            writeln!(out, "{keyword} {x} {y} {z}")?;
        }
    }
    Ok(())
}

/// The sum of the two as decimals, without the noise that adding them in binary leaves in the last digits.
fn offset_by(origin: f64, offset: f32) -> f64 {
    let sum = origin + offset.to_string().parse().unwrap_or(f64::from(offset));
    format!("{sum:.14e}").parse().unwrap_or(sum)
}

/// The statements that take the state from one part's to the next one's.
fn changes(model: &Model, from: Option<Part>, to: Part, out: &mut dyn Write) -> io::Result<()> {
    if to.object() != from.and_then(Part::object) {
        named(out, "o", to.object().map_or(b"", Name::as_bytes))?;
    }
    let names: Vec<&[u8]> = to.groups().iter().map(|&group| model.groups()[group].as_bytes()).collect();
    if from.map_or(names != [b"default"], |from| from.groups() != to.groups()) {
        named(out, "g", &names.join(&b' '))?;
    }
    if to.material() != from.and_then(Part::material) {
        named(
            out,
            "usemtl",
            to.material().map_or(b"(null)", |material| model.materials()[material].name().as_bytes()),
        )?;
    }
    match to.smoothing_group() {
        group if group == from.map_or(0, Part::smoothing_group) => Ok(()),
        0 => writeln!(out, "s off"),
        group => writeln!(out, "s {group}"),
    }
}

fn element(keyword: &str, element: Element, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(keyword.as_bytes())?;
    for corner in element.corners() {
        let position = corner.position() + 1;
        match (corner.texcoord().map(|index| index + 1), corner.normal().map(|index| index + 1)) {
            (None, None) => write!(out, " {position}")?,
            (Some(texcoord), None) => write!(out, " {position}/{texcoord}")?,
            (None, Some(normal)) => write!(out, " {position}//{normal}")?,
            (Some(texcoord), Some(normal)) => write!(out, " {position}/{texcoord}/{normal}")?,
        }
    }
    writeln!(out)
}

fn named(out: &mut dyn Write, keyword: &str, name: &[u8]) -> io::Result<()> {
    line(out, [keyword.as_bytes(), b" ", name].concat().trim_ascii_end())
}

/// Writes text from a file or a path as one statement, whatever it holds.
fn line(out: &mut dyn Write, text: &[u8]) -> io::Result<()> {
    if text.contains(&b'\n') || text.contains(&b'\r') {
        return Err(io::Error::other(format!("'{}' holds a line break", crate::model::printable(text))));
    }
    out.write_all(text)?;
    // An empty comment keeps a final backslash from swallowing the next line.
    out.write_all(if text.ends_with(b"\\") { b" #\n" } else { b"\n" })
}

/// Writes the MTL text for a library in `folder`, which must be a canonical path.
pub(super) fn mtl(materials: &[Material], folder: &Path, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "# Written by wavelist")?;
    for material in materials {
        writeln!(out)?;
        named(out, "newmtl", material.name().as_bytes())?;
        // A material that was only named is given the look that it was drawn with.
        let or_default = |stated: Option<Vec3>, drawn: Vec3| stated.or((!material.is_defined()).then_some(drawn));
        let colors = [
            ("Ka", material.ambient),
            ("Kd", or_default(material.diffuse, material.diffuse())),
            ("Ks", or_default(material.specular, material.specular())),
            ("Ke", material.emission),
        ];
        for (keyword, color) in colors {
            color.map_or(Ok(()), |Vec3 { x, y, z }| writeln!(out, "{keyword} {x} {y} {z}"))?;
        }
        let illumination = material.illumination.map(|model| model as f32);
        for (keyword, value) in [("Ns", material.shininess), ("d", material.opacity), ("illum", illumination)] {
            value.map_or(Ok(()), |value| writeln!(out, "{keyword} {value}"))?;
        }
        material.other_statements.iter().try_for_each(|statement| line(out, statement))?;
        material.maps().iter().try_for_each(|map| texture_map(map, folder, out))?;
    }
    Ok(())
}

fn texture_map(map: &TextureMap, folder: &Path, out: &mut dyn Write) -> io::Result<()> {
    let name =
        map.path().map_or_else(|| Ok(map.file_name().as_bytes().to_vec()), |path| relative_name(path, folder))?;
    // Few programs understand quotes, so they are only for a name that would otherwise read as options or a comment.
    for (quote, prefix) in [("", ""), ("", "./"), ("\"", "")] {
        let name = [prefix.as_bytes(), &name].concat();
        let text = [&map.options[..], quote.as_bytes(), &name, quote.as_bytes()].concat();
        let mut read_back = TextureMap { options: Vec::new(), ..map.clone() };
        map::parse(&text, &mut read_back);
        if read_back.options == map.options && read_back.file_name.as_bytes() == name {
            return named(out, map.keyword(), &text);
        }
    }
    Err(io::Error::other(format!("an MTL file cannot name the texture '{}'", crate::model::printable(name))))
}

/// The way from a canonical folder to a file, with forward slashes.
pub(super) fn relative_name(file: &Path, folder: &Path) -> io::Result<Vec<u8>> {
    let context = |error: io::Error| io::Error::new(error.kind(), format!("{}: {error}", printable_path(file)));
    // Only the folder is resolved, so that a file which is a link keeps its name.
    let parent = super::find::or_current(file.parent().unwrap_or(file)).canonicalize().map_err(context)?;
    let file = parent.join(file.file_name().unwrap_or_default());
    let Some(path) = pathdiff::diff_paths(&file, folder).filter(|path| path.is_relative()) else {
        return Ok(file.into_os_string().into_encoded_bytes());
    };
    Ok(path.iter().map(|step| step.as_encoded_bytes()).collect::<Vec<_>>().join(&b'/'))
}
