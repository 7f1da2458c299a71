//! The window: keys, the mouse and the passing of time.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use wavelist::glam::Vec2;
use wavelist::legacy::Context;
use wavelist::window::{App, AppResult, Detail, Event, Key, QualityControl, RealTimeLimits, Window};

use super::camera::{Camera, ZOOM_PER_NOTCH};
use super::draw::Painter;
use super::game::Game;
use super::motion::Controls;

/// A longer wait than this, as when the program was suspended, is not made up for.
const MAX_FRAME: Duration = Duration::from_secs(2);

pub struct Drive<'a> {
    painter: Painter,
    game: &'a mut Game,
    held: HashSet<Key>,
    pointer: Option<Vec2>,
    clock: Instant,
    quality: QualityControl,
}

impl<'a> Drive<'a> {
    pub fn new(painter: Painter, game: &'a mut Game) -> Self {
        Self {
            painter,
            game,
            held: HashSet::new(),
            pointer: None,
            clock: Instant::now(),
            quality: QualityControl::default(),
        }
    }

    fn catch_up(&mut self) {
        let before = std::mem::replace(&mut self.clock, Instant::now());
        self.game.advance((self.clock - before).min(MAX_FRAME));
    }

    fn controls(&self) -> Controls {
        let held = |arrow, letter| f32::from(self.held.contains(&arrow) || self.held.contains(&Key::Char(letter)));
        Controls {
            throttle: held(Key::Up, 'w') - held(Key::Down, 's'),
            steering: held(Key::Left, 'a') - held(Key::Right, 'd'),
        }
    }
}

impl App for Drive<'_> {
    fn draw(&mut self, gl: &mut Context, window: &mut Window) -> AppResult {
        self.catch_up();
        self.painter.draw(gl, self.game)?;
        // Timing a frame means waiting for it, which would only slow down a renderer that needs no drafts.
        if RealTimeLimits::of(gl).detail == Detail::Draft {
            gl.finish()?;
            self.quality.note_frame(self.clock.elapsed());
        }
        if !self.game.is_at_rest() {
            self.quality.note_movement();
            window.redraw();
        }
        self.quality.apply(gl, window, 0);
        Ok(())
    }

    fn event(&mut self, event: Event, gl: &mut Context, window: &mut Window) -> AppResult {
        if event == Event::Woken {
            self.quality.apply(gl, window, 0);
            return Ok(());
        }
        // The time until now passed under the old controls.
        self.catch_up();
        let camera = &mut self.game.camera;
        match event {
            // A key that is already held is only repeating.
            Event::KeyDown(key)
                if let Some(shortcut) = window.shortcut(key)
                    && self.held.insert(window.key_by_place(key)) =>
            {
                match shortcut {
                    Key::Char('v') => camera.switch_view(),
                    Key::Char('c') => *camera = Camera::new(camera.view),
                    Key::Escape => window.close(),
                    _ => {}
                }
            }
            Event::KeyUp(key) => _ = self.held.remove(&window.key_by_place(key)),
            Event::FocusLost => self.held.clear(),
            // The window's width is one whole turn, so the pointer need not be captured.
            Event::MouseMove(to) => {
                let from = self.pointer.replace(to).unwrap_or(to);
                camera.turn((to - from) * 360.0 / window.size()[0] as f32);
            }
            Event::MouseLeft => self.pointer = None,
            Event::Wheel(notches) => camera.zoom(notches),
            Event::Pinch(factor) => camera.zoom(factor.log(ZOOM_PER_NOTCH)),
            _ => return Ok(()),
        }
        self.game.controls = self.controls();
        self.quality.note_movement();
        self.quality.apply(gl, window, 0);
        window.redraw();
        Ok(())
    }
}
