//! Writing a file whole or not at all. Models and pictures are all saved through this.
//!
//! A file is finished under a temporary name and then renamed. One that it replaces keeps its permissions, and is
//! refused if those are read-only. A link is followed. A device or a pipe is written to, and never replaced.

use std::collections::HashSet;
use std::fs::{self, Metadata};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::source::or_current;

/// Writes what `fill` gives to a file, replacing any that is there. `/dev/stdout` is standard output on every system.
pub fn save(path: impl AsRef<Path>, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut files = Transaction::default();
    files.replace(path.as_ref(), fill)?;
    files.commit()
}

/// Writes a new file at the first of `a.png`, `a-2.png` and so on that is free, and gives its path.
pub fn save_new(wanted: impl AsRef<Path>, bytes: &[u8]) -> io::Result<PathBuf> {
    let mut number = 1;
    while numbered(wanted.as_ref(), number).symlink_metadata().is_ok() {
        number += 1;
    }
    let (path, mut files) = (numbered(wanted.as_ref(), number), Transaction::default());
    files.create(&path, bytes)?;
    files.commit().map(|()| path)
}

/// Whether the path leads to standard output, a device or a pipe, beside which no other file belongs.
pub fn is_stream(path: impl AsRef<Path>) -> bool {
    matches!(Destination::of(path.as_ref()), Ok(Destination::StandardOutput | Destination::Stream(_)))
}

/// Removes the files of every save that is under way, and holds up all saving for good.
///
/// It is for a program that is about to end on a signal. Call it from a thread, not from the handler itself.
pub fn abandon() {
    let unfinished = unfinished();
    for path in unfinished.iter() {
        let _ = fs::remove_file(path);
    }
    std::mem::forget(unfinished);
}

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(PartialEq)]
pub(crate) enum Destination {
    StandardOutput,
    Stream(PathBuf),
    /// The real path of a regular file, or of one to be made.
    File(PathBuf),
}

impl Destination {
    /// Links are followed one by one, since the last may lead nowhere yet, and `/dev/stdout` leads on to whatever
    /// file the shell has opened.
    pub fn of(path: &Path) -> io::Result<Self> {
        const MAX_LINKS: usize = 40;

        // Windows turns such names as `NUL` into device paths here, and would make a file of them after this.
        if cfg!(windows) && std::path::absolute(path)?.as_os_str().as_encoded_bytes().starts_with(br"\\.\") {
            return Ok(Self::Stream(path.into()));
        }
        let mut path = path.to_owned();
        for _ in 0..MAX_LINKS {
            if path == Path::new("/dev/stdout") {
                return Ok(Self::StandardOutput);
            }
            if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
                return Err(io::Error::new(io::ErrorKind::IsADirectory, "it is a folder"));
            }
            let (folder, name) = (real_folder(&path)?, path.file_name().unwrap_or_default());
            let real = folder.join(name);
            if folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev")) {
                return Ok(if name == "1" { Self::StandardOutput } else { Self::Stream(real) });
            }
            match real.symlink_metadata() {
                Ok(found) if found.is_symlink() => path = folder.join(real.read_link()?),
                Ok(found) if !found.is_file() => return Ok(Self::Stream(real)),
                _ => return Ok(Self::File(real.canonicalize().unwrap_or(real))),
            }
        }
        Err(io::Error::other("its links lead round in a circle"))
    }
}

pub(crate) fn real_folder(file: &Path) -> io::Result<PathBuf> {
    or_current(file.parent().unwrap_or(file)).canonicalize()
}

/// Files that belong together. Unless it is committed, none is replaced and the new ones are removed again.
#[derive(Default)]
pub(crate) struct Transaction {
    made: HashSet<PathBuf>,
    /// Each finished temporary file, and the one that it replaces.
    renames: Vec<(PathBuf, PathBuf)>,
}

impl Transaction {
    pub fn replace(&mut self, path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        match Destination::of(path)? {
            Destination::StandardOutput => buffered(io::stdout().lock(), fill),
            Destination::Stream(path) => buffered(fs::OpenOptions::new().append(true).open(path)?, fill),
            Destination::File(target) => {
                let existing = target.metadata().ok();
                if let Some(existing) = &existing {
                    require_writable(&target, existing)?;
                }
                let temporary = self.stage(&target, existing, fill)?;
                self.renames.push((temporary, target));
                Ok(())
            }
        }
    }

    /// Makes files with one number after their names: the first at which each is free or already has just those bytes.
    pub fn add_or_reuse(&mut self, files: &[(PathBuf, Vec<u8>)]) -> io::Result<Vec<PathBuf>> {
        let serves = |path: &Path, bytes: &[u8]| match path.symlink_metadata() {
            Ok(found) => {
                found.is_file() && found.len() == bytes.len() as u64 && fs::read(path).is_ok_and(|old| old == bytes)
            }
            Err(_) => true,
        };
        let mut number = 1;
        while !files.iter().all(|(wanted, bytes)| serves(&numbered(wanted, number), bytes)) {
            number += 1;
        }
        let mut paths = Vec::new();
        for (wanted, bytes) in files {
            let path = numbered(wanted, number);
            if path.symlink_metadata().is_err() {
                self.create(&path, bytes)?;
            }
            paths.push(path);
        }
        Ok(paths)
    }

    fn create(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let temporary = self.stage(path, None, |out| out.write_all(bytes))?;
        let mut unfinished = unfinished();
        tempfile::TempPath::try_from_path(temporary)?.persist_noclobber(path)?;
        unfinished.push(path.into());
        self.made.insert(path.into());
        Ok(())
    }

    pub fn commit(mut self) -> io::Result<()> {
        // Holding the lock keeps a signal from coming between the files.
        let mut unfinished = unfinished();
        self.renames.iter().try_for_each(|(temporary, target)| fs::rename(temporary, target))?;
        unfinished.retain(|path| !self.made.contains(path));
        self.made.clear();
        Ok(())
    }

    /// A finished file beside `target`, with the permissions and owner of the `existing` one.
    fn stage(
        &mut self,
        target: &Path,
        existing: Option<Metadata>,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<PathBuf> {
        let mut builder = tempfile::Builder::new();
        // It starts out private, unless it is to be a new file like any other.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(if existing.is_some() {
            0o600
        } else {
            0o666
        }));
        let (file, path) = {
            let mut unfinished = unfinished();
            let (file, path) = builder.prefix(".wavelist").tempfile_in(real_folder(target)?)?.keep()?;
            unfinished.push(path.clone());
            (file, path)
        };
        self.made.insert(path.clone());
        buffered(&file, fill)?;
        if let Some(existing) = existing {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                // Only root may give a file away, and others may only choose among their groups.
                let _ = fchown(&file, Some(existing.uid()), None);
                let _ = fchown(&file, None, Some(existing.gid()));
            }
            file.set_permissions(existing.permissions())?;
        }
        file.sync_all().map(|()| path)
    }
}

impl Drop for Transaction {
    fn drop(&mut self) {
        self.made.iter().for_each(|path| _ = fs::remove_file(path));
        unfinished().retain(|path| !self.made.contains(path));
    }
}

/// `a.png` for 1, and then `a-2.png` and so on.
fn numbered(path: &Path, number: u32) -> PathBuf {
    if number == 1 {
        return path.into();
    }
    let mut stem = path.file_stem().unwrap_or_default().to_owned();
    stem.push(format!("-{number}"));
    path.with_file_name(stem).with_added_extension(path.extension().unwrap_or_default())
}

/// Renaming asks only for leave to write in the folder, and root has leave for everything.
fn require_writable(path: &Path, metadata: &Metadata) -> io::Result<()> {
    let is_denied = |error: io::Error| error.kind() == io::ErrorKind::PermissionDenied;
    if metadata.permissions().readonly() || fs::OpenOptions::new().write(true).open(path).is_err_and(is_denied) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    Ok(())
}

pub(crate) fn buffered(writer: impl Write, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, writer);
    fill(&mut out).and_then(|()| out.flush())
}
