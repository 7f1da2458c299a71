//! `wavelist convert`.

use std::io::ErrorKind;
use std::path::Path;

use anyhow::{bail, ensure};
use wavelist::model::Normals;
use wavelist::obj::{self, Loaded, Loader};

use crate::args::{ConvertArgs, NewNormals};
use crate::output;
use crate::terminal::{self, count, shown};

pub fn run(args: &ConvertArgs) -> anyhow::Result<()> {
    let is_obj = args.output.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("obj"));
    ensure!(is_obj, "cannot write {}: convert writes OBJ, so the name should end in .obj", shown(&args.output));
    let (path, library) = (output::destination(&args.output), args.mtl.as_deref().map(output::destination));
    let loaded = args.load.load_with(Loader::new().exact(true), &args.input)?;
    args.load.report(loaded.warnings())?;
    spare_inputs(&loaded, path, library, args.force)?;
    let has_no_library_on_disk = !loaded.libraries().iter().any(|library| library.is_file());
    let mut model = loaded.into_model();

    // Welding comes first so that its distance is in the file's units, and normals before triangulating so that
    // a polygon's triangles share its flat normal.
    if let Some(epsilon) = args.weld {
        model.weld(epsilon);
    }
    if args.reverse {
        model.reverse_winding();
    }
    match args.normals.or(args.crease.map(|_| NewNormals::Smooth)) {
        Some(NewNormals::Flat) => model.set_normals(Normals::Flat),
        Some(NewNormals::Smooth) => model.set_normals(Normals::smooth(args.crease.unwrap_or(Normals::DEFAULT_CREASE))),
        Some(NewNormals::None) => model.set_normals(Normals::None),
        None => {}
    }
    if args.triangulate {
        model.triangulate();
    }
    if args.unitize {
        model.unitize();
    }

    let saved = match library {
        Some(library) => obj::save_with_library(&model, path, library).map(|()| Some(library.into())),
        None => obj::save(&model, path),
    };
    let library = match saved {
        Err(error) if error.cause().kind() == ErrorKind::BrokenPipe => return Ok(()),
        saved => saved?,
    };
    if library.is_none() && has_no_library_on_disk && model.materials().iter().any(|material| material.is_defined()) {
        terminal::warning("the materials are not written, as there is no file to put them beside; use --mtl");
    }
    terminal::print(format_args!(
        "Wrote {} ({} vertices, {} faces){}",
        shown(&args.output),
        count(model.positions().len()),
        count(model.faces().len()),
        library.map(|library| format!(" with materials in {}", shown(&library))).unwrap_or_default(),
    ))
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
