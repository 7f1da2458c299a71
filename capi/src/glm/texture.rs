//! `glmLoadTexture`.

use std::error::Error;

use wavelist::glm::{self, TextureSettings};
use wavelist::model::printable;
use wavelist::source::File;

use crate::glm::dialect::Dialect;
use crate::glm::gl::{self, *};

/// Makes a texture and leaves it bound. Gives its name, which is 0 after a failure, and the size to report.
pub fn load(dialect: &Dialect, file: &File, settings: TextureSettings) -> (u32, [f32; 2]) {
    try_load(dialect, file, settings).unwrap_or_else(|cause| {
        dialect.warn("glmLoadTexture", format_args!("{file}: {}", printable(cause.to_string())));
        (0, [1.0; 2])
    })
}

fn try_load(dialect: &Dialect, file: &File, settings: TextureSettings) -> Result<(u32, [f32; 2]), Box<dyn Error>> {
    let version = gl::major_version().ok_or("there is no OpenGL context yet; create the window first")?;
    let (image, reported) = dialect.id.read_texture(file, gl::max_texture_size())?;
    let (width, height, pixels) = (image.width(), image.height(), image.pixels().as_flattened().as_ptr());
    let is_devernay = dialect.id == glm::Dialect::Devernay;

    let name = gl::gen_texture();
    let wrap = if settings.repeat { REPEAT } else { CLAMP };
    let (filter, mipmap_filter) =
        if settings.filtering { (LINEAR, LINEAR_MIPMAP_LINEAR) } else { (NEAREST, NEAREST_MIPMAP_NEAREST) };
    glBindTexture(TEXTURE_2D, name);
    glPixelStorei(UNPACK_ALIGNMENT, 1);
    glTexParameteri(TEXTURE_2D, TEXTURE_WRAP_S, wrap);
    glTexParameteri(TEXTURE_2D, TEXTURE_WRAP_T, wrap);
    glTexParameteri(TEXTURE_2D, TEXTURE_MAG_FILTER, filter);
    glTexParameteri(TEXTURE_2D, TEXTURE_MIN_FILTER, if settings.mipmaps { mipmap_filter } else { filter });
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
    Ok((name, reported))
}
