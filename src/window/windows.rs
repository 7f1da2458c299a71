//! All the native windows, or canvases, of one program.

use web_time::Instant;

use super::app::{AppFactory, Shared, shortened};
use super::platform::{Handle, PlatformWindow};
use super::top_level::TopLevel;
use super::{Error, Event, Options, Waker, WindowHandle};

/// The registry that each kind of loop steps.
pub(super) struct Windows<'a> {
    pub top_levels: Vec<TopLevel<'a>>,
    shared: Shared,
}

impl<'a> Windows<'a> {
    pub fn new(shared: Shared) -> Self {
        Self { top_levels: Vec::new(), shared }
    }

    /// With a first window, whose program the loop lasts as long as.
    pub fn start(
        platform_window: PlatformWindow,
        options: &Options,
        waker: Waker,
        create: AppFactory<'a, '_>,
    ) -> Result<Self, Error> {
        let mut windows = Self::new(Shared { waker, started: Instant::now(), queue: None });
        windows.add(platform_window, options, WindowHandle::new(), Some(create))?;
        Ok(windows)
    }

    pub fn add(
        &mut self,
        platform_window: PlatformWindow,
        options: &Options,
        handle: WindowHandle,
        create: Option<AppFactory<'a, '_>>,
    ) -> Result<(), Error> {
        self.top_levels.push(TopLevel::start(platform_window, options, self.shared.clone(), handle, create)?);
        Ok(())
    }

    pub fn has_ended(&self) -> bool {
        self.top_levels[0].panes[0].window.is_closing
    }

    /// The top-level window that a window is or lies in, and its index there.
    pub fn locate(&mut self, handle: &WindowHandle) -> Option<(&mut TopLevel<'a>, usize)> {
        self.top_levels.iter_mut().find_map(|top_level| top_level.index_of(handle).map(|pane| (top_level, pane)))
    }

    pub fn find(&mut self, is_it: impl Fn(&Handle) -> bool) -> Option<&mut TopLevel<'a>> {
        self.top_levels.iter_mut().find(|top_level| is_it(&top_level.panes[0].window.native))
    }

    pub fn wake(&mut self) -> Result<(), Error> {
        self.top_levels.iter_mut().try_for_each(|top_level| top_level.send(Event::Woken))
    }

    /// Fires timers, opens and closes windows, and says when to do so next.
    pub fn step(&mut self, open: impl Fn(&Options) -> Result<PlatformWindow, Error>) -> Result<Option<Instant>, Error> {
        let now = Instant::now();
        self.top_levels.iter_mut().try_for_each(|top_level| top_level.fire_timers(now))?;
        self.top_levels.iter_mut().try_for_each(TopLevel::apply_requests)?;
        let requests = self.top_levels.iter_mut().flat_map(|top_level| top_level.window_requests.drain(..));
        for (handle, options, create) in Vec::from_iter(requests) {
            self.add(open(&options)?, &options, handle, Some(shortened(create)))?;
            self.top_levels.last_mut().map_or(Ok(()), TopLevel::apply_requests)?;
        }
        self.close(|top_level| top_level.window().is_closing);
        #[cfg(not(target_family = "wasm"))]
        for TopLevel { menu_windows, menu, panes, .. } in &mut self.top_levels {
            menu_windows.show(&panes[0].window.native, menu.as_ref().map(|(_, menu)| &**menu), &open)?;
        }
        Ok(self.next_due(now))
    }

    pub fn next_due(&self, now: Instant) -> Option<Instant> {
        self.top_levels.iter().filter_map(|top_level| top_level.next_due(now)).min()
    }

    /// Unless the loop is pumped, the first window stays to its end.
    pub fn close(&mut self, is_due: impl FnMut(&mut TopLevel<'a>) -> bool) {
        let kept = usize::from(self.shared.queue.is_none()).min(self.top_levels.len());
        for mut top_level in self.top_levels.extract_if(kept.., is_due) {
            top_level.window().native.close();
        }
    }
}

impl Drop for Windows<'_> {
    fn drop(&mut self) {
        self.close(|_| true);
    }
}
