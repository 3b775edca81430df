//! What the levels must know of a variant.

use kingrace_rules::{Move, Outcome};

use super::Playable;

/// How far a level sees, and how well.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    /// Plies in which every move is tried.
    pub(crate) sight: i32,
    /// Further plies of captures, promotions, and steps to a goal.
    pub(crate) tactics: i32,
    /// The largest error in a judgement, in centipawns.
    pub(crate) noise: i32,
    /// How much progress toward a goal counts, in per cent.
    pub(crate) urge: i32,
    pub(crate) care: Care,
}

/// What a level attends to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Care {
    /// It does not notice which squares in a king's way are attacked.
    Blind,
    /// It notices them, and looks equally far down every line.
    Thorough,
    /// It notices them, and looks less far down unlikely lines, which lets it afford more sight.
    Selective,
}

/// A position that the levels can judge.
pub(crate) trait Judged: Playable {
    /// The styles of levels 1 to 5.
    const LADDER: [Style; 5];
    /// The style by which books are balanced.
    const REFERENCE: Style;

    /// By how much the side to move leads in an undecided position, with `error` added. Outside
    /// `window`, only its side of that is right.
    fn lead(&self, style: &Style, error: i32, window: [i32; 2]) -> i32;

    /// The most that the mover can lead by after a quiet move that is not urgent, if that is known.
    fn quiet_ceiling(&self, style: &Style) -> Option<i32>;

    /// What the player to move at the root would give for a capture or promotion by either side.
    fn impatience(&self) -> i32;

    /// Whether the side to move has time to spare.
    fn is_calm(&self) -> bool;

    /// The end of the game, as far as a level sees it without trying the moves.
    fn ended(&self) -> Option<Outcome>;

    /// Whether the rules force the side to move to capture.
    fn must_capture(&self) -> bool;

    /// Visits each move with the slot of its piece, or only the captures, the promotions and the
    /// last steps to a goal.
    fn candidates(&self, only_forcing: bool, visit: impl FnMut(usize, Move));
}
