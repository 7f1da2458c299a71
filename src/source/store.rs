//! The few questions that the disk, memory, a zip and a [`Provider`] all answer.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::archive::{self, Archive, Seekable};
use super::paths::{is_separator, native, or_current};

#[derive(Clone)]
pub(super) enum Store {
    Disk,
    Packed(Arc<Packed>),
}

/// Files in memory or in a zip.
pub(super) struct Packed {
    /// What every path starts with. The keys of `entries` are without it.
    root: PathBuf,
    /// Paths sort by their steps, so all that a folder holds stands together.
    entries: BTreeMap<PathBuf, Entry>,
    /// How many bytes anything compressed inside a zip may expand to.
    pub allowance: Option<u64>,
    pub provider: Option<Box<dyn Provider>>,
}

pub(super) enum Entry {
    Bytes(Vec<u8>),
    Zipped(Archive, usize),
    /// Under the provider's own name for it.
    Provided(String),
}

/// The files that take the place of the disk, where there is none.
pub(super) static STAND_IN: OnceLock<Store> = OnceLock::new();

impl Store {
    pub fn disk() -> Self {
        STAND_IN.get().cloned().unwrap_or(Self::Disk)
    }

    /// A zip inside another inherits its `allowance`, or the two would multiply.
    pub fn zip(root: &Path, reader: Box<dyn Seekable>, allowance: Option<u64>) -> io::Result<Self> {
        let archive::Listing { archive, files, allowance } = archive::open(reader, allowance)?;
        let entries = files.into_iter().map(|(name, index)| (name, Entry::Zipped(archive.clone(), index)));
        Ok(Self::packed(root.into(), entries, Some(allowance), None))
    }

    pub fn packed(
        root: PathBuf,
        entries: impl Iterator<Item = (impl AsRef<[u8]>, Entry)>,
        allowance: Option<u64>,
        provider: Option<Box<dyn Provider>>,
    ) -> Self {
        let entries = entries.map(|(name, entry)| (key(name.as_ref()), entry));
        // macOS adds a file of metadata under this folder for each real one.
        let entries = entries.filter(|(key, _)| key.file_name().is_some() && key.iter().all(|step| step != "__MACOSX"));
        Self::Packed(Arc::new(Packed { root, entries: entries.collect(), allowance, provider }))
    }

    /// Whether reading the path is sure to end and to change nothing: no device, pipe or socket, nor one of the
    /// kernel's files that pose as regular ones.
    pub fn is_file(&self, path: &Path) -> bool {
        let is_kernels = |real: PathBuf| real.starts_with("/proc") || real.starts_with("/sys");
        match self {
            Self::Disk => path.is_file() && !path.canonicalize().is_ok_and(is_kernels),
            Self::Packed(packed) => packed.entry(path).is_some() || packed.unlisted(path).is_some(),
        }
    }

    /// Whether it may have files that [`exists`](Self::exists) and [`names`](Self::names) do not know of.
    pub fn has_unlisted(&self) -> bool {
        matches!(self, Self::Packed(packed) if packed.provider.is_some())
    }

    pub fn exists(&self, path: &Path) -> bool {
        match self {
            Self::Disk => path.exists(),
            Self::Packed(packed) => packed.under(path).next().is_some(),
        }
    }

    /// The names in a folder, in order.
    pub fn names(&self, folder: &Path) -> Vec<OsString> {
        let mut names: Vec<OsString> = match self {
            Self::Disk => {
                or_current(folder).read_dir().into_iter().flatten().flatten().map(|it| it.file_name()).collect()
            }
            Self::Packed(packed) => packed.under(folder).filter_map(|path| Some(path.iter().next()?.into())).collect(),
        };
        names.sort();
        names.dedup();
        names
    }

    /// The files in a folder, in order. On disk it looks only `depth` folders further down.
    pub fn files_under(&self, folder: &Path, depth: usize) -> Vec<PathBuf> {
        if let Self::Packed(packed) = self {
            return packed.under(folder).filter(|it| it.file_name().is_some()).map(|it| folder.join(it)).collect();
        }
        // Without a limit, a link could lead round in a circle.
        let is_entered = |path: &Path| depth > 0 && path.is_dir() && (depth == 1 || !path.is_symlink());
        let paths = self.names(folder).into_iter().map(|name| folder.join(name));
        let files = |path: PathBuf| match is_entered(&path) {
            true => self.files_under(&path, depth - 1),
            false => path.is_file().then_some(path).into_iter().collect(),
        };
        paths.flat_map(files).collect()
    }

    /// The same for every path that leads to one file.
    pub fn identity(&self, path: &Path) -> PathBuf {
        let real = match self {
            Self::Disk => path.canonicalize().ok(),
            Self::Packed(packed) => packed.resolved(path).map(|key| packed.root.join(key)),
        };
        real.unwrap_or_else(|| path.into())
    }

    /// Tells stores apart.
    pub fn address(&self) -> Option<*const Packed> {
        match self {
            Self::Disk => None,
            Self::Packed(packed) => Some(Arc::as_ptr(packed)),
        }
    }
}

impl Packed {
    pub fn entry(&self, path: &Path) -> Option<&Entry> {
        self.entries.get(&self.resolved(path)?)
    }

    /// The provider's name for a file that it has, though it did not list it.
    pub fn unlisted(&self, path: &Path) -> Option<String> {
        let (provider, key) = (self.provider.as_ref()?, self.resolved(path)?);
        let name = key.iter().map(OsStr::to_str).collect::<Option<Vec<_>>>()?.join("/");
        (!name.is_empty() && !name.contains('\\') && provider.has_unlisted(&name)).then_some(name)
    }

    /// The rest of each path that starts with `folder`.
    fn under(&self, folder: &Path) -> impl Iterator<Item = &Path> {
        self.resolved(folder).into_iter().flat_map(|folder| {
            self.entries.range(folder.clone()..).map_while(move |(key, _)| key.strip_prefix(&folder).ok())
        })
    }

    /// The key of a path; `None` if it leads outside.
    fn resolved(&self, path: &Path) -> Option<PathBuf> {
        let mut key = PathBuf::new();
        for step in path.strip_prefix(&self.root).ok()?.components() {
            match step {
                Component::Normal(name) => key.push(name),
                Component::CurDir => {}
                Component::ParentDir if key.pop() => {}
                _ => return None,
            }
        }
        Some(key)
    }
}

/// The plain steps of a name. Old Windows tools put backslashes between them.
fn key(name: &[u8]) -> PathBuf {
    let steps = name.split(is_separator).map(native);
    steps.filter(|step| matches!(step.components().next(), Some(Component::Normal(_)))).collect()
}

/// Gives a [`Source`](super::Source) its files as they are needed, as from a browser or a server.
///
/// Names are relative, with forward slashes.
pub trait Provider: Send + Sync + 'static {
    /// The files that it can list. Only these are found in another letter case or folder.
    fn names(&self) -> Vec<String>;

    /// Whether it has a file that it does not list. It is asked about the few places where a model's names may lead.
    fn has_unlisted(&self, _name: &str) -> bool {
        false
    }

    /// A file's bytes, and their number.
    fn open(&self, name: &str) -> io::Result<(Box<dyn Read + Send>, u64)>;
}
