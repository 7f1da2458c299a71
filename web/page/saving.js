// Save as page.

import { format } from "./address.js";
import { checkPageSize } from "./limits.js";
import { offerDownload } from "./notices.js";
import { pack } from "./packing.js";

/** @import {Opening} from "./stage.js" */

/** The page as it came, less its models. It must be taken before anything on the page changes. */
export function blankPage() {
  const copy = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));
  copy.querySelectorAll("[data-role=file], [data-role=start]").forEach((element) => element.remove());
  return `<!doctype html>\n${copy.outerHTML}`;
}

/**
 * @param {string} blank
 * @param {Opening} opening
 * @param {string[]} paths those of the models on show and of their files, which may lead into zips
 * @param {AbortSignal} signal
 */
export async function savePage(blank, { files, models = [], first = "", settings }, paths, signal) {
  const used = new Set(paths.flatMap(withFolders));
  const start = { models: models.filter((name) => used.has(name)), view: format({ origin: "page", first, settings }) };
  /** @type {[import("./packing.js").Role, string, Blob][]} */
  const contents = [...files].filter(([name]) => used.has(name)).map(([name, file]) => ["file", name, file]);
  const page = await pack(blank, [["start", "start", new Blob([JSON.stringify(start)])], ...contents], signal);
  checkPageSize(page.size);
  offerDownload(`${first.replace(/^.*\//s, "").replace(/(\.obj|\.stl|\.ply)?(\.gz)?$/i, "") || "model"}.html`, page);
}

/**
 * `a/../b/c` gives `b` and `b/c`.
 * @param {string} path
 */
function withFolders(path) {
  /** @type {string[]} */
  const steps = [];
  for (const step of path.split("/")) {
    if (step === "..") steps.pop();
    else if (step && step !== ".") steps.push(step);
  }
  return steps.map((_, last) => steps.slice(0, last + 1).join("/"));
}
