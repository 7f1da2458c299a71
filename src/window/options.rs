//! What to ask of a window or a headless context.

use super::Sampling;
use crate::legacy::Context;

/// A kind of OpenGL context.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Profile {
    /// Compatibility, or core where the system has no other.
    #[default]
    Compatibility,
    /// Core.
    Core,
}

/// What to ask of a window or a headless context. Both always have depth, stencil and alpha.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Options {
    pub(super) title: String,
    pub(super) size: [u32; 2],
    samples: u32,
    software_samples: Option<u32>,
    pub(super) profile: Profile,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            title: "wavelist".into(),
            size: [1280, 720],
            samples: 4,
            software_samples: None,
            profile: Profile::default(),
        }
    }
}

impl Options {
    /// 1280 by 720, with four samples for each pixel.
    pub fn new() -> Self {
        Self::default()
    }

    /// The window's title.
    #[doc(alias = "glutCreateWindow")]
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// The size in pixels. On a HiDPI display a window is larger by its scale factor.
    #[doc(alias = "glutInitWindowSize")]
    pub fn size(self, width: u32, height: u32) -> Self {
        Self { size: [width, height], ..self }
    }

    /// Samples for each pixel, up to the driver's limit; 1 turns anti-aliasing off.
    #[doc(alias = "GLUT_MULTISAMPLE")]
    pub fn samples(self, samples: u32) -> Self {
        Self { samples, ..self }
    }

    /// Replaces [`samples`](Self::samples) on a [software renderer](Context::is_software), where they are dear.
    pub fn software_samples(self, samples: u32) -> Self {
        Self { software_samples: Some(samples), ..self }
    }

    /// The kind of context.
    pub fn profile(self, profile: Profile) -> Self {
        Self { profile, ..self }
    }

    pub(super) fn sampling_for(&self, gl: &Context) -> Sampling {
        Sampling::Multi(self.software_samples.filter(|_| gl.is_software()).unwrap_or(self.samples))
    }
}
