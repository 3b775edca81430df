//! The list of commands. Each has a file with its arguments and its `run`.

mod advantage;
mod balance;
mod bench;
mod book;
mod calibrate;
mod completions;
mod export;
mod init;
mod ladder;
mod r#match;
mod merge;
mod perft;
mod pgn;
mod play;
mod report;
mod reproduce;
mod show;
mod stats;
mod test;
mod tournament;
mod tune;
pub(crate) mod uci;
mod variants;
mod watch;
mod weights;

use crate::exit::{Exit, Failure};
use crate::project::Project;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Init(init::Args),
    Test(test::Args),
    Match(r#match::Args),
    Tournament(tournament::Args),
    Advantage(advantage::Args),
    Balance(balance::Args),
    Calibrate(Box<calibrate::Args>),
    Ladder(ladder::Args),
    Merge(merge::Args),
    Report(report::Args),
    Watch(watch::Args),
    Stats(stats::Args),
    Reproduce(reproduce::Args),
    #[command(subcommand)]
    Tune(tune::Method),
    Weights(weights::Args),
    Variants(variants::Args),
    Show(show::Args),
    Perft(perft::Args),
    Bench(bench::Args),
    Pgn(pgn::Args),
    Export(export::Args),
    Uci(uci::Args),
    #[command(subcommand)]
    Book(book::Job),
    Play(play::Args),
    Completions(completions::Args),
}

impl Command {
    pub(crate) fn run(self, project: &Project) -> Result<Exit, Failure> {
        match self {
            Self::Init(args) => init::run(&args),
            Self::Test(args) => test::run(args, project),
            Self::Match(args) => r#match::run(args, project),
            Self::Tournament(args) => tournament::run(args, project),
            Self::Advantage(args) => advantage::run(args, project),
            Self::Balance(args) => balance::run(args, project),
            Self::Calibrate(args) => calibrate::run(*args, project),
            Self::Ladder(args) => ladder::run(args, project),
            Self::Merge(args) => merge::run(args, project),
            Self::Report(args) => report::run(args, project),
            Self::Watch(args) => watch::run(&args),
            Self::Stats(args) => stats::run(args),
            Self::Reproduce(args) => reproduce::run(args, project),
            Self::Tune(args) => tune::run(args, project),
            Self::Weights(args) => weights::run(args),
            Self::Variants(args) => variants::run(&args),
            Self::Show(args) => show::run(args),
            Self::Perft(args) => perft::run(args),
            Self::Bench(args) => bench::run(args),
            Self::Pgn(args) => pgn::run(&args, project),
            Self::Export(args) => export::run(&args, project),
            Self::Uci(args) => uci::run(args),
            Self::Book(args) => book::run(args, project),
            Self::Play(args) => play::run(args),
            Self::Completions(args) => completions::run(args),
        }
    }
}
