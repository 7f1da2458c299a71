//! A glTF document and its one buffer, as they grow.

use std::io::{self, Write};

use serde_json::{Value, json};

pub struct Document {
    pub json: Value,
    buffer: Vec<u8>,
}

impl Document {
    pub fn new() -> Self {
        Self { json: json!({"asset": {"version": "2.0", "generator": "wavelist"}}), buffer: Vec::new() }
    }

    /// Adds to one of the lists at the top, unless `is_shared` and it is there already, and gives the index.
    pub fn add(&mut self, list: &str, entry: Value, is_shared: bool) -> usize {
        // glTF allows no empty list.
        let Value::Array(mut entries) = self.json[list].take() else {
            self.json[list] = json!([entry]);
            return 0;
        };
        let index = entries.iter().take_while(|_| is_shared).position(|known| *known == entry).unwrap_or(entries.len());
        entries.extend((index == entries.len()).then_some(entry));
        self.json[list] = entries.into();
        index
    }

    pub fn use_extension(&mut self, name: &str) {
        self.add("extensionsUsed", name.into(), true);
    }

    pub fn add_bytes(&mut self, bytes: impl IntoIterator<Item = u8>, target: Option<u32>) -> usize {
        let start = self.buffer.len();
        self.buffer.extend(bytes);
        let mut view = json!({"buffer": 0, "byteOffset": start, "byteLength": self.buffer.len() - start});
        target.inspect(|&target| view["target"] = target.into());
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.add("bufferViews", view, false)
    }

    /// Gives the accessor.
    pub fn add_attribute<const N: usize>(&mut self, values: impl ExactSizeIterator<Item = [f32; N]>) -> usize {
        let count = values.len();
        let view = self.add_bytes(values.flatten().flat_map(f32::to_le_bytes), Some(glow::ARRAY_BUFFER));
        let kind = format!("VEC{N}");
        self.add(
            "accessors",
            json!({"bufferView": view, "componentType": glow::FLOAT, "count": count, "type": kind}),
            false,
        )
    }

    /// Gives the accessor.
    pub fn add_indices(&mut self, indices: &[u32]) -> usize {
        let view =
            self.add_bytes(indices.iter().flat_map(|index| index.to_le_bytes()), Some(glow::ELEMENT_ARRAY_BUFFER));
        let accessor =
            json!({"bufferView": view, "componentType": glow::UNSIGNED_INT, "count": indices.len(), "type": "SCALAR"});
        self.add("accessors", accessor, false)
    }

    pub fn write(mut self, mut out: impl Write) -> io::Result<()> {
        if !self.buffer.is_empty() {
            self.add("buffers", json!({"byteLength": self.buffer.len()}), false);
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
