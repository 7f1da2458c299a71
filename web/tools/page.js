// The steps that make one page of scripts, WebAssembly and files.

import { execFileSync } from "node:child_process";
import { readFile, rename, writeFile } from "node:fs/promises";

import { build } from "esbuild";

import { pack } from "../page/packing.js";

/** @typedef {[import("../page/packing.js").Role, string, Blob]} Content */

/**
 * A module and all that it imports, as one script.
 * @param {string} entry
 */
export async function bundle(entry) {
  // xz-decompress asks for Node's streams, and uses the browser's where there are any.
  const alias = { "stream/web": "data:text/javascript," };
  const built = await build({ entryPoints: [entry], alias, bundle: true, minify: true, write: false });
  return built.outputFiles[0].text;
}

/** @param {string} path */
export const read = async (path) => new Blob([new Uint8Array(await readFile(path))]);

/**
 * With gzip alone the viewer would not fit.
 * @param {string} path of the WebAssembly
 * @returns {Content}
 */
export function packProgram(path) {
  const wasm = execFileSync("xz", ["--stdout", "--check=crc32", "--lzma2=preset=6e,pb=0", path], {
    maxBuffer: Infinity,
  });
  return ["program", "wasm.xz", new Blob([new Uint8Array(wasm)])];
}

/**
 * @param {string} template the path of the HTML
 * @param {string} entry the path of its script
 * @param {Content[]} contents
 */
export async function assemble(template, entry, contents) {
  const [html, script] = [await readFile(template, "utf8"), await bundle(entry)];
  return pack(
    html.replace("</head>", () => `<script>${script}</script></head>`),
    contents,
  );
}

/**
 * @param {string} destination
 * @param {Blob} page
 */
export async function save(destination, page) {
  await writeFile(`${destination}.part`, page.stream());
  await rename(`${destination}.part`, destination);
  console.error(`Wrote ${destination}, ${(page.size / 1e6).toFixed(2)} MB`);
}
