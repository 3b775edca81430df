//! The opening tree of one player's games from one start.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use kingrace_arena::games::GameRecord;
use kingrace_arena::stats::{Entropy, Estimate, Sample};
use kingrace_rules::{Color, Game, Move};

const PLIES: usize = 4;
/// Longer lines are so many that most games have one of their own, which says nothing of variety.
pub const ENTROPY_PLIES: usize = 2;
/// Past the first ply, a line is listed if it has one game in this many, and at least this few.
const RAREST: u64 = 100;
const FEWEST_GAMES: u64 = 5;

/// The lines, each before its continuations, and the commonest first.
#[derive(Debug, Default)]
pub struct Tree {
    pub branches: Vec<Branch>,
    /// The first moves that the games cannot tell from the best, the commonest first.
    pub contenders: Vec<FirstMove>,
    /// How many different first moves were played.
    pub first_moves: usize,
    /// The variety of the first [`ENTROPY_PLIES`].
    pub entropy: Option<Entropy>,
}

impl Tree {
    /// The first move that is shown to score more than each other one.
    pub fn best_first_move(&self) -> Option<&FirstMove> {
        self.contenders.first().filter(|_| self.contenders.len() == 1 && self.first_moves > 1)
    }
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

#[derive(Clone, Debug)]
pub struct FirstMove {
    pub chosen: Move,
    pub text: String,
    pub games: u64,
    /// White's. The interval holds together with those of all other first moves, so it also holds
    /// for one that is picked for its score.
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
    /// The games by their first [`ENTROPY_PLIES`], or by all of their plies if those are fewer.
    openings: BTreeMap<Vec<Move>, u64>,
}

impl TreeCount {
    pub(super) fn add(&mut self, record: &GameRecord) {
        self.count(record.moves(), record.result.half_points(Color::White));
    }

    fn count(&mut self, moves: &[Move], half_points: Option<u32>) {
        let result = half_points.unwrap_or(3) as usize;
        for plies in 0..=moves.len().min(PLIES) {
            self.lines.entry(moves[..plies].to_vec()).or_default().0[result] += 1;
        }
        *self.openings.entry(moves[..moves.len().min(ENTROPY_PLIES)].to_vec()).or_default() += 1;
    }

    pub(super) fn finish(self, start: &Game) -> Tree {
        let mut branches = Vec::new();
        self.list(start, "", &mut branches);
        let firsts: Vec<_> = branches.iter().filter(|line| line.moves.len() == 1).collect();
        let (contenders, first_moves) =
            (self.contenders(&firsts, start.side_to_move()), firsts.len());
        let entropy = Entropy::of(&Vec::from_iter(self.openings.into_values()));
        Tree { branches, contenders, first_moves, entropy }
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
            let (last, results) = (moves[moves.len() - 1], self.lines[&moves]);
            let mut end = game.clone();
            end.play(last).expect("the move is legal");
            let (text, games) = (with_move(text, game, last), results.games());
            let share = games as f64 / self.games(game.moves()) as f64;
            let score = results.sample().score();
            let branch =
                Branch { moves, text: text.clone(), end: end.clone(), games, share, score };
            branches.push(branch);
            self.list(&end, &text, branches);
        }
    }

    /// The first moves that no other is shown to beat. A lone one is best only if it beats all
    /// others itself, and those that it does not beat stay with it.
    fn contenders(&self, firsts: &[&Branch], mover: Color) -> Vec<FirstMove> {
        let first_move = |line: &&Branch| FirstMove {
            chosen: line.moves[0],
            text: line.text.clone(),
            games: line.games,
            score: self.lines[&line.moves].sample().score_among(firsts.len()),
        };
        let all: Vec<FirstMove> = firsts.iter().map(first_move).collect();
        let beats = |one: &FirstMove, other: &FirstMove| {
            let lead = one.score.zip(other.score).map(|(one, other)| one.minus(other));
            lead.is_some_and(|it| if mover == Color::White { it.low > 0.0 } else { it.high < 0.0 })
        };
        let unbeaten: Vec<_> =
            all.iter().filter(|it| !all.iter().any(|by| beats(by, it))).collect();
        match unbeaten[..] {
            [lone] => all.iter().filter(|it| !beats(lone, it)).cloned().collect(),
            _ => unbeaten.into_iter().cloned().collect(),
        }
    }
}

/// A line's text, and then a legal move of the position that it has led to.
pub(super) fn with_move(text: &str, game: &Game, mv: Move) -> String {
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
    use kingrace_engine::Stream;
    use kingrace_rules::Variant;

    use super::*;

    /// The trees of 200 studies in which the first moves give White these scores. Each move is
    /// played half as often as the one before it, or all equally often.
    fn trees(start: &Game, scores: &[f64], games: u64, is_even: bool) -> Vec<Tree> {
        let (moves, choices) = (start.legal_moves(), scores.len() as u64);
        let tree = |seed| {
            let (mut stream, mut count) = (Stream::new(seed, "tree", games), TreeCount::default());
            for _ in 0..games {
                let place = match is_even {
                    true => stream.below(choices),
                    false => u64::from(stream.next_u64().trailing_zeros()).min(choices - 1),
                } as usize;
                count.count(
                    &[moves[place]],
                    Some(if stream.unit() < scores[place] { 2 } else { 0 }),
                );
            }
            count.finish(start)
        };
        (0..200).map(tree).collect()
    }

    #[test]
    fn among_equal_best_moves_one_is_seldom_named() {
        let start = Game::new(Variant::RacingKings);
        for (scores, games, is_even) in [
            (&[0.5, 0.5][..], 2500, true),
            (&[0.6, 0.6, 0.3, 0.3], 40, false),
            (&[0.6, 0.6, 0.6, 0.6, 0.2], 200, true),
        ] {
            let trees = trees(&start, scores, games, is_even);
            let named = trees.iter().filter_map(Tree::best_first_move).count();
            println!("{scores:?}, {games} games: a best move in {named} of 200");
            assert!(named <= 10);
        }
    }

    #[test]
    fn a_clear_lead_is_named_for_whichever_side_moves() {
        let black =
            Game::from_fen(Variant::RacingKings, "8/8/8/8/8/7K/krbnNBR1/qrbnNBRQ b - - 1 1");
        for (start, scores) in
            [(Game::new(Variant::RacingKings), [0.2, 0.8]), (black.unwrap(), [0.8, 0.2])]
        {
            let is_right = |best: &&FirstMove| best.chosen == start.legal_moves()[1];
            let trees = trees(&start, &scores, 100, true);
            assert!(trees.iter().filter_map(Tree::best_first_move).filter(is_right).count() >= 195);
        }
    }
}
