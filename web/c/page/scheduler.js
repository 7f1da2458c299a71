// When the program runs, and when the browser does. `capi/src/page/waiting.rs` is the program's side.

/** What the program does next. */
const [GO_ON, SUSPEND, UNWIND] = [0, 1, 2];

/** The milliseconds for which a program may keep the browser from showing what it has flushed. */
const MAX_TURN = 16;

export class Scheduler {
  /** Whether the browser has WebAssembly's promise integration, and no JavaScript is on the stack. */
  canSuspend = false;
  /** The program has left its main loop, and will ask again for the wait that is then over. */
  isUnwinding = false;
  /** @type {Promise<unknown>} */
  pending = Promise.resolve();
  #terminal;
  #turnStart = performance.now();
  #wake = () => {};
  /** @type {Promise<void> | undefined} */
  #frame;
  /** The windows whose last picture is not on the screen yet. @type {Set<number>} */
  #swapped = new Set();

  /** @param {import("./terminal.js").Terminal} terminal */
  constructor(terminal) {
    this.#terminal = terminal;
  }

  /** @param {number | undefined} milliseconds */
  waitForEvents(milliseconds) {
    if (this.isUnwinding) {
      this.isUnwinding = false;
      return GO_ON;
    }
    this.#begin(milliseconds === 0 ? this.#nextFrame() : this.#nextInput(milliseconds));
    this.isUnwinding = !this.canSuspend;
    return this.canSuspend ? SUSPEND : UNWIND;
  }

  wake() {
    this.#wake();
  }

  /** @param {number} window */
  waitToSwap(window) {
    const mark = () => {
      this.#swapped.add(window);
      this.#nextFrame();
    };
    if (this.#swapped.has(window)) return this.#suspend(() => this.#nextFrame().then(mark));
    mark();
    return GO_ON;
  }

  waitIfOverdue() {
    return performance.now() - this.#turnStart > MAX_TURN ? this.sleep(0) : GO_ON;
  }

  /** @param {number} milliseconds */
  sleep(milliseconds) {
    return this.#suspend(() => new Promise((resolve) => setTimeout(resolve, delay(milliseconds))));
  }

  waitForLine() {
    if (this.#terminal.hasInput) return GO_ON;
    if (!this.canSuspend) this.#terminal.promptForLine();
    return this.#suspend(() => this.#terminal.askForLine());
  }

  /** @param {() => Promise<unknown>} wait */
  #suspend(wait) {
    if (this.canSuspend) this.#begin(wait());
    return this.canSuspend ? SUSPEND : GO_ON;
  }

  /** @param {Promise<unknown>} wait */
  #begin(wait) {
    this.pending = wait.then(() => (this.#turnStart = performance.now()));
  }

  #nextFrame() {
    return (this.#frame ??= new Promise((resolve) => {
      requestAnimationFrame(() => {
        this.#frame = undefined;
        this.#swapped.clear();
        resolve();
      });
    }));
  }

  /**
   * @param {number | undefined} milliseconds
   * @returns {Promise<void>}
   */
  #nextInput(milliseconds) {
    return new Promise((resolve) => {
      const timer = milliseconds === undefined ? undefined : setTimeout(resolve, delay(milliseconds));
      this.#wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}

/**
 * A longer delay would overflow, and end at once.
 * @param {number} milliseconds
 */
const delay = (milliseconds) => Math.min(Math.ceil(milliseconds), 2 ** 30);
