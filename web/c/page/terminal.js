// Standard input and output: a panel under the windows, and the browser's console.

import { element } from "./notices.js";

/** A program that prints in every frame must not fill the memory. */
const MAX_CHARACTERS = 200_000;

/** One stream of bytes, which is passed on as text whenever the program pauses. */
class Stream {
  #decoder = new TextDecoder();
  /** @type {number[]} */
  #bytes = [];
  #line = "";
  #show;
  #log;

  /**
   * @param {(text: string) => void} show
   * @param {(line: string) => void} log
   */
  constructor(show, log) {
    this.#show = show;
    this.#log = log;
  }

  /** @param {number} byte */
  write(byte) {
    if (this.#bytes.length === 0) queueMicrotask(() => this.flush());
    this.#bytes.push(byte);
    if (byte === 10 || this.#bytes.length > MAX_CHARACTERS) this.flush();
  }

  flush() {
    const text = this.#decoder.decode(Uint8Array.from(this.#bytes.splice(0)), { stream: true });
    if (text === "") return;
    this.#show(text);
    this.#line = (this.#line + text).slice(-MAX_CHARACTERS);
    if (!text.endsWith("\n")) return;
    this.#log(this.#line.slice(0, -1));
    this.#line = "";
  }
}

export class Terminal {
  #panel = element("terminal");
  #screen = element("printed");
  #button = element("output");
  #field = /** @type {HTMLInputElement} */ (element("line"));
  #text = "";
  #isStale = false;
  /** Once the user has opened or closed the panel, errors no longer open it. */
  #isChosen = false;
  /** @type {number[]} */
  #typed = [];

  output = new Stream(
    (text) => this.#print(text),
    (line) => console.log(line),
  );

  errors = new Stream(
    (text) => {
      this.#print(text);
      if (!this.#isChosen) this.#setOpen(true);
    },
    (line) => console.warn(line),
  );

  constructor() {
    this.#button.addEventListener("click", () => {
      this.#isChosen = true;
      this.#setOpen(this.#panel.hidden);
    });
  }

  get hasInput() {
    return this.#typed.length > 0;
  }

  /** The next byte of standard input, or null at its end. */
  read() {
    return this.#typed.shift() ?? null;
  }

  /**
   * Waits for a line, or for Ctrl+D.
   * @returns {Promise<void>}
   */
  askForLine() {
    const [field, focused] = [this.#field, document.activeElement];
    this.#setOpen(true);
    field.hidden = false;
    field.focus();
    return new Promise((resolve) => {
      field.onkeydown = (event) => {
        const isEnd = event.ctrlKey && event.key === "d";
        if ((event.key !== "Enter" && !isEnd) || event.isComposing) return;
        event.preventDefault();
        this.#type(field.value + (isEnd ? "" : "\n"));
        Object.assign(field, { value: "", hidden: true, onkeydown: null });
        if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
        resolve();
      };
    });
  }

  /** As `askForLine`, where the program cannot be suspended. */
  promptForLine() {
    this.output.flush();
    const line = prompt(this.#text.split("\n").slice(-20).join("\n"));
    if (line !== null) this.#type(`${line}\n`);
  }

  showIfUsed() {
    if (this.#text !== "") this.#setOpen(true);
  }

  /** @param {string} text */
  #type(text) {
    this.#typed = [...new TextEncoder().encode(text)];
    this.#print(text);
  }

  /** @param {string} text */
  #print(text) {
    this.#text += text;
    if (this.#text.length > 2 * MAX_CHARACTERS) this.#text = this.#text.slice(-MAX_CHARACTERS);
    this.#button.hidden = false;
    this.#refresh();
  }

  /** @param {boolean} isOpen */
  #setOpen(isOpen) {
    this.#panel.hidden = !isOpen;
    this.#button.hidden = false;
    this.#button.ariaExpanded = String(isOpen);
    this.#refresh();
  }

  #refresh() {
    if (this.#isStale || this.#panel.hidden) return;
    this.#isStale = true;
    requestAnimationFrame(() => {
      const screen = this.#screen;
      const isAtEnd = screen.scrollTop + screen.clientHeight >= screen.scrollHeight - 4;
      // After a carriage return, the rest of a line is written over its start.
      screen.textContent = this.#text.replaceAll("\r\n", "\n").replace(/^[^\n]*\r(?=[^\r\n])/gm, "");
      if (isAtEnd) screen.scrollTop = screen.scrollHeight;
      this.#isStale = false;
    });
  }
}
