//! A study of balance in one sentence.

use kingrace_engine::Color;
use kingrace_studies::balance::{Balance, RuleSet, SelfPlay};

use crate::phrase::{Worded, in_full};

pub(super) fn sentence(balance: &Balance) -> String {
    let base = &balance.rules[0];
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
    clauses.extend(temperature(base, "the figure"));
    for rules in &balance.rules[1..] {
        let (variant, difference) = (rules.variant, rules.strongest().difference);
        let points = in_full(difference, Worded::points);
        clauses.push(match difference.filter(|difference| !difference.contains(0.0)) {
            Some(_) => format!("{variant} changes White's score by {points} points"),
            None => {
                format!("the games cannot tell whether {variant} changes it, at {points} points")
            }
        });
        clauses.extend(
            temperature(rules, "that figure").filter(|_| rules.deviant_temperature().is_some()),
        );
    }
    clauses.join("; ") + "."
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

fn temperature(rules: &RuleSet, figure: &str) -> Option<String> {
    rules.temperatures.first()?;
    Some(match rules.deviant_temperature() {
        Some(other) => {
            let score = in_full(other.white(), Worded::share);
            format!("{figure} does not hold at {}, where it is {score}", other.player)
        }
        None => "no change shows at half and twice the temperature".to_owned(),
    })
}
