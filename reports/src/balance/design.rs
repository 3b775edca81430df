//! The sections on what the strongest player's games are like.

use kingrace_arena::stats::{Entropy, Estimate};
use kingrace_studies::balance::{
    BEHIND, ENTROPY_PLIES, FEWEST_GAMES, Feature, Fit, JUDGE_NODES, RARE, RuleSet, StartSearch,
    Usage,
};

use super::answer::{self, FORFEITED};
use super::tables::{name, section_on};
use crate::document::{IntervalRow, Plot, Section};
use crate::phrase::{Worded, counted, grouped, in_full, listed, share_in_full};

/// The rule sets side by side.
pub(super) fn comparison(all: &[RuleSet]) -> Section {
    let player = &all[0].strongest().player;
    let mut section = Section::titled(format!("The games of {player}, side by side"));
    let columns = ["Decisive", "Change in points", "Never end", "Comebacks"];
    let table = section.table(&["Rules"], &columns);
    for rules in all.iter().filter(|_| all.len() > 1) {
        let run = rules.strongest();
        let change = rules.decisive_difference.map(|it| Worded::points(it).in_full());
        let [decisive, unfinished, comebacks] =
            [run.decisive(), run.unfinished(), rules.profile.comebacks.share].map(share_in_full);
        table.row(&[&name(rules), &decisive, &change.unwrap_or_default(), &unfinished, &comebacks]);
    }
    section
}

pub(super) fn games(rules: &RuleSet) -> Section {
    let (run, comebacks) = (rules.strongest(), &rules.profile.comebacks);
    let mut section = section_on(rules, &format!("the games of {}", run.player));
    let mut figure = |label: &str, worded: Option<Worded>, of: &str| match worded {
        Some(Worded { value, interval }) => {
            section.figure(label, value, format!("{interval}, {of}"))
        }
        None => section.figure(label, "no estimate", of),
    };
    let of_all = format!("of {}", counted(run.summary.games, "game"));
    figure("Decisive", run.decisive().map(Worded::share), &of_all);
    figure("Never end", run.unfinished().map(Worded::share), &of_all);
    let of_decisive = format!("of {}", counted(comebacks.games, "decisive game"));
    figure("Comebacks", comebacks.share.map(Worded::share), &of_decisive);
    figure("Legal moves", rules.profile.legal_moves.map(Worded::number), "on average");
    let variety = rules.tree.entropy.map(entropy);
    figure("Opening variety", variety, &format!("in bits, over the first {ENTROPY_PLIES} plies"));

    if run.summary.forfeits.are_too_many() {
        section.note(format!("These figures are in doubt, since {FORFEITED}."));
    }
    if comebacks.judged_games > 0 {
        section.note(format!(
            "{} came without scores, so comebacks rest on those of engine:nodes={JUDGE_NODES}.",
            counted(comebacks.judged_games, "game")
        ));
    }
    section
}

fn entropy(Entropy { bits, is_lower_bound }: Entropy) -> Worded {
    let mut worded = Worded::number(bits);
    if is_lower_bound {
        worded.interval = format!("too few games for more than a lower bound of {:.2}", bits.low);
    }
    worded
}

pub(super) fn piece_values(rules: &RuleSet) -> Section {
    let values = &rules.profile.piece_values;
    let mut section = section_on(rules, "what the pieces are worth");
    let Some(unit) = values.unit else {
        section.paragraph("The games cannot tell what any piece is worth.");
        return section;
    };
    let unit_name = unit.to_ascii_uppercase();
    let table = section.table(&["Piece"], &[&format!("Value in {unit_name}"), "Games uneven"]);
    let mut rows = Vec::new();
    for piece in &values.pieces {
        let value = match piece.value {
            Some(Estimate { value, .. }) if piece.letter == unit => format!("{value} (the unit)"),
            value => in_full(value, Worded::number),
        };
        let label = piece.letter.to_ascii_uppercase().to_string();
        table.row(&[&label, &value, &grouped(piece.games as u64)]);
        rows.extend(piece.value.map(|value| IntervalRow { label, estimates: vec![value] }));
    }
    let axis = format!("In units of {unit_name}, with the 95% interval");
    section.chart("Piece values", Plot::intervals(&axis, rows, 0.0));
    if values.pieces.iter().any(|piece| piece.value.is_some_and(|value| value.high < 0.0)) {
        section.note("A negative value means that the side with more of that piece scores less.");
    }
    section
}

pub(super) fn usage(rules: &RuleSet) -> Section {
    let mut section = section_on(rules, "pieces and rules in use");
    let label = |usage: &Usage| match usage.feature {
        Feature::Piece(letter) => format!("piece {}", letter.to_ascii_uppercase()),
        Feature::Rule(name) => name.replace('-', " "),
        Feature::Ending(word) => format!("the ending {word}"),
    };
    let rare = Vec::from_iter(rules.usage().iter().filter(|it| it.is_rare()).map(label));
    let limit = format!("under {}% of the games of {}", 100.0 * RARE, rules.strongest().player);
    section.paragraph(match rare.is_empty() {
        true => format!("Nothing is shown to be used in {limit}."),
        false => format!("Hardly ever used, in {limit}: {}.", listed(&rare)),
    });
    let table = section.table(&["Move"], &["Games with one", "Games where one was legal"]);
    for usage in &rules.profile.usage {
        table.row(&[&label(usage), &share_in_full(usage.share), &share_in_full(usage.legal)]);
    }
    section
}

pub(super) fn forced_win(rules: &RuleSet) -> Section {
    let mut section = section_on(rules, "a forced win?");
    match &rules.search {
        Some(StartSearch { forced_win: Some(win), .. }) => {
            let is_whole = win.end.outcome().is_some();
            let line = if is_whole { "One line is" } else { "One line begins" };
            section.paragraph(format!("{}. {line} {}", answer::forced(win), win.text));
            section.boards(vec![(format!("After {}", win.text), win.end.clone())]);
        }
        Some(StartSearch { depth, .. }) => section.paragraph(format!(
            "A search to depth {depth} proved none. It skips unpromising moves, so one may still exist."
        )),
        None => {}
    }
    section
}

/// What was fitted for a variant, and what the engine played with.
pub(super) fn fit(rules: &RuleSet, fit: &Fit) -> String {
    let (variant, games) = (rules.variant, counted(fit.games, "game"));
    let derived = "the evaluation that is derived from the rules";
    let Some(fitted) = &fit.result else {
        return format!(
            "Under {variant}, self-play gave too few openings or quiet positions to fit to, so the \
             engine played with {derived}."
        );
    };
    let test = match fitted.score {
        Some(score) => {
            let (score, pairs) = (Worded::share(score).in_full(), counted(fitted.pairs, "pair"));
            format!("It scored {score} in {pairs} against {derived}")
        }
        None => format!("No game told it from {derived}"),
    };
    format!(
        "Under {variant}, the engine's evaluation was first fitted to {games} of self-play, and is \
         in {}. {test}, so the engine played {} it.",
        fitted.weights_file.display(),
        if fit.is_used() { "with" } else { "without" }
    )
}

/// What the figures mean, and what else could have produced them.
pub(super) fn method(section: &mut Section) {
    section.note(format!(
        "Piece values come from a logistic regression of the result on the differences in piece \
         counts, over the quiet positions of finished games in which at least half of the pieces \
         are left. They say how a lead goes with winning for this player, and include whatever \
         comes with that lead. A piece has none unless the side ahead by it scored in \
         {FEWEST_GAMES} games, and dropped points in {FEWEST_GAMES}."
    ));
    section.note(format!(
        "A comeback is a win by a side whose own score had fallen to where, in these games, it \
         takes under {}% of the points. A weak player's blunders make comebacks too.",
        100.0 * BEHIND
    ));
    section.note(
        "Opening variety depends on the player's randomness and on the scale of its evaluation. A \
         game never ends if it reaches the limit on plies. A draw that no player reached is not \
         listed, nor is a promotion or an en-passant capture that was never legal.",
    );
}
