//! Starts the jobs that the host runs, so that the window never waits.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, mpsc};

use web_time::Instant;

use super::worker_job::{Refined, WorkerJob};
use crate::export::Format;
use crate::formats::loader::Loader;
use crate::source::File;
use crate::viewer::Host;
use crate::viewer::input::mouse::Click;
use crate::viewer::scene::loaded_model::LoadedModel;
use crate::viewer::scene::mesh_key::{BuiltMesh, MeshKey};
use crate::viewer::scene::{Pick, edited};
use crate::viewer::view::state::Edit;
use crate::window::{AppResult, Waker};

/// The jobs of which only one runs at a time, so that dragging a slider queues no work that is already out of date.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum JobKind {
    BuildMesh,
    Refine,
    Measure,
    Edit,
    Save,
    ChooseFiles,
}

/// What a job hands back to the viewer.
pub enum JobResult {
    Loaded(Arc<Loading>, AppResult<Arc<LoadedModel>>),
    Built(MeshKey, BuiltMesh<'static>),
    Refined(MeshKey, Refined),
    Picked(Click, Option<Pick>),
    Measured,
    Edited(Arc<LoadedModel>),
    /// With the name that it is kept under.
    Saved(AppResult<String>),
    Chosen(Purpose, AppResult<Vec<File>>),
}

/// What the user chooses files for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Show,
    Compare,
}

impl JobResult {
    /// The kind of its job, or `None` if any number of such jobs may run.
    fn kind(&self) -> Option<JobKind> {
        match self {
            Self::Built(..) => Some(JobKind::BuildMesh),
            Self::Refined(..) => Some(JobKind::Refine),
            Self::Measured => Some(JobKind::Measure),
            Self::Edited(_) => Some(JobKind::Edit),
            Self::Saved(_) => Some(JobKind::Save),
            Self::Chosen(..) => Some(JobKind::ChooseFiles),
            Self::Loaded(..) | Self::Picked(..) => None,
        }
    }
}

/// A load under way.
pub struct Loading {
    pub file: File,
    pub started: Instant,
    bytes_read: AtomicU64,
    total_bytes: AtomicU64,
    is_cancelled: AtomicBool,
}

impl Loading {
    /// From 0 to 1, or 0 if the file's size is not known.
    pub fn progress(&self) -> f32 {
        let (read, total) = (self.bytes_read.load(Relaxed) as f32, self.total_bytes.load(Relaxed) as f32);
        if total > 0.0 { read / total } else { 0.0 }
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }
}

/// Starts jobs on the host, and collects their results.
pub struct Scheduler {
    pub host: Arc<dyn Host>,
    running: HashSet<JobKind>,
    /// A mesh has been built, and no frame has been drawn since.
    awaits_frame: bool,
    sender: mpsc::Sender<JobResult>,
    receiver: mpsc::Receiver<JobResult>,
    waker: Waker,
}

impl Scheduler {
    pub fn new(host: Arc<dyn Host>, waker: Waker) -> Self {
        let (sender, receiver) = mpsc::channel();
        Self { host, running: HashSet::new(), awaits_frame: false, sender, receiver, waker }
    }

    pub fn is_running(&self, kind: JobKind) -> bool {
        self.running.contains(&kind)
    }

    /// Starts a job, whatever else is running.
    pub fn spawn(&self, job: impl FnOnce() -> JobResult + Send + 'static) {
        let deliver = self.delivery();
        self.host.spawn(Box::new(move || deliver(job())));
    }

    /// Starts a job, unless one of its kind is running.
    fn spawn_if_idle(&mut self, kind: JobKind, job: impl FnOnce() -> JobResult + Send + 'static) {
        if self.running.insert(kind) {
            self.spawn(job);
        }
    }

    pub fn build_mesh(&mut self, key: MeshKey) {
        self.spawn_if_idle(JobKind::BuildMesh, move || {
            let mesh = key.build().into_owned();
            JobResult::Built(key, mesh)
        });
    }

    /// Reorders and simplifies a mesh. This waits for the picture, which would otherwise share the processor with it.
    pub fn refine(&mut self, key: MeshKey) {
        if self.awaits_frame || self.is_running(JobKind::BuildMesh) || !self.running.insert(JobKind::Refine) {
            return;
        }
        let (deliver, host) = (self.delivery(), self.host.clone());
        self.host.spawn(Box::new(move || {
            let batches = key.build().into_owned().batches;
            host.delegate(WorkerJob { batches, finish: Box::new(|refined| deliver(JobResult::Refined(key, refined))) });
        }));
    }

    pub fn measure(&mut self, loaded: Arc<LoadedModel>) {
        self.spawn_if_idle(JobKind::Measure, move || {
            loaded.measure();
            JobResult::Measured
        });
    }

    pub fn edit(&mut self, original: Arc<LoadedModel>, edit: Edit) {
        self.spawn_if_idle(JobKind::Edit, move || JobResult::Edited(Arc::new(edited::edit(&original, edit))));
    }

    pub fn save(&mut self, loaded: Arc<LoadedModel>, format: Format) {
        let host = self.host.clone();
        let stem = loaded.file.path().file_stem().unwrap_or_default().to_string_lossy().into_owned();
        self.spawn_if_idle(JobKind::Save, move || JobResult::Saved(host.save_model(&loaded.model, &stem, format)));
    }

    /// Opens the host's file dialog, beside the file on show.
    pub fn choose_files(&mut self, purpose: Purpose, shown: Option<File>) {
        let host = self.host.clone();
        self.spawn_if_idle(JobKind::ChooseFiles, move || JobResult::Chosen(purpose, host.choose_files(shown.as_ref())));
    }

    pub fn load(&self, file: &File) -> Arc<Loading> {
        let loading = Arc::new(Loading {
            file: file.clone(),
            started: Instant::now(),
            bytes_read: AtomicU64::new(0),
            total_bytes: AtomicU64::new(0),
            is_cancelled: AtomicBool::new(false),
        });
        let (job, host) = (loading.clone(), self.host.clone());
        self.spawn(move || {
            let loader = Loader::new().precise(true).progress(|progress| {
                job.bytes_read.store(progress.bytes_read(), Relaxed);
                job.total_bytes.store(progress.total_bytes().unwrap_or(0), Relaxed);
                if job.is_cancelled.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            let loaded = host.load(&job.file, loader).map(|it| Arc::new(LoadedModel::new(job.file.clone(), it)));
            JobResult::Loaded(job, loaded)
        });
        loading
    }

    pub fn note_frame(&mut self) {
        self.awaits_frame = false;
    }

    /// Takes the result of a job that has ended, after which another of its kind may start.
    pub fn next_result(&mut self) -> Option<JobResult> {
        let result = self.receiver.try_recv().ok()?;
        if let Some(kind) = result.kind() {
            self.running.remove(&kind);
            self.awaits_frame |= kind == JobKind::BuildMesh;
        }
        Some(result)
    }

    fn delivery(&self) -> impl FnOnce(JobResult) + Send + 'static {
        let (sender, waker) = (self.sender.clone(), self.waker.clone());
        move |result| {
            // Nobody listens once the window has closed.
            if sender.send(result).is_ok() {
                waker.wake();
            }
        }
    }
}
