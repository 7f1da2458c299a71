// A worker: it runs the viewer, or does one job for the worker that does.

import load, { respond, start } from "#wasm/viewer";

import { Host } from "./host.js";

onmessage = async ({ data: { module, request, opening, attachment, ahead } }) => {
  await load({ module_or_path: module });
  if (request) {
    const bytes = respond(request);
    postMessage(bytes, [bytes.buffer]);
    close();
  } else {
    const host = new Host(opening, attachment, ahead);
    onmessage = ({ data, ports }) => {
      if (data.unzip) host.unzip(data.unzip, ports[0]);
      else if (data.catchUp) host.catchUp();
      else if (data.goTo) host.goTo(data.goTo);
      else host.takeResponse(data.response);
    };
    host.guard(() => start(host));
  }
};
