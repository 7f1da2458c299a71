// The view in the address. Links are kept for good, so a name here never changes its meaning.
//
//   #file=car.obj&azimuth=90&wireframe    a model of the page's own or of ?model=, and the viewer's settings
//   #local=ship.obj&azimuth=90            a model from the user's disk, which only they can open again

/** @import {Opening, Settings} from "./instance.js" */

/**
 * @param {string} fragment
 * @returns {{first?: string, isLocal: boolean, settings: Settings}}
 */
export function parse(fragment) {
  const pairs = new URLSearchParams(fragment.replace(/^#/, ""));
  const [first, isLocal] = [pairs.get("local") ?? pairs.get("file") ?? undefined, pairs.has("local")];
  const settings = [...pairs].filter(([name]) => name !== "file" && name !== "local");
  return { first, isLocal, settings: settings.map(([name, value]) => [name, value || "true"]) };
}

/** @param {Pick<Opening, "origin" | "first" | "settings">} opening */
export function format({ origin, first, settings }) {
  const plain = (/** @type {string} */ text) => encodeURIComponent(text).replace(/%(2C|2F|3A|3D)/g, decodeURIComponent);
  const pairs = settings.map(([name, value]) => (value === "true" ? name : `${name}=${plain(value)}`));
  return [...(first ? [`${origin === "disk" ? "local" : "file"}=${plain(first)}`] : []), ...pairs].join("&");
}

/** @param {Opening} opening */
export function remember(opening) {
  const address = new URL(location.href);
  if (opening.origin !== "server") address.searchParams.delete("model");
  address.hash = format(opening);
  try {
    history.replaceState(null, "", address);
  } catch {
    // A sandboxed frame may not, and nobody sees its address.
  }
}
