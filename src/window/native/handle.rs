//! What is asked of a native window.

use std::rc::Rc;

use glam::Vec2;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::window::{CursorIcon, Fullscreen};

pub struct Handle(pub(super) Rc<winit::window::Window>);

impl Handle {
    pub fn scale_factor(&self) -> f32 {
        self.0.scale_factor() as f32
    }

    pub fn request_redraw(&self) {
        self.0.request_redraw();
    }

    pub fn set_title(&self, title: &str) {
        self.0.set_title(title);
    }

    pub fn is_fullscreen(&self) -> bool {
        self.0.fullscreen().is_some()
    }

    pub fn set_fullscreen(&self, fullscreen: bool) {
        self.0.set_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None)));
    }

    pub fn position(&self) -> [i32; 2] {
        self.0.outer_position().map_or([0, 0], Into::into)
    }

    pub fn set_position(&self, position: [i32; 2]) {
        self.0.set_outer_position(PhysicalPosition::<i32>::from(position));
    }

    /// Gives the new size if no event will.
    pub fn set_size(&self, width: u32, height: u32) -> Option<[u32; 2]> {
        self.0.request_inner_size(PhysicalSize::new(width, height)).map(Into::into)
    }

    pub fn screen_size(&self) -> [u32; 2] {
        self.0.current_monitor().map_or([0, 0], |screen| screen.size().into())
    }

    pub fn set_visible(&self, is_visible: bool) {
        self.0.set_visible(is_visible);
    }

    /// A list that the program still holds keeps the window's context, and so the window, in being.
    pub fn close(&self) {
        self.set_visible(false);
    }

    pub fn minimize(&self) {
        self.0.set_minimized(true);
    }

    pub fn set_cursor(&self, name: &str) {
        let icon = name.parse::<CursorIcon>();
        self.0.set_cursor_visible(icon.is_ok());
        self.0.set_cursor(icon.unwrap_or_default());
    }

    pub fn warp_pointer(&self, to: Vec2) -> bool {
        self.0.set_cursor_position(PhysicalPosition::new(to.x, to.y)).is_ok()
    }
}
