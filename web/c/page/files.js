// The program's disk: what was embedded, found as on Windows, and what it has written, to download.

import { element } from "./notices.js";

/**
 * @typedef {{mode: number, name: string, parent: Node, contents: Record<string, Node>}} Node
 *
 * @typedef {object} FileSystem What we use of Emscripten's.
 * @property {(path: string, options?: object) => {node: Node}} lookupPath
 * @property {(path: string | Node, flags: number | string, mode?: number) => {node: Node, isWrite: boolean}} open
 * @property {(path: string, isLinkKept?: boolean) => object} stat
 * @property {(path: string) => void} unlink
 * @property {(from: string, to: string) => void} rename
 * @property {(path: string) => void} mkdirTree
 * @property {() => string} cwd
 * @property {(path: string) => void} chdir
 * @property {(path: string, bytes: Uint8Array) => void} writeFile
 * @property {(path: string) => Uint8Array<ArrayBuffer>} readFile
 * @property {(node: Node) => string} getPath
 * @property {(mode: number) => boolean} isFile
 * @property {boolean} initialized
 */

/** The flag of `open`. */
const CREATE = 0o100;

/** What a program keeps there is not among its data. */
const HOME = "/home/web_user/";

export class Files {
  #module;
  #system;
  #notices;
  /** @type {string[]} */
  #embedded = [];
  /** @type {Set<Node>} */
  #written = new Set();
  #isListStale = false;

  /**
   * @param {{FS: FileSystem, _fflush: (stream: number) => number}} module
   * @param {import("./notices.js").Notices} notices
   */
  constructor(module, notices) {
    this.#module = module;
    this.#system = module.FS;
    this.#notices = notices;
  }

  /** @param {Map<string, Blob>} files by their paths from the current folder, which may start with `..` */
  async mount(files) {
    const system = this.#system;
    const { lookupPath } = system;
    system.lookupPath = (path, options) => lookupPath(path.replaceAll("\\", "/"), options);

    const depth = [...files.keys()].reduce((most, name) => Math.max(most, name.split("../").length - 1), 0);
    const current = "/_".repeat(depth) || "/";
    system.mkdirTree(current);
    system.chdir(current);
    for (const [name, file] of files) {
      const path = decodeURIComponent(
        new URL(name.split("/").map(encodeURIComponent).join("/"), `file://${current}/`).pathname,
      );
      system.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      system.writeFile(path, new Uint8Array(await file.arrayBuffer()));
      this.#embedded.push(path.replace(/^\/+/, ""));
    }
    this.#watch();
  }

  names() {
    return this.#embedded;
  }

  /** @param {string} name */
  has(name) {
    return this.#find(`/${name}`) !== undefined;
  }

  /**
   * The name of the file that a path of the program's leads to.
   * @param {string} path
   */
  nameOf(path) {
    const node = this.#find(path) ?? this.#findMoved(path);
    if (!node) this.#notices.missed(path);
    return node && this.#system.getPath(node).slice(1);
  }

  /** @param {string} name */
  read(name) {
    return this.#system.readFile(`/${name}`);
  }

  /**
   * @param {string} path
   * @param {Uint8Array} bytes
   */
  write(path, bytes) {
    this.#system.writeFile(path, bytes);
  }

  /**
   * @param {string} path
   * @param {boolean} mayBeFolder
   */
  #find(path, mayBeFolder = false) {
    try {
      const { node } = this.#system.lookupPath(path, { follow: true });
      return mayBeFolder || this.#system.isFile(node.mode) ? node : undefined;
    } catch {
      return undefined;
    }
  }

  /**
   * A path that starts at the root or at a drive was the author's. The longest end of it that was embedded counts.
   * @param {string} path
   */
  #findMoved(path) {
    const steps = /^([/\\]|[a-z]:)/i.test(path) ? path.split(/[/\\]+/).filter(Boolean) : [];
    const mayBeFolder = !path.startsWith(HOME);
    return steps.map((_, start) => this.#find(steps.slice(start).join("/"), mayBeFolder)).find(Boolean);
  }

  /**
   * Where a path leads, if need be among the files that have moved.
   * @param {string} path
   */
  #follow(path) {
    const moved = this.#find(path, true) ? undefined : this.#findMoved(this.#asWritten(path));
    return moved ? this.#system.getPath(moved) : path;
  }

  /**
   * The runtime has put the current folder before a relative path.
   * @param {string} path
   */
  #asWritten(path) {
    const current = `${this.#system.cwd()}/`;
    return path.startsWith(current) ? path.slice(current.length) : path;
  }

  #watch() {
    const system = this.#system;
    const { open, stat, chdir, unlink, rename } = system;
    system.stat = (path, isLinkKept) => stat(this.#follow(path), isLinkKept);
    system.chdir = (path) => chdir(this.#follow(path));
    system.open = (path, flags, mode) => {
      try {
        const stream = open(path, flags, mode);
        this.#notices.found(stream.node.name);
        if (stream.isWrite && system.isFile(stream.node.mode)) {
          this.#written.add(stream.node);
          this.#listWritten();
        }
        return stream;
      } catch (error) {
        if (typeof path !== "string" || this.#find(path, true)) throw error;
        const moved = this.#findMoved(this.#asWritten(path));
        if (moved) return system.open(moved, flags, mode);
        // There are no drives, so a new file on one goes into the current folder.
        const [, name] = /^[a-z]:.*[/\\](.+)$/i.exec(this.#asWritten(path)) ?? [];
        if (name && Number(flags) & CREATE) return system.open(name, flags, mode);
        if (!path.startsWith(HOME)) this.#notices.missed(this.#asWritten(path));
        throw error;
      }
    };
    system.unlink = (path) => (this.#listWritten(), unlink(path));
    system.rename = (from, to) => (this.#listWritten(), rename(from, to));
  }

  #listWritten() {
    if (this.#isListStale) return;
    this.#isListStale = true;
    queueMicrotask(() => {
      this.#isListStale = false;
      for (const node of this.#written) if (node.parent.contents[node.name] !== node) this.#written.delete(node);
      element("written").replaceChildren(...[...this.#written].map((node) => this.#downloadButton(node)));
    });
  }

  /** @param {Node} node */
  #downloadButton(node) {
    const button = Object.assign(document.createElement("button"), { textContent: `Download ${node.name}` });
    button.addEventListener("click", () => {
      // It may still be open, with its end in the C library's buffer.
      if (this.#system.initialized) this.#module._fflush(0);
      const href = URL.createObjectURL(new Blob([this.#system.readFile(this.#system.getPath(node))]));
      Object.assign(document.createElement("a"), { href, download: node.name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    });
    return button;
  }
}
