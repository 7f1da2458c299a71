//! One frame. Its x and z are measured from the vehicle, so that `f32` serves at any distance from the start.

mod body;
mod landscape;
mod overlay;
mod shadow;
mod sky;
mod state;

use wavelist::glam::Mat4;
use wavelist::legacy::{Buffers, Capability, Context, DisplayList, Error, Light, LightParam, MatrixMode};
use wavelist::material::MaterialImages;

use wavelist::render::CompiledModel;
use wavelist::window::RealTimeLimits;

use super::camera::View;
use super::game::Game;
use body::Body;
use landscape::Landscape;
use shadow::Shadow;
use state::{with_own_state, with_transform};

pub struct Painter {
    sky: DisplayList,
    landscape: Landscape,
    shadow: Shadow,
    body: Body,
}

impl Painter {
    pub fn new(gl: &mut Context, game: &Game, images: &MaterialImages) -> Result<Self, Error> {
        gl.clear_color(sky::HAZE.extend(1.0));
        gl.enable(Capability::DepthTest);
        gl.enable(Capability::Normalize);
        if !RealTimeLimits::of(gl).sorts_translucency {
            gl.translucent_layers(0);
        }
        gl.enable(Light::L0);
        gl.light(Light::L0, LightParam::Diffuse([0.72, 0.68, 0.58, 1.0]));
        Ok(Self {
            sky: gl.new_list(|gl| sky::draw(gl, game.terrain.noise))?,
            landscape: Landscape::new(gl, game)?,
            shadow: Shadow::new(&game.vehicle),
            body: Body::new(gl, &game.vehicle, images)?,
        })
    }

    pub fn draw(&mut self, gl: &mut Context, game: &Game) -> Result<(), Error> {
        let motion = game.motion();
        let [eye, target, up] = game.camera.aim(&game.vehicle, &motion, game.terrain);
        gl.clear(Buffers::COLOR | Buffers::DEPTH | Buffers::STENCIL);
        set_lens(gl, game.camera.view);
        gl.load_identity();
        gl.look_at(eye, target, up);
        gl.light(Light::L0, LightParam::Position(sky::SUN.extend(0.0).into()));

        let body = |gl: &mut Context, list| {
            with_own_state(gl, |gl| with_transform(gl, game.pose(&motion), |gl| self.body.draw(gl, &motion, list)))
        };
        // From near to far, so that the depth test spares the pixels that are hidden.
        body(gl, CompiledModel::solid)?;
        with_own_state(gl, |gl| {
            shadow::receive(gl);
            self.landscape.draw(gl, game, motion.place)
        })?;
        with_transform(gl, Mat4::from_translation(eye), |gl| gl.call_list(&self.sky))?;
        // A software renderer starts on the pixels only now, and works while the rest is prepared.
        gl.flush()?;
        if game.has_shadow {
            with_own_state(gl, |gl| self.shadow.draw(gl, game, &motion, eye))?;
        }
        body(gl, CompiledModel::translucent)?;
        with_own_state(gl, |gl| overlay::draw(gl, motion.speed, game.camera.view))
    }
}

fn set_lens(gl: &mut Context, view: View) {
    let [_, _, width, height] = gl.current_viewport();
    let aspect = width as f32 / height as f32;
    // A very wide window must not see ever more tiles.
    let widest = 2.0 * (1.3 / aspect).atan().to_degrees();
    gl.matrix_mode(MatrixMode::Projection);
    gl.load_identity();
    gl.perspective(widest.min(if view == View::Chase { 48.0 } else { 56.0 }), aspect, 0.1, landscape::RANGE);
    gl.matrix_mode(MatrixMode::Modelview);
}
