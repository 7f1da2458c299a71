//! Where `--output` goes: one picture, an animation, or numbered frames.

use std::path::{Path, PathBuf};

use anyhow::{Error, ensure};
use wavelist::viewer::{Film, Host, Message, View};

use crate::output;
use crate::terminal::shown;

#[derive(Clone)]
pub struct Destination {
    path: PathBuf,
    frames: u32,
    /// For an animation whose name has `%d` or `%03d`: what stands before that, its digits, and what follows.
    numbered: Option<(String, usize, String)>,
}

impl Destination {
    /// It fails for a name that promises another format, which also keeps a slip such as `-o model.obj` from doing harm.
    pub fn new(path: &Path, view: &View) -> anyhow::Result<Self> {
        let is_animated = view.values().any(|(name, _)| ["turntable", "sweep"].contains(&name));
        let is_known = path.extension().is_none_or(|it| it.eq_ignore_ascii_case("png")) || is_gif(path);
        ensure!(
            is_known,
            "cannot write {}: --output writes PNG or GIF, so the name should end in .png or .gif",
            shown(path)
        );
        let numbered = path.file_name().and_then(|name| numbering(name.to_str()?)).filter(|_| is_animated);
        ensure!(numbered.is_none() || !is_gif(path), "cannot write {}: numbered frames are PNG", shown(path));
        Ok(Self { path: output::destination(path).into(), frames: view.frames(), numbered })
    }

    /// With a word of its path replaced.
    pub fn replacing(&self, word: &str, by: &str) -> Self {
        let numbered = self
            .numbered
            .as_ref()
            .map(|(before, digits, after)| (before.replace(word, by), *digits, after.replace(word, by)));
        Self { path: self.path.to_string_lossy().replace(word, by).into(), frames: self.frames, numbered }
    }

    /// Every file that is written.
    pub fn paths(&self) -> Vec<PathBuf> {
        let Some((before, digits, after)) = &self.numbered else { return vec![self.path.clone()] };
        (0..self.frames).map(|frame| self.path.with_file_name(format!("{before}{frame:0digits$}{after}"))).collect()
    }

    pub fn save(&self, film: &mut Film, host: &dyn Host) -> anyhow::Result<()> {
        let (frames, mut bytes) = (self.frames, Vec::new());
        if is_gif(&self.path) {
            film.write_gif(&mut bytes).map_err(Error::from_boxed)?;
        } else if frames > 1 && self.numbered.is_none() {
            film.write_animated_png(&mut bytes).map_err(Error::from_boxed)?;
        } else {
            for (frame, path) in (0..).zip(self.paths()) {
                output::save(&output::encoded(&film.frame(frame).map_err(Error::from_boxed)?)?, &path)?;
                host.report(Message::Drawn(frame + 1, frames)).map_err(Error::from_boxed)?;
            }
            return Ok(());
        }
        output::save(&bytes, &self.path)
    }
}

fn is_gif(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gif"))
}

fn numbering(name: &str) -> Option<(String, usize, String)> {
    let (before, rest) = name.rsplit_once('%')?;
    let (digits, after) = rest.split_once('d')?;
    let digits = if digits.is_empty() { 0 } else { digits.parse::<u8>().ok()? };
    Some((before.into(), digits.into(), after.into()))
}
