//! The context that is current in each thread.

use std::cell::Cell;
use std::ptr::NonNull;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use wavelist::legacy::Context;

use crate::messages::guard;

/// A context that C calls may use.
#[derive(Clone, Copy)]
pub(crate) struct Current {
    pub gl: NonNull<Context>,
    /// Held during each call, if contexts in other threads may share its lists and textures.
    pub lock: Option<NonNull<Mutex<()>>>,
}

/// Shows the front buffer, where that is ours and not the driver's. GLUT sets it.
pub(crate) static AFTER_FLUSH: OnceLock<fn()> = OnceLock::new();

thread_local! {
    /// It is empty while the context is borrowed.
    static CURRENT: Cell<Option<Current>> = const { Cell::new(None) };
}

/// Chooses the context of this thread's calls, and gives the last one.
///
/// # Safety
/// Until it is replaced, the context and its lock must stay where they are, and no call may be made while there is a
/// reference to the context.
pub(crate) unsafe fn replace(current: Option<Current>) -> Option<Current> {
    CURRENT.replace(current)
}

/// Borrows the current context, so that Rust draws into the frame of a C program, with its lists and textures.
///
/// The result is `None` if there is no current context, if it is already borrowed, or if `action` panics. To call C
/// functions that draw from within `action`, [`lend`] them the context.
#[inline]
pub fn with_context<T>(action: impl FnOnce(&mut Context) -> T) -> Option<T> {
    borrow(|gl, lock| {
        let _held = hold(gl, lock);
        action(gl)
    })
}

/// Keeps other threads from what the context shares with theirs.
#[inline]
#[cfg_attr(target_family = "wasm", allow(unused_variables, reason = "a browser shares no objects"))]
pub(crate) fn hold<'a>(gl: &mut Context, lock: Option<&'a Mutex<()>>) -> Option<MutexGuard<'a, ()>> {
    let held = lock?.lock().unwrap_or_else(PoisonError::into_inner);
    #[cfg(not(target_family = "wasm"))]
    gl.resume();
    Some(held)
}

/// As [`with_context`] without the lock, for an action that touches nothing which contexts share.
#[inline]
pub(crate) fn borrow<T>(action: impl FnOnce(&mut Context, Option<&Mutex<()>>) -> T) -> Option<T> {
    // Unlike `with`, this is inlined, which counts when it runs for each vertex.
    let outcome = CURRENT.try_with(
        #[inline(always)]
        |slot| {
            let mut current = slot.take()?;
            // SAFETY: the promise of `replace`. The slot is empty meanwhile, so this is the only reference.
            let result = guard(|| unsafe { action(current.gl.as_mut(), current.lock.map(|lock| lock.as_ref())) });
            slot.set(Some(current));
            result
        },
    );
    outcome.ok()?
}

/// Makes a context current while `action` runs, so that the C functions which it calls draw there.
///
/// They may call OpenGL, GLU, GLM, and GLUT's shapes and text, but nothing that changes the current window or context.
pub fn lend<T>(gl: &mut Context, action: impl FnOnce() -> T) -> T {
    struct Restore(Option<Current>);

    impl Drop for Restore {
        fn drop(&mut self) {
            CURRENT.set(self.0);
        }
    }

    let _restore = Restore(CURRENT.replace(Some(Current { gl: gl.into(), lock: None })));
    action()
}
