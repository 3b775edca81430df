//! The room that a chart gives to text.
//!
//! The reader's font is unknown, so each character gets the most that it takes in the widest of the
//! usual ones: Verdana, DejaVu Sans and the monospaced fonts.

use unicode_width::UnicodeWidthChar;

use super::printable;

/// The size of a chart's font, in pixels.
const SIZE: f64 = 12.5;

fn ems(character: char) -> f64 {
    match character {
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 1.08,
        'A'..='Z' | '+' | '=' | '<' | '>' | '#' | '&' | '~' | '^' => 0.84,
        _ if character.is_ascii() => 0.64,
        _ if character.width() == Some(2) => 1.3,
        _ => 1.1,
    }
}

/// In pixels.
pub(super) fn width(text: &str) -> u32 {
    (SIZE * text.chars().map(ems).sum::<f64>()).ceil() as u32
}

/// `text` in at least one line, none of them wider than `room` pixels.
pub(super) fn wrapped(text: &str, room: u32) -> Vec<String> {
    let (mut lines, mut line, mut taken) = (Vec::new(), String::new(), 0.0);
    for character in printable(text).chars() {
        taken += SIZE * ems(character);
        if taken > f64::from(room) {
            lines.push(std::mem::take(&mut line));
            taken = SIZE * ems(character);
        }
        line.push(character);
    }
    lines.push(line);
    lines
}
