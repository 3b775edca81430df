//! Cuts an engine's output into lines, in memory that does not grow.

/// What is kept of a line. The longest real ones, lists of variants, have a few thousand bytes.
const LONGEST_LINE: usize = 64 * 1024;

/// Bytes in, lines out. CR and LF both end a line, as the UCI specification allows.
#[derive(Default)]
pub(super) struct Lines {
    bytes: Vec<u8>,
    /// Where the next line begins.
    start: usize,
    /// No line ends between `start` and here.
    searched: usize,
    /// The line being received has passed the limit, and the rest of it is being dropped.
    overlong: bool,
}

impl Lines {
    /// Adds what was read. The caller takes every line before it pushes again.
    pub(super) fn push(&mut self, mut chunk: &[u8]) {
        self.bytes.drain(..self.start);
        self.searched -= self.start;
        self.start = 0;
        self.overlong |= self.searched >= LONGEST_LINE;
        if self.overlong {
            let Some(end) = line_end(chunk) else { return };
            chunk = &chunk[end..];
            self.overlong = false;
        }
        self.bytes.extend_from_slice(chunk);
    }

    /// The next whole line that is not empty.
    pub(super) fn pop(&mut self) -> Option<&[u8]> {
        while let Some(offset) = line_end(&self.bytes[self.searched..]) {
            let line = self.start..self.searched + offset;
            self.start = line.end + 1;
            self.searched = self.start;
            if !line.is_empty() {
                return Some(&self.bytes[line]);
            }
        }
        self.searched = self.bytes.len();
        None
    }
}

fn line_end(bytes: &[u8]) -> Option<usize> {
    memchr::memchr2(b'\n', b'\r', bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn feed(lines: &mut Lines, chunk: &[u8]) -> Vec<Vec<u8>> {
        lines.push(chunk);
        std::iter::from_fn(|| lines.pop().map(<[u8]>::to_vec)).collect()
    }

    #[test]
    fn every_line_ending_gives_the_same_lines_in_chunks_of_any_size() {
        let output = b"one\ntwo\r\nthree\rfour\n\r\n\nunfinished";
        for size in 1..=output.len() {
            let mut lines = Lines::default();
            let found: Vec<_> =
                output.chunks(size).flat_map(|chunk| feed(&mut lines, chunk)).collect();
            assert_eq!(found, [&b"one"[..], b"two", b"three", b"four"], "chunks of {size}");
        }
    }

    #[test]
    fn a_huge_line_takes_no_memory_and_its_tail_is_no_command() {
        let mut lines = Lines::default();
        feed(&mut lines, b"info string ");
        for _ in 0..1000 {
            assert!(feed(&mut lines, &[b'x'; 10_000]).is_empty());
        }
        let found = feed(&mut lines, b"bestmove a1a2\nbestmove h2h3\n");
        assert!(lines.bytes.capacity() <= 4 * LONGEST_LINE);
        assert_eq!(found.len(), 2);
        assert!(found[0].starts_with(b"info string x") && found[0].ends_with(b"x"));
        assert_eq!(found[1], b"bestmove h2h3");
    }
}
