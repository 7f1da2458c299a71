// Starts an example, with the files that were built in as its disk.

import load, { prepare } from "#wasm/example";

import { unpack } from "./packing.js";
import { compile } from "./program.js";

addEventListener("DOMContentLoaded", async () => {
  try {
    const [program, files] = await Promise.all([unpack("program"), unpack("file")]);
    const { main } = await load({ module_or_path: await compile(program) });
    const sizes = Uint32Array.from(files.values(), (file) => file.size);
    prepare([...files.keys()], sizes, new Uint8Array(await new Blob([...files.values()]).arrayBuffer()));
    const status = main(0, 0);
    if (status !== 0 && !document.querySelector("canvas, [role=alert]")) {
      throw new Error("it ended before it had a window. If it reads files, name them to web/build");
    }
  } catch (error) {
    const note = Object.assign(document.createElement("p"), { role: "alert" });
    document.body.appendChild(note).textContent = `The program has failed: ${error}`;
  }
});
