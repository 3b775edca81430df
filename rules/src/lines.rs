//! Text files line by line, in bounded memory, however an editor ended the lines.

use std::io::{self, BufRead, ErrorKind};

/// Why a line could not be read. The caller adds the file's name and [`Lines::number`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LineError {
    /// The file could not be read.
    #[error("{0}")]
    Io(#[from] io::Error),
    /// The bytes are in another encoding, compressed, or no text at all.
    #[error("this is not UTF-8 text; save the file as plain UTF-8, not compressed")]
    NotText,
    /// The line is past the reader's limit.
    #[error("the line is longer than the limit of {0} bytes; check that this is the right file")]
    TooLong(usize),
}

/// Reads UTF-8 lines that end in LF, CRLF or CR, and drops byte-order marks.
pub struct Lines<R> {
    input: R,
    max_bytes: usize,
    number: u64,
    after_return: bool,
    is_lossy: bool,
}

impl<R: BufRead> Lines<R> {
    /// A reader that refuses lines of more than `max_bytes`.
    pub fn new(input: R, max_bytes: usize) -> Self {
        Self { input, max_bytes, number: 0, after_return: false, is_lossy: false }
    }

    /// The same reader, but bytes that are not UTF-8 become U+FFFD.
    pub(crate) fn lossy(self) -> Self {
        Self { is_lossy: true, ..self }
    }

    fn decode(&self, bytes: Vec<u8>) -> Result<String, LineError> {
        let line = match self.is_lossy {
            true => Some(String::from_utf8_lossy(&bytes).into_owned()),
            false => String::from_utf8(bytes).ok(),
        };
        let line = line.filter(|line| !line.contains('\0')).ok_or(LineError::NotText)?;
        // Files joined with `cat` carry their marks into the middle.
        Ok(line.strip_prefix('\u{feff}').map(str::to_owned).unwrap_or(line))
    }

    /// The number, from 1, of the line that was last returned or refused.
    pub fn number(&self) -> u64 {
        self.number
    }

    fn read(&mut self) -> Result<Option<String>, LineError> {
        let mut bytes = Vec::new();
        loop {
            let buffer = match self.input.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                other => other?,
            };
            if buffer.is_empty() {
                return if bytes.is_empty() { Ok(None) } else { self.decode(bytes).map(Some) };
            }
            if std::mem::take(&mut self.after_return) && buffer[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.unwrap_or(buffer.len());
            if bytes.len() + length > self.max_bytes {
                return Err(LineError::TooLong(self.max_bytes));
            }
            bytes.extend_from_slice(&buffer[..length]);
            self.after_return = buffer.get(length) == Some(&b'\r');
            self.input.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return self.decode(bytes).map(Some);
            }
        }
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = Result<String, LineError>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = self.read().transpose()?;
        self.number += 1;
        Some(line)
    }
}

#[cfg(test)]
mod tests {
    use std::io::BufReader;

    use super::*;

    #[test]
    fn every_line_ending_reads_alike_at_any_buffer_size() {
        for text in ["a\n\nb c\n", "\u{feff}a\r\n\r\nb c\r\n", "a\r\rb c", "a\r\n\n\u{feff}b c"] {
            for capacity in 1..5 {
                let input = BufReader::with_capacity(capacity, text.as_bytes());
                let lines: Vec<String> = Lines::new(input, 10).map(Result::unwrap).collect();
                assert_eq!(lines, ["a", "", "b c"], "{text:?}");
            }
        }
    }

    #[test]
    fn an_endless_line_is_refused() {
        let mut lines = Lines::new(BufReader::new(io::repeat(b'x')), 100);
        assert!(matches!(lines.next(), Some(Err(LineError::TooLong(100)))));
    }

    #[test]
    fn other_encodings_are_refused_at_their_line() {
        for bytes in [&b"a\ncaf\xe9"[..], b"a\nb\0c\0"] {
            let mut lines = Lines::new(bytes, 10);
            assert!(matches!(lines.nth(1), Some(Err(LineError::NotText))));
            assert_eq!(lines.number(), 2);
        }
    }
}
