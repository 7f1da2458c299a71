//! A model as OBJ text, and its materials as MTL text.

use std::io::{self, Write};

use glam::{DVec3, Vec2, Vec3};

use super::mtl::map;
use crate::model::extras::BANNER;
use crate::model::{
    Element, List, Material, Model, Name, OptionValue, Part, Property, Stated, TextureMap, printable, rounds_to,
    widened, without_noise,
};
use crate::output::buffered;
use crate::source::OutsideError;

/// Writes a model as OBJ text, with an `mtllib` that names `library`, or else those that it was loaded with.
///
/// Numbers read back to the same bits, or are those of a file that was loaded [exactly](crate::obj::Loader::exact).
///
/// ```
/// use wavelist::obj;
///
/// let model = obj::load("media/dragon.obj")?.into_model();
/// let (mut text, mut library) = (Vec::new(), Vec::new());
/// obj::write(&model, Some("a.mtl"), &mut text)?;
/// obj::write_materials(model.materials(), &mut library)?;
/// assert_eq!(obj::Loader::new().library("a.mtl", &library).parse(text)?.model().materials(), model.materials());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write(model: &Model, library: Option<&str>, writer: impl Write) -> io::Result<()> {
    buffered(writer, |out| obj(model, Option::as_slice(&library.map(Vec::from)), out))
}

/// Writes materials as MTL text. Each texture keeps its [`file_name`](TextureMap::file_name).
///
/// It fails for a material whose library [is outside](crate::source::File::is_outside).
pub fn write_materials(materials: &[Material], writer: impl Write) -> io::Result<()> {
    buffered(writer, |out| mtl(materials.iter(), &mut |map| Ok(map.file_name().as_bytes().into()), out))
}

/// With no `libraries` it names those that the model was loaded with.
pub(crate) fn obj(model: &Model, libraries: &[Vec<u8>], out: &mut dyn Write) -> io::Result<()> {
    model.extras.require_inside()?;
    let mut outside = model.used_materials().filter_map(|material| material.outside_library.as_ref());
    if let Some(library) = outside.find(|library| !library.is_named_by_model) {
        return Err(OutsideError::of(&library.file));
    }
    writeln!(out, "# {BANNER}")?;
    for comment in &model.extras.obj_comments {
        line(out, comment.as_bytes())?;
    }
    let kept = if libraries.is_empty() { &model.libraries } else { &model.missing_libraries };
    for name in libraries.iter().map(Vec::as_slice).chain(kept.iter().map(Name::as_bytes)) {
        named(out, "mtllib", name)?;
    }
    vertices(model, out)?;
    // With no `usemtl` at all, a library's material would be taken to be for the whole model.
    if !model.materials().is_empty() && !model.runs.is_empty() && model.parts().all(|part| part.material().is_none()) {
        named(out, "usemtl", b"(null)")?;
    }
    let mut previous = None;
    for part in model.parts() {
        changes(model, previous.replace(part), part, out)?;
        for (keyword, (list, range)) in ["f", "l", "p"].into_iter().zip(part.elements()) {
            range.filter_map(|index| list.get(index)).try_for_each(|it| element(keyword, it, out))?;
        }
    }
    Ok(())
}

/// A damaged entry must keep its place in the list, so it is written as a harmless value that any program can read.
fn vertices(model: &Model, out: &mut dyn Write) -> io::Result<()> {
    let stand_in = model.positions().iter().copied().find(|position| !position.is_nan()).unwrap_or_default();
    for (index, &position) in model.positions().iter().enumerate() {
        let row = model.written.row(List::Positions, index);
        let position = if position.is_nan() { stand_in } else { position };
        match model.written_position(index) {
            Some(DVec3 { x, y, z }) => write!(out, "v {x} {y} {z}")?,
            None if model.origin() == DVec3::ZERO => write!(out, "v {} {} {}", position.x, position.y, position.z)?,
            None => {
                let [x, y, z] = [0, 1, 2].map(|axis| without_noise(model.origin()[axis] + widened(position[axis])));
                write!(out, "v {x} {y} {z}")?;
            }
        }
        match (model.color(index), row.get(3..).unwrap_or_default()) {
            (Some(color), [] | [_]) => writeln!(out, " {} {} {}", color.x, color.y, color.z)?,
            (_, []) => writeln!(out)?,
            (_, extras) => writeln!(out, " {}", spelled(extras))?,
        }
    }
    for (index, &texcoord) in model.texcoords().iter().enumerate() {
        let texcoord = if texcoord.is_nan() { Vec2::ZERO } else { texcoord };
        vector("vt", &texcoord.to_array(), model.written.row(List::Texcoords, index), out)?;
    }
    for (keyword, list, values) in
        [("vn", List::Normals, model.normals()), ("vp", List::Parameters, model.parameters())]
    {
        for (index, &value) in values.iter().enumerate() {
            let value = if value.is_nan() { Vec3::Z } else { value };
            vector(keyword, &value.to_array(), model.written.row(list, index), out)?;
        }
    }
    Ok(())
}

/// Writes the numbers of the file if the values are still those, or those reversed.
fn vector(keyword: &str, values: &[f32], row: &[f64], out: &mut dyn Write) -> io::Result<()> {
    let agrees = |sign: f64| !row.is_empty() && row.iter().zip(values).all(|(&it, &value)| rounds_to(sign * it, value));
    let sign = [1.0, -1.0].into_iter().find(|&sign| agrees(sign));
    let row = if sign.is_some() { row } else { &[] };
    out.write_all(keyword.as_bytes())?;
    row.iter().try_for_each(|&number| write!(out, " {}", if sign == Some(1.0) { number } else { 0.0 - number }))?;
    values.iter().skip(row.len()).try_for_each(|value| write!(out, " {value}"))?;
    writeln!(out)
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
        return Err(io::Error::other(format!("'{}' holds a line break", printable(text))));
    }
    out.write_all(text)?;
    // An empty comment keeps a final backslash from swallowing the next line.
    out.write_all(if text.ends_with(b"\\") { b" #\n" } else { b"\n" })
}

/// What to call a map's file.
pub(crate) type Naming<'a> = &'a mut dyn FnMut(&TextureMap) -> io::Result<Vec<u8>>;

pub(crate) fn mtl<'m>(
    materials: impl Iterator<Item = &'m Material>,
    name_of: Naming,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "# {BANNER}")?;
    for material in materials {
        if let Some(library) = &material.outside_library {
            return Err(OutsideError::of(&library.file));
        }
        writeln!(out)?;
        named(out, "newmtl", material.name().as_bytes())?;
        for Stated { property, has_prefix, numbers } in material.properties.iter().chain(&implied(material)) {
            let prefix = property.prefix().filter(|_| *has_prefix).map(|prefix| format!(" {prefix}"));
            writeln!(out, "{}{} {}", property.keyword(), prefix.unwrap_or_default(), spelled(numbers))?;
        }
        material.other_statements.iter().try_for_each(|statement| line(out, statement))?;
        material.maps().iter().try_for_each(|map| texture_map(map, &name_of(map)?, out))?;
    }
    Ok(())
}

/// What another program must be told, to draw a material as we do.
fn implied(material: &Material) -> Vec<Stated> {
    let is_stated = |property| material.properties.scalar(property).is_some();
    if !material.is_defined() {
        let colors = [(Property::Diffuse, material.diffuse()), (Property::Specular, material.specular())];
        colors.map(|(property, color)| Stated::new(property, &color.to_array())).into()
    } else if is_stated(Property::Transparency) && !is_stated(Property::Dissolve) {
        vec![Stated::new(Property::Dissolve, &[material.opacity()])]
    } else {
        Vec::new()
    }
}

fn spelled(numbers: &[f64]) -> String {
    numbers.iter().map(f64::to_string).collect::<Vec<_>>().join(" ")
}

fn texture_map(map: &TextureMap, name: &[u8], out: &mut dyn Write) -> io::Result<()> {
    let option = |(flag, value): &(&str, OptionValue)| match value {
        OptionValue::Numbers(numbers) => format!("{flag} {} ", spelled(numbers)).into_bytes(),
        OptionValue::Word(word) => [flag.as_bytes(), b" ", word.as_bytes(), b" "].concat(),
    };
    let options: Vec<u8> = map.options.iter().flat_map(option).collect();
    // Few programs understand quotes, so they are only for a name that would otherwise read as options or a comment.
    for (quote, prefix) in [("", ""), ("", "./"), ("\"", "")] {
        let name = [prefix.as_bytes(), name].concat();
        let text = [&options[..], quote.as_bytes(), &name, quote.as_bytes()].concat();
        let mut read_back = map.clone();
        read_back.options.clear();
        map::parse(&text, &mut read_back);
        if read_back.options == map.options && read_back.file_name.as_bytes() == name {
            return named(out, map.keyword(), &text);
        }
    }
    Err(io::Error::other(format!("an MTL file cannot name the texture '{}'", printable(name))))
}
