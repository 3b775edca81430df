//! What a report should know that the games themselves do not say.

use std::collections::BTreeMap;
use std::path::PathBuf;

use kingrace_rules::Variant;

use crate::recorded::LeftOut;
use crate::stats::{FaultLimit, Sprt};
use crate::{Manifest, PlayerIdentity, Revision};

/// The circumstances of some games. The default knows nothing.
#[derive(Clone, Debug, Default)]
pub struct RunFacts {
    /// The game that was played.
    pub variant: Option<Variant>,
    /// Labels in order. The first is the tested player, and the one that ratings are fixed to.
    pub players: Vec<String>,
    /// What a manifest says of each label.
    pub identities: BTreeMap<String, PlayerIdentity>,
    /// The commits of the players that were built from one, by label.
    pub revisions: BTreeMap<String, Revision>,
    /// The run's seed.
    pub seed: Option<u64>,
    /// The openings, in words.
    pub openings: Option<String>,
    /// Whether the games begin at one position, and are independent all the same.
    pub one_start: bool,
    /// The players whose evaluation was trained under other rules, each with those rules.
    pub other_rules: Vec<(String, Variant)>,
    /// The test of the first player.
    pub sprt: Option<Sprt>,
    /// The share of its games that a player may forfeit.
    pub max_faults: FaultLimit,
    /// Whether the games are a shard of a run that has a test, which a shard cannot decide.
    pub test_awaits_merge: bool,
    /// Whether a clock had a say, so that the games do not repeat.
    pub clock_limited: bool,
    /// Whether an engine has shown randomness of its own, to the same effect.
    pub has_own_randomness: bool,
    /// Whether any game names its opening.
    pub has_openings: bool,
    /// Whether the games are known to begin as the rules have them begin.
    pub is_real_start: bool,
    /// The players that draw their first moves at a temperature, each with that temperature.
    pub temperatures: Vec<(String, u32)>,
    /// Whether the session's time ran out before the run was over.
    pub is_paused: bool,
    /// Whether two players get ratings too.
    pub rates_two: bool,
    /// Whether there are ratings, and games of tests that they leave out.
    pub has_unrated_tests: bool,
    /// For recorded games, those that were read and not counted.
    pub left_out: LeftOut,
    /// How many more games the manifests planned than the files hold.
    pub missing_games: u64,
    /// The games that a continued run found in its file.
    pub reused_games: Option<u64>,
    /// Where the games were written.
    pub games_file: Option<PathBuf>,
}

impl RunFacts {
    /// What holds for the games of two runs together. A test belongs to one run alone.
    pub fn in_common(mut self, other: Self) -> Self {
        self.players.extend(other.players);
        self.other_rules.extend(other.other_rules);
        self.other_rules.sort();
        self.other_rules.dedup();
        Self {
            players: self.players,
            one_start: self.one_start && other.one_start,
            is_real_start: self.is_real_start && other.is_real_start,
            other_rules: self.other_rules,
            seed: self.seed.filter(|&seed| other.seed == Some(seed)),
            openings: self.openings.filter(|openings| other.openings.as_ref() == Some(openings)),
            test_awaits_merge: self.test_awaits_merge && other.test_awaits_merge,
            clock_limited: self.clock_limited || other.clock_limited,
            has_own_randomness: self.has_own_randomness || other.has_own_randomness,
            ..Self::default()
        }
    }
}

impl From<&Manifest> for RunFacts {
    fn from(manifest: &Manifest) -> Self {
        let is_shard = manifest.shard().is_some();
        let inputs =
            || manifest.labels().map(str::to_owned).zip(manifest.players().map(|it| &it.inputs));
        Self {
            one_start: manifest.is_from_one_start(),
            is_real_start: manifest.is_from_real_start(),
            other_rules: inputs()
                .filter_map(|(label, it)| Some((label, it.trained_for?)))
                .collect(),
            temperatures: inputs()
                .filter_map(|(label, it)| Some((label, it.temperature?)))
                .collect(),
            variant: Some(manifest.variant()),
            players: manifest.labels().map(str::to_owned).collect(),
            identities: manifest
                .labels()
                .map(str::to_owned)
                .zip(manifest.players().cloned())
                .collect(),
            revisions: manifest.revisions.clone(),
            seed: Some(manifest.seed()),
            openings: Some(manifest.openings().to_owned()),
            sprt: manifest.sprt().filter(|_| !is_shard),
            test_awaits_merge: is_shard && manifest.sprt().is_some(),
            clock_limited: manifest.is_timed(),
            has_own_randomness: !manifest.is_timed() && !manifest.is_repeatable(),
            ..Self::default()
        }
    }
}
