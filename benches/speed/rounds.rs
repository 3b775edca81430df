//! Measurements that take turns, so that a drift in the machine's speed falls on all alike.

use crate::Fallible;

/// Measures each of `subjects` once a round, and every other round in reverse. Gives each
/// subject's results in the order of the rounds.
pub(crate) fn alternate<S, T>(
    rounds: usize,
    subjects: &mut [S],
    mut measure: impl FnMut(&mut S) -> Fallible<T>,
) -> Fallible<Vec<Vec<T>>> {
    let count = subjects.len();
    let mut results: Vec<Vec<T>> = subjects.iter().map(|_| Vec::new()).collect();
    for round in 0..rounds {
        for turn in 0..count {
            let subject = if round % 2 == 0 { turn } else { count - 1 - turn };
            results[subject].push(measure(&mut subjects[subject])?);
        }
    }
    Ok(results)
}

/// Prints a figure that was measured once a round.
pub(crate) fn print_figure(name: &str, values: impl IntoIterator<Item = f64>, unit: &str) {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    let last = values.len() - 1;
    let median = values[last / 2].midpoint(values[last.div_ceil(2)]);
    let spread = if last == 0 {
        String::new()
    } else {
        format!(" ({:.2} to {:.2})", values[0], values[last])
    };
    println!("  {name:<56}{median:>9.2}{unit}{spread}");
}

/// Prints the ratio of two figures, taken round by round.
pub(crate) fn print_ratio(name: &str, over: &[f64], under: &[f64]) {
    print_figure(name, over.iter().zip(under).map(|(over, under)| over / under), "×");
}
