//! Trades quality for speed: while the view moves, and on a software renderer.
//!
//! This is the only file of the windows, the viewer and the program that asks [`Context::is_software`].

use std::time::Duration;

use web_time::Instant;

use super::{Sampling, Window};
use crate::legacy::{Context, Filter};

/// From this many faces, a software renderer spends more on triangles than on pixels.
const MIN_SUPERSAMPLED_FACES: usize = 100_000;

/// A full frame that takes longer than this makes movement feel slow.
const SLOW_FRAME: Duration = Duration::from_millis(33);

/// How long after its last move the view counts as resting.
const SETTLING_TIME: Duration = Duration::from_millis(200);

/// How much a frame may leave out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Detail {
    /// The view is at rest, so nothing is left out.
    #[default]
    Full,
    /// The view moves, and frames are quick. The viewer leaves out ambient occlusion.
    Moving,
    /// The view moves, and frames are slow, so they have no anti-aliasing. The viewer also simplifies the model.
    Draft,
}

impl Detail {
    /// The anti-aliasing for a scene of about so many faces.
    pub fn sampling(self, gl: &Context, faces: usize) -> Sampling {
        match self {
            Self::Draft => Sampling::Multi(1),
            _ if gl.is_software() && faces >= MIN_SUPERSAMPLED_FACES => Sampling::Super,
            _ => Sampling::Multi(4),
        }
    }
}

/// Chooses the [`Detail`] of each frame from the time that frames take, and has a full one drawn when the view rests.
///
/// Tell it of each [movement](Self::note_movement) and each [frame](Self::note_frame). Call [`apply`](Self::apply)
/// after those, and on [`Event::Woken`](super::Event::Woken).
#[derive(Clone, Debug, Default)]
pub struct QualityControl {
    detail: Detail,
    /// The time of the last frame that was not a draft.
    full_frame: Duration,
    /// When a full frame is due.
    rest: Option<Instant>,
}

impl QualityControl {
    /// The detail of the next frame.
    pub fn detail(&self) -> Detail {
        self.detail
    }

    /// Notes that the camera, or something else on show, has moved.
    pub fn note_movement(&mut self) {
        self.detail = if self.full_frame > SLOW_FRAME { Detail::Draft } else { Detail::Moving };
        self.rest = None;
    }

    /// Notes that a frame has just been [finished](Context::finish), and the time that it took.
    pub fn note_frame(&mut self, time: Duration) {
        if self.detail != Detail::Draft {
            self.full_frame = time;
        }
        self.rest = (self.detail != Detail::Full).then(|| Instant::now() + SETTLING_TIME);
    }

    /// Has the next frame leave nothing out, as for a screenshot.
    pub fn demand_full(&mut self) {
        (self.detail, self.rest) = (Detail::Full, None);
    }

    /// Sets the window's anti-aliasing for a scene of about so many faces. Once the view has come to rest it asks for
    /// a full frame, and until then to be woken in time for that.
    pub fn apply(&mut self, gl: &Context, window: &mut Window, faces: usize) {
        let now = Instant::now();
        if self.comes_to_rest(now) {
            window.redraw();
        } else if let Some(rest) = self.rest {
            window.wake_after(rest - now);
        }
        window.set_sampling(self.detail.sampling(gl, faces));
    }

    fn comes_to_rest(&mut self, now: Instant) -> bool {
        let is_due = self.rest.is_some_and(|rest| rest <= now);
        if is_due {
            self.demand_full();
        }
        is_due
    }
}

/// What a renderer can afford in a scene that moves all the time and fills the window, such as a game's.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RealTimeLimits {
    /// The detail that keeps up the frame rate. Only where it is [`Detail::Draft`] is a [`QualityControl`] of use.
    pub detail: Detail,
    /// Whether there is time for the passes that put [translucent layers](Context::translucent_layers) in order.
    pub sorts_translucency: bool,
    /// The filter between mipmaps. Blending them doubles a software renderer's work for each pixel.
    pub mipmap_filter: Filter,
}

impl RealTimeLimits {
    /// The limits of this context's renderer.
    pub fn of(gl: &Context) -> Self {
        if gl.is_software() {
            Self { detail: Detail::Draft, sorts_translucency: false, mipmap_filter: Filter::Nearest }
        } else {
            Self { detail: Detail::Moving, sorts_translucency: true, mipmap_filter: Filter::Linear }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moved_after_a_frame_of(milliseconds: u64) -> QualityControl {
        let mut quality = QualityControl::default();
        quality.note_frame(Duration::from_millis(milliseconds));
        quality.note_movement();
        quality
    }

    #[test]
    fn only_slow_frames_become_drafts() {
        let details = [10, 100].map(|time| moved_after_a_frame_of(time).detail);
        assert_eq!(details, [Detail::Moving, Detail::Draft]);
    }

    #[test]
    fn quick_drafts_stay_drafts_until_the_view_rests() {
        let mut quality = moved_after_a_frame_of(100);
        quality.note_frame(Duration::ZERO);
        quality.note_movement();
        quality.note_frame(Duration::ZERO);
        let rest = quality.rest.unwrap();
        assert!(!quality.comes_to_rest(rest - SETTLING_TIME / 2) && quality.detail == Detail::Draft);
        assert!(quality.comes_to_rest(rest) && quality.detail == Detail::Full);
        assert!(!quality.comes_to_rest(rest + SETTLING_TIME));
    }
}
