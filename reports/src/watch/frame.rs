//! What watching adds to a report's page: the status bar, the list of runs, and the script.
//!
//! It goes into the finished page, since a study's report is served as the study wrote it.

use std::time::{Duration, Instant, SystemTime};

use kingrace_arena::stats::SprtState;
use kingrace_studies::watch::{Item, Kind, Phase, REST_FACTOR, RunFigures};
use maud::{Markup, html};

use super::standing;
use crate::document::printable;
use crate::phrase::signed;

/// The least and the most that a page rests before it asks again.
const REST: (Duration, Duration) = (Duration::from_secs(1), Duration::from_secs(15));
const REST_WHEN_FINISHED: Duration = Duration::from_secs(5);

/// `None` if `report` is not shaped as a report's page is.
pub(super) fn around(
    report: &str,
    item: &Item<'_>,
    is_part: bool,
    (now, started): (SystemTime, Instant),
) -> Option<String> {
    let (head, rest) = report.split_once("</head>")?;
    let (header, rest) = rest.split_once("<main>")?;
    let (main, end) = rest.rsplit_once("</main>")?;
    let links = html! {
        link rel="stylesheet" href="/css/watch.css";
        script type="module" src="/js/watch/main.js" {}
    };
    let (links, parts) = (links.into_string(), parts(item, now).into_string());
    let status = status(item, is_part, now, started.elapsed()).into_string();
    Some(format!("{head}{links}</head>{header}<main>{status}{main}{parts}</main>{end}"))
}

fn status(item: &Item<'_>, is_part: bool, now: SystemTime, cost: Duration) -> Markup {
    let phase = item.phase(now);
    let rest = match phase {
        _ if item.figures().is_some_and(RunFigures::is_explaining) => Duration::ZERO,
        Phase::Reading => Duration::ZERO,
        // The time left takes a second look.
        Phase::Running if item.figures().is_some_and(|it| it.time_left().is_none()) => REST.0,
        Phase::Finished => (cost * REST_FACTOR).clamp(REST_WHEN_FINISHED, REST.1),
        _ => (cost * REST_FACTOR).clamp(REST.0, REST.1),
    };
    let is_unfinished = phase != Phase::Finished && !matches!(item.kind, Kind::Folder);
    let has_games = item.figures().is_some_and(|it| it.summary.games > 0);
    let replay = has_games.then(|| format!("/runs/{}/replay.html", item.id));
    let test = item.figures().or(item.gate()).and_then(|it| it.run.test());
    html! {
        aside #watch .unfinished[is_unfinished] aria-label="Progress"
            data-rest=(rest.as_millis()) data-replay=[&replay] {
            div.watch-line {
                (badge(item, phase))
                span { (standing::progress(item, phase, now).join(" · ")) }
                span.watch-links {
                    @if let Some(replay) = &replay { a href=(replay) { "All games" } }
                    @if is_part { a href="/" { "All runs" } }
                }
            }
            @if is_unfinished {
                @if let Some(test) = test {
                    (gauge(test))
                } @else if let Some((done, Some(planned), _)) = standing::count(item) {
                    progress value=(done) max=(planned) aria-label="Done" {}
                }
                p.watch-note {
                    "Unfinished: every figure is so far"
                    @if test.is_some() { ", and there is no verdict yet" }
                    "."
                    @if item.figures().is_some_and(|it| !it.run.missing_shards().is_empty()) {
                        " Some of its shards are not here."
                    } @else if matches!(phase, Phase::Silent(_)) && item.problem().is_none() {
                        " If it has stopped, its command continues it."
                    }
                }
            }
            @if let Some(problem) = item.problem() { p.watch-alarm { (printable(problem)) } }
            @if item.figures().is_some_and(|it| it.run.outlived_fault_limit()) {
                p.watch-alarm {
                    "The run allows more forfeits than this page does. To see its verdict, give \
                     `kingrace watch` the run's --max-faults."
                }
            }
        }
    }
}

fn badge(item: &Item<'_>, phase: Phase) -> Markup {
    let word = standing::word(item, phase);
    html! { strong.watch-badge data-word=(word) { (word) } }
}

/// The ratio between its bounds.
fn gauge(SprtState { llr, lower, upper, .. }: SprtState) -> Markup {
    let place = |at: f64| 100.0 * ((at - lower) / (upper - lower)).clamp(0.0, 1.0);
    html! {
        div.watch-gauge {
            span { "fail " (signed(lower, 2)) }
            div style=(format!("--zero:{:.1}%;--now:{:.1}%", place(0.0), place(llr))) {
                b { "LLR " (signed(llr, 2)) }
            }
            span { (signed(upper, 2)) " pass" }
        }
    }
}

fn parts(item: &Item<'_>, now: SystemTime) -> Markup {
    let inner = |part: &Item<'_>| {
        let name = part.name.strip_prefix(&item.name).unwrap_or(&part.name);
        printable(name.trim_start_matches(std::path::is_separator))
    };
    html! {
        @if !item.parts.is_empty() {
            section {
                h2 { "Runs, the latest first" }
                ul.watch-runs {
                    @for part in &item.parts {
                        @let phase = part.phase(now);
                        li {
                            (badge(part, phase))
                            a href={ "/runs/" (part.id) "/report.html" } { (inner(part)) }
                            @if let Some(answer) = standing::answer(part, now) {
                                p { @if phase != Phase::Finished { "So far: " } (printable(&answer)) }
                            }
                            small { (standing::progress(part, phase, now).join(" · ")) }
                        }
                    }
                }
            }
        }
    }
}
