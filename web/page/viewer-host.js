// Keeps one instance on show until the next has its picture, and goes back to it when that fails or is cancelled.

import { takeKeys } from "../../src/window/web/canvas.js";
import { copy, element, hideProgress, offerDownload, showMessage, showProgress } from "./notices.js";
import { ViewerInstance } from "./instance.js";

/** @import {Opening, Paths, Program, Report} from "./instance.js" */

/** A browser limits how often a page may change its address. */
const SETTLING_MS = 150;

/** Graphics that are lost again this soon after a recovery are left to the user. */
const REPEATED_LOSS_MS = 5000;

const MAX_NAMED = 12;

const ENCODING_HINT =
  "A name is not UTF-8, so add the file's code page to the address, such as &encoding=latin1 or &encoding=gbk.";

/** These are for the loader, so the viewer does not report them. */
export const LOAD_SETTINGS = ["encoding", "tolerance"];

export class ViewerHost {
  /** @type {Opening | undefined} What is on show. */
  current;
  /** @type {Paths} The files that it is made of. */
  paths = { named: [], used: [], outside: [] };
  lacksFiles = false;
  /** @type {ViewerInstance | undefined} */
  #shown;
  /** @type {ViewerInstance | undefined} */
  #pending;
  /** The instance on show is loading another of its files. */
  #isBusy = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #settling;
  #lostAt = -Infinity;
  #program;
  #onChange;

  /**
   * @param {Program} program
   * @param {(current: Opening) => void} onChange
   */
  constructor(program, onChange) {
    this.#program = program;
    this.#onChange = onChange;
  }

  /**
   * @param {Opening} opening
   * @param {string} [note] stays as the message
   */
  open(opening, note = "") {
    this.#pending?.stop();
    showMessage(note);
    showProgress("Opening");
    const latest = { ...opening, files: new Map(opening.files) };
    const instance = new ViewerInstance(this.#program, opening, element("instances"), (report) =>
      this.#onReport(instance, latest, report, note),
    );
    this.#pending = instance;
  }

  cancel() {
    hideProgress();
    this.#pending?.stop();
    this.#pending = undefined;
    if (this.#isBusy) this.#restart();
  }

  /** @param {string[]} paths those of used files, which lead into zips */
  async unzip(paths) {
    if (paths.length === 0) return [];
    if (!this.#shown) throw new Error("the model is still loading");
    return this.#shown.unzip(paths);
  }

  focus() {
    if (this.#shown) takeKeys(this.#shown.canvas);
  }

  /**
   * @param {ViewerInstance} instance
   * @param {Opening} latest
   * @param {Report} report
   * @param {string} note
   */
  #onReport(instance, latest, report, note) {
    switch (report.type) {
      case "loading":
        this.#isBusy ||= instance === this.#shown;
        return showProgress(`Loading ${report.name}`, report.share);
      case "fetched":
        return void latest.files.set(report.name, report.file);
      case "download":
        return offerDownload(report.name, report.file);
      case "copy":
        return void copy(report.text);
      case "viewed":
        latest.first = report.first;
        latest.settings = [...latest.settings.filter(([name]) => LOAD_SETTINGS.includes(name)), ...report.settings];
        if (instance !== this.#shown) return;
        // By then it is known whether this view needs a load, which may yet be cancelled.
        clearTimeout(this.#settling);
        this.#settling = setTimeout(() => this.#isBusy || this.#adopt(latest), SETTLING_MS);
        return;
      case "shown": {
        for (const [name, duration] of Object.entries(report.times)) performance.measure(name, { start: 0, duration });
        const notes = [instance === this.#pending ? note : "", ...report.ignored, request(report.missing, latest)];
        showMessage(notes.filter(Boolean).join("\n"), report.missing.length > 0 && !isZipped(latest));
        [this.paths, this.lacksFiles] = [report.paths, report.missing.length > 0];
        return this.#reveal(instance, latest);
      }
      case "failed":
        // With others to step to, the viewer stays, and gives the reason itself.
        if (instance === this.#shown || !report.isOnlyModel) return this.#reveal(instance, latest);
        return this.#refuse(report.reason);
      case "ended":
        return this.#recover(instance, latest, report);
    }
  }

  /**
   * @param {ViewerInstance} instance
   * @param {Opening} latest
   */
  #reveal(instance, latest) {
    if (instance === this.#pending) {
      this.#shown?.stop();
      [this.#shown, this.#pending] = [instance, undefined];
      this.focus();
    }
    this.#isBusy = false;
    if (!this.#pending) hideProgress();
    this.#adopt(latest);
  }

  /** @param {Opening} latest */
  #adopt(latest) {
    clearTimeout(this.#settling);
    this.current = { ...latest };
    this.#onChange(this.current);
  }

  /** @param {string} reason */
  #refuse(reason) {
    this.cancel();
    showMessage(reason);
  }

  /**
   * @param {ViewerInstance} instance
   * @param {Opening} latest
   * @param {{reason: string, isLost?: boolean}} end
   */
  #recover(instance, latest, { reason, isLost }) {
    if (instance === this.#pending && !isLost) return this.#refuse(reason);
    if (instance === this.#shown && this.#pending) return this.#dropShown();
    const isRepeatedLoss = performance.now() - this.#lostAt < REPEATED_LOSS_MS;
    this.#lostAt = performance.now();
    if (isRepeatedLoss) {
      this.#dropShown();
      this.#refuse(reason);
    } else if (isLost) this.open(latest);
    else this.#restart(reason);
  }

  /** @param {string} [note] */
  #restart(note) {
    this.#dropShown();
    if (this.current) this.open(this.current, note);
  }

  #dropShown() {
    clearTimeout(this.#settling);
    this.#shown?.stop();
    [this.#shown, this.#isBusy] = [undefined, false];
  }
}

/** @param {Opening} opening */
const isZipped = (opening) => /\.zip\//i.test(opening.first ?? "");

/**
 * @param {string[]} missing
 * @param {Opening} opening
 */
function request(missing, opening) {
  if (missing.length === 0) return "";
  const more = missing.length > MAX_NAMED ? ` and ${missing.length - MAX_NAMED} more` : "";
  const names = missing.slice(0, MAX_NAMED).join(", ") + more;
  // No file that the user adds can match such a name.
  const hint = missing.some((name) => /\\x[89a-f][\da-f]/.test(name)) ? `\n${ENCODING_HINT}` : "";
  if (isZipped(opening)) return `The zip lacks ${names}.${hint}`;
  return `This model still needs ${names}${opening.servers ? ", which its server does not give" : ""}.${hint}`;
}
