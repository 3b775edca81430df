//! The parsers of an engine's output, without an engine. No ordinary build has this module.

use super::DeclaredOption;
use super::info::Assessment;
use super::lines::Lines;

/// Reads each line of `output` as an `info` line and as an `option` line.
///
/// # Panics
/// A line depends on how the output was cut up, or a command for an option is not one line.
pub fn read_engine_output(output: &[u8]) {
    let whole = lines(output, output.len().max(1));
    assert_eq!(lines(output, 7), whole);
    let mut assessment = Assessment::default();
    for line in &whole {
        let words: Vec<&str> = line.split_ascii_whitespace().skip(1).collect();
        assessment.update(words.iter().copied());
        if let Some(option) = DeclaredOption::parse(&words) {
            assert!(option.is_called(&option.name));
            let commands = words.iter().filter_map(|value| option.command(value).ok());
            for command in commands.chain(option.reset_command()) {
                assert!(command.starts_with("setoption name ") && !command.contains(['\r', '\n']));
            }
        }
    }
}

fn lines(output: &[u8], chunk_bytes: usize) -> Vec<String> {
    let (mut lines, mut found) = (Lines::default(), Vec::new());
    for chunk in output.chunks(chunk_bytes) {
        lines.push(chunk);
        while let Some(line) = lines.pop() {
            found.push(String::from_utf8_lossy(line).into_owned());
        }
    }
    found
}

#[test]
fn the_words_of_the_protocol_are_read_in_any_order() {
    let words = "name|type|spin|combo|check|button|string|default|min|max|var|score|cp|mate|depth|\
                 multipv|lowerbound|0|-2147483648|9223372036854775807|é|\r|\n|\noption name X type";
    let words: Vec<&str> = words.split('|').collect();
    let mut stream = kingrace_engine::Stream::new(1, "engine output", 0);
    for _ in 0..1000 {
        let output = (0..40).map(|_| words[stream.below(words.len() as u64) as usize]);
        read_engine_output(output.collect::<Vec<_>>().join(" ").as_bytes());
    }
}
