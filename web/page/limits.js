// What a page refuses. WebAssembly has 4 GiB for the model, its textures and its geometry together.

const MEBIBYTE = 1 << 20;

export const MAX_FILES = 100_000;

/**
 * Throws for a file that is too large to open.
 * @param {number} size
 */
export function checkSize(size) {
  if (size > 512 * MEBIBYTE)
    throw new Error("it is larger than the page's limit of 512 MiB; the desktop program has none");
}

/**
 * Throws for a page that is too large to save. A browser could not hold the text of a much larger one.
 * @param {number} size
 */
export function checkPageSize(size) {
  if (size > 256 * MEBIBYTE) throw new Error("it would be larger than the limit of 256 MiB");
}
