//! A study of balance in words: each answer comes from the strongest player whose games can tell.

use kingrace_arena::stats::Estimate;
use kingrace_rules::Color;
use kingrace_studies::balance::{Balance, ForcedWin, MARGIN, RuleSet, SelfPlay, TemperatureCheck};

use crate::phrase::{Worded, counted, in_full, listed, share_in_full};

pub(super) fn sentences(balance: &Balance) -> String {
    let base = &balance.rules[0];
    let changes = balance.rules[1..].iter().map(|rules| change(rules, base));
    let proofs = balance.rules.iter().filter_map(|rules| {
        let win = forced(rules.search.as_ref()?.forced_win.as_ref()?);
        let is_alone = balance.rules.len() == 1;
        Some(if is_alone { format!("{win}.") } else { format!("{}, {win}.", under(rules)) })
    });
    let verdict = verdict(base, &subject(balance));
    std::iter::once(verdict).chain(changes).chain(proofs).collect::<Vec<_>>().join(" ")
}

pub(super) fn forced(win: &ForcedWin) -> String {
    let plies = if win.plies == 1 { "1 ply".to_owned() } else { format!("{} plies", win.plies) };
    format!("{} has a forced win within {plies}, as a search proves", name(win.winner))
}

/// The words that open a sentence on one of several rule sets.
fn under(rules: &RuleSet) -> String {
    let start = rules.start_number.and(rules.start.as_ref()).map(|fen| format!(" from {fen}"));
    format!("Under {}{}", rules.variant, start.unwrap_or_default())
}

/// The game, or the one position of it that was studied.
pub(super) fn subject(balance: &Balance) -> String {
    let game = balance.rules[0].variant.full_title();
    balance.start.as_ref().map_or(game.clone(), |fen| format!("the {game} position {fen}"))
}

fn verdict(base: &RuleSet, subject: &str) -> String {
    let (run, strongest) = (base.telling_side(), base.strongest());
    let (player, score) = (&run.player, white_in(run));
    let mut clauses = vec![match run.favoured {
        Some(side) => {
            let (subject, side) = (subject[..1].to_uppercase() + &subject[1..], name(side));
            format!("{subject} favours {side} as {player} plays it: White scores {score}")
        }
        None => format!(
            "The games cannot tell whether {subject} favours a side as {player} plays it: White \
             scores {score}"
        ),
    }];
    clauses.extend(doubt(run, base));
    let is_opposed = |other: &&SelfPlay| other.favoured.is_some() && other.favoured != run.favoured;
    if let Some(SelfPlay { player, favoured: Some(side), .. }) =
        base.players.iter().rfind(is_opposed)
    {
        clauses.push(format!("as {player} plays it, it favours {}", name(*side)));
    }
    if std::ptr::eq(run, strongest) {
        clauses.extend(temperatures(base));
    } else {
        let (player, score) = (&strongest.player, white_in(strongest));
        clauses.push(format!("no stronger player's games can tell, and {player} gives {score}"));
    }
    clauses.join("; ") + "."
}

/// What other rules do to White's score.
fn change(rules: &RuleSet, base: &RuleSet) -> String {
    let (under, run) = (under(rules), rules.telling_change());
    let (player, points) = (&run.player, in_full(run.difference, Worded::points));
    let games = counted(run.summary.games, "game");
    let evidence = format!("{points} points as {player} plays it, in {games} a rule set");
    let mut clauses = vec![match run.tells_change {
        true => format!("{under}, White's score changes by {evidence}"),
        false => format!("{under}, the games cannot tell a change, at {evidence}"),
    }];
    if [run, base.strongest()].iter().any(|it| it.summary.forfeits.are_too_many()) {
        clauses.push(FORFEITED.to_owned());
    } else if !run.tells_change && excludes(run.difference, 0.0) {
        clauses.push(by_chance(rules));
    }
    if !std::ptr::eq(run, rules.strongest()) {
        clauses.push("no stronger player's games can tell".to_owned());
    } else if rules.temperature_check() == Some(TemperatureCheck::Changes) {
        clauses.extend(temperatures(rules));
    }
    clauses.join("; ") + "."
}

pub(super) const FORFEITED: &str = "too many games were forfeited";

fn name(side: Color) -> &'static str {
    if side == Color::White { "White" } else { "Black" }
}

fn white_in(run: &SelfPlay) -> String {
    format!("{} in {}", share_in_full(run.summary.white()), counted(run.summary.games, "game"))
}

fn excludes(estimate: Option<Estimate>, value: f64) -> bool {
    estimate.is_some_and(|estimate| !estimate.contains(value))
}

fn by_chance(rules: &RuleSet) -> String {
    format!("among {} players, one such figure can come by chance", rules.players.len())
}

/// What else could have produced the figure.
fn doubt(run: &SelfPlay, rules: &RuleSet) -> Option<String> {
    let only_looks_clear = excludes(run.summary.white(), 0.5) && run.favoured.is_none();
    let extremes = run.summary.colour.as_ref().and_then(|colour| colour.score_extremes());
    let could_reverse = extremes.is_some_and(|[lost, won]| (lost..=won).contains(&0.5));
    let doubts = [
        (run.summary.forfeits.are_too_many(), FORFEITED.to_owned()),
        (only_looks_clear && could_reverse, "the unfinished games could reverse that".to_owned()),
        (only_looks_clear, by_chance(rules)),
        (run.summary.has_few_distinct_games(), "most games repeat a few lines".to_owned()),
    ];
    doubts.into_iter().find_map(|(applies, doubt)| applies.then_some(doubt))
}

/// What the games show of the strongest player's score at its other temperatures.
pub(super) fn temperatures(rules: &RuleSet) -> Option<String> {
    let margin = 100.0 * MARGIN;
    Some(match rules.temperature_check()? {
        TemperatureCheck::Holds => {
            format!("the score holds to within {margin} points at half and twice the temperature")
        }
        TemperatureCheck::Changes => {
            let score =
                |it: &SelfPlay| format!("{} at {}", share_in_full(it.summary.white()), it.player);
            let scores: Vec<_> = rules.temperatures.iter().map(score).collect();
            format!("the score changes with the temperature: it is {}", listed(&scores))
        }
        TemperatureCheck::Unknown => format!(
            "the games are too few to tell whether the score holds to within {margin} points at \
             half and twice the temperature"
        ),
    })
}
