//! Asks an engine for static evaluations. UCI has no such command, so answers come in many forms.

use std::time::Instant;

use super::connection::Connection;
use super::error::Trouble;
use super::{Supervision, excerpt};
use crate::Stop;
use crate::games::Fault;

/// Positions are sent this many at a time, so that the engine does not wait for each.
const AHEAD: usize = 64;

/// The last number that the engine prints for each position, before it answers `isready`.
pub(super) fn ask(
    connection: &mut Connection,
    command: &str,
    fens: &[&str],
    supervision: &Supervision,
    stop: &Stop,
) -> Result<Vec<f64>, Trouble> {
    let (mut scores, patience) = (Vec::with_capacity(fens.len()), supervision.hang_timeout);
    let fault = |detail| Trouble::Fault(Fault::Unresponsive, detail);
    for fens in fens.chunks(AHEAD) {
        let request = |fen| format!("position fen {fen}\n{command}\nisready\n");
        connection.send(&String::from_iter(fens.iter().map(request)))?;
        for fen in fens {
            let (mut score, mut last_words) = (None, String::new());
            let ready = connection.wait_for(Instant::now() + patience, stop, |line| {
                if line.trim() == "readyok" {
                    return Some(());
                }
                score = last_number(line).or(score);
                if !line.trim().is_empty() {
                    line.clone_into(&mut last_words);
                }
                None
            })?;
            ready.ok_or_else(|| fault(format!("sent no readyok within {patience:?}")))?;
            scores.push(score.ok_or_else(|| match &*last_words {
                "" => fault(format!("printed nothing for {fen}")),
                words => fault(format!("said \"{}\" of {fen}", excerpt(words))),
            })?);
        }
    }
    Ok(scores)
}

/// A remark in brackets after the score is passed over.
fn last_number(line: &str) -> Option<f64> {
    let of_part = |part: &str| {
        let words = part.split(|it: char| it.is_whitespace() || ":=,;|)]".contains(it));
        let mut numbers = words.filter_map(|word| word.trim_end_matches("cp").parse::<f64>().ok());
        numbers.rfind(|number| number.abs() < 1e9)
    };
    of_part(line.split(['(', '[']).next()?).or_else(|| of_part(line.rsplit([')', ']']).next()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_are_read_as_engines_print_them() {
        for (line, score) in [
            ("-37", Some(-37.0)),
            ("info string eval 12", Some(12.0)),
            ("Static eval: +31cp", Some(31.0)),
            ("Final evaluation       +0.07 (white side) [with scaled NNUE, 2 nets]", Some(0.07)),
            ("Evaluation (depth 0): -5", Some(-5.0)),
            ("Unknown command: 'eval'. Type help for more information.", None),
            ("nan inf", None),
        ] {
            assert_eq!(last_number(line), score, "{line}");
        }
    }
}
