//! The submeshes of one model, and the two passes that draw them.

use super::renderer::Renderer;
use super::sorting::Translucent;
use super::submesh::{Fragments, Paint, Submesh};
use crate::bake::{Batch, split_by_tile};
use crate::gpu::DriverResult;
use crate::legacy::{Attribs, BlendFactor, Capability, Context, Error, MatrixMode, RenderMode, get};
use crate::material::{AlphaMode, MaterialImages};
use crate::model::Model;

/// One of the two passes over a model.
#[derive(Clone, Copy)]
pub(super) enum Pass {
    Solid,
    Translucent,
}

/// All the submeshes of a model.
pub(super) struct Submeshes {
    submeshes: Vec<Submesh>,
    translucent: Translucent,
    /// What to switch colour material to.
    color_material: Option<bool>,
}

impl Submeshes {
    pub fn new(
        gl: &mut Context,
        model: &Model,
        batches: &[Batch],
        images: &MaterialImages,
        paint: Paint,
    ) -> Result<Self, Error> {
        let tiled: Vec<_> = batches.iter().flat_map(|batch| split_by_tile(model, batch)).collect();
        let batches: Vec<&Batch> = tiled.iter().map(|(_, batch)| &**batch).collect();
        let submeshes = tiled.iter().map(|(tile, batch)| Submesh::new(gl, model, batch, *tile, paint, images));
        let submeshes = submeshes.collect::<Result<Vec<_>, _>>()?;
        let sets_colors = paint != Paint::Current && !model.materials().is_empty();
        let color_material = sets_colors.then_some(paint == Paint::Colors);
        Ok(Self { translucent: Translucent::new(&submeshes, &batches), submeshes, color_material })
    }

    pub fn draw(&self, gl: &mut Context, passes: &[Pass]) -> DriverResult<()> {
        if let Some(enabled) = self.color_material {
            gl.set_enabled(Capability::ColorMaterial, enabled);
        }
        passes.iter().try_for_each(|&pass| match pass {
            _ if gl.get(get::RENDER_MODE) != RenderMode::Render => self.draw_for_capture(gl, pass),
            Pass::Solid => self.draw_solid(gl),
            Pass::Translucent => self.draw_translucent(gl),
        })
    }

    /// Selection and feedback get each face once, in the order of the file's materials.
    fn draw_for_capture(&self, gl: &mut Context, pass: Pass) -> DriverResult<()> {
        let transform = gl.matrix(MatrixMode::Projection) * gl.matrix(MatrixMode::Modelview);
        for submesh in self.in_pass(pass) {
            for range in submesh.clusters.visible(transform) {
                submesh.draw(gl, &submesh.mesh, range, Fragments::All)?;
            }
        }
        Ok(())
    }

    fn draw_solid(&self, gl: &mut Context) -> DriverResult<()> {
        let matrices @ [projection, modelview] =
            [MatrixMode::Projection, MatrixMode::Modelview].map(|it| gl.matrix(it));
        let solid: Vec<&Submesh> = self.in_pass(Pass::Solid).collect();
        let transform = projection * modelview;
        let meshes: Vec<_> = solid.iter().map(|submesh| (&submesh.mesh, submesh.clusters.visible(transform))).collect();
        let mut culling = std::mem::take(&mut Renderer::of(gl).culling);
        let drawn = culling.draw(&gl.device().clone(), &gl.raster_state(), matrices, &meshes, |place, mesh, range| {
            solid[place].draw(gl, mesh, range, Fragments::Solid)
        });
        Renderer::of(gl).culling = culling;
        // The last material stays set, whichever triangles were culled.
        if let Some(last) = solid.last() {
            last.set_colors(gl);
        }
        drawn
    }

    fn draw_translucent(&self, gl: &mut Context) -> DriverResult<()> {
        use BlendFactor::{One, OneMinusSrcAlpha, SrcAlpha};

        if self.submeshes.iter().all(|submesh| submesh.alpha_mode == AlphaMode::Opaque) {
            return Ok(());
        }
        gl.with_attribs(Attribs::COLOR_BUFFER | Attribs::DEPTH_BUFFER, |gl| {
            gl.enable(Capability::Blend);
            gl.blend_func_separate(SrcAlpha, OneMinusSrcAlpha, One, OneMinusSrcAlpha);
            gl.depth_mask(false);
            self.translucent.draw(gl, &self.submeshes)
        })
    }

    /// The submeshes that are translucent all over, or else all the others.
    fn in_pass(&self, pass: Pass) -> impl Iterator<Item = &Submesh> {
        let is_translucent = matches!(pass, Pass::Translucent);
        self.submeshes.iter().filter(move |submesh| (submesh.alpha_mode == AlphaMode::Translucent) == is_translucent)
    }
}
