//! How the levels judge a race.

use kingrace_rules::board::bitboard::{
    RANK_8, facing, king_attacks, knights_attacks, pawn_attacks, ranks_above, steps_to,
};
use kingrace_rules::generation::Targets;
use kingrace_rules::{Color, Listed, Move, Outcome, Piece};

use super::Race;
use crate::variants::{Judged, Playable, Style};

/// How well a side stands, in centipawns: the sum of a part that is known, and of its king's road.
pub(crate) struct Standing {
    pub(crate) sure: i32,
    /// What the road is worth if it is straight.
    pub(crate) best_road: i32,
    road_worth: i32,
    king: u64,
    attacked: u64,
}

impl Standing {
    /// The king runs to rank 8. A road of `n` steps over unattacked squares is worth
    /// `road_worth / (n + 1)`.
    #[inline(always)]
    pub(crate) fn new(sure: i32, road_worth: i32, king: u64, attacked: u64) -> Self {
        let best_road = share(road_worth, 7 - (king.trailing_zeros() & 63) / 8);
        Self { sure, best_road, road_worth, king, attacked }
    }

    #[inline(always)]
    pub(crate) fn road(&self) -> i32 {
        match steps_to(self.king, RANK_8, self.attacked) {
            Some(steps) => share(self.road_worth, steps),
            None => 0,
        }
    }
}

/// `worth / (steps + 1)`, without the wait for a division. It is exact for a worth below 1,000.
#[inline(always)]
fn share(worth: i32, steps: u32) -> i32 {
    const RECIPROCALS: [i32; 64] = {
        let mut table = [0; 64];
        let mut steps = 0;
        while steps < table.len() {
            table[steps] = (1 << 16) / (steps as i32 + 1) + 1;
            steps += 1;
        }
        table
    };
    (worth * RECIPROCALS[steps as usize & 63]) >> 16
}

/// The part of [`Judged`] in which the two races differ.
pub(crate) trait RaceJudgement: Listed {
    /// The styles of levels 1 to 5.
    const LADDER: [Style; 5];
    /// The style by which books are balanced.
    const REFERENCE: Style;

    /// How well `color` stands in an undecided position, in which the other side attacks the
    /// squares `attacked`. More of those never make it stand better.
    fn standing(&self, color: Color, style: &Style, attacked: u64) -> Standing;

    /// The most that a quiet move adds to the mover's standing, but for what is attacked. There is
    /// none if such a move may end the game or win material.
    fn quiet_gain(&self) -> Option<i32>;

    /// What the player to move at the root would give for a capture or promotion by either side.
    fn impatience(&self) -> i32 {
        0
    }
}

impl<P: RaceJudgement> Judged for Race<P> {
    const LADDER: [Style; 5] = P::LADDER;
    const REFERENCE: Style = P::REFERENCE;

    #[cfg_attr(not(unoptimised), inline(always))]
    fn lead(&self, style: &Style, error: i32, window: [i32; 2]) -> i32 {
        let (board, us) = (self.board(), self.side());
        let ours = self.0.standing(us, style, board.attacked_by(!us));
        let theirs = self.0.standing(!us, style, board.attacked_by(us));
        let sure = ours.sure - theirs.sure + error;
        // The open roads take longest to find, and seldom decide.
        if sure + ours.best_road <= window[0] || sure - theirs.best_road >= window[1] {
            return sure;
        }
        sure + ours.road() - theirs.road()
    }

    /// At best the move blocks every slider, and attacks the whole board.
    #[inline(always)]
    fn quiet_ceiling(&self, style: &Style) -> Option<i32> {
        let (board, us) = (self.board(), self.side());
        let unblockable = king_attacks(board.king(!us))
            | knights_attacks(board.of(!us, Piece::Knight))
            | pawn_attacks(!us, board.of(!us, Piece::Pawn));
        let ours = self.0.standing(us, style, unblockable);
        let theirs = self.0.standing(!us, style, !0);
        Some(self.0.quiet_gain()? + ours.sure + ours.best_road - theirs.sure)
    }

    fn impatience(&self) -> i32 {
        self.0.impatience()
    }

    /// Its king is safe, and the other is not nearly home.
    #[inline(always)]
    fn is_calm(&self) -> bool {
        let (board, us) = (self.board(), self.side());
        let rival = facing(P::heading(!us), board.of(!us, Piece::King));
        rival & (RANK_8 | RANK_8 >> 8) == 0 && !board.king_attacked(us)
    }

    #[inline(always)]
    fn ended(&self) -> Option<Outcome> {
        self.0.decided().or_else(|| self.0.exhausted())
    }

    #[inline(always)]
    fn must_capture(&self) -> bool {
        false
    }

    /// The last steps are the king's moves forward to the last two ranks.
    #[inline(always)]
    fn candidates(&self, only_forcing: bool, visit: impl FnMut(usize, Move)) {
        let (board, heading) = (self.board(), P::heading(self.side()));
        let prey = board.pieces(!board.side());
        let ahead = ranks_above(board.king(board.side()).relative_to(heading));
        let forcing = Targets {
            king: prey | facing(heading, ahead & (RANK_8 | RANK_8 >> 8)),
            pieces: prey,
            pawns: prey | facing(heading, RANK_8),
        };
        self.visit(if only_forcing { forcing } else { Targets::ALL }, visit);
    }
}

#[cfg(test)]
mod tests {
    use kingrace_rules::{Drawless, RacingKings};

    use super::*;
    use crate::{Bot, Stream};
    use kingrace_rules::{Game, Variant};

    /// The least by which the ceiling lay above a quiet move's lead, in random games.
    fn least_room<P: RaceJudgement>(variant: Variant) -> i32 {
        let (mut stream, style) = (Stream::new(1, "ceiling", 0), &P::LADDER[4]);
        let (mut game, mut least) = (Game::new(variant), i32::MAX);
        for _ in 0..20_000 {
            game.play(Bot::Random.choose(&game, &mut stream).unwrap()).unwrap();
            if game.outcome().is_some() {
                game = Game::new(variant);
            }
            let position = game.history_of::<P>().unwrap().current();
            let Some(ceiling) = Race(position.clone()).quiet_ceiling(style) else { continue };
            let us = game.side_to_move();
            for &mv in game.legal_moves().iter() {
                if game.piece_at(mv.to()).is_none() && mv.from() != position.board().king(us) {
                    let child = position.after(mv);
                    let [ours, theirs] = [us, !us].map(|color| {
                        let it = child.standing(color, style, child.board().attacked_by(!color));
                        it.sure + it.road()
                    });
                    least = least.min(ceiling - (ours - theirs));
                }
            }
        }
        least
    }

    #[test]
    fn no_quiet_move_leads_by_more_than_the_ceiling() {
        let rooms = [
            least_room::<RacingKings>(Variant::RacingKings),
            least_room::<Drawless>(Variant::Drawless),
        ];
        assert!(rooms.iter().all(|room| (0..500).contains(room)), "{rooms:?}");
    }
}
