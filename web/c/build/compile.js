// Compiles a program as the compilers of its time did.
//
// Flags do most of it. The rest is in `remedies.js`, and is tried only once clang or the linker has refused.

import { existsSync } from "node:fs";
import { readFile, readdir, writeFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { basename, dirname, join, resolve } from "node:path";

import * as remedies from "./remedies.js";
import { BuildError, emscripten, root } from "./tools.js";

/** @import {Source} from "./arguments.js" */

const OUR_GLM = join(root, "capi/include/wavelist");
const OUR_FOLDERS = ["capi/include/wavelist-gl", "web/c/include"].map((it) => join(root, it));
/** For `<glut.h>` and `"glm.h"`, where the program has none. */
const LAST_FOLDERS = [join(OUR_FOLDERS[0], "GL"), OUR_GLM];

/** Headers of which programs use nothing, or only what another of ours has. */
const STAND_INS = /** @type {const} */ ([
  [/^(tchar|mmsystem|winbase|windef|wingdi|winuser|sdkddkver|io|process|direct|dos|crtdbg)\.h$/i, "windows.h"],
  [/^(gl\/)?(freeglut_ext|openglut)\.h$/i, "GL/freeglut.h"],
  [/^opengl\/opengl\.h$/i, "GL/gl.h"],
  [/^glaux\.h$/i, "GL/glaux.h"],
  [/^glew\.h$/i, "GL/glew.h"],
]);

const CODE_FLAGS = ["-fwasm-exceptions"];

const LENIENCE = [
  // The optimizer would remove delay loops, and make a trap of a loop that runs one past the end of its array.
  "-O0",
  ...["-fms-extensions", "-fno-strict-aliasing", "-fwrapv", "-fno-delete-null-pointer-checks"],
  // Nobody is going to mend the warnings of such a program.
  ...["-w", "-Wno-return-mismatch"],
];

const BY_LANGUAGE = {
  c: [
    ...["-std=gnu17", "-fgnu89-inline", "-fcommon", "-Wno-implicit-int", "-Wno-implicit-function-declaration"],
    ...["-Wno-int-conversion", "-Wno-incompatible-function-pointer-types", "-Wno-incompatible-pointer-types"],
  ],
  "c++": [
    "-std=gnu++14",
    "-fno-strict-return",
    "-Wno-c++11-narrowing",
    "-Wno-reserved-user-defined-literal",
    "-Wno-static-float-init",
  ],
};

/** What only a dialect's header has. The first that fits counts, and Robins' of 2000 needs no macro. */
const DIALECTS = /** @type {const} */ ([
  [/GLM_2_SIDED/, "-DWAVELIST_GLM_DEVERNAY"],
  [/IDTextura|mycallback/, "-DWAVELIST_GLM_CAREAN"],
  [/^(?!.*glmReadPPM).*\bposition\[3\]/s, "-DWAVELIST_GLM_GLUT37"],
]);

export class Compiler {
  #flags;
  #work;
  /** The real file for each path that an `#include` tries. @type {Map<string, string>} */
  #redirections = new Map();
  /** The program's own headers of GLM. @type {Set<string>} */
  #glmHeaders = new Set();
  /** Lines to put before every file. @type {Set<string>} */
  #shared = new Set();
  /** And those for one file. @type {Map<Source, Set<string>>} */
  #preludes = new Map();

  /**
   * @param {string[]} flags the user's, of which those for a desktop's libraries mean nothing here
   * @param {string} work
   */
  constructor(flags, work) {
    const isForLinker = (/** @type {string} */ flag, /** @type {number} */ at) =>
      /^-(l|L|Wl,|framework$|pthread$)/.test(flag) || /^-(l|L|framework)$/.test(flags[at - 1] ?? "");
    this.#flags = flags.filter((flag, at) => !isForLinker(flag, at));
    this.#work = work;
  }

  /**
   * Gives the path of each object file.
   * @param {Source[]} sources
   * @returns {Promise<string[]>}
   */
  async compileAll(sources) {
    const objects = sources.map(({ path }, index) => join(this.#work, `${index}-${basename(path)}.o`));
    const [waiting, known] = [sources.entries(), this.#shared.size];
    const worker = async () => {
      for (const [index, source] of waiting) await this.#compile(source, objects[index]);
    };
    const outcomes = await Promise.allSettled(Array.from({ length: availableParallelism() }, worker));
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
    return this.#shared.size === known ? objects : this.compileAll(sources);
  }

  /**
   * Changes how the program is compiled, where that may mend a link. Says whether it has.
   * @param {string} diagnostics
   */
  async answerLinker(diagnostics) {
    const isNew = this.#share(remedies.forLink(diagnostics));
    return isNew || (/undefined symbol: glm[A-Z]/.test(diagnostics) && this.#replaceGlmHeader());
  }

  /**
   * Says whether any of the lines is new.
   * @param {string[]} lines
   */
  #share(lines) {
    const known = this.#shared.size;
    for (const line of lines) this.#shared.add(line);
    return this.#shared.size > known;
  }

  /** Has our `glm.h` take the place of the program's, in its dialect. Says whether the program has one. */
  async #replaceGlmHeader() {
    for (const header of this.#glmHeaders) {
      const text = await readFile(header, "latin1");
      const macro = DIALECTS.find(([sign]) => sign.test(text))?.[1];
      if (macro && !this.#flags.some((flag) => flag.includes("WAVELIST_GLM_"))) this.#flags.push(macro);
      this.#redirections.set(header, join(OUR_GLM, "glm.h"));
    }
    return this.#glmHeaders.size > 0;
  }

  /**
   * @param {Source} source
   * @param {string} object
   */
  async #compile(source, object) {
    const prelude = this.#preludes.get(source) ?? new Set();
    this.#preludes.set(source, prelude);
    for (let last = ""; ;) {
      try {
        return await this.#attempt(source, prelude, object);
      } catch (error) {
        if (!(error instanceof BuildError) || error.message === last) throw error;
        last = error.message;
        const clashes = remedies.forClashes(last);
        for (const line of [...clashes, ...remedies.forFile(last)]) prelude.add(line);
        this.#share(clashes);
        await this.#redirectInclude(last);
      }
    }
  }

  /**
   * @param {Source} source
   * @param {Set<string>} prelude lines to put before it
   * @param {string} object
   */
  async #attempt({ path, language }, prelude, object) {
    const roots = [...this.#redirections].map(([name, real]) => ({ type: "file", name, "external-contents": real }));
    await writeFile(`${object}.json`, JSON.stringify({ version: 0, roots }));
    await writeFile(`${object}.h`, remedies.prelude(this.#shared, prelude));
    const suits = (/** @type {string} */ flag) =>
      !flag.startsWith("-std=") || flag.includes("++") === (language !== "c");
    const flags = [
      ...[...CODE_FLAGS, ...LENIENCE, ...BY_LANGUAGE[language], ...this.#flags.filter(suits)],
      ...OUR_FOLDERS.map((folder) => `-isystem${folder}`),
      ...LAST_FOLDERS.map((folder) => `-idirafter${folder}`),
      ...["-ivfsoverlay", `${object}.json`, "-include", `${object}.h`, "-MMD", "-MF", `${object}.d`],
      // `assert` would put the user's folders into the page.
      `-fmacro-prefix-map=${dirname(path)}/=`,
      ...["-x", language, path],
    ];
    if (language === "c") {
      // A header may define a variable for every file that includes it. WebAssembly has no common symbols, but weak
      // ones do the same.
      await emscripten("emcc", [...flags, "-S", "-emit-llvm", "-o", `${object}.ll`]);
      const code = await readFile(`${object}.ll`, "latin1");
      this.#share(remedies.forDefinitions(code));
      await writeFile(`${object}.ll`, code.replace(/^(@\S+ = )common /gm, "$1weak "), "latin1");
      await emscripten("emcc", [
        ...CODE_FLAGS,
        ...flags.filter((flag) => /^-O/.test(flag)),
        "-w",
        "-c",
        `${object}.ll`,
        "-o",
        object,
      ]);
    } else {
      await emscripten("em++", [...flags, "-c", "-o", object]);
    }
    for (const [header] of (await readFile(`${object}.d`, "utf8")).matchAll(/(\\ |\S)*\bglm\.h(?=\s)/gi)) {
      const real = resolve(header.replaceAll("\\ ", " "));
      if (dirname(real) !== OUR_GLM) this.#glmHeaders.add(real);
    }
  }

  /**
   * Finds a header that was named in another letter case, or one to stand in for it.
   * @param {string} diagnostics
   */
  async #redirectInclude(diagnostics) {
    const [, includer, written] = /^(.*):\d+:\d+: (?:fatal )?error: '(.*)' file not found/m.exec(diagnostics) ?? [];
    if (!written) return;
    const name = written.replace(/\\+/g, "/");
    const given = this.#flags.flatMap((flag, at) =>
      flag.startsWith("-I") ? [flag.slice(2) || this.#flags[at + 1]] : [],
    );
    const system = (await emscripten("em-config", ["CACHE"])).stdout.trim();
    for (const folder of [
      dirname(includer),
      ...given,
      ...OUR_FOLDERS,
      ...LAST_FOLDERS,
      join(system, "sysroot/include"),
    ]) {
      const real = await findInAnyCase(resolve(folder), name);
      if (real) return void this.#redirections.set(resolve(folder, name), real);
    }
    const standIn = STAND_INS.find(([names]) => names.test(name))?.[1];
    const real = standIn && OUR_FOLDERS.map((folder) => join(folder, standIn)).find(existsSync);
    if (real) this.#redirections.set(join(OUR_FOLDERS[0], name), real);
  }
}

/**
 * @param {string} folder
 * @param {string} name
 */
async function findInAnyCase(folder, name) {
  let path = folder;
  for (const step of name.split("/")) {
    const entries = existsSync(join(path, step)) ? [step] : await readdir(path).catch(() => []);
    const entry = entries.find((it) => it.toLowerCase() === step.toLowerCase());
    if (entry === undefined) return undefined;
    path = join(path, entry);
  }
  return path;
}
