// `?model=URL`. The worker fetches what a model names, as it comes to need it.

import { checkSize } from "./limits.js";
import { MODEL } from "./names.js";
import { reasonOf, showProgress } from "./notices.js";

/** How long a model waits for a library or a texture. */
export const PATIENCE_MS = 2000;

/**
 * Each model is named by its server and its path, so that its neighbours can be found from that.
 * @param {string[]} addresses
 * @param {AbortSignal} signal
 */
export async function fetchModels(addresses, signal) {
  /** @type {{files: Map<string, Blob>, servers: Map<string, string>}} */
  const found = { files: new Map(), servers: new Map() };
  for (const address of addresses) {
    try {
      showProgress(`Fetching ${address}`);
      if (!URL.canParse(address, location.href)) throw new Error("it is not an address.");
      const response = await respond(new URL(address, location.href), signal);
      const { host, origin, pathname } = new URL(response.url);
      const file = await bodyOf(response, (share) => showProgress(`Fetching ${address}`, share));
      const path = host ? host + unescaped(pathname).replace(/\/+/g, "/").replace(/\/$/, "/model.obj") : "model.obj";
      found.files.set(await nameFor(path, file, found.files), file);
      if (host) found.servers.set(host, origin);
    } catch (error) {
      throw new Error(`${address}: ${reasonOf(error)}`, { cause: error });
    }
  }
  return { ...found, models: [...found.files.keys()] };
}

/**
 * Nothing, unless its first step is one of these servers.
 * @param {string} name
 * @param {Map<string, string>} servers
 */
export function addressOf(name, servers) {
  const [server, ...steps] = name.split("/");
  return servers.has(server) ? `${servers.get(server)}/${steps.map(encodeURIComponent).join("/")}` : undefined;
}

/**
 * Some servers answer every path with their front page.
 * @param {number} status
 * @param {Blob} body
 */
export const isFile = (status, body) => status === 200 && !body.type.startsWith("text/html");

/**
 * A file that a model names, if its server gives it.
 * @param {string} address
 * @param {AbortSignal} [signal]
 */
export async function fetchCompanion(address, signal) {
  try {
    const response = await fetch(address, { signal, cache: "no-cache" });
    const body = await bodyOf(response, () => {});
    return isFile(response.status, body) ? body : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Those of these files that come in good time, past the browser's cache. The worker asks for the others.
 * @param {string[]} names
 * @param {Map<string, string>} servers
 * @param {AbortSignal} signal
 */
export async function fetchAgain(names, servers, signal) {
  /** @type {Map<string, Blob>} */
  const files = new Map();
  const limit = AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MS)]);
  const fetching = names.map(async (name) => {
    const address = addressOf(name, servers);
    const file = address && (await fetchCompanion(address, limit));
    if (file) files.set(name, file);
  });
  await Promise.all(fetching);
  return files;
}

/**
 * An address such as `download?id=7` has a path that neither tells a zip nor differs from the next one's.
 * @param {string} path
 * @param {Blob} file
 * @param {Map<string, Blob>} taken
 */
async function nameFor(path, file, taken) {
  const isZip = (await file.slice(0, 4).text()) === "PK\x03\x04";
  const plain = isZip && !/\.zip$/i.test(path) ? `${path}.zip` : path;
  let name = plain;
  for (let count = 2; taken.has(name); count++)
    name = plain.replace(MODEL.test(plain) ? MODEL : /(\.gz)?$/i, `-${count}$&`);
  return name;
}

/** @param {string} path */
function unescaped(path) {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/**
 * @param {URL} address
 * @param {AbortSignal} signal
 */
async function respond(address, signal) {
  if (address.protocol === "file:") {
    throw new Error("a page cannot read the disk by itself. Use Open, or put the page and the model on a server.");
  }
  const response = await fetch(address, { signal, cache: "no-cache" }).catch(async () => {
    // A browser tells a page nothing of the cause, but this works whenever only CORS is in the way.
    const isThere = await fetch(address, { method: "HEAD", mode: "no-cors", signal }).then(Boolean, () => false);
    if (isThere)
      throw new Error("its server lets no other site read it (CORS). It must send Access-Control-Allow-Origin.");
    const isMixed = location.protocol === "https:" && address.protocol === "http:";
    throw new Error(
      isMixed
        ? "an https page cannot read from http."
        : "its server cannot be reached. Check the address and the network.",
    );
  });
  if (!response.ok) throw new Error(`its server answers ${response.status} ${response.statusText}`);
  return response;
}

/**
 * @param {Response} response
 * @param {(share?: number) => void} report
 */
async function bodyOf(response, report) {
  const [reader, total] = [response.body?.getReader(), Number(response.headers.get("content-length"))];
  const parts = [];
  try {
    for (let size = 0, part; checkSize(Math.max(size, total)), (part = (await reader?.read())?.value);) {
      parts.push(new Blob([part]));
      size += part.length;
      report(size <= total ? size / total : undefined);
    }
  } catch (error) {
    reader?.cancel().catch(() => {});
    throw error instanceof TypeError ? new Error("the network failed before its end.") : error;
  }
  return new Blob(parts, { type: response.headers.get("content-type") ?? "" });
}
