// The viewer's own controls, by mouse and by touch, with no keyboard.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import test from "node:test";

import { PNG } from "pngjs";

import {
  TOLERANCE,
  difference,
  flagsOf,
  native,
  patch,
  picture,
  pixel,
  showing,
  showsItsAddress,
  showsLike,
} from "./pictures.js";
import {
  HEADER,
  PAGE,
  TILES,
  click,
  downloaded,
  drag,
  drop,
  folder,
  linkHas,
  media,
  serve,
  until,
  visit,
} from "./support.js";

const DRAGON = media("dragon.obj");
const size = [800, 600];

/** A button of the toolbar, when the model's part of the canvas ends at this corner. */
function button(name, [right, bottom] = size) {
  return [right - { Compare: 269, Measure: 201, Display: 139, Inspect: 82, More: 30 }[name], bottom - 20];
}

const isPanel = (image, [x, y]) => pixel(image, x, y)[2] < 45;

/** Opens a menu or a panel, and waits until it covers a place. */
async function unfold(page, control, place) {
  const before = String(pixel(await picture(page), ...place));
  await click(page, control);
  await showing(page, `something at ${place}`, (now) => String(pixel(now, ...place)) !== before);
}

async function choose(page, control, item) {
  await unfold(page, control, item);
  await click(page, item);
}

/** The card in the top left corner grows by a row for each fact. */
const cardHeight = (image) => Array.from({ length: 280 }).findIndex((_, y) => !isPanel(image, [14, 14 + y]));

async function tiles(t) {
  const [files, page] = [folder(TILES), await visit(t, PAGE, { size })];
  await drop(page, files("tiles.obj"), files("tiles.mtl"));
  return { page, first: await showsLike(page, files("tiles.obj")), path: files("tiles.obj") };
}

test("clicks compare, set the crease, show the difference and download a screenshot", async (t) => {
  const page = await visit(t, PAGE, { size });
  await showsLike(page, DRAGON);
  await click(page, button("Compare"));
  await showsLike(page, DRAGON, "--shading=compare");
  await drag(page, [374, 580], [-20, 0]);
  await linkHas(page, /crease=[12]\d&/);
  await choose(page, [230, 580], [230, 525]);
  await linkHas(page, /layout=difference/);
  await showsItsAddress(page, DRAGON);

  const saved = await downloaded(page, () => choose(page, button("More"), [770, 489]));
  assert.equal(basename(saved), "dragon-view.png");
  assert.ok(
    difference(PNG.sync.read(readFileSync(saved)), native([DRAGON, ...flagsOf(page)], size), [0, 1]) < TOLERANCE,
  );
});

test("clicks inspect a point and measure to another", async (t) => {
  const { page, first } = await tiles(t);
  const [red, green] = [0, 1].map((channel) => patch(first, channel).at);
  await click(page, button("Measure"));
  await click(page, red);
  const picked = await showing(page, "a card", (now) => cardHeight(now) > 100);
  await click(page, green);
  await showing(page, "a distance", (now) => cardHeight(now) > cardHeight(picked) + 20);
});

test("clicks hide a part, show it alone and cut a section", async (t) => {
  const { page, path } = await tiles(t);
  const hasTiles = (...wanted) =>
    showing(page, `tiles ${wanted}`, (now) => wanted.every((has, hue) => patch(now, hue).area > 500 === has));
  await unfold(page, button("Inspect"), [535, 5]);
  await click(page, [566, 274]);
  await hasTiles(false, true);
  await click(page, [760, 274]);
  await hasTiles(true, false);
  await click(page, [760, 274]);
  await hasTiles(false, true);
  await unfold(page, button("Display", [530, 600]), [700, 100]);
  await choose(page, [700, 100], [700, 150]);
  await linkHas(page, /section=x=0.5&hide=left/);
  await hasTiles(false, false);
  await drag(page, [673, 125], [22, 0]);
  await linkHas(page, /section=x=0.[78]/);
  await click(page, button("Display", [530, 600]));
  await showsItsAddress(page, path);
});

test("on a phone, fingers orbit, pan, pinch and reach the panels", async (t) => {
  const phone = [360, 640];
  const page = await visit(t, PAGE, { size: phone, deviceScaleFactor: 2, hasTouch: true, isMobile: true });
  await showsLike(page, DRAGON);
  assert.deepEqual(await page.locator("canvas").evaluate(({ width, height }) => [width, height]), [720, 1280]);
  for (const control of await page.locator("header :is(button, select)").all()) {
    const { x, width, height } = await control.boundingBox();
    assert.ok(x >= 0 && x + width <= 360 && Math.min(width, height) >= 32);
  }
  const session = await page.context().newCDPSession(page);
  const swipe = async (...fingers) => {
    const at = (share) =>
      fingers.map(([x, y, across, down], id) => ({ id, x: x + share * across, y: y + share * down }));
    for (const share of [0, 0.5, 1]) {
      await session.send("Input.dispatchTouchEvent", {
        type: share ? "touchMove" : "touchStart",
        touchPoints: at(share),
      });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  const setting = (name) => parseFloat(new URLSearchParams(new URL(page.url()).hash).get(name));
  await swipe([180, 300, 80, 0]);
  // The address may show the middle of a gesture for a while, so each wait is for its end.
  await until("orbited by 32 degrees", () => setting("azimuth") === 3);
  await swipe([120, 300, 40, 0], [220, 300, 40, 0]);
  // Each finger's move is a slight pinch too. The address shows the last of them once it shows a later key.
  for (const pattern of [/bounds/, /^(?!.*bounds)/]) {
    await page.keyboard.press("b");
    await linkHas(page, pattern);
  }
  assert.ok(setting("pan") < -0.1);
  const distance = setting("distance");
  await swipe([150, 300, -30, 0], [210, 300, 30, 0]);
  await until("came twice as near", () => Math.abs(setting("distance") / distance - 0.5) < 0.05);
  assert.equal(setting("azimuth"), 3);
  assert.equal(await page.evaluate(() => visualViewport.scale), 1);
  await showsItsAddress(page, DRAGON);

  const tap = ([x, y]) => page.touchscreen.tap(x, y + HEADER);
  await tap(button("Display", phone));
  await showing(page, "a panel across the top", (now) => isPanel(now, [4, 4]) && isPanel(now, [715, 500]));
  await tap([50, 22]);
  await linkHas(page, /wireframe/);
});

test("keys fly, copy the view and open a file, and the menu saves an animation", async (t) => {
  const permissions = ["clipboard-read", "clipboard-write"];
  const [files, { origin }] = [folder(TILES), await serve(t, folder({}))];
  const page = await visit(t, `${origin}/wavelist.html#file=ball.obj&sweep=light&turntable=3`, { size, permissions });
  await showing(page, "the ball", (now) => pixel(now, 400, 300)[0] > 100);
  const saved = await downloaded(page, () => choose(page, button("More"), [740, 461]));
  assert.equal(basename(saved), "ball-view.gif");
  assert.match(String(execFileSync("identify", [saved])), /^(.* GIF 800x600 .*\n){3}$/);

  for (const key of ["Space", "f", "w", "y"]) await page.keyboard.press(key);
  const flags = await until("copied", () => page.evaluate(() => navigator.clipboard.readText()));
  assert.match(flags, /--fly --camera-position=/);
  await showsLike(page, media("ball.obj"), ...flags.split(" "));

  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.keyboard.press("Control+o")]);
  await chooser.setFiles([files("tiles.obj"), files("tiles.mtl")]);
  await linkHas(page, /local=tiles/);
});

test("the browser keeps its shortcuts", async (t) => {
  const page = await visit(t, PAGE);
  await showsLike(page, DRAGON);
  await page.evaluate(() => {
    window.taken = [];
    for (const type of ["keydown", "wheel"]) {
      addEventListener(type, (event) => event.defaultPrevented && window.taken.push(event.key ?? type));
    }
  });
  await page.mouse.move(300, 300);
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, 100);
  await page.keyboard.up("Control");
  for (const key of "Control+w Control+l Control+c Meta+g Alt+ArrowLeft F5 F11 F12 Escape q b Tab".split(" ")) {
    await page.keyboard.press(key);
  }
  await linkHas(page, /#file=dragon.obj&bounds$/);
  assert.deepEqual(await page.evaluate(() => window.taken), ["q", "b"]);
});

test("the toolbar follows a resize", async (t) => {
  const page = await visit(t, PAGE, { size: [320, 300] });
  await showsLike(page, DRAGON);
  await page.setViewportSize({ width: size[0], height: size[1] + HEADER });
  await showing(page, "the toolbar in its corner", (now) => isPanel(now, [500, 570]) && pixel(now, 798, 570)[2] > 50);
});
