//! Values computed by fishtest and SciPy.

use super::{Row, assert_ends, assert_near, number, table};
use crate::stats::*;

fn fishtest_rows() -> Vec<(Sample, Row)> {
    let rows = table(include_str!("../../../../tests/data/pentanomial.csv"));
    assert_eq!(rows.len(), 40);
    let counts = |row: &Row| ["p0", "p1", "p2", "p3", "p4"].map(|cell| row[cell].parse().unwrap());
    rows.into_iter().map(|row| (Sample::from_pairs(counts(&row)), row)).collect()
}

fn llr(sample: &Sample, elo0: f64, elo1: f64, model: SprtModel) -> f64 {
    Sprt::new(elo0, elo1, 0.05, 0.05, model).unwrap().test(sample).llr
}

#[test]
fn the_normal_approximation_is_fishtests() {
    for (sample, row) in fishtest_rows() {
        let found = NormalApproximation::of(&sample);
        for (column, value) in [
            ("score", found.score),
            ("elo", found.elo.value),
            ("elo_low", found.elo.low),
            ("elo_high", found.elo.high),
            ("nelo", found.normalized_elo.value),
            ("nelo_margin", found.normalized_elo.half_width()),
            ("los", found.likelihood_of_superiority),
        ] {
            assert!((value - number(&row, column)).abs() < 1e-4, "{column} {value}: {row:?}");
        }
    }
}

#[test]
fn both_likelihood_ratios_are_fishtests() {
    for (sample, row) in fishtest_rows() {
        for model in [SprtModel::Normalized, SprtModel::Logistic] {
            let found = llr(&sample, number(&row, "elo0"), number(&row, "elo1"), model);
            let expected = number(&row, &format!("llr_{model}"));
            assert!((found - expected).abs() < 1e-4, "{model} {found}: {row:?}");
        }
    }
}

#[test]
fn unpaired_games_have_fishtests_likelihood_ratios() {
    let sample = Sample::from_games(880, 1863, 759);
    assert_near(llr(&sample, 0.0, 5.0, SprtModel::Logistic), 2.9472, 1e-4);
    assert_near(llr(&sample, 0.0, 5.0, SprtModel::Normalized), 2.1830, 1e-4);
}

#[test]
fn a_test_decides_at_walds_bounds() {
    let sprt = Sprt::new(0.0, 50.0, 0.05, 0.05, SprtModel::Normalized).unwrap();
    let state = sprt.test(&Sample::from_pairs([1, 3, 9, 14, 13]));
    assert_near(state.lower, -2.944_439, 1e-6);
    assert_near(state.upper, 2.944_439, 1e-6);
    assert_eq!(state.verdict, Verdict::Pass);
    assert_eq!(sprt.test(&Sample::from_pairs([13, 14, 9, 3, 1])).verdict, Verdict::Fail);
    assert_eq!(sprt.test(&Sample::default()).verdict, Verdict::Undecided);
}

#[test]
fn the_likelihood_ratio_is_finite_on_extreme_counts_and_bounds() {
    for size in [1, 1_000, 1_000_000_000_000] {
        for occupied in 1..32 {
            let sample =
                Sample::from_pairs([1, 2, 4, 8, 16].map(|bit| size * (occupied / bit % 2)));
            for (model, limit) in [(SprtModel::Normalized, 200.0), (SprtModel::Logistic, 1000.0)] {
                assert!(llr(&sample, -limit, limit, model).is_finite(), "{sample:?} {model}");
            }
        }
    }
}

#[test]
fn impossible_tests_are_refused() {
    let refusal = |elo0, elo1, alpha| {
        Sprt::new(elo0, elo1, alpha, 0.05, SprtModel::Normalized).unwrap_err().to_string()
    };
    assert!(refusal(0.0, 201.0, 0.05).contains("between -200 and 200"));
    assert!(refusal(f64::NAN, 5.0, 0.05).contains("between -200 and 200"));
    assert!(refusal(5.0, 5.0, 0.05).contains("below the second"));
    assert!(refusal(0.0, 5.0, 0.0).contains("alpha is 0"));
    let stored = r#"{"elo0": 5, "elo1": 0, "alpha": 0.05, "beta": 0.05, "model": "logistic"}"#;
    assert!(serde_json::from_str::<Sprt>(stored).is_err());
}

#[test]
fn proportions_are_scipys() {
    let rows = table(include_str!("../../../../tests/data/proportions.csv"));
    assert_eq!(rows.len(), 16);
    for row in rows {
        let (successes, trials) = (number(&row, "successes") as u64, number(&row, "trials") as u64);
        let (low, high) = (number(&row, "wilson_low"), number(&row, "wilson_high"));
        assert_ends(wilson(successes, trials).unwrap(), low, high, 1e-9);

        let low = number(&row, "clopper_pearson_low");
        let high = number(&row, "clopper_pearson_high");
        assert_ends(clopper_pearson(successes as f64, trials).unwrap(), low, high, 1e-9);
        if successes.min(trials - successes) < 500 {
            let sample = Sample::from_games(successes, 0, trials - successes);
            assert_ends(sample.score().unwrap(), low, high, 1e-8);
        }
    }
}
