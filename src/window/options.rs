//! What to ask of a window or a headless context.

use glam::Vec2;

use super::{Error, Sampling};
use crate::legacy::{Context, Visual};

/// A kind of OpenGL context.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Profile {
    /// Compatibility, or where the system lacks that, core and then ES.
    #[default]
    Compatibility,
    /// Core.
    Core,
    /// OpenGL ES 3.0.
    Embedded,
}

/// The options that a sub-window takes from its parent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Settings {
    pub sampling: Sampling,
    pub visual: Visual,
    /// See [`Options::glut`].
    pub is_glut: bool,
}

impl Settings {
    /// Prepares a new context for a picture of this size.
    pub fn apply(&self, gl: &mut Context, [width, height]: [u32; 2]) -> Result<(), Error> {
        gl.set_visual(self.visual);
        if self.is_glut {
            gl.follow_drivers();
            gl.force_shading_from_environment()?;
        }
        gl.viewport(0, 0, width, height);
        gl.scissor(0, 0, width, height);
        Ok(())
    }
}

/// What to ask of a window or a headless context.
///
/// A window's size and position are in logical pixels here, as its screen is not yet known. An open
/// [`Window`](super::Window) counts in physical pixels, like its viewport, and has
/// [`scale_factor`](super::Window::scale_factor) of those for each logical one.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Options {
    pub(super) title: String,
    pub(super) app_id: Option<String>,
    chosen_size: Option<[u32; 2]>,
    pub(super) position: Option<[i32; 2]>,
    pub(super) settings: Settings,
    /// It is for a menu: the window manager leaves it alone, and it starts hidden.
    #[cfg(not(target_family = "wasm"))]
    pub(super) is_popup: bool,
    profile: Option<Profile>,
    pub(super) canvas: Option<String>,
    #[cfg(target_family = "wasm")]
    pub(super) attachment: Option<wasm_bindgen::JsValue>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            title: "wavelist".into(),
            app_id: None,
            chosen_size: None,
            position: None,
            settings: Settings { sampling: Sampling::Multi(4), visual: Visual::FULL, is_glut: false },
            #[cfg(not(target_family = "wasm"))]
            is_popup: false,
            profile: None,
            canvas: None,
            #[cfg(target_family = "wasm")]
            attachment: None,
        }
    }
}

impl Options {
    /// 1280 by 720, or less for a window that would not fit its screen, with every buffer and four samples for each pixel.
    pub fn new() -> Self {
        Self::default()
    }

    /// GLUT's defaults: 300 by 300, with one colour buffer and a depth buffer, and no anti-aliasing.
    ///
    /// As in GLUT, the size and the position are in physical pixels, [`Key::Char`](super::Key::Char) may be a capital,
    /// and a shininess or a spot exponent above 128 is ignored.
    #[doc(alias = "glutInit")]
    pub fn glut() -> Self {
        let visual = Visual { depth_bits: 24, ..Visual::PLAIN };
        Self { settings: Settings { sampling: Sampling::Multi(1), visual, is_glut: true }, ..Self::new() }
            .size(300, 300)
    }

    /// The buffers that it has.
    #[doc(alias = "glutInitDisplayMode")]
    pub fn visual(self, visual: Visual) -> Self {
        Self { settings: Settings { visual, ..self.settings }, ..self }
    }

    /// The window's title.
    #[doc(alias = "glutCreateWindow")]
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// The name of the program's `.desktop` file without that ending, by which a Linux desktop finds its icon and groups
    /// its windows. It is Wayland's app id and X11's class. The default is the name that the program was started by.
    pub fn app_id(self, id: impl Into<String>) -> Self {
        Self { app_id: Some(id.into()), ..self }
    }

    /// The size in logical pixels. With no window, those are the pixels of the picture.
    #[doc(alias = "glutInitWindowSize")]
    pub fn size(self, width: u32, height: u32) -> Self {
        Self { chosen_size: Some([width, height]), ..self }
    }

    /// Where its top left corner is on the screen, in logical pixels. Wayland and browsers choose for themselves.
    #[doc(alias = "glutInitWindowPosition")]
    pub fn position(self, x: i32, y: i32) -> Self {
        Self { position: Some([x, y]), ..self }
    }

    /// Samples for each pixel, up to the driver's limit; 1 turns anti-aliasing off.
    #[doc(alias = "GLUT_MULTISAMPLE")]
    pub fn samples(self, samples: u32) -> Self {
        Self { settings: Settings { sampling: Sampling::Multi(samples), ..self.settings }, ..self }
    }

    /// The kind of context. Without this, the variable `WAVELIST_GL` may force `compat`, `core` or `es`.
    pub fn profile(self, profile: Profile) -> Self {
        Self { profile: Some(profile), ..self }
    }

    /// In a browser, the `id` of the canvas to draw on, which the page's style may size. Without it one is added.
    pub fn canvas(self, id: impl Into<String>) -> Self {
        Self { canvas: Some(id.into()), ..self }
    }

    /// Runs the program in a Web Worker, on a canvas that the page has attached.
    ///
    /// The page calls `attach(canvas, …)` of this crate's `src/window/web/canvas.js`, which forwards the canvas's input.
    /// It replaces `canvas` in the result by `canvas.transferControlToOffscreen()`, and posts that object to the
    /// worker, transferring its `canvas` and `port`. The worker passes the object here.
    #[cfg(target_family = "wasm")]
    pub fn attachment(self, attachment: wasm_bindgen::JsValue) -> Self {
        Self { attachment: Some(attachment), ..self }
    }

    #[cfg(not(target_family = "wasm"))]
    pub(super) fn popup() -> Self {
        Self { is_popup: true, ..Self::glut() }
    }

    /// The kinds to try, in order.
    pub(super) fn profiles(&self) -> Result<&'static [Profile], Error> {
        use Profile::*;
        let forced = std::env::var_os("WAVELIST_GL").unwrap_or_default();
        Ok(match (self.profile, &*forced.to_string_lossy().to_lowercase()) {
            (Some(Compatibility), _) | (None, "") => &[Compatibility, Core, Embedded],
            (None, "compat") if cfg!(target_vendor = "apple") => {
                return Err(Error::NoDriver("macOS has only core".into()));
            }
            (None, "compat") => &[Compatibility],
            (Some(Core), _) | (None, "core") => &[Core],
            (Some(Embedded), _) | (None, "es") => &[Embedded],
            (None, other) => return Err(Error::UnknownProfile(other.into())),
        })
    }

    /// The size, on a screen of so many points or on none.
    pub(super) fn size_on(&self, screen: Option<Vec2>) -> [u32; 2] {
        const USUAL: Vec2 = Vec2::new(1280.0, 720.0);
        /// A title bar and a task bar.
        const BARS: Vec2 = Vec2::new(0.0, 80.0);

        let share = screen.map_or(1.0, |screen| ((screen - BARS) / USUAL).min_element());
        let fitting = USUAL * if share < 1.0 { (0.9 * share).max(0.25) } else { 1.0 };
        self.chosen_size.unwrap_or(fitting.round().as_uvec2().into())
    }
}
