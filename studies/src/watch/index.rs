//! A few bytes for each game of a watched run: enough to list it, and to find it again.

use std::collections::VecDeque;

use kingrace_arena::games::{Ending, GameRecord, GameResult};
use kingrace_arena::growing::PairPlace;

/// The games of each kind that are kept whole.
const RECENT: usize = 4;

#[derive(Clone, Copy, Debug)]
pub struct IndexedGame {
    pub number: u64,
    /// White and Black, by their places in the manifest.
    pub players: [u8; 2],
    pub result: GameResult,
    pub ending: Option<Ending>,
    pub plies: u32,
    pub(super) place: PairPlace,
}

#[derive(Debug, Default)]
pub struct Index {
    /// In the order in which they were read.
    pub games: Vec<IndexedGame>,
    /// The newest first, here and below.
    pub latest: VecDeque<GameRecord>,
    pub latest_forfeits: VecDeque<GameRecord>,
}

impl Index {
    pub(super) fn add(&mut self, game: &GameRecord, place: PairPlace, labels: &[String]) {
        let player = |label| labels.iter().position(|it| it == label).unwrap_or(0) as u8;
        self.games.push(IndexedGame {
            number: game.number(),
            players: [player(&game.white), player(&game.black)],
            result: game.result,
            ending: game.ending,
            plies: game.moves().len() as u32,
            place,
        });
        let is_forfeit = matches!(game.ending, Some(Ending::Forfeit { .. }));
        for kept in
            is_forfeit.then_some(&mut self.latest_forfeits).into_iter().chain([&mut self.latest])
        {
            kept.truncate(RECENT - 1);
            kept.push_front(game.clone());
        }
    }
}
