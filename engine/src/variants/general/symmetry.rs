//! The ways of turning the board that leave a variant's pieces and goals as they are.
//!
//! They only decide which weights are shared, so castling and the start position are left out.

use kingrace_rules::board::bitboard::{Squares, square};
use kingrace_rules::defined::{Kind, RuleSet};
use kingrace_rules::{Color, Square};

/// The square that each square goes to.
#[derive(Clone, Copy)]
pub(crate) struct Turn([u8; 64]);

impl Turn {
    fn new(rules: &RuleSet, swaps_files: bool, swaps_ranks: bool) -> Self {
        let swapped =
            |at: usize, size: usize, swaps| if swaps && at < size { size - 1 - at } else { at };
        Self(std::array::from_fn(|at| {
            (8 * swapped(at / 8, rules.ranks, swaps_ranks)
                + swapped(at % 8, rules.files, swaps_files)) as u8
        }))
    }

    /// The turn that makes Black's side of the game White's, if one does.
    pub(super) fn between_colors(rules: &RuleSet, kinds: &[Kind]) -> Option<Self> {
        let turns = [(false, true), (true, true), (false, false)];
        let mut turns = turns.into_iter().map(|(files, ranks)| Self::new(rules, files, ranks));
        turns.find(|turn| turn.maps(rules, kinds, Color::Black, Color::White))
    }

    /// The swap of left and right, if it changes nothing for either side.
    pub(super) fn mirror(rules: &RuleSet, kinds: &[Kind]) -> Option<Self> {
        let mirror = Self::new(rules, true, false);
        Color::ALL.iter().all(|&it| mirror.maps(rules, kinds, it, it)).then_some(mirror)
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(crate) fn of(&self, from: Square) -> Square {
        square(self.0[from as usize].into())
    }

    fn maps(&self, rules: &RuleSet, kinds: &[Kind], from: Color, to: Color) -> bool {
        let turned = |set: u64| Squares(set).fold(0, |all, it| all | 1 << self.of(it) as u32);
        kinds.iter().map(|&kind| (rules.piece(kind, from), rules.piece(kind, to))).all(
            |(one, other)| {
                let moves_alike = |it: Square| {
                    [(&one.moves, &other.moves), (&one.captures, &other.captures)].iter().all(
                        |(one, other)| {
                            turned(one.from[it as usize].all)
                                == other.from[self.of(it) as usize].all
                        },
                    )
                };
                turned(one.region) == other.region
                    && turned(one.goals) == other.goals
                    && Squares(rules.board).all(moves_alike)
            },
        )
    }
}
