// One run of the viewer: a canvas, and the worker that draws on it.
//
// Nothing can interrupt a worker but its end, and WebAssembly never gives memory back. So each opening has its own.

import { attach } from "../../src/window/web/canvas.js";

/**
 * @typedef {[name: string, value: string][]} Settings
 *
 * @typedef {object} Opening All that it takes to show something, or to show it again.
 * @property {"page" | "disk" | "server"} origin
 * @property {Map<string, Blob>} files
 * @property {string[]} [models] those that are models whatever their names
 * @property {Map<string, string>} [servers] the origins to ask for other files, by the first step of their names
 * @property {string} [first] the model on show
 * @property {Settings} settings
 *
 * @typedef {object} Paths The files of the models on show. A path may lead into a zip.
 * @property {string[]} named all that were found, with the textures of materials that no face has
 * @property {string[]} used
 * @property {string[]} outside those of the used that lie outside their model's folders
 *
 * @typedef {{type: "loading", name: string, share?: number}
 *   | {type: "fetched", name: string, file: Blob}
 *   | {type: "viewed", first: string, settings: Settings}
 *   | {type: "shown", paths: Paths, missing: string[], ignored: string[], times: Record<string, number>}
 *   | {type: "failed", reason: string, isOnlyModel: boolean}
 *   | {type: "download", name: string, file: Blob}
 *   | {type: "copy", text: string}
 *   | {type: "ended", reason: string, isLost?: boolean}} Report
 *
 * @typedef {{module: WebAssembly.Module, script: string}} Program
 */

export class ViewerInstance {
  canvas = document.createElement("canvas");
  #end = new AbortController();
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
    const worker = this.#startWorker({ opening, attachment }, [attachment.canvas, attachment.port]);
    this.#worker = worker;
    worker.onerror = (event) =>
      listener({ type: "ended", reason: event.message ?? "The browser does not let this page start a worker." });
    worker.onmessage = (/** @type {MessageEvent<Report | {type: "job", request: Uint8Array}>} */ { data }) => {
      if (signal.aborted) return;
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

  stop() {
    this.#end.abort();
    this.canvas.remove();
  }

  /**
   * @param {object} task
   * @param {Transferable[]} transfer
   */
  #startWorker(task, transfer) {
    const worker = new Worker(this.#program.script);
    this.#end.signal.addEventListener("abort", () => worker.terminate());
    worker.postMessage({ module: this.#program.module, ...task }, transfer);
    return worker;
  }
}
