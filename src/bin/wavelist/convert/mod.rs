//! `wavelist convert`.

mod edits;

use std::io::{self, ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, bail, ensure};
use wavelist::export;
use wavelist::model::Model;
use wavelist::obj::{self, Loaded, Loader};

use crate::args::{ConvertArgs, usage_error};
use crate::output;
use crate::terminal::{self, count, shown};

/// Gives what the format could not hold.
type Writer = fn(&Model, &mut dyn Write) -> io::Result<Vec<&'static str>>;

pub fn run(args: &ConvertArgs) -> anyhow::Result<()> {
    let format = args.output.extension().map_or("OBJ".into(), |extension| extension.to_string_lossy().to_uppercase());
    let writer: Option<Writer> = match &*format {
        "OBJ" => None,
        "STL" => Some(|model, out| export::stl(model, out)),
        "PLY" => Some(|model, out| export::ply(model, out)),
        "GLB" => Some(|model, out| export::glb(model, out)),
        _ => bail!("cannot write {}: the name should end in .obj, .stl, .ply or .glb", shown(&args.output)),
    };
    if writer.is_some() && args.mtl.is_some() {
        usage_error(clap::error::ErrorKind::ArgumentConflict, "--mtl is only for writing OBJ");
    }
    let (path, library) = (output::destination(&args.output), args.mtl.as_deref().map(output::destination));
    let loaded = args.load.load_with(Loader::new().exact(true), &args.input)?;
    args.load.report(loaded.warnings())?;
    spare_inputs(&loaded, path, library, args.force)?;
    if let Some(write) = writer.filter(|_| !args.force && output::would_replace(path, output::inputs(&loaded))) {
        let lost = write(loaded.model(), &mut io::sink())?.join(", ");
        ensure!(
            lost.is_empty(),
            "will not write {} over itself: it would lose its {lost}; use another name, or --force",
            shown(path)
        );
    }
    let has_no_library_on_disk = !loaded.libraries().iter().any(|library| library.is_file());
    let mut model = loaded.into_model();
    let report = edits::apply(args, &mut model)?;

    let counts = match &*format {
        "STL" | "GLB" => format!("{} triangles", count(model.triangle_count())),
        _ => format!("{} vertices, {} faces", count(model.positions().len()), count(model.faces().len())),
    };
    let mut written = format!("Wrote {} ({counts})", shown(&args.output));
    if let Some(write) = writer {
        let mut lost = Vec::new();
        let saved = wavelist::output::save(path, |out| write(&model, out).map(|left_out| lost = left_out));
        saved.with_context(|| format!("cannot write {}", shown(path)))?;
        if !lost.is_empty() {
            terminal::note(format_args!("note: {format} cannot hold {}", lost.join(", ")));
        }
    } else {
        let saved = match library {
            Some(library) => obj::save_with_library(&model, path, library).map(|()| Some(library.into())),
            None => obj::save(&model, path),
        };
        match saved {
            Err(error) if error.cause().kind() == ErrorKind::BrokenPipe => return Ok(()),
            Ok(None) if has_no_library_on_disk && model.materials().iter().any(|material| material.is_defined()) => {
                terminal::warning("the materials are not written, as there is no file to put them beside; use --mtl");
            }
            saved => written.extend(saved?.map(|library| format!(" with materials in {}", shown(&library)))),
        }
    }
    report.iter().chain([&written]).try_for_each(terminal::print)
}

/// Only the model may be replaced by itself, and only if nothing of it is lost.
fn spare_inputs(loaded: &Loaded, path: &Path, library: Option<&Path>, is_forced: bool) -> anyhow::Result<()> {
    if !output::would_replace(path, output::inputs(loaded).take(1)) {
        output::spare(loaded, path)?;
    } else if is_forced {
        let own_libraries = output::inputs(loaded).skip(1).take(loaded.libraries().len());
        if library.is_some_and(|library| output::would_replace(library, own_libraries)) {
            return Ok(());
        }
    } else if let Some((file, line)) = loaded.first_loss() {
        bail!(
            "will not write {} over itself: what stands at {}:{line} would be lost; use another name, or --force",
            shown(path),
            shown(file)
        );
    }
    library.map_or(Ok(()), |library| output::spare(loaded, library))
}
