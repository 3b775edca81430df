//! The `kingrace` command.

mod clock_arg;
mod commands;
mod distinct_files;
mod evaluation_args;
mod exit;
mod faults_arg;
mod game_args;
#[cfg(test)]
mod help_tests;
mod interrupt;
mod opening_args;
mod output;
mod position_args;
mod progress;
mod referee_args;
mod report_args;
mod run_args;
mod sitting;
mod speed;
mod sprt_args;
mod steward;
mod threads_arg;
mod variant_arg;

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
        output::note(format_args!("error: {}", failure.message));
        failure.exit
    });
    ExitCode::from(exit as u8)
}
