//! What is to be played.

use std::collections::{BTreeMap, HashSet};

use kingrace_openings::Openings;

use crate::clock::TimeControl;
use crate::manifest::{DEFAULTS_VERSION, Entrant, FORMAT_VERSION, RunIdentity};
use crate::schedule::Schedule;
use crate::stats::Sprt;
use crate::{Format, MAX_PLAYERS, MAX_ROUNDS, Manifest, PlayerSpec, Rules, RunError, Shard};

/// The seed of a run that is given none.
pub const DEFAULT_SEED: u64 = 1;

/// What is to be played.
#[derive(Clone)]
#[non_exhaustive]
pub struct Run {
    /// Who meets whom.
    pub format: Format,
    /// The players. The first is the one that a match tests.
    pub players: Vec<PlayerSpec>,
    /// What the referee enforces.
    pub rules: Rules,
    /// Where the openings come from.
    pub openings: Openings,
    /// Orders the openings, and keys the players' random streams.
    pub seed: u64,
    /// A test that ends a match at its verdict.
    pub sprt: Option<Sprt>,
    /// The openings to play: pairs for each pairing, or games in self-play.
    pub rounds: u64,
    /// The share to play, if not all.
    pub shard: Option<Shard>,
    /// The run is a stretch of a longer schedule, whose openings and randomness it takes from here on.
    pub first_round: u64,
}

/// A run in progress, with what its workers would otherwise derive for each pair.
pub(super) struct Plan<'a> {
    pub(super) run: &'a Run,
    pub(super) manifest: &'a Manifest,
    pub(super) schedule: Schedule,
}

impl Run {
    /// A whole run with the default seed and no test.
    pub fn new(
        format: Format,
        players: Vec<PlayerSpec>,
        rules: Rules,
        openings: Openings,
        rounds: u64,
    ) -> Self {
        Self {
            format,
            players,
            rules,
            openings,
            seed: DEFAULT_SEED,
            sprt: None,
            rounds,
            shard: None,
            first_round: 0,
        }
    }

    /// Checks that the run can be played, and describes it.
    ///
    /// # Errors
    /// The players, the rounds or the test do not suit the format, or the openings are too few.
    pub fn manifest(&self) -> Result<Manifest, RunError> {
        let players = self.players.len();
        let labels: HashSet<&str> = self.players.iter().map(PlayerSpec::label).collect();
        let suits_format = players <= MAX_PLAYERS && Schedule::new(self.format, players).is_some();
        if !suits_format || labels.len() < players {
            return Err(RunError::PlayerCount { players });
        }
        if !(1..=MAX_ROUNDS).contains(&self.rounds) {
            return Err(RunError::RoundCount { rounds: self.rounds });
        }
        if self.sprt.is_some() && self.format != Format::Match {
            return Err(RunError::SprtWithoutMatch);
        }
        let openings = self.scheduled_openings();
        if let Some(players) = self.pairing_without_randomness()
            && openings.is_one_start()
            && !openings.are_reused()
            && self.rounds > 1
        {
            return Err(RunError::NoRandomness { players });
        }
        // Whoever plans a longer schedule has asked for all of its openings at once.
        if self.first_round > 0 {
            return Ok(self.described(self.rounds));
        }
        if self.sprt.is_none() {
            openings.require(self.seed, self.rounds)?;
            return Ok(self.described(self.rounds));
        }
        // A test plays until the openings end.
        openings.require(self.seed, 1)?;
        Ok(self.described(openings.available(self.seed, self.rounds)))
    }

    pub(super) fn described(&self, rounds: u64) -> Manifest {
        let variant = self.rules.variant;
        let timed = self.players.iter().any(|player| player.limits().is_timed());
        let entrant = |it: &PlayerSpec| Entrant {
            label: it.label().to_owned(),
            identity: it.identity(variant),
        };
        let mut clocks = self.players.iter().filter_map(|player| player.limits().time_control);
        let identity = RunIdentity {
            format: self.format,
            variant,
            seed: self.seed,
            openings: self.openings.identity(),
            first_round: self.first_round,
            rules: self.rules.settings(timed),
            first_increment: clocks.any(TimeControl::has_first_increment),
            players: self.players.iter().map(entrant).collect(),
            sprt: self.sprt,
        };
        Manifest {
            format_version: if variant.defined().is_some() { FORMAT_VERSION } else { 1 },
            defaults_version: DEFAULTS_VERSION,
            identity,
            openings: self.openings.description(),
            repeatable: !timed,
            rounds,
            reuse_openings: self.scheduled_openings().are_reused(),
            one_start: self.is_from_one_start(),
            shard: self.shard.filter(|&shard| shard != Shard::WHOLE),
            engines: BTreeMap::new(),
            revisions: (self.players.iter())
                .filter_map(|it| Some((it.label().to_owned(), it.revision()?.clone())))
                .collect(),
            inherits: None,
        }
    }

    /// Whether all games begin at one position, or at one of the variant's own starts, and differ
    /// by the players' randomness.
    fn is_from_one_start(&self) -> bool {
        (self.openings.is_one_start() || self.openings.is_real_start())
            && self.pairing_without_randomness().is_none()
    }

    /// The openings, with one start handed out to every pair.
    pub(super) fn scheduled_openings(&self) -> Openings {
        self.openings.clone().reusing(self.openings.are_reused() || self.is_from_one_start())
    }

    /// The labels of the first two players who meet, and of whom neither draws randomness.
    fn pairing_without_randomness(&self) -> Option<String> {
        let schedule = Schedule::new(self.format, self.players.len())?;
        let pairings = (0..schedule.pairs(1)).filter_map(|pair| schedule.fixtures(pair).next());
        let mut players = pairings.map(|it| it.players.map(|player| &self.players[player]));
        let [white, black] =
            players.find(|both| !both.iter().any(|it| it.is_random()))?.map(PlayerSpec::label);
        Some(if white == black { white.to_owned() } else { format!("{white} and {black}") })
    }

    /// Refuses a test that has one player on both sides.
    pub(super) fn require_two_players(&self) -> Result<(), RunError> {
        match &self.players[..] {
            [first, second]
                if self.sprt.is_some() && first.is_same_as(second, self.rules.variant) =>
            {
                let [first, second] = [first, second].map(|player| player.label().to_owned());
                Err(RunError::SamePlayer { first, second })
            }
            _ => Ok(()),
        }
    }
}
