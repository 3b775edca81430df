//! The games of a file: searching them, and stepping through one.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use kingrace_engine::Score;
use kingrace_rules::{Game, Move, Variant};
use serde::{Deserialize, Serialize};

use crate::Offer;
use crate::equipment::Equipment;
use crate::error::RequestError;
use crate::view::Frame;

const ROWS_A_PAGE: usize = 50;
/// A replay sends every position at once, so a longer game is shown only this far.
const MAX_REPLAY_PLIES: usize = 50_000;
const NO_MOVES: &str = "the file gives no moves for this game";

/// A game to be replayed. Its position and moves are checked only when it is looked at.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ListedGame {
    /// The number that its file gives it.
    pub number: u64,
    /// The rules it was played by.
    pub variant: Variant,
    /// White's label.
    pub white: String,
    /// Black's label.
    pub black: String,
    /// `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub result: &'static str,
    /// The word for how it ended; empty if unknown.
    pub termination: &'static str,
    /// The position that it starts at; `None` for the usual one.
    pub start_fen: Option<String>,
    /// The moves from there, if they are known.
    pub moves: Option<Vec<Move>>,
    /// What the mover thought of each ply, from its own side; empty if unknown.
    pub scores: Vec<Option<Score>>,
}

/// What the list shows of a game. The fields are those of [`ListedGame`].
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "`ListedGame` documents them")]
pub struct Headline<'a> {
    pub number: u64,
    pub variant: Variant,
    pub white: &'a str,
    pub black: &'a str,
    pub result: &'static str,
    pub termination: &'static str,
    pub plies: Option<usize>,
}

/// The games that the replay page lists, in their file's order.
pub trait Games {
    /// The name that the page shows.
    fn name(&self) -> &str;

    /// How many there are.
    fn count(&self) -> usize;

    /// That of the game at `index`, which is below the count.
    fn headline(&self, index: usize) -> Headline<'_>;

    /// The whole of that game.
    ///
    /// # Errors
    /// Why it cannot be read.
    fn game(&self, index: usize) -> Result<ListedGame, String>;
}

/// Games that are held in memory.
#[derive(Debug)]
pub struct GamesFile {
    name: String,
    games: Vec<ListedGame>,
}

/// What a search can choose among.
#[derive(Serialize)]
pub(crate) struct Contents<'a> {
    name: &'a str,
    games: usize,
    players: BTreeSet<&'a str>,
    results: BTreeSet<&'a str>,
    terminations: BTreeSet<&'a str>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Search {
    index: Option<usize>,
    number: Option<u64>,
    player: Option<String>,
    winner: Option<String>,
    loser: Option<String>,
    result: Option<String>,
    termination: Option<String>,
    order: Order,
    page: usize,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Order {
    #[default]
    File,
    Longest,
    Shortest,
}

#[derive(Serialize)]
pub(crate) struct Listing<'a> {
    rows: Vec<Row<'a>>,
    matches: usize,
    page: usize,
    pages: usize,
}

#[derive(Serialize)]
struct Row<'a> {
    index: usize,
    number: u64,
    variant: &'a str,
    /// The variant with its switches, if it has any.
    rules: String,
    title: &'a str,
    /// Whether a rules file defines the variant.
    defined: bool,
    white: &'a str,
    black: &'a str,
    result: &'a str,
    termination: &'a str,
    plies: Option<usize>,
}

#[derive(Serialize)]
pub(crate) struct Replay<'a> {
    row: Row<'a>,
    equipment: Equipment,
    /// The name under which its rules can be played here.
    offered_as: Option<String>,
    frames: Vec<Frame>,
    scores: Vec<Option<ScoreView>>,
    /// Why the frames end before the moves do.
    problem: Option<String>,
}

#[derive(Serialize)]
#[serde(tag = "kind", content = "value", rename_all = "kebab-case")]
enum ScoreView {
    Centipawns(i32),
    WinIn(u32),
    LossIn(u32),
}

impl ListedGame {
    /// An unfinished game of which nothing else is known.
    pub fn new(number: u64, variant: Variant) -> Self {
        Self {
            number,
            variant,
            white: String::new(),
            black: String::new(),
            result: "*",
            termination: "",
            start_fen: None,
            moves: None,
            scores: Vec::new(),
        }
    }
}

impl<'a> Headline<'a> {
    fn winner_and_loser(&self) -> Option<(&'a str, &'a str)> {
        match self.result {
            "1-0" => Some((self.white, self.black)),
            "0-1" => Some((self.black, self.white)),
            _ => None,
        }
    }
}

impl GamesFile {
    /// The games in their file's order, under the name that the page shows.
    pub fn new(name: String, games: Vec<ListedGame>) -> Self {
        Self { name, games }
    }
}

impl Games for GamesFile {
    fn name(&self) -> &str {
        &self.name
    }

    fn count(&self) -> usize {
        self.games.len()
    }

    fn headline(&self, index: usize) -> Headline<'_> {
        let ListedGame { number, variant, result, termination, .. } = self.games[index];
        let ListedGame { white, black, moves, .. } = &self.games[index];
        let plies = moves.as_ref().map(Vec::len);
        Headline { number, variant, white, black, result, termination, plies }
    }

    fn game(&self, index: usize) -> Result<ListedGame, String> {
        Ok(self.games[index].clone())
    }
}

fn headlines(games: &dyn Games) -> impl Iterator<Item = Headline<'_>> {
    (0..games.count()).map(|index| games.headline(index))
}

impl<'a> Contents<'a> {
    pub(crate) fn of(games: &'a dyn Games) -> Self {
        let (mut players, mut results, mut terminations) =
            (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
        for game in headlines(games) {
            players.extend([game.white, game.black]);
            results.insert(game.result);
            terminations.insert(game.termination);
        }
        terminations.remove("");
        Self { name: games.name(), games: games.count(), players, results, terminations }
    }
}

impl<'a> Listing<'a> {
    /// A page of the games that match. A page past the end gives the last one.
    pub(crate) fn of(games: &'a dyn Games, search: &Search) -> Self {
        let all = headlines(games).enumerate();
        let found = all.filter(|(index, game)| search.matches(*index, game));
        let mut found: Vec<_> = found.map(|(index, game)| (index, game.plies)).collect();
        match search.order {
            Order::File => {}
            Order::Longest => found.sort_by_key(|&(_, plies)| Reverse(plies)),
            Order::Shortest => found.sort_by_key(|(_, plies)| plies.unwrap_or(usize::MAX)),
        }
        let pages = found.len().div_ceil(ROWS_A_PAGE);
        let page = search.page.min(pages.saturating_sub(1));
        let shown = found.chunks(ROWS_A_PAGE).nth(page).unwrap_or_default();
        let rows = shown.iter().map(|&(index, _)| Row::new(index, games.headline(index))).collect();
        Self { rows, matches: found.len(), page, pages }
    }
}

impl<'a> Replay<'a> {
    pub(crate) fn of(
        games: &'a dyn Games,
        index: usize,
        offer: &Offer,
    ) -> Result<Self, RequestError> {
        if index >= games.count() {
            return Err(RequestError::NoSuchGame(games.count()));
        }
        let recorded = games.game(index).map_err(RequestError::Unreadable)?;
        let start = recorded.start_fen.as_deref().unwrap_or(recorded.variant.start_fen());
        let mut game = Game::from_fen(recorded.variant, start)?;
        let mut frames = vec![Frame::of(&game)];
        let equipment = Equipment::new(recorded.variant);
        let moves = recorded.moves.as_ref().ok_or_else(|| NO_MOVES.to_owned());
        let played = moves.and_then(|moves| {
            (1..).zip(moves).try_for_each(|(ply, &mv)| {
                if ply > MAX_REPLAY_PLIES {
                    return Err(format!("only the first {MAX_REPLAY_PLIES} plies are shown"));
                }
                let refused =
                    |why| RequestError::Move { ply, text: mv.to_string(), why }.to_string();
                if game.outcome().is_some() {
                    game = game.clone().past_unclaimed_draw();
                }
                frames.push(Frame::after(&mut game, mv).map_err(refused)?);
                Ok(())
            })
        });
        let shown = recorded.scores.iter().take(frames.len() - 1);
        let scores = shown.map(|score| score.map(ScoreView::from)).collect();
        Ok(Self {
            row: Row::new(index, games.headline(index)),
            equipment,
            offered_as: offer.with_rules_of(recorded.variant).map(|it| it.to_string()),
            frames,
            scores,
            problem: played.err(),
        })
    }
}

impl Search {
    fn matches(&self, index: usize, game: &Headline<'_>) -> bool {
        let (winner, loser) = game.winner_and_loser().unzip();
        self.index.is_none_or(|wanted| wanted == index)
            && self.number.is_none_or(|number| number == game.number)
            && self.player.as_deref().is_none_or(|name| [game.white, game.black].contains(&name))
            && self.winner.as_deref().is_none_or(|name| Some(name) == winner)
            && self.loser.as_deref().is_none_or(|name| Some(name) == loser)
            && self.result.as_deref().is_none_or(|result| result == game.result)
            && self.termination.as_deref().is_none_or(|word| word == game.termination)
    }
}

impl From<Score> for ScoreView {
    fn from(score: Score) -> Self {
        match score {
            Score::Centipawns(centipawns) => Self::Centipawns(centipawns),
            Score::WinIn(plies) => Self::WinIn(plies),
            Score::LossIn(plies) => Self::LossIn(plies),
        }
    }
}

impl<'a> Row<'a> {
    fn new(index: usize, game: Headline<'a>) -> Self {
        Self {
            index,
            number: game.number,
            variant: game.variant.name(),
            rules: game.variant.to_string(),
            title: game.variant.title(),
            defined: game.variant.defined().is_some(),
            white: game.white,
            black: game.black,
            result: game.result,
            termination: game.termination,
            plies: game.plies,
        }
    }
}
