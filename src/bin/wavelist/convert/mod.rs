//! `wavelist convert`.

mod edits;

use std::io::{self, ErrorKind};
use std::path::Path;

use anyhow::{Context, anyhow, bail, ensure};
use wavelist::export::{self, Format};
use wavelist::model::Model;
use wavelist::obj::{self, Loaded, Loader};
use wavelist::source::{File, OutsideError};

use crate::args::{ConvertArgs, usage_error};
use crate::output;
use crate::terminal::{self, count, shown};

/// Where the model goes, and what is known of that before it is edited.
struct Target<'a> {
    args: &'a ConvertArgs,
    path: &'a Path,
    library: Option<&'a Path>,
    format: Format,
    /// It replaces the model's own file, without `--force`.
    must_lose_nothing: bool,
    has_library_on_disk: bool,
}

pub fn run(args: &ConvertArgs) -> anyhow::Result<()> {
    let format = if args.output.extension().is_none() { Some(Format::Obj) } else { Format::of_path(&args.output) };
    let Some(format) = format.filter(|&format| format != Format::Gltf) else {
        bail!("cannot write {}: the name should end in .obj, .stl, .ply or .glb", shown(&args.output))
    };
    if format != Format::Obj && args.mtl.is_some() {
        usage_error(clap::error::ErrorKind::ArgumentConflict, "--mtl is only for writing OBJ");
    }
    let (path, library) = (output::destination(&args.output), args.mtl.as_deref().map(output::destination));
    let loader = args.root.iter().fold(Loader::new().exact(true), Loader::root);
    let loaded = args.load.load_with(loader, &args.input)?;
    args.load.report(loaded.warnings())?;
    refuse_overwriting_inputs(&loaded, path, library, args.force)?;
    // The writers refuse it too, but only after the edits, and without the hint.
    if let Some(buffer) = loaded.buffers().iter().find(|buffer| buffer.is_outside()) {
        bail!(
            "will not write {}: it would hold a copy of {buffer}, which is outside the model's folders; {ROOT_HINT}",
            shown(path)
        );
    }
    let mut target = Target {
        args,
        path,
        library,
        format,
        must_lose_nothing: !args.force && output::would_replace(path, output::inputs(&loaded)),
        has_library_on_disk: loaded.libraries().iter().any(|library| library.is_file()),
    };
    // What an edit gives an STL, such as polygons or more digits, was never in the file and is no loss.
    if format == Format::Stl && target.must_lose_nothing {
        let lost = export::stl(loaded.model(), io::sink())?;
        target.check_losses(&lost.into_iter().map(String::from).collect::<Vec<_>>())?;
        target.must_lose_nothing = false;
    }
    let mut model = loaded.into_model();
    let report = edits::apply(args, format, &mut model)?;
    let written = match format {
        Format::Obj => target.save_obj(&model)?,
        _ => Some(target.export(&model)?),
    };
    match written {
        Some(written) => report.iter().chain([&written]).try_for_each(terminal::print),
        None => Ok(()),
    }
}

impl Target<'_> {
    /// Gives the line that says what was written.
    fn export(&self, model: &Model) -> anyhow::Result<String> {
        let staged = export::stage(model, self.format, self.path).map_err(|error| self.failure(&error))?;
        let mut warnings = staged.warnings().to_vec();
        warnings.extend(staged.left_behind().iter().map(not_copied_warning));
        self.args.load.report(&warnings)?;
        self.check_losses(staged.left_out())?;
        staged.commit().with_context(|| format!("cannot write {}", shown(self.path)))?;
        Ok(match self.format {
            Format::Ply => self.wrote_polygons(model),
            _ => format!("Wrote {} ({} triangles)", shown(&self.args.output), count(model.triangle_count())),
        })
    }

    /// Gives the line that says what was written, unless the reader has gone.
    fn save_obj(&self, model: &Model) -> anyhow::Result<Option<String>> {
        let mut warnings = Vec::new();
        if self.library.is_some() || !wavelist::output::is_stream(self.path) {
            warnings.extend(obj::left_behind(model, self.path).iter().map(not_copied_warning));
        } else if !self.has_library_on_disk && model.materials().iter().any(|material| material.is_defined()) {
            warnings.push("the materials are not written, as there is no file to put them beside; use --mtl".into());
        }
        self.args.load.report(&warnings)?;
        self.check_losses(&export::left_out_of_obj(model))?;
        let saved = match self.library {
            Some(library) => obj::save_with_library(model, self.path, library).map(|()| Some(library.into())),
            None => obj::save(model, self.path),
        };
        match saved {
            Ok(None) => Ok(Some(self.wrote_polygons(model))),
            Ok(Some(library)) => {
                Ok(Some(format!("{} with materials in {}", self.wrote_polygons(model), shown(&library))))
            }
            Err(error) if error.cause().kind() == ErrorKind::BrokenPipe => Ok(None),
            Err(error) if is_outside(error.cause()) => Err(self.failure(error.cause())),
            Err(error) => Err(error.into()),
        }
    }

    fn wrote_polygons(&self, model: &Model) -> String {
        let (vertices, faces) = (count(model.positions().len()), count(model.faces().len()));
        format!("Wrote {} ({vertices} vertices, {faces} faces)", shown(&self.args.output))
    }

    /// Names what the format cannot hold, or refuses to lose it.
    fn check_losses(&self, left_out: &[String]) -> anyhow::Result<()> {
        if !left_out.is_empty() {
            let (path, lost) = (shown(self.path), left_out.join(", "));
            ensure!(
                !self.must_lose_nothing,
                "will not write {path} over itself: it would lose {lost}; use another name, or --force"
            );
            terminal::note(format_args!("note: {} cannot hold {lost}", self.format.name()));
        }
        Ok(())
    }

    fn failure(&self, cause: &io::Error) -> anyhow::Error {
        match is_outside(cause) {
            true => anyhow!("will not write {}: {cause}; {ROOT_HINT}", shown(self.path)),
            false => anyhow!("cannot write {}: {cause}", shown(self.path)),
        }
    }
}

const ROOT_HINT: &str = "if it may be passed on, give a folder that holds it as --root";

fn is_outside(error: &io::Error) -> bool {
    error.get_ref().is_some_and(|cause| cause.is::<OutsideError>())
}

fn not_copied_warning(file: &File) -> String {
    match file.is_outside() {
        true => {
            format!("{file} is outside the model's folders, so it is named by its path and not copied; {ROOT_HINT}")
        }
        false => format!("{file} is no image, so it is named by its path and not copied"),
    }
}

/// Only the model may be replaced by itself, and only if nothing of it is lost.
fn refuse_overwriting_inputs(
    loaded: &Loaded,
    path: &Path,
    library: Option<&Path>,
    is_forced: bool,
) -> anyhow::Result<()> {
    if !output::would_replace(path, output::inputs(loaded).take(1)) {
        output::refuse_overwrite(loaded, path)?;
    } else if is_forced {
        let own_libraries = output::inputs(loaded).skip(1).take(loaded.libraries().len());
        if library.is_some_and(|library| output::would_replace(library, own_libraries)) {
            return Ok(());
        }
    } else if matches!(loaded.format(), Format::Glb | Format::Gltf) && loaded.first_loss().is_some() {
        bail!(
            "will not write {} over itself: only its meshes and materials would stay; use another name, or --force",
            shown(path)
        );
    } else if let Some((file, line)) = loaded.first_loss() {
        bail!(
            "will not write {} over itself: what stands at {}:{line} would be lost; use another name, or --force",
            shown(path),
            shown(file)
        );
    }
    library.map_or(Ok(()), |library| output::refuse_overwrite(loaded, library))
}
