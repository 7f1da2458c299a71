//! One material's values and maps.

use std::collections::HashSet;
use std::path::Path;

use egui::{Label, RichText, Ui};

use super::widgets::{ALERT, DIM, color_patch, count, rounded, scrolling};
use crate::model::{Material, Property, TextureMap};
use crate::viewer::scene::loaded_model::LoadedModel;
use crate::viewer::view::choices::Channel;

/// Whether a map can be drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MapStatus {
    Found,
    Missing,
    Unreadable,
}

/// Tells that of each of a model's maps.
pub fn map_statuses(loaded: &LoadedModel) -> impl Fn(&TextureMap) -> MapStatus {
    let images = &loaded.material_override(Channel::Shaded).images;
    let unreadable: HashSet<&Path> = images.failures().map(|(path, _)| path).collect();
    move |map| match map.file() {
        None => MapStatus::Missing,
        Some(file) if unreadable.contains(file.path()) => MapStatus::Unreadable,
        Some(_) => MapStatus::Found,
    }
}

/// `chosen` is an index into the model's materials.
pub fn show(ui: &mut Ui, loaded: &LoadedModel, chosen: &mut usize) {
    let (materials, status) = (loaded.model.materials(), map_statuses(loaded));
    if materials.is_empty() {
        ui.label("The model has no materials.");
        return;
    }
    *chosen = (*chosen).min(materials.len() - 1);
    let name = |material: &Material| {
        let is_whole = material.is_defined() && material.maps().iter().all(|map| status(map) == MapStatus::Found);
        let name = RichText::new(material.name().to_string());
        if is_whole { name } else { name.color(ALERT) }
    };
    let list = egui::ComboBox::from_id_salt("material").width(ui.available_width() - 8.0).truncate();
    list.selected_text(name(&materials[*chosen])).show_ui(ui, |ui| {
        let height = ui.spacing().interact_size.y;
        scrolling().max_height(180.0).show_rows(ui, height, materials.len(), |ui, rows| {
            for index in rows {
                ui.selectable_value(chosen, index, name(&materials[index]));
            }
        });
    });

    let material = &materials[*chosen];
    let parts = loaded.model.parts().filter(|part| part.material() == Some(*chosen));
    ui.label(RichText::new(format!("Faces: {}", count(parts.map(|part| part.faces().len()).sum()))).color(DIM));
    if !material.is_defined() {
        ui.label(RichText::new("No library defines it, so it is drawn plain.").color(ALERT));
    }
    for stated in material.properties.iter() {
        ui.horizontal_wrapped(|ui| {
            ui.label(RichText::new(format!("{} ({})", meaning(stated.property), stated.property.keyword())).color(DIM));
            if let Some(color) = stated.color().filter(|_| stated.property.is_color()) {
                color_patch(ui, (255.0 * color).to_array().map(|channel| channel as u8));
            }
            ui.label(stated.numbers.iter().map(|&number| rounded(number, 4)).collect::<Vec<_>>().join(", "));
        });
    }
    for map in material.maps() {
        ui.label(RichText::new(map.keyword()).color(DIM));
        let text = match status(map) {
            MapStatus::Found => RichText::new(map.file_name().to_string()),
            MapStatus::Missing => RichText::new(format!("missing: {}", map.file_name())).color(ALERT),
            MapStatus::Unreadable => RichText::new(format!("unreadable: {}", map.file_name())).color(ALERT),
        };
        ui.add(Label::new(text).wrap());
    }
}

fn meaning(property: Property) -> &'static str {
    match property {
        Property::Ambient => "Ambient",
        Property::Diffuse => "Diffuse",
        Property::Specular => "Specular",
        Property::Emission => "Emission",
        Property::TransmissionFilter => "Transmission",
        Property::Shininess => "Shininess",
        Property::Dissolve => "Opacity",
        Property::Transparency => "Transparency",
        Property::Illumination => "Illumination",
        Property::RefractionIndex => "Refraction",
        Property::Roughness => "Roughness",
        Property::Metallic => "Metalness",
        Property::Sheen => "Sheen",
        Property::Clearcoat => "Clear coat",
        Property::ClearcoatRoughness => "Its roughness",
        Property::Anisotropy => "Anisotropy",
        Property::AnisotropyRotation => "Its rotation",
    }
}
