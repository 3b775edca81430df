//! The `--precision` flag.

#[derive(Clone, Copy, clap::Args)]
pub(crate) struct PrecisionArg {
    /// Play enough games to know White's score to this many percentage points either way
    #[arg(long, value_name = "POINTS", conflicts_with = "games", value_parser = points)]
    precision: Option<f64>,
}

impl PrecisionArg {
    /// As a fraction.
    pub(crate) fn half_width(self) -> Option<f64> {
        self.precision.map(|points| points / 100.0)
    }
}

fn points(text: &str) -> Result<f64, &'static str> {
    let points = text.trim_end_matches('%').parse().ok();
    points
        .filter(|points| (0.01..=25.0).contains(points))
        .ok_or("give percentage points from 0.01 to 25, such as 0.5")
}
