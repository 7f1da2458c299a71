//! Writing a model as STL, PLY or binary glTF. [`obj`](crate::obj) writes OBJ, and reads STL and PLY too.
//!
//! Each function gives what the format could not hold of that model, as phrases such as `texture coordinates`.
//!
//! ```
//! let cube = wavelist::obj::load("media/crate.obj")?.into_model();
//! let mut stl = Vec::new();
//! let left_out = wavelist::export::stl(&cube, &mut stl)?;
//! assert!(stl.len() == 84 + 12 * 50 && left_out.contains(&"textures"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "gltf")]
mod glb;
mod ply;
mod stl;

#[cfg(feature = "gltf")]
pub use glb::glb;
pub use ply::ply;
pub use stl::stl;

use crate::model::Model;

/// The phrases of those that are there.
fn present(features: impl IntoIterator<Item = (bool, &'static str)>) -> Vec<&'static str> {
    features.into_iter().filter_map(|(is_there, phrase)| is_there.then_some(phrase)).collect()
}

/// What only a format with materials and named parts has.
fn trappings(model: &Model) -> [(bool, &'static str); 4] {
    let used = || model.parts().filter_map(|part| part.material()).map(|material| &model.materials[material]);
    [
        (used().next().is_some(), "materials"),
        (used().any(|material| !material.maps().is_empty()), "textures"),
        (model.groups.len() > 1, "groups"),
        (model.objects.len() > 1, "objects"),
    ]
}

fn has_polygons(model: &Model) -> bool {
    model.triangle_count() > model.faces.len()
}
