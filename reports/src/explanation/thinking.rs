//! How the two players thought, and the difference that stands out.

use kingrace_arena::stats::Estimate;
use kingrace_studies::explain::{Cause, Comparison, Explanation, Measure};

use crate::document::Section;
use crate::phrase::{counted, grouped, signed};

/// Any difference in the limits, and then the cause.
pub(super) fn sentence(explanation: &Explanation) -> Option<String> {
    let parts: Vec<_> = limits(explanation).into_iter().chain(cause(explanation)).collect();
    (!parts.is_empty()).then(|| parts.join(" "))
}

fn limits(explanation: &Explanation) -> Option<String> {
    let [first, second] = &explanation.players;
    let [own, others] = explanation.thinking.different_limits()?.map(|limits| {
        Some(limits.to_string()).filter(|keys| !keys.is_empty()).unwrap_or("no clock".to_owned())
    });
    Some(format!("The players had different limits: {own} for {first}, and {others} for {second}."))
}

fn cause(explanation: &Explanation) -> Option<String> {
    let (cause, player) = explanation.cause?;
    let (own, other) = (&explanation.players[player], &explanation.players[1 - player]);
    let of = |measure| explanation.thinking.of_measure(measure);
    let shortfall = |measure: Measure| {
        let lead = of(measure).difference().map_or(0.0, |it| it.value);
        match (measure.is_ratio(), player) {
            (true, 0) => -100.0 * lead,
            (true, _) => 100.0 * lead / (1.0 + lead),
            (false, _) => lead.abs(),
        }
    };
    let fact = match cause {
        Cause::Speed => format!(
            "searches {:.0}% fewer nodes a second than {other}",
            shortfall(Measure::NodesPerSecond)
        ),
        Cause::Depth => {
            format!("searches {:.1} plies less deeply than {other}", shortfall(Measure::Depth))
        }
        Cause::LeavesClockUnused => {
            let less = shortfall(Measure::SecondsPerMove);
            format!("leaves its clock unused: it thinks {less:.0}% less than {other}")
        }
        Cause::RunsClockDown => {
            let [least, others] =
                [player, 1 - player].map(|it| value(of(Measure::LeastSecondsLeft), it));
            format!("runs its clock down to {least}, where {other} keeps {others}")
        }
        Cause::LosesOnTime => {
            let flags = explanation.thinking.time_forfeits();
            let games = counted(flags[player], "game");
            format!("lost {games} on time, and {other} lost {}", flags[1 - player])
        }
    };
    let is_open = explanation.score.is_none_or(|score| score.contains(0.5));
    let doubt = if is_open { ", though these games cannot tell that it is the weaker" } else { "" };
    Some(format!("{own} {fact}{doubt}."))
}

pub(super) fn section(explanation: &Explanation) -> Section {
    let mut section = Section::titled("How the players thought");
    let known = explanation.thinking.comparisons.iter().filter(|it| it.values != [None; 2]);
    let [first, second] = explanation.players.each_ref().map(String::as_str);
    let table = section.table(&["Measure"], &[first, second, "Difference"]);
    for comparison in known.clone() {
        let name = match comparison.measure {
            Measure::Depth => "Depth",
            Measure::NodesPerMove => "Nodes a move",
            Measure::NodesPerSecond => "Nodes a second",
            Measure::SecondsPerMove => "Time a move",
            Measure::LeastSecondsLeft => "Least time left",
        };
        table.row(&[&name, &value(comparison, 0), &value(comparison, 1), &difference(comparison)]);
    }
    if known.count() == 0 {
        section.note(
            "These games have no move notes. Play with --notes to compare depth, speed and time.",
        );
        return section;
    }
    section.note(
        "Each figure is that of a typical game, and depth is in plies. A difference's 95% interval \
         is over openings. A measured difference may not be what lost the games.",
    );
    if explanation.thinking.of_measure(Measure::NodesPerMove).samples() == 0 {
        section.note("Speeds cannot be compared without both players' node counts.");
    }
    section
}

fn value(comparison: &Comparison, player: usize) -> String {
    let Some(value) = comparison.values[player] else { return "unknown".to_owned() };
    match comparison.measure {
        Measure::Depth => format!("{value:.1}"),
        Measure::NodesPerMove | Measure::NodesPerSecond => grouped(value.round() as u64),
        _ if value >= 1.0 => format!("{value:.2} s"),
        _ if value < 0.01 => format!("{:.2} ms", 1000.0 * value),
        _ => format!("{:.0} ms", 1000.0 * value),
    }
}

fn difference(comparison: &Comparison) -> String {
    let Some(Estimate { value, low, high }) = comparison.difference() else {
        return "unknown".to_owned();
    };
    let (scale, decimals, unit) = match comparison.measure {
        Measure::Depth => (1.0, 2, ""),
        Measure::LeastSecondsLeft => (1.0, 3, " s"),
        _ => (100.0, 1, "%"),
    };
    let [value, low, high] = [value, low, high].map(|it| signed(scale * it, decimals));
    format!("{value}{unit} ({low} to {high}{unit})")
}
