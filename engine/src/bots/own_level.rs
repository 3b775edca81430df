//! A level with settings of one's own.

use std::ops::RangeInclusive;

use crate::variants::{Judged, Style};

/// How far a level sees, and how well. In all else it is like the highest named level that sees no
/// farther, so a named level's settings give that level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OwnLevel {
    sight: u32,
    tactics: u32,
    noise: u32,
}

impl OwnLevel {
    /// The plies in which every move may be tried.
    pub const SIGHT: RangeInclusive<u32> = 1..=10;
    /// The further plies of captures and finishing steps that may be tried.
    pub const TACTICS: RangeInclusive<u32> = 0..=12;
    /// The largest errors that a judgement may have, in centipawns.
    pub const NOISE: RangeInclusive<u32> = 0..=30_000;

    /// The level, if each setting is within its range.
    pub fn new(sight: u32, tactics: u32, noise: u32) -> Option<Self> {
        let fits = Self::SIGHT.contains(&sight) && Self::TACTICS.contains(&tactics);
        (fits && Self::NOISE.contains(&noise)).then_some(Self { sight, tactics, noise })
    }

    /// Its sight, its tactics and its noise.
    pub fn settings(self) -> [u32; 3] {
        [self.sight, self.tactics, self.noise]
    }

    pub(super) fn style<P: Judged>(self) -> Style {
        let [sight, tactics, noise] = self.settings().map(|setting| setting as i32);
        let like = P::LADDER.into_iter().rfind(|it| (it.sight, it.tactics) <= (sight, tactics));
        Style { sight, tactics, noise, ..like.unwrap_or(P::LADDER[0]) }
    }
}
