//! The list of commands. Each has a file with its arguments and its `run`.

mod advantage;
mod balance;
mod bench;
mod book;
mod calibrate;
mod completions;
mod r#match;
mod merge;
mod perft;
mod pgn;
mod play;
mod report;
mod reproduce;
mod show;
mod stats;
mod tournament;
mod tune;
mod uci;
mod weights;

use crate::exit::{Exit, Failure};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Match(r#match::Args),
    Tournament(tournament::Args),
    Advantage(advantage::Args),
    Balance(balance::Args),
    Calibrate(Box<calibrate::Args>),
    Merge(merge::Args),
    Report(report::Args),
    Stats(stats::Args),
    Reproduce(reproduce::Args),
    Tune(tune::Args),
    Weights(weights::Args),
    Show(show::Args),
    Perft(perft::Args),
    Bench(bench::Args),
    Pgn(pgn::Args),
    Uci(uci::Args),
    Book(book::Args),
    Play(play::Args),
    Completions(completions::Args),
}

impl Command {
    pub(crate) fn run(self) -> Result<Exit, Failure> {
        match self {
            Self::Match(args) => r#match::run(args),
            Self::Tournament(args) => tournament::run(args),
            Self::Advantage(args) => advantage::run(args),
            Self::Balance(args) => balance::run(args),
            Self::Calibrate(args) => calibrate::run(*args),
            Self::Merge(args) => merge::run(args),
            Self::Report(args) => report::run(args),
            Self::Stats(args) => stats::run(args),
            Self::Reproduce(args) => reproduce::run(args),
            Self::Tune(args) => tune::run(args),
            Self::Weights(args) => weights::run(args),
            Self::Show(args) => show::run(args),
            Self::Perft(args) => perft::run(args),
            Self::Bench(args) => bench::run(args),
            Self::Pgn(args) => pgn::run(args),
            Self::Uci(args) => uci::run(args),
            Self::Book(args) => book::run(args),
            Self::Play(args) => play::run(args),
            Self::Completions(args) => completions::run(args),
        }
    }
}
