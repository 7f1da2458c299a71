//! A context that no window shows, from whatever the system has.

#[cfg(target_vendor = "apple")]
mod cgl;
#[cfg(not(target_vendor = "apple"))]
mod pbuffer;
#[cfg(windows)]
mod wgl;

use std::ffi::{CStr, c_void};
use std::rc::Rc;

use super::{Error, Profile};
use crate::gpu::Device;

pub(super) type Lookup = Box<dyn Fn(&CStr) -> *const c_void>;

type Opened = Result<(Rc<Device>, Lookup), Error>;

pub(super) fn open(profiles: &[Profile]) -> Opened {
    let ways: &[fn(&[Profile]) -> Opened] = cfg_select! {
        windows => &[wgl::open, pbuffer::on_default_egl],
        target_vendor = "apple" => &[cgl::open],
        _ => &[pbuffer::on_egl_devices, pbuffer::on_glx, pbuffer::on_default_egl],
    };
    super::error::first_working(ways.iter().map(|way| way(profiles)))
}
