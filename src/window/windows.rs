//! All the native windows, or canvases, of one program.

use web_time::Instant;

use super::platform::{Handle, Surface};
use super::subwindows::Create;
use super::top_level::Running;
use super::{Error, Event, Options, Waker, WindowHandle};

/// The program lasts as long as the first.
pub(super) struct Windows<'a>(Vec<Running<'a>>);

impl<'a> Windows<'a> {
    pub fn start(surface: Surface, options: &Options, waker: Waker, create: Create<'a, '_>) -> Result<Self, Error> {
        Ok(Self(vec![Running::start(surface, options, (waker, WindowHandle::new(), Instant::now()), create)?]))
    }

    pub fn has_ended(&self) -> bool {
        self.0[0].panes[0].window.is_closing
    }

    pub fn find(&mut self, is_it: impl Fn(&Handle) -> bool) -> Option<&mut Running<'a>> {
        self.0.iter_mut().find(|running| is_it(&running.panes[0].window.native))
    }

    pub fn wake(&mut self) -> Result<(), Error> {
        self.0.iter_mut().try_for_each(|running| running.send(Event::Woken))
    }

    /// Rings timers, opens and closes windows, and says when to do so next.
    pub fn tend(&mut self, open: impl Fn(&Options) -> Result<Surface, Error>) -> Result<Option<Instant>, Error> {
        let now = Instant::now();
        self.0.iter_mut().try_for_each(|running| running.ring(now))?;
        self.0.iter_mut().try_for_each(Running::settle)?;
        for (handle, options, create) in Vec::from_iter(self.0.iter_mut().flat_map(|it| it.openings.drain(..))) {
            let first = self.0[0].window();
            let kin = (first.waker(), handle, first.clock.started);
            let mut running = Running::start(open(&options)?, &options, kin, create)?;
            running.settle()?;
            self.0.push(running);
        }
        self.close_further(|running| running.window().is_closing);
        Ok(self.0.iter().filter_map(|running| running.next_due(now)).min())
    }

    fn close_further(&mut self, is_due: impl FnMut(&mut Running<'a>) -> bool) {
        for mut running in self.0.extract_if(1.., is_due) {
            running.window().native.close();
        }
    }
}

impl Drop for Windows<'_> {
    fn drop(&mut self) {
        self.close_further(|_| true);
    }
}
