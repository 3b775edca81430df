//! Reads back the pairs that a run wrote, and trusts none that has changed since.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use crate::games::{Ending, GameRecord, HEADER, NotesReader};
use crate::schedule::{Fixture, Schedule};
use crate::store::could_begin_with;
use crate::{Manifest, RunError};

/// Above the row of the longest game that is played.
const MAX_ROW_BYTES: u64 = 1 << 20;

/// The whole pairs of one games file, in order. A torn tail counts as the file's end.
pub(super) struct RecordedPairs<'a, Source> {
    source: BufReader<Source>,
    path: &'a Path,
    manifest: &'a Manifest,
    schedule: Schedule,
    notes: Option<NotesReader>,
    /// How many have been read.
    pub(super) pairs: u64,
    line: Vec<u8>,
    line_number: u64,
    bytes_read: u64,
    /// The length of the header and the pairs read so far.
    pub(super) whole_bytes: u64,
    ended: bool,
}

/// The place of a pair in its file.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mark {
    /// The pairs before it.
    pub(super) pairs: u64,
    bytes: u64,
}

impl<'a> RecordedPairs<'a, File> {
    /// Reads a file that another process may be adding to.
    pub(super) fn open(path: &'a Path, manifest: &'a Manifest) -> Result<Self, RunError> {
        Self::new(File::open(path).map_err(RunError::reading(path))?, path, manifest)
    }

    /// The same from a place that an earlier reader of the file has marked.
    pub(super) fn open_at(
        path: &'a Path,
        manifest: &'a Manifest,
        mark: Mark,
    ) -> Result<Self, RunError> {
        let mut pairs = Self::open(path, manifest)?;
        (pairs.pairs, pairs.whole_bytes) = (mark.pairs, mark.bytes);
        pairs.look_again().map(|()| pairs)
    }

    /// The place of the pair that is due.
    pub(super) fn mark(&self) -> Mark {
        Mark { pairs: self.pairs, bytes: self.whole_bytes }
    }

    /// Goes back to the end of the last whole pair, to read what has been added since.
    pub(super) fn look_again(&mut self) -> Result<(), RunError> {
        // Opened afresh, since a network file system need not show new bytes to an old handle.
        let mut file = File::open(self.path).map_err(RunError::reading(self.path))?;
        file.seek(SeekFrom::Start(self.whole_bytes)).map_err(RunError::reading(self.path))?;
        self.source = BufReader::new(file);
        self.bytes_read = self.whole_bytes;
        self.line_number = 1 + self.pairs * self.schedule.games_per_pair;
        self.ended = false;
        self.notes.iter_mut().try_for_each(NotesReader::look_again)?;
        if self.whole_bytes == 0 { self.read_header() } else { Ok(()) }
    }
}

impl<'a, Source: Read> RecordedPairs<'a, Source> {
    pub(super) fn new(
        source: Source,
        path: &'a Path,
        manifest: &'a Manifest,
    ) -> Result<Self, RunError> {
        let mut pairs = Self {
            source: BufReader::new(source),
            path,
            manifest,
            schedule: manifest.schedule(),
            notes: None,
            pairs: 0,
            line: Vec::new(),
            line_number: 0,
            bytes_read: 0,
            whole_bytes: 0,
            ended: false,
        };
        pairs.read_header()?;
        Ok(pairs)
    }

    /// Also reads each game's notes, if they are `wanted`.
    pub(super) fn with_notes(self, wanted: bool) -> Result<Self, RunError> {
        Ok(Self { notes: wanted.then(|| NotesReader::beside(self.path)).transpose()?, ..self })
    }

    fn read_header(&mut self) -> Result<(), RunError> {
        self.line_number = 0;
        if self.read_line(HEADER, "it is not the header that was written")? {
            self.whole_bytes = self.bytes_read;
        }
        Ok(())
    }

    /// The index in the whole run of the pair that is due.
    pub(super) fn next_index(&self) -> u64 {
        self.manifest.share().index(self.pairs)
    }

    pub(super) fn next_pair(&mut self) -> Result<Option<Vec<GameRecord>>, RunError> {
        let index = self.next_index();
        let mut records = Vec::with_capacity(2);
        for fixture in self.schedule.fixtures(index) {
            let numbers = format!("{},{},", fixture.index + 1, index + 1);
            if self.ended || !self.read_line(&numbers, "it is not the game that is due there")? {
                return Ok(None);
            }
            records.push(self.checked_record(fixture).map_err(|problem| self.edited(problem))?);
        }
        if let Some(notes) = &mut self.notes {
            for record in &mut records {
                record.notes = notes.of_game(record.number(), record.moves().len())?;
            }
        }
        self.pairs += 1;
        self.whole_bytes = self.bytes_read;
        Ok(Some(records))
    }

    /// The error for something wrong with the line last read.
    pub(super) fn edited(&self, problem: &str) -> RunError {
        let problem = problem.to_owned();
        RunError::Edited { path: self.path.to_owned(), line: self.line_number, problem }
    }

    /// Reads a line that must begin with `start`. False if the file ends before the line does.
    fn read_line(&mut self, start: &str, complaint: &str) -> Result<bool, RunError> {
        self.line.clear();
        let read = self.source.by_ref().take(MAX_ROW_BYTES).read_until(b'\n', &mut self.line);
        let read = read.map_err(RunError::reading(self.path))?;
        self.line_number += 1;
        self.bytes_read += read as u64;
        self.ended = !self.line.ends_with(b"\n");
        if !could_begin_with(&self.line, start) || (self.ended && read as u64 == MAX_ROW_BYTES) {
            return Err(self.edited(complaint));
        }
        Ok(!self.ended)
    }

    fn checked_record(&self, fixture: Fixture) -> Result<GameRecord, &'static str> {
        let record = GameRecord::from_row(&self.line, self.manifest.variant())
            .ok_or("the row is not in its written form")?;
        let labels = fixture.players.map(|player| self.manifest.label(player));
        if labels != [&record.white, &record.black]
            || record.variant != Some(self.manifest.variant())
        {
            return Err("the players or the variant are not those of the manifest");
        }
        let mut game = record.start().map_err(|_| "the opening is not a valid position")?;
        for &played in record.moves() {
            game.play(played).map_err(|_| "a move is not legal")?;
        }
        let claimed = match record.ending {
            Some(Ending::Rules(outcome)) => Some(outcome),
            _ => None,
        };
        if game.outcome() != claimed {
            return Err("the moves do not lead to the result");
        }
        Ok(record)
    }
}
