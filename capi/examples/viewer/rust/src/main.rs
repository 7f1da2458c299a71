//! Stage 3: `main.c` has moved too, and no C is left.

use wavelist::glm::{self, Mode};
use wavelist::legacy::*;
use wavelist::window::{self, App, AppResult, Event, Key, Options, Window};

struct Viewer {
    model: DisplayList,
    floor: DisplayList,
}

impl App for Viewer {
    fn draw(&mut self, gl: &mut Context, window: &mut Window) -> AppResult {
        window.redraw();
        Ok(scene(gl, &self.model, &self.floor, window.elapsed().as_millis() as f32 / 20.0)?)
    }

    fn event(&mut self, event: Event, gl: &mut Context, window: &mut Window) -> AppResult {
        match event {
            Event::Resized(size) => reshape(gl, size),
            Event::KeyDown(Key::Escape) => window.close(),
            _ => {}
        }
        Ok(())
    }
}

fn reshape(gl: &mut Context, [width, height]: [u32; 2]) {
    gl.viewport(0, 0, width, height);
    gl.matrix_mode(MatrixMode::Projection);
    gl.load_identity();
    gl.perspective(40.0, width as f32 / height as f32, 1.0, 10.0);
    gl.matrix_mode(MatrixMode::Modelview);
}

fn load(gl: &mut Context, path: &str) -> AppResult<Viewer> {
    let mut model = glm::read_obj(path)?;
    model.unitize();
    model.facet_normals();
    model.vertex_normals(60.0);
    let model = model.list(gl, Mode::SMOOTH | Mode::MATERIAL)?;

    let checks = checks(gl);
    gl.tex_parameter(TextureTarget::Texture2d, TexParam::MinFilter(Filter::Nearest, None));
    gl.tex_parameter(TextureTarget::Texture2d, TexParam::MagFilter(Filter::Nearest));
    Ok(Viewer { model, floor: floor(gl, &checks)? })
}

fn main() -> AppResult {
    let path = std::env::args().nth(1).ok_or("usage: viewer MODEL.obj")?;
    let visual = Visual { is_double_buffered: true, depth_bits: 24, ..Visual::PLAIN };
    let options = Options::glut().visual(visual).size(400, 300).title("Viewer");
    Ok(window::run(&options, move |gl, window| {
        let viewer = load(gl, &path)?;
        gl.enable(Capability::DepthTest);
        gl.enable(Light::L0);
        reshape(gl, window.size());
        Ok(viewer)
    })?)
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
