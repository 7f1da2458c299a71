//! The functions and constants of OpenGL 1.x that glow leaves out, as `gl.h` declares them.

use std::ffi::{CString, c_void};

use wavelist::window::Headless;

macro_rules! entry_points {
    ($($name:ident($($argument:ty),*) $(-> $result:ty)?;)+) => {
        #[allow(non_snake_case)]
        pub struct EntryPoints {
            $(pub $name: unsafe extern "system" fn($($argument),*) $(-> $result)?,)+
        }

        impl EntryPoints {
            pub fn load(headless: &Headless) -> Self {
                Self {
                    $($name: {
                        let name = CString::new(concat!("gl", stringify!($name))).unwrap();
                        let address = headless.proc_address(&name);
                        assert!(!address.is_null(), "the driver has no {name:?}");
                        // SAFETY: the address is that of the function with this name and signature.
                        unsafe {
                            std::mem::transmute::<*const c_void, unsafe extern "system" fn($($argument),*) $(-> $result)?>(address)
                        }
                    },)+
                }
            }
        }
    };
}

entry_points! {
    AlphaFunc(u32, f32);
    Begin(u32);
    BindTexture(u32, u32);
    BlendFunc(u32, u32);
    BlendFuncSeparate(u32, u32, u32, u32);
    CallList(u32);
    Clear(u32);
    ClearColor(f32, f32, f32, f32);
    ClearDepth(f64);
    ClearStencil(i32);
    ClipPlane(u32, &[f64; 4]);
    Color4fv(&[f32; 4]);
    ColorMask(bool, bool, bool, bool);
    ColorMaterial(u32, u32);
    CullFace(u32);
    DepthFunc(u32);
    DepthMask(bool);
    DepthRange(f64, f64);
    Disable(u32);
    Enable(u32);
    End();
    EndList();
    Flush();
    Fogfv(u32, *const f32);
    FrontFace(u32);
    Frustum(f64, f64, f64, f64, f64, f64);
    GenerateMipmap(u32);
    GetError() -> u32;
    IsEnabled(u32) -> u8;
    LightModelfv(u32, *const f32);
    Lightfv(u32, u32, *const f32);
    LineWidth(f32);
    LoadIdentity();
    LoadMatrixf(&[f32; 16]);
    Materialfv(u32, u32, *const f32);
    MatrixMode(u32);
    MultMatrixf(&[f32; 16]);
    NewList(u32, u32);
    Normal3fv(&[f32; 3]);
    Ortho(f64, f64, f64, f64, f64, f64);
    PointSize(f32);
    PolygonMode(u32, u32);
    PolygonOffset(f32, f32);
    PopAttrib();
    PopMatrix();
    PushAttrib(u32);
    PushMatrix();
    Rectf(f32, f32, f32, f32);
    Rotatef(f32, f32, f32, f32);
    Scalef(f32, f32, f32);
    Scissor(i32, i32, i32, i32);
    ShadeModel(u32);
    StencilFunc(u32, i32, u32);
    StencilMask(u32);
    StencilOpSeparate(u32, u32, u32, u32);
    TexCoord2fv(&[f32; 2]);
    TexEnvfv(u32, u32, &[f32; 4]);
    TexEnvi(u32, u32, u32);
    TexGenfv(u32, u32, &[f32; 4]);
    TexGeni(u32, u32, u32);
    TexImage2D(u32, i32, u32, u32, u32, i32, u32, u32, *const u8);
    TexParameteri(u32, u32, u32);
    Translatef(f32, f32, f32);
    Vertex3fv(&[f32; 3]);
    Vertex4fv(&[f32; 4]);
    Viewport(i32, i32, i32, i32);
}

pub const ADD: u32 = 0x0104;
pub const ALPHA_TEST: u32 = 0x0BC0;
pub const AMBIENT: u32 = 0x1200;
pub const AMBIENT_AND_DIFFUSE: u32 = 0x1602;
pub const CLIP_PLANE0: u32 = 0x3000;
pub const COLOR_MATERIAL: u32 = 0x0B57;
pub const COMPILE: u32 = 0x1300;
pub const CONSTANT_ATTENUATION: u32 = 0x1207;
pub const DECAL: u32 = 0x2101;
pub const DIFFUSE: u32 = 0x1201;
pub const EMISSION: u32 = 0x1600;
pub const EXP: u32 = 0x0800;
pub const EXP2: u32 = 0x0801;
pub const EYE_LINEAR: u32 = 0x2400;
pub const EYE_PLANE: u32 = 0x2502;
pub const FLAT: u32 = 0x1D00;
pub const FOG: u32 = 0x0B60;
pub const FOG_COLOR: u32 = 0x0B66;
pub const FOG_DENSITY: u32 = 0x0B62;
pub const FOG_END: u32 = 0x0B64;
pub const FOG_MODE: u32 = 0x0B65;
pub const FOG_START: u32 = 0x0B63;
pub const LIGHT0: u32 = 0x4000;
pub const LIGHTING: u32 = 0x0B50;
pub const LIGHT_MODEL_AMBIENT: u32 = 0x0B53;
pub const LIGHT_MODEL_COLOR_CONTROL: u32 = 0x81F8;
pub const LIGHT_MODEL_LOCAL_VIEWER: u32 = 0x0B51;
pub const LIGHT_MODEL_TWO_SIDE: u32 = 0x0B52;
pub const LINEAR_ATTENUATION: u32 = 0x1208;
pub const LUMINANCE: u32 = 0x1909;
pub const LUMINANCE_ALPHA: u32 = 0x190A;
pub const MODELVIEW: u32 = 0x1700;
pub const MODULATE: u32 = 0x2100;
pub const NORMALIZE: u32 = 0x0BA1;
pub const OBJECT_LINEAR: u32 = 0x2401;
pub const OBJECT_PLANE: u32 = 0x2501;
pub const POLYGON: u32 = 0x0009;
pub const POSITION: u32 = 0x1203;
pub const PROJECTION: u32 = 0x1701;
pub const QUADRATIC_ATTENUATION: u32 = 0x1209;
pub const QUAD_STRIP: u32 = 0x0008;
pub const RESCALE_NORMAL: u32 = 0x803A;
pub const S: u32 = 0x2000;
pub const SEPARATE_SPECULAR_COLOR: u32 = 0x81FA;
pub const SHININESS: u32 = 0x1601;
pub const SINGLE_COLOR: u32 = 0x81F9;
pub const SMOOTH: u32 = 0x1D01;
pub const SPECULAR: u32 = 0x1202;
pub const SPHERE_MAP: u32 = 0x2402;
pub const SPOT_CUTOFF: u32 = 0x1206;
pub const SPOT_DIRECTION: u32 = 0x1204;
pub const SPOT_EXPONENT: u32 = 0x1205;
pub const TEXTURE_ENV: u32 = 0x2300;
pub const TEXTURE_ENV_COLOR: u32 = 0x2201;
pub const TEXTURE_ENV_MODE: u32 = 0x2200;
pub const TEXTURE_GEN_MODE: u32 = 0x2500;
pub const TEXTURE_GEN_S: u32 = 0x0C60;
