//! Further windows and sub-windows, and how one window's program reaches another window.

use std::cell::RefCell;
use std::rc::Rc;

use super::{App, AppResult, Options, Window};
use crate::legacy::Context;

type Wish = Box<dyn FnOnce(&mut Window)>;
pub(super) type Create<'a, 'f> = Box<dyn FnOnce(&mut Context, &mut Window) -> AppResult<Box<dyn App + 'a>> + 'f>;

/// Names a window, for the programs in the others.
#[derive(Clone)]
pub struct WindowHandle(Rc<RefCell<Option<Vec<Wish>>>>);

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
        if let Some(wishes) = &mut *self.0.borrow_mut() {
            wishes.push(Box::new(change));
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

    pub(super) fn take_wishes(&self) -> Vec<Wish> {
        self.0.borrow_mut().as_mut().map(std::mem::take).unwrap_or_default()
    }

    pub(super) fn has_wishes(&self) -> bool {
        self.0.borrow().as_ref().is_some_and(|wishes| !wishes.is_empty())
    }

    pub(super) fn end(&self) {
        self.0.take();
    }
}

/// A window that has been asked for.
pub(super) struct Opening {
    pub handle: WindowHandle,
    pub site: Site,
    pub create: Create<'static, 'static>,
}

pub(super) enum Site {
    Own(Options),
    Inside { position: [i32; 2], size: [u32; 2] },
}

pub(super) fn boxed<'a, 'f, A: App + 'a>(
    create: impl FnOnce(&mut Context, &mut Window) -> AppResult<A> + 'f,
) -> Create<'a, 'f> {
    Box::new(|gl, window| Ok(Box::new(create(gl, window)?)))
}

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
        self.ask_for(Site::Own(options.clone()), boxed(create))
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
        self.ask_for(Site::Inside { position, size }, boxed(create))
    }

    fn ask_for(&mut self, site: Site, create: Create<'static, 'static>) -> WindowHandle {
        let handle = WindowHandle::new();
        self.openings.push(Opening { handle: handle.clone(), site, create });
        handle
    }
}
