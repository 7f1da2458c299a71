//! A planetary gear train. Each wheel is a display list, and the four planets share one.
//!
//!     cargo run --example gears [PICTURE.png]

use std::f32::consts::TAU;
use std::time::Instant;

use wavelist::glam::Vec2;
use wavelist::legacy::{
    Buffers, Capability, Context, DisplayList, Error, Face, Light, LightParam, MaterialParam, MatrixMode, Primitive,
};
use wavelist::window::{self, App, AppResult, Headless, Options, Window};

// Teeth. The ring must just hold the sun with a planet on each side.
const SUN: usize = 16;
const PLANET: usize = 12;
const RING: usize = SUN + 2 * PLANET;

/// Teeth mesh when each wheel's radius is in proportion to their number.
fn radius(teeth: usize) -> f32 {
    teeth as f32 / 10.0
}

/// A band between a toothed outline and a plain circle, which may lie inside or outside it.
fn wheel(gl: &mut Context, teeth: usize, circle: f32) {
    // Each step of a tooth: how far round it, and how far out. A tooth is centred on +x.
    const PROFILE: [(f32, f32); 4] = [(-0.34, -0.2), (-0.12, 0.17), (0.12, 0.17), (0.34, -0.2)];
    let outline: Vec<[Vec2; 2]> = (0..=4 * teeth)
        .map(|step| {
            let (round, out) = PROFILE[step % 4];
            let direction = Vec2::from_angle(((step / 4) as f32 + round) * TAU / teeth as f32);
            let toothed = radius(teeth) + if circle < radius(teeth) { out } else { out + 0.06 };
            [direction * toothed.min(circle), direction * toothed.max(circle)]
        })
        .collect();

    for z in [0.4_f32, -0.4] {
        let mut side = gl.begin(Primitive::QuadStrip);
        side.normal([0.0, 0.0, z.signum()]);
        for [inner, outer] in &outline {
            side.vertex(inner.extend(z)).vertex(outer.extend(z));
        }
    }
    let mut walls = gl.begin(Primitive::Quads);
    for pair in outline.windows(2) {
        for (from, to) in [(pair[1][0], pair[0][0]), (pair[0][1], pair[1][1])] {
            walls.normal((from - to).perp().normalize().extend(0.0));
            walls.vertex(from.extend(0.4)).vertex(from.extend(-0.4)).vertex(to.extend(-0.4)).vertex(to.extend(0.4));
        }
    }
}

struct Gears {
    sun: DisplayList,
    planet: DisplayList,
    ring: DisplayList,
    started: Instant,
}

impl Gears {
    fn new(gl: &mut Context) -> Result<Self, Error> {
        gl.clear_color([0.1, 0.1, 0.15, 1.0]);
        gl.enable(Capability::DepthTest);
        gl.enable(Capability::Lighting);
        gl.enable(Light::L0);
        gl.light(Light::L0, LightParam::Position([-4.0, 6.0, 2.0, 1.0]));
        let mut list = |teeth, circle, color| {
            gl.new_list(|gl| {
                gl.material(Face::Front, MaterialParam::AmbientAndDiffuse(color));
                wheel(gl, teeth, circle);
                Ok(())
            })
        };
        Ok(Self {
            sun: list(SUN, 0.5, [1.0, 0.7, 0.2, 1.0])?,
            planet: list(PLANET, 0.35, [0.3, 0.6, 0.9, 1.0])?,
            ring: list(RING, radius(RING) + 0.7, [0.7, 0.7, 0.7, 1.0])?,
            started: Instant::now(),
        })
    }

    /// Draws the train with the planets carried round by `degrees`. The ring stands still.
    fn display(&self, gl: &mut Context, degrees: f32) -> Result<(), Error> {
        const Z: [f32; 3] = [0.0, 0.0, 1.0];
        let [_, _, width, height] = gl.current_viewport();
        gl.clear(Buffers::COLOR | Buffers::DEPTH);
        gl.matrix_mode(MatrixMode::Projection);
        gl.load_identity();
        gl.perspective(35.0, width as f32 / height as f32, 5.0, 30.0);
        gl.matrix_mode(MatrixMode::Modelview);
        gl.load_identity();
        gl.look_at([-6.0, 6.0, 15.0], [0.0, 0.0, 0.0], [0.0, 1.0, 0.0]);

        gl.call_list(&self.ring)?;
        for place in [0.0, 90.0, 180.0, 270.0] {
            gl.push_matrix();
            gl.rotate(degrees + place, Z);
            gl.translate([radius(SUN + PLANET), 0.0, 0.0]);
            gl.rotate(-degrees * RING as f32 / PLANET as f32, Z);
            gl.call_list(&self.planet)?;
            gl.pop_matrix()?;
        }
        gl.rotate((degrees * (SUN + RING) as f32 + 180.0) / SUN as f32, Z);
        gl.call_list(&self.sun)
    }
}

impl App for Gears {
    fn draw(&mut self, gl: &mut Context, window: &mut Window) -> AppResult {
        window.redraw();
        Ok(self.display(gl, 12.0 * self.started.elapsed().as_secs_f32())?)
    }
}

fn main() -> AppResult {
    let options = Options::new().title("Gears").size(560, 480);
    let Some(path) = std::env::args_os().nth(1) else { return Ok(window::run(&options, |gl, _| Ok(Gears::new(gl)?))?) };
    let mut headless = Headless::new(&options)?;
    Gears::new(headless.gl())?.display(headless.gl(), 20.0)?;
    Ok(headless.picture()?.save_png(path)?)
}
