//! Parses chunks side by side, and merges them in order as they finish.
//!
//! Each chunk is merged while it is still in the processor's cache and its buffers are then reused, so memory use
//! is the model's own plus a little for each thread.

use std::collections::BTreeMap;
use std::io::Read;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::assemble::{Assembly, Observer};
use super::chunk::Chunk;
use super::simd::Shapes;
use crate::formats::common::error::{LoadErrorKind, ReadError};
use crate::formats::common::limits::LINE_BYTES;
use crate::formats::common::text::{ChunkError, Chunks, join_continuations};

/// While another thread merges, a thread goes on parsing unless this many chunks wait.
const MAX_QUEUE_LENGTH: usize = 16;

type Parse = fn(&[u8], &mut Chunk, &mut Shapes);

/// Reads all of `source`. `proceed` is asked after each merge, and cancels the load by answering no.
pub(crate) fn assemble(
    source: impl Read + Send,
    chunk_size: usize,
    parse: Parse,
    proceed: impl FnMut() -> bool + Send,
    observe: Observer,
) -> Result<Assembly, ReadError> {
    let pipeline = Pipeline {
        input: Mutex::new(Input { chunks: Chunks::new(source, chunk_size), next: 0, stopped: false }),
        parse,
        queue: Mutex::default(),
        output: Mutex::new(Output { assembly: Ok(Assembly::new()), next: 0, proceed, observe }),
    };
    // A file of one chunk starts no threads.
    let (mut buffer, mut chunk) = Default::default();
    let first = pipeline.read(&mut buffer);
    if lock(&pipeline.input).stopped {
        pipeline.work(first, &mut buffer, &mut chunk);
    } else {
        rayon_core::in_place_scope(|scope| {
            for _ in 1..rayon_core::current_num_threads() {
                scope.spawn(|_| {
                    let (mut buffer, mut chunk) = Default::default();
                    pipeline.work(pipeline.read(&mut buffer), &mut buffer, &mut chunk);
                });
            }
            pipeline.work(first, &mut buffer, &mut chunk);
        });
    }
    let mut output = pipeline.output.into_inner().unwrap_or_else(PoisonError::into_inner);
    output.merge(&pipeline.queue);
    output.assembly
}

struct Pipeline<'a, R, F> {
    input: Mutex<Input<R>>,
    parse: Parse,
    queue: Mutex<Queue>,
    output: Mutex<Output<'a, F>>,
}

struct Input<R> {
    chunks: Chunks<R>,
    next: usize,
    stopped: bool,
}

#[derive(Default)]
struct Queue {
    /// Parsed chunks, by their place.
    waiting: BTreeMap<usize, Chunk>,
    spare: Vec<Chunk>,
}

struct Output<'a, F> {
    assembly: Result<Assembly, ReadError>,
    next: usize,
    proceed: F,
    observe: Observer<'a>,
}

/// A chunk's place in the file's order, and its length in the buffer.
type Job = (usize, Result<usize, ChunkError>);

impl<R: Read, F: FnMut() -> bool> Pipeline<'_, R, F> {
    fn read(&self, buffer: &mut Vec<u8>) -> Option<Job> {
        let mut input = lock(&self.input);
        if input.stopped {
            return None;
        }
        let length = input.chunks.next(buffer);
        input.stopped = length.is_err() || input.chunks.is_exhausted();
        input.next += 1;
        Some((input.next - 1, length))
    }

    fn work(&self, mut job: Option<Job>, buffer: &mut Vec<u8>, chunk: &mut Chunk) {
        let mut shapes = Shapes::default();
        while let Some((place, length)) = job {
            match length {
                Ok(length) => {
                    chunk.ends_in_mid_line = buffer[..length].last().is_some_and(|&last| last >= b' ');
                    join_continuations(&mut buffer[..length]);
                    (self.parse)(&buffer[..length], chunk, &mut shapes);
                }
                Err(ChunkError::Io(error)) => chunk.error = Some(error.into()),
                Err(ChunkError::LineTooLong) => {
                    let kind = LoadErrorKind::TooLarge(format!("a line is longer than {} MiB", LINE_BYTES >> 20));
                    chunk.error = Some(ReadError { line: Some(1), kind });
                }
            }
            if !self.deliver(place, chunk) {
                lock(&self.input).stopped = true;
            }
            job = self.read(buffer);
        }
    }

    /// Takes a parsed chunk, leaves an empty one in its place, and says whether to go on.
    fn deliver(&self, place: usize, chunk: &mut Chunk) -> bool {
        let mut queue = lock(&self.queue);
        queue.waiting.insert(place, std::mem::take(chunk));
        let is_long = queue.waiting.len() >= MAX_QUEUE_LENGTH;
        drop(queue);
        let output = if is_long { Some(lock(&self.output)) } else { self.output.try_lock().ok() };
        let goes_on = output.is_none_or(|mut output| output.merge(&self.queue));
        *chunk = lock(&self.queue).spare.pop().unwrap_or_default();
        goes_on
    }
}

impl<F: FnMut() -> bool> Output<'_, F> {
    /// Merges the chunks that are due, and says whether to go on.
    fn merge(&mut self, queue: &Mutex<Queue>) -> bool {
        let take = |place| lock(queue).waiting.remove(&place);
        while let Ok(assembly) = &mut self.assembly
            && let Some(mut due) = take(self.next)
        {
            self.next += 1;
            match assembly.absorb(&mut due, self.observe) {
                Ok(()) if (self.proceed)() => lock(queue).spare.push(due),
                Ok(()) => self.assembly = Err(LoadErrorKind::Cancelled.into()),
                Err(error) => self.assembly = Err(error),
            }
        }
        self.assembly.is_ok()
    }
}

/// A poisoned lock means that the caller's callback panicked, which the scope passes on by itself.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
