//! The steps that a window's context and a headless one share.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use glutin::context::{ContextApi, ContextAttributes, ContextAttributesBuilder, GlProfile, Version};
use glutin::display::GlDisplay;
use winit::raw_window_handle::RawWindowHandle;

use super::error::no_driver;
use super::{Error, Profile};
use crate::gpu::Device;

/// The first context that `create` can make of those that the profile allows.
pub(super) fn create<C>(
    profile: Profile,
    window: Option<RawWindowHandle>,
    create: impl Fn(&ContextAttributes) -> glutin::error::Result<C>,
) -> Result<C, Error> {
    let with = |profile| {
        let api = ContextApi::OpenGl(Some(Version::new(3, 3)));
        create(&ContextAttributesBuilder::new().with_context_api(api).with_profile(profile).build(window))
    };
    match profile {
        Profile::Compatibility => with(GlProfile::Compatibility).or_else(|_| with(GlProfile::Core)),
        Profile::Core => with(GlProfile::Core),
    }
    .map_err(no_driver)
}

thread_local! {
    /// Which of our contexts this thread made current last. Asking the driver would cost more than most GL calls.
    static CURRENT: Cell<u64> = const { Cell::new(0) };
}

/// The device of a context that has just been made current.
///
/// `make_current` owns the context and makes it current again, so that one thread can use several in any order.
pub(super) fn device(display: &impl GlDisplay, make_current: impl Fn() -> bool + 'static) -> Result<Rc<Device>, Error> {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    let id = NEXT.fetch_add(1, Ordering::Relaxed);
    CURRENT.set(id);
    let activate = move || {
        if CURRENT.replace(id) != id {
            assert!(make_current(), "the OpenGL context was lost");
        }
    };
    // SAFETY: the context is current now, and after each call of `activate`.
    unsafe {
        let gl = glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name));
        Device::new(Arc::new(gl), Box::new(activate)).map_err(no_driver)
    }
}
