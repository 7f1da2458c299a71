//! Two-dimensional textures.

use std::rc::Rc;

use glow::HasContext;
use image::RgbaImage;

use super::{Device, DriverResult};

/// How texels are picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Filter {
    /// The nearest.
    Nearest,
    /// A blend of the nearest.
    Linear,
}

/// What lies outside texture coordinates 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u32)]
#[non_exhaustive]
pub enum Wrap {
    /// The image again.
    Repeat = glow::REPEAT,
    /// The image again, every other copy mirrored.
    MirroredRepeat = glow::MIRRORED_REPEAT,
    /// The texels of the edge.
    #[doc(alias = "GL_CLAMP")]
    ClampToEdge = glow::CLAMP_TO_EDGE,
}

/// How a texture is sampled. The default repeats, and filters linearly within and between mipmaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "glTexParameteri")]
#[must_use]
pub struct TextureOptions {
    min_filter: Filter,
    mag_filter: Filter,
    mipmaps: Option<Filter>,
    wrap: [Wrap; 2],
}

impl Default for TextureOptions {
    fn default() -> Self {
        Self {
            min_filter: Filter::Linear,
            mag_filter: Filter::Linear,
            mipmaps: Some(Filter::Linear),
            wrap: [Wrap::Repeat; 2],
        }
    }
}

impl TextureOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// The filters for a texture that is drawn smaller, and larger, than it is.
    #[doc(alias = "GL_TEXTURE_MIN_FILTER", alias = "GL_TEXTURE_MAG_FILTER")]
    pub fn filter(self, min_filter: Filter, mag_filter: Filter) -> Self {
        Self { min_filter, mag_filter, ..self }
    }

    /// The filter between mipmap levels, or `None` for no mipmaps.
    #[doc(alias = "GL_LINEAR_MIPMAP_LINEAR", alias = "gluBuild2DMipmaps")]
    pub fn mipmaps(self, mipmaps: Option<Filter>) -> Self {
        Self { mipmaps, ..self }
    }

    /// The wrapping along each axis.
    #[doc(alias = "GL_TEXTURE_WRAP_S", alias = "GL_TEXTURE_WRAP_T")]
    pub fn wrap(self, s: Wrap, t: Wrap) -> Self {
        Self { wrap: [s, t], ..self }
    }
}

pub(crate) struct Texture {
    device: Rc<Device>,
    handle: glow::Texture,
    has_mipmaps: bool,
}

impl Texture {
    /// A texture whose first row is at t = 0. An image larger than the GPU allows is scaled down.
    pub fn new(device: &Rc<Device>, pixels: &RgbaImage, options: TextureOptions) -> DriverResult<Self> {
        let (width, height) =
            (pixels.width().min(device.max_texture_size), pixels.height().min(device.max_texture_size));
        let smaller =
            (pixels.dimensions() != (width, height)).then(|| image::imageops::thumbnail(pixels, width, height));
        let filter = |filter, mipmaps| match (filter, mipmaps) {
            (Filter::Nearest, None) => glow::NEAREST,
            (Filter::Linear, None) => glow::LINEAR,
            (Filter::Nearest, Some(Filter::Nearest)) => glow::NEAREST_MIPMAP_NEAREST,
            (Filter::Linear, Some(Filter::Nearest)) => glow::LINEAR_MIPMAP_NEAREST,
            (Filter::Nearest, Some(Filter::Linear)) => glow::NEAREST_MIPMAP_LINEAR,
            (Filter::Linear, Some(Filter::Linear)) => glow::LINEAR_MIPMAP_LINEAR,
        };
        let parameters = [
            (glow::TEXTURE_MIN_FILTER, filter(options.min_filter, options.mipmaps)),
            (glow::TEXTURE_MAG_FILTER, filter(options.mag_filter, None)),
            (glow::TEXTURE_WRAP_S, options.wrap[0] as u32),
            (glow::TEXTURE_WRAP_T, options.wrap[1] as u32),
        ];
        let gl = device.gl();
        // SAFETY: the image is allocated without data, so no pointer is read.
        let texture = unsafe {
            let texture =
                Self { device: device.clone(), handle: gl.create_texture()?, has_mipmaps: options.mipmaps.is_some() };
            texture.bind(0);
            parameters.into_iter().for_each(|(name, value)| gl.tex_parameter_i32(glow::TEXTURE_2D, name, value as i32));
            gl.bind_buffer(glow::PIXEL_UNPACK_BUFFER, None);
            let (format, none) = (glow::RGBA8 as i32, glow::PixelUnpackData::Slice(None));
            gl.tex_image_2d(
                glow::TEXTURE_2D,
                0,
                format,
                width as i32,
                height as i32,
                0,
                glow::RGBA,
                glow::UNSIGNED_BYTE,
                none,
            );
            texture
        };
        texture.write([0, 0], smaller.as_ref().unwrap_or(pixels));
        Ok(texture)
    }

    /// Replaces the texels from a column and row on.
    pub fn write(&self, [x, y]: [u32; 2], pixels: &RgbaImage) {
        self.bind(0);
        let gl = self.device.gl();
        // SAFETY: with these settings the rows are tightly packed, so exactly the image's bytes are read.
        unsafe {
            gl.bind_buffer(glow::PIXEL_UNPACK_BUFFER, None);
            gl.pixel_store_i32(glow::UNPACK_ALIGNMENT, 4);
            for setting in [glow::UNPACK_ROW_LENGTH, glow::UNPACK_SKIP_ROWS, glow::UNPACK_SKIP_PIXELS] {
                gl.pixel_store_i32(setting, 0);
            }
            let [x, y, width, height] = [x, y, pixels.width(), pixels.height()].map(|value| value as i32);
            let data = glow::PixelUnpackData::Slice(Some(pixels));
            gl.tex_sub_image_2d(glow::TEXTURE_2D, 0, x, y, width, height, glow::RGBA, glow::UNSIGNED_BYTE, data);
            if self.has_mipmaps {
                gl.generate_mipmap(glow::TEXTURE_2D);
            }
        }
    }

    pub fn bind(&self, unit: usize) {
        let gl = self.device.gl();
        // SAFETY: see the module.
        unsafe {
            gl.active_texture(glow::TEXTURE0 + unit as u32);
            gl.bind_texture(glow::TEXTURE_2D, Some(self.handle));
        }
    }

    pub fn belongs_to(&self, device: &Rc<Device>) -> bool {
        Rc::ptr_eq(&self.device, device)
    }
}

impl Drop for Texture {
    fn drop(&mut self) {
        // SAFETY: see the module.
        unsafe { self.device.gl().delete_texture(self.handle) }
    }
}
