//! The engine as other crates see it.

use kingrace_rules::board::mix;
use kingrace_rules::{Game, Move};

use super::deepening::Deepening;
use super::limits::{Limits, Watcher};
use super::table::Table;
use super::{Root, Searcher, Temperature};
use crate::evaluation::Evaluated;
use crate::network::Network;
use crate::score::Score;
use crate::stream::Stream;
use crate::variants::with_players;
use crate::weights::Weights;

const DEFAULT_HASH_BYTES: usize = 16 << 20;

/// All that decides how an [`Engine`] plays.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EngineSettings {
    pub(crate) weights: Weights,
    pub(crate) network: Option<Network>,
    pub(super) hash_bytes: usize,
    /// Only the UCI server sets more than one.
    pub(crate) threads: usize,
}

impl EngineSettings {
    /// The hand-written evaluation with these weights, and a hash table of 16 MiB.
    pub fn new(weights: Weights) -> Self {
        Self { weights, network: None, hash_bytes: DEFAULT_HASH_BYTES, threads: 1 }
    }

    /// Evaluates with a network, if one is given. Of the weights, only the margins then count.
    #[must_use]
    pub fn with_network(self, network: Option<Network>) -> Self {
        Self { network, ..self }
    }

    /// Sets the size of the hash table.
    #[must_use]
    pub fn with_hash_bytes(self, hash_bytes: usize) -> Self {
        Self { hash_bytes, ..self }
    }

    /// Sizes the hash table for searches under `limits`, since every game begins by clearing it.
    #[must_use]
    pub fn sized_for(self, limits: &Limits) -> Self {
        let by_depth = limits.depth.map(|depth| 64 * 3u64.pow(depth.min(20)));
        let nodes = limits.nodes.into_iter().chain(by_depth).min().unwrap_or(u64::MAX);
        let bytes = nodes.saturating_mul(4 * Table::ENTRY_BYTES as u64);
        self.with_hash_bytes(bytes.clamp(16 << 10, DEFAULT_HASH_BYTES as u64) as usize)
    }

    /// Text that changes whenever the engine's play does: with its code, weights, network or hash size.
    pub fn fingerprint(&self) -> String {
        let code = env!("KINGRACE_PLAYING_CODE").bytes().map(u64::from);
        let values = self.weights.values().iter().map(|&value| value as u64);
        let network = self.network.iter().map(Network::digest);
        let words = code.chain(values).chain(network).chain([self.hash_bytes as u64]);
        format!("{:016x}", words.fold(0, |hash, word| mix(hash ^ word)))
    }
}

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The move to play.
    pub best: Move,
    /// The score after it, for the side to move. From a depth that was cut short, it may be only
    /// a lower bound.
    pub score: Score,
    /// The last depth that was searched in full.
    pub depth: u32,
    /// The positions searched.
    pub nodes: u64,
    /// The expected play, beginning with `best`.
    pub line: Vec<Move>,
    /// 1 for the best line, and more for the further ones that UCI's `MultiPV` asks for.
    pub(crate) rank: usize,
    /// The plies of the longest line that was looked at.
    pub(crate) selective_depth: usize,
    /// The thousandths of the hash table that are in use, if that was asked for.
    pub(crate) table_fill: usize,
}

/// The built-in engine, for one variant. Under node and depth limits its moves depend only on its
/// settings and on the searches since [`new_game`](Self::new_game).
pub struct Engine(Box<dyn Searcher>);

impl Engine {
    /// An engine that is ready for a game.
    pub fn new(settings: EngineSettings) -> Self {
        Self(with_players!(settings.weights.variant(), P => match &settings.network {
            Some(network) => Deepening::<P, _>::boxed(&settings, || P::learned(network)),
            None => Deepening::<P, _>::boxed(&settings, || P::classical(&settings.weights)),
        }))
    }

    /// Forgets all earlier searches.
    pub fn new_game(&mut self) {
        self.0.new_game();
    }

    /// Searches the current position. There is no answer if the game is over, or is of another
    /// variant than the weights.
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        watcher: &mut dyn Watcher,
    ) -> Option<Analysis> {
        self.search_root(game, &Root::default(), limits, watcher)
    }

    /// The same, but the move is drawn from `stream` at a temperature, within the one search.
    pub fn sample(
        &mut self,
        game: &Game,
        limits: &Limits,
        (temperature, stream): (Temperature, &mut Stream),
        watcher: &mut dyn Watcher,
    ) -> Option<Analysis> {
        let moves = temperature.bonuses(&game.legal_moves(), stream);
        self.search_root(game, &Root { moves, ..Root::default() }, limits, watcher)
    }

    pub(crate) fn search_root(
        &mut self,
        game: &Game,
        root: &Root,
        limits: &Limits,
        watcher: &mut dyn Watcher,
    ) -> Option<Analysis> {
        self.0.search(game, root, limits, watcher)
    }
}
