//! The models that a folder or a zip stands for.

use std::collections::HashSet;
use std::io;
use std::path::Path;

use super::paths::has_extension;
use super::{File, Source};
use crate::text::printable_path;

/// Some sites put the author's own zip inside theirs.
const MAX_ZIP_DEPTH: usize = 2;

const EXTENSIONS: [&str; 5] = ["obj", "stl", "ply", "glb", "gltf"];

impl File {
    /// The models that it stands for: those of a folder or of a `.zip`, or else itself. There is at least one.
    pub fn models(&self) -> io::Result<Vec<File>> {
        if self.is_on_disk() && self.path.metadata()?.is_dir() {
            Source::folder(&self.path).models()
        } else if has_extension(&self.path, "zip") {
            self.as_folder()?.models()
        } else {
            Ok(vec![self.clone()])
        }
    }

    /// Every file of a folder or of a `.zip`, at any depth. Any other file has none.
    pub fn contents(&self) -> io::Result<Vec<File>> {
        if self.is_on_disk() && self.path.is_dir() {
            Ok(Source::folder(&self.path).files())
        } else if has_extension(&self.path, "zip") {
            Ok(self.as_folder()?.files())
        } else {
            Ok(Vec::new())
        }
    }

    fn is_one_of(&self, extensions: &[&str]) -> bool {
        extensions.iter().any(|extension| has_extension(&self.unpacked_path(), extension))
    }

    /// The file itself or, for a zip, its only model.
    pub(crate) fn only_model(&self) -> io::Result<File> {
        const MAX_NAMED: usize = 10;

        let mut models = if has_extension(&self.path, "zip") { self.models()? } else { vec![self.clone()] };
        // Downloads often have the same model in several formats.
        for preferred in [&["obj"][..], &["obj", "stl", "ply"], &["obj", "stl", "ply", "glb"]] {
            if models.iter().filter(|model| model.is_one_of(preferred)).count() == 1 {
                models.retain(|model| model.is_one_of(preferred));
            }
        }
        if models.len() == 1 {
            return Ok(models.remove(0));
        }
        let names: String = models.iter().take(MAX_NAMED).map(|model| format!("\n  {model}")).collect();
        let more = if models.len() > MAX_NAMED { "\n  ..." } else { "" };
        Err(io::Error::other(format!("it holds {} models; give the path of one:{names}{more}", models.len())))
    }
}

impl Source {
    /// Its `.obj`, `.stl`, `.ply`, `.glb` and `.gltf` files, also with `.gz`, by name with `2` before `10`; it fails if
    /// there are none.
    ///
    /// A folder on disk that has none stands for those one level down. Failing that, any source stands for the
    /// models in its zips.
    pub fn models(&self) -> io::Result<Vec<File>> {
        let models = self.models_within(MAX_ZIP_DEPTH)?;
        let kind = if has_extension(&self.folder, "zip") { "zip" } else { "folder" };
        if models.is_empty() {
            Err(io::Error::other(format!("this {kind} holds no OBJ file, and no STL, PLY or glTF")))
        } else {
            Ok(models)
        }
    }

    fn models_within(&self, zips: usize) -> io::Result<Vec<File>> {
        let found = |depth| self.visible_files(depth, |file| file.is_one_of(&EXTENSIONS));
        let mut models = [0, 1].into_iter().map(found).find(|models| !models.is_empty()).unwrap_or_default();
        let paths: HashSet<_> = models.iter().map(|model| model.path.clone()).collect();
        models.retain(|model| !has_extension(&model.path, "gz") || !paths.contains(&model.unpacked_path()));
        if models.is_empty() && zips > 0 {
            for zip in self.visible_files(0, |file| has_extension(&file.path, "zip")) {
                let named =
                    |error: io::Error| io::Error::new(error.kind(), format!("{}: {error}", file_name(&zip.path)));
                let deeper = if zip.is_on_disk() { zips - 1 } else { 0 };
                models.extend(zip.as_folder().map_err(named)?.models_within(deeper)?);
            }
        }
        Ok(models)
    }

    fn visible_files(&self, depth: usize, is_wanted: impl Fn(&File) -> bool) -> Vec<File> {
        let paths = self.store.files_under(&self.folder, depth).into_iter();
        let visible = paths.filter(|path| !file_name(path).starts_with('.') && !path.parent().is_some_and(is_metadata));
        let mut files: Vec<_> = visible.map(|path| File::new(self.store.clone(), path)).filter(is_wanted).collect();
        let name = |file: &File| file.path.to_string_lossy().to_ascii_lowercase();
        files.sort_by(|one, other| alphanumeric_sort::compare_str(name(one), name(other)));
        files
    }
}

fn is_metadata(folder: &Path) -> bool {
    folder.ends_with("__MACOSX")
}

fn file_name(path: &Path) -> String {
    printable_path(path.file_name().map_or(path, Path::new))
}
