//! What a search is asked of its root: which moves, with what bonus, and how many lines.

use kingrace_rules::Move;

use crate::score::{EVALUATION_LIMIT, Score, WON_AT_LAST, is_decisive};
use crate::stream::Stream;

/// By default: the one best of all moves.
#[derive(Clone, Debug, Default)]
pub(crate) struct Root {
    /// The only moves to try, each with what is added to its score. If empty, all are tried.
    pub(crate) moves: Vec<(Move, i32)>,
    /// How many lines are wanted after the best.
    pub(crate) further_lines: usize,
    /// Whether to look at how full the hash table is, which a very short search would feel.
    pub(crate) measures_table: bool,
}

impl Root {
    /// `None` for a move that is not to be tried.
    pub(super) fn bonus(&self, mv: Move) -> Option<i32> {
        let listed = self.moves.iter().find(|(listed, _)| *listed == mv);
        listed.map(|&(_, bonus)| bonus).or(self.moves.is_empty().then_some(0))
    }
}

/// A score with a bonus. No bonus changes a forced result, or makes one.
#[inline(always)]
pub(super) fn shifted(score: i32, bonus: i32) -> i32 {
    match bonus == 0 || is_decisive(score) {
        true => score,
        false => (score + bonus).clamp(1 - WON_AT_LAST, WON_AT_LAST - 1),
    }
}

/// Makes a player draw its move with a probability proportional to exp(score / temperature).
///
/// The move with the best sum of its score and a Gumbel draw has just that distribution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Temperature {
    /// A move that scores this many centipawns less is played e times less often.
    pub centipawns: u32,
}

impl Temperature {
    /// A bonus for each move, in their order.
    pub(super) fn bonuses(self, moves: &[Move], stream: &mut Stream) -> Vec<(Move, i32)> {
        let mut draw = || -libm::log(-libm::log(stream.unit())) * f64::from(self.centipawns);
        let whole = |bonus: f64| {
            (libm::round(bonus) as i32).clamp(-EVALUATION_LIMIT / 2, EVALUATION_LIMIT / 2)
        };
        moves.iter().map(|&mv| (mv, whole(draw()))).collect()
    }

    /// Draws one of some moves whose scores are known. A forced win is always taken, and a forced
    /// loss only if nothing else is left.
    pub fn draw(self, lines: &[(Move, Score)], stream: &mut Stream) -> Option<(Move, Score)> {
        let moves: Vec<Move> = lines.iter().map(|line| line.0).collect();
        let rank = |((_, score), (_, bonus)): &(&(Move, Score), (Move, i32))| match *score {
            Score::WinIn(plies) => (1, -i64::from(plies)),
            Score::Centipawns(centipawns) => (0, i64::from(centipawns) + i64::from(*bonus)),
            Score::LossIn(plies) => (-1, i64::from(plies)),
        };
        lines.iter().zip(self.bonuses(&moves, stream)).max_by_key(rank).map(|(line, _)| *line)
    }
}
