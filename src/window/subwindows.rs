//! Opening further windows and sub-windows.

use super::app::{AppFactory, Placement, WindowRequest, boxed};
use super::{App, AppResult, Options, Window, WindowHandle};
use crate::legacy::Context;

impl Window {
    /// A way for other windows' programs to reach this one.
    #[doc(alias = "glutGetWindow")]
    pub fn handle(&self) -> WindowHandle {
        self.handle.clone()
    }

    /// Opens another window, or in a browser a canvas, once the present callback has returned.
    ///
    /// It has its own program and its own [`Context`], and so its own lists and textures. A worker cannot open one.
    pub fn open<A: App + 'static>(
        &mut self,
        options: &Options,
        create: impl FnOnce(&mut Context, &mut Window) -> AppResult<A> + 'static,
    ) -> WindowHandle {
        self.ask_for(Placement::Own(options.clone()), boxed(create))
    }

    /// As [`open`](Self::open), for a rectangle of this window, in pixels from its top left corner.
    ///
    /// A sub-window gets the pointer's events and the keys while the pointer is over it. Its title and full screen
    /// are those of the window that it is in.
    #[doc(alias = "glutCreateSubWindow")]
    pub fn open_sub<A: App + 'static>(
        &mut self,
        position: [i32; 2],
        size: [u32; 2],
        create: impl FnOnce(&mut Context, &mut Window) -> AppResult<A> + 'static,
    ) -> WindowHandle {
        self.ask_for(Placement::Inside { position, size }, boxed(create))
    }

    fn ask_for(&mut self, placement: Placement, create: AppFactory<'static, 'static>) -> WindowHandle {
        let handle = WindowHandle::new();
        self.window_requests.push(WindowRequest { handle: handle.clone(), placement, create });
        handle
    }
}
