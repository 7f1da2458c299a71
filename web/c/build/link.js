// Links a program with our library and Emscripten's runtime.
//
// Our library reaches WebGL through wasm-bindgen, which must see the module after the linker and before Emscripten
// writes its JavaScript. So the link is in two halves.

import { readFile, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";

import { BuildError, emscripten, root, runInRoot } from "./tools.js";

const SETTINGS = [
  // Any higher level runs Binaryen, which would rename the imports of wasm-bindgen.
  ...["-O1", "-fwasm-exceptions", "-Wno-experimental", "-Wno-version-check", "--profiling-funcs"],
  // Its own OpenGL, GLUT, SDL and Xlib must not answer for a call that we lack.
  ...["-sAUTO_JS_LIBRARIES=0", "-sAUTO_NATIVE_LIBRARIES=0"],
  // The stack is as large as Linux's, and lies first so that it cannot overflow into the program's data.
  ...["-sSTACK_SIZE=8MB", "-Wl,--stack-first", "-sALLOW_MEMORY_GROWTH"],
  ...["-sFORCE_FILESYSTEM", "-sCASE_INSENSITIVE_FS", "-sEXIT_RUNTIME", "-sINVOKE_RUN=0"],
  ...[
    "-sMODULARIZE",
    "-sENVIRONMENT=web",
    "-sEXPORTED_RUNTIME_METHODS=FS,setValue,stackRestore,stackSave,stringToNewUTF8",
  ],
  "-sEXPORTED_FUNCTIONS=_main,_malloc,_fflush,_glutMainLoop,_exit",
  "-sDEFAULT_LIBRARY_FUNCS_TO_INCLUDE=$exitJS",
];

/** Gives the path of our static library. */
export function buildLibrary() {
  const what = ["--package", "wavelist-gl", "--lib", "--crate-type", "staticlib"];
  runInRoot("env", "WAVELIST_PROFILE=web-c", "web/cargo", "rustc", ...what);
  return resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "web/wasm32-unknown-unknown/web-c/libwavelist_gl.a");
}

/**
 * The first half. Gives the path of the module.
 * @param {string[]} objects
 * @param {string} library
 * @param {string} work
 */
export async function link(objects, library, work) {
  const { stdout: symbols } = await emscripten("emnm", [
    "--defined-only",
    "--extern-only",
    "--just-symbol-name",
    library,
  ]);
  const exports = new Set(symbols.match(/^(__wbindgen_|__externref_|prepare$|prepare_).*/gm));
  const [linked, list] = [join(work, "linked.wasm"), join(work, "exports")];
  const attempt = async () => {
    await writeFile(list, [...exports].map((name) => `--export=${name}\n`).join(""));
    const { stderr } = await emscripten("em++", [
      ...[...objects, library, ...SETTINGS, "--oformat=bare", "-o", linked, `-Wl,@${list}`],
      // As with shared libraries, a function of the program's takes the place of ours.
      "-Wl,--allow-multiple-definition",
      ...["-Wl,--wrap=emscripten_thread_sleep", "-Wl,--wrap=__wasi_fd_read", "-Wl,--wrap=clock"],
    ]);
    return [...stderr.matchAll(/function signature mismatch: (\S+)/g)].map(([, name]) => name);
  };
  // The linker drops a function that is only called with a wrong signature, and `bindgen` needs it to mend the calls.
  const mismatched = await attempt();
  if (mismatched.length > 0) {
    for (const name of mismatched) exports.add(name);
    await attempt();
  }
  return linked;
}

/**
 * The second half, which leaves `runtime.cjs` in the folder. Gives the module, and the scripts there that it imports.
 * @param {string} linked
 * @param {string} work
 */
export async function finish(linked, work) {
  const bindgen = ["--package", "wavelist-web", "--features", "bindgen", "--bin", "bindgen"];
  runInRoot("cargo", "run", "--quiet", "--locked", ...bindgen, "--", "--c", linked, work);
  const wasm = join(work, "module_bg.wasm");
  const module = await WebAssembly.compile(await readFile(wasm));
  if (!WebAssembly.Module.exports(module).some(({ name }) => ["main", "__main_argc_argv"].includes(name))) {
    throw new BuildError("The program has no main. WinMain cannot work in a page");
  }
  const unchecked = ["-sERROR_ON_UNDEFINED_SYMBOLS=0", "-sWARN_ON_UNDEFINED_SYMBOLS=0"];
  await emscripten("em++", [
    "--post-link",
    wasm,
    ...SETTINGS,
    ...unchecked,
    "--oformat=js",
    "-o",
    join(work, "runtime.cjs"),
  ]);
  const modules = WebAssembly.Module.imports(module).map((it) => it.module);
  return { wasm, imports: [...new Set(modules)].filter((name) => name.startsWith("./")) };
}
