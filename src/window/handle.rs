//! What a program can ask of its window.

use std::rc::Rc;

use glam::{IVec2, Vec2};

use super::subwindows::{Opening, WindowHandle};
use super::timers::Clock;
use super::{Cursor, Event, Key, Modifiers, MouseButton, Sampling, keyboard, platform};
use crate::legacy::{self, Context};

/// The window that an [`App`](super::App) runs in.
pub struct Window {
    /// For a sub-window, that of the window that it is in.
    pub(super) native: platform::Handle,
    pub(super) waker: Waker,
    pub(super) handle: WindowHandle,
    /// For a sub-window, its parent and its place there.
    pub(super) within: Option<(WindowHandle, IVec2)>,
    /// Its top left corner in the native window.
    pub(super) origin: IVec2,
    pub(super) size: [u32; 2],
    pub(super) wanted_size: Option<[u32; 2]>,
    pub(super) sampling: Sampling,
    pub(super) pointer: Vec2,
    pub(super) cursor: Option<Cursor>,
    pub(super) modifiers: Modifiers,
    pub(super) key_place: Option<char>,
    pub(super) clock: Clock,
    pub(super) menus: Vec<(MouseButton, Rc<Opener>)>,
    pub(super) openings: Vec<Opening>,
    pub(super) is_stale: bool,
    pub(super) is_hidden: bool,
    pub(super) is_closing: bool,
}

/// Opens a menu at the pointer, in the given native window. Only a program that has menus links their code and font.
pub(super) type Opener = dyn Fn(&Window, Vec2) -> Box<dyn Modal>;

/// Something that takes all input for as long as it is over the window.
pub(super) trait Modal {
    /// Once it is over, it gives what to tell the program, if anything.
    fn follow(&mut self, event: &Event) -> Option<Option<Event>>;
    fn draw(&self, gl: &mut Context) -> Result<(), legacy::Error>;
}

// Released programs may rely on these, which winit's Wayland window lacks. A panic cannot leave ours half changed.
impl std::panic::UnwindSafe for Window {}
impl std::panic::RefUnwindSafe for Window {}

impl Window {
    pub(super) fn new(
        native: platform::Handle,
        waker: Waker,
        handle: WindowHandle,
        clock: Clock,
        size: [u32; 2],
    ) -> Self {
        Self {
            native,
            waker,
            handle,
            within: None,
            origin: IVec2::ZERO,
            size: size.map(|length| length.max(1)),
            wanted_size: None,
            sampling: Sampling::Multi(1),
            pointer: Vec2::ZERO,
            cursor: None,
            modifiers: Modifiers::default(),
            key_place: None,
            clock,
            menus: Vec::new(),
            openings: Vec::new(),
            is_stale: true,
            is_hidden: false,
            is_closing: false,
        }
    }

    /// The width and height in pixels, each at least 1.
    #[doc(alias = "glutGet", alias = "GLUT_WINDOW_WIDTH", alias = "GLUT_WINDOW_HEIGHT")]
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Pixels for each logical point: 2 on a typical HiDPI display.
    pub fn scale_factor(&self) -> f32 {
        self.native.scale_factor()
    }

    /// Where the pointer last was, in pixels from the top left corner.
    pub fn pointer(&self) -> Vec2 {
        self.pointer
    }

    /// The modifier keys that are down.
    #[doc(alias = "glutGetModifiers")]
    pub fn modifiers(&self) -> Modifiers {
        self.modifiers
    }

    /// While a key's event is handled, the key that a US keyboard has in its place. Use it for WASD.
    pub fn key_by_place(&self, key: Key) -> Key {
        self.key_place.filter(|_| matches!(key, Key::Char(_))).map_or(key, Key::Char)
    }

    /// While a key's event is handled, the key to look up in a table of Latin shortcuts: itself, or for a letter of
    /// another alphabet the one [in its place](Self::key_by_place). `None` for a combination such as Ctrl+C.
    pub fn shortcut(&self, key: Key) -> Option<Key> {
        let key = self.latin(key);
        let (Key::Char(latin), Modifiers { control, alt, logo, .. }) = (key, self.modifiers) else { return Some(key) };
        // A Mac types brackets with Alt in many layouts.
        (!(control || logo || (alt && latin.is_alphanumeric()))).then_some(key)
    }

    /// As [`shortcut`](Self::shortcut), whatever modifiers are down.
    pub(crate) fn latin(&self, key: Key) -> Key {
        if let Key::Char(typed) = key { Key::Char(keyboard::latin(typed, self.key_place)) } else { key }
    }

    /// Asks for a new frame. Call it from [`App::draw`](super::App::draw) to animate.
    #[doc(alias = "glutPostRedisplay")]
    pub fn redraw(&mut self) {
        self.is_stale = true;
        self.native.request_redraw();
    }

    /// Asks for a new [`App::overlay`](super::App::overlay) over the picture that is there.
    pub fn redraw_overlay(&mut self) {
        self.native.request_redraw();
    }

    /// Sets the anti-aliasing of the frames after this one.
    pub fn set_sampling(&mut self, sampling: Sampling) {
        self.sampling = sampling;
    }

    /// A way for other threads to wake the program.
    pub fn waker(&self) -> Waker {
        self.waker.clone()
    }

    /// Sets the title. Setting the one that it has costs nothing.
    #[doc(alias = "glutSetWindowTitle")]
    pub fn set_title(&mut self, title: &str) {
        self.native.set_title(title);
    }

    /// Whether the window fills the screen.
    pub fn is_fullscreen(&self) -> bool {
        self.native.is_fullscreen()
    }

    /// Fills the screen, or stops doing so.
    #[doc(
        alias = "glutFullScreen",
        alias = "glutGameModeString",
        alias = "glutEnterGameMode",
        alias = "glutLeaveGameMode"
    )]
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        self.native.set_fullscreen(fullscreen);
    }

    /// Closes the window and its sub-windows. If it is the first, all others close too and [`run`](super::run) returns.
    #[doc(alias = "glutLeaveMainLoop", alias = "glutDestroyWindow")]
    pub fn close(&mut self) {
        self.is_closing = true;
    }
}

/// Sends [`Event::Woken`] to each of the program's windows, from any thread.
#[derive(Clone, Debug)]
pub struct Waker(pub(super) platform::Bell);

impl Waker {
    /// Wakes the program, if it is still running.
    pub fn wake(&self) {
        self.0.wake();
    }
}
