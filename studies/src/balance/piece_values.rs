//! What each piece is worth: a logistic regression of the result on the differences in piece counts.

use std::collections::BTreeMap;

use kingrace_arena::stats::{Estimate, Logistic, Points};

/// A piece has a value only if the side with more of it scored in this many games, and dropped
/// points in as many. A piece that all but always wins is worth more than the games can tell.
pub const FEWEST_GAMES: usize = 5;

/// The worth of each kind of piece.
#[derive(Debug)]
pub struct PieceValues {
    /// The piece that is worth 1, or −1 where having it is a burden.
    pub unit: Option<char>,
    pub pieces: Vec<PieceValue>,
}

#[derive(Debug)]
pub struct PieceValue {
    /// In lower case.
    pub letter: char,
    pub value: Option<Estimate>,
    /// The games in which a side was ahead by it, in a quiet position.
    pub games: usize,
}

/// The quiet positions of one finished game, while at least half of its pieces are left.
pub(super) struct Material {
    /// White's.
    pub(super) half_points: u32,
    /// The positions by whether White is to move, and by the lead: White's pieces of each kind less
    /// Black's, counted from the start's.
    pub(super) positions: BTreeMap<(bool, Vec<i32>), u32>,
}

impl PieceValues {
    /// The leads of the `games` are in the order of the `letters`, among which `pawn` may be.
    pub(super) fn of(games: &[Material], letters: &[char], pawn: Option<char>) -> Self {
        let left_out = unmeasurable(games, letters.len());
        let fit = Logistic::fit(games.iter().map(|game| game.rows(&left_out)));
        let unit = fit.as_ref().and_then(|fit| unit(fit, letters, pawn));
        let piece = |(kind, &letter): (usize, &char)| PieceValue {
            letter,
            value: fit.as_ref().zip(unit).and_then(|(fit, unit)| fit.ratio(kind, unit)),
            games: games.iter().filter(|it| it.leads(&[]).any(|lead| lead[kind] != 0)).count(),
        };
        let pieces = letters.iter().enumerate().map(piece).collect();
        Self { unit: unit.map(|kind| letters[kind]), pieces }
    }
}

impl Material {
    /// The leads of the positions in which no kind that is `left_out` is uneven. Were the others
    /// kept, what such a piece does would be credited to the pieces that it was traded for.
    fn leads<'a>(&'a self, left_out: &'a [usize]) -> impl Iterator<Item = &'a Vec<i32>> {
        self.positions.keys().map(|(_, lead)| lead).filter(|lead| is_even(lead, left_out))
    }

    /// After the pieces come two more features, for White's edge when either side is to move.
    fn rows<'a>(&'a self, left_out: &'a [usize]) -> impl Iterator<Item = (Vec<i32>, Points)> {
        let kept = self.positions.iter().filter(|((_, lead), _)| is_even(lead, left_out));
        kept.map(|((is_whites, lead), &count)| {
            let features = [lead, &[*is_whites, !is_whites].map(i32::from)[..]].concat();
            (features, Points { half_points: count * self.half_points, games: count })
        })
    }
}

fn is_even(lead: &[i32], kinds: &[usize]) -> bool {
    kinds.iter().all(|&kind| lead[kind] == 0)
}

/// The kinds that fall short of [`FEWEST_GAMES`]. Leaving one's positions out can take another there.
fn unmeasurable(games: &[Material], kinds: usize) -> Vec<usize> {
    let mut left_out = Vec::new();
    loop {
        // Whether enough games went otherwise than a piece of this `sign` of value would have it.
        let is_defied = |kind: usize, sign: i32| {
            let defies = |game: &&Material| {
                let result = game.half_points as i32 - 1;
                game.leads(&left_out).any(|it| it[kind] != 0 && sign * it[kind] * result <= 0)
            };
            games.iter().filter(defies).nth(FEWEST_GAMES - 1).is_some()
        };
        let mut rest = (0..kinds).filter(|kind| !left_out.contains(kind));
        match rest.find(|&kind| !is_defied(kind, 1) || !is_defied(kind, -1)) {
            Some(kind) => left_out.push(kind),
            None => return left_out,
        }
    }
}

/// The pawn, or else the piece that matters least, among those whose worth is told from 0. It must
/// be three standard errors from 0: a unit that only just passes at two has mostly been lucky, and
/// would make every other piece look too small.
fn unit(fit: &Logistic, letters: &[char], pawn: Option<char>) -> Option<usize> {
    let clear = (0..letters.len()).filter_map(|kind| {
        let worth = fit.coefficient(kind).filter(|it| it.value.abs() > 1.5 * it.half_width())?;
        Some((kind, if Some(letters[kind]) == pawn { 0.0 } else { worth.value.abs() }))
    });
    clear.min_by(|one, other| one.1.total_cmp(&other.1)).map(|(kind, _)| kind)
}

#[cfg(test)]
mod tests {
    use kingrace_engine::Stream;

    use super::*;

    const LETTERS: [char; 4] = ['p', 'n', 'q', 'k'];

    fn sigmoid(log_odds: f64) -> f64 {
        1.0 / (1.0 + (-log_odds).exp())
    }

    /// A game in which White's expected score is, at every position, the sigmoid of 0.2 plus the
    /// lead times `worths`. Each capture is evidence of the result, and moves the odds by Bayes's
    /// rule. A lead lasts for up to 30 plies, a large one ends the game, and all share one result.
    fn game(worths: [f64; 3], stream: &mut Stream) -> Material {
        let (mut lead, mut log_odds, mut positions) = (vec![0; 4], 0.2_f64, BTreeMap::new());
        for _ in 0..6 {
            let key = (stream.below(2) == 0, lead.clone());
            *positions.entry(key).or_default() += 1 + stream.below(30) as u32;
            if log_odds.abs() > 4.0 {
                break;
            }
            let kind = [0, 0, 0, 0, 0, 0, 1, 1, 1, 2][stream.below(10) as usize];
            let (score, worth) = (sigmoid(log_odds), worths[kind]);
            let white_takes = score * sigmoid(worth) + (1.0 - score) * sigmoid(-worth);
            let step = if stream.unit() < white_takes { 1 } else { -1 };
            lead[kind] += step;
            log_odds += f64::from(step) * worth;
        }
        let (score, lot) = (sigmoid(log_odds), stream.unit());
        let half_of_draws = score.min(1.0 - score) / 2.0;
        let half_points = [-1.0, 1.0].iter().filter(|&it| lot < score + it * half_of_draws).count();
        Material { half_points: half_points as u32, positions }
    }

    fn study(worths: [f64; 3], games: u64, seed: u64) -> PieceValues {
        let mut stream = Stream::new(seed, "piece values", games);
        let games = Vec::from_iter((0..games).map(|_| game(worths, &mut stream)));
        PieceValues::of(&games, &LETTERS, Some('p'))
    }

    #[test]
    fn the_intervals_cover_known_values() {
        for (worths, games) in
            [([0.6, 1.8, 3.0], 600), ([0.8, 2.0, 4.0], 400), ([-0.8, -1.2, 1.6], 250)]
        {
            let (mut covered, mut given) = (0, 0);
            for seed in 0..250 {
                let PieceValues { unit, pieces } = study(worths, games, seed);
                assert!(pieces[3].value.is_none() && pieces[3].games == 0);
                let unit = LETTERS.iter().position(|&it| Some(it) == unit).unwrap();
                for kind in (0..3).filter(|&kind| kind != unit) {
                    let Some(value) = pieces[kind].value else { continue };
                    given += 1;
                    covered += u32::from(value.contains(worths[kind] / worths[unit].abs()));
                }
            }
            println!("{worths:?}, {games} games: {covered} of {given} intervals cover");
            assert!(given > 250 && 100 * covered >= 93 * given);
        }
    }

    #[test]
    fn a_worthless_pawn_is_no_unit_and_a_piece_that_always_wins_has_no_value() {
        let PieceValues { unit, pieces } = study([0.0, -1.0, 40.0], 2000, 1);
        assert_eq!(unit, Some('n'));
        assert!(pieces[0].value.unwrap().value.abs() < 0.2, "{pieces:?}");
        assert_eq!(pieces[1].value, Some(Estimate { value: -1.0, low: -1.0, high: -1.0 }));
        assert!(pieces[2].value.is_none() && pieces[2].games > 0);
    }
}
