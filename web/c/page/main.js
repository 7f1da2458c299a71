// Starts a C program in its page, and says how it has ended.

import { unpack } from "../../page/packing.js";
import { compile } from "../../page/program.js";
import { Files } from "./files.js";
import { frameWindows } from "./frames.js";
import { Notices, element } from "./notices.js";
import { Runtime } from "./runtime.js";
import { Scheduler } from "./scheduler.js";
import { Terminal } from "./terminal.js";

/**
 * The build writes the script that calls this.
 * @param {import("./runtime.js").Factory} createRuntime
 * @param {Record<string, object>} scripts wasm-bindgen's, by the names that the module imports them under
 */
export async function start(createRuntime, scripts) {
  const [notices, terminal] = [new Notices(), new Terminal()];
  const name = decodeURIComponent(location.pathname).replace(/^.*\/|\.html?$/gi, "") || "program";
  document.title = name;
  frameWindows(element("windows"));
  try {
    const [program, embedded, settings] = await Promise.all([unpack("program"), unpack("file"), unpack("start")]);
    const scheduler = new Scheduler(terminal);
    const runtime = await Runtime.load(createRuntime, scripts, await compile(program), terminal, scheduler);
    const files = new Files(runtime.module, notices);
    await files.mount(embedded);
    const given = new URLSearchParams(location.search).getAll("arg");
    const args = given.length > 0 ? given : await new Response(settings.get("arguments")).json();
    const status = await runtime.run([`./${name}`, ...args], files);
    notices.end(status === 0 ? "The program has ended." : `The program has ended with status ${status}.`);
    if (status !== 0 || !document.querySelector("canvas")) terminal.showIfUsed();
  } catch (error) {
    console.error(error);
    notices.end(`The program has crashed: ${describe(error)}`);
    terminal.showIfUsed();
  }
}

/** @param {unknown} error */
function describe(error) {
  return error instanceof Error ? error.message : "an exception was thrown, and not caught";
}
