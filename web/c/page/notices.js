// What the page says of the program, above its windows.

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** A program may try a great many names. */
const MAX_NAMES = 5;

export class Notices {
  /** Each path that was not found, by its last step. @type {Map<string, string>} */
  #missing = new Map();

  constructor() {
    element("again").addEventListener("click", () => location.reload());
    element("dismiss").addEventListener("click", () => (element("missing").hidden = true));
  }

  /** @param {string} path */
  missed(path) {
    if (this.#missing.has(lastStep(path))) return;
    this.#missing.set(lastStep(path), path);
    this.#showMissing();
  }

  /**
   * A program that looks in several folders, or makes a file that it lacks, has missed nothing in the end.
   * @param {string} path
   */
  found(path) {
    if (this.#missing.delete(lastStep(path))) this.#showMissing();
  }

  /** @param {string} text */
  end(text) {
    element("end").hidden = false;
    element("end-text").textContent = text;
    element("windows").inert = true;
    if (document.fullscreenElement) document.exitFullscreen();
  }

  #showMissing() {
    const paths = [...this.#missing.values()];
    const rest = paths.length > MAX_NAMES ? ` and ${paths.length - MAX_NAMES} more` : "";
    const names = paths.slice(0, MAX_NAMES).join(", ") + rest;
    element("missing").hidden = paths.length === 0;
    element("missing-text").textContent =
      `The program did not find ${names}. A page has only the files that were embedded in it.`;
  }
}

/** @param {string} path */
const lastStep = (path) => path.replace(/^.*[/\\]/s, "").toLowerCase();
