//! A study of balance in a sentence for each rule set.

use kingrace_engine::Color;
use kingrace_studies::balance::{Balance, RuleSet, SelfPlay};

use crate::phrase::{Worded, in_full};

pub(super) fn sentences(balance: &Balance) -> String {
    let changes = balance.rules[1..].iter().map(change);
    std::iter::once(verdict(&balance.rules[0])).chain(changes).collect::<Vec<_>>().join(" ")
}

fn verdict(base: &RuleSet) -> String {
    let (game, run) = (base.variant.full_title(), base.strongest());
    let (player, score) = (&run.player, in_full(run.white(), Worded::share));
    let mut clauses = vec![match run.favoured() {
        Some(side) => {
            format!("{game} favours {} as {player} plays it: White scores {score}", name(side))
        }
        None => format!(
            "The games cannot tell whether {game} favours a side as {player} plays it: White scores {score}"
        ),
    }];
    clauses.extend(doubt(run).map(str::to_owned));
    let opposed = |other: &&SelfPlay| {
        other.favoured().is_some() && other.favoured() == run.favoured().map(|it| !it)
    };
    if let Some((other, side)) =
        base.players.iter().rfind(opposed).and_then(|it| Some((it, it.favoured()?)))
    {
        clauses.push(format!("as {} plays it, it favours {}", other.player, name(side)));
    }
    match deviation(base) {
        Some(deviation) => clauses.push(format!("the figure does not hold {deviation}")),
        None if base.temperatures.is_empty() => {}
        None => clauses.push("no change shows at half and twice the temperature".to_owned()),
    }
    clauses.join("; ") + "."
}

/// What other rules do to White's score.
fn change(rules: &RuleSet) -> String {
    let (variant, difference) = (rules.variant, rules.strongest().difference);
    let points = in_full(difference, Worded::points);
    let change = match difference.filter(|difference| !difference.contains(0.0)) {
        Some(_) => format!("Under {variant}, White's score changes by {points} points"),
        None => format!("Under {variant}, the games cannot tell a change, at {points} points"),
    };
    match deviation(rules) {
        Some(deviation) => format!("{change}; the score under those rules differs {deviation}."),
        None => change + ".",
    }
}

fn name(side: Color) -> &'static str {
    if side == Color::White { "White" } else { "Black" }
}

/// What else could have produced the figure.
fn doubt(run: &SelfPlay) -> Option<&'static str> {
    let looks_clear = run.white().is_some_and(|score| !score.contains(0.5));
    let doubts = [
        (run.summary.forfeits.are_too_many(), "too many games were forfeited"),
        (looks_clear && run.favoured().is_none(), "the unfinished games could reverse that"),
        (run.summary.has_few_distinct_games(), "most games repeat a few lines"),
    ];
    doubts.into_iter().find_map(|(applies, doubt)| applies.then_some(doubt))
}

/// The other temperature at which White's score is not the same, if there is one.
fn deviation(rules: &RuleSet) -> Option<String> {
    let other = rules.deviant_temperature()?;
    Some(format!("at {}, where it is {}", other.player, in_full(other.white(), Worded::share)))
}
