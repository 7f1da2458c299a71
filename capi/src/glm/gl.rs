//! The few OpenGL 1.1 calls that the library makes, straight into the program's own context.

pub const TRIANGLES: u32 = 0x0004;
pub const ONE: u32 = 1;
pub const SRC_ALPHA: u32 = 0x0302;
pub const FRONT_AND_BACK: u32 = 0x0408;
pub const LIGHT_MODEL_TWO_SIDE: u32 = 0x0b52;
pub const COLOR_MATERIAL: u32 = 0x0b57;
pub const BLEND: u32 = 0x0be2;
pub const UNPACK_ALIGNMENT: u32 = 0x0cf5;
const MAX_TEXTURE_SIZE: u32 = 0x0d33;
pub const TEXTURE_2D: u32 = 0x0de1;
pub const AMBIENT: u32 = 0x1200;
pub const DIFFUSE: u32 = 0x1201;
pub const SPECULAR: u32 = 0x1202;
pub const COMPILE: u32 = 0x1300;
pub const UNSIGNED_BYTE: u32 = 0x1401;
pub const SHININESS: u32 = 0x1601;
pub const RGB: u32 = 0x1907;
pub const RGBA: u32 = 0x1908;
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
pub const GENERATE_MIPMAP: u32 = 0x8191;

// Those marked safe take no pointer, or a reference to all that they touch. With no context they do nothing.
unsafe extern "system" {
    pub safe fn glBegin(primitive: u32);
    pub safe fn glBindTexture(target: u32, texture: u32);
    pub safe fn glBlendFunc(source: u32, destination: u32);
    pub safe fn glColor3fv(color: &[f32; 3]);
    pub safe fn glDepthMask(write: u8);
    pub safe fn glDisable(capability: u32);
    pub safe fn glEnable(capability: u32);
    pub safe fn glEnd();
    pub safe fn glEndList();
    pub safe fn glGenLists(count: i32) -> u32;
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

    fn glDeleteTextures(count: i32, textures: *const u32);
    fn glGenTextures(count: i32, textures: *mut u32);
    fn glGetIntegerv(name: u32, values: *mut i32);
    fn glGetString(name: u32) -> *const u8;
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
}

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

/// The most pixels that a side of a texture can have.
pub fn max_texture_size() -> u32 {
    let mut size = 0;
    // SAFETY: this piece of state is one number.
    unsafe { glGetIntegerv(MAX_TEXTURE_SIZE, &mut size) };
    size as u32
}

/// The major version of the current context, or `None` if there is none.
pub fn major_version() -> Option<u8> {
    // SAFETY: the result is null, or a string that lasts as long as the context.
    let first_digit = unsafe { glGetString(VERSION).as_ref() }?;
    first_digit.checked_sub(b'0')
}

/// The name of a new texture.
pub fn gen_texture() -> u32 {
    let mut name = 0;
    // SAFETY: there is room for the one name.
    unsafe { glGenTextures(1, &mut name) };
    name
}

pub fn delete_texture(name: u32) {
    // SAFETY: the pointer leads to one name.
    unsafe { glDeleteTextures(1, &name) };
}
