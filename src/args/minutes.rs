//! The `--minutes` flag.

use std::time::{Duration, Instant};

const LONGEST_SESSION_MINUTES: f64 = 1e6;

#[derive(Clone, Copy, clap::Args)]
pub(crate) struct MinutesArg {
    /// Pause after this long, with exit 3; the same command goes on
    #[arg(long, value_name = "M", value_parser = minutes)]
    minutes: Option<Duration>,
}

impl MinutesArg {
    pub(crate) fn deadline(self) -> Option<Instant> {
        self.minutes.map(|budget| Instant::now() + budget)
    }
}

fn minutes(text: &str) -> Result<Duration, String> {
    let minutes = text.parse().ok().filter(|it| (0.0..=LONGEST_SESSION_MINUTES).contains(it));
    let refusal = || format!("give minutes from 0 to {LONGEST_SESSION_MINUTES}");
    minutes.map(|minutes: f64| Duration::from_secs_f64(60.0 * minutes)).ok_or_else(refusal)
}
