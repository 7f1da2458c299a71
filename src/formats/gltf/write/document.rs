//! A glTF document and its one buffer, as they grow.

use std::collections::HashMap;
use std::io::{self, Write};

use serde_json::{Value, json};

// The numbers that glTF takes from OpenGL.
pub const POINTS: u32 = 0;
pub const LINES: u32 = 1;
pub const TRIANGLES: u32 = 4;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
pub const REPEAT: u32 = 10497;
pub const CLAMP_TO_EDGE: u32 = 33071;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

pub struct Document {
    pub json: Value,
    buffer: Vec<u8>,
    shared: HashMap<(&'static str, String), usize>,
}

impl Document {
    pub fn new() -> Self {
        let json = json!({"asset": {"version": "2.0", "generator": "wavelist"}});
        Self { json, buffer: Vec::new(), shared: HashMap::new() }
    }

    /// Adds to one of the lists at the top, and gives the index.
    pub fn add(&mut self, list: &str, entry: Value) -> usize {
        // glTF allows no empty list.
        let Some(entries) = self.json[list].as_array_mut() else {
            self.json[list] = Value::Array(vec![entry]);
            return 0;
        };
        entries.push(entry);
        entries.len() - 1
    }

    /// As `add`, unless the entry is there already.
    pub fn add_once(&mut self, list: &'static str, entry: Value) -> usize {
        let key = (list, entry.to_string());
        let index = self.shared.get(&key).copied().unwrap_or_else(|| self.add(list, entry));
        *self.shared.entry(key).or_insert(index)
    }

    pub fn use_extension(&mut self, name: &str) {
        self.add_once("extensionsUsed", name.into());
    }

    pub fn add_bytes(&mut self, bytes: impl IntoIterator<Item = u8>, target: Option<u32>) -> usize {
        let start = self.buffer.len();
        self.buffer.extend(bytes);
        let mut view = json!({"buffer": 0, "byteOffset": start, "byteLength": self.buffer.len() - start});
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.add("bufferViews", view)
    }

    /// Gives the accessor.
    pub fn add_attribute<const N: usize>(&mut self, values: impl ExactSizeIterator<Item = [f32; N]>) -> usize {
        let count = values.len();
        let view = self.add_bytes(values.flatten().flat_map(f32::to_le_bytes), Some(ARRAY_BUFFER));
        let kind = format!("VEC{N}");
        self.add("accessors", json!({"bufferView": view, "componentType": FLOAT, "count": count, "type": kind}))
    }

    /// Gives the accessor.
    pub fn add_indices(&mut self, indices: &[u32]) -> usize {
        let view = self.add_bytes(indices.iter().flat_map(|index| index.to_le_bytes()), Some(ELEMENT_ARRAY_BUFFER));
        let accessor =
            json!({"bufferView": view, "componentType": UNSIGNED_INT, "count": indices.len(), "type": "SCALAR"});
        self.add("accessors", accessor)
    }

    pub fn write(mut self, mut out: impl Write) -> io::Result<()> {
        if !self.buffer.is_empty() {
            self.add("buffers", json!({"byteLength": self.buffer.len()}));
        }
        let mut text = serde_json::to_vec(&self.json)?;
        text.resize(text.len().next_multiple_of(4), b' ');
        let chunks = [(b"JSON", &text), (b"BIN\0", &self.buffer)].into_iter().filter(|(_, bytes)| !bytes.is_empty());
        let length = u32::try_from(12 + chunks.clone().map(|(_, bytes)| 8 + bytes.len()).sum::<usize>());
        let length = length.map_err(|_| io::Error::other("a GLB file holds at most 4 GiB"))?;
        out.write_all([*b"glTF", 2_u32.to_le_bytes(), length.to_le_bytes()].as_flattened())?;
        for (kind, bytes) in chunks {
            out.write_all([(bytes.len() as u32).to_le_bytes(), *kind].as_flattened())?;
            out.write_all(bytes)?;
        }
        out.flush()
    }
}
