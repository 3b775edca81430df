//! The value of a key, from text and back.

use std::collections::BTreeMap;

use super::keys::{ANY, Slot, Type};
use crate::board::bitboard::{FILE_A, RANK_1, Squares};

/// The letter of each piece of a variant, in lower case.
pub(super) type Letters = BTreeMap<Slot, char>;

/// A result for the side that a rule speaks of.
#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Win,
    Loss,
    Draw,
}

#[derive(Clone, PartialEq)]
pub(super) enum Value {
    /// A count, or a rank or a file from 1. A flag is 0 or 1.
    Number(u32),
    Squares(u64),
    /// In the order written.
    Pieces(Vec<Slot>),
    /// A limit or another piece, for each piece.
    Table(BTreeMap<Slot, usize>),
    Result(Option<Verdict>),
    Text(String),
}

const RESULTS: [(&str, Option<Verdict>); 4] = [
    ("win", Some(Verdict::Win)),
    ("loss", Some(Verdict::Loss)),
    ("draw", Some(Verdict::Draw)),
    ("none", None),
];

impl Value {
    /// A table adds to the `inherited` one. The error says what would do.
    pub(super) fn read(
        kind: Type,
        text: &str,
        letters: &Letters,
        inherited: Option<&Self>,
    ) -> Result<Self, String> {
        let number = |range: std::ops::RangeInclusive<u32>, number: Option<u32>| {
            let refusal = || format!("write a number from {} to {}", range.start(), range.end());
            number.filter(|it| range.contains(it)).map(Self::Number).ok_or_else(refusal)
        };
        let slot = |letter: char| {
            let found = letters.iter().find(|(_, own)| own.eq_ignore_ascii_case(&letter));
            found.map(|(&slot, _)| slot).ok_or_else(|| {
                let known: String = letters.values().collect();
                format!("no piece has the letter {letter:?}; define one, or choose from {known:?}")
            })
        };
        let mut symbols = text.chars().filter(|it| !it.is_whitespace());
        match kind {
            Type::Flag => text
                .parse::<bool>()
                .map(|it| Self::Number(it.into()))
                .map_err(|_| "write true or false".to_owned()),
            Type::Number(most) => number(0..=most, text.parse().ok()),
            Type::Rank => number(1..=10, text.parse().ok()),
            Type::File => {
                number(1..=12, text.parse().ok().or(text.parse().ok().and_then(file_number)))
            }
            Type::Squares if text == "-" => Ok(Self::Squares(0)),
            Type::Squares => text
                .split_whitespace()
                .try_fold(0, |all, word| Ok(all | squares(word)?))
                .map(Self::Squares),
            Type::Piece | Type::Pieces if text == "-" => Ok(Self::Pieces(Vec::new())),
            Type::Piece if symbols.clone().count() > 1 => {
                Err("write one piece's letter".to_owned())
            }
            Type::Piece | Type::Pieces => symbols
                .by_ref()
                .map(|it| if it == '*' { Ok(ANY) } else { slot(it) })
                .collect::<Result<_, _>>()
                .map(Self::Pieces),
            Type::Limits | Type::Promotions => {
                let mut table = if let Some(Self::Table(table)) = inherited {
                    table.clone()
                } else {
                    BTreeMap::new()
                };
                let example = || {
                    format!(
                        "write pairs such as {}",
                        if kind == Type::Limits { "q:1 r:2" } else { "p:q n:r" }
                    )
                };
                for pair in text.split_whitespace() {
                    let (piece, value) = pair.split_once(':').ok_or_else(example)?;
                    let piece = slot(piece.parse().map_err(|_| example())?)?;
                    let value = match kind {
                        Type::Limits => value.parse::<u8>().map_err(|_| example())?.into(),
                        _ if value == "-" => 0,
                        _ => slot(value.parse().map_err(|_| example())?)?,
                    };
                    table.insert(piece, value);
                }
                table.retain(|_, value| *value > 0);
                Ok(Self::Table(table))
            }
            Type::Result => {
                let found = RESULTS.iter().find(|(word, _)| *word == text);
                found
                    .map(|&(_, verdict)| Self::Result(verdict))
                    .ok_or("write win, loss or draw".to_owned())
            }
            Type::Fen => Ok(Self::Text(text.to_owned())),
        }
    }

    /// The one text of all values that mean the same on `board`. The pieces of a list keep their order.
    pub(super) fn write(&self, kind: Type, letters: &Letters, board: u64) -> String {
        let letter =
            |slot: &Slot| if *slot == ANY { Some('*') } else { letters.get(slot).copied() };
        let text = match self {
            Self::Number(flag) if kind == Type::Flag => (*flag == 1).to_string(),
            Self::Number(number) => number.to_string(),
            Self::Squares(set) => write_squares(set & board, board),
            Self::Pieces(slots) => slots.iter().filter_map(letter).collect(),
            Self::Table(table) => {
                let value = |value: &usize| {
                    if kind == Type::Limits {
                        Some(value.to_string())
                    } else {
                        letter(value).map(String::from)
                    }
                };
                let pairs = table
                    .iter()
                    .filter_map(|(slot, it)| Some(format!("{}:{}", letter(slot)?, value(it)?)));
                pairs.collect::<Vec<_>>().join(" ")
            }
            Self::Result(verdict) => {
                RESULTS.iter().filter(|it| it.1 == *verdict).map(|it| it.0).collect()
            }
            Self::Text(text) => text.clone(),
        };
        if text.is_empty() { "-".to_owned() } else { text }
    }
}

fn file_number(letter: char) -> Option<u32> {
    ('a'..='l').position(|file| file.eq_ignore_ascii_case(&letter)).map(|index| index as u32 + 1)
}

/// `e4`, `*4` or `e*`. The format's larger boards have squares that ours lack.
fn squares(word: &str) -> Result<u64, String> {
    let mut symbols = word.chars();
    let files = match symbols.next() {
        Some('*') => Some(!0),
        first => {
            first.and_then(file_number).map(|file| if file <= 8 { FILE_A << (file - 1) } else { 0 })
        }
    };
    let ranks = match symbols.as_str() {
        "*" => Some(!0),
        rank => rank
            .parse()
            .ok()
            .filter(|it| (1..=10).contains(it))
            .map(|it: u32| RANK_1.unbounded_shl(8 * (it - 1))),
    };
    let refusal = || {
        format!(
            "{word:?} names no squares; write them as in \"d4 e4\", a rank as *8, or a file as a*"
        )
    };
    files.zip(ranks).map(|(files, ranks)| files & ranks).ok_or_else(refusal)
}

pub(super) fn write_squares(set: u64, board: u64) -> String {
    let words = (0..8).flat_map(|rank| {
        let whole = RANK_1 << (8 * rank) & board;
        match set & whole {
            found if found == whole && found != 0 => vec![format!("*{}", rank + 1)],
            found => Squares(found).map(|square| square.to_string()).collect(),
        }
    });
    words.collect::<Vec<_>>().join(" ")
}
