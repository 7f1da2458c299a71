//! The window: keys, the mouse and the passing of time.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use wavelist::glam::Vec2;
use wavelist::legacy::Context;
use wavelist::window::{App, AppResult, Event, Key, Window};

use super::camera::{Camera, ZOOM_PER_NOTCH};
use super::draw::Painter;
use super::game::Game;
use super::motion::Controls;
use super::smoothing::{SETTLING_TIME, Smoothing};

/// A longer wait than this, as when the program was suspended, is not made up for.
const MAX_FRAME: Duration = Duration::from_secs(2);

pub struct Drive<'a> {
    painter: Painter,
    game: &'a mut Game,
    held: HashSet<Key>,
    pointer: Option<Vec2>,
    clock: Instant,
    smoothing: Smoothing,
}

impl<'a> Drive<'a> {
    pub fn new(painter: Painter, game: &'a mut Game) -> Self {
        Self {
            painter,
            game,
            held: HashSet::new(),
            pointer: None,
            clock: Instant::now(),
            smoothing: Smoothing::default(),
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
        if !self.game.is_at_rest() {
            window.redraw();
        }
        self.painter.draw(gl, self.game)?;
        if gl.is_software() {
            gl.finish()?;
            if !self.smoothing.is_on() && self.game.is_at_rest() {
                window.wake_after(SETTLING_TIME);
            }
            self.smoothing.note_frame(self.clock.elapsed());
            self.smoothing.is_resting = false;
            window.set_sampling(self.smoothing.sampling());
        }
        Ok(())
    }

    fn event(&mut self, event: Event, _: &mut Context, window: &mut Window) -> AppResult {
        if event == Event::Woken {
            let left = SETTLING_TIME.saturating_sub(self.clock.elapsed());
            if !left.is_zero() {
                window.wake_after(left);
            } else if self.game.is_at_rest() {
                self.smoothing.is_resting = true;
                window.set_sampling(self.smoothing.sampling());
                window.redraw();
            }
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
        window.redraw();
        Ok(())
    }
}
