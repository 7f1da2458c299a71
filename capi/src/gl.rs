//! The few OpenGL calls that are made, straight into the program's own context.

use std::ffi::{CStr, c_char, c_void};

pub const TRIANGLES: u32 = 0x0004;
pub const ONE: u32 = 1;
pub const SRC_ALPHA: u32 = 0x0302;
pub const FRONT_AND_BACK: u32 = 0x0408;
pub const LIST_INDEX: u32 = 0x0b33;
pub const POLYGON_MODE: u32 = 0x0b40;
pub const POLYGON_SMOOTH: u32 = 0x0b41;
pub const LIGHT_MODEL_TWO_SIDE: u32 = 0x0b52;
pub const COLOR_MATERIAL: u32 = 0x0b57;
pub const DEPTH_TEST: u32 = 0x0b71;
pub const DEPTH_WRITEMASK: u32 = 0x0b72;
pub const DEPTH_FUNC: u32 = 0x0b74;
pub const STENCIL_TEST: u32 = 0x0b90;
pub const VIEWPORT: u32 = 0x0ba2;
pub const MODELVIEW_MATRIX: u32 = 0x0ba6;
pub const PROJECTION_MATRIX: u32 = 0x0ba7;
pub const BLEND: u32 = 0x0be2;
pub const RENDER_MODE: u32 = 0x0c40;
pub const UNPACK_ALIGNMENT: u32 = 0x0cf5;
pub const MAX_TEXTURE_SIZE: u32 = 0x0d33;
pub const TEXTURE_2D: u32 = 0x0de1;
pub const LESS: u32 = 0x0201;
pub const LEQUAL: u32 = 0x0203;
pub const AMBIENT: u32 = 0x1200;
pub const DIFFUSE: u32 = 0x1201;
pub const SPECULAR: u32 = 0x1202;
pub const COMPILE: u32 = 0x1300;
pub const UNSIGNED_BYTE: u32 = 0x1401;
pub const UNSIGNED_INT: u32 = 0x1405;
pub const FLOAT: u32 = 0x1406;
pub const SHININESS: u32 = 0x1601;
pub const RGB: u32 = 0x1907;
pub const RGBA: u32 = 0x1908;
pub const FILL: u32 = 0x1b02;
pub const RENDER: u32 = 0x1c00;
const RENDERER: u32 = 0x1f01;
const VERSION: u32 = 0x1f02;
pub const MODULATE: u32 = 0x2100;
pub const TEXTURE_ENV_MODE: u32 = 0x2200;
pub const TEXTURE_ENV: u32 = 0x2300;
pub const NEAREST: u32 = 0x2600;
pub const LINEAR: u32 = 0x2601;
pub const NEAREST_MIPMAP_NEAREST: u32 = 0x2700;
pub const LINEAR_MIPMAP_LINEAR: u32 = 0x2703;
pub const TEXTURE_MAG_FILTER: u32 = 0x2800;
pub const TEXTURE_MIN_FILTER: u32 = 0x2801;
pub const TEXTURE_WRAP_S: u32 = 0x2802;
pub const TEXTURE_WRAP_T: u32 = 0x2803;
pub const CLAMP: u32 = 0x2900;
pub const REPEAT: u32 = 0x2901;
pub const VERTEX_ARRAY: u32 = 0x8074;
pub const NORMAL_ARRAY: u32 = 0x8075;
pub const TEXTURE_COORD_ARRAY: u32 = 0x8078;
pub const SAMPLE_BUFFERS: u32 = 0x80a8;
pub const GENERATE_MIPMAP: u32 = 0x8191;
pub const PROGRAM_PIPELINE_BINDING: u32 = 0x825a;
pub const TEXTURE0: u32 = 0x84c0;
pub const CLIENT_ACTIVE_TEXTURE: u32 = 0x84e1;
pub const VERTEX_ARRAY_BINDING: u32 = 0x85b5;
pub const VERTEX_PROGRAM: u32 = 0x8620;
pub const BUFFER_SIZE: u32 = 0x8764;
pub const ARRAY_BUFFER: u32 = 0x8892;
pub const ELEMENT_ARRAY_BUFFER: u32 = 0x8893;
pub const ARRAY_BUFFER_BINDING: u32 = 0x8894;
const READ_ONLY: u32 = 0x88b8;
pub const STREAM_DRAW: u32 = 0x88e0;
pub const STATIC_DRAW: u32 = 0x88e4;
pub const CURRENT_PROGRAM: u32 = 0x8b8d;

// Those marked safe take no pointer, or a reference to all that they touch. With no context they do nothing.
#[cfg_attr(windows, link(name = "opengl32"))]
#[cfg_attr(target_vendor = "apple", link(name = "OpenGL", kind = "framework"))]
#[cfg_attr(not(any(windows, target_vendor = "apple")), link(name = "GL"))]
unsafe extern "system" {
    pub safe fn glBegin(primitive: u32);
    pub safe fn glBindTexture(target: u32, texture: u32);
    pub safe fn glBlendFunc(source: u32, destination: u32);
    pub safe fn glColor3fv(color: &[f32; 4]);
    pub safe fn glDepthMask(write: u8);
    pub safe fn glDisable(capability: u32);
    pub safe fn glDisableClientState(array: u32);
    pub safe fn glEnable(capability: u32);
    pub safe fn glEnableClientState(array: u32);
    pub safe fn glEnd();
    pub safe fn glEndList();
    pub safe fn glGenLists(count: i32) -> u32;
    pub safe fn glIsEnabled(capability: u32) -> u8;
    pub safe fn glLightModeli(name: u32, value: i32);
    pub safe fn glMaterialf(face: u32, name: u32, value: f32);
    pub safe fn glMaterialfv(face: u32, name: u32, color: &[f32; 4]);
    pub safe fn glNewList(list: u32, mode: u32);
    pub safe fn glNormal3fv(normal: &[f32; 3]);
    pub safe fn glPixelStorei(name: u32, value: i32);
    pub safe fn glPopMatrix();
    pub safe fn glPushMatrix();
    pub safe fn glTexCoord2fv(texcoord: &[f32; 2]);
    pub safe fn glTexEnvi(target: u32, name: u32, value: u32);
    pub safe fn glTexParameteri(target: u32, name: u32, value: u32);
    pub safe fn glTranslatef(x: f32, y: f32, z: f32);
    pub safe fn glVertex3fv(position: &[f32; 3]);

    pub fn glDeleteTextures(count: i32, textures: *const u32);
    pub fn glDrawArrays(primitive: u32, first: i32, count: i32);
    pub fn glDrawElements(primitive: u32, count: i32, kind: u32, offset: usize);
    pub fn glGenTextures(count: i32, textures: *mut u32);
    fn glGetFloatv(name: u32, values: *mut f32);
    fn glGetIntegerv(name: u32, values: *mut i32);
    fn glGetString(name: u32) -> *const c_char;
    pub fn glNormalPointer(kind: u32, stride: i32, offset: usize);
    pub fn glTexCoordPointer(size: i32, kind: u32, stride: i32, offset: usize);
    pub fn glTexImage2D(
        target: u32,
        level: i32,
        internal: u32,
        width: u32,
        height: u32,
        border: i32,
        format: u32,
        kind: u32,
        pixels: *const u8,
    );
    pub fn glVertexPointer(size: i32, kind: u32, stride: i32, offset: usize);
    #[cfg(windows)]
    fn wglGetProcAddress(name: *const u8) -> *const c_void;
}

/// Declares calls from after OpenGL 1.1, which Windows has only by address, and for each context.
macro_rules! later {
    (@define $($safety:ident)?; $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?) => {
        #[cfg(windows)]
        #[allow(non_snake_case)]
        pub $($safety)? extern "system" fn $name($($argument: $type),*) $(-> $result)? {
            // SAFETY: the name is a string, and the function that has it has this signature.
            unsafe {
                let address = wglGetProcAddress(concat!(stringify!($name), "\0").as_ptr());
                let function = std::mem::transmute::<*const c_void, Option<unsafe extern "system" fn($($type),*) $(-> $result)?>>(address);
                function.map_or_else(Default::default, |function| function($($argument),*))
            }
        }
    };
    (safe { $(fn $safe:ident $safe_arguments:tt $(-> $safe_result:ty)?;)* } unsafe { $(fn $name:ident $arguments:tt $(-> $result:ty)?;)* }) => {
        $(later!(@define; $safe $safe_arguments $(-> $safe_result)?);)*
        $(later!(@define unsafe; $name $arguments $(-> $result)?);)*
        #[cfg(not(windows))]
        unsafe extern "system" {
            $(pub safe fn $safe $safe_arguments $(-> $safe_result)?;)*
            $(pub fn $name $arguments $(-> $result)?;)*
        }
    };
}

later! {
    safe {
        fn glBindBuffer(target: u32, buffer: u32);
        fn glBindVertexArray(array: u32);
        fn glClientActiveTexture(unit: u32);
        fn glIsBuffer(buffer: u32) -> u8;
    }
    unsafe {
        fn glBufferData(target: u32, size: isize, data: *const c_void, usage: u32);
        fn glDeleteBuffers(count: i32, buffers: *const u32);
        fn glDeleteVertexArrays(count: i32, arrays: *const u32);
        fn glGenBuffers(count: i32, buffers: *mut u32);
        fn glGenVertexArrays(count: i32, arrays: *mut u32);
        fn glGetBufferParameteriv(target: u32, name: u32, value: *mut i32);
        fn glGetBufferSubData(target: u32, offset: isize, size: isize, data: *mut c_void);
        fn glMapBuffer(target: u32, access: u32) -> *const u8;
        fn glUnmapBuffer(target: u32) -> u8;
    }
}

#[cfg_attr(windows, link(name = "glu32"))]
#[cfg_attr(not(any(windows, target_vendor = "apple")), link(name = "GLU"))]
unsafe extern "system" {
    pub fn gluBuild2DMipmaps(
        target: u32,
        internal: u32,
        width: u32,
        height: u32,
        format: u32,
        kind: u32,
        pixels: *const u8,
    ) -> i32;
}

/// A piece of state that is one number.
pub fn integer(name: u32) -> u32 {
    let mut values = [0; 16];
    // SAFETY: no state has more values than a matrix.
    unsafe { glGetIntegerv(name, values.as_mut_ptr()) };
    values[0] as u32
}

/// A piece of state that is several numbers, and then zeros.
pub fn floats(name: u32) -> [f32; 16] {
    let mut values = [0.0; 16];
    // SAFETY: no state has more values than a matrix.
    unsafe { glGetFloatv(name, values.as_mut_ptr()) };
    values
}

fn string(name: u32) -> Option<Vec<u8>> {
    // SAFETY: the result is null, or a string that lasts as long as the context.
    unsafe { glGetString(name).as_ref().map(|start| CStr::from_ptr(start).to_bytes().into()) }
}

/// The major version of the current context; `None` without one.
pub fn major_version() -> Option<u8> {
    string(VERSION)?.first()?.checked_sub(b'0')
}

pub fn is_llvmpipe() -> bool {
    string(RENDERER).is_some_and(|name| name.starts_with(b"llvmpipe"))
}

/// Lends the contents of the buffer that is bound to a target.
///
/// # Safety
/// `read` must not draw from that buffer, change it or bind another.
pub unsafe fn read_buffer<T: bytemuck::Pod, R>(target: u32, read: impl FnOnce(&[T]) -> Option<R>) -> Option<R> {
    let mut size = 0;
    // SAFETY: the first call writes one value, and a mapping covers the whole buffer until it is undone.
    unsafe {
        glGetBufferParameteriv(target, BUFFER_SIZE, &mut size);
        let start = Some(glMapBuffer(target, READ_ONLY)).filter(|start| !start.is_null())?;
        let result = bytemuck::try_cast_slice(std::slice::from_raw_parts(start, size as usize)).ok().and_then(read);
        glUnmapBuffer(target);
        result
    }
}

/// The name of one new object.
pub fn generate(generator: unsafe extern "system" fn(i32, *mut u32)) -> u32 {
    let mut name = 0;
    // SAFETY: there is room for the one name.
    unsafe { generator(1, &mut name) };
    name
}

pub fn delete(deleter: unsafe extern "system" fn(i32, *const u32), names: &[u32]) {
    // SAFETY: the slice goes with its length.
    unsafe { deleter(names.len() as i32, names.as_ptr()) }
}

/// Binds a buffer as the array buffer, and replaces its contents.
pub fn fill_buffer<T: bytemuck::Pod>(buffer: u32, values: &[T], usage: u32) {
    glBindBuffer(ARRAY_BUFFER, buffer);
    // SAFETY: the slice goes with its size.
    unsafe { glBufferData(ARRAY_BUFFER, size_of_val(values) as isize, values.as_ptr().cast(), usage) }
}
