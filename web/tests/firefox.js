// Starts the firefox-esr on PATH, or the Firefox that FIREFOX names, until the tests of a file are over.

import { after } from "node:test";

import { firefox } from "playwright-core";

import { find } from "../tools/chromium.js";
import { startScreen } from "./screen.js";
import { DOWNLOADS } from "./support.js";

export async function launchFirefox() {
  const screen = await startScreen();
  // This channel is Mozilla's own build, driven by WebDriver BiDi. Playwright 1.65 sends it a command that ESR 153 lacks.
  const options = {
    channel: "moz-firefox",
    executablePath: find("firefox-esr", "FIREFOX"),
    env: screen.env,
    downloadsPath: DOWNLOADS(),
  };
  const browser = await firefox.launch(options);
  after(() => browser.close().finally(screen.stop));
  return browser;
}
