//! A native window or a canvas, with the panes in it. Each platform's loop feeds it.

use std::iter::successors;

use glam::{IVec2, UVec2, Vec2};
use web_time::Instant;

use super::app::{AppFactory, Modal, Placement, WindowRequest};
use super::pane::Pane;
use super::platform::PlatformWindow;
use super::timers::Clock;
use super::touch::TouchTracker;
use super::{Cursor, Error, Event, Key, Modifiers, MouseButton, Options, Waker, Window, WindowHandle};
use crate::legacy::Context;

/// A top-level window, with the state of its input.
pub(super) struct TopLevel<'a> {
    /// The window's own, and then each sub-window somewhere after its parent. Later ones cover earlier ones.
    pub panes: Vec<Pane<'a>>,
    /// The open menu, and whose it is.
    pub menu: Option<(WindowHandle, Box<dyn Modal>)>,
    /// Menus are drawn with state of their own.
    menu_gl: Option<Context>,
    platform_window: PlatformWindow,
    /// Further windows that its programs have asked for.
    pub window_requests: Vec<(WindowHandle, Options, AppFactory<'static, 'static>)>,
    pub touches: TouchTracker,
    pub pointer: Vec2,
    pub pointed: Option<WindowHandle>,
    /// A drag has taken the pointer out of the window.
    pub has_left: bool,
    pub held: Vec<MouseButton>,
    pub keys_down: Vec<(Key, WindowHandle)>,
    pub modifiers: Modifiers,
    pub key_place: Option<char>,
    pub is_covered: bool,
    pub is_minimized: bool,
    cursor: Cursor,
}

impl<'a> TopLevel<'a> {
    pub fn start(
        platform_window: PlatformWindow,
        options: &Options,
        waker: Waker,
        handle: WindowHandle,
        started: Instant,
        create: AppFactory<'a, '_>,
    ) -> Result<Self, Error> {
        let window = Window::new(platform_window.handle(), waker, handle, Clock::new(started), platform_window.size());
        platform_window.resize();
        Ok(Self {
            panes: vec![Pane::start(&platform_window.device, window, options.sampling(), create)?],
            menu: None,
            menu_gl: None,
            platform_window,
            window_requests: Vec::new(),
            touches: TouchTracker::default(),
            pointer: Vec2::ZERO,
            pointed: None,
            has_left: false,
            held: Vec::new(),
            keys_down: Vec::new(),
            modifiers: Modifiers::default(),
            key_place: None,
            is_covered: false,
            is_minimized: false,
            cursor: Cursor::Arrow,
        })
    }

    pub fn window(&mut self) -> &mut Window {
        &mut self.panes[0].window
    }

    pub fn set_modifiers(&mut self, modifiers: Modifiers) {
        self.modifiers = modifiers;
        for pane in self.panes.iter_mut() {
            pane.window.modifiers = modifiers;
        }
    }

    pub fn resize(&mut self, size: [u32; 2]) -> Result<(), Error> {
        // A minimised window has no size, and keeps its picture.
        self.is_minimized = size.contains(&0);
        if self.is_minimized {
            return Ok(());
        }
        if size != self.window().size {
            self.close_menu();
            self.platform_window.resize();
        }
        self.panes[0].resize(size)
    }

    /// Sends each pane what is due by now.
    pub fn fire_timers(&mut self, now: Instant) -> Result<(), Error> {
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
            let has_asked =
                window.handle.has_requests() || window.wanted_size.is_some() || !window.window_requests.is_empty();
            if has_asked || window.is_closing || !self.window_requests.is_empty() {
                Some(now)
            } else {
                window.clock.next_due(now)
            }
        };
        self.panes.iter().filter_map(|pane| due(&pane.window)).min()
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
                window.redraw_overlay();
                // Its sub-windows close in their turn, but a further window outlives it.
                self.open_requested(index)?;
                self.panes.remove(index);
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
                let parent = &self.panes[parent].window;
                let is_descendant = |&pane: &usize| self.ancestors(pane).any(|window| window.handle == parent.handle);
                let last_descendant = (0..self.panes.len()).rfind(is_descendant).unwrap_or(0);
                let mut window = Window::new(
                    self.platform_window.handle(),
                    parent.waker(),
                    handle,
                    Clock::new(parent.clock.started),
                    size,
                );
                window.within = Some((parent.handle(), position.into()));
                let pane = Pane::start(&self.platform_window.device, window, parent.sampling, create)?;
                self.panes.insert(last_descendant + 1, pane);
            }
        }
        Ok(())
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

    pub fn show(&mut self) -> Result<(), Error> {
        self.apply_requests()?;
        let height = self.window().size[1] as i32;
        let areas = self.areas().into_iter().zip(&mut self.panes).filter(|([from, to], _)| from.cmplt(*to).all());
        for ([from, to], pane) in areas {
            let frame = pane.frame()?;
            let corner = [pane.window.origin.x, height - pane.window.origin.y - frame.size[1]];
            frame.present([from.x, height - to.y, to.x - from.x, to.y - from.y], corner);
        }
        if self.window().is_hidden {
            return Ok(());
        }
        self.panes[0].draw_overlay()?;
        if let Some((_, menu)) = &self.menu {
            menu.draw(self.menu_gl.get_or_insert_with(|| Context::new(self.platform_window.device.clone())))?;
        }
        Ok(self.platform_window.swap()?)
    }
}
