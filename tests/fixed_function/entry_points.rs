//! The functions and constants of OpenGL 1.x that glow leaves out, as `gl.h` declares them.

use std::ffi::{CStr, CString, c_void};

macro_rules! entry_points {
    ($($name:ident($($argument:ty),*) $(-> $result:ty)?;)+) => {
        #[allow(non_snake_case)]
        pub struct EntryPoints {
            $(pub $name: unsafe extern "system" fn($($argument),*) $(-> $result)?,)+
        }

        impl EntryPoints {
            pub fn load(lookup: &dyn Fn(&CStr) -> *const c_void) -> Self {
                Self {
                    $($name: {
                        let name = CString::new(concat!("gl", stringify!($name))).unwrap();
                        let address = lookup(&name);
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
    Accum(u32, f32);
    ActiveTexture(u32);
    AlphaFunc(u32, f32);
    ArrayElement(i32);
    Begin(u32);
    BindTexture(u32, u32);
    Bitmap(u32, u32, f32, f32, f32, f32, *const c_void);
    BlendFunc(u32, u32);
    BlendFuncSeparate(u32, u32, u32, u32);
    CallList(u32);
    CallLists(i32, u32, *const u8);
    Clear(u32);
    ClearAccum(f32, f32, f32, f32);
    ClearColor(f32, f32, f32, f32);
    ClearDepth(f64);
    ClearStencil(i32);
    ClientActiveTexture(u32);
    ClipPlane(u32, &[f64; 4]);
    Color4fv(&[f32; 4]);
    ColorMask(bool, bool, bool, bool);
    ColorMaterial(u32, u32);
    ColorPointer(i32, u32, i32, *const [u8; 4]);
    CopyPixels(i32, i32, i32, i32, u32);
    CopyTexImage1D(u32, i32, u32, i32, i32, i32, i32);
    CopyTexImage2D(u32, i32, u32, i32, i32, i32, i32, i32);
    CopyTexSubImage1D(u32, i32, i32, i32, i32, i32);
    CopyTexSubImage2D(u32, i32, i32, i32, i32, i32, i32, i32);
    CullFace(u32);
    DepthFunc(u32);
    DepthMask(bool);
    DepthRange(f64, f64);
    Disable(u32);
    DrawArrays(u32, i32, i32);
    DrawBuffer(u32);
    DrawBuffers(i32, &[u32; 2]);
    DrawElements(u32, i32, u32, *const u16);
    DrawPixels(u32, u32, u32, u32, *const c_void);
    EdgeFlag(bool);
    EdgeFlagPointer(i32, *const bool);
    Enable(u32);
    EnableClientState(u32);
    End();
    EndList();
    EvalCoord1f(f32);
    EvalCoord2f(f32, f32);
    EvalMesh1(u32, i32, i32);
    EvalMesh2(u32, i32, i32, i32, i32);
    EvalPoint1(i32);
    EvalPoint2(i32, i32);
    FeedbackBuffer(i32, u32, *mut f32);
    Flush();
    Fogfv(u32, *const f32);
    FrontFace(u32);
    Frustum(f64, f64, f64, f64, f64, f64);
    GenerateMipmap(u32);
    GetError() -> u32;
    GetFloatv(u32, *mut f32);
    GetLightfv(u32, u32, *mut f32);
    GetMaterialfv(u32, u32, *mut f32);
    GetTexImage(u32, i32, u32, u32, *mut c_void);
    Hint(u32, u32);
    InitNames();
    InterleavedArrays(u32, i32, *const f32);
    IsEnabled(u32) -> u8;
    LightModelfv(u32, *const f32);
    Lightfv(u32, u32, *const f32);
    LineStipple(u32, u16);
    LineWidth(f32);
    ListBase(u32);
    LoadIdentity();
    LoadMatrixf(&[f32; 16]);
    LoadName(u32);
    LogicOp(u32);
    Map1f(u32, f32, f32, i32, i32, *const f32);
    Map2f(u32, f32, f32, i32, i32, f32, f32, i32, i32, *const f32);
    MapGrid1f(u32, f32, f32);
    MapGrid2f(u32, f32, f32, u32, f32, f32);
    Materialfv(u32, u32, *const f32);
    MatrixMode(u32);
    MultMatrixf(&[f32; 16]);
    MultiTexCoord4fv(u32, &[f32; 4]);
    NewList(u32, u32);
    Normal3fv(&[f32; 3]);
    NormalPointer(u32, i32, *const [i16; 3]);
    Ortho(f64, f64, f64, f64, f64, f64);
    PassThrough(f32);
    PixelMapfv(u32, i32, *const f32);
    PixelStorei(u32, u32);
    PixelTransferf(u32, f32);
    PixelZoom(f32, f32);
    PointSize(f32);
    PolygonMode(u32, u32);
    PolygonOffset(f32, f32);
    PolygonStipple(&[u8; 128]);
    PopAttrib();
    PopClientAttrib();
    PopMatrix();
    PopName();
    PushAttrib(u32);
    PushClientAttrib(u32);
    PushMatrix();
    PushName(u32);
    RasterPos4fv(&[f32; 4]);
    ReadBuffer(u32);
    ReadPixels(i32, i32, u32, u32, u32, u32, *mut c_void);
    Rectf(f32, f32, f32, f32);
    RenderMode(u32) -> i32;
    Rotatef(f32, f32, f32, f32);
    Scalef(f32, f32, f32);
    Scissor(i32, i32, i32, i32);
    SelectBuffer(i32, *mut u32);
    ShadeModel(u32);
    StencilFunc(u32, i32, u32);
    StencilMask(u32);
    StencilOpSeparate(u32, u32, u32, u32);
    TexCoord2fv(&[f32; 2]);
    TexCoordPointer(i32, u32, i32, *const [f64; 2]);
    TexEnvfv(u32, u32, &[f32; 4]);
    TexEnvi(u32, u32, u32);
    TexGenfv(u32, u32, &[f32; 4]);
    TexGeni(u32, u32, u32);
    TexImage1D(u32, i32, u32, u32, i32, u32, u32, *const c_void);
    TexImage2D(u32, i32, u32, u32, u32, i32, u32, u32, *const c_void);
    TexParameterfv(u32, u32, *const f32);
    TexParameteri(u32, u32, u32);
    TexSubImage1D(u32, i32, i32, u32, u32, u32, *const c_void);
    TexSubImage2D(u32, i32, i32, i32, u32, u32, u32, u32, *const c_void);
    Translatef(f32, f32, f32);
    Vertex3fv(&[f32; 3]);
    Vertex4fv(&[f32; 4]);
    Viewport(i32, i32, i32, i32);
}

pub const ACCUM: u32 = 0x0100;
pub const ACCUM_BUFFER_BIT: u32 = 0x0200;
pub const ADD: u32 = 0x0104;
pub const ALPHA8: u32 = 0x803C;
pub const ALPHA_SCALE: u32 = 0x0D1C;
pub const ALPHA_TEST: u32 = 0x0BC0;
pub const AMBIENT: u32 = 0x1200;
pub const AMBIENT_AND_DIFFUSE: u32 = 0x1602;
pub const AUTO_NORMAL: u32 = 0x0D80;
pub const BITMAP: u32 = 0x1A00;
pub const BLUE_SCALE: u32 = 0x0D1A;
pub const CLIENT_VERTEX_ARRAY_BIT: u32 = 0x0002;
pub const CLIP_PLANE0: u32 = 0x3000;
pub const COLOR_ARRAY: u32 = 0x8076;
pub const COLOR_INDEX: u32 = 0x1900;
pub const COLOR_MATERIAL: u32 = 0x0B57;
pub const COMPILE: u32 = 0x1300;
pub const CONSTANT_ATTENUATION: u32 = 0x1207;
pub const DECAL: u32 = 0x2101;
pub const DEPTH_SCALE: u32 = 0x0D1E;
pub const DIFFUSE: u32 = 0x1201;
pub const EDGE_FLAG_ARRAY: u32 = 0x8079;
pub const EMISSION: u32 = 0x1600;
pub const EXP2: u32 = 0x0801;
pub const EXP: u32 = 0x0800;
pub const EYE_LINEAR: u32 = 0x2400;
pub const EYE_PLANE: u32 = 0x2502;
pub const FEEDBACK: u32 = 0x1C01;
pub const FLAT: u32 = 0x1D00;
pub const FOG: u32 = 0x0B60;
pub const FOG_COLOR: u32 = 0x0B66;
pub const FOG_DENSITY: u32 = 0x0B62;
pub const FOG_END: u32 = 0x0B64;
pub const FOG_MODE: u32 = 0x0B65;
pub const FOG_START: u32 = 0x0B63;
pub const GREEN_SCALE: u32 = 0x0D18;
pub const INDEX_OFFSET: u32 = 0x0D13;
pub const INDEX_SHIFT: u32 = 0x0D12;
pub const INTENSITY8: u32 = 0x804B;
pub const LIGHT0: u32 = 0x4000;
pub const LIGHTING: u32 = 0x0B50;
pub const LIGHT_MODEL_AMBIENT: u32 = 0x0B53;
pub const LIGHT_MODEL_COLOR_CONTROL: u32 = 0x81F8;
pub const LIGHT_MODEL_LOCAL_VIEWER: u32 = 0x0B51;
pub const LIGHT_MODEL_TWO_SIDE: u32 = 0x0B52;
pub const LINEAR_ATTENUATION: u32 = 0x1208;
pub const LINE_STIPPLE: u32 = 0x0B24;
pub const LUMINANCE8: u32 = 0x8040;
pub const LUMINANCE8_ALPHA8: u32 = 0x8045;
pub const LUMINANCE: u32 = 0x1909;
pub const LUMINANCE_ALPHA: u32 = 0x190A;
pub const MAP1_COLOR_4: u32 = 0x0D90;
pub const MAP2_COLOR_4: u32 = 0x0DB0;
pub const MAP_COLOR: u32 = 0x0D10;
pub const MAP_STENCIL: u32 = 0x0D11;
pub const MODELVIEW: u32 = 0x1700;
pub const MODULATE: u32 = 0x2100;
pub const NORMALIZE: u32 = 0x0BA1;
pub const NORMAL_ARRAY: u32 = 0x8075;
pub const OBJECT_LINEAR: u32 = 0x2401;
pub const OBJECT_PLANE: u32 = 0x2501;
pub const PERSPECTIVE_CORRECTION_HINT: u32 = 0x0C50;
pub const PIXEL_MAP_S_TO_S: u32 = 0x0C71;
pub const POINT_SMOOTH: u32 = 0x0B10;
pub const POLYGON: u32 = 0x0009;
pub const POLYGON_STIPPLE: u32 = 0x0B42;
pub const POSITION: u32 = 0x1203;
pub const PROJECTION: u32 = 0x1701;
pub const QUADRATIC_ATTENUATION: u32 = 0x1209;
pub const QUAD_STRIP: u32 = 0x0008;
pub const RED_SCALE: u32 = 0x0D14;
pub const RENDER: u32 = 0x1C00;
pub const RESCALE_NORMAL: u32 = 0x803A;
pub const S: u32 = 0x2000;
pub const SELECT: u32 = 0x1C02;
pub const SEPARATE_SPECULAR_COLOR: u32 = 0x81FA;
pub const SHININESS: u32 = 0x1601;
pub const SINGLE_COLOR: u32 = 0x81F9;
pub const SMOOTH: u32 = 0x1D01;
pub const SPECULAR: u32 = 0x1202;
pub const SPHERE_MAP: u32 = 0x2402;
pub const SPOT_CUTOFF: u32 = 0x1206;
pub const SPOT_DIRECTION: u32 = 0x1204;
pub const SPOT_EXPONENT: u32 = 0x1205;
pub const T2F_V3F: u32 = 0x2A27;
pub const TEXTURE_COORD_ARRAY: u32 = 0x8078;
pub const TEXTURE_ENV: u32 = 0x2300;
pub const TEXTURE_ENV_COLOR: u32 = 0x2201;
pub const TEXTURE_ENV_MODE: u32 = 0x2200;
pub const TEXTURE_GEN_MODE: u32 = 0x2500;
pub const TEXTURE_GEN_S: u32 = 0x0C60;
pub const X2D: u32 = 0x0600;
