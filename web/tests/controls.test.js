// The viewer's own controls, by mouse and by touch, with no keyboard.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import test from "node:test";

import { PNG } from "pngjs";

import { launchWith } from "../tools/chromium.js";
import {
  TOLERANCE,
  difference,
  flagsOf,
  native,
  patch,
  picture,
  pixel,
  run,
  showing,
  showsItsAddress,
  showsLike,
} from "./pictures.js";
import { startScreen } from "./screen.js";
import {
  HEADER,
  PAGE,
  TILES,
  answer,
  click,
  downloaded,
  drag,
  drop,
  firefoxScreen,
  folder,
  isFirefox,
  linkHas,
  media,
  notInFirefox,
  serve,
  until,
  visit,
} from "./support.js";

const DRAGON = media("dragon.obj");
const size = [800, 600];
const ZOOM_PER_NOTCH = 1.15;

/** A button of the toolbar, in a canvas of this size. */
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
  await drag(page, [378, 580], [-16, 0]);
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
  await unfold(page, button("Display"), [700, 125]);
  await choose(page, [700, 125], [700, 177]);
  await linkHas(page, /section=x=0.5&hide=left/);
  await hasTiles(false, false);
  await drag(page, [673, 151], [22, 0]);
  await linkHas(page, /section=x=0.[78]/);
  await click(page, button("Display"));
  await showsItsAddress(page, path);
});

test("a reload keeps three panes, also put aside, and a spin that was stopped stays so", async (t) => {
  const page = await visit(t, `${PAGE}#file=ball.obj&panes=flat,gouraud,phong&turntable=60`, { size });
  await page.locator("canvas:focus").waitFor();
  await page.keyboard.press("Space");
  await page.keyboard.press("c");
  await linkHas(page, /^(?!.*turntable).*no-compare/);
  await page.reload();
  await page.locator("canvas:focus").waitFor();
  await showsItsAddress(page, media("ball.obj"));
  await page.keyboard.press("c");
  await linkHas(page, /^(?!.*(no-compare|turntable)).*panes=flat,gouraud,smooth/);
  await showsItsAddress(page, media("ball.obj"));
});

test("the lesson is stepped through, and a reload keeps its step", async (t) => {
  const page = await visit(t, `${PAGE}#lesson=1`, { size });
  await linkHas(page, /panes=flat,gouraud,smooth.*show-outline&lesson=1/);
  await showing(page, "the lesson's panel", (now) => isPanel(now, [535, 5]));
  await click(page, [620, 24]);
  await linkHas(page, /show-normals&lesson=2/);
  await page.reload();
  await page.locator("canvas:focus").waitFor();
  await showing(page, "the lesson's panel again", (now) => isPanel(now, [535, 5]) && !isPanel(now, [5, 300]));
  await linkHas(page, /show-normals&lesson=2/);
  await page.keyboard.press("Escape");
  await showsLike(page, DRAGON);
});

test("a reduced copy is shown beside the model, and downloaded", async (t) => {
  const page = await visit(t, `${PAGE}#file=ball.obj&reduce=0.5`, { size });
  await showsLike(page, media("ball.obj"), "--reduce=0.5");
  await unfold(page, button("Inspect"), [535, 5]);
  await click(page, [726, 42]);
  await showing(page, "the buttons that save", (now) => !isPanel(now, [SAVE_STL[0] - 16, SAVE_STL[1]]));
  const saved = await downloaded(page, () => click(page, SAVE_STL));
  assert.deepEqual([basename(saved), readFileSync(saved).readUInt32LE(80)], ["ball-reduced.stl", 84]);
});

const SAVE_STL = [614, 277];

test("a GLB opens, and an STL has Z up unless a link holds a view without an axis", async (t) => {
  const files = folder({});
  for (const name of ["crate.glb", "car.stl"])
    run("wavelist", "convert", media(name.replace(/...$/, "obj")), files(name));
  const { origin } = await serve(t, files);
  const open = (rest) => visit(t, `${origin}/wavelist.html?model=${rest}`);
  await showsLike(await open("crate.glb"), files("crate.glb"));
  const upright = await open("car.stl");
  await showsLike(upright, files("car.stl"), "--up=z");
  await linkHas(upright, /up=z/);
  await showsLike(await open("car.stl#azimuth=10"), files("car.stl"), "--up=y", "--azimuth=10");
});

test("on a phone, fingers orbit, pan, pinch and reach the panels", notInFirefox("imitates no phone"), async (t) => {
  const phone = [360, 640];
  const page = await visit(t, PAGE, { size: phone, deviceScaleFactor: 2, hasTouch: true, isMobile: true });
  await showsLike(page, DRAGON);
  assert.deepEqual(await page.locator("canvas").evaluate(({ width, height }) => [width, height]), [720, 1280]);
  for (const control of await page.locator("header :is(button, select):visible").all()) {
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

  await answer(page, () => page.keyboard.press("Control+o"), [files("tiles.obj"), files("tiles.mtl")]);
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

test("a screenshot keeps the dots in its model's name", async (t) => {
  const files = folder({ "part.v2.obj": TILES["tiles.obj"], "tiles.mtl": TILES["tiles.mtl"] });
  const page = await visit(t, PAGE, { size });
  await drop(page, files("part.v2.obj"), files("tiles.mtl"));
  await showsLike(page, files("part.v2.obj"));
  assert.equal(basename(await downloaded(page, () => choose(page, button("More"), [770, 489]))), "part.v2-view.png");
});

/** Opens the Display panel of a comparison, and clicks in the field for the first pane's label. */
async function editLabel(t, options) {
  const page = await visit(t, `${PAGE}#file=crate.obj&shading=compare`, { size, ...options });
  await showsLike(page, media("crate.obj"), "--shading=compare");
  await unfold(page, button("Display"), [700, 125]);
  await click(page, LABEL_FIELD);
  await page.locator("input[aria-label=Text]:focus").waitFor({ state: "attached" });
  const hasLabel = (text) =>
    until(`had the label ${text}`, () => flagsOf(page).some((flag) => flag === `--labels=${text}`));
  return { page, hasLabel };
}

const LABEL_FIELD = [700, 411];

test("a text field selects all, copies and pastes, and then gives the keys back", async (t) => {
  const { page, hasLabel } = await editLabel(t);
  for (const key of "x Control+a w b Control+a Control+c End 1".split(" ")) await page.keyboard.press(key);
  await hasLabel("wb1");
  await page.keyboard.press("Control+v");
  await hasLabel("wb1wb");
  await page.keyboard.press("Backspace");
  await hasLabel("wb1w");
  await page.keyboard.press("Enter");
  await page.locator("canvas:focus").waitFor();
  await page.keyboard.press("g");
  await linkHas(page, /right=smooth&labels=wb1w&grid$/);
});

test("a text field takes an input method, and text with no keys", notInFirefox("has no input method"), async (t) => {
  const { page, hasLabel } = await editLabel(t);
  const session = await page.context().newCDPSession(page);
  for (const text of ["n", "ni"]) {
    await session.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
    await hasLabel(text);
  }
  await page.keyboard.insertText("你");
  await hasLabel("你");
  await page.keyboard.insertText("好 a");
  await hasLabel("你好 a");
});

test("a finger that scrolls a panel moves no slider", notInFirefox("imitates no phone"), async (t) => {
  const page = await visit(t, `${PAGE}#file=crate.obj&shading=compare`, { size, hasTouch: true });
  await showsLike(page, media("crate.obj"), "--shading=compare");
  await unfold(page, button("Display"), [700, 125]);
  const session = await page.context().newCDPSession(page);
  const swipe = async ([x, y], [across, down]) => {
    for (const share of [0, 0.5, 1]) {
      const touchPoints = [{ x: x + share * across, y: y + HEADER + share * down }];
      await session.send("Input.dispatchTouchEvent", { type: share ? "touchMove" : "touchStart", touchPoints });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  const slider = [662, 203];
  await swipe(slider, [30, 0]);
  await linkHas(page, /crease=1[1-4]\d&/);
  await page.keyboard.press("b");
  await linkHas(page, /bounds/);
  const [address, before] = [page.url(), await picture(page)];
  await swipe([slider[0] - 20, slider[1]], [4, -60]);
  await showing(page, "the panel scrolled", (now) => difference(now, before, [0.1, 0.5]) > 0.02);
  await page.keyboard.press("g");
  await linkHas(page, /grid/);
  assert.equal(page.url().replace("&grid", ""), address);
});

// The drivers' wheel counts in pixels, and a real one need not. So this has a window, and the X server's wheel.
test("a notch of the wheel zooms as on the desktop", async (t) => {
  const screen = firefoxScreen ?? (await startScreen());
  const from = isFirefox ? undefined : await launchWith({ headless: false, env: screen.env });
  const page = await visit(t, `${PAGE}#file=crate.obj&distance=8`, { from });
  t.after(() => from?.close().finally(screen.stop));
  await page.getByRole("heading", { name: "crate.obj" }).waitFor();
  const hasZoomed = (notches) =>
    until(`zoomed by ${notches} notches`, () => {
      const distance = new URLSearchParams(new URL(page.url()).hash).get("distance");
      return Math.abs(distance / (8 * ZOOM_PER_NOTCH ** notches) - 1) < 0.005;
    });
  screen.xdotool("mousemove 300 400 click --repeat 3 5 mousemove 1270 1020");
  await hasZoomed(3);
  await page.mouse.move(300, 300);
  await page.mouse.wheel(0, -240);
  await hasZoomed(1);
});
