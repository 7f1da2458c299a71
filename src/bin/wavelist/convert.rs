//! `wavelist convert`.

use anyhow::ensure;
use wavelist::model::Normals;
use wavelist::obj;

use crate::args::{ConvertArgs, NewNormals};
use crate::terminal::{self, count, shown};

pub fn run(args: &ConvertArgs) -> anyhow::Result<()> {
    let is_obj = args.output.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("obj"));
    ensure!(is_obj, "cannot write {}: convert writes OBJ, so the name should end in .obj", shown(&args.output));
    let loaded = args.load.load(&args.input)?;
    args.load.report(loaded.warnings())?;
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

    let library = match &args.mtl {
        Some(library) => obj::save_with_library(&model, &args.output, library).map(|()| Some(library.clone()))?,
        None => obj::save(&model, &args.output)?,
    };
    terminal::print(format_args!(
        "Wrote {} ({} vertices, {} faces){}",
        shown(&args.output),
        count(model.positions().len()),
        count(model.faces().len()),
        library.map(|library| format!(" with materials in {}", shown(&library))).unwrap_or_default(),
    ))
}
