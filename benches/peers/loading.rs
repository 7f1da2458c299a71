//! From a file to a model, and from a model to batches.

use std::io::Read;
use std::path::Path;
use std::process::Command;

use anyhow::{Ok, Result};
use wavelist::bake::{self, bake};
use wavelist::model::Normals;
use wavelist::obj;

use crate::inputs::{self, Faces};
use crate::measure::{PROGRAM, Target, medians, name, output, python, rounds_for, row, time_and_memory, timed};

/// Prints the time of the second call, so that Python's start and the wheel's loading are left out.
const RAPIDOBJ: &str = "
import sys, time, rapidobj
rapidobj.parse_obj(sys.argv[1])
start = time.perf_counter()
result = rapidobj.parse_obj(sys.argv[1])
print(1e3 * (time.perf_counter() - start))
assert result.ok
";

pub fn load(file: &Path) -> Result<()> {
    let has_rapidobj = output(python().args(["-c", "import rapidobj"])).is_ok();
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let mut info = Command::new(PROGRAM);
    info.arg("info").arg(file);
    let [ours, alone, process, floor, tobj, rapidobj] = medians(
        rounds_for(file, 9)?,
        [
            &mut || timed(|| obj::load(file)),
            &mut || one_thread.install(|| timed(|| obj::load(file))),
            &mut || timed(|| output(&mut info)),
            &mut || timed(|| count_lines(file)),
            &mut || timed(|| tobj::load_obj(file, &tobj::LoadOptions::default())),
            &mut || {
                Ok(if has_rapidobj {
                    output(python().args(["-c", RAPIDOBJ]).arg(file))?.trim().parse()?
                } else {
                    f64::NAN
                })
            },
        ],
    )?;
    let name = name(file);
    row(&format!("Load `{name}`"), "ms", ours, ("rapidobj", rapidobj), Target::Beats(3.0));
    row(&format!("Load `{name}`"), "ms", ours, ("tobj", tobj), Target::Beats(12.0));
    row(&format!("Load `{name}`, one thread"), "ms", alone, ("tobj", tobj), Target::Beats(6.0));
    row(&format!("Load `{name}`, one thread"), "ms", alone, ("counting lines", floor), Target::None);
    row(&format!("`info {name}`"), "ms", process, ("rapidobj", rapidobj), Target::Beats(2.0));
    let size = file.metadata()?.len() as f64 / 1e6;
    row(
        &format!("`info {name}`, peak memory"),
        "MB",
        time_and_memory(&[], &info)?[1],
        ("the file", size),
        Target::None,
    );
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
    let model = obj::load(file)?.into_model();
    let options = bake::Options::new().normals(Normals::smooth(Normals::DEFAULT_CREASE));
    let [ours, load] = medians(15, [&mut || timed(|| Ok(bake(&model, &options))), &mut || timed(|| obj::load(file))])?;
    row(&format!("Smooth and bake `{}`", name(file)), "ms", ours, ("our load", load), Target::Within(2.0));
    Ok(())
}

pub fn load_and_bake(file: &Path) -> Result<f64> {
    timed(|| {
        let model = obj::load(file)?.into_model();
        std::hint::black_box(bake(&model, &bake::Options::new().implicit_flat_normals(true)));
        Ok(model)
    })
}

pub fn scaling(folder: &Path) -> Result<()> {
    // In one process, malloc would keep the small model's memory between rounds and give back the large one's.
    let load_and_bake = |file: &Path| {
        Ok(output(Command::new(std::env::current_exe()?).arg("--load-and-bake").arg(file))?.trim().parse()?)
    };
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
        row(&format!("Load and bake ten times the {what}"), "ms", large, ("a tenth", small), Target::Within(12.0));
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
    row(&what, "ms", ours, ("the whole model", whole), Target::None);
    Ok(())
}
