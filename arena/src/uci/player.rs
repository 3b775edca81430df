//! An outside engine at the board: its process is kept between games, and replaced after a fault.

use kingrace_rules::Variant;

use super::error::{Trouble, UciError};
use super::info::Assessment;
use super::session::Session;
use super::{DeclaredOption, Program, Supervision, static_eval};
use crate::player::{NoMove, Player, Quirk, Reply, StartError, Turn};
use crate::sampling::Sampling;
use crate::{MoveLimits, Stop};

/// An engine may finish a depth, or look at its node count only now and then. One that searches
/// over three times its limit and this much more, in so many moves in a row, is not looking at all.
const NODES_SLACK: u64 = 2_000;
const OVERSHOOTS: u32 = 3;

pub(crate) struct UciPlayer {
    label: String,
    program: Program,
    limits: MoveLimits,
    sampling: Option<Sampling>,
    variant: Variant,
    supervision: Supervision,
    /// `None` from a fault until the next game.
    session: Option<Session>,
    /// Whether the process has yet to be told of changed options.
    options_changed: bool,
    /// The last moves in a row that went far past the node limit.
    overshoots: u32,
}

impl UciPlayer {
    /// Starts the engine, and checks that it has the variant and the options.
    pub(crate) fn start(
        label: &str,
        program: &Program,
        limits: MoveLimits,
        sampling: Option<Sampling>,
        variant: Variant,
        supervision: &Supervision,
        stop: &Stop,
    ) -> Result<Self, StartError> {
        let mut player = Self {
            label: label.to_owned(),
            program: program.clone(),
            limits,
            sampling,
            variant,
            supervision: supervision.clone(),
            session: None,
            options_changed: false,
            overshoots: 0,
        };
        player.session = Some(player.launch(stop).map_err(|error| player.cannot_play(error))?);
        Ok(player)
    }

    /// Becomes another setting of the same program, if that is what `program` is.
    pub(crate) fn adopt(&mut self, label: &str, program: &Program, limits: MoveLimits) -> bool {
        let adopts = program.differs_only_in_options(&self.program);
        if adopts {
            self.options_changed |= program.options != self.program.options;
            (self.program, self.limits) = (program.clone(), limits);
            label.clone_into(&mut self.label);
        }
        adopts
    }

    pub(crate) fn declared_options(&self) -> Vec<DeclaredOption> {
        self.session.iter().flat_map(|session| &session.declared).cloned().collect()
    }

    /// What the engine answers to `command` in each position, as a number.
    pub(crate) fn evaluations(
        &mut self,
        command: &str,
        fens: &[&str],
        stop: &Stop,
    ) -> Result<Vec<f64>, StartError> {
        let asked = self.get_ready(stop).and_then(|()| {
            let session = self.session.as_mut().expect("it has just got ready");
            static_eval::ask(&mut session.connection, command, fens, &self.supervision, stop)
        });
        asked.map_err(|trouble| {
            self.session = None;
            self.cannot_play(match trouble {
                Trouble::Fault(_, detail) => {
                    UciError::NoEvaluation { command: command.to_owned(), detail }
                }
                Trouble::Broken(error) => error,
            })
        })
    }

    fn launch(&self, stop: &Stop) -> Result<Session, UciError> {
        let launched = Session::start(&self.program, &self.label, &self.supervision, stop)
            .and_then(|mut session| {
                session.configure(&self.program, self.variant, stop)?;
                session.score_every_move(&self.program, self.sampling.is_some()).map(|()| session)
            });
        launched.map_err(|trouble| match trouble {
            Trouble::Fault(_, detail) => UciError::Handshake { detail },
            Trouble::Broken(error) => error,
        })
    }

    fn cannot_play(&self, error: UciError) -> StartError {
        StartError { bad_input: error.is_bad_input(), ..StartError::new(&self.label, error) }
    }

    /// After any trouble the process is in an unknown state, so it is killed.
    fn give_up(&mut self, trouble: Trouble) -> NoMove {
        self.session = None;
        match trouble {
            Trouble::Fault(fault, detail) => NoMove::fault(fault, detail),
            Trouble::Broken(UciError::Interrupted) => NoMove::Stopped,
            Trouble::Broken(error) => NoMove::Broken(self.cannot_play(error)),
        }
    }

    fn get_ready(&mut self, stop: &Stop) -> Result<(), Trouble> {
        let options_changed = std::mem::take(&mut self.options_changed);
        if self.program.restarts
            && let Some(used) = self.session.take_if(|session| session.has_played)
        {
            used.connection.quit();
        }
        let mut session = match self.session.take() {
            Some(mut session) if options_changed => {
                session.configure(&self.program, self.variant, stop)?;
                session
            }
            Some(session) => session,
            None => self.launch(stop)?,
        };
        session.new_game(stop)?;
        self.session = Some(session);
        Ok(())
    }

    fn think(&mut self, turn: Turn) -> Result<Reply, Trouble> {
        let session =
            self.session.as_mut().expect("a game begins with new_game and ends at a fault");
        let temperature = self.sampling.and_then(|sampling| sampling.at(turn.game));
        session.score_every_move(&self.program, temperature.is_some())?;
        let answer = session.search(&turn, &self.limits)?;
        let Assessment { score, depth, nodes, .. } = answer.assessment;
        let drawn = temperature.and_then(|it| {
            it.draw(&answer.alternatives.among(&turn.game.legal_moves()), turn.stream)
        });
        let (chosen, score) =
            drawn.map_or((answer.chosen, score), |(drawn, score)| (drawn, Some(score)));
        let is_over =
            self.limits.nodes.zip(nodes).is_some_and(|(limit, it)| it > 3 * limit + NODES_SLACK);
        self.overshoots = if is_over { self.overshoots.saturating_add(1) } else { 0 };
        let quirk = match std::mem::take(&mut session.sent_second_bestmove) {
            true => Some(Quirk::SecondBestmove),
            false => (self.overshoots >= OVERSHOOTS).then_some(Quirk::IgnoresNodes),
        };
        Ok(Reply { chosen, score, depth, nodes, quirk })
    }
}

impl Player for UciPlayer {
    fn new_game(&mut self, stop: &Stop) -> Result<(), NoMove> {
        self.get_ready(stop).map_err(|trouble| self.give_up(trouble))
    }

    fn choose(&mut self, turn: Turn<'_>) -> Result<Reply, NoMove> {
        self.think(turn).map_err(|trouble| self.give_up(trouble))
    }
}

impl Drop for UciPlayer {
    fn drop(&mut self) {
        if let Some(session) = self.session.take() {
            session.connection.quit();
        }
    }
}
