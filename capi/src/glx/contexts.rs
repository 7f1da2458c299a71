//! The `legacy` context that goes with each of the program's. The program holds the driver's own handle.

use std::cell::{Cell, UnsafeCell};
use std::collections::BTreeMap;
use std::ffi::{c_int, c_void};
use std::mem::ManuallyDrop;
use std::ptr::NonNull;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use wavelist::legacy::{Context, Error, ShareGroup, Visual};
use x11_dl::glx::*;

use super::real;
use crate::current::{self, Current, with_context};
use crate::messages::warn_once;

/// What the contexts that share objects have in common. It is touched only while `lock` is held.
#[derive(Default)]
struct Group {
    lock: Mutex<()>,
    /// Made when the first of them becomes current.
    objects: UnsafeCell<Option<ShareGroup>>,
}

struct Record {
    display: *mut c_void,
    handle: *mut c_void,
    visual: Visual,
    group: Option<Arc<Group>>,
    /// Made when it first becomes current.
    gl: UnsafeCell<Option<Context>>,
}

// SAFETY: GLX lets a context be current in one thread at a time, and all that it shares is behind its group's lock.
unsafe impl Send for Record {}
// SAFETY: likewise.
unsafe impl Sync for Record {}
// SAFETY: likewise.
unsafe impl Send for Group {}
// SAFETY: likewise.
unsafe impl Sync for Group {}

/// By the address of each handle.
static RECORDS: Mutex<BTreeMap<usize, Arc<Record>>> = Mutex::new(BTreeMap::new());

thread_local! {
    /// It keeps a context that another thread destroys until that is no longer current. When a thread ends, its display may have closed.
    static BOUND: Cell<ManuallyDrop<Option<Arc<Record>>>> = const { Cell::new(ManuallyDrop::new(None)) };
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn bind(record: Option<Arc<Record>>) -> Option<Arc<Record>> {
    ManuallyDrop::into_inner(BOUND.replace(ManuallyDrop::new(record)))
}

/// # Safety
/// The arguments must suit `glXCreateNewContext`, except that `config` may be null.
pub unsafe fn create(display: *mut c_void, config: *mut c_void, share: *mut c_void) -> *mut c_void {
    use arb::*;
    let mut wanted = [
        [GLX_CONTEXT_MAJOR_VERSION_ARB, 3],
        [GLX_CONTEXT_MINOR_VERSION_ARB, 3],
        [GLX_CONTEXT_PROFILE_MASK_ARB, GLX_CONTEXT_CORE_PROFILE_BIT_ARB],
        [0, 0],
    ];
    if config.is_null() {
        return config;
    }
    // SAFETY: the caller's promise.
    let (handle, bits) = unsafe {
        let handle = real::glXCreateContextAttribsARB(display, config, share, 1, wanted.as_mut_ptr().cast());
        (handle, |name| real::attribute(display, config, name))
    };
    if handle.is_null() {
        warn_once("the driver has no OpenGL 3.3");
        return handle;
    }
    let visual = Visual {
        is_double_buffered: bits(GLX_DOUBLEBUFFER) != 0,
        color_bits: [GLX_RED_SIZE, GLX_GREEN_SIZE, GLX_BLUE_SIZE, GLX_ALPHA_SIZE].map(bits),
        depth_bits: bits(GLX_DEPTH_SIZE),
        stencil_bits: bits(GLX_STENCIL_SIZE),
        accum_bits: bits(GLX_ACCUM_RED_SIZE),
    };
    let mut records = locked(&RECORDS);
    let group = records.get(&share.addr()).and_then(|shared| shared.group.clone()).unwrap_or_default();
    let record = Arc::new(Record { display, handle, visual, group: Some(group), gl: None.into() });
    // An earlier context at this address went with its display, and so has nothing left to delete.
    std::mem::forget(records.insert(handle.addr(), record));
    handle
}

/// Says whether the context was one of these. One that is current here goes at once, as its display may close next.
pub fn destroy(handle: *mut c_void) -> bool {
    let Some(record) = locked(&RECORDS).remove(&handle.addr()) else { return false };
    if is_bound(|bound| bound.handle == handle) {
        // SAFETY: the display is the context's.
        make_current(std::ptr::null_mut(), || unsafe { real::glXMakeCurrent(record.display, 0, std::ptr::null_mut()) });
    }
    true
}

fn is_bound(is_wanted: impl FnOnce(&Record) -> bool) -> bool {
    let bound = bind(None);
    let result = bound.as_deref().is_some_and(is_wanted);
    bind(bound);
    result
}

/// Draws what is pending in the current context, if that is one of these and its display has not closed.
pub fn flush() {
    // SAFETY: the call takes nothing.
    if is_bound(|bound| bound.handle == unsafe { real::glXGetCurrentContext() }) {
        with_context(|gl| {
            gl.catch_up();
            gl.flush().map_err(|error| warn_once(error.to_string()))
        });
    }
}

/// Runs the driver's own call, `switch`, and has OpenGL's calls follow it.
pub fn make_current(handle: *mut c_void, switch: impl FnOnce() -> c_int) -> c_int {
    flush();
    if switch() == 0 {
        return 0;
    }
    let record = locked(&RECORDS).get(&handle.addr()).cloned();
    let started = record.as_deref().map(Record::start).transpose().map_err(|error| warn_once(error.to_string()));
    // A context that is none of these is one of GLUT's windows, which chooses the current one itself.
    let is_ours = record.is_some();
    let before = bind(record);
    if is_ours || before.is_some() {
        // SAFETY: `BOUND` keeps the record, and nothing else refers to its context.
        unsafe { current::replace(started.unwrap_or_default()) };
    }
    started.is_ok().into()
}

impl Record {
    /// The driver's context must be current.
    fn start(&self) -> Result<Current, Error> {
        let group = self.group.as_deref().ok_or(Error::InvalidOperation("the context has been destroyed"))?;
        let _held = locked(&group.lock);
        // SAFETY: the lock is held, and one of the group's contexts is current in each call and in `drop`.
        let gl = unsafe {
            let objects = match &mut *group.objects.get() {
                Some(objects) => objects,
                none => none.insert(ShareGroup::new(&|name| real::find(name) as *const c_void)?),
            };
            (*self.gl.get()).get_or_insert_with(|| {
                let mut gl = objects.adopt(self.visual, Box::new(drawable_size));
                gl.follow_drivers();
                gl.force_shading_from_environment().unwrap_or_else(|error| warn_once(error.to_string()));
                gl
            })
        };
        Ok(Current { gl: gl.into(), lock: Some(NonNull::from(&group.lock)) })
    }
}

fn drawable_size() -> [i32; 2] {
    [GLX_WIDTH, GLX_HEIGHT].map(|name| {
        let mut length: c_int = 0;
        // SAFETY: a context is current, and there is room for the one value.
        unsafe {
            let (display, drawable) = (real::glXGetCurrentDisplay(), real::glXGetCurrentReadDrawable());
            real::glXQueryDrawable(display, drawable, name, (&raw mut length).cast());
        }
        length
    })
}

impl Drop for Record {
    /// Its objects can be deleted only while it is current, for which it needs no drawable.
    fn drop(&mut self) {
        // SAFETY: the handle is the display's, and is current in no thread.
        unsafe {
            let (display, context) = (real::glXGetCurrentDisplay(), real::glXGetCurrentContext());
            let (drawn, read) = (real::glXGetCurrentDrawable(), real::glXGetCurrentReadDrawable());
            real::glXMakeContextCurrent(self.display, 0, 0, self.handle);
            if let Some(group) = self.group.take() {
                let _held = locked(&group.lock);
                if let Some(mut gl) = self.gl.get_mut().take() {
                    gl.resume();
                }
            }
            real::glXMakeContextCurrent(if display.is_null() { self.display } else { display }, drawn, read, context);
            real::glXDestroyContext(self.display, self.handle);
        }
    }
}
