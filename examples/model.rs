//! A model through a display list: load it, compile it once, and call it in each frame.
//!
//!     cargo run --example model MODEL.obj [PICTURE.png]

use std::time::Instant;

use wavelist::bake;
use wavelist::legacy::{Buffers, Capability, Context, DisplayList, Light, MatrixMode};
use wavelist::model::Normals;
use wavelist::render::Paint;
use wavelist::window::{self, App, AppResult, Headless, Options, Window};

struct Turntable {
    list: DisplayList,
    started: Instant,
}

impl Turntable {
    fn new(gl: &mut Context, path: &str) -> AppResult<Self> {
        let mut model = wavelist::obj::load(path)?.into_model();
        model.unitize();
        let list = gl.compile_with(&model, &bake::Options::new().normals(Normals::smooth(90.0)), Paint::Materials)?;
        gl.clear_color([0.1, 0.1, 0.15, 1.0]);
        gl.enable(Capability::DepthTest);
        gl.enable(Capability::Lighting);
        gl.enable(Light::L0);
        Ok(Self { list, started: Instant::now() })
    }

    fn display(&self, gl: &mut Context, degrees: f32) -> AppResult {
        let [_, _, width, height] = gl.current_viewport();
        gl.clear(Buffers::COLOR | Buffers::DEPTH);
        gl.matrix_mode(MatrixMode::Projection);
        gl.load_identity();
        gl.perspective(40.0, width as f32 / height as f32, 1.0, 10.0);
        gl.matrix_mode(MatrixMode::Modelview);
        gl.load_identity();
        gl.look_at([2.0, 1.0, 3.0], [0.0, 0.0, 0.0], [0.0, 1.0, 0.0]);
        gl.rotate(degrees, [0.0, 1.0, 0.0]);
        Ok(gl.call_list(&self.list)?)
    }
}

impl App for Turntable {
    fn draw(&mut self, gl: &mut Context, window: &mut Window) -> AppResult {
        window.redraw();
        self.display(gl, 30.0 * self.started.elapsed().as_secs_f32())
    }
}

fn main() -> AppResult {
    let mut args = std::env::args().skip(1);
    let model = args.next().unwrap_or("media/dragon.obj".into());
    let options = Options::new().title(&model).size(640, 480);
    let Some(path) = args.next() else { return Ok(window::run(&options, |gl, _| Turntable::new(gl, &model))?) };
    let mut headless = Headless::new(&options)?;
    Turntable::new(headless.gl(), &model)?.display(headless.gl(), 0.0)?;
    Ok(headless.picture()?.save_png(path)?)
}
