// Starts the viewer's page, and wires up its controls.

import { remember } from "./address.js";
import { element, hideProgress, reasonOf, showMessage, showProgress } from "./notices.js";
import { MODEL, Opener } from "./opener.js";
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
  let task = new AbortController();
  /**
   * Does one thing for the user, in place of any other. What they ask for early waits for the program.
   * @template T
   * @param {(signal: AbortSignal) => T | Promise<T>} gather
   * @param {(parts: Awaited<typeof ready>, gathered: T, signal: AbortSignal) => unknown} use
   */
  const attempt = async (gather, use) => {
    task.abort();
    const { signal } = (task = new AbortController());
    try {
      const [gathered, parts] = await Promise.all([gather(signal), ready]);
      signal.throwIfAborted();
      parts.host.cancel();
      await use(parts, gathered, signal);
    } catch (error) {
      if (signal.aborted) return;
      hideProgress();
      showMessage(reasonOf(error));
    }
  };
  const followAddress = () => attempt(String, ({ opener }, _, signal) => opener.followAddress(signal));
  addEventListener("hashchange", followAddress);
  followAddress();

  for (const [button, id] of [
    ["open", "files"],
    ["add", "files"],
    ["open-folder", "folder"],
  ]) {
    const input = /** @type {HTMLInputElement} */ (element(id));
    element(button).onclick = () => input.click();
    input.onchange = () => {
      if (input.files?.length)
        attempt(
          () => picked(input.files ?? []),
          ({ opener }, files) => opener.openFiles(files),
        );
      // The same files may be picked again.
      input.value = "";
    };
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
        ({ opener }, files) => opener.openFiles(files),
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
  element("save").onclick = () =>
    attempt(String, async ({ host }, _, signal) => {
      if (!host.current) throw new Error("There is no model to save.");
      showProgress("Saving");
      await savePage(blank, host.current, host, signal).catch((error) => {
        throw new Error(`The page cannot be saved: ${reasonOf(error)}`);
      });
      hideProgress();
      host.focus();
    });
  element("cancel").onclick = () => attempt(String, ({ host }) => host.focus());
  element("close").onclick = () => {
    showMessage("");
    ready.then(({ host }) => host.focus());
  };

  const names = (await ready).names.filter((name) => MODEL.test(name));
  samples.append(...["Samples", ...names].map((name) => new Option(name, name)));
  samples.options[0].hidden = true;
  samples.hidden = names.length < 2;
}

async function prepare() {
  showProgress("Starting");
  const [program, files, start] = await Promise.all([unpack("program"), unpack("file"), unpack("start")]);
  const [worker, options] = [program.get("worker"), start.get("start")];
  if (!worker || !options) throw new Error("the page is cut short");
  const module = await compile(program);
  await laidOut(element("instances"));
  const script = URL.createObjectURL(new Blob([worker], { type: "text/javascript" }));
  const host = new ViewerHost({ module, script }, (current) => {
    remember(current);
    const name = current.first?.replace(/^.*\//s, "") ?? "";
    element("name").textContent = name;
    document.title = `${name} - wavelist`;
  });
  return {
    host,
    opener: new Opener(host, { files, ...JSON.parse(await options.text()) }),
    names: [...files.keys()],
  };
}

/**
 * A frame on a slide or a tab that is not yet shown has no size, and the viewer would warn that its picture is blank.
 * @param {HTMLElement} place
 */
async function laidOut(place) {
  while (place.clientWidth === 0) await new Promise((go) => addEventListener("resize", go, { once: true }));
}
