//! Where a window is, how large, and whether it shows; and its pointer.

use glam::{IVec2, Vec2};

use super::app::Level;
use super::{Cursor, Window};

impl Window {
    /// Its top left corner in pixels: in its parent for a sub-window, and else on the screen, or zero if that is unknown.
    #[doc(alias = "GLUT_WINDOW_X", alias = "GLUT_WINDOW_Y")]
    pub fn position(&self) -> [i32; 2] {
        self.within.as_ref().map_or_else(|| self.native.position(), |&(_, place)| place.into())
    }

    /// Moves it. Wayland and browsers move only sub-windows.
    #[doc(alias = "glutPositionWindow")]
    pub fn set_position(&mut self, position: [i32; 2]) {
        match &mut self.within {
            Some((_, place)) => *place = IVec2::from(position),
            None => self.native.set_position(position),
        }
        self.redraw_overlay();
    }

    /// Asks for a size in physical pixels, which also ends full screen. [`Event::Resized`](super::Event::Resized) says when it has it.
    #[doc(alias = "glutReshapeWindow")]
    pub fn set_size(&mut self, size: [u32; 2]) {
        let size @ [width, height] = size.map(|length| length.max(1));
        if self.within.is_some() {
            self.wanted_size = Some(size);
            return;
        }
        if self.is_fullscreen() {
            self.set_fullscreen(false);
        }
        self.wanted_size = self.native.set_size(width, height);
    }

    /// As [`set_size`](Self::set_size), in the logical pixels of [`Options::size`](super::Options::size).
    #[doc(alias = "glutReshapeWindow")]
    pub fn set_logical_size(&mut self, size: [u32; 2]) {
        self.set_size(size.map(|length| (length as f32 * self.scale_factor()).round() as u32));
    }

    /// The size of its screen in pixels, or zero if that is unknown.
    #[doc(alias = "GLUT_SCREEN_WIDTH", alias = "GLUT_SCREEN_HEIGHT")]
    pub fn screen_size(&self) -> [u32; 2] {
        self.native.screen_size()
    }

    /// Shows or hides it, with its sub-windows. Wayland hides only sub-windows, and a window there just stops drawing.
    #[doc(alias = "glutShowWindow", alias = "glutHideWindow")]
    pub fn set_visible(&mut self, is_visible: bool) {
        self.is_hidden = !is_visible;
        if self.within.is_none() {
            self.native.set_visible(is_visible);
        }
        self.redraw_overlay();
    }

    /// Puts it above its siblings. Wayland and browsers do so only for a sub-window.
    #[doc(alias = "glutPopWindow")]
    pub fn raise(&mut self) {
        self.set_level(Level::Top);
    }

    /// Puts it below its siblings. Wayland and browsers do so only for a sub-window.
    #[doc(alias = "glutPushWindow")]
    pub fn lower(&mut self) {
        self.set_level(Level::Bottom);
    }

    fn set_level(&mut self, level: Level) {
        match self.within {
            Some(_) => self.wanted_level = Some(level),
            None => self.native.restack(level == Level::Top),
        }
        self.redraw_overlay();
    }

    /// Minimises it, except in a browser.
    #[doc(alias = "glutIconifyWindow")]
    pub fn minimize(&mut self) {
        self.native.minimize();
    }

    /// Sets the pointer's shape over it. With `None` it is the parent's.
    #[doc(alias = "glutSetCursor", alias = "GLUT_CURSOR_INHERIT")]
    pub fn set_cursor(&mut self, cursor: impl Into<Option<Cursor>>) {
        self.cursor = cursor.into();
    }

    /// Moves the pointer to a pixel of the window, and says whether it could. Wayland and browsers do not allow it.
    #[doc(alias = "glutWarpPointer")]
    pub fn warp_pointer(&mut self, to: impl Into<Vec2>) -> bool {
        self.native.warp_pointer(to.into() + self.origin.as_vec2())
    }
}
