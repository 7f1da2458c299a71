// Decides what to open, for an address, a sample or the user's files.

import { parse } from "./address.js";
import { fetchAgain, fetchModels } from "./fetching.js";
import { FORMATS, MODEL, baseName, folderOf, isCompanion, isWithin } from "./names.js";
import { showMessage } from "./notices.js";
import { forAnotherModel, withSecond } from "./view.js";

/** @import {Opening} from "./instance.js" */

/** @typedef {Map<string, Blob>} Files */

export const NO_FILES = "There is no file to open: the folder is empty, or nothing was chosen.";

export class Opener {
  /** @type {Files} Libraries and textures that came before their model. */
  #early = new Map();
  /** @type {Pick<Opening, "view" | "query"> | undefined} The link to a model that the user has been asked for. */
  #awaited;
  #host;
  #own;

  /**
   * @param {import("./viewer-host.js").ViewerHost} host
   * @param {{files: Files, models?: string[], view: string}} own what is inside the page
   */
  constructor(host, own) {
    this.#host = host;
    this.#own = own;
  }

  /** @param {AbortSignal} signal */
  async followAddress(signal) {
    this.#host.cancel();
    this.#awaited = undefined;
    const current = this.#host.current;
    const addresses = modelAddresses();
    const { view, isLocal, query } = parse(
      location.hash || (addresses.length > 0 ? "" : this.#own.view),
      location.search,
    );
    if (current?.origin === (isLocal ? "disk" : "server")) {
      this.#host.open({ ...current, view, query });
    } else if (isLocal) {
      this.#awaited = { view, query };
      const names = [view.first, view.second].filter(Boolean).join(" and ");
      showMessage(
        `This is a view of ${names}, which a page cannot read by itself. Open it again to get the view back.`,
        true,
      );
    } else if (addresses.length > 0) {
      this.#host.open({ origin: "server", ...(await fetchModels(addresses, signal)), view, query });
    } else {
      // A sample may have a second model of the user's beside it.
      const base = current?.origin === "page" ? current : this.#ownFiles();
      this.#host.open({ ...base, view: { ...view, first: view.first ?? parse(this.#own.view).view.first }, query });
    }
  }

  /** @param {string} first */
  openSample(first) {
    this.#host.cancel();
    this.#awaited = undefined;
    this.#host.open({ ...this.#ownFiles(), view: { ...forAnotherModel(this.#host.current?.view), first } });
  }

  /**
   * Gets what came from a server anew, and keeps the view and the user's own files.
   * @param {AbortSignal} signal
   */
  async reload(signal) {
    const current = await this.#host.settled(signal);
    if (!current) return;
    const fetched = await fetchModels(modelAddresses(), signal);
    const isServed = (/** @type {string} */ name) => !(current.files.get(name) instanceof File);
    const names = [...current.files.keys()].filter((name) => !fetched.files.has(name));
    const own = [...current.files].filter(([name]) => !isServed(name));
    const companions = await fetchAgain(names.filter(isServed), fetched.servers, signal);
    // The user may have moved on meanwhile.
    const { view } = (await this.#host.settled(signal)) ?? current;
    this.#host.open({ ...current, files: new Map([...companions, ...own, ...fetched.files]), view });
  }

  /**
   * @param {Files} files
   * @param {AbortSignal} signal
   */
  async openFiles(files, signal) {
    const names = [...files.keys()];
    if (names.length === 0) return showMessage(NO_FILES);
    const models = modelsAmong(names);
    // The model may come again with the files that it lacked.
    const shown = this.#host.lacksFiles ? this.#host.current?.view.first : undefined;
    const isAgain = models.some((name) => mayHold(name, shown));
    if (models.length > 0 && !isAgain) return this.#openNew(files, this.#awaited);

    const current = await this.#host.settled(signal);
    const isLoose = names.every((name) => !name.includes("/") && !/\.zip$/i.test(name));
    if (current && isAgain && (!isLoose || /\.zip\//i.test(shown ?? ""))) {
      this.#openNew(files, { view: current.view });
    } else if (current && !this.#awaited && (current.origin === "disk" || this.#host.lacksFiles)) {
      if (!isAgain && !names.some(isCompanion)) return showMessage(`There is no ${FORMATS} file among these.`);
      this.#host.open({ ...current, files: withAdded(current, files) });
    } else if (names.some(isCompanion)) {
      this.#early = new Map([...this.#early, ...files]);
      showMessage(`There is no ${FORMATS} file among these. Add the one that uses them.`, true);
    } else {
      showMessage(`There is no ${FORMATS} file among these.`);
    }
  }

  /**
   * Shows a model among these files beside the one on show.
   * @param {Files} files
   * @param {AbortSignal} signal
   */
  async compareWith(files, signal) {
    const models = modelsAmong([...files.keys()]);
    if (models.length === 0) throw new Error(`There is no ${FORMATS} file among these to compare with.`);
    const current = await this.#host.settled(signal);
    if (!current) throw new Error("There is no model to compare with. Open one first.");
    // Two versions of a model often have the same names, so each has a folder of its own.
    const present = [...current.files.keys()];
    let folder = "second";
    for (let count = 2; present.some((name) => isWithin(name, folder)); count++) folder = `second-${count}`;
    const added = [...files].map(([name, file]) => /** @type {const} */ ([`${folder}/${name}`, file]));
    const known = this.#host.models.map((model) => holderOf(model, current.files));
    this.#host.open({
      ...current,
      files: new Map([...current.files, ...added]),
      models: [...new Set(known), ...models.map((name) => `${folder}/${name}`)],
      view: withSecond(current.view, folder),
      needsSecond: true,
    });
  }

  /** @returns {Omit<Opening, "view">} */
  #ownFiles() {
    return { origin: "page", files: this.#own.files, models: this.#own.models };
  }

  /**
   * @param {Files} files
   * @param {Pick<Opening, "view" | "query">} [link] which holds if its model is among them
   */
  #openNew(files, link) {
    this.#host.cancel();
    const names = [...files.keys()];
    const isLinked = names.some((name) => mayHold(name, link?.view.first));
    const start = link && isLinked ? link : { view: forAnotherModel(this.#host.current?.view) };
    const note = link && !isLinked ? `The link is a view of ${link.view.first}, which is not among these files.` : "";
    const models = names.some((name) => MODEL.test(name)) ? [] : modelsAmong(names);
    this.#host.open({ origin: "disk", files: new Map([...this.#early, ...files]), models, ...start }, note);
    [this.#early, this.#awaited] = [new Map(), undefined];
  }
}

const modelAddresses = () => new URLSearchParams(location.search).getAll("model").filter(Boolean);

/**
 * The loader can say what a loose file of another kind is.
 * @param {string[]} names
 */
function modelsAmong(names) {
  const models = names.filter((name) => MODEL.test(name));
  return models.length === 0 && names.every((name) => !isCompanion(name) && !name.includes("/")) ? names : models;
}

/**
 * Whether a file may be this model or its zip. It may have come with its folder one time, and without it the other.
 * @param {string} name
 * @param {string} [model]
 */
const mayHold = (name, model = "") => model.split("/").includes(baseName(name));

/**
 * The file that is this model, or its outermost zip.
 * @param {string} model
 * @param {Files} files
 */
function holderOf(model, files) {
  const paths = model.split("/").map((_, place, steps) => steps.slice(0, place + 1).join("/"));
  return paths.find((path) => files.has(path)) ?? model;
}

/**
 * A file goes beside each model on show that has none of its name. Failing that, it replaces that of the first.
 * @param {Opening} opening
 * @param {Files} added
 */
function withAdded({ files, view }, added) {
  const folders = [view.first ?? "", ...(view.second ? [view.second] : [])].map(folderOf);
  const [all, names] = [new Map(files), [...added.keys()]];
  for (const [name, file] of added) {
    const paths = folders.map((folder) => folder + besideModel(name, names));
    const free = MODEL.test(name) ? [] : paths.filter((path) => !files.has(path));
    for (const path of free.length > 0 ? free : paths.slice(0, 1)) all.set(path, file);
  }
  return all;
}

/**
 * A file is found beside its model whatever folder the model names, so it keeps its own only if it has a namesake.
 * @param {string} path
 * @param {string[]} all
 */
function besideModel(path, all) {
  const name = baseName(path);
  return all.length > 1000 || all.some((other) => other !== path && other.endsWith(`/${name}`)) ? path : name;
}
