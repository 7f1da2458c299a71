//! The pixels that `glmLoadTexture` and `glmReadPPM` read.

use std::io::{self, Cursor};

use image::codecs::pnm::{PnmDecoder, PnmSubtype, SampleEncoding};
use image::imageops::{FilterType, resize};

use super::rules::{Rules, Textures};
use crate::image::Image;
use crate::source::File;

/// How a texture is made. The default has everything on, as for the textures of a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextureSettings {
    /// Keeps the image's alpha.
    pub alpha: bool,
    /// Repeats, and otherwise clamps.
    pub repeat: bool,
    /// Filters linearly.
    pub filtering: bool,
    /// Has mipmaps.
    pub mipmaps: bool,
}

impl Default for TextureSettings {
    fn default() -> Self {
        Self { alpha: true, repeat: true, filtering: true, mipmaps: true }
    }
}

/// A texture's rows in the order to upload them, with no side over `largest`, and the size to report.
pub fn texels(rules: &Rules, file: &File, largest: u32) -> io::Result<(Image, [f32; 2])> {
    let mut image = Image::read(file).map_err(io::Error::other)?;
    if !goes_top_first(rules, file)? {
        image.flip();
    }
    let (size, is_devernay) = ([image.width(), image.height()], rules.textures == Textures::Devernay);
    let [width, height] = size.map(|side| if is_devernay { side.next_power_of_two() } else { side }.min(largest));
    if size != [width, height] {
        image = Image(resize(&image.0, width, height, FilterType::Triangle));
    }
    Ok((image, if is_devernay { [1.0; 2] } else { size.map(|side| side as f32) }))
}

/// Devernay's loader uploads a PPM in the order that it is stored, and Carean's does so with a TGA.
fn goes_top_first(rules: &Rules, file: &File) -> io::Result<bool> {
    const TGA_TOP_FIRST: u8 = 0x20;
    let bytes = file.read()?;
    let is_tga = file.path().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("tga"));
    Ok(match rules.textures {
        Textures::Carean => is_tga && bytes.get(17).is_some_and(|descriptor| descriptor & TGA_TOP_FIRST != 0),
        _ => bytes.starts_with(b"P6"),
    })
}

/// The size and bytes of a binary PPM file. Its maximum value is ignored.
pub fn read_ppm(file: &File) -> io::Result<([u32; 2], Vec<u8>)> {
    let (rest, header) = PnmDecoder::new(Cursor::new(file.read()?)).map_err(io::Error::other)?.into_inner();
    if header.subtype() != PnmSubtype::Pixmap(SampleEncoding::Binary) {
        return Err(io::Error::other("it is not a raw (P6) PPM file"));
    }
    let length = (u64::from(header.width()) * u64::from(header.height())).saturating_mul(3);
    let bytes = &rest.get_ref()[rest.position() as usize..];
    let bytes = usize::try_from(length).ok().and_then(|length| bytes.get(..length));
    Ok(([header.width(), header.height()], bytes.ok_or_else(|| io::Error::other("the file is cut short"))?.into()))
}
