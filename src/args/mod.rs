//! The flags that several commands share, one group a file.

mod book;
mod cluster;
mod each;
mod evaluation;
mod faults;
mod games;
mod minutes;
mod openings;
mod position;
mod precision;
mod referee;
mod report;
mod run;
mod sprt;
mod stored;
mod threads;
mod variant;

pub(crate) use {
    book::BookArgs, cluster::ClusterArgs, each::EachArg, evaluation::EvaluationArgs,
    evaluation::note_mixed_evaluations, faults::FaultsArg, games::GameArgs, minutes::MinutesArg,
    openings::OpeningArgs, position::PositionArgs, precision::PrecisionArg, referee::RefereeArgs,
    referee::warn_of_crowding, report::ReportArgs, report::declare_study, run::PLAYERS_HELP,
    run::RunArgs, sprt::SprtArgs, stored::StoredArgs, threads::ThreadsArg, variant::VariantArg,
};

/// The value of `--tc`, which is none for `inf`. The alias keeps clap from reading a nested
/// `Option` as a flag whose value may be left out.
pub(crate) type Clock = Option<kingrace_arena::clock::TimeControl>;
