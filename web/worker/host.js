// What the viewer asks of the browser. `src/worker.rs` declares it.

import { checkSize } from "../page/limits.js";

/** @import {Opening, Report} from "../page/instance.js" */

/** Each read is a round trip to another process. */
const SLICE_BYTES = 16 << 20;

const REPORT_EVERY_MS = 50;

/** @param {Report} report */
const tell = (report) => postMessage(report);

export class Host {
  #files;
  #servers;
  /** @type {Set<string>} */
  #absent = new Set();
  /** @type {string[]} */
  #missing = [];
  /** @type {string[]} */
  #ignored = [];
  /** @type {((response: Uint8Array) => void) | undefined} */
  #finishJob;
  /** @type {string | undefined} */
  #panic;
  /** @type {(path: string) => Uint8Array<ArrayBuffer>} */
  #readUsed = () => new Uint8Array();
  #name = "";
  #reportedAt = 0;
  #jobStart = 0;
  /** In milliseconds: reading and parsing, and all the work before the picture. */
  #times = { load: 0, prepare: 0 };

  /**
   * @param {Opening} opening
   * @param {unknown} attachment
   */
  constructor({ files, servers, models = [], first, settings }, attachment) {
    this.#files = files;
    this.#servers = servers;
    this.attachment = attachment;
    this.models = models;
    this.first = first;
    this.settings = settings.flat();
  }

  names() {
    return [...this.#files.keys()];
  }

  /**
   * Asks only a server that the user has named, and for each file once.
   * @param {string} name
   */
  fetch(name) {
    const [server, ...steps] = name.split("/");
    const origin = this.#servers?.get(server);
    if (origin && !this.#files.has(name) && !this.#absent.has(name)) {
      tell({ type: "loading", name });
      const file = fetchNow(`${origin}/${steps.map(encodeURIComponent).join("/")}`);
      if (file) {
        this.#files.set(name, file);
        tell({ type: "fetched", name, file });
      } else this.#absent.add(name);
    }
    return this.#files.has(name);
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
    try {
      return new Uint8Array(new FileReaderSync().readAsArrayBuffer(file.slice(from, from + SLICE_BYTES)));
    } catch (cause) {
      throw new Error("the browser cannot read it, or it has changed; open it again", { cause });
    }
  }

  /** @param {() => void} job */
  spawn(job) {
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
    [this.#name, this.#reportedAt] = [name, performance.now()];
    tell({ type: "loading", name, share });
  }

  /** @param {string[]} missing */
  loaded(missing) {
    this.#times.load += performance.now() - this.#jobStart;
    this.#missing = this.#missing.concat(missing);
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
    const paths = { named, used, outside };
    tell({ type: "shown", paths, missing: this.#missing, ignored: this.#ignored, times: this.#times });
    [this.#missing, this.#ignored, this.#times] = [[], [], { load: 0, prepare: 0 }];
  }

  /**
   * @param {string} reason
   * @param {boolean} isOnlyModel
   */
  failed(reason, isOnlyModel) {
    tell({ type: "failed", reason, isOnlyModel });
  }

  /** @param {string} message */
  panicked(message) {
    this.#panic = message;
    console.error(message);
  }

  /** @param {string} setting */
  ignored(setting) {
    this.#ignored.push(`Left out of the link: ${setting}`);
  }

  /**
   * @param {string} first
   * @param {string[]} settings names and values by turns
   */
  viewed(first, settings) {
    const names = settings.filter((_, place) => place % 2 === 0);
    tell({ type: "viewed", first, settings: names.map((name, place) => [name, settings[2 * place + 1]]) });
  }

  /**
   * @param {string} name
   * @param {string} format
   * @param {Uint8Array<ArrayBuffer>} picture
   */
  download(name, format, picture) {
    tell({ type: "download", name, file: new Blob([picture], { type: `image/${format}` }) });
  }

  /** @param {string} text */
  copy(text) {
    tell({ type: "copy", text });
  }
}

/**
 * The loader cannot wait for a promise, and a worker may block.
 * @param {string} address
 * @returns {Blob | undefined}
 */
function fetchNow(address) {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "blob";
  try {
    request.send();
  } catch {
    return undefined;
  }
  // Some servers answer every path with their front page.
  return request.status === 200 && !request.response.type.startsWith("text/html") ? request.response : undefined;
}
