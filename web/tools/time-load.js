// Loads a model in a new browser, and prints the milliseconds for the benchmark.
//
//   time-load.js load|prepare|three|pause FILE
//
// `load` is from the file to a model, and `prepare` on to arrays that can be drawn, as three.js's OBJLoader gives.
// `pause` is the longest that the page could not answer meanwhile. A browser reports none under 50 ms.

import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";

import { build } from "esbuild";

import { launch } from "./chromium.js";

const [measure, file] = process.argv.slice(2);
const web = join(import.meta.dirname, "..");

const THREE = `
  import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
  document.querySelector("input").onchange = async ({ target }) => {
    const start = performance.now();
    const model = new OBJLoader().parse(await target.files[0].text());
    if (model.children.length > 0) performance.measure("three", { start });
  };`;

const browser = await launch();
try {
  const page = await browser.newPage({ viewport: { width: 320, height: 240 } });
  if (measure === "three") {
    const script = await build({ stdin: { contents: THREE, resolveDir: web }, bundle: true, write: false });
    await page.setContent('<input id="files" type="file">');
    await page.addScriptTag({ content: script.outputFiles[0].text });
  } else {
    await page.goto(pathToFileURL(join(web, "dist/wavelist.html")).href);
    await page.waitForURL(/#file=/);
    await page.evaluate(() => performance.clearMeasures());
  }
  // By then the browser has finished starting, and the page drawing its sample.
  await page.waitForTimeout(3000);
  await page.evaluate(() => {
    const note = (/** @type {PerformanceEntry} */ { duration }) => performance.measure("task", { start: 0, duration });
    performance.measure("task", { start: 0, duration: 50 });
    new PerformanceObserver((tasks) => tasks.getEntries().forEach(note)).observe({ type: "longtask" });
  });
  await page.setInputFiles("#files", file);
  const duration = (/** @type {string} */ name) => performance.getEntriesByName(name)[0]?.duration;
  const found = await page
    .waitForFunction(duration, measure === "pause" ? "prepare" : measure, { polling: 500, timeout: 120_000 })
    .catch((cause) => {
      throw new Error(`${basename(file)} did not load`, { cause });
    });
  const longest = () => Math.max(...performance.getEntriesByName("task").map((task) => task.duration));
  console.log(measure === "pause" ? await page.evaluate(longest) : await found.jsonValue());
} finally {
  await browser.close();
}
