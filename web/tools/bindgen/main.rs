//! `bindgen [--c] WASM FOLDER`: writes `module.js` and `module_bg.wasm`.
//!
//! This is the `wasm-bindgen` program, at the very version that `Cargo.lock` has and with little of its build time.
//! With `--c` the module holds a C program, whose runtime instantiates it with the imports in `module_bg.js`.

mod signatures;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (is_c, wasm, folder) = match &std::env::args_os().collect::<Vec<_>>()[1..] {
        [flag, wasm, folder] if flag == "--c" => (true, wasm.clone(), folder.clone()),
        [wasm, folder] => (false, wasm.clone(), folder.clone()),
        _ => return Err("usage: bindgen [--c] WASM FOLDER".into()),
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(wasm).out_name("module").remove_name_section(true).remove_producers_section(true);
    // The page calls `main` itself, once the files are there.
    bindgen.emit_start(false);
    if is_c {
        bindgen.bundler(true)?.keep_lld_exports(true).demangle(false);
    } else {
        bindgen.web(true)?.typescript(true).omit_default_module_path(true);
    }
    let mut output = bindgen.generate_output()?;
    if is_c {
        signatures::forgive_mismatches(output.wasm_mut())?;
    }
    Ok(output.emit(folder)?)
}
