// The lines that make clang take what GCC or Visual C++ took. They go before a file's own, and are chosen by the
// diagnostics of the compiler or the linker.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { root } from "./tools.js";

const SUFFIX = "_of_the_program";

const VISUAL_C = readFileSync(join(root, "web/c/include/visual_c.h"), "utf8");

/** What the headers of C++ once brought with them. */
const ASSUMED = Object.entries({
  "string.h": /^(str(len|n?cpy|n?cmp|n?cat|r?chr|str|tok|dup)|mem(set|cpy|cmp|move))$/,
  "stdio.h": /^(FILE|(f|s|sn)?(printf|scanf)|f(open|close|gets|read)|puts|getchar)$/,
  "stdlib.h": /^(exit|s?rand|(m|c|re)alloc|free|ato[if]|system|getenv|qsort)$/,
  "math.h": /^(a?(sin|cos|tan)|sqrt|pow|fabs|floor)f?$/,
  "time.h": /^(time|clock)$/,
});

/** The place of a name that may be the library's too. Not every such message quotes it. */
const CLASH =
  /^(.*):(\d+):(\d+): error: (redefinition of|conflicting types|static declaration|reference to|functions that differ|declaration conflicts)/;

/**
 * @param {string} text
 * @param {RegExp} pattern
 */
const captures = (text, pattern) => [...text.matchAll(pattern)].map(([, name]) => name);

/** @param {string} name */
const fromVisualC = (name) =>
  new RegExp(`\\bvisual_c_${name}\\b`).test(VISUAL_C)
    ? ["#include <visual_c.h>", `#define ${name} visual_c_${name}`]
    : [];

/**
 * @param {string} path
 * @param {number} line
 * @param {number} column in bytes
 */
function wordAt(path, line, column) {
  const lines = existsSync(path) ? readFileSync(path, "latin1").split(/\r\n?|\n/) : [];
  return /^\w+/.exec(lines[line - 1]?.slice(column - 1) ?? "")?.[0];
}

/** @param {string} name */
const rename = (name) => `#define ${name} ${name}${SUFFIX}`;

/**
 * The text to put before a file. The library's headers must be read before any of their names is taken from them.
 * @param {Set<string>} shared the lines for every file
 * @param {Set<string>} own
 */
export function prelude(shared, own) {
  const restored = captures([...shared].join("\n"), /redefine_extname \w+ (\w+)/g).map(rename);
  const lines = [...new Set([...[...shared].filter((line) => !restored.includes(line)), ...own])];
  const isEarly = (/** @type {string} */ line) => /#include|#pragma/.test(line);
  return [...lines.filter(isEarly), ...lines.filter((line) => !isEarly(line)), ""].join("\n");
}

/**
 * Diagnostics with the names that the program has.
 * @param {string} diagnostics
 */
export const asWritten = (diagnostics) => diagnostics.replaceAll(SUFFIX, "");

/**
 * For the file that the compiler has refused.
 * @param {string} diagnostics
 */
export function forFile(diagnostics) {
  // A function that returns nothing was called before it was declared.
  const early = /error: conflicting types for '(\w+)'(?:\n.*){1,4}note: previous implicit declaration/g;
  const lines = captures(diagnostics, early).map((name) => `void ${name}();`);
  if (diagnostics.includes("error: 'main' must return 'int'")) {
    lines.push("#define main(...) wavelist_takes_the_type(); int main(__VA_ARGS__)");
  }
  if (/error: a type specifier is required.*\n[\d |]*\s*main\b/.test(diagnostics)) {
    lines.push("#define main(...) int main(__VA_ARGS__)");
  }
  const unknown = /error: (?:use of undeclared identifier|unknown type name|no matching function for call to) '(\w+)'/g;
  for (const name of captures(diagnostics, unknown)) {
    const header = ASSUMED.find(([, names]) => names.test(name))?.[0];
    if (header) lines.push(`#include <${header}>`);
    // Another file has taken the name, but this one means the library's.
    else if (name.endsWith(SUFFIX)) lines.push(`#undef ${asWritten(name)}`);
    // A macro would break `std::max`.
    else if (/^(min|max)$/.test(name)) lines.push("#include <visual_c.h>", `using visual_c::${name};`);
    else lines.push(...fromVisualC(name));
  }
  return lines;
}

/**
 * For every file, when the compiler has refused one: the program keeps a name, such as `y1`, `round` or `count`, that
 * the headers of its time left free.
 * @param {string} diagnostics
 */
export function forClashes(diagnostics) {
  return diagnostics.split(/^(?=.*:\d+:\d+: error: )/m).flatMap((error) => {
    const [, path, line, column] = CLASH.exec(error) ?? [];
    const header = /\/sysroot\/include\/(\S+?):\d+:\d+: note/.exec(error)?.[1];
    const name = path && !path.includes("/sysroot/") && wordAt(path, Number(line), Number(column));
    if (!name) return [];
    // Clang knows `log` and its like with no header.
    if (!header) return error.includes(`${path}:${line}:${column}: note: previous definition`) ? [rename(name)] : [];
    const cpp = ["algorithm", "cmath", "iostream", "vector"].map((it) => `#include <${it}>`);
    const own = header.startsWith("c++/") ? [] : [`#include <${header}>`];
    return [["#ifdef __cplusplus", ...cpp, "#endif"].join("\n"), ...own, rename(name)];
  });
}

/**
 * For every file, when one defines a function that C has gained since. It would take the place of the one that our
 * library calls.
 * @param {string} code LLVM's
 */
export function forDefinitions(code) {
  const gained = /^define (?!internal).*@((?:round|trunc|rint|fmin|fmax|log2|exp2|cbrt|hypot)f?)\(/gm;
  return captures(code, gained).map(rename);
}

/**
 * For every file, when the link has failed.
 * @param {string} diagnostics
 */
export function forLink(diagnostics) {
  // A variable has the name of a function in a library, such as `time` or `system`, which a shared one would not mind.
  const lines = captures(diagnostics, /symbol type mismatch: (\w+)/g).map(rename);
  for (const name of captures(diagnostics, /undefined symbol: (\w+)$/gm)) {
    // The program has only declared the library's function in its own way, as in `char *malloc();`.
    if (name.endsWith(SUFFIX)) lines.push(`#pragma redefine_extname ${name} ${asWritten(name)}`);
    else lines.push(...fromVisualC(name));
  }
  return lines;
}
