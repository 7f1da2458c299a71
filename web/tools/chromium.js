// Starts the Chromium on PATH, or the one that CHROMIUM names, with WebGL2 drawn by the processor.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { chromium } from "playwright-core";

/** @param {string[]} flags */
export function launch(...flags) {
  const places = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? places.find((place) => existsSync(place));
  if (!executablePath) throw new Error("Install Chromium, or name it in CHROMIUM");
  const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", ...flags];
  return chromium.launch({ executablePath, args });
}
