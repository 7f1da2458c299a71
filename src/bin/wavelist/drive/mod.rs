//! `wavelist drive`: a model, loaded once and drawn each frame in a scene. It is also an example of the public API.
//!
//! `game` is the simulation and needs no GL: a `vehicle` in `motion` over `terrain`, among `obstacles`, seen by a
//! `camera`. `draw` shows it through `legacy`, and `app` gives it a window and input.

mod app;
mod args;
mod benchmark;
mod camera;
mod caster;
mod draw;
mod game;
mod motion;
mod noise;
mod obstacles;
mod terrain;
#[cfg(test)]
mod tests;
mod vehicle;

pub use args::DriveArgs;

use std::path::Path;
use std::time::Duration;

use anyhow::Context as _;
use wavelist::image::Image;
use wavelist::material::MaterialImages;
use wavelist::window::{self, Headless};

use crate::output;
use crate::terminal::{self, shown};
use app::Drive;
use draw::Painter;
use game::{Autopilot, Game};
use vehicle::Vehicle;

pub fn run(args: &DriveArgs) -> anyhow::Result<()> {
    let destination = args.picture.output.as_deref().map(output::picture_destination).transpose()?;
    let (vehicle, images) = load(args, destination)?;
    let mut game = Game::new(vehicle, args.seed, args.camera());
    game.has_shadow = !args.no_shadow;
    Autopilot::default().drive(&mut game, Duration::from_secs_f32(args.after));

    let options = args.picture.options().title("wavelist drive");
    if let Some(path) = destination {
        return output::save(&output::encoded(&picture(&game, &images, &options)?)?, path);
    }
    if let Some(frames) = args.benchmark {
        return benchmark::run(&mut game, &images, &options, frames);
    }
    match window::run(&options, |gl, _| Ok(Drive::new(Painter::new(gl, &game, &images)?, &mut game))) {
        Err(no_display @ window::Error::NoDisplay(_)) => {
            terminal::note(no_display);
            let name = args.file.as_deref().unwrap_or(Path::new("car"));
            let path = output::save_new(&output::encoded(&picture(&game, &images, &options)?)?, "png", Some(name))?;
            terminal::print(format_args!("Drew the scene to {} instead of a window.", shown(&path)))
        }
        closed => Ok(closed?),
    }
}

fn load(args: &DriveArgs, destination: Option<&Path>) -> anyhow::Result<(Vehicle, MaterialImages)> {
    let orientation = args.orientation();
    let loaded = args.file.as_deref().map_or_else(|| Ok(vehicle::our_car()), |path| args.load.load(path))?;
    destination.map(|path| output::refuse_overwrite(&loaded, path)).transpose()?;
    let images = MaterialImages::load(loaded.model());
    args.load
        .report(&loaded.warnings().iter().map(ToString::to_string).chain(images.warnings()).collect::<Vec<_>>())?;
    let vehicle =
        Vehicle::new(loaded.into_model(), orientation).context("the model has no size, so it cannot be driven")?;
    Ok((vehicle, images))
}

fn picture(game: &Game, images: &MaterialImages, options: &window::Options) -> anyhow::Result<Image> {
    let mut headless = Headless::new(options)?;
    Painter::new(headless.gl(), game, images)?.draw(headless.gl(), game)?;
    let mut picture = headless.picture()?;
    for [.., alpha] in picture.pixels_mut().iter_mut() {
        *alpha = u8::MAX;
    }
    Ok(picture)
}
