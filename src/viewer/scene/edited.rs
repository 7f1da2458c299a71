//! A copy of a model that is repaired, reduced or both.

use std::path::Path;
use std::sync::Arc;

use super::loaded_model::{LoadedModel, Origin};
use crate::model::{Distances, Model};
use crate::source::File;
use crate::viewer::view::state::Edit;

/// This takes seconds for a large model.
pub fn edit(original: &Arc<LoadedModel>, edit: Edit) -> LoadedModel {
    let mut model = Model::clone(&original.model);
    let repairs = edit.repairs.then(|| model.repair());
    let error = edit.share.and_then(|share| {
        let whole = model.clone();
        model.reduce(share);
        let [there, back] = Distances::between(&whole, &model)?;
        Some(there.together_with(back).max())
    });
    let path = original.file.unpacked_path();
    let mut name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    for (is_done, word) in [(edit.repairs, "-repaired"), (edit.share.is_some(), "-reduced")] {
        name += if is_done { word } else { "" };
    }
    let name = Path::new(&name).with_added_extension(path.extension().unwrap_or_default());
    let mut edited = LoadedModel::of(File::from_bytes(name.to_string_lossy().as_bytes(), []), model);
    edited.usual_up = original.usual_up;
    edited.origin = Some(Origin { original: Arc::downgrade(original), edit, repairs, error });
    edited.measure();
    edited
}
