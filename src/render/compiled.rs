//! Models as display lists.

use std::rc::Rc;

use super::MaterialImages;
use super::passes::{Pass, Pieces};
use crate::bake::{Batch, Options, bake};
use crate::legacy::{Context, DisplayList, Error};
use crate::model::Model;

/// What a compiled model takes from its materials.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Paint {
    /// Each material's colours, maps and opacity, with vertex colours in place of its diffuse colour.
    ///
    /// The last material stays set and colour material stays disabled. A model with no materials sets none.
    #[default]
    #[doc(alias = "GLM_MATERIAL")]
    Materials,
    /// Each material's diffuse colour as the current colour. The last stays set, and colour material stays enabled.
    #[doc(alias = "GLM_COLOR")]
    Colors,
    /// Nothing: the model is drawn with the current material, colour and texture.
    Current,
}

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
        let images = || MaterialImages::of_parts(model, options.parts(model));
        let (batches, images) = match paint {
            Paint::Materials => rayon::join(|| bake(model, options), images),
            Paint::Colors => (bake(model, options), MaterialImages::default()),
            Paint::Current => (bake(model, &options.clone().split_by_material(false)), MaterialImages::default()),
        };
        Self::from_batches(gl, model, &batches, &images, paint)
    }

    /// As [`Context::compile_batches`].
    pub fn from_batches(
        gl: &mut Context,
        model: &Model,
        batches: &[Batch],
        images: &MaterialImages,
        paint: Paint,
    ) -> Result<Self, Error> {
        let pieces = Rc::new(Pieces::new(gl, model, batches, images, paint)?);
        let list = |passes: &'static [Pass]| {
            let pieces = pieces.clone();
            DisplayList::of_action(gl, move |machine| pieces.draw(machine, passes))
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

    /// Compiles batches and images that were made from `model` earlier, perhaps on another thread.
    ///
    /// Lists compiled with the same images share their textures.
    pub fn compile_batches(
        &mut self,
        model: &Model,
        batches: &[Batch],
        images: &MaterialImages,
        paint: Paint,
    ) -> Result<DisplayList, Error> {
        Ok(CompiledModel::from_batches(self, model, batches, images, paint)?.whole)
    }
}
