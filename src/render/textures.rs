//! Uploads each image once, however many lists draw with it.

use std::collections::HashMap;
use std::rc::{self, Rc};
use std::sync::{self, Arc};

use super::prepare::Prepared;
use crate::gpu::{DriverResult, Texture, TextureOptions, Wrap};
use crate::legacy::Context;

/// The textures that are alive on one context, by their image and whether they are clamped.
///
/// Each entry holds its image weakly too, so that no other image can take the same address.
type Cache = HashMap<(*const Prepared, bool), (sync::Weak<Prepared>, rc::Weak<Texture>)>;

pub(super) fn texture(gl: &mut Context, image: &Arc<Prepared>, clamp: bool) -> DriverResult<Rc<Texture>> {
    let cache = gl.attachment.get_or_insert_with(|| Box::new(Cache::new()));
    let cache: &mut Cache = cache.downcast_mut().expect("only this module attaches anything");
    let key = (Arc::as_ptr(image), clamp);
    if let Some(texture) = cache.get(&key).and_then(|(_, texture)| texture.upgrade()) {
        return Ok(texture);
    }
    let wrap = if clamp { Wrap::ClampToEdge } else { Wrap::Repeat };
    let texture = Rc::new(Texture::new(&gl.machine.device, &image.image.0, TextureOptions::new().wrap(wrap, wrap))?);
    if cache.len() == cache.capacity() {
        cache.retain(|_, (_, texture)| texture.strong_count() > 0);
    }
    cache.insert(key, (Arc::downgrade(image), Rc::downgrade(&texture)));
    Ok(texture)
}
