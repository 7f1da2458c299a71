//! Plays commands to the driver's own fixed-function pipeline.

use wavelist::glam::Vec3;
use wavelist::glow;
use wavelist::image::Image;
use wavelist::legacy::{Capability, Primitive, ShadeModel, TexGen};
use wavelist::window::{Headless, Options, Profile};

use crate::command::Command::{self, *};
use crate::constants;
use crate::entry_points::*;
use crate::scene::SIDE;
use crate::textures::{self, TextureKind};

pub struct Real {
    headless: Headless,
    gl: EntryPoints,
}

/// Calls an entry point.
macro_rules! gl {
    ($real:ident.$name:ident($($argument:expr),*)) => {
        // SAFETY: the context is current, and each pointer is to as many values as the call reads.
        unsafe { ($real.gl.$name)($($argument),*) }
    };
}

impl Real {
    /// A new context, with the textures that these commands bind.
    ///
    /// Each scene gets its own, since Mesa's `glPopAttrib` does not always put back the initial state.
    pub fn ready_for(commands: &[Command]) -> Self {
        let headless =
            Headless::new(&Options::new().size(SIDE.into(), SIDE.into()).samples(1).profile(Profile::Compatibility))
                .unwrap();
        let real = Self { gl: EntryPoints::load(&headless), headless };
        for command in commands {
            if let Bind(Some(kind)) = *command {
                real.play(command);
                real.fill_bound_texture(kind);
            }
        }
        real.play_all(&[Bind(None), Viewport([0, 0, SIDE, SIDE]), Scissor([0, 0, SIDE, SIDE])]);
        real
    }

    fn fill_bound_texture(&self, (format, (filter, mipmaps, [wrap_s, wrap_t])): TextureKind) {
        let (target, texels, [width, height]) = (glow::TEXTURE_2D, textures::texels(format), textures::SIZE);
        let format = constants::pixel_format(format);
        gl!(self.TexImage2D(target, 0, format, width, height, 0, format, glow::UNSIGNED_BYTE, texels.as_ptr()));
        if mipmaps.is_some() {
            gl!(self.GenerateMipmap(target));
        }
        gl!(self.TexParameteri(target, glow::TEXTURE_MIN_FILTER, constants::filter(filter, mipmaps)));
        gl!(self.TexParameteri(target, glow::TEXTURE_MAG_FILTER, constants::filter(filter, None)));
        gl!(self.TexParameteri(target, glow::TEXTURE_WRAP_S, wrap_s as u32));
        gl!(self.TexParameteri(target, glow::TEXTURE_WRAP_T, wrap_t as u32));
    }

    pub fn draw(&mut self, commands: &[Command]) -> Image {
        self.headless.gl().flush().unwrap();
        for command in commands {
            self.play(command);
            if matches!(command, Material(..) | Color(_) | Normal(_) | Uv(_)) {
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
        self.headless.picture().unwrap()
    }

    fn play_all(&self, commands: &[Command]) {
        commands.iter().for_each(|command| self.play(command));
    }

    fn play(&self, command: &Command) {
        match *command {
            Begin(primitive, ref inside) => {
                gl!(self.Begin(constants::primitive(primitive)));
                self.play_all(inside);
                gl!(self.End());
            }
            Vertex(position) => gl!(self.Vertex3fv(&position)),
            Vertex4(position) => gl!(self.Vertex4fv(&position)),
            Normal(normal) => gl!(self.Normal3fv(&normal)),
            Color(color) => gl!(self.Color4fv(&color)),
            Uv(texcoord) => gl!(self.TexCoord2fv(&texcoord)),
            Rect([x1, y1, x2, y2]) => gl!(self.Rectf(x1, y1, x2, y2)),
            NewList(name, ref contents) => {
                gl!(self.NewList(name, COMPILE));
                self.play_all(contents);
                gl!(self.EndList());
            }
            CallList(name) => gl!(self.CallList(name)),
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
                let name = textures::kinds().position(|it| Some(it) == kind).map_or(0, |place| place as u32 + 1);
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
