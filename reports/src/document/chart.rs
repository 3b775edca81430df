//! What a chart shows. It is drawn only when a page is rendered.

use kingrace_arena::stats::Estimate;

/// The kinds of plot. Each takes finite numbers, in the unit that its axis names.
pub(crate) enum Plot {
    /// A row for each label, with a point and its interval for each series.
    Intervals {
        axis: String,
        /// The legend's names, if there is more than one series.
        series: Vec<String>,
        rows: Vec<IntervalRow>,
        /// A value to mark with a line, such as an even score.
        reference: f64,
    },
    /// Labelled shares, each from 0 to 1.
    Shares(Vec<(String, f64)>),
    /// Counts in bins of one width, the first of which starts at 0.
    Histogram { axis: String, bin_width: u32, counts: Vec<u64> },
    /// Paths over one axis, and labelled levels to mark with a line.
    Lines { axis: String, lines: Vec<Line>, levels: Vec<(String, f64)> },
    /// Scores over the plies of a game, with one ply marked.
    Scores { lines: Vec<Line>, ply: usize },
}

/// One row of [`Plot::Intervals`].
pub(crate) struct IntervalRow {
    pub(crate) label: String,
    /// One for each series; later series may be missing.
    pub(crate) estimates: Vec<Estimate>,
}

/// One path of [`Plot::Lines`]. The legend shows its name if there are several.
pub(crate) struct Line {
    pub(crate) name: String,
    pub(crate) points: Vec<(f64, f64)>,
}

impl Plot {
    /// Intervals of one series.
    pub(crate) fn intervals(axis: &str, rows: Vec<IntervalRow>, reference: f64) -> Self {
        Self::Intervals { axis: axis.to_owned(), series: Vec::new(), rows, reference }
    }

    /// The title under the plot, if it has one.
    pub(super) fn axis(&self) -> &str {
        match self {
            Self::Intervals { axis, .. }
            | Self::Histogram { axis, .. }
            | Self::Lines { axis, .. } => axis,
            Self::Scores { .. } => "Ply",
            Self::Shares(_) => "",
        }
    }
}

impl IntervalRow {
    /// A row of scores, shown in percent.
    pub(crate) fn percent(label: String, scores: impl IntoIterator<Item = Estimate>) -> Self {
        let scaled = |Estimate { value, low, high }| Estimate {
            value: 100.0 * value,
            low: 100.0 * low,
            high: 100.0 * high,
        };
        Self { label, estimates: scores.into_iter().map(scaled).collect() }
    }
}
