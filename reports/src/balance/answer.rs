//! A study's answers. Each comes from the strongest player whose games can tell.

use kingrace_arena::stats::Estimate;
use kingrace_studies::balance::{Balance, ForcedWin, MARGIN, RuleSet, SelfPlay, TemperatureCheck};

use super::names;
use crate::document::Answer;
use crate::phrase::{Worded, counted, listed, percent, share_in_full, side};

pub(super) const FORFEITED: &str = "too many games were forfeited";

/// With more rule sets than this beside the base, one answer speaks for them all.
const CHANGES_ANSWERED: usize = 2;

/// What the report opens with: any proof, who is favoured, the first move, and the other rules.
pub(super) fn headline(balance: &Balance) -> Vec<Answer> {
    let (all, base) = (&balance.rules, &balance.rules[0]);
    let mut answers = Vec::from_iter(proof(base, base));
    answers.push(favoured(base));
    answers.extend(first_move(base, Some(base.telling_side())));
    answers.extend(if are_summed_up(all) { vec![sum_of_changes(all)] } else { changes(all) });
    answers
}

/// Whether the headline leaves the answers on the other rule sets to a later section.
pub(super) fn are_summed_up(all: &[RuleSet]) -> bool {
    all.len() > 1 + CHANGES_ANSWERED
}

/// Every answer in one text.
pub(super) fn sentences(balance: &Balance) -> String {
    let (all, mut answers) = (&balance.rules, headline(balance));
    answers.extend(if are_summed_up(all) { changes(all) } else { Vec::new() });
    let sentences = answers.into_iter().flat_map(|it| [it.claim, it.evidence]);
    let sentences = sentences.chain(temperatures(&all[0])).filter(|it| !it.is_empty());
    Vec::from_iter(sentences).join(" ")
}

/// For each rule set but the base, the change in White's score and any proof.
pub(super) fn changes(all: &[RuleSet]) -> Vec<Answer> {
    let of = |rules| [Some(change(rules, &all[0])), proof(rules, &all[0])];
    all[1..].iter().flat_map(of).flatten().collect()
}

pub(super) fn forced(win: &ForcedWin) -> String {
    let plies = if win.plies == 1 { "1 ply".to_owned() } else { format!("{} plies", win.plies) };
    format!("{} has a forced win within {plies}", side(win.winner))
}

fn proof(rules: &RuleSet, base: &RuleSet) -> Option<Answer> {
    let win = forced(rules.search.as_ref()?.forced_win.as_ref()?);
    let claim = match std::ptr::eq(rules, base) {
        true => format!("{win}{}.", place(base)),
        false => format!("{}, {win}.", names::condition(rules, base)),
    };
    Some(Answer { claim, evidence: "A search proves it.".to_owned() })
}

/// An answer about one position holds for that one only.
fn place(rules: &RuleSet) -> String {
    match (rules.start_number, &rules.start) {
        (Some(number), _) => format!(" from start {number}"),
        (None, Some(_)) => " from this position".to_owned(),
        (None, None) => String::new(),
    }
}

fn favoured(base: &RuleSet) -> Answer {
    let (run, place) = (base.telling_side(), place(base));
    let (player, games) = (names::player(run, base), counted(run.summary.games, "game"));
    let is_opposed = |other: &&SelfPlay| other.favoured.is_some() && other.favoured != run.favoured;
    let opposed = base.players.iter().rfind(is_opposed);
    let claim = match run.favoured {
        Some(color) if opposed.is_some() && std::ptr::eq(run, base.strongest()) => {
            format!("Stronger play favours {}{place}.", side(color))
        }
        Some(color) if !std::ptr::eq(run, base.strongest()) => {
            format!("{} is favoured{place} in weaker play.", side(color))
        }
        Some(color) => format!("{} is favoured{place}.", side(color)),
        None => format!("The games cannot tell whether a side is favoured{place}."),
    };
    let mut evidence = vec![match run.summary.white().map(Worded::share) {
        Some(score) => format!("White scores {} in {games} of {player}", score.in_full()),
        None => format!("The {games} of {player} give no score"),
    }];
    evidence.extend(doubt(run, base));
    evidence.extend(opposed.and_then(|other| {
        Some(format!("with {}, {} is favoured", names::player(other, base), side(other.favoured?)))
    }));
    evidence.extend(limit(run, base));
    Answer { claim, evidence: evidence.join("; ") + "." }
}

/// The player is named unless it is the one that was `just_named`.
pub(super) fn first_move(rules: &RuleSet, just_named: Option<&SelfPlay>) -> Option<Answer> {
    let (tree, run) = (&rules.tree, rules.strongest());
    let commonest = &tree.contenders.first()?.text;
    let whose = whose(run, rules, just_named);
    let (claim, evidence) = match tree.best_first_move() {
        _ if tree.first_moves == 1 => {
            (format!("Every game{whose} begins with {commonest}."), String::new())
        }
        Some(_) if run.summary.forfeits.are_too_many() => (
            "No first move is shown to be best.".to_owned(),
            format!("The reason is that {FORFEITED}."),
        ),
        Some(best) => (
            format!("{} is the best first move{whose}.", best.text),
            format!(
                "White scores {} after it, and it beats the other {} played.",
                share_in_full(best.score),
                tree.first_moves - 1
            ),
        ),
        None => {
            let rivals = match &tree.contenders[1..] {
                [only] => only.text.clone(),
                rest => format!("{} others", rest.len()),
            };
            let evidence = format!("The games{whose} cannot tell {commonest} from {rivals}.");
            ("No first move is shown to be best.".to_owned(), evidence)
        }
    };
    Some(Answer { claim, evidence })
}

fn whose(run: &SelfPlay, rules: &RuleSet, just_named: Option<&SelfPlay>) -> String {
    let is_known = just_named.is_some_and(|it| it.player == run.player);
    if is_known { String::new() } else { format!(" of {}", names::player(run, rules)) }
}

/// What other rules do to White's score.
fn change(rules: &RuleSet, base: &RuleSet) -> Answer {
    let (condition, run) = (names::condition(rules, base), rules.telling_change());
    let claim = match run.difference.filter(|_| run.tells_change) {
        Some(change) if change.value > 0.0 => format!("{condition}, White scores more."),
        Some(_) => format!("{condition}, White scores less."),
        None => format!("{condition}, the games cannot tell a change in White's score."),
    };
    // The answers before this one may have named two players.
    let whose = whose(
        run,
        rules,
        Some(base.telling_side()).filter(|it| std::ptr::eq(*it, base.strongest())),
    );
    let whose = if whose.is_empty() { whose } else { format!(" in the games{whose}") };
    let mut evidence = vec![match run.difference.map(Worded::points) {
        Some(Worded { value, interval }) => {
            format!("The change{whose} is {value} percentage points ({interval})")
        }
        None => format!("There is no estimate{whose}"),
    }];
    if [run, base.strongest()].iter().any(|it| it.summary.forfeits.are_too_many()) {
        evidence.push(FORFEITED.to_owned());
    } else if !run.tells_change && excludes(run.difference, 0.0) {
        evidence.push(by_chance(rules));
    }
    let rises =
        |run: &SelfPlay| run.difference.filter(|_| run.tells_change).map(|it| it.value > 0.0);
    if let Some(other) =
        rules.players.iter().rfind(|it| rises(it).is_some() && rises(it) != rises(run))
    {
        evidence.push(format!("with {} it goes the other way", names::player(other, rules)));
    }
    evidence.extend(limit(run, rules));
    Answer { claim, evidence: evidence.join("; ") + "." }
}

fn sum_of_changes(all: &[RuleSet]) -> Answer {
    let changed = all[1..].iter().filter(|rules| rules.telling_change().tells_change);
    let changed = Vec::from_iter(changed.map(|rules| names::rule_set(rules, all)));
    let is_one_game = all.iter().all(|rules| rules.variant == all[0].variant);
    let others =
        format!("{} other {}", all.len() - 1, if is_one_game { "starts" } else { "rule sets" });
    let (claim, evidence) = match changed.len() {
        0 => (format!("None of the {others} is shown to change White's score."), String::new()),
        count => (
            format!("White's score changes in {count} of the {others}."),
            format!("The games show that for {}.", listed(&changed)),
        ),
    };
    Answer { claim, evidence }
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
    let unfinished = run.unfinished().map_or(0.0, |share| share.value);
    let doubts = [
        (run.summary.forfeits.are_too_many(), FORFEITED.to_owned()),
        (only_looks_clear && could_reverse, "the unfinished games could reverse that".to_owned()),
        (only_looks_clear, by_chance(rules)),
        (
            unfinished > MARGIN,
            format!("{} of them were cut off, and do not count", percent(unfinished)),
        ),
        (run.summary.has_few_distinct_games(), "most games repeat a few lines".to_owned()),
    ];
    doubts.into_iter().find_map(|(applies, doubt)| applies.then_some(doubt))
}

/// Where the answer of `run` is known not to carry over.
fn limit(run: &SelfPlay, rules: &RuleSet) -> Option<String> {
    if !std::ptr::eq(run, rules.strongest()) {
        return Some("no stronger player's games can tell".to_owned());
    }
    let changes = rules.temperature_check() == Some(TemperatureCheck::Changes);
    changes.then(|| "the score changes with the player's temperature".to_owned())
}

/// What the games show of the strongest player's score at its other temperatures.
pub(super) fn temperatures(rules: &RuleSet) -> Option<String> {
    let margin = format!("to within {} percentage points", 100.0 * MARGIN);
    let whose = format!("the score of White with {}", names::player(rules.strongest(), rules));
    Some(match rules.temperature_check()? {
        TemperatureCheck::Holds => {
            format!("At half and twice the temperature, {whose} holds {margin}.")
        }
        TemperatureCheck::Changes => {
            let score =
                |it: &SelfPlay| format!("{} at {}", share_in_full(it.summary.white()), it.player);
            let scores: Vec<_> = rules.temperatures.iter().map(score).collect();
            format!("With the temperature, {whose} changes: it is {}.", listed(&scores))
        }
        TemperatureCheck::Unknown => format!(
            "The games are too few to tell whether {whose} holds {margin} at half and twice the \
             temperature."
        ),
    })
}
