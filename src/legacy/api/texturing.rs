//! Textures, their environment, and texture coordinate generation.

use glam::Vec4;

use super::fragments::rectangle;
use super::matrices::plane_to_eye;
use crate::legacy::error::ensure;
use crate::legacy::machine::Machine;
use crate::legacy::pixels::Picture;
use crate::legacy::{
    Context, Error, InternalFormat, PixelFormat, PixelKind, PixelLayout, Scalar, TexCoord, TexEnv, TexGen, TexGenMode,
    TexParam, Texture, TextureLevel, TextureOptions, TextureParameters, TextureTarget, TextureUnit,
};

/// # Textures
///
/// [`tex_image_2d`](Self::tex_image_2d) makes a whole texture in one call. The calls that name a target work as OpenGL's
/// do: on the texture that the active unit has bound, when they run.
impl Context {
    /// Makes a texture of tightly packed rows, the first at t = 0. It is not bound.
    ///
    /// Any size will do; one over the GPU's limit is scaled down.
    #[doc(alias = "glTexImage2D", alias = "glmLoadTexture")]
    pub fn tex_image_2d(
        &mut self,
        size: [u32; 2],
        format: PixelFormat,
        texels: &[u8],
        options: TextureOptions,
    ) -> Result<Texture, Error> {
        let texture = self.gen_texture(TextureTarget::Texture2d);
        texture.set_level(0, InternalFormat::of(format), false, packed(size, format, texels)?)?;
        texture.set_parameters(TextureParameters::of(options));

        texture.make_mipmaps();
        texture.sampled(TexEnv::Modulate).map(|_| texture.clone()).map_err(Error::Driver)
    }

    /// Makes a texture with no image. As in OpenGL, it needs all its mipmap levels unless its filter is changed.
    #[doc(alias = "glGenTextures")]
    pub fn gen_texture(&mut self, target: TextureTarget) -> Texture {
        Texture::new(&self.machine.device, target)
    }

    /// Chooses the unit that texture calls, texture capabilities and the texture matrix are about.
    #[doc(alias = "glActiveTexture")]
    pub fn active_texture(&mut self, unit: TextureUnit) {
        self.run(move |machine| machine.state.texturing.active = unit);
        self.forget_state();
    }

    /// Binds a texture to its target. `None` binds the default 2D texture, which starts with no image.
    #[doc(alias = "glBindTexture")]
    pub fn bind_texture<'t>(&mut self, texture: impl Into<Option<&'t Texture>>) {
        let Some(texture) = texture.into() else { return self.bind_default_texture(TextureTarget::Texture2d) };
        if self.accept(texture.check_owner(&self.machine.device)).is_some() {
            let target = texture.target() as usize;
            self.set(move |state| &mut state.unit_mut().bound[target], Some(texture.clone()));
        }
    }

    /// Binds the texture that a target starts with, which OpenGL numbers 0.
    pub fn bind_default_texture(&mut self, target: TextureTarget) {
        self.set(move |state| &mut state.unit_mut().bound[target as usize], None);
    }

    /// Sets one mipmap level, with the first row at t = 0. With a border, the layout's size includes that.
    #[doc(alias = "glTexImage1D", alias = "glTexImage2D")]
    pub fn tex_image<T: Scalar>(
        &mut self,
        target: TextureTarget,
        level: usize,
        format: InternalFormat,
        has_border: bool,
        layout: PixelLayout,
        texels: &[T],
    ) {
        let Some(texels) = self.kept(layout, texels) else { return };
        self.change_bound(target, move |machine, it| {
            it.set_level(level, format, has_border, machine.unpacked(layout, &texels))
        });
    }

    /// As [`tex_image`](Self::tex_image), with every texel 0, for a level that is filled later.
    pub fn blank_tex_image(
        &mut self,
        target: TextureTarget,
        level: usize,
        format: InternalFormat,
        has_border: bool,
        size: [u32; 2],
    ) {
        let fits = self.texture_fits(level, size.map(|length| length.saturating_sub(2 * u32::from(has_border))));
        if self.require(fits, "the level is larger than any texture's") {
            self.change_bound(target, move |_, texture| {
                texture.set_level(level, format, has_border, Picture::blank(PixelKind::Color, size))
            });
        }
    }

    /// Whether a level of this size, without a border, would be taken.
    #[doc(alias = "GL_PROXY_TEXTURE_1D", alias = "GL_PROXY_TEXTURE_2D")]
    pub fn texture_fits(&self, level: usize, [width, height]: [u32; 2]) -> bool {
        level < 32 && width.max(height) <= self.machine.device.caps.max_texture_size >> level
    }

    /// Tries a level without making it. [`proxy_level`](Self::proxy_level) then has it, if it would be taken.
    pub fn try_tex_image(
        &mut self,
        target: TextureTarget,
        level: usize,
        size: [u32; 2],
        has_border: bool,
        format: InternalFormat,
    ) {
        let inside = size.map(|length| length.saturating_sub(2 * u32::from(has_border)));
        match self.texture_fits(level, inside) {
            true => self.machine.proxy_levels.insert((target, level), TextureLevel { size, has_border, format }),
            false => self.machine.proxy_levels.remove(&(target, level)),
        };
    }

    /// What [`try_tex_image`](Self::try_tex_image) last found for a level.
    pub fn proxy_level(&self, target: TextureTarget, level: usize) -> Option<TextureLevel> {
        self.machine.proxy_levels.get(&(target, level)).copied()
    }

    /// Replaces a rectangle of a level. A border is at -1.
    #[doc(alias = "glTexSubImage1D", alias = "glTexSubImage2D")]
    pub fn tex_sub_image<T: Scalar>(
        &mut self,
        target: TextureTarget,
        level: usize,
        offset: [i32; 2],
        layout: PixelLayout,
        texels: &[T],
    ) {
        let Some(texels) = self.kept(layout, texels) else { return };
        self.change_bound(target, move |machine, texture| {
            texture.write(level, offset, machine.unpacked(layout, &texels))
        });
    }

    /// As [`tex_image`](Self::tex_image), from the rectangle of the read buffer that has this lower left corner.
    #[doc(alias = "glCopyTexImage1D", alias = "glCopyTexImage2D")]
    pub fn copy_tex_image(
        &mut self,
        target: TextureTarget,
        level: usize,
        format: InternalFormat,
        has_border: bool,
        corner: [i32; 2],
        size: [u32; 2],
    ) {
        self.change_bound(target, move |machine, it| {
            it.set_level(level, format, has_border, copy(machine, corner, size)?)
        });
    }

    /// Likewise for [`tex_sub_image`](Self::tex_sub_image).
    #[doc(alias = "glCopyTexSubImage1D", alias = "glCopyTexSubImage2D")]
    pub fn copy_tex_sub_image(
        &mut self,
        target: TextureTarget,
        level: usize,
        offset: [i32; 2],
        corner: [i32; 2],
        size: [u32; 2],
    ) {
        self.change_bound(target, move |machine, texture| texture.write(level, offset, copy(machine, corner, size)?));
    }

    /// Has the levels after the first made from it, now and whenever it changes, until one of them is given.
    #[doc(alias = "glGenerateMipmap", alias = "GL_GENERATE_MIPMAP")]
    pub fn generate_mipmaps(&mut self, target: TextureTarget) {
        self.change_bound(target, |_, texture| {
            texture.make_mipmaps();
            Ok(())
        });
    }

    /// Sets a property of a texture.
    #[doc(alias = "glTexParameter", alias = "glTexParameteri", alias = "glTexParameterfv")]
    pub fn tex_parameter(&mut self, target: TextureTarget, param: TexParam) {
        self.change_bound(target, move |_, texture| {
            texture.set_parameters(texture.parameters().with(param));
            Ok(())
        });
    }

    fn change_bound(
        &mut self,
        target: TextureTarget,
        change: impl Fn(&mut Machine, &Texture) -> Result<(), Error> + 'static,
    ) {
        self.attempt(move |machine| {
            machine.draw_pending();
            let texture = machine.texture_of(machine.state.texturing.active as usize, target).clone();
            change(machine, &texture)
        });
    }

    /// The texture that the active unit has bound, which may be the default one.
    #[doc(alias = "GL_TEXTURE_BINDING_2D")]
    pub fn bound_texture(&self, target: TextureTarget) -> &Texture {
        self.machine.texture_of(self.machine.state.texturing.active as usize, target)
    }

    /// Reads a level that was given. The layout must have its size.
    #[doc(alias = "glGetTexImage")]
    pub fn get_tex_image<T: Scalar>(
        &self,
        target: TextureTarget,
        level: usize,
        layout: PixelLayout,
        texels: &mut [T],
    ) -> Result<(), Error> {
        let (format, picture) =
            self.bound_texture(target).read(level).ok_or(Error::InvalidOperation("the level has no image"))?;
        let is_color = layout.format.kind() == PixelKind::Color && layout.format != PixelFormat::Index;
        ensure(is_color && layout.size == picture.size(), "the layout must be of colours, and of the level's size")?;
        layout.reach::<T>(texels.len())?;
        // Unlike that of a pixel which is read, a texel's luminance is its red alone.
        let is_luminance = matches!(layout.format, PixelFormat::Luminance | PixelFormat::LuminanceAlpha);
        let kept = if is_luminance { Vec4::X + Vec4::W } else { Vec4::ONE };
        layout.pack(picture.values().map(|texel| format.report(texel) * kept), texels);
        Ok(())
    }

    /// Chooses how the texture combines with the colour beneath it.
    #[doc(alias = "glTexEnv", alias = "glTexEnvi", alias = "glTexEnvf", alias = "GL_TEXTURE_ENV_MODE")]
    pub fn tex_env(&mut self, mode: TexEnv) {
        self.set(|state| &mut state.unit_mut().environment, mode);
    }

    /// Sets the colour that [`TexEnv::Blend`] uses.
    #[doc(alias = "glTexEnvfv", alias = "GL_TEXTURE_ENV_COLOR")]
    pub fn tex_env_color(&mut self, color: impl Into<Vec4>) {
        self.set(|state| &mut state.unit_mut().environment_color, color.into().clamp(Vec4::ZERO, Vec4::ONE));
    }

    /// Chooses how a coordinate is made while its [`TextureGen`](crate::legacy::Capability::TextureGen) is enabled.
    #[doc(alias = "glTexGen", alias = "glTexGeni", alias = "glTexGenfv")]
    pub fn tex_gen(&mut self, axis: TexCoord, generator: TexGen) {
        let mode = match generator {
            TexGen::ObjectLinear(plane) => {
                self.tex_gen_object_plane(axis, plane);
                TexGenMode::ObjectLinear
            }
            TexGen::EyeLinear(plane) => {
                self.tex_gen_eye_plane(axis, plane);
                TexGenMode::EyeLinear
            }
            TexGen::SphereMap => TexGenMode::SphereMap,
        };
        self.tex_gen_mode(axis, mode);
    }

    /// Chooses how a coordinate is made, from the plane that this mode last had.
    #[doc(alias = "GL_TEXTURE_GEN_MODE")]
    pub fn tex_gen_mode(&mut self, axis: TexCoord, mode: TexGenMode) {
        let is_valid = mode != TexGenMode::SphereMap || matches!(axis, TexCoord::S | TexCoord::T);
        if self.require(is_valid, "a sphere map gives only s and t") {
            self.set(move |state| &mut state.unit_mut().generators[axis as usize].mode, mode);
        }
    }

    /// Sets the plane of [`TexGenMode::ObjectLinear`], without choosing that.
    pub fn tex_gen_object_plane(&mut self, axis: TexCoord, plane: impl Into<Vec4>) {
        self.set(move |state| &mut state.unit_mut().generators[axis as usize].object_plane, plane.into());
    }

    /// Sets the plane of [`TexGenMode::EyeLinear`], without choosing that. The current modelview matrix fixes it.
    pub fn tex_gen_eye_plane(&mut self, axis: TexCoord, plane: impl Into<Vec4>) {
        let plane = plane.into();
        self.run(move |machine| {
            let plane = plane_to_eye(plane, machine.modelview());
            machine.set(|state| &mut state.unit_mut().generators[axis as usize].eye_plane, plane);
        });
    }
}

fn packed(size: [u32; 2], format: PixelFormat, texels: &[u8]) -> Result<Picture, Error> {
    let layout = PixelLayout::new(size, format);
    let fits = !texels.is_empty() && layout.reach::<u8>(texels.len()) == Ok(texels.len());
    ensure(
        fits && format != PixelFormat::Index,
        "a texture needs width times height texels of colour, tightly packed",
    )?;
    Ok(layout.unpack_color_bytes(texels).unwrap_or_else(|| Picture::of(format.kind(), size, layout.unpack(texels))))
}

fn copy(machine: &mut Machine, [x, y]: [i32; 2], [width, height]: [u32; 2]) -> Result<Picture, Error> {
    machine.read(PixelKind::Color, rectangle(x, y, width, height)).map(|picture| machine.copied(picture))
}
