//! A window's timers.

use web_time::Instant;

use super::Event;

/// The events that a window is to get when time has passed.
#[derive(Default)]
pub(super) struct Clock {
    pub alarm: Option<Instant>,
    /// The soonest first, and those that are due together in the order that they were set.
    timers: Vec<(Instant, i32)>,
    pub is_idling: bool,
}

impl Clock {
    /// Forgets what is due, and gives its events. A timer that one of them sets waits for the next call.
    pub fn take_due(&mut self, now: Instant) -> Vec<Event> {
        let due = self.timers.partition_point(|&(time, _)| time <= now);
        let woken = self.alarm.take_if(|alarm| *alarm <= now).map(|_| Event::Woken);
        let timers = self.timers.drain(..due).map(|(_, value)| Event::Timer(value));
        woken.into_iter().chain(timers).collect()
    }

    pub fn next_due(&self, now: Instant) -> Option<Instant> {
        let timer = self.timers.first().map(|&(time, _)| time);
        [self.alarm, timer, self.is_idling.then_some(now)].into_iter().flatten().min()
    }

    pub fn add(&mut self, due: Instant, value: i32) {
        self.timers.insert(self.timers.partition_point(|&(time, _)| time <= due), (due, value));
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn timers_come_in_order_and_never_merge() {
        let start = Instant::now();
        let (mut clock, at) = (Clock::default(), |seconds| start + Duration::from_secs(seconds));
        for (time, value) in [(3, 9), (1, 7), (1, 7), (1, 5), (2, 1)] {
            clock.add(at(time), value);
        }
        assert_eq!((clock.take_due(start), clock.next_due(start)), (vec![], Some(at(1))));
        assert_eq!(clock.take_due(at(2)), [7, 7, 5, 1].map(Event::Timer));
        assert_eq!(clock.next_due(at(2)), Some(at(3)));
        clock.is_idling = true;
        assert_eq!(clock.next_due(at(2)), Some(at(2)));
    }
}
