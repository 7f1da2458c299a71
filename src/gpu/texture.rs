//! Two-dimensional textures.

use std::cell::Cell;
use std::rc::Rc;

use glam::Vec4;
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
    #[doc(alias = "GL_CLAMP_TO_EDGE")]
    ClampToEdge = glow::CLAMP_TO_EDGE,
    /// As at 0 or 1, where a linear filter takes half from the border.
    #[doc(alias = "GL_CLAMP")]
    Clamp = 0x2900,
}

/// How a texture is sampled. The default repeats, and filters linearly within and between mipmaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct TextureOptions {
    pub(crate) min_filter: Filter,
    pub(crate) mag_filter: Filter,
    pub(crate) mipmaps: Option<Filter>,
    pub(crate) wrap: [Wrap; 2],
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

/// The internal format, the format and the type.
const COLOR: [u32; 3] = [glow::RGBA8, glow::RGBA, glow::UNSIGNED_BYTE];
const DEPTH: [u32; 3] = [glow::DEPTH_COMPONENT32F, glow::DEPTH_COMPONENT, glow::FLOAT];
const DEPTH_STENCIL: [u32; 3] = [glow::DEPTH24_STENCIL8, glow::DEPTH_STENCIL, glow::UNSIGNED_INT_24_8];
const FLOATS: [u32; 3] = [glow::RGBA32F, glow::RGBA, glow::FLOAT];
const WORDS: [u32; 3] = [glow::RGBA32UI, glow::RGBA_INTEGER, glow::UNSIGNED_INT];

pub(crate) struct Texture {
    device: Rc<Device>,
    pub(super) handle: glow::Texture,
    /// Whether OpenGL makes the smaller levels.
    has_mipmaps: bool,
    options: Cell<TextureOptions>,
}

impl Texture {
    /// A texture whose first row is at t = 0. An image larger than the GPU allows is scaled down.
    pub fn new(device: &Rc<Device>, pixels: &RgbaImage, options: TextureOptions) -> DriverResult<Self> {
        let (width, height) =
            (pixels.width().min(device.caps.max_texture_size), pixels.height().min(device.caps.max_texture_size));
        let smaller =
            (pixels.dimensions() != (width, height)).then(|| image::imageops::thumbnail(pixels, width, height));
        let mut texture = Self::empty(device, options)?;
        texture.has_mipmaps = options.mipmaps.is_some();
        texture.allocate(0, [width, height], COLOR)?;
        texture.write([0, 0], smaller.as_ref().unwrap_or(pixels));
        Ok(texture)
    }

    /// A texture of these mipmap levels, each half the one before, from the first that the GPU allows.
    pub fn with_levels<'a>(
        device: &Rc<Device>,
        levels: impl Iterator<Item = &'a RgbaImage> + Clone,
        options: TextureOptions,
    ) -> DriverResult<Self> {
        let texture = Self::empty(device, options)?;
        let fitting = levels.filter(|level| level.width().max(level.height()) <= device.caps.max_texture_size);
        (0..)
            .zip(fitting.clone())
            .try_for_each(|(level, pixels)| texture.allocate(level, pixels.dimensions().into(), COLOR))?;
        for (level, pixels) in (0..).zip(fitting) {
            texture.write_level(level, [0, 0], pixels.dimensions().into(), COLOR, pixels);
        }
        Ok(texture)
    }

    /// A texture to draw depths into.
    pub fn for_depths(device: &Rc<Device>, size: [u32; 2]) -> DriverResult<Self> {
        Self::unfiltered(device, size, DEPTH)
    }

    pub(super) fn for_copies(device: &Rc<Device>, size: [u32; 2], is_color: bool) -> DriverResult<Self> {
        Self::unfiltered(device, size, if is_color { COLOR } else { DEPTH_STENCIL })
    }

    /// A texture for a shader to read as an array, row after row.
    pub(super) fn of_words(device: &Rc<Device>, mut texels: Vec<[u32; 4]>) -> DriverResult<Self> {
        let most = device.caps.max_texture_size as usize;
        let height = texels.len().div_ceil(most).max(1);
        if height > most {
            return Err("the mesh has too many vertices for this driver".into());
        }
        let width = texels.len().div_ceil(height).max(1);
        texels.resize(width * height, [0; 4]);
        let size = [width as u32, height as u32];
        let fill = |texture: &Self| texture.write_level(0, [0, 0], size, WORDS, bytemuck::cast_slice(&texels));
        Self::unfiltered(device, size, WORDS).inspect(fill)
    }

    /// A texture for a shader to read rows of vectors from.
    pub fn for_rows(device: &Rc<Device>) -> DriverResult<Self> {
        Self::unfiltered(device, [1, 1], FLOATS)
    }

    /// Replaces those rows. A new image, unlike a change to the old one, need not wait for the draws that read that.
    pub fn set_rows(&self, width: usize, texels: &[Vec4]) {
        let ([storage, format, kind], height) = (FLOATS, (texels.len() / width) as i32);
        let (gl, data) = (self.device.gl(), glow::PixelUnpackData::Slice(Some(bytemuck::cast_slice(texels))));
        self.prepare_upload();
        // SAFETY: the rows are tightly packed, so no more than the slice is read.
        unsafe { gl.tex_image_2d(glow::TEXTURE_2D, 0, storage as i32, width as i32, height, 0, format, kind, data) }
    }

    fn unfiltered(device: &Rc<Device>, size: [u32; 2], format: [u32; 3]) -> DriverResult<Self> {
        let texture =
            Self::empty(device, TextureOptions::new().filter(Filter::Nearest, Filter::Nearest).mipmaps(None))?;
        texture.allocate(0, size, format).map(|()| texture)
    }

    fn empty(device: &Rc<Device>, options: TextureOptions) -> DriverResult<Self> {
        // SAFETY: see the module.
        let handle = unsafe { device.gl().create_texture()? };
        let texture = Self { device: device.clone(), handle, has_mipmaps: false, options: options.into() };
        texture.set_options(options);
        Ok(texture)
    }

    /// It leaves the texture bound. No driver is asked for a border, since most have none.
    pub fn set_options(&self, options: TextureOptions) {
        let [s, t] = options.wrap.map(|wrap| if wrap == Wrap::Clamp { Wrap::ClampToEdge } else { wrap });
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
            (glow::TEXTURE_WRAP_S, s as u32),
            (glow::TEXTURE_WRAP_T, t as u32),
        ];
        self.options.set(options);
        self.bind(0);
        for (name, value) in parameters {
            // SAFETY: see the module.
            unsafe { self.device.gl().tex_parameter_i32(glow::TEXTURE_2D, name, value as i32) }
        }
    }

    /// The texture must be bound.
    fn allocate(&self, level: i32, size: [u32; 2], [storage, format, kind]: [u32; 3]) -> DriverResult<()> {
        let (gl, [width, height], none) =
            (self.device.gl(), size.map(|it| it as i32), glow::PixelUnpackData::Slice(None));
        // SAFETY: the image is allocated without data, so no pointer is read.
        unsafe {
            gl.bind_buffer(glow::PIXEL_UNPACK_BUFFER, None);
            gl.tex_image_2d(glow::TEXTURE_2D, level, storage as i32, width, height, 0, format, kind, none);
        }
        self.device.check_memory()
    }

    /// Changes how a texture picks texels within a level.
    pub fn set_filter(&self, filter: Filter) {
        if self.options.get().mag_filter != filter {
            self.set_options(self.options.get().filter(filter, filter));
        }
    }

    /// Replaces the texels from a column and row on.
    pub fn write(&self, offset: [u32; 2], pixels: &RgbaImage) {
        self.write_level(0, offset, pixels.dimensions().into(), COLOR, pixels);
    }

    /// Binds the texture, and has the driver read tightly packed rows from memory.
    fn prepare_upload(&self) {
        self.bind(0);
        let gl = self.device.gl();
        // SAFETY: see the module.
        unsafe {
            gl.bind_buffer(glow::PIXEL_UNPACK_BUFFER, None);
            gl.pixel_store_i32(glow::UNPACK_ALIGNMENT, 4);
            for setting in [glow::UNPACK_ROW_LENGTH, glow::UNPACK_SKIP_ROWS, glow::UNPACK_SKIP_PIXELS] {
                gl.pixel_store_i32(setting, 0);
            }
        }
    }

    /// `bytes` must be that many texels of that format.
    fn write_level(&self, level: i32, at: [u32; 2], size: [u32; 2], [_, format, kind]: [u32; 3], bytes: &[u8]) {
        self.prepare_upload();
        let gl = self.device.gl();
        // SAFETY: the rows are tightly packed, so exactly the image's bytes are read.
        unsafe {
            let [[x, y], [width, height]] = [at, size].map(|pair| pair.map(|value| value as i32));
            let data = glow::PixelUnpackData::Slice(Some(bytes));
            gl.tex_sub_image_2d(glow::TEXTURE_2D, level, x, y, width, height, format, kind, data);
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
}

impl Drop for Texture {
    fn drop(&mut self) {
        // SAFETY: see the module.
        unsafe { self.device.gl().delete_texture(self.handle) }
    }
}
