//! Finds the file that a name means, though it was written on another machine.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

use super::File;
use super::paths::{folded, is_separator, native};
use super::store::Store;

/// Folders in which downloads keep their images.
const TEXTURE_FOLDERS: [&str; 5] = ["textures", "texture", "tex", "maps", "images"];

/// No system allows a longer path.
const PATH_BYTES: usize = 4096;

/// How much of the end of a path is searched for. Trying every tail takes time quadratic in this.
const MAX_STEPS: usize = 24;

/// Looks for files. It lists each folder once at most.
pub(crate) struct Finder {
    store: Store,
    /// That of the names in a folder which are not UTF-8, as in a zip from an old system.
    encoding: Option<&'static Encoding>,
    /// The entries of a folder by their folded names.
    listings: HashMap<PathBuf, HashMap<String, OsString>>,
}

impl Finder {
    pub(super) fn new(store: Store, encoding: Option<&'static Encoding>) -> Self {
        Self { store, encoding, listings: HashMap::new() }
    }

    /// The regular file that `name` means, starting from each of `folders` in turn.
    pub fn find(&mut self, name: &[u8], folders: &[&Path]) -> Option<File> {
        let path = (name.len() <= PATH_BYTES).then(|| self.find_path(name, folders))??;
        Some(File::new(self.store.clone(), path))
    }

    fn find_path(&mut self, name: &[u8], folders: &[&Path]) -> Option<PathBuf> {
        // `\\?\C:\` is a drive and no share.
        let name = name.strip_prefix(br"\\?\").filter(|rest| rest.get(1) == Some(&b':')).unwrap_or(name);
        let steps: Vec<&[u8]> = name.split(is_separator).filter(|step| !matches!(*step, b"" | b".")).collect();
        let is_absolute = name.first().is_some_and(is_separator) || steps.first()?.ends_with(b":");
        let is_share = name.len() > 2 && name[..2].iter().all(is_separator);

        // As written. A network share is never touched: even asking after it sends the user's credentials.
        let mut as_written = folders.iter().filter(|_| !is_share).map(|folder| folder.join(native(name)));
        if let Some(found) = as_written.find(|candidate| self.store.is_file(candidate)) {
            return Some(found);
        }
        // Then in any letter case, dropping the author's folders one by one.
        let after_drive = steps.iter().rposition(|step| step.contains(&b':')).map_or(0, |at| at + 1);
        let longest = after_drive.min(steps.len().saturating_sub(1)).max(steps.len().saturating_sub(MAX_STEPS));
        let tails = (longest..steps.len()).map(|first| &steps[first..]);
        let tails = tails.filter(|tail| !(is_absolute && tail.contains(&&b".."[..]))).map(<[_]>::to_vec);
        let file = *steps.last()?;
        let below = TEXTURE_FOLDERS.iter().map(|folder| vec![folder.as_bytes(), file]);
        let beside = TEXTURE_FOLDERS.iter().map(|folder| vec![b"..", folder.as_bytes(), file]);
        let mut routes = tails.chain(below).chain(beside);
        let listed = routes.find_map(|steps| folders.iter().find_map(|folder| self.descend(folder, &steps)));
        // Each guess may cost a request to a server, so only two are made.
        let guesses = [(!is_absolute).then(|| steps.iter().copied().map(native).collect()), Some(native(file))];
        let guesses = guesses.iter().flatten().flat_map(|guess| folders.iter().map(move |folder| folder.join(guess)));
        listed.or_else(|| guesses.filter(|_| self.store.has_unlisted()).find(|guess| self.store.is_file(guess)))
    }

    fn descend(&mut self, folder: &Path, steps: &[&[u8]]) -> Option<PathBuf> {
        let mut path = folder.to_path_buf();
        for &step in steps {
            let exact = Some(native(step)).filter(|step| !step.has_root() && step.components().count() == 1);
            match exact.map(|step| path.join(step)).filter(|exact| self.store.exists(exact)) {
                Some(exact) => path = exact,
                None => path.push(self.listing(&path).get(&folded(step))?),
            }
        }
        self.store.is_file(&path).then_some(path)
    }

    fn listing(&mut self, folder: &Path) -> &HashMap<String, OsString> {
        self.listings.entry(folder.into()).or_insert_with(|| {
            let names = self.store.names(folder);
            let mut listing: HashMap<_, _> =
                names.iter().map(|it| (folded(it.as_encoded_bytes()), it.clone())).collect();
            if let Some(encoding) = self.encoding {
                for name in names.into_iter().filter(|name| name.to_str().is_none()) {
                    let key = folded(encoding.decode_without_bom_handling(name.as_encoded_bytes()).0.as_bytes());
                    listing.insert(key, name);
                }
            }
            listing
        })
    }
}
