//! Textures, their environment, and texture coordinate generation.

use std::rc::Rc;

use glam::Vec4;
use image::RgbaImage;

use super::matrices::plane_to_eye;
use crate::gpu;
use crate::image::Image;
use crate::legacy::{Context, Error, PixelFormat, TexCoord, TexEnv, TexGen, Texture, TextureOptions};

/// # Textures
impl Context {
    /// Makes a texture of tightly packed rows, the first at t = 0. It is not bound.
    ///
    /// Any size will do; one over the GPU's limit is scaled down.
    #[doc(alias = "glTexImage2D", alias = "glGenTextures", alias = "gluBuild2DMipmaps")]
    pub fn tex_image_2d(
        &mut self,
        size: [u32; 2],
        format: PixelFormat,
        texels: &[u8],
        options: TextureOptions,
    ) -> Result<Texture, Error> {
        self.upload(&format.expand(size, texels)?, format, options)
    }

    /// Makes a texture that shows an image upright, with its bottom row at t = 0. It is not bound.
    #[doc(alias = "glmLoadTexture")]
    pub fn texture_from_image(&mut self, image: &Image, options: TextureOptions) -> Result<Texture, Error> {
        let mut image = image.clone();
        image.flip();
        self.tex_image_2d([image.width(), image.height()], PixelFormat::Rgba, &image.0, options)
    }

    fn upload(&mut self, pixels: &RgbaImage, format: PixelFormat, options: TextureOptions) -> Result<Texture, Error> {
        let gpu = gpu::Texture::new(&self.machine.device, pixels, options).map_err(Error::Driver)?;
        Ok(Texture { gpu: Rc::new(gpu), format, size: pixels.dimensions().into() })
    }

    /// Replaces a rectangle of a texture with texels in its own format. This is never recorded in a list.
    #[doc(alias = "glTexSubImage2D")]
    pub fn tex_sub_image_2d(
        &mut self,
        texture: &Texture,
        offset: [u32; 2],
        size: [u32; 2],
        texels: &[u8],
    ) -> Result<(), Error> {
        self.check_owner(texture)?;
        let fits = |axis: usize| {
            let whole = texture.size[axis];
            offset[axis].saturating_add(size[axis]) <= whole && whole <= self.machine.device.caps.max_texture_size
        };
        if !(fits(0) && fits(1)) {
            return Err(Error::InvalidValue("the rectangle must lie inside a texture that was not scaled down"));
        }
        self.machine.draw_pending();
        texture.gpu.write(offset, &texture.format.expand(size, texels)?);
        Ok(())
    }

    /// Chooses the texture that is drawn while [`Texture2d`](crate::legacy::Capability::Texture2d) is enabled.
    #[doc(alias = "glBindTexture")]
    pub fn bind_texture<'t>(&mut self, texture: impl Into<Option<&'t Texture>>) {
        let texture = texture.into();
        match texture.map_or(Ok(()), |texture| self.check_owner(texture)) {
            Ok(()) => self.set(|state| &mut state.texturing.bound, texture.cloned()),
            Err(error) => self.fail(error),
        }
    }

    fn check_owner(&self, texture: &Texture) -> Result<(), Error> {
        if texture.gpu.belongs_to(&self.machine.device) { Ok(()) } else { Err(Error::ForeignObject("texture")) }
    }

    /// Chooses how the texture combines with the colour beneath it.
    #[doc(alias = "glTexEnv", alias = "glTexEnvi", alias = "glTexEnvf", alias = "GL_TEXTURE_ENV_MODE")]
    pub fn tex_env(&mut self, mode: TexEnv) {
        self.set(|state| &mut state.texturing.environment, mode);
    }

    /// Sets the colour that [`TexEnv::Blend`] uses.
    #[doc(alias = "glTexEnvfv", alias = "GL_TEXTURE_ENV_COLOR")]
    pub fn tex_env_color(&mut self, color: impl Into<Vec4>) {
        self.set(|state| &mut state.texturing.environment_color, color.into().clamp(Vec4::ZERO, Vec4::ONE));
    }

    /// Chooses how a coordinate is made while its [`TextureGen`](crate::legacy::Capability::TextureGen) is enabled.
    #[doc(alias = "glTexGen", alias = "glTexGeni", alias = "glTexGenfv")]
    pub fn tex_gen(&mut self, axis: TexCoord, generator: TexGen) {
        self.run(move |machine| {
            let generator = match generator {
                TexGen::EyeLinear(plane) => TexGen::EyeLinear(plane_to_eye(plane.into(), machine.modelview()).into()),
                other => other,
            };
            machine.set(|state| &mut state.texturing.generators[axis as usize], generator);
        });
    }
}
