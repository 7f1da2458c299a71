//! What the program adds to the library's writer: `-`, signals, and care for the files that it has read.

use std::ffi::OsStr;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use wavelist::image::Image;
use wavelist::obj::Loaded;
use wavelist::output;

use crate::args::is_standard_stream;
use crate::terminal::{self, shown};

/// The path to write to. If that is a stream, such as `-`, results go to standard error from now on.
pub fn destination(path: &Path) -> &Path {
    let path = if is_standard_stream(path) { Path::new("/dev/stdout") } else { path };
    if output::is_stream(path) {
        terminal::give_up_standard_output();
    }
    path
}

/// The [`destination`] of a picture. It fails for a name that promises another format, which also keeps a slip such
/// as `-o model.obj` from doing harm.
pub fn picture_destination(path: &Path) -> anyhow::Result<&Path> {
    let is_png = path.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("png"));
    ensure!(is_png, "cannot write {}: --output writes PNG, so the name should end in .png", shown(path));
    Ok(destination(path))
}

/// The real paths of the files that a load read: the model, and then its libraries and textures.
pub fn inputs(loaded: &Loaded) -> impl Iterator<Item = Option<PathBuf>> {
    loaded.paths().map(|path| {
        let path = if is_standard_stream(path) { Path::new("/dev/stdin") } else { path };
        // A file in a zip stands for the zip.
        path.ancestors().find(|path| path.is_file())?.canonicalize().ok()
    })
}

pub fn would_replace(path: &Path, mut inputs: impl Iterator<Item = Option<PathBuf>>) -> bool {
    !output::is_stream(path) && path.canonicalize().is_ok_and(|real| inputs.any(|input| input.as_ref() == Some(&real)))
}

/// Fails if writing to `path` would replace a file that the load read.
pub fn refuse_overwrite(loaded: &Loaded, path: &Path) -> anyhow::Result<()> {
    ensure!(!would_replace(path, inputs(loaded)), "will not write {}: the model is read from that file", shown(path));
    Ok(())
}

pub fn save(bytes: &[u8], path: &Path) -> anyhow::Result<()> {
    match output::save(path, |out| out.write_all(bytes)) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        saved => saved.with_context(|| format!("cannot write {}", shown(path))),
    }
}

/// Saves in the current folder, under a name made from the model's that no file has yet.
///
/// The name is never plain `model.png`, which an MTL may be looking for as a texture.
pub fn save_new(bytes: &[u8], extension: &str, model: Option<&Path>) -> anyhow::Result<PathBuf> {
    let model = model.filter(|model| !is_standard_stream(model)).unwrap_or(Path::new(""));
    let model = if model.extension().is_some_and(|it| it == "gz") { model.with_extension("") } else { model.into() };
    let mut name = model.file_stem().unwrap_or(OsStr::new("wavelist")).to_owned();
    name.push(format!("-view.{extension}"));
    let cannot_write = || format!("cannot write {} in the current folder", shown(name.as_ref()));
    output::save_new(&name, bytes).with_context(cannot_write)
}

pub fn encoded(picture: &Image) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    Ok(picture.write_png(&mut bytes).map(|()| bytes)?)
}

/// Makes Ctrl+C, `kill` and a closed terminal remove unfinished files before they end the program.
#[cfg(unix)]
pub fn clean_up_on_signals() -> anyhow::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};

    // Under `nohup` the program must outlive its terminal.
    let unless_ignored = [SIGHUP, SIGQUIT].into_iter().filter(|&signal| !is_ignored(signal));
    let mut signals = signal_hook::iterator::Signals::new(unless_ignored.chain([SIGINT, SIGTERM, SIGXFSZ]))?;
    std::thread::spawn(move || {
        // Once it is caught, a file size limit only makes the write fail.
        if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
            output::abandon();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
    Ok(())
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only writes the present one into it.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(windows)]
pub fn clean_up_on_signals() -> anyhow::Result<()> {
    const STATUS_CONTROL_C_EXIT: u32 = 0xc000_013a;

    Ok(ctrlc::set_handler(|| {
        output::abandon();
        std::process::exit(STATUS_CONTROL_C_EXIT.cast_signed())
    })?)
}
