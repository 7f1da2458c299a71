// Starts the firefox-esr on PATH, or the Firefox that FIREFOX names.

import { firefox } from "playwright-core";

import { find } from "../tools/chromium.js";

const firefoxUserPrefs = {
  // The list of downloads would cover the page.
  "browser.download.alwaysOpenPanel": false,
  // One test's zoom would last into the next.
  "browser.zoom.siteSpecific": false,
  // A script may read the clipboard.
  "dom.events.testing.asyncClipboard": true,
};

/** `screen` is the X server for its WebGL and for any window. */
export function launchFirefox(screen, options) {
  // This channel is Mozilla's own build, driven by WebDriver BiDi. Playwright 1.65 sends it a command that ESR 153 lacks.
  const executablePath = find("firefox-esr", "FIREFOX");
  return firefox.launch({ channel: "moz-firefox", executablePath, env: screen.env, firefoxUserPrefs, ...options });
}
