//! A native window or a canvas, with the panes in it. Each platform's loop feeds it.

use std::iter::successors;
use std::ops::Range;

use glam::{IVec2, UVec2, Vec2};
use web_time::Instant;

use super::app::{AppFactory, Level, Modal, Placement, Shared, WindowRequest, shortened};
use super::options::Settings;
use super::pane::Pane;
use super::platform::PlatformWindow;
use super::queue::InputState;
use super::touch::TouchTracker;
use super::{Cursor, Error, Event, Key, Modifiers, MouseButton, Options, Window, WindowHandle};
use crate::legacy::Context;

/// A key that is down.
pub(super) struct HeldKey {
    pub key: Key,
    /// Shift may change its meaning before it comes up, but not this.
    pub place: Option<char>,
    pub window: WindowHandle,
}

/// A top-level window, with the state of its input.
pub(super) struct TopLevel<'a> {
    /// The window's own, and then each sub-window somewhere after its parent. Later ones cover earlier ones.
    pub panes: Vec<Pane<'a>>,
    /// The open menu, and whose it is.
    pub menu: Option<(WindowHandle, Box<dyn Modal>)>,
    /// Menus are drawn with state of their own.
    menu_gl: Option<Context>,
    #[cfg(not(target_family = "wasm"))]
    pub menu_windows: super::platform::MenuWindows,
    pub platform_window: PlatformWindow,
    /// Further windows that its programs have asked for.
    pub window_requests: Vec<(WindowHandle, Options, AppFactory<'static, 'static>)>,
    pub touches: TouchTracker,
    pub input: InputState,
    pub pointed: Option<WindowHandle>,
    /// A drag has taken the pointer out of the window.
    pub has_left: bool,
    /// The next motion only says where the pointer came in, which is no motion to GLUT.
    pub is_entering: bool,
    pub held: Vec<MouseButton>,
    pub keys_down: Vec<HeldKey>,
    pub is_covered: bool,
    pub is_minimized: bool,
    /// It has a new size, and has not been swapped since.
    is_resized: bool,
    cursor: Cursor,
}

impl<'a> TopLevel<'a> {
    pub fn start(
        platform_window: PlatformWindow,
        options: &Options,
        shared: Shared,
        handle: WindowHandle,
        create: Option<AppFactory<'a, '_>>,
    ) -> Result<Self, Error> {
        let window = Window::new(platform_window.handle(), shared, handle, options.settings, platform_window.size());
        platform_window.resize();
        Ok(Self {
            panes: vec![Pane::start(&platform_window.device, window, create)?],
            menu: None,
            menu_gl: None,
            #[cfg(not(target_family = "wasm"))]
            menu_windows: Default::default(),
            platform_window,
            window_requests: Vec::new(),
            touches: TouchTracker::default(),
            input: InputState::default(),
            pointed: None,
            has_left: false,
            is_entering: false,
            held: Vec::new(),
            keys_down: Vec::new(),
            is_covered: false,
            is_minimized: false,
            is_resized: false,
            cursor: Cursor::Arrow,
        })
    }

    pub fn window(&mut self) -> &mut Window {
        &mut self.panes[0].window
    }

    pub fn set_modifiers(&mut self, modifiers: Modifiers) {
        self.input.modifiers = modifiers;
        for pane in self.panes.iter_mut() {
            pane.window.input.modifiers = modifiers;
        }
    }

    pub fn resize(&mut self, size: [u32; 2]) -> Result<(), Error> {
        // A minimised window has no size, and keeps its picture.
        self.is_minimized = size.contains(&0);
        if self.is_minimized {
            return Ok(());
        }
        if size != self.window().size {
            self.close_menu()?;
            self.platform_window.resize();
            self.is_resized = true;
        }
        self.panes[0].resize(size)
    }

    /// Sends each pane what is due by now.
    pub fn fire_timers(&mut self, now: Instant) -> Result<(), Error> {
        if let Some(press) = self.touches.take_due(now) {
            self.send(press)?;
        }
        for pane in &mut self.panes {
            for event in pane.window.clock.take_due(now) {
                pane.send(event)?;
            }
            if pane.window.clock.is_idling {
                pane.send(Event::Idle)?;
            }
        }
        Ok(())
    }

    /// When it next has work, if nothing happens before.
    pub fn next_due(&self, now: Instant) -> Option<Instant> {
        let due = |window: &Window| {
            let has_asked = window.handle.has_requests()
                || window.wanted_size.is_some()
                || window.wanted_level.is_some()
                || !window.window_requests.is_empty();
            if has_asked || window.is_closing || !self.window_requests.is_empty() {
                Some(now)
            } else {
                window.clock.next_due(now)
            }
        };
        self.panes.iter().filter_map(|pane| due(&pane.window)).chain(self.touches.next_due()).min()
    }

    /// Does what the programs have asked of their windows.
    pub fn apply_requests(&mut self) -> Result<(), Error> {
        let mut index = 0;
        while let Some(Pane { window, .. }) = self.panes.get_mut(index) {
            for request in window.handle.take_requests() {
                request(window);
            }
            let (size, is_orphan) =
                (window.wanted_size.take(), window.within.as_ref().is_some_and(|it| !it.0.is_open()));
            if index > 0 && (window.is_closing || is_orphan) {
                // Its sub-windows close in their turn, but a further window outlives it.
                self.open_requested(index)?;
                self.panes.remove(index);
                self.window().redraw_overlay();
                continue;
            }
            if let Some(level) = window.wanted_level.take() {
                window.wanted_size = size;
                self.restack(index, level);
                // The panes have other places now.
                index = 0;
                continue;
            }
            match size {
                Some(size) if index == 0 => self.resize(size)?,
                Some(size) => self.panes[index].resize(size)?,
                None => {}
            }
            let places = self.ancestors(index).filter_map(|window| window.within.as_ref().map(|it| it.1));
            self.panes[index].window.origin = places.fold(IVec2::ZERO, IVec2::saturating_add);
            let is_visible =
                !(self.is_covered || self.is_minimized) && self.ancestors(index).all(|window| !window.is_hidden);
            if std::mem::replace(&mut self.panes[index].is_visible, is_visible) != is_visible {
                self.deliver(index, Event::Visible(is_visible))?;
            }
            self.open_requested(index)?;
            index += 1;
        }
        self.redraw_uncovered();
        let chosen =
            self.ancestors(self.pointed_pane()).find_map(|window| window.cursor).filter(|_| self.menu.is_none());
        let cursor = chosen.unwrap_or(Cursor::Arrow);
        if std::mem::replace(&mut self.cursor, cursor) != cursor {
            self.window().native.set_cursor(cursor.name());
        }
        Ok(())
    }

    /// Opens the windows that a pane's program has asked for.
    fn open_requested(&mut self, pane: usize) -> Result<(), Error> {
        for request in std::mem::take(&mut self.panes[pane].window.window_requests) {
            self.open(pane, request)?;
        }
        Ok(())
    }

    fn open(&mut self, parent: usize, WindowRequest { handle, placement, create }: WindowRequest) -> Result<(), Error> {
        match placement {
            Placement::Own(options) => self.window_requests.push((handle, options, create)),
            Placement::Inside { position, size } => {
                let Window { settings, sampling, .. } = self.panes[parent].window;
                self.open_sub(
                    parent,
                    handle,
                    position,
                    size,
                    Settings { sampling, ..settings },
                    Some(shortened(create)),
                )?;
            }
        }
        Ok(())
    }

    /// Adds a sub-window, above its siblings.
    pub fn open_sub(
        &mut self,
        parent: usize,
        handle: WindowHandle,
        position: [i32; 2],
        size: [u32; 2],
        settings: Settings,
        create: Option<AppFactory<'a, '_>>,
    ) -> Result<(), Error> {
        let outer = &self.panes[parent].window;
        let mut window = Window::new(self.platform_window.handle(), outer.shared.clone(), handle, settings, size);
        window.within = Some((outer.handle(), position.into()));
        window.origin = outer.origin.saturating_add(position.into());
        let mut pane = Pane::start(&self.platform_window.device, window, create)?;
        // When one pane is shown, all are.
        pane.keep_frame()?;
        self.panes[0].keep_frame()?;
        self.panes.insert(self.family(parent).end, pane);
        Ok(())
    }

    /// A pane and all that lie in it.
    fn family(&self, pane: usize) -> Range<usize> {
        let handle = &self.panes[pane].window.handle;
        let is_inside = |&other: &usize| self.ancestors(other).any(|window| window.handle == *handle);
        pane..(pane..self.panes.len()).rfind(is_inside).unwrap_or(pane) + 1
    }

    fn restack(&mut self, pane: usize, level: Level) {
        let parent = self.panes[pane].window.within.as_ref().and_then(|(parent, _)| self.index_of(parent)).unwrap_or(0);
        let (moved, siblings) = (self.family(pane), self.family(parent));
        match level {
            Level::Top => self.panes[pane..siblings.end].rotate_left(moved.len()),
            Level::Bottom => self.panes[parent + 1..moved.end].rotate_right(moved.len()),
        }
    }

    /// GLUT asks for a frame in a window that comes into view, and in the parent of one that moves away.
    fn redraw_uncovered(&mut self) {
        let is_within = |[from, to]: [IVec2; 2], outer: [IVec2; 2]| {
            from.cmpge(to).any() || (from.cmpge(outer[0]).all() && to.cmple(outer[1]).all())
        };
        if self.window().shared.queue.is_none() {
            return;
        }
        for (pane, area) in self.areas().into_iter().enumerate().skip(1) {
            let last = std::mem::replace(&mut self.panes[pane].area, area);
            let window = &mut self.panes[pane].window;
            window.is_stale |= last[0].cmpge(last[1]).any() && area != last;
            let parent = window.within.clone().filter(|_| !is_within(last, area));
            if let Some(parent) = parent.and_then(|(parent, _)| self.index_of(&parent)) {
                self.panes[parent].window.is_stale = true;
            }
        }
    }

    /// A pane's window, and each that it lies in.
    fn ancestors(&self, pane: usize) -> impl Iterator<Item = &Window> {
        successors(Some(&self.panes[pane].window), |it| {
            Some(&self.panes[self.index_of(&it.within.as_ref()?.0)?].window)
        })
    }

    /// The corners of what shows of each pane, from the top left of the native window.
    pub fn areas(&self) -> Vec<[IVec2; 2]> {
        let within = |[from, to]: [IVec2; 2], window: &Window| {
            let size = if window.is_hidden { UVec2::ZERO } else { window.size.into() };
            [from.max(window.origin), to.min(window.origin.saturating_add_unsigned(size))]
        };
        (0..self.panes.len()).map(|pane| self.ancestors(pane).fold([IVec2::MIN, IVec2::MAX], within)).collect()
    }

    /// The system asks for the window's picture.
    #[cfg(not(target_family = "wasm"))]
    pub fn expose(&mut self) -> Result<(), Error> {
        if self.window().shared.queue.is_none() {
            return self.show();
        }
        for pane in &mut self.panes {
            pane.window.is_stale = true;
        }
        Ok(())
    }

    /// Whether the frames that there are should be shown again. One that is about to be replaced is not.
    pub fn needs_showing(&self) -> bool {
        let is_ready = self.menu.is_some() || (self.panes[0].has_frame() && !self.panes[0].wants_redraw());
        is_ready && self.panes.iter().any(|pane| pane.window.needs_showing)
    }

    /// Closes a sub-window and those in it.
    pub fn close_sub(&mut self, pane: usize) {
        let parent = self.panes[pane].window.within.as_ref().and_then(|(parent, _)| self.index_of(parent)).unwrap_or(0);
        self.panes.drain(self.family(pane));
        self.panes[parent].window.redraw();
        self.window().redraw_overlay();
    }

    /// The user has pressed the button that closes the window.
    #[cfg(not(target_family = "wasm"))]
    pub fn request_close(&mut self) -> Result<(), Error> {
        if !self.panes[0].has_app() {
            return self.deliver(0, Event::CloseRequested);
        }
        self.window().close();
        Ok(())
    }

    pub fn show(&mut self) -> Result<(), Error> {
        self.apply_requests()?;
        self.present()
    }

    /// Puts the panes' frames on the screen.
    pub fn present(&mut self) -> Result<(), Error> {
        for pane in &mut self.panes {
            pane.window.needs_showing = false;
        }
        let height = self.window().size[1] as i32;
        for ([from, to], pane) in self.areas().into_iter().zip(&mut self.panes) {
            if from.cmpge(to).any() {
                pane.forget_front();
                continue;
            }
            let frame = pane.frame()?;
            let corner = [pane.window.origin.x, height - pane.window.origin.y - frame.size[1]];
            frame.present([from.x, height - to.y, to.x - from.x, to.y - from.y], corner);
        }
        if self.window().is_hidden {
            return Ok(());
        }
        self.panes[0].draw_overlay()?;
        if let Some((_, menu)) = &self.menu {
            let gl = self.menu_gl.get_or_insert_with(|| Context::new(self.platform_window.device.clone()));
            menu.draw(gl, [Vec2::ZERO, UVec2::from(self.panes[0].window.size).as_vec2()])?;
        }
        self.platform_window.swap()?;
        // Mesa's software drivers may learn of a new size only at a swap, and no other frame may follow this one.
        if std::mem::take(&mut self.is_resized) && !self.panes[0].has_app() {
            return self.present();
        }
        Ok(())
    }
}
