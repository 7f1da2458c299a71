//! Seeded scenes that mix every feature.

use fastrand::Rng;
use wavelist::legacy::*;

use crate::command::Command::{self, *};
use crate::command::{Group, script};
use crate::data::{Pixels, TYPES, Vertices};
use crate::features::fragments::{ACTIONS, COMPARISONS, FACTORS, FOG_MODES};
use crate::features::lighting::TRACKED;
use crate::features::texture_objects::{INTERNAL_FORMATS, card, filled};
use crate::features::texturing::ENVIRONMENTS;
use crate::features::transforms::projection;
use crate::features::{blocks, buffers, evaluators, patterns, pixels};
use crate::scene::Scene;
use crate::shapes::{PRIMITIVES, ball, example, filtered, ribbon};
use crate::textures::{FORMATS, SAMPLINGS};

/// A solid that nothing discards, so that the scene covers some pixels, and then shapes under any state at all.
///
/// The shading changes only once after that, since compiling shaders is what takes the time.
pub fn scene(seed: u64) -> Scene {
    let dice =
        &mut Dice { random: Rng::with_seed(seed), separates_specular: seed.is_multiple_of(4), has_outlines: false };
    let solid = dice.pick(&[ball as fn() -> _, ribbon_of_triangles])();
    let commands = script![
        NewList(1, dice.shape()),
        NewList(2, script![..dice.values(), ..dice.placed(vec![CallList(1)]), ..dice.shape()]),
        ..dice.camera(),
        ..dice.maybe(0.7, Dice::lighting),
        ..dice.maybe(0.5, Dice::texturing),
        ..dice.maybe(0.3, Dice::fog),
        ..dice.maybe(0.7, |_| vec![Enable(Capability::DepthTest)]),
        ..dice.values(),
        ..dice.placed(solid),
        PushAttrib((0..2).flat_map(|_| dice.groups()).collect()),
        ..(0..4).flat_map(|_| dice.change()),
        ..dice.no_depth_ties(),
        ..dice.placed(vec![CallList(2)]),
        ..dice.values(),
        ..dice.placed(vec![CallList(1)]),
        PopAttrib,
        ..dice.no_depth_ties(),
        ..dice.maybe(0.3, |dice| vec![NewList(1, dice.shape())]),
        ..dice.placed(vec![CallList(2)]),
    ];
    Scene::new(format!("seed {seed}"), commands)
}

/// A lit or textured solid, and then three of the rarer features under some other state.
pub fn fuller_scene(seed: u64) -> Scene {
    let dice =
        &mut Dice { random: Rng::with_seed(seed), separates_specular: seed.is_multiple_of(4), has_outlines: false };
    let commands = script![
        ..dice.maybe(0.5, Dice::lighting),
        ..dice.maybe(0.3, Dice::texturing),
        ..dice.maybe(0.5, |_| vec![Enable(Capability::DepthTest)]),
        ..dice.values(),
        ..dice.placed(ball()),
        ..(0..3).flat_map(|turn| {
            let groups = vec![dice.pick(&Group::RARER), Group::All];
            let state = script![..dice.values(), ..dice.maybe(0.5, Dice::change), ..dice.no_depth_ties()];
            let feature = dice.rarer_feature((seed + 5 * turn) % 12);
            script![PushAttrib(groups), PushName(turn as u32), PassThrough(turn as f32), ..state, ..feature, PopAttrib]
        }),
    ];
    Scene::new(format!("seed {seed}"), commands)
}

/// The ribbon's quads are not planar. Where one folds over itself on screen, OpenGL leaves the result open.
fn ribbon_of_triangles() -> Vec<Command> {
    let as_triangles =
        |block| if let Begin(_, inside) = block { Begin(Primitive::TriangleStrip, inside) } else { block };
    ribbon().into_iter().map(as_triangles).collect()
}

struct Dice {
    random: Rng,
    /// A scene has this or fog: Mesa does not clamp the sum of the two colours before fog, as it should.
    separates_specular: bool,
    has_outlines: bool,
}

impl Dice {
    fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.random.f32()
    }

    fn several<const N: usize>(&mut self, low: f32, high: f32) -> [f32; N] {
        std::array::from_fn(|_| self.between(low, high))
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        self.random.choice(choices).unwrap().clone()
    }

    fn maybe(&mut self, chance: f32, commands: impl FnOnce(&mut Self) -> Vec<Command>) -> Vec<Command> {
        if self.random.f32() < chance { commands(self) } else { Vec::new() }
    }

    fn switch(&mut self, capability: Capability) -> Command {
        if self.random.bool() { Enable(capability) } else { Disable(capability) }
    }

    fn color(&mut self) -> [f32; 4] {
        self.several(0.05, 1.0)
    }

    fn face(&mut self) -> Face {
        self.pick(&[Face::Front, Face::Back, Face::FrontAndBack])
    }

    fn groups(&mut self) -> Vec<Group> {
        match self.pick(&Group::EACH) {
            // Mesa leaves the lights out of this group; see `differences`.
            Group::Enable => vec![Group::Enable, Group::Lighting],
            other => vec![other],
        }
    }

    /// Outlined neighbours both draw the edge that they share, and rounding alone would decide a depth test there.
    fn no_depth_ties(&self) -> Option<Command> {
        self.has_outlines.then_some(Disable(Capability::DepthTest))
    }

    fn camera(&mut self) -> Vec<Command> {
        let [width, height] = self.several(1.3, 1.9);
        let lens = match self.random.u8(..3) {
            0 => Ortho([-width, height, -height, width, 1.0, 8.0]),
            1 => Frustum([-0.5 * width, 0.5 * height, -0.5 * height, 0.5 * width, 2.0, 7.0]),
            _ => Perspective([self.between(35.0, 50.0), width / height, 0.5, 20.0]),
        };
        let [x, y, tilt] = self.several(-1.5, 1.5);
        script![..projection(lens), LoadIdentity, LookAt([[x, y, 4.0], self.several(-0.2, 0.2), [tilt, 1.0, 0.0]])]
    }

    fn placed(&mut self, shape: Vec<Command>) -> Vec<Command> {
        let (offset, turn) =
            (Translate(self.several(-0.6, 0.6)), Rotate(self.between(0.0, 360.0), self.several(-1.0, 1.0)));
        script![PushMatrix, offset, turn, Scale(self.several(0.65, 1.1)), ..shape, PopMatrix]
    }

    /// Any primitive, which leaves some of its attributes to its caller.
    fn shape(&mut self) -> Vec<Command> {
        let shape = if self.random.u8(..5) == 0 { ribbon_of_triangles() } else { example(self.pick(&PRIMITIVES)) };
        let [colors, normals, texcoords] = [(); 3].map(|()| self.random.u8(..3) != 0);
        filtered(shape, |command| match command {
            Color(_) => colors,
            Normal(_) => normals,
            Uv(_) => texcoords,
            _ => true,
        })
    }

    /// Changes that need no new shader.
    fn values(&mut self) -> Vec<Command> {
        let value = |dice: &mut Self| match dice.random.u8(..11) {
            0 | 1 => Color(dice.color()),
            2 => Normal(dice.several(-0.8, 0.8)),
            3 => Uv(dice.several(-1.0, 2.0)),
            4 => Material(dice.face(), MaterialParam::AmbientAndDiffuse(dice.color())),
            5 => Material(dice.face(), MaterialParam::Diffuse(dice.color())),
            6 => Material(dice.face(), MaterialParam::Specular(dice.color())),
            7 => Material(dice.face(), MaterialParam::Emission(dice.several(0.0, 0.3))),
            8 => Material(dice.face(), MaterialParam::Shininess(dice.between(0.0, 60.0))),
            9 => PointSize(dice.between(1.0, 5.0)),
            _ => LineWidth(dice.between(1.0, 4.0)),
        };
        (0..5).map(|_| value(self)).collect()
    }

    fn light(&mut self) -> Vec<Command> {
        use LightParam::*;
        let (light, [x, y], z) = (self.pick(&Light::ALL), self.several(-2.5, 2.5), self.between(1.0, 3.0));
        let mut params = vec![Ambient(self.several(0.0, 0.3)), Diffuse(self.color()), Specular(self.color())];
        let kind = self.random.u8(..3);
        params.push(Position([x, y, z, f32::from(kind != 0)]));
        params.push(ConstantAttenuation(self.between(0.3, 1.0)));
        params.extend([LinearAttenuation(self.between(0.0, 0.2)), QuadraticAttenuation(self.between(0.0, 0.1))]);
        if kind == 2 {
            params.push(SpotDirection([-x, -y, -z]));
            params.extend([SpotCutoff(self.between(10.0, 60.0)), SpotExponent(self.between(0.0, 20.0))]);
        }
        script![Enable(light.into()), ..params.into_iter().map(|param| SetLight(light, param))]
    }

    fn lighting(&mut self) -> Vec<Command> {
        let [two_sided, local] = [(); 2].map(|()| self.random.u8(..3) == 0);
        let model = [
            LightModel::TwoSide(two_sided),
            LightModel::LocalViewer(local),
            LightModel::SeparateSpecular(self.separates_specular),
        ];
        let normals = self.pick(&[Capability::Normalize, Capability::RescaleNormal]);
        script![
            Enable(Capability::Lighting),
            ..(0..self.random.u8(1..4)).flat_map(|_| self.light()),
            ..model.map(SetLightModel),
            SetLightModel(LightModel::Ambient(self.several(0.0, 0.5))),
            Material(Face::FrontAndBack, MaterialParam::Specular(self.color())),
            Material(Face::FrontAndBack, MaterialParam::Shininess(self.between(1.0, 40.0))),
            self.switch(normals),
            ..self.maybe(0.5, Self::color_material),
        ]
    }

    fn color_material(&mut self) -> Vec<Command> {
        vec![
            TrackColor(self.pick(&[Face::Front, Face::FrontAndBack]), self.pick(&TRACKED)),
            Enable(Capability::ColorMaterial),
        ]
    }

    fn texturing(&mut self) -> Vec<Command> {
        let generator = |dice: &mut Self, axis| {
            let plane = dice.several(-0.7, 0.7);
            let generator = dice.pick(&[TexGen::ObjectLinear(plane), TexGen::EyeLinear(plane), TexGen::SphereMap]);
            vec![Generate(axis, generator), Enable(Capability::TextureGen(axis))]
        };
        script![
            Enable(Capability::Texture2d),
            Bind(Some((self.pick(&FORMATS), self.pick(&SAMPLINGS)))),
            Env(self.pick(&ENVIRONMENTS)),
            EnvColor(self.color()),
            ..self.maybe(0.35, |dice| generator(dice, TexCoord::S)),
            ..self.maybe(0.35, |dice| generator(dice, TexCoord::T)),
            UseMatrix(MatrixMode::Texture),
            Rotate(self.between(0.0, 90.0), [0.0, 0.0, 1.0]),
            Scale(self.several(0.5, 2.0)),
            UseMatrix(MatrixMode::Modelview),
        ]
    }

    fn fog(&mut self) -> Vec<Command> {
        if self.separates_specular {
            return Vec::new();
        }
        let range = [Fog::Start(self.between(1.0, 4.0)), Fog::End(self.between(5.0, 8.0))];
        let look = [Fog::Mode(self.pick(&FOG_MODES)), Fog::Density(self.between(0.05, 0.3)), Fog::Color(self.color())];
        script![Enable(Capability::Fog), ..range.map(SetFog), ..look.map(SetFog)]
    }

    fn rarer_feature(&mut self, which: u64) -> Vec<Command> {
        let primitive = self.pick(&PRIMITIVES);
        let place = RasterPos([self.between(-1.0, 0.5), self.between(-1.0, 0.5), self.between(-0.5, 1.0), 1.0]);
        // Mesa crashes on a textured bitmap, and may light a raster position wrongly; see `differences`.
        let bare = script![..[Capability::Texture2d, Capability::Fog, Capability::Lighting].map(Disable), place];
        let shape = match which {
            0 => {
                let dashes = [Enable(Capability::LineStipple), LineStipple(self.random.u32(1..4), self.random.u16(..))];
                let lines = self.placed(example(PRIMITIVES[1 + primitive as usize % 3]));
                let lens = script![UseMatrix(MatrixMode::Projection), PushMatrix, ..patterns::parallel()];
                return script![..lens, ..dashes, ..lines, UseMatrix(MatrixMode::Projection), PopMatrix];
            }
            1 => script![
                Polygons(Face::FrontAndBack, PolygonMode::Fill),
                Enable(Capability::PolygonStipple),
                patterns::pattern(self.random.u64(..)),
                ..self.shape()
            ],
            2 => patterns::discs(self.between(2.0, 6.0)),
            3 => {
                let outlined = [Polygons(self.face(), PolygonMode::Line), Disable(Capability::DepthTest)];
                script![
                    ..outlined,
                    ..blocks::before_vertices(
                        example(self.pick(&[Primitive::Triangles, Primitive::Polygon])),
                        |_| vec![EdgeFlag(self.random.bool())]
                    )
                ]
            }
            4 => {
                let shape =
                    blocks::before_vertices(example(primitive), |at| self.maybe(0.4, |_| vec![blocks::painted(at)]));
                script![..self.lighting(), Disable(Capability::ColorMaterial), ..shape]
            }
            5 => vec![
                Polygons(Face::FrontAndBack, PolygonMode::Fill),
                DrawArrays(primitive, Vertices::of(&example(primitive)), None),
            ],
            6 => {
                let (target, orders) = (MapTarget::Vertex3, [(); 2].map(|()| self.random.usize(2..6)));
                let maps =
                    script![..evaluators::map(target, &orders), ..evaluators::map(MapTarget::TextureCoord2, &[2, 2])];
                let filled = [Shade(ShadeModel::Smooth), Polygons(Face::FrontAndBack, PolygonMode::Fill)];
                script![..maps, ..filled, self.switch(Capability::AutoNormal), ..evaluators::surface(PolygonMode::Fill)]
            }
            7 => {
                let numbers = Pixels::noise([23, 17], self.pick(&pixels::COLOR_FORMATS), self.pick(&TYPES[..4]));
                let zoom = Zoom(self.pick(&[1.0, 2.0, -1.0]), self.pick(&[1.0, 3.0, -1.0]));
                let drawn = DrawPixels(numbers.stored(self.pick(&pixels::STORES[..2])));
                return script![..bare, pixels::glyph(), zoom, drawn];
            }
            8 => {
                return script![
                    ..bare,
                    ..self.maybe(0.5, |_| pixels::changes()),
                    CopyPixels([30, 35, 30, 25], PixelKind::Color)
                ];
            }
            9 => {
                let (unit, target) = (
                    self.pick(&TextureUnit::ALL[1..]),
                    self.pick(&[TextureTarget::Texture1d, TextureTarget::Texture2d]),
                );
                let texture = filled(target, 1 + target as u32, self.pick(&INTERNAL_FORMATS));
                let wrap = TexParameter(target, TexParam::WrapS(self.pick(&[Wrap::Clamp, Wrap::Repeat])));
                let placed =
                    |_| vec![Uv4(unit, [self.between(-0.5, 1.5), self.between(0.0, 1.0), 0.0, self.between(0.8, 1.5)])];
                let shape = blocks::before_vertices(vec![card(0.0)], placed);
                script![ActiveUnit(unit), ..texture, wrap, Env(self.pick(&ENVIRONMENTS)), ..shape]
            }
            10 => {
                // The other operations would turn a rounding of the lowest bit below into a change of the highest.
                let operation =
                    self.pick(&[LogicOp::Invert, LogicOp::CopyInverted, LogicOp::Set, LogicOp::Noop, LogicOp::Xor]);
                let magenta = [Color([1.0, 0.0, 1.0, 1.0]), Rect([-0.9, -0.4, 0.7, 0.6])];
                script![..bare, ..buffers::combined(operation)[..2].to_vec(), ..magenta]
            }
            _ => {
                let sums =
                    [Accumulate(AccumOp::Load, 0.5), Accumulate(AccumOp::Accum, 0.4), Accumulate(AccumOp::Return, 1.0)];
                let [load, add, back] = sums;
                script![load, ..self.shape(), add, back]
            }
        };
        self.placed(shape)
    }

    fn change(&mut self) -> Vec<Command> {
        match self.random.u8(..17) {
            0 => self.light(),
            1 => self.texturing(),
            2 => self.fog(),
            3 => self.color_material(),
            4 => {
                use Capability::*;
                vec![Disable(self.pick(&[Lighting, ColorMaterial, Texture2d, DepthTest]))]
            }
            5 | 6 => vec![Shade(ShadeModel::Flat)],
            7 => vec![Enable(Capability::AlphaTest), AlphaFunc(self.pick(&COMPARISONS), self.between(0.2, 0.8))],
            8 => {
                let (plane, [x, y, z]) = (self.pick(&ClipPlane::ALL), self.several(-1.0, 1.0));
                vec![Clip(plane, [x, y, z, self.between(0.0, 0.6)]), Enable(plane.into())]
            }
            9 => vec![Enable(Capability::Blend), BlendFunc(self.pick(&FACTORS), self.pick(&FACTORS[..10]))],
            10 => vec![DepthFunc(self.pick(&COMPARISONS)), DepthMask(self.random.bool())],
            11 => vec![
                Enable(Capability::StencilTest),
                StencilFunc(self.pick(&COMPARISONS), self.random.u8(..3), self.random.u8(..)),
                StencilOp(self.face(), [(); 3].map(|()| self.pick(&ACTIONS))),
            ],
            12 => {
                let winding = self.pick(&[FrontFace::Clockwise, FrontFace::CounterClockwise]);
                vec![self.switch(Capability::CullFace), Cull(self.face()), Winding(winding)]
            }
            13 => {
                self.has_outlines = true;
                vec![Polygons(self.face(), self.pick(&[PolygonMode::Line, PolygonMode::Line, PolygonMode::Point]))]
            }
            14 => vec![Enable(Capability::PolygonOffsetFill), Offset(self.between(-4.0, 4.0), self.between(-9e4, 9e4))],
            15 => vec![ColorMask([(); 4].map(|()| self.random.u8(..4) != 0))],
            _ => {
                let area = [self.random.u8(..30), self.random.u8(..30), self.random.u8(40..90), self.random.u8(40..90)];
                self.pick(&[vec![Viewport(area)], vec![Enable(Capability::ScissorTest), Scissor(area)]])
            }
        }
    }
}
