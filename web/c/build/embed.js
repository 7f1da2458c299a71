// The files that go into the page.

import { readdir, realpath, stat } from "node:fs/promises";
import { basename, isAbsolute, join, relative, resolve } from "node:path";

import { BuildError } from "./tools.js";

/** A page is one string to the browser, and those have a limit. */
const MAX_BYTES = 256 << 20;

/**
 * The path on disk of each file, by the name that the program will find it under.
 *
 * That is its path from the current folder. A page is for others to see, so an absolute path that leads elsewhere keeps
 * only its last step, and hidden files in a folder, such as those of git, are left out.
 * @param {string[]} paths
 * @param {string} page which must not hold its own last version
 */
export async function listFiles(paths, page) {
  /** @type {Map<string, string>} */
  const files = new Map();
  /** @type {Map<string, string>} */
  const spellings = new Map();
  let size = 0;

  /**
   * @param {string} name
   * @param {string} path
   * @param {string[]} outer the real paths of the folders round it
   */
  async function add(name, path, outer) {
    const found = await stat(path).catch(() => undefined);
    if (!found) throw new BuildError(`${path}: there is no such file or folder to embed`);
    if (found.isDirectory()) {
      const real = await realpath(path);
      if (outer.includes(real)) return;
      const entries = (await readdir(path)).filter((entry) => !entry.startsWith(".")).sort();
      for (const entry of entries) await add(join(name, entry), join(path, entry), [...outer, real]);
    } else if (found.isFile() && resolve(path) !== resolve(page) && !files.has(name)) {
      const twin = spellings.get(name.toLowerCase());
      if (twin) throw new BuildError(`${twin} and ${name} differ only in letter case, which the page ignores`);
      if ((size += found.size) > MAX_BYTES) throw new BuildError(`${path}: a page holds 256 MiB of files at most`);
      spellings.set(name.toLowerCase(), name);
      files.set(name, path);
    }
  }

  for (const path of paths) {
    const name = relative(".", path);
    await add(isAbsolute(path) && name.startsWith("..") ? basename(path) : name, path, []);
  }
  return files;
}
