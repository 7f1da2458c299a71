// The WebAssembly that is inside this page. It is packed as xz, since with gzip the page would be over 3 MB.

import { XzReadableStream } from "xz-decompress";

/** @param {Map<string, Blob>} program the page's files of that role */
export async function compile(program) {
  const packed = program.get("wasm.xz");
  if (!packed) throw new Error("the page is cut short");
  return WebAssembly.compile(await new Response(new XzReadableStream(packed.stream())).arrayBuffer());
}
