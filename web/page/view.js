// The view is one value. A link, a saved page and every way of opening files again are made from it.

/**
 * @typedef {[name: string, value: string][]} Settings
 *
 * @typedef {object} View
 * @property {string} [first] the model on show
 * @property {string} [second] the model that it is compared with
 * @property {Settings} settings
 */

/** These are for the loader, so the viewer does not know them. */
export const LOAD_SETTINGS = ["encoding", "tolerance"];

/** These mean something for one model only. */
const PARTICULAR = /^(zoom|distance|aspect|pan|up|(hide|solo|camera)(-.*)?)$/;

/** These put a model of the viewer's own making in the place of a file. */
const REPLACING = /^(repair|reduce|lesson)$/;

/** @param {Settings[0]} setting */
const needsTwoFiles = ([name, value]) => /^(left|right|panes|layout)$/.test(name) && /second|deviation/.test(value);

/** @param {View} view */
export const showsTwoFiles = ({ settings }) =>
  settings.some(needsTwoFiles) && !settings.some(([name]) => REPLACING.test(name));

/**
 * @param {View} view
 * @returns {View}
 */
export function withoutSecond(view) {
  if (!showsTwoFiles(view)) return { ...view, second: undefined };
  const isComparing = (/** @type {Settings[0]} */ [name, value]) =>
    /^(left|right|panes|labels|layout|difference|no-compare)$/.test(name) ||
    (name === "shading" && value === "compare");
  return { first: view.first, settings: view.settings.filter((setting) => !isComparing(setting)) };
}

/**
 * The same camera and look, with the model on the left and this one on the right.
 * @param {View} view
 * @param {string} second
 * @returns {View}
 */
export function withSecond({ first, settings }, second) {
  // Two models seldom have the same faces, which a difference needs.
  const kept = settings.filter(
    ([name, value]) =>
      !/^(shading|left|right|panes|labels|difference|no-compare)$/.test(name) &&
      !REPLACING.test(name) &&
      !(name === "layout" && value === "difference"),
  );
  return { first, second, settings: [...kept, ["shading", "compare"], ["left", "file"], ["right", "second"]] };
}

/**
 * A new model is shown as the last was, as on the desktop.
 * @param {View} [view]
 * @returns {View}
 */
export function forAnotherModel(view = { settings: [] }) {
  // The lesson's view was never the user's.
  if (view.settings.some(([name]) => name === "lesson")) return { settings: [] };
  const { settings } = withoutSecond({ settings: view.settings.filter(([name]) => !REPLACING.test(name)) });
  return { settings: settings.filter(([name]) => !PARTICULAR.test(name) && !LOAD_SETTINGS.includes(name)) };
}
