//! The program as a whole: from a file to a PNG, and a drive.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Ok, Result};

use crate::measure::{PROGRAM, lone_row, medians, name, output, rounds_for, row, time_and_memory};

pub fn file_to_png(file: &Path, folder: &Path) -> Result<()> {
    let has_f3d = output(Command::new("xvfb-run").args(["-a", "f3d", "--version"])).is_ok();
    let (mut ours, mut f3d) = (Command::new(PROGRAM), Command::new("f3d"));
    ours.arg(file).arg("--output").arg(folder.join("ours.png"));
    f3d.arg(file).arg("--resolution=1280,720").arg(format!("--output={}", folder.join("f3d.png").display()));
    let (mut our_memory, mut their_memory) = (0.0, f64::NAN);
    let run = |launcher: &[&str], command: &Command, memory: &mut f64| {
        let [time, peak] = time_and_memory(launcher, command)?;
        *memory = peak;
        Ok(time)
    };
    let [our_time, their_time] = medians(
        rounds_for(file, 5)?,
        [&mut || run(&[], &ours, &mut our_memory), &mut || {
            if has_f3d { run(&["xvfb-run", "-a"], &f3d, &mut their_memory) } else { Ok(f64::NAN) }
        }],
    )?;
    let measure = format!("`{}` to PNG", name(file));
    row(&measure, "ms", our_time, ("F3D", their_time));
    row(&format!("{measure}, peak memory"), "MB", our_memory, ("F3D", their_memory));
    Ok(())
}

/// In a real window, so that the time includes showing each frame.
pub fn drive() -> Result<()> {
    for view in ["chase", "driver"] {
        let mut frame = || {
            let mut command = Command::new("xvfb-run");
            command.args(["-a", "-s", "-screen 0 1280x720x24", PROGRAM]);
            let report = output(command.args(["drive", "--benchmark=100", "--view", view]))?;
            Ok(report.split(' ').nth(1).context("no time in the report")?.parse()?)
        };
        let [time] = medians(3, [&mut frame])?;
        lone_row(&format!("A frame of `drive`, {view} view"), "ms", time);
    }
    Ok(())
}
