//! Generates the sample models, the same bytes on every run.
//!
//! `cargo run --example make_media [FOLDER]` writes them to `FOLDER`, by default `media`.

mod car;
mod dragon;
mod lantern;
mod material;
mod mesh;
mod normals;
mod obj;
mod scenery;
mod spline;
mod tube;
mod wood;
mod wooden_crate;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use obj::Normals;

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
    let write = |name: &str, text: String| fs::write(folder.join(name), text);

    let dragon = dragon::model();
    write("dragon.obj", obj::obj_text(&dragon, "dragon.mtl", Normals::Omitted)?)?;
    write("dragon_smooth.obj", obj::obj_text(&dragon, "dragon.mtl", Normals::Smooth { crease_degrees: 75.0 })?)?;
    write("dragon.mtl", obj::mtl_text(&dragon)?)?;

    let car = car::model();
    write("car.obj", obj::obj_text(&car, "car.mtl", Normals::Smooth { crease_degrees: 50.0 })?)?;
    write("car.mtl", obj::mtl_text(&car)?)?;

    let scenery = scenery::model();
    write("scenery.obj", obj::obj_text(&scenery, "scenery.mtl", Normals::Omitted)?)?;
    write("scenery.mtl", obj::mtl_text(&scenery)?)?;

    write("lantern.obj", lantern::obj_text("lantern.mtl")?)?;
    write("lantern.mtl", obj::library_text(&lantern::MATERIALS)?)?;

    let wooden_crate = wooden_crate::model();
    write("crate.obj", obj::obj_text(&wooden_crate, "crate.mtl", Normals::Smooth { crease_degrees: 30.0 })?)?;
    write("crate.mtl", obj::mtl_text(&wooden_crate)?)?;
    wood::crate_side().save(folder.join(wooden_crate::TEXTURE_FILE))?;
    Ok(())
}
