//! The pixels that `glmLoadTexture` and `glmReadPPM` read.

use std::io::{self, Cursor};
use std::path::Path;

use image::codecs::pnm::{PnmDecoder, PnmSubtype, SampleEncoding};
use image::imageops::{FilterType, resize};

use super::dialect::{Dialect, TextureRules};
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

impl Dialect {
    /// Decodes a texture as this dialect does, for an OpenGL of your own. It gives the image with its rows in the order
    /// to upload them and no side over `max_side`, and the size that the dialect reports.
    pub fn read_texture(self, file: &File, max_side: u32) -> io::Result<(Image, [f32; 2])> {
        let rules = self.rules().textures;
        let mut image = Image::read(file).map_err(io::Error::other)?;
        if !goes_top_first(rules, file)? {
            image.flip();
        }
        let size = [image.width(), image.height()];
        let (wanted, reported) = match rules {
            TextureRules::Devernay => (size.map(u32::next_power_of_two), [1.0; 2]),
            _ => (size, size.map(|side| side as f32)),
        };
        let [width, height] = wanted.map(|side| side.min(max_side));
        if size != [width, height] {
            image = Image(resize(&image.0, width, height, FilterType::Triangle));
        }
        Ok((image, reported))
    }
}

/// Whether the top row is uploaded first. Devernay's loader uploads a PPM as it is stored, and Carean's a TGA.
fn goes_top_first(rules: TextureRules, file: &File) -> io::Result<bool> {
    const TGA_TOP_FIRST: u8 = 0x20;
    let bytes = file.read()?;
    let is_tga = file.path().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("tga"));
    Ok(match rules {
        TextureRules::Carean => is_tga && bytes.get(17).is_some_and(|descriptor| descriptor & TGA_TOP_FIRST != 0),
        _ => bytes.starts_with(b"P6"),
    })
}

/// The width and height of a binary PPM file, and its bytes as they are stored: RGB, top row first. Its maximum value
/// is ignored.
#[doc(alias = "glmReadPPM")]
pub fn read_ppm(path: impl AsRef<Path>) -> io::Result<([u32; 2], Vec<u8>)> {
    let file = File::from(path.as_ref().to_owned());
    let (rest, header) = PnmDecoder::new(Cursor::new(file.read()?)).map_err(io::Error::other)?.into_inner();
    if header.subtype() != PnmSubtype::Pixmap(SampleEncoding::Binary) {
        return Err(io::Error::other("it is not a raw (P6) PPM file"));
    }
    let length = (u64::from(header.width()) * u64::from(header.height())).saturating_mul(3);
    let bytes = &rest.get_ref()[rest.position() as usize..];
    let bytes = usize::try_from(length).ok().and_then(|length| bytes.get(..length));
    Ok(([header.width(), header.height()], bytes.ok_or_else(|| io::Error::other("the file is cut short"))?.into()))
}
