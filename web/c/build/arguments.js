// The command line.

import { existsSync } from "node:fs";
import { extname } from "node:path";

import { BuildError } from "./tools.js";

export const USAGE = "usage: web/build --c PAGE.html SOURCE... [--embed PATH...] [--arg ARGUMENT]... [-- FLAG...]";

export class UsageError extends BuildError {}

/**
 * @typedef {{path: string, language: "c" | "c++"}} Source
 * @typedef {{page: string, sources: Source[], embedded: string[], args: string[], flags: string[]}} Request
 */

/** @param {string} path */
function languageOf(path) {
  if (extname(path) === ".c") return "c";
  return /\.(c|cc|cpp|cxx|c\+\+)$/i.test(path) ? "c++" : undefined;
}

/** @param {string} path */
const isHeader = (path) => /\.(h|hh|hpp|hxx)$/i.test(path);

/**
 * @param {string[]} words
 * @returns {Request}
 */
export function parse([page, ...words]) {
  // Else a source that was named first would be written over.
  if (!/\.html?$/i.test(page ?? "")) throw new UsageError("Name the page first. Its name must end in .html");
  /** @type {Request} */
  const request = { page, sources: [], embedded: [], args: [], flags: [] };
  for (let at = 0, isEmbedding = false; at < words.length; at++) {
    const word = words[at];
    if (word === "--") {
      request.flags = words.slice(at + 1);
      break;
    }
    const [, option, value] = /^(--embed|--arg)(?:=(.*))?$/s.exec(word) ?? [];
    const language = languageOf(word);
    if (option) {
      const given = value ?? words[++at];
      if (given === undefined) throw new UsageError(`${option} needs a value`);
      isEmbedding = option === "--embed";
      (isEmbedding ? request.embedded : request.args).push(given);
    } else if (word.startsWith("-")) {
      throw new UsageError(`${word} is not an option. Flags for the compiler go after --`);
    } else if (language) {
      if (!existsSync(word)) throw new BuildError(`${word}: there is no such file`);
      request.sources.push({ path: word, language });
    } else if (isEmbedding) {
      request.embedded.push(word);
    } else if (!isHeader(word)) {
      throw new UsageError(`${word} is neither C nor C++. Files for the program go after --embed`);
    }
  }
  if (request.sources.length === 0) throw new UsageError("Name the program's source files");
  return request;
}
