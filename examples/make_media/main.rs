//! Generates the sample models, the same bytes on every run.
//!
//! `cargo run --example make_media [FOLDER]` writes them to `FOLDER`, by default `media`.

mod ball;
mod car;
mod dragon;
mod lantern;
mod material;
mod placing;
mod scenery;
mod skin;
mod spline;
mod tube;
mod wood;
mod wooden_crate;

use std::error::Error;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use wavelist::model::{Model, Normals};
use wavelist::obj;

fn main() -> ExitCode {
    let folder = env::args_os().nth(1).map_or_else(|| PathBuf::from("media"), PathBuf::from);
    match write_media(&folder) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("cannot write to {}: {error}", folder.display());
            ExitCode::FAILURE
        }
    }
}

fn write_media(folder: &Path) -> Result<(), Box<dyn Error>> {
    fs::create_dir_all(folder)?;
    let save = |name: &str, library: &str, groups: Vec<(&str, Model)>, normals| {
        let model = assembled(groups, normals)?;
        obj::write(&model, Some(library), File::create(folder.join(name))?)?;
        Ok::<_, Box<dyn Error>>(obj::write_materials(model.materials(), File::create(folder.join(library))?)?)
    };
    save("dragon.obj", "dragon.mtl", dragon::model(), Normals::None)?;
    save("dragon_smooth.obj", "dragon.mtl", dragon::model(), Normals::smooth(75.0))?;
    save("car.obj", "car.mtl", car::model(), Normals::smooth(50.0))?;
    save("scenery.obj", "scenery.mtl", scenery::model(), Normals::None)?;
    save("crate.obj", "crate.mtl", vec![("crate", wooden_crate::model()?)], Normals::Flat)?;
    obj::write(
        &assembled(vec![("ball", ball::model()?)], Normals::None)?,
        None,
        File::create(folder.join("ball.obj"))?,
    )?;
    wood::crate_side().save(folder.join(wooden_crate::TEXTURE_FILE))?;

    // A model holds curves and surfaces only as lines and triangles, so these are written as statements.
    fs::write(folder.join("lantern.obj"), lantern::obj_text("lantern.mtl")?)?;
    Ok(obj::write_materials(&lantern::materials(), File::create(folder.join("lantern.mtl"))?)?)
}

fn assembled(groups: Vec<(&str, Model)>, normals: Normals) -> Result<Model, Box<dyn Error>> {
    let finished = |(name, mut group): (&str, Model)| {
        group.set_group(name)?;
        group.move_vertices(|_, position| position.map(rounded));
        group.set_normals(normals);
        Ok(group)
    };
    groups.into_iter().map(finished).collect()
}

/// To four decimals, and never a negative zero.
fn rounded(value: f32) -> f32 {
    (value * 1e4).round() / 1e4 + 0.0
}
