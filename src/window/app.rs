//! A program and the window that it runs in. A window holds the programs that it has asked to open, so the types of
//! both are here. The methods of [`Window`] are in `handle`, `geometry`, `popup` and `subwindows`.
//!
//! What a program asks of another window is queued, and done between callbacks, so no two programs run at once.

use std::cell::RefCell;
use std::rc::Rc;

use glam::{IVec2, Vec2};
use web_time::Instant;

use super::options::Settings;
use super::queue::{InputState, Queue};
use super::timers::Clock;
use super::{Cursor, Event, Key, MouseButton, Options, Sampling, Waker, platform};
use crate::legacy::{self, Context};

/// What a program's callbacks return. An error closes the window, and [`run`](super::run) returns it.
pub type AppResult<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// A program in a window: GLUT's callbacks, with the program's state as `self`.
pub trait App {
    /// Draws a frame, which is then shown. It is called at the start, after a resize, and after [`Window::redraw`].
    #[doc(alias = "glutDisplayFunc", alias = "glutSwapBuffers")]
    fn draw(&mut self, gl: &mut Context, window: &mut Window) -> AppResult;

    /// Draws over the frame, with no anti-aliasing, depth or stencil, each time that it is shown. A sub-window has
    /// no overlay.
    fn overlay(&mut self, _gl: &mut Context, _window: &mut Window) -> AppResult {
        Ok(())
    }

    /// Handles input. The default closes the window on Escape.
    fn event(&mut self, event: Event, _gl: &mut Context, window: &mut Window) -> AppResult {
        if event == Event::KeyDown(Key::Escape) {
            window.close();
        }
        Ok(())
    }
}

/// What all the windows of one loop have in common.
#[derive(Clone)]
pub(super) struct Shared {
    pub waker: Waker,
    pub started: Instant,
    /// Only a loop that the program pumps has one. Such a loop does not wait for the system's leave to draw.
    pub queue: Option<Queue<WindowHandle>>,
}

/// A window or a sub-window.
pub struct Window {
    /// For a sub-window, that of the window that it is in.
    pub(super) native: platform::Handle,
    pub(super) shared: Shared,
    pub(super) handle: WindowHandle,
    /// For a sub-window, its parent and its place there.
    pub(super) within: Option<(WindowHandle, IVec2)>,
    /// Its top left corner in the native window.
    pub(super) origin: IVec2,
    pub(super) size: [u32; 2],
    pub(super) wanted_size: Option<[u32; 2]>,
    pub(super) wanted_level: Option<Level>,
    pub(super) settings: Settings,
    pub(super) sampling: Sampling,
    pub(super) input: InputState,
    pub(super) repeats_keys: bool,
    pub(super) cursor: Option<Cursor>,
    pub(super) text_input: Option<[Vec2; 2]>,
    pub(super) clock: Clock,
    pub(super) menus: Vec<(MouseButton, Rc<MenuOpener>)>,
    pub(super) window_requests: Vec<WindowRequest>,
    pub(super) is_stale: bool,
    /// In a loop that is pumped, the native window is to be put together again from the frames that there are.
    pub(super) needs_showing: bool,
    pub(super) is_hidden: bool,
    pub(super) is_closing: bool,
}

/// Where a sub-window goes among its siblings.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Level {
    Top,
    Bottom,
}

/// Opens a menu at the pointer, in the given native window. Only a program that has menus links their code and font.
pub(super) type MenuOpener = dyn Fn(&Window, Vec2) -> Box<dyn Modal>;

/// Something that takes all input for as long as it is over the window.
pub(super) trait Modal {
    /// Once it is over, it gives what to tell the program, if anything.
    fn handle(&mut self, event: &Event) -> Option<Option<Event>>;
    /// Draws what lies between two corners, which count from the window's own, over a whole framebuffer.
    fn draw(&self, gl: &mut Context, view: [Vec2; 2]) -> Result<(), legacy::Error>;
    /// The corners of each part that needs a window of its own, the topmost last.
    #[cfg(not(target_family = "wasm"))]
    fn detached(&self) -> Vec<[Vec2; 2]>;
}

impl Window {
    pub(super) fn new(
        native: platform::Handle,
        shared: Shared,
        handle: WindowHandle,
        settings: Settings,
        size: [u32; 2],
    ) -> Self {
        Self {
            native,
            shared,
            handle,
            within: None,
            origin: IVec2::ZERO,
            size: size.map(|length| length.max(1)),
            wanted_size: None,
            wanted_level: None,
            settings,
            sampling: settings.sampling,
            input: InputState::default(),
            repeats_keys: true,
            cursor: None,
            text_input: None,
            clock: Clock::default(),
            menus: Vec::new(),
            window_requests: Vec::new(),
            is_stale: true,
            needs_showing: false,
            is_hidden: false,
            is_closing: false,
        }
    }
}

/// A change that another window has asked for.
type Request = Box<dyn FnOnce(&mut Window)>;

/// Makes the program of a window, once the window has a context.
pub(super) type AppFactory<'a, 'f> = Box<dyn FnOnce(&mut Context, &mut Window) -> AppResult<Box<dyn App + 'a>> + 'f>;

/// Names a window, for the programs in the others.
#[derive(Clone)]
pub struct WindowHandle(Rc<RefCell<Option<Vec<Request>>>>);

impl PartialEq for WindowHandle {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl WindowHandle {
    pub(super) fn new() -> Self {
        Self(Rc::new(RefCell::new(Some(Vec::new()))))
    }

    /// Does something to the window once the present callback has returned, unless it has closed.
    #[doc(alias = "glutSetWindow")]
    pub fn with(&self, change: impl FnOnce(&mut Window) + 'static) {
        if let Some(requests) = &mut *self.0.borrow_mut() {
            requests.push(Box::new(change));
        }
    }

    /// Asks for a new frame in it.
    #[doc(alias = "glutPostWindowRedisplay")]
    pub fn redraw(&self) {
        self.with(Window::redraw);
    }

    /// Whether it has yet to close.
    pub fn is_open(&self) -> bool {
        self.0.borrow().is_some()
    }

    pub(super) fn take_requests(&self) -> Vec<Request> {
        self.0.borrow_mut().as_mut().map(std::mem::take).unwrap_or_default()
    }

    pub(super) fn has_requests(&self) -> bool {
        self.0.borrow().as_ref().is_some_and(|requests| !requests.is_empty())
    }

    pub(super) fn end(&self) {
        self.0.take();
    }
}

/// A window that has been asked for.
pub(super) struct WindowRequest {
    pub handle: WindowHandle,
    pub placement: Placement,
    pub create: AppFactory<'static, 'static>,
}

/// Whether a new window is a top-level one or a sub-window.
pub(super) enum Placement {
    Own(Options),
    Inside { position: [i32; 2], size: [u32; 2] },
}

pub(super) fn boxed<'a, 'f, A: App + 'a>(
    create: impl FnOnce(&mut Context, &mut Window) -> AppResult<A> + 'f,
) -> AppFactory<'a, 'f> {
    Box::new(|gl, window| Ok(Box::new(create(gl, window)?)))
}

/// The same factory, for windows whose other programs borrow something.
pub(super) fn shortened<'a>(create: AppFactory<'static, 'static>) -> AppFactory<'a, 'static> {
    Box::new(|gl, window| create(gl, window).map(|app| app as Box<dyn App + 'a>))
}
