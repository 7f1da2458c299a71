//! What Linux and the BSDs need beside winit: a choice of X11 or Wayland, an app id, and an X connection with no event loop.

use std::ffi::c_ulong;
use std::path::Path;
use std::ptr::{NonNull, null};
use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex, PoisonError};

use winit::event_loop::EventLoopBuilder;
use winit::platform::x11::{EventLoopBuilderExtX11, WindowAttributesExtX11};
use winit::raw_window_handle::{RawDisplayHandle, XlibDisplayHandle};
use winit::window::WindowAttributes;
use x11_dl::xlib::{Display, XErrorEvent, Xlib};

use crate::window::{Error, Options};

/// winit gets one try, and panics if it has no keyboard library, so what it needs is looked for first.
pub fn choose_backend(builder: &mut EventLoopBuilder<()>) -> Result<(), Error> {
    builder.with_any_thread(true);
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let (has_x11, has_wayland) = (is_set("DISPLAY"), is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET"));
    let has_x11_keys = || xkbcommon_dl::x11::xkbcommon_x11_option().is_some();
    let x11_works = || {
        has_x11_keys()
            && x11_dl::xcursor::Xcursor::open().is_ok()
            && x11_dl::xinput2::XInput2::open().is_ok()
            && Server::shared().is_some()
    };
    let uses_x11 = has_x11 && (!has_wayland || (!cfg!(feature = "wayland") && x11_works()));
    let missing = |library| {
        Err(Error::NoDisplay(format!(
            "{library} is not installed (Debian, Ubuntu: apt install {library}{})",
            if uses_x11 { "-0" } else { "0" }
        )))
    };
    if uses_x11 && !has_x11_keys() {
        return missing("libxkbcommon-x11");
    } else if uses_x11 {
        builder.with_x11();
    } else if has_wayland && xkbcommon_dl::xkbcommon_option().is_none() {
        return missing("libxkbcommon");
    }
    Ok(())
}

/// Tells the window manager whose window it is, or to leave it alone.
pub fn with_hints(attributes: WindowAttributes, options: &Options) -> WindowAttributes {
    let attributes = attributes.with_override_redirect(options.is_popup);
    // winit keeps one name for X11 and Wayland, and has a default for it only on X11.
    let program = std::env::args_os().next().unwrap_or_default();
    let program = Path::new(&program).file_name().unwrap_or_default().to_string_lossy();
    let id = options.app_id.as_deref().unwrap_or(&program);
    // ICCCM 4.1.2.5 lets the user name the instance.
    attributes.with_name(id, std::env::var("RESOURCE_NAME").as_deref().unwrap_or(id))
}

/// A connection to the X server.
pub struct Server {
    xlib: Xlib,
    connection: AtomicPtr<Display>,
}

impl Server {
    /// It stays open, as some drivers crash if it closes before the process ends.
    pub fn shared() -> Option<&'static Self> {
        static SHARED: LazyLock<Option<Server>> = LazyLock::new(|| {
            let xlib = Xlib::open().ok()?;
            // SAFETY: null stands for `DISPLAY`.
            let connection = unsafe {
                (xlib.XInitThreads)();
                (xlib.XOpenDisplay)(null())
            };
            (!connection.is_null()).then(|| Server { xlib, connection: connection.into() })
        });
        SHARED.as_ref()
    }

    pub fn handle(&self) -> RawDisplayHandle {
        let connection = self.connection.load(Relaxed);
        // SAFETY: the connection is open.
        XlibDisplayHandle::new(NonNull::new(connection.cast()), unsafe { (self.xlib.XDefaultScreen)(connection) })
            .into()
    }

    /// Puts a window above or below all others.
    pub fn restack(&self, window: c_ulong, is_raised: bool) {
        let restack = if is_raised { self.xlib.XRaiseWindow } else { self.xlib.XLowerWindow };
        // SAFETY: the connection is open, and the server checks the window.
        self.ignoring_errors(|| unsafe { restack(self.connection.load(Relaxed), window) });
    }

    /// Xlib would end the process when the driver refuses a kind of context.
    pub fn ignoring_errors<T>(&self, work: impl FnOnce() -> T) -> T {
        static HANDLER: Mutex<()> = Mutex::new(());
        extern "C" fn ignore(_: *mut Display, _: *mut XErrorEvent) -> i32 {
            0
        }

        let _only_user = HANDLER.lock().unwrap_or_else(PoisonError::into_inner);
        // SAFETY: the connection is open, and the handler touches nothing.
        unsafe {
            let earlier = (self.xlib.XSetErrorHandler)(Some(ignore));
            let result = work();
            (self.xlib.XSync)(self.connection.load(Relaxed), 0);
            (self.xlib.XSetErrorHandler)(earlier);
            result
        }
    }
}
