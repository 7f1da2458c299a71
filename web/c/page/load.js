// The page's only plain script. The others are packed like its files, which makes them a third of the size.

import { unpack } from "../../page/packing.js";

addEventListener("DOMContentLoaded", async () => {
  const text = await new Response((await unpack("start")).get("script")).text();
  document.body.append(Object.assign(document.createElement("script"), { text }));
});
