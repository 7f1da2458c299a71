// A worker: it runs the viewer, or does one errand for the worker that does.

import load, { answer, start } from "#wasm/viewer";

import { Host } from "./host.js";

onmessage = async ({ data: { module, question, opening, attachment } }) => {
  await load({ module_or_path: module });
  if (question) {
    const bytes = answer(question);
    postMessage(bytes, [bytes.buffer]);
    close();
  } else {
    const host = new Host(opening, attachment);
    onmessage = ({ data, ports }) => (data.unzip ? host.unzip(data.unzip, ports[0]) : host.takeAnswer(data.answer));
    host.guard(() => start(host));
  }
};
