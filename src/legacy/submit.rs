//! Sends geometry on: to the driver, or first through the [`processor`].

use std::ops::Range;

use super::geometry::Geometry;
use super::machine::Machine;
use super::processor::{self, Source};
use super::shading::{DrawOptions, Inputs};
use super::texture::Sampled;
use super::vertex::UNITS;
use super::{Capability, Error, PolygonMode, TextureTarget};
use crate::gpu::{Attribute, DriverResult, Emulation, Mesh, Snapshot, VertexArray, software};
use crate::indexing::Topology;

/// More than this are quicker in a draw of their own, as a rebuilt triangle is shaded several times.
const MAX_VERTICES_TO_MIX: usize = 256;

impl Machine {
    #[inline]
    pub fn draw_pending(&mut self) {
        if !self.pending.vertices.is_empty() && self.open_block.is_none() {
            self.submit_pending();
        }
    }

    /// Makes way for a block of another topology.
    ///
    /// A line that the driver cannot draw becomes triangles in any case. So a program that outlines each of its small
    /// shapes needs no two draws for each.
    pub fn change_topology(&mut self, new: Topology) {
        use Capability::*;
        let Self { state, pending, device, .. } = &*self;
        let is_plain = || {
            [Lighting, PolygonOffsetFill, PolygonStipple, ColorLogicOp].into_iter().all(|it| !state.is_enabled(it))
                && (state.polygon.modes == [PolygonMode::Fill; 2] && state.active_clip_planes().count() == 0)
                && [Topology::Lines, Topology::Triangles].into_iter().all(|it| !processor::is_needed(self, it, false))
        };
        let can_mix = state.line_width * device.scale.get() as f32 > device.caps.max_line_width
            && ![pending.topology, new].contains(&Topology::Points)
            && (pending.has_segments || ((1..=MAX_VERTICES_TO_MIX).contains(&pending.vertices.len()) && is_plain()));
        if can_mix { self.pending.mix() } else { self.draw_pending() }
    }

    fn submit_pending(&mut self) {
        let mut pending = std::mem::take(&mut self.pending);
        // Without an array, the vertices would take today's values.
        if self.state.current.has_extra || !pending.extra.is_empty() {
            pending.fill_extra();
        }
        self.keep_shown_frame();
        let (count, plain) =
            (pending.indices.len(), &DrawOptions { has_segments: pending.has_segments, ..DrawOptions::default() });
        let first_processed = match pending.materials.first() {
            _ if processor::is_needed(self, pending.topology, !pending.extra.is_empty()) => 0,
            Some(_) if self.state.is_enabled(Capability::Lighting) => pending.earlier_indices,
            _ => count,
        };
        let materials = self.state.lighting.materials;
        self.state.lighting.materials = pending.materials.first().map_or(materials, |&(_, first)| first);
        let mut drawn = self.stream(&pending, 0..first_processed, plain);
        self.state.lighting.materials = materials;
        if first_processed < count {
            let Geometry { topology, indices, inner_edges, materials, .. } = &pending;
            let arrays: Vec<_> = pending.arrays().collect();
            let source = Source::new(*topology, &arrays, indices, inner_edges, materials);
            drawn = drawn.and(processor::run(self, &source, first_processed..count, plain));
        }
        pending.clear();
        self.pending = pending;
        self.defer(drawn.map_err(Error::Driver));
    }

    /// Draws a range of a static mesh's indices. Pending blocks must have been drawn.
    pub fn draw(&mut self, mesh: &Mesh, range: Range<usize>, options: &DrawOptions) -> DriverResult<()> {
        self.keep_shown_frame();
        match processor::is_needed(self, mesh.topology, mesh.has(Attribute::Extra)) {
            true => mesh.contents().and_then(|(arrays, indices)| {
                let source = Source::new(mesh.topology, &arrays, indices, &mesh.inner_edges, &[]);
                processor::run(self, &source, range, options)
            }),
            false => self.draw_mesh(mesh, None, range, options),
        }
    }

    /// Has the driver draw geometry as it is, once.
    pub(super) fn stream(
        &mut self,
        geometry: &Geometry,
        range: Range<usize>,
        options: &DrawOptions,
    ) -> DriverResult<()> {
        if range.is_empty() {
            return Ok(());
        }
        let (arrays, indices): (Vec<_>, _) = (geometry.arrays().collect(), &geometry.indices);
        let new = || Mesh::with_layouts(&self.device, arrays.iter().map(|array| array.layout));
        let mut mesh = self.streams[arrays.len() - 1].take().map_or_else(new, Ok)?;
        mesh.stream(geometry.topology, &arrays, indices, &geometry.inner_edges);
        let drawn = self.draw_mesh(&mesh, Some((&arrays, indices)), range, options);
        self.streams[arrays.len() - 1] = Some(mesh);
        drawn
    }

    /// `contents` spares reading the mesh back, if they are at hand.
    fn draw_mesh(
        &mut self,
        mut mesh: &Mesh,
        contents: Option<(&[VertexArray], &[u32])>,
        indices: Range<usize>,
        options: &DrawOptions,
    ) -> DriverResult<()> {
        if indices.is_empty() {
            return Ok(());
        }
        let (textures, raster) = (&self.textures()?, self.raster());
        let emulation =
            Emulation::of(&self.device, &raster.scaled(self.device.scale.get()), mesh.topology, options.has_segments);
        let table = match (emulation.rebuilding, contents) {
            (Some(_), None) => Some(mesh.table()?),
            (Some(_), Some((arrays, indices))) => Some(mesh.tabulate(arrays, indices)?),
            (None, _) => None,
        };
        if table.is_none() && raster.polygon_modes != [PolygonMode::Fill; 2] && mesh.topology == Topology::Triangles {
            mesh = mesh.for_outlines()?;
        }
        let reads_below = emulation.logic_op.is_some() && !emulation.blends_logic;
        let snapshot = reads_below.then(|| self.snapshot_of_drawn(raster.viewport)).transpose()?;
        self.touch_buffers();
        let (device, state, matrices) = (&self.device, &self.state, &self.matrices);
        let below = snapshot.as_ref().map(|snapshot| &*snapshot.texture);
        let shading = options.shading_key();
        let inputs = Inputs { device, state, matrices, textures, below, mesh, options, shading, emulation, table };
        self.programs.bind(&inputs)?;
        self.statistics.indices += indices.len() as u64;
        // A primitive must see what the ones before it have done.
        let step = if reads_below && !options.is_disjoint { mesh.topology.corners() } else { indices.len() };
        for part in indices.step_by(step).map(|start| start..start + step) {
            snapshot.iter().for_each(Snapshot::take);
            device.set_raster(&emulation.remainder(raster));
            self.statistics.draw_calls += 1;
            match table.zip(emulation.rebuilding) {
                Some((table, rebuilding)) => table.draw(part, rebuilding)?,
                // Each flush of a window's own front buffer would show it.
                None if self.window_size.is_some() && state.color.draw_buffer.sides()[1] => mesh.draw(part),
                None => software::draw_overlapped(device, mesh, part),
            }
        }
        Ok(())
    }

    /// What each unit applies.
    fn textures(&self) -> DriverResult<[Option<Sampled>; UNITS]> {
        let mut textures = [const { None }; UNITS];
        for (unit, texture) in textures.iter_mut().enumerate() {
            let is_enabled = |target: &TextureTarget| self.state.enabled[target.capability().index(unit)];
            if let Some(target) = TextureTarget::ALL.into_iter().rfind(is_enabled) {
                *texture = self.texture_of(unit, target).sampled(self.state.texturing.units[unit].environment)?;
            }
        }
        Ok(textures)
    }
}
