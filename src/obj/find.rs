//! Finds the file that a name in an OBJ or MTL means, though it was written on another machine.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::error::printable_path;
use super::limits::PATH_BYTES;
use super::token::{before_hash, unquoted};

/// Folders in which downloads keep their images.
const TEXTURE_FOLDERS: [&str; 5] = ["textures", "texture", "tex", "maps", "images"];

/// How much of the end of a path is searched for. Trying every tail takes time quadratic in this.
const MOST_STEPS: usize = 24;

/// Looks for files. It lists each folder once at most.
#[derive(Default)]
pub(super) struct Finder {
    /// The entries of a folder by their lower-case names.
    listings: HashMap<PathBuf, HashMap<Vec<u8>, OsString>>,
}

impl Finder {
    /// The regular file that `name` means, starting from each of `folders` in turn.
    pub fn find(&mut self, name: &[u8], folders: &[&Path]) -> Option<PathBuf> {
        if name.len() > PATH_BYTES {
            return None;
        }
        let plain = unquoted(before_hash(name));
        let unescaped = with_spaces_unescaped(plain);
        let mut readings = vec![name, unquoted(name), plain, &unescaped];
        readings.dedup();
        readings.into_iter().find_map(|name| self.find_reading(name, folders))
    }

    fn find_reading(&mut self, name: &[u8], folders: &[&Path]) -> Option<PathBuf> {
        let steps: Vec<&[u8]> = name.split(is_separator).filter(|step| !matches!(*step, b"" | b".")).collect();
        let is_absolute = name.first().is_some_and(is_separator) || steps.first()?.ends_with(b":");
        let is_share = name.len() > 2 && name[..2].iter().all(is_separator);

        // As written. A network share is never touched: even asking after it sends the user's credentials.
        if !is_share && let Some(path) = native(name) {
            let mut candidates = folders.iter().map(|folder| folder.join(&path));
            if let Some(found) = candidates.find(|candidate| is_local_file(candidate)) {
                return Some(found);
            }
        }
        // Then in any letter case, dropping the author's folders one by one.
        let after_drive = steps.iter().rposition(|step| step.contains(&b':')).map_or(0, |at| at + 1);
        let longest = after_drive.min(steps.len().saturating_sub(1)).max(steps.len().saturating_sub(MOST_STEPS));
        let tails = (longest..steps.len()).map(|first| &steps[first..]);
        let tails = tails.filter(|tail| !(is_absolute && tail.contains(&&b".."[..]))).map(<[_]>::to_vec);
        let file = *steps.last()?;
        let in_texture_folders = TEXTURE_FOLDERS.iter().map(|folder| vec![folder.as_bytes(), file]);
        tails.chain(in_texture_folders).find_map(|steps| folders.iter().find_map(|folder| self.descend(folder, &steps)))
    }

    fn descend(&mut self, folder: &Path, steps: &[&[u8]]) -> Option<PathBuf> {
        let mut path = folder.to_path_buf();
        for &step in steps {
            let exact = native(step).filter(|step| !step.has_root() && step.components().count() == 1);
            match exact.map(|step| path.join(step)).filter(|exact| exact.exists()) {
                Some(exact) => path = exact,
                None => path.push(self.listing(&path).get(&lower_case(step))?),
            }
        }
        is_local_file(&path).then_some(path)
    }

    fn listing(&mut self, folder: &Path) -> &HashMap<Vec<u8>, OsString> {
        self.listings.entry(folder.into()).or_insert_with(|| {
            let entries = or_current(folder).read_dir().into_iter().flatten().flatten();
            let mut names: Vec<OsString> = entries.map(|entry| entry.file_name()).collect();
            names.sort();
            names.into_iter().map(|name| (lower_case(name.as_encoded_bytes()), name)).collect()
        })
    }
}

/// The end of a warning about a file that [`Finder::find`] did not find.
pub(super) fn where_we_looked(name: &[u8], folders: &[&Path]) -> String {
    let mut places: Vec<String> = folders.iter().map(|folder| printable_path(or_current(folder))).collect();
    places.dedup();
    let hint = match std::str::from_utf8(name) {
        Ok(_) => "",
        Err(_) => "; the name is not UTF-8, so try --encoding with the file's code page, such as latin1 or gbk",
    };
    format!("looked for a regular file of that name, in any letter case, in '{}'{hint}", places.join("' and '"))
}

/// The folder of a bare file name is the empty path, which the system does not take for the current one.
pub(super) fn or_current(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}

/// Whether reading the path is sure to end and to change nothing: no device, pipe or socket, nor one of the kernel's
/// files that pose as regular ones.
fn is_local_file(path: &Path) -> bool {
    path.is_file() && path.canonicalize().is_ok_and(|real| !real.starts_with("/proc") && !real.starts_with("/sys"))
}

/// `old\ oak.png` as a shell would read it.
fn with_spaces_unescaped(name: &[u8]) -> Vec<u8> {
    (0..name.len()).filter(|&at| !name[at..].starts_with(b"\\ ")).map(|at| name[at]).collect()
}

pub(super) fn is_separator(byte: &u8) -> bool {
    matches!(byte, b'/' | b'\\')
}

fn lower_case(name: &[u8]) -> Vec<u8> {
    std::str::from_utf8(name).map_or_else(|_| name.to_ascii_lowercase(), |name| name.to_lowercase().into())
}

/// The path with just these bytes, if the system can have one.
fn native(name: &[u8]) -> Option<PathBuf> {
    #[cfg(unix)]
    let path = Some(<std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(name));
    #[cfg(not(unix))]
    let path = std::str::from_utf8(name).ok();
    path.map(PathBuf::from)
}
