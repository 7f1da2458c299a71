//! Reads the libraries that a model names, finds their textures, and matches `usemtl` names to their materials.

use std::collections::{HashMap, HashSet};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use indexmap::IndexMap;

use super::assemble::Assembly;
use super::event::{Event, Observer};
use super::fault::{Fault, FaultLog, quoted};
use super::limits::LIBRARY_BYTES;
use super::neighbours::Neighbours;
use super::text::{decoded, join_continuations};
use super::token::{before_hash, end, rest_of_line, unquoted, words};
use super::{Encoding, Warning, mtl};
use crate::model::{Material, Model, Name};
use crate::source::{File, Source, is_separator};
use crate::text::printable_path;

/// The libraries of one model.
pub(super) struct Libraries<'a> {
    /// Without these, no file is opened.
    neighbours: Option<Neighbours<'a>>,
    supplied: &'a [(Name, &'a [u8])],
    encoding: Option<Encoding>,
    materials: IndexMap<Name, Material>,
    /// The identities of the libraries read.
    seen: HashSet<File>,
    is_complete: bool,
    pub paths: Vec<PathBuf>,
    pub warnings: Vec<Warning>,
}

impl<'a> Libraries<'a> {
    pub fn new(
        folder: Option<Source>,
        model_path: &'a Path,
        supplied: &'a [(Name, &'a [u8])],
        encoding: Option<Encoding>,
    ) -> Self {
        Self {
            neighbours: folder.map(|folder| Neighbours::new(folder, model_path, encoding)),
            supplied,
            encoding,
            materials: IndexMap::new(),
            seen: HashSet::new(),
            is_complete: true,
            paths: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// Gives the model its materials, and makes its runs refer to them.
    pub fn attach(&mut self, assembly: &mut Assembly, model: &mut Model, observe: Observer) {
        for (text, &line) in assembly.libraries.iter().filter(|(text, _)| !text.as_bytes().is_empty()) {
            self.read_statement(text.as_bytes(), line, &mut assembly.faults);
        }
        if self.paths.is_empty()
            && self.is_complete
            && let Some((_, &line)) = assembly.materials.first()
            && let Some(sibling) = self.sibling()
        {
            let message = || format!("no mtllib names a library; using '{sibling}'");
            assembly.faults.report(Fault::MissingLibrary, line, message);
            self.read_file(sibling, line, &mut assembly.faults);
        }

        let indices = self.match_names(&assembly.materials, model, &mut assembly.faults);
        for run in &mut model.runs {
            run.attributes.material = run.attributes.material.and_then(|name| indices[name as usize]);
        }
        for (name, index) in assembly.materials.keys().zip(indices) {
            index.inspect(|&index| observe(Event::MaterialMatched(name, index as usize)));
        }
        model.tidy_runs();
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
            if self.seen.insert(path.clone().into()) {
                self.read(path, None, text_of(&mut { *text }, self.encoding), line, faults);
            }
            return true;
        }
        let found = self.neighbours.as_mut().and_then(|neighbours| neighbours.find(name, None));
        found.map(|file| self.read_file(file, line, faults)).is_some()
    }

    /// When a model was renamed together with its library, the `mtllib` inside still has the old name.
    fn stand_in_for(&mut self, name: &[u8], line: u64, faults: &mut FaultLog) {
        let sibling = self.sibling();
        faults.report(Fault::MissingLibrary, line, || {
            let looked = self.where_we_looked(name, None);
            let instead = sibling.as_ref().map(|file| format!("; using '{file}' instead"));
            format!("material library {} not found: {looked}{}", quoted(name), instead.unwrap_or_default())
        });
        match sibling {
            Some(sibling) => self.read_file(sibling, line, faults),
            None => self.is_complete = false,
        }
    }

    fn sibling(&mut self) -> Option<File> {
        self.neighbours.as_mut()?.sibling()
    }

    fn where_we_looked(&self, name: &[u8], library: Option<&File>) -> String {
        self.neighbours.as_ref().map_or("it was not supplied".into(), |it| it.where_we_looked(name, library))
    }

    fn read_file(&mut self, file: File, line: u64, faults: &mut FaultLog) {
        if self.seen.insert(file.identity()) {
            let text = file.stream(|bytes, length| match length.unwrap_or(0) {
                length @ ..=LIBRARY_BYTES => text_of(&mut bytes.take(length + 1), self.encoding),
                _ => Err(io::Error::other(format!("it is larger than {} MiB", LIBRARY_BYTES >> 20))),
            });
            self.read(file.path().into(), Some(&file), text.flatten(), line, faults);
        }
    }

    fn read(
        &mut self,
        path: PathBuf,
        file: Option<&File>,
        text: io::Result<Vec<u8>>,
        line: u64,
        model_faults: &mut FaultLog,
    ) {
        let mut faults = FaultLog::default();
        let definitions = text.and_then(|text| {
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
                definitions.into_iter().for_each(|definition| self.define(definition, file, earlier, &mut faults));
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
    fn define(&mut self, definition: mtl::Definition, library: Option<&File>, earlier: usize, faults: &mut FaultLog) {
        let mtl::Definition { mut material, line, map_lines } = definition;
        if let Some(first) = self.materials.get_index_of(&material.name) {
            // The format searches libraries in order, so hiding another library's material is no fault.
            if first >= earlier {
                faults.report(Fault::DuplicateMaterial, line, || {
                    format!("material {} is defined again; keeping the first", quoted(material.name.as_bytes()))
                });
            }
            return;
        }
        for (map, line) in material.maps.iter_mut().zip(map_lines) {
            let name = map.file_name.as_bytes();
            map.file = self.neighbours.as_mut().and_then(|neighbours| neighbours.find(name, library));
            if map.file.is_none() {
                let message = || format!("texture {} not found: {}", quoted(name), self.where_we_looked(name, library));
                faults.report(Fault::MissingTexture, line, message);
            }
        }
        self.materials.insert(material.name.clone(), material);
    }
}

fn text_of(bytes: &mut dyn Read, encoding: Option<Encoding>) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    decoded(bytes, encoding).read_to_end(&mut text)?;
    join_continuations(&mut text);
    Ok(text)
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
