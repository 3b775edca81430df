//! Finds the value of one of a player's keys at which it makes a given score against another.

mod range;
mod search;

use std::path::PathBuf;

use kingrace_arena::clock::TimeControl;
use kingrace_arena::{Format, Observer, PlayerSpec, Rules, Run, Session};
use kingrace_openings::Openings;
use serde::{Serialize, Serializer};

use crate::StudyError;
use crate::measure::{measure, session_of};
use crate::summary::{Interval, Summary};
use range::RangedPlayer;

/// A value between the ends has missed if its whole interval lies farther than this from the target.
const TOLERANCE: f64 = 0.03;

/// The settings of a calibration.
#[derive(Clone)]
pub struct Plan {
    /// One of its keys is a range, `LOW..HIGH`.
    pub player: String,
    pub opponent: String,
    /// The score to find, from 0 to 1.
    pub target: f64,
    /// The pairs that measure the result. The search plays up to eight times as many.
    pub pairs: u64,
    pub rules: Rules,
    pub clock: Option<TimeControl>,
    pub openings: Openings,
    pub seed: u64,
}

/// How a calibration came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Finding {
    Reached,
    /// Even the nearer end of the range misses the target.
    OutOfReach,
    /// The score jumps over the target, or does not follow the value.
    Missed,
    /// Too many games were forfeited, or none was finished.
    Unmeasured,
}

#[derive(Debug)]
pub struct Calibration {
    /// The player with the value in place of its range.
    pub player: String,
    pub key: String,
    pub value: i64,
    pub opponent: String,
    pub target: f64,
    pub finding: Finding,
    /// The pairs that the search played.
    pub search_pairs: u64,
    /// The result's match, on openings that the search never saw.
    pub measured: Summary,
    pub games_file: PathBuf,
}

impl Plan {
    /// Plays what is missing from the folder `session.output.path`.
    pub fn play(
        &self,
        session: &Session,
        observer: &mut dyn Observer,
    ) -> Result<Calibration, StudyError> {
        let (ranged, mut search_pairs) = (self.ranged()?, 0);
        let trials = self.trials(&ranged, &mut search_pairs, session, observer);
        let value = search::find(ranged.ends, self.target, self.pairs, trials)?;

        let run = self.run(&ranged, value, 0, self.pairs)?;
        let session = session_of(&run, session)?;
        let measured = measure(&run, &session, "measuring", observer, |_| ())?;
        let finding = match measured.score().filter(|_| !measured.forfeits.are_too_many()) {
            None => Finding::Unmeasured,
            Some(score) if score.contains(self.target) => Finding::Reached,
            Some(_) if ranged.ends.contains(&value) => Finding::OutOfReach,
            Some(score) if (score.low - self.target).max(self.target - score.high) > TOLERANCE => {
                Finding::Missed
            }
            Some(_) => Finding::Reached,
        };
        Ok(Calibration {
            player: ranged.with(value),
            key: ranged.key,
            value,
            opponent: self.opponent.clone(),
            target: self.target,
            finding,
            search_pairs,
            measured,
            games_file: session.output.path,
        })
    }

    /// Whether the lower end of the range scores well above the target. It takes few games, which
    /// [`Self::play`] then finds stored.
    pub(crate) fn lower_end_exceeds(
        &self,
        session: &Session,
        observer: &mut dyn Observer,
    ) -> Result<bool, StudyError> {
        let (ranged, mut played) = (self.ranged()?, 0);
        let trials = self.trials(&ranged, &mut played, session, observer);
        search::exceeds(ranged.ends[0], self.target, self.pairs, trials)
    }

    /// The player, once both ends of its range are known to be playable.
    fn ranged(&self) -> Result<RangedPlayer, StudyError> {
        let ranged = RangedPlayer::parse(&self.player).map_err(StudyError::Setting)?;
        for end in ranged.ends {
            self.run(&ranged, end, 0, self.pairs + search::most_pairs(self.pairs))?.manifest()?;
        }
        Ok(ranged)
    }

    /// Plays the search's matches, each on the next openings, and counts their pairs in `played`.
    fn trials(
        &self,
        ranged: &RangedPlayer,
        played: &mut u64,
        session: &Session,
        observer: &mut dyn Observer,
    ) -> impl FnMut(i64, u64) -> Result<search::Pentanomial, StudyError> {
        move |value, pairs| {
            // The first openings are kept for the measurement.
            let run = self.run(ranged, value, self.pairs + *played, pairs)?;
            *played += pairs;
            let title = format!("{}={value}", ranged.key);
            let summary = measure(&run, &session_of(&run, session)?, &title, observer, |_| ())?;
            Ok(summary.pairings[0].pentanomial.unwrap_or_default())
        }
    }

    fn run(
        &self,
        ranged: &RangedPlayer,
        value: i64,
        first_round: u64,
        pairs: u64,
    ) -> Result<Run, StudyError> {
        let texts = [&ranged.with(value), &self.opponent];
        let players = PlayerSpec::parse_all(&texts, self.rules.variant, self.clock)?;
        let mut run =
            Run::new(Format::Match, players, self.rules.clone(), self.openings.clone(), pairs);
        (run.seed, run.first_round) = (self.seed, first_round);
        Ok(run)
    }
}

impl Serialize for Calibration {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [score, low, high] = Interval::of("score", self.measured.score()).values;
        serde_json::json!({
            "player": self.player,
            "value": self.value,
            "score": score,
            "score_low": low,
            "score_high": high,
            "target": self.target,
            "finding": self.finding,
            "opponent": self.opponent,
            "pairs": self.measured.games / 2,
            "search_pairs": self.search_pairs,
            "games_file": self.games_file.to_string_lossy(),
        })
        .serialize(serializer)
    }
}
