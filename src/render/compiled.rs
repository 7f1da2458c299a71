//! Models as display lists.

use std::rc::Rc;

use super::passes::{Pass, Submeshes};
use super::submesh::Paint;
use crate::bake::{Batch, Options, bake};
use crate::legacy::{Context, DisplayList, Error};
use crate::material::MaterialImages;
use crate::model::Model;
use crate::parallel;

/// A model on the GPU, as display lists that share its buffers.
#[derive(Clone, Debug)]
pub struct CompiledModel {
    whole: DisplayList,
    solid: DisplayList,
    translucent: DisplayList,
}

impl CompiledModel {
    /// As [`Context::compile`].
    pub fn new(gl: &mut Context, model: &Model) -> Result<Self, Error> {
        Self::with_options(gl, model, &Options::new(), Paint::Materials)
    }

    /// As [`Context::compile_with`].
    pub fn with_options(gl: &mut Context, model: &Model, options: &Options, paint: Paint) -> Result<Self, Error> {
        let options = &options.clone().split_back_to_back_faces(true);
        let images = || MaterialImages::decode(model, options.parts(model), false);
        let (batches, images) = match paint {
            Paint::Materials => parallel::join(|| bake(model, options), images),
            Paint::Colors => (bake(model, options), MaterialImages::default()),
            Paint::Current => (bake(model, &options.clone().split_by_material(false)), MaterialImages::default()),
        };
        Self::from_batches(gl, model, &batches, &images, paint)
    }

    /// Compiles batches and images that were made from `model` earlier, perhaps on another thread.
    ///
    /// Models compiled with the same images share their textures.
    pub fn from_batches(
        gl: &mut Context,
        model: &Model,
        batches: &[Batch],
        images: &MaterialImages,
        paint: Paint,
    ) -> Result<Self, Error> {
        let submeshes = Rc::new(Submeshes::new(gl, model, batches, images, paint)?);
        let list = |passes: &'static [Pass]| {
            let submeshes = submeshes.clone();
            gl.new_callback_list(move |gl| submeshes.draw(gl, passes))
        };
        Ok(Self {
            whole: list(&[Pass::Solid, Pass::Translucent]),
            solid: list(&[Pass::Solid]),
            translucent: list(&[Pass::Translucent]),
        })
    }

    /// The [`solid`](Self::solid) parts, and then the [`translucent`](Self::translucent) ones.
    pub fn whole(&self) -> &DisplayList {
        &self.whole
    }

    /// What hides all that lies behind it, cut-outs included.
    pub fn solid(&self) -> &DisplayList {
        &self.solid
    }

    /// The rest, blended from back to front. It writes no depth, so draw it after all that is solid, and the
    /// farthest model first.
    pub fn translucent(&self) -> &DisplayList {
        &self.translucent
    }
}

/// # Models
impl Context {
    /// Compiles a model as its file describes it, into one static indexed batch for each material.
    ///
    /// It is drawn relative to its [`origin`](Model::origin). A texture that cannot be decoded is left out;
    /// [`MaterialImages`] can say why.
    #[doc(alias = "glmList", alias = "glmDraw")]
    pub fn compile(&mut self, model: &Model) -> Result<DisplayList, Error> {
        Ok(CompiledModel::new(self, model)?.whole)
    }

    /// Compiles a model, or one group or object of it, in one of GLM's draw modes.
    pub fn compile_with(&mut self, model: &Model, options: &Options, paint: Paint) -> Result<DisplayList, Error> {
        Ok(CompiledModel::with_options(self, model, options, paint)?.whole)
    }
}
