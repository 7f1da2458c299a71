// What the viewer asks of the browser. `src/worker.rs` declares it.

import { checkSize } from "../page/limits.js";
import { baseName, listed } from "../page/names.js";
import { LOAD_SETTINGS, showsTwoFiles } from "../page/view.js";
import { fit } from "./link.js";
import { ServerFiles } from "./server-files.js";

/** @import {Opening, Paths, Report} from "../page/instance.js" */
/** @import {ReadAhead} from "../page/read-ahead.js" */
/** @import {Settings, View} from "../page/view.js" */

/** Each read is a round trip to another process. */
const SLICE_BYTES = 16 << 20;

const REPORT_EVERY_MS = 50;

/** Late files that come this close together cost one load. */
const GATHERING_MS = 300;

/** @param {Report} report */
const tell = (report) => postMessage(report);

export class Host {
  first = "";
  /** @type {string[]} Names and values by turns. */
  settings = [];
  #opening;
  #files;
  #server;
  /** @type {string[]} All the models, in the order of stepping through them. */
  #order = [];
  /** @type {string[]} */
  #settingNames = [];
  /** @type {Settings} */
  #loadSettings = [];
  /** @type {View} */
  #view = { settings: [] };
  /** @type {Paths | undefined} What was last in the picture. */
  #shown;
  #isLoading = false;
  /** @type {Map<string, string[]>} What each model lacks. */
  #missing = new Map();
  /** @type {Map<string, string>} The models that were refused before the first picture, with the reasons. */
  #refused = new Map();
  /** @type {string[]} */
  #notes = [];
  /** @type {(model: string) => void} */
  #go = () => {};
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #gathering;
  /** @type {((response: Uint8Array) => void) | undefined} */
  #finishJob;
  /** @type {string | undefined} */
  #panic;
  /** @type {(path: string) => Uint8Array<ArrayBuffer>} */
  #readUsed = () => new Uint8Array();
  /** @type {{name: string, bytes: Uint8Array} | undefined} What the page has read, until the first picture. */
  #ahead;
  /** @type {(() => void)[] | undefined} The jobs that wait for that. */
  #waiting;
  #name = "";
  #reportedAt = 0;
  #jobStart = 0;
  /** In milliseconds: reading and parsing, and all the work before the picture. */
  #times = { load: 0, prepare: 0 };

  /**
   * @param {Opening} opening
   * @param {unknown} attachment
   * @param {ReadAhead} [ahead]
   */
  constructor(opening, attachment, ahead) {
    this.#opening = opening;
    this.#files = opening.files;
    this.#server = new ServerFiles(opening.servers ?? new Map(), (name, file) => this.#takeLate(name, file));
    this.attachment = attachment;
    this.models = opening.models ?? [];
    if (ahead) this.#waitFor(ahead);
  }

  /** @param {ReadAhead} ahead */
  #waitFor({ name, port }) {
    const jobs = (this.#waiting = /** @type {(() => void)[]} */ ([]));
    port.onmessage = ({ data }) => {
      [this.#ahead, this.#waiting] = [{ name, bytes: new Uint8Array(data) }, undefined];
      const waited = jobs.length > 0 ? performance.now() - this.#jobStart : 0;
      this.#times = { load: waited, prepare: waited };
      for (const job of jobs) this.spawn(job);
    };
  }

  /**
   * @param {string[]} models
   * @param {string[]} settingNames
   */
  arrange(models, settingNames) {
    this.#settingNames = [...settingNames, ...LOAD_SETTINGS];
    const { first, second, settings, order, notes } = fit(this.#opening, models, this.#settingNames);
    [this.first, this.settings, this.#order, this.#notes] = [first, settings.flat(), order, notes];
    this.#view = { first, second, settings };
    this.#loadSettings = [...new Map(settings.filter(([name]) => LOAD_SETTINGS.includes(name)))];
    const places = new Map(models.map((model, place) => [model, place]));
    return Uint32Array.from(order, (model) => places.get(model) ?? 0);
  }

  /** @param {(model: string) => void} go */
  goWith(go) {
    this.#go = go;
  }

  /** @param {string} model */
  goTo(model) {
    this.guard(() => this.#go(model));
  }

  /** Input is acted on in the next frame, and a panel's may take one more. */
  async catchUp() {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    setTimeout(() => postMessage({ type: "caught-up" }));
  }

  reopen() {
    if (this.#opening.origin === "server") tell({ type: "reload" });
    return this.#opening.origin === "server";
  }

  names() {
    return [...this.#files.keys()];
  }

  /** @param {string} name */
  fetch(name) {
    if (!this.#files.has(name) && this.#server.mayHave(name)) {
      tell({ type: "loading", name });
      const file = this.#server.get(name);
      if (file) this.#keep(name, file);
    }
    return this.#files.has(name);
  }

  /**
   * @param {string} name
   * @param {Blob} file
   */
  #keep(name, file) {
    this.#files.set(name, file);
    tell({ type: "fetched", name, file });
  }

  /**
   * @param {string} name
   * @param {Blob} [file]
   */
  #takeLate(name, file) {
    if (file) {
      this.#keep(name, file);
      clearTimeout(this.#gathering);
      this.#gathering = setTimeout(() => this.goTo(this.#view.first ?? ""), GATHERING_MS);
    } else if (this.#shown && !this.#isLoading && this.#server.late.size === 0) this.#tellShown(this.#shown);
  }

  /** @param {string} name */
  sizeOf(name) {
    const size = this.#files.get(name)?.size ?? 0;
    checkSize(size);
    return size;
  }

  /**
   * @param {string} name
   * @param {number} from
   */
  read(name, from) {
    const file = this.#files.get(name);
    if (!file || from >= file.size) return new Uint8Array();
    if (this.#ahead?.name === name && from < this.#ahead.bytes.length) return this.#ahead.bytes.subarray(from);
    try {
      return new Uint8Array(new FileReaderSync().readAsArrayBuffer(file.slice(from, from + SLICE_BYTES)));
    } catch (cause) {
      throw new Error("the browser cannot read it, or it has changed; open it again", { cause });
    }
  }

  /** @param {() => void} job */
  spawn(job) {
    if (this.#waiting?.length === 0) this.#jobStart = performance.now();
    if (this.#waiting) return void this.#waiting.push(job);
    setTimeout(() => {
      this.#jobStart = performance.now();
      this.guard(job);
      this.#times.prepare += performance.now() - this.#jobStart;
    });
  }

  /**
   * Rust traps with no panic when it gets no memory.
   * @param {() => void} work
   */
  guard(work) {
    try {
      work();
    } catch (error) {
      const isFull = error instanceof RangeError || (error instanceof WebAssembly.RuntimeError && !this.#panic);
      const reason = isFull
        ? "there is not enough memory for it in a browser"
        : `the viewer has failed: ${this.#panic ?? error}`;
      tell({ type: "ended", reason: `${this.#name}: ${reason}` });
    }
  }

  /**
   * @param {Uint8Array} request
   * @param {(response: Uint8Array) => void} finish
   */
  delegate(request, finish) {
    this.#finishJob = finish;
    postMessage({ type: "job", request }, [request.buffer]);
  }

  /** @param {Uint8Array} response */
  takeResponse(response) {
    this.guard(() => this.#finishJob?.(response));
  }

  /**
   * @param {string} characters
   * @param {number} size
   * @param {number} height
   */
  drawCharacters(characters, size, height) {
    const context = new OffscreenCanvas(4 * size, height).getContext("2d", { willReadFrequently: true });
    if (!context) return new Uint8Array();
    Object.assign(context, { font: `${size}px sans-serif`, fillStyle: "white" });
    context.fillText(characters, 0, size);
    const width = Math.ceil(context.measureText(characters).width);
    return new Uint8Array(width > 0 ? context.getImageData(0, 0, width, height).data : []);
  }

  /**
   * @param {string} name
   * @param {number} share
   */
  loading(name, share) {
    if (share > 0 && performance.now() - this.#reportedAt < REPORT_EVERY_MS) return;
    [this.#name, this.#reportedAt, this.#isLoading] = [name, performance.now(), true];
    tell({ type: "loading", name, share });
  }

  /**
   * @param {string} model
   * @param {string[]} missing
   */
  loaded(model, missing) {
    this.#times.load += performance.now() - this.#jobStart;
    this.#missing.set(model, missing);
    tell({ type: "loading", name: this.#name });
  }

  /** @param {(path: string) => Uint8Array<ArrayBuffer>} read */
  readWith(read) {
    this.#readUsed = read;
  }

  /**
   * Hands the page files that lie in zips.
   * @param {string[]} paths
   * @param {MessagePort} port
   */
  unzip(paths, port) {
    try {
      port.postMessage({ files: paths.map((path) => new Blob([this.#readUsed(path)])) });
    } catch (error) {
      port.postMessage({ failure: error instanceof Error ? error.message : String(error) });
    }
  }

  /**
   * @param {string[]} named
   * @param {string[]} used
   * @param {string[]} outside
   */
  shown(named, used, outside) {
    [this.#shown, this.#isLoading, this.#ahead] = [{ named, used, outside }, false, undefined];
    if (this.#refused.size > 0) this.#notes.push(this.#reasons());
    tell({ type: "viewed", view: this.#view });
    this.#tellShown(this.#shown);
    this.#refused.clear();
    [this.#notes, this.#times] = [[], { load: 0, prepare: 0 }];
  }

  /** @param {Paths} paths */
  #tellShown(paths) {
    const lacking = new Set(paths.named.flatMap((path) => this.#missing.get(path) ?? []));
    const coming = new Set([...this.#server.late].map(baseName));
    const isLate = (/** @type {string} */ name) => coming.has(baseName(name.replaceAll("\\", "/")));
    const [late, missing] = [[...lacking].filter(isLate), [...lacking].filter((name) => !isLate(name))];
    const [models, settingNames] = [this.#order, this.#settingNames];
    tell({ type: "shown", paths, models, settingNames, missing, late, notes: this.#notes, times: this.#times });
  }

  /**
   * Before the first picture it goes on to the next model, and gives up after the last. Later the viewer gives the
   * reason itself.
   * @param {string} model
   * @param {string} reason
   */
  failed(model, reason) {
    this.#missing.delete(model);
    if (this.#shown) return;
    this.#refused.set(model, reason);
    if (this.#opening.needsSecond) return tell({ type: "failed", reason });
    if (model !== this.first) return;
    const next = this.#order.find((other) => !this.#refused.has(other));
    if (next === undefined) tell({ type: "failed", reason: this.#reasons() });
    else this.#go((this.first = next));
  }

  #reasons() {
    return listed([...this.#refused.values()], "\n");
  }

  /** @param {string} message */
  panicked(message) {
    this.#panic = message;
    console.error(message);
  }

  /** @param {string} setting */
  ignored(setting) {
    this.#notes.push(`Left out of the link: ${setting}`);
  }

  /**
   * @param {string} first
   * @param {string[]} words names and values by turns
   */
  viewed(first, words) {
    /** @type {Settings} */
    const settings = words.flatMap((name, place) => (place % 2 === 0 ? [[name, words[place + 1]]] : []));
    const next = this.#order[(this.#order.indexOf(first) + 1) % this.#order.length];
    const second = showsTwoFiles({ settings }) && next !== first ? next : undefined;
    this.#view = { first, second, settings: [...this.#loadSettings, ...settings] };
    // A load that this view needs is queued already, so the page hears of that first.
    setTimeout(() => tell({ type: "viewed", view: this.#view }));
  }

  /**
   * @param {string} name
   * @param {Uint8Array<ArrayBuffer>} bytes
   */
  download(name, bytes) {
    tell({ type: "download", name, file: new Blob([bytes]) });
  }

  /** @param {string} text */
  copy(text) {
    tell({ type: "copy", text });
  }
}
