//! Texture objects.

use std::fmt;
use std::rc::Rc;

use image::RgbaImage;

use super::Error;
use crate::gpu;

/// The bytes of one texel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is the GL constant of the same name")]
pub enum PixelFormat {
    #[doc(alias = "GL_ALPHA")]
    Alpha,
    #[doc(alias = "GL_LUMINANCE")]
    Luminance,
    #[doc(alias = "GL_LUMINANCE_ALPHA")]
    LuminanceAlpha,
    #[doc(alias = "GL_RGB")]
    Rgb,
    #[doc(alias = "GL_RGBA")]
    Rgba,
}

impl PixelFormat {
    pub(super) fn has_color(self) -> bool {
        self != Self::Alpha
    }

    pub(super) fn has_alpha(self) -> bool {
        !matches!(self, Self::Luminance | Self::Rgb)
    }

    /// Tightly packed texels as RGBA.
    pub(super) fn expand(self, [width, height]: [u32; 2], bytes: &[u8]) -> Result<RgbaImage, Error> {
        type Expand = fn(&[u8]) -> [u8; 4];
        let (size, expand): (usize, Expand) = match self {
            Self::Alpha => (1, |texel| [0, 0, 0, texel[0]]),
            Self::Luminance => (1, |texel| [texel[0], texel[0], texel[0], 255]),
            Self::LuminanceAlpha => (2, |texel| [texel[0], texel[0], texel[0], texel[1]]),
            Self::Rgb => (3, |texel| [texel[0], texel[1], texel[2], 255]),
            Self::Rgba => (4, |texel| [texel[0], texel[1], texel[2], texel[3]]),
        };
        let fits = !bytes.is_empty() && u128::from(width) * u128::from(height) * size as u128 == bytes.len() as u128;
        let image = fits.then(|| RgbaImage::from_raw(width, height, bytes.chunks(size).flat_map(expand).collect()));
        image.flatten().ok_or(Error::InvalidValue("a texture needs width times height texels, tightly packed"))
    }
}

/// A texture. Clones share it, and it is freed when the last of them, and the last list that binds it, is dropped.
#[derive(Clone)]
#[doc(alias = "glDeleteTextures")]
pub struct Texture {
    pub(super) gpu: Rc<gpu::Texture>,
    pub(super) format: PixelFormat,
    pub(super) size: [u32; 2],
}

impl Texture {
    /// Its width and height in texels, as it was given.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }
}

impl PartialEq for Texture {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.gpu, &other.gpu)
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Texture({}x{} {:?})", self.size[0], self.size[1], self.format)
    }
}
