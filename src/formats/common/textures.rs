//! How a saved model refers to its textures: where they are, or as copies beside it.

use std::collections::HashMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use indexmap::IndexSet;

use crate::model::{Model, TextureMap};
use crate::output::{Destination, Transaction, real_folder};
use crate::source::File;
use crate::text::printable_path;

const IMAGE_EXTENSIONS: &str =
    "png jpg jpeg jpe jfif tga bmp ppm pgm pbm pnm tif tiff webp gif dds exr hdr psd ktx ktx2 avif rgb sgi pcx tx";

/// The libraries and textures that [`save`](crate::obj::save) to this path would name where they are, although they are
/// then not in the model's new folder: those that [are outside](File::is_outside), and textures that are no images.
pub fn left_behind(model: &Model, path: impl AsRef<Path>) -> Vec<File> {
    let Ok(place) = Place::new(path.as_ref(), path.as_ref()) else { return Vec::new() };
    let (own, outside): (Vec<_>, Vec<_>) = model.materials.iter().partition(|it| it.outside_library.is_none());
    let libraries = outside.iter().filter_map(|material| material.outside_library.as_ref()).map(|it| &it.file);
    let textures = own.iter().flat_map(|material| material.maps()).flat_map(TextureMap::files);
    let files: IndexSet<&File> = libraries.chain(textures).collect();
    files.into_iter().filter(|file| place.handling(file) == Handling::LeaveBehind).cloned().collect()
}

#[derive(PartialEq)]
enum Handling {
    /// It is where it belongs.
    Name,
    Copy,
    LeaveBehind,
}

/// Where a model is saved, as canonical folders.
struct Place {
    /// That of the file which names the textures.
    folder: PathBuf,
    model_folder: PathBuf,
    is_stream: bool,
}

impl Place {
    fn new(model: &Path, namer: &Path) -> io::Result<Self> {
        Ok(Self {
            folder: folder_of(namer)?,
            model_folder: folder_of(model)?,
            is_stream: crate::output::is_stream(namer),
        })
    }

    fn handling(&self, file: &File) -> Handling {
        if !file.is_on_disk() {
            return if file.is_outside() { Handling::LeaveBehind } else { Handling::Copy };
        }
        let is_under = |folder: &Path| {
            real_folder(file.path()).is_ok_and(|real| real.starts_with(folder))
                && file.identity().path().starts_with(folder)
        };
        if self.is_stream || file.is_named_from(&self.model_folder) {
            Handling::Name
        } else if file.is_outside() {
            Handling::LeaveBehind
        } else if is_under(&self.folder) || is_under(&self.model_folder) {
            Handling::Name
        } else if is_image(file) {
            Handling::Copy
        } else {
            // A model that was downloaded among other files must not take one of those along.
            Handling::LeaveBehind
        }
    }
}

/// Names the textures of one saved model, and copies those that must go with it.
pub(crate) struct TextureNamer<'a> {
    place: Place,
    files: &'a mut Transaction,
    /// For the files of a map, the paths of their copies.
    copies: HashMap<Vec<File>, Vec<PathBuf>>,
    pub left_behind: IndexSet<File>,
}

impl<'a> TextureNamer<'a> {
    /// `namer` is the file that has the names: the model itself, or its library.
    pub fn new(model: &Path, namer: &Path, files: &'a mut Transaction) -> io::Result<Self> {
        Ok(Self { place: Place::new(model, namer)?, files, copies: HashMap::new(), left_behind: IndexSet::new() })
    }

    pub fn name_of(&mut self, map: &TextureMap) -> io::Result<Vec<u8>> {
        let files: Vec<&File> = map.files().collect();
        let handlings: Vec<_> = files.iter().map(|file| self.place.handling(file)).collect();
        for (&file, handling) in files.iter().zip(&handlings) {
            if *handling == Handling::LeaveBehind {
                self.left_behind.insert(file.clone());
            }
        }
        // Tiles have one name, so they all go or all stay.
        let paths = if handlings.contains(&Handling::Copy) && !handlings.contains(&Handling::LeaveBehind) {
            self.copy(&files)?
        } else {
            files.iter().filter(|file| file.is_on_disk()).map(|file| file.path().into()).collect()
        };
        let names = paths.iter().map(|path| relative_name(path, &self.place.folder));
        let mut names = names.collect::<io::Result<Vec<_>>>()?;
        for (name, (tile, _)) in names.iter_mut().zip(&map.tiles) {
            *name = tile.pattern_of(name, map.file_name());
        }
        names.dedup();
        match &names[..] {
            [] => Ok(map.file_name().as_bytes().into()),
            [name] => Ok(name.clone()),
            _ => Err(io::Error::other(format!("no one name leads to all the tiles of '{}'", map.file_name()))),
        }
    }

    fn copy(&mut self, files: &[&File]) -> io::Result<Vec<PathBuf>> {
        let key: Vec<File> = files.iter().map(|file| file.identity()).collect();
        if let Some(paths) = self.copies.get(&key) {
            return Ok(paths.clone());
        }
        let mut copies = Vec::new();
        for file in files {
            let bytes = file.read().map_err(|error| io::Error::other(format!("{file}: {error}")))?;
            copies.push((self.place.folder.join(name_for_copy(file)), bytes));
        }
        let paths = self.files.add_or_reuse(&copies)?;
        self.copies.insert(key, paths.clone());
        Ok(paths)
    }
}

fn has_image_extension(path: &Path) -> bool {
    path.extension().is_some_and(|found| IMAGE_EXTENSIONS.split(' ').any(|known| found.eq_ignore_ascii_case(known)))
}

fn is_image(file: &File) -> bool {
    let has_signature = |bytes: &mut (dyn Read + Send), _| {
        let mut start = [0; 3];
        bytes.read_exact(&mut start).is_ok() && matches!(&start, b"\x89PN" | b"\xff\xd8\xff")
    };
    // By its real name, since a link may be called anything.
    has_image_extension(file.identity().path()) || file.stream(has_signature).unwrap_or(false)
}

/// A zip must not be able to plant a file that another program would run or obey, so only an image keeps its name.
fn name_for_copy(file: &File) -> PathBuf {
    let name = Path::new(file.path().file_name().unwrap_or_default());
    if has_image_extension(name) { name.into() } else { name.with_added_extension("texture") }
}

/// Where the names in a file count from: the real file's folder or, for a stream, the current one.
pub(crate) fn folder_of(path: &Path) -> io::Result<PathBuf> {
    match Destination::of(path)? {
        Destination::File(real) => real_folder(&real),
        _ => Path::new(".").canonicalize(),
    }
}

/// The way from a canonical folder to a file, with forward slashes.
pub(crate) fn relative_name(file: &Path, folder: &Path) -> io::Result<Vec<u8>> {
    let context = |error: io::Error| io::Error::new(error.kind(), format!("{}: {error}", printable_path(file)));
    // Only the folder is resolved, so that a file which is a link keeps its name.
    let file = real_folder(file).map_err(context)?.join(file.file_name().unwrap_or_default());
    let is_on_same_drive = file.components().next() == folder.components().next();
    let path = pathdiff::diff_paths(&file, folder).filter(|_| is_on_same_drive);
    let name = path.as_deref().unwrap_or(dunce::simplified(&file)).as_os_str().as_encoded_bytes().iter();
    Ok(name.map(|&byte| if std::path::is_separator(byte.into()) { b'/' } else { byte }).collect())
}
