//! One teapot in two sub-windows, each with its own camera, state and cursor. The right button has a menu, which
//! can open a further window. A drag in any view turns the teapot in all. Enter in the frame restores its size.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use wavelist::glut::{self, BitmapFont};
use wavelist::legacy::*;
use wavelist::window::{self, App, AppResult, Cursor, Event, Key, Menu, MouseButton, Options, Window, WindowHandle};

const SIZE: [u32; 2] = [600, 310];
const GAP: u32 = 20;
const COLORS: [(&str, [f32; 3]); 2] = [("Green", [0.1, 1.0, 0.1]), ("Red", [1.0, 0.1, 0.1])];
const OPEN: i32 = -1;
const CLOSE: i32 = -2;

#[derive(Default)]
struct Scene {
    degrees: f32,
    color: usize,
    views: Vec<WindowHandle>,
}

struct View {
    scene: Rc<RefCell<Scene>>,
    /// How far the camera looks down.
    pitch: f32,
    dragged_from: Option<f32>,
}

impl View {
    fn maker(
        scene: &Rc<RefCell<Scene>>,
        pitch: f32,
    ) -> impl FnOnce(&mut Context, &mut Window) -> AppResult<Self> + use<> {
        let scene = scene.clone();
        move |gl, window| {
            for capability in [Capability::DepthTest, Capability::Lighting, Capability::ColorMaterial, Light::L0.into()]
            {
                gl.enable(capability);
            }
            gl.clear_color([0.0, 0.0, pitch / 300.0, 1.0]);
            let (menu, colors) = (Menu::new(), Menu::new());
            for (value, (name, _)) in (0..).zip(COLORS) {
                colors.add_entry(name, value);
            }
            menu.add_sub_menu("Colour", &colors);
            menu.add_entry("New window", OPEN);
            menu.add_entry("Close this view", CLOSE);
            window.attach_menu(MouseButton::Right, &menu);
            window.set_cursor(Cursor::LeftRight);
            scene.borrow_mut().views.push(window.handle());
            Ok(Self { scene, pitch, dragged_from: None })
        }
    }
}

impl App for View {
    fn draw(&mut self, gl: &mut Context, window: &mut Window) -> AppResult {
        let ([width, height], scene) = (window.size().map(|length| length as f32), self.scene.borrow());
        gl.clear(Buffers::COLOR | Buffers::DEPTH);
        gl.matrix_mode(MatrixMode::Projection);
        gl.load_identity();
        gl.perspective(40.0, width / height, 1.0, 10.0);
        gl.matrix_mode(MatrixMode::Modelview);
        gl.load_identity();
        gl.translate([0.0, 0.0, -5.5]);
        gl.rotate(self.pitch, [1.0, 0.0, 0.0]);
        gl.rotate(scene.degrees, [0.0, 1.0, 0.0]);
        gl.color(COLORS[scene.color].1);
        glut::solid_teapot(gl, 1.0);
        Ok(())
    }

    fn event(&mut self, event: Event, _: &mut Context, window: &mut Window) -> AppResult {
        match (event, self.dragged_from) {
            (Event::MouseDown(_), _) => self.dragged_from = Some(window.pointer().x),
            (Event::MouseUp(_), _) => self.dragged_from = None,
            (Event::MouseMove(to), Some(from)) => {
                self.scene.borrow_mut().degrees += to.x - from;
                self.dragged_from = Some(to.x);
            }
            (Event::Menu(_, OPEN), _) => {
                window.open(
                    &Options::new().title("View").size(240, 240).position(700, 40),
                    Self::maker(&self.scene, 45.0),
                );
            }
            (Event::Menu(_, CLOSE) | Event::KeyDown(Key::Escape), _) => window.close(),
            (Event::Menu(_, color), _) => self.scene.borrow_mut().color = color as usize,
            _ => return Ok(()),
        }
        self.scene.borrow().views.iter().for_each(WindowHandle::redraw);
        Ok(())
    }
}

/// The window round the views. Its hint goes after a while.
struct Frame {
    views: [WindowHandle; 2],
    hint: &'static str,
}

impl App for Frame {
    fn draw(&mut self, gl: &mut Context, window: &mut Window) -> AppResult {
        let [width, height] = window.size().map(|length| length as f32);
        gl.clear_color([0.5, 0.5, 0.5, 1.0]);
        gl.clear(Buffers::COLOR);
        gl.load_identity();
        gl.ortho_2d(0.0, width, height, 0.0);
        gl.raster_pos2([GAP as f32, GAP as f32 - 5.0]);
        glut::bitmap_string(gl, BitmapFont::Helvetica12, self.hint);
        Ok(())
    }

    fn event(&mut self, event: Event, _: &mut Context, window: &mut Window) -> AppResult {
        match event {
            Event::Resized([width, height]) => {
                let size = [width.saturating_sub(3 * GAP) / 2, height.saturating_sub(2 * GAP)];
                for (column, view) in (0..).zip(&self.views) {
                    view.with(move |view| {
                        view.set_position([(GAP + column * (size[0] + GAP)) as i32, GAP as i32]);
                        view.set_size(size);
                    });
                }
            }
            Event::Timer(_) => {
                self.hint = "";
                window.redraw();
            }
            Event::KeyDown(Key::Enter) => window.set_logical_size(SIZE),
            Event::KeyDown(Key::Escape) => window.close(),
            _ => {}
        }
        Ok(())
    }
}

fn main() -> AppResult {
    Ok(window::run(&Options::new().title("Windows").size(SIZE[0], SIZE[1]), |_, window| {
        let scene = Rc::default();
        let views = [0.0, 90.0].map(|pitch| window.open_sub([0, 0], [1, 1], View::maker(&scene, pitch)));
        window.timer(Duration::from_secs(5), 0);
        Ok(Frame { views, hint: "Drag to turn. The right button has a menu." })
    })?)
}
