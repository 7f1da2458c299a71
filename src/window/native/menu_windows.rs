//! Windows for the panels of a menu that do not fit in its own.

use glam::Vec2;
use winit::window::WindowId;

use super::Handle;
use super::window::NativeWindow;
use crate::legacy::Context;
use crate::window::app::Modal;
use crate::window::{Error, Options};

/// Each is kept for the next menu, as a context is slow to make.
#[derive(Default)]
pub struct MenuWindows(Vec<MenuWindow>);

struct MenuWindow {
    gl: Context,
    native: NativeWindow,
    /// While it shows, its corners from that of the menu's window.
    view: Option<[Vec2; 2]>,
}

impl MenuWindows {
    /// Shows the detached panels of a window's menu, and hides all others.
    pub(in crate::window) fn show(
        &mut self,
        owner: &Handle,
        menu: Option<&dyn Modal>,
        open: impl Fn(&Options) -> Result<NativeWindow, Error>,
    ) -> Result<(), Error> {
        let views = menu.map(Modal::detached).unwrap_or_default();
        while self.0.len() < views.len() {
            let mut native = open(&Options::popup())?;
            native.set_vsync(false);
            self.0.push(MenuWindow { gl: Context::new(native.device.clone()), native, view: None });
        }
        for (index, window) in self.0.iter_mut().enumerate() {
            let (handle, view) = (window.native.handle(), views.get(index).copied());
            if std::mem::replace(&mut window.view, view) != view {
                if let Some([from, to]) = view {
                    handle.set_position((owner.inner_position() + from).as_ivec2().into());
                    handle.set_size((to.x - from.x) as u32, (to.y - from.y) as u32);
                }
                handle.set_visible(view.is_some());
                window.native.resize();
            }
            if let Some((menu, view)) = menu.zip(view) {
                menu.draw(&mut window.gl, view)?;
                window.native.swap()?;
            }
        }
        Ok(())
    }

    /// Where one of them lies, from the corner of the menu's window.
    pub(super) fn corner_of(&self, id: WindowId) -> Option<Vec2> {
        Some(self.0.iter().find(|window| window.native.handle().window.id() == id)?.view?[0])
    }
}
