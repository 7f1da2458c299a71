//! The steps that a window's context and a headless one share.

use std::cell::Cell;
use std::ffi::{CStr, c_void};
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

use glutin::config::{Api, ColorBufferType, Config, ConfigTemplateBuilder};
use glutin::context::{ContextApi, ContextAttributesBuilder, GlProfile, PossiblyCurrentContext, Version};
use glutin::display::{Display, GetGlDisplay};
use glutin::prelude::*;
use glutin::surface::{Surface, SurfaceTypeTrait};
use winit::raw_window_handle::RawWindowHandle;

use crate::gpu::Device;
use crate::window::error::no_driver;
use crate::window::{Error, Profile};

/// The simplest configuration, since all drawing goes to targets of our own.
///
/// # Safety
/// A window in the template must exist.
pub(super) unsafe fn plainest_config(
    display: &Display,
    profile: Profile,
    template: ConfigTemplateBuilder,
) -> Result<Config, Error> {
    let template = template.with_api(if profile == Profile::Embedded { Api::GLES3 } else { Api::OPENGL });
    let template = template.with_alpha_size(0).with_depth_size(0).with_stencil_size(0);
    // SAFETY: the caller's promise.
    let configs = unsafe { display.find_configs(template.build()) }.map_err(no_driver)?;
    // Not every compositor shows deeper colour, and an alpha channel would let the desktop show through.
    let bytes = Some(ColorBufferType::Rgb { r_size: 8, g_size: 8, b_size: 8 });
    let found = configs
        .min_by_key(|it| (it.color_buffer_type() != bytes, it.num_samples(), it.supports_transparency() == Some(true)));
    found.ok_or_else(|| no_driver("no pixel format suits"))
}

/// Finds an OpenGL function by its name.
pub type Lookup = Box<dyn Fn(&CStr) -> *const c_void>;

/// A context that no window shows, or why there is none.
pub(super) type Opened = Result<(Rc<Device>, Lookup), Error>;

/// A context with what it draws on. Fields drop in order, and the window must outlive its surface.
pub(super) struct SurfaceContext<T: SurfaceTypeTrait, W> {
    pub context: PossiblyCurrentContext,
    pub surface: Surface<T>,
    pub window: W,
}

impl<T: SurfaceTypeTrait + 'static, W: 'static> SurfaceContext<T, W> {
    /// Makes a context, and makes it current.
    ///
    /// # Safety
    /// `window` must keep alive what `handle` and the surface refer to.
    pub unsafe fn new(
        config: &Config,
        profile: Profile,
        window: W,
        handle: Option<RawWindowHandle>,
        surface: impl FnOnce(&Display) -> glutin::error::Result<Surface<T>>,
    ) -> Result<(Rc<Device>, Rc<Self>), Error> {
        let wanted = ContextAttributesBuilder::new().with_context_api(ContextApi::OpenGl(Some(Version::new(3, 3))));
        let wanted = match profile {
            Profile::Compatibility => wanted.with_profile(GlProfile::Compatibility),
            Profile::Core => wanted.with_profile(GlProfile::Core),
            Profile::Embedded => wanted.with_context_api(ContextApi::Gles(Some(Version::new(3, 0)))),
        };
        let display = config.display();
        // SAFETY: the caller's promise.
        let context = unsafe { display.create_context(config, &wanted.build(handle)) };
        // Drivers do not say why in words, and WGL's code is often that of success.
        let context = context.map_err(|_| no_driver(format_args!("the driver refuses the profile {profile:?}")))?;
        let surface = surface(&display).map_err(no_driver)?;
        let context = context.make_current(&surface).map_err(no_driver)?;
        let bound = Rc::new(Self { context, surface, window });
        let owner = bound.clone();
        let make_current = move || owner.context.make_current(&owner.surface).is_ok();
        Ok((device(|name| display.get_proc_address(name), make_current)?, bound))
    }
}

thread_local! {
    /// Which of our contexts this thread made current last. Asking the driver would cost more than most GL calls.
    static CURRENT: Cell<u64> = const { Cell::new(0) };
}

/// The device of a context that has just been made current.
///
/// `make_current` owns the context and makes it current again, so that one thread can use several in any order.
pub(super) fn device(
    lookup: impl Fn(&CStr) -> *const c_void,
    make_current: impl Fn() -> bool + 'static,
) -> Result<Rc<Device>, Error> {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    let id = NEXT.fetch_add(1, Ordering::Relaxed);
    CURRENT.set(id);
    let activate = move || {
        if CURRENT.replace(id) != id {
            assert!(make_current(), "the OpenGL context was lost");
        }
    };
    // SAFETY: the context is current now, and after each call of `activate`.
    unsafe { Device::load(&lookup, Box::new(activate)) }.map_err(no_driver)
}
