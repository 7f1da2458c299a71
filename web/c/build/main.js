// `web/build --c`: makes one page of a C or C++ program, our OpenGL and GLUT, and Emscripten's C runtime.

import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

import { assemble, bundle, packProgram, read, save } from "../../tools/page.js";
import { USAGE, UsageError, parse } from "./arguments.js";
import { Compiler } from "./compile.js";
import { listFiles } from "./embed.js";
import { buildLibrary, finish, link } from "./link.js";
import { asWritten } from "./remedies.js";
import { BuildError, root } from "./tools.js";

/**
 * @param {import("./arguments.js").Source[]} sources
 * @param {Compiler} compiler
 * @param {string} work
 */
async function compileAndLink(sources, compiler, work) {
  let objects = await compiler.compileAll(sources);
  const library = buildLibrary();
  for (let last = ""; ; objects = await compiler.compileAll(sources)) {
    try {
      return await link(objects, library, work);
    } catch (error) {
      if (!(error instanceof BuildError) || error.message === last) throw error;
      last = error.message;
      if (!(await compiler.answerLinker(last))) throw error;
    }
  }
}

/**
 * @param {import("./arguments.js").Request} request
 * @param {string} work an empty folder
 */
async function build({ page, sources, embedded, args, flags }, work) {
  const files = await listFiles(embedded, page);
  const linked = await compileAndLink(sources, new Compiler(flags, work), work);
  const { wasm, imports } = await finish(linked, work);

  const contents = [packProgram(wasm)];
  for (const [name, path] of files) contents.push(["file", name, await read(path)]);
  contents.push(["start", "arguments", new Blob([JSON.stringify(args)])]);
  const entry = join(work, "entry.js");
  const lines = [
    `import { start } from ${JSON.stringify(join(root, "web/c/page/main.js"))};`,
    `import createRuntime from "./runtime.cjs";`,
    ...imports.map((name, index) => `import * as module${index} from ${JSON.stringify(name)};`),
    `start(createRuntime, { ${imports.map((name, index) => `${JSON.stringify(name)}: module${index}`)} });`,
  ];
  await writeFile(entry, lines.join("\n"));
  contents.push(["start", "script", new Blob([await bundle(entry)])]);
  await mkdir(dirname(page), { recursive: true });
  await save(page, await assemble(join(root, "web/c/page/page.html"), join(root, "web/c/page/load.js"), contents));
}

const work = await mkdtemp(join(tmpdir(), "wavelist-"));
try {
  await build(parse(process.argv.slice(2)), work);
} catch (error) {
  if (!(error instanceof BuildError)) throw error;
  console.error(asWritten(error.message).replaceAll(`${work}/`, ""));
  if (error instanceof UsageError) console.error(USAGE);
  process.exitCode = error instanceof UsageError ? 2 : 1;
} finally {
  await rm(work, { recursive: true });
}
