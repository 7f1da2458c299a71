// `web/build --c`: makes one page of a C or C++ program, our OpenGL and GLUT, and Emscripten's C runtime.

import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

import { assemble, packProgram, read, save } from "../../tools/page.js";
import { USAGE, UsageError, parse } from "./arguments.js";
import { Compiler } from "./compile.js";
import { listFiles } from "./embed.js";
import { buildLibrary, finish, link } from "./link.js";
import { BuildError, root } from "./tools.js";

/**
 * @param {import("./arguments.js").Request} request
 * @param {string} work an empty folder
 */
async function build({ page, sources, embedded, args, flags }, work) {
  const files = await listFiles(embedded, page);
  const compiler = new Compiler(flags, work);
  let objects = await compiler.compileAll(sources);
  const library = await buildLibrary();
  const linked = await link(objects, library, work).catch(async (/** @type {unknown} */ error) => {
    const lacksGlm = error instanceof BuildError && /undefined symbol: glm[A-Z]/.test(error.message);
    if (!lacksGlm || !(await compiler.replaceGlmHeader())) throw error;
    objects = await compiler.compileAll(sources);
    return link(objects, library, work);
  });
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
  await mkdir(dirname(page), { recursive: true });
  await save(page, await assemble(join(root, "web/c/page/page.html"), entry, contents));
}

const work = await mkdtemp(join(tmpdir(), "wavelist-"));
try {
  await build(parse(process.argv.slice(2)), work);
} catch (error) {
  if (!(error instanceof BuildError)) throw error;
  console.error(error.message.replaceAll(`${work}/`, ""));
  if (error instanceof UsageError) console.error(USAGE);
  process.exitCode = error instanceof UsageError ? 2 : 1;
} finally {
  await rm(work, { recursive: true });
}
