// A browser whose graphics fail, and programs other than the viewer.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { pathToFileURL } from "node:url";

import { PNG } from "pngjs";

import { launch } from "../tools/chromium.js";
import { TOLERANCE, difference, run, showsLike } from "./pictures.js";
import { PAGE, built, folder, linkHas, media, notInFirefox, says, until, visit } from "./support.js";

const example = (name) => pathToFileURL(built(name)).href;

test(
  "without WebGL2 the viewer and an example say so",
  notInFirefox("takes no flag that turns WebGL off"),
  async (t) => {
    const from = await launch("--disable-gpu", "--disable-software-rasterizer");
    const page = await visit(t, PAGE, { from });
    t.after(() => from.close());
    await says(page, /WebGL2/);
    await page.goto(example("gears"));
    await says(page, /WebGL2/);
  },
);

test("a lost context comes back with the model and the view", notInFirefox("cannot reset the graphics"), async (t) => {
  const page = await visit(t, `${PAGE}#file=crate.obj`, { expected: /CONTEXT_LOST_WEBGL/ });
  await showsLike(page, media("crate.obj"));
  await page.keyboard.press("3");
  await linkHas(page, /azimuth=90/);
  const first = await page.locator("canvas").elementHandle();
  const session = await page.context().browser().newBrowserCDPSession();
  session.send("Browser.crashGpuProcess").catch(() => {});
  await first.waitForElementState("hidden");
  await showsLike(page, media("crate.obj"), "--azimuth=90", "--elevation=0");
});

for (const [name, args, milliseconds] of [
  ["gears", [], 20_000 / 12],
  ["model", [media("dragon.obj")], 0],
]) {
  test(`the ${name} example draws as it does natively, and moves`, async (t) => {
    const path = folder({})("native.png");
    run(`examples/${name}`, ...args, path);
    const expected = PNG.sync.read(readFileSync(path));
    const page = await visit(t, "about:blank");
    await page.addInitScript(() => {
      window.time = 0;
      performance.now = () => window.time;
    });
    await page.goto(example(name));
    const differs = async () => difference(PNG.sync.read(await page.locator("canvas").screenshot()), expected, [0, 1]);
    await page.locator("canvas").waitFor();
    await page.evaluate((time) => (window.time = time), milliseconds);
    await until("matched", async () => (await differs()) < TOLERANCE);
    await page.evaluate(() => (window.time += 1000));
    await until("moved", async () => (await differs()) > 4 * TOLERANCE);
    await page.keyboard.press("Escape");
    await says(page, /has ended/);
    assert.equal(await page.locator("canvas").count(), 0);
  });
}

test("the rarer parts of OpenGL draw as they do natively, and a click picks, reads depth and draws in front", async (t) => {
  const path = folder({})("native.png");
  run("examples/sampler", path);
  const page = await visit(t, example("sampler"));
  const shot = async () => PNG.sync.read(await page.locator("canvas").screenshot());
  await until("matched", async () => difference(await shot(), PNG.sync.read(readFileSync(path)), [0, 1]) < TOLERANCE);
  const [first, click] = [await shot(), () => page.locator("canvas").click({ position: { x: 64, y: 180 } })];
  const [line] = await Promise.all([page.waitForEvent("console", (it) => it.type() === "log"), click()]);
  const [, hit, stored] = /^tile 4 at a depth of (.*); the depth buffer has (.*)$/.exec(line.text());
  assert.ok(hit < 0.45 && Math.abs(hit - stored) < 0.03, line.text());
  await until("drew a frame", async () => difference(await shot(), first, [0, 1]) > 2 * TOLERANCE);
  await click();
  await until("took it away", async () => (await shot()).data.equals(first.data));
});

const pictureOf = async (canvas) => PNG.sync.read(await canvas.screenshot());
/** How many pixels have far more of one channel than of the others. */
const countOf = ({ data }, channel) =>
  data.filter(
    (value, at) =>
      at % 4 === channel && [1, 2].every((step) => value > 60 + data[at - channel + ((channel + step) % 3)]),
  ).length;

async function choose(canvas, ...places) {
  await canvas.click({ button: "right", position: { x: 10, y: 50 } });
  for (const [x, row] of places) await canvas.click({ position: { x, y: 41 + 20 * row } });
}

test("sub-windows and menus work in a canvas, and a further window is another", async (t) => {
  const page = await visit(t, example("windows"), { expected: /CONTEXT_LOST_WEBGL/ });
  const [first, further] = [0, 1].map((index) => page.locator("canvas").nth(index));
  await until("drew", async () => countOf(await pictureOf(first), 1) > 5000);
  await first.click({ button: "right", position: { x: 50, y: 50 } });
  await first.click({ position: { x: 70, y: 80 } });
  await until("drew another", async () => countOf(await pictureOf(further), 1) > 2000);
  await choose(further, [30, 1], [150, 2]);
  await until("turned red", async () => countOf(await pictureOf(first), 0) > 5000);
  await first.hover({ position: { x: 50, y: 50 } });
  await until("had its cursor", () => first.evaluate((canvas) => canvas.style.cursor === "ew-resize"));
  assert.equal(await page.title(), "Windows");
  await choose(further, [30, 3]);
  await further.waitFor({ state: "detached" });
});

test("the GLM viewer obeys its menu and keys, and outlasts having nowhere to write", async (t) => {
  const canvas = (await visit(t, example("smooth"))).locator("canvas");
  await until("drew", async () => countOf(await pictureOf(canvas), 0) > 500);
  await choose(canvas, [30, 8]);
  await until("drew a box", async () => countOf(await pictureOf(canvas), 1) > 500);
  for (const key of ["W", "n", "p"]) {
    const last = await pictureOf(canvas);
    await canvas.press(key);
    await until(`obeyed ${key}`, async () => !(await pictureOf(canvas)).data.equals(last.data));
  }
});
