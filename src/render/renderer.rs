//! What all the compiled models of one context share: settings, textures and depth layers.

use std::collections::HashMap;
use std::rc::{self, Rc};
use std::sync::{self, Arc};

use super::look::Look;
use crate::gpu::software::Culling;
use crate::gpu::{DepthLayer, DriverResult, Filter, LayerCounter, Texture, TextureOptions, Wrap};
use crate::legacy::Context;
use crate::material::MapImage;

/// Each holds its image weakly too, so that no other image can take the same address.
type Uploaded = (sync::Weak<MapImage>, rc::Weak<Texture>);

/// The settings and the GPU objects for drawing models in one context.
pub(super) struct Renderer {
    pub filter: Filter,
    pub look: Look,
    pub max_layers: usize,
    /// The size of the depth layers, and the layers.
    pub layers: ([u32; 2], Vec<DepthLayer>),
    pub layer_counter: Option<LayerCounter>,
    pub culling: Culling,
    /// The textures that are alive, by their image and whether they are clamped.
    textures: HashMap<(*const MapImage, bool), Uploaded>,
}

impl Default for Renderer {
    fn default() -> Self {
        Self {
            filter: Filter::Linear,
            look: Look::default(),
            max_layers: 8,
            layers: Default::default(),
            layer_counter: None,
            culling: Culling::default(),
            textures: HashMap::new(),
        }
    }
}

impl Renderer {
    pub fn of(gl: &mut Context) -> &mut Self {
        gl.extension_data()
    }

    /// Uploads each image once, however many lists draw with it.
    pub fn texture(gl: &mut Context, image: &Arc<MapImage>, clamp: bool) -> DriverResult<Rc<Texture>> {
        let (device, key) = (gl.device().clone(), (Arc::as_ptr(image), clamp));
        let known = &mut Self::of(gl).textures;
        if let Some(texture) = known.get(&key).and_then(|(_, texture)| texture.upgrade()) {
            return Ok(texture);
        }
        let wrap = if clamp { Wrap::ClampToEdge } else { Wrap::Repeat };
        let texture =
            Rc::new(Texture::with_levels(&device, image.levels.iter(), TextureOptions::new().wrap(wrap, wrap))?);
        if known.len() == known.capacity() {
            known.retain(|_, (_, texture)| texture.strong_count() > 0);
        }
        known.insert(key, (Arc::downgrade(image), Rc::downgrade(&texture)));
        Ok(texture)
    }
}

/// # How models are drawn
///
/// These hold for every compiled model from now on. They are not recorded in a list, nor saved with any attributes.
impl Context {
    /// Chooses how the texels of a model's maps are picked. The default is [`Filter::Linear`].
    pub fn model_filter(&mut self, filter: Filter) {
        Renderer::of(self).filter = filter;
    }

    /// Sets how many of a model's translucent faces, from the nearest on, are put in order for each pixel. Any behind
    /// those go by the centres of their triangles. The default is 8, and each layer that is there costs two passes.
    pub fn translucent_layers(&mut self, max_layers: usize) {
        Renderer::of(self).max_layers = max_layers;
    }

    /// Chooses the look of models while lighting is enabled.
    #[cfg(feature = "viewer")]
    pub(crate) fn model_look(&mut self, look: Look) {
        Renderer::of(self).look = look;
    }
}
