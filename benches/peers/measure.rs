//! Timing, peak memory, and the rows of the report.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_wavelist");

/// Something to measure. It gives its own time in milliseconds.
pub type Trial<'a> = &'a mut dyn FnMut() -> Result<f64>;

/// The time of `work` in milliseconds, without that of freeing its result.
pub fn timed<T, E: Into<anyhow::Error>>(work: impl FnOnce() -> Result<T, E>) -> Result<f64> {
    let start = Instant::now();
    let result = std::hint::black_box(work());
    let time = start.elapsed().as_secs_f64() * 1e3;
    result.map(|_| time).map_err(Into::into)
}

/// The median of each trial, after one round to warm the caches. They take turns in shuffled order, so that noise
/// hits all alike, as does the state in which one leaves the system's memory.
pub fn medians<const N: usize>(rounds: usize, trials: [Trial; N]) -> Result<[f64; N]> {
    let mut times = [const { Vec::new() }; N];
    let (mut order, mut random): ([usize; N], _) = (std::array::from_fn(|place| place), fastrand::Rng::with_seed(0));
    for _ in 0..=rounds {
        random.shuffle(&mut order);
        for place in order {
            times[place].push(trials[place]()?);
        }
    }
    Ok(times.map(|mut times| {
        times[1..].sort_by(f64::total_cmp);
        times[1 + rounds / 2]
    }))
}

/// Fewer for a file that takes the peers many seconds.
pub fn rounds_for(file: &Path, usual: usize) -> Result<usize> {
    Ok(if file.metadata()?.len() > 200_000_000 { usual.min(9) } else { usual })
}

/// A program that `build-peers` has made.
pub fn peer(path: &str) -> Option<PathBuf> {
    Some(Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/target/peers")).join(path)).filter(|path| path.exists())
}

/// The number that a command prints.
pub fn printed_time(command: &mut Command) -> Result<f64> {
    Ok(output(command)?.trim().parse()?)
}

/// What a command prints.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot run {:?}", command.get_program()))?;
    ensure!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(String::from_utf8_lossy(&output.stdout).into())
}

/// The milliseconds and the peak megabytes of a command, which `launcher` starts outside the measurement.
pub fn time_and_memory(launcher: &[&str], command: &Command) -> Result<[f64; 2]> {
    let report = tempfile::NamedTempFile::new()?;
    let mut outer = Command::new("env");
    outer.args(launcher).args(["time", "--format=%e %M", "--output"]).arg(report.path());
    output(outer.arg(command.get_program()).args(command.get_args()))?;
    let report = std::fs::read_to_string(report)?;
    let (seconds, kibibytes) = report.trim().split_once(' ').context("GNU time is needed")?;
    Ok([seconds.parse::<f64>()? * 1e3, kibibytes.parse::<f64>()? * 1024.0 / 1e6])
}

pub fn name(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().into()
}

pub fn print_heading() {
    println!("| Measure | Ours | Against | Ratio |\n|---|---|---|---|");
}

/// A row with nothing to set our figure against.
pub fn lone_row(measure: &str, unit: &str, ours: f64) {
    println!("| {measure} | {ours:.1} {unit} | | |");
}

/// A row with a peer's figure, which is NaN if the peer is missing, or with another of ours.
pub fn row(measure: &str, unit: &str, ours: f64, (peer, theirs): (&str, f64)) {
    let (ratio, which) = if ours < theirs { (theirs / ours, "less") } else { (ours / theirs, "as much") };
    if theirs.is_nan() {
        println!("| {measure} | {ours:.1} {unit} | {peer} is missing | not measured |");
    } else {
        println!("| {measure} | {ours:.1} {unit} | {peer} {theirs:.1} {unit} | {ratio:.2}x {which} |");
    }
}
