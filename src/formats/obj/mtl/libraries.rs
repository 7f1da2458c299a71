//! Reads the libraries that a model names, and finds their textures.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::io::{self, Read};
use std::path::PathBuf;

use indexmap::IndexMap;

use super::grammar;
use super::matching::{choose_material, match_names};
use crate::formats::common::error::{Fault, FaultLog, Warning, quoted};
use crate::formats::common::limits::{LIBRARY_BYTES, MATERIALS};
use crate::formats::common::neighbours::Neighbours;
use crate::formats::common::text::{Encoding, decoded, join_continuations};
use crate::formats::common::token::{before_hash, unquoted, words};
use crate::formats::obj::read::assemble::{Assembly, Event, Observer};
use crate::model::{Material, Model, Name, OutsideLibrary, TextureMap, Tile};
use crate::source::{File, is_separator};
use crate::text::printable_path;

/// Whether a map's file is looked for, and missed if it is not there. With no filter, each is.
pub(crate) type MapFilter = Option<fn(&TextureMap) -> bool>;

/// The libraries of one model.
#[derive(Default)]
pub(crate) struct Libraries<'a> {
    /// Without these, no file is opened.
    neighbours: Option<Neighbours<'a>>,
    supplied: &'a [(Name, &'a [u8])],
    encoding: Option<Encoding>,
    is_sought: MapFilter,
    materials: IndexMap<Name, Material>,
    /// For each material with a tiled map, its library. Its tiles are sought once its faces are known.
    tiled: Vec<(usize, Option<File>)>,
    /// The identities of the libraries read.
    seen: HashSet<File>,
    missing: Vec<Name>,
    pub paths: Vec<PathBuf>,
    /// Those of `paths` that were not supplied as text.
    pub files: Vec<File>,
    pub warnings: Vec<Warning>,
    pub first_loss: Option<(PathBuf, u64)>,
}

impl<'a> Libraries<'a> {
    pub fn new(
        neighbours: Option<Neighbours<'a>>,
        supplied: &'a [(Name, &'a [u8])],
        encoding: Option<Encoding>,
        is_sought: MapFilter,
    ) -> Self {
        Self { neighbours, supplied, encoding, is_sought, ..Self::default() }
    }

    /// Gives the model its materials, and makes its runs refer to them.
    pub fn attach(&mut self, assembly: &mut Assembly, model: &mut Model, observe: Observer) {
        let Assembly { inline, libraries, materials: names, faults, .. } = assembly;
        if let Some(&(line, _)) = inline.first()
            && let Err(cause) = self.define_all(inline.iter().map(|(line, text)| (*line, &text[..])), None, faults)
        {
            faults.report(Fault::DamagedSetting, line, || format!("cannot use the file's own materials: {cause}"));
        }
        for (text, &line) in libraries.iter().filter(|(text, _)| !text.as_bytes().is_empty()) {
            self.read_statement(text.as_bytes(), line, faults);
            model.libraries.push(text.clone());
        }
        if (self.paths.is_empty() && self.missing.is_empty() && inline.is_empty())
            && let Some((_, &line)) = names.first()
            && let Some(sibling) = self.sibling()
        {
            faults.report(Fault::MissingLibrary, line, || format!("no mtllib names a library; using '{sibling}'"));
            self.read_file(sibling, b"", line, faults);
        }

        let indices = match_names(&mut self.materials, self.missing.is_empty(), names, model, faults);
        for run in &mut model.runs {
            run.attributes.material = run.attributes.material.and_then(|name| indices[name as usize]);
        }
        for (name, index) in names.keys().zip(indices) {
            if let Some(index) = index {
                observe(Event::MaterialMatched(name, index as usize));
            }
        }
        model.materials = std::mem::take(&mut self.materials).into_values().collect();
        for material in &mut model.materials {
            if let Some(library) = &mut material.outside_library {
                library.is_named_by_model = names.contains_key(&material.name);
            }
        }
        model.missing_libraries = self.missing.drain(..).filter(|name| !name.as_bytes().is_empty()).collect();
        choose_material(assembly, model);
        model.tidy_runs();
        self.find_tiles(assembly, model);
    }

    /// Finds, for each tiled map, the tiles that the faces of its material lie in.
    fn find_tiles(&mut self, assembly: &mut Assembly, model: &mut Model) {
        let mut used: HashMap<usize, BTreeSet<Tile>> = self.tiled.iter().map(|it| (it.0, BTreeSet::new())).collect();
        for part in model.parts() {
            if let Some(tiles) = part.material().and_then(|material| used.get_mut(&material)) {
                tiles.extend(model.triangles_of(part.faces()).filter_map(|it| Tile::of(model.texcoords_of(it)?)));
            }
        }
        for (index, library) in std::mem::take(&mut self.tiled) {
            let Material { name, maps, .. } = &mut model.materials[index];
            let line = assembly.materials.get(name).copied().unwrap_or(1);
            for map in maps.iter_mut().filter(|map| Tile::is_pattern(&map.file_name)) {
                for &tile in &used[&index] {
                    let name = tile.file_name(&map.file_name);
                    let found = self.find_texture(&name, library.as_ref(), line, &mut assembly.faults);
                    map.tiles.extend(found.map(|file| (tile, file)));
                }
                map.file = map.tiles.first().map(|(_, file)| file.clone());
            }
        }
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
                let is_read = self.read(path, None, text_of(&mut { *text }, self.encoding), line, faults);
                self.missing.extend((!is_read).then(|| name.clone()));
            }
            return true;
        }
        let found = self.neighbours.as_mut().and_then(|neighbours| neighbours.find(name, None));
        found.map(|file| self.read_file(file, name, line, faults)).is_some()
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
            Some(sibling) => self.read_file(sibling, name, line, faults),
            None => self.missing.push(name.into()),
        }
    }

    fn sibling(&mut self) -> Option<File> {
        self.neighbours.as_mut()?.sibling()
    }

    fn where_we_looked(&self, name: &[u8], library: Option<&File>) -> String {
        self.neighbours.as_ref().map_or("it was not supplied".into(), |it| it.where_we_looked(name, library))
    }

    /// `name` is what the model calls it.
    fn read_file(&mut self, file: File, name: &[u8], line: u64, faults: &mut FaultLog) {
        if self.seen.insert(file.identity()) {
            let text = file.stream(|bytes, length| match length.unwrap_or(0) {
                length @ ..=LIBRARY_BYTES => text_of(&mut bytes.take(length + 1), self.encoding),
                _ => Err(io::Error::other(format!("it is larger than {} MiB", LIBRARY_BYTES >> 20))),
            });
            let is_read = self.read(file.path().into(), Some(&file), text.flatten(), line, faults);
            self.missing.extend((!is_read).then(|| name.into()));
            self.files.push(file);
        }
    }

    fn read(
        &mut self,
        path: PathBuf,
        file: Option<&File>,
        text: io::Result<Vec<u8>>,
        line: u64,
        model_faults: &mut FaultLog,
    ) -> bool {
        let mut faults = FaultLog::default();
        let defined = text.and_then(|text| self.define_all(grammar::statements(&text), file, &mut faults));
        if let Err(cause) = &defined {
            model_faults.report(Fault::MissingLibrary, line, || {
                format!("cannot use material library '{}': {cause}", printable_path(&path))
            });
        }
        self.first_loss = self.first_loss.take().or(faults.first_loss().map(|line| (path.clone(), line)));
        self.warnings.extend(faults.into_warnings(&path));
        self.paths.push(path);
        defined.is_ok()
    }

    fn define_all<'s>(
        &mut self,
        statements: impl Iterator<Item = (u64, &'s [u8])> + Clone,
        library: Option<&File>,
        faults: &mut FaultLog,
    ) -> io::Result<()> {
        let earlier = self.materials.len();
        let count = statements.clone().filter(|(_, statement)| grammar::starts_material(statement)).count();
        // A model can name any file of the user's, so nothing from one that is no library may be shown.
        if count == 0 && statements.clone().next().is_some() {
            return Err(io::Error::other("it is not an MTL file, since it has no newmtl"));
        }
        if earlier + count > MATERIALS {
            return Err(io::Error::other(format!("it would give the model more than {MATERIALS} materials")));
        }
        grammar::parse(statements, faults, |definition, faults| self.define(definition, library, earlier, faults));
        if let Some(file) = library.filter(|file| file.is_outside()) {
            for material in self.materials.values_mut().skip(earlier) {
                material.outside_library = Some(OutsideLibrary { file: file.clone(), is_named_by_model: false });
            }
        }
        Ok(())
    }

    /// Adds a material unless its name is taken. `earlier` counts the materials of earlier libraries.
    fn define(
        &mut self,
        definition: grammar::Definition,
        library: Option<&File>,
        earlier: usize,
        faults: &mut FaultLog,
    ) {
        let grammar::Definition { mut material, line, map_lines } = definition;
        if let Some(first) = self.materials.get_index_of(&material.name) {
            // The format searches libraries in order, so hiding another library's material is no fault.
            if first >= earlier {
                faults.report(Fault::DuplicateMaterial, line, || {
                    format!("material {} is defined again; keeping the first", quoted(material.name.as_bytes()))
                });
            }
            return;
        }
        let is_sought = self.is_sought.unwrap_or(|_| true);
        let is_tiled = |map: &TextureMap| is_sought(map) && Tile::is_pattern(&map.file_name);
        if material.maps.iter().any(is_tiled) {
            self.tiled.push((self.materials.len(), library.cloned()));
        }
        for (map, line) in material.maps.iter_mut().zip(map_lines).filter(|(map, _)| is_sought(map) && !is_tiled(map)) {
            map.file = self.find_texture(map.file_name.as_bytes(), library, line, faults);
        }
        self.materials.insert(material.name.clone(), material);
    }

    fn find_texture(&mut self, name: &[u8], library: Option<&File>, line: u64, faults: &mut FaultLog) -> Option<File> {
        let found = self.neighbours.as_mut().and_then(|neighbours| neighbours.find(name, library));
        if found.is_none() {
            let message = || format!("texture {} not found: {}", quoted(name), self.where_we_looked(name, library));
            faults.report(Fault::MissingTexture, line, message);
        }
        found
    }
}

fn text_of(bytes: &mut dyn Read, encoding: Option<Encoding>) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    decoded(bytes, encoding).read_to_end(&mut text)?;
    join_continuations(&mut text);
    Ok(text)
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
