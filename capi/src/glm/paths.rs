//! File names as `fopen` takes them: any bytes on Unix, and the process's code page on Windows. A page has
//! files of its own.

#[cfg(not(target_family = "wasm"))]
use std::path::{Path, PathBuf};

#[cfg(not(target_family = "wasm"))]
pub use self::from_c as to_read;
#[cfg(target_family = "wasm")]
pub use crate::page::files::{from_c, save, to_c, to_read};

#[cfg(not(target_family = "wasm"))]
pub fn save(path: &Path, fill: wavelist::glm::algorithms::Fill) -> std::io::Result<()> {
    wavelist::output::save(path, fill)
}

#[cfg(unix)]
pub fn from_c(bytes: &[u8]) -> PathBuf {
    <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into()
}

#[cfg(unix)]
pub fn to_c(path: &Path) -> Vec<u8> {
    path.as_os_str().as_encoded_bytes().into()
}

#[cfg(windows)]
pub fn from_c(bytes: &[u8]) -> PathBuf {
    use windows_sys::Win32::Globalization::{CP_ACP, MultiByteToWideChar};

    let mut wide = vec![0; bytes.len()];
    // SAFETY: each slice goes with its length.
    let length = unsafe {
        MultiByteToWideChar(CP_ACP, 0, bytes.as_ptr(), bytes.len() as i32, wide.as_mut_ptr(), wide.len() as i32)
    };
    <std::ffi::OsString as std::os::windows::ffi::OsStringExt>::from_wide(&wide[..length as usize]).into()
}

#[cfg(windows)]
pub fn to_c(path: &Path) -> Vec<u8> {
    use std::ptr::{null, null_mut};
    use windows_sys::Win32::Globalization::{CP_ACP, WideCharToMultiByte};

    let wide: Vec<u16> = std::os::windows::ffi::OsStrExt::encode_wide(path.as_os_str()).collect();
    let mut bytes = vec![0; 4 * wide.len()];
    // SAFETY: each slice goes with its length.
    let length = unsafe {
        WideCharToMultiByte(
            CP_ACP,
            0,
            wide.as_ptr(),
            wide.len() as i32,
            bytes.as_mut_ptr(),
            bytes.len() as i32,
            null(),
            null_mut(),
        )
    };
    bytes.truncate(length as usize);
    bytes
}
