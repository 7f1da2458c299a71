//! The pieces of one model, and the two passes that draw them.

use super::maps::by_tile;
use super::occlusion::{self, Occlusion};
use super::piece::Piece;
use super::prepare::Coverage;
use super::sorting::Translucent;
use super::{MaterialImages, Paint};
use crate::bake::{Batch, Topology};
use crate::legacy::{BlendFactor, Capability, Context, Error, Machine, MatrixMode};
use crate::model::Model;

/// Sifting doubles the draw calls, which small pieces do not repay.
const MIN_SIFTED_FOR_EACH_PIECE: usize = 1000;

#[derive(Clone, Copy)]
pub(super) enum Pass {
    Solid,
    Translucent,
}

pub(super) struct Pieces {
    pieces: Vec<Piece>,
    translucent: Translucent,
    /// What to switch colour material to.
    color_material: Option<bool>,
}

impl Pieces {
    pub fn new(
        gl: &mut Context,
        model: &Model,
        batches: &[Batch],
        images: &MaterialImages,
        paint: Paint,
    ) -> Result<Self, Error> {
        let tiled: Vec<_> = batches.iter().flat_map(|batch| by_tile(model, batch)).collect();
        let batches: Vec<&Batch> = tiled.iter().map(|(_, batch)| &**batch).collect();
        let pieces = tiled.iter().map(|(tile, batch)| Piece::new(gl, model, batch, *tile, paint, images));
        let pieces = pieces.collect::<Result<Vec<_>, _>>()?;
        let sets_colors = paint != Paint::Current && !model.materials().is_empty();
        let color_material = sets_colors.then_some(paint == Paint::Colors);
        Ok(Self { translucent: Translucent::new(&pieces, &batches), pieces, color_material })
    }

    pub fn draw(&self, machine: &mut Machine, passes: &[Pass]) -> Result<(), Error> {
        machine.draw_pending();
        machine.keep_shown_frame();
        if let Some(enabled) = self.color_material {
            machine.state.settle_tracked_colors();
            *machine.state.switch(Capability::ColorMaterial) = enabled;
        }
        let (enabled, color, depth) = (machine.state.enabled, machine.state.color, machine.state.depth);
        let drawn = passes.iter().try_for_each(|pass| match pass {
            _ if machine.is_capturing() => self.report(machine, *pass),
            Pass::Solid => self.draw_solid(machine),
            Pass::Translucent => self.draw_translucent(machine),
        });
        (machine.state.enabled, machine.state.color, machine.state.depth) = (enabled, color, depth);
        drawn
    }

    /// Selection and feedback get each face once, in the order of the file's materials.
    fn report(&self, machine: &mut Machine, pass: Pass) -> Result<(), Error> {
        let transform = machine.matrices[MatrixMode::Projection as usize] * machine.modelview();
        let is_in_pass =
            |piece: &&Piece| (piece.coverage == Coverage::Translucent) == matches!(pass, Pass::Translucent);
        self.pieces.iter().filter(is_in_pass).try_for_each(|piece| {
            piece.clusters.visible(transform).into_iter().try_for_each(|range| piece.draw(machine, &piece.mesh, range))
        })
    }

    fn draw_solid(&self, machine: &mut Machine) -> Result<(), Error> {
        let transform = machine.matrices[MatrixMode::Projection as usize] * machine.modelview();
        let solid = || self.pieces.iter().filter(|piece| piece.coverage != Coverage::Translucent);
        let triangles = solid().map(|piece| piece.mesh.index_count() / 3).sum::<usize>();
        let is_dense = triangles >= occlusion::MIN_TRIANGLES.max(MIN_SIFTED_FOR_EACH_PIECE * self.pieces.len());
        let occlusion = is_dense.then(|| Occlusion::new(machine)).flatten();
        let mut doubted = Vec::new();
        for piece in solid() {
            let ranges = piece.clusters.visible(transform);
            let sift = |it: &Occlusion| piece.mesh.with_geometry(|points, indices| it.sift(points, indices, &ranges));
            match occlusion.as_ref().filter(|_| piece.mesh.topology == Topology::Triangles).and_then(sift) {
                Some(mut sifted) => {
                    let certain: Vec<_> = sifted.iter_mut().map(|sifted| std::mem::take(&mut sifted.certain)).collect();
                    piece.draw_solid_triangles(machine, &certain)?;
                    doubted.push((piece, sifted));
                }
                None => ranges.into_iter().try_for_each(|range| piece.draw_solid(machine, &piece.mesh, range))?,
            }
        }
        let Some(occlusion) = occlusion else { return Ok(()) };
        let depths = occlusion.depths(machine, doubted.iter().flat_map(|(_, sifted)| sifted)).map_err(Error::Driver)?;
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
