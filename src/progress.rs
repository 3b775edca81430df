//! Progress on standard error: a bar or a test's panel on a terminal, and a plain line now and then elsewhere.

use std::fmt::Display;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, HumanDuration, ProgressStyle};
use kingrace_arena::{Format, Progress, ShardProgress, Stage};

use crate::output;
use crate::panel::Panel;

/// A log gets its first line after this long. Later ones come further and further apart.
const SHORTEST_PAUSE: Duration = Duration::from_secs(5);
const LONGEST_PAUSE: Duration = Duration::from_secs(300);

const TEMPLATE: &str = "{bar:20.green/dim} {wide_msg}";
const PANEL_TEMPLATE: &str = "{msg}";

/// Shows how far a job has come, until it is dropped.
pub(crate) struct ProgressBar {
    bar: indicatif::ProgressBar,
    title: String,
    total: u64,
    unit: &'static str,
    started: Instant,
    /// The work that an earlier session did, which says nothing of the pace.
    head_start: u64,
    /// Whether the job is expected to end well before its total, at no time that can be foretold.
    open_ended: bool,
    next_line: Instant,
    is_panel: bool,
}

impl ProgressBar {
    /// The stage's title may be empty, and a total that is not known is 0.
    pub(crate) fn new(Stage { title, unit, done, total }: Stage<'_>) -> Self {
        let started = Instant::now();
        Self {
            bar: indicatif::ProgressBar::new(1000).with_style(style(TEMPLATE)),
            title: title.to_string(),
            total,
            unit,
            started,
            head_start: done,
            open_ended: total == 0,
            next_line: started + SHORTEST_PAUSE,
            is_panel: false,
        }
    }

    /// Moves the bar to `done`, with a few words on how things stand.
    pub(crate) fn set(&mut self, done: u64, standing: impl Display) {
        self.show(done, done as f64 / self.total.max(1) as f64, &standing.to_string());
    }

    /// Shows how far a run has come.
    pub(crate) fn follow(&mut self, progress: &Progress<'_>) {
        (self.total, self.open_ended) = (progress.planned_games, false);
        if progress.reused_games > self.head_start {
            (self.head_start, self.started) = (progress.reused_games, Instant::now());
        }
        let done = progress.shards.map_or(0, |shards| shards.games).max(progress.games);
        let Some(test) = progress.sprt else { return self.set(done, standing(progress)) };
        self.open_ended = true;
        if self.bar.is_hidden() {
            return self.show(done, 0.0, &standing(progress));
        }
        let to_bound = progress.manifest.sprt().and_then(|sprt| sprt.games_left(progress.sample));
        let to_limit = progress.planned_games.saturating_sub(progress.games);
        let panel = Panel {
            title: &self.title,
            test,
            elo: progress.sample.running_elo(),
            pentanomial: progress.pentanomial,
            left: to_bound.and_then(|games| self.time_for(games.min(to_limit), done)),
            shards: progress.shards.map(shards),
        };
        self.draw(true, panel.to_string());
    }

    fn draw(&mut self, is_panel: bool, text: String) {
        let changes_form = std::mem::replace(&mut self.is_panel, is_panel) != is_panel;
        if changes_form {
            self.bar.set_style(style(if is_panel { PANEL_TEMPLATE } else { TEMPLATE }));
        }
        self.bar.set_message(text);
        if changes_form {
            self.bar.force_draw();
        }
    }

    /// Prints a line that stays, above the bar.
    pub(crate) fn note(&self, text: impl Display) {
        self.bar.suspend(|| output::note(text));
    }

    fn show(&mut self, done: u64, fraction: f64, standing: &str) {
        let total =
            if self.open_ended { String::new() } else { format!("/{}", HumanCount(self.total)) };
        let count = format!("{}{total} {}", HumanCount(done), self.unit);
        let parts = [&self.title, &count, standing, &self.time_left(done)];
        let line =
            parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" | ");
        if !self.bar.is_hidden() {
            self.bar.update(|state| state.set_pos((fraction * 1000.0) as u64));
            self.draw(false, line);
        } else if Instant::now() >= self.next_line {
            output::note(line);
            let pause = (self.bar.elapsed() / 4).clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
            self.next_line = Instant::now() + pause;
        }
    }

    fn time_left(&self, done: u64) -> String {
        if self.open_ended || done >= self.total {
            return String::new();
        }
        let left = self.time_for(self.total - done, done);
        left.map(|left| format!("{:#} left", HumanDuration(left))).unwrap_or_default()
    }

    /// How long `more` would take, at the pace at which this session has come to `done`.
    fn time_for(&self, more: u64, done: u64) -> Option<Duration> {
        let own = done.checked_sub(self.head_start)?;
        let seconds = self.started.elapsed().as_secs_f64() * more as f64 / own as f64;
        Duration::try_from_secs_f64(seconds).ok()
    }
}

/// The style asks of standard error's terminal, and of NO_COLOR, whether to use colour.
fn style(template: &str) -> ProgressStyle {
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    style.progress_chars("━╸─")
}

impl Drop for ProgressBar {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

/// The running figures of a run.
fn standing(progress: &Progress<'_>) -> String {
    let score = progress.sample.mean().map(|mean| format!("{:.1}%", 100.0 * mean));
    let strength = match (progress.manifest.format(), progress.sample.running_elo()) {
        (Format::SelfPlay, _) => score.map(|score| format!("White {score}")),
        (Format::Match, Some((elo, margin))) => {
            Some(format!("Elo {:+} ± {margin:.0}", elo.round() as i64))
        }
        (Format::Match, None) => score.map(|score| format!("score {score}")),
        _ => None,
    };
    let test = progress
        .sprt
        .map(|test| format!("LLR {:.2} ({:.2}, {:.2})", test.llr, test.lower, test.upper));
    let parts = [strength, test, progress.shards.map(shards)];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" | ")
}

fn shards(shards: ShardProgress) -> String {
    format!("{} running, {} waiting, {} ended", shards.running, shards.waiting, shards.ended)
}
