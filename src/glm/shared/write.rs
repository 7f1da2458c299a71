//! `glmWriteOBJ`, in GLM's order and precision.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::mode::Usable;
use super::store::{GroupRef, NONE, Store, Vectors};
use crate::model::printable;
use crate::output;

const BANNER: &str = "#\n# Written by wavelist's GLM library\n#";

/// `path_of` turns the library's name into a path.
pub fn write(model: &impl Store, path: &Path, mode: u32, path_of: fn(&[u8]) -> PathBuf) -> io::Result<()> {
    let mode = Usable::new(mode, model, "glmWriteOBJ");
    // The name came from a file, so it may not lead out of the output's folder or name anything but a library.
    let library = model.library_name().rsplit(|byte| b"/\\".contains(byte)).next().unwrap_or_default();
    let suffix: &[u8] = if library.to_ascii_lowercase().ends_with(b".mtl") { b"" } else { b".mtl" };
    let library = Some([library, suffix].concat()).filter(|_| mode.material && !library.is_empty());

    let save = |path: &Path, fill: &dyn Fn(&mut dyn Write) -> io::Result<()>| {
        output::save(path, fill).map_err(|cause| {
            let path = printable(path.as_os_str().as_encoded_bytes());
            io::Error::new(cause.kind(), format!("cannot write {path}: {cause}"))
        })
    };
    save(path, &|out| obj(model, mode, library.as_deref(), out))?;
    let library = library.filter(|_| !output::is_stream(path));
    library.map_or(Ok(()), |library| save(&path.with_file_name(path_of(&library)), &|out| mtl(model, out)))
}

fn obj(model: &impl Store, mode: Usable, library: Option<&[u8]>, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{BANNER}")?;
    library.map_or(Ok(()), |library| named(out, "\nmtllib", library))?;
    vectors(out, "v", "vertices", model.values(Vectors::Vertices))?;
    if mode.smooth || mode.flat {
        vectors(
            out,
            "vn",
            "normals",
            model.values(if mode.smooth { Vectors::Normals } else { Vectors::FacetNormals }),
        )?;
    }
    if mode.texture {
        vectors(out, "vt", "texcoords", model.texcoord_slots().get(1..).unwrap_or_default())?;
    }
    writeln!(out, "\n# {} groups\n# {} faces (triangles)", model.groups().count(), model.triangle_count())?;
    model.groups().try_for_each(|it| group(model, it, mode, out))
}

fn group(model: &impl Store, group: GroupRef, mode: Usable, out: &mut dyn Write) -> io::Result<()> {
    let select = |out: &mut dyn Write, material: u32| match model.material(material).filter(|_| mode.material) {
        Some(material) => named(out, "usemtl", material.name),
        None => Ok(()),
    };
    let mut material = group.material;
    named(out, "\ng", group.name)?;
    select(out, material)?;
    for &index in group.triangles {
        let Some(triangle) = model.triangle(index as usize) else { continue };
        let own = model.triangle_material(index as usize);
        if own != 0 && std::mem::replace(&mut material, own) != own {
            select(out, own)?;
        }
        out.write_all(b"f")?;
        for corner in 0..3 {
            let given = |wanted: bool, index: u32| (wanted && index != 0 && index != NONE).then_some(index);
            let normal = given(mode.smooth, triangle.nindices[corner]).or(given(mode.flat, triangle.findex));
            write!(out, " {}", triangle.vindices[corner])?;
            match (given(mode.texture, triangle.tindices[corner]), normal) {
                (Some(texcoord), Some(normal)) => write!(out, "/{texcoord}/{normal}")?,
                (Some(texcoord), None) => write!(out, "/{texcoord}")?,
                (None, Some(normal)) => write!(out, "//{normal}")?,
                (None, None) => {}
            }
        }
        writeln!(out)?;
    }
    Ok(())
}

fn mtl(model: &impl Store, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{BANNER}")?;
    for material in model.materials() {
        named(out, "\nnewmtl", material.name)?;
        for (keyword, color) in [("Ka", material.ambient), ("Kd", material.diffuse), ("Ks", material.specular)] {
            numbers(out, keyword, &color[..3])?;
        }
        numbers(out, "Ns", &[material.shininess / 128.0 * model.rules().full_ns])?;
        // The file that this replaces is usually the one that the model was read from, so all that was read is kept.
        if material.diffuse[3] < 1.0 {
            numbers(out, "d", &material.diffuse[3..])?;
        }
        model.texture(material.texture).map_or(Ok(()), |texture| named(out, "map_Kd", texture.name))?;
    }
    Ok(())
}

fn vectors<const N: usize>(out: &mut dyn Write, keyword: &str, noun: &str, values: &[[f32; N]]) -> io::Result<()> {
    writeln!(out, "\n# {} {noun}", values.len())?;
    values.iter().try_for_each(|value| numbers(out, keyword, value))
}

fn numbers(out: &mut dyn Write, keyword: &str, values: &[f32]) -> io::Result<()> {
    out.write_all(keyword.as_bytes())?;
    values.iter().try_for_each(|value| write!(out, " {value:.6}"))?;
    writeln!(out)
}

/// A program may have put anything in a name, and it must not end its line early or continue it.
fn named(out: &mut dyn Write, keyword: &str, name: &[u8]) -> io::Result<()> {
    let name: Vec<u8> =
        name.trim_ascii().iter().map(|&byte| if b"\r\n".contains(&byte) { b' ' } else { byte }).collect();
    let line = [keyword.as_bytes(), b" ", &name].concat();
    out.write_all(line.trim_ascii_end())?;
    out.write_all(if name.ends_with(b"\\") { b" #\n" } else { b"\n" })
}
