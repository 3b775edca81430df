//! The history and killer heuristics: what earlier nodes learned about moves.

use kingrace_rules::board::bitboard::bit;
use kingrace_rules::{Move, Square};

use crate::score::MAX_PLY;
use crate::variants::{PIECE_SLOTS, Searchable};

/// No table's entry grows past this, either way.
const HISTORY_LIMIT: i32 = 8000;
/// About what an ordinary move loses of the evaluation, by handing over the turn.
const TEMPO: i32 = 40;
/// The most that one evaluation changes an entry by.
const LARGEST_HINT: i32 = 500;

/// A history score for each kind of piece and each square that it can go to.
type PieceTo = [[i16; 64]; PIECE_SLOTS];
const EMPTY: PieceTo = [[0; 64]; PIECE_SLOTS];

/// A side, a kind of piece and the square that it went to, as one number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Step(u16);

impl Step {
    /// Stands for a pass, and for the moves before the root.
    pub(super) const NONE: Self = Self(2 * PIECE_SLOTS as u16 * 64);
    pub(super) const COUNT: usize = Self::NONE.0 as usize + 1;

    #[inline(always)]
    pub(super) fn new(position: &impl Searchable, piece: usize, mv: Move) -> Self {
        let piece = position.side() as usize * PIECE_SLOTS + piece;
        Self(piece as u16 * 64 + mv.to() as u16)
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        usize::from(self.0).min(Self::COUNT - 1)
    }
}

/// What, besides the board, the history of a node's moves depends on.
#[derive(Clone, Copy)]
pub(super) struct Setting {
    pub(super) ply: usize,
    /// The other side's last move, and the mover's own before that.
    pub(super) steps: [Step; 2],
    /// The squares that the other side attacks.
    pub(super) attacked: u64,
}

impl Setting {
    /// Tells a flight from a move into danger.
    #[inline(always)]
    fn danger(&self, from: Square, to: Square) -> usize {
        usize::from(self.attacked & bit(from) != 0) * 2 + usize::from(self.attacked & bit(to) != 0)
    }
}

/// Where a quiet move's entries lie in the tables that do not depend on earlier moves.
#[derive(Clone, Copy)]
pub(super) struct QuietPlace {
    side: u8,
    danger: u8,
    rival: u8,
    piece: u8,
    to: Square,
}

impl QuietPlace {
    #[inline(always)]
    pub(super) fn new(
        position: &impl Searchable,
        setting: Setting,
        piece: usize,
        mv: Move,
    ) -> Self {
        Self {
            side: position.side() as u8,
            danger: setting.danger(mv.from(), mv.to()) as u8,
            rival: rival(position) as u8,
            piece: piece as u8,
            to: mv.to(),
        }
    }
}

pub(super) struct MoveHistory {
    /// For each ply, the last quiet move that refuted a line.
    killers: [Move; MAX_PLY + 2],
    by_danger: [[PieceTo; 4]; 2],
    /// By side and the other king's square, since most good quiet moves stand in its way.
    by_rival: Box<[PieceTo]>,
    /// By one of the last two moves.
    by_step: Box<[PieceTo]>,
    /// Of noisy moves, by side and by what they take.
    by_victim: [[PieceTo; PIECE_SLOTS]; 2],
}

/// The part of the history that bears on one node's quiet moves.
#[derive(Clone, Copy)]
pub(super) struct NodeHistory<'a> {
    pub(super) killer: Move,
    setting: Setting,
    by_danger: &'a [PieceTo; 4],
    tables: [&'a PieceTo; 3],
}

impl NodeHistory<'_> {
    /// Above zero for a move that has refuted lines more often than it has failed to.
    #[inline(always)]
    pub(super) fn score(&self, piece: usize, from: Square, to: Square) -> i32 {
        let entry = |table: &PieceTo| i32::from(table[piece][to as usize]);
        let [rival, last, own] = self.tables;
        entry(&self.by_danger[self.setting.danger(from, to)])
            + entry(rival)
            + entry(last)
            + entry(own)
    }
}

impl MoveHistory {
    pub(super) fn new() -> Self {
        Self {
            killers: [Move::NONE; MAX_PLY + 2],
            by_danger: [[EMPTY; 4]; 2],
            by_rival: vec![EMPTY; 2 * 64].into(),
            by_step: vec![EMPTY; Step::COUNT].into(),
            by_victim: [[EMPTY; PIECE_SLOTS]; 2],
        }
    }

    pub(super) fn clear(&mut self) {
        self.killers.fill(Move::NONE);
        self.by_danger.as_flattened_mut().fill(EMPTY);
        self.by_rival.fill(EMPTY);
        self.by_step.fill(EMPTY);
        self.by_victim.as_flattened_mut().fill(EMPTY);
    }

    /// Keeps the children of a node at `ply` from trying what refuted other nodes' moves.
    #[inline(always)]
    pub(super) fn forget_killer_below(&mut self, ply: usize) {
        self.killers[ply + 1] = Move::NONE;
    }

    #[inline(always)]
    pub(super) fn at_node(&self, position: &impl Searchable, setting: Setting) -> NodeHistory<'_> {
        let [last, own] = setting.steps;
        NodeHistory {
            killer: self.killers[setting.ply],
            setting,
            by_danger: &self.by_danger[position.side() as usize],
            tables: [
                &self.by_rival[rival(position)],
                &self.by_step[last.index()],
                &self.by_step[own.index()],
            ],
        }
    }

    #[inline(always)]
    pub(super) fn noisy_score(&self, position: &impl Searchable, piece: usize, to: Square) -> i32 {
        let table = &self.by_victim[position.side() as usize][position.victim(to)];
        table[piece][to as usize].into()
    }

    /// Remembers that a quiet move refuted a line.
    #[inline(always)]
    pub(super) fn set_killer(&mut self, ply: usize, mv: Move) {
        self.killers[ply] = mv;
    }

    #[inline(always)]
    pub(super) fn adjust_quiet(
        &mut self,
        position: &impl Searchable,
        setting: Setting,
        mv: Move,
        change: i32,
    ) {
        let (piece, to) = (position.mover(mv), mv.to() as usize);
        self.adjust_place(QuietPlace::new(position, setting, piece, mv), change);
        for step in setting.steps.into_iter().filter(|&step| step != Step::NONE) {
            adjust::<HISTORY_LIMIT>(&mut self.by_step[step.index()][piece][to], change);
        }
    }

    /// Learns from how far a quiet move raised its mover's evaluation, which is known long before
    /// the move refutes a line or fails to.
    #[inline(always)]
    pub(super) fn learn_gain(&mut self, place: QuietPlace, gain: i32) {
        self.adjust_place(place, (3 * (gain + TEMPO)).clamp(-LARGEST_HINT, LARGEST_HINT));
    }

    #[inline(always)]
    fn adjust_place(&mut self, place: QuietPlace, change: i32) {
        let QuietPlace { side, danger, rival, piece, to } = place;
        let by_danger = &mut self.by_danger[usize::from(side)][usize::from(danger)];
        for table in [by_danger, &mut self.by_rival[usize::from(rival)]] {
            adjust::<HISTORY_LIMIT>(&mut table[usize::from(piece)][to as usize], change);
        }
    }

    #[inline(always)]
    pub(super) fn adjust_noisy(&mut self, position: &impl Searchable, mv: Move, change: i32) {
        let table = &mut self.by_victim[position.side() as usize][position.victim(mv.to())];
        adjust::<HISTORY_LIMIT>(&mut table[position.mover(mv)][mv.to() as usize], change);
    }
}

/// The nearer the limit, the less a change toward it counts.
#[inline(always)]
pub(super) fn adjust<const LIMIT: i32>(entry: &mut i16, change: i32) {
    *entry += (change - i32::from(*entry) * change.abs() / LIMIT) as i16;
}

#[inline(always)]
fn rival(position: &impl Searchable) -> usize {
    position.side() as usize * 64 + position.rival_king() as usize
}
