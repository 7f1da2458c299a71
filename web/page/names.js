// What a file's name says of it. Paths have forward slashes, and may lead into a zip.

export const MODEL = /\.((obj|stl|ply|glb|gltf)(\.gz)?|zip)$/i;

/** A model can be shown without one of these. */
export const OPTIONAL = /\.(mtl|png|jpe?g|tga|bmp|p[bgnp]m|tiff?|webp|gif|dds)$/i;

export const FORMATS = "OBJ, STL, PLY, GLB or glTF";

/**
 * Whether it is a library, a texture or a glTF buffer.
 * @param {string} path
 */
export const isCompanion = (path) => OPTIONAL.test(path) || /\.bin$/i.test(path);

/** @param {string} path */
export const baseName = (path) => path.slice(path.lastIndexOf("/") + 1);

/**
 * With its last slash.
 * @param {string} path
 */
export const folderOf = (path) => path.slice(0, path.lastIndexOf("/") + 1);

/**
 * Whether a path is this file's, or leads into this zip or folder.
 * @param {string} path
 * @param {string} outer
 */
export const isWithin = (path, outer) => `${path}/`.startsWith(`${outer}/`);

const MAX_LISTED = 12;

/**
 * @param {string[]} items
 * @param {string} [separator]
 */
export function listed(items, separator = ", ") {
  const more = items.length > MAX_LISTED ? ` and ${items.length - MAX_LISTED} more` : "";
  return items.slice(0, MAX_LISTED).join(separator) + more;
}
