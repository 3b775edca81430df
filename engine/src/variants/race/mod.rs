//! What Racing Kings and Drawless share: chess pieces, and a king that runs for the far rank.

mod described;
mod exchange;
pub(super) mod features;
mod judgement;
mod search;

use arrayvec::ArrayVec;
use kingrace_rules::board::Board;
use kingrace_rules::board::bitboard::{Squares, bit};
use kingrace_rules::generation::{MoveSink, Targets};
use kingrace_rules::{Color, Game, Listed, MOVE_CAPACITY, Move, Outcome, Piece, Square};

use super::{Past, Playable};
use crate::ranking::{Code, PADDING, Ranking};
use crate::term::Term;
pub(crate) use described::{Described, Tally};
pub(super) use features::SHARED_TERMS;
pub(super) use judgement::{RaceJudgement, Standing};
pub(crate) use search::{RaceSearch, ahead};

/// A position of one of the two races.
pub(crate) struct Race<P>(pub(crate) P);

/// What the engine ships with for a race.
pub(crate) struct Assets {
    /// The evaluation's terms, after those that both races share.
    pub(super) terms: &'static [Term],
    pub(crate) default_weights: &'static str,
    /// The file of the embedded network.
    pub(crate) network: &'static [u8],
}

pub(super) trait HasAssets {
    const ASSETS: Assets;
}

impl Assets {
    pub(super) const fn new(
        terms: &'static [Term],
        default_weights: &'static str,
        network: &'static [u8],
    ) -> Self {
        // The browser's game plays only the levels, and should not have to download a network.
        let network = if cfg!(target_family = "wasm") { &[] } else { network };
        Self { terms, default_weights, network }
    }
}

impl<P: Listed> Race<P> {
    #[inline(always)]
    pub(crate) fn board(&self) -> &Board {
        self.0.board()
    }

    #[inline(always)]
    fn visit(&self, targets: Targets, visit: impl FnMut(usize, Move)) {
        self.0.generate(targets, &mut Visitor(visit));
    }
}

struct Visitor<F>(F);

impl<F: FnMut(usize, Move)> MoveSink for Visitor<F> {
    #[inline(always)]
    fn piece(&mut self, piece: Piece, from: Square, targets: u64) {
        for to in Squares(targets) {
            self.0(piece as usize, Move::new(from, to, None));
        }
    }

    #[inline(always)]
    fn pawn(&mut self, mv: Move) {
        self.0(Piece::Pawn as usize, mv);
    }
}

impl<P: Listed> Playable for Race<P> {
    type Words = ArrayVec<u32, { MOVE_CAPACITY + PADDING }>;

    fn of(game: &Game) -> Option<Self> {
        Some(Self(game.history_of::<P>()?.current().clone()))
    }

    fn past<'a>(&self, game: &'a Game) -> Past<'a> {
        let history = game.history_of::<P>().expect("this position came from that game");
        Past { seen_twice: history.seen_twice().collect(), earlier: history.earlier().into() }
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        self.board().key()
    }

    #[inline(always)]
    fn side(&self) -> Color {
        self.board().side()
    }

    #[inline(always)]
    fn halfmove_clock(&self) -> u32 {
        self.board().halfmove_clock
    }

    #[inline(always)]
    fn decided(&self) -> Option<Outcome> {
        self.0.decided()
    }

    #[inline(always)]
    fn exhausted(&self) -> Option<Outcome> {
        self.0.exhausted()
    }

    #[inline(always)]
    fn without_moves(&self) -> Outcome {
        self.0.without_moves()
    }

    #[inline(always)]
    fn repeating(&self, _: &Self) -> Outcome {
        self.0.repeating()
    }

    #[inline(always)]
    fn after(&self, mv: Move) -> Self {
        Self(self.0.after(mv))
    }

    #[inline(always)]
    fn pack(&self, mv: Move) -> Code {
        mv.bits()
    }

    #[inline(always)]
    fn unpack(&self, code: Code) -> Move {
        Move::from_bits(code)
    }

    #[inline(always)]
    fn mover(&self, mv: Move) -> usize {
        self.board().piece_on(mv.from()) as usize
    }

    #[inline(always)]
    fn victim(&self, to: Square) -> usize {
        self.board().piece_on(to) as usize
    }

    #[inline(always)]
    fn takes(&self, mv: Move) -> bool {
        self.board().pieces(!self.side()) & bit(mv.to()) != 0
    }

    #[inline(always)]
    fn is_urgent(&self, mv: Move) -> bool {
        mv.from() == self.board().king(self.side())
    }

    /// With the king found beforehand, this becomes vector instructions.
    #[inline(always)]
    fn keep_urgent(&self, moves: &mut Ranking<Self::Words>) {
        let king = self.board().king(self.side());
        moves.retain(move |code| Move::from_bits(code).from() == king);
    }
}
