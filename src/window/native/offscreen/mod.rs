//! A context that no window shows, from whatever the system has.

#[cfg(target_vendor = "apple")]
mod cgl;
#[cfg(not(target_vendor = "apple"))]
mod pbuffer;
#[cfg(windows)]
mod wgl;

use super::context::Opened;
use crate::window::Profile;
use crate::window::error::first_working;

pub fn open(profiles: &[Profile]) -> Opened {
    let ways: &[fn(&[Profile]) -> Opened] = cfg_select! {
        windows => &[wgl::open, pbuffer::on_default_egl],
        target_vendor = "apple" => &[cgl::open],
        _ => &[pbuffer::on_egl_devices, pbuffer::on_glx, pbuffer::on_default_egl],
    };
    first_working(ways.iter().map(|way| way(profiles)))
}
