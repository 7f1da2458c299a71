//! What Mesa leaves out, against values worked out from the specification.

use wavelist::glam::Vec2;
use wavelist::legacy::*;

use crate::studio::{SIDE, assert_color, at, studio};

fn unlit() -> wavelist::window::Headless {
    let mut headless = studio();
    [Capability::Lighting, Capability::DepthTest].into_iter().for_each(|it| headless.gl().disable(it));
    headless.gl().enable(Capability::Blend);
    headless.gl().blend_func(BlendFactor::SrcAlpha, BlendFactor::One);
    headless
}

#[test]
fn a_smooth_polygon_covers_each_pixel_by_its_area() {
    let mut random = fastrand::Rng::with_seed(16);
    for _ in 0..12 {
        let corners = [(); 3].map(|()| Vec2::new(random.f32(), random.f32()) * 2.4 - 1.2);
        let mut headless = unlit();
        headless.gl().enable(Capability::PolygonSmooth);
        headless.gl().draw_arrays(Primitive::Triangles, &Arrays::new(&corners), 0..3);
        let picture = headless.picture().unwrap();
        for (x, y) in (0..SIDE * SIDE).map(|at| (at % SIDE, at / SIDE)) {
            let is_inside = |sample: &u32| {
                let within = (Vec2::new((sample % 16) as f32, (sample / 16) as f32) + 0.5) / 16.0;
                let point = (Vec2::new(x as f32, y as f32) + within) * 2.0 / SIDE as f32 - 1.0;
                let sides =
                    [0, 1, 2].map(|at| (corners[(at + 1) % 3] - corners[at]).perp_dot(point - corners[at]) > 0.0);
                sides == [sides[0]; 3]
            };
            let (area, got) = ((0..256).filter(is_inside).count(), picture.pixel(x, SIDE - 1 - y)[0]);
            assert!(area.abs_diff(got.into()) <= 10, "{corners:?} covers {area} at {x}, {y}, and not {got}");
        }
    }
}

#[test]
fn a_smooth_point_gives_as_much_light_as_its_area_wherever_it_lies() {
    for (step, size) in (0..12).zip([1.0_f32, 2.5, 9.0].into_iter().cycle()) {
        let mut headless = unlit();
        headless.gl().point_size(size);
        headless.gl().enable(Capability::PointSmooth);
        headless.gl().begin(Primitive::Points).vertex2(Vec2::splat(0.2 * step as f32 / SIDE as f32));
        let light: u32 = headless.picture().unwrap().pixels().iter().map(|pixel| u32::from(pixel[0])).sum();
        let area = std::f32::consts::FRAC_PI_4 * size * size;
        assert!((light as f32 / 255.0 - area).abs() < 0.45, "{light} for a size of {size}");
    }
}

#[test]
fn a_clamped_texture_blends_with_its_own_border() {
    use TextureTarget::Texture2d;
    let mut headless = unlit();
    let gl = headless.gl();
    // Two by two green texels, with red to their left, and blue on the other sides.
    let texel = |at: usize| {
        if at.is_multiple_of(4) {
            [1.0, 0.0, 0.0]
        } else if [5, 6, 9, 10].contains(&at) {
            [0.0, 1.0, 0.0]
        } else {
            [0.0, 0.0, 1.0]
        }
    };
    let texels: Vec<f32> = (0..16).flat_map(texel).collect();
    gl.tex_image(Texture2d, 0, InternalFormat::Rgb, true, PixelLayout::new([4, 4], PixelFormat::Rgb), &texels);
    gl.tex_parameter(Texture2d, TexParam::MinFilter(Filter::Linear, None));
    gl.tex_parameter(Texture2d, TexParam::WrapS(Wrap::Clamp));
    gl.enable(Capability::Texture2d);
    let mut color_at = |s: f32, t: f32, change: &dyn Fn(&mut Context)| {
        let gl = headless.gl();
        change(gl);
        gl.clear(Buffers::COLOR);
        gl.tex_coord([s, t]);
        gl.rect(-1.0, -1.0, 1.0, 1.0);
        at(&headless.picture().unwrap(), 0.0, 0.0)
    };
    assert_color(color_at(-3.0, 0.5, &|_| ()), [0.5, 0.5, 0.0]);
    assert_color(color_at(0.875, 0.5, &|_| ()), [0.0, 0.75, 0.25]);
    assert_color(color_at(0.5, 1.0, &|_| ()), [0.0, 1.0, 0.0]);
    assert_color(color_at(0.5, 1.0, &|gl| gl.tex_parameter(Texture2d, TexParam::WrapT(Wrap::Clamp))), [0.0, 0.5, 0.5]);
    let white = |gl: &mut Context| {
        gl.tex_sub_image(Texture2d, 0, [-1, 0], PixelLayout::new([1, 2], PixelFormat::Luminance), &[1.0; 2])
    };
    assert_color(color_at(0.0, 0.5, &white), [0.5, 1.0, 0.5]);
}

#[test]
fn pixels_are_fogged_by_the_raster_positions_distance() {
    let mut headless = unlit();
    let gl = headless.gl();
    gl.enable(Capability::Fog);
    [Fog::Mode(FogMode::Linear), Fog::End(2.0), Fog::Color([1.0, 0.0, 0.0, 1.0])].into_iter().for_each(|it| gl.fog(it));
    gl.raster_pos([0.0, 0.0, -0.5]);
    gl.pixel_zoom(20.0, 20.0);
    gl.draw_pixels(PixelLayout::new([1, 1], PixelFormat::Green), &[1.0]);
    assert_eq!(gl.get(get::CURRENT_RASTER_DISTANCE), 0.5);
    assert_color(at(&headless.picture().unwrap(), 0.2, 0.2), [0.25, 0.75, 0.0]);
}

/// Mesa 22.3 crashes on this.
#[test]
fn a_bitmap_is_textured_at_the_raster_positions_coordinate() {
    let mut headless = unlit();
    let gl = headless.gl();
    let options = TextureOptions::new().filter(Filter::Nearest, Filter::Nearest);
    let texture = gl.tex_image_2d([2, 1], PixelFormat::Rgb, &[255, 0, 0, 0, 0, 255], options).unwrap();
    gl.bind_texture(&texture);
    gl.enable(Capability::Texture2d);
    gl.tex_coord([0.7, 0.0]);
    gl.raster_pos2([0.0, 0.0]);
    gl.tex_coord([0.2, 0.0]);
    gl.bitmap(PixelLayout::bits([8, 8]), [4.0, 4.0], [0.0; 2], &[255; 8]);
    assert_color(at(&headless.picture().unwrap(), 0.0, 0.0), [0.0, 0.0, 1.0]);
}

#[test]
fn a_material_in_a_block_spoils_neither_a_second_pass_nor_other_blocks() {
    let floor = |gl: &mut Context, color| {
        let mut block = gl.begin(Primitive::Triangles);
        block.vertex([-9.0, -3.0, 1.3]).material(Face::Front, MaterialParam::Diffuse(color));
        block.vertex([7.0, -4.0, -0.7]).vertex([0.3, 8.0, 0.1]);
    };
    let mut headless = studio();
    floor(headless.gl(), [1.0, 0.0, 0.0, 1.0]);
    headless.gl().disable(Capability::Lighting);
    headless.gl().depth_func(Comparison::Equal);
    floor(headless.gl(), [1.0, 0.0, 0.0, 1.0]);
    assert!(headless.picture().unwrap().pixels().iter().all(|&pixel| pixel == [255; 4]));

    let [apart, together] = [true, false].map(|flushes| {
        let mut headless = studio();
        let gl = headless.gl();
        gl.enable(Capability::PerPixelLighting);
        gl.light(Light::L0, LightParam::Position([0.0, 0.0, 0.2, 1.0]));
        gl.rect(-1.0, -1.0, 1.0, 1.0);
        flushes.then(|| gl.flush().unwrap());
        floor(gl, [0.0, 1.0, 0.0, 1.0]);
        headless.picture().unwrap()
    });
    assert!(apart == together);
}

#[test]
fn an_automatic_normal_follows_u_and_v_when_a_domain_runs_backwards() {
    let mut headless = studio();
    let (gl, points) = (headless.gl(), [1.0, -1.0, 0.0, -1.0, -1.0, 0.0, 1.0, 1.0, 0.0, -1.0, 1.0, 0.0]);
    gl.map2(MapTarget::Vertex3, MapAxis::new(1.0, 0.0, 3, 2), MapAxis::new(0.0, 1.0, 6, 2), &points);
    [Capability::Map2(MapTarget::Vertex3), Capability::AutoNormal].into_iter().for_each(|it| gl.enable(it));
    gl.eval_mesh2(PolygonMode::Fill, 0..=1, 0..=1);
    assert_color(at(&headless.picture().unwrap(), 0.0, 0.0), [0.84; 3]);
}

#[test]
fn a_texture_made_in_one_call_can_be_changed_and_read_back() {
    let (mut headless, mut texel) = (studio(), [0_u8; 3]);
    let gl = headless.gl();
    let texture = gl.tex_image_2d([1, 1], PixelFormat::Bgr, &[0; 3], TextureOptions::new()).unwrap();
    gl.bind_texture(&texture);
    gl.tex_sub_image(texture.target(), 0, [0, 0], PixelLayout::new([1, 1], PixelFormat::Bgr), &[1_u8, 2, 3]);
    gl.get_tex_image(texture.target(), 0, PixelLayout::new([1, 1], PixelFormat::Rgb), &mut texel).unwrap();
    assert_eq!(texel, [3, 2, 1]);
    assert!(
        gl.texture_fits(0, [gl.get(get::MAX_TEXTURE_SIZE), 1])
            && !gl.texture_fits(1, [gl.get(get::MAX_TEXTURE_SIZE), 1])
    );
}
