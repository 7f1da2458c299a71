//! Stage 2: the functions of `viewer.h` in Rust, for the same `main.c`.
//!
//! Each borrows the current context, and turns C's numbers into handles and back. The drawing itself is safe Rust, which
//! the next stage keeps as it is.

use wavelist_gl::wavelist::legacy::*;
use wavelist_gl::with_context;

#[unsafe(no_mangle)]
extern "C" fn make_checks() -> u32 {
    let number = with_context(|gl| {
        let texture = checks(gl);
        gl.number_texture(&texture)
    });
    number.unwrap_or(0)
}

#[unsafe(no_mangle)]
extern "C" fn make_floor(texture: u32) -> u32 {
    let number = with_context(|gl| {
        let texture = gl.numbered_texture(texture)?;
        let list = floor(gl, &texture).ok()?;
        Some(gl.number_list(&list))
    });
    number.flatten().unwrap_or(0)
}

#[unsafe(no_mangle)]
extern "C" fn draw_scene(model: u32, floor: u32, degrees: f32) {
    with_context(|gl| {
        if let (Some(model), Some(floor)) = (gl.numbered_list(model), gl.numbered_list(floor))
            && let Err(error) = scene(gl, &model, &floor, degrees)
        {
            // C finds it with glGetError.
            gl.note_error(error);
        }
    });
}

fn checks(gl: &mut Context) -> Texture {
    let (light, dark) = ([200_u8, 200, 200, 255], [60, 80, 120, 255]);
    let (texture, layout) = (gl.gen_texture(TextureTarget::Texture2d), PixelLayout::new([2, 2], PixelFormat::Rgba));
    gl.bind_texture(&texture);
    gl.tex_image(TextureTarget::Texture2d, 0, InternalFormat::Rgb, false, layout, &[light, dark, dark, light].concat());
    texture
}

fn floor(gl: &mut Context, texture: &Texture) -> Result<DisplayList, Error> {
    gl.new_list(|gl| {
        gl.enable(Capability::Texture2d);
        gl.bind_texture(texture);
        let mut quads = gl.begin(Primitive::Quads);
        for [x, z] in [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]] {
            quads.tex_coord([2.0 * x, 2.0 * z]).vertex([1.5 * x, -1.0, 1.5 * z]);
        }
        quads.end();
        gl.disable(Capability::Texture2d);
        Ok(())
    })
}

fn scene(gl: &mut Context, model: &DisplayList, floor: &DisplayList, degrees: f32) -> Result<(), Error> {
    gl.clear(Buffers::COLOR | Buffers::DEPTH);
    gl.load_identity();
    gl.translate([0.0, 0.3, -4.5]);
    gl.rotate(25.0, [1.0, 0.0, 0.0]);
    gl.rotate(30.0 + degrees, [0.0, 1.0, 0.0]);
    gl.call_list(floor)?;
    gl.enable(Capability::Lighting);
    gl.call_list(model)?;
    gl.disable(Capability::Lighting);
    Ok(())
}
