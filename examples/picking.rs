//! Picking by selection: a click turns the nearest shape under the pointer red.

use wavelist::glam::Vec2;
use wavelist::glut;
use wavelist::legacy::*;
use wavelist::window::{self, App, AppResult, Event, Key, Options, Window};

const SHAPES: [fn(&mut Context); 3] = [
    |gl| glut::solid_sphere(gl, 0.8, 32, 16),
    |gl| glut::solid_teapot(gl, 0.7),
    |gl| glut::solid_torus(gl, 0.3, 0.6, 16, 32),
];

struct Shelf(Option<u32>);

impl Shelf {
    /// With a place, only the pixels round it are in view.
    fn display(&self, gl: &mut Context, place: Option<Vec2>) -> Result<(), Error> {
        let viewport @ [_, _, width, height] = gl.current_viewport();
        gl.matrix_mode(MatrixMode::Projection);
        gl.load_identity();
        if let Some(place) = &place {
            gl.pick_matrix([place.x, height as f32 - place.y], [3.0, 3.0], viewport);
        }
        gl.perspective(30.0, width as f32 / height as f32, 1.0, 20.0);
        gl.matrix_mode(MatrixMode::Modelview);
        for (name, shape) in (0..).zip(SHAPES) {
            gl.load_identity();
            gl.translate([2.2 * (name as f32 - 1.0), 0.0, -7.0]);
            gl.color(if self.0 == Some(name) { [1.0, 0.1, 0.1] } else { [0.8; 3] });
            gl.push_name(name);
            shape(gl);
            gl.pop_name();
        }
        Ok(())
    }
}

impl App for Shelf {
    fn draw(&mut self, gl: &mut Context, _: &mut Window) -> AppResult {
        gl.clear(Buffers::COLOR | Buffers::DEPTH);
        Ok(self.display(gl, None)?)
    }

    fn event(&mut self, event: Event, gl: &mut Context, window: &mut Window) -> AppResult {
        match event {
            Event::MouseDown(_) => {
                let hits = gl.select(|gl| self.display(gl, Some(window.pointer())))?;
                self.0 = hits.iter().min_by(|a, b| a.near.total_cmp(&b.near)).map(|hit| hit.names[0]);
                window.redraw();
            }
            Event::KeyDown(Key::Escape) => window.close(),
            _ => {}
        }
        Ok(())
    }
}

fn main() -> AppResult {
    Ok(window::run(&Options::new().title("Picking").size(600, 300), |gl, _| {
        for capability in [Capability::DepthTest, Capability::Lighting, Capability::ColorMaterial, Light::L0.into()] {
            gl.enable(capability);
        }
        Ok(Shelf(None))
    })?)
}
