//! The flags that `match`, `tournament` and `advantage` share, and the run that they set up.

use std::path::PathBuf;

use kingrace_arena::clock::TimeControl;
use kingrace_arena::pgn::PgnFile;
use kingrace_arena::{Format, Manifest, NewDefault, PlayerSpec, Run, Shard};
use kingrace_reports::SameEngine;

use crate::args::{
    Clock, ClusterArgs, EachArg, FaultsArg, GameArgs, MinutesArg, RefereeArgs, ReportArgs,
    StoredArgs, ThreadsArg, note_mixed_evaluations, warn_of_crowding,
};
use crate::exit::{Exit, Failure};
use crate::files::{Files, Replaces};
use crate::monitor::Monitor;
use crate::project::Project;
use crate::{output, session};

/// How players are written, for the help of each command that takes some.
pub(crate) const PLAYERS_HELP: &str = "\
Players:
  random, racer                                a random mover, and one that runs with its king
  learner, jogger, runner, sprinter, champion  the five levels, also level1 to level5
  level:sight=3+2,noise=200                    a level of your own
  engine:nodes=5000,weights=mine.toml          full strength; also depth=, movetime=, tc=, hash=
  uci:cmd=PROGRAM,nodes=5000,option.Hash=16    an outside engine; also dir=, args=, options=
  git:main,nodes=5000                          that revision of the project's engine; git:. is the working tree
  dev, dev:nodes=500                           a player that kingrace.toml names
  Any player takes name=LABEL. An engine takes temperature=CP, to draw its first moves at random.

Running the same command again continues the run.";

#[derive(clap::Args)]
pub(crate) struct RunArgs {
    #[command(flatten, next_help_heading = "Games")]
    pub(crate) games: GameArgs,
    /// A clock for each player that sets no time of its own, such as 10+0.1, 40/60 or inf
    #[arg(long, value_name = "CONTROL", value_parser = TimeControl::parse_or_none)]
    pub(crate) tc: Option<Clock>,
    #[command(flatten)]
    pub(crate) each: EachArg,

    #[command(flatten, next_help_heading = "Referee")]
    referee: RefereeArgs,
    /// End the run, with exit 4, at the first crash, hang, illegal move or loss on time
    #[arg(long, conflicts_with = "slurm")]
    stop_on_fault: bool,
    #[command(flatten)]
    faults: FaultsArg,

    #[command(flatten, next_help_heading = "Output")]
    report: ReportArgs,
    /// The games file [default: a name under runs/ made from the settings]
    #[arg(long, value_name = "FILE.csv")]
    out: Option<PathBuf>,
    /// Also write the games as PGN
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    #[command(flatten)]
    stored: StoredArgs,
    /// End standard error with a line of JSON: the time in all, and the time spent on moves
    #[arg(long)]
    timing: bool,

    #[command(flatten, next_help_heading = "Machines")]
    threads: ThreadsArg,
    /// Play only share I of N, from 1; `kingrace merge` joins the shares
    #[arg(long, value_name = "I/N", conflicts_with = "slurm")]
    shard: Option<Shard>,
    #[command(flatten)]
    cluster: ClusterArgs,
    #[command(flatten)]
    minutes: MinutesArg,
}

impl RunArgs {
    /// The run of these players that the flags describe.
    pub(crate) fn run(
        &self,
        format: Format,
        players: &[String],
        rounds: u64,
        project: &Project,
    ) -> Result<Run, Failure> {
        let mut rules = self.games.rules();
        let variant = rules.variant;
        let players = self.each.resolve(players, project)?;
        let players = PlayerSpec::parse_all(&players, variant, self.tc.flatten())
            .map_err(Failure::bad_input)?;
        self.referee.apply(&mut rules)?;
        let mut run =
            Run::new(format, players, rules, self.games.openings.openings(variant)?, rounds);
        run.seed = self.games.seed;
        run.shard = self.shard;
        Ok(run)
    }

    /// Reports that a test needs no game, in the `sentence` that says why.
    pub(crate) fn deliver_sameness(
        &self,
        sentence: &str,
        project: &Project,
    ) -> Result<(), Failure> {
        self.report.declare(Files::of(project)).check()?;
        self.report.deliver(&SameEngine::because(sentence))
    }

    /// Plays a match as a test. Unless flags choose its openings, it gets the most sensitive.
    pub(crate) fn test(
        &self,
        mut run: Run,
        explain: bool,
        project: &Project,
    ) -> Result<Exit, Failure> {
        let mut earlier_default = None;
        if let Some(level) = self.games.openings.for_tests(run.rules.variant) {
            earlier_default = Some((run.clone(), NewDefault::LevelOpenings));
            run.openings = level;
        }
        self.play(run, earlier_default, explain, project)
    }

    /// Starts or continues `run`, here or on a cluster, and reports on it. A match's page
    /// always has its explanation, and with `explain` so have its other forms.
    ///
    /// `earlier_default` is the run that an earlier release made of the same flags, if another.
    pub(crate) fn play(
        &self,
        run: Run,
        earlier_default: Option<(Run, NewDefault)>,
        explain: bool,
        project: &Project,
    ) -> Result<Exit, Failure> {
        let file_of = |manifest: &Manifest| {
            self.out.clone().unwrap_or_else(|| project.folder.join(manifest.default_path()))
        };
        let stored = run.as_stored(earlier_default, file_of).filter(|_| !self.stored.overwrite);
        if stored.is_some() {
            output::note(
                "This run was begun under earlier defaults, and goes on as it was stored. \
                 Another --out, or --overwrite, plays it with today's.",
            );
        }
        let run = stored.unwrap_or(run);
        let manifest = run.manifest()?;
        let mut session = self.stored.session(file_of(&manifest))?;
        session.output.notes |= self.pgn.is_some() || explain;
        session.output.may_move = self.out.is_none();
        session.scheduling.max_faults = self.faults.max_faults;
        session.scheduling.threads = self.threads.count_for(&run.players);
        session.slurm = self.cluster.slurm(self.threads, project)?;
        (session.scheduling.deadline, session.scheduling.affinity) =
            (self.minutes.deadline(), self.referee.affinity);
        if session.is_slurm_task() {
            // The command that submitted this task does the reporting.
            run.play(&session, &mut Monitor::counting(|_| false))?;
        }
        let files = Files::of(project)
            .reading("--book", &self.games.openings.file.book)
            .playing(&run.players)
            .writing_run(&session.output.path)
            .writing("--pgn", &self.pgn, Replaces::Any);
        self.report.declare(self.referee.declare(files)).check()?;
        let open_pgn = |path| {
            PgnFile::new(path, (&manifest, Some(&run.openings)), None, self.stored.overwrite)
        };
        let pgn = self.pgn.as_deref().map(open_pgn).transpose()?;
        if session.slurm.is_none() {
            warn_of_crowding(&run.players, session.scheduling.threads);
        }
        note_mixed_evaluations(&run);
        let mut monitor = Monitor::counting(|_| true);
        (monitor.pgn, monitor.forfeits.stop_on_fault) = (pgn, self.stop_on_fault);
        let ended =
            session::watch(&manifest, &session, monitor, |observer| run.play(&session, observer))?;
        self.report.deliver_run(&ended, explain)?;
        let exit = ended.exit()?;
        if let Some(shard) = manifest.shard() {
            output::note(format_args!("This is only shard {shard}; `kingrace merge` joins them."));
        }
        if self.timing {
            output::note(ended.timing(session.scheduling.threads));
        }
        Ok(exit)
    }
}
