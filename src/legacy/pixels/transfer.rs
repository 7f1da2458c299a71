//! What happens to pixels on their way: section 3.6.5 of the OpenGL 1.5 specification.

/// A part of a pixel that has a scale and a bias.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Channel {
    Red,
    Green,
    Blue,
    Alpha,
    Depth,
}

/// A change to pixels that are drawn, read, copied or made a texture.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum PixelTransfer {
    /// What a channel is multiplied by.
    #[doc(alias = "GL_RED_SCALE", alias = "GL_DEPTH_SCALE")]
    Scale(Channel, f32),
    /// What is then added to it.
    #[doc(alias = "GL_RED_BIAS", alias = "GL_DEPTH_BIAS")]
    Bias(Channel, f32),
    /// The bits by which an index or a stencil value is moved to the left.
    #[doc(alias = "GL_INDEX_SHIFT")]
    IndexShift(i32),
    /// What is then added to it.
    #[doc(alias = "GL_INDEX_OFFSET")]
    IndexOffset(i32),
    /// Whether colours then go through their maps.
    #[doc(alias = "GL_MAP_COLOR")]
    MapColor(bool),
    /// Whether stencil values do.
    #[doc(alias = "GL_MAP_STENCIL")]
    MapStencil(bool),
}

/// A table that pixels may be looked up in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[doc(alias = "GL_PIXEL_MAP_R_TO_R")]
#[allow(missing_docs, reason = "each is the GL constant of the same name")]
pub enum PixelMap {
    StencilToStencil,
    IndexToRed,
    IndexToGreen,
    IndexToBlue,
    IndexToAlpha,
    RedToRed,
    GreenToGreen,
    BlueToBlue,
    AlphaToAlpha,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Transfer {
    /// By channel.
    pub scale: [f32; 5],
    pub bias: [f32; 5],
    pub index_shift: i32,
    pub index_offset: i32,
    pub maps_color: bool,
    pub maps_stencil: bool,
}

impl Transfer {
    pub const NONE: Self = Self {
        scale: [1.0; 5],
        bias: [0.0; 5],
        index_shift: 0,
        index_offset: 0,
        maps_color: false,
        maps_stencil: false,
    };

    pub fn set(&mut self, change: PixelTransfer) {
        match change {
            PixelTransfer::Scale(channel, scale) => self.scale[channel as usize] = scale,
            PixelTransfer::Bias(channel, bias) => self.bias[channel as usize] = bias,
            PixelTransfer::IndexShift(shift) => self.index_shift = shift,
            PixelTransfer::IndexOffset(offset) => self.index_offset = offset,
            PixelTransfer::MapColor(is_on) => self.maps_color = is_on,
            PixelTransfer::MapStencil(is_on) => self.maps_stencil = is_on,
        }
    }
}

/// By [`PixelMap`]. None is empty.
pub(in crate::legacy) struct PixelMaps(pub [Vec<f32>; 9]);

impl Default for PixelMaps {
    fn default() -> Self {
        Self(std::array::from_fn(|_| vec![0.0]))
    }
}
