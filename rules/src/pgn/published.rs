//! Books and PGN as they are published: often compressed, and with games of other kinds among them.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use flate2::bufread::MultiGzDecoder;

use super::{PgnError, PgnGame, PgnReader};
use crate::Variant;

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// Whether a file's name ends in `.pgn` or `.pgn.gz`, in any letter case.
pub fn is_named_pgn(path: &Path) -> bool {
    let ends_in =
        |path: &Path, end| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(end));
    ends_in(path, "pgn") || (ends_in(path, "gz") && ends_in(&path.with_extension(""), "pgn"))
}

/// The content of a file, unpacked if it is gzip.
///
/// # Errors
/// The file cannot be read.
pub fn unpacked(file: File) -> io::Result<Box<dyn Read>> {
    let mut input = BufReader::new(file);
    let is_gzip = input.fill_buf()?.starts_with(&GZIP_MAGIC);
    Ok(if is_gzip { Box::new(MultiGzDecoder::new(input)) } else { Box::new(input) })
}

/// The games of a PGN file, less those that are no games of ours, such as one with a null move.
/// Games of Chess960 count as those unless that is the variant asked for.
pub struct PublishedGames {
    records: PgnReader<BufReader<Box<dyn Read>>>,
    untagged: Variant,
    count: u64,
    first: Option<(u64, &'static str)>,
}

impl Iterator for PublishedGames {
    type Item = Result<PgnGame, PgnError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.records.find(|record| {
            let Ok(record) = record else { return true };
            let Some(reason) = record.why_foreign(self.untagged) else { return true };
            self.count += 1;
            self.first.get_or_insert((record.line(), reason));
            false
        })
    }
}

impl PublishedGames {
    /// `untagged` is the variant of a game that names none.
    ///
    /// # Errors
    /// The file cannot be opened.
    pub fn open(path: &Path, untagged: Variant) -> io::Result<Self> {
        let records = PgnReader::new(BufReader::new(unpacked(File::open(path)?)?));
        Ok(Self { records, untagged, count: 0, first: None })
    }

    /// Whether the first game that was left out is one of Chess960.
    pub fn left_out_chess960(&self) -> bool {
        self.first.is_some_and(|(_, reason)| reason == super::record::CHESS960)
    }

    /// How many were left out of the file at `path`, and where the first is.
    pub fn warning(&self, path: &Path) -> Option<String> {
        let ((line, reason), count) = (self.first?, self.count);
        let games = if count == 1 { "game is" } else { "games are" };
        Some(format!(
            "{}: {count} {games} left out, the first at line {line}, for {reason}",
            path.display()
        ))
    }
}
