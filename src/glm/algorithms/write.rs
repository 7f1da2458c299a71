//! `glmWriteOBJ`, in GLM's order and precision.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::glm::mode::Mode;
use crate::glm::storage::{GroupRef, Storage, VectorArray};
use crate::glm::triangle::NONE;
use crate::model::printable;
use crate::output;

const BANNER: &str = "#\n# Written by wavelist's GLM library\n#";

/// What writes the bytes of one file.
pub type Fill<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

/// Writes the model, and with [`Mode::MATERIAL`] its library beside it. `path_of` decodes the library's name, and
/// `save` makes a file, as [`output::save`] does.
pub fn write_obj(
    model: &impl Storage,
    path: &Path,
    mode: Mode,
    path_of: fn(&[u8]) -> PathBuf,
    save: fn(&Path, Fill) -> io::Result<()>,
) -> io::Result<()> {
    let mode = mode.supported_by(model, "glmWriteOBJ");
    // The name came from a file, so it may not lead out of the output's folder or name anything but a library.
    let library = model.library_name().rsplit(|byte| b"/\\".contains(byte)).next().unwrap_or_default();
    let suffix: &[u8] = if library.to_ascii_lowercase().ends_with(b".mtl") { b"" } else { b".mtl" };
    let library = Some([library, suffix].concat()).filter(|_| mode.contains(Mode::MATERIAL) && !library.is_empty());

    let save = |path: &Path, fill: Fill| {
        save(path, fill).map_err(|cause| {
            let path = printable(path.as_os_str().as_encoded_bytes());
            io::Error::new(cause.kind(), format!("cannot write {path}: {cause}"))
        })
    };
    save(path, &|out| write_geometry(model, mode, library.as_deref(), out))?;
    if let Some(library) = library
        && !output::is_stream(path)
    {
        save(&path.with_file_name(path_of(&library)), &|out| write_library(model, out))?;
    }
    Ok(())
}

fn write_geometry(model: &impl Storage, mode: Mode, library: Option<&[u8]>, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{BANNER}")?;
    if let Some(library) = library {
        write_name(out, "\nmtllib", library)?;
    }
    write_vectors(out, "v", "vertices", model.values(VectorArray::Vertices))?;
    if mode.contains(Mode::SMOOTH) {
        write_vectors(out, "vn", "normals", model.values(VectorArray::Normals))?;
    } else if mode.contains(Mode::FLAT) {
        write_vectors(out, "vn", "normals", model.values(VectorArray::FacetNormals))?;
    }
    if mode.contains(Mode::TEXTURE) {
        write_vectors(out, "vt", "texcoords", model.texcoord_array().get(1..).unwrap_or_default())?;
    }
    writeln!(out, "\n# {} groups\n# {} faces (triangles)", model.groups().count(), model.triangle_count())?;
    model.groups().try_for_each(|it| write_group(model, it, mode, out))
}

fn write_group(model: &impl Storage, group: GroupRef, mode: Mode, out: &mut dyn Write) -> io::Result<()> {
    let select =
        |out: &mut dyn Write, material: u32| match model.material(material).filter(|_| mode.contains(Mode::MATERIAL)) {
            Some(material) => write_name(out, "usemtl", material.name),
            None => Ok(()),
        };
    let mut material = group.material;
    write_name(out, "\ng", group.name)?;
    select(out, material)?;
    for &index in group.triangles {
        let Some(triangle) = model.triangle(index as usize) else { continue };
        let own = model.triangle_material(index as usize);
        if own != 0 && own != material {
            material = own;
            select(out, own)?;
        }
        out.write_all(b"f")?;
        for corner in 0..3 {
            let given = |wanted: bool, index: u32| (wanted && index != 0 && index != NONE).then_some(index);
            let normal = given(mode.contains(Mode::SMOOTH), triangle.nindices[corner])
                .or(given(mode.contains(Mode::FLAT), triangle.findex));
            write!(out, " {}", triangle.vindices[corner])?;
            match (given(mode.contains(Mode::TEXTURE), triangle.tindices[corner]), normal) {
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

fn write_library(model: &impl Storage, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{BANNER}")?;
    for material in model.materials() {
        write_name(out, "\nnewmtl", material.name)?;
        for (keyword, color) in [("Ka", material.ambient), ("Kd", material.diffuse), ("Ks", material.specular)] {
            write_numbers(out, keyword, &color[..3])?;
        }
        write_numbers(out, "Ns", &[material.shininess / 128.0 * model.dialect().rules().max_ns])?;
        // The file that this replaces is usually the one that the model was read from, so all that was read is kept.
        if material.diffuse[3] < 1.0 {
            write_numbers(out, "d", &material.diffuse[3..])?;
        }
        if let Some(texture) = model.texture(material.texture) {
            write_name(out, "map_Kd", texture.name)?;
        }
    }
    Ok(())
}

fn write_vectors<const N: usize>(
    out: &mut dyn Write,
    keyword: &str,
    noun: &str,
    values: &[[f32; N]],
) -> io::Result<()> {
    writeln!(out, "\n# {} {noun}", values.len())?;
    values.iter().try_for_each(|value| write_numbers(out, keyword, value))
}

fn write_numbers(out: &mut dyn Write, keyword: &str, values: &[f32]) -> io::Result<()> {
    out.write_all(keyword.as_bytes())?;
    values.iter().try_for_each(|value| write!(out, " {value:.6}"))?;
    writeln!(out)
}

/// Writes a statement with a name, which must not end its line early or continue it, whatever a program has put there.
fn write_name(out: &mut dyn Write, keyword: &str, name: &[u8]) -> io::Result<()> {
    let name: Vec<u8> =
        name.trim_ascii().iter().map(|&byte| if b"\r\n".contains(&byte) { b' ' } else { byte }).collect();
    let line = [keyword.as_bytes(), b" ", &name].concat();
    out.write_all(line.trim_ascii_end())?;
    out.write_all(if name.ends_with(b"\\") { b" #\n" } else { b"\n" })
}
