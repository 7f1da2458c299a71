//! All the native windows, or canvases, of one program.

use web_time::Instant;

use super::app::AppFactory;
use super::platform::{Handle, PlatformWindow};
use super::top_level::TopLevel;
use super::{Error, Event, Options, Waker, WindowHandle};

/// The program lasts as long as the first.
pub(super) struct Windows<'a>(Vec<TopLevel<'a>>);

impl<'a> Windows<'a> {
    pub fn start(
        platform_window: PlatformWindow,
        options: &Options,
        waker: Waker,
        create: AppFactory<'a, '_>,
    ) -> Result<Self, Error> {
        Ok(Self(vec![TopLevel::start(platform_window, options, waker, WindowHandle::new(), Instant::now(), create)?]))
    }

    pub fn has_ended(&self) -> bool {
        self.0[0].panes[0].window.is_closing
    }

    pub fn find(&mut self, is_it: impl Fn(&Handle) -> bool) -> Option<&mut TopLevel<'a>> {
        self.0.iter_mut().find(|top_level| is_it(&top_level.panes[0].window.native))
    }

    pub fn wake(&mut self) -> Result<(), Error> {
        self.0.iter_mut().try_for_each(|top_level| top_level.send(Event::Woken))
    }

    /// Fires timers, opens and closes windows, and says when to do so next.
    pub fn step(&mut self, open: impl Fn(&Options) -> Result<PlatformWindow, Error>) -> Result<Option<Instant>, Error> {
        let now = Instant::now();
        self.0.iter_mut().try_for_each(|top_level| top_level.fire_timers(now))?;
        self.0.iter_mut().try_for_each(TopLevel::apply_requests)?;
        for (handle, options, create) in Vec::from_iter(self.0.iter_mut().flat_map(|it| it.window_requests.drain(..))) {
            let first = self.0[0].window();
            let (waker, started) = (first.waker(), first.clock.started);
            let mut top_level = TopLevel::start(open(&options)?, &options, waker, handle, started, create)?;
            top_level.apply_requests()?;
            self.0.push(top_level);
        }
        self.close_secondary(|top_level| top_level.window().is_closing);
        Ok(self.0.iter().filter_map(|top_level| top_level.next_due(now)).min())
    }

    fn close_secondary(&mut self, is_due: impl FnMut(&mut TopLevel<'a>) -> bool) {
        for mut top_level in self.0.extract_if(1.., is_due) {
            top_level.window().native.close();
        }
    }
}

impl Drop for Windows<'_> {
    fn drop(&mut self) {
        self.close_secondary(|_| true);
    }
}
