//! Which pieces and rules the players use.

use std::collections::{BTreeMap, BTreeSet};

use kingrace_arena::stats::{Estimate, wilson};
use kingrace_rules::{Color, DrawReason, Game, Move, MoveKind, Variant, WinReason};

/// A feature is hardly ever used if it is shown to be in fewer games than this.
pub const RARE: f64 = 0.05;

const CASTLING: Feature = Feature::Rule("castling");
const DROP: Feature = Feature::Rule("drop");

/// Something that a game can have or lack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Feature {
    /// A move or a drop of the piece with this letter, in lower case.
    Piece(char),
    /// A special kind of move.
    Rule(&'static str),
    /// A termination.
    Ending(&'static str),
}

/// How many games have a feature.
#[derive(Clone, Copy, Debug)]
pub struct Usage {
    pub feature: Feature,
    pub share: Option<Estimate>,
    /// The share in which such a move was ever legal. It tells a poor move from a rare chance.
    pub legal: Option<Estimate>,
}

impl Usage {
    pub fn is_rare(&self) -> bool {
        self.share.is_some_and(|share| share.high < RARE)
    }
}

/// The ways to win that a variant's rules name, which are worth listing though no game ends so.
pub(super) fn ways_to_win(variant: Variant) -> Vec<WinReason> {
    let Some(rules) = variant.as_defined().map(|it| it.rule_set()) else { return Vec::new() };
    let endings = &rules.endings;
    let stalemate =
        endings.stalemate.outcome(Color::White, WinReason::Stalemate, DrawReason::Stalemate);
    let ways = [
        (rules.king < rules.pieces.len(), WinReason::Checkmate),
        (stalemate.winner().is_some(), WinReason::Stalemate),
        (
            endings.extinction.is_some() && !endings.extinction_kinds.is_empty(),
            WinReason::Extinction,
        ),
        (rules.sides.iter().any(|side| side.flag_region != 0), WinReason::Goal),
        (endings.counts_checks, WinReason::Checks),
    ];
    ways.into_iter().filter_map(|(is_named, way)| is_named.then_some(way)).collect()
}

/// The features of one game.
#[derive(Default)]
pub(super) struct Seen {
    played: BTreeSet<Feature>,
    legal: BTreeSet<Feature>,
}

impl Seen {
    pub(super) fn add(&mut self, game: &Game, legal: &[Move], played: Move) {
        self.played.extend(features(game, played));
        self.legal.extend(legal.iter().flat_map(|&mv| features(game, mv)));
    }
}

fn features(game: &Game, mv: Move) -> impl Iterator<Item = Feature> {
    let piece = mv.dropped().or_else(|| game.letter_at(mv.from()));
    let rule = match game.move_kind(mv) {
        _ if mv.dropped().is_some() => Some(DROP),
        MoveKind::Castle { .. } => Some(CASTLING),
        MoveKind::EnPassant { .. } => Some(Feature::Rule("en-passant")),
        MoveKind::Escort { .. } => Some(Feature::Rule("escort")),
        MoveKind::Decoy => Some(Feature::Rule("decoy")),
        _ => (mv != Move::new(mv.from(), mv.to(), None)).then_some(Feature::Rule("promotion")),
    };
    piece.map(|letter| Feature::Piece(letter.to_ascii_lowercase())).into_iter().chain(rule)
}

#[derive(Default)]
pub(super) struct UsageCount {
    games: u64,
    /// The games in which each feature was played, and those in which it was legal.
    counts: BTreeMap<Feature, [u64; 2]>,
}

impl UsageCount {
    /// Lists what a start with these `pieces` promises, even if it never becomes legal.
    pub(super) fn expect(&mut self, start: &Game, pieces: impl Iterator<Item = char>) {
        let may_castle = start.fen().split(' ').nth(2).is_some_and(|rights| rights != "-");
        let drops = start.hand(start.side_to_move()).map(|_| DROP);
        for feature in pieces.map(Feature::Piece).chain(may_castle.then_some(CASTLING)).chain(drops)
        {
            self.counts.entry(feature).or_default();
        }
    }

    pub(super) fn add(&mut self, seen: &Seen) {
        self.games += 1;
        for feature in &seen.legal {
            let [played, legal] = self.counts.entry(*feature).or_default();
            *played += u64::from(seen.played.contains(feature));
            *legal += 1;
        }
    }

    pub(super) fn finish(self) -> Vec<Usage> {
        let usage = |(feature, counts): (Feature, [u64; 2])| {
            let [share, legal] = counts.map(|count| wilson(count, self.games));
            Usage { feature, share, legal }
        };
        self.counts.into_iter().map(usage).collect()
    }
}

#[cfg(test)]
mod tests {
    use kingrace_engine::Stream;

    use super::*;

    #[test]
    fn a_feature_of_one_game_in_twenty_is_seldom_called_rare() {
        let called_rare = |share: f64| {
            let is_rare = |&trial: &u64| {
                let mut stream = Stream::new(1, "rare", trial);
                let games = (0..500).filter(|_| stream.unit() < share).count() as u64;
                Usage { feature: DROP, share: wilson(games, 500), legal: None }.is_rare()
            };
            (0..400).filter(is_rare).count()
        };
        let [at_the_limit, far_below] = [RARE, 0.01].map(called_rare);
        println!("of 400: {at_the_limit} at the limit, and {far_below} at 1%");
        assert!(at_the_limit <= 20 && far_below >= 390);
    }
}
