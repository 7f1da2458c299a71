//! When a software renderer has time for anti-aliasing.

use std::time::Duration;

use wavelist::window::Sampling;

/// Four samples take it up to four times as long. These limits lie further apart, so that it does not switch to and fro.
const QUICK_PLAIN_FRAME: Duration = Duration::from_millis(5);
const SLOW_SMOOTH_FRAME: Duration = Duration::from_millis(30);

/// How long the picture must stand before it counts as resting.
pub const SETTLING_TIME: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct Smoothing {
    has_time: bool,
    pub is_resting: bool,
}

impl Smoothing {
    pub fn is_on(&self) -> bool {
        self.has_time || self.is_resting
    }

    pub fn sampling(&self) -> Sampling {
        Sampling::Multi(if self.is_on() { 4 } else { 1 })
    }

    pub fn note_frame(&mut self, time: Duration) {
        self.has_time = time < if self.is_on() { SLOW_SMOOTH_FRAME } else { QUICK_PLAIN_FRAME };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_are_smooth_while_they_are_quick_and_at_rest() {
        let mut smoothing = Smoothing::default();
        let after = [12, 4, 16, 50, 12].map(|time| {
            smoothing.note_frame(Duration::from_millis(time));
            smoothing.is_on()
        });
        assert_eq!(after, [false, true, true, false, false]);
        assert_eq!(Smoothing { is_resting: true, ..smoothing }.sampling(), Sampling::Multi(4));
    }
}
