//! The flags that make an outside engine the subject of a tuning, and put its games on a clock.

use kingrace_arena::clock::TimeControl;
use kingrace_arena::{MoveLimits, PlayerSpec, Rules, Session};
use kingrace_tuner::Subject;

use super::shared::SharedArgs;
use super::weight_args::WeightArgs;
use crate::args::{Clock, EachArg, RefereeArgs, warn_of_crowding};
use crate::exit::Failure;
use crate::files::Files;
use crate::project::Project;

/// What the built-in engine searches for each move, if it has no other limit.
pub(super) const DEFAULT_NODES: u64 = 100;

#[derive(clap::Args)]
pub(super) struct EngineArgs {
    /// Tune the UCI options of this player, which --only or --params names
    #[arg(long, value_name = "PLAYER", conflicts_with_all = ["weights", "nodes", "gate_nodes"])]
    pub(super) engine: Option<String>,
    #[command(flatten)]
    each: EachArg,
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=super::shared::MAX_NODES))]
    #[arg(help = format!("The nodes that the built-in engine searches for each move \
                          [default: {DEFAULT_NODES}, or no limit with --tc]"))]
    nodes: Option<u64>,
    /// Play on a clock, such as 10+0.1; the result then does not repeat exactly
    #[arg(long, value_name = "CONTROL", value_parser = TimeControl::parse_or_none)]
    tc: Option<Clock>,
    #[command(flatten, next_help_heading = "Referee")]
    pub(super) referee: RefereeArgs,
}

impl EngineArgs {
    /// Begins a session at the outside engine's options, or else at what `built_in` gives.
    pub(super) fn begin(
        &self,
        (shared, weights): (&SharedArgs, &WeightArgs),
        files: Files,
        rules: &Rules,
        project: &Project,
        built_in: impl FnOnce(MoveLimits) -> Result<Subject, Failure>,
    ) -> Result<(Session, Subject), Failure> {
        let engine =
            self.engine.as_ref().map(|text| self.outside(text, rules, project)).transpose()?;
        let files = self.referee.declare(files.playing(engine.iter().map(|(engine, _)| engine)));
        let mut session = shared.session(files, project)?;
        let subject = match engine {
            Some((engine, text)) => {
                Subject::options(engine, rules, &session.scheduling.stop, &weights.choice())?
                    .named(text)
            }
            None => built_in(self.limits())?,
        };
        session.scheduling.affinity = self.referee.affinity;
        session.scheduling.threads = shared.threads.count_for(&[subject.start_player()]);
        if session.slurm.is_none() {
            warn_of_crowding(&[subject.start_player()], session.scheduling.threads);
        }
        Ok((session, subject))
    }

    fn limits(&self) -> MoveLimits {
        let mut limits = MoveLimits::default();
        limits.time_control = self.tc.flatten();
        limits.nodes = self.nodes.or(limits.time_control.is_none().then_some(DEFAULT_NODES));
        limits
    }

    /// The player, and its whole description.
    fn outside(
        &self,
        text: &String,
        rules: &Rules,
        project: &Project,
    ) -> Result<(PlayerSpec, String), Failure> {
        let text = self.each.resolve(std::slice::from_ref(text), project)?.remove(0);
        let engine = PlayerSpec::parse(&text, rules.variant, self.tc.flatten())
            .map_err(Failure::bad_input)?;
        if !engine.is_outside() {
            return Err(Failure::bad_input(
                "--engine takes a player such as uci:cmd=PROGRAM,nodes=5000 or git:main; for the \
                 built-in engine leave it out, and use --weights and --nodes",
            ));
        }
        Ok((engine, text))
    }
}
