//! A position as a trainer holds it, by the million.

use kingrace_rules::{Drawless, Game, RacingKings, Variant};

use super::general::GeneralSnapshot;
use super::race::RaceSnapshot;
use super::viewed::Viewed;
use crate::variants::{General, Race, Searchable};

/// The inputs of a network for one position.
#[derive(Clone)]
pub struct Snapshot(Inputs);

#[derive(Clone)]
enum Inputs {
    Race(RaceSnapshot),
    General(GeneralSnapshot),
}

impl Snapshot {
    /// The current position, unless the search would never rest on its evaluation.
    pub fn of(game: &Game) -> Option<Self> {
        Some(Self(match game.variant().usual() {
            Variant::RacingKings => {
                Inputs::Race(RaceSnapshot::new(&settled::<Race<RacingKings>>(game)?.0))
            }
            Variant::Drawless => {
                Inputs::Race(RaceSnapshot::new(&settled::<Race<Drawless>>(game)?.0))
            }
            _ => Inputs::General(GeneralSnapshot::new(&settled::<General>(game)?)),
        }))
    }

    /// The view of the side to move, and the other side's. If `mirrored`, left and right are swapped
    /// where the rules allow it, which gives a trainer a second position for nothing.
    #[inline(always)]
    pub fn views(&self, mirrored: bool) -> [Viewed; 2] {
        match &self.0 {
            // Each king's view puts it on the left already.
            Inputs::Race(snapshot) => snapshot.views(),
            Inputs::General(snapshot) => snapshot.views(mirrored),
        }
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + if let Inputs::General(it) = &self.0 { it.heap_bytes() } else { 0 }
    }
}

fn settled<P: Searchable>(game: &Game) -> Option<P> {
    P::of(game).filter(|position| game.outcome().is_none() && position.is_settled())
}
