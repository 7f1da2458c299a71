//! Recognises the other kinds of file that turn up under the name `.obj`.

use std::io::{self, Read};
use std::path::Path;

use super::error::{LoadErrorKind, ReadError, malformed};
use super::format::Format;
use super::token::{blanks, words};

/// How much of a file [`other_format`] wants to see.
pub(crate) const HEAD_BYTES: u64 = 1024;

/// What a file is, if not OBJ text.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Content {
    Empty,
    Stl,
    Ply,
    Glb,
    Json,
    /// Something else, with its description.
    Other(&'static str),
    /// Something that stands in a model's place, as after a failed download: its description, and what to do about it.
    StandIn(&'static str),
}

impl Content {
    pub fn description(self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::Stl => "an STL model, which is read from a file whose name ends in .stl",
            Self::Ply => "a PLY model, which is read from a file whose name ends in .ply",
            Self::Glb => "a binary glTF model, which is read from a file whose name ends in .glb",
            Self::Json => "a JSON document",
            Self::Other(description) | Self::StandIn(description) => description,
        }
    }

    /// The error for a file that was to be read as OBJ. Its name says more than its content, unless it is a stand-in.
    pub fn not_obj(self, path: &Path) -> ReadError {
        let by_name = other_model(path).filter(|_| !matches!(self, Self::Empty | Self::StandIn(_)));
        LoadErrorKind::NotObj(by_name.unwrap_or(self.description())).into()
    }
}

/// Formats of models that are not read, by their extensions.
const OTHER_MODELS: [(&str, &str); 15] = [
    ("fbx", "an FBX model"),
    ("dae", "a COLLADA model"),
    ("3ds max", "a 3ds Max model"),
    ("3mf", "a 3MF model"),
    ("amf", "an AMF model"),
    ("step stp", "a STEP model"),
    ("iges igs", "an IGES model"),
    ("usd usda usdc usdz", "a USD model"),
    ("abc", "an Alembic model"),
    ("wrl vrml x3d", "a VRML or X3D model"),
    ("dxf dwg", "an AutoCAD drawing"),
    ("3dm", "a Rhino model"),
    ("skp", "a SketchUp model"),
    ("vtk vtp", "a VTK model"),
    ("xyz pts pcd las laz e57", "a point cloud in another format than PLY"),
];

const SIGNATURES: [(&[u8], Content); 22] = [
    (b"version https://git-lfs", Content::StandIn("a Git LFS pointer; fetch the real file with 'git lfs pull'")),
    (b"PK\x03\x04", Content::Other("a ZIP archive, which is read only from a file whose name ends in .zip")),
    (b"PK\x05\x06", Content::Other("an empty ZIP archive")),
    (b"\x1f\x8b", Content::Other("compressed with gzip, which is read only from a file whose name ends in .gz")),
    (b"\xfd7zXZ", Content::StandIn("compressed with xz; unpack it first")),
    (b"\x28\xb5\x2f\xfd", Content::StandIn("compressed with Zstandard; unpack it first")),
    (b"BZh", Content::StandIn("compressed with bzip2; unpack it first")),
    (b"7z\xbc\xaf", Content::StandIn("a 7-Zip archive; unpack it first")),
    (b"Rar!", Content::StandIn("a RAR archive; unpack it first")),
    (b"\x89PNG", Content::Other("a PNG image")),
    (b"\xff\xd8\xff", Content::Other("a JPEG image")),
    (b"%PDF", Content::Other("a PDF document")),
    (b"{\\rtf", Content::StandIn("an RTF document; save it as plain text")),
    (b"\x7fELF", Content::Other("an ELF object file from a compiler")),
    (b"\xcf\xfa\xed\xfe", Content::Other("a Mach-O object file from a compiler")),
    (b"\x00\x00\xff\xff", Content::Other("a COFF object file from a compiler")),
    (b"\x00\x05\x16\x07", Content::Other("the AppleDouble metadata of another file")),
    (b"\x00\x00\xfe\xff", Content::StandIn("UTF-32 text; save it as UTF-8")),
    (b"glTF", Content::Glb),
    (b"Kaydara FBX", Content::Other("an FBX model")),
    (b"; FBX", Content::Other("an FBX model")),
    (b"BLENDER", Content::Other("a Blender file")),
];

/// The machine types that start a COFF file: x86, x86-64, ARM, Thumb-2 and ARM64.
const COFF_MACHINES: [[u8; 2]; 5] = [[0x4c, 0x01], [0x64, 0x86], [0xc0, 0x01], [0xc4, 0x01], [0x64, 0xaa]];

/// What the file is, if its first bytes show that it is no OBJ. `length` is that of the whole file.
pub(crate) fn other_format(head: &[u8], length: Option<u64>) -> Option<Content> {
    if let Some((_, format)) = SIGNATURES.iter().find(|(signature, _)| head.starts_with(signature)) {
        return Some(*format);
    }
    if head.first_chunk().is_some_and(|machine| COFF_MACHINES.contains(machine)) {
        return Some(Content::Other("a COFF object file from a compiler"));
    }
    let triangles = head.get(80..).and_then(<[u8]>::first_chunk).map(|&count| u64::from(u32::from_le_bytes(count)));
    if head.contains(&0) && triangles.is_some_and(|count| length == Some(84 + 50 * count)) {
        return Some(Content::Stl);
    }
    if head.len() >= 16
        && [0, 1].iter().any(|&odd| head[..16].iter().enumerate().all(|(at, &byte)| (byte == 0) == (at % 2 == odd)))
    {
        // Little-endian UTF-32 has been decoded as UTF-16 by now, which leaves the same pattern.
        return Some(Content::Other(
            "UTF-16 without a byte order mark (pass --encoding utf-16le or utf-16be), or UTF-32",
        ));
    }
    text_format(head)
}

/// What a file's name says that it is, if that is a model which is not read.
fn other_model(path: &Path) -> Option<&'static str> {
    let extension = path.extension()?;
    let is_among = |known: &str| known.split(' ').any(|known| extension.eq_ignore_ascii_case(known));
    OTHER_MODELS.iter().find(|(known, _)| is_among(known)).map(|(_, format)| *format)
}

/// Whether a file's name is that of a model, in a format that is read or in any other that is known, or of a zip.
pub fn has_model_extension(path: impl AsRef<Path>) -> bool {
    let has = |path: &Path, known: &str| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(known));
    let path = path.as_ref();
    let path = if has(path, "gz") || has(path, "xz") { path.with_extension("") } else { path.into() };
    other_model(&path).is_some()
        || Format::of_path(&path).is_some()
        || "zip off blend".split(' ').any(|known| has(&path, known))
}

fn text_format(head: &[u8]) -> Option<Content> {
    let head = head.to_ascii_lowercase();
    let contains = |text: &str| memchr::memmem::find(&head, text.as_bytes()).is_some();
    let lines = head.split(|byte| matches!(byte, b'\n' | b'\r'));
    let mut keywords = lines.filter_map(|line| words(blanks(line)).next()).filter(|word| !is_comment(word));
    let first = keywords.next()?;
    let has_vertices = keywords.any(|keyword| keyword == b"v");
    match first {
        [b'<', ..] if contains("html") || contains("<body") || contains("<head") => {
            Some(Content::StandIn("an HTML web page; download the raw file instead"))
        }
        _ if has_vertices => None,
        [b'<', ..] => Some(Content::Other("an XML document")),
        [b'{', ..] => Some(Content::Json),
        word if word.starts_with(b"solid") || word == b"facet" => Some(Content::Stl),
        b"ply" => Some(Content::Ply),
        b"iso-10303-21;" => Some(Content::Other("a STEP model")),
        b"off" | b"coff" => Some(Content::Other("an OFF model")),
        _ => None,
    }
}

/// No format of these has comments but OBJ, yet people and scripts write them.
pub(crate) fn is_comment(text: &[u8]) -> bool {
    matches!(text, [b'#' | b';', ..] | [b'/', b'/', ..])
}

/// What to call a file in which the parser found no usable vertex, and statements that it does not know.
pub(crate) fn unrecognised(head: &[u8]) -> Content {
    if memchr::memmem::find(head, b"newmtl").is_some() {
        Content::StandIn("an MTL material library; open the OBJ file that uses it")
    } else if head.contains(&0) {
        Content::Other("binary data")
    } else {
        Content::Other("text without any vertex")
    }
}

/// Reads as much as [`format_of_stream`] needs. UTF-16 has zeros as binary data does, so its mark settles it.
pub(crate) fn read_head(reader: &mut dyn Read, head: &mut Vec<u8>) -> io::Result<()> {
    reader.take(2).read_to_end(head)?;
    let is_utf16 = matches!(head[..], [0xff, 0xfe] | [0xfe, 0xff]);
    reader.take(if is_utf16 { 0 } else { HEAD_BYTES - 2 }).read_to_end(head).map(drop)
}

/// A stream has no name to go by.
pub(crate) fn format_of_stream(head: &[u8]) -> Format {
    match other_format(head.strip_prefix("\u{feff}".as_bytes()).unwrap_or(head), None) {
        Some(Content::Ply) => Format::Ply,
        Some(Content::Stl) => Format::Stl,
        Some(Content::Glb) => Format::Glb,
        Some(Content::Json) => Format::Gltf,
        // A count of triangles has a zero byte.
        None if head.len() >= 134 && head[83] == 0 && head[80..83] != [0; 3] => Format::Stl,
        _ => Format::Obj,
    }
}

/// Says what a file is, that does not start as its name promises.
pub(crate) fn mistaken(bytes: &[u8], expected: &str) -> ReadError {
    let head = &bytes[..bytes.len().min(HEAD_BYTES as usize)];
    let has_vertex = head.split(|&byte| byte == b'\n').any(|line| line.starts_with(b"v "));
    let actual = match other_format(head, Some(bytes.len() as u64)) {
        _ if bytes.trim_ascii().is_empty() => Content::Empty.description(),
        Some(known) => known.description(),
        None if has_vertex => "an OBJ model, which is read from a file whose name ends in .obj",
        None if head.contains(&0) => "binary data",
        None => "text of another kind",
    };
    malformed(None, format!("not {expected} file: it is {actual}"))
}
