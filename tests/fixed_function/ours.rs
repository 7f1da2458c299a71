//! Plays commands to `wavelist::legacy`.

use std::collections::HashMap;
use std::ffi::c_void;
use std::ops::BitOr;
use std::sync::Arc;

use wavelist::glam::Mat4;
use wavelist::glow::{self, HasContext};
use wavelist::image::Image;
use wavelist::legacy::{Attribs, Block, Buffers, Context, DisplayList, Error, Face, MapAxis, Texture, TextureOptions};
use wavelist::window::{Headless, Options, Profile};

use crate::command::Command::{self, *};
use crate::command::Group;
use crate::data::{Numbers, typed};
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
pub struct Objects {
    lists: HashMap<u32, DisplayList>,
    textures: HashMap<TextureKind, Texture>,
    named_textures: HashMap<u32, Texture>,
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
    pub fn on_core_through_glow(provoking_vertex: u32) -> Self {
        let mut ours = Self::on(Profile::Core);
        // SAFETY: the context has just been made current, and `draw` and `drop` make it so again. Every desktop
        // context has that function, with that signature.
        let mut guest = unsafe {
            assert_eq!(ours.raw.get_parameter_i32(glow::CONTEXT_PROFILE_MASK) as u32, glow::CONTEXT_CORE_PROFILE_BIT);
            let address = ours.headless.proc_address(c"glProvokingVertex");
            std::mem::transmute::<*const c_void, extern "system" fn(u32)>(address)(provoking_vertex);
            Context::from_glow(ours.raw.clone()).unwrap()
        };
        guest.viewport(0, 0, SIDE.into(), SIDE.into());
        guest.scissor(0, 0, SIDE.into(), SIDE.into());
        ours.guest = Some(guest);
        ours
    }

    /// One of each kind.
    pub fn all() -> [(&'static str, Self); 3] {
        let core = Self::on_core_through_glow(glow::LAST_VERTEX_CONVENTION);
        [("compat", Self::new()), ("core", core), ("es", Self::on(Profile::Embedded))]
    }

    pub fn draw(&mut self, commands: &[Command]) -> Image {
        // A guest has no front buffer.
        let guest = self.guest.take_if(|_| commands.iter().any(names_a_buffer));
        let picture = self.with(|gl, objects| {
            objects.play_all(gl, commands).and_then(|()| gl.read_pixels(0, 0, SIDE.into(), SIDE.into())).unwrap()
        });
        self.guest = self.guest.take().or(guest);
        picture
    }

    /// It fails if we or the driver have any error to report.
    pub fn with<T>(&mut self, action: impl FnOnce(&mut Context, &mut Objects) -> T) -> T {
        self.headless.gl().flush().unwrap();
        let gl = self.guest.as_mut().unwrap_or(self.headless.gl());
        let result = action(gl, &mut self.objects);
        gl.flush().unwrap();
        self.objects.lists.clear();
        self.objects.named_textures.clear();
        // SAFETY: the context is current.
        let errors = unsafe { self.raw.get_debug_message_log(1) };
        assert!(errors.is_empty(), "{errors:?}");
        result
    }
}

pub fn names_a_buffer(command: &Command) -> bool {
    match command {
        NewList(_, contents) => contents.iter().any(names_a_buffer),
        other => matches!(other, DrawTo(_) | ReadFrom(_)),
    }
}

impl Drop for Ours {
    fn drop(&mut self) {
        // The guest's objects must be freed while their context is current.
        let _ = self.headless.gl().flush();
    }
}

impl Objects {
    pub fn play_all(&mut self, gl: &mut Context, commands: &[Command]) -> Result<(), Error> {
        commands.iter().try_for_each(|command| self.play(gl, command))
    }

    fn play(&mut self, gl: &mut Context, command: &Command) -> Result<(), Error> {
        match *command {
            Begin(primitive, ref inside) => self.play_inside(&mut gl.begin(primitive), inside),
            Vertex(_) | Vertex4(_) | ArrayElements(..) | EvalCoord(_) | EvalPoint(_) => {
                panic!("{command:?} is outside a block")
            }
            Uv4(unit, texcoord) => gl.multi_tex_coord4(unit, texcoord),
            EdgeFlag(is_boundary) => gl.edge_flag(is_boundary),
            DrawArrays(primitive, ref vertices, None) => {
                gl.draw_arrays(primitive, &vertices.arrays(), 0..vertices.count())
            }
            DrawArrays(primitive, ref vertices, Some(ref indices)) => {
                gl.draw_elements(primitive, &vertices.arrays(), indices)
            }
            SetMap(target, ref axes, ref points) => {
                match axes
                    .iter()
                    .map(|&(start, end, stride, order)| MapAxis::new(start, end, stride, order))
                    .collect::<Vec<_>>()[..]
                {
                    [u, v] => gl.map2(target, u, v, points),
                    ref u => gl.map1(target, u[0], points),
                }
            }
            Grid(ref axes) => match axes[..] {
                [u, v] => gl.map_grid2(u.0, u.1, u.2, v.0, v.1, v.2),
                ref u => gl.map_grid1(u[0].0, u[0].1, u[0].2),
            },
            EvalMesh(mode, ref steps) => match steps[..] {
                [u, v] => gl.eval_mesh2(mode, u[0]..=u[1], v[0]..=v[1]),
                ref u => gl.eval_mesh1(mode, u[0][0]..=u[0][1]),
            },
            InitNames => gl.init_names(),
            PushName(name) => gl.push_name(name),
            PopName => gl.pop_name(),
            LoadName(name) => gl.load_name(name),
            PassThrough(value) => gl.pass_through(value),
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
            NewBlockList(name, ref contents) => {
                let list = gl.new_block_list(|block| self.play_inside(block, contents))?;
                self.lists.insert(name, list);
            }
            ListBase(first, count) => {
                let empty = gl.gen_lists(count as usize).into_iter().zip(first..);
                gl.list_base(
                    &empty.map(|(empty, name)| self.lists.entry(name).or_insert(empty).clone()).collect::<Vec<_>>(),
                );
            }
            CallLists(ref offsets) => gl.call_lists(offsets.iter().copied())?,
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
            ActiveUnit(unit) => gl.active_texture(unit),
            BindNamed(target, 0) => gl.bind_default_texture(target),
            BindNamed(target, name) => {
                let texture = &*self.named_textures.entry(name).or_insert_with(|| gl.gen_texture(target));
                gl.bind_texture(texture);
            }
            TexImage(target, level, format, has_border, ref pixels) => {
                typed!(&pixels.numbers, |it| gl.tex_image(target, level, format, has_border, pixels.layout(), it));
            }
            TexSubImage(target, level, offset, ref pixels) => {
                typed!(&pixels.numbers, |it| gl.tex_sub_image(target, level, offset, pixels.layout(), it));
            }
            CopyTexImage(target, level, format, [x, y, width, height]) => {
                gl.copy_tex_image(target, level, format, false, [x.into(), y.into()], [width.into(), height.into()]);
            }
            CopyTexSubImage(target, level, offset, [x, y, width, height]) => {
                gl.copy_tex_sub_image(target, level, offset, [x.into(), y.into()], [width.into(), height.into()]);
            }
            TexParameter(target, param) => gl.tex_parameter(target, param),
            RasterPos(position) => gl.raster_pos4(position),
            Bitmap(ref pixels, origin, advance) => {
                let Numbers::U8(bits) = &pixels.numbers else { panic!("a bitmap has bytes") };
                gl.bitmap(pixels.layout(), origin, advance, bits);
            }
            DrawPixels(ref pixels) => typed!(&pixels.numbers, |it| gl.draw_pixels(pixels.layout(), it)),
            CopyPixels([x, y, width, height], kind) => {
                gl.copy_pixels(x.into(), y.into(), width.into(), height.into(), kind)
            }
            Zoom(across, up) => gl.pixel_zoom(across, up),
            Transfer(change) => gl.pixel_transfer(change),
            FillMap(map, ref entries) => gl.pixel_map(map, entries),
            DrawTo(buffer) => gl.draw_buffer(buffer),
            ReadFrom(buffer) => gl.read_buffer(buffer),
            Accumulate(operation, value) => gl.accum(operation, value),
            LineStipple(factor, pattern) => gl.line_stipple(factor, pattern),
            PolygonStipple(ref pattern) => gl.polygon_stipple(pattern),
            SetHint(hint, mode) => gl.hint(hint, mode),
            Logic(operation) => gl.logic_op(operation),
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
            ClearAccum(value) => {
                gl.clear_accum(value);
                gl.clear(Buffers::ACCUM);
            }
        }
        Ok(())
    }

    fn play_inside(&self, block: &mut Block, commands: &[Command]) {
        for command in commands {
            match *command {
                Vertex(position) => block.vertex(position),
                Vertex4(position) => block.vertex4(position),
                Normal(normal) => block.normal(normal),
                Color(color) => block.color4(color),
                Uv(texcoord) => block.tex_coord(texcoord),
                Uv4(unit, texcoord) => block.multi_tex_coord4(unit, texcoord),
                EdgeFlag(is_boundary) => block.edge_flag(is_boundary),
                Material(face, param) => block.material(face, param),
                CallList(name) => block.call_list(&self.lists[&name]),
                ArrayElements(ref vertices, ref indices) => indices
                    .iter()
                    .fold(&mut *block, |block, &index| block.array_element(&vertices.arrays(), index.into())),
                EvalCoord(ref place) if place.len() == 1 => block.eval_coord1(place[0]),
                EvalCoord(ref place) => block.eval_coord2(place[0], place[1]),
                EvalPoint(ref step) if step.len() == 1 => block.eval_point1(step[0]),
                EvalPoint(ref step) => block.eval_point2(step[0], step[1]),
                _ => panic!("{command:?} is inside a block"),
            };
        }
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
        Group::PolygonStipple => Attribs::POLYGON_STIPPLE,
        Group::PixelMode => Attribs::PIXEL_MODE,
        Group::AccumBuffer => Attribs::ACCUM_BUFFER,
        Group::Hint => Attribs::HINT,
        Group::Eval => Attribs::EVAL,
        Group::List => Attribs::LIST,
        Group::All => Attribs::ALL,
    }
}
