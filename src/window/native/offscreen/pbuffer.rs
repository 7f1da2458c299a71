//! Contexts on a pixel buffer, which EGL and GLX have.

use std::num::NonZeroU32;

use glutin::api::egl;
use glutin::config::{ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::display::{Display, GlDisplay};
use glutin::surface::{PbufferSurface, SurfaceAttributesBuilder};
use winit::raw_window_handle::{AndroidDisplayHandle, RawDisplayHandle, WindowsDisplayHandle};

use crate::window::error::{first_working, no_driver};
use crate::window::native::context::{Opened, SurfaceContext, plainest_config};
use crate::window::{Error, Profile};

/// GPUs come before software.
#[cfg(unix)]
pub fn on_egl_devices(profiles: &[Profile]) -> Opened {
    let mut devices: Vec<_> = egl::device::Device::query_devices().map_err(no_egl)?.collect();
    devices.sort_by_key(|device| device.extensions().contains("EGL_MESA_device_software"));
    first_working(devices.iter().map(|device| {
        // SAFETY: no native handle is given.
        on(Display::Egl(unsafe { egl::display::Display::with_device(device, None) }.map_err(no_egl)?), profiles)
    }))
}

/// For ANGLE and the drivers of some ARM boards, which list no devices.
pub fn on_default_egl(profiles: &[Profile]) -> Opened {
    // glutin takes either for `EGL_DEFAULT_DISPLAY`.
    let default: RawDisplayHandle =
        if cfg!(windows) { WindowsDisplayHandle::new().into() } else { AndroidDisplayHandle::new().into() };
    // SAFETY: neither holds a pointer.
    on(Display::Egl(unsafe { egl::display::Display::new(default) }.map_err(no_egl)?), profiles)
}

#[cfg(unix)]
pub fn on_glx(profiles: &[Profile]) -> Opened {
    let server = crate::window::native::x11::Server::shared().ok_or_else(|| no_driver("GLX: there is no X server"))?;
    server.ignoring_errors(|| {
        // SAFETY: the connection is never closed. A failure also shows as a null result, so no hook is needed.
        let display = unsafe { glutin::api::glx::display::Display::new(server.handle(), Box::new(drop)) };
        on(Display::Glx(display.map_err(|error| no_driver(format_args!("GLX: {error}")))?), profiles)
    })
}

fn no_egl(error: glutin::error::Error) -> Error {
    no_driver(format_args!("EGL: {error}"))
}

fn on(display: Display, profiles: &[Profile]) -> Opened {
    let size = SurfaceAttributesBuilder::<PbufferSurface>::new().build(NonZeroU32::MIN, NonZeroU32::MIN);
    // SAFETY: these calls are unsafe for the native handles that they can take, and none is given.
    let (device, _) = first_working(profiles.iter().map(|&profile| unsafe {
        let template = ConfigTemplateBuilder::new().with_surface_type(ConfigSurfaceTypes::PBUFFER);
        let config = plainest_config(&display, profile, template)?;
        SurfaceContext::new(&config, profile, (), None, |display| display.create_pbuffer_surface(&config, &size))
    }))?;
    Ok((device, Box::new(move |name| display.get_proc_address(name))))
}
