//! The statistics against other programs' values, and against simulation.

mod forfeits;
mod intervals;
mod peers;
mod ratings;
mod simulations;
mod tournaments;

use std::collections::HashMap;

use super::Estimate;

type Row = HashMap<String, String>;

fn table(text: &str) -> Vec<Row> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "found {found}, expected {expected}");
}

#[track_caller]
fn assert_ends(found: Estimate, low: f64, high: f64, tolerance: f64) {
    assert_near(found.low, low, tolerance);
    assert_near(found.high, high, tolerance);
}
