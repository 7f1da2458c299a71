//! Turns a [`Model`] into indexed vertex arrays, one [`Batch`] for each material. No OpenGL is involved.
//!
//! Flat shading needs a vertex for each corner. A model of triangles can avoid that with implicit flat normals, which
//! the fragment shader derives. Polygons always get a stored normal, so a twisted quad is one colour.
//!
//! ```
//! use wavelist::bake::{Options, bake};
//!
//! let model = wavelist::obj::parse("v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4")?.into_model();
//! let batches = bake(&model, &Options::new());
//! assert_eq!((batches[0].positions().len(), batches[0].indices().len()), (4, 6));
//! # Ok::<(), wavelist::obj::LoadError>(())
//! ```

mod batch;
#[cfg(all(feature = "optimize", target_family = "wasm"))]
mod cpp_heap;
mod faces;
mod lines_and_points;
#[cfg(feature = "optimize")]
mod optimize;
mod options;
mod tangents;
#[cfg(any(feature = "legacy", feature = "gltf"))]
mod tiles;
mod vertices;

pub use crate::indexing::Topology;
pub use batch::Batch;
#[cfg(feature = "viewer")]
pub(crate) use lines_and_points::wireframe;
#[cfg(feature = "optimize")]
pub use optimize::{Level, levels};
pub use options::Options;
#[cfg(any(feature = "legacy", feature = "gltf"))]
pub(crate) use tiles::split_by_tile;

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::model::{Model, Part};

/// A renderer skips what is off screen in runs of this many triangles, so reordering keeps such runs compact.
#[cfg(any(feature = "legacy", feature = "optimize"))]
pub(crate) const CLUSTER_TRIANGLES: usize = 8192;

/// In a plain scan of this size the two sides of a sheet would look alike, and the search for them would hold up its
/// first picture.
const SEARCH_FACE_LIMIT: usize = 100_000;

/// The batches of a model: triangles, then lines, then points, each in the order of its materials.
///
/// A batch has one vertex for each distinct position, texture coordinate and normal. Where the model's arrays
/// already have that form, the batch borrows them. No number in a batch is NaN.
///
/// Baking one [group](Options::group) or object after another takes about as long as baking them all at once, since
/// the model keeps their normals until it is changed.
pub fn bake<'m>(model: &'m Model, options: &Options) -> Vec<Batch<'m>> {
    let parts = options.parts(model);
    let faces = by_material(&parts, options, Part::faces);
    let faces = if options.split_back_to_back_faces { split_back_to_back(model, faces) } else { faces };
    let mut batches = faces::batches(model, options, &faces);
    let [lines, points] = [Part::lines, Part::points].map(|elements| by_material(&parts, options, elements));
    batches.extend(lines_and_points::batches(model, Topology::Lines, options, &lines));
    batches.extend(lines_and_points::batches(model, Topology::Points, options, &points));
    if model.is_point_cloud() {
        batches.extend(lines_and_points::point_cloud(model, options));
    }
    batches
}

/// The elements that one batch is made from.
struct Selection {
    material: Option<usize>,
    is_back_to_back: bool,
    ranges: Vec<Range<usize>>,
}

impl Selection {
    fn elements(&self) -> impl Iterator<Item = usize> + Clone {
        self.ranges.iter().cloned().flatten()
    }
}

fn by_material<'m>(parts: &[Part<'m>], options: &Options, elements_of: fn(Part<'m>) -> Range<usize>) -> Vec<Selection> {
    let mut parts: Vec<_> = parts
        .iter()
        .filter(|&&part| !elements_of(part).is_empty())
        .map(|&part| (part.material().filter(|_| options.split_by_material), elements_of(part)))
        .collect();
    parts.sort_by_key(|(material, _)| *material);
    let select = |parts: &[(Option<usize>, Range<usize>)]| Selection {
        material: parts[0].0,
        is_back_to_back: false,
        ranges: parts.iter().map(|(_, range)| range.clone()).collect(),
    };
    parts.chunk_by(|a, b| a.0 == b.0).map(select).collect()
}

/// Separates the faces that lie back to back from the others.
fn split_back_to_back(model: &Model, selections: Vec<Selection>) -> Vec<Selection> {
    let count: usize = selections.iter().flat_map(|selection| &selection.ranges).map(ExactSizeIterator::len).sum();
    if count >= SEARCH_FACE_LIMIT && selections.len() == 1 && model.faces.texcoords.is_empty() {
        return selections;
    }
    let faces = selections.iter().flat_map(Selection::elements);
    let paired: FxHashSet<usize> = model.back_to_back_faces(faces).into_iter().collect();
    if paired.is_empty() {
        return selections;
    }
    let halves = |selection: &Selection| {
        [false, true].map(|is_back_to_back| {
            let faces = selection.elements().filter(|face| paired.contains(face) == is_back_to_back);
            Selection {
                material: selection.material,
                is_back_to_back,
                ranges: faces.map(|face| face..face + 1).collect(),
            }
        })
    };
    selections.iter().flat_map(halves).filter(|half| !half.ranges.is_empty()).collect()
}
