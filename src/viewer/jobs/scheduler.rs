//! Work that the host runs, so that the window never waits.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, mpsc};

use web_time::Instant;

use super::worker_job::{Errand, Refined};
use crate::formats::loader::Loader;
use crate::source::File;
use crate::viewer::Host;
use crate::viewer::input::mouse::Click;
use crate::viewer::scene::loaded_model::Subject;
use crate::viewer::scene::mesh_key::{Made, Recipe};
use crate::viewer::tools::pick::Pick;
use crate::window::{AppResult, Waker};

pub enum Done {
    Loaded(Arc<Loading>, AppResult<Arc<Subject>>),
    Made(Recipe, Made<'static>),
    Refined(Recipe, Refined),
    Picked(Click, Option<Pick>),
    Measured,
    Chosen(AppResult<Vec<File>>),
}

/// A load under way.
pub struct Loading {
    pub file: File,
    pub started: Instant,
    bytes: [AtomicU64; 2],
    is_cancelled: AtomicBool,
}

impl Loading {
    /// From 0 to 1, or 0 if the file's size is not known.
    pub fn progress(&self) -> f32 {
        let [read, total] = [0, 1].map(|at| self.bytes[at].load(Relaxed) as f32);
        if total > 0.0 { read / total } else { 0.0 }
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }
}

pub struct Jobs {
    pub host: Arc<dyn Host>,
    sender: mpsc::Sender<Done>,
    receiver: mpsc::Receiver<Done>,
    waker: Waker,
}

impl Jobs {
    pub fn new(host: Arc<dyn Host>, waker: Waker) -> Self {
        let (sender, receiver) = mpsc::channel();
        Self { host, sender, receiver, waker }
    }

    pub fn spawn(&self, job: impl FnOnce() -> Done + Send + 'static) {
        let deliver = self.delivery();
        self.host.spawn(Box::new(move || deliver(job())));
    }

    fn delivery(&self) -> impl FnOnce(Done) + Send + 'static {
        let (sender, waker) = (self.sender.clone(), self.waker.clone());
        // Nobody listens once the window has closed.
        move |done| _ = sender.send(done).map(|()| waker.wake())
    }

    pub fn refine(&self, recipe: Recipe) {
        let (deliver, host) = (self.delivery(), self.host.clone());
        self.host.spawn(Box::new(move || {
            let batches = recipe.make().into_owned().batches;
            host.delegate(Errand { batches, finish: Box::new(|refined| deliver(Done::Refined(recipe, refined))) });
        }));
    }

    pub fn load(&self, file: &File) -> Arc<Loading> {
        let (bytes, is_cancelled) = Default::default();
        let loading = Arc::new(Loading { file: file.clone(), started: Instant::now(), bytes, is_cancelled });
        let (job, host) = (loading.clone(), self.host.clone());
        self.spawn(move || {
            let loader = Loader::new().precise(true).progress(|progress| {
                job.bytes[0].store(progress.bytes_read(), Relaxed);
                job.bytes[1].store(progress.total_bytes().unwrap_or(0), Relaxed);
                if job.is_cancelled.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            let subject = host.load(&job.file, loader).map(|loaded| Arc::new(Subject::new(job.file.clone(), loaded)));
            Done::Loaded(job, subject)
        });
        loading
    }

    pub fn finished(&self) -> Option<Done> {
        self.receiver.try_recv().ok()
    }
}
