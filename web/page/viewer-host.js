// Keeps one instance on show until the next has its picture, and goes back to it when that fails or is cancelled.

import { takeKeys } from "../../src/window/web/canvas.js";
import { ViewerInstance } from "./instance.js";
import { listed } from "./names.js";
import { copy, element, hideProgress, offerDownload, showMessage, showProgress } from "./notices.js";

/** @import {Opening, Paths, Program, Report} from "./instance.js" */

/** Graphics that are lost again this soon after a recovery are left to the user. */
const REPEATED_LOSS_MS = 5000;

const ENCODING_HINT =
  "A name is not UTF-8, so add the file's code page to the address, such as &encoding=latin1 or &encoding=gbk.";

/** Its events are `change`, when `current` has changed, and the viewer's request `reload`. */
export class ViewerHost extends EventTarget {
  /** @type {Opening | undefined} What is on show, with the view as it was last reported. */
  current;
  /** @type {Paths} The files that it is made of. */
  paths = { named: [], used: [], outside: [] };
  /** @type {string[]} All the models of the opening, in the order of stepping through them. */
  models = [];
  /** @type {string[]} */
  settingNames = [];
  lacksFiles = false;
  /** @type {ViewerInstance | undefined} */
  #shown;
  /** @type {ViewerInstance | undefined} */
  #pending;
  /** The instance on show is loading another of its files. */
  #isBusy = false;
  /** @type {(() => void)[]} Those who wait for the end of a load. */
  #waiting = [];
  #lostAt = -Infinity;
  #program;

  /** @param {Program} program */
  constructor(program) {
    super();
    this.#program = program;
  }

  get isLoading() {
    return this.#isBusy || this.#pending !== undefined;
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
    this.#pending?.stop();
    this.#pending = undefined;
    if (this.#isBusy) this.#restart();
    this.#endLoad();
  }

  /**
   * What is on show once any load has ended, and the viewer has acted on all that the user has done.
   * @param {AbortSignal} signal
   */
  async settled(signal) {
    for (let instance; this.isLoading || instance !== this.#shown;) {
      while (this.isLoading) await new Promise((go) => this.#waiting.push(() => go(undefined)));
      await (instance = this.#shown)?.catchUp();
    }
    signal.throwIfAborted();
    return this.current;
  }

  /** @param {string} model */
  goTo(model) {
    this.#shown?.goTo(model);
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
      case "reload":
        return void this.dispatchEvent(new Event(report.type));
      case "viewed":
        Object.assign(latest, { view: report.view, query: undefined, needsSecond: false });
        // A view that waits for a load is not on show, and may yet be cancelled.
        return void (instance === this.#shown && !this.#isBusy && this.#adopt(latest));
      case "shown": {
        for (const [name, duration] of Object.entries(report.times)) performance.measure(name, { start: 0, duration });
        const lacksFiles = report.missing.length + report.late.length > 0;
        const notes = [instance === this.#pending ? note : "", ...report.notes, ...requests(report, latest)];
        // The message belongs to the opening that is on its way.
        if (instance === (this.#pending ?? this.#shown)) showMessage(notes.filter(Boolean).join("\n"), lacksFiles);
        Object.assign(this, {
          paths: report.paths,
          models: report.models,
          settingNames: report.settingNames,
          lacksFiles,
        });
        return this.#reveal(instance, latest);
      }
      case "failed":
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
    this.#adopt(latest);
    this.#endLoad();
  }

  /** @param {Opening} latest */
  #adopt(latest) {
    this.current = { ...latest };
    this.dispatchEvent(new Event("change"));
  }

  #endLoad() {
    if (this.isLoading) return;
    hideProgress();
    for (const go of this.#waiting.splice(0)) go();
  }

  /** @param {string} reason */
  #refuse(reason) {
    this.#pending?.stop();
    this.#pending = undefined;
    this.#endLoad();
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
    this.#shown?.stop();
    [this.#shown, this.#isBusy] = [undefined, false];
  }
}

/**
 * @param {{missing: string[], late: string[]}} lacks
 * @param {Opening} opening
 */
function requests({ missing, late }, { view, servers }) {
  const lines = late.length > 0 ? [`Still waiting for ${listed(late)} from the server.`] : [];
  if (missing.length === 0) return lines;
  const names = listed(missing);
  if (/\.zip\//i.test(view.first ?? "") && !view.second) lines.push(`The zip lacks ${names}.`);
  else lines.push(`This model still needs ${names}${servers ? ", which its server does not give" : ""}.`);
  // No file that the user adds can match such a name.
  if (missing.some((name) => /\\x[89a-f][\da-f]/.test(name))) lines.push(ENCODING_HINT);
  return lines;
}
