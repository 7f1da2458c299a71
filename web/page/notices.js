// The progress bar and the message. Whatever they are given stays text.

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {unknown} error */
export const reasonOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * @param {string} task
 * @param {number} [share] from 0 to 1, if it is known
 */
export function showProgress(task, share) {
  element("task").textContent = task;
  if (share === undefined) element("share").removeAttribute("value");
  else element("share").setAttribute("value", String(share));
  element("progress").hidden = false;
}

export function hideProgress() {
  element("progress").hidden = true;
}

/**
 * @param {string} text none takes the message away
 * @param {boolean} [asksForFiles]
 */
export function showMessage(text, asksForFiles = false) {
  element("text").textContent = text;
  element("add").hidden = !asksForFiles;
  element("message").hidden = !text;
}

/**
 * @param {string} name
 * @param {Blob} file
 */
export function offerDownload(name, file) {
  // A browser changes the extension to suit any other type.
  const href = URL.createObjectURL(new Blob([file], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * A frame or a page on plain HTTP may have no clipboard, and then shows the text to be copied by hand.
 * @param {string} text
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    showMessage(`The browser does not let this page copy. Copy it from here:\n${text}`);
  }
}
