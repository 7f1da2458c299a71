//! What a writer could not hold of a model.

use glam::Vec3;

use crate::model::extras::{BANNER, Table};
use crate::model::{MapKind, Model, Part};

pub(crate) const PRECISION: &str = "the precision of the coordinates";

/// What [`obj::save`](crate::obj::save) cannot hold of a model from an STL, PLY or glTF file, as in [`Staged::left_out`](crate::export::Staged::left_out).
pub fn left_out_of_obj(model: &Model) -> Vec<String> {
    let is_multiplied = |part: Part| {
        let material = part.material().map(|material| &model.materials[material]);
        material.is_some_and(|it| it.is_literal && it.map(MapKind::Diffuse).is_some())
            && part.corners().any(|corner| model.color(corner.position()).is_some_and(|color| color != Vec3::ONE))
    };
    let features = [
        ply_comments(model),
        (model.has_colors() && model.parts().any(is_multiplied), "that vertex colours tint a texture"),
        #[cfg(feature = "gltf")]
        (has_changed_alpha(model), "that the alpha of a texture is ignored or cut off"),
    ];
    let left_out = present(features).into_iter().chain(stl_extras(model)).collect();
    Outcome { left_out, properties: ply_properties(model), warnings: Vec::new() }.described()
}

/// Whether the image of some map has alphas that the map's cutoff changes.
#[cfg(feature = "gltf")]
fn has_changed_alpha(model: &Model) -> bool {
    let maps = model.used_materials().flat_map(|material| material.maps());
    let images: indexmap::IndexSet<_> = maps.filter_map(|map| map.file().zip(map.alpha_cutoff)).collect();
    images.into_iter().any(|(file, cutoff)| {
        let is_changed = |&[.., alpha]: &[u8; 4]| alpha != if alpha >= cutoff { u8::MAX } else { 0 };
        crate::image::Image::read(file).is_ok_and(|image| image.pixels().iter().any(is_changed))
    })
}

/// What a writer has to say.
#[derive(Default)]
pub(crate) struct Outcome {
    pub(crate) left_out: Vec<&'static str>,
    /// The names of the properties of a PLY file that are left out too.
    pub(crate) properties: Vec<String>,
    pub(crate) warnings: Vec<String>,
}

impl Outcome {
    pub(crate) fn into_phrases(mut self) -> Vec<&'static str> {
        self.left_out.extend((!self.properties.is_empty()).then_some("further properties"));
        self.left_out
    }

    pub(crate) fn described(&self) -> Vec<String> {
        const MAX_NAMED: usize = 12;

        let mut phrases: Vec<String> = self.left_out.iter().map(ToString::to_string).collect();
        let (named, rest) = self.properties.split_at(self.properties.len().min(MAX_NAMED));
        if !named.is_empty() {
            let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
            phrases.push(format!("further properties ({}{more})", named.join(", ")));
        }
        phrases
    }
}

/// The phrases of those that are there.
pub(crate) fn present(features: impl IntoIterator<Item = (bool, &'static str)>) -> Vec<&'static str> {
    features.into_iter().filter_map(|(is_there, phrase)| is_there.then_some(phrase)).collect()
}

pub(crate) fn has_polygons(model: &Model) -> bool {
    model.triangle_count() > model.faces.len()
}

/// The comments of any file, for a format that has none.
pub(crate) fn comments(model: &Model) -> (bool, &'static str) {
    (ply_comments(model).0 || !model.extras.obj_comments.is_empty(), "comments")
}

fn ply_comments(model: &Model) -> (bool, &'static str) {
    let mut comments = model.extras.ply.iter().flat_map(|extras| &extras.comments);
    (comments.any(|comment| !comment.as_bytes().ends_with(BANNER.as_bytes())), "comments")
}

/// The names of the properties that only PLY can hold.
pub(crate) fn ply_properties(model: &Model) -> Vec<String> {
    let Some(extras) = &model.extras.ply else { return Vec::new() };
    let tables = [&extras.vertices, &extras.faces, &extras.edges].into_iter().chain(&extras.others);
    tables.filter(|table| table.count > 0).flat_map(Table::other_names).chain(extras.dropped.clone()).collect()
}

/// What only STL can hold.
pub(crate) fn stl_extras(model: &Model) -> Vec<&'static str> {
    let Some(extras) = model.extras.stl.as_ref().filter(|extras| extras.is_binary) else { return Vec::new() };
    let has_words = extras.header.iter().any(u8::is_ascii_graphic) && !extras.header.starts_with(BANNER.as_bytes());
    present([(has_words, "the header"), (extras.has_other_attributes(), "the attributes of triangles")])
}
