//! The flags of the methods that learn from batches of games.

use std::path::PathBuf;

use kingrace_arena::{Observer, Session};
use kingrace_tuner::{Spsa, TuneError, Tuned, Tuning};

use super::engine_args::EngineArgs;
use super::shared::SharedArgs;
use super::weight_args::WeightArgs;
use crate::args::EvaluationArgs;
use crate::exit::{Exit, Failure};
use crate::files::Replaces;
use crate::project::Project;

#[derive(clap::Args)]
#[command(mut_arg("engine", |flag| flag.conflicts_with_all(["eval", "net"])))]
pub(super) struct BatchArgs {
    #[command(flatten)]
    weights: WeightArgs,
    #[command(flatten)]
    evaluation: EvaluationArgs,
    /// The pairs that two settings play at a time; twice as many threads can be kept busy
    #[arg(long, value_name = "N", default_value_t = Spsa::USUAL_BATCH)]
    pub(super) batch: u64,
    /// Write the games of the batches as PGN
    #[arg(long, value_name = "FILE")]
    pub(super) pgn: Option<PathBuf>,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    pub(super) shared: SharedArgs,
}

impl BatchArgs {
    /// Lets `method` start or continue the tuning that the flags describe, and reports on it.
    pub(super) fn tune(
        &self,
        project: &Project,
        method: impl FnOnce(&Tuning, &Session, &mut dyn Observer) -> Result<Tuned, TuneError>,
    ) -> Result<Exit, Failure> {
        let Self { weights, evaluation, engine, shared, .. } = self;
        let mut rules = shared.games.rules();
        engine.referee.apply(&mut rules)?;
        let files = weights.files(project).reading("--net", &evaluation.net);
        let files = files.writing("--pgn", self.pgn.as_ref(), Replaces::Any);
        let (session, subject) =
            engine.begin((shared, weights), files, &rules, project, |limits| {
                let subject = weights.subject(rules.variant, limits)?;
                let Some(player) = evaluation.player() else {
                    return Ok(subject.with_default_network(rules.variant));
                };
                Ok(subject.with_network(evaluation.network(rules.variant, true)?)?.named(player))
            })?;
        let given = weights.given().into_iter().chain(evaluation.net.clone()).collect();
        shared.tune(subject, given, rules, |tuning, observer| method(tuning, &session, observer))
    }
}
