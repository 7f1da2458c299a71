//! Decides what a frame may leave out while the view moves.

use std::time::Duration;

use web_time::Instant;

use crate::viewer::scene::Scene;
use crate::window::Sampling;

/// From this many faces, a software renderer spends more on triangles than on pixels.
const MIN_SUPERSAMPLED_FACES: usize = 100_000;

/// A full frame that takes longer than this makes movement feel slow.
const SLOW_FRAME: Duration = Duration::from_millis(33);

/// How long after its last move the view counts as resting.
const SETTLING_TIME: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Detail {
    #[default]
    Full,
    /// Without ambient occlusion.
    Moving,
    /// Also simplified, and without anti-aliasing.
    Draft,
}

impl Detail {
    pub fn sampling(self, scene: &Scene, is_software: bool) -> Sampling {
        let is_dense = scene.current().is_some_and(|it| it.model.faces().len() >= MIN_SUPERSAMPLED_FACES);
        match self {
            Self::Draft => Sampling::Multi(1),
            _ if is_software && is_dense => Sampling::Super,
            _ => Sampling::Multi(4),
        }
    }
}

#[derive(Default)]
pub struct Pace {
    /// That of the next frame.
    pub detail: Detail,
    full_frame: Duration,
    /// When a full frame is due.
    pub rest: Option<Instant>,
}

impl Pace {
    /// The camera, or something else that is dragged, has moved.
    pub fn note_movement(&mut self) {
        self.detail = if self.full_frame > SLOW_FRAME { Detail::Draft } else { Detail::Moving };
        self.rest = None;
    }

    pub fn note_frame(&mut self, start: Instant, end: Instant) {
        if self.detail != Detail::Draft {
            self.full_frame = end.saturating_duration_since(start);
        }
        self.rest = (self.detail != Detail::Full).then(|| end + SETTLING_TIME);
    }

    /// Whether the view has just come to rest, so that a full frame is due.
    pub fn comes_to_rest(&mut self, now: Instant) -> bool {
        self.rest.is_some_and(|rest| rest <= now).then(|| self.demand_full()).is_some()
    }

    pub fn demand_full(&mut self) {
        (self.detail, self.rest) = (Detail::Full, None);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moved_after_a_frame_of(milliseconds: u64, start: Instant) -> Pace {
        let mut pace = Pace::default();
        pace.note_frame(start, start + Duration::from_millis(milliseconds));
        pace.note_movement();
        pace
    }

    #[test]
    fn only_slow_frames_become_drafts() {
        let details = [10, 100].map(|time| moved_after_a_frame_of(time, Instant::now()).detail);
        assert_eq!(details, [Detail::Moving, Detail::Draft]);
    }

    #[test]
    fn quick_drafts_stay_drafts_until_the_view_rests() {
        let now = Instant::now();
        let mut pace = moved_after_a_frame_of(100, now);
        pace.note_frame(now, now);
        pace.note_movement();
        pace.note_frame(now, now);
        assert!(!pace.comes_to_rest(now + SETTLING_TIME / 2) && pace.detail == Detail::Draft);
        assert!(pace.comes_to_rest(now + SETTLING_TIME) && pace.detail == Detail::Full);
        assert!(!pace.comes_to_rest(now + 2 * SETTLING_TIME));
    }
}
