//! The openings of one run, in the order of its seed.

use std::sync::Arc;

use kingrace_rules::Game;

use super::{Opening, Openings};
use crate::OpeningsError;
use crate::book::Book;
use crate::generator::Generator;

/// The openings of one run, by index.
pub struct Draw {
    pub(super) openings: Openings,
    pub(super) seed: u64,
    pub(super) order: Order,
    /// The number of distinct openings, once it is known.
    pub(super) size: Option<u64>,
}

pub(super) enum Order {
    Generated { generator: Box<Generator>, last: Option<Box<Opening>> },
    Start(Arc<Game>),
    Listed { book: Arc<Book>, places: Vec<u32> },
}

impl Draw {
    /// The opening at `index`, from 0; the same whatever was asked for before.
    ///
    /// Ask in rising order (repeats and gaps are fine): generated openings are not stored, so going
    /// back starts their stream again.
    ///
    /// # Errors
    /// The openings end before `index`, and are not reused.
    pub fn get(&mut self, index: u64) -> Result<Opening, OpeningsError> {
        let place = match self.size {
            Some(size) if index < size => index,
            Some(size) if self.openings.reuse && size > 0 => index % size,
            Some(size) => return Err(self.openings.shortage(index.saturating_add(1), size)),
            None => index,
        };
        match &mut self.order {
            Order::Start(game) => {
                Ok(Opening { number: 1, plies: game.plies_before(), game: Game::clone(game) })
            }
            Order::Listed { book, places } => {
                let place = places[place as usize];
                let entry = &book.entries[place as usize];
                Ok(Opening {
                    number: u64::from(place) + 1,
                    plies: entry.plies,
                    game: book.game(entry),
                })
            }
            Order::Generated { last: Some(last), .. } if last.number > place + 1 => {
                self.order = self.openings.draw(self.seed).order;
                self.get(index)
            }
            Order::Generated { generator, last } => {
                let (excluded, plies) = (&self.openings.excluded, generator.plies);
                for reached in last.as_ref().map_or(0, |opening| opening.number)..=place {
                    let Some(game) = generator.find(|game| !excluded.contains(&game.key())) else {
                        self.size = Some(reached);
                        return self.get(index);
                    };
                    *last = Some(Box::new(Opening {
                        number: reached + 1,
                        plies,
                        game: game.restarted(),
                    }));
                }
                Ok(last.as_deref().cloned().expect("the generator has given an opening"))
            }
        }
    }
}
