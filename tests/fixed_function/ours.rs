//! Plays commands to `wavelist::legacy`.

use std::collections::HashMap;
use std::ops::BitOr;
use std::sync::Arc;

use wavelist::glam::Mat4;
use wavelist::glow::{self, HasContext};
use wavelist::image::Image;
use wavelist::legacy::{Attribs, Buffers, Context, DisplayList, Error, Face, Texture, TextureOptions};
use wavelist::window::{Headless, Options, Profile};

use crate::command::Command::{self, *};
use crate::command::Group;
use crate::scene::SIDE;
use crate::textures::{self, TextureKind};

pub struct Ours {
    objects: Objects,
    /// A context made by `from_glow`, to draw with instead of the headless one's own.
    guest: Option<Context>,
    headless: Headless,
    /// For reading the driver's log.
    raw: Arc<glow::Context>,
}

#[derive(Default)]
struct Objects {
    lists: HashMap<u32, DisplayList>,
    textures: HashMap<TextureKind, Texture>,
}

impl Ours {
    pub fn new() -> Self {
        Self::on(Profile::Compatibility)
    }

    pub fn on(profile: Profile) -> Self {
        let headless =
            Headless::new(&Options::new().size(SIDE.into(), SIDE.into()).samples(1).profile(profile)).unwrap();
        // SAFETY: the context has just been made current.
        let raw = unsafe {
            let raw = glow::Context::from_loader_function_cstr(|name| headless.proc_address(name));
            raw.enable(glow::DEBUG_OUTPUT);
            raw.debug_message_control(glow::DONT_CARE, glow::DONT_CARE, glow::DONT_CARE, &[], false);
            raw.debug_message_control(glow::DONT_CARE, glow::DEBUG_TYPE_ERROR, glow::DONT_CARE, &[], true);
            raw
        };
        assert_eq!(raw.version().is_embedded, profile == Profile::Embedded);
        Self { objects: Objects::default(), guest: None, headless, raw: Arc::new(raw) }
    }

    /// On a core profile, as the guest of a caller's own `glow::Context`.
    pub fn on_core_through_glow() -> Self {
        let mut ours = Self::on(Profile::Core);
        // SAFETY: the context has just been made current, and `draw` and `drop` make it so again.
        let mut guest = unsafe {
            assert_eq!(ours.raw.get_parameter_i32(glow::CONTEXT_PROFILE_MASK) as u32, glow::CONTEXT_CORE_PROFILE_BIT);
            Context::from_glow(ours.raw.clone()).unwrap()
        };
        guest.viewport(0, 0, SIDE.into(), SIDE.into());
        guest.scissor(0, 0, SIDE.into(), SIDE.into());
        ours.guest = Some(guest);
        ours
    }

    pub fn draw(&mut self, commands: &[Command]) -> Image {
        self.headless.gl().flush().unwrap();
        let gl = self.guest.as_mut().unwrap_or(self.headless.gl());
        self.objects.play_all(gl, commands).unwrap();
        self.objects.lists.clear();
        let picture = gl.read_pixels(0, 0, SIDE.into(), SIDE.into()).unwrap();
        // SAFETY: the context is current.
        let errors = unsafe { self.raw.get_debug_message_log(1) };
        assert!(errors.is_empty(), "{errors:?}");
        picture
    }
}

impl Drop for Ours {
    fn drop(&mut self) {
        // The guest's objects must be freed while their context is current.
        let _ = self.headless.gl().flush();
    }
}

impl Objects {
    fn play_all(&mut self, gl: &mut Context, commands: &[Command]) -> Result<(), Error> {
        commands.iter().try_for_each(|command| self.play(gl, command))
    }

    fn play(&mut self, gl: &mut Context, command: &Command) -> Result<(), Error> {
        match *command {
            Begin(primitive, ref inside) => {
                let mut block = gl.begin(primitive);
                for command in inside {
                    match *command {
                        Vertex(position) => block.vertex(position),
                        Vertex4(position) => block.vertex4(position),
                        Normal(normal) => block.normal(normal),
                        Color(color) => block.color4(color),
                        Uv(texcoord) => block.tex_coord(texcoord),
                        _ => panic!("{command:?} is inside a block"),
                    };
                }
            }
            Vertex(_) | Vertex4(_) => panic!("{command:?} is outside a block"),
            Normal(normal) => gl.normal(normal),
            Color(color) => gl.color4(color),
            Uv(texcoord) => gl.tex_coord(texcoord),
            Rect([x1, y1, x2, y2]) => gl.rect(x1, y1, x2, y2),
            NewList(name, ref contents) => match self.lists.get(&name).cloned() {
                Some(list) => gl.replace_list(&list, |gl| self.play_all(gl, contents))?,
                None => {
                    let list = gl.new_list(|gl| self.play_all(gl, contents))?;
                    self.lists.insert(name, list);
                }
            },
            CallList(name) => gl.call_list(&self.lists[&name])?,
            UseMatrix(mode) => gl.matrix_mode(mode),
            PushMatrix => gl.push_matrix(),
            PopMatrix => gl.pop_matrix()?,
            LoadIdentity => gl.load_identity(),
            LoadMatrix(matrix) => gl.load_matrix(Mat4::from_cols_array(&matrix)),
            MultMatrix(matrix) => gl.mult_matrix(Mat4::from_cols_array(&matrix)),
            Translate(offset) => gl.translate(offset),
            Rotate(degrees, axis) => gl.rotate(degrees, axis),
            Scale(factors) => gl.scale(factors),
            Frustum([left, right, bottom, top, near, far]) => gl.frustum(left, right, bottom, top, near, far),
            Ortho([left, right, bottom, top, near, far]) => gl.ortho(left, right, bottom, top, near, far),
            Perspective([degrees, aspect, near, far]) => gl.perspective(degrees, aspect, near, far),
            LookAt([eye, center, up]) => gl.look_at(eye, center, up),
            Viewport([x, y, width, height]) => gl.viewport(x.into(), y.into(), width.into(), height.into()),
            DepthRange(near, far) => gl.depth_range(near, far),
            Clip(plane, equation) => gl.clip_plane(plane, equation),
            Enable(capability) => gl.enable(capability),
            Disable(capability) => gl.disable(capability),
            PushAttrib(ref groups) => gl.push_attrib(groups.iter().map(attribs).reduce(BitOr::bitor).unwrap()),
            PopAttrib => gl.pop_attrib()?,
            SetLight(light, param) => gl.light(light, param),
            SetLightModel(param) => gl.light_model(param),
            Material(face, param) => gl.material(face, param),
            TrackColor(face, properties) => gl.color_material(face, properties),
            Shade(model) => gl.shade_model(model),
            SetFog(param) => gl.fog(param),
            Bind(None) => gl.bind_texture(None),
            Bind(Some(kind @ (format, (filter, mipmaps, [s, t])))) => {
                let options = TextureOptions::new().filter(filter, filter).mipmaps(mipmaps).wrap(s, t);
                let upload = || gl.tex_image_2d(textures::SIZE, format, &textures::texels(format), options).unwrap();
                let texture = &*self.textures.entry(kind).or_insert_with(upload);
                gl.bind_texture(texture);
            }
            Env(mode) => gl.tex_env(mode),
            EnvColor(color) => gl.tex_env_color(color),
            Generate(axis, generator) => gl.tex_gen(axis, generator),
            PointSize(size) => gl.point_size(size),
            LineWidth(width) => gl.line_width(width),
            Cull(face) => gl.cull_face(face),
            Winding(winding) => gl.front_face(winding),
            Polygons(face, mode) => gl.polygon_mode(face, mode),
            Offset(factor, units) => gl.polygon_offset(factor, units),
            Scissor([x, y, width, height]) => gl.scissor(x.into(), y.into(), width.into(), height.into()),
            AlphaFunc(comparison, reference) => gl.alpha_func(comparison, reference),
            StencilFunc(comparison, reference, mask) => gl.stencil_func(comparison, reference, mask),
            StencilOp(Face::FrontAndBack, [fail, depth_fail, pass]) => gl.stencil_op(fail, depth_fail, pass),
            StencilOp(face, [fail, depth_fail, pass]) => gl.stencil_op_separate(face, fail, depth_fail, pass),
            DepthFunc(comparison) => gl.depth_func(comparison),
            BlendFunc(source, destination) => gl.blend_func(source, destination),
            BlendFuncSeparate([a, b, c, d]) => gl.blend_func_separate(a, b, c, d),
            ColorMask([red, green, blue, alpha]) => gl.color_mask(red, green, blue, alpha),
            DepthMask(write) => gl.depth_mask(write),
            StencilMask(mask) => gl.stencil_mask(mask),
            ClearColor(color) => {
                gl.clear_color(color);
                gl.clear(Buffers::COLOR);
            }
            ClearDepth(depth) => {
                gl.clear_depth(depth);
                gl.clear(Buffers::DEPTH);
            }
            ClearStencil(value) => {
                gl.clear_stencil(value);
                gl.clear(Buffers::STENCIL);
            }
        }
        Ok(())
    }
}

fn attribs(group: &Group) -> Attribs {
    match group {
        Group::Current => Attribs::CURRENT,
        Group::Point => Attribs::POINT,
        Group::Line => Attribs::LINE,
        Group::Polygon => Attribs::POLYGON,
        Group::Lighting => Attribs::LIGHTING,
        Group::Fog => Attribs::FOG,
        Group::DepthBuffer => Attribs::DEPTH_BUFFER,
        Group::StencilBuffer => Attribs::STENCIL_BUFFER,
        Group::Viewport => Attribs::VIEWPORT,
        Group::Transform => Attribs::TRANSFORM,
        Group::Enable => Attribs::ENABLE,
        Group::ColorBuffer => Attribs::COLOR_BUFFER,
        Group::Texture => Attribs::TEXTURE,
        Group::Scissor => Attribs::SCISSOR,
        Group::All => Attribs::ALL,
    }
}
