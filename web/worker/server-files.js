// The files that a model on a server names. The loader cannot wait for a promise, so they are fetched while it blocks.
// One that the model can do without gets only so long for that, and then comes in the background.

import { PATIENCE_MS, addressOf, fetchCompanion, isFile } from "../page/fetching.js";
import { OPTIONAL } from "../page/names.js";

export class ServerFiles {
  /** @type {Set<string>} Those that are coming in the background. */
  late = new Set();
  /** @type {Set<string>} */
  #asked = new Set();
  #servers;
  #onLate;

  /**
   * @param {Map<string, string>} servers
   * @param {(name: string, file?: Blob) => void} onLate hears that a late one has come, or never will
   */
  constructor(servers, onLate) {
    this.#servers = servers;
    this.#onLate = onLate;
  }

  /**
   * Only a server that the user has named is asked, and for each file once.
   * @param {string} name
   */
  mayHave(name) {
    return !this.#asked.has(name) && addressOf(name, this.#servers) !== undefined;
  }

  /**
   * @param {string} name of one that it may have
   * @returns {Blob | undefined}
   */
  get(name) {
    this.#asked.add(name);
    const [address, isOptional] = [addressOf(name, this.#servers) ?? "", OPTIONAL.test(name)];
    // After one delay the rest are not waited for, as they could each add as much.
    if (isOptional && this.late.size > 0) return void this.#getLater(name, address);
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    Object.assign(request, { responseType: "blob", timeout: isOptional ? PATIENCE_MS : 0 });
    // Another site would have to allow this header.
    if (address.startsWith(`${origin}/`)) request.setRequestHeader("Cache-Control", "max-age=0");
    const start = performance.now();
    try {
      request.send();
    } catch {
      // Browsers differ in what they throw when the time is up.
      if (isOptional && performance.now() - start > 0.9 * PATIENCE_MS) this.#getLater(name, address);
      return undefined;
    }
    return isFile(request.status, request.response) ? request.response : undefined;
  }

  /**
   * @param {string} name
   * @param {string} address
   */
  async #getLater(name, address) {
    this.late.add(name);
    const file = await fetchCompanion(address);
    this.late.delete(name);
    this.#onLate(name, file);
  }
}
