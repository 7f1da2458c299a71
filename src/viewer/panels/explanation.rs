//! The numbers behind the normal of a vertex, or the colour of a point.

use egui::{Grid, RichText, Ui};
use glam::Vec3;

use super::widgets::{DIM, choice_row, color32, count, degrees, fit_controls, fixed, row, swatch, table};
use crate::viewer::draw::Painter;
use crate::viewer::draw::explanation::{CREASE_COLOR, Colors, FACE_NORMAL_COLOR, VERTEX_NORMAL_COLOR, sector_color};
use crate::viewer::scene::Scene;
use crate::viewer::tools::explain::{Blend, Fan};
use crate::viewer::tools::pick::Explanation;
use crate::viewer::view::choices::Look;

pub const CORNER_NAMES: [&str; 3] = ["A", "B", "C"];

/// Of a longer list only the start is shown.
pub const MAX_ROWS: usize = 32;

pub fn show(ui: &mut Ui, scene: &mut Scene, drawn: &Painter) {
    fit_controls(ui);
    let (pick, state) = (scene.picks.last(), &mut scene.state);
    // A pane's own values come before the shared ones.
    let is_compared = state.comparison().is_some();
    let side = pick.filter(|_| is_compared).and_then(|pick| state.sides.get_mut(pick.side));
    let (crease, weighting) = side.map_or((None, None), |side| (side.crease.as_mut(), side.weighting.as_mut()));
    table(ui, "smoothing", |ui| {
        row(ui, "Crease", degrees(crease.unwrap_or(&mut state.crease), 0.0..=180.0));
        choice_row(ui, "Weights", weighting.unwrap_or(&mut state.weighting));
    });
    ui.separator();
    (ui.spacing_mut().interact_size.y, ui.spacing_mut().interact_size.x) = (0.0, 0.0);
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.style_mut().override_font_id = Some(egui::FontId::proportional(12.0));
    match (pick, &drawn.explained) {
        (Some(pick), Some((Explanation::Vertex(fan), _))) => vertex(ui, pick.vertex.unwrap_or(0), fan),
        (Some(pick), Some((Explanation::Point(blend), Some(colors)))) => {
            point(ui, pick.hit.map_or(0, |hit| hit.face), blend, colors, state.look);
        }
        (Some(pick), _) if pick.patch.is_none() => _ = ui.label("There is no face here to explain, or too many meet."),
        _ => {
            _ = ui.label(
                "Click a vertex, to see how it gets its normal, or inside a face, to see how a point gets its colour.",
            )
        }
    }
}

fn vertex(ui: &mut Ui, index: usize, fan: &Fan) {
    let faces: usize = fan.sectors.iter().map(|sector| sector.faces.len()).sum();
    let outcome = match fan.sectors.len() {
        1 => "so smooth shading gives it one normal".into(),
        sectors => format!("which creases part, so smooth shading gives it {} normals", count(sectors)),
    };
    ui.label(format!(
        "Vertex {} has {} {}, {outcome}.",
        count(index + 1),
        count(faces),
        if faces == 1 { "face" } else { "faces" }
    ));
    for (place, sector) in fan.sectors.iter().enumerate().take(MAX_ROWS) {
        ui.add_space(6.0);
        grid(ui, ("sector", place), ["Face", "Normal", "Weight"], |ui| {
            for face in sector.faces.iter().take(MAX_ROWS) {
                let normal = RichText::new(vector(face.normal)).color(color32(FACE_NORMAL_COLOR));
                cells(ui, [count(face.index + 1).into(), normal, format!("{:.1}%", 100.0 * face.weight).into()]);
            }
            if sector.faces.len() > MAX_ROWS {
                cells(ui, ["…".into(), format!("{} more", count(sector.faces.len() - MAX_ROWS)).into()]);
            }
            cells(ui, ["Sum".into(), vector(sector.sum()).into()]);
            cells(ui, ["Unit".into(), RichText::new(vector(sector.normal)).color(color32(sector_color(place)))]);
        });
    }
    ui.add_space(6.0);
    grid(ui, "edges", ["Edge between", "Angle", ""], |ui| {
        for edge in fan.edges.iter().take(MAX_ROWS) {
            let kind =
                if edge.is_crease { RichText::new("crease").color(color32(CREASE_COLOR)) } else { "smooth".into() };
            let faces = edge.faces.map(|face| count(face + 1)).join(" and ");
            cells(ui, [faces.into(), format!("{:.1}°", edge.degrees).into(), kind]);
        }
    });
}

fn point(ui: &mut Ui, face: usize, blend: &Blend, colors: &Colors, look: Look) {
    ui.label(format!("A point of face {}. Each corner has a weight, a normal and a colour.", count(face + 1)));
    for (place, name) in CORNER_NAMES.into_iter().enumerate() {
        ui.horizontal_wrapped(|ui| {
            ui.label(format!("{name} weighs {}", fixed(blend.weights[place].into(), 3)));
            ui.label(RichText::new(vector(blend.normals[place])).color(color32(VERTEX_NORMAL_COLOR)));
        });
        swatch(ui, colors.corners[place]);
    }
    let blended = blend.normal();
    let shadings = [
        ("Flat", colors.flat, format!("lights the face's normal, {}.", vector(blend.face_normal))),
        ("Gouraud", colors.gouraud, "blends the three colours.".into()),
        (
            "Phong",
            colors.phong,
            format!("blends the three normals to {}, and lights that.", vector(blended.normalize_or_zero())),
        ),
    ];
    for (name, color, how) in shadings {
        ui.add_space(4.0);
        ui.label(format!("{name} {how}"));
        swatch(ui, color);
    }
    if matches!(look, Look::Studio | Look::Matcap) {
        ui.add_space(4.0);
        let note = "This look blends light before it is encoded for the screen, and then darkens hollows. In the classic \
            look, Gouraud's numbers are the weighted sum of the corners'.";
        ui.label(RichText::new(note).color(DIM));
    }
}

fn grid(ui: &mut Ui, id: impl std::hash::Hash + std::fmt::Debug, headings: [&str; 3], rows: impl FnOnce(&mut Ui)) {
    Grid::new(id).spacing([10.0, 1.0]).min_col_width(0.0).show(ui, |ui| {
        cells(ui, headings.map(|heading| RichText::new(heading).color(DIM)));
        rows(ui);
    });
}

fn cells<const N: usize>(ui: &mut Ui, texts: [RichText; N]) {
    for text in texts {
        ui.label(text);
    }
    ui.end_row();
}

fn vector(vector: Vec3) -> String {
    vector.to_array().map(|part| fixed(part.into(), 3)).join(", ")
}
