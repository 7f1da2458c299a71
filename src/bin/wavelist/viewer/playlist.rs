//! The files to step through.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use crate::terminal::shown;

#[derive(Debug, Default)]
pub struct Playlist {
    pub files: Vec<PathBuf>,
    pub place: usize,
}

impl Playlist {
    pub fn new(paths: &[PathBuf]) -> anyhow::Result<Self> {
        let files = paths.iter().map(|path| models_at(path)).collect::<anyhow::Result<Vec<_>>>()?;
        Ok(Self { files: files.concat(), place: 0 })
    }

    /// Adds a file or a folder's files, and moves to the first of them.
    pub fn add(&mut self, path: &Path) -> anyhow::Result<()> {
        let added = models_at(path)?;
        self.files.retain(|file| !added.contains(file));
        self.place = self.files.len();
        self.files.extend(added);
        Ok(())
    }

    pub fn step(&mut self, by: isize) {
        self.place = (self.place as isize + by).rem_euclid(self.files.len().max(1) as isize) as usize;
    }

    pub fn current(&self) -> Option<&Path> {
        self.files.get(self.place).map(PathBuf::as_path)
    }

    /// The file after the current one, if there is another.
    pub fn second(&self) -> Option<&Path> {
        (self.files.len() > 1).then(|| self.files[(self.place + 1) % self.files.len()].as_path())
    }
}

/// A file, or the OBJ files of a folder by name. A folder that has none stands for those one level down.
fn models_at(path: &Path) -> anyhow::Result<Vec<PathBuf>> {
    if !path.metadata().with_context(|| shown(path))?.is_dir() {
        return Ok(vec![path.into()]);
    }
    let entries = |folder: &Path| {
        folder.read_dir().map(|entries| entries.flatten().map(|entry| entry.path()).collect::<Vec<_>>())
    };
    let is_model = |path: &PathBuf| {
        let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        !is_hidden && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("obj")) && path.is_file()
    };
    let inside = entries(path).with_context(|| shown(path))?;
    let mut models: Vec<PathBuf> = inside.iter().filter(|path| is_model(path)).cloned().collect();
    if models.is_empty() {
        models.extend(inside.iter().filter_map(|folder| entries(folder).ok()).flatten().filter(is_model));
    }
    ensure!(!models.is_empty(), "{}: this folder holds no OBJ file", shown(path));
    models.sort_by_cached_key(|path| path.as_os_str().to_ascii_lowercase());
    Ok(models)
}
