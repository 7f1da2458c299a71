//! Plays commands to the driver's own fixed-function pipeline.

use wavelist::glam::Vec3;
use wavelist::glow;
use wavelist::image::Image;
use wavelist::legacy::{Capability, DrawBuffer, Primitive, ReadBuffer, ShadeModel, TexGen, TextureTarget};
use wavelist::window::{Headless, Options, Profile};

use crate::command::Command::{self, *};
use crate::constants;
use crate::data::{Pixels, Store, Vertices, typed};
use crate::entry_points::*;
use crate::osmesa;
use crate::ours::names_a_buffer;
use crate::scene::SIDE;
use crate::textures::{self, TextureKind};

pub struct Real {
    /// It owns the context, unless OSMesa does.
    _headless: Option<Headless>,
    pub gl: EntryPoints,
}

/// Calls an entry point.
macro_rules! gl {
    ($real:ident.$name:ident($($argument:expr),*)) => {
        // SAFETY: the context is current, and each pointer is to as many values as the call reads.
        unsafe { ($real.gl.$name)($($argument),*) }
    };
}
pub(crate) use gl;

/// Scenes number their own textures from 1, and those that `Bind` makes come after this.
const FIRST_KIND: u32 = 100;

impl Real {
    pub fn picture_of(commands: &[Command]) -> Image {
        fn accumulates(command: &Command) -> bool {
            if let NewList(_, contents) = command {
                contents.iter().any(accumulates)
            } else {
                matches!(command, Accumulate(..))
            }
        }
        if !commands.iter().any(accumulates) {
            return Self::ready_for(commands).draw(commands);
        }
        osmesa::with_context(|lookup| {
            Self { gl: EntryPoints::load(lookup), _headless: None }.with_textures(commands).draw(commands)
        })
    }

    /// A new context, with the textures that these commands bind.
    ///
    /// Each scene gets its own, since Mesa's `glPopAttrib` does not always put back the initial state.
    pub fn ready_for(commands: &[Command]) -> Self {
        let options = Options::new().size(SIDE.into(), SIDE.into()).samples(1).profile(Profile::Compatibility);
        let mut headless = Headless::new(&options).unwrap();
        if commands.iter().any(names_a_buffer) {
            // This gives the framebuffer a second attachment, to stand for the front.
            headless.gl().read_buffer(ReadBuffer::Front);
            headless.gl().flush().unwrap();
        }
        Self { gl: EntryPoints::load(&|name| headless.proc_address(name)), _headless: Some(headless) }
            .with_textures(commands)
    }

    fn with_textures(self, commands: &[Command]) -> Self {
        self.make_textures(commands);
        self.play_all(&[Bind(None), Viewport([0, 0, SIDE, SIDE]), Scissor([0, 0, SIDE, SIDE])]);
        self
    }

    fn make_textures(&self, commands: &[Command]) {
        for command in commands {
            match *command {
                Bind(Some(kind)) => {
                    self.play(command);
                    self.fill_bound_texture(kind);
                }
                NewList(_, ref contents) => self.make_textures(contents),
                _ => {}
            }
        }
    }

    fn fill_bound_texture(&self, (format, (filter, mipmaps, [wrap_s, wrap_t])): TextureKind) {
        let (target, texels, [width, height]) = (glow::TEXTURE_2D, textures::texels(format), textures::SIZE);
        let format = constants::pixel_format(format);
        gl!(self.TexImage2D(target, 0, format, width, height, 0, format, glow::UNSIGNED_BYTE, texels.as_ptr().cast()));
        if mipmaps.is_some() {
            gl!(self.GenerateMipmap(target));
        }
        gl!(self.TexParameteri(target, glow::TEXTURE_MIN_FILTER, constants::filter(filter, mipmaps)));
        gl!(self.TexParameteri(target, glow::TEXTURE_MAG_FILTER, constants::filter(filter, None)));
        gl!(self.TexParameteri(target, glow::TEXTURE_WRAP_S, wrap_s as u32));
        gl!(self.TexParameteri(target, glow::TEXTURE_WRAP_T, wrap_t as u32));
    }

    pub fn draw(&self, commands: &[Command]) -> Image {
        self.run(commands);
        let mut pixels = vec![[0_u8; 4]; usize::from(SIDE).pow(2)];
        self.store(Store::default(), true);
        gl!(self.ReadPixels(
            0,
            0,
            SIDE.into(),
            SIDE.into(),
            glow::RGBA,
            glow::UNSIGNED_BYTE,
            pixels.as_mut_ptr().cast()
        ));
        let side = u32::from(SIDE);
        Image::from_fn(side, side, |x, y| pixels[((side - 1 - y) * side + x) as usize])
    }

    pub fn run(&self, commands: &[Command]) {
        for command in commands {
            self.play(command);
            if matches!(command, Material(..) | Color(_) | Normal(_) | Uv(_) | Uv4(..) | EdgeFlag(_)) {
                // Mesa 22.3 holds these values back until the next block, where they overwrite what colour material
                // or a pop has set since. An empty block, which means nothing in OpenGL, delivers them now.
                self.play(&Begin(Primitive::Points, Vec::new()));
                gl!(self.Flush());
            }
            if matches!(command, PopAttrib) && gl!(self.IsEnabled(COLOR_MATERIAL)) != 0 {
                // Nor does its material follow a colour that a pop brings back, until this makes it look again.
                self.play_all(&[Disable(Capability::ColorMaterial), Enable(Capability::ColorMaterial)]);
            }
        }
        assert_eq!(gl!(self.GetError()), glow::NO_ERROR, "the scene is wrong, or this is no compatibility context");
    }

    pub fn store(&self, store: Store, packs: bool) {
        let Store { alignment, row_length, skip: [pixels, rows], swaps_bytes, is_lsb_first } = store;
        let values = [swaps_bytes.into(), is_lsb_first.into(), row_length, rows, pixels, 1 << alignment];
        for (name, value) in (if packs { glow::PACK_SWAP_BYTES } else { glow::UNPACK_SWAP_BYTES }..).zip(values) {
            gl!(self.PixelStorei(name, value));
        }
    }

    /// Sets the store, and gives the width, height, format, type and address.
    fn unpack(&self, pixels: &Pixels) -> (u32, u32, u32, u32, *const std::ffi::c_void) {
        self.store(pixels.store, false);
        let (format, kind) =
            pixels.format.map_or((COLOR_INDEX, BITMAP), |it| (constants::pixel_format(it), pixels.kind));
        (pixels.size[0], pixels.size[1], format, kind, typed!(&pixels.numbers, |it| it.as_ptr().cast()))
    }

    fn with_arrays(&self, vertices: &Vertices, draw: impl FnOnce()) {
        gl!(self.PushClientAttrib(CLIENT_VERTEX_ARRAY_BIT));
        gl!(self.InterleavedArrays(T2F_V3F, 0, vertices.interleaved.as_ptr()));
        gl!(self.NormalPointer(glow::SHORT, 0, vertices.normals.as_ptr()));
        gl!(self.ColorPointer(4, glow::UNSIGNED_BYTE, 0, vertices.colors.as_ptr()));
        gl!(self.EdgeFlagPointer(0, vertices.edge_flags.as_ptr()));
        gl!(self.ClientActiveTexture(glow::TEXTURE1));
        gl!(self.TexCoordPointer(2, glow::DOUBLE, 0, vertices.second_texcoords.as_ptr()));
        let colors = Some(COLOR_ARRAY).filter(|_| !vertices.colors.is_empty());
        for array in [NORMAL_ARRAY, EDGE_FLAG_ARRAY, TEXTURE_COORD_ARRAY].into_iter().chain(colors) {
            gl!(self.EnableClientState(array));
        }
        draw();
        gl!(self.PopClientAttrib());
    }

    fn play_all(&self, commands: &[Command]) {
        commands.iter().for_each(|command| self.play(command));
    }

    fn play(&self, command: &Command) {
        match *command {
            Begin(primitive, ref inside) => {
                let draw = || {
                    gl!(self.Begin(constants::primitive(primitive)));
                    self.play_all(inside);
                    gl!(self.End());
                };
                if let Some(ArrayElements(vertices, _)) = inside.first() {
                    self.with_arrays(vertices, draw)
                } else {
                    draw()
                }
            }
            ArrayElements(_, ref indices) => indices.iter().for_each(|&index| gl!(self.ArrayElement(index.into()))),
            DrawArrays(primitive, ref vertices, ref indices) => {
                self.with_arrays(vertices, || match (constants::primitive(primitive), indices) {
                    (mode, None) => gl!(self.DrawArrays(mode, 0, vertices.count() as i32)),
                    (mode, Some(it)) => {
                        gl!(self.DrawElements(mode, it.len() as i32, glow::UNSIGNED_SHORT, it.as_ptr()))
                    }
                })
            }
            Uv4(unit, texcoord) => gl!(self.MultiTexCoord4fv(glow::TEXTURE0 + unit as u32, &texcoord)),
            EdgeFlag(is_boundary) => gl!(self.EdgeFlag(is_boundary)),
            SetMap(target, ref axes, ref points) => match (constants::map(target, axes.len()), &axes[..]) {
                (name, &[u, v]) => {
                    gl!(self.Map2f(
                        name,
                        u.0,
                        u.1,
                        u.2 as i32,
                        u.3 as i32,
                        v.0,
                        v.1,
                        v.2 as i32,
                        v.3 as i32,
                        points.as_ptr()
                    ));
                }
                (name, u) => gl!(self.Map1f(name, u[0].0, u[0].1, u[0].2 as i32, u[0].3 as i32, points.as_ptr())),
            },
            Grid(ref axes) => match axes[..] {
                [u, v] => gl!(self.MapGrid2f(u.0, u.1, u.2, v.0, v.1, v.2)),
                ref u => gl!(self.MapGrid1f(u[0].0, u[0].1, u[0].2)),
            },
            EvalMesh(mode, ref steps) => match steps[..] {
                [u, v] => gl!(self.EvalMesh2(mode as u32, u[0], u[1], v[0], v[1])),
                ref u => gl!(self.EvalMesh1(mode as u32, u[0][0], u[0][1])),
            },
            EvalCoord(ref place) if place.len() == 1 => gl!(self.EvalCoord1f(place[0])),
            EvalCoord(ref place) => gl!(self.EvalCoord2f(place[0], place[1])),
            EvalPoint(ref step) if step.len() == 1 => gl!(self.EvalPoint1(step[0])),
            EvalPoint(ref step) => gl!(self.EvalPoint2(step[0], step[1])),
            InitNames => gl!(self.InitNames()),
            PushName(name) => gl!(self.PushName(name)),
            PopName => gl!(self.PopName()),
            LoadName(name) => gl!(self.LoadName(name)),
            PassThrough(value) => gl!(self.PassThrough(value)),
            Vertex(position) => gl!(self.Vertex3fv(&position)),
            Vertex4(position) => gl!(self.Vertex4fv(&position)),
            Normal(normal) => gl!(self.Normal3fv(&normal)),
            Color(color) => gl!(self.Color4fv(&color)),
            Uv(texcoord) => gl!(self.TexCoord2fv(&texcoord)),
            Rect([x1, y1, x2, y2]) => gl!(self.Rectf(x1, y1, x2, y2)),
            NewList(name, ref contents) | NewBlockList(name, ref contents) => {
                gl!(self.NewList(name, COMPILE));
                self.play_all(contents);
                gl!(self.EndList());
            }
            CallList(name) => gl!(self.CallList(name)),
            ListBase(first, _) => gl!(self.ListBase(first)),
            CallLists(ref offsets) => gl!(self.CallLists(offsets.len() as i32, glow::UNSIGNED_BYTE, offsets.as_ptr())),
            UseMatrix(mode) => gl!(self.MatrixMode(constants::matrix_mode(mode))),
            PushMatrix => gl!(self.PushMatrix()),
            PopMatrix => gl!(self.PopMatrix()),
            LoadIdentity => gl!(self.LoadIdentity()),
            LoadMatrix(matrix) => gl!(self.LoadMatrixf(&matrix)),
            MultMatrix(matrix) => gl!(self.MultMatrixf(&matrix)),
            Translate([x, y, z]) => gl!(self.Translatef(x, y, z)),
            Rotate(degrees, [x, y, z]) => gl!(self.Rotatef(degrees, x, y, z)),
            Scale([x, y, z]) => gl!(self.Scalef(x, y, z)),
            Frustum(sides) => {
                let [left, right, bottom, top, near, far] = sides.map(f64::from);
                gl!(self.Frustum(left, right, bottom, top, near, far));
            }
            Ortho(sides) => {
                let [left, right, bottom, top, near, far] = sides.map(f64::from);
                gl!(self.Ortho(left, right, bottom, top, near, far));
            }
            // These two belong to GLU, and are spelled out as its manual defines them.
            Perspective([degrees, aspect, near, far]) => {
                let top = near * (degrees.to_radians() / 2.0).tan();
                self.play(&Frustum([-top * aspect, top * aspect, -top, top, near, far]));
            }
            LookAt(points) => {
                let [eye, center, up] = points.map(Vec3::from);
                let f = (center - eye).normalize();
                let s = f.cross(up).normalize();
                let u = s.cross(f);
                let turn = [s.x, u.x, -f.x, 0.0, s.y, u.y, -f.y, 0.0, s.z, u.z, -f.z, 0.0, 0.0, 0.0, 0.0, 1.0];
                self.play_all(&[MultMatrix(turn), Translate((-eye).into())]);
            }
            Viewport([x, y, width, height]) => gl!(self.Viewport(x.into(), y.into(), width.into(), height.into())),
            DepthRange(near, far) => gl!(self.DepthRange(near.into(), far.into())),
            Clip(plane, equation) => gl!(self.ClipPlane(CLIP_PLANE0 + plane as u32, &equation.map(f64::from))),
            Enable(capability) => gl!(self.Enable(constants::capability(capability))),
            Disable(capability) => gl!(self.Disable(constants::capability(capability))),
            PushAttrib(ref groups) => gl!(self.PushAttrib(groups.iter().fold(0, |bits, &group| bits | group as u32))),
            PopAttrib => gl!(self.PopAttrib()),
            SetLight(light, param) => {
                let (name, values) = constants::light(param);
                gl!(self.Lightfv(LIGHT0 + light as u32, name, values.as_ptr()));
            }
            SetLightModel(param) => {
                let (name, values) = constants::light_model(param);
                gl!(self.LightModelfv(name, values.as_ptr()));
            }
            Material(face, param) => {
                let (name, values) = constants::material(param);
                gl!(self.Materialfv(face as u32, name, values.as_ptr()));
            }
            TrackColor(face, properties) => gl!(self.ColorMaterial(face as u32, constants::color_material(properties))),
            Shade(ShadeModel::Flat) => gl!(self.ShadeModel(FLAT)),
            Shade(ShadeModel::Smooth) => gl!(self.ShadeModel(SMOOTH)),
            SetFog(param) => {
                let (name, values) = constants::fog(param);
                gl!(self.Fogfv(name, values.as_ptr()));
            }
            Bind(kind) => {
                let name =
                    textures::kinds().position(|it| Some(it) == kind).map_or(0, |place| place as u32 + FIRST_KIND);
                gl!(self.BindTexture(glow::TEXTURE_2D, name));
            }
            Env(mode) => gl!(self.TexEnvi(TEXTURE_ENV, TEXTURE_ENV_MODE, constants::tex_env(mode))),
            EnvColor(color) => gl!(self.TexEnvfv(TEXTURE_ENV, TEXTURE_ENV_COLOR, &color)),
            Generate(axis, generator) => {
                let (mode, plane) = match generator {
                    TexGen::ObjectLinear(plane) => (OBJECT_LINEAR, Some((OBJECT_PLANE, plane))),
                    TexGen::EyeLinear(plane) => (EYE_LINEAR, Some((EYE_PLANE, plane))),
                    TexGen::SphereMap => (SPHERE_MAP, None),
                    other => panic!("no constant for {other:?}"),
                };
                gl!(self.TexGeni(S + axis as u32, TEXTURE_GEN_MODE, mode));
                if let Some((name, plane)) = plane {
                    gl!(self.TexGenfv(S + axis as u32, name, &plane));
                }
            }
            ActiveUnit(unit) => gl!(self.ActiveTexture(glow::TEXTURE0 + unit as u32)),
            BindNamed(target, name) => gl!(self.BindTexture(constants::target(target), name)),
            TexImage(target, level, internal, has_border, ref pixels) => {
                let (width, height, format, kind, data) = self.unpack(pixels);
                let (name, level, internal) =
                    (constants::target(target), level as i32, constants::internal_format(internal));
                match target {
                    TextureTarget::Texture1d => {
                        gl!(self.TexImage1D(name, level, internal, width, has_border.into(), format, kind, data))
                    }
                    _ => gl!(self.TexImage2D(
                        name,
                        level,
                        internal,
                        width,
                        height,
                        has_border.into(),
                        format,
                        kind,
                        data
                    )),
                }
            }
            TexSubImage(target, level, [x, y], ref pixels) => {
                let ((width, height, format, kind, data), name) = (self.unpack(pixels), constants::target(target));
                match target {
                    TextureTarget::Texture1d => {
                        gl!(self.TexSubImage1D(name, level as i32, x, width, format, kind, data))
                    }
                    _ => gl!(self.TexSubImage2D(name, level as i32, x, y, width, height, format, kind, data)),
                }
            }
            CopyTexImage(target, level, format, area) => {
                let ([x, y, width, height], name, format) =
                    (area.map(i32::from), constants::target(target), constants::internal_format(format));
                match target {
                    TextureTarget::Texture1d => gl!(self.CopyTexImage1D(name, level as i32, format, x, y, width, 0)),
                    _ => gl!(self.CopyTexImage2D(name, level as i32, format, x, y, width, height, 0)),
                }
            }
            CopyTexSubImage(target, level, [left, bottom], area) => {
                let ([x, y, width, height], name) = (area.map(i32::from), constants::target(target));
                match target {
                    TextureTarget::Texture1d => gl!(self.CopyTexSubImage1D(name, level as i32, left, x, y, width)),
                    _ => gl!(self.CopyTexSubImage2D(name, level as i32, left, bottom, x, y, width, height)),
                }
            }
            TexParameter(target, param) => {
                let (name, values) = constants::tex_parameter(param);
                gl!(self.TexParameterfv(constants::target(target), name, values.as_ptr()));
            }
            RasterPos(position) => gl!(self.RasterPos4fv(&position)),
            Bitmap(ref pixels, [x, y], [across, up]) => {
                let (width, height, .., data) = self.unpack(pixels);
                gl!(self.Bitmap(width, height, x, y, across, up, data));
            }
            DrawPixels(ref pixels) => {
                let (width, height, format, kind, data) = self.unpack(pixels);
                gl!(self.DrawPixels(width, height, format, kind, data));
            }
            CopyPixels([x, y, width, height], kind) => {
                gl!(self.CopyPixels(x.into(), y.into(), width.into(), height.into(), glow::COLOR + kind as u32));
            }
            Zoom(across, up) => gl!(self.PixelZoom(across, up)),
            Transfer(change) => {
                let (name, values) = constants::transfer(change);
                gl!(self.PixelTransferf(name, values[0]));
            }
            FillMap(map, ref it) => gl!(self.PixelMapfv(PIXEL_MAP_S_TO_S + map as u32, it.len() as i32, it.as_ptr())),
            DrawTo(DrawBuffer::FrontAndBack) => {
                gl!(self.DrawBuffers(2, &[glow::COLOR_ATTACHMENT0, glow::COLOR_ATTACHMENT1]))
            }
            DrawTo(DrawBuffer::None) => gl!(self.DrawBuffer(glow::NONE)),
            DrawTo(buffer) => gl!(self.DrawBuffer(glow::COLOR_ATTACHMENT0 + u32::from(buffer == DrawBuffer::Front))),
            ReadFrom(buffer) => gl!(self.ReadBuffer(glow::COLOR_ATTACHMENT0 + u32::from(buffer == ReadBuffer::Front))),
            Accumulate(operation, value) => gl!(self.Accum(ACCUM + operation as u32, value)),
            LineStipple(factor, pattern) => gl!(self.LineStipple(factor, pattern)),
            PolygonStipple(ref pattern) => {
                self.store(Store::default(), false);
                gl!(self.PolygonStipple(pattern));
            }
            SetHint(hint, mode) => {
                gl!(self.Hint(PERSPECTIVE_CORRECTION_HINT + hint as u32, glow::DONT_CARE + mode as u32))
            }
            Logic(operation) => gl!(self.LogicOp(operation as u32)),
            ClearAccum([red, green, blue, alpha]) => {
                gl!(self.ClearAccum(red, green, blue, alpha));
                gl!(self.Clear(ACCUM_BUFFER_BIT));
            }
            PointSize(size) => gl!(self.PointSize(size)),
            LineWidth(width) => gl!(self.LineWidth(width)),
            Cull(face) => gl!(self.CullFace(face as u32)),
            Winding(winding) => gl!(self.FrontFace(winding as u32)),
            Polygons(face, mode) => gl!(self.PolygonMode(face as u32, mode as u32)),
            Offset(factor, units) => gl!(self.PolygonOffset(factor, units)),
            Scissor([x, y, width, height]) => gl!(self.Scissor(x.into(), y.into(), width.into(), height.into())),
            AlphaFunc(comparison, reference) => gl!(self.AlphaFunc(comparison as u32, reference)),
            StencilFunc(test, reference, mask) => gl!(self.StencilFunc(test as u32, reference.into(), mask.into())),
            StencilOp(face, [fail, depth_fail, pass]) => {
                gl!(self.StencilOpSeparate(face as u32, fail as u32, depth_fail as u32, pass as u32));
            }
            DepthFunc(comparison) => gl!(self.DepthFunc(comparison as u32)),
            BlendFunc(source, destination) => gl!(self.BlendFunc(source as u32, destination as u32)),
            BlendFuncSeparate([a, b, c, d]) => gl!(self.BlendFuncSeparate(a as u32, b as u32, c as u32, d as u32)),
            ColorMask([red, green, blue, alpha]) => gl!(self.ColorMask(red, green, blue, alpha)),
            DepthMask(write) => gl!(self.DepthMask(write)),
            StencilMask(mask) => gl!(self.StencilMask(mask.into())),
            ClearColor([red, green, blue, alpha]) => {
                gl!(self.ClearColor(red, green, blue, alpha));
                gl!(self.Clear(glow::COLOR_BUFFER_BIT));
            }
            ClearDepth(depth) => {
                gl!(self.ClearDepth(depth.into()));
                gl!(self.Clear(glow::DEPTH_BUFFER_BIT));
            }
            ClearStencil(value) => {
                gl!(self.ClearStencil(value.into()));
                gl!(self.Clear(glow::STENCIL_BUFFER_BIT));
            }
        }
    }
}
