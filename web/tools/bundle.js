// Makes one page of the scripts, the WebAssembly that `bindgen` has written, and some files.
//
//   bundle.js viewer|example PAGE FILE...

import { basename, join } from "node:path";

import { assemble, bundle, packProgram, read, save } from "./page.js";

const VIEWER_BYTES = 3_500_000;

const [kind, destination, ...paths] = process.argv.slice(2);
const web = join(import.meta.dirname, "..");

const contents = [packProgram(join(web, "generated", kind, "module_bg.wasm"))];
for (const path of paths) contents.push(["file", kind === "viewer" ? basename(path) : path, await read(path)]);
if (kind === "viewer") {
  contents.push(["program", "worker", new Blob([await bundle(join(web, "worker/main.js"))])]);
  contents.push(["start", "start", new Blob([JSON.stringify({ view: "file=dragon.obj" })])]);
}

const page = await assemble(join(web, "page", `${kind}.html`), join(web, "page", `${kind}.js`), contents);
if (kind === "viewer" && page.size > VIEWER_BYTES)
  throw new Error(`the page has ${page.size} bytes, and may have ${VIEWER_BYTES}`);
await save(destination, page);
