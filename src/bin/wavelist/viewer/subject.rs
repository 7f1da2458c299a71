//! A loaded model, with what the viewer needs to stage it. Nothing here needs a GL context.

use std::path::{Path, PathBuf};

use wavelist::bake::{self, Batch};
use wavelist::glam::{Mat4, Vec3};
use wavelist::legacy::MaterialImages;
use wavelist::model::{Bounds, Model, Normals};
use wavelist::obj::Loaded;

use crate::terminal::shown;

pub struct Subject {
    pub path: PathBuf,
    pub loaded: Loaded,
    pub images: MaterialImages,
    /// Whether each position is drawn. A stray vertex that nothing uses must not spoil the framing.
    is_drawn: Vec<bool>,
    bounds: Option<Bounds>,
}

impl Subject {
    pub fn new(path: &Path, loaded: Loaded) -> Self {
        let model = loaded.model();
        let (images, (is_drawn, bounds)) = rayon::join(|| MaterialImages::load(model), || drawn_positions(model));
        Self { path: path.into(), loaded, images, is_drawn, bounds }
    }

    pub fn model(&self) -> &Model {
        self.loaded.model()
    }

    /// The load's warnings, and one for each texture that could not be decoded.
    pub fn warnings(&self) -> Vec<String> {
        let undecoded = self.images.failures().map(|(path, error)| {
            // A decoder's message may quote bytes of the file.
            format!("{}: cannot decode this texture: {}", shown(path), wavelist::model::printable(error.to_string()))
        });
        self.loaded.warnings().iter().map(ToString::to_string).chain(undecoded).collect()
    }

    /// From the model's coordinates to the stage's, in which it fits a unit sphere at the origin.
    pub fn placement(&self) -> Mat4 {
        let Some(bounds) = self.bounds else { return Mat4::IDENTITY };
        let radius = bounds.max().as_dvec3().distance(bounds.min().as_dvec3()) / 2.0;
        let scale = Some(radius.recip() as f32).filter(|scale| scale.is_finite()).unwrap_or(1.0);
        Mat4::from_scale(Vec3::splat(scale)) * Mat4::from_translation(-bounds.center())
    }

    /// The positions that are drawn, on the stage.
    pub fn staged_points(&self) -> impl Iterator<Item = Vec3> {
        let placement = self.placement();
        let drawn = self.model().positions().iter().zip(&self.is_drawn).filter(|(_, is_drawn)| **is_drawn);
        drawn.map(move |(&position, _)| placement.transform_point3(position))
    }

    pub fn bake(&self, normals: Normals, is_lit_per_pixel: bool) -> Vec<Batch<'_>> {
        let options = bake::Options::new().normals(normals).align_normals(true).implicit_flat_normals(is_lit_per_pixel);
        bake::bake(self.model(), &options)
    }
}

fn drawn_positions(model: &Model) -> (Vec<bool>, Option<Bounds>) {
    let mut is_drawn = vec![model.is_point_cloud(); model.positions().len()];
    for element in [model.faces(), model.lines(), model.points()].into_iter().flat_map(|list| list.iter()) {
        element.positions().iter().for_each(|&position| is_drawn[position as usize] = true);
    }
    let drawn = model.positions().iter().zip(&is_drawn).filter(|(_, is_drawn)| **is_drawn);
    let bounds = Bounds::of(drawn.map(|(&position, _)| position));
    (is_drawn, bounds)
}
