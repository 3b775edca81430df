//! `kingrace tune`. Each method has a file with its own flags.

mod batch_args;
mod bayes;
mod engine_args;
mod gate_args;
mod nnue;
mod shared;
mod spsa;
mod texel;
mod weight_args;

use crate::exit::{Exit, Failure};
use crate::project::Project;

/// How every tuning ends, for the help of each method.
const ENDING_HELP: &str = "\
The exit code is the gate's verdict: 0 passed, 1 failed, 3 undecided or paused, 4 too many forfeits.
With the default bounds, a pass means stronger than the start.
Running the same command again continues the tuning.";

/// Tune weights, a network or an engine's options, then test the result against the start
#[derive(clap::Subcommand)]
#[command(after_help = format!("Examples:
  kingrace tune texel --weights start.toml --out tuned.toml
  kingrace tune spsa --only search --nodes 2000 --out margins.toml\n\n{ENDING_HELP}"))]
pub(crate) enum Method {
    Texel(Box<texel::Args>),
    Spsa(Box<spsa::Args>),
    Bayes(Box<bayes::Args>),
    Nnue(Box<nnue::Args>),
}

pub(crate) fn run(method: Method, project: &Project) -> Result<Exit, Failure> {
    match method {
        Method::Texel(args) => texel::run(&args, project),
        Method::Spsa(args) => spsa::run(&args, project),
        Method::Bayes(args) => bayes::run(&args, project),
        Method::Nnue(args) => nnue::run(&args, project),
    }
}
