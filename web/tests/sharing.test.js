// Links and saved pages.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";

import { decode } from "../page/base85.js";
import { flagsOf, showsLike } from "./pictures.js";
import {
  CRATE,
  PAGE,
  TILES,
  downloaded,
  drag,
  drop,
  folder,
  linkHas,
  media,
  notInFirefox,
  pick,
  save,
  says,
  serve,
  visit,
  zip,
} from "./support.js";

/** Links that have been released, and the flags that mean the same. Lines here are only ever added. */
const LINKS = [
  [
    "file=car.obj&azimuth=-60&elevation=45&zoom=1.2&wireframe",
    "car.obj --azimuth=-60 --elevation=45 --zoom=1.2 --wireframe",
  ],
  [
    "shading=compare&crease=25&weighting=area&light=30,10",
    "dragon.obj --shading=compare --crease=25 --weighting=area --light=30,10",
  ],
  [
    "file=dragon.obj&layout=difference&left=flat&right=gouraud",
    "dragon.obj --layout=difference --left=flat --right=gouraud",
  ],
  [
    "file=lantern.obj&section=-x=0.4&back-faces=tinted&grid&bounds",
    "lantern.obj --section=-x=0.4 --back-faces=tinted --grid --bounds",
  ],
  [
    "file=crate.obj&distance=2&pan=0.2,0,0&orthographic&up=z&background=white",
    "crate.obj --distance=2 --pan=0.2,0,0 --orthographic --up=z --background=white",
  ],
  [
    "file=ball.obj&panes=flat,gouraud,phong@20&labels=a,b&specular=1&exposure=-0.5",
    "ball.obj --panes=flat,gouraud,phong@20 --labels=a,b --specular=1 --exposure=-0.5",
  ],
  ["file=ball.obj&difference=color&left=gouraud", "ball.obj --layout=difference --left=gouraud"],
  ["file=ball.obj&channel=uv-checker&look=classic", "ball.obj --channel=uv-checker --look=classic"],
  [
    "file=car.obj&look=matcap&fov=70&camera-position=2,1.5,2.5",
    "car.obj --look=matcap --fov=70 --camera-position=2,1.5,2.5",
  ],
];

test("a link shows what the same flags draw on the desktop", async (t) => {
  const page = await visit(t, "about:blank");
  for (const [fragment, line] of LINKS) {
    const [model, ...flags] = line.split(" ");
    await page.goto(`${PAGE}#${fragment}`);
    await showsLike(page, media(model), ...flags);
  }
});

test("a wrong setting in a link is named, and the rest is kept", async (t) => {
  const page = await visit(t, `${PAGE}#azimuth=90&crease=many&<b>=1`);
  await says(page, /crease: expected a number[^]*no setting '<b>'/);
  await page.getByRole("button", { name: "Close" }).click();
  await showsLike(page, media("dragon.obj"), "--azimuth=90");
});

test("a reload restores the view, and asks again for a model from the disk", async (t) => {
  const files = folder(TILES);
  const page = await visit(t, `${PAGE}#file=car.obj`);
  await showsLike(page, media("car.obj"));
  await drag(page, [300, 200], [90, 40]);
  await drag(page, [300, 200], [-50, 20], "right");
  await page.keyboard.press("g");
  await linkHas(page, /azimuth.*pan.*grid/);
  const flags = flagsOf(page);
  await showsLike(page, media("car.obj"), ...flags);
  await page.reload();
  await showsLike(page, media("car.obj"), ...flags);

  await drop(page, files("tiles.obj"), files("tiles.mtl"));
  await linkHas(page, /#local=tiles\.obj/);
  await page.keyboard.press("1");
  await linkHas(page, /azimuth=0/);
  const local = flagsOf(page);
  await page.reload();
  await says(page, /view of tiles\.obj/);
  await drop(page, files("tiles.obj"), files("tiles.mtl"));
  await showsLike(page, files("tiles.obj"), ...local);
});

test("a saved page holds the model, its texture and the view, also in an iframe", async (t) => {
  const files = folder({ ...CRATE, "private.txt": "not for the page" });
  const page = await visit(t, PAGE);
  await drop(page, files());
  await linkHas(page, /crate\.obj/);
  await page.keyboard.press("7");
  await page.keyboard.press("b");
  await linkHas(page, /bounds/);
  const view = [files("crate.obj"), "--azimuth=0", "--elevation=90", "--bounds"];
  const saved = await save(page);
  assert.equal(basename(saved), "crate.html");
  assert.doesNotMatch(readFileSync(saved, "utf8"), /data-name="[^"]*(private|dragon)/);

  await page.goto(pathToFileURL(saved).href);
  await showsLike(page, ...view);
  const frame = (attributes) =>
    `<link rel=icon href=data:,><iframe ${attributes} src=a.html style="position:fixed;inset:0;width:100%;height:100%;border:0"></iframe>`;
  const site = {
    "a.html": readFileSync(await save(page)),
    "plain.html": frame(""),
    "boxed.html": frame("sandbox=allow-scripts"),
  };
  const { origin, asked } = await serve(t, folder(site));
  for (const name of ["plain", "boxed"]) {
    await page.goto(`${origin}/${name}.html`);
    await showsLike(page, ...view);
  }
  assert.deepEqual(asked, ["/plain.html", "/a.html", "/boxed.html", "/a.html"]);
});

/** The files in a saved page, by name. */
function contents(path) {
  const files = readFileSync(path, "utf8").matchAll(/data-role="file" data-name="([^"$]*)">([^<]*)</g);
  const entry = ([, name, text]) => [decodeURIComponent(name), gunzipSync(decode(text))];
  return Object.fromEntries([...files].map(entry));
}

test("a page saved from a zip holds only the files that the model uses", async (t) => {
  const packed = {
    ...CRATE,
    "crate.mtl": `${CRATE["crate.mtl"]}\nnewmtl spare\nmap_Kd spare.png\n`,
    "spare.png": "for another model",
    "private.txt": "not for the page",
  };
  const files = folder(packed);
  zip(files, "box.zip", ...Object.keys(packed));
  const page = await visit(t, PAGE);
  await drop(page, files("box.zip"));
  await linkHas(page, /crate\.obj/);
  await showsLike(page, media("crate.obj"));
  const expected = {
    "box.zip/crate.obj": CRATE["crate.obj"],
    "box.zip/crate.mtl": Buffer.from(packed["crate.mtl"]),
    "box.zip/crate.png": CRATE["crate.png"],
    "box.zip/spare.png": Buffer.alloc(0),
  };
  const saved = await save(page);
  assert.deepEqual(contents(saved), expected);
  await page.goto(pathToFileURL(saved).href);
  await showsLike(page, media("crate.obj"));
  assert.deepEqual(contents(await save(page)), expected);
});

test("a page is not saved with a file from outside the model's folders", async (t) => {
  const files = folder({
    "download/source/crate.obj": CRATE["crate.obj"],
    "download/source/crate.mtl": String(CRATE["crate.mtl"]).replace("crate.png", "../../private/photo.png"),
    "private/photo.png": CRATE["crate.png"],
  });
  const page = await visit(t, `${(await serve(t, files)).origin}/wavelist.html?model=download/source/crate.obj`);
  await showsLike(page, media("crate.obj"));
  await page.getByRole("button", { name: "Save as page" }).click();
  await says(page, /cannot be saved.*photo\.png, which is outside/);
});

test("a texture in a zip is found with its accents written apart", async (t) => {
  const packed = {
    "crate.obj": CRATE["crate.obj"],
    "crate.mtl": String(CRATE["crate.mtl"]).replace("crate.png", "T\u00fcr.png"),
    "Tu\u0308r.png": CRATE["crate.png"],
  };
  const files = folder(packed);
  zip(files, "box.zip", ...Object.keys(packed));
  const page = await visit(t, PAGE);
  await drop(page, files("box.zip"));
  await linkHas(page, /crate\.obj/);
  await showsLike(page, media("crate.obj"));
});

test("names from a file stay text, in the page and in a saved one", async (t) => {
  const [markup, name] = [
    '</script><img/src=x/onerror=console.error(1)><!--"&%',
    "<img src=x onerror=console.error(2)>\"'#%&.obj",
  ];
  const text = TILES["tiles.obj"].replace("g left", `g ${markup}`);
  const files = folder({ [name]: text, "tiles.mtl": `${TILES["tiles.mtl"]}map_Ks <i>wood.png\n` });
  const page = await visit(t, PAGE);
  await drop(page, files(name), files("tiles.mtl"));
  await linkHas(page, /#local=/);
  await page.goto(`${page.url()}&hide=${encodeURIComponent(markup)}`);
  for (const isSaved of [false, true]) {
    if (isSaved) await page.goto(pathToFileURL(await save(page)).href);
    await says(page, "<i>wood.png");
    await page.getByRole("button", { name: "Close" }).click();
    await showsLike(page, files(name), `--hide=${markup}`);
    assert.equal(await page.getByRole("heading").textContent(), name);
    assert.equal(await page.locator("img, i").count(), 0);
  }
});

test("a model from an address with a doubled slash is saved too", async (t) => {
  const files = folder(Object.fromEntries(Object.entries(CRATE).map(([name, bytes]) => [`box/${name}`, bytes])));
  const page = await visit(t, `${(await serve(t, files)).origin}/wavelist.html?model=box//crate.obj`);
  await showsLike(page, media("crate.obj"));
  await page.goto(pathToFileURL(await save(page)).href);
  await showsLike(page, media("crate.obj"));
});

test("a frame that is hidden at first shows the model with no warning", async (t) => {
  const style = "position:fixed;inset:0;width:100%;height:100%;border:0";
  const slide = `<link rel=icon href=data:,><iframe hidden src=wavelist.html style="${style}"></iframe>`;
  const page = await visit(t, `${(await serve(t, folder({ "slide.html": slide }))).origin}/slide.html`);
  await page.waitForTimeout(2000);
  assert.equal(await page.frameLocator("iframe").locator("canvas").count(), 0);
  await page.locator("iframe").evaluate((frame) => (frame.hidden = false));
  await showsLike(page, media("dragon.obj"));
});

test("Save as page has the change just made, waits for a load, and keeps the whole name", async (t) => {
  const files = folder({ "part.v2.obj": TILES["tiles.obj"], "tiles.mtl": TILES["tiles.mtl"] });
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const { origin } = await serve(t, files, { delay: (path) => path.endsWith(".obj") && released });
  const page = await visit(t, `${origin}/wavelist.html?model=part.v2.obj`);
  await page.getByRole("status").filter({ hasText: "Fetching" }).waitFor();
  const early = await downloaded(page, async () => {
    await page.getByRole("button", { name: "Save as page" }).click();
    release();
  });
  assert.equal(basename(early), "part.v2.html");
  assert.equal(Object.keys(contents(early)).length, 2);

  // The key and the click come in one task, so no report can come between them.
  const keyThenSave = () => {
    for (const type of ["keydown", "keyup"]) {
      document.querySelector("canvas").dispatchEvent(new KeyboardEvent(type, { key: "3", code: "Digit3" }));
    }
    document.querySelector("#save").click();
  };
  await page.goto(pathToFileURL(await downloaded(page, () => page.evaluate(keyThenSave))).href);
  await linkHas(page, /part\.v2\.obj&azimuth=90&elevation=0$/);
});

test("Add files keeps the view, also when the model comes again or without its folder", async (t) => {
  const files = folder(CRATE);
  const flags = ["--azimuth=80", "--zoom=0.6"];
  const page = await visit(t, `${PAGE}#local=box/crate.obj&azimuth=80&zoom=0.6`);
  await pick(page, "Add files", [files("crate.obj")]);
  await says(page, /still needs crate\.mtl/);
  await pick(page, "Add files", [files("crate.obj"), files("crate.mtl")]);
  await says(page, /still needs crate\.png/);
  await page.keyboard.press("g");
  await pick(page, "Add files", [files("crate.png")]);
  await showsLike(page, files("crate.obj"), ...flags, "--grid");
});

test("a link that names no model here says so, and settings in the query move to the fragment", async (t) => {
  const files = folder(TILES);
  const page = await visit(t, `${PAGE}?azimuth=90&grid&from=mail#file=absent.obj&azimuth=5&bounds`);
  await says(page, /names absent\.obj, and there is no such model/);
  await linkHas(page, /\?from=mail#file=\w+\.obj&azimuth=90&bounds&grid$/);
  await page.goto(`${PAGE}#local=absent.obj`);
  await says(page, /view of absent\.obj/);
  await drop(page, files("tiles.obj"), files("tiles.mtl"));
  await says(page, /absent\.obj, which is not among these files/);
});

test("Compare with… keeps the camera, and a link and a saved page keep the second model", async (t) => {
  // Its names are those of the first.
  const files = folder({
    "crate.obj": TILES["tiles.obj"].replace("tiles", "crate"),
    "crate.mtl": TILES["tiles.mtl"],
    "bad.obj": "",
  });
  const both = [media("crate.obj"), files("crate.obj"), "--shading=compare", "--azimuth=10", "--zoom=0.8"];
  const page = await visit(t, `${PAGE}#file=crate.obj&azimuth=10&zoom=0.8`);
  await pick(page, "Compare with…", [files("bad.obj")]);
  await says(page, /bad\.obj.*empty/);
  assert.doesNotMatch(page.url(), /second/);
  await pick(page, "Compare with…", [files("crate.obj"), files("crate.mtl")]);
  await linkHas(page, /#file=crate\.obj&second=second\/crate\.obj&.*right=second/);
  await showsLike(page, ...both);
  const saved = await save(page);

  await page.reload();
  await says(page, /compares this with second\/crate\.obj, which is not here/);
  await page.goto(pathToFileURL(saved).href);
  await showsLike(page, ...both);
});

test("the viewer can download any name", notInFirefox("runs no script in a worker"), async (t) => {
  const page = await visit(t, `${PAGE}#file=crate.obj`);
  await showsLike(page, media("crate.obj"));
  const tell = (report) =>
    page.workers()[0].evaluate((it) => postMessage({ ...it, file: new Blob(["v 0 0 0"]) }), report);
  for (const name of ["obj", "stl", "ply", "glb", "zip"].map((it) => `part.v2-reduced.${it}`)) {
    assert.equal(basename(await downloaded(page, () => tell({ type: "download", name }))), name);
  }
});
