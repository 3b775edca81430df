//! A position under a rule set, and what a move makes of it.

use cozy_chess::{Color, Square};

use super::rule_set::{ABSENT, EVERY, KINDS, Kind, RuleSet};
use crate::board::bitboard::{
    FILE_A, Squares, between, bit, first, grown, pawn_attacks, pushed, square,
};
use crate::board::keys::mix;
use crate::moves::Move;

#[derive(Clone, Copy)]
pub struct Position {
    colors: [u64; 2],
    /// The squares of each kind. Those of [`EVERY`] are the occupied ones.
    pub kinds: [u64; KINDS],
    /// The kind on each occupied square.
    cells: [u8; 64],
    /// How the piece on each occupied square came to be.
    pub origins: [Origin; 64],
    /// How many of each kind a side holds.
    pub hands: [[u8; KINDS]; 2],
    /// The squares that the last move passed. That of a custom piece includes where it landed.
    pub en_passant: u64,
    /// The rooks that may castle, and their kings.
    pub castling_rooks: u64,
    pub(super) castling_kings: u64,
    /// The checks that each side must still give.
    pub checks_left: [u8; 2],
    pub side: Color,
    pub halfmove_clock: u32,
    /// Whether the last move put a new piece on the board, by a drop or a quiet promotion.
    pub has_new_piece: bool,
}

/// The kind that a piece was promoted from by `+`, or one of the two constants.
#[derive(Clone, Copy, PartialEq)]
pub struct Origin(pub u8);

impl Origin {
    pub(super) const ITSELF: Self = Self(ABSENT as u8);
    /// It was promoted as a pawn is.
    pub(super) const PAWN: Self = Self(EVERY as u8);

    pub(super) fn kind(self) -> Option<Kind> {
        Some(self.0.into()).filter(|&kind| kind < ABSENT)
    }
}

/// What a move does. Each square is a set, which is empty where the move has no such square.
#[derive(Clone, Copy)]
pub struct Play {
    pub from: u64,
    /// Where the piece lands.
    pub to: Square,
    pub kind: Kind,
    pub becomes: Kind,
    pub(super) origin: Origin,
    pub(super) is_pawn_promotion: bool,
    pub victim: u64,
    pub rook_from: u64,
    pub rook_to: u64,
}

impl Position {
    pub(super) const EMPTY: Self = Self {
        colors: [0; 2],
        kinds: [0; KINDS],
        cells: [0; 64],
        origins: [Origin::ITSELF; 64],
        hands: [[0; KINDS]; 2],
        en_passant: 0,
        castling_rooks: 0,
        castling_kings: 0,
        checks_left: [0; 2],
        side: Color::White,
        halfmove_clock: 0,
        has_new_piece: false,
    };

    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn occupied(&self) -> u64 {
        self.kinds[EVERY]
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn pieces(&self, color: Color) -> u64 {
        self.colors[color as usize]
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn of(&self, color: Color, kind: Kind) -> u64 {
        self.pieces(color) & self.kinds[kind]
    }

    /// Of an occupied square, here and below.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn kind_on(&self, square: Square) -> Kind {
        self.cells[square as usize].into()
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn color_on(&self, square: Square) -> Color {
        if self.pieces(Color::White) & bit(square) != 0 { Color::White } else { Color::Black }
    }

    /// The squares that hold different pieces in the two positions, or a piece in only one.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn differences(&self, other: &Self) -> u64 {
        let kinds = self.kinds.iter().zip(&other.kinds);
        kinds.fold(self.colors[0] ^ other.colors[0], |all, (own, others)| all | own ^ others)
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn put(&mut self, square: Square, color: Color, kind: Kind, origin: Origin) {
        self.toggle(square, color, kind);
        (self.cells[square as usize], self.origins[square as usize]) = (kind as u8, origin);
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn toggle(&mut self, square: Square, color: Color, kind: Kind) {
        self.colors[color as usize] ^= bit(square);
        self.kinds[kind] ^= bit(square);
        self.kinds[EVERY] ^= bit(square);
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn add_to_hand(&mut self, color: Color, kind: Kind) {
        self.hands[color as usize][kind] += 1;
        self.hands[color as usize][EVERY] += 1;
    }

    /// Takes a piece off the board, and to the other side's hand where the rules say so.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn capture(&mut self, rules: &RuleSet, square: Square) {
        let (color, kind) = (self.color_on(square), self.kind_on(square));
        self.toggle(square, color, kind);
        if rules.captures_go_to_hand {
            let origin = self.origins[square as usize];
            let was_pawn = origin == Origin::PAWN;
            self.add_to_hand(
                !color,
                if was_pawn { rules.side(color).main_pawn } else { origin.kind().unwrap_or(kind) },
            );
        }
    }

    /// The pieces of `among`, which are all `by`'s, that attack a square if the board were so `occupied`.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn attackers(
        &self,
        rules: &RuleSet,
        target: Square,
        by: Color,
        among: u64,
        occupied: u64,
    ) -> u64 {
        let mut attackers = 0;
        for (piece, &squares) in rules.pieces.iter().zip(&self.kinds) {
            attackers |= piece.attackers(target, by, squares & among, occupied);
        }
        attackers
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn is_attacked(&self, rules: &RuleSet, target: Square, by: Color) -> bool {
        self.attackers(rules, target, by, self.pieces(by), self.occupied()) != 0
    }

    /// The pieces that attack the king of the side to move.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn checkers(&self, rules: &RuleSet) -> u64 {
        match self.of(self.side, rules.king) {
            0 => 0,
            king => self.attackers(
                rules,
                first(king),
                !self.side,
                self.pieces(!self.side),
                self.occupied(),
            ),
        }
    }

    /// Whether `play`, which led here, counts as a check. A piece's region is no excuse for that.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn was_check(&self, rules: &RuleSet, play: &Play) -> bool {
        let captures = &rules.piece(play.becomes, !self.side).captures;
        // But a slider that backs away from a king outside its region gives no new check.
        let left = if captures.is_plain() && play.becomes == play.kind { play.from } else { 0 };
        let aims_at = captures.targets(play.to, self.occupied() | left);
        aims_at & self.of(self.side, rules.king) != 0 || self.checkers(rules) != 0
    }

    /// The squares that a piece of the side to move could capture on, and those that it could move to.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn reach(&self, rules: &RuleSet, kind: Kind, from: Square) -> (u64, u64) {
        let (piece, side, occupied) =
            (rules.piece(kind, self.side), rules.side(self.side), self.occupied());
        let captures = piece.captures.targets(from, occupied);
        let mut moves =
            if piece.is_uniform { captures } else { piece.moves.targets(from, occupied) };
        if kind == rules.pawn {
            let step = |squares| pushed(self.side, squares) & piece.region & !occupied;
            moves |= step(step(bit(from) & side.double_steps))
                | step(step(step(bit(from) & side.triple_steps)));
        } else if let Some(first_moves) =
            piece.first_moves.as_ref().filter(|_| side.double_steps & bit(from) != 0)
        {
            moves |= first_moves.targets(from, occupied);
        }
        (captures & piece.region, moves & piece.region)
    }

    /// Where a piece of the side to move could capture en passant.
    pub(super) fn en_passant_targets(&self, rules: &RuleSet, kind: Kind, from: Square) -> u64 {
        let (captures, moves) = self.reach(rules, kind, from);
        let targets = match rules.piece(kind, self.side).takes_en_passant {
            _ if kind == rules.pawn => pawn_attacks(self.side, bit(from)),
            true => captures & !moves,
            false => 0,
        };
        targets & self.en_passant & !self.occupied()
    }

    /// The piece that a capture en passant on `to` takes: the one that is marked, or else the nearest
    /// behind that square.
    pub(super) fn en_passant_victim(&self, to: Square) -> u64 {
        let (marked, file) = (
            self.en_passant & self.occupied(),
            self.pieces(!self.side) & FILE_A << to.file() as u32,
        );
        let (lowest, highest) = (
            |set: u64| set & set.wrapping_neg(),
            |set: u64| set.checked_ilog2().map_or(0, |it| 1 << it),
        );
        match (self.side, marked) {
            (Color::White, 0) => highest(file & (bit(to) - 1)),
            (Color::Black, 0) => lowest(file & !(bit(to) - 1)),
            (Color::White, _) => lowest(marked),
            (Color::Black, _) => highest(marked),
        }
    }

    /// Castling with this rook, and the move that names it, if nothing stands in the way.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn castling(&self, rules: &RuleSet, rook: Square) -> Option<(Play, Move)> {
        let (castling, king) =
            (rules.castling.as_ref()?, first(self.castling_kings & self.pieces(self.side)));
        let to =
            square((king as u32 & 56) + castling.king_targets[usize::from(rook < king)] as u32);
        let rook_to = if rook < king { bit(to) << 1 } else { bit(to) >> 1 };
        let play = Play { rook_from: bit(rook), rook_to, victim: 0, ..self.plain(king, to) };
        let paths = between(king, to) | bit(to) | between(rook, first(rook_to)) | rook_to;
        if paths & self.occupied() & !bit(king) & !bit(rook) != 0 {
            return None;
        }
        // A move that the king could make by itself is written as the king taking its rook.
        let is_ambiguous = self.reach(rules, play.kind, king).1 & bit(to) & !self.occupied() != 0;
        Some((
            play,
            Move::new(king, if castling.is_chess960 || is_ambiguous { rook } else { to }, None),
        ))
    }

    fn castling_named(&self, rules: &RuleSet, mv: Move) -> Option<Play> {
        let rooks = Squares(self.castling_rooks & self.pieces(self.side));
        rooks.filter_map(|rook| self.castling(rules, rook)).find(|it| it.1 == mv).map(|it| it.0)
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn plain(&self, from: Square, to: Square) -> Play {
        let (kind, origin, victim) =
            (self.kind_on(from), self.origins[from as usize], bit(to) & self.occupied());
        Play {
            from: bit(from),
            to,
            kind,
            becomes: kind,
            origin,
            is_pawn_promotion: false,
            victim,
            rook_from: 0,
            rook_to: 0,
        }
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn drop(&self, kind: Kind, to: Square) -> Play {
        Play { from: 0, kind, becomes: kind, origin: Origin::ITSELF, ..self.plain(to, to) }
    }

    /// What a move that was generated here does.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn play_of(&self, rules: &RuleSet, mv: Move) -> Play {
        let (from, to, mut play) = (mv.from(), mv.to(), self.plain(mv.from(), mv.to()));
        let named =
            |letter| rules.kind_of(letter).expect("a generated move names a piece of its variant");
        if !mv.is_plain() {
            if let Some(kind) = mv.dropped().map(named) {
                return self.drop(kind, to);
            }
            (play.becomes, play.origin, play.is_pawn_promotion) = match mv.promotion_letter() {
                Some(letter) => (named(letter), Origin::PAWN, true),
                None => (rules.pieces[play.kind].promoted, Origin(play.kind as u8), false),
            };
        } else if self.castling_kings & bit(from) != 0
            && from.rank() == to.rank()
            && let Some(castling) = self.castling_named(rules, mv)
        {
            return castling;
        } else if self.en_passant & bit(to) != 0
            && self.en_passant_targets(rules, play.kind, from) & bit(to) != 0
        {
            play.victim = self.en_passant_victim(to);
        }
        play
    }

    /// The squares that a capture on `to` blows clear.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn blast(&self, rules: &RuleSet, to: Square) -> u64 {
        grown(bit(to)) & !self.kinds[rules.pawn] | bit(to)
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(crate) fn after(&self, rules: &RuleSet, play: &Play) -> Self {
        let mut next = *self;
        self.play_on(&mut next, rules, play);
        next
    }

    /// The position with the turn passed, and with no earlier one left to repeat.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn after_null_move(&self) -> Self {
        Self { side: !self.side, en_passant: 0, halfmove_clock: 0, has_new_piece: false, ..*self }
    }

    /// Makes a move on `next`, which is a copy of this position.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn play_on(&self, next: &mut Self, rules: &RuleSet, play: &Play) {
        let us = self.side;
        let mut touched = play.from | bit(play.to) | play.victim | play.rook_from;
        if play.victim != 0 {
            next.capture(rules, first(play.victim));
        }
        if play.from == 0 {
            next.hands[us as usize][play.kind] -= 1;
            next.hands[us as usize][EVERY] -= 1;
        } else {
            next.toggle(first(play.from), us, play.kind);
        }
        if play.rook_from != 0 {
            let rook = self.kind_on(first(play.rook_from));
            next.toggle(first(play.rook_from), us, rook);
            next.put(first(play.rook_to), us, rook, Origin::ITSELF);
        }
        next.put(play.to, us, play.becomes, play.origin);
        if rules.has_blasts && play.victim != 0 {
            let blown = next.blast(rules, play.to) & next.occupied();
            Squares(blown).for_each(|square| next.capture(rules, square));
            touched |= blown;
        }
        if touched & (self.castling_rooks | self.castling_kings) != 0 {
            next.castling_rooks &= !touched;
            for color in Color::ALL {
                if touched & self.castling_kings & self.pieces(color) != 0
                    || next.castling_rooks & self.pieces(color) == 0
                {
                    next.castling_rooks &= !self.pieces(color);
                    next.castling_kings &= !self.pieces(color);
                }
            }
        }
        let piece = rules.piece(play.kind, us);
        let is_new = play.from == 0
            || play.is_pawn_promotion
            || play.origin.kind() == Some(play.kind) && play.becomes != play.kind;
        let is_irreversible = is_new
            || play.victim != 0
            || (piece.resets_clock && piece.moves.from[play.to as usize].all & play.from == 0);
        next.halfmove_clock = if is_irreversible { 0 } else { self.halfmove_clock + 1 };
        next.en_passant = if is_new { 0 } else { self.passed(rules, play) };
        (next.side, next.has_new_piece) = (!us, is_new && play.victim == 0);
        if rules.endings.counts_checks && next.was_check(rules, play) {
            next.checks_left[us as usize] = next.checks_left[us as usize].saturating_sub(1);
        }
    }

    /// The squares on which the piece that makes a move on the board may be taken en passant.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn passed(&self, rules: &RuleSet, play: &Play) -> u64 {
        let (from, theirs, piece) =
            (first(play.from), rules.side(!self.side), rules.piece(play.kind, self.side));
        if play.kind == rules.pawn {
            let takers = pawn_attacks(!self.side, self.of(!self.side, rules.pawn));
            return between(from, play.to)
                & theirs.en_passant
                & if theirs.has_other_passers { !0 } else { takers };
        }
        match &piece.first_moves {
            Some(first)
                if play.kind != rules.king
                    && first.from[from as usize].all
                        & !piece.moves.from[from as usize].all
                        & bit(play.to)
                        != 0 =>
            {
                (between(from, play.to) | bit(play.to)) & theirs.en_passant
            }
            _ => 0,
        }
    }

    /// A hash of all that makes a position a repetition. Stored books depend on it, so it never changes.
    pub(super) fn key(&self, rules: &RuleSet) -> u64 {
        let feature = |family: u64, index: u64, value: u64| mix(family << 40 | index << 20 | value);
        let mut key = feature(1, self.side as u64, 0) ^ mix(self.castling_rooks ^ feature(2, 0, 0));
        for square in Squares(self.occupied()) {
            key ^= feature(
                3,
                square as u64,
                rules.letter(self.kind_on(square), self.color_on(square)).into(),
            );
        }
        // Only the file counts, so two squares on one file cancel out, as they do in pyffish.
        key = Squares(self.en_passant)
            .fold(key, |key, square| key ^ feature(4, square.file() as u64, 0));
        for color in Color::ALL {
            key ^= feature(5, color as u64, self.checks_left[color as usize].into());
            let held = self.hands[color as usize][..rules.pieces.len()]
                .iter()
                .enumerate()
                .filter(|it| *it.1 > 0);
            key = held.fold(key, |key, (kind, &count)| {
                key ^ feature(6, rules.letter(kind, color).into(), count.into())
            });
        }
        key
    }
}
