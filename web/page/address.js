// The view in the address. Links are kept for good, so a name here never changes its meaning.
//
//   #file=car.obj&azimuth=90&wireframe    a model of the page's own or of ?model=, and the viewer's settings
//   #local=ship.obj&azimuth=90            a model from the user's disk, which only they can open again
//   #file=a.obj&second=b.obj&right=second the model that it is compared with

import { LOAD_SETTINGS } from "./view.js";

/** @import {Opening} from "./instance.js" */
/** @import {Settings, View} from "./view.js" */

/** The names that choose models. */
const CHOOSING = ["file", "local", "second"];

/** A browser limits how often a page may change its address. */
const PAUSE_MS = 300;

/**
 * What is written in the query is an edit to the link, so it wins.
 * @param {string} fragment
 * @param {string} [search]
 * @returns {{view: View, isLocal: boolean, query: Settings}}
 */
export function parse(fragment, search = "") {
  const [pairs, query] = [new URLSearchParams(fragment.replace(/^#/, "")), new URLSearchParams(search)];
  const naming = query.has("local") || query.has("file") ? query : pairs;
  const first = naming.get("local") ?? naming.get("file") ?? undefined;
  const second = query.get("second") ?? pairs.get("second") ?? undefined;
  return {
    view: { first, second, settings: withImplied(settingsOf(pairs)) },
    isLocal: naming.has("local"),
    query: settingsOf(query),
  };
}

/**
 * What a link means by leaving a setting out. One that holds a view has Y up, whatever its model's format. A distance was
 * chosen on a wide screen, which matters on an upright one.
 * @param {Settings} settings
 * @returns {Settings}
 */
function withImplied(settings) {
  const names = settings.map(([name]) => name);
  const holdsView = names.some((name) => ![...LOAD_SETTINGS, "lesson"].includes(name));
  const implied = [...settings];
  if (holdsView && !names.includes("up")) implied.push(["up", "y"]);
  if (names.includes("distance") && !names.includes("aspect") && innerHeight > innerWidth)
    implied.push(["aspect", "1.78"]);
  return implied;
}

/**
 * @param {URLSearchParams} pairs
 * @returns {Settings}
 */
const settingsOf = (pairs) =>
  [...pairs].filter(([name]) => !CHOOSING.includes(name)).map(([name, value]) => [name, value || "true"]);

/**
 * @param {View} view
 * @param {boolean} [isLocal]
 */
export function format({ first, second, settings }, isLocal = false) {
  const plain = (/** @type {string} */ text) => encodeURIComponent(text).replace(/%(2C|2F|3A|3D)/g, decodeURIComponent);
  const pairs = settings.map(([name, value]) => (value === "true" ? name : `${name}=${plain(value)}`));
  const models = [first && `${isLocal ? "local" : "file"}=${plain(first)}`, second && `second=${plain(second)}`];
  return [...models.filter(Boolean), ...pairs].join("&");
}

/** @type {ReturnType<typeof setTimeout> | undefined} */
let waiting;
let writtenAt = -Infinity;

/**
 * Has the address follow what is on show. Settings move from the query to the fragment, and the site's own words stay.
 * @param {Opening} opening
 * @param {string[]} settingNames
 */
export function remember({ origin, view }, settingNames) {
  const write = () => {
    const address = new URL(location.href);
    for (const name of [...CHOOSING, ...settingNames, ...(origin === "server" ? [] : ["model"])]) {
      if (address.searchParams.has(name)) address.searchParams.delete(name);
    }
    address.hash = format(view, origin === "disk");
    writtenAt = performance.now();
    try {
      history.replaceState(null, "", address);
    } catch {
      // A sandboxed frame may not, and nobody sees its address.
    }
  };
  clearTimeout(waiting);
  const [delay, before] = [writtenAt + PAUSE_MS - performance.now(), location.href];
  // The user may have typed another link meanwhile.
  if (delay > 0) waiting = setTimeout(() => location.href === before && write(), delay);
  else write();
}
