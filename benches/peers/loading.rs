//! From a file to a model, and from a model to batches.

use std::io::Read;
use std::path::Path;
use std::process::Command;

use anyhow::{Ok, Result, ensure};
use clap::ValueEnum;
use wavelist::bake::{self, bake};
use wavelist::model::Normals;
use wavelist::obj;

use crate::inputs::{self, Faces};
use crate::measure::{
    PROGRAM, lone_row, medians, name, output, peer, printed_time, rounds_for, row, time_and_memory, timed,
};

/// What is timed in a process of its own. In one that goes on, malloc would hand out memory that is already mapped.
#[derive(Clone, Copy, ValueEnum)]
pub enum Step {
    /// Prints the counts, as the peers do, for a parent that times the whole process
    Count,
    Load,
    LoadAndBake,
    SmoothAndBake,
    Rebake,
}

impl Step {
    pub fn print_time(self, file: &Path) -> Result<()> {
        let time = match self {
            Self::Count => {
                let loaded = obj::load(file)?;
                println!("{} {}", loaded.counts().vertices, loaded.counts().faces);
                // The peers free nothing either.
                std::process::exit(0)
            }
            Self::Load => timed(|| obj::load(file))?,
            Self::LoadAndBake => timed(|| {
                let model = obj::load(file)?.into_model();
                std::hint::black_box(bake(&model, &bake::Options::new().implicit_flat_normals(true)));
                Ok(model)
            })?,
            Self::SmoothAndBake => {
                let model = obj::load(file)?.into_model();
                timed(|| Ok(bake(&model, &bake::Options::new().normals(Normals::smooth(Normals::DEFAULT_CREASE)))))?
            }
            Self::Rebake => rebake(file)?,
        };
        println!("{time}");
        Ok(())
    }

    fn time(self, file: &Path) -> Result<f64> {
        let name = self.to_possible_value().expect("no step is skipped");
        printed_time(Command::new(std::env::current_exe()?).args(["--step", name.get_name()]).arg(file))
    }
}

/// The mean time of a step in a drag of the viewer's crease slider, from the default down to 10 degrees and up to 90.
fn rebake(file: &Path) -> Result<f64> {
    const DRAG: [f32; 10] = [50.0, 40.0, 30.0, 20.0, 10.0, 25.0, 45.0, 65.0, 80.0, 90.0];

    let model = obj::load(file)?.into_model();
    let step = |crease| {
        let batches = bake(&model, &bake::Options::new().normals(Normals::smooth(crease)).align_normals(true));
        std::hint::black_box(batches.into_iter().map(bake::Batch::into_owned).collect::<Vec<_>>());
    };
    step(Normals::DEFAULT_CREASE);
    Ok(timed(|| Ok(DRAG.map(step)))? / DRAG.len() as f64)
}

pub fn load(file: &Path) -> Result<()> {
    let (counts, name) = (obj::load(file)?.counts(), name(file));
    let counting = |command: &mut Command| {
        timed(|| {
            let found = output(command.arg(file))?;
            ensure!(found.trim() == format!("{} {}", counts.vertices, counts.faces), "{command:?} has read {found}");
            Ok(())
        })
    };
    let native = |loader: &str| peer(loader).map_or(Ok(f64::NAN), |program| counting(&mut Command::new(program)));
    let (this, count) = (std::env::current_exe()?, ["--step", "count"]);
    let [ours, one_core, info, fast_obj, rapidobj, floor] = medians(
        rounds_for(file, 15)?,
        [
            &mut || counting(Command::new(&this).args(count)),
            &mut || counting(Command::new("taskset").args(["--cpu-list", "0"]).arg(&this).args(count)),
            &mut || timed(|| output(Command::new(PROGRAM).arg("info").arg(file))),
            &mut || native("fast_obj"),
            &mut || native("rapidobj"),
            &mut || timed(|| count_lines(file)),
        ],
    )?;
    let measure = format!("Load `{name}`");
    row(&measure, "ms", ours, ("fast_obj", fast_obj));
    row(&measure, "ms", ours, ("rapidobj", rapidobj));
    row(&measure, "ms", ours, ("counting lines", floor));
    row(&format!("{measure} on one core"), "ms", one_core, ("fast_obj", fast_obj));
    let measure = format!("`info {name}`");
    row(&measure, "ms", info, ("fast_obj", fast_obj));
    let [_, memory] = time_and_memory(&[], Command::new(PROGRAM).arg("info").arg(file))?;
    row(&format!("{measure}, peak memory"), "MB", memory, ("the file", file.metadata()?.len() as f64 / 1e6));

    let one_thread = rayon_core::ThreadPoolBuilder::new().num_threads(1).build()?;
    let [alone, tobj] = medians(
        rounds_for(file, 3)?,
        [&mut || one_thread.install(|| timed(|| obj::load(file))), &mut || {
            timed(|| tobj::load_obj(file, &tobj::LoadOptions::default()))
        }],
    )?;
    row(&format!("Load `{name}` on one thread"), "ms", alone, ("tobj", tobj));
    Ok(())
}

/// The least that any reader does.
fn count_lines(file: &Path) -> Result<usize> {
    let (mut file, mut buffer, mut lines) = (std::fs::File::open(file)?, vec![0; 256 << 10], 0);
    while let length @ 1.. = file.read(&mut buffer)? {
        lines += memchr::memchr_iter(b'\n', &buffer[..length]).count();
    }
    Ok(lines)
}

pub fn smooth(file: &Path) -> Result<()> {
    let [ours, load] = medians(15, [&mut || Step::SmoothAndBake.time(file), &mut || Step::Load.time(file)])?;
    row(&format!("Smooth and bake `{}`", name(file)), "ms", ours, ("our load", load));
    let [time] = medians(5, [&mut || Step::Rebake.time(file)])?;
    lone_row("Bake it after a crease change", "ms", time);
    Ok(())
}

pub fn scaling(folder: &Path) -> Result<()> {
    let load_and_bake = |file: &Path| Step::LoadAndBake.time(file);
    // Each pair of sides gives ten times the cells.
    for (what, faces, sides) in [
        ("faces", Faces::Triangles, [660, 2087]),
        ("groups", Faces::Groups, [100, 316]),
        ("materials", Faces::Materials, [100, 316]),
    ] {
        let (small, large) = (
            inputs::write(&folder.join("small"), faces, sides[0])?,
            inputs::write(&folder.join("large"), faces, sides[1])?,
        );
        let [small, large] = medians(9, [&mut || load_and_bake(&small), &mut || load_and_bake(&large)])?;
        row(&format!("Load and bake ten times the {what}"), "ms", large, ("a tenth", small));
    }

    let model = obj::load(inputs::write(&folder.join("small"), Faces::Groups, 100)?)?.into_model();
    let options = bake::Options::new().normals(Normals::smooth(Normals::DEFAULT_CREASE));
    let mut each = || {
        // A clone has none of the normals that the last round left.
        let (model, groups) = (model.clone(), 0..model.groups().len());
        timed(|| Ok(groups.map(|group| bake(&model, &options.clone().group(group)).len()).sum::<usize>()))
    };
    let [ours, whole] = medians(9, [&mut each, &mut || timed(|| Ok(bake(&model, &options)))])?;
    let what = format!("Bake each of {} groups", model.groups().len());
    row(&what, "ms", ours, ("the whole model", whole));
    Ok(())
}
