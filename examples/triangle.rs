//! A first triangle, in immediate mode.
//!
//!     cargo run --example triangle [PICTURE.png]

use wavelist::legacy::{Buffers, Context, Primitive};
use wavelist::window::{self, App, AppResult, Headless, Options, Window};

fn display(gl: &mut Context) {
    gl.clear_color([0.1, 0.1, 0.15, 1.0]);
    gl.clear(Buffers::COLOR);
    let mut triangle = gl.begin(Primitive::Triangles);
    triangle.color([1.0, 0.0, 0.0]).vertex2([-0.8, -0.7]);
    triangle.color([0.0, 1.0, 0.0]).vertex2([0.8, -0.7]);
    triangle.color([0.0, 0.0, 1.0]).vertex2([0.0, 0.7]);
    triangle.end();
}

struct Triangle;

impl App for Triangle {
    fn draw(&mut self, gl: &mut Context, _: &mut Window) -> AppResult {
        display(gl);
        Ok(())
    }
}

fn main() -> AppResult {
    let options = Options::new().title("Triangle").size(480, 480);
    let Some(path) = std::env::args_os().nth(1) else { return Ok(window::run(&options, |_, _| Ok(Triangle))?) };
    let mut headless = Headless::new(&options)?;
    display(headless.gl());
    Ok(headless.picture()?.save_png(path)?)
}
