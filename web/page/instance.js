// One run of the viewer: a canvas, and the worker that draws on it.
//
// Nothing can interrupt a worker but its end, and WebAssembly never gives memory back. So each opening has its own.

import { attach } from "../../src/window/web/canvas.js";
import { readAhead } from "./read-ahead.js";

/** @import {Settings, View} from "./view.js" */

/**
 * @typedef {object} Opening All that it takes to show something, or to show it again.
 * @property {"page" | "disk" | "server"} origin
 * @property {Map<string, Blob>} files
 * @property {string[]} [models] those that are models whatever their names
 * @property {Map<string, string>} [servers] the origins to ask for other files, by the first step of their names
 * @property {View} view
 * @property {Settings} [query] the address's query, whose settings are laid over the view's
 * @property {boolean} [needsSecond] it fails unless the view's second model loads
 *
 * @typedef {object} Paths The files of the models on show. A path may lead into a zip.
 * @property {string[]} named all that were found, with the textures of materials that no face has
 * @property {string[]} used
 * @property {string[]} outside those of the used that lie outside their model's folders
 *
 * @typedef {{type: "loading", name: string, share?: number}
 *   | {type: "fetched", name: string, file: Blob}
 *   | {type: "viewed", view: View}
 *   | {type: "shown", paths: Paths, models: string[], settingNames: string[], missing: string[], late: string[],
 *       notes: string[], times: Record<string, number>}
 *   | {type: "failed", reason: string}
 *   | {type: "reload"}
 *   | {type: "download", name: string, file: Blob}
 *   | {type: "copy", text: string}
 *   | {type: "ended", reason: string, isLost?: boolean}} Report
 *
 * @typedef {{module: WebAssembly.Module, script: string}} Program
 */

/** Firefox stops painting the page for half a minute if a worker ends while its frame is on the way to the screen. */
const LAST_FRAME_MS = 500;

export class ViewerInstance {
  canvas = document.createElement("canvas");
  #end = new AbortController();
  /** @type {(() => void)[]} */
  #catchingUp = [];
  #program;
  #worker;

  /**
   * @param {Program} program
   * @param {Opening} opening
   * @param {HTMLElement} parent any instance that is there stays in front
   * @param {(report: Report) => void} listener
   */
  constructor(program, opening, parent, listener) {
    const { canvas, signal } = { canvas: this.canvas, signal: this.#end.signal };
    this.#program = program;
    parent.prepend(canvas);
    const onEnd = (/** @type {import("../../src/window/web/canvas.js").End} */ { failure = "", isLost }) =>
      listener({ type: "ended", reason: failure, isLost });
    const attachment = { ...attach(canvas, { onEnd, signal }), canvas: canvas.transferControlToOffscreen() };
    const ahead = readAhead(opening);
    const transfer = [attachment.canvas, attachment.port, ...(ahead ? [ahead.port] : [])];
    const worker = this.#startWorker({ opening, attachment, ahead }, transfer);
    this.#worker = worker;
    worker.onerror = (event) =>
      signal.aborted ||
      listener({ type: "ended", reason: event.message ?? "The browser does not let this page start a worker." });
    worker.onmessage = (
      /** @type {MessageEvent<Report | {type: "job", request: Uint8Array} | {type: "caught-up"}>} */ { data },
    ) => {
      if (signal.aborted) return;
      if (data.type === "caught-up") return this.#catchingUp.shift()?.();
      if (data.type !== "job") return listener(data);
      const helper = this.#startWorker({ request: data.request }, [data.request.buffer]);
      helper.onmessage = ({ data: response }) => worker.postMessage({ response }, [response.buffer]);
    };
  }

  /**
   * The used files at these paths, which lead into zips.
   * @param {string[]} paths
   * @returns {Promise<Blob[]>}
   */
  unzip(paths) {
    return new Promise((resolve, reject) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => (data.files ? resolve(data.files) : reject(new Error(data.failure)));
      this.#end.signal.addEventListener("abort", () => reject(new Error("the model is no longer on show")));
      this.#worker.postMessage({ unzip: paths }, [port2]);
    });
  }

  /**
   * Ends once the viewer has reported on all the input that it has had, or has stopped.
   * @returns {Promise<void>}
   */
  catchUp() {
    this.#worker.postMessage({ catchUp: true });
    return new Promise((resolve) => this.#catchingUp.push(resolve));
  }

  /** @param {string} model */
  goTo(model) {
    this.#worker.postMessage({ goTo: model });
  }

  stop() {
    this.#end.abort();
    for (const resolve of this.#catchingUp.splice(0)) resolve();
    this.canvas.remove();
  }

  /**
   * @param {object} task
   * @param {Transferable[]} transfer
   */
  #startWorker(task, transfer) {
    const worker = new Worker(this.#program.script);
    this.#end.signal.addEventListener("abort", () => setTimeout(() => worker.terminate(), LAST_FRAME_MS));
    worker.postMessage({ module: this.#program.module, ...task }, transfer);
    return worker;
  }
}
