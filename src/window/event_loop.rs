//! Windows for a program that keeps the loop for itself.

use std::collections::VecDeque;
use std::time::Duration;

use web_time::Instant;

use super::app::Shared;
use super::pane::Pane;
use super::platform::Pump;
use super::queue::Queue;
use super::windows::Windows;
use super::{Error, Event, Options, Window, WindowHandle};
use crate::legacy::Context;

/// Windows that can be opened, drawn in and swapped at any time, and whose events the program asks for.
///
/// This is GLUT's way. A process can have one such loop or one call of [`run`](super::run), on the main thread.
///
/// In a page nothing can wait, so [`pump`](Self::pump) returns at once. There a program leaves the browser to itself for
/// the time that [`prepare_to_wait`](Self::prepare_to_wait) gives, or until the function of `on_input` is called.
///
/// ```no_run
/// use wavelist::legacy::Buffers;
/// use wavelist::window::{Event, EventLoop, Options};
///
/// let mut windows = EventLoop::new()?;
/// let window = windows.open(&Options::glut().title("Blue"))?;
/// windows.gl(&window)?.clear_color([0.0, 0.0, 1.0, 1.0]);
/// while window.is_open() {
///     windows.pump(None)?;
///     while let Some((from, event)) = windows.next_event() {
///         if event == Event::CloseRequested {
///             windows.close(&from);
///         }
///     }
///     while let Some(stale) = windows.next_redraw() {
///         windows.gl(&stale)?.clear(Buffers::COLOR);
///         windows.swap_buffers(&stale)?;
///     }
/// }
/// # Ok::<(), wavelist::window::Error>(())
/// ```
pub struct EventLoop {
    // GL objects must go while the connection to the display is still open, so this is first.
    windows: Windows<'static>,
    pump: Pump,
    queue: Queue<WindowHandle>,
    /// The window whose context may have blocks pending.
    current: Option<WindowHandle>,
    /// The windows that have not had their turn to be drawn since the last pump.
    undrawn: VecDeque<WindowHandle>,
}

impl EventLoop {
    /// Connects to the window system.
    #[doc(alias = "glutInit")]
    pub fn new() -> Result<Self, Error> {
        let (pump, queue) = (Pump::new()?, Queue::default());
        let windows = Windows::new(Shared { waker: pump.waker(), started: Instant::now(), queue: Some(queue.clone()) });
        Ok(Self { windows, pump, queue, current: None, undrawn: VecDeque::new() })
    }

    /// The size of the main screen in pixels, or zero if that is unknown.
    pub fn screen_size(&mut self) -> Result<[u32; 2], Error> {
        self.draw_pending()?;
        self.pump.turn(&mut self.windows, Some(Duration::ZERO), |_, system| Ok(system.screen_size()))
    }

    /// Opens a window, with a context of its own.
    #[doc(alias = "glutCreateWindow")]
    pub fn open(&mut self, options: &Options) -> Result<WindowHandle, Error> {
        self.draw_pending()?;
        let handle = WindowHandle::new();
        self.pump.turn(&mut self.windows, Some(Duration::ZERO), |windows, system| {
            windows.add(system.open(options)?, options, handle.clone(), None)
        })?;
        Ok(handle)
    }

    /// Opens a sub-window, with a context of its own. The size and position of the options are in its parent's pixels.
    #[doc(alias = "glutCreateSubWindow")]
    pub fn open_sub(&mut self, parent: &WindowHandle, options: &Options) -> Result<WindowHandle, Error> {
        self.draw_pending()?;
        let (top_level, parent) = self.windows.locate(parent).ok_or(Error::Closed)?;
        let (handle, position) = (WindowHandle::new(), options.position.unwrap_or_default());
        top_level.open_sub(parent, handle.clone(), position, options.size_on(None), options.settings, None)?;
        Ok(handle)
    }

    /// Closes a window and its sub-windows at once.
    #[doc(alias = "glutDestroyWindow")]
    pub fn close(&mut self, window: &WindowHandle) {
        // Only a picture that cannot be made fails this, and then nothing is pending.
        let _ = self.draw_pending();
        match self.windows.locate(window) {
            Some((_, 0)) => self.windows.close(|top_level| top_level.window().handle == *window),
            Some((top_level, pane)) => top_level.close_sub(pane),
            None => {}
        }
    }

    /// A window, unless it has closed.
    pub fn window(&mut self, window: &WindowHandle) -> Option<&mut Window> {
        self.pane(window).map(|pane| &mut pane.window)
    }

    /// A window's context, which stays at one address for as long as the window is open.
    #[doc(alias = "glutSetWindow")]
    pub fn gl(&mut self, window: &WindowHandle) -> Result<&mut Context, Error> {
        self.draw_pending()?;
        self.current = Some(window.clone());
        self.pane(window).ok_or(Error::Closed)?.bind()
    }

    /// Shows what has been drawn in a window's back buffer, or in its only one.
    #[doc(alias = "glutSwapBuffers")]
    pub fn swap_buffers(&mut self, window: &WindowHandle) -> Result<(), Error> {
        self.draw_pending()?;
        let Some((top_level, pane)) = self.windows.locate(window) else { return Ok(()) };
        let gl = top_level.panes[pane].bind()?;
        // Until a frame has to be kept, the back buffer is shown with no copy to a front.
        if gl.target().is_some_and(|target| target.has_front.get()) {
            gl.swap_buffers();
        }
        gl.end_frame();
        top_level.platform_window.set_vsync(gl.visual().is_double_buffered);
        top_level.present()
    }

    /// Shows what has been drawn in the front buffer of any window. Each [`pump`](Self::pump) begins with this.
    #[doc(alias = "glFlush")]
    pub fn show_front(&mut self) -> Result<(), Error> {
        self.draw_pending()?;
        for top_level in &mut self.windows.top_levels {
            let has_changed = |pane: &Pane| match pane.has_app() {
                true => pane.window.needs_showing || (pane.window.is_stale && pane.is_visible),
                false => pane.is_front_new(),
            };
            if top_level.panes.iter().any(has_changed) || top_level.needs_showing() {
                // A program may flush many times in a frame.
                top_level.platform_window.set_vsync(top_level.panes[0].has_app());
                top_level.present()?;
            }
        }
        Ok(())
    }

    /// Takes in what has happened, for [`next_event`](Self::next_event) and [`next_redraw`](Self::next_redraw).
    ///
    /// If nothing has, it waits for at most `timeout`, or with `None` for as long as it takes.
    #[doc(alias = "glutMainLoopEvent")]
    pub fn pump(&mut self, timeout: Option<Duration>) -> Result<(), Error> {
        let timeout = self.prepare_to_wait(timeout)?;
        self.pump.turn(&mut self.windows, timeout, |windows, system| windows.step(|options| system.open(options)))?;
        self.undrawn = self.panes().map(|pane| pane.window.handle()).collect();
        Ok(())
    }

    /// The first half of a [`pump`](Self::pump): does what has been asked of the windows, and gives how long it would wait.
    pub fn prepare_to_wait(&mut self, timeout: Option<Duration>) -> Result<Option<Duration>, Error> {
        self.draw_pending()?;
        for top_level in &mut self.windows.top_levels {
            top_level.apply_requests()?;
        }
        self.show_front()?;
        let now = Instant::now();
        let is_busy = !self.queue.borrow().is_empty() || self.panes().any(Pane::wants_redraw);
        #[cfg(target_family = "wasm")]
        let is_busy = is_busy || self.pump.has_input();
        let due = if is_busy { Some(now) } else { self.windows.next_due(now) };
        Ok(timeout.into_iter().chain(due.map(|due| due.saturating_duration_since(now))).min())
    }

    /// Has the page call a function whenever there is input for the next pump.
    #[cfg(target_family = "wasm")]
    pub fn on_input(&mut self, listener: fn()) {
        self.pump.on_input(listener);
    }

    /// The next event, and the window that it is for, whose pointer and keys are then as they were at the time.
    pub fn next_event(&mut self) -> Option<(WindowHandle, Event)> {
        loop {
            let (handle, event, input) = self.queue.borrow_mut().pop_front()?;
            if let Some(window) = self.window(&handle) {
                window.input = input;
                return Some((handle, event));
            }
        }
    }

    /// The next window that needs a frame. Each comes at most once after a pump, and a parent before its sub-windows.
    #[doc(alias = "glutDisplayFunc")]
    pub fn next_redraw(&mut self) -> Option<WindowHandle> {
        loop {
            let handle = self.undrawn.pop_front()?;
            if let Some(pane) = self.pane(&handle).filter(|pane| pane.wants_redraw()) {
                pane.window.is_stale = false;
                return Some(handle);
            }
        }
    }

    fn pane(&mut self, window: &WindowHandle) -> Option<&mut Pane<'static>> {
        self.windows.locate(window).map(|(top_level, pane)| &mut top_level.panes[pane])
    }

    fn panes(&self) -> impl Iterator<Item = &Pane<'static>> {
        self.windows.top_levels.iter().flat_map(|top_level| &top_level.panes)
    }

    /// Sub-windows share a driver's context, so what is pending must be drawn before another picture is bound.
    fn draw_pending(&mut self) -> Result<(), Error> {
        if let Some(pane) = self.current.take().and_then(|current| self.pane(&current)) {
            pane.bind()?;
        }
        Ok(())
    }
}
