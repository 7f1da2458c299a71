//! The `wavelist` program. It uses only the library's public API.

mod args;
mod check;
mod convert;
mod diff;
mod drive;
mod info;
mod load;
mod output;
mod progress;
mod terminal;
mod view;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

/// View, check, compare and convert OBJ, STL, PLY and glTF models.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    view: view::ViewArgs,
}

#[derive(Subcommand)]
enum Command {
    /// Report what a file holds, and what is wrong with it
    Info(args::InfoArgs),
    /// Say whether a model is a sound solid; with --strict any defect is a failure
    Check(args::InfoArgs),
    /// Measure how far two surfaces are from each other
    Diff(args::DiffArgs),
    /// Write a model as OBJ, STL, PLY or GLB, with any changes
    Convert(args::ConvertArgs),
    /// Take a model for a drive over hills
    Drive(drive::DriveArgs),
    /// Print the completion script for a shell
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    match run(Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::error(&error);
            ExitCode::FAILURE
        }
    }
}

fn run(args: Args) -> anyhow::Result<()> {
    output::clean_up_on_signals()?;
    match args.command {
        Some(Command::Info(args)) => info::run(&args),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Diff(args)) => diff::run(&args),
        Some(Command::Convert(args)) => convert::run(&args),
        Some(Command::Drive(args)) => drive::run(&args),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Args::command(), "wavelist", &mut script);
            terminal::print(String::from_utf8_lossy(&script))
        }
        None => view::run(&args.view),
    }
}
