// Starts the viewer's page, and wires up its controls.

import { remember } from "./address.js";
import { MODEL, baseName } from "./names.js";
import { element, hideProgress, reasonOf, showMessage, showProgress } from "./notices.js";
import { NO_FILES, Opener } from "./opener.js";
import { unpack } from "./packing.js";
import { dropped, picked } from "./picking.js";
import { compile } from "./program.js";
import { blankPage, savePage } from "./saving.js";
import { ViewerHost } from "./viewer-host.js";

addEventListener("DOMContentLoaded", () => {
  start().catch((error) =>
    showMessage(`This browser cannot run the viewer, which needs WebGL2 and WebAssembly: ${reasonOf(error)}`),
  );
});

async function start() {
  const blank = blankPage();
  if (!("transferControlToOffscreen" in HTMLCanvasElement.prototype)) throw new Error("it has no OffscreenCanvas");
  const ready = prepare();
  let [task, saving] = [new AbortController(), new AbortController()];
  /** @type {Promise<unknown>} */
  let running = Promise.resolve();
  /**
   * Does one thing for the user, in place of any other. What they ask for early waits for the program.
   * @template T
   * @param {(signal: AbortSignal) => T | Promise<T>} gather
   * @param {(parts: Awaited<typeof ready>, gathered: T, signal: AbortSignal) => unknown} use
   */
  const attempt = (gather, use) => {
    task.abort();
    const { signal } = (task = new AbortController());
    running = report(signal, async () => {
      const [gathered, parts] = await Promise.all([gather(signal), ready]);
      signal.throwIfAborted();
      await use(parts, gathered, signal);
    });
  };
  /**
   * Shows why some work fails, and takes its progress bar away.
   * @param {AbortSignal} signal
   * @param {() => Promise<void>} work
   */
  const report = async (signal, work) => {
    await work().catch((error) => signal.aborted || showMessage(reasonOf(error)));
    const parts = await ready.catch(() => undefined);
    if (!signal.aborted && !parts?.host.isLoading) hideProgress();
  };
  const finished = async () => {
    for (let awaited; awaited !== running;) await (awaited = running);
  };
  const followAddress = () => attempt(String, ({ opener }, _, signal) => opener.followAddress(signal));
  addEventListener("hashchange", followAddress);
  followAddress();

  for (const [button, id] of [
    ["open", "files"],
    ["add", "files"],
    ["open-folder", "folder"],
    ["compare", "second"],
  ]) {
    const input = /** @type {HTMLInputElement} */ (element(id));
    element(button).onclick = () => input.click();
    input.onchange = async () => {
      const files = picked(input.files ?? []);
      // The same files may be picked again.
      input.value = "";
      if (files.size === 0) return reportEmpty(id);
      // The first model may still be on its way.
      if (id === "second") await finished();
      attempt(String, ({ opener }, _, signal) =>
        id === "second" ? opener.compareWith(files, signal) : opener.openFiles(files, signal),
      );
    };
    input.oncancel = () => reportEmpty(id);
  }
  window.addEventListener("keydown", (event) => {
    if (event.code !== "KeyO" || !(event.ctrlKey || event.metaKey) || event.shiftKey || event.altKey) return;
    event.preventDefault();
    element("files").click();
  });
  for (const type of ["dragenter", "dragover"]) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.add("dropping");
    });
  }
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  window.addEventListener("drop", (event) => {
    event.preventDefault();
    document.body.classList.remove("dropping");
    const transfer = event.dataTransfer;
    showProgress("Listing the files");
    if (transfer)
      attempt(
        (signal) => dropped(transfer, signal),
        ({ opener }, files, signal) => opener.openFiles(files, signal),
      );
  });
  const samples = /** @type {HTMLSelectElement} */ (element("samples"));
  samples.onchange = () => {
    attempt(
      () => samples.value,
      ({ opener }, name) => opener.openSample(name),
    );
    samples.selectedIndex = 0;
  };
  // Saving takes the place of nothing: it waits for what is being opened.
  element("save").onclick = () => {
    saving.abort();
    const { signal } = (saving = new AbortController());
    report(signal, async () => {
      const { host } = await ready;
      await finished();
      const current = await host.settled(signal);
      if (!current) throw new Error("There is no model to save.");
      showProgress("Saving");
      await savePage(blank, current, host, signal).catch((error) => {
        throw new Error(`The page cannot be saved: ${reasonOf(error)}`);
      });
      host.focus();
    });
  };
  element("cancel").onclick = () => {
    saving.abort();
    attempt(String, ({ host }) => {
      host.cancel();
      host.focus();
    });
  };
  element("close").onclick = () => {
    showMessage("");
    ready.then(({ host }) => host.focus());
  };

  const { host, samples: names } = await ready;
  host.addEventListener("reload", () => attempt(String, ({ opener }, _, signal) => opener.reload(signal)));
  followHost(host);
  samples.append(...["Samples", ...names].map((name) => new Option(name, name)));
  samples.options[0].hidden = true;
  samples.hidden = names.length < 2;
}

/**
 * A browser reports an empty folder as it does a dialog that was cancelled.
 * @param {string} input
 */
function reportEmpty(input) {
  if (input === "folder") showMessage(NO_FILES);
}

/**
 * Keeps the address, the title and the list of models in step with what is on show.
 * @param {ViewerHost} host
 */
function followHost(host) {
  const list = /** @type {HTMLSelectElement} */ (element("models"));
  list.onchange = () => {
    host.goTo(list.value);
    host.focus();
  };
  /** @type {string[]} */
  let listed = [];
  host.addEventListener("change", () => {
    const { current, models } = host;
    if (!current) return;
    remember(current, host.settingNames);
    const { first = "", second } = current.view;
    element("name").textContent = baseName(first);
    document.title = `${baseName(first)} - wavelist`;
    if (listed !== models) {
      const label = (/** @type {string} */ model, /** @type {number} */ place) =>
        `${place + 1} of ${models.length}: ${baseName(model)}`;
      list.replaceChildren();
      (listed = models).forEach((model, place) => list.add(new Option(label(model, place), model)));
    }
    if (list.value !== first) list.value = first;
    // The page's own models are under Samples.
    list.hidden = current.origin === "page" || models.length <= (second ? 2 : 1);
  });
}

async function prepare() {
  showProgress("Starting");
  const [program, files, start] = await Promise.all([unpack("program"), unpack("file"), unpack("start")]);
  const [worker, options] = [program.get("worker"), start.get("start")];
  if (!worker || !options) throw new Error("the page is cut short");
  const module = await compile(program);
  await laidOut(element("instances"));
  const script = URL.createObjectURL(new Blob([worker], { type: "text/javascript" }));
  const host = new ViewerHost({ module, script });
  return {
    host,
    opener: new Opener(host, { files, ...JSON.parse(await options.text()) }),
    samples: [...files.keys()].filter((name) => MODEL.test(name)),
  };
}

/**
 * A frame on a slide or a tab that is not yet shown has no size, and the viewer would warn that its picture is blank.
 * @param {HTMLElement} place
 */
async function laidOut(place) {
  while (place.clientWidth === 0) await new Promise((go) => addEventListener("resize", go, { once: true }));
}
