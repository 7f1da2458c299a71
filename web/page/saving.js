// Save as page.

import { format } from "./address.js";
import { checkPageSize } from "./limits.js";
import { MODEL, baseName } from "./names.js";
import { offerDownload } from "./notices.js";
import { pack } from "./packing.js";

/** @import {Opening} from "./instance.js" */

/** The page as it came, less its models. It must be taken before anything on the page changes. */
export function blankPage() {
  const copy = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));
  copy.querySelectorAll("[data-role=file], [data-role=start]").forEach((element) => element.remove());
  return `<!doctype html>\n${copy.outerHTML}`;
}

/**
 * @param {string} blank
 * @param {Opening} opening
 * @param {Pick<import("./viewer-host.js").ViewerHost, "paths" | "unzip">} shown
 * @param {AbortSignal} signal
 */
export async function savePage(blank, { files, models = [], view }, shown, signal) {
  const { named, used, outside } = shown.paths;
  if (outside.length > 0) {
    throw new Error(
      `it would hold a copy of ${outside[0]}, which is outside the model's folders. If it may be passed on, put it beside the model.`,
    );
  }
  // A texture that no face shows is there as an empty file, so that the saved page does not ask for it.
  const taken = new Map(named.map((path) => [plain(path), new Blob()]));
  const own = new Map([...files].map(([name, file]) => [plain(name), file]));
  /** @type {string[]} */
  const zipped = [];
  for (const path of new Set(used)) {
    const file = own.get(plain(path));
    if (file) taken.set(plain(path), file);
    else zipped.push(path);
  }
  for (const [place, file] of (await shown.unzip(zipped)).entries()) taken.set(plain(zipped[place]), file);
  // The models of a zip take its place, under the paths that they had in it.
  const inside = (/** @type {string} */ zip) => zipped.filter((path) => path.startsWith(`${zip}/`) && MODEL.test(path));
  const start = {
    models: models.flatMap((name) => (taken.has(plain(name)) ? [name] : inside(name))),
    view: format(view),
  };
  /** @type {[import("./packing.js").Role, string, Blob][]} */
  const contents = [...taken].map(([name, file]) => ["file", name, file]);
  const page = await pack(blank, [["start", "start", new Blob([JSON.stringify(start)])], ...contents], signal);
  checkPageSize(page.size);
  offerDownload(`${baseName(view.first ?? "").replace(MODEL, "") || "model"}.html`, page);
}

/**
 * `a/../b/c` gives `b/c`.
 * @param {string} path
 */
function plain(path) {
  /** @type {string[]} */
  const steps = [];
  for (const step of path.split("/")) {
    if (step === "..") steps.pop();
    else if (step && step !== ".") steps.push(step);
  }
  return steps.join("/");
}
