//! A GLUT program that keeps the loop for itself, and draws from its event handlers into two windows of one buffer.
//!
//! A drag with the left button paints in both, and one with the middle button rubs out. `r` takes red and `R` green.
//! The right button has a menu of brushes, which is taller than the window.

use wavelist::legacy::{Buffers, Context, Primitive};
use wavelist::window::{AppResult, Event, EventLoop, Key, Menu, MouseButton, Options};

const SIDE: u32 = 200;
const RED: [f32; 3] = [1.0, 0.0, 0.0];
const GREEN: [f32; 3] = [0.0, 1.0, 0.0];

#[derive(Clone, Copy)]
struct Dab {
    place: [f32; 2],
    color: [f32; 3],
    size: f32,
}

impl Dab {
    fn draw(&self, gl: &mut Context) {
        gl.point_size(self.size);
        gl.begin(Primitive::Points).color(self.color).vertex2(self.place);
    }
}

fn main() -> AppResult {
    let mut windows = EventLoop::new()?;
    let options = Options::glut().size(SIDE, SIDE);
    let canvas = windows.open(&options.clone().title("Paint").position(40, 40))?;
    let mirror = windows.open(&options.title("Mirror").position(400, 40))?;
    let side = SIDE as f32;
    windows.gl(&canvas)?.ortho_2d(0.0, side, side, 0.0);
    windows.gl(&mirror)?.ortho_2d(side, 0.0, side, 0.0);

    let brushes = Menu::new();
    for size in (4..=60).step_by(4) {
        brushes.add_entry(format!("{size} pixels"), size);
    }
    windows.window(&canvas).ok_or("the canvas has closed")?.attach_menu(MouseButton::Right, &brushes);

    let (mut brush, mut dabs) = (Dab { place: [0.0; 2], color: RED, size: 20.0 }, Vec::new());
    loop {
        windows.pump(None)?;
        while let Some((from, event)) = windows.next_event() {
            match (event, windows.window(&from).and_then(|window| window.button())) {
                (Event::MouseMove(to), Some(button)) if from == canvas => {
                    let color = if button == MouseButton::Left { brush.color } else { [0.0; 3] };
                    let dab = Dab { place: to.into(), color, ..brush };
                    dab.draw(windows.gl(&canvas)?);
                    dab.draw(windows.gl(&mirror)?);
                    dabs.push(dab);
                }
                (Event::KeyDown(Key::Char('r')), _) => brush.color = RED,
                (Event::KeyDown(Key::Char('R')), _) => brush.color = GREEN,
                (Event::Menu(_, size), _) => brush.size = size as f32,
                (Event::KeyDown(Key::Escape) | Event::CloseRequested, _) => return Ok(()),
                _ => {}
            }
        }
        while let Some(stale) = windows.next_redraw() {
            let gl = windows.gl(&stale)?;
            gl.clear(Buffers::COLOR);
            for dab in &dabs {
                dab.draw(gl);
            }
        }
    }
}
