// Files inside a page, as gzip in base85. The build and "Save as page" write them alike.

import { decode, encode } from "./base85.js";

/** @typedef {"program" | "file" | "start"} Role */

/** A multiple of 4 and of 5, and little enough for the page not to stall. */
const STEP = 10 << 16;

/**
 * A page's text with files added.
 * @param {string} page
 * @param {Iterable<[Role, string, Blob]>} files
 * @param {AbortSignal} [signal]
 */
export async function pack(page, files, signal) {
  const end = page.lastIndexOf("</body>");
  /** @type {BlobPart[]} */
  const parts = [page.slice(0, end)];
  for (const [role, name, file] of files) {
    const packed = await transformed(file, new CompressionStream("gzip"), signal);
    parts.push(`<script type="application/gzip" data-role="${role}" data-name="${encodeURIComponent(name)}">`);
    for (let at = 0; at < packed.size; at += STEP) {
      const bytes = new Uint8Array(await packed.slice(at, at + STEP).arrayBuffer());
      parts.push(new Blob([encode(bytes)]));
    }
    parts.push("</script>\n");
  }
  return new Blob([...parts, page.slice(end)], { type: "text/html" });
}

/**
 * This page's files of one kind, by name.
 * @param {Role} role
 */
export async function unpack(role) {
  /** @type {Map<string, Blob>} */
  const files = new Map();
  for (const element of document.querySelectorAll(`script[data-role=${role}]`)) {
    const text = element.textContent ?? "";
    const parts = [];
    for (let at = 0; at < text.length; at += STEP) {
      parts.push(await new Response(decode(text.slice(at, at + STEP))).blob());
    }
    const name = decodeURIComponent(element.getAttribute("data-name") ?? "");
    files.set(name, await transformed(new Blob(parts), new DecompressionStream("gzip")));
  }
  return files;
}

/**
 * @param {Blob} bytes
 * @param {CompressionStream | DecompressionStream} transform
 * @param {AbortSignal} [signal]
 */
function transformed(bytes, transform, signal) {
  // A blob's own stream gives all that it has ready in one task, which can hold the page for seconds.
  let at = 0;
  const slices = new ReadableStream({
    async pull(stream) {
      if (at >= bytes.size) stream.close();
      else stream.enqueue(new Uint8Array(await bytes.slice(at, (at += STEP)).arrayBuffer()));
    },
  });
  return new Response(slices.pipeThrough(transform, { signal })).blob();
}
