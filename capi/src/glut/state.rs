//! What GLUT remembers: its windows and menus by number, and which are current.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::{c_int, c_void};
use std::mem::ManuallyDrop;
use std::ptr::NonNull;
use std::sync::{LazyLock, Mutex, PoisonError};

use wavelist::window::{Error, EventLoop, Joystick, Menu, Waker, Window, WindowHandle};
use web_time::Instant;

use super::constants::*;
use super::display_mode::DisplayMode;
use super::report::{fail, warn};
use crate::current::{self, Current};
use crate::messages::guard;

/// A function of the program's. A C++ program may leave the main loop by throwing from one.
macro_rules! callback {
    ($($argument:ty),*) => { Option<extern "C-unwind" fn($($argument),*)> };
}
pub(super) use callback;

#[derive(Clone, Copy, Default)]
pub struct Callbacks {
    pub display: callback!(),
    pub reshape: callback!(c_int, c_int),
    pub position: callback!(c_int, c_int),
    pub keyboard: callback!(Character, c_int, c_int),
    pub keyboard_up: callback!(Character, c_int, c_int),
    pub special: callback!(c_int, c_int, c_int),
    pub special_up: callback!(c_int, c_int, c_int),
    pub mouse: callback!(c_int, c_int, c_int, c_int),
    pub wheel: callback!(c_int, c_int, c_int, c_int),
    pub motion: callback!(c_int, c_int),
    pub passive_motion: callback!(c_int, c_int),
    pub entry: callback!(c_int),
    /// For visibility and for window status, which agree on the two values that we give.
    pub visibility: callback!(c_int),
    pub close: callback!(),
    pub joystick: callback!(u32, c_int, c_int, c_int),
}

/// An `unsigned char`, widened, as some programs declare it an `int`.
pub type Character = u32;

pub struct WindowEntry {
    pub handle: WindowHandle,
    pub parent: c_int,
    pub mode: DisplayMode,
    pub callbacks: Callbacks,
    pub data: *mut c_void,
    pub cursor: c_int,
    /// The menu of each button.
    pub menus: [c_int; 3],
    pub ignores_key_repeat: bool,
    /// What the position callback was last told.
    pub position: Option<[i32; 2]>,
    /// The part of a notch that the wheel has turned.
    pub wheel: f32,
    /// The milliseconds between polls of the joystick, and when the next is due.
    pub joystick_poll: Option<(c_int, Instant)>,
    /// It has been destroyed, and closes once the present callback has returned.
    pub is_doomed: bool,
}

pub struct MenuEntry {
    pub menu: Menu,
    pub choose: callback!(c_int),
    pub destroy: callback!(),
    pub data: *mut c_void,
}

/// What `glutInit...` and `glutSetOption` have chosen.
pub struct Choices {
    pub position: [c_int; 2],
    pub size: [c_int; 2],
    pub mode: DisplayMode,
    pub samples: c_int,
    pub is_iconic: bool,
    pub on_close: c_int,
    pub key_repeat: c_int,
    /// The major and minor version, the flags and the profile, which only `glutGet` looks at.
    pub context: [c_int; 4],
    /// The width, the height, the depth and the refresh rate, where they are named.
    pub game_mode: [Option<c_int>; 4],
}

impl Default for Choices {
    fn default() -> Self {
        Self {
            position: [-1, -1],
            size: [300, 300],
            mode: DisplayMode(DEPTH),
            samples: 4,
            is_iconic: false,
            on_close: ACTION_EXIT,
            key_repeat: KEY_REPEAT_ON,
            context: [1, 0, 0, 0],
            game_mode: [None; 4],
        }
    }
}

#[derive(Default)]
pub struct Glut {
    /// It outlasts `glutExit`, since a process can connect only once.
    pub event_loop: Option<EventLoop>,
    pub is_initialized: bool,
    pub choices: Choices,
    pub windows: BTreeMap<c_int, WindowEntry>,
    pub menus: BTreeMap<c_int, MenuEntry>,
    /// The last numbers that were given out.
    pub last_window: c_int,
    pub last_menu: c_int,
    /// The current ones, or 0.
    pub window: c_int,
    pub menu: c_int,
    pub game_window: c_int,
    pub idle: callback!(),
    pub menu_status: callback!(c_int, c_int, c_int),
    pub menu_state: callback!(c_int),
    /// The soonest first.
    pub timers: Vec<(Instant, extern "C-unwind" fn(c_int), c_int)>,
    pub modifiers: c_int,
    /// It is looked for when first asked about.
    pub joystick: Option<Option<Joystick>>,
    pub is_leaving: bool,
}

thread_local! {
    /// It is never dropped: a callback may call `exit`, and a function of `atexit` may still draw.
    static GLUT: ManuallyDrop<RefCell<Glut>> = ManuallyDrop::new(RefCell::default());
}

pub static STARTED: LazyLock<Instant> = LazyLock::new(Instant::now);

/// For a thread other than GLUT's, to ask for a frame with.
pub static WAKER: Mutex<Option<Waker>> = Mutex::new(None);

/// Borrows the state. In a signal handler that has interrupted us, or after a panic, the result is the default.
pub fn with<T: Default>(action: impl FnOnce(&mut Glut) -> T) -> T {
    GLUT.with(|glut| guard(|| action(&mut *glut.try_borrow_mut().ok()?).into()).flatten().unwrap_or_default())
}

/// Borrows the current window's entry, for a function that needs one.
pub fn with_entry<T: Default>(name: &str, action: impl FnOnce(&mut WindowEntry) -> T) -> T {
    with(|glut| glut.entry().map(action)).unwrap_or_else(|| no_window(name))
}

/// Borrows the current window, for a function that needs one.
pub fn with_window<T: Default>(name: &str, action: impl FnOnce(&mut Window) -> T) -> T {
    with(|glut| glut.window_of(glut.window).map(action)).unwrap_or_else(|| no_window(name))
}

fn no_window<T: Default>(name: &str) -> T {
    warn(format_args!("{name} needs a current window"));
    T::default()
}

/// Uses the loop in a way that may bind another context, and then makes the current window's current again.
pub fn with_loop<T>(action: impl FnOnce(&mut EventLoop) -> Result<T, Error>) -> Option<T> {
    let outcome = with(|glut| {
        let outcome = glut.event_loop.as_mut().map(|event_loop| crate::glx::as_driver(|| action(event_loop)));
        Some(glut.select(glut.window).and(outcome?))
    });
    match outcome? {
        Ok(result) => Some(result),
        Err(
            error @ (Error::NoDisplay(_) | Error::NoDriver(_) | Error::UnknownProfile(_) | Error::UnknownShading(_)),
        ) => fail(error),
        Err(error) => {
            warn(error);
            None
        }
    }
}

/// Makes a window current, or with 0 none.
pub fn select(window: c_int) {
    if let Some(error) = with(|glut| glut.select(window).err()) {
        warn(error);
    }
}

/// Connects to the display, unless that is done. Programs for the first GLUT may leave out `glutInit`.
pub fn connect() {
    LazyLock::force(&STARTED);
    let failure = with(|glut| {
        glut.is_initialized = true;
        match glut.event_loop {
            Some(_) => None,
            None => EventLoop::new().map(|event_loop| glut.event_loop = Some(event_loop)).err(),
        }
    });
    #[cfg(target_family = "wasm")]
    with(|glut| glut.event_loop.as_mut().map(|event_loop| event_loop.on_input(crate::page::waiting::wake)));
    if let Some(error) = failure {
        fail(error);
    }
}

/// The size of the screen.
pub fn screen_size() -> [c_int; 2] {
    connect();
    let known = with(|glut| glut.window_of(glut.window).map(|window| window.screen_size()));
    known.or_else(|| with_loop(EventLoop::screen_size)).unwrap_or_default().map(|length| length as c_int)
}

impl Glut {
    pub fn entry(&mut self) -> Option<&mut WindowEntry> {
        self.windows.get_mut(&self.window)
    }

    pub fn window_of(&mut self, window: c_int) -> Option<&mut Window> {
        self.event_loop.as_mut()?.window(&self.windows.get(&window)?.handle)
    }

    pub fn number_of(&self, handle: &WindowHandle) -> Option<c_int> {
        self.windows.iter().find(|(_, entry)| entry.handle == *handle && !entry.is_doomed).map(|(&number, _)| number)
    }

    pub fn add_window(&mut self, handle: WindowHandle, parent: c_int) -> c_int {
        self.last_window += 1;
        let entry = WindowEntry {
            handle,
            parent,
            mode: self.choices.mode,
            callbacks: Callbacks::default(),
            data: std::ptr::null_mut(),
            cursor: CURSOR_INHERIT,
            menus: [0; 3],
            ignores_key_repeat: false,
            position: None,
            wheel: 0.0,
            joystick_poll: None,
            is_doomed: false,
        };
        self.windows.insert(self.last_window, entry);
        *WAKER.lock().unwrap_or_else(PoisonError::into_inner) = self.window_of(self.last_window).map(|it| it.waker());
        self.apply_key_repeat();
        self.last_window
    }

    pub fn apply_key_repeat(&mut self) {
        let Some(event_loop) = &mut self.event_loop else { return };
        for entry in self.windows.values() {
            if let Some(window) = event_loop.window(&entry.handle) {
                window.set_key_repeat(!entry.ignores_key_repeat && self.choices.key_repeat != KEY_REPEAT_OFF);
            }
        }
    }

    fn select(&mut self, window: c_int) -> Result<(), Error> {
        let handle = self.windows.get(&window).map(|entry| &entry.handle);
        let gl = self.event_loop.as_mut().zip(handle).map(|(event_loop, handle)| event_loop.gl(handle)).transpose();
        let last = std::mem::replace(&mut self.window, if handle.is_some() { window } else { 0 });
        if last == 0 && self.window == 0 {
            // A context that GLX made stays current.
            return Ok(());
        }
        let (gl, outcome) = match gl {
            Ok(gl) => (gl, Ok(())),
            Err(error) => (None, Err(error)),
        };
        // SAFETY: a context stays where it is until its window closes, and `with_loop` comes here after that. No
        // reference to it outlasts a borrow of the state, during which no C call is made.
        unsafe { current::replace(gl.map(|gl| Current { gl: NonNull::from(gl), lock: None })) };
        outcome
    }
}
