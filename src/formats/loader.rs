//! The way in: options, the steps of a load, and its result.

use std::io::Read;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::common::error::{Fault, LoadError, LoadErrorKind, ReadError, Warning};
use super::common::format::Format;
use super::common::neighbours::Neighbours;
use super::common::progress::{Callback, Meter, Metered, Progress};
use super::common::sink::ReadModel;
use super::common::sniff;
use super::common::sniff::Content;
use super::common::text::{Encoding, decoded};
use super::obj::mtl::libraries::{Libraries, MapFilter};
use super::obj::mtl::matching::reveal_if_invisible;
use super::obj::read::assemble::Observer;
use super::obj::read::statement::{parse_chunk, parse_chunk_exactly, parse_chunk_precisely};
use super::obj::read::{check, freeform, pipeline};
use super::{ply, stl};
use crate::model::{Model, Name};
use crate::source::{File, Gunzip, Source};

/// Small enough that a chunk and what is parsed from it stay in the processor's cache.
const CHUNK_BYTES: usize = 256 << 10;

/// [Loads](Loader::load) an OBJ file and its material libraries with the default options.
#[doc(alias = "glmReadOBJ")]
pub fn load(path: impl AsRef<Path>) -> Result<Loaded, LoadError> {
    Loader::new().load(path)
}

/// Parses OBJ text with the default options. It opens no file.
pub fn parse(text: impl AsRef<[u8]>) -> Result<Loaded, LoadError> {
    Loader::new().parse(text)
}

/// A load with options.
///
/// ```
/// let loaded = wavelist::obj::Loader::new()
///     .library("paint.mtl", b"newmtl red\nKd 1 0 0")
///     .parse("mtllib paint.mtl\nusemtl red\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3")?;
/// assert_eq!(loaded.model().materials()[0].diffuse().x, 1.0);
/// # Ok::<(), wavelist::obj::LoadError>(())
/// ```
#[must_use]
pub struct Loader<'a> {
    encoding: Option<Encoding>,
    libraries: Vec<(Name, &'a [u8])>,
    source: Option<Source>,
    roots: Vec<PathBuf>,
    progress: Option<Callback<'a>>,
    tolerance: f32,
    is_precise: bool,
    is_exact: bool,
    pub(crate) chunk_bytes: usize,
    pub(crate) is_sought: MapFilter,
    pub(crate) is_always_obj: bool,
}

impl Default for Loader<'_> {
    fn default() -> Self {
        Self {
            encoding: None,
            is_sought: None,
            libraries: Vec::new(),
            source: None,
            roots: Vec::new(),
            progress: None,
            tolerance: Self::DEFAULT_TOLERANCE,
            is_precise: false,
            is_exact: false,
            is_always_obj: false,
            chunk_bytes: CHUNK_BYTES,
        }
    }
}

impl<'a> Loader<'a> {
    /// The [`tolerance`](Self::tolerance) unless it is set: under a pixel, with the model framed in a usual window.
    pub const DEFAULT_TOLERANCE: f32 = 0.001;

    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Decodes the OBJ and MTL text from this encoding, unless it has a byte order mark.
    pub fn encoding(mut self, encoding: impl Into<Option<Encoding>>) -> Self {
        self.encoding = encoding.into();
        self
    }

    /// Supplies the text of the library that `mtllib` calls `name`, in place of any file.
    pub fn library(mut self, name: &str, text: &'a [u8]) -> Self {
        self.libraries.push((name.as_bytes().into(), text));
        self
    }

    /// Looks for libraries and textures here, in place of the model's own folder.
    pub fn source(mut self, source: Source) -> Self {
        self.source = Some(source);
        self
    }

    /// Lets a writer copy the libraries, buffers and textures under this folder too; see [`File::is_outside`].
    pub fn root(mut self, folder: impl Into<PathBuf>) -> Self {
        self.roots.push(folder.into());
        self
    }

    /// How far the lines and triangles made of free-form curves and surfaces may be from them, as a share of the
    /// model's diagonal. It is kept between 0.000001 and 0.5.
    pub fn tolerance(mut self, share: f32) -> Self {
        self.tolerance = if share.is_nan() { Self::DEFAULT_TOLERANCE } else { share.clamp(1e-6, 0.5) };
        self
    }

    /// Also keeps every [position in full](Model::precise_position), for measuring and checking. Those far from zero
    /// always are, and so are those of STL and PLY. It takes more memory, and is off by default.
    pub fn precise(mut self, is_precise: bool) -> Self {
        self.is_precise = is_precise;
        self
    }

    /// Also keeps every number of `v`, `vt`, `vn` and `vp` in full, so that [`save`](crate::obj::save) gives back those
    /// that have not changed, and all properties and elements of a PLY file, for [`export`](crate::export). It takes
    /// more time and memory, and is off by default.
    pub fn exact(mut self, is_exact: bool) -> Self {
        self.is_exact = is_exact;
        self
    }

    /// Calls `callback` as the file is read, from any thread but never two at once. It cancels the load by breaking.
    pub fn progress(mut self, callback: impl FnMut(Progress) -> ControlFlow<()> + Send + 'a) -> Self {
        self.progress = Some(Box::new(callback));
        self
    }

    /// [Opens](Self::open) the file [at a path](File::at).
    pub fn load(self, path: impl AsRef<Path>) -> Result<Loaded, LoadError> {
        self.open(&File::at(&path).map_err(|error| ReadError::from(error).of(path.as_ref()))?)
    }

    /// Loads an OBJ file of any source with its material libraries, and finds their textures.
    ///
    /// A file whose name ends in `.stl`, `.ply`, `.glb` or `.gltf` is read as that. One whose name ends in `.gz` is
    /// unpacked as it is read, and a `.zip` stands for the one model in it.
    pub fn open(self, file: &File) -> Result<Loaded, LoadError> {
        self.open_observed(file, &mut |_| ())
    }

    /// Loads OBJ text from a reader, under a name for messages. Without a [`source`](Self::source) it opens no file.
    ///
    /// It loads STL, PLY or glTF if the name ends so or, under a name with no extension, if the first bytes are those.
    /// Under such a name it also unpacks gzip.
    pub fn read(self, name: impl AsRef<Path>, mut reader: impl Read + Send) -> Result<Loaded, LoadError> {
        self.read_text(name.as_ref(), &mut reader, None)
    }

    /// Parses OBJ text. Materials come only from [`library`](Self::library) and [`source`](Self::source).
    pub fn parse(mut self, text: impl AsRef<[u8]>) -> Result<Loaded, LoadError> {
        let text = text.as_ref();
        self.is_always_obj = true;
        self.read_text("<text>".as_ref(), &mut { text }, Some(text.len() as u64))
    }

    pub(crate) fn open_observed(mut self, file: &File, observe: Observer) -> Result<Loaded, LoadError> {
        let file = file.only_model().map_err(|error| ReadError::from(error).of(file.path()))?;
        self.source.get_or_insert_with(|| file.folder());
        let loaded = file.stream(|bytes, total| {
            let meter = Meter::new(self.progress.take(), total);
            let mut text = file.unpacked(Metered { source: bytes, meter: &meter })?;
            self.run([file.path(), &file.unpacked_path()], &mut text, &meter, observe)
        });
        loaded.map_err(ReadError::from).flatten().map_err(|error| error.of(file.path()))
    }

    fn read_text(
        mut self,
        name: &Path,
        source: &mut (dyn Read + Send),
        total: Option<u64>,
    ) -> Result<Loaded, LoadError> {
        let meter = Meter::new(self.progress.take(), total);
        let loaded = self.run([name; 2], &mut Metered { source, meter: &meter }, &meter, &mut |_| ());
        loaded.map_err(|error| error.of(name))
    }

    /// `path` is for messages, and a library may be named like `plain_path`.
    // Not generic, so that the parser is compiled once, with this crate's optimisation and not its caller's.
    fn run(
        self,
        paths @ [_, plain_path]: [&Path; 2],
        bytes: &mut (dyn Read + Send),
        meter: &Meter,
        observe: Observer,
    ) -> Result<Loaded, ReadError> {
        let is_nameless = plain_path.extension().is_none() && !self.is_always_obj;
        let (mut signature, mut head) = (Vec::new(), Vec::new());
        let read = bytes.take(if is_nameless { 2 } else { 0 }).read_to_end(&mut signature).map(drop);
        let bytes = signature.as_slice().chain(bytes);
        let mut bytes: Box<dyn Read + Send + '_> =
            if signature == b"\x1f\x8b" { Box::new(Gunzip::new(bytes, None)) } else { Box::new(bytes) };
        let is_sniffed = is_nameless && self.encoding.is_none();
        let read = read.and_then(|()| if is_sniffed { sniff::read_head(&mut bytes, &mut head) } else { Ok(()) });
        let mut bytes = head.as_slice().chain(bytes);
        let format = Format::of_path(plain_path).unwrap_or_else(|| sniff::format_of_stream(&head));
        let loaded = read.map_err(ReadError::from).and_then(|()| match format {
            _ if format != Format::Obj && !self.is_always_obj => self.read_whole(format, paths, &mut bytes, meter),
            _ => self.read_obj(paths, &mut bytes, meter, observe),
        });
        loaded.map_err(|error| if meter.is_cancelled() { LoadErrorKind::Cancelled.into() } else { error })
    }

    /// The other formats are read from memory: the size of STL and PLY decides between layouts, and glTF has offsets.
    fn read_whole(
        self,
        format: Format,
        [path, plain_path]: [&Path; 2],
        reader: &mut dyn Read,
        meter: &Meter,
    ) -> Result<Loaded, ReadError> {
        let mut bytes = Vec::with_capacity(meter.total.unwrap_or(0).min(1 << 30) as usize);
        while reader.take(4 << 20).read_to_end(&mut bytes)? > 0 {
            if !meter.proceed() {
                return Err(LoadErrorKind::Cancelled.into());
            }
        }
        let is_binary = match format {
            Format::Stl => stl::is_binary(&bytes),
            Format::Ply => bytes.starts_with(b"ply"),
            _ => bytes.starts_with(b"glTF"),
        };
        if !is_binary && (self.encoding.is_some() || bytes.first().is_some_and(|&byte| byte >= 0xef)) {
            let raw = std::mem::take(&mut bytes);
            decoded(&raw[..], self.encoding).read_to_end(&mut bytes)?;
        }
        let neighbours = self.source.map(|it| Neighbours::new(it, plain_path, self.encoding, &self.roots));
        let ReadModel { model, faults, first_loss, buffers } = match format {
            Format::Stl if is_binary => stl::binary::read(&bytes),
            Format::Stl => stl::text::read(&bytes),
            Format::Ply => ply::read::read(&bytes, neighbours, self.is_exact),
            #[cfg(feature = "gltf")]
            _ => super::gltf::read::read(&bytes, path, neighbours, meter),
            #[cfg(not(feature = "gltf"))]
            _ => Err(LoadErrorKind::Unsupported("glTF is read only with the feature `gltf`".into()).into()),
        }?;
        Ok(Loaded {
            format,
            counts: Counts::of(&model),
            model,
            warnings: faults.into_warnings(path),
            path: path.into(),
            first_loss: first_loss.map(|line| (path.into(), line)),
            libraries: Vec::new(),
            library_files: Vec::new(),
            buffers,
            ends_in_mid_line: false,
        })
    }

    fn read_obj(
        self,
        [path, plain_path]: [&Path; 2],
        text: &mut (dyn Read + Send),
        meter: &Meter,
        observe: Observer,
    ) -> Result<Loaded, ReadError> {
        let mut text = decoded(text, self.encoding);
        let mut head = Vec::new();
        text.by_ref().take(sniff::HEAD_BYTES).read_to_end(&mut head)?;
        let is_blank = head.len() < sniff::HEAD_BYTES as usize && head.iter().all(u8::is_ascii_whitespace);
        if let Some(content) = if is_blank { Some(Content::Empty) } else { sniff::other_format(&head, meter.total) } {
            return Err(content.not_obj(plain_path));
        }

        let text = head.as_slice().chain(text);
        let parse = match (self.is_exact, self.is_precise) {
            (true, _) => parse_chunk_exactly,
            (false, true) => parse_chunk_precisely,
            (false, false) => parse_chunk,
        };
        let mut assembly = pipeline::assemble(text, self.chunk_bytes, parse, || meter.proceed(), observe)?;
        // Any large binary file has a line that starts with `v` by chance, so only a usable vertex counts.
        if assembly.vertices.positions.iter().all(|position| position.is_nan())
            && (assembly.faults.count(Fault::UnknownStatement) > 0
                || !assembly.inline.is_empty()
                || head.iter().all(|&byte| byte == 0))
        {
            return Err(sniff::unrecognised(&head).not_obj(plain_path));
        }
        if assembly.vertices.positions.is_empty() {
            assembly
                .faults
                .report(Fault::WholeFile, 1, || "the file has no vertices, so there is nothing to draw".into());
        }

        let mut model = check::checked_model(&mut assembly, observe);
        let counts = Counts::of(&model);
        let unkept_line = assembly.ignored_line.into_iter().chain(assembly.freeform.first_line()).min();
        freeform::tessellate(&mut assembly, &mut model, self.tolerance, observe);
        model.tidy_runs();
        let mut libraries = Libraries::new(
            self.source.map(|it| Neighbours::new(it, plain_path, self.encoding, &self.roots)),
            &self.libraries,
            self.encoding,
            self.is_sought,
        );
        libraries.attach(&mut assembly, &mut model, observe);
        reveal_if_invisible(&mut assembly, &mut model);
        let first_loss =
            assembly.faults.first_loss().into_iter().chain(unkept_line).min().map(|line| (path.into(), line));
        let first_loss = first_loss.or(libraries.first_loss);
        let mut warnings = assembly.faults.into_warnings(path);
        warnings.append(&mut libraries.warnings);
        Ok(Loaded {
            format: Format::Obj,
            model,
            warnings,
            counts,
            path: path.into(),
            first_loss,
            libraries: libraries.paths,
            library_files: libraries.files,
            buffers: Vec::new(),
            ends_in_mid_line: assembly.ends_in_mid_line,
        })
    }
}

/// How many statements of each kind a file has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// `v`, damaged ones included.
    pub vertices: usize,
    /// `vt`, damaged ones included.
    pub texcoords: usize,
    /// `vn`, damaged ones included.
    pub normals: usize,
    /// `vp`, damaged ones included.
    pub parameters: usize,
    /// `f` that were kept.
    pub faces: usize,
}

impl Counts {
    fn of(model: &Model) -> Self {
        Self {
            vertices: model.positions.len(),
            texcoords: model.texcoords.len(),
            normals: model.normals.len(),
            parameters: model.parameters.len(),
            faces: model.faces.len(),
        }
    }
}

/// A model, and what there is to say about its file.
#[derive(Clone, Debug)]
pub struct Loaded {
    format: Format,
    model: Model,
    warnings: Vec<Warning>,
    counts: Counts,
    path: PathBuf,
    libraries: Vec<PathBuf>,
    library_files: Vec<File>,
    buffers: Vec<File>,
    first_loss: Option<(PathBuf, u64)>,
    /// As a file does that is still being written.
    #[cfg_attr(not(feature = "viewer"), allow(dead_code))]
    pub(crate) ends_in_mid_line: bool,
}

impl Loaded {
    /// The model.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The model alone.
    pub fn into_model(self) -> Model {
        self.model
    }

    /// The format that it was read as, also from a zip, a `.gz` or a stream. [`Format::up`] is its usual up.
    pub fn format(&self) -> Format {
        self.format
    }

    /// What was skipped or repaired: the first few faults of each kind in each file, and a count of the rest.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// How many statements of each kind the file has.
    pub fn counts(&self) -> Counts {
        self.counts
    }

    /// The [paths](File::path) of the material libraries that were found.
    pub fn libraries(&self) -> &[PathBuf] {
        &self.libraries
    }

    /// The files that a glTF model has its vertices in, besides its own.
    pub fn buffers(&self) -> &[File] {
        &self.buffers
    }

    /// The [paths](File::path) of the model and of the libraries, buffers and textures that were found outside it.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let maps = self.model.materials().iter().flat_map(|material| material.maps());
        let textures = maps.flat_map(|map| map.file().into_iter().chain(map.tiles.iter().map(|(_, file)| file)));
        let others = self.buffers.iter().chain(textures.filter(|file| !file.is_embedded()));
        std::iter::once(&self.path).chain(&self.libraries).map(PathBuf::as_path).chain(others.map(File::path))
    }

    /// The libraries and buffers that were read, and the textures of the materials that the model uses, unless they
    /// are inside its own file.
    pub fn used_files(&self) -> impl Iterator<Item = &File> {
        let maps = self.model.used_materials().flat_map(|material| material.maps());
        let textures = maps.flat_map(|map| map.files()).filter(|file| !file.is_embedded());
        self.library_files.iter().chain(&self.buffers).chain(textures)
    }

    /// The libraries and textures that the model names and that were not found, each once.
    pub fn missing(&self) -> Vec<&Name> {
        let maps = self.model.materials().iter().flat_map(|material| material.maps());
        let textures = maps.filter(|map| map.file().is_none()).map(|map| map.file_name());
        self.model.missing_libraries.iter().chain(textures).collect::<indexmap::IndexSet<_>>().into_iter().collect()
    }

    /// The file and line of the first statement that saving the model would not give back: one that was skipped or
    /// has no effect, or a curve or surface.
    pub fn first_loss(&self) -> Option<(&Path, u64)> {
        self.first_loss.as_ref().map(|(path, line)| (path.as_path(), *line))
    }
}
