// The files that a user drops or picks, by their paths.

import { MAX_FILES } from "./limits.js";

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
  /** @type {[string, Folder][]} */
  const folders = await Promise.all(
    entries.flatMap((entry, place) => (entry?.isDirectory ? rootOf(items[place], entry) : [])),
  );
  for (const [path, folder] of folders) {
    for await (const [name, inside] of entriesOf(folder)) {
      signal.throwIfAborted();
      if (files.size + folders.length > MAX_FILES) throw new Error(`the folder has more than ${MAX_FILES} files`);
      if (name.startsWith(".")) continue;
      if ("entries" in inside || "createReader" in inside) folders.push([`${path}/${name}`, inside]);
      else {
        const reading = "getFile" in inside ? inside.getFile() : new Promise((take, fail) => inside.file(take, fail));
        // A link that leads nowhere is no reason to refuse the rest.
        await reading.then(
          (file) => files.set(`${path}/${name}`, file),
          () => {},
        );
      }
    }
  }
  return files;
}

/** @typedef {FileSystemDirectoryHandle | FileSystemDirectoryEntry} Folder */

/**
 * Chromium lists no entries for a page from `file://`, and other browsers have no handles.
 * @param {DataTransferItem & {getAsFileSystemHandle?: () => Promise<FileSystemDirectoryHandle>}} item
 * @param {FileSystemEntry} entry
 * @returns {Promise<[string, Folder]>}
 */
async function rootOf(item, entry) {
  const handle = location.protocol === "file:" ? await item.getAsFileSystemHandle?.() : undefined;
  return [entry.name, handle ?? /** @type {FileSystemDirectoryEntry} */ (entry)];
}

/**
 * @param {Folder} folder
 * @returns {AsyncGenerator<[string, Folder | FileSystemFileHandle | FileSystemFileEntry]>}
 */
async function* entriesOf(folder) {
  if ("entries" in folder) return yield* /** @type {AsyncIterable<[string, Folder]>} */ (folder.entries());
  const reader = folder.createReader();
  for (let some; (some = await new Promise((take, fail) => reader.readEntries(take, fail))).length > 0;) {
    for (const entry of some) yield [entry.name, entry];
  }
}
