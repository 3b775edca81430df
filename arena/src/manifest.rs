//! The small file beside a games file that records all that decides its games.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use kingrace_openings::Openings;
use kingrace_rules::Variant;
use serde::{Deserialize, Serialize};

use crate::identity::Probe;
use crate::schedule::{Fixture, Format, Schedule, Shard};
use crate::stats::Sprt;
use crate::{MAX_PLAYERS, MoveLimits, PlayerIdentity, Revision, RunError, RunFiles, store};

/// A run has version 2 only if it stores its variant's rules, which is all that version adds.
pub(crate) const FORMAT_VERSION: u64 = 2;
/// Rises when a default changes, so that a stored run can go on under its own.
pub(crate) const DEFAULTS_VERSION: u64 = 3;

/// A run's identity, with its planned size and its shard, which may change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub(crate) format_version: u64,
    /// The defaults under which the run was begun.
    #[serde(default = "first_version")]
    pub(crate) defaults_version: u64,
    pub(crate) identity: RunIdentity,
    /// The openings in words.
    pub(crate) openings: String,
    /// False when a clock has a say, or an engine has randomness of its own.
    pub(crate) repeatable: bool,
    pub(crate) rounds: u64,
    /// Like `rounds` it only appends to a run, so it may change.
    pub(crate) reuse_openings: bool,
    /// Whether all games begin at one position and differ by randomness, so that each is a sample.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) one_start: bool,
    pub(crate) shard: Option<Shard>,
    /// What each outside engine showed of itself, by its label.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) engines: BTreeMap<String, Probe>,
    /// The commit of each `git:` player, by its label. Its identity has only the commit's files.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) revisions: BTreeMap<String, Revision>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) inherits: Option<Inherited>,
}

/// All that decides the bytes of a run. Threads, paths and times are no part of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RunIdentity {
    pub(crate) format: Format,
    #[serde(with = "crate::stored_variant")]
    pub(crate) variant: Variant,
    pub(crate) seed: u64,
    pub(crate) openings: String,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(crate) first_round: u64,
    pub(crate) rules: BTreeMap<String, String>,
    /// Whether the clocks start with an increment on them.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) first_increment: bool,
    pub(crate) players: Vec<Entrant>,
    pub(crate) sprt: Option<Sprt>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entrant {
    pub(crate) label: String,
    #[serde(flatten)]
    pub(crate) identity: PlayerIdentity,
}

/// A stored tournament may draw each pairing's randomness as the first smaller one that had it did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Inherited {
    /// The players of each of those, the oldest first, by their places in this one.
    tournaments: Vec<Vec<usize>>,
    file: PathBuf,
}

/// Whether the players of two runs are one version.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Likeness {
    Same,
    /// No difference shows, but the real engine is hidden behind a script.
    Unproven,
    Different,
}

impl Manifest {
    /// Reads the manifest of a games file, if it has one.
    ///
    /// # Errors
    /// The manifest is unreadable, damaged, or of a newer format.
    pub fn beside(games: &Path) -> Result<Option<Self>, RunError> {
        let path = RunFiles::of(games).manifest;
        match store::read_settings(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(source) => Err(RunError::Read { path, source }),
            Ok(text) => Self::parse(&text, &path).map(Some),
        }
    }

    fn parse(text: &str, path: &Path) -> Result<Self, RunError> {
        #[derive(Deserialize)]
        struct Versioned {
            format_version: u64,
        }
        let damaged = |cause: String| RunError::DamagedManifest { path: path.to_owned(), cause };
        let unreadable = |error: serde_json::Error| damaged(error.to_string());
        let text = text.trim_start_matches('\u{feff}');
        let version = serde_json::from_str::<Versioned>(text).map_err(unreadable)?.format_version;
        if version > FORMAT_VERSION {
            return Err(RunError::NewerFormat { path: path.to_owned(), version });
        }
        let manifest: Self = serde_json::from_str(text).map_err(unreadable)?;
        let players = manifest.identity.players.len();
        if players > MAX_PLAYERS || Schedule::new(manifest.format(), players).is_none() {
            return Err(damaged(format!("no {} has {players} players", manifest.format().name())));
        }
        Ok(manifest)
    }

    /// Writes the manifest of a games file, whole or not at all. The caller holds that file's lock.
    pub(crate) fn write_beside(&self, games: &Path) -> Result<(), RunError> {
        let path = RunFiles::of(games).manifest;
        let write = || {
            let text = serde_json::to_string_pretty(self)? + "\n";
            store::write_whole(&path, text.as_bytes())
        };
        write().map_err(RunError::writing(&path))
    }

    /// Who meets whom.
    pub fn format(&self) -> Format {
        self.identity.format
    }

    /// The game that is played.
    pub fn variant(&self) -> Variant {
        self.identity.variant
    }

    /// The players' labels, in the order given.
    pub fn labels(&self) -> impl ExactSizeIterator<Item = &str> {
        self.identity.players.iter().map(|player| player.label.as_str())
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.identity.seed
    }

    /// The openings, in words.
    pub fn openings(&self) -> &str {
        &self.openings
    }

    /// The test that ends the run, if any.
    pub fn sprt(&self) -> Option<Sprt> {
        self.identity.sprt
    }

    /// Whether the same settings give the same games: false when a clock has a say, or an
    /// engine has randomness of its own.
    pub fn is_repeatable(&self) -> bool {
        self.repeatable
    }

    /// Whether a clock has a say.
    pub fn is_timed(&self) -> bool {
        self.players().any(|player| player.limits.is_timed())
    }

    /// The players, in the order given.
    pub fn players(&self) -> impl Iterator<Item = &PlayerIdentity> {
        self.identity.players.iter().map(|player| &player.identity)
    }

    /// The player at this place, from 0.
    pub fn player(&self, place: usize) -> &PlayerIdentity {
        &self.identity.players[place].identity
    }

    /// The games that the file is to hold, unless a test ends it sooner.
    pub fn planned_games(&self) -> u64 {
        self.planned_pairs().saturating_mul(self.format().games_per_pair())
    }

    /// Whether all games begin at one position and differ by the players' randomness, so that each
    /// pair, or each game of self-play, is an independent sample.
    pub fn is_from_one_start(&self) -> bool {
        self.one_start
    }

    /// Whether the games begin as the rules have them begin.
    pub fn is_from_real_start(&self) -> bool {
        self.identity.openings == Openings::REAL_START
    }

    /// The share of the run that the file holds, if not all of it.
    pub fn shard(&self) -> Option<Shard> {
        self.shard
    }

    /// The limits that the player with this label had.
    pub fn limits(&self, label: &str) -> MoveLimits {
        let mut limits = self.place_of(label).map(|it| self.player(it).limits).unwrap_or_default();
        limits.time_control =
            limits.time_control.map(|it| it.with_first_increment(self.identity.first_increment));
        limits
    }

    /// The commit that the player with this label was built from.
    pub fn revision(&self, label: &str) -> Option<&Revision> {
        self.revisions.get(label)
    }

    pub(crate) fn place_of(&self, label: &str) -> Option<usize> {
        self.labels().position(|own| own == label)
    }

    pub(crate) fn signature(&self, label: &str) -> Option<&String> {
        self.engines.get(label)?.signature.as_ref()
    }

    /// Compares the player at `place` with the one at `other_place` of another run.
    pub(crate) fn likeness(&self, place: usize, other: &Self, other_place: usize) -> Likeness {
        let (label, other_label) = (self.label(place), other.label(other_place));
        let signatures = self.signature(label).zip(other.signature(other_label));
        let probes = [self.engines.get(label), other.engines.get(other_label)];
        if self.player(place) != other.player(other_place)
            || self.limits(label) != other.limits(other_label)
            || signatures.is_some_and(|(own, others)| own != others)
        {
            return Likeness::Different;
        }
        let is_scripted = probes.iter().flatten().any(|probe| probe.scripted);
        if is_scripted { Likeness::Unproven } else { Likeness::Same }
    }

    /// Each setting in which `other` differs, as `name: ours <here>, theirs <there>`.
    pub(crate) fn differences(&self, here: &str, other: &Self, there: &str) -> Vec<String> {
        let [mut own, mut others] = [self, other].map(|run| run.identity.settings());
        for (label, number) in self.labels().zip(1..) {
            if let Some((first, second)) = self.signature(label).zip(other.signature(label)) {
                own.insert(format!("player {number} signature"), first.clone());
                others.insert(format!("player {number} signature"), second.clone());
            }
        }
        store::differences([(&own, here), (&others, there)])
    }

    /// Adds the signatures and the repeatability that another shard or session has found.
    pub(crate) fn learn_from(&mut self, other: &Self) {
        self.repeatable &= other.repeatable;
        for (label, probe) in &other.engines {
            let own = self.engines.entry(label.clone()).or_insert_with(|| probe.clone());
            own.signature = own.signature.take().or_else(|| probe.signature.clone());
        }
    }

    /// The round of the whole schedule that the pair with this number belongs to.
    pub(crate) fn round_of(&self, pair: u64) -> u64 {
        self.first_round()
            .saturating_add(pair.saturating_sub(1) / self.format().pairings(self.labels().len()))
    }

    /// The index from which the players of a game draw their randomness.
    pub(crate) fn rng_index(&self, round: u64, game: Fixture) -> u64 {
        let inherited = self.inherits.iter().flat_map(|it| &it.tournaments).find_map(|players| {
            let [white, black] = game.players.map(|it| players.iter().position(|&own| own == it));
            Schedule::new(self.format(), players.len())?.fixture(round, [white?, black?])
        });
        let games_per_round =
            self.format().pairings(self.labels().len()) * self.format().games_per_pair();
        let first = self.first_round().wrapping_mul(games_per_round);
        inherited.map_or(first.wrapping_add(game.index), |it| it.index)
    }

    pub(crate) fn first_round(&self) -> u64 {
        self.identity.first_round
    }

    /// The label of the player at this place.
    pub fn label(&self, player: usize) -> &str {
        &self.identity.players[player].label
    }

    pub(crate) fn schedule(&self) -> Schedule {
        let schedule = Schedule::new(self.format(), self.identity.players.len());
        schedule.expect("a manifest's players are checked against its format when it is made")
    }

    pub(crate) fn share(&self) -> Shard {
        self.shard.unwrap_or(Shard::WHOLE)
    }

    /// The pairs that the file is to hold.
    pub(crate) fn planned_pairs(&self) -> u64 {
        self.share().share_of(self.schedule().pairs(self.rounds))
    }

    /// Whether this whole run and `other` differ in no more than who meets whom, and a test.
    pub(crate) fn has_same_conditions(&self, other: &Self) -> bool {
        let RunIdentity { format, players, sprt, .. } = other.identity.clone();
        self.shard.is_none()
            && RunIdentity { format, players, sprt, ..self.identity.clone() } == other.identity
    }

    /// Whether `larger` has the same conditions, all of its players, and more.
    pub(crate) fn is_enlarged_by(&self, larger: &Self) -> bool {
        let (own, all) = (&self.identity.players, &larger.identity.players);
        self.has_same_conditions(larger)
            && own.len() < all.len()
            && own.iter().all(|it| all.contains(it))
    }

    /// The manifest of another share of the same run, or of the whole.
    pub(crate) fn for_shard(&self, shard: Option<Shard>) -> Self {
        Self { shard: shard.filter(|&shard| shard != Shard::WHOLE), ..self.clone() }
    }

    /// The `Event` tag of its games, which differs between any two runs or shards.
    pub(crate) fn event(&self) -> String {
        format!("kingrace {}", self.default_path().file_stem().unwrap_or_default().display())
    }

    /// A name under `runs/` that differs whenever the identity does.
    pub fn default_path(&self) -> PathBuf {
        let labels: Vec<String> = self.labels().map(file_name_part).collect();
        let subject = match self.format() {
            Format::Match => labels.join("-vs-"),
            Format::SelfPlay => format!("advantage-{}", labels[0]),
            Format::Gauntlet => format!("gauntlet-{}", labels[0]),
            Format::RoundRobin => format!("tournament-of-{}", labels.len()),
        };
        let digest = crate::digest::short(serde_json::json!(self.identity.settings()).to_string());
        let shard = self.shard.map(|shard| format!("-{}of{}", shard.number(), shard.count()));
        let shard = shard.unwrap_or_default();
        let variant = file_name_part(&self.variant().to_string());
        Path::new("runs").join(format!("{variant}-{subject}-{}{shard}.csv", &digest[..8]))
    }
}

fn first_version() -> u64 {
    1
}

fn is_zero(number: &u64) -> bool {
    *number == 0
}

fn file_name_part(label: &str) -> String {
    let words = label.split(|character: char| !character.is_ascii_alphanumeric());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    words.join("-").to_lowercase().chars().take(32).collect()
}

impl RunIdentity {
    fn settings(&self) -> BTreeMap<String, String> {
        let mut settings = self.rules.clone();
        let mut set = |name: &str, value: String| settings.insert(name.to_owned(), value);
        set("format", self.format.name().to_owned());
        set("variant", self.variant.to_string());
        set("seed", self.seed.to_string());
        set("openings", self.openings.clone());
        if self.first_round > 0 {
            set("first round", self.first_round.to_string());
        }
        if self.first_increment {
            set("first-increment", true.to_string());
        }
        if let Some(sprt) = self.sprt {
            set("sprt", sprt.to_string());
        }
        for (player, number) in self.players.iter().zip(1..) {
            set(&format!("player {number} label"), player.label.clone());
            for (key, value) in BTreeMap::from(player.identity.clone()) {
                set(&format!("player {number} {key}"), value);
            }
        }
        settings
    }
}
