//! glTF 2.0: both its forms are read, and the binary one is written.

mod color;
mod phong;
pub(crate) mod read;
pub(crate) mod write;
