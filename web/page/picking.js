// The files that a user drops or picks, by their paths.

import { MOST_FILES } from "./limits.js";

/** @param {Iterable<File>} files */
export function picked(files) {
  return new Map([...files].map((file) => [file.webkitRelativePath || file.name, file]));
}

/**
 * It must be called during the event, which empties the transfer when it ends.
 * @param {DataTransfer} transfer
 * @param {AbortSignal} signal
 */
export async function dropped(transfer, signal) {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const entries = items.map((item) => item.webkitGetAsEntry());
  const files = picked(items.flatMap((item, place) => (entries[place]?.isDirectory ? [] : (item.getAsFile() ?? []))));
  const folders = entries.filter((entry) => entry?.isDirectory);
  for (const folder of folders) {
    for await (const entry of contents(/** @type {FileSystemDirectoryEntry} */ (folder))) {
      signal.throwIfAborted();
      if (files.size + folders.length > MOST_FILES) throw new Error(`the folder has more than ${MOST_FILES} files`);
      if (entry.isDirectory) folders.push(entry);
      else {
        // A link that leads nowhere is no reason to refuse the rest.
        const file = await new Promise((take) =>
          /** @type {FileSystemFileEntry} */ (entry).file(take, () => take(null)),
        );
        if (file) files.set(entry.fullPath.slice(1), file);
      }
    }
  }
  return files;
}

/** @param {FileSystemDirectoryEntry} folder */
async function* contents(folder) {
  const reader = folder.createReader();
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((take, fail) => reader.readEntries(take, fail));
    if (some.length === 0) return;
    yield* some.filter((entry) => !entry.name.startsWith("."));
  }
}
