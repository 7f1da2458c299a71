// Makes one page of the scripts, the WebAssembly that `bindgen` has written, and some files.
//
//   bundle.js viewer|example PAGE FILE...

import { execFileSync } from "node:child_process";
import { readFile, rename, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";

import { build } from "esbuild";

import { pack } from "../page/packing.js";

const VIEWER_BYTES = 3_000_000;

const [kind, destination, ...paths] = process.argv.slice(2);
const web = join(import.meta.dirname, "..");

/** @param {string} entry */
async function bundle(entry) {
  // xz-decompress asks for Node's streams, and uses the browser's where there are any.
  const alias = { "stream/web": "data:text/javascript," };
  const built = await build({ entryPoints: [join(web, entry)], alias, bundle: true, minify: true, write: false });
  return built.outputFiles[0].text;
}

/** @param {string} path */
const read = async (path) => new Blob([new Uint8Array(await readFile(path))]);

// With gzip alone the viewer would not fit.
const xz = ["--stdout", "--check=crc32", "--lzma2=preset=6e,pb=0", join(web, "generated", kind, "module_bg.wasm")];
const wasm = execFileSync("xz", xz, { maxBuffer: Infinity });

/** @type {[import("../page/packing.js").Role, string, Blob][]} */
const contents = [["program", "wasm.xz", new Blob([new Uint8Array(wasm)])]];
for (const path of paths) contents.push(["file", kind === "viewer" ? basename(path) : path, await read(path)]);
if (kind === "viewer") {
  contents.push(["program", "worker", new Blob([await bundle("worker/main.js")])]);
  contents.push(["start", "start", new Blob([JSON.stringify({ view: "file=dragon.obj" })])]);
}

const [template, script] = [await readFile(join(web, "page", `${kind}.html`), "utf8"), await bundle(`page/${kind}.js`)];
const page = await pack(
  template.replace("</head>", () => `<script>${script}</script></head>`),
  contents,
);
if (kind === "viewer" && page.size > VIEWER_BYTES)
  throw new Error(`the page has ${page.size} bytes, and may have ${VIEWER_BYTES}`);
await writeFile(`${destination}.part`, new Uint8Array(await page.arrayBuffer()));
await rename(`${destination}.part`, destination);
console.error(`Wrote ${destination}, ${(page.size / 1e6).toFixed(2)} MB`);
