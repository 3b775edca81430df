//! Where a run's openings come from: the seed, or a book in seeded order.

mod draw;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use kingrace_engine::Stream;
use kingrace_rules::{Game, Variant};

use crate::book::{Book, BookLine, short_hash};
use crate::generator::{Filter, Generator, check_plies};
use crate::{DEFAULT_PLIES, OpeningsError};
pub use draw::Draw;
use draw::Order;

/// The position that a game, or a pair of games, starts from.
#[derive(Clone)]
#[non_exhaustive]
pub struct Opening {
    /// From 1: its place in the book or in the generated stream. A reused opening keeps its number.
    pub number: u64,
    /// The plies that led to it, or 0 if they are unknown.
    pub plies: u32,
    /// An undecided game with no moves yet.
    pub game: Game,
}

/// A source of distinct, undecided openings. Cheap to clone.
#[derive(Clone)]
pub struct Openings {
    origin: Origin,
    reuse: bool,
    /// Only so many are used.
    limit: Option<u64>,
    excluded: Arc<BTreeSet<u64>>,
    /// The place from which a book is played in the order of its file, if it is.
    in_order_from: Option<u32>,
}

#[derive(Clone)]
enum Origin {
    Generated {
        variant: Variant,
        plies: u32,
        is_level: bool,
    },
    Book(Arc<Book>),
    /// One position.
    Start(Arc<Game>),
}

impl Openings {
    /// The [identity](Self::identity) of the variant's own start, or starts.
    pub const REAL_START: &str = "generated, 0 plies";

    /// Random walks of `plies` plies from the start.
    ///
    /// # Errors
    /// `plies` is past the limit.
    pub fn generated(variant: Variant, plies: u32) -> Result<Self, OpeningsError> {
        check_plies(plies)?;
        if plies == 0 && variant.start_fens().len() == 1 {
            return Self::one_start(&Game::new(variant));
        }
        Ok(Self::of(Origin::Generated { variant, plies, is_level: false }))
    }

    /// Random walks that end near equality, if a test of the variant is known to need fewer games
    /// on those. In Racing Kings most other walks leave the game all but decided.
    pub fn level(variant: Variant) -> Option<Self> {
        let origin = Origin::Generated { variant, plies: DEFAULT_PLIES, is_level: true };
        (variant.usual() == Variant::RacingKings).then(|| Self::of(origin))
    }

    /// The current position of `game` alone. Players who draw randomness can play any number of games
    /// from it, and each is an independent sample.
    ///
    /// # Errors
    /// The game is over.
    pub fn one_start(game: &Game) -> Result<Self, OpeningsError> {
        match game.outcome() {
            Some(outcome) => Err(OpeningsError::DecidedStart(outcome.termination())),
            None => Ok(Self::of(Origin::Start(Arc::new(game.restarted())))),
        }
    }

    /// Whether this is one position, and no book.
    pub fn is_one_start(&self) -> bool {
        matches!(self.origin, Origin::Start(_))
    }

    /// Whether games begin as the rules have them begin: at the variant's start, or at any of its starts.
    pub fn is_real_start(&self) -> bool {
        match &self.origin {
            Origin::Generated { plies, .. } => *plies == 0,
            Origin::Start(game) => is_usual_start(game),
            Origin::Book(_) => false,
        }
    }

    /// The openings of an EPD, FEN or PGN file, or of the built-in book if `path` is `balanced`.
    ///
    /// # Errors
    /// The file is unreadable, wrong at some line, too large, or without a playable opening.
    pub fn book(variant: Variant, path: &Path) -> Result<Self, OpeningsError> {
        Self::cut_book(variant, path, None)
    }

    /// The same, with each line of a PGN book cut after `plies`.
    ///
    /// # Errors
    /// As for [`Self::book`], or `plies` are given for a book of positions.
    pub fn cut_book(
        variant: Variant,
        path: &Path,
        plies: Option<u32>,
    ) -> Result<Self, OpeningsError> {
        let book = Book::load(variant, path, plies)?;
        if book.entries.is_empty() {
            return Err(OpeningsError::AllDecided { book: book.name });
        }
        Ok(Self::of(Origin::Book(Arc::new(book))))
    }

    /// The moves of a PGN book to its opening with this number, if that has this [`Game::key`].
    pub fn line_to(&self, number: u64, key: u64) -> Option<&BookLine> {
        let Origin::Book(book) = &self.origin else { return None };
        let entry = book.entries.get(usize::try_from(number).ok()?.checked_sub(1)?)?;
        entry.line.as_deref().filter(|_| entry.key == key)
    }

    fn of(origin: Origin) -> Self {
        Self { origin, reuse: false, limit: None, excluded: Arc::default(), in_order_from: None }
    }

    /// Plays a book in the order of its file, from its opening number `start`, and after its end
    /// those before that. The first is 1, and dropped ones count. Other openings stay as they are.
    ///
    /// # Errors
    /// The book ends before `start`.
    pub fn in_file_order(self, start: u64) -> Result<Self, OpeningsError> {
        let Origin::Book(book) = &self.origin else { return Ok(self) };
        let place = book.entries.partition_point(|entry| u64::from(entry.in_file) < start);
        if place == book.entries.len() {
            let last = book.entries.last().map_or(0, |entry| entry.in_file);
            return Err(OpeningsError::PastTheEnd { book: book.name.clone(), start, last });
        }
        Ok(Self { in_order_from: Some(place as u32), ..self })
    }

    /// Whether to go round again, in the same order, once the openings run out.
    #[must_use]
    pub fn reusing(self, reuse: bool) -> Self {
        Self { reuse, ..self }
    }

    /// Only the first `count` that a seed gives, of which there must be as many.
    #[must_use]
    pub fn first(self, count: u64) -> Self {
        Self { limit: Some(count), ..self }
    }

    /// Leaves out the positions whose [`Game::key`] is among `keys`.
    #[must_use]
    pub fn excluding(mut self, keys: impl IntoIterator<Item = u64>) -> Self {
        Arc::make_mut(&mut self.excluded).extend(keys);
        self
    }

    /// The game that the openings belong to.
    pub fn variant(&self) -> Variant {
        match &self.origin {
            Origin::Generated { variant, .. } => *variant,
            Origin::Book(book) => book.variant,
            Origin::Start(game) => game.variant(),
        }
    }

    /// Whether the openings are gone through again once they run out.
    pub fn are_reused(&self) -> bool {
        self.reuse
    }

    /// With the variant and the seed, this decides every opening; a manifest records it.
    ///
    /// A book is known by its positions, not by its name or spelling. Reuse is no part of it, since
    /// it only appends to a run.
    pub fn identity(&self) -> String {
        let origin = match &self.origin {
            Origin::Generated { plies, is_level: true, .. } => format!("level, {plies} plies"),
            Origin::Generated { plies, .. } => format!("generated, {plies} plies"),
            Origin::Start(game) if is_usual_start(game) => Self::REAL_START.to_owned(),
            Origin::Start(game) => format!("start {}", game.fen()),
            Origin::Book(book) => {
                format!("book of {}, sha256 {}", book.entries.len(), book.content_hash())
            }
        };
        let order = self.in_order_from.map(|place| format!(", in order from {}", place + 1));
        let origin = origin + &order.unwrap_or_default();
        let origin =
            origin + &self.limit.map(|count| format!(", the first {count}")).unwrap_or_default();
        if self.excluded.is_empty() {
            return origin;
        }
        let hash = short_hash(self.excluded.iter().map(|key| key.to_le_bytes()));
        format!("{origin}, without {} positions, sha256 {hash}", self.excluded.len())
    }

    /// The openings in words, for a report: "generated openings of 6 random plies".
    pub fn description(&self) -> String {
        match &self.origin {
            Origin::Start(game) if is_usual_start(game) => "the start position".into(),
            Origin::Start(game) => format!("the position {}", game.fen()),
            Origin::Generated { plies, is_level: true, .. } => {
                format!("level openings of {plies} random plies")
            }
            Origin::Generated { plies: 0, .. } => "random start positions".into(),
            Origin::Generated { plies: 1, .. } => "generated openings of 1 random ply".into(),
            Origin::Generated { plies, .. } => {
                format!("generated openings of {plies} random plies")
            }
            Origin::Book(book) => {
                let mut size = counted(book.entries.len() as u64, "opening");
                if let Some(place) = self.in_order_from {
                    size +=
                        &format!(", in order from number {}", book.entries[place as usize].in_file);
                }
                if book.is_built_in() {
                    format!("the built-in balanced book ({size})")
                } else {
                    format!("the book {} ({size})", book.name)
                }
            }
        }
    }

    /// What the user should hear before the run: the entries of a book that were dropped.
    pub fn warnings(&self) -> Vec<String> {
        let Origin::Book(book) = &self.origin else { return Vec::new() };
        [(&book.duplicates, "duplicate opening"), (&book.decided, "decided position")]
            .into_iter()
            .filter_map(|(dropped, noun)| {
                let (count, first) = (counted(dropped.count, noun), dropped.first_lines.first()?);
                Some(format!("{}: dropped {count}, first at line {first}", book.name))
            })
            .collect()
    }

    /// How many of `wanted` openings there are; an SPRT plays until they end.
    pub fn available(&self, seed: u64, wanted: u64) -> u64 {
        let distinct = match &self.origin {
            Origin::Book(book) => self.places(book).count() as u64,
            Origin::Start(game) => u64::from(!self.excluded.contains(&game.key())),
            &Origin::Generated { variant, plies, .. } => {
                let asked = wanted.saturating_add(self.excluded.len() as u64);
                if asked <= least_growth(variant).saturating_pow(plies) {
                    return wanted;
                }
                // Level openings are the same positions in another order, and far slower to find.
                let origin = Origin::Generated { variant, plies, is_level: false };
                let mut trial = Self { origin, reuse: false, ..self.clone() }.draw(seed);
                let trials = wanted.min(MAX_TRIAL);
                match (0..trials).find(|&index| trial.get(index).is_err()) {
                    Some(found) => found,
                    None => return wanted,
                }
            }
        };
        if self.reuse && distinct > 0 { wanted } else { wanted.min(distinct) }
    }

    /// Checks, before a run starts, that it will have its `needed` openings.
    ///
    /// # Errors
    /// There are fewer; the message gives both numbers and the ways on.
    pub fn require(&self, seed: u64, needed: u64) -> Result<(), OpeningsError> {
        let available = self.available(seed, needed);
        if available < needed { Err(self.shortage(needed, available)) } else { Ok(()) }
    }

    /// The openings in the order that `seed` gives them.
    pub fn draw(&self, seed: u64) -> Draw {
        let order = match &self.origin {
            &Origin::Generated { variant, plies, is_level } => {
                let filter = if is_level { Filter::Level } else { Filter::All };
                let generator = Box::new(Generator::new(variant, plies, seed, filter));
                Order::Generated { generator, last: None }
            }
            Origin::Start(game) => Order::Start(Arc::clone(game)),
            Origin::Book(book) => {
                let mut places: Vec<u32> = self.places(book).collect();
                match self.in_order_from {
                    Some(start) => places.sort_by_key(|&place| place < start),
                    None => Stream::new(seed, "book order", 0).shuffle(&mut places),
                }
                Order::Listed { book: Arc::clone(book), places }
            }
        };
        let size = match &order {
            Order::Generated { .. } => None,
            Order::Start(game) => Some(u64::from(!self.excluded.contains(&game.key()))),
            Order::Listed { places, .. } => Some(places.len() as u64),
        };
        Draw { openings: self.clone(), seed, order, size: self.limit.or(size) }
    }

    fn places<'a>(&'a self, book: &'a Book) -> impl Iterator<Item = u32> + 'a {
        let entries = book.entries.iter().zip(0..);
        entries.filter(|(entry, _)| !self.excluded.contains(&entry.key)).map(|(_, place)| place)
    }

    fn shortage(&self, needed: u64, available: u64) -> OpeningsError {
        match &self.origin {
            Origin::Generated { plies, .. } => {
                OpeningsError::Exhausted { plies: *plies, needed, available }
            }
            Origin::Start(_) => OpeningsError::OneStart { needed },
            Origin::Book(book) => {
                OpeningsError::TooSmall { book: book.name.clone(), needed, available }
            }
        }
    }
}

/// The most openings that are generated merely to see whether they exist. A stream that lasts this
/// long and ends later fails in [`Draw::get`].
const MAX_TRIAL: u64 = 1_000_000;

/// The factor by which each ply surely multiplies the positions, so that most runs need no trial.
/// Nothing is sure of a rules file's game, which may be tiny.
fn least_growth(variant: Variant) -> u64 {
    if variant.defined().is_none() { 10 } else { 1 }
}

fn is_usual_start(game: &Game) -> bool {
    game.fen() == game.variant().start_fen() && game.variant() != Variant::Chess960
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
