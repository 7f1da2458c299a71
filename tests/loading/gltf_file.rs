//! Small glTF files, put together for a test.

use serde_json::{Value, json};
use wavelist::image::Image;
use wavelist::obj::{LoadError, Loaded, Loader};

pub const TRIANGLE: [f32; 9] = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0];

#[derive(Clone)]
pub struct Gltf {
    pub json: Value,
    pub buffer: Vec<u8>,
}

impl Gltf {
    /// One node with one primitive, which has these positions.
    pub fn of(positions: &[f32]) -> Self {
        let json = json!({
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [],
            "bufferViews": [],
        });
        let mut gltf = Self { json, buffer: Vec::new() };
        gltf.floats("VEC3", positions);
        gltf
    }

    /// A triangle whose material has a texture of one pixel.
    pub fn textured() -> Self {
        let mut gltf = Self::of(&TRIANGLE);
        gltf.attribute("TEXCOORD_0", "VEC2", &[0.0, 0.0, 1.0, 0.0, 0.0, 0.25]);
        gltf.json["images"] = json!([{"bufferView": gltf.view(&png([9, 8, 7, 255])), "mimeType": "image/png"}]);
        gltf.json["textures"] = json!([{"source": 0}]);
        gltf.material(json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}));
        gltf
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    pub fn material(&mut self, material: Value) {
        self.json["materials"] = json!([material]);
        self.primitive()["material"] = 0.into();
    }

    pub fn attribute(&mut self, name: &str, kind: &str, values: &[f32]) {
        self.primitive()["attributes"][name] = self.floats(kind, values).into();
    }

    pub fn push(&mut self, list: &str, entry: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(entry);
        list.len() - 1
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len()});
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    pub fn accessor(&mut self, kind: &str, component: u32, count: usize, bytes: &[u8]) -> usize {
        let view = self.view(bytes);
        self.push("accessors", json!({"bufferView": view, "componentType": component, "count": count, "type": kind}))
    }

    pub fn floats(&mut self, kind: &str, values: &[f32]) -> usize {
        let width = if kind == "MAT4" { 16 } else { kind[3..].parse().unwrap() };
        let bytes: Vec<u8> = values.iter().flat_map(|value| value.to_le_bytes()).collect();
        self.accessor(kind, 5126, values.len() / width, &bytes)
    }

    pub fn indices(&mut self, indices: &[u8]) -> usize {
        self.accessor("SCALAR", 5121, indices.len(), indices)
    }

    /// As JSON, with its buffer at a URI.
    pub fn text(&self, uri: &str) -> Vec<u8> {
        let mut json = self.json.clone();
        json["buffers"] = json!([{"byteLength": self.buffer.len(), "uri": uri}]);
        serde_json::to_vec_pretty(&json).unwrap()
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut json = self.json.clone();
        json["buffers"] = json!([{"byteLength": self.buffer.len()}]);
        let mut text = serde_json::to_vec(&json).unwrap();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let length = word(28 + text.len() + self.buffer.len());
        let (json, binary) = (word(text.len()), word(self.buffer.len()));
        [b"glTF", &word(2), &length, &json, b"JSON", &text[..], &binary, b"BIN\0", &self.buffer].concat()
    }

    pub fn load(&self) -> Result<Loaded, LoadError> {
        Loader::new().read("a.glb", &self.glb()[..])
    }
}

pub fn png(color: [u8; 4]) -> Vec<u8> {
    let mut bytes = Vec::new();
    Image::from_fn(1, 1, |_, _| color).write_png(&mut bytes).unwrap();
    bytes
}
