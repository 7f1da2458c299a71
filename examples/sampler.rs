//! A tile for each of OpenGL 1.1's less usual corners. A click picks one by selection, and frames it in the front
//! buffer with XOR, so a second click takes the frame away. `sampler PNG` draws it with no window.

use wavelist::glam::Vec2;
use wavelist::legacy::*;
use wavelist::window::{self, App, AppResult, Event, Headless, MouseButton, Options, Window};

const TILES: [fn(&mut Context); 8] = [dashes, stipple, dots, pixels, patch, light_map, arrays, blur];
const COLUMNS: usize = 4;

fn dashes(gl: &mut Context) {
    gl.enable(Capability::LineStipple);
    gl.line_stipple(2, 0x3f3f);
    for (width, size) in [(1.0, 0.9), (3.0, 0.6), (5.0, 0.3)] {
        gl.line_width(width);
        gl.begin(Primitive::LineLoop).vertex2([-size, -size]).vertex2([size, -size]).vertex2([0.0, size]);
    }
}

/// A depth range that runs backwards puts the farther square on top, so the other shows through its holes.
fn stipple(gl: &mut Context) {
    gl.depth_range(1.0, 0.0);
    gl.color([0.9, 0.3, 0.2]);
    gl.rect(-0.5, -0.5, 0.5, 0.5);
    gl.translate([0.0, 0.0, -1.0]);
    gl.color([1.0; 3]);
    gl.enable(Capability::PolygonStipple);
    gl.polygon_stipple(&std::array::from_fn(|byte| if byte / 16 % 2 == 0 { 0xf0 } else { 0x0f }));
    gl.rect(-0.8, -0.8, 0.8, 0.8);
}

fn dots(gl: &mut Context) {
    gl.enable(Capability::PointSmooth);
    gl.enable(Capability::Blend);
    gl.blend_func(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha);
    for step in 1..=8 {
        gl.point_size(3.0 * step as f32);
        gl.begin(Primitive::Points).vertex2(0.6 * Vec2::from_angle(0.75 * step as f32));
    }
}

fn pixels(gl: &mut Context) {
    const ARROW: [u8; 8] = [0x18, 0x18, 0x18, 0x18, 0xff, 0x7e, 0x3c, 0x18];
    gl.raster_pos2([-0.8, 0.6]);
    for _ in 0..8 {
        gl.bitmap(PixelLayout::bits([8, 8]), [0.0, 0.0], [12.0, 0.0], &ARROW);
    }
    let ramp: Vec<u8> = (0..64).flat_map(|at| [at % 8 * 36, at / 8 * 36, 160]).collect();
    gl.raster_pos2([-0.8, -0.8]);
    gl.pixel_zoom(12.0, 9.0);
    gl.draw_pixels(PixelLayout::new([8, 8], PixelFormat::Rgb), &ramp);
}

fn patch(gl: &mut Context) {
    let point = |at: i32| [0.8 * (at % 3 - 1) as f32, 0.8 * (at / 3 - 1) as f32, if at == 4 { 2.0 } else { 0.0 }];
    let points: Vec<f32> = (0..9).flat_map(point).collect();
    gl.map2(MapTarget::Vertex3, MapAxis::new(0.0, 1.0, 3, 3), MapAxis::new(0.0, 1.0, 9, 3), &points);
    for capability in
        [Capability::Map2(MapTarget::Vertex3), Capability::AutoNormal, Capability::Lighting, Light::L0.into()]
    {
        gl.enable(capability);
    }
    gl.rotate(-30.0, [1.0, 0.3, 0.0]);
    gl.map_grid2(12, 0.0, 1.0, 12, 0.0, 1.0);
    gl.eval_mesh2(PolygonMode::Fill, 0..=12, 0..=12);
}

/// A row of colours, times a grey square that fades into its border.
fn light_map(gl: &mut Context) {
    use TextureTarget::{Texture1d, Texture2d};
    let colors: [u8; 9] = [255, 80, 60, 255, 230, 80, 70, 160, 255];
    gl.tex_image(Texture1d, 0, InternalFormat::Rgb, false, PixelLayout::new([3, 1], PixelFormat::Rgb), &colors);
    gl.tex_parameter(Texture1d, TexParam::MinFilter(Filter::Linear, None));
    gl.enable(Capability::Texture1d);
    gl.active_texture(TextureUnit::T1);
    gl.tex_image(
        Texture2d,
        0,
        InternalFormat::Luminance,
        false,
        PixelLayout::new([1, 1], PixelFormat::Luminance),
        &[1.0],
    );
    for it in [TexParam::WrapS(Wrap::Clamp), TexParam::WrapT(Wrap::Clamp)] {
        gl.tex_parameter(Texture2d, it);
    }
    gl.enable(Capability::Texture2d);
    let mut square = gl.begin(Primitive::Quads);
    for corner in [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y] {
        square.tex_coord(2.0 * corner).multi_tex_coord(TextureUnit::T1, corner).vertex2(1.6 * corner - 0.8);
    }
}

/// Two triangles, without the edge between them.
fn arrays(gl: &mut Context) {
    let corners = [[-0.8, -0.8], [0.8, -0.6], [0.6, 0.8], [-0.7, 0.5]];
    let colors: [[u8; 3]; 4] = [[255, 0, 0], [0, 255, 0], [80, 120, 255], [255, 255, 0]];
    gl.polygon_mode(Face::FrontAndBack, PolygonMode::Line);
    gl.line_width(4.0);
    for (indices, flags) in [([0_u8, 1, 2], [true, true, false, true]), ([2, 3, 0], [false, true, true, true])] {
        gl.draw_elements(Primitive::Triangles, &Arrays::new(&corners).colors(&colors).edge_flags(&flags), &indices);
    }
}

fn blur(gl: &mut Context) {
    gl.clear(Buffers::ACCUM);
    for _ in 0..6 {
        gl.clear(Buffers::COLOR | Buffers::DEPTH);
        gl.rotate(6.0, [0.0, 0.0, 1.0]);
        gl.rect(-0.55, -0.55, 0.55, 0.55);
        gl.accum(AccumOp::Accum, 1.0 / 6.0);
    }
    gl.accum(AccumOp::Return, 1.0);
}

/// Runs something in a tile's own coordinates, from -1 to 1.
fn in_tile(gl: &mut Context, tile: usize, draw: impl FnOnce(&mut Context)) -> Result<(), Error> {
    let ([.., width, height], [column, row]) = (gl.get(get::VIEWPORT), [tile % COLUMNS, 1 - tile / COLUMNS]);
    let [across, up] = [width / COLUMNS as i32, height / 2];
    gl.push_attrib(Attribs::ALL);
    gl.enable(Capability::ScissorTest);
    gl.scissor(column as i32 * across, row as i32 * up, across as u32, up as u32);
    gl.push_matrix();
    gl.translate([2.0 * column as f32 + 1.0, 2.0 * row as f32 + 1.0, 0.0]);
    gl.load_name(tile as u32);
    draw(gl);
    gl.pop_matrix()?;
    gl.pop_attrib()
}

fn display(gl: &mut Context, pick: Option<Vec2>) -> Result<(), Error> {
    gl.clear_color([0.1, 0.12, 0.16, 1.0]);
    gl.clear(Buffers::COLOR | Buffers::DEPTH);
    gl.enable(Capability::DepthTest);
    gl.depth_func(Comparison::LessOrEqual);
    gl.matrix_mode(MatrixMode::Projection);
    gl.load_identity();
    if let Some(place) = pick {
        gl.pick_matrix(place, [5.0, 5.0], gl.get(get::VIEWPORT));
    }
    gl.ortho(0.0, 2.0 * COLUMNS as f32, 0.0, 4.0, -2.0, 2.0);
    gl.matrix_mode(MatrixMode::Modelview);
    gl.push_name(0);
    TILES.into_iter().enumerate().try_for_each(|(tile, draw)| in_tile(gl, tile, draw))
}

struct Sampler;

impl App for Sampler {
    fn draw(&mut self, gl: &mut Context, _: &mut Window) -> AppResult {
        // A slip such as this is ignored, as in OpenGL.
        gl.line_width(0.0);
        Ok(display(gl, None)?)
    }

    fn event(&mut self, event: Event, gl: &mut Context, window: &mut Window) -> AppResult {
        if event != Event::MouseDown(MouseButton::Left) {
            return Ok(());
        }
        let place = window.pointer().with_y(window.size()[1] as f32 - window.pointer().y);
        let mut depth = [0.0_f32];
        gl.read_pixels_into(place.x as i32, place.y as i32, PixelLayout::new([1, 1], PixelFormat::Depth), &mut depth)?;
        let lens = gl.get(get::PROJECTION_MATRIX);
        let hits = gl.select(|gl| display(gl, Some(place)))?;
        gl.matrix_mode(MatrixMode::Projection);
        gl.load_matrix(lens);
        gl.matrix_mode(MatrixMode::Modelview);
        // The back buffer is free now, as for picking by colour. None of this shows.
        gl.clear(Buffers::COLOR);
        for hit in hits {
            println!("tile {} at a depth of {:.2}; the depth buffer has {:.2}", hit.names[0], hit.near, depth[0]);
            in_tile(gl, hit.names[0] as usize, |gl| {
                gl.draw_buffer(DrawBuffer::Front);
                gl.disable(Capability::DepthTest);
                gl.enable(Capability::ColorLogicOp);
                gl.logic_op(LogicOp::Xor);
                gl.color4([1.0, 1.0, 1.0, 0.0]);
                gl.polygon_mode(Face::FrontAndBack, PolygonMode::Line);
                gl.line_width(6.0);
                gl.rect(-0.92, -0.92, 0.92, 0.92);
            })?;
        }
        Ok(())
    }
}

fn main() -> AppResult {
    let options = Options::new().title("Sampler").size(512, 256);
    let Some(path) = std::env::args_os().nth(1) else { return Ok(window::spawn(&options, |_, _| Ok(Sampler))?) };
    let mut headless = Headless::new(&options)?;
    display(headless.gl(), None)?;
    Ok(headless.picture()?.save_png(path)?)
}
