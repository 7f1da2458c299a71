// A browser, files, servers on loopback, and what a user does.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";

import { launch } from "../tools/chromium.js";
import { launchFirefox } from "./firefox.js";
import { startScreen } from "./screen.js";

export const root = join(import.meta.dirname, "../..");
export const media = (name) => join(root, "media", name);
export const built = (name) => join(root, "web/dist", `${name}.html`);
export const PAGE = pathToFileURL(built("wavelist")).href;

/** The header's height. The canvas has the rest. */
export const HEADER = 40;

/** The milliseconds to wait for anything. Set less to see a failure sooner. */
const PATIENCE = Number(process.env.PATIENCE ?? 60_000);

/** The driver's note that a frame was waited for. */
const STALL = /Performance.*GPU stall due to ReadPixels/;

const scratch = mkdtempSync(join(tmpdir(), "wavelist-"));

/** Where Firefox saves. */
const DOWNLOADS = folder({});

/** A Firefox that lasts until the tests of a file are over. Given a screen, it shows its windows there. */
export async function startFirefox(shownOn) {
  const screen = shownOn ?? (await startScreen());
  const firefox = await launchFirefox(screen, { downloadsPath: DOWNLOADS(), headless: !shownOn });
  after(() => firefox.close().finally(screen.stop));
  return firefox;
}

/** `PAGE_BROWSER=firefox` runs a file's tests in Firefox. */
export const isFirefox = process.env.PAGE_BROWSER === "firefox";
export const firefoxScreen = isFirefox ? await startScreen() : undefined;
export const browser = isFirefox ? await startFirefox(firefoxScreen) : await launch();
after(async () => {
  if (!isFirefox) await browser.close();
  rmSync(scratch, { recursive: true });
});

/** The options of a test that Firefox's driver cannot do. The run lists it as skipped, with the reason. */
export const notInFirefox = (reason) => ({ skip: isFirefox && `Firefox's driver ${reason}` });

/** A new folder with these files. */
export function folder(files) {
  const path = mkdtempSync(join(scratch, "files-"));
  for (const [name, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    writeFileSync(join(path, name), bytes);
  }
  return (name = "") => join(path, name);
}

export const CRATE = Object.fromEntries(
  ["obj", "mtl", "png"].map((it) => [`crate.${it}`, readFileSync(media(`crate.${it}`))]),
);

/** Two squares that face the front, 2 wide and 1 apart: red on the left, and green on the right. */
export const TILES = {
  "tiles.obj":
    "mtllib tiles.mtl\nv 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nv 3 0 0\nv 5 0 0\nv 5 2 0\nv 3 2 0\n" +
    "g left\nusemtl red\nf 1 2 3 4\ng right\nusemtl green\nf 5 6 7 8\n",
  "tiles.mtl": "newmtl red\nKd 1 0 0\nKs 0 0 0\nnewmtl green\nKd 0 1 0\nKs 0 0 0\n",
};

/** Serves a folder, and the page as /wavelist.html. An answer waits for what `delay` gives for its path. */
export async function serve(t, files, { headers = {}, delay } = {}) {
  const asked = [];
  const server = createServer(async (request, response) => {
    const path = decodeURIComponent(new URL(request.url, "http://loopback").pathname);
    asked.push(path);
    await delay?.(path);
    const file = path === "/wavelist.html" ? built("wavelist") : files(path);
    if (!existsSync(file) || !statSync(file).isFile()) return response.writeHead(404, headers).end();
    const type = path.endsWith(".html") ? "text/html" : "application/octet-stream";
    response.writeHead(200, { "content-type": type, ...headers }).end(readFileSync(file));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const stop = () => server.close().closeAllConnections();
  t.after(stop);
  return { origin: `http://127.0.0.1:${server.address().port}`, asked, stop };
}

/** Opens an address. The test fails if the console gets an error or a warning other than the `expected`. */
export async function visit(t, address, { size = [640, 480], expected = /^$/, from = browser, ...options } = {}) {
  const context = await from.newContext({ viewport: { width: size[0], height: size[1] + HEADER }, ...options });
  const [page, complaints] = [await context.newPage(), []];
  page.setDefaultTimeout(PATIENCE);
  page.on("console", (message) => ["error", "warning"].includes(message.type()) && complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(String(error)));
  // Playwright leaves out what the browser says of a worker, such as its WebGL errors.
  if (from.browserType().name() === "chromium") {
    const log = await context.newCDPSession(page);
    log.on("Log.entryAdded", ({ entry }) => entry.source === "worker" && complaints.push(entry.text));
    await log.send("Log.enable");
  }
  t.after(async () => {
    await context.close();
    assert.deepEqual(
      complaints.filter((complaint) => !expected.test(complaint) && !STALL.test(complaint)),
      [],
    );
  });
  await page.goto(address);
  return page;
}

export async function until(what, attempt) {
  for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; await sleep(30)) {
    const value = await attempt();
    if (value) return value;
  }
  assert.fail(`never ${what}`);
}

export const linkHas = (page, pattern) => until(`had ${pattern} in its address`, () => pattern.test(page.url()));

export const says = (page, pattern) => page.getByRole("alert").filter({ hasText: pattern }).waitFor();

export const click = (page, [x, y]) => page.mouse.click(x, y + HEADER);

export async function drag(page, [x, y], [across, down], button = "left") {
  await page.mouse.move(x, y + HEADER);
  await page.mouse.down({ button });
  await page.mouse.move(x + across, y + down + HEADER, { steps: 2 });
  await page.mouse.up({ button });
}

/** Drops files or folders as the system does. */
export async function drop(page, ...files) {
  if (isFirefox) return dropByScript(page, files);
  const session = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", {
      type,
      x: 200,
      y: 200,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
}

/** Firefox's driver cannot drop, so a script makes the event. The files of a folder are named by their paths. */
async function dropByScript(page, dropped) {
  const within = (path) =>
    statSync(path).isDirectory() ? readdirSync(path).flatMap((name) => within(join(path, name))) : [path];
  const files = dropped.flatMap((top) => within(top).map((path) => ({ path, name: relative(dirname(top), path) })));
  const input = await page.evaluateHandle(() =>
    document.body.appendChild(
      Object.assign(document.createElement("input"), { type: "file", multiple: true, hidden: true }),
    ),
  );
  await input.setInputFiles(files.map(({ path }) => path));
  const fire = (input, names) => {
    const dataTransfer = new DataTransfer();
    names.forEach((name, place) => dataTransfer.items.add(new File([input.files[place]], name)));
    input.remove();
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  };
  await input.evaluate(
    fire,
    files.map(({ name }) => name),
  );
}

export const save = (page) => downloaded(page, () => page.getByRole("button", { name: "Save as page" }).click());

/** Makes a zip of these files of a folder. */
export function zip(files, name, ...contents) {
  const env = { ...process.env, LC_ALL: "C.UTF-8" };
  execFileSync("cmake", ["-E", "tar", "cf", name, "--format=zip", ...contents], { cwd: files(), env });
  return files(name);
}

/** Gives these files to the dialog that an action opens. */
export async function answer(page, action, files) {
  if (!isFirefox) {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), action()]);
    return chooser.setFiles(files);
  }
  // Firefox's driver lets the system's dialog open, and cannot close it.
  await page.evaluate(() => {
    window.asking = undefined;
    for (const input of document.querySelectorAll("[type=file]")) {
      input.onclick = (event) => (event.preventDefault(), (window.asking = input.id));
    }
  });
  await action();
  await page.setInputFiles(`#${await until("asked for files", () => page.evaluate(() => window.asking))}`, files);
}

/** Picks files with a button. */
export const pick = (page, name, files) =>
  answer(page, () => page.getByRole("button", { name, exact: true }).click(), files);

/** The path of what an action downloads. */
export async function downloaded(page, action) {
  if (page.context().browser().browserType().name() !== "chromium") {
    // Firefox gives no id for a download from a blob, and Playwright then drops the event.
    await action();
    const name = await until("downloaded", () => {
      const names = readdirSync(DOWNLOADS());
      return names.length === 1 && !names[0].endsWith(".part") && statSync(DOWNLOADS(names[0])).size > 0 && names[0];
    });
    const path = folder({})(name);
    renameSync(DOWNLOADS(name), path);
    return path;
  }
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  const path = folder({})(download.suggestedFilename());
  await download.saveAs(path);
  return path;
}
