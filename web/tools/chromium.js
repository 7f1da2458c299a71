// Starts the Chromium on PATH, or the one that CHROMIUM names, with WebGL2 drawn by the processor.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { chromium } from "playwright-core";

/**
 * @param {string} name of a program on PATH
 * @param {string} variable that may name another
 */
export function find(name, variable) {
  const places = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name));
  const path = process.env[variable] ?? places.find((place) => existsSync(place));
  if (!path) throw new Error(`Install ${name}, or name it in ${variable}`);
  return path;
}

/** @param {string[]} flags */
export const launch = (...flags) => launchWith({}, ...flags);

/**
 * @param {import("playwright-core").LaunchOptions} options
 * @param {string[]} flags
 */
export function launchWith(options, ...flags) {
  const executablePath = find("chromium", "CHROMIUM");
  const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", ...flags];
  return chromium.launch({ executablePath, args, ...options });
}
