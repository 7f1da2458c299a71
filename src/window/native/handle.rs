//! What is asked of a native window.

use std::cell::{Cell, RefCell};
use std::ffi::c_ulong;
use std::rc::Rc;

use glam::Vec2;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event_loop::EventLoopProxy;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::{CursorIcon, Fullscreen, WindowLevel};

type Geometry = ([i32; 2], [u32; 2]);

/// A shared reference to a winit window.
#[derive(Clone)]
pub struct Handle {
    pub(super) window: Rc<winit::window::Window>,
    /// The one that was last set, by the window or any sub-window.
    title: Rc<RefCell<String>>,
    /// While it is stretched over the screen, the position and the size that it had.
    unstretched: Rc<Cell<Option<Geometry>>>,
}

impl Handle {
    pub(super) fn new(window: Rc<winit::window::Window>, title: String) -> Self {
        Self { window, title: Rc::new(RefCell::new(title)), unstretched: Rc::default() }
    }

    pub fn scale_factor(&self) -> f32 {
        self.window.scale_factor() as f32
    }

    pub fn request_redraw(&self) {
        self.window.request_redraw();
    }

    /// Programs set it in every frame, and each change has the desktop draw its title bar and task bar again.
    pub fn set_title(&self, title: &str) {
        if *self.title.borrow() != title {
            self.title.replace(title.into());
            self.window.set_title(title);
        }
    }

    pub fn is_fullscreen(&self) -> bool {
        self.window.fullscreen().is_some()
    }

    pub fn set_fullscreen(&self, fullscreen: bool) {
        self.window.set_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None)));
    }

    /// Fills an X11 screen that has no window manager to do so, or undoes that.
    pub fn set_stretched(&self, is_stretched: bool) {
        let last = self.unstretched.take();
        let wanted = if is_stretched && self.x11_id().is_some() {
            self.unstretched.set(last.or_else(|| Some((self.position(), self.window.inner_size().into()))));
            let screen = self.window.current_monitor().filter(|screen| screen.size().width > 0);
            screen.map(|screen| (screen.position().into(), screen.size().into()))
        } else {
            last
        };
        if let Some((position, [width, height])) = wanted {
            self.set_position(position);
            self.set_size(width, height);
        }
    }

    pub fn position(&self) -> [i32; 2] {
        self.window.outer_position().map_or([0, 0], Into::into)
    }

    pub fn set_position(&self, position: [i32; 2]) {
        self.window.set_outer_position(PhysicalPosition::<i32>::from(position));
    }

    /// Gives the new size if no event will.
    pub fn set_size(&self, width: u32, height: u32) -> Option<[u32; 2]> {
        self.window.request_inner_size(PhysicalSize::new(width, height)).map(Into::into)
    }

    pub fn screen_size(&self) -> [u32; 2] {
        self.window.current_monitor().map_or([0, 0], |screen| screen.size().into())
    }

    pub fn set_visible(&self, is_visible: bool) {
        self.window.set_visible(is_visible);
    }

    /// A list that the program still holds keeps the window's context, and so the window, in being.
    pub fn close(&self) {
        self.set_visible(false);
    }

    pub fn minimize(&self) {
        self.window.set_minimized(true);
    }

    pub fn restack(&self, is_raised: bool) {
        #[cfg(all(unix, not(target_vendor = "apple")))]
        if let Some((window, server)) = self.x11_id().and_then(|id| Some((id, super::x11::Server::shared()?))) {
            return server.restack(window, is_raised);
        }
        self.window.set_window_level(if is_raised { WindowLevel::AlwaysOnTop } else { WindowLevel::AlwaysOnBottom });
        self.window.set_window_level(WindowLevel::Normal);
    }

    /// The corners of the screen, from the window's own, where a pop-up window does not take the focus.
    pub fn room_for_popups(&self) -> Option<[Vec2; 2]> {
        let screen = self.x11_id().and_then(|_| self.window.current_monitor())?;
        let corner = Vec2::from_array(screen.position().into()) - self.inner_position();
        Some([corner, corner + Vec2::from_array(screen.size().into())])
    }

    pub(super) fn inner_position(&self) -> Vec2 {
        self.window.inner_position().map_or(Vec2::ZERO, |position| Vec2::from_array(position.into()))
    }

    pub(super) fn x11_id(&self) -> Option<c_ulong> {
        match self.window.window_handle().ok()?.as_raw() {
            RawWindowHandle::Xlib(handle) => Some(handle.window),
            _ => None,
        }
    }

    pub fn set_cursor(&self, name: &str) {
        let icon = name.parse::<CursorIcon>();
        self.window.set_cursor_visible(icon.is_ok());
        self.window.set_cursor(icon.unwrap_or_default());
    }

    pub fn allow_text_input(&self, is_allowed: bool) {
        self.window.set_ime_allowed(is_allowed);
    }

    pub fn place_text_input(&self, x: f32, y: f32, width: f32, height: f32) {
        self.window.set_ime_cursor_area(PhysicalPosition::new(x, y), PhysicalSize::new(width, height));
    }

    pub fn warp_pointer(&self, to: Vec2) -> bool {
        self.window.set_cursor_position(PhysicalPosition::new(to.x, to.y)).is_ok()
    }
}

/// Wakes the event loop from any thread.
#[derive(Clone, Debug)]
pub struct WakeSender(pub(super) EventLoopProxy<()>);

impl WakeSender {
    pub fn wake(&self) {
        let _ = self.0.send_event(());
    }
}
