// A worker stands still while the browser hands it a file. The page is idle while the worker starts, so it reads the
// model's first bytes then.

import { MODEL } from "./names.js";

/** @import {Opening} from "./instance.js" */

/** @typedef {{name: string, port: MessagePort}} ReadAhead The port gets one `ArrayBuffer`, which may be empty. */

/** A smaller file is read in no time. */
const MIN_BYTES = 1 << 20;
const MAX_BYTES = 64 << 20;

/**
 * It reads nothing unless it can tell which model comes first.
 * @param {Opening} opening
 * @returns {ReadAhead | undefined}
 */
export function readAhead({ files, view }) {
  const models = [...files.keys()].filter((name) => MODEL.test(name));
  const name = models.length === 1 ? models[0] : models.find((model) => model === view.first);
  // A zip is listed before any job runs.
  const file = name === undefined || /\.zip$/i.test(name) ? undefined : files.get(name);
  if (name === undefined || !file || file.size < MIN_BYTES) return undefined;
  const { port1, port2 } = new MessageChannel();
  file
    .slice(0, MAX_BYTES)
    .arrayBuffer()
    // The worker then reads for itself, and reports the failure.
    .catch(() => new ArrayBuffer(0))
    .then((bytes) => port1.postMessage(bytes, [bytes]));
  return { name, port: port2 };
}
