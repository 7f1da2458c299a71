//! The state that is read back, as numbers.

use wavelist::glam::{Mat4, Vec3, Vec4};
use wavelist::glow;
use wavelist::legacy::*;

use crate::command::{Command, Group, script};
use crate::constants;
use crate::entry_points::{AMBIENT, EMISSION, FLAT, LIGHT0, PERSPECTIVE_CORRECTION_HINT, SHININESS};
use crate::features::pixels;
use crate::ours::Ours;
use crate::random;
use crate::real::{Real, gl};
use crate::scene::Scene;

/// A value as `glGetFloatv` gives it.
trait Floats {
    fn floats(self) -> Vec<f32>;
}

macro_rules! floats {
    ($($($type:ty),+ => $floats:expr;)+) => {$($(
        impl Floats for $type {
            fn floats(self) -> Vec<f32> {
                ($floats as fn(Self) -> Vec<f32>)(self)
            }
        }
    )+)+};
}

floats! {
    u8, u16, u32, i32, usize => |it| vec![it as f32];
    f32 => |it| vec![it];
    bool => |it| vec![it.into()];
    Comparison, StencilAction, BlendFactor, LogicOp, Face, FrontFace, PolygonMode => |it| (it as u32).floats();
    Vec3, Vec4 => |it| it.to_array().into();
    Mat4 => |it| it.to_cols_array().into();
    MatrixMode => |it| constants::matrix_mode(it).floats();
    ColorMaterial => |it| constants::color_material(it).floats();
    ShadeModel => |it| (FLAT + it as u32).floats();
    FogMode => |it| constants::fog(Fog::Mode(it)).1;
    TextureUnit => |it| (glow::TEXTURE0 + it as u32).floats();
}

impl<T: Floats, const N: usize> Floats for [T; N] {
    fn floats(self) -> Vec<f32> {
        self.into_iter().flat_map(T::floats).collect()
    }
}

/// Each of our answers, with its name and its number in `gl.h`.
#[rustfmt::skip]
fn answers(gl: &Context) -> Vec<(&'static str, u32, Vec<f32>)> {
    macro_rules! each {
        ($($name:ident = $number:literal,)+) => { vec![$((stringify!($name), $number, gl.get(get::$name).floats())),+] };
    }
    each! {
        CURRENT_COLOR = 0x0B00, CURRENT_NORMAL = 0x0B02, CURRENT_TEXTURE_COORDS = 0x0B03, EDGE_FLAG = 0x0B43,
        CURRENT_RASTER_POSITION = 0x0B07, CURRENT_RASTER_POSITION_VALID = 0x0B08, CURRENT_RASTER_COLOR = 0x0B04,
        CURRENT_RASTER_TEXTURE_COORDS = 0x0B06, MATRIX_MODE = 0x0BA0, MODELVIEW_MATRIX = 0x0BA6,
        PROJECTION_MATRIX = 0x0BA7, TEXTURE_MATRIX = 0x0BA8, MODELVIEW_STACK_DEPTH = 0x0BA3,
        PROJECTION_STACK_DEPTH = 0x0BA4, TEXTURE_STACK_DEPTH = 0x0BA5, ATTRIB_STACK_DEPTH = 0x0BB0, VIEWPORT = 0x0BA2,
        DEPTH_RANGE = 0x0B70, SHADE_MODEL = 0x0B54, COLOR_MATERIAL_FACE = 0x0B55, COLOR_MATERIAL_PARAMETER = 0x0B56,
        LIGHT_MODEL_AMBIENT = 0x0B53, LIGHT_MODEL_LOCAL_VIEWER = 0x0B51, LIGHT_MODEL_TWO_SIDE = 0x0B52,
        FOG_MODE = 0x0B65, FOG_DENSITY = 0x0B62, FOG_START = 0x0B63, FOG_END = 0x0B64, FOG_COLOR = 0x0B66,
        POINT_SIZE = 0x0B11, LINE_WIDTH = 0x0B21, LINE_STIPPLE_REPEAT = 0x0B26, LINE_STIPPLE_PATTERN = 0x0B25,
        CULL_FACE_MODE = 0x0B45, FRONT_FACE = 0x0B46, POLYGON_MODE = 0x0B40, POLYGON_OFFSET_FACTOR = 0x8038,
        POLYGON_OFFSET_UNITS = 0x2A00, ACTIVE_TEXTURE = 0x84E0, SCISSOR_BOX = 0x0C10, ALPHA_TEST_FUNC = 0x0BC1,
        ALPHA_TEST_REF = 0x0BC2, STENCIL_FUNC = 0x0B92, STENCIL_REF = 0x0B97, STENCIL_VALUE_MASK = 0x0B93,
        STENCIL_FAIL = 0x0B94, STENCIL_PASS_DEPTH_FAIL = 0x0B95, STENCIL_PASS_DEPTH_PASS = 0x0B96,
        STENCIL_BACK_FAIL = 0x8801, STENCIL_BACK_PASS_DEPTH_FAIL = 0x8802, STENCIL_BACK_PASS_DEPTH_PASS = 0x8803,
        DEPTH_FUNC = 0x0B74, BLEND_SRC = 0x0BE1, BLEND_DST = 0x0BE0, BLEND_SRC_ALPHA = 0x80CB,
        BLEND_DST_ALPHA = 0x80CA, LOGIC_OP_MODE = 0x0BF0, COLOR_WRITEMASK = 0x0C23, DEPTH_WRITEMASK = 0x0B72,
        STENCIL_WRITEMASK = 0x0B98, COLOR_CLEAR_VALUE = 0x0C22, DEPTH_CLEAR_VALUE = 0x0B73,
        STENCIL_CLEAR_VALUE = 0x0B91, ACCUM_CLEAR_VALUE = 0x0B80, ZOOM_X = 0x0D16, ZOOM_Y = 0x0D17,
        RED_SCALE = 0x0D14, RED_BIAS = 0x0D15, GREEN_SCALE = 0x0D18, GREEN_BIAS = 0x0D19, BLUE_SCALE = 0x0D1A,
        BLUE_BIAS = 0x0D1B, ALPHA_SCALE = 0x0D1C, ALPHA_BIAS = 0x0D1D, DEPTH_SCALE = 0x0D1E, DEPTH_BIAS = 0x0D1F,
        INDEX_SHIFT = 0x0D12, INDEX_OFFSET = 0x0D13, MAP_COLOR = 0x0D10, MAP_STENCIL = 0x0D11,
        MAP1_GRID_SEGMENTS = 0x0DD1, MAP1_GRID_DOMAIN = 0x0DD0, MAP2_GRID_SEGMENTS = 0x0DD3,
        MAP2_GRID_DOMAIN = 0x0DD2, NAME_STACK_DEPTH = 0x0D70, SAMPLES = 0x80A9,
    }
}

fn capabilities() -> impl Iterator<Item = Capability> {
    use Capability::*;
    let plain = [
        AlphaTest,
        AutoNormal,
        Blend,
        ColorLogicOp,
        ColorMaterial,
        CullFace,
        DepthTest,
        Dither,
        Fog,
        Lighting,
        LineSmooth,
        LineStipple,
        Normalize,
        PointSmooth,
        PolygonOffsetFill,
        PolygonSmooth,
        PolygonStipple,
        ScissorTest,
        StencilTest,
        Texture1d,
        Texture2d,
        TextureGen(TexCoord::Q),
        Map1(MapTarget::Normal),
        Map2(MapTarget::Vertex3),
    ];
    plain.into_iter().chain([wavelist::legacy::ClipPlane::P5.into()])
}

fn assert_same_state(name: &str, commands: &[Command]) {
    let mut ours = Ours::new();
    let (answers, enabled, lights, materials, hint) = ours.with(|gl, objects| {
        objects.play_all(gl, commands).unwrap();
        let enabled: Vec<_> = capabilities().map(|it| gl.is_enabled(it)).collect();
        (
            answers(gl),
            enabled,
            Light::ALL.map(|it| gl.get_light(it)),
            [Face::Front, Face::Back].map(|it| gl.get_material(it)),
            gl.get_hint(Hint::Fog),
        )
    });
    let real = Real::ready_for(commands);
    real.run(commands);
    let check = |what: &str, ours: Vec<f32>, ask: &dyn Fn(*mut f32)| {
        let mut theirs = [0.0; 16];
        ask(theirs.as_mut_ptr());
        // Mesa keeps 32 bits of a mask where we keep the buffer's 8.
        let is_close = |(ours, theirs): (&f32, f32)| {
            (ours - theirs).abs() <= 1e-3 * theirs.abs().max(1.0)
                || (what.contains("MASK") && *ours == 255.0 && !(0.0..255.0).contains(&theirs))
        };
        assert!(ours.iter().zip(theirs).all(is_close), "{name}: {what} is {ours:?}, and not {theirs:?}");
    };
    for (what, number, ours) in answers {
        check(what, ours, &|floats| gl!(real.GetFloatv(number, floats)));
    }
    check("a hint", (glow::DONT_CARE + hint as u32).floats(), &|it| {
        gl!(real.GetFloatv(PERSPECTIVE_CORRECTION_HINT + 4, it))
    });
    for (capability, ours) in capabilities().zip(enabled) {
        assert_eq!(gl!(real.IsEnabled(constants::capability(capability))) != 0, ours, "{name}: {capability:?}");
    }
    for (light, it) in (LIGHT0..).zip(lights) {
        let vectors = [it.ambient, it.diffuse, it.specular, it.position]
            .map(Floats::floats)
            .into_iter()
            .chain([it.spot_direction.floats()]);
        let numbers = [it.spot_exponent, it.spot_cutoff].into_iter().chain(it.attenuation).map(Floats::floats);
        for (part, ours) in (AMBIENT..).zip(vectors.chain(numbers)) {
            check("a light", ours, &|floats| gl!(real.GetLightfv(light, part, floats)));
        }
    }
    for (face, it) in (glow::FRONT..).zip(materials) {
        let colors = (AMBIENT..).zip([it.ambient, it.diffuse, it.specular].map(Floats::floats));
        for (part, ours) in colors.chain([(EMISSION, it.emission.floats()), (SHININESS, it.shininess.floats())]) {
            check("a material", ours, &|floats| gl!(real.GetMaterialfv(face, part, floats)));
        }
    }
}

#[test]
fn the_state_reads_the_same_at_first_and_in_the_middle_of_random_scenes() {
    assert_same_state("the initial state", &[]);
    for scene in (0..20).map(random::scene).chain((200..224).map(random::fuller_scene)) {
        let mut commands = scene.unfinished();
        commands.truncate(commands.iter().rposition(|it| matches!(it, Command::PopAttrib)).unwrap());
        // After drawing from arrays, OpenGL leaves the current values open. Mesa also changes them by evaluating.
        commands.retain(|it| !matches!(it, Command::Accumulate(..) | Command::DrawArrays(..) | Command::EvalMesh(..)));
        assert_same_state(&scene.name, &commands);
    }
}

#[test]
fn each_group_restores_the_same_state() {
    use Command::*;
    let changes = script![
        ..capabilities().map(Enable),
        Disable(Capability::Dither),
        ..pixels::changes(),
        Grid(vec![(9, 1.0, 3.0), (7, -1.0, 0.0)]),
        pixels::at(0.3, 0.2),
        Zoom(2.0, 3.0),
        ClearAccum([0.5; 4]),
        SetHint(Hint::Fog, HintMode::Nicest),
        LineStipple(3, 77),
        Logic(LogicOp::Nor),
        EdgeFlag(false),
        ActiveUnit(TextureUnit::T2),
    ];
    for group in Group::EACH.into_iter().chain(Group::RARER) {
        let commands = script![PushAttrib(vec![group]), ..changes.clone(), PopAttrib];
        assert_same_state(&format!("{group:?}"), &Scene::new("", commands).unfinished());
    }
}
