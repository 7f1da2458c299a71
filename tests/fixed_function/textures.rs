//! The textures that scenes can bind.

use wavelist::legacy::{Filter, PixelFormat, Wrap};

pub const SIZE: [u32; 2] = [16, 8];

pub const FORMATS: [PixelFormat; 5] =
    [PixelFormat::Alpha, PixelFormat::Luminance, PixelFormat::LuminanceAlpha, PixelFormat::Rgb, PixelFormat::Rgba];

/// The filter within a level, the filter between levels, and the wrapping along s and t.
pub type Sampling = (Filter, Option<Filter>, [Wrap; 2]);

pub const SAMPLINGS: [Sampling; 6] = [
    (Filter::Linear, None, [Wrap::Repeat; 2]),
    (Filter::Nearest, None, [Wrap::ClampToEdge, Wrap::Repeat]),
    (Filter::Linear, Some(Filter::Linear), [Wrap::MirroredRepeat, Wrap::ClampToEdge]),
    (Filter::Linear, Some(Filter::Nearest), [Wrap::Repeat, Wrap::MirroredRepeat]),
    (Filter::Nearest, Some(Filter::Linear), [Wrap::Repeat; 2]),
    (Filter::Nearest, Some(Filter::Nearest), [Wrap::Repeat; 2]),
];

pub type TextureKind = (PixelFormat, Sampling);

pub const PLAIN: TextureKind = (PixelFormat::Rgba, SAMPLINGS[0]);

pub fn kinds() -> impl Iterator<Item = TextureKind> {
    FORMATS.into_iter().flat_map(|format| SAMPLINGS.map(|sampling| (format, sampling)))
}

/// Noise, so that a wrong coordinate shows everywhere.
pub fn texels(format: PixelFormat) -> Vec<u8> {
    let channels = match format {
        PixelFormat::Rgba => 4,
        PixelFormat::Rgb => 3,
        PixelFormat::LuminanceAlpha => 2,
        _ => 1,
    };
    let mut random = fastrand::Rng::with_seed(1);
    (0..SIZE[0] * SIZE[1] * channels).map(|_| random.u8(..)).collect()
}
