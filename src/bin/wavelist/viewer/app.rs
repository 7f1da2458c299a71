//! The window: keys and mouse.

use wavelist::glam::Vec2;
use wavelist::legacy::Context;
use wavelist::window::{App, AppResult, Event, Key, MouseButton, Window};

use super::view::View;

const DEGREES_PER_POINT: f32 = 0.4;
const DEGREES_PER_KEY: f32 = 5.0;
const ZOOM_PER_NOTCH: f32 = 1.15;

pub struct Viewer<'a> {
    view: View<'a>,
    held: Option<MouseButton>,
    pointer: Vec2,
    /// Until the user moves the camera, resizing frames the model again.
    is_framed: bool,
}

impl<'a> Viewer<'a> {
    pub fn new(view: View<'a>) -> Self {
        Self { view, held: None, pointer: Vec2::ZERO, is_framed: true }
    }
}

impl App for Viewer<'_> {
    fn draw(&mut self, gl: &mut Context, window: &mut Window) -> AppResult {
        Ok(self.view.draw(gl, window.size())?)
    }

    fn event(&mut self, event: Event, _: &mut Context, window: &mut Window) -> AppResult {
        let before = self.view.camera;
        let camera = &mut self.view.camera;
        match event {
            Event::KeyDown(Key::Escape | Key::Char('q')) => window.close(),
            Event::KeyDown(Key::Left) => camera.orbit(Vec2::X * DEGREES_PER_KEY),
            Event::KeyDown(Key::Right) => camera.orbit(Vec2::NEG_X * DEGREES_PER_KEY),
            Event::KeyDown(Key::Up) => camera.orbit(Vec2::NEG_Y * DEGREES_PER_KEY),
            Event::KeyDown(Key::Down) => camera.orbit(Vec2::Y * DEGREES_PER_KEY),
            Event::KeyDown(Key::Char('n')) => {
                self.view.toggle_shading();
                window.redraw();
            }
            Event::KeyDown(Key::Enter) | Event::Resized(_) if self.is_framed || event == Event::KeyDown(Key::Enter) => {
                self.view.reset_camera(window.size());
                self.is_framed = true;
                window.redraw();
                return Ok(());
            }
            Event::Wheel(notches) => camera.zoom(ZOOM_PER_NOTCH.powf(notches)),
            Event::MouseDown(button) => self.held = Some(button),
            Event::MouseUp(_) | Event::FocusLost => self.held = None,
            Event::MouseMove(pointer) => {
                let moved = pointer - std::mem::replace(&mut self.pointer, pointer);
                match self.held {
                    Some(MouseButton::Left) if !window.modifiers().shift => {
                        camera.orbit(moved * Vec2::new(-1.0, 1.0) * DEGREES_PER_POINT / window.scale_factor());
                    }
                    Some(_) => camera.pan(moved * Vec2::new(1.0, -1.0) / window.size()[1] as f32),
                    None => {}
                }
            }
            _ => {}
        }
        if self.view.camera != before {
            self.is_framed = false;
            window.redraw();
        }
        Ok(())
    }
}
