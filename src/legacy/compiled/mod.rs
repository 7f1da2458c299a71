//! Models as display lists.

mod clusters;
mod images;
mod piece;
mod sieve;
mod sorting;

pub use images::MaterialImages;
pub(super) use images::TextureCache;

use piece::{Coverage, Piece};
use sieve::Sieve;
use sorting::Translucent;

use super::list::Command;
use super::machine::Machine;
use super::{BlendFactor, Capability, Context, DisplayList, Error, MatrixMode};
use crate::bake::{Batch, Options, Topology, bake};
use crate::model::Model;

/// Sifting doubles the draw calls, which small pieces do not repay.
const FEWEST_SIFTED_FOR_EACH_PIECE: usize = 1000;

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

/// # Models
impl Context {
    /// Compiles a model as its file describes it, into one static indexed batch for each material.
    ///
    /// It is drawn relative to its [`origin`](Model::origin). A texture that cannot be decoded is left out;
    /// [`MaterialImages`] can say why.
    #[doc(alias = "glmList", alias = "glmDraw")]
    pub fn compile(&mut self, model: &Model) -> Result<DisplayList, Error> {
        self.compile_with(model, &Options::new(), Paint::Materials)
    }

    /// Compiles a model, or one group of it, in one of GLM's draw modes.
    pub fn compile_with(&mut self, model: &Model, options: &Options, paint: Paint) -> Result<DisplayList, Error> {
        let (batches, images) = match paint {
            Paint::Materials => rayon::join(|| bake(model, options), || MaterialImages::load(model)),
            Paint::Colors => (bake(model, options), MaterialImages::default()),
            Paint::Current => (bake(model, &options.clone().split_by_material(false)), MaterialImages::default()),
        };
        self.compile_batches(model, &batches, &images, paint)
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
        let device = self.machine.device.clone();
        let mut upload = |batch| Piece::new(&device, model, batch, paint, images, &mut self.textures);
        let pieces = batches.iter().map(&mut upload).collect::<Result<Vec<_>, _>>()?;
        let translucent = Translucent::new(&pieces, batches);
        let color_material = match paint {
            Paint::Materials => Some(false),
            Paint::Colors => Some(true),
            Paint::Current => None,
        };
        let compiled =
            Compiled { pieces, translucent, color_material: color_material.filter(|_| !model.materials().is_empty()) };
        Ok(DisplayList::new(&device, vec![Command::Run(Box::new(move |machine| compiled.draw(machine)))]))
    }
}

struct Compiled {
    pieces: Vec<Piece>,
    translucent: Translucent,
    /// What to switch colour material to.
    color_material: Option<bool>,
}

impl Compiled {
    fn draw(&self, machine: &mut Machine) -> Result<(), Error> {
        machine.draw_pending();
        if let Some(enabled) = self.color_material {
            machine.state.settle_tracked_colors();
            *machine.state.switch(Capability::ColorMaterial) = enabled;
        }
        let (enabled, color, depth) = (machine.state.enabled, machine.state.color, machine.state.depth);
        let drawn = self.draw_solid(machine).and_then(|()| self.draw_translucent(machine));
        (machine.state.enabled, machine.state.color, machine.state.depth) = (enabled, color, depth);
        drawn
    }

    fn draw_solid(&self, machine: &mut Machine) -> Result<(), Error> {
        let transform = machine.matrices[MatrixMode::Projection as usize] * machine.modelview();
        let solid = || self.pieces.iter().filter(|piece| piece.coverage != Coverage::Translucent);
        let triangles = solid().map(|piece| piece.mesh.index_count() / 3).sum::<usize>();
        let is_dense = triangles >= sieve::FEWEST_TRIANGLES.max(FEWEST_SIFTED_FOR_EACH_PIECE * self.pieces.len());
        let sieve = is_dense.then(|| Sieve::new(machine)).flatten();
        let mut doubted = Vec::new();
        for piece in solid() {
            let ranges = piece.clusters.visible(transform);
            let sift =
                |sieve: &Sieve| piece.mesh.with_geometry(|positions, indices| sieve.sift(positions, indices, &ranges));
            match sieve.as_ref().filter(|_| piece.mesh.topology == Topology::Triangles).and_then(sift) {
                Some(mut sifted) => {
                    let certain: Vec<_> = sifted.iter_mut().map(|sifted| std::mem::take(&mut sifted.certain)).collect();
                    piece.draw_solid_triangles(machine, &certain)?;
                    doubted.push((piece, sifted));
                }
                None => ranges.into_iter().try_for_each(|range| piece.draw_solid(machine, &piece.mesh, range))?,
            }
        }
        let Some(sieve) = sieve else { return Ok(()) };
        let depths = sieve.depths(&machine.device, doubted.iter().flat_map(|(_, sifted)| sifted));
        let left = (machine.state.lighting.materials, machine.state.current.color);
        for (piece, sifted) in doubted {
            let unhidden = piece.mesh.with_geometry(|_, indices| depths.unhidden(&sifted, indices));
            piece.draw_solid_triangles(machine, &[unhidden.ok_or(Error::Driver("a buffer cannot be read".into()))?])?;
        }
        (machine.state.lighting.materials, machine.state.current.color) = left;
        Ok(())
    }

    fn draw_translucent(&self, machine: &mut Machine) -> Result<(), Error> {
        use BlendFactor::{One, OneMinusSrcAlpha, SrcAlpha};
        *machine.state.switch(Capability::Blend) = true;
        machine.state.color.blend = [SrcAlpha, OneMinusSrcAlpha, One, OneMinusSrcAlpha];
        machine.state.depth.mask = false;
        self.translucent.draw(machine, &self.pieces)
    }
}
