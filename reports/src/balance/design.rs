//! The sections on what the strongest player's games are like.

use kingrace_arena::stats::{Entropy, Estimate};
use kingrace_studies::balance::{
    BEHIND, ENTROPY_PLIES, FEWEST_GAMES, Feature, JUDGE_NODES, RARE, RuleSet, Usage,
};

use super::answer::FORFEITED;
use super::layout::{about, side_by_side};
use super::names;
use crate::document::{IntervalRow, Plot, Section};
use crate::phrase::{Worded, counted, grouped, in_full, listed, share_in_full};

fn player(all: &[RuleSet]) -> String {
    names::player(all[0].strongest(), &all[0])
}

/// Each figure's name and its value.
fn figures(rules: &RuleSet) -> [(&'static str, Option<Worded>); 5] {
    let (run, profile) = (rules.strongest(), &rules.profile);
    [
        ("Decisive games", run.decisive().map(Worded::share)),
        ("Games that never end", run.unfinished().map(Worded::share)),
        ("Comebacks among wins", profile.comebacks.share.map(Worded::share)),
        ("Legal moves on average", profile.legal_moves.map(Worded::number)),
        ("Opening variety in bits", rules.tree.entropy.map(entropy)),
    ]
}

pub(super) fn games(all: &[RuleSet]) -> Section {
    let mut section = Section::titled("What the games are like");
    section.paragraph(format!("These figures are from the games of {}.", player(all)));
    if let [only] = all {
        for (name, figure) in figures(only) {
            match figure {
                Some(Worded { value, interval }) => section.figure(name, value, interval),
                None => section.figure(name, "no estimate", ""),
            }
        }
    } else {
        let rows = figures(&all[0]).map(|(name, _)| name.to_owned()).into_iter().zip(0..);
        side_by_side(&mut section, (all, all), ["Figure", ""], rows, |rules, &at: &usize| {
            figures(rules)[at].1.as_ref().map_or("no estimate".to_owned(), Worded::in_full)
        });
    }
    for rules in all {
        let mut note = |text: String| section.note(about(rules, all, &text));
        if let Some(change) = rules.decisive_difference {
            let Worded { value, interval } = Worded::points(change);
            let finding =
                if change.contains(0.0) { ", which cannot be told from none" } else { "" };
            note(format!(
                "The change in decisive games is {value} percentage points ({interval}){finding}."
            ));
        }
        if rules.strongest().summary.forfeits.are_too_many() {
            note(format!("These figures are in doubt, since {FORFEITED}."));
        }
        if let judged @ 1.. = rules.profile.comebacks.judged_games {
            let games = counted(judged, "game");
            note(format!(
                "{games} came without scores, so comebacks rest on those of engine:nodes={JUDGE_NODES}."
            ));
        }
    }
    section
}

fn entropy(Entropy { bits, is_lower_bound }: Entropy) -> Worded {
    let mut worded = Worded::number(bits);
    if is_lower_bound {
        worded.interval = format!("at least {:.2}", bits.low);
    }
    worded
}

/// Whatever `of` lists for any rule set, once each.
fn in_any<T: PartialEq>(all: &[RuleSet], of: impl Fn(&RuleSet) -> Vec<T>) -> Vec<T> {
    let mut found = Vec::new();
    for item in all.iter().flat_map(of) {
        if !found.contains(&item) {
            found.push(item);
        }
    }
    found
}

pub(super) fn piece_values(all: &[RuleSet]) -> Section {
    let mut section = Section::titled("What the pieces are worth");
    let Some((charted, unit)) = all.iter().find_map(|it| Some((it, it.profile.piece_values.unit?)))
    else {
        section.paragraph("The games cannot tell what any piece is worth.");
        return section;
    };
    section.paragraph(format!(
        "A value says how a lead in that piece goes with winning, in the games of {}.",
        player(all)
    ));
    // A king, for one, is never uneven.
    let letters = in_any(all, |rules| {
        let pieces = rules.profile.piece_values.pieces.iter();
        pieces.filter(|piece| piece.games > 0).map(|piece| piece.letter).collect()
    });
    let rows = || letters.iter().map(|&letter| (letter.to_ascii_uppercase().to_string(), letter));
    side_by_side(&mut section, (all, all), ["Piece", "Value"], rows(), |rules, &letter| {
        let values = &rules.profile.piece_values;
        match values.pieces.iter().find(|it| it.letter == letter).map(|it| it.value) {
            Some(Some(Estimate { value, .. })) if values.unit == Some(letter) => {
                format!("{value} (the unit)")
            }
            Some(value) => in_full(value, Worded::number),
            None => String::new(),
        }
    });
    let points = charted.profile.piece_values.pieces.iter().filter_map(|piece| {
        let label = piece.letter.to_ascii_uppercase().to_string();
        Some(IntervalRow { label, estimates: vec![piece.value?] })
    });
    let axis = format!("In units of {}, with the 95% interval", unit.to_ascii_uppercase());
    section
        .chart(about(charted, all, "Piece values"), Plot::intervals(&axis, points.collect(), 0.0));
    let mut pieces = all.iter().flat_map(|rules| &rules.profile.piece_values.pieces);
    if pieces.any(|piece| piece.value.is_some_and(|value| value.high < 0.0)) {
        section.note("A negative value means that the side with more of that piece scores less.");
    }
    let mut uneven = Section::titled("The games in which a side was ahead by each piece");
    side_by_side(&mut uneven, (all, all), ["Piece", "Games"], rows(), |rules, &letter| {
        let piece = rules.profile.piece_values.pieces.iter().find(|it| it.letter == letter);
        piece.map(|piece| grouped(piece.games as u64)).unwrap_or_default()
    });
    section.fold(uneven);
    section
}

fn label(feature: Feature) -> String {
    match feature {
        Feature::Piece(letter) => format!("piece {}", letter.to_ascii_uppercase()),
        Feature::Rule(name) => name.replace('-', " "),
        Feature::Ending(word) => format!("the ending {word}"),
    }
}

pub(super) fn usage(all: &[RuleSet]) -> Section {
    let mut section = Section::titled("Pieces and rules in use");
    let limit = format!("under {}% of the games of {}", 100.0 * RARE, player(all));
    let rare = |rules: &RuleSet| {
        Vec::from_iter(rules.usage().iter().filter(|it| it.is_rare()).map(|it| label(it.feature)))
    };
    let are_alike = all.iter().all(|rules| rare(rules) == rare(&all[0]));
    let told = if are_alike { &all[..1] } else { all };
    for rules in told {
        let finding = match &rare(rules)[..] {
            [] => format!("Nothing is shown to be used in {limit}."),
            rare => format!("Hardly ever used, in {limit}: {}.", listed(rare)),
        };
        section.paragraph(about(rules, told, &finding));
    }
    let features = in_any(all, |it| it.profile.usage.iter().map(|it| it.feature).collect());
    let mut add_table = |heading: &str, share: fn(&Usage) -> Option<Estimate>| {
        let mut details = Section::titled(heading);
        let rows = features.iter().map(|&feature| (label(feature), feature));
        side_by_side(&mut details, (all, all), ["Move", "Games"], rows, |rules, &feature| {
            let usage = rules.profile.usage.iter().find(|it| it.feature == feature);
            usage.map(|usage| share_in_full(share(usage))).unwrap_or_default()
        });
        section.fold(details);
    };
    add_table("The games in which each was played", |usage| usage.share);
    add_table("The games in which each was legal", |usage| usage.legal);
    section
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
    section.note(format!(
        "Opening variety is the entropy of the first {ENTROPY_PLIES} plies: each bit doubles the \
         number of lines. It depends on the player's randomness and on the scale of its evaluation."
    ));
    section.note(
        "A game never ends if it reaches the limit on plies. A draw that no player reached is not \
         listed, nor is a promotion or an en-passant capture that was never legal.",
    );
}
