//! Tells the caller how far a load has come, and lets it cancel.

use std::io::{self, Read};
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// How far a load has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    done: u64,
    total: Option<u64>,
}

impl Progress {
    /// The bytes read so far.
    pub fn bytes_read(self) -> u64 {
        self.done
    }

    /// The size of the file, compressed if it is a `.gz`; `None` for a pipe or a reader.
    pub fn total_bytes(self) -> Option<u64> {
        self.total
    }
}

pub(crate) type Callback<'a> = Box<dyn FnMut(Progress) -> ControlFlow<()> + Send + 'a>;

/// The progress of one load, shared by its threads.
pub(crate) struct Meter<'a> {
    callback: Option<Mutex<Callback<'a>>>,
    done: AtomicU64,
    pub total: Option<u64>,
    is_cancelled: AtomicBool,
}

impl<'a> Meter<'a> {
    pub fn new(callback: Option<Callback<'a>>, total: Option<u64>) -> Self {
        Self { callback: callback.map(Mutex::new), done: 0.into(), total, is_cancelled: false.into() }
    }

    /// Reports, unless the load is cancelled already, and says whether to go on.
    pub fn proceed(&self) -> bool {
        let Some(callback) = &self.callback else { return true };
        // A poisoned lock means that the callback panicked on another thread.
        let Ok(mut callback) = callback.lock() else { return false };
        if !self.is_cancelled() && callback(Progress { done: self.done.load(Relaxed), total: self.total }).is_break() {
            self.is_cancelled.store(true, Relaxed);
        }
        !self.is_cancelled()
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }
}

/// A source whose bytes a meter counts.
pub(crate) struct Metered<'a, 'callback> {
    pub source: &'a mut (dyn Read + Send),
    pub meter: &'a Meter<'callback>,
}

impl Read for Metered<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        self.meter.done.fetch_add(count as u64, Relaxed);
        // A pipe may take any time to fill a chunk, so it cannot wait for the report that follows each one.
        if self.meter.total.is_none() && !self.meter.proceed() {
            return Err(io::Error::other("cancelled"));
        }
        Ok(count)
    }
}
