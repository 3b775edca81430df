//! The `kingrace` command.

mod args;
mod commands;
mod exit;
mod files;
mod forfeits;
#[cfg(test)]
mod help_tests;
mod interrupt;
mod monitor;
mod output;
mod panel;
mod progress;
mod project;
mod session;
mod speed;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use exit::{Exit, Failure};
use project::{Project, ProjectArgs};

/// Self-play tournaments, balance studies and engine tuning for chess variants.
#[derive(Parser)]
#[command(name = "kingrace", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
    #[command(flatten)]
    project: ProjectArgs,
}

const EXAMPLES: &str = "\
Examples:
  kingrace match runner jogger --pairs 200
  kingrace advantage runner --precision 1
  kingrace tune texel --out tuned.toml";

fn main() -> ExitCode {
    kingrace_arena::platform::survive_file_size_limit();
    let exit = run().unwrap_or_else(|failure| {
        if failure.exit != Exit::Done {
            output::note(format_args!("error: {}", failure.message));
        }
        failure.exit
    });
    ExitCode::from(exit as u8)
}

fn run() -> Result<Exit, Failure> {
    let mut words: Vec<_> = std::env::args_os().collect();
    if let Some(engine) = commands::uci::Args::if_started_as_engine(&words) {
        return commands::uci::run(engine?);
    }
    let project = Project::load(Cli::command(), &mut words)?;
    Cli::parse_from(words).command.run(&project)
}
