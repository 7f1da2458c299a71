//! The system's fonts, which are listed only when a name needs one.

use std::sync::LazyLock;

use fontdb::{Database, FaceInfo, ID, Style, Weight};
use skrifa::{FontRef, MetadataProvider};
use wavelist::viewer::Font;

/// With its faces, those most like the viewer's own first.
static SYSTEM: LazyLock<(Database, Vec<ID>)> = LazyLock::new(|| {
    let mut database = Database::new();
    database.load_system_fonts();
    // That font of macOS has a box for every character.
    let mut faces: Vec<_> = database.faces().filter(|face| !face.post_script_name.contains("LastResort")).collect();
    faces.sort_by_key(|face| {
        (face.style != Style::Normal, face.weight.0.abs_diff(Weight::NORMAL.0), !is_sans(face), &face.post_script_name)
    });
    let faces = faces.iter().map(|face| face.id).collect();
    (database, faces)
});

fn is_sans(face: &FaceInfo) -> bool {
    ["Sans", "Gothic", "Hei", "UI"].iter().any(|word| face.post_script_name.contains(word))
}

pub fn with(character: char) -> Option<Font> {
    let (database, faces) = &*SYSTEM;
    faces.iter().find_map(|&face| {
        database.with_face_data(face, |file, index| {
            let font = FontRef::from_index(file, index).ok()?;
            font.outline_glyphs().get(font.charmap().map(character)?)?;
            Some(Font::new(format!("system {face}"), file, index))
        })?
    })
}
