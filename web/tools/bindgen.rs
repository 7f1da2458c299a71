//! `bindgen WASM FOLDER`: writes `module.js` and `module_bg.wasm`.
//!
//! This is the `wasm-bindgen` program, at the very version that `Cargo.lock` has and with little of its build time.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, wasm, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        return Err("usage: bindgen WASM FOLDER".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(wasm).out_name("module").web(true)?.typescript(true).omit_default_module_path(true);
    // The page calls an example's `main` itself, once the files are there.
    bindgen.emit_start(false);
    Ok(bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)?)
}
