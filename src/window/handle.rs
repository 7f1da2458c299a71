//! What a program can ask of its window.

use std::time::Duration;

use glam::Vec2;
use web_time::Instant;

use super::{Key, Modifiers, MouseButton, Sampling, Waker, Window, keyboard};

impl Window {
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
        self.input.pointer
    }

    /// The mouse button that went down last, of those that are held. It tells a drag from a passive motion.
    #[doc(alias = "glutMotionFunc", alias = "glutPassiveMotionFunc")]
    pub fn button(&self) -> Option<MouseButton> {
        self.input.button
    }

    /// Whether the pointer is a finger on a touch screen.
    pub fn is_touch(&self) -> bool {
        self.input.is_touch
    }

    /// Says that the user is typing in a field between these two corners, in pixels, or with `None` in no field.
    ///
    /// Only then do an input method and a phone's keyboard open, beside the field. Saying the same again costs nothing.
    pub fn set_text_input(&mut self, field: Option<[Vec2; 2]>) {
        let last = std::mem::replace(&mut self.text_input, field);
        if last.is_some() != field.is_some() {
            self.native.allow_text_input(field.is_some());
        }
        if let Some([from, to]) = field.filter(|_| field != last) {
            let (corner, size) = (from + self.origin.as_vec2(), to - from);
            self.native.place_text_input(corner.x, corner.y, size.x, size.y);
        }
    }

    /// While a key's event is handled, the character that GLUT's keyboard callback would get, if any.
    ///
    /// That is a capital with Shift, a control code with Ctrl, and the ASCII of Escape, Enter, Tab, Backspace and Delete.
    #[doc(alias = "glutKeyboardFunc")]
    pub fn character(&self, key: Key) -> Option<char> {
        let key = if let Key::Char(_) = key { self.input.typed.map_or(key, Key::Char) } else { key };
        keyboard::character(key, self.input.modifiers.control)
    }

    /// Chooses whether a key that is held goes down again and again, as it does at first.
    #[doc(alias = "glutIgnoreKeyRepeat", alias = "glutSetKeyRepeat")]
    pub fn set_key_repeat(&mut self, repeats: bool) {
        self.repeats_keys = repeats;
    }

    /// The modifier keys that are down.
    #[doc(alias = "glutGetModifiers")]
    pub fn modifiers(&self) -> Modifiers {
        self.input.modifiers
    }

    /// While a key's event is handled, the key that a US keyboard has in its place. Use it for WASD.
    pub fn key_by_place(&self, key: Key) -> Key {
        self.input.key_place.filter(|_| matches!(key, Key::Char(_))).map_or(key, Key::Char)
    }

    /// While a key's event is handled, the key to look up in a table of Latin shortcuts: itself, or for a letter of
    /// another alphabet the one [in its place](Self::key_by_place). `None` for a combination such as Ctrl+C.
    pub fn shortcut(&self, key: Key) -> Option<Key> {
        let key = self.latin(key);
        let (Key::Char(latin), Modifiers { control, alt, logo, .. }) = (key, self.input.modifiers) else {
            return Some(key);
        };
        // A Mac types brackets with Alt in many layouts.
        (!(control || logo || (alt && latin.is_alphanumeric()))).then_some(key)
    }

    /// As [`shortcut`](Self::shortcut), whatever modifiers are down.
    pub(crate) fn latin(&self, key: Key) -> Key {
        if let Key::Char(typed) = key { Key::Char(keyboard::latin(typed, self.input.key_place)) } else { key }
    }

    /// Asks for a new frame. Call it from [`App::draw`](super::App::draw) to animate.
    #[doc(alias = "glutPostRedisplay")]
    pub fn redraw(&mut self) {
        self.is_stale = true;
        if self.shared.queue.is_none() {
            self.native.request_redraw();
        }
    }

    /// Asks for a new [`App::overlay`](super::App::overlay) over the picture that is there.
    pub fn redraw_overlay(&mut self) {
        match self.shared.queue {
            Some(_) => self.needs_showing = true,
            None => self.native.request_redraw(),
        }
    }

    /// Sets the anti-aliasing of the frames after this one.
    pub fn set_sampling(&mut self, sampling: Sampling) {
        self.sampling = sampling;
    }

    /// A way for other threads to wake the program.
    pub fn waker(&self) -> Waker {
        self.shared.waker.clone()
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
        if self.settings.is_glut {
            self.native.set_stretched(fullscreen);
        }
    }

    /// Closes the window and its sub-windows. If it is the first of [`run`](super::run), all others close too and that returns.
    #[doc(alias = "glutLeaveMainLoop", alias = "glutDestroyWindow")]
    pub fn close(&mut self) {
        self.is_closing = true;
    }

    /// The time since the program's first window opened.
    #[doc(alias = "GLUT_ELAPSED_TIME")]
    pub fn elapsed(&self) -> Duration {
        self.shared.started.elapsed()
    }

    /// Asks for an [`Event::Woken`](super::Event::Woken) after a delay, unless one is due sooner.
    pub fn wake_after(&mut self, delay: Duration) {
        self.clock.alarm = self.clock.alarm.into_iter().chain(Instant::now().checked_add(delay)).min();
    }

    /// Asks for an [`Event::Timer`](super::Event::Timer) with this value after a delay. Each call gives an event of its own.
    #[doc(alias = "glutTimerFunc")]
    pub fn timer(&mut self, delay: Duration, value: i32) {
        if let Some(due) = Instant::now().checked_add(delay) {
            self.clock.add(due, value);
        }
    }

    /// While this is on the program never sleeps, and gets [`Event::Idle`](super::Event::Idle) instead.
    #[doc(alias = "glutIdleFunc")]
    pub fn set_idle(&mut self, is_on: bool) {
        self.clock.is_idling = is_on;
    }
}
