//! The numbers that glTF takes from OpenGL.

pub const POINTS: u32 = 0;
pub const LINES: u32 = 1;
pub const TRIANGLES: u32 = 4;
pub const UNSIGNED_INT: u32 = 5125;
pub const FLOAT: u32 = 5126;
pub const REPEAT: u32 = 10497;
pub const CLAMP_TO_EDGE: u32 = 33071;
pub const ARRAY_BUFFER: u32 = 34962;
pub const ELEMENT_ARRAY_BUFFER: u32 = 34963;
