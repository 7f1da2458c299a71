//! Gives the shared library the name that it is installed under, which programs then record.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let flag = match std::env::var("CARGO_CFG_TARGET_OS").unwrap_or_default().as_str() {
        "windows" => return,
        "macos" => "-install_name,@rpath/libwavelist_glm.dylib",
        _ => concat!("-soname,libwavelist_glm.so.", env!("CARGO_PKG_VERSION_MAJOR")),
    };
    println!("cargo::rustc-link-arg-cdylib=-Wl,{flag}");
}
