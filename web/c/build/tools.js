// Running other programs.

import { execFile, execFileSync } from "node:child_process";
import { realpathSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";

export const root = join(import.meta.dirname, "../../..");

/** A failure that the user can mend, and that needs no stack. */
export class BuildError extends Error {}

/**
 * Runs one of our own scripts or cargo, whose progress the user sees, and gives its standard output.
 * @param {string} program
 * @param {string[]} args
 */
export function runInRoot(program, ...args) {
  try {
    return execFileSync(program, args, { cwd: root, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
  } catch {
    throw new BuildError(`This has failed: ${program} ${args.join(" ")}`);
  }
}

/** @type {string | undefined} */
let searchPath;

/** conda-forge keeps Python and Node beside `emcc`, and the lesser tools beside the file that it links to. */
function findToolchain() {
  const folder = runInRoot("web/c/toolchain").trim();
  return [folder, dirname(realpathSync(join(folder, "emcc"))), process.env.PATH].join(delimiter);
}

/**
 * Runs a tool of Emscripten in the caller's folder. A failure has its diagnostics as the message.
 * @param {string} tool
 * @param {string[]} args
 * @returns {Promise<{stdout: string, stderr: string}>}
 */
export function emscripten(tool, args) {
  const env = { ...process.env, PATH: (searchPath ??= findToolchain()) };
  return new Promise((resolve, reject) => {
    execFile(tool, args, { env, maxBuffer: Infinity }, (error, stdout, stderr) => {
      // It ends by quoting the whole command line of clang or the linker.
      const diagnostics = stderr.replace(/^(em(cc|\+\+): error: '.*' failed|(cache|system_libs):INFO).*\n/gm, "");
      if (error) reject(new BuildError(diagnostics.trimEnd() || error.message));
      else resolve({ stdout, stderr: diagnostics });
    });
  });
}
