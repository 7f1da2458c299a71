//! A model viewer in the manner of GLUT's `smooth`, on exact GLM. The left button turns the model, and the right
//! has a menu, which names each command's key.
//!
//!     cargo run --example smooth [MODEL.obj...]

use std::time::Duration;

use wavelist::glam::{Mat4, Quat, Vec2, Vec3};
use wavelist::glm::{self, Mode};
use wavelist::glut::{self, BitmapFont};
use wavelist::legacy::*;
use wavelist::window::{self, App, AppResult, Event, Key, Menu, MouseButton, Options, Window};

const COMMANDS: [(char, &str); 17] = [
    ('n', "Facet or smooth normals"),
    ('+', "Wider smoothing angle"),
    ('-', "Narrower smoothing angle"),
    ('m', "Next material mode"),
    ('w', "Wireframe"),
    ('c', "Culling"),
    ('b', "Bounding box"),
    ('r', "Reverse the winding"),
    ('s', "Smaller"),
    ('S', "Larger"),
    ('o', "Weld, twice as far each time"),
    ('d', "Read the model again"),
    ('W', "Write out.obj"),
    ('t', "Statistics"),
    ('p', "Frame rate"),
    ('f', "Full screen"),
    ('q', "Quit"),
];
const PAINTS: [(&str, Mode); 3] = [("materials", Mode::MATERIAL), ("colours", Mode::COLOR), ("plain", Mode::NONE)];

#[derive(Default)]
struct Smooth {
    paths: Vec<String>,
    chosen: usize,
    models_menu: Menu,
    model: glm::Model,
    /// `None` once the model or its mode has changed.
    list: Option<DisplayList>,
    /// What unitizing multiplied the model by.
    scale: f32,
    angle: f32,
    weld_distance: f32,
    paint: usize,
    /// The commands that are switched on.
    switches: Vec<char>,
    message: String,
    turn: Quat,
    held_at: Option<Vec3>,
    /// Frames are counted for a second at a time.
    frames: u32,
    counting_since: Duration,
    rate: f32,
}

/// The point of a ball that fills the window under the pointer, or of its rim.
fn on_ball(window: &Window) -> Vec3 {
    let size = Vec2::from(window.size().map(|length| length as f32));
    let flat = ((2.0 * window.pointer() - size) / size.min_element() * Vec2::new(1.0, -1.0)).clamp_length_max(1.0);
    flat.extend((1.0 - flat.length_squared()).max(0.0).sqrt()).normalize()
}

impl Smooth {
    fn new(gl: &mut Context, window: &mut Window, paths: Vec<String>) -> AppResult<Self> {
        let mut smooth = Self { paths, angle: 90.0, switches: vec!['t'], ..Self::default() };
        let menu = Menu::new();
        for (index, path) in (0..).zip(&smooth.paths) {
            smooth.models_menu.add_entry(path, index);
        }
        menu.add_sub_menu("Models", &smooth.models_menu);
        for &(key, label) in COMMANDS.iter() {
            menu.add_entry(format!("{label}  [{key}]"), key as i32);
        }
        window.attach_menu(MouseButton::Right, &menu);
        gl.clear_color([0.1, 0.1, 0.15, 1.0]);
        gl.light_model(LightModel::TwoSide(true));
        for it in [Capability::DepthTest, Capability::Lighting, Light::L0.into()] {
            gl.enable(it);
        }
        smooth.read(0)?;
        Ok(smooth)
    }

    fn read(&mut self, chosen: usize) -> AppResult {
        self.model = glm::read_obj(&self.paths[chosen])?;
        (self.chosen, self.scale, self.weld_distance) = (chosen, self.model.unitize(), 1e-5);
        for (index, path) in self.paths.iter().enumerate() {
            let mark = if index == chosen { "  *" } else { "" };
            self.models_menu.change_to_entry(index + 1, format!("{path}{mark}"), index as i32);
        }
        self.renew_normals();
        Ok(())
    }

    fn renew_normals(&mut self) {
        self.model.facet_normals();
        self.model.vertex_normals(self.angle);
        self.list = None;
    }

    fn is_on(&self, switch: char) -> bool {
        self.switches.contains(&switch)
    }

    fn obey(&mut self, command: char, window: &mut Window) -> AppResult {
        match command {
            'n' | 'w' | 'c' | 'b' | 't' | 'p' if self.is_on(command) => self.switches.retain(|&it| it != command),
            'n' | 'w' | 'c' | 'b' | 't' | 'p' => self.switches.push(command),
            '+' | '-' => {
                self.angle = (self.angle + if command == '+' { 5.0 } else { -5.0 }).clamp(0.0, 180.0);
                self.renew_normals();
            }
            'm' => self.paint = (self.paint + 1) % PAINTS.len(),
            'r' => self.model.reverse_winding(),
            's' => self.model.scale(0.8),
            'S' => self.model.scale(1.25),
            'o' => {
                self.model.weld(self.weld_distance);
                self.message = format!("Welded within {}", self.weld_distance);
                self.weld_distance *= 2.0;
                self.renew_normals();
            }
            'd' => self.read(self.chosen)?,
            'W' => {
                let mut original = self.model.clone();
                original.scale(1.0 / self.scale);
                original.write_obj("out.obj", Mode::SMOOTH | Mode::MATERIAL)?;
                self.message = "Wrote out.obj".into();
            }
            'f' => window.set_fullscreen(!window.is_fullscreen()),
            'q' => window.close(),
            _ => {}
        }
        self.list.take_if(|_| "nmrsS".contains(command));
        window.set_idle(self.is_on('p'));
        Ok(())
    }

    fn draw_model(&mut self, gl: &mut Context) -> Result<(), Error> {
        if self.list.is_none() {
            let normals = if self.is_on('n') { Mode::FLAT } else { Mode::SMOOTH };
            self.list = Some(self.model.list(gl, normals | PAINTS[self.paint].1)?);
            for warning in self.model.take_warnings().iter() {
                eprintln!("{warning}");
            }
        }
        gl.push_attrib(Attribs::ALL);
        gl.set_enabled(Capability::CullFace, self.is_on('c'));
        gl.polygon_mode(Face::FrontAndBack, if self.is_on('w') { PolygonMode::Line } else { PolygonMode::Fill });
        self.list.iter().try_for_each(|list| gl.call_list(list))?;
        if self.is_on('b') {
            gl.disable(Capability::Lighting);
            gl.color([0.2, 1.0, 0.2]);
            gl.scale(self.model.dimensions());
            glut::wire_cube(gl, 1.0);
        }
        gl.pop_attrib()
    }

    fn text(&self) -> String {
        let (model, count) = (&self.model, |slots: usize| slots.saturating_sub(1));
        let normals = if self.is_on('n') { "facet".into() } else { format!("smooth within {}°", self.angle) };
        let statistics = [
            model.pathname.display().to_string(),
            format!("{} vertices, {} triangles", count(model.vertices.len()), model.triangles.len()),
            format!("{} normals, {} texture coordinates", count(model.normals.len()), count(model.texcoords.len())),
            format!("{} groups, {} materials", model.groups.len(), model.materials.len()),
            format!("{normals}, {}", PAINTS[self.paint].0),
        ];
        let rate = self.is_on('p').then(|| format!("{:.1} frames a second", self.rate));
        let lines = statistics.into_iter().filter(|_| self.is_on('t')).chain(rate).chain([self.message.clone()]);
        Vec::from_iter(lines).join("\n")
    }
}

impl App for Smooth {
    fn draw(&mut self, gl: &mut Context, window: &mut Window) -> AppResult {
        let [width, height] = window.size().map(|length| length as f32);
        gl.clear(Buffers::COLOR | Buffers::DEPTH);
        gl.matrix_mode(MatrixMode::Projection);
        gl.load_identity();
        gl.perspective(45.0, width / height, 0.5, 50.0);
        gl.matrix_mode(MatrixMode::Modelview);
        gl.load_identity();
        gl.translate([0.0, 0.0, -3.8]);
        gl.mult_matrix(Mat4::from_quat(self.turn));
        self.draw_model(gl)?;

        self.frames += 1;
        let seconds = (window.elapsed() - self.counting_since).as_secs_f32();
        if seconds >= 1.0 {
            (self.rate, self.frames, self.counting_since) = (self.frames as f32 / seconds, 0, window.elapsed());
        }
        gl.load_identity();
        gl.matrix_mode(MatrixMode::Projection);
        gl.load_identity();
        gl.ortho_2d(0.0, width, 0.0, height);
        gl.push_attrib(Attribs::ALL);
        gl.disable(Capability::Lighting);
        gl.disable(Capability::DepthTest);
        gl.color([1.0; 3]);
        gl.raster_pos2([8.0, height - 18.0]);
        glut::bitmap_string(gl, BitmapFont::Helvetica12, &self.text());
        Ok(gl.pop_attrib()?)
    }

    fn event(&mut self, event: Event, _: &mut Context, window: &mut Window) -> AppResult {
        let mut outcome = Ok(());
        match event {
            Event::Text(text) => outcome = text.chars().try_for_each(|key| self.obey(key, window)),
            Event::Menu(menu, index) if menu == self.models_menu.id() => outcome = self.read(index as usize),
            Event::Menu(_, key) => outcome = self.obey(key as u8 as char, window),
            Event::KeyDown(Key::Escape) => window.close(),
            Event::MouseDown(MouseButton::Left) => self.held_at = Some(on_ball(window)),
            Event::MouseUp(MouseButton::Left) => self.held_at = None,
            Event::MouseMove(_) => {
                let Some(held_at) = &mut self.held_at else { return Ok(()) };
                let from = std::mem::replace(held_at, on_ball(window));
                self.turn = (Quat::from_rotation_arc(from, *held_at) * self.turn).normalize();
            }
            Event::Idle => {}
            _ => return Ok(()),
        }
        if let Err(error) = outcome {
            self.message = error.to_string();
        }
        window.redraw();
        Ok(())
    }
}

fn main() -> AppResult {
    let mut paths = Vec::from_iter(std::env::args().skip(1));
    if paths.is_empty() {
        paths = ["media/dragon.obj", "media/crate.obj"].map(String::from).into();
    }
    Ok(window::run(&Options::new().title("Smooth").size(512, 512), |gl, window| Smooth::new(gl, window, paths))?)
}
