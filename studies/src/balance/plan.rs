//! What a study of balance plays.

use std::path::Path;

use kingrace_arena::{Format, PlayerSpec, Rules, Run, Scheduling};
use kingrace_engine::Temperature;
use kingrace_openings::Openings;
use kingrace_rules::{Game, Variant};

use super::fit::Fitting;
use super::pilot::{self, Length};
use super::sizes::{Sizes, is_race};
use crate::StudyError;

/// The player, and its games, by which the length of a new game is judged.
const LENGTH_TRIAL: (&str, u64) = ("engine:nodes=100,temperature=60", 24);

/// The settings of a study of balance.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// Each is played from each start. The first is the base.
    pub variants: Vec<Variant>,
    /// FENs, if not the variant's start.
    pub starts: Vec<String>,
    /// From the weakest up. By default the levels, and then the engine.
    pub players: Vec<String>,
    /// The games of each player under each rule set.
    pub games: Option<u64>,
    /// Or else the half-width, as a fraction, that decides their number.
    pub precision: Option<f64>,
    /// The games to which an evaluation is fitted. With 0, none is.
    pub fit_games: Option<u64>,
    pub quick: bool,
    pub max_plies: Option<u32>,
    pub seed: u64,
}

/// All that is played under one variant.
pub(super) struct Setup {
    pub(super) rules: Rules,
    pub(super) starts: Vec<Start>,
    pub(super) sizes: Sizes,
    pub(super) fitting: Option<Fitting>,
    seed: u64,
}

pub(super) struct Start {
    /// As the user gave it.
    pub(super) fen: Option<String>,
    /// The one position that all games begin at, unless the variant has many and none is named.
    pub(super) game: Option<Game>,
    openings: Openings,
}

/// The runs from one start.
pub(super) struct Runs {
    pub(super) weaker: Vec<Run>,
    pub(super) strongest: Run,
    /// The strongest player's, at half and twice its temperature.
    pub(super) temperatures: Vec<Run>,
}

impl Plan {
    /// Checks the whole plan, before any file is written.
    pub(super) fn setups(&self, scheduling: &Scheduling) -> Result<Vec<Setup>, StudyError> {
        if let Some(twice) = repeated(&self.variants) {
            return Err(StudyError::Setting(format!("--variant {twice} is given twice; keep one")));
        }
        let mut setups = Vec::new();
        for &variant in &self.variants {
            let (rules, sizes, seed) = (self.rules(variant), self.sizes(variant, 0), self.seed);
            let setup = Setup { rules, starts: self.starts(variant)?, sizes, fitting: None, seed };
            setup.all_runs(None)?;
            setups.push(setup);
        }
        let mut longest = 0;
        for setup in setups.iter_mut().filter(|it| !is_race(it.rules.variant)) {
            if setup.sizes.players.iter().any(|(text, _)| setup.is_fitted(text)) {
                let Length { plies, quiet_positions } = setup.length(scheduling)?;
                let games = self.games_of_fit(plies);
                let fitting = (games > 0)
                    .then(|| Fitting::new(&setup.rules, games, quiet_positions, self.seed));
                (setup.fitting, longest) = (fitting.transpose()?, longest.max(plies));
            }
        }
        // Rule sets are compared game by game, so the one with the longest games sizes them all.
        setups.iter_mut().for_each(|it| it.sizes = self.sizes(it.rules.variant, longest));
        Ok(setups)
    }

    pub(super) fn rules(&self, variant: Variant) -> Rules {
        let mut rules = Rules::new(variant);
        rules.max_plies = self.max_plies.or(rules.max_plies);
        rules
    }

    fn starts(&self, variant: Variant) -> Result<Vec<Start>, StudyError> {
        if self.starts.is_empty() {
            let game = (variant.start_fens().len() == 1).then(|| Game::new(variant));
            return Ok(vec![Start { fen: None, game, openings: Openings::generated(variant, 0)? }]);
        }
        let start = |fen: &String| {
            let refusal =
                |error| StudyError::Setting(format!("--start {fen:?}, in {variant}: {error}"));
            let game = Game::from_fen(variant, fen).map_err(refusal)?;
            Ok(Start {
                fen: Some(fen.clone()),
                openings: Openings::one_start(&game)?,
                game: Some(game),
            })
        };
        let starts = self.starts.iter().map(start).collect::<Result<Vec<_>, StudyError>>()?;
        match repeated(&Vec::from_iter(starts.iter().flat_map(|it| &it.game).map(Game::fen))) {
            Some(fen) => {
                Err(StudyError::Setting(format!("--start {fen:?} is given twice; keep one")))
            }
            None => Ok(starts),
        }
    }
}

fn repeated<T: PartialEq>(items: &[T]) -> Option<&T> {
    items.iter().enumerate().find(|(at, item)| items[..*at].contains(item)).map(|(_, item)| item)
}

impl Setup {
    /// The engines that bring no evaluation of their own play with any `weights`.
    pub(super) fn runs(&self, start: &Start, weights: Option<&Path>) -> Result<Runs, StudyError> {
        let mut players = Vec::new();
        for (text, games) in &self.sizes.players {
            let weights = weights.filter(|_| self.is_fitted(text)).map(Path::to_string_lossy);
            let edited = weights.map(|it| PlayerSpec::edited(text, &[("weights", Some(&it))]));
            let player = self.parse(edited.transpose()?.as_ref().unwrap_or(text))?;
            // Several settings of one kind of player are told apart by them.
            let is_kind = ["engine", "level"].contains(&player.label());
            let player = if is_kind { player.with_label(text) } else { player };
            players.push(self.run(player, start, *games)?);
        }
        let strongest = players.pop().expect("there are usual players");
        let (last, mut temperatures) = (&strongest.players[0], Vec::new());
        if let Some((own, games)) = last.temperature().zip(self.sizes.temperature_games) {
            for centipawns in [own.centipawns.div_ceil(2), 2 * own.centipawns] {
                let player = last.clone().at_temperature(Temperature { centipawns });
                let player = player.with_label(format!("temperature={centipawns}"));
                temperatures.push(self.run(player, start, games)?);
            }
        }
        Ok(Runs { weaker: players, strongest, temperatures })
    }

    /// Those from every start, each with whether it is the strongest player's.
    pub(super) fn all_runs(&self, weights: Option<&Path>) -> Result<Vec<(Run, bool)>, StudyError> {
        let mut all = Vec::new();
        for start in &self.starts {
            let Runs { weaker, strongest, temperatures } = self.runs(start, weights)?;
            all.extend(weaker.into_iter().chain(temperatures).map(|run| (run, false)));
            all.push((strongest, true));
        }
        Ok(all)
    }

    fn run(&self, player: PlayerSpec, start: &Start, games: u64) -> Result<Run, StudyError> {
        let (rules, openings) = (self.rules.clone(), start.openings.clone());
        let mut run = Run::new(Format::SelfPlay, vec![player], rules, openings, games);
        run.seed = self.seed;
        run.manifest()?;
        Ok(run)
    }

    fn parse(&self, player: &str) -> Result<PlayerSpec, StudyError> {
        Ok(PlayerSpec::parse(player, self.rules.variant, None)?)
    }

    /// Whether it is the built-in engine, with no weights or network of its own.
    fn is_fitted(&self, player: &str) -> bool {
        self.parse(player).is_ok_and(|it| {
            it.identity(self.rules.variant).inputs.weights.is_some() && it.files().next().is_none()
        })
    }

    fn length(&self, scheduling: &Scheduling) -> Result<Length, StudyError> {
        let (player, games) = LENGTH_TRIAL;
        Ok(pilot::length(&self.run(self.parse(player)?, &self.starts[0], games)?, scheduling)?)
    }
}
