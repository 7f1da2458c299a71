//! Hands finished shapes to the driver: lines cut into their dashes, and smooth shapes with room for their fringes.

use glam::{Mat4, Vec2};

use super::assemble::Shape;
use super::finish::Stage;
use crate::gpu::DriverResult;
use crate::indexing::Topology;
use crate::legacy::finished::Finished;
use crate::legacy::geometry::Geometry;
use crate::legacy::machine::Machine;
use crate::legacy::shading::DrawOptions;
use crate::legacy::state::State;
use crate::legacy::vertex::UNITS;
use crate::legacy::{Capability, PolygonMode, Primitive, ShadeModel, TexCoord};

const MAX_VERTICES: usize = 1 << 14;

/// The corners of a pixel, anticlockwise from the upper right.
const CORNERS: [Vec2; 4] = [Vec2::ONE, Vec2::new(-1.0, 1.0), Vec2::NEG_ONE, Vec2::new(1.0, -1.0)];

pub(super) struct Redrawing<'a> {
    machine: &'a mut Machine,
    stage: &'a Stage,
    options: DrawOptions<'a>,
    /// Points, lines and polygons.
    smooths: [bool; 3],
    geometry: Geometry,
    /// What the geometry stands for.
    kind: Topology,
    /// The pixels since the stipple last started.
    stippled: u32,
    outcome: DriverResult<()>,
}

impl<'a> Redrawing<'a> {
    pub fn new(machine: &'a mut Machine, stage: &'a Stage, options: &DrawOptions<'a>) -> Self {
        use Capability::*;
        let is_coarse = !machine.is_antialiased();
        let smooths = [(PointSmooth, true), (LineSmooth, is_coarse), (PolygonSmooth, is_coarse)]
            .map(|(capability, is_needed)| is_needed && stage.state.is_enabled(capability));
        let (geometry, kind, stippled) = Default::default();
        Self { machine, stage, options: options.clone(), smooths, geometry, kind, stippled, outcome: Ok(()) }
    }

    pub fn add(&mut self, shape: Shape, vertices: &[Finished]) {
        match shape {
            Shape::Point if self.smooths[0] => self.smooth_point(&vertices[0]),
            Shape::Point => self.emit(Topology::Points, Primitive::Points, vertices, None),
            Shape::Line { continues } if self.stage.state.is_enabled(Capability::LineStipple) => {
                self.stippled *= u32::from(continues);
                self.dashes(&vertices[0], &vertices[1]);
            }
            Shape::Line { .. } => self.line([vertices[0], vertices[1]]),
            Shape::Polygon if self.smooths[2] => {
                for edge in vertices[1..].windows(2) {
                    self.smooth_triangle([vertices[0], edge[0], edge[1]]);
                }
            }
            Shape::Polygon => self.emit(Topology::Triangles, Primitive::TriangleFan, vertices, None),
        }
    }

    pub fn finish(mut self) -> DriverResult<()> {
        self.draw();
        self.outcome
    }

    fn place(&self, vertex: &Finished) -> Vec2 {
        self.stage.in_window(vertex.clip).truncate()
    }

    fn moved(&self, vertex: &Finished, pixels: Vec2) -> Finished {
        Finished {
            clip: vertex.clip + (pixels / self.stage.half_viewport()).extend(0.0).extend(0.0) * vertex.clip.w,
            ..*vertex
        }
    }

    /// Section 3.4.2 of the OpenGL 1.5 specification.
    fn dashes(&mut self, start: &Finished, end: &Finished) {
        let ((factor, pattern), span) = (self.stage.state.line_stipple, self.place(end) - self.place(start));
        let length = if self.smooths[1] { span.length() } else { span.abs().max_element() };
        // No viewport that a driver takes is wider. A length that is meant to be whole may come out just over that.
        let (pixels, before) = ((length.min(65536.0) - 1e-3).ceil() as u32, self.stippled);
        let is_drawn = |pixel: u32| pixel < pixels && pattern >> ((before + pixel) / factor % 16) & 1 != 0;
        // A long segment rounds up, as Mesa's do. On a finely cut curve that would hurry the pattern.
        if length < 2.0 {
            is_drawn(0).then(|| self.line([*start, *end]));
            // A pixel is drawn where the line leaves the diamond round its centre.
            let major = span.abs().max_position();
            let left =
                |at: Vec2| (at[major] * span[major].signum() + (at[1 - major].rem_euclid(1.0) - 0.5).abs()).floor();
            self.stippled = (before + (left(self.place(end)) - left(self.place(start))) as u32) % (16 * factor);
            return;
        }
        // A cut on the very middle of a pixel would leave it to rounding which dash has that.
        let is_centred = (self.place(start)[span.abs().max_position()].rem_euclid(1.0) - 0.5).abs() < 1e-3;
        let lead = if is_centred { 1.0 / 128.0 } else { 0.0 };
        let at = |pixel: u32| {
            let share = ((pixel as f32 - lead) / length).clamp(0.0, 1.0);
            start.lerp(end, share * start.clip.w / (share * start.clip.w + (1.0 - share) * end.clip.w))
        };
        let mut first = 0;
        for pixel in 1..=pixels {
            match (is_drawn(pixel - 1), is_drawn(pixel)) {
                (false, true) => first = pixel,
                (true, false) => self.line([at(first), at(pixel)]),
                _ => {}
            }
        }
        self.stippled = (before + pixels) % (16 * factor);
    }

    fn line(&mut self, ends: [Finished; 2]) {
        if !self.smooths[1] {
            return self.emit(Topology::Lines, Primitive::Lines, &ends, None);
        }
        let ([from, to], half_width) = (ends.map(|end| self.place(&end)), self.stage.state.line_width / 2.0);
        let Some(along) = (to - from).try_normalize() else { return };
        let corners = CORNERS.map(|corner| {
            let offset = 0.5 * corner.x * along + (half_width + 0.5) * corner.y * along.perp();
            self.moved(&ends[usize::from(corner.x > 0.0)], offset)
        });
        self.emit(
            Topology::Lines,
            Primitive::TriangleFan,
            &corners,
            Some([from.x, from.y, to.x, to.y, half_width, 0.0]),
        );
    }

    fn smooth_point(&mut self, center: &Finished) {
        let (Vec2 { x, y }, radius) = (self.place(center), self.stage.state.point_size / 2.0);
        let corners = CORNERS.map(|corner| self.moved(center, corner * (radius.max(0.5) + 0.5)));
        self.emit(Topology::Points, Primitive::TriangleFan, &corners, Some([x, y, radius, 0.0, 0.0, 0.0]));
    }

    /// What is drawn is the triangle swept by a pixel, which has the middle of each pixel that it touches.
    fn smooth_triangle(&mut self, corners: [Finished; 3]) {
        let places @ [a, b, c] = corners.map(|corner| self.place(&corner));
        let is_clockwise = (b - a).perp_dot(c - a) < 0.0;
        let order = if is_clockwise { [0, 2, 1] } else { [0, 1, 2] };
        let quadrant = |edge: usize| {
            let outwards = -(places[order[(edge + 1) % 3]] - places[order[edge % 3]]).perp();
            [[2, 1], [3, 0]][usize::from(outwards.x >= 0.0)][usize::from(outwards.y >= 0.0)]
        };
        let mut hull = Vec::new();
        for at in 0..3 {
            let (first, last): (usize, usize) = (quadrant(at + 2), quadrant(at));
            let turns = (first..=first + (last + 4 - first) % 4).map(|turn| 0.5 * CORNERS[turn % 4]);
            hull.extend(turns.map(|offset| self.moved(&corners[order[at]], offset)));
        }
        if is_clockwise {
            hull.reverse();
        }
        self.emit(Topology::Triangles, Primitive::TriangleFan, &hull, Some([a.x, a.y, b.x, b.y, c.x, c.y]));
    }

    fn emit(&mut self, kind: Topology, primitive: Primitive, vertices: &[Finished], shape: Option<[f32; 6]>) {
        if kind != self.kind || self.geometry.vertices.len() >= MAX_VERTICES {
            self.draw();
        }
        let (first, geometry) = (self.geometry.vertices.len(), &mut self.geometry);
        (self.kind, geometry.topology, self.options.smoothed) = (kind, primitive.topology(), shape.and(Some(kind)));
        for vertex in vertices {
            vertex.add_to(geometry);
            geometry.shapes.extend(shape);
        }
        geometry.connect(primitive, first);
    }

    fn draw(&mut self) {
        let is_polygon = self.kind == Topology::Triangles;
        let drawn = self.machine.draw_finished(&self.geometry, &self.options, is_polygon, |_| ());
        self.outcome = std::mem::replace(&mut self.outcome, Ok(())).and(drawn);
        self.geometry.clear();
    }
}

impl Machine {
    /// Draws under only the state that comes after clipping, with any further changes to that.
    pub(in crate::legacy) fn draw_finished(
        &mut self,
        geometry: &Geometry,
        options: &DrawOptions,
        is_polygon: bool,
        adjust: impl FnOnce(&mut State),
    ) -> DriverResult<()> {
        use Capability::*;
        if geometry.indices.is_empty() {
            return Ok(());
        }
        self.keep_shown_frame();
        let saved = (self.state.clone(), std::mem::replace(&mut self.matrices, [Mat4::IDENTITY; _]));
        let state = &mut self.state;
        let only_for_polygons = [PolygonStipple, PolygonOffsetFill].into_iter().filter(|_| !is_polygon);
        let done = [CullFace, Normalize].into_iter().chain(crate::legacy::ClipPlane::ALL.map(ClipPlane));
        for capability in done.chain(only_for_polygons) {
            *state.switch(capability) = false;
        }
        for unit in 0..UNITS {
            for axis in TexCoord::ALL {
                state.enabled[TextureGen(axis).index(unit)] = false;
            }
        }
        (state.polygon.modes, state.lighting.shade_model) = ([PolygonMode::Fill; 2], ShadeModel::Smooth);
        adjust(state);
        let drawn =
            self.stream(geometry, 0..geometry.indices.len(), &DrawOptions { is_finished: true, ..options.clone() });
        (self.state, self.matrices) = saved;
        drawn
    }
}
