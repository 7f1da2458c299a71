import assert from "node:assert/strict";
import { test } from "node:test";

import { decode, encode } from "../page/base85.js";

test("bytes of any length come back, and their text cannot end a script", () => {
  for (const step of [0, 1, 37]) {
    for (let length = 0; length < 300; length++) {
      const bytes = Uint8Array.from({ length }, (_, place) => 255 - step * place);
      const text = new TextDecoder().decode(encode(bytes));
      assert.match(text, /^[)-;=-~]*$/);
      assert.deepEqual(decode(text), bytes);
    }
  }
});
