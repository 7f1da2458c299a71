//! The files that the pictures of a batch must not take the place of.
//!
//! Those are the textures of its own models, and of others nearby: one that is not in the batch, or that fails to
//! load, has textures too.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use wavelist::obj::{Loaded, Loader};
use wavelist::source::{File, Source};

use crate::args::{LoadArgs, is_standard_stream};
use crate::output;
use crate::terminal::shown;

/// How much of a PLY file is searched for the names of textures.
const MAX_HEADER_BYTES: u64 = 64 << 10;

#[derive(Default)]
pub struct ProtectedFiles {
    /// Real paths.
    files: HashSet<PathBuf>,
    /// A real folder and a name in lower case, where a new file would be taken for a texture that is missing or
    /// lies elsewhere.
    names: HashSet<(PathBuf, String)>,
}

impl ProtectedFiles {
    pub fn new(models: &[File], pictures: &[PathBuf], args: LoadArgs) -> Self {
        let mut protected = Self::default();
        let mut folders: BTreeSet<PathBuf> = pictures.iter().filter_map(|path| real_folder(path)).collect();
        if pictures.iter().any(|path| path.exists()) {
            // Standard input can be read only once.
            for model in models.iter().filter(|model| !is_standard_stream(model.path())) {
                if let Ok(loaded) = args.load(model.path()) {
                    protected.files.extend(output::inputs(&loaded).flatten());
                }
            }
            // A library finds its textures in a folder below its own, or beside that.
            let parents: BTreeSet<PathBuf> = folders.iter().filter_map(|it| it.parent()).map(Path::to_owned).collect();
            let near: Vec<_> =
                parents.iter().chain(&folders).flat_map(|it| entries(it)).filter(|it| it.is_dir()).collect();
            folders.extend(parents.into_iter().chain(near));
            folders.extend(models.iter().filter_map(|model| real_folder(model.path())));
        }
        for folder in &folders {
            for path in entries(folder).filter(|path| path.is_file()) {
                if let Some(loaded) = textures_of(&path, args) {
                    protected.add(&loaded, folder);
                }
            }
        }
        protected
    }

    fn add(&mut self, loaded: &Loaded, folder: &Path) {
        self.files.extend(output::inputs(loaded).skip(1).flatten());
        for map in loaded.model().materials().iter().flat_map(|material| material.maps()) {
            let name = String::from_utf8_lossy(map.file_name().as_bytes()).to_lowercase();
            // One that is found by just its own path cannot be mistaken.
            let is_as_written = map.file().map(|file| file.path()) == Some(&folder.join(map.file_name().to_string()));
            if let Some(last) = name.rsplit(['/', '\\']).next().filter(|_| !is_as_written) {
                self.names.insert((folder.into(), last.into()));
            }
        }
    }

    pub fn refuse_overwrite(&self, picture: &Path) -> anyhow::Result<()> {
        let is_read = picture.canonicalize().is_ok_and(|real| self.files.contains(&real));
        ensure!(!is_read, "will not write {}: a model is read from that file", shown(picture));
        let name = picture.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_named = real_folder(picture).is_some_and(|folder| self.names.contains(&(folder, name)));
        ensure!(!is_named, "will not write {}: a model would take it for its texture", shown(picture));
        Ok(())
    }
}

/// A model with nothing but the materials of an MTL file, or of the header of a PLY file; or a whole glTF one.
fn textures_of(path: &Path, args: LoadArgs) -> Option<Loaded> {
    if path.extension()?.eq_ignore_ascii_case("gltf") {
        return args.load(path).ok();
    }
    let is_ply = path.extension()?.eq_ignore_ascii_case("ply");
    let mut library = Vec::new();
    if is_ply {
        let mut header = Vec::new();
        fs::File::open(path).ok()?.take(MAX_HEADER_BYTES).read_to_end(&mut header).ok()?;
        for (number, line) in String::from_utf8_lossy(&header).lines().enumerate() {
            if let Some(at) = line.to_ascii_lowercase().find("texturefile") {
                library.extend(format!("newmtl {number}\nmap_Kd {}\n", &line[at + "texturefile".len()..]).bytes());
            }
        }
    } else if !path.extension()?.eq_ignore_ascii_case("mtl") {
        return None;
    }
    let loader = args.applied_to(Loader::new()).source(Source::folder(path.parent()?));
    if is_ply {
        loader.library("textures", &library).parse("mtllib textures").ok()
    } else {
        loader.parse([b"mtllib \"", path.file_name()?.as_encoded_bytes(), b"\""].concat()).ok()
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn real_folder(file: &Path) -> Option<PathBuf> {
    std::path::absolute(file).ok()?.parent()?.canonicalize().ok()
}
