//! `--watch`: notices, on a thread of its own, when a model's files have changed.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant, SystemTime};

use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use wavelist::window::Waker;

/// How long the files must have been left alone. An exporter writes several in a row.
const QUIET: Duration = Duration::from_millis(200);

/// The same while a file is still open for writing, which only Linux tells.
const QUIET_WHILE_OPEN: Duration = Duration::from_secs(if cfg!(target_os = "linux") { 10 } else { 0 });

/// How often the files are looked at. A folder that is deleted or moved away tells nothing of the one made in its place.
const POLL_INTERVAL: Duration = Duration::from_millis(400);

/// The kinds of file that a model may be missing, and that may yet turn up.
const COMPANIONS: &str = "mtl png jpg jpeg tga bmp ppm tif tiff webp gif dds";

/// The files, and whether some are missing.
type Wanted = (Vec<PathBuf>, bool);

enum Input {
    Follow(Wanted),
    Event(notify::Event),
}

/// The window's end of the thread that watches.
pub struct Watch {
    inputs: mpsc::Sender<Input>,
    /// One for each change, or a failure to watch.
    pub changes: mpsc::Receiver<notify::Result<()>>,
    wanted: Wanted,
}

impl Watch {
    pub fn new(waker: Waker) -> notify::Result<Self> {
        let ((inputs, received), (report, changes)) = (mpsc::channel(), mpsc::channel());
        let events = inputs.clone();
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let is_reading = |event: &notify::Event| event.kind.is_access() && !is_close_after_writing(event.kind);
            for event in event.into_iter().filter(|event| !is_reading(event)) {
                let _ = events.send(Input::Event(event));
            }
        })?;
        let thread = WatchThread {
            watcher,
            home: std::env::current_dir().ok(),
            wanted: Wanted::default(),
            folders: HashSet::new(),
            files: HashSet::new(),
            stamps: Vec::new(),
            changed: HashMap::new(),
        };
        let report = move |change| {
            // Nobody listens once the window has closed.
            if report.send(change).is_ok() {
                waker.wake();
            }
        };
        std::thread::spawn(move || thread.run(&received, report));
        Ok(Self { inputs, changes, wanted: Wanted::default() })
    }

    /// Watches these files from now on.
    pub fn follow(&mut self, paths: Vec<&Path>, awaits_companions: bool) {
        if self.wanted.0 != paths || self.wanted.1 != awaits_companions {
            self.wanted = (paths.into_iter().map(Path::to_owned).collect(), awaits_companions);
            let _ = self.inputs.send(Input::Follow(self.wanted.clone()));
        }
    }
}

/// The state of the thread that watches.
struct WatchThread {
    watcher: RecommendedWatcher,
    /// The current folder, which may be the very one that is made again.
    home: Option<PathBuf>,
    wanted: Wanted,
    /// Folders are watched, not files, since many programs save by replacing the file.
    folders: HashSet<PathBuf>,
    files: HashSet<PathBuf>,
    stamps: Vec<Option<(SystemTime, u64)>>,
    /// When each changed file will count as finished.
    changed: HashMap<PathBuf, Instant>,
}

impl WatchThread {
    fn run(mut self, inputs: &mpsc::Receiver<Input>, report: impl Fn(notify::Result<()>)) {
        let mut next_poll = Instant::now();
        loop {
            let due = self.changed.values().copied().max();
            let outcome = match inputs.recv_timeout(due.unwrap_or(next_poll).min(next_poll) - Instant::now()) {
                Ok(Input::Follow(wanted)) => {
                    self.wanted = wanted;
                    self.watch_again()
                }
                Ok(Input::Event(event)) => {
                    self.note(event);
                    Ok(())
                }
                Err(RecvTimeoutError::Timeout) if due.is_some_and(|due| due <= Instant::now()) => {
                    self.changed.clear();
                    self.watch_again().inspect(|()| report(Ok(())))
                }
                Err(RecvTimeoutError::Timeout) => {
                    next_poll = Instant::now() + POLL_INTERVAL;
                    self.poll()
                }
                Err(RecvTimeoutError::Disconnected) => return,
            };
            if outcome.is_err() {
                report(outcome);
            }
        }
    }

    fn note(&mut self, event: notify::Event) {
        let is_open = matches!(event.kind, EventKind::Modify(ModifyKind::Data(_)));
        let is_companion = |path: &Path| {
            path.extension().is_some_and(|it| COMPANIONS.split(' ').any(|kind| it.eq_ignore_ascii_case(kind)))
        };
        for path in event.paths {
            if self.files.contains(&path) || (self.wanted.1 && is_companion(&path)) {
                self.changed.insert(path, Instant::now() + if is_open { QUIET.max(QUIET_WHILE_OPEN) } else { QUIET });
            }
        }
    }

    /// Notices a change that no event has told of.
    fn poll(&mut self) -> notify::Result<()> {
        if self.stamps() == self.stamps {
            return Ok(());
        }
        self.changed.insert(PathBuf::new(), Instant::now() + QUIET);
        self.watch_again()
    }

    fn stamps(&self) -> Vec<Option<(SystemTime, u64)>> {
        // It fails while the folder is gone, and no file is found then either.
        if let Some(home) = self.home.as_ref() {
            let _ = std::env::set_current_dir(home);
        }
        let stamp = |path: &PathBuf| real_path(path)?.metadata().and_then(|it| Ok((it.modified()?, it.len()))).ok();
        self.wanted.0.iter().map(stamp).collect()
    }

    fn watch_again(&mut self) -> notify::Result<()> {
        self.stamps = self.stamps();
        self.files = self.wanted.0.iter().filter_map(|path| real_path(path)).collect();
        let folders: HashSet<PathBuf> =
            self.files.iter().filter_map(|file| file.parent().map(Path::to_owned)).collect();
        // This fails for a folder that was deleted, which is as good.
        for gone in self.folders.difference(&folders) {
            let _ = self.watcher.unwatch(gone);
        }
        self.folders = folders;
        self.folders.iter().try_for_each(|folder| match self.watcher.watch(folder, RecursiveMode::NonRecursive) {
            Err(_) if !folder.exists() => Ok(()),
            watched => watched,
        })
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
