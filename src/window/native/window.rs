//! A native window with its GL context.

use std::num::NonZeroU32;
use std::rc::Rc;

use glam::Vec2;
use glutin::config::ConfigTemplateBuilder;
use glutin::display::{Display, DisplayApiPreference};
use glutin::prelude::*;
use glutin::surface::{SwapInterval, WindowSurface};
use glutin_winit::GlWindow;
use winit::dpi::{LogicalPosition, LogicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawWindowHandle};
use winit::window::WindowAttributes;

use super::Handle;
use super::context::{SurfaceContext, plainest_config};
use crate::gpu::Device;
use crate::legacy;
use crate::window::error::{first_working, no_driver};
use crate::window::{Error, Options, Profile};

pub struct NativeWindow {
    pub device: Rc<Device>,
    handle: Handle,
    native: Rc<SurfaceContext<WindowSurface, Rc<winit::window::Window>>>,
}

impl NativeWindow {
    pub fn open(event_loop: &ActiveEventLoop, options: &Options) -> Result<Self, Error> {
        let screen = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let points =
            screen.map(|screen| Vec2::from_array(screen.size().to_logical::<f32>(screen.scale_factor()).into()));
        let [width, height] = options.size_on(points.filter(|points| points.min_element() > 0.0));
        let attributes = WindowAttributes::default().with_title(&options.title).with_visible(false);
        let mut attributes = attributes.with_inner_size(LogicalSize::new(width.max(1), height.max(1)));
        if let Some([x, y]) = options.position {
            attributes = attributes.with_position(LogicalPosition::new(x, y));
        }
        #[cfg(all(unix, not(target_vendor = "apple")))]
        let attributes = super::x11::with_app_id(attributes, options.app_id.as_deref());
        // A window is tied to its first pixel format, so each attempt makes its own.
        let attempt = |&profile| Self::open_as(profile, event_loop, attributes.clone());
        let opened = first_working(options.profiles()?.iter().map(attempt))?;
        opened.native.window.set_visible(true);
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
        // Not every driver can wait for the display, and frames are right without it.
        let _ = native.surface.set_swap_interval(&native.context, SwapInterval::Wait(NonZeroU32::MIN));
        Ok(Self { device, handle: Handle::new(native.window.clone(), title), native })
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

    pub fn swap(&self) -> Result<(), legacy::Error> {
        self.device.make_current();
        self.native.window.pre_present_notify();
        self.native.surface.swap_buffers(&self.native.context).map_err(|error| legacy::Error::Driver(error.to_string()))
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
