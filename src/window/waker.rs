//! Waking a program from another thread.

use super::platform;

/// Sends [`Event::Woken`](super::Event::Woken) to each of the program's windows, from any thread.
#[derive(Clone, Debug)]
pub struct Waker(pub(super) platform::WakeSender);

impl Waker {
    /// Wakes the program, if it is still running.
    pub fn wake(&self) {
        self.0.wake();
    }
}
