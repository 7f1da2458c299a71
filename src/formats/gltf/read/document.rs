//! The JSON of a file, and which of its extensions are understood.

use std::borrow::Cow;

use gltf::json::validation::Checked;
use gltf::json::{Index, Root};
use serde_json::{Value, json};

use super::warn;
use crate::formats::common::error::{FaultLog, LoadErrorKind, ReadError, malformed, quoted};
use crate::formats::common::sniff::mistaken;
use crate::text::printable;

const SUPPORTED: [&str; 9] = [
    "EXT_mesh_gpu_instancing",
    "EXT_texture_webp",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_specular",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];

/// Blender lists it as required, though a model is whole without its lamps.
const LIGHTS: &str = "KHR_lights_punctual";

/// What exporters call the option that brings in an extension.
const COMPRESSIONS: [(&str, &str); 4] = [
    ("KHR_draco_mesh_compression", "Draco"),
    ("EXT_meshopt_compression", "meshopt"),
    ("KHR_meshopt_compression", "meshopt"),
    ("KHR_texture_basisu", "KTX2"),
];

pub struct Document<'a> {
    pub root: Root,
    /// The same, for extensions, and for the transforms of nodes, which `root` rounds to floats.
    pub json: Value,
    /// The second chunk of a GLB file.
    pub binary: Option<Cow<'a, [u8]>>,
}

impl<'a> Document<'a> {
    /// The first bytes decide between the two forms, as files are often misnamed.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, ReadError> {
        let is_binary = bytes.starts_with(b"glTF");
        if !is_binary && !bytes.trim_ascii_start().starts_with(b"{") {
            return Err(mistaken(bytes, "a glTF"));
        }
        let (text, binary) = if is_binary { chunks(bytes)? } else { (bytes.into(), None) };
        // Some exporters pad with zeros in place of spaces.
        let text = &text[..text.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
        let damaged = |error: serde_json::Error| {
            let state = if error.is_eof() { "cut short" } else { "damaged" };
            let cause: String = printable(error.to_string()).chars().take(200).collect();
            malformed((!is_binary).then_some(error.line() as u64), format!("the JSON is {state}: {cause}"))
        };
        let mut json: Value = serde_json::from_slice(text).map_err(damaged)?;
        match json["asset"]["version"].as_str() {
            None if json["asset"].is_null() => return Err(mistaken(bytes, "a glTF")),
            Some(version) if !version.starts_with("2.") => return Err(other_version(version)),
            _ => {}
        }
        if let Some(names) = lacking(&json["extensionsRequired"], |name| name != LIGHTS) {
            let cause = format!("it needs {names}, which wavelist cannot read; export it again without that");
            return Err(LoadErrorKind::Unsupported(cause).into());
        }
        // The error is that of the text, whose lines the user can look up.
        let root = Root::from_slice(text).or_else(|error| lenient(&mut json).ok_or_else(|| damaged(error)))?;
        Ok(Self { root, json, binary })
    }

    /// Warns of what the file has and the model will not.
    pub fn report_omissions(&self, faults: &mut FaultLog) {
        if let Some(names) = lacking(&self.json["extensionsUsed"], |_| true) {
            warn(faults, || format!("it uses {names}, which wavelist cannot read; ignored"));
        }
        if !self.json["animations"][0].is_null() {
            warn(faults, || "animations are not read; the scene is in its rest pose".into());
        }
        if self.root.scenes.iter().filter(|scene| !scene.nodes.is_empty()).count() > 1 {
            warn(faults, || format!("it has {} scenes, and only the default one is read", self.root.scenes.len()));
        }
    }
}

/// The JSON and the binary chunk.
type Chunks<'a> = (Cow<'a, [u8]>, Option<Cow<'a, [u8]>>);

fn chunks(bytes: &[u8]) -> Result<Chunks<'_>, ReadError> {
    const HEADER_BYTES: usize = 12;

    let word = |at: usize| bytes.get(at..).and_then(<[u8]>::first_chunk).map(|&word| u32::from_le_bytes(word) as usize);
    let (Some(version), Some(length)) = (word(4), word(8)) else {
        return Err(malformed(None, "the file is cut short, inside its header"));
    };
    if version != 2 {
        return Err(other_version(&version.to_string()));
    }
    if !(HEADER_BYTES..=bytes.len()).contains(&length) {
        let cause =
            format!("the file is cut short or damaged: its header says {length} bytes, and it has {}", bytes.len());
        return Err(malformed(None, cause));
    }
    let glb = gltf::Glb::from_slice(&bytes[..length]);
    let glb =
        glb.map_err(|error| malformed(None, format!("its chunks are damaged: {}", printable(error.to_string()))))?;
    Ok((glb.json, glb.bin))
}

fn other_version(version: &str) -> ReadError {
    LoadErrorKind::Unsupported(format!("it is glTF of version {}, and only 2 is read", quoted(version.as_bytes())))
        .into()
}

/// Parses without what the crate is stricter about than the specification: empty scenes, and lists that are not read.
fn lenient(json: &mut Value) -> Option<Root> {
    for scene in json.get_mut("scenes").and_then(Value::as_array_mut).into_iter().flatten() {
        scene.as_object_mut()?.entry("nodes").or_insert(json!([]));
    }
    let mut read = json.as_object()?.clone();
    read.retain(|key, _| !["animations", "cameras"].contains(&key.as_str()));
    Root::from_slice(&serde_json::to_vec(&read).ok()?).ok()
}

/// A phrase that names those of a list of extensions which are not supported, and which matter.
fn lacking(list: &Value, matters: fn(&str) -> bool) -> Option<String> {
    const MAX_NAMED: usize = 20;

    let names = list.as_array()?.iter().filter_map(Value::as_str);
    let named = |name: &str| match COMPRESSIONS.iter().find(|(known, _)| *known == name) {
        Some((_, option)) => format!("'{name}' ({option} compression)"),
        None => quoted(name.as_bytes()),
    };
    let names: Vec<_> =
        names.filter(|name| !SUPPORTED.contains(name) && matters(name)).take(MAX_NAMED).map(named).collect();
    let noun = if names.len() == 1 { "extension" } else { "extensions" };
    (!names.is_empty()).then(|| format!("the {noun} {}", names.join(", ")))
}

/// The entry of one of the document's lists that an index refers to.
pub fn entry<'a, T>(list: &'a [T], index: Index<T>, noun: &str) -> Result<&'a T, ReadError> {
    let missing = || malformed(None, format!("it refers to {noun} {}, but has only {}", index.value(), list.len()));
    list.get(index.value()).ok_or_else(missing)
}

/// An index in an extension.
pub fn index_in<T>(value: &Value) -> Option<Index<T>> {
    value.as_u64().map(|index| Index::new(index.try_into().unwrap_or(u32::MAX)))
}

pub fn valid<T: Copy>(value: &Checked<T>) -> Option<T> {
    if let Checked::Valid(value) = value { Some(*value) } else { None }
}

/// The numbers of an array, each with a default.
pub fn numbers<const N: usize>(array: &Value, defaults: [f64; N]) -> [f64; N] {
    std::array::from_fn(|at| array[at].as_f64().unwrap_or(defaults[at]))
}
