//! `--output 'thumbs/{name}.png'`: every model in one process.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Error, bail};
use wavelist::obj::has_model_extension;
use wavelist::source::File;
use wavelist::viewer::Film;

use super::ViewArgs;
use super::destination::Destination;
use super::host::{DesktopHost, models_at};
use super::protected::ProtectedFiles;
use crate::terminal::{self, count, shown};

const PLACEHOLDER: &str = "{name}";

pub fn pattern_of(path: &Path) -> Option<&str> {
    path.to_str().filter(|path| path.contains(PLACEHOLDER))
}

pub fn run(args: &ViewArgs, pattern: &str) -> anyhow::Result<()> {
    let (view, mut files, mut failures) = (args.settings(), Vec::new(), Vec::new());
    for path in &args.files {
        match models_at(path) {
            Ok(models) => files.extend(models),
            Err(error) => failures.push(format!("{error:#}")),
        }
    }
    let total = files.len() + failures.len();
    let pattern = Destination::new(pattern.as_ref(), view)?;
    let destinations: Vec<_> = names(&files).iter().map(|name| pattern.replacing(PLACEHOLDER, name)).collect();
    let pictures: Vec<_> = destinations.iter().flat_map(Destination::paths).collect();
    let protected = ProtectedFiles::new(&files, &pictures, args.load);

    let (host, mut film) = (Arc::new(DesktopHost::quiet(args.load)), None::<Film>);
    let mut draw = |file: &File, destination: &Destination| {
        let film = match &mut film {
            Some(film) => film.open(view, vec![file.clone()]).map(|()| film),
            none => {
                Film::new(host.clone(), view, vec![file.clone()], args.picture.size()).map(|film| none.insert(film))
            }
        };
        let film = film.map_err(Error::from_boxed)?;
        for path in destination.paths() {
            protected.refuse_overwrite(&path)?;
            path.parent()
                .map_or(Ok(()), fs::create_dir_all)
                .with_context(|| format!("cannot write {}", shown(&path)))?;
        }
        destination.save(film, &*host)
    };
    for (number, (file, destination)) in (1..).zip(files.iter().zip(&destinations)) {
        terminal::note(format_args!("[{number}/{}] {file}", files.len()));
        if let Err(error) = draw(file, destination) {
            let reason = format!("{error:#}");
            failures.push(if reason.starts_with(&file.to_string()) { reason } else { format!("{file}: {reason}") });
        }
    }
    terminal::print(format_args!("Drew {} of {} models.", count(total - failures.len()), count(total)))?;
    let skipped_file_warnings = skipped_file_warnings(&args.files, &files);
    let warned = args.load.report(&skipped_file_warnings);
    if !failures.is_empty() {
        bail!("{} could not be drawn:\n  {}", count(failures.len()), failures.join("\n  "));
    }
    warned
}

/// A warning for each file in the folders and zips that is named like a model, and is not among those `taken`.
fn skipped_file_warnings(paths: &[PathBuf], taken: &[File]) -> Vec<String> {
    // A zip that a model was taken from counts as taken.
    let mut seen: HashSet<PathBuf> =
        taken.iter().flat_map(|file| file.path().ancestors()).map(Path::to_owned).collect();
    let mut warnings = Vec::new();
    for file in paths.iter().flat_map(|path| File::at(path).and_then(|file| file.contents()).unwrap_or_default()) {
        let is_metadata = file.path().file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"));
        if has_model_extension(file.path()) && !is_metadata && seen.insert(file.path().into()) {
            warnings.push(match is_readable(file.path()) {
                true => format!("{file} is passed over; to draw it, give its own path"),
                false => format!("{file} is passed over, as its format is not read"),
            });
        }
    }
    warnings
}

fn is_readable(path: &Path) -> bool {
    let name = path.to_string_lossy().to_lowercase();
    [".obj", ".stl", ".ply", ".glb", ".gltf", ".zip"]
        .iter()
        .any(|extension| name.trim_end_matches(".gz").ends_with(extension))
}

/// For each file, the first of these that no other file has: its stem, that after its folder's name, its whole name, and
/// its stem with its number.
fn names(files: &[File]) -> Vec<String> {
    let options = |(file, number): (&File, usize)| {
        let is_packed = file.path().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"));
        let path = if is_packed { file.path().with_extension("") } else { PathBuf::from(file.path()) };
        let [stem, extension, folder] = [path.file_stem(), path.extension(), path.parent().and_then(Path::file_name)]
            .map(|part| part.unwrap_or_default().to_string_lossy());
        // A name from a zip must not lead out of the folder.
        let stem = if stem.trim_matches('.').is_empty() { "model".into() } else { stem };
        [
            stem.to_string(),
            format!("{folder}-{stem}"),
            format!("{stem}-{extension}"),
            format!("{stem}-{extension}-{number}"),
        ]
    };
    let options: Vec<_> = files.iter().zip(1..).map(options).collect();
    // Some disks do not tell capitals apart.
    let mut uses: HashMap<String, usize> = HashMap::new();
    for name in options.as_flattened().iter() {
        *uses.entry(name.to_lowercase()).or_default() += 1;
    }
    let own =
        |names: &[String; 4]| names.iter().find(|name| uses[&name.to_lowercase()] == 1).unwrap_or(&names[3]).clone();
    options.iter().map(own).collect()
}
