//! Small questions about paths.

use std::path::{Path, PathBuf};

/// The path with these bytes, as nearly as the system can have it.
pub(crate) fn native(name: &[u8]) -> PathBuf {
    #[cfg(unix)]
    return <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(name).into();
    #[cfg(not(unix))]
    super::spelling::as_text(name).into()
}

/// The folder of a bare file name is the empty path, which the system does not take for the current one.
pub(crate) fn or_current(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}

pub(crate) fn is_separator(byte: &u8) -> bool {
    matches!(byte, b'/' | b'\\')
}

pub(super) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}
