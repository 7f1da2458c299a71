// Every way to give the page a model, and what it says when that fails.

import assert from "node:assert/strict";
import { statSync, truncateSync, writeFileSync } from "node:fs";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";

import {
  CRATE,
  PAGE,
  TILES,
  built,
  drop,
  folder,
  linkHas,
  media,
  notInFirefox,
  pick,
  save,
  says,
  serve,
  until,
  visit,
  zip,
} from "./support.js";
import { patch, showing, showsLike } from "./pictures.js";

const DRAGON = media("dragon.obj");

test("it opens on the dragon from a file, and asks for nothing", async (t) => {
  const requests = [];
  const page = await visit(t, "about:blank");
  page.context().on("request", (request) => requests.push(request.url()));
  await page.goto(PAGE);
  await showsLike(page, DRAGON);
  for (const sample of ["car.obj", "crate.obj", "lantern.obj"]) {
    await page.getByLabel("Samples").selectOption(sample);
    await showsLike(page, media(sample));
  }
  assert.deepEqual(
    requests.filter((address) => !address.startsWith("blob:") && address !== PAGE),
    [],
  );
  assert.ok(statSync(built("wavelist")).size <= 3_500_000);
});

test("a model is dropped or picked as files, a folder, a zip or gzip", async (t) => {
  const inFolder = Object.entries(CRATE).map(([name, bytes]) => [`box/${name.replace(/.*png/, "Textures/$&")}`, bytes]);
  const files = folder({
    ...CRATE,
    ...TILES,
    ...Object.fromEntries(inFolder),
    "t.obj.gz": gzipSync(TILES["tiles.obj"]),
  });
  zip(files, "box.zip", "box");
  const [crate, tiles] = [CRATE, TILES].map((it) => Object.keys(it).map((name) => files(name)));
  const page = await visit(t, PAGE);
  for (const [open, like] of [
    [() => drop(page, ...crate), crate[0]],
    [() => pick(page, "Open", tiles), tiles[0]],
    [() => drop(page, files("box")), crate[0]],
    [() => pick(page, "Open", [files("t.obj.gz"), tiles[1]]), tiles[0]],
    [() => drop(page, files("box.zip")), crate[0]],
    [() => drop(page, ...tiles), tiles[0]],
  ]) {
    await open();
    await showsLike(page, like);
    assert.ok(await page.getByRole("alert").isHidden());
  }
  // A page from a server lists a folder in another way.
  await page.goto(`${(await serve(t, files)).origin}/wavelist.html`);
  await drop(page, files("box"));
  await showsLike(page, crate[0]);
});

test("a large model is whole, whether it ends within what the page reads ahead or after it", async (t) => {
  const page = await visit(t, PAGE);
  for (const [megabytes, sample] of [
    [2, CRATE],
    [64, TILES],
  ]) {
    const [name, model] = Object.entries(sample)[0];
    const comments = Buffer.alloc((megabytes << 20) - (model.length >> 1), `#${" ".repeat(99)}\n`);
    const files = folder({ ...sample, [name]: Buffer.concat([comments, Buffer.from("\n"), Buffer.from(model)]) });
    await drop(page, ...Object.keys(sample).map((it) => files(it)));
    await showsLike(page, folder(sample)(name));
  }
});

test("it names the files that it still needs, and takes them later", async (t) => {
  const files = folder(CRATE);
  const page = await visit(t, PAGE);
  await drop(page, files("crate.obj"));
  await says(page, /still needs crate\.mtl\./);
  await pick(page, "Add files", [files("crate.mtl")]);
  await says(page, /still needs crate\.png\./);
  await drop(page, files("crate.png"));
  await showsLike(page, files("crate.obj"));
  assert.ok(await page.getByRole("alert").isHidden());
});

test("a bad or oversize file gets its reason, and the last model stays", async (t) => {
  const files = folder({
    "empty.obj": "",
    "page.obj": "<!doctype html><html></html>",
    "cut.zip": "PK\x03\x04",
    "huge.obj": "",
  });
  truncateSync(files("huge.obj"), 513 << 20);
  const page = await visit(t, PAGE);
  await showsLike(page, DRAGON);
  for (const [name, reason] of [
    ["empty.obj", /empty/],
    ["page.obj", /HTML/],
    ["cut.zip", /zip/],
    ["huge.obj", /512 MiB/],
  ]) {
    await drop(page, files(name));
    await says(page, new RegExp(`${name}.*${reason.source}`));
  }
  await page.getByRole("button", { name: "Close" }).click();
  await showsLike(page, DRAGON);
});

test("?model= fetches a model and only its neighbours, from this site or another", async (t) => {
  const files = folder(Object.fromEntries(Object.entries(CRATE).map(([name, bytes]) => [`a b/${name}`, bytes])));
  const [home, other] = [
    await serve(t, files),
    await serve(t, files, { headers: { "access-control-allow-origin": "*" } }),
  ];
  const wanted = Object.keys(CRATE).map((name) => `/a b/${name}`);
  const page = await visit(t, `${home.origin}/wavelist.html?model=a%20b/crate.obj#azimuth=100`);
  await showsLike(page, media("crate.obj"), "--azimuth=100");
  assert.deepEqual(home.asked, ["/wavelist.html", ...wanted]);
  await linkHas(page, /\?model=.*#file=.*azimuth=100/);
  await page.reload();
  await showsLike(page, media("crate.obj"), "--azimuth=100");

  await page.goto(`${PAGE}?model=${other.origin}/a%20b/crate.obj`);
  await showsLike(page, media("crate.obj"));
  assert.deepEqual(other.asked, wanted);
});

test("?model= takes a zip by any name, namesakes, a short file= and an empty address", async (t) => {
  const files = folder({ ...CRATE, ...TILES });
  zip(files, "download", ...Object.keys(CRATE));
  const { origin } = await serve(t, files);
  const page = await visit(t, "about:blank");
  for (const [query, like] of [
    ["download?id=7", media("crate.obj")],
    ["tiles.obj?v=1&model=tiles.obj?v=2#file=tiles-2.obj", files("tiles.obj")],
    ["", DRAGON],
    ["tiles.obj&model=crate.obj#file=crate.obj", media("crate.obj")],
  ]) {
    await page.goto(`${origin}/wavelist.html?model=${query}`);
    await showsLike(page, like);
    if (query.includes("tiles-2")) assert.equal(await page.getByRole("heading").textContent(), "tiles-2.obj");
  }
});

test("a name that is not UTF-8 is found by the encoding that the page suggests", async (t) => {
  const library = Buffer.from(String(CRATE["crate.mtl"]).replace("crate.png", "é.png"), "latin1");
  const files = folder({ "crate.obj": CRATE["crate.obj"], "crate.mtl": library, "é.png": CRATE["crate.png"] });
  const page = await visit(t, PAGE);
  await drop(page, files());
  await says(page, /\\xe9\.png[^]*&encoding=latin1/);
  await page.goto(`${page.url()}&encoding=latin1`);
  await showsLike(page, media("crate.obj"));
});

test("?model= explains CORS, the network and a missing file", async (t) => {
  const files = folder({ "tiles.obj": TILES["tiles.obj"] });
  const [home, closed, gone] = [await serve(t, files), await serve(t, files), await serve(t, files)];
  gone.stop();
  const page = await visit(t, "about:blank", {
    expected: /CORS policy|Cross-Origin Request Blocked|Failed to load resource/,
  });
  for (const [model, reason] of [
    [`${closed.origin}/tiles.obj`, /CORS.*Access-Control-Allow-Origin/],
    [`${gone.origin}/tiles.obj`, /cannot be reached/],
    ["absent.obj", /absent\.obj.*404/],
    ["tiles.obj", /tiles\.mtl, which its server does not give/],
  ]) {
    await page.goto(`${home.origin}/wavelist.html?model=${model}`);
    await says(page, reason);
  }
  await page.goto(`${PAGE}?model=tiles.obj`);
  await says(page, /cannot read the disk/);
});

test("a load shows its progress, leaves the page alive, and can be cancelled", async (t) => {
  // Gzip members may follow one another, so a small file gives a long load.
  const member = gzipSync(Array.from({ length: 40_000 }, (_, at) => `# ${at}\nv ${at} ${at % 97} 0\n`).join(""));
  const files = folder({ "long.obj.gz": Buffer.concat(Array(1200).fill(member)) });
  const page = await visit(t, PAGE);
  await showsLike(page, DRAGON);
  await drop(page, files("long.obj.gz"));
  await page.waitForFunction(() => {
    const { position } = document.querySelector("progress");
    return position > 0 && position < 1 && document.querySelector("#task").textContent.includes("long.obj.gz");
  });
  await page.getByRole("button", { name: "Cancel" }).click();
  await page.getByRole("status").waitFor({ state: "hidden" });
  await page.keyboard.press("w");
  await showsLike(page, DRAGON, "--wireframe");
  assert.equal(await page.locator("canvas").count(), 1);
});

test("files with no model, and several bad ones, get a message and leave the last model", async (t) => {
  const files = folder({
    ...TILES,
    "a.obj": "",
    "b.obj": "<html>",
    "c.fbx": "\0\0\0",
    "d.blend": "\0\0\0",
    "e.png": "",
  });
  const page = await visit(t, PAGE);
  await showsLike(page, DRAGON);
  for (const [names, message] of [
    [["a.obj", "b.obj"], /a\.obj.*empty[^]*b\.obj.*HTML/],
    [["c.fbx", "d.blend"], /c\.fbx[^]*d\.blend/],
    [["e.png"], /no OBJ, STL, PLY, GLB or glTF file/],
  ]) {
    await drop(page, ...names.map(files));
    await says(page, message);
  }
  await page.getByRole("button", { name: "Close" }).click();
  await showsLike(page, DRAGON);
  await drop(page, ...["a.obj", "tiles.obj", "tiles.mtl"].map(files));
  await linkHas(page, /local=tiles\.obj/);
  await says(page, /a\.obj.*empty/);
  await page.getByLabel("Models").selectOption("a.obj");
  await linkHas(page, /local=a\.obj/);
  await page.getByRole("status").waitFor({ state: "hidden" });
});

test(
  "a folder is picked, and one with no file or no model gets a message",
  notInFirefox("takes no folder"),
  async (t) => {
    const page = await visit(t, PAGE);
    await drop(page, folder({})());
    await says(page, /folder is empty/);
    await pick(page, "Folder", folder(CRATE)());
    await showsLike(page, media("crate.obj"));
    await drop(page, folder({ "notes.txt": "" })());
    await says(page, /no OBJ, STL, PLY, GLB or glTF file/);
    await pick(page, "Folder", folder({})());
    await says(page, /folder is empty/);
  },
);

test("Reload fetches a model and its library again, past the cache, and keeps the view", async (t) => {
  const files = folder(TILES);
  const headers = { "cache-control": "max-age=3600", "access-control-allow-origin": "*" };
  const [home, other] = [await serve(t, files, { headers }), await serve(t, files, { headers })];
  const page = await visit(t, "about:blank");
  let count = 0;
  const edit = () => {
    writeFileSync(files("tiles.obj"), TILES["tiles.obj"].replace("v 5 2 0", `v 5 ${3 + ++count} 0`));
    writeFileSync(files("tiles.mtl"), TILES["tiles.mtl"].replace("Kd 1 0 0", `Kd 0 ${count / 3} 1`));
  };
  const showsFile = () => showsLike(page, files("tiles.obj"), "--azimuth=10");
  for (const { origin } of [other, home]) {
    await page.goto(`${home.origin}/wavelist.html?model=${origin}/tiles.obj#azimuth=10`);
    await showsFile();
    edit();
    await page.keyboard.press("r");
    await showsFile();
  }
  edit();
  await page.reload();
  await showsFile();
});

test("a model does not wait for a slow texture, and gets it when it comes", async (t) => {
  const files = folder(CRATE);
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const { origin } = await serve(t, files, { delay: (path) => path.endsWith(".png") && released });
  const page = await visit(t, `${origin}/wavelist.html?model=crate.obj`);
  await says(page, /Still waiting for crate\.png/);
  await page.keyboard.press("3");
  await linkHas(page, /azimuth=90/);
  release();
  await showsLike(page, files("crate.obj"), "--azimuth=90", "--elevation=0");
  await page.getByRole("alert").waitFor({ state: "hidden" });
});

test("a zip lists its models, and takes a texture that it lacks", async (t) => {
  const inside = Object.entries({ ...CRATE, ...TILES }).map(([name, bytes]) => [`a/b/${name}`, bytes]);
  const files = folder(Object.fromEntries(inside.filter(([name]) => !name.endsWith(".png"))));
  const page = await visit(t, PAGE);
  await drop(page, zip(files, "box.zip", "a"));
  await says(page, /The zip lacks crate\.png/);
  await pick(page, "Add files", [media("crate.png")]);
  await page.getByRole("alert").waitFor({ state: "hidden" });
  await showsLike(page, media("crate.obj"));
  const saved = await save(page);

  const list = page.getByLabel("Models");
  assert.deepEqual(await list.locator("option").allTextContents(), ["1 of 2: crate.obj", "2 of 2: tiles.obj"]);
  await list.selectOption({ index: 1 });
  await showsLike(page, files("a/b/tiles.obj"));
  await page.keyboard.press("PageUp");
  await until("followed the key", async () => (await list.inputValue()).endsWith("crate.obj"));

  await page.goto(pathToFileURL(saved).href);
  await showsLike(page, media("crate.obj"));
  assert.ok(await list.isHidden());
});

test("the warning that all is hidden goes with its model", async (t) => {
  const files = folder({ ...TILES, "z.obj": TILES["tiles.obj"].replace("g left", "g other") });
  const hasWarning = ({ data }) =>
    data.some((red, at) => at % 4 === 0 && red > 230 && Math.abs(data[at + 1] - 185) < 15);
  const page = await visit(t, `${PAGE}#local=tiles.obj&hide=left&hide=right`);
  await says(page, /view of tiles/);
  await drop(page, ...["tiles.obj", "tiles.mtl", "z.obj"].map(files));
  await linkHas(page, /#local=tiles/);
  await page.getByLabel("Models").waitFor();
  await showing(page, "a warning", hasWarning);
  await page.keyboard.press("PageDown");
  await linkHas(page, /z\.obj/);
  await showing(page, "a tile and no warning", (now) => patch(now, 0).area > 500 && !hasWarning(now));
});
