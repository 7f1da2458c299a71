// Bytes as text that may stand inside a script element. Base64 would make a page a fifteenth larger.

/** The digits are the 85 characters from `)` to `~`, less `<`. */
const FIRST = ")".charCodeAt(0);
const SKIPPED = "<".charCodeAt(0);

/**
 * Five characters for every four bytes, and one more than the bytes that are left over.
 * @param {Uint8Array} bytes
 */
export function encode(bytes) {
  const groups = Math.ceil(bytes.length / 4);
  const [padded, text] = [new Uint8Array(4 * groups), new Uint8Array(5 * groups)];
  padded.set(bytes);
  const words = new DataView(padded.buffer);
  for (let group = 0; group < groups; group++) {
    let word = words.getUint32(4 * group);
    for (let place = 4; place >= 0; place--) {
      const code = FIRST + (word % 85);
      text[5 * group + place] = code < SKIPPED ? code : code + 1;
      word = Math.floor(word / 85);
    }
  }
  return text.subarray(0, bytes.length + groups);
}

/** @param {string} text */
export function decode(text) {
  const groups = Math.ceil(text.length / 5);
  const words = new DataView(new ArrayBuffer(4 * groups));
  for (let group = 0; group < groups; group++) {
    let word = 0;
    for (let at = 5 * group; at < 5 * group + 5; at++) {
      // The highest digit in place of a missing one undoes the rounding down.
      const code = at < text.length ? text.charCodeAt(at) : "~".charCodeAt(0);
      word = 85 * word + (code < SKIPPED ? code : code - 1) - FIRST;
    }
    words.setUint32(4 * group, word);
  }
  return new Uint8Array(words.buffer, 0, text.length - groups);
}
