//! `--watch`: notices when a model's files have changed, and judges whether the new version is fit to show.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use super::subject::Subject;

/// How long the files must have been left alone. An exporter writes several in a row.
const QUIET: Duration = Duration::from_millis(200);

/// The same while a file is still open for writing, which only Linux tells.
const QUIET_WHILE_OPEN: Duration = Duration::from_secs(if cfg!(target_os = "linux") { 10 } else { 0 });

/// The kinds of file that a model may be missing, and that may yet turn up.
const COMPANIONS: [&str; 7] = ["mtl", "png", "jpg", "jpeg", "tga", "bmp", "ppm"];

pub struct Watch {
    watcher: RecommendedWatcher,
    /// Folders are watched, not files, since many programs save by replacing the file.
    folders: HashSet<PathBuf>,
    files: HashSet<PathBuf>,
    awaits_companions: bool,
    /// When each changed file will count as finished.
    changed: HashMap<PathBuf, Instant>,
}

impl Watch {
    pub fn new(on_event: impl Fn(notify::Event) + Send + 'static) -> notify::Result<Self> {
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let is_reading = |event: &notify::Event| event.kind.is_access() && !is_close_after_writing(event.kind);
            event.into_iter().filter(|event| !is_reading(event)).for_each(&on_event);
        })?;
        Ok(Self {
            watcher,
            folders: HashSet::new(),
            files: HashSet::new(),
            awaits_companions: true,
            changed: HashMap::new(),
        })
    }

    /// Watches these model files, and all that the loaded ones use.
    pub fn follow<'a>(
        &mut self,
        models: impl Iterator<Item = &'a Path>,
        subjects: &[&'a Subject],
    ) -> notify::Result<()> {
        let used = subjects.iter().flat_map(|subject| {
            let maps = subject.model.materials().iter().flat_map(|material| material.maps());
            maps.filter_map(|map| map.path()).chain(subject.libraries.iter().map(PathBuf::as_path))
        });
        let paths: HashSet<&Path> = models.chain(used).collect();
        self.files = paths.into_iter().filter_map(real_path).collect();
        self.awaits_companions = subjects.iter().any(|subject| !subject.warnings.is_empty());
        let folders: HashSet<PathBuf> =
            self.files.iter().filter_map(|file| file.parent().map(Path::to_owned)).collect();
        for gone in self.folders.difference(&folders) {
            // It fails for a folder that was deleted, which is as good.
            let _ = self.watcher.unwatch(gone);
        }
        let old = std::mem::replace(&mut self.folders, folders);
        self.folders.difference(&old).try_for_each(|new| self.watcher.watch(new, RecursiveMode::NonRecursive))
    }

    pub fn note(&mut self, event: notify::Event, now: Instant) {
        let is_open = matches!(event.kind, EventKind::Modify(ModifyKind::Data(_)));
        let is_companion = |path: &Path| {
            path.extension().is_some_and(|it| COMPANIONS.iter().any(|kind| it.eq_ignore_ascii_case(kind)))
        };
        for path in event.paths {
            if self.files.contains(&path) || (self.awaits_companions && is_companion(&path)) {
                self.changed.insert(path, now + if is_open { QUIET.max(QUIET_WHILE_OPEN) } else { QUIET });
            }
        }
    }

    /// When to reload, if anything has changed.
    pub fn due(&self) -> Option<Instant> {
        self.changed.values().copied().max()
    }

    pub fn clear(&mut self) {
        self.changed.clear();
    }
}

fn is_close_after_writing(kind: EventKind) -> bool {
    kind == EventKind::Access(AccessKind::Close(AccessMode::Write))
}

/// The path that events will name, also for a file that is gone for the moment.
fn real_path(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    path.canonicalize().ok().or_else(|| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?)))
}

/// Why a new version of a model should not replace the one on screen, if it seems broken or half written.
pub fn objection(old: &Subject, new: &Subject) -> Option<String> {
    let (had, has) = (old.model.faces().len(), new.model.faces().len());
    if new.warnings.len() > old.warnings.len() {
        new.warnings.iter().find(|warning| !old.warnings.contains(warning)).cloned()
    } else if has == 0 && had > 0 {
        Some(format!("{} has no faces now", new.name()))
    } else {
        (has < had && ends_in_mid_line(&new.path)).then(|| format!("{} stops in the middle of a line", new.name()))
    }
}

fn ends_in_mid_line(path: &Path) -> bool {
    let mut last = [0];
    let read =
        File::open(path).and_then(|mut file| file.seek(SeekFrom::End(-1)).and_then(|_| file.read_exact(&mut last)));
    read.is_ok() && last[0] >= b' '
}
