//! The levels' small search.
//!
//! Alpha-beta to a fixed depth. Moves are ranked in a total order and the noise is a function of the
//! position, so the order in which a generator lists moves never changes a level's choice.

use std::hint::select_unpredictable;

use kingrace_rules::board::mix;
use kingrace_rules::{Color, Game, Move, Outcome};
use multiversion::multiversion;

use crate::ranking::Ranking;
use crate::score::Score;
use crate::variants::{Care, Judged, PIECE_SLOTS, Style};

const WON: i32 = 1_000_000;
const MOST_PLIES: usize = 32;
/// The promise of the killer move.
const KILLER: u16 = 30_000;

pub(super) fn score_of(value: i32) -> Score {
    match (WON - value.abs()) as u32 {
        plies if plies as usize > MOST_PLIES => Score::Centipawns(value),
        plies if value > 0 => Score::WinIn(plies),
        plies => Score::LossIn(plies),
    }
}

/// The mean of two depths, since whoever moves last in a line looks better than it is.
pub(crate) fn reference<P: Judged>(game: &Game) -> Option<i32> {
    let deeper = Style { sight: P::REFERENCE.sight + 1, ..P::REFERENCE };
    let value = |style| Some(best_move::<P>(game, &game.legal_moves(), style, 0)?.1);
    let mean = (value(P::REFERENCE)? + value(deeper)?) / 2;
    let bounded = mean.clamp(-10_000, 10_000);
    Some(if game.side_to_move() == Color::White { bounded } else { -bounded })
}

struct Lookahead {
    style: Style,
    salt: u64,
    seen_twice: Vec<u64>,
    root_clock: u32,
    impatience: i32,
    /// For each ply, the last move that refuted a line.
    killers: [Move; MOST_PLIES],
    /// How often each side's move of a piece to a square has refuted a line.
    refutations: [[[u16; 64]; PIECE_SLOTS]; 2],
}

pub(super) fn best_move<P: Judged>(
    game: &Game,
    moves: &[Move],
    style: Style,
    salt: u64,
) -> Option<(Move, i32)> {
    let root = &P::of(game)?;
    let mut lookahead = Lookahead {
        style,
        salt,
        seen_twice: root.past(game).seen_twice,
        root_clock: root.halfmove_clock(),
        impatience: root.impatience(),
        killers: [Move::NONE; MOST_PLIES],
        refutations: [[[0; 64]; PIECE_SLOTS]; 2],
    };
    let mut order = moves.to_vec();
    let mut best = None;
    // The shallower searches only find a good move to try first.
    for sight in (1..=style.sight).filter(|&sight| sight == style.sight || sight + 1 < style.sight)
    {
        best = None;
        for (tried, &mv) in order.iter().enumerate() {
            // An earlier move wins a tie, so it need only equal the best so far.
            let floor = best.map_or(-2 * WON, |(leader, value)| value - i32::from(mv < leader));
            if style.care == Care::Selective
                && lookahead.glance_rejects(root, mv, sight, 0, tried.min(2), floor)
            {
                continue;
            }
            let value = lookahead.value_of(root, mv, sight - 1, 1, floor, 2 * WON);
            if value > floor {
                best = Some((mv, value));
            }
        }
        order.sort_by_key(|&mv| best.is_none_or(|(leader, _)| mv != leader));
    }
    best
}

impl Lookahead {
    /// The value, for the mover, of a move to the position at `ply`.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn value_of<P: Judged>(
        &mut self,
        position: &P,
        mv: Move,
        sight: i32,
        ply: usize,
        alpha: i32,
        beta: i32,
    ) -> i32 {
        let child = position.after(mv);
        let mover = position.side();
        if let Some(outcome) = child.ended() {
            return result_for(mover, outcome, ply);
        }
        if self.seen_twice.contains(&child.key()) {
            return result_for(mover, position.repeating(&child), ply);
        }
        let mut rest = -2 * WON;
        let is_last = sight <= -self.style.tactics;
        if sight <= 0 && (is_last || !child.must_capture()) {
            rest = self.judge(&child, ply, [-beta, -alpha]);
            if -rest <= alpha || is_last {
                return -rest;
            }
        }
        -best_reply(self, &child, sight, ply, (-beta, -alpha), rest)
    }

    /// Whether a shorter look finds a move, the one after `tried` others, no better than `floor`.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn glance_rejects<P: Judged>(
        &mut self,
        position: &P,
        mv: Move,
        sight: i32,
        ply: usize,
        tried: usize,
        floor: i32,
    ) -> bool {
        let Some(shorter) = glance_sight(sight, tried) else { return false };
        self.value_of(position, mv, shorter, ply + 1, floor, floor + 1) <= floor
    }

    /// The most that a quiet move can be judged to be worth, in a calm position.
    #[inline(always)]
    fn quiet_ceiling<P: Judged>(&self, position: &P) -> i32 {
        match position.quiet_ceiling(&self.style) {
            Some(ceiling) if self.seen_twice.is_empty() => {
                ceiling + self.style.noise + self.impatience
            }
            _ => i32::MAX,
        }
    }

    /// The noisy value of a position for the side to move. Outside `window`, only its side of that
    /// is right, and no choice depends on more.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn judge<P: Judged>(&self, position: &P, ply: usize, window: [i32; 2]) -> i32 {
        // The sum of two uniform errors, so that small ones are the commonest.
        let bits = mix(position.key() ^ self.salt);
        let spread = (bits & 0xFFFF) as i32 - (bits >> 48) as i32;
        let stirred = position.halfmove_clock() < self.root_clock + ply as u32;
        let relief = if ply.is_multiple_of(2) { self.impatience } else { -self.impatience };
        let error = spread * self.style.noise / 0x10000 + i32::from(stirred) * relief;
        position.lead(&self.style, error, window)
    }

    /// How early to try a move: captures first, then the killer, and then by their refutations.
    #[inline(always)]
    fn promise<P: Judged>(&self, position: &P, piece: usize, mv: Move, ply: usize) -> u16 {
        if position.takes(mv) {
            return KILLER + 8 * (position.victim(mv.to()) as u16 + 1) - piece as u16;
        }
        let refutations = self.refutations[position.side() as usize][piece][mv.to() as usize];
        select_unpredictable(mv == self.killers[ply], KILLER, refutations)
    }
}

/// The sight of the shorter look at the move after `tried` others, if it gets one.
#[inline(always)]
fn glance_sight(sight: i32, tried: usize) -> Option<i32> {
    let shorter = sight - 2 - i32::from(tried >= 6) - i32::from(tried >= 16);
    (tried >= 2 && sight >= 2).then_some(shorter.max(0))
}

#[inline(always)]
fn result_for(side: Color, outcome: Outcome, ply: usize) -> i32 {
    let won = WON - ply as i32;
    outcome.winner().map_or(0, |winner| if winner == side { won } else { -won })
}

/// The value of an undecided position for the side to move, who may also settle for `rest`.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
#[cfg_attr(not(target_arch = "x86_64"), inline(never))]
fn best_reply<P: Judged>(
    lookahead: &mut Lookahead,
    position: &P,
    sight: i32,
    ply: usize,
    (alpha, beta): (i32, i32),
    rest: i32,
) -> i32 {
    let us = position.side();
    let selective = lookahead.style.care == Care::Selective && sight > 0 && position.is_calm();
    if selective && sight <= 4 && beta > -WON / 2 {
        let ample = beta + 130 * sight;
        let value = lookahead.judge(position, ply, [ample - 1, ample]);
        if value >= ample {
            return value;
        }
    }
    let mut ranked = Ranking::<P::Words>::new();
    position.candidates(
        sight <= 0,
        #[inline(always)]
        |piece, mv| ranked.push(position.pack(mv), lookahead.promise(position, piece, mv, ply)),
    );
    ranked.close();
    let ceiling =
        if selective && sight <= 3 { lookahead.quiet_ceiling(position) } else { i32::MAX };
    let mut best = rest;
    for tried in 0.. {
        let Some((code, promise)) = ranked.next() else {
            if tried == 0 && sight > 0 {
                return result_for(us, position.without_moves(), ply);
            }
            break;
        };
        let (mv, floor) = (position.unpack(code), alpha.max(best));
        let ordinary = promise < KILLER && !position.is_urgent(mv);
        if selective && ordinary && best > -WON / 2 {
            let is_late = tried as i32 > 4 + 4 * sight * sight;
            let is_glanced_at = !is_late && glance_sight(sight, tried) == Some(0);
            if is_late || ceiling <= floor && (sight == 1 || is_glanced_at) {
                // The moves that are left are ordinary too, but for the urgent ones. A glance at them
                // would have settled for the floor.
                best = if is_glanced_at { floor } else { best };
                position.keep_urgent(&mut ranked);
                continue;
            }
            if lookahead.glance_rejects(position, mv, sight, ply, tried, floor) {
                best = best.max(floor);
                continue;
            }
        }
        best = best.max(lookahead.value_of(position, mv, sight - 1, ply + 1, floor, beta));
        if best >= beta {
            if sight > 0 && !position.takes(mv) {
                lookahead.killers[ply] = mv;
                let piece = position.mover(mv);
                let count = &mut lookahead.refutations[us as usize][piece][mv.to() as usize];
                *count = (*count + (sight * sight) as u16).min(KILLER - 1);
            }
            break;
        }
    }
    best
}
