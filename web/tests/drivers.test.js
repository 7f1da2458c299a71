// What depends on the browser's driver and screen.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { pathToFileURL } from "node:url";

import { PNG } from "pngjs";

import { launch } from "../tools/chromium.js";
import { TOLERANCE, difference, run, showsLike } from "./pictures.js";
import { PAGE, built, folder, media, until, visit } from "./support.js";

const SAMPLER = pathToFileURL(built("sampler")).href;

/** SwiftShader lacks the extension. This pretends to have it, and keeps the indices that are uploaded. */
function offerProvokingVertex() {
  const [FIRST, LAST, PROVOKING_VERTEX, NAME] = [0x8e4d, 0x8e4e, 0x8e4f, "WEBGL_provoking_vertex"];
  const context = WebGL2RenderingContext.prototype;
  const { getExtension, getSupportedExtensions, getParameter, bufferData } = context;
  const extension = { FIRST_VERTEX_CONVENTION_WEBGL: FIRST, provokingVertexWEBGL: (mode) => (window.provoking = mode) };
  window.provoking = LAST;
  context.getExtension = function (name) {
    return name === NAME ? extension : getExtension.call(this, name);
  };
  context.getSupportedExtensions = function () {
    return [...getSupportedExtensions.call(this), NAME];
  };
  context.getParameter = function (name) {
    return name === PROVOKING_VERTEX ? window.provoking : getParameter.call(this, name);
  };
  context.bufferData = function (target, bytes, usage) {
    if (target === this.ELEMENT_ARRAY_BUFFER) (window.indices ??= []).push([...new Uint32Array(bytes.slice().buffer)]);
    bufferData.call(this, target, bytes, usage);
  };
}

test("the first vertex provokes where a browser offers that, and triangles start with their last corner", async (t) => {
  const path = folder({})("native.png");
  run("examples/sampler", path);
  const page = await visit(t, "about:blank");
  await page.addInitScript(offerProvokingVertex);
  await page.goto(SAMPLER);
  const shot = async () => PNG.sync.read(await page.locator("canvas").screenshot());
  await until("matched", async () => difference(await shot(), PNG.sync.read(readFileSync(path)), [0, 1]) < TOLERANCE);
  const { provoking, indices } = await page.evaluate(() => ({ provoking: window.provoking, indices: window.indices }));
  assert.equal(provoking, 0x8e4d);
  // Both halves of a quad take their flat colour from its fourth vertex.
  assert.ok(indices.map(String).includes("3,0,1,3,1,2"));
});

test("the page peels no more layers of glass than the model has", async (t) => {
  const page = await visit(t, `${PAGE}#file=car.obj&azimuth=90&elevation=0`);
  await showsLike(page, media("car.obj"), "--azimuth=90", "--elevation=0");
  const worker = page.workers().at(-1);
  await worker.evaluate(() => {
    const { clear } = WebGL2RenderingContext.prototype;
    self.layers = new Set();
    WebGL2RenderingContext.prototype.clear = function (buffers) {
      const drawn = this.getParameter(this.DRAW_FRAMEBUFFER_BINDING);
      if (drawn && buffers === this.DEPTH_BUFFER_BIT) self.layers.add(drawn);
      clear.call(this, buffers);
    };
  });
  await page.keyboard.press("1");
  await showsLike(page, media("car.obj"), "--azimuth=0", "--elevation=0");
  const layers = await worker.evaluate(() => self.layers.size);
  t.diagnostic(`${layers} layers`);
  assert.ok(layers >= 2 && layers <= 6, `${layers} layers`);
});

test("at a scale of 1.5 a canvas has just the pixels that it covers", async (t) => {
  const from = await launch("--force-device-scale-factor=1.5");
  const page = await visit(t, SAMPLER, { from, viewport: null });
  t.after(() => from.close());
  const canvas = page.locator("canvas");
  for (const pixels of [400, 401, 402]) {
    await canvas.evaluate((canvas, width) => (canvas.style.width = `${width}px`), pixels / 1.5);
    await until(`had ${pixels} pixels`, async () => (await canvas.evaluate((canvas) => canvas.width)) === pixels);
  }
});
