// The WebAssembly, with Emscripten's runtime on one side and wasm-bindgen's on the other.

/** @import {Files} from "./files.js" */
/** @import {Scheduler} from "./scheduler.js" */
/** @import {Terminal} from "./terminal.js" */

/**
 * @typedef {object} Module What we use of Emscripten's.
 * @property {import("./files.js").FileSystem} FS
 * @property {(size: number) => number} _malloc
 * @property {(stream: number) => number} _fflush
 * @property {(address: number, value: number, type: string) => void} setValue
 * @property {(text: string) => number} stringToNewUTF8
 * @property {() => number} stackSave
 * @property {(address: number) => void} stackRestore
 *
 * @typedef {(options: object) => Promise<Module>} Factory
 * @typedef {(...args: number[]) => number | undefined} Export
 * @typedef {{__wbg_set_wasm(exports: object): void, prepare(host: object): void}} Bindings
 * @typedef {{Suspending?: new (wait: () => Promise<unknown>) => Export, promising(entry: Export): Export}} Suspension
 */

const { Suspending, promising } = /** @type {Suspension} */ (/** @type {unknown} */ (WebAssembly));

export class Runtime {
  /** @type {Record<string, Export>} */
  #exports = {};
  /** @type {(status: number) => void} */
  #exit = () => {};
  /** @type {number | undefined} */
  #status;
  /** An abort ends in a trap, which says nothing. */
  #abortReason = "";
  #bindings;
  #scheduler;
  module = /** @type {Module} */ ({});

  /**
   * @param {Bindings} bindings
   * @param {Scheduler} scheduler
   */
  constructor(bindings, scheduler) {
    this.#bindings = bindings;
    this.#scheduler = scheduler;
  }

  /**
   * @param {Factory} createRuntime
   * @param {Record<string, object>} scripts
   * @param {WebAssembly.Module} program
   * @param {Terminal} terminal
   * @param {Scheduler} scheduler
   */
  static async load(createRuntime, scripts, program, terminal, scheduler) {
    const runtime = new Runtime(/** @type {Bindings} */ (scripts["./module_bg.js"]), scheduler);
    runtime.module = await new Promise((resolve, reject) => {
      const options = {
        stdin: () => terminal.read(),
        stdout: (/** @type {number} */ byte) => terminal.output.write(byte),
        stderr: (/** @type {number} */ byte) => terminal.errors.write(byte),
        onAbort: (/** @type {string} */ reason) => (runtime.#abortReason = reason || "it has called abort"),
        onExit: (/** @type {number} */ status) => (runtime.#status = status),
        /** @type {(imports: {env: Record<string, Export>}, receive: (instance: object) => void) => unknown} */
        instantiateWasm: (imports, receive) =>
          runtime.#instantiate(program, { ...imports, ...scripts }).then(receive, reject),
      };
      createRuntime(options).then(resolve, reject);
    });
    return runtime;
  }

  /**
   * @param {WebAssembly.Module} program
   * @param {{env: Record<string, Export>}} imports
   */
  async #instantiate(program, imports) {
    const { exit } = imports.env;
    // The functions of `atexit` are called from JavaScript, through which nothing can suspend.
    this.#exit = (status) => {
      this.#scheduler.canSuspend = false;
      exit(status);
    };
    const suspend = Suspending ? new Suspending(() => this.#scheduler.pending) : () => {};
    const { exports } = await WebAssembly.instantiate(program, {
      ...imports,
      env: { ...imports.env, exit: this.#exit },
      wavelist: { suspend },
    });
    this.#exports = /** @type {Record<string, Export>} */ (exports);
    this.#bindings.__wbg_set_wasm(exports);
    this.#exports.__wbindgen_start?.();
    // The constructors of global objects are part of the program, so they run once it has its files.
    return { exports: { ...exports, __wasm_call_ctors: () => {} } };
  }

  /**
   * Runs the program to its end, and gives its exit status.
   * @param {string[]} args
   * @param {Files} files
   */
  async run(args, files) {
    const { module } = this;
    this.#bindings.prepare({ files, scheduler: this.#scheduler });
    const pointers = [...args.map((arg) => module.stringToNewUTF8(arg)), 0];
    const argv = module._malloc(4 * pointers.length);
    pointers.forEach((pointer, index) => module.setValue(argv + 4 * index, pointer, "*"));
    // Address 0 can be read. With a read position there, `fscanf` crashes on a null stream, and does not spin for ever.
    for (const address of [4, 8]) module.setValue(address, 1, "*");
    const { __wasm_call_ctors, __main_argc_argv, main = __main_argc_argv } = this.#exports;
    this.#scheduler.canSuspend = Suspending !== undefined;
    try {
      await this.#call(__wasm_call_ctors);
      this.#exit((await this.#call(main, args.length, argv)) ?? 0);
    } catch (error) {
      if (this.#abortReason) throw new Error(this.#abortReason, { cause: error });
      if (this.#status === undefined) throw error;
    }
    return this.#status;
  }

  /**
   * A browser that cannot suspend leaves `glutMainLoop` at each wait, and enters it again below `main`'s locals.
   * @param {Export} entry
   * @param {number[]} args
   */
  async #call(entry, ...args) {
    if (Suspending) return promising(entry)(...args);
    for (let stack; ; entry = this.#exports.glutMainLoop) {
      try {
        return entry(...args);
      } catch (error) {
        if (!this.#scheduler.isUnwinding) throw error;
      }
      stack ??= this.module.stackSave();
      this.module.stackRestore(stack);
      await this.#scheduler.pending;
    }
  }
}
