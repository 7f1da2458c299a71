//! `--benchmark`: times frames along the autopilot's route.

use std::time::{Duration, Instant};

use anyhow::ensure;
use wavelist::legacy::{Context, Error};
use wavelist::material::MaterialImages;
use wavelist::window::{self, App, AppResult, Headless, RealTimeLimits, Window};

use super::draw::Painter;
use super::game::{Autopilot, Game};
use crate::terminal;

/// Each frame drives for this long, however long it took, so that every run draws the same pictures.
const FRAME: Duration = Duration::from_millis(30);

struct Benchmark<'a> {
    painter: Painter,
    game: &'a mut Game,
    autopilot: Autopilot,
    /// When each frame was complete. The first, which compiles the shaders, only starts the clock.
    ends: &'a mut Vec<Instant>,
    frames: usize,
}

pub fn run(game: &mut Game, images: &MaterialImages, options: &window::Options, frames: u32) -> anyhow::Result<()> {
    let (frames, mut ends) = (frames as usize, Vec::new());
    let sampling = |gl: &Context| RealTimeLimits::of(gl).detail.sampling(gl, 0);
    let in_window = window::run(options, |gl, window| {
        window.set_sampling(sampling(gl));
        Ok(Benchmark::new(gl, game, images, &mut ends, frames)?)
    });
    let place = match in_window {
        Err(window::Error::NoDisplay(_)) => {
            let mut headless = Headless::new(options)?;
            let sampling = sampling(headless.gl());
            headless.set_sampling(sampling)?;
            let mut benchmark = Benchmark::new(headless.gl(), game, images, &mut ends, frames)?;
            while benchmark.frame(headless.gl())? {}
            "with no window"
        }
        closed => closed.map(|()| "in a window")?,
    };
    ensure!(ends.len() > frames, "the window closed before the last frame");

    let mut times: Vec<f64> = ends.windows(2).map(|pair| (pair[1] - pair[0]).as_secs_f64() * 1e3).collect();
    times.sort_by(f64::total_cmp);
    let [median, slow] = [50, 95].map(|percent| times[times.len() * percent / 100]);
    let rate = 1e3 / median;
    terminal::print(format_args!(
        "median {median:.1} ms, {rate:.1} frames a second; 95th percentile {slow:.1} ms; {frames} frames {place}"
    ))
}

impl<'a> Benchmark<'a> {
    fn new(
        gl: &mut Context,
        game: &'a mut Game,
        images: &MaterialImages,
        ends: &'a mut Vec<Instant>,
        frames: usize,
    ) -> Result<Self, Error> {
        Ok(Self { painter: Painter::new(gl, game, images)?, game, autopilot: Autopilot::default(), ends, frames })
    }

    /// Draws a frame to completion, and says whether more are wanted.
    fn frame(&mut self, gl: &mut Context) -> Result<bool, Error> {
        self.autopilot.drive(self.game, FRAME);
        self.painter.draw(gl, self.game)?;
        gl.finish()?;
        self.ends.push(Instant::now());
        Ok(self.ends.len() <= self.frames)
    }
}

impl App for Benchmark<'_> {
    fn draw(&mut self, gl: &mut Context, window: &mut Window) -> AppResult {
        if self.frame(gl)? {
            window.redraw();
        } else {
            window.close();
        }
        Ok(())
    }
}
