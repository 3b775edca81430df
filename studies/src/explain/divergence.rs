//! Where two versions of an engine first chose differently.
//!
//! The games of a pair go alike until that happens. Up to there, each engine has searched the same
//! positions in the same order as the other did in the other game, so nothing but they can differ.

use kingrace_arena::count::RunFacts;
use kingrace_arena::games::GameRecord;
use kingrace_arena::{MoveLimits, PlayerIdentity};
use kingrace_rules::{Color, Game, Move, Variant};
use serde::{Serialize, Serializer};
use serde_json::json;

/// What the pairs of two engines show, if neither has a clock or randomness.
#[derive(Debug, Default)]
pub struct Divergence {
    pub pairs: u64,
    /// Those whose two games differ.
    pub differing_pairs: u64,
    /// The positions in which both chose the same move.
    pub agreed_positions: u64,
    pub first: Option<Difference>,
    /// The first game of a pair, until the second comes.
    waiting: Option<GameRecord>,
}

/// One position, and what each player chose in it.
#[derive(Debug)]
pub struct Difference {
    /// The game up to the position.
    pub game: Game,
    pub choices: [Choice; 2],
}

#[derive(Debug)]
pub struct Choice {
    pub player: String,
    /// The number of the game in which it had the move.
    pub game: u64,
    pub chosen: Move,
    /// The commands that bring it to that choice. Its earlier searches fill its hash table as they did.
    pub uci: Vec<String>,
}

impl Divergence {
    pub(super) fn add(&mut self, record: &GameRecord, facts: &RunFacts) {
        let is_plain =
            |label| facts.identities.get(label).is_some_and(PlayerIdentity::is_plain_engine);
        let repeats = !facts.clock_limited && !facts.has_own_randomness;
        if !(repeats && is_plain(&record.white) && is_plain(&record.black)) {
            return;
        }
        let is_partner = |first: &GameRecord| {
            (first.pair, &first.start_fen, &first.white, &first.black)
                == (record.pair, &record.start_fen, &record.black, &record.white)
        };
        let Some(first) = self.waiting.take().filter(is_partner) else {
            self.waiting = Some(record.clone());
            return;
        };
        let mut moves = first.moves().iter().zip(record.moves());
        let (shared, ply) = (moves.len(), moves.position(|(one, other)| one != other));
        self.pairs += 1;
        self.differing_pairs += u64::from(ply.is_some());
        self.agreed_positions += ply.unwrap_or(shared) as u64;
        if self.first.is_none() {
            self.first = ply.and_then(|ply| Difference::at(ply, [&first, record], facts));
        }
    }
}

impl Difference {
    fn at(ply: usize, pair: [&GameRecord; 2], facts: &RunFacts) -> Option<Self> {
        let mut game = pair[0].start().ok()?;
        pair[0].moves()[..ply].iter().try_for_each(|&mv| game.play(mv)).ok()?;
        let mut choices = pair.map(|record| {
            let is_white = game.side_to_move() == Color::White;
            let player = if is_white { &record.white } else { &record.black }.clone();
            let uci = commands(&game, &facts.identities[&player]);
            Choice { player, game: record.game.unwrap_or(0), chosen: record.moves()[ply], uci }
        });
        choices.sort_by_key(|choice| facts.players.first() != Some(&choice.player));
        Some(Self { game, choices })
    }
}

fn commands(game: &Game, player: &PlayerIdentity) -> Vec<String> {
    let set = |(name, value): (&str, &str)| format!("setoption name {name} value {value}");
    let variant = game.variant();
    let mut lines = vec!["uci".to_owned()];
    match variant {
        Variant::Chess => {}
        Variant::Chess960 => lines.push(set(("UCI_Chess960", "true"))),
        _ => lines.push(set(("UCI_Variant", &variant.usual().to_string()))),
    }
    let switches = variant.switches();
    lines.extend((!switches.is_empty()).then(|| set(("Rule Switches", &switches))));
    lines.extend(player.options().map(set).chain(["ucinewgame".to_owned()]));
    let MoveLimits { depth, nodes, .. } = player.limits;
    let go = [depth.map(|it| format!(" depth {it}")), nodes.map(|it| format!(" nodes {it}"))];
    let go = format!("go{}", String::from_iter(go.into_iter().flatten()));
    let moves = game.moves();
    for plies in (moves.len() % 2..=moves.len()).step_by(2) {
        let played = String::from_iter(moves[..plies].iter().map(|mv| format!(" {mv}")));
        let word = if plies > 0 { " moves" } else { "" };
        lines.extend([format!("position fen {}{word}{played}", game.start_fen()), go.clone()]);
    }
    lines
}

impl Serialize for Divergence {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let choice = |it: &Choice| json!({ "player": it.player, "game": it.game, "move": it.chosen.to_string(), "uci": it.uci });
        let first = self.first.as_ref().map(|Difference { game, choices }| {
            json!({ "ply": game.moves().len(), "fen": game.fen(), "choices": choices.each_ref().map(choice) })
        });
        json!({
            "pairs": self.pairs,
            "differing_pairs": self.differing_pairs,
            "agreed_positions": self.agreed_positions,
            "first": first,
        })
        .serialize(serializer)
    }
}
