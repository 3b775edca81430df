//! The `kingrace` command.

mod args;
mod commands;
mod distinct_files;
mod exit;
mod forfeits;
#[cfg(test)]
mod help_tests;
mod interrupt;
mod monitor;
mod output;
mod progress;
mod session;
mod speed;

use std::process::ExitCode;

use clap::Parser;

/// Self-play tournaments and engine tuning for Racing Kings and Drawless.
#[derive(Parser)]
#[command(name = "kingrace", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

const EXAMPLES: &str = "\
Examples:
  kingrace match runner jogger --pairs 200
  kingrace advantage runner --precision 1
  kingrace tune texel --out tuned.toml";

fn main() -> ExitCode {
    interrupt::survive_file_size_limit();
    let exit = Cli::parse().command.run().unwrap_or_else(|failure| {
        if failure.exit != exit::Exit::Done {
            output::note(format_args!("error: {}", failure.message));
        }
        failure.exit
    });
    ExitCode::from(exit as u8)
}
