//! Sends geometry on: to the driver, or first through the [`processor`].

use std::ops::Range;

use super::geometry::{Baked, Geometry};
use super::machine::Machine;
use super::processor::{self, Source};
use super::shading::{DrawOptions, Inputs, Merged};
use super::span::{MAX_SPAN_VERTICES, MAX_SPANS, MIN_MERGED_SPANS, Span};
use super::texture::Sampled;
use super::vertex::UNITS;
use super::{Capability, Error, PolygonMode, TextureTarget};
use crate::gpu::{self, Attribute, DriverResult, Emulation, Mesh, Snapshot, VertexArray, software};
use crate::indexing::Topology;

/// More than this are quicker in a draw of their own, as a rebuilt triangle is shaded several times.
const MAX_VERTICES_TO_MIX: usize = 256;

/// The vertices and the indices of a mesh.
type Contents<'a> = (&'a [VertexArray<'a>], &'a [u32]);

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
            && pending.spans.is_empty()
            && ![pending.topology, new].contains(&Topology::Points)
            && (pending.has_segments || ((1..=MAX_VERTICES_TO_MIX).contains(&pending.vertices.len()) && is_plain()));
        if can_mix { self.pending.mix() } else { self.draw_pending() }
    }

    /// Makes way for another modelview matrix or material.
    #[inline]
    pub fn end_span(&mut self) {
        let Geometry { vertices, indices, spans, materials, has_segments, .. } = &self.pending;
        let length = vertices.len() - spans.last().map_or(0, |last| last.vertex_end);
        if length > MAX_SPAN_VERTICES || spans.len() + 1 >= MAX_SPANS || !materials.is_empty() || *has_segments {
            self.draw_pending();
        } else if length > 0 {
            let span = self.span(vertices.len(), indices.len());
            self.pending.spans.push(span);
        }
    }

    #[inline]
    fn span(&self, vertex_end: usize, index_end: usize) -> Span {
        Span { vertex_end, index_end, modelview: self.modelview(), materials: self.state.lighting.materials }
    }

    fn enter(&mut self, span: &Span) {
        (self.matrices[0], self.state.lighting.materials) = (span.modelview, span.materials);
    }

    pub fn draw_baked(&mut self, baked: &Baked) -> Result<(), Error> {
        match baked {
            Baked::Static(mesh) => {
                self.draw_pending();
                self.draw(mesh, 0..mesh.index_count(), &DrawOptions::default()).map_err(Error::Driver)
            }
            Baked::Small(list) => {
                let Geometry { topology, materials, has_segments, .. } = &self.pending;
                if *topology != list.topology || !materials.is_empty() || *has_segments || self.is_pending_full() {
                    self.draw_pending();
                }
                self.pending.append(list, &self.state.current);
                Ok(())
            }
        }
    }

    fn submit_pending(&mut self) {
        let mut pending = std::mem::take(&mut self.pending);
        // Without an array, the vertices would take today's values.
        if self.state.current.has_extra || !pending.extra.is_empty() {
            pending.fill_extra();
        }
        self.keep_shown_frame();
        let now = self.span(pending.vertices.len(), pending.indices.len());
        // The processor lights a block that has more than one material. Only the last can have.
        let last = match pending.materials.first().filter(|_| self.state.is_enabled(Capability::Lighting)) {
            Some(&(_, materials)) => Span { index_end: pending.earlier_indices, materials, ..now },
            None => now,
        };
        if last.index_end > pending.spans.last().map_or(0, |span| span.index_end) {
            pending.spans.push(last);
        }
        let mut drawn = self.draw_spans(&mut pending);
        self.enter(&now);
        if last.index_end < now.index_end {
            drawn = drawn.and(self.process(&pending, last.index_end..now.index_end, true));
        }
        pending.clear();
        self.pending = pending;
        self.defer(drawn.map_err(Error::Driver));
    }

    /// It leaves the state of one of them.
    fn draw_spans(&mut self, geometry: &mut Geometry) -> DriverResult<()> {
        let Some(last) = geometry.spans.last().copied() else { return Ok(()) };
        let options = DrawOptions { has_segments: geometry.has_segments, ..DrawOptions::default() };
        if processor::is_needed(self, geometry.topology, !geometry.extra.is_empty()) {
            return self.for_each_span(geometry, |machine, range| machine.process(geometry, range, false));
        }
        let Some(has_materials) = self.merging(geometry) else {
            return self.with_stream(geometry, |machine, mesh, contents| {
                machine.for_each_span(geometry, |machine, range| machine.draw_mesh(mesh, contents, range, &options))
            });
        };
        geometry.number_spans();
        self.enter(&last);
        let table = self.span_table.take().map_or_else(|| gpu::Texture::for_rows(&self.device), Ok)?;
        let merged = Some(Merged { spans: &geometry.spans, has_materials, table: &table });
        let drawn = self.stream(geometry, 0..last.index_end, &DrawOptions { merged, ..options });
        self.span_table = Some(table);
        drawn
    }

    /// If one draw call is to take all the spans, whether it needs their materials.
    fn merging(&self, Geometry { spans, topology, has_segments, .. }: &Geometry) -> Option<bool> {
        if spans.len() < MIN_MERGED_SPANS {
            return None;
        }
        let has_materials = self.state.is_enabled(Capability::Lighting)
            && spans.iter().any(|span| span.materials != spans[0].materials);
        let raster = self.raster().scaled(self.device.scale.get());
        let is_rebuilt = Emulation::of(&self.device, &raster, *topology, *has_segments).rebuilding.is_some();
        // The fragment stage does not know the span.
        let lights_pixels = has_materials && self.state.is_enabled(Capability::PerPixelLighting);
        (!is_rebuilt && !lights_pixels).then_some(has_materials)
    }

    fn for_each_span(
        &mut self,
        geometry: &Geometry,
        mut draw: impl FnMut(&mut Self, Range<usize>) -> DriverResult<()>,
    ) -> DriverResult<()> {
        let mut start = 0;
        for span in &geometry.spans {
            self.enter(span);
            draw(self, start..span.index_end)?;
            start = span.index_end;
        }
        Ok(())
    }

    fn process(&mut self, geometry: &Geometry, range: Range<usize>, has_materials: bool) -> DriverResult<()> {
        let Geometry { topology, indices, inner_edges, materials, has_segments, .. } = geometry;
        let arrays: Vec<_> = geometry.arrays().collect();
        let source = Source::new(*topology, &arrays, indices, inner_edges, if has_materials { materials } else { &[] });
        processor::run(self, &source, range, &DrawOptions { has_segments: *has_segments, ..DrawOptions::default() })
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
        self.with_stream(geometry, |machine, mesh, contents| machine.draw_mesh(mesh, contents, range, options))
    }

    /// Uploads geometry, for `draw` to draw.
    fn with_stream(
        &mut self,
        geometry: &Geometry,
        draw: impl FnOnce(&mut Self, &Mesh, Option<Contents>) -> DriverResult<()>,
    ) -> DriverResult<()> {
        let (arrays, indices): (Vec<_>, _) = (geometry.arrays().collect(), &geometry.indices);
        let layouts = || arrays.iter().map(|array| array.layout);
        let mut mesh = match self.streams.iter().position(|mesh| mesh.layouts().eq(layouts())) {
            Some(place) => self.streams.swap_remove(place),
            None => Mesh::with_layouts(&self.device, layouts())?,
        };
        mesh.stream(geometry.topology, &arrays, indices, &geometry.inner_edges);
        let drawn = draw(self, &mesh, Some((&arrays, indices)));
        self.streams.push(mesh);
        drawn
    }

    /// `contents` spares reading the mesh back, if they are at hand.
    fn draw_mesh(
        &mut self,
        mut mesh: &Mesh,
        contents: Option<Contents>,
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
        inputs.fill_span_table();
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
