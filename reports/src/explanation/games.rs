//! The openings and the games to look at first.

use kingrace_arena::stats::wilson;
use kingrace_rules::{Color, Game};
use kingrace_studies::explain::{CALLED_WON, Explanation, Moment, OpeningScore};

use super::replay;
use crate::document::{Line, Plot, Position, Section};
use crate::phrase::{counted, grouped, percent, share_in_full, side};

const OPENINGS_SHOWN: usize = 4;
/// A chart holds scores within this many pawns.
const CHARTED_PAWNS: f64 = 12.0;

pub(super) fn openings(explanation: &Explanation) -> Section {
    let Explanation { players: [first, _], openings, opening_count, lost_both_ways, .. } =
        explanation;
    let mut section = Section::titled(format!("The worst openings of {first}"));
    // Games from one start have no openings to compare.
    let is_one_start = openings.len() > 1 && openings.iter().all(|it| it.fen == openings[0].fen);
    if is_one_start || openings.iter().all(|opening| opening.fen.is_none()) {
        return section;
    }
    let (lost, all) = (grouped(*lost_both_ways), counted(*opening_count, "opening"));
    let bad = Vec::from_iter(openings.iter().filter(|it| it.fen.is_some() && it.score() < 0.5));
    if bad.is_empty() {
        section.paragraph(format!("It scored at least half from each of {all}."));
        return section;
    }
    section.paragraph(format!("It lost {lost} of {all} with both colours."));
    section.positions(bad.iter().take(OPENINGS_SHOWN).map(|it| opening(explanation, it)).collect());
    section.note(
        "Equal players also lose some openings both ways, by chance. These are games to look at, \
         and no proof.",
    );
    section
}

fn opening(explanation: &Explanation, opening: &OpeningScore) -> Position {
    let variant = explanation.variant.unwrap_or_default();
    let game = opening.fen.as_ref().and_then(|fen| Game::from_fen(variant, fen).ok());
    let turn = game.as_ref().map(|it| format!("{} is to move. ", side(it.side_to_move())));
    let (score, games) = (percent(opening.score()), counted(opening.total().games.into(), "game"));
    let loss = opening.first_loss.as_deref();
    Position {
        title: format!("The opening of game {}", loss.map_or(opening.first_game, |it| it.game)),
        text: format!(
            "{}{} scored {score} in {games}.",
            turn.unwrap_or_default(),
            explanation.players[0]
        ),
        game,
        played: None,
        chart: None,
        command: loss.map(|address| replay::command(explanation, address, 0)),
    }
}

/// The first player's games, and then its opponent's, which a page shows on request.
pub(super) fn misjudged(explanation: &Explanation) -> impl Iterator<Item = Section> {
    let mut others = Section::titled(format!("The same for {}", explanation.players[1]));
    misjudged_by(explanation, 1).into_iter().for_each(|section| others.fold(section));
    misjudged_by(explanation, 0).into_iter().chain([others])
}

fn misjudged_by(explanation: &Explanation, player: usize) -> [Section; 2] {
    let (own, name) = (&explanation.misjudged[player], &explanation.players[player]);
    let positions = |all: &[Moment]| all.iter().map(|it| moment(explanation, player, it)).collect();
    let mut falls = Section::titled(format!("Where the score of {name} fell furthest"));
    if !own.falls.is_empty() {
        falls.paragraph(replay::SCORES);
    }
    falls.positions(positions(&own.falls));
    let mut unwon = Section::titled(format!("Games that {name} called won, and did not win"));
    if own.not_won > 0 {
        unwon.paragraph(format!(
            "It saw a lead of {} pawns or more in {}, and did not win {} of them: {}.",
            CALLED_WON / 100,
            counted(own.called_won, "game"),
            grouped(own.not_won),
            share_in_full(wilson(own.not_won, own.called_won)),
        ));
    }
    unwon.positions(positions(&own.unwon));
    [falls, unwon]
}

fn moment(explanation: &Explanation, player: usize, moment: &Moment) -> Position {
    let Moment { game, ply, color, position, .. } = moment;
    let score = |score| replay::worded(score, *color);
    let san = position.as_ref().map_or("its move", |(.., san)| san);
    let next = moment.after.map(|after| format!(", and {} at its next move", score(after)));
    let result = match moment.result.half_points(*color) {
        Some(0) => "It lost.",
        Some(1) => "The game was drawn.",
        Some(_) => "It won.",
        None => "The game was cut off.",
    };
    Position {
        title: format!("Game {game}, ply {ply}"),
        text: format!(
            "As {}, {} played {san} with a score of {}{}. {result}",
            side(*color),
            explanation.players[player],
            score(moment.before),
            next.unwrap_or_default(),
        ),
        game: position.as_ref().map(|(game, ..)| game.clone()),
        played: position.as_ref().map(|&(_, played, _)| played),
        chart: Some((
            format!("Both scores in game {game}, in pawns for White"),
            chart(explanation, player, moment),
        )),
        command: moment.address.as_ref().map(|address| replay::command(explanation, address, *ply)),
    }
}

/// The players are in one order in every chart, so each keeps its colour.
fn chart(explanation: &Explanation, misjudger: usize, moment: &Moment) -> Plot {
    let line = |player: usize| {
        let is_misjudger = player == misjudger;
        let color: Color = if is_misjudger { moment.color } else { !moment.color };
        let own = (1..)
            .zip(&moment.scores)
            .filter(|(ply, _)| (ply % 2 == moment.ply % 2) == is_misjudger);
        let pawns = |score| replay::pawns(score, color).clamp(-CHARTED_PAWNS, CHARTED_PAWNS);
        let points = own.filter_map(|(ply, score)| Some((ply as f64, pawns((*score)?))));
        let name = format!("{} ({})", explanation.players[player], side(color));
        Line { name, points: points.collect() }
    };
    Plot::Scores { lines: vec![line(0), line(1)], ply: moment.ply }
}
