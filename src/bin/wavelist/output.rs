//! Writing pictures.

use std::ffi::OsStr;
use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use wavelist::image::Image;

use crate::args::is_standard_stream;
use crate::terminal::shown;

/// Fails for a name that promises another format, which also keeps a slip such as `-o model.obj` from doing harm.
pub fn check_name(path: &Path) -> anyhow::Result<()> {
    let is_png = path.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("png"));
    ensure!(is_png, "cannot write {}: --output writes PNG, so the name should end in .png", shown(path));
    Ok(())
}

pub fn save(picture: &Image, path: &Path) -> anyhow::Result<()> {
    picture.save_png(path).with_context(|| format!("cannot write {}", shown(path)))
}

/// Saves in the current folder, under a name made from the model's that no file has yet.
///
/// The name is never plain `model.png`, which an MTL may be looking for as a texture.
pub fn save_new(picture: &Image, model: Option<&Path>) -> anyhow::Result<PathBuf> {
    let model = model.filter(|model| !is_standard_stream(model)).unwrap_or(Path::new(""));
    let model = if model.extension().is_some_and(|it| it == "gz") { model.with_extension("") } else { model.into() };
    let mut number = 0;
    loop {
        number += 1;
        let mut name = model.file_stem().unwrap_or(OsStr::new("wavelist")).to_owned();
        name.push(if number == 1 { "-view.png".into() } else { format!("-view-{number}.png") });
        let path = PathBuf::from(name);
        let cannot_write = || format!("cannot write {} in the current folder", shown(&path));
        match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            file => {
                picture.write_png(file.with_context(cannot_write)?).with_context(cannot_write)?;
                return Ok(path);
            }
        }
    }
}
