//! What can be told of a game from its rules alone. Frozen: the levels rest on the pieces' worth
//! and their roles.

use kingrace_rules::board::bitboard::{RANK_1, Squares, bit, count};
use kingrace_rules::board::mix;
use kingrace_rules::defined::{ABSENT, EVERY, KINDS, Kind, Position, RuleSet, Verdict};
use kingrace_rules::{Color, Square, Variant};

use super::features::{self, Feature};
use super::symmetry::Turn;
use crate::variants::PIECE_SLOTS;

/// The random boards on which a piece's moves are counted.
const SAMPLE_BOARDS: u64 = 64;
/// What a piece gains by being able to promote.
const PROMISE: i32 = 20;
/// Distances to the flag are told apart up to this many moves, less one.
pub(super) const RINGS: usize = 8;

pub(crate) struct Survey {
    pub(crate) rules: &'static RuleSet,
    /// Each kind's worth in centipawns, in a game that is won by being strong.
    pub(super) worth: [i32; KINDS],
    /// The kinds from the least valuable up, with the royal one last.
    pub(super) by_worth: Vec<Kind>,
    slots: [u8; KINDS],
    /// The king, or else the last kind of which a side cannot afford to lose one, or [`ABSENT`].
    pub(super) royal: Kind,
    /// The kinds that promote as pawns do, or that only go forward to a goal.
    pub(super) pawns: Vec<Kind>,
    /// For each side, the kinds that win by reaching the flag.
    pub(super) runners: [Vec<Runner>; 2],
    /// Whether a side wins by losing its pieces, its moves or its king.
    pub(super) is_losing: bool,
    /// Whether a capture does no more than win its victim.
    pub(super) has_plain_captures: bool,
    /// What makes Black's side of the board White's.
    pub(crate) turn: Option<Turn>,
    pub(crate) mirror: Option<Turn>,
    /// What each piece of a kind adds to the force whose loss makes an endgame.
    pub(super) force: [i32; KINDS],
    pub(super) start_force: i32,
    pub(crate) start_pieces: i32,
    /// White's lead in worth at the start, which the designer takes to be fair.
    pub(super) start_lead: i32,
    pub(crate) features: Vec<Feature>,
}

pub(super) struct Runner {
    pub(super) kind: Kind,
    /// The squares from which it needs 0, 1, 2 and more moves on an empty board.
    pub(super) rings: [u64; RINGS],
    /// The ring of each square, or [`RINGS`] if there is no way from it.
    pub(super) distances: [u8; 64],
}

impl Survey {
    /// # Panics
    /// If the variant is one of the two races.
    pub(crate) fn of(variant: Variant) -> &'static Self {
        variant.as_defined().expect("only the races have no rule set").derived(Self::new)
    }

    fn new(rules: &'static RuleSet, start: &Position) -> Self {
        let (kinds, endings) = (0..rules.pieces.len(), &rules.endings);
        let number = |color: Color, kind: Kind| {
            count(start.of(color, kind)) + i32::from(start.hands[color as usize][kind])
        };
        let both = |kind| number(Color::White, kind) + number(Color::Black, kind);
        let is_scarce = |&kind: &Kind| {
            kind != EVERY && (1..=2 * endings.extinction_count as i32 + 2).contains(&both(kind))
        };
        let scarce = endings.extinction_kinds.iter().copied().rfind(is_scarce);
        let royal = if rules.king == ABSENT { scarce.unwrap_or(ABSENT) } else { rules.king };
        let pawns: Vec<Kind> =
            kinds.clone().filter(|&it| it != royal && is_pawn(rules, it)).collect();

        let (mut worth, mut force, mut slots) = ([0; KINDS], [0; KINDS], [0; KINDS]);
        let is_officer = |kind| kind != royal && !pawns.contains(&kind);
        let has_officers = kinds.clone().any(|it| is_officer(it) && both(it) > 0);
        for kind in kinds.clone() {
            worth[kind] = if kind == rules.king { 0 } else { estimated_worth(rules, kind) };
            force[kind] = if has_officers { worth[kind] * i32::from(is_officer(kind)) } else { 1 };
        }
        let mut by_worth: Vec<Kind> = kinds.clone().collect();
        by_worth.sort_by_key(|&kind| (kind == royal, worth[kind]));
        for (place, &kind) in by_worth.iter().enumerate() {
            slots[kind] = (place * PIECE_SLOTS / by_worth.len()) as u8;
        }

        let is_made = |kind: Kind| {
            let is_promotion =
                Color::ALL.iter().any(|&it| rules.side(it).promotions.contains(&kind));
            is_promotion && pawns.iter().any(|&it| both(it) > 0)
                || rules.pieces.iter().any(|it| it.promoted == kind)
        };
        let in_play: Vec<Kind> = kinds.clone().filter(|&it| both(it) > 0 || is_made(it)).collect();
        let lead = |kind| worth[kind] * (number(Color::White, kind) - number(Color::Black, kind));
        // A side cannot win by dying out if that asks more pieces of the other than it has.
        let is_enough = |&kind: &Kind| both(kind) >= 2 * endings.extinction_opponent_count as i32;
        let can_die_out = endings.extinction_kinds.iter().any(is_enough);
        let is_losing = endings.extinction == Some(Verdict::Win) && can_die_out
            || endings.checkmate == Verdict::Win && rules.king != ABSENT
            || endings.stalemate == Verdict::Win && rules.must_capture;
        let mut survey = Self {
            rules,
            worth,
            by_worth,
            slots,
            royal,
            runners: Color::ALL.map(|color| Runner::all(rules, color)),
            is_losing,
            has_plain_captures: !is_losing && !rules.has_blasts && endings.extinction.is_none(),
            turn: Turn::between_colors(rules, &in_play),
            mirror: Turn::mirror(rules, &in_play),
            force,
            start_force: kinds.clone().map(|kind| force[kind] * both(kind)).sum::<i32>().max(1),
            start_pieces: both(EVERY),
            start_lead: kinds.map(lead).sum(),
            pawns,
            features: Vec::new(),
        };
        survey.features = features::list(&survey);
        survey
    }

    /// The place of a kind in tables of moves.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn slot(&self, kind: Kind) -> usize {
        usize::from(self.slots[kind]).min(PIECE_SLOTS - 1)
    }

    /// A lead in worth, as what it does for its owner. In a losing game it is a small burden.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn value_of(&self, worth: i32) -> i32 {
        if self.is_losing { -worth / 4 } else { worth }
    }

    /// The rank of a square, counted from 0 at a side's own end.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn rank_of(&self, color: Color, square: Square) -> usize {
        let rank = square as usize / 8;
        if color == Color::White { rank } else { (self.rules.ranks - 1 - rank) % 8 }
    }
}

impl Runner {
    /// The first ring that holds one of `squares`, or else [`RINGS`].
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn distance(&self, squares: u64) -> usize {
        let mut distance = 0;
        while distance < RINGS && self.rings[distance] & squares == 0 {
            distance += 1;
        }
        distance
    }

    fn all(rules: &RuleSet, color: Color) -> Vec<Self> {
        let side = rules.side(color);
        let counts =
            |&kind: &Kind| side.flag_region != 0 && [kind, EVERY].contains(&side.flag_piece);
        let runner = |kind| {
            let (piece, mut rings, mut reached) =
                (rules.piece(kind, color), [0; RINGS], side.flag_region);
            rings[0] = reached;
            for distance in 1..64 {
                let leads_there =
                    |it: &Square| piece.moves.from[*it as usize].all & piece.region & reached != 0;
                let ring = Squares(rules.board & !reached)
                    .filter(leads_there)
                    .fold(0, |all, it| all | bit(it));
                rings[distance.min(RINGS - 1)] |= ring;
                reached |= ring;
            }
            let mut runner = Self { kind, rings, distances: [0; 64] };
            runner.distances = Square::ALL.map(|it| runner.distance(bit(it)) as u8);
            runner
        };
        (0..rules.pieces.len()).filter(counts).map(runner).collect()
    }
}

fn is_pawn(rules: &RuleSet, kind: Kind) -> bool {
    let piece = rules.piece(kind, Color::White);
    let only_advances = Squares(rules.board).all(|from| {
        let rank = RANK_1 << (from as u32 & 56);
        piece.moves.from[from as usize].all & !(rank | rank << 8) == 0
    });
    Color::ALL.iter().any(|&it| rules.piece(kind, it).pawn_zone != 0)
        || only_advances && piece.goals != 0
}

/// A piece's worth grows a little faster than the number of its moves on a board that is a quarter
/// full, of which captures count twice. One that can reach only some of the squares is worth less.
/// In chess this gives about 100, 320, 350, 560 and 1,060.
fn estimated_worth(rules: &RuleSet, kind: Kind) -> i32 {
    let worth_for = |color: Color| {
        let piece = rules.piece(kind, color);
        let (mut thirds, mut samples) = (0, 0);
        for (board, from) in
            (0..SAMPLE_BOARDS).flat_map(|it| Squares(piece.region).map(move |from| (it, from)))
        {
            let occupied = mix(board) & mix(!board);
            let reach = |targets: u64| count(targets & piece.region);
            thirds += reach(piece.moves.targets(from, occupied))
                + 2 * reach(piece.captures.targets(from, occupied));
            samples += 3;
        }
        let hundredths = 100 * thirds / samples.max(1);
        let plain = hundredths * (5700 + hundredths * 2 / 3) / 10_000;
        if piece.goals != 0 && is_pawn(rules, kind) {
            return plain + PROMISE;
        }
        plain * (80 + 20 * widest_range(rules, kind, color) / count(rules.board)) / 100
    };
    ((worth_for(Color::White) + worth_for(Color::Black)) / 2).clamp(20, 2500)
}

/// The most squares that a piece can ever visit, from the best start.
fn widest_range(rules: &RuleSet, kind: Kind, color: Color) -> i32 {
    let piece = rules.piece(kind, color);
    let range = |start: Square| {
        let (mut reached, mut fresh) = (0, bit(start));
        while fresh != 0 {
            reached |= fresh;
            let step = |it: Square| {
                piece.moves.from[it as usize].all | piece.captures.from[it as usize].all
            };
            fresh = Squares(fresh).fold(0, |all, it| all | step(it)) & piece.region & !reached;
        }
        count(reached)
    };
    Squares(piece.region).map(range).max().unwrap_or(0)
}
