//! Recognises the other kinds of file that turn up under the name `.obj`.

use std::path::Path;

use super::token::{blanks, words};

/// How much of a file [`other_format`] wants to see.
pub(super) const HEAD_BYTES: u64 = 1024;

pub(super) const STL: &str = "an STL model, which is read from a file whose name ends in .stl";
pub(super) const PLY: &str = "a PLY model, which is read from a file whose name ends in .ply";

/// Formats of models that are not read, by their extensions.
const OTHER_MODELS: [(&str, &str); 16] = [
    ("glb gltf", "a glTF model"),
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

const SIGNATURES: [(&[u8], &str); 22] = [
    (b"version https://git-lfs", "a Git LFS pointer; fetch the real file with 'git lfs pull'"),
    (b"PK\x03\x04", "a ZIP archive, which is read only from a file whose name ends in .zip"),
    (b"PK\x05\x06", "an empty ZIP archive"),
    (b"\x1f\x8b", "compressed with gzip, which is read only from a file whose name ends in .gz"),
    (b"\xfd7zXZ", "compressed with xz; unpack it first"),
    (b"\x28\xb5\x2f\xfd", "compressed with Zstandard; unpack it first"),
    (b"BZh", "compressed with bzip2; unpack it first"),
    (b"7z\xbc\xaf", "a 7-Zip archive; unpack it first"),
    (b"Rar!", "a RAR archive; unpack it first"),
    (b"\x89PNG", "a PNG image"),
    (b"\xff\xd8\xff", "a JPEG image"),
    (b"%PDF", "a PDF document"),
    (b"{\\rtf", "an RTF document; save it as plain text"),
    (b"\x7fELF", "an ELF object file from a compiler"),
    (b"\xcf\xfa\xed\xfe", "a Mach-O object file from a compiler"),
    (b"\x00\x00\xff\xff", "a COFF object file from a compiler"),
    (b"\x00\x05\x16\x07", "the AppleDouble metadata of another file"),
    (b"\x00\x00\xfe\xff", "UTF-32 text; save it as UTF-8"),
    (b"glTF", "a binary glTF model"),
    (b"Kaydara FBX", "an FBX model"),
    (b"; FBX", "an FBX model"),
    (b"BLENDER", "a Blender file"),
];

/// The machine types that start a COFF file: x86, x86-64, ARM, Thumb-2 and ARM64.
const COFF_MACHINES: [[u8; 2]; 5] = [[0x4c, 0x01], [0x64, 0x86], [0xc0, 0x01], [0xc4, 0x01], [0x64, 0xaa]];

/// What the file is, if its first bytes show that it is no OBJ. `length` is that of the whole file.
pub(super) fn other_format(head: &[u8], length: Option<u64>) -> Option<&'static str> {
    if let Some((_, format)) = SIGNATURES.iter().find(|(signature, _)| head.starts_with(signature)) {
        return Some(format);
    }
    if head.first_chunk().is_some_and(|machine| COFF_MACHINES.contains(machine)) {
        return Some("a COFF object file from a compiler");
    }
    let triangles = head.get(80..).and_then(<[u8]>::first_chunk).map(|&count| u64::from(u32::from_le_bytes(count)));
    if head.contains(&0) && triangles.is_some_and(|count| length == Some(84 + 50 * count)) {
        return Some(STL);
    }
    if head.len() >= 16
        && [0, 1].iter().any(|&odd| head[..16].iter().enumerate().all(|(at, &byte)| (byte == 0) == (at % 2 == odd)))
    {
        // Little-endian UTF-32 has been decoded as UTF-16 by now, which leaves the same pattern.
        return Some("UTF-16 without a byte order mark (pass --encoding utf-16le or utf-16be), or UTF-32");
    }
    text_format(head)
}

/// What a file's name says that it is, if that is a model which is not read.
pub(super) fn other_model(path: &Path) -> Option<&'static str> {
    let extension = path.extension()?;
    let is_among = |known: &str| known.split(' ').any(|known| extension.eq_ignore_ascii_case(known));
    OTHER_MODELS.iter().find(|(known, _)| is_among(known)).map(|(_, format)| *format)
}

/// Whether a file's name is that of a model, in a format that is read or in any other that is known, or of a zip.
pub fn has_model_extension(path: impl AsRef<Path>) -> bool {
    let has = |path: &Path, known: &str| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(known));
    let path = path.as_ref();
    let path = if has(path, "gz") || has(path, "xz") { path.with_extension("") } else { path.into() };
    other_model(&path).is_some() || "obj stl ply zip off blend".split(' ').any(|known| has(&path, known))
}

fn text_format(head: &[u8]) -> Option<&'static str> {
    let head = head.to_ascii_lowercase();
    let contains = |text: &str| memchr::memmem::find(&head, text.as_bytes()).is_some();
    let lines = head.split(|byte| matches!(byte, b'\n' | b'\r'));
    let mut keywords = lines.filter_map(|line| words(blanks(line)).next()).filter(|word| !is_comment(word));
    let first = keywords.next()?;
    let has_vertices = keywords.any(|keyword| keyword == b"v");
    match first {
        [b'<', ..] if contains("html") || contains("<body") || contains("<head") => {
            Some("an HTML web page; download the raw file instead")
        }
        _ if has_vertices => None,
        [b'<', ..] => Some("an XML document"),
        [b'{', ..] => Some("a JSON document"),
        word if word.starts_with(b"solid") || word == b"facet" => Some(STL),
        b"ply" => Some(PLY),
        b"iso-10303-21;" => Some("a STEP model"),
        b"off" | b"coff" => Some("an OFF model"),
        _ => None,
    }
}

/// No format of these has comments but OBJ, yet people and scripts write them.
pub(super) fn is_comment(text: &[u8]) -> bool {
    matches!(text, [b'#' | b';', ..] | [b'/', b'/', ..])
}

/// What to call a file in which the parser found no usable vertex, and statements that it does not know.
pub(super) fn unrecognised(head: &[u8]) -> &'static str {
    if memchr::memmem::find(head, b"newmtl").is_some() {
        "an MTL material library; open the OBJ file that uses it"
    } else if head.contains(&0) {
        "binary data"
    } else {
        "text without any vertex"
    }
}
