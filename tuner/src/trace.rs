//! The path that a tuning took.

use serde::{Deserialize, Serialize};

/// A method's measures and the tuned values, at evenly spaced steps.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trace {
    /// What a step counts, such as `pairs`.
    pub axis: String,
    /// The names of the measures, such as `validation_loss`.
    pub measures: Vec<String>,
    /// In rising order of their steps.
    pub points: Vec<TracePoint>,
}

/// How things stood after some steps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TracePoint {
    /// The steps taken.
    pub step: u64,
    /// One for each of [`Trace::measures`].
    pub measures: Vec<f64>,
    /// Each tuned value, unrounded.
    pub values: Vec<f64>,
}

impl Trace {
    pub(crate) fn new(axis: &str, measures: &[&str]) -> Self {
        let measures = measures.iter().map(|&name| name.to_owned()).collect();
        Self { axis: axis.to_owned(), measures, points: Vec::new() }
    }

    pub(crate) fn add(&mut self, step: u64, measures: &[f64], values: &[f64]) {
        self.points.push(TracePoint { step, measures: measures.into(), values: values.into() });
    }

    /// Whether every point has its measures and this many values.
    pub(crate) fn has_width(&self, values: usize) -> bool {
        let expected = (self.measures.len(), values);
        self.points.iter().all(|point| (point.measures.len(), point.values.len()) == expected)
    }

    pub(crate) fn to_csv<'a>(&'a self, names: impl Iterator<Item = &'a String>) -> String {
        let mut table = csv::Writer::from_writer(Vec::new());
        let header = [&self.axis].into_iter().chain(&self.measures).chain(names);
        // An outside engine chooses its options' names, and none may become a formula.
        let as_text = |name: &String| match name.starts_with(['=', '+', '-', '@']) {
            true => format!("'{name}"),
            false => name.clone(),
        };
        let rows = self.points.iter().map(|point| {
            let measures = point.measures.iter().map(|measure| format!("{measure:.8}"));
            let values = point.values.iter().map(|value| format!("{value:.4}"));
            [point.step.to_string()].into_iter().chain(measures).chain(values).collect()
        });
        for row in [header.map(as_text).collect::<Vec<_>>()].into_iter().chain(rows) {
            table.write_record(row).expect("rows of one width can be written to memory");
        }
        String::from_utf8_lossy(&table.into_inner().unwrap_or_default()).into_owned()
    }
}
