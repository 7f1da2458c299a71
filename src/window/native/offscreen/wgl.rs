//! A context on a hidden window. It is not winit's, which allows a process only one event loop.

use std::num::{NonZeroIsize, NonZeroU32};
use std::ptr::null;

use glutin::config::ConfigTemplateBuilder;
use glutin::display::{Display, DisplayApiPreference, GlDisplay};
use glutin::surface::{SurfaceAttributesBuilder, WindowSurface};
use windows_sys::Win32::System::LibraryLoader::GetModuleHandleW;
use windows_sys::Win32::UI::WindowsAndMessaging::*;
use winit::raw_window_handle::{RawWindowHandle, Win32WindowHandle, WindowsDisplayHandle};

use crate::window::error::{first_working, no_driver};
use crate::window::native::context::{Lookup, Opened, SurfaceContext, plainest_config};
use crate::window::{Error, Profile};

struct HiddenWindow(Win32WindowHandle);

impl HiddenWindow {
    fn new() -> Result<Self, Error> {
        let class = windows_sys::w!("wavelist offscreen");
        // SAFETY: the name is static, and zero is the default for the rest. Registering again fails and does no harm.
        let (module, window) = unsafe {
            let module = GetModuleHandleW(null());
            RegisterClassW(&WNDCLASSW {
                style: CS_OWNDC,
                lpfnWndProc: Some(DefWindowProcW),
                hInstance: module,
                lpszClassName: class,
                ..std::mem::zeroed()
            });
            (
                module,
                CreateWindowExW(
                    0,
                    class,
                    class,
                    WS_POPUP | WS_CLIPCHILDREN | WS_CLIPSIBLINGS,
                    0,
                    0,
                    1,
                    1,
                    0,
                    0,
                    module,
                    null(),
                ),
            )
        };
        let window = NonZeroIsize::new(window).ok_or_else(|| no_driver(std::io::Error::last_os_error()))?;
        let mut handle = Win32WindowHandle::new(window);
        handle.hinstance = NonZeroIsize::new(module);
        Ok(Self(handle))
    }
}

impl Drop for HiddenWindow {
    fn drop(&mut self) {
        // SAFETY: the window is ours, and this is the thread that made it.
        unsafe { DestroyWindow(self.0.hwnd.get()) };
    }
}

pub fn open(profiles: &[Profile]) -> Opened {
    first_working(profiles.iter().map(|&profile| {
        let window = HiddenWindow::new()?;
        let handle = RawWindowHandle::from(window.0);
        let wanted = SurfaceAttributesBuilder::<WindowSurface>::new().build(handle, NonZeroU32::MIN, NonZeroU32::MIN);
        // SAFETY: `SurfaceContext` keeps the window.
        unsafe {
            let display = Display::new(WindowsDisplayHandle::new().into(), DisplayApiPreference::Wgl(Some(handle)));
            let display = display.map_err(|error| no_driver(format_args!("WGL: {error}")))?;
            let config =
                plainest_config(&display, profile, ConfigTemplateBuilder::new().compatible_with_native_window(handle))?;
            let (device, _) = SurfaceContext::new(&config, profile, window, Some(handle), |it| {
                it.create_window_surface(&config, &wanted)
            })?;
            Ok((device, Box::new(move |name: &_| display.get_proc_address(name)) as Lookup))
        }
    }))
}
