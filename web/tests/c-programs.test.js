// Our C programs in a page, in Chromium and in Firefox.

import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import test from "node:test";

import { buildNative, buildPage, open, runNative, source } from "./c-support.js";
import { TOLERANCE, difference } from "./pictures.js";
import { browser, downloaded, folder, root, says, startFirefox, until } from "./support.js";

const [RED, GREEN, BLUE] = [0, 1, 2].map((lit) => [0, 1, 2].map((channel) => (channel === lit ? 255 : 0)));

const SHADING = "capi/examples/shading.c";
const VIEWER = ["capi/examples/viewer/c/main.c", "capi/examples/viewer/c/draw.c", source("stopped_clock.c")];
const STOPPED = "-DglutGet=stopped_clock";
const MODELS = ["--embed", "media/ball.obj", "media/dragon.obj", "media/dragon.mtl"];

const shading = { page: buildPage(root, SHADING, ...MODELS), native: buildNative(SHADING) };
const viewer = { page: buildPage(root, ...VIEWER, ...MODELS, "--", STOPPED), native: buildNative(...VIEWER, STOPPED) };
const old = buildPage(root, source("old/main.c"), source("old/other.c"), "--", "-lglut", "-lm");
const files = folder({ "work/data/note.txt": "found", "beside.txt": "beside" });
const session = buildPage(files("work"), source("session.cpp"), "--embed", "data", "../beside.txt", "--arg", "usual");

/** Waits until both show the same, which is not what they showed before. */
function agree(program, screen, before) {
  return until("drew as the native program does", async () => {
    const now = await program.picture();
    const isNew = !before || difference(now, before, [0, 1]) > 4 * TOLERANCE;
    return isNew && difference(now, screen.picture(now), [0, 1]) < TOLERANCE && now;
  });
}

const black = (width, height) => ({ width, height, data: Buffer.alloc(4 * width * height) });

for (const [name, from] of Object.entries({ Chromium: browser, Firefox: await startFirefox() })) {
  test(`${name}: the GLM viewer draws as it does natively, and ends on Escape`, async (t) => {
    const program = await open(t, viewer.page, { from, query: "?arg=Media%5CDRAGON.obj" });
    await agree(program, await runNative(t, viewer.native, "Viewer", "media/dragon.obj"), black(400, 300));
    await program.page.keyboard.press("Escape");
    await says(program.page, /The program has ended\./);
  });

  test(`${name}: sub-windows follow a drag, a menu and keys as they do natively`, async (t) => {
    const program = await open(t, shading.page, { from, query: "?arg=media/ball.obj" });
    const screen = await runNative(t, shading.native, "Flat", "media/ball.obj");
    let last = await agree(program, screen, black(640, 320));
    const [{ mouse, keyboard }, { x, y }] = [program.page, await program.box()];

    await mouse.move(x + 100, y + 100);
    await mouse.down();
    await mouse.move(x + 140, y + 150);
    await mouse.up();
    screen.xdotool("mousemove 100 100 mousedown 1 mousemove 140 150 mouseup 1");
    last = await agree(program, screen, last);

    await mouse.click(x + 400, y + 100, { button: "right" });
    screen.xdotool("mousemove 400 100 click 3");
    last = await agree(program, screen, last);
    await mouse.click(x + 430, y + 110);
    screen.xdotool("mousemove 430 110 click 1");
    await agree(program, screen, last);

    await keyboard.press("s");
    const button = program.page.getByRole("button", { name: "Download smooth.obj" });
    assert.match(readFileSync(await downloaded(program.page, () => button.click()), "utf8"), /^vn [^]*^f \d+\/\//m);
    await keyboard.press("Escape");
    await says(program.page, /The program has ended\./);
  });

  test(`${name}: old C runs, with calls and callbacks of the wrong signatures`, async (t) => {
    const program = await open(t, old, { from });
    await program.shows(RED);
    await program.prints("timer");
    const start = ["early", "announced 1", "mixed 21.5, start 7", "doubled 42", "jumped", "reshape 300 300", "timer"];
    assert.deepEqual(program.lines, start);
    await program.page.keyboard.press("K");
    await program.prints("key K, press 1, local 42");
    await program.shows(GREEN);
  });

  test(`${name}: files, arguments and the panel serve a C++ program`, async (t) => {
    const program = await open(t, session, {
      from,
      query: "?arg=one&tracker=1&arg=t%C3%BC+o",
      expected: /system cannot/,
    });
    const { page, prints } = program;
    await program.shows(RED);
    const start = [
      "argument one",
      "argument tü o",
      "note found, beside, found, <b>text</b>",
      "caught",
      "reshape 200 150",
    ];
    assert.deepEqual(program.lines, start);
    assert.ok(await page.locator("#printed").isHidden());
    await page.getByRole("button", { name: "Output" }).click();
    await page.getByText("note found, beside, found, <b>text</b>").waitFor();

    await page.keyboard.press("n");
    await page.getByText("Number?").waitFor();
    await page.keyboard.type("21\n");
    await prints("Number? twice 42");
    await page.keyboard.press("w");
    const button = page.getByRole("button", { name: "Download scores.txt" });
    assert.equal(readFileSync(await downloaded(page, () => button.click()), "utf8"), "score 12");
    await page.keyboard.press("m");
    await says(page, /did not find data\/absent\.txt/);
    await page.keyboard.press("p");
    await page.getByText("system cannot work in a page").waitFor();
    await page.keyboard.press("q");
    await says(page, /ended with status 3/);
  });

  test(`${name}: timers, idling, further windows, reshaping and the full screen work`, async (t) => {
    const program = await open(t, session, { from, expected: /CONTEXT_LOST_WEBGL|WebGL context was lost/ });
    const { page, prints, shows } = program;
    await prints("argument usual");
    await shows(RED);
    await page.keyboard.press("t");
    await prints("timer 9");
    await page.keyboard.press("F1");
    await prints("special 1");

    await page.evaluate(() => {
      const { log } = console;
      let frames = 0;
      (function count() {
        frames++;
        requestAnimationFrame(count);
      })();
      console.log = (line) => {
        if (line === "idling") frames = 0;
        if (line === "idled") window.idleFrames = frames;
        log(line);
      };
    });
    await page.keyboard.press("i");
    await prints("idled");
    const frames = await page.evaluate(() => window.idleFrames);
    assert.ok(Math.abs(frames - 30) <= 2, `30 calls took ${frames} frames`);

    await page.keyboard.press("2");
    await shows(BLUE, 1);
    await page.getByText("Second").waitFor();
    await page.keyboard.press("d");
    await page.getByText("Second").waitFor({ state: "detached" });
    await page.keyboard.press("r");
    await prints("reshape 350 120");
    const corner = await page.getByTitle("Drag to resize").boundingBox();
    await page.mouse.move(corner.x + 5, corner.y + 5);
    await page.mouse.down();
    await page.mouse.move(corner.x + 30, corner.y + 35);
    await page.mouse.up();
    await prints("reshape 400 150");

    await page.keyboard.press("f");
    await until("filled the page", async () => (await program.box()).width >= 800);
    await shows(RED);
    await page.keyboard.press("r");
    await until("shrunk again", async () => (await program.box()).width === 350);
    await page.keyboard.press("s");
    await shows(GREEN);
  });

  test(`${name}: a crash says what it was`, async (t) => {
    const cases = { a: /Assertion failed: number == 1, at: session\.cpp/, c: /crashed/, x: /exception was thrown/ };
    for (const [key, message] of Object.entries(cases)) {
      const program = await open(t, session, { from, expected: /./ });
      await program.shows(RED);
      await program.page.keyboard.press(key);
      await says(program.page, message);
      if (key === "c") await says(program.page, /did not find lost\.txt/);
    }
  });

  test(`${name}: without suspension the loop still runs, and main's locals stay alive`, async (t) => {
    const program = await open(t, session, { from, prepare: () => delete WebAssembly.Suspending });
    await program.shows(RED);
    program.page.once("dialog", (dialog) => dialog.accept("4"));
    for (const [key, line] of Object.entries({ i: "idled", t: "timer 9", n: "Number? twice 8", l: "local alive" })) {
      await program.page.keyboard.press(key);
      await program.prints(line);
    }
    assert.ok(!program.lines.includes("destroyed"));
  });
}

test("a finger is the mouse, and a long press the right button, on a scaled screen", async (t) => {
  const program = await open(t, session, { size: [360, 600], deviceScaleFactor: 3, hasTouch: true, isMobile: true });
  await program.prints("reshape 200 150");
  const [{ x, y }, input] = [await program.box(), await program.page.context().newCDPSession(program.page)];
  await program.page.touchscreen.tap(x + 20, y + 30);
  await program.prints("button 0 1 at 20 30");
  await input.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: x + 70, y: y + 80 }] });
  await program.prints("button 2 0 at 70 80");
  await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await program.prints("button 2 1 at 70 80");
});

test("a model that is missing is named", async (t) => {
  const { page } = await open(t, shading.page, { query: "?arg=media/absent.obj", expected: /glmReadOBJ/ });
  await says(page, /did not find media\/absent\.obj/);
  await says(page, /ended with status 1/);
});

test("a GLM viewer is under 1 MB without its data", () => {
  const { size } = statSync(buildPage(root, SHADING));
  assert.ok(size < 1e6, `${size} bytes`);
});
