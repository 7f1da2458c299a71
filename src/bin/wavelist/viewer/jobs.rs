//! Work on other threads, so that the window never waits.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::time::Instant;

use wavelist::obj::LoadError;
use wavelist::window::Waker;

use super::input::Click;
use super::recipe::{Made, Recipe, Refined};
use super::scene::Pick;
use super::subject::Subject;
use crate::args::LoadArgs;

pub enum Done {
    Loaded(Arc<Loading>, Result<Arc<Subject>, LoadError>),
    Made(Recipe, Made<'static>),
    Refined(Recipe, Refined),
    Picked(Click, Option<Pick>),
    Measured,
    FileChanged(notify::Event),
}

/// A load under way.
pub struct Loading {
    pub path: PathBuf,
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
    sender: mpsc::Sender<Done>,
    receiver: mpsc::Receiver<Done>,
    waker: Waker,
}

impl Jobs {
    pub fn new(waker: Waker) -> Self {
        let (sender, receiver) = mpsc::channel();
        Self { sender, receiver, waker }
    }

    /// A way for any thread to hand in a result.
    pub fn reporter(&self) -> impl Fn(Done) + Send + 'static {
        let (sender, waker) = (self.sender.clone(), self.waker.clone());
        move |done| {
            // Nobody listens once the window has closed.
            if sender.send(done).is_ok() {
                waker.wake();
            }
        }
    }

    pub fn spawn(&self, job: impl FnOnce() -> Done + Send + 'static) {
        let report = self.reporter();
        std::thread::spawn(move || report(job()));
    }

    pub fn load(&self, path: &Path, args: LoadArgs) -> Arc<Loading> {
        let (bytes, is_cancelled) = Default::default();
        let loading = Arc::new(Loading { path: path.into(), started: Instant::now(), bytes, is_cancelled });
        let job = loading.clone();
        self.spawn(move || {
            let loader = args.loader().progress(|progress| {
                job.bytes[0].store(progress.bytes_read(), Relaxed);
                job.bytes[1].store(progress.total_bytes().unwrap_or(0), Relaxed);
                if job.is_cancelled.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            let subject = loader.load(&job.path).map(|loaded| Arc::new(Subject::new(&job.path, loaded)));
            Done::Loaded(job, subject)
        });
        loading
    }

    pub fn finished(&self) -> Option<Done> {
        self.receiver.try_recv().ok()
    }
}
