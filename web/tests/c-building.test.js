// What `web/build --c` takes, and what it refuses.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import test from "node:test";

import { buildPage, open, source, tryBuild } from "./c-support.js";
import { CRATE, folder, says } from "./support.js";

const READER = `#include <stdio.h>
#include <GL/glut.h>
#include "glm.h"
int main(int argc, char **argv) {
  glutInit(&argc, argv);
  glutCreateWindow("");
  GLMmodel *model = glmReadOBJ("Data/Crate.obj");
  printf("%u textures of width %g\\n", model->numtextures, model->textures[0].width);
}`;

const HEADER = `typedef struct { float width; } GLMtexture;
typedef struct { unsigned IDTextura, numtextures; GLMtexture *textures; } GLMmodel;
GLMmodel *glmReadOBJ(char *);`;

const OWN_GLM = `#include "glm.h"
GLMtexture texture = {5};
GLMmodel model = {0, 9, &texture};
GLMmodel *glmReadOBJ(char *path) { return &model; }`;

test("a program keeps its own glm.c, or leaves it out and gets ours in the dialect of its header", async (t) => {
  const data = Object.fromEntries(Object.entries(CRATE).map(([name, bytes]) => [`data/${name}`, bytes]));
  const files = folder({
    "my program/main.c": READER,
    "my program/glm.h": HEADER,
    "my program/glm.c": OWN_GLM,
    ...data,
  });
  await (await open(t, buildPage(files(), "my program/main.c", "my program/glm.c"))).prints("9 textures of width 5");
  const width = CRATE["crate.png"].readUInt32BE(16);
  await (
    await open(t, buildPage(files(), "my program/main.c", "--embed", "data"))
  ).prints(`1 textures of width ${width}`);
});

test("a page has no hidden file, and no folder of its author's", () => {
  const [files, elsewhere] = [folder({ "main.c": "main() {}", "data/.git/config": "" }), folder({ "maps/a.txt": "" })];
  const page = readFileSync(buildPage(files(), "main.c", "--embed", ".", elsewhere("maps")), "utf8");
  const names = [...page.matchAll(/data-role="file" data-name="([^"$]*)"/g)].map(([, name]) =>
    decodeURIComponent(name),
  );
  assert.deepEqual(names, ["main.c", "maps/a.txt"]);
});

test("what cannot be built is named, and no page is written", () => {
  const files = folder({
    "x11.c": "main() { XOpenDisplay(0); }",
    "glx.c": "#include <GL/glx.h>",
    "wrong.c": "main() {\n  return undeclared;\n}",
    "empty.c": "",
    "data/a.txt": "",
    "data/A.txt": "",
  });
  for (const [words, status, message] of [
    ["app.html x11.c", 1, /undefined symbol: XOpenDisplay/],
    ["app.html glx.c", 1, /glXCreateContext .* need an X server/],
    ["app.html wrong.c", 1, /wrong\.c:2:10: error/],
    ["app.html empty.c", 1, /has no main/],
    ["app.html absent.c", 1, /absent\.c: there is no such file/],
    ["app.html x11.c --embed absent", 1, /absent: there is no such file or folder/],
    ["app.html x11.c --embed data", 1, /differ only in letter case/],
    ["x11.c glx.c", 2, /must end in \.html/],
    ["app.html x11.c -DFLAG", 2, /go after --/],
    ["app.html x11.c data", 2, /go after --embed/],
  ]) {
    const outcome = tryBuild(files(), ...words.split(" "));
    assert.match(outcome.stderr, message);
    assert.equal(outcome.status, status, words);
  }
  assert.ok(!existsSync(files("app.html")));
});

test("a project of Visual C++ keeps its names, and finds its calls, images and folders", async (t) => {
  const bmp = Buffer.alloc(62);
  bmp.write("BM");
  for (const [at, value] of Object.entries({ 10: 54, 14: 40, 18: 1, 22: 2, 28: 24 })) bmp.writeUInt32LE(value, +at);
  bmp.set([3, 2, 1, 0, 6, 5, 4, 0], 54);
  const files = folder({ "data/wall.bmp": bmp });
  const sources = ["main.cpp", "library.cpp", "names.c"].map((name) => source(`course/${name}`));
  const { page, lines } = await open(t, buildPage(files(), ...sources, "--embed", "data"), {
    expected: /PlaySound|Done/,
  });
  await says(page, /The program has ended\./);
  assert.deepEqual(lines, [
    "names 345 101",
    "old 6 7 8 ff",
    "library 1 2",
    "folder 0 1 -1",
    "entered 0 0",
    "secure a b -12 2.5 0",
    "image 1x2 1 2 3 4 5 6",
    "wavelist: PlaySound cannot work in a page, and has failed",
    "Done",
  ]);
  await page.getByRole("button", { name: "Download log.txt" }).waitFor();
  assert.ok(await page.locator("#missing").isHidden());
});

test("a delay loop takes time, and an old mistake stays as harmless as it was", async (t) => {
  const files = folder({
    "main.c": `#include <time.h>
float log, corners[3];
main() {
  clock_t start = clock();
  for (int i = 0; i <= 3; i++) log += corners[i];
  for (int i = 0; i < 100000000; i++);
  printf("slow %d\\n", clock() - start > CLOCKS_PER_SEC / 100);
}`,
  });
  await (await open(t, buildPage(files(), "main.c"))).prints("slow 1");
});
