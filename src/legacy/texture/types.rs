//! The enumerations that texture calls take.

use glam::Vec4;

use crate::legacy::{Capability, Filter, PixelFormat, TextureOptions, Wrap};

/// The kind of a texture. Each unit has one of each kind bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TextureTarget {
    /// One row.
    #[doc(alias = "GL_TEXTURE_1D")]
    Texture1d,
    /// It wins if both are enabled.
    #[doc(alias = "GL_TEXTURE_2D")]
    Texture2d,
}

impl TextureTarget {
    pub(in crate::legacy) const ALL: [Self; 2] = [Self::Texture1d, Self::Texture2d];

    pub(in crate::legacy) fn capability(self) -> Capability {
        if self == Self::Texture1d { Capability::Texture1d } else { Capability::Texture2d }
    }
}

/// The channels that a texture keeps, each in eight bits. So `GL_RGB5`, `GL_RGB8` and 3 are all `Rgb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is the GL constant of the same name")]
pub enum InternalFormat {
    Alpha,
    Luminance,
    LuminanceAlpha,
    #[doc(alias = "GL_INTENSITY")]
    Intensity,
    #[doc(alias = "GL_RGB8")]
    Rgb,
    #[doc(alias = "GL_RGBA8")]
    Rgba,
}

impl InternalFormat {
    pub(in crate::legacy) fn has_alpha(self) -> bool {
        !matches!(self, Self::Luminance | Self::Rgb)
    }

    /// What it keeps of a colour, as the texel that a shader then reads.
    pub(in crate::legacy) fn reduce(self, [red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
        match self {
            Self::Alpha => [0, 0, 0, alpha],
            Self::Luminance => [red, red, red, u8::MAX],
            Self::LuminanceAlpha => [red, red, red, alpha],
            Self::Intensity => [red; 4],
            Self::Rgb => [red, green, blue, u8::MAX],
            Self::Rgba => [red, green, blue, alpha],
        }
    }

    /// A texel as it is read back, with each number in one channel only.
    pub(in crate::legacy) fn report(self, texel: Vec4) -> Vec4 {
        match self {
            Self::Luminance | Self::LuminanceAlpha => texel.with_y(0.0).with_z(0.0),
            Self::Intensity => Vec4::W.with_x(texel.x),
            _ => texel,
        }
    }

    /// The one that loses nothing of such pixels.
    pub(in crate::legacy) fn of(format: PixelFormat) -> Self {
        match format {
            PixelFormat::Alpha => Self::Alpha,
            PixelFormat::Luminance => Self::Luminance,
            PixelFormat::LuminanceAlpha => Self::LuminanceAlpha,
            PixelFormat::Rgba | PixelFormat::Bgra | PixelFormat::Abgr | PixelFormat::Index => Self::Rgba,
            _ => Self::Rgb,
        }
    }
}

/// A property of a texture, with its value.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum TexParam {
    /// From afar: the filter within a level, and that between levels if mipmaps are to be used.
    #[doc(alias = "GL_TEXTURE_MIN_FILTER")]
    MinFilter(Filter, Option<Filter>),
    /// From near.
    #[doc(alias = "GL_TEXTURE_MAG_FILTER")]
    MagFilter(Filter),
    /// What lies past each end of a row.
    #[doc(alias = "GL_TEXTURE_WRAP_S")]
    WrapS(Wrap),
    /// Likewise of a column.
    #[doc(alias = "GL_TEXTURE_WRAP_T")]
    WrapT(Wrap),
    /// What [`Wrap::Clamp`] meets, if the texture has no border of its own.
    #[doc(alias = "GL_TEXTURE_BORDER_COLOR")]
    BorderColor([f32; 4]),
    /// It is kept and has no effect, as every texture is resident.
    #[doc(alias = "GL_TEXTURE_PRIORITY", alias = "glPrioritizeTextures", alias = "glAreTexturesResident")]
    Priority(f32),
}

/// What [`TexParam`]s have set.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct TextureParameters {
    pub min_filter: Filter,
    /// The filter between levels, if mipmaps are used.
    pub mipmaps: Option<Filter>,
    pub mag_filter: Filter,
    /// For s and t.
    pub wrap: [Wrap; 2],
    pub border_color: Vec4,
    pub priority: f32,
}

impl TextureParameters {
    pub(in crate::legacy) fn of(TextureOptions { min_filter, mag_filter, mipmaps, wrap }: TextureOptions) -> Self {
        Self { min_filter, mipmaps, mag_filter, wrap, border_color: Vec4::ZERO, priority: 1.0 }
    }

    pub(super) fn options(&self) -> TextureOptions {
        let Self { min_filter, mag_filter, mipmaps, wrap, .. } = *self;
        TextureOptions { min_filter, mag_filter, mipmaps, wrap }
    }

    pub(in crate::legacy) fn with(mut self, param: TexParam) -> Self {
        match param {
            TexParam::MinFilter(within, between) => (self.min_filter, self.mipmaps) = (within, between),
            TexParam::MagFilter(filter) => self.mag_filter = filter,
            TexParam::WrapS(wrap) => self.wrap[0] = wrap,
            TexParam::WrapT(wrap) => self.wrap[1] = wrap,
            TexParam::BorderColor(color) => self.border_color = Vec4::from(color).clamp(Vec4::ZERO, Vec4::ONE),
            TexParam::Priority(priority) => self.priority = priority.clamp(0.0, 1.0),
        }
        self
    }
}

/// One mipmap level of a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextureLevel {
    /// Its width and height, with any border.
    #[doc(alias = "GL_TEXTURE_WIDTH", alias = "GL_TEXTURE_HEIGHT")]
    pub size: [u32; 2],
    /// Whether its outermost texels are a border.
    #[doc(alias = "GL_TEXTURE_BORDER")]
    pub has_border: bool,
    /// Its channels.
    #[doc(alias = "GL_TEXTURE_INTERNAL_FORMAT")]
    pub format: InternalFormat,
}
