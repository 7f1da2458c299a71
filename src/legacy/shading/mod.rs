//! From the state in use to a shader program and its uniforms.
//!
//! The state becomes a typed key, and a program is compiled for each key on first use. Each uniform that a program
//! turns out to use is looked up by name, once, in one table of suppliers. `texturing.glsl` and `pixels.glsl` are part
//! of a program only if its key needs them. The shaders use no fixed-function built-ins.

mod custom;
mod inputs;
mod key;
mod programs;
mod uniforms;

pub(crate) use custom::{Shading, ShadingKey};
pub(super) use inputs::{DrawOptions, Inputs, Merged, PictureKind, PlacedPicture};
pub(super) use programs::Programs;
