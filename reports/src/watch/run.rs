//! The report on a watched run, with its latest games.

use std::collections::VecDeque;

use kingrace_arena::games::GameRecord;
use kingrace_studies::watch::RunFigures;

use crate::Explained;
use crate::document::{Document, Report, Section};
use crate::phrase::{grouped, listed};

pub(super) fn document(figures: &RunFigures) -> Document {
    let RunFigures { summary, explanation, index, .. } = figures;
    let mut document = match explanation {
        Some(explanation) if summary.games > 0 => Explained { summary, explanation }.document(),
        _ => summary.document(),
    };
    // They follow the finding and the SPRT.
    let added = [
        games("The latest games", &index.latest),
        games("The latest forfeits", &index.latest_forfeits),
        shards(figures),
    ];
    document.sections.splice(2..2, added);
    document
}

/// Each game's last position. The page links a caption that names a game and a ply to the replay.
fn games(heading: &str, games: &VecDeque<GameRecord>) -> Section {
    let board = |game: &GameRecord| {
        let GameRecord { white, black, result, ending, .. } = game;
        let (number, plies, result) = (game.number(), game.moves().len(), result.text());
        let ending = ending.map(|it| it.termination()).unwrap_or_default();
        let caption =
            format!("Game {number}, ply {plies}: {white} against {black}, {result} ({ending})");
        Some((caption, game.replay(|_, _, _| {}).ok()?))
    };
    let mut section = Section::titled(heading);
    section.boards(games.iter().filter_map(board).collect());
    section
}

fn shards(RunFigures { run, .. }: &RunFigures) -> Section {
    let mut section = Section::titled("Shards");
    let table = section.table(&["Shard"], &["Games counted"]);
    for (shard, games) in run.shards() {
        table.row(&[&shard, &grouped(games)]);
    }
    let missing: Vec<_> = run.missing_shards().iter().map(ToString::to_string).collect();
    if !missing.is_empty() {
        section.note(format!("Not among the watched files: shard {}.", listed(&missing)));
    }
    if let Some(shard) = run.awaited_shard().filter(|_| run.end().is_none()) {
        section.note(format!(
            "A test counts its pairs in order, and the next is due from shard {shard}. Any later \
             pairs of other shards wait for it."
        ));
    }
    section
}
