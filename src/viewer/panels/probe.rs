//! What is at the points that were clicked.

use egui::Ui;
use glam::DVec3;

use super::widgets::{count, facts, fixed, rounded};
use crate::mesh::Hit;
use crate::viewer::scene::Pick;

/// On a small screen a measurement leaves out the rest, which would cover what is measured.
pub fn show(ui: &mut Ui, picks: &[Pick], is_small: bool) {
    let rows = rows(picks);
    facts(ui, "probe", &rows[if is_small && picks.len() == 2 { rows.len() - 4 } else { 0 }..]);
}

/// The last point in full, and its distance from the first. Faces and vertices count from 1, as in the file.
pub fn rows(picks: &[Pick]) -> Vec<(&'static str, String)> {
    let Some(pick) = picks.last() else { return Vec::new() };
    let decimals = decimals(pick);
    let place = position(pick).to_array().map(|value| fixed(value, decimals)).join(", ");
    let mut rows = match (&pick.hit, pick.vertex) {
        (Some(hit), _) => face_rows(pick, hit, place),
        (None, Some(vertex)) => vec![("Point", count(vertex + 1)), ("Position", place)],
        (None, None) => vec![("Face", "the section's cap".into()), ("Position", place)],
    };
    if let [first, _] = picks {
        let offset = position(pick) - position(first);
        rows.push(("Distance", distance(first, pick)));
        rows.extend(["Along X", "Along Y", "Along Z"].into_iter().zip(offset.to_array().map(|it| fixed(it, decimals))));
    }
    rows
}

pub fn distance(from: &Pick, to: &Pick) -> String {
    let length = position(from).distance(position(to));
    let whole_digits = (length.log10().floor() + 1.0).max(0.0) as usize;
    rounded(length, (whole_digits + decimals(to)).clamp(6, 15))
}

/// As many as tell points of this model apart, and those of a small face in a wide one.
fn decimals(pick: &Pick) -> usize {
    let span = face_corners(pick).map_or(f64::MAX, |[a, b, c]| a.distance(b).max(b.distance(c)).max(c.distance(a)));
    let scale = f64::from(pick.loaded.radius()).min(100.0 * span);
    let decimals = (4.0 - scale.log10().floor()).clamp(0.0, 20.0) as usize;
    // Such a file is mostly a survey in metres, given to the millimetre.
    if pick.loaded.model.needs_doubles() { decimals.max(3) } else { decimals }
}

fn face_rows(pick: &Pick, hit: &Hit, place: String) -> Vec<(&'static str, String)> {
    let model = &pick.loaded.model;
    let groups = model.part_of_face(hit.face).map_or(&[][..], |part| part.groups());
    let list = |values: &[f32]| values.iter().map(|value| fixed(f64::from(*value), 3)).collect::<Vec<_>>().join(", ");
    let mut rows = vec![
        ("Face", count(hit.face + 1)),
        ("Group", groups.iter().take(8).map(|&group| model.groups()[group].to_string()).collect::<Vec<_>>().join(" ")),
        ("Material", hit.material.map_or("none".into(), |material| model.materials()[material].name().to_string())),
        ("Position", place),
        match pick.vertex {
            Some(vertex) => ("At vertex", (vertex + 1).to_string()),
            None => ("Vertices", hit.triangle.corners().map(|corner| (corner.position() + 1).to_string()).join(", ")),
        },
        ("Weights", list(&hit.barycentric.to_array())),
        ("Normal", list(&pick.normal.to_array())),
        ("Texture", hit.texcoord.map_or("none".into(), |texcoord| list(&texcoord.to_array()))),
    ];
    if let Some(object) = model.part_of_face(hit.face).and_then(|part| part.object()) {
        rows.insert(1, ("Object", object.to_string()));
    }
    rows
}

fn position(pick: &Pick) -> DVec3 {
    let model = &pick.loaded.model;
    match (pick.vertex, pick.hit.zip(face_corners(pick))) {
        (Some(vertex), _) => model.precise_position(vertex),
        (None, Some((hit, [a, b, c]))) => {
            a + (b - a) * f64::from(hit.barycentric.y) + (c - a) * f64::from(hit.barycentric.z)
        }
        (None, None) => model.origin() + pick.position.as_dvec3(),
    }
}

/// The corners of the triangle that was hit, in the file's coordinates.
fn face_corners(pick: &Pick) -> Option<[DVec3; 3]> {
    Some(pick.hit?.triangle.corners().map(|corner| pick.loaded.model.precise_position(corner.position())))
}
