//! `--watch`: notices when a model's files have changed.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use wavelist::window::Waker;

/// How long the files must have been left alone. An exporter writes several in a row.
const QUIET: Duration = Duration::from_millis(200);

/// The same while a file is still open for writing, which only Linux tells.
const QUIET_WHILE_OPEN: Duration = Duration::from_secs(if cfg!(target_os = "linux") { 10 } else { 0 });

/// The kinds of file that a model may be missing, and that may yet turn up.
const COMPANIONS: [&str; 7] = ["mtl", "png", "jpg", "jpeg", "tga", "bmp", "ppm"];

pub struct Watch {
    watcher: RecommendedWatcher,
    events: mpsc::Receiver<(notify::Event, Instant)>,
    /// As the viewer names them.
    paths: Vec<PathBuf>,
    /// Folders are watched, not files, since many programs save by replacing the file.
    folders: HashSet<PathBuf>,
    files: HashSet<PathBuf>,
    /// When each changed file will count as finished.
    changed: HashMap<PathBuf, Instant>,
}

impl Watch {
    pub fn new(waker: Waker) -> notify::Result<Self> {
        let (sender, events) = mpsc::channel();
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let is_reading = |event: &notify::Event| event.kind.is_access() && !is_close_after_writing(event.kind);
            for event in event.into_iter().filter(|event| !is_reading(event)) {
                // Nobody listens once the window has closed.
                let _ = sender.send((event, Instant::now()));
                waker.wake();
            }
        })?;
        let (paths, folders, files, changed) = Default::default();
        Ok(Self { watcher, events, paths, folders, files, changed })
    }

    /// Takes in what has happened, and watches these files from now on.
    pub fn follow(&mut self, paths: Vec<&Path>, awaits_companions: bool) -> notify::Result<()> {
        while let Ok((event, time)) = self.events.try_recv() {
            self.note(event, time, awaits_companions);
        }
        if self.paths == paths {
            return Ok(());
        }
        self.paths = paths.into_iter().map(Path::to_owned).collect();
        self.files = self.paths.iter().filter_map(|path| real_path(path)).collect();
        let folders: HashSet<PathBuf> =
            self.files.iter().filter_map(|file| file.parent().map(Path::to_owned)).collect();
        for gone in self.folders.difference(&folders) {
            // It fails for a folder that was deleted, which is as good.
            let _ = self.watcher.unwatch(gone);
        }
        let old = std::mem::replace(&mut self.folders, folders);
        self.folders.difference(&old).try_for_each(|new| self.watcher.watch(new, RecursiveMode::NonRecursive))
    }

    fn note(&mut self, event: notify::Event, now: Instant, awaits_companions: bool) {
        let is_open = matches!(event.kind, EventKind::Modify(ModifyKind::Data(_)));
        let is_companion = |path: &Path| {
            path.extension().is_some_and(|it| COMPANIONS.iter().any(|kind| it.eq_ignore_ascii_case(kind)))
        };
        for path in event.paths {
            if self.files.contains(&path) || (awaits_companions && is_companion(&path)) {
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

/// The path that events will name, also for a file that is gone for the moment. For one in a zip, it is the zip's.
fn real_path(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path.ancestors().find(|it| it.is_file()).unwrap_or(path)).ok()?;
    path.canonicalize().ok().or_else(|| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?)))
}
