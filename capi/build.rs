//! Gives the shared library the name that the Makefile installs it under, which programs then record.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-link-arg-cdylib=-Wl,-soname,libwavelist_glm.so.{}", env!("CARGO_PKG_VERSION_MAJOR"));
}
