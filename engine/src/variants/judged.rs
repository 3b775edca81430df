//! What the levels must know of a variant.

use kingrace_rules::{Color, Listed};

/// How far a level sees, and how well.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    /// Plies in which every move is tried.
    pub(crate) sight: i32,
    /// Further plies of captures, promotions, and king moves to the last two ranks.
    pub(crate) tactics: i32,
    /// The largest error in a judgement, in centipawns.
    pub(crate) noise: i32,
    /// How much king progress counts, in per cent.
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
pub(crate) trait Judged: Listed {
    /// The styles of levels 1 to 5.
    const LADDER: [Style; 5];
    /// The style by which books are balanced.
    const YARDSTICK: Style;

    /// How well `color` stands in an undecided position, in centipawns.
    fn standing(&self, color: Color, style: &Style) -> i32;

    /// What the player to move at the root would give for a capture or promotion by either side.
    fn impatience(&self) -> i32 {
        0
    }
}
