//! Generates OpenGL's constants, entry points and header, and GLX's forwarding functions, from Khronos's registry.

mod forwards;
mod functions;
mod header;
mod registry;
mod selection;

use std::error::Error;
use std::path::PathBuf;

use registry::Registry;
use selection::Selection;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build");
    let folder = PathBuf::from(std::env::var_os("OUT_DIR").ok_or("cargo has not set OUT_DIR")?);
    let (gl, glx) = (Registry::parse(khronos_api::GL_XML)?, Registry::parse(khronos_api::GLX_XML)?);
    let selection = Selection::new(&gl);
    let files = [
        ("constants.rs", functions::constants(&selection)),
        ("functions.rs", functions::functions(&selection)),
        ("gl.h", header::header(&selection)),
        ("forwards.rs", forwards::forwards(&glx)),
    ];
    for (name, text) in files {
        std::fs::write(folder.join(name), text)?;
    }
    Ok(())
}
