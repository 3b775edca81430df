//! Where the replay finds a game.

use std::path::PathBuf;

use kingrace_arena::games::GameRecord;
use kingrace_arena::recorded::Place;

/// A game of a file, as the replay names it.
#[derive(Clone, Debug)]
pub struct Address {
    pub file: PathBuf,
    /// The number that its file gives it, or else its row.
    pub game: u64,
    /// Its row, where an earlier game of the file may have the same number.
    row: Option<u64>,
}

impl Address {
    /// What follows the replay's `#` to show the position after `ply` plies.
    pub fn at(&self, ply: usize) -> String {
        let (key, number) = self.row.map_or(("game", self.game), |row| ("row", row));
        format!("{key}={number}&ply={ply}")
    }
}

/// Gives each game its address, in the order of reading.
#[derive(Default)]
pub(super) struct Addresses {
    /// The file that is being read, and its highest number so far.
    highest: Option<(usize, u64)>,
}

impl Addresses {
    pub(super) fn next(&mut self, record: &GameRecord, place: Place<'_>) -> Address {
        let game = record.game.unwrap_or(place.row);
        let is_new =
            self.highest.is_none_or(|(file, highest)| file != place.number || game > highest);
        if is_new {
            self.highest = Some((place.number, game));
        }
        Address { file: place.source.path.clone(), game, row: (!is_new).then_some(place.row) }
    }
}
