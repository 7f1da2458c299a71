//! The way in: options, the steps of a load, and its result.

use std::fs::File;
use std::io::Read;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::assemble::Assembly;
use super::error::Refusal;
use super::fault::Fault;
use super::glm_support::Mark;
use super::libraries::Libraries;
use super::progress::{Callback, Meter, Metered, Progress};
use super::text::decoded;
use super::{Encoding, LoadError, LoadErrorKind, Warning, check, freeform, pipeline, sniff};
use crate::model::{Model, Name};

/// Small enough that a chunk and what is parsed from it stay in the processor's cache.
const CHUNK_BYTES: usize = 256 << 10;

/// Loads an OBJ file and its material libraries with the default options.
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
    progress: Option<Callback<'a>>,
    tolerance: f32,
    pub(super) chunk_bytes: usize,
    pub(super) keeps_marks: bool,
}

impl Default for Loader<'_> {
    fn default() -> Self {
        Self {
            encoding: None,
            libraries: Vec::new(),
            progress: None,
            tolerance: Self::DEFAULT_TOLERANCE,
            chunk_bytes: CHUNK_BYTES,
            keeps_marks: false,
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

    /// How far the lines and triangles made of free-form curves and surfaces may be from them, as a share of the
    /// model's diagonal. It is kept between 0.000001 and 0.5.
    pub fn tolerance(mut self, share: f32) -> Self {
        self.tolerance = if share.is_nan() { Self::DEFAULT_TOLERANCE } else { share.clamp(1e-6, 0.5) };
        self
    }

    /// Calls `callback` as the file is read, from any thread but never two at once. It cancels the load by breaking.
    pub fn progress(mut self, callback: impl FnMut(Progress) -> ControlFlow<()> + Send + 'a) -> Self {
        self.progress = Some(Box::new(callback));
        self
    }

    /// Loads an OBJ file and its material libraries, and finds their textures.
    pub fn load(self, path: impl AsRef<Path>) -> Result<Loaded, LoadError> {
        let path = path.as_ref();
        let open = || {
            let mut file = File::open(path)?;
            let metadata = file.metadata()?;
            self.read(&mut file, metadata.is_file().then_some(metadata.len()), Some(path))
        };
        open().map_err(|Refusal { line, kind }| LoadError { file: path.into(), line, kind })
    }

    /// Parses OBJ text. It opens no file, so materials come only from [`library`](Self::library).
    pub fn parse(self, text: impl AsRef<[u8]>) -> Result<Loaded, LoadError> {
        let mut text = text.as_ref();
        let length = text.len() as u64;
        self.read(&mut text, Some(length), None).map_err(|Refusal { line, kind }| LoadError {
            file: IN_MEMORY.into(),
            line,
            kind,
        })
    }

    // Not generic, so that the parser is compiled once, with this crate's optimisation and not its caller's.
    fn read(
        mut self,
        source: &mut (dyn Read + Send),
        total: Option<u64>,
        path: Option<&Path>,
    ) -> Result<Loaded, Refusal> {
        let meter = Meter::new(self.progress.take(), total);
        let cause = |refusal| if meter.is_cancelled() { LoadErrorKind::Cancelled.into() } else { refusal };
        let mut text = decoded(Metered { source, meter: &meter }, self.encoding);
        let mut head = Vec::new();
        text.by_ref().take(sniff::HEAD_BYTES).read_to_end(&mut head).map_err(Refusal::from).map_err(cause)?;
        let is_blank = head.len() < sniff::HEAD_BYTES as usize && head.iter().all(u8::is_ascii_whitespace);
        if let Some(format) = if is_blank { Some("empty") } else { sniff::other_format(&head, total) } {
            return Err(LoadErrorKind::NotObj(format).into());
        }

        let mut start = Assembly::default();
        start.marks = self.keeps_marks.then(Vec::new);
        let mut assembly = pipeline::assemble(start, head.as_slice().chain(text), self.chunk_bytes, || meter.proceed())
            .map_err(cause)?;
        // Any large binary file has a line that starts with `v` by chance, so only a usable vertex counts.
        if assembly.vertices.positions.iter().all(|position| position.is_nan())
            && (assembly.faults.count(Fault::UnknownStatement) > 0 || head.iter().all(|&byte| byte == 0))
        {
            return Err(LoadErrorKind::NotObj(sniff::unrecognised(&head)).into());
        }
        if assembly.vertices.positions.is_empty() {
            assembly
                .faults
                .report(Fault::WholeFile, 1, || "the file has no vertices, so there is nothing to draw".into());
        }

        let mut model = check::checked_model(&mut assembly);
        let counts = Counts::of(&model);
        freeform::tessellate(&mut assembly, &mut model, self.tolerance);
        model.tidy_runs();
        let mut libraries = Libraries::new(path, &self.libraries, self.encoding);
        libraries.attach(&mut assembly, &mut model);
        let mut warnings = assembly.faults.into_warnings(path.unwrap_or(IN_MEMORY.as_ref()));
        warnings.append(&mut libraries.warnings);
        Ok(Loaded { model, warnings, counts, libraries: libraries.paths, marks: assembly.marks.unwrap_or_default() })
    }
}

/// The file name in messages about text that came from no file.
const IN_MEMORY: &str = "<text>";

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
    model: Model,
    warnings: Vec<Warning>,
    counts: Counts,
    libraries: Vec<PathBuf>,
    pub(super) marks: Vec<Mark>,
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

    /// What was skipped or repaired: the first few faults of each kind in each file, and a count of the rest.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// How many statements of each kind the file has.
    pub fn counts(&self) -> Counts {
        self.counts
    }

    /// The material libraries that were found.
    pub fn libraries(&self) -> &[PathBuf] {
        &self.libraries
    }
}
