//! A native window with its GL context.

use std::num::NonZeroU32;
use std::rc::Rc;

use glam::Vec2;
use glutin::config::ConfigTemplateBuilder;
use glutin::display::{Display, DisplayApiPreference};
use glutin::prelude::*;
use glutin::surface::{SwapInterval, WindowSurface};
use glutin_winit::GlWindow;
use winit::dpi::{LogicalPosition, LogicalSize, PhysicalPosition, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawWindowHandle};
use winit::window::WindowAttributes;

use super::Handle;
use super::context::{SurfaceContext, plainest_config};
use crate::gpu::Device;
use crate::window::error::{first_working, no_driver};
use crate::window::{Error, Options, Profile};

pub struct NativeWindow {
    pub device: Rc<Device>,
    handle: Handle,
    has_vsync: Option<bool>,
    native: Rc<SurfaceContext<WindowSurface, Rc<winit::window::Window>>>,
}

impl NativeWindow {
    pub fn open(event_loop: &ActiveEventLoop, options: &Options) -> Result<Self, Error> {
        let screen = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let points =
            screen.map(|screen| Vec2::from_array(screen.size().to_logical::<f32>(screen.scale_factor()).into()));
        let [width, height] = options.size_on(points.filter(|points| points.min_element() > 0.0));
        let attributes = WindowAttributes::default().with_title(&options.title).with_visible(false);
        let is_glut = options.settings.is_glut;
        let size = [width.max(1), height.max(1)];
        let mut attributes = match is_glut {
            true => attributes.with_inner_size(PhysicalSize::<u32>::from(size)),
            false => attributes.with_inner_size(LogicalSize::<u32>::from(size)),
        };
        attributes.position = options.position.map(|position| match is_glut {
            true => PhysicalPosition::<i32>::from(position).into(),
            false => LogicalPosition::<i32>::from(position).into(),
        });
        #[cfg(all(unix, not(target_vendor = "apple")))]
        let attributes = super::x11::with_hints(attributes, options);
        // A window is tied to its first pixel format, so each attempt makes its own.
        let attempt = |&profile| Self::open_as(profile, event_loop, attributes.clone());
        let opened = first_working(options.profiles()?.iter().map(attempt))?;
        if is_glut && options.position.is_none() && opened.handle.x11_id().is_some() {
            // A window manager ignores this. Without one, it is where freeglut's windows lie.
            opened.handle.set_position([-1, -1]);
        }
        opened.native.window.set_visible(!options.is_popup);
        Ok(opened)
    }

    fn open_as(profile: Profile, event_loop: &ActiveEventLoop, attributes: WindowAttributes) -> Result<Self, Error> {
        let no_window = |error: winit::error::OsError| Error::NoDisplay(error.to_string());
        let handle_of =
            |window: &winit::window::Window| window.window_handle().map(|it| it.as_raw()).map_err(no_driver);
        // WGL needs the window to list its formats, and X11 needs the format to make the window.
        let early =
            cfg!(windows).then(|| event_loop.create_window(attributes.clone())).transpose().map_err(no_window)?;
        let early_handle = early.as_ref().map(handle_of).transpose()?;
        let template = early_handle
            .into_iter()
            .fold(ConfigTemplateBuilder::new(), |it, handle| it.compatible_with_native_window(handle));
        let native_display = event_loop.display_handle().map_err(no_driver)?.as_raw();
        let title = attributes.title.clone();
        // SAFETY: the event loop outlasts all of this, and `SurfaceContext` keeps the window.
        let (device, native) = unsafe {
            let display = Display::new(native_display, preference(profile, early_handle)).map_err(no_driver)?;
            let config = plainest_config(&display, profile, template)?;
            let window = early.map_or_else(|| glutin_winit::finalize_window(event_loop, attributes, &config), Ok);
            let window = Rc::new(window.map_err(no_window)?);
            let (handle, wanted) =
                (handle_of(&window)?, window.build_surface_attributes(Default::default()).map_err(no_driver)?);
            SurfaceContext::new(&config, profile, window, Some(handle), |display| {
                display.create_window_surface(&config, &wanted)
            })?
        };
        let mut opened = Self { device, handle: Handle::new(native.window.clone(), title), native, has_vsync: None };
        opened.set_vsync(true);
        Ok(opened)
    }

    /// Chooses whether a swap waits for the display. Not every driver can, and frames are right without it.
    pub fn set_vsync(&mut self, is_on: bool) {
        if self.has_vsync.replace(is_on) != Some(is_on) {
            let interval = if is_on { SwapInterval::Wait(NonZeroU32::MIN) } else { SwapInterval::DontWait };
            self.device.make_current();
            let _ = self.native.surface.set_swap_interval(&self.native.context, interval);
        }
    }

    pub fn handle(&self) -> Handle {
        self.handle.clone()
    }

    pub fn size(&self) -> [u32; 2] {
        self.native.window.inner_size().into()
    }

    pub fn resize(&self) {
        self.device.make_current();
        self.native.window.resize_surface(&self.native.surface, &self.native.context);
    }

    pub fn swap(&self) -> Result<(), Error> {
        self.device.make_current();
        self.native.window.pre_present_notify();
        self.native.surface.swap_buffers(&self.native.context).map_err(|error| Error::Driver(error.to_string()))
    }
}

/// The system's own interface comes first, except for ES, which is at home in EGL.
#[allow(unused_variables, reason = "each system needs other arguments")]
fn preference(profile: Profile, window: Option<RawWindowHandle>) -> DisplayApiPreference {
    use DisplayApiPreference::*;
    let is_embedded = profile == Profile::Embedded;
    cfg_select! {
        windows => if is_embedded { EglThenWgl(window) } else { WglThenEgl(window) },
        target_vendor = "apple" => Cgl,
        _ => (if is_embedded { EglThenGlx } else { GlxThenEgl })(Box::new(winit::platform::x11::register_xlib_error_hook)),
    }
}
