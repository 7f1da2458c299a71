//! The vertex stage again, on the processor, for what a shader cannot do or report.
//!
//! That is selection, feedback, line stipple, smoothing, edge flags, a material that changes inside a block, and the
//! raster position. `assemble` clips and culls, `finish` lights, and what is left is captured or goes to `redraw`.
//! A static mesh is read back once for this.

mod assemble;
mod finish;
mod redraw;
mod source;

use std::ops::Range;

use glam::Vec4;

use super::capture::Capture;
use super::finished::{Finished, RasterPos};
use super::machine::Machine;
use super::shading::DrawOptions;
use super::{Capability, FeedbackVertex, PolygonMode, Token};
use crate::gpu::DriverResult;
use crate::indexing::Topology;
use assemble::{Shape, assemble};
use finish::Stage;
use redraw::Redrawing;
pub(super) use source::Source;

#[inline]
pub(super) fn is_needed(machine: &Machine, topology: Topology, has_edge_flags: bool) -> bool {
    use Capability::*;
    let state = &machine.state;
    let is_smoothed = |capability| state.is_enabled(capability) && !machine.is_antialiased();
    let is_special = |mode| match mode {
        PolygonMode::Point => state.is_enabled(PointSmooth),
        PolygonMode::Line => state.is_enabled(LineStipple) || is_smoothed(LineSmooth),
        PolygonMode::Fill => is_smoothed(PolygonSmooth),
    };
    let hides_edges = |mode| mode != PolygonMode::Fill && (has_edge_flags || !state.current.edge_flag());
    machine.is_capturing()
        || match topology {
            Topology::Points => is_special(PolygonMode::Point),
            Topology::Lines => is_special(PolygonMode::Line),
            Topology::Triangles => state.polygon.modes.into_iter().any(|mode| is_special(mode) || hides_edges(mode)),
        }
}

pub(super) fn run(
    machine: &mut Machine,
    source: &Source,
    indices: Range<usize>,
    options: &DrawOptions,
) -> DriverResult<()> {
    let stage = Stage::new(machine, options);
    let reported = |vertex: &Finished| stage.reported(vertex);
    match &mut machine.capture {
        Some(Capture::Select(selection)) => assemble(&stage, source, indices, &mut |_, vertices| {
            for vertex in vertices.iter() {
                selection.meet(stage.in_window(vertex.clip).z);
            }
        }),
        Some(Capture::Feedback(tokens)) => assemble(&stage, source, indices, &mut |shape, vertices| {
            let ends = || [0, 1].map(|end| reported(&vertices[end]));
            tokens.push(match shape {
                Shape::Point => Token::Point(reported(&vertices[0])),
                Shape::Line { continues: true } => Token::Line(ends()),
                Shape::Line { continues: false } => Token::LineReset(ends()),
                Shape::Polygon => Token::Polygon(vertices.iter().map(reported).collect()),
            });
        }),
        None => {
            let mut redrawing = Redrawing::new(machine, &stage, options);
            assemble(&stage, source, indices, &mut |shape, vertices| redrawing.add(shape, vertices));
            return redrawing.finish();
        }
    }
    Ok(())
}

impl Stage {
    fn reported(&self, vertex: &Finished) -> FeedbackVertex {
        let position = self.in_window(vertex.clip).extend(vertex.clip.w);
        FeedbackVertex { position, color: vertex.color, texcoord: vertex.texcoords[0] }
    }
}

impl Machine {
    pub(super) fn set_raster_pos(&mut self, position: Vec4) {
        let stage = Stage::new(self, &DrawOptions::default());
        let is_valid = stage.distances(position).all(|distance| distance >= 0.0);
        if is_valid {
            let vertex = stage.finish(position, &self.state.current, 0, &self.state.lighting.materials);
            self.state.raster_pos = RasterPos { window: stage.reported(&vertex).position, vertex, is_valid };
            if self.is_capturing() {
                self.draw_pending();
            }
            if let Some(Capture::Select(selection)) = &mut self.capture {
                selection.meet(self.state.raster_pos.window.z);
            }
        }
        self.state.raster_pos.is_valid = is_valid;
    }
}
