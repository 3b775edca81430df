//! The opening tree of one player's games from one start.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use kingrace_arena::games::GameRecord;
use kingrace_arena::stats::{Estimate, Sample};
use kingrace_engine::{Color, Game, Move};

const PLIES: usize = 4;
/// Past the first ply, a line is listed if it has one game in this many, and at least this few.
const RAREST: u64 = 100;
const FEWEST_GAMES: u64 = 5;

/// The lines, each before its continuations, and the commonest first.
#[derive(Debug)]
pub struct Tree {
    pub branches: Vec<Branch>,
    pub best_first_move: Option<HeldOut>,
}

#[derive(Debug)]
pub struct Branch {
    pub moves: Vec<Move>,
    /// The moves in SAN, with their numbers.
    pub text: String,
    /// The position after them.
    pub end: Game,
    pub games: u64,
    /// Of the games that reached the position before its last move.
    pub share: f64,
    /// White's.
    pub score: Option<Estimate>,
}

/// The first move that did best for the mover in half of the games, with White's score after it in
/// the other half. The best of many scores is too good, and this one is not.
#[derive(Debug)]
pub struct HeldOut {
    pub chosen: Move,
    pub text: String,
    pub games: u64,
    pub score: Option<Estimate>,
}

/// Black's wins, draws, White's wins and unfinished games.
#[derive(Clone, Copy, Default)]
struct Results([u64; 4]);

impl Results {
    fn games(self) -> u64 {
        self.0.iter().sum()
    }

    fn sample(self) -> Sample {
        Sample::from_games(self.0[2], self.0[1], self.0[0])
    }
}

#[derive(Default)]
pub(super) struct TreeCount {
    lines: BTreeMap<Vec<Move>, Results>,
    /// By the first move, in the even and the odd games.
    halves: [BTreeMap<Move, Results>; 2],
}

impl TreeCount {
    pub(super) fn add(&mut self, record: &GameRecord) {
        self.count(record.game, &record.moves, record.ending.result().half_points(Color::White));
    }

    fn count(&mut self, game: u64, moves: &[Move], half_points: Option<u32>) {
        let result = half_points.unwrap_or(3) as usize;
        for plies in 0..=moves.len().min(PLIES) {
            self.lines.entry(moves[..plies].to_vec()).or_default().0[result] += 1;
        }
        if let Some(&first) = moves.first() {
            self.halves[game as usize % 2].entry(first).or_default().0[result] += 1;
        }
    }

    pub(super) fn finish(self, start: &Game) -> Tree {
        let mut branches = Vec::new();
        self.list(start, "", &mut branches);
        Tree { branches, best_first_move: self.held_out(start) }
    }

    fn games(&self, line: &[Move]) -> u64 {
        self.lines.get(line).map_or(0, |results| results.games())
    }

    fn list(&self, game: &Game, text: &str, branches: &mut Vec<Branch>) {
        let fewest = if text.is_empty() { 1 } else { FEWEST_GAMES.max(self.games(&[]) / RAREST) };
        let mut lines: Vec<_> =
            game.legal_moves().iter().map(|&mv| [game.moves(), &[mv]].concat()).collect();
        lines.retain(|line| self.games(line) >= fewest);
        lines.sort_by_key(|line| Reverse(self.games(line)));
        for moves in lines {
            let (mut end, last, results) =
                (game.clone(), moves[moves.len() - 1], self.lines[&moves]);
            end.play(last).expect("the move is legal");
            let (text, games) = (with_move(text, game, last), results.games());
            let (share, score) =
                (games as f64 / self.games(game.moves()) as f64, results.sample().score());
            branches.push(Branch {
                moves,
                text: text.clone(),
                end: end.clone(),
                games,
                share,
                score,
            });
            self.list(&end, &text, branches);
        }
    }

    fn held_out(&self, start: &Game) -> Option<HeldOut> {
        // The cautious end of the interval, so that one lucky game chooses nothing.
        let assured = |results: &Results| match (results.sample().score(), start.side_to_move()) {
            (None, _) => 0.0,
            (Some(score), Color::White) => score.low,
            (Some(score), Color::Black) => 1.0 - score.high,
        };
        let candidates = self.halves[0].iter().map(|(&mv, results)| (mv, assured(results)));
        let (chosen, _) = candidates.max_by(|a, b| a.1.total_cmp(&b.1))?;
        let results = self.halves[1].get(&chosen)?;
        let (games, score) = (results.games(), results.sample().score());
        Some(HeldOut { chosen, text: with_move("", start, chosen), games, score })
    }
}

/// A line's text, and then a legal move of the position that it has led to.
fn with_move(text: &str, game: &Game, mv: Move) -> String {
    let (number, san) = (game.fullmove_number(), game.san(mv).expect("the move is legal"));
    match (game.side_to_move(), text) {
        (Color::White, "") => format!("{number}. {san}"),
        (Color::White, _) => format!("{text} {number}. {san}"),
        (Color::Black, "") => format!("{number}... {san}"),
        (Color::Black, _) => format!("{text} {san}"),
    }
}

#[cfg(test)]
mod tests {
    use kingrace_engine::{Stream, Variant};

    use super::*;

    /// Every first move is worth 50%, so whichever looks best does so by luck.
    #[test]
    fn the_held_out_score_is_fair_where_the_best_in_the_table_is_not() {
        let start = Game::new(Variant::RacingKings);
        let (moves, mut covered, mut tops, mut held_out) = (start.legal_moves(), 0, 0.0, 0.0);
        for trial in 0..200 {
            let (mut stream, mut count) = (Stream::new(1, "tree", trial), TreeCount::default());
            for game in 0..400 {
                count.count(
                    game,
                    &[moves[stream.below(10) as usize]],
                    Some(2 * stream.below(2) as u32),
                );
            }
            let tree = count.finish(&start);
            let score = tree.best_first_move.unwrap().score.unwrap();
            covered += u32::from(score.contains(0.5));
            held_out += score.value / 200.0;
            tops +=
                tree.branches.iter().map(|it| it.score.unwrap().value).fold(0.0, f64::max) / 200.0;
        }
        println!("covered {covered} of 200; mean {held_out:.3} held out, and {tops:.3} at the top");
        assert!(covered >= 186 && (held_out - 0.5).abs() < 0.03 && tops > 0.6);
    }
}
