// Fits the view that a link asks for to the models and the settings that there are.

import { isWithin } from "../page/names.js";
import { showsTwoFiles, withoutSecond } from "../page/view.js";

/** @import {Opening} from "../page/instance.js" */

/**
 * The viewer compares a model with the next, so `order` has the second right after the first.
 * @param {Pick<Opening, "view" | "query">} link
 * @param {string[]} models at least one
 * @param {string[]} settingNames
 */
export function fit({ view, query = [] }, models, settingNames) {
  // Other words in a query are the site's own.
  const settings = [...view.settings, ...query.filter(([name]) => settingNames.includes(name))];
  const notes = [];
  const named = view.first === undefined ? models[0] : find(view.first, models);
  const first = named ?? models[0];
  if (!named) notes.push(`The link names ${view.first}, and there is no such model here. This is ${first}.`);
  const others = models.filter((model) => model !== first);
  const second = view.second === undefined ? undefined : find(view.second, others);
  let fitted = { settings };
  if (view.second !== undefined && !second && showsTwoFiles(fitted)) {
    notes.push(`The link compares this with ${view.second}, which is not here. Choose it with "Compare with…".`);
    fitted = withoutSecond(fitted);
  }
  const order = models.flatMap((model) =>
    model === second ? [] : model === first && second ? [first, second] : model,
  );
  return { first, second, settings: fitted.settings, order, notes };
}

/**
 * A name may be that of a zip or a folder. It may also lack the server or the folder that the model now has, or have
 * one that it now lacks.
 * @param {string} name
 * @param {string[]} models
 */
function find(name, models) {
  const tails = name.split("/").map((_, place, steps) => `/${steps.slice(place).join("/")}`);
  const endingIn = (/** @type {string} */ tail) => models.find((model) => `/${model}`.endsWith(tail));
  return (
    models.find((model) => model === name) ??
    models.find((model) => isWithin(model, name)) ??
    tails.map(endingIn).find(Boolean)
  );
}
