//! Evaluators: their maps, grids and meshes.

use std::ops::RangeInclusive;

use crate::legacy::evaluators::{Grid, Place};
use crate::legacy::machine::Machine;
use crate::legacy::{Context, EvalMap, MapAxis, MapTarget, PolygonMode, Primitive, ShadeModel};

/// More vertices than this in one mesh can only be a slip, and would take all memory.
const MAX_VERTICES: u64 = 1 << 24;

/// # Evaluators
impl Context {
    /// Sets the control points of a curve, which [`Map1`](crate::legacy::Capability::Map1) enables.
    #[doc(alias = "glMap", alias = "glMap1f")]
    pub fn map1(&mut self, target: MapTarget, u: MapAxis, points: &[f32]) {
        self.set_map(target, u, None, points);
    }

    /// Sets the control points of a surface, which [`Map2`](crate::legacy::Capability::Map2) enables.
    #[doc(alias = "glMap2f")]
    pub fn map2(&mut self, target: MapTarget, u: MapAxis, v: MapAxis, points: &[f32]) {
        self.set_map(target, u, Some(v), points);
    }

    fn set_map(&mut self, target: MapTarget, u: MapAxis, v: Option<MapAxis>, points: &[f32]) {
        if let Some(map) = self.accept(EvalMap::new(target, u, v, points)) {
            self.run(move |machine| machine.maps.0[usize::from(v.is_some())][target as usize].clone_from(&map));
        }
    }

    /// Divides a range of u into steps, for curves.
    #[doc(alias = "glMapGrid", alias = "glMapGrid1f")]
    pub fn map_grid1(&mut self, steps: u32, start: f32, end: f32) {
        if self.require(steps > 0, "a grid needs at least one step") {
            self.run(move |machine| machine.state.grids[0] = Grid { steps, range: [start, end] });
        }
    }

    /// Divides a range of u and one of v into steps, for surfaces.
    #[doc(alias = "glMapGrid2f")]
    pub fn map_grid2(&mut self, u_steps: u32, u_start: f32, u_end: f32, v_steps: u32, v_start: f32, v_end: f32) {
        if self.require(u_steps > 0 && v_steps > 0, "a grid needs at least one step") {
            let grids =
                [Grid { steps: u_steps, range: [u_start, u_end] }, Grid { steps: v_steps, range: [v_start, v_end] }];
            self.run(move |machine| machine.state.grids[1..].copy_from_slice(&grids));
        }
    }

    /// Draws the enabled curve at steps of its grid, as points or as a line.
    #[doc(alias = "glEvalMesh1")]
    pub fn eval_mesh1(&mut self, mode: PolygonMode, steps: RangeInclusive<i32>) {
        if self.require(mode != PolygonMode::Fill, "a curve cannot be filled") && self.has_room(&steps, &(0..=0)) {
            self.run(move |machine| {
                machine.begin(if mode == PolygonMode::Line { Primitive::LineStrip } else { Primitive::Points });
                for i in steps.clone() {
                    machine.evaluate(Place::CurveStep(i));
                }
                machine.end();
            });
        }
    }

    /// Draws the enabled surface at steps of its grid.
    #[doc(alias = "glEvalMesh2")]
    pub fn eval_mesh2(&mut self, mode: PolygonMode, u_steps: RangeInclusive<i32>, v_steps: RangeInclusive<i32>) {
        if self.has_room(&u_steps, &v_steps) {
            self.run(move |machine| draw_surface(machine, mode, || u_steps.clone(), || v_steps.clone()));
        }
    }

    fn has_room(&mut self, u_steps: &RangeInclusive<i32>, v_steps: &RangeInclusive<i32>) -> bool {
        let count = |steps: &RangeInclusive<i32>| u64::from(steps.end().abs_diff(*steps.start())) + 1;
        self.require(count(u_steps).saturating_mul(count(v_steps)) <= MAX_VERTICES, "a mesh has over 2^24 points")
    }
}

fn draw_surface(
    machine: &mut Machine,
    mode: PolygonMode,
    across: impl Fn() -> RangeInclusive<i32>,
    up: impl Fn() -> RangeInclusive<i32>,
) {
    let state = &machine.state;
    // OpenGL names quads. Where nothing tells them from triangles, they are split as drivers split them.
    let are_quads_seen =
        state.lighting.shade_model == ShadeModel::Flat || state.polygon.modes != [PolygonMode::Fill; 2];
    let mut draw = |primitive, steps: &mut dyn Iterator<Item = (i32, i32)>| {
        machine.begin(primitive);
        for (i, j) in steps {
            machine.evaluate(Place::SurfaceStep([i, j]));
        }
        machine.end();
    };
    match mode {
        PolygonMode::Point => up().for_each(|j| draw(Primitive::Points, &mut across().map(|i| (i, j)))),
        PolygonMode::Line => {
            for j in up() {
                draw(Primitive::LineStrip, &mut across().map(|i| (i, j)));
            }
            for i in across() {
                draw(Primitive::LineStrip, &mut up().map(|j| (i, j)));
            }
        }
        PolygonMode::Fill => up().zip(up().skip(1)).for_each(|(j, next)| {
            let strip = if are_quads_seen { Primitive::QuadStrip } else { Primitive::TriangleStrip };
            draw(strip, &mut across().flat_map(|i| [(i, j), (i, next)]));
        }),
    }
}
