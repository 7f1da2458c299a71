//! What all the compiled models of one context share: settings, textures and depth layers.

use std::collections::HashMap;
use std::rc::{self, Rc};
use std::sync::{self, Arc};

use super::prepare::Prepared;
use crate::gpu::{DepthLayer, DriverResult, FarthestReader, Filter, LayerCounter, Texture, TextureOptions, Wrap};
use crate::legacy::{Context, Machine};

/// Each holds its image weakly too, so that no other image can take the same address.
type Uploaded = (sync::Weak<Prepared>, rc::Weak<Texture>);

pub(super) struct Shared {
    pub filter: Filter,
    pub most_layers: usize,
    /// With their size.
    pub layers: ([u32; 2], Vec<DepthLayer>),
    pub layer_counter: Option<LayerCounter>,
    pub farthest: Option<FarthestReader>,
    /// The textures that are alive, by their image and whether they are clamped.
    textures: HashMap<(*const Prepared, bool), Uploaded>,
}

impl Shared {
    pub fn of(machine: &mut Machine) -> &mut Self {
        let new = || Self {
            filter: Filter::Linear,
            most_layers: 8,
            layers: Default::default(),
            layer_counter: None,
            farthest: None,
            textures: HashMap::new(),
        };
        let attachment = machine.attachment.get_or_insert_with(|| Box::new(new()));
        attachment.downcast_mut().expect("only this module attaches anything")
    }

    /// Uploads each image once, however many lists draw with it.
    pub fn texture(machine: &mut Machine, image: &Arc<Prepared>, clamp: bool) -> DriverResult<Rc<Texture>> {
        let (device, key) = (machine.device.clone(), (Arc::as_ptr(image), clamp));
        let known = &mut Self::of(machine).textures;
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
        Shared::of(&mut self.machine).filter = filter;
    }

    /// Sets how many of a model's translucent faces, from the nearest on, are put in order for each pixel. Any behind
    /// those go by the centres of their triangles. The default is 8, and each layer that is there costs two passes.
    pub fn translucent_layers(&mut self, most: usize) {
        Shared::of(&mut self.machine).most_layers = most;
    }
}
