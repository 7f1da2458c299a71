// What the page shows, and the desktop program's pictures to compare it with.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { PNG } from "pngjs";

import { HEADER, firefoxScreen, isFirefox, root, until } from "./support.js";

export const target = process.env.CARGO_TARGET_DIR ?? join(root, "target");

export const run = (program, ...args) => execFileSync(join(target, "debug", program), args, { stdio: "pipe" });

/** What the desktop program draws. */
export function native(args, [width, height] = [640, 480]) {
  return PNG.sync.read(run("wavelist", ...args, `--resolution=${width}x${height}`, "--output=-"));
}

/** The flags that mean what the page's address does. */
export function flagsOf(page) {
  const pairs = [...new URLSearchParams(new URL(page.url()).hash.slice(1))];
  return pairs
    .filter(([name]) => !["file", "local", "second"].includes(name))
    .map(([name, value]) => `--${name}${value && "="}${value}`);
}

export async function picture(page, top = HEADER) {
  const { width, height } = page.viewportSize();
  // Firefox's own screenshot stalls for ten seconds whenever a canvas's worker is waiting for the page.
  if (isFirefox) {
    const [x, y] = await page.evaluate(() => [window.mozInnerScreenX, window.mozInnerScreenY]);
    return firefoxScreen.picture({ x, y: y + top, width, height: height - top });
  }
  return PNG.sync.read(await page.screenshot({ clip: { x: 0, y: top, width, height: height - top } }));
}

export const pixel = ({ data, width }, x, y) => [...data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)];

/**
 * The share of pixels that differ clearly, between two heights and left of a place: where no label is.
 * Two drivers place their samples differently, so on an edge a pixel may be any blend of those round it.
 */
export function difference(one, other, [from, to] = [0.14, 0.74], right = 1) {
  assert.deepEqual([one.width, one.height], [other.width, other.height]);
  const [first, end] = [from, to].map((share) => Math.round(share * one.height) * one.width);
  const around = [-1, 0, 1].flatMap((row) => [-1, 0, 1].map((column) => 4 * (row * one.width + column)));
  const strays = (ours, theirs, at) =>
    [1, -1].some((sign) => around.every((step) => sign * (ours.data[at] - theirs.data[at + step]) > 12));
  let count = 0;
  for (let at = 4 * first; at < 4 * end; at += 4) {
    if ((at / 4) % one.width > right * one.width) continue;
    const differs = (byte) =>
      Math.abs(one.data[byte] - other.data[byte]) > 12 && (strays(one, other, byte) || strays(other, one, byte));
    count += differs(at) || differs(at + 1) || differs(at + 2);
  }
  return count / (end - first);
}

export const TOLERANCE = 0.005;

/** The first picture that meets a condition. A failure keeps the last one to look at. */
export async function showing(page, what, holds) {
  let last;
  await until(`showed ${what}`, async () => holds((last = await picture(page)))).catch((error) => {
    if (!last) throw error;
    const kept = join(target, `web-${what.replace(/\W+/g, "-").slice(-80)}.png`);
    writeFileSync(kept, PNG.sync.write(last));
    assert.fail(`${error.message}; see ${kept}`);
  });
  return last;
}

/** Waits for the picture that the desktop program draws with the arguments of the moment. */
function showsDrawn(page, currentArgs) {
  const drawn = {};
  return showing(page, currentArgs().join(" "), (now) => {
    const args = currentArgs();
    const expected = (drawn[args] ??= native(args, [now.width, now.height]));
    // A picture's legend is in proportion to it, and a window's is not.
    return difference(now, expected, undefined, args.includes("--layout=difference") ? 0.82 : 1) < TOLERANCE;
  });
}

export const showsLike = (page, ...args) => showsDrawn(page, () => args);

/** Waits until the picture and the address agree. Either may lag behind a gesture. */
export const showsItsAddress = (page, model) => showsDrawn(page, () => [model, ...flagsOf(page)]);

/** The pixels of one hue: their number and their middle. */
export function patch(image, channel) {
  let [area, x, y] = [0, 0, 0];
  for (let at = 0; at < image.width * image.height; at++) {
    const [ours, one, other] = [0, 1, 2].map((step) => image.data[4 * at + ((channel + step) % 3)]);
    if (ours / 2 > Math.max(one, other, 10)) [area, x, y] = [area + 1, x + (at % image.width), y + at / image.width];
  }
  return { area, at: [x / area, y / area] };
}
