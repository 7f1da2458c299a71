//! Reads the libraries that a model names, finds their textures, and matches `usemtl` names to their materials.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use indexmap::IndexMap;

use super::assemble::Assembly;
use super::error::printable_path;
use super::fault::{Fault, FaultLog, quoted};
use super::find::{Finder, is_separator, where_we_looked};
use super::glm_support::Statement;
use super::limits::LIBRARY_BYTES;
use super::text::{decoded, join_continuations};
use super::token::{before_hash, end, rest_of_line, unquoted, words};
use super::{Encoding, Warning, mtl};
use crate::model::{Material, Model, Name};

/// The libraries of one model.
pub(super) struct Libraries<'a> {
    /// The OBJ file, if it is on disk. Without one, no file is opened.
    model_path: Option<&'a Path>,
    supplied: &'a [(Name, &'a [u8])],
    encoding: Option<Encoding>,
    finder: Finder,
    materials: IndexMap<Name, Material>,
    /// The real paths of the libraries read.
    seen: HashSet<PathBuf>,
    is_complete: bool,
    pub paths: Vec<PathBuf>,
    pub warnings: Vec<Warning>,
}

impl<'a> Libraries<'a> {
    pub fn new(model_path: Option<&'a Path>, supplied: &'a [(Name, &'a [u8])], encoding: Option<Encoding>) -> Self {
        Self {
            model_path,
            supplied,
            encoding,
            finder: Finder::default(),
            materials: IndexMap::new(),
            seen: HashSet::new(),
            is_complete: true,
            paths: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// Gives the model its materials, and makes its runs refer to them.
    pub fn attach(&mut self, assembly: &mut Assembly, model: &mut Model) {
        for (text, &line) in assembly.libraries.iter().filter(|(text, _)| !text.as_bytes().is_empty()) {
            self.read_statement(text.as_bytes(), line, &mut assembly.faults);
        }
        if self.paths.is_empty()
            && self.is_complete
            && let Some((_, &line)) = assembly.materials.first()
            && let Some(sibling) = self.sibling()
        {
            assembly.faults.report(Fault::MissingLibrary, line, || {
                format!("no mtllib names a library; using '{}'", printable_path(&sibling))
            });
            self.read_file(sibling, line, &mut assembly.faults);
        }

        let indices = self.match_names(&assembly.materials, model, &mut assembly.faults);
        for run in &mut model.runs {
            run.attributes.material = run.attributes.material.and_then(|name| indices[name as usize]);
        }
        for mark in assembly.marks.iter_mut().flatten().filter(|mark| mark.statement == Statement::Material) {
            let place = assembly.materials.get_index_of(&mark.text);
            mark.material = place.and_then(|place| indices[place]).map(|index| index as usize);
        }
        model.runs.dedup_by_key(|run| run.attributes);
        model.materials = std::mem::take(&mut self.materials).into_values().collect();
    }

    /// For each `usemtl` name that some element has, its index among the materials. Undefined ones are added.
    fn match_names(&mut self, names: &IndexMap<Name, u64>, model: &Model, faults: &mut FaultLog) -> Vec<Option<u32>> {
        let used: HashSet<usize> = model.parts().filter_map(|part| part.material()).collect();
        // `paint #note` and `"paint"` mean `paint`, on either side, when nothing has just that name.
        let plain = |name: &Name| Name::from(unquoted(name.as_bytes()));
        let mut second_guesses = HashMap::new();
        for (index, name) in self.materials.keys().enumerate() {
            second_guesses.entry(plain(name)).or_insert(index);
            second_guesses.entry(before_hash(name.as_bytes()).into()).or_insert(index);
        }
        let defined = self.materials.len();
        let mut index_of = |name: &Name, line: u64| {
            let exact = |name: &[u8]| self.materials.get_index_of(name).filter(|&index| index < defined);
            let found = exact(name.as_bytes()).or_else(|| second_guesses.get(&plain(name)).copied());
            found.or_else(|| exact(before_hash(name.as_bytes()))).unwrap_or_else(|| {
                // A missing library has had its warning, and explains all of these.
                if self.is_complete {
                    faults.report(Fault::MissingMaterial, line, || {
                        format!("no library defines material {}; using the default look", quoted(name.as_bytes()))
                    });
                }
                self.materials.insert_full(name.clone(), Material { name: name.clone(), ..Material::default() }).0
            })
        };
        let names = names.iter().enumerate();
        names.map(|(place, (name, &line))| used.contains(&place).then(|| index_of(name, line) as u32)).collect()
    }

    /// The text after `mtllib` is one name with spaces in it, or several names.
    fn read_statement(&mut self, text: &[u8], line: u64, faults: &mut FaultLog) {
        let names = split_names(text);
        // Taken as one path, `./a.mtl ./b.mtl` would lead to `b.mtl` alone.
        let is_list_of_paths = names.iter().skip(1).any(|name| name.iter().any(is_separator));
        if !is_list_of_paths && self.read_named(text, line, faults) {
            return;
        }
        for name in names {
            if name == text || !self.read_named(name, line, faults) {
                self.stand_in_for(name, line, faults);
            }
        }
    }

    /// Says whether the library exists.
    fn read_named(&mut self, name: &[u8], line: u64, faults: &mut FaultLog) -> bool {
        if let Some((name, text)) = self.supplied.iter().find(|(supplied, _)| supplied.as_bytes() == unquoted(name)) {
            let path = PathBuf::from(name.to_string());
            if self.seen.insert(path.clone()) {
                self.read(path, Ok(*text), line, faults);
            }
            return true;
        }
        let found = self.model_folder().and_then(|folder| self.finder.find(name, &[folder]));
        found.map(|path| self.read_file(path, line, faults)).is_some()
    }

    /// When a model was renamed together with its library, the `mtllib` inside still has the old name.
    fn stand_in_for(&mut self, name: &[u8], line: u64, faults: &mut FaultLog) {
        let (sibling, folder) = (self.sibling(), self.model_folder());
        faults.report(Fault::MissingLibrary, line, || {
            let looked = folder.map_or("it was not supplied".into(), |folder| where_we_looked(name, &[folder]));
            let instead = sibling.as_deref().map(|path| format!("; using '{}' instead", printable_path(path)));
            format!("material library {} not found: {looked}{}", quoted(name), instead.unwrap_or_default())
        });
        match sibling {
            Some(sibling) => self.read_file(sibling, line, faults),
            None => self.is_complete = false,
        }
    }

    fn model_folder(&self) -> Option<&'a Path> {
        self.model_path?.parent()
    }

    /// The library that is named like the model.
    fn sibling(&mut self) -> Option<PathBuf> {
        let (path, folder) = (self.model_path?, self.model_folder()?);
        let names = [path.file_stem()?, path.file_name()?].map(|stem| [stem.as_encoded_bytes(), b".mtl"].concat());
        names.iter().find_map(|name| self.finder.find(name, &[folder]))
    }

    fn read_file(&mut self, path: PathBuf, line: u64, faults: &mut FaultLog) {
        if self.seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())) {
            let file = File::open(&path).and_then(|file| match file.metadata()?.len() {
                length @ ..=LIBRARY_BYTES => Ok(file.take(length)),
                _ => Err(io::Error::other(format!("it is larger than {} MiB", LIBRARY_BYTES >> 20))),
            });
            self.read(path, file, line, faults);
        }
    }

    fn read(&mut self, path: PathBuf, source: io::Result<impl Read>, line: u64, model_faults: &mut FaultLog) {
        let mut text = Vec::new();
        let mut faults = FaultLog::default();
        let definitions =
            source.and_then(|source| decoded(source, self.encoding).read_to_end(&mut text)).and_then(|_| {
                join_continuations(&mut text);
                let definitions = mtl::parse(&text, &mut faults);
                // A model can name any file of the user's, so nothing from one that is no library may be shown.
                if definitions.is_empty() && has_statements(&text) {
                    return Err(io::Error::other("it is not an MTL file, since it has no newmtl"));
                }
                Ok(definitions)
            });
        match definitions {
            Ok(definitions) => {
                let earlier = self.materials.len();
                definitions.into_iter().for_each(|definition| self.define(definition, &path, earlier, &mut faults));
                self.warnings.extend(faults.into_warnings(&path));
            }
            Err(cause) => {
                self.is_complete = false;
                model_faults.report(Fault::MissingLibrary, line, || {
                    format!("cannot use material library '{}': {cause}", printable_path(&path))
                });
            }
        }
        self.paths.push(path);
    }

    /// Adds a material unless its name is taken. `earlier` counts the materials of earlier libraries.
    fn define(&mut self, definition: mtl::Definition, library: &Path, earlier: usize, faults: &mut FaultLog) {
        let mtl::Definition { mut material, line, map_lines, .. } = definition;
        if let Some(first) = self.materials.get_index_of(&material.name) {
            // The format searches libraries in order, so hiding another library's material is no fault.
            if first >= earlier {
                faults.report(Fault::DuplicateMaterial, line, || {
                    format!("material {} is defined again; keeping the first", quoted(material.name.as_bytes()))
                });
            }
            return;
        }
        let folders = self.model_folder().map(|model_folder| [library.parent().unwrap_or(model_folder), model_folder]);
        for (map, line) in material.maps.iter_mut().zip(map_lines) {
            let name = map.file_name.as_bytes();
            map.path = folders.and_then(|folders| self.finder.find(name, &folders));
            if map.path.is_none() {
                faults.report(Fault::MissingTexture, line, || {
                    let looked = folders.map(|folders| where_we_looked(name, &folders));
                    format!(
                        "texture {} not found: {}",
                        quoted(name),
                        looked.as_deref().unwrap_or("the model is not on disk")
                    )
                });
            }
        }
        self.materials.insert(material.name.clone(), material);
    }
}

fn has_statements(mut text: &[u8]) -> bool {
    while !text.is_empty() {
        let line;
        (text, line) = rest_of_line(text);
        if end(line).is_err() {
            return true;
        }
    }
    false
}

/// Splits a list of libraries between quotes, or else after each `.mtl`, or else nowhere.
fn split_names(text: &[u8]) -> Vec<&[u8]> {
    let text = before_hash(text);
    if text.contains(&b'"') {
        let pieces = text.split(|&byte| byte == b'"').enumerate();
        return pieces.flat_map(|(at, piece)| if at % 2 == 1 { vec![piece] } else { words(piece).collect() }).collect();
    }
    let ends =
        (4..text.len()).filter(|&at| text[at].is_ascii_whitespace() && text[at - 4..at].eq_ignore_ascii_case(b".mtl"));
    let mut start = 0;
    ends.chain([text.len()]).map(|end| text[std::mem::replace(&mut start, end)..end].trim_ascii()).collect()
}
