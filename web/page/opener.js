// Decides what to open, for an address, a sample or the user's files.

import { parse } from "./address.js";
import { fetchModels } from "./fetching.js";
import { showMessage } from "./notices.js";
import { LOAD_SETTINGS } from "./viewer-host.js";

/** @import {Settings} from "./instance.js" */

export const MODEL = /\.((obj|stl|ply)(\.gz)?|zip)$/i;
const COMPANION = /\.(mtl|png|jpe?g|tga|bmp|p[bgnp]m|tiff?|webp|gif|dds)$/i;

/** These mean something for one model only. */
const PARTICULAR = /^(zoom|distance|pan|(hide|solo|camera)(-.*)?)$/;

const needsTwoFiles = (/** @type {string} */ name, /** @type {string} */ value) =>
  /^(left|right|panes|layout)$/.test(name) && /second|deviation/.test(value);

export class Opener {
  /** @type {Map<string, Blob>} Libraries and textures that came before their model. */
  #early = new Map();
  /** @type {ReturnType<typeof parse> | undefined} The view of a model that the user has been asked for. */
  #awaited;
  #host;
  #own;

  /**
   * @param {import("./viewer-host.js").ViewerHost} host
   * @param {{files: Map<string, Blob>, models?: string[], view: string}} own what is inside the page
   */
  constructor(host, own) {
    this.#host = host;
    this.#own = own;
  }

  /** @param {AbortSignal} signal */
  async followAddress(signal) {
    const current = this.#host.current;
    const addresses = new URLSearchParams(location.search).getAll("model").filter(Boolean);
    const wanted = parse(location.hash || (addresses.length > 0 ? "" : this.#own.view));
    const { first, settings } = wanted;
    if (wanted.isLocal ? current?.origin === "disk" : current?.origin === "server") {
      if (current) this.#host.open({ ...current, first: inFull(first, current.models), settings });
    } else if (wanted.isLocal) {
      this.#awaited = wanted;
      showMessage(
        `This is a view of ${first}, which a page cannot read by itself. Open it again to get the view back.`,
        true,
      );
    } else if (addresses.length > 0) {
      const fetched = await fetchModels(addresses, signal);
      this.#host.open({ origin: "server", ...fetched, first: inFull(first, fetched.models), settings });
    } else {
      this.openSample(first ?? parse(this.#own.view).first, settings);
    }
  }

  /**
   * @param {string | undefined} first
   * @param {Settings} settings
   */
  openSample(first, settings = this.#lastingSettings()) {
    this.#host.open({ origin: "page", files: this.#own.files, models: this.#own.models, first, settings });
  }

  /** @param {Map<string, Blob>} files */
  openFiles(files) {
    const [names, current] = [[...files.keys()], this.#host.current];
    const isForeign = names.every((name) => !COMPANION.test(name) && !name.includes("/"));
    if (names.length === 0) {
      showMessage("There is no file in that.");
    } else if (names.some((name) => MODEL.test(name)) || isForeign) {
      // The loader can say what a file of another kind is.
      const models = names.some((name) => MODEL.test(name)) ? [] : names;
      const isAwaited = names.some((name) => `${this.#awaited?.first}/`.startsWith(`${name}/`));
      const { first, settings } = (isAwaited && this.#awaited) || { settings: this.#lastingSettings() };
      this.#host.open({ origin: "disk", files: new Map([...this.#early, ...files]), models, first, settings });
      [this.#early, this.#awaited] = [new Map(), undefined];
    } else if (current && (current.origin === "disk" || this.#host.lacksFiles)) {
      const folder = current.first?.replace(/[^/]*$/, "") ?? "";
      const added = [...files].map(([name, file]) => /** @type {const} */ ([folder + besideModel(name, names), file]));
      this.#host.open({ ...current, files: new Map([...current.files, ...added]) });
    } else {
      this.#early = new Map([...this.#early, ...files]);
      showMessage("There is no OBJ, STL or PLY file among these. Add the one that uses them.", true);
    }
  }

  /** A new model is shown as the last was, as on the desktop. */
  #lastingSettings() {
    const settings = this.#host.current?.settings ?? [];
    return settings.filter(
      ([name, value]) => !PARTICULAR.test(name) && !LOAD_SETTINGS.includes(name) && !needsTwoFiles(name, value),
    );
  }
}

/**
 * A link that is written by hand names a model without its server.
 * @param {string | undefined} name
 * @param {string[]} models
 */
function inFull(name, models = []) {
  return (name && !models.includes(name) && models.find((model) => model.endsWith(`/${name}`))) || name;
}

/**
 * A file is found beside its model whatever folder the model names, so it keeps its own only if it has a namesake.
 * @param {string} path
 * @param {string[]} all
 */
function besideModel(path, all) {
  const name = path.slice(path.lastIndexOf("/") + 1);
  return all.length > 1000 || all.some((other) => other !== path && other.endsWith(`/${name}`)) ? path : name;
}
