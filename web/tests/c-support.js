// Building C programs, into a page and for the desktop.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { PNG } from "pngjs";

import { pixel, target } from "./pictures.js";
import { startScreen } from "./screen.js";
import { folder, root, until, visit } from "./support.js";

export const source = (name) => join(root, "web/tests/c", name);

export const tryBuild = (cwd, ...words) =>
  spawnSync(join(root, "web/build"), ["--c", ...words], { cwd, encoding: "utf8" });

/** The path of a new page. */
export function buildPage(cwd, ...words) {
  const page = folder({})("app.html");
  const { status, stderr } = tryBuild(cwd, page, ...words);
  assert.equal(status, 0, stderr);
  return page;
}

/** The path of a new program, with the library that `cargo test` has built. */
export function buildNative(...words) {
  const program = folder({})("app");
  const includes = ["wavelist-gl", "wavelist"].map((name) => `-I${join(root, "capi/include", name)}`);
  const libraries = [join(target, "debug/deps/libwavelist_gl.so"), `-Wl,-rpath,${join(target, "debug/deps")}`];
  execFileSync("cc", [...includes, ...words, ...libraries, "-o", program], { cwd: root });
  return program;
}

/** Runs a program at the corner of a screen of its own, with the keyboard. */
export async function runNative(t, program, title, ...args) {
  const screen = await startScreen();
  const running = spawn(program, ["-geometry", "+0+0", ...args], { cwd: root, env: screen.env, stdio: "ignore" });
  t.after(() => (running.kill(), screen.stop()));
  screen.xdotool(`search --sync --onlyvisible --name ${title} windowfocus --sync`);
  return screen;
}

/** Opens a page, and gives ways to watch it. `prepare` runs in it first. */
export async function open(t, path, { query = "", prepare, ...options } = {}) {
  const page = await visit(t, "about:blank", { size: [800, 600], ...options });
  const lines = [];
  page.on("console", (message) => lines.push(message.text()));
  if (prepare) await page.addInitScript(prepare);
  await page.goto(pathToFileURL(path).href + query);
  const canvas = (index = 0) => page.locator("canvas").nth(index);
  const picture = async (index) => PNG.sync.read(await canvas(index).screenshot());
  return {
    page,
    lines,
    picture,
    box: () => canvas().boundingBox(),
    prints: (line) => until(`printed "${line}" after ${lines}`, () => lines.includes(line)),
    shows: (color, index) =>
      until(`showed ${color}`, async () => String(pixel(await picture(index), 50, 50)) === String(color)),
  };
}
