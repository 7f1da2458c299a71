// What `convert` writes, as Khronos's validator and three.js read it, and what three.js writes, as the page reads it.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import validator from "gltf-validator";
import { PNG } from "pngjs";
import { Mesh, TorusKnotGeometry } from "three";
import { PLYExporter } from "three/addons/exporters/PLYExporter.js";
import { STLExporter } from "three/addons/exporters/STLExporter.js";
import { PLYLoader } from "three/addons/loaders/PLYLoader.js";
import { STLLoader } from "three/addons/loaders/STLLoader.js";

import { run, showsLike } from "./pictures.js";
import { CRATE, PAGE, drop, folder, media, root, visit } from "./support.js";

function converted(model, extension) {
  const path = folder({})(`a.${extension}`);
  run("wavelist", "convert", model, path);
  return new Uint8Array(readFileSync(path));
}

const report = (...args) => JSON.parse(run("wavelist", ...args, "--json"));

/** The document, its buffer views, and the validator's count of triangles. */
async function validGlb(model) {
  const bytes = converted(model, "glb");
  const { issues, info } = await validator.validateBytes(bytes);
  const faults = issues.messages.filter(({ severity }) => severity < 2);
  assert.deepEqual(faults, [], model);
  const end = 20 + Buffer.from(bytes).readUInt32LE(12);
  const json = JSON.parse(Buffer.from(bytes.subarray(20, end)));
  const views = json.bufferViews?.map((it) => Buffer.from(bytes.buffer, end + 8 + it.byteOffset, it.byteLength));
  return { json, views, triangles: info.totalTriangleCount };
}

test("every sample and every case that loads gives a valid GLB with all its triangles", async () => {
  const cases = readdirSync(join(root, "tests/cases"), { withFileTypes: true }).filter((it) => it.isDirectory());
  const loads = (path) => JSON.parse(readFileSync(join(path, "expect.json"))).outcome !== "refused";
  const models = cases.map(({ name }) => join(root, "tests/cases", name)).filter(loads);
  const samples = ["dragon", "car", "crate", "lantern", "ball"].map((name) => media(`${name}.obj`));
  assert.ok(models.length > 100);
  for (const model of models) await validGlb(join(model, "model.obj"));
  for (const model of samples) assert.equal((await validGlb(model)).triangles, report("info", model).triangles);
});

test("a GLB has the materials and their maps", async () => {
  const grey = PNG.sync.write(
    Object.assign(new PNG({ width: 2, height: 2 }), { data: Buffer.alloc(16, 255).fill(51, 0, 3) }),
  );
  const maps =
    "map_d -imfchan r grey.png\nmap_Pr grey.png\nPm 0.5\nbump -bm 2 grey.png\nmap_Ke -s 2 3 -o .1 .2 crate.png\n";
  const plain = await validGlb(media("crate.obj"));
  assert.deepEqual(plain.views[plain.json.images[0].bufferView], CRATE["crate.png"]);

  const { json, views } = await validGlb(
    folder({ ...CRATE, "grey.png": grey, "crate.mtl": CRATE["crate.mtl"] + maps })("crate.obj"),
  );
  const [{ pbrMetallicRoughness: surface, normalTexture, emissiveTexture, alphaMode }] = json.materials;
  // The middle of the dark texel. At its edges a map that repeats blends with the others.
  const texel = ({ index }) => {
    const { data, width, height } = PNG.sync.read(views[json.images[json.textures[index].source].bufferView]);
    return [...data.subarray(4 * ((height >> 2) * width + (width >> 2))).subarray(0, 4)];
  };
  assert.ok(Math.abs(texel(surface.baseColorTexture)[3] - 51) <= 4);
  assert.deepEqual(texel(surface.metallicRoughnessTexture), [255, 51, 255, 255]);
  assert.deepEqual(
    [surface.metallicFactor, surface.roughnessFactor, normalTexture.scale, alphaMode],
    [0.5, 1, 2, "BLEND"],
  );
  const { scale, offset } = emissiveTexture.extensions.KHR_texture_transform;
  assert.deepEqual(
    [scale, offset.map((it) => it.toFixed(3))],
    [
      [2, 3],
      ["0.100", "-2.200"],
    ],
  );
});

test("three.js reads our STL and PLY", () => {
  const { triangles, bounds } = report("info", media("ball.obj"));
  for (const [loader, extension] of [
    [new STLLoader(), "stl"],
    [new PLYLoader(), "ply"],
  ]) {
    const geometry = loader.parse(converted(media("ball.obj"), extension).buffer);
    geometry.computeBoundingBox();
    assert.equal((geometry.index ?? geometry.attributes.position).count, 3 * triangles);
    assert.deepEqual(geometry.boundingBox.max.toArray(), bounds.max);
  }
});

test("the page and the program read three.js's STL and PLY", async (t) => {
  const knot = new Mesh(new TorusKnotGeometry(1, 0.3, 40, 8));
  const [stl, ply] = [new STLExporter(), new PLYExporter()];
  const files = folder({
    "text.stl": stl.parse(knot),
    "binary.stl": stl.parse(knot, { binary: true }),
    "text.ply": ply.parse(knot),
    "binary.ply": Buffer.from(ply.parse(knot, undefined, { binary: true })),
  });
  for (const name of ["binary.stl", "text.ply", "binary.ply"]) {
    assert.ok(report("diff", files("text.stl"), files(name)).max < 1e-6, name);
  }
  const page = await visit(t, `${PAGE}#show-defects&section=y`);
  await showsLike(page, media("dragon.obj"), "--show-defects", "--section=y");
  for (const name of ["binary.stl", "text.ply"]) {
    await drop(page, files(name));
    await showsLike(page, files(name), "--show-defects", "--section=y");
  }
});
