//! `glmLoadTexture` and `glmReadPPM`.

use std::error::Error;
use std::io::{BufReader, Read};
use std::path::Path;

use image::codecs::pnm::{PnmDecoder, PnmSubtype, SampleEncoding};
use image::imageops::{FilterType, resize};
use wavelist::image::Image;
use wavelist::model::printable;
use wavelist::source::File;

use crate::dialect::{Dialect, Textures};
use crate::gl::{self, *};

#[derive(Clone, Copy)]
pub struct Settings {
    pub alpha: bool,
    pub repeat: bool,
    pub filtering: bool,
    pub mipmaps: bool,
}

/// Makes a texture and leaves it bound. Gives its name, which is 0 after a failure, and the size to report.
pub fn load(dialect: &Dialect, file: &File, settings: Settings) -> (u32, [f32; 2]) {
    try_load(dialect, file, settings).unwrap_or_else(|cause| {
        dialect.warn("glmLoadTexture", format_args!("{file}: {}", printable(cause.to_string())));
        (0, [1.0; 2])
    })
}

fn try_load(dialect: &Dialect, file: &File, settings: Settings) -> Result<(u32, [f32; 2]), Box<dyn Error>> {
    let version = gl::major_version().ok_or("there is no OpenGL context yet; create the window first")?;
    let mut image = Image::read(file)?;
    if !goes_top_first(dialect, file)? {
        image.flip();
    }
    let size = [image.width(), image.height()];
    let is_devernay = dialect.textures == Textures::Devernay;
    let largest = gl::integer(MAX_TEXTURE_SIZE);
    let [width, height] = size.map(|side| if is_devernay { side.next_power_of_two() } else { side }.min(largest));
    let view = image::ImageBuffer::<image::Rgba<u8>, _>::from_raw(size[0], size[1], image.pixels().as_flattened());
    let view = view.ok_or("the image is incomplete")?;
    let resized = (size != [width, height]).then(|| resize(&view, width, height, FilterType::Triangle));
    let pixels = resized.as_ref().map_or(view.as_ptr(), |resized| resized.as_ptr());

    let name = gl::generate(glGenTextures);
    let wrap = if settings.repeat { REPEAT } else { CLAMP };
    let (near, far) =
        if settings.filtering { (LINEAR, LINEAR_MIPMAP_LINEAR) } else { (NEAREST, NEAREST_MIPMAP_NEAREST) };
    glBindTexture(TEXTURE_2D, name);
    glPixelStorei(UNPACK_ALIGNMENT, 1);
    glTexParameteri(TEXTURE_2D, TEXTURE_WRAP_S, wrap);
    glTexParameteri(TEXTURE_2D, TEXTURE_WRAP_T, wrap);
    glTexParameteri(TEXTURE_2D, TEXTURE_MAG_FILTER, near);
    glTexParameteri(TEXTURE_2D, TEXTURE_MIN_FILTER, if settings.mipmaps { far } else { near });
    let format = if settings.alpha { RGBA } else { RGB };
    // SAFETY: the pixels are `width` by `height`, and like GLM this takes the program's row length to be the default.
    unsafe {
        if settings.mipmaps && (!is_devernay || version < 2) {
            // GLU also resizes to the nearest powers of two, which shows in the picture.
            gluBuild2DMipmaps(TEXTURE_2D, format, width, height, RGBA, UNSIGNED_BYTE, pixels);
        } else {
            if settings.mipmaps {
                glTexParameteri(TEXTURE_2D, GENERATE_MIPMAP, 1);
            }
            glTexImage2D(TEXTURE_2D, 0, format, width, height, 0, RGBA, UNSIGNED_BYTE, pixels);
        }
    }
    Ok((name, if is_devernay { [1.0; 2] } else { size.map(|side| side as f32) }))
}

/// Devernay's loader uploads a PPM in the order that it is stored, and Carean's does so with a TGA.
fn goes_top_first(dialect: &Dialect, file: &File) -> std::io::Result<bool> {
    const TGA_TOP_FIRST: u8 = 0x20;
    let bytes = file.read()?;
    let is_tga = file.path().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("tga"));
    Ok(match dialect.textures {
        Textures::Carean => is_tga && bytes.get(17).is_some_and(|descriptor| descriptor & TGA_TOP_FIRST != 0),
        _ => bytes.starts_with(b"P6"),
    })
}

/// The size and bytes of a binary PPM file. Its maximum value is ignored.
pub fn read_ppm(path: &Path) -> Result<([i32; 2], Vec<u8>), Box<dyn Error>> {
    let (reader, header) = PnmDecoder::new(BufReader::new(std::fs::File::open(path)?))?.into_inner();
    if header.subtype() != PnmSubtype::Pixmap(SampleEncoding::Binary) {
        return Err("it is not a raw (P6) PPM file".into());
    }
    let size = [i32::try_from(header.width())?, i32::try_from(header.height())?];
    let (length, mut bytes) = (3 * u64::from(header.width()) * u64::from(header.height()), Vec::new());
    if reader.take(length).read_to_end(&mut bytes)? as u64 != length {
        return Err("the file is cut short".into());
    }
    Ok((size, bytes))
}
