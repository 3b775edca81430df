//! Reads the games of every source.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{BufReader, Read};
use std::path::PathBuf;

use kingrace_openings::read_unpacked;
use kingrace_rules::Variant;
use kingrace_rules::pgn::PgnReader;

use super::copies::Copies;
use super::error::ReadError;
use super::left_out::{LeftOut, Reason, Skipped};
use super::pgn;
use super::sources::{self, Source};
use super::versions::{self, Version};
use crate::games::{GameRecord, GamesReader};

/// A file that begins with this many unreadable games is taken for something else.
const MOST_UNREADABLE: u64 = 1000;

/// Files of recorded games, ready to be read.
#[derive(Debug)]
pub struct Recorded {
    /// The files.
    pub sources: Vec<Source>,
    /// The players of their manifests.
    pub versions: Vec<Version>,
    /// The variant that is read, and that of games which name none. If it is not set, the first
    /// game decides, and PGN without a tag is chess.
    pub variant: Option<Variant>,
    /// Whether games of other variants are read too.
    pub any_variant: bool,
    /// Whether each game comes with its move notes, and with its players' limits.
    pub with_notes: bool,
}

/// Where a record stands.
#[derive(Clone, Copy, Debug)]
pub struct Place<'a> {
    /// Its file.
    pub source: &'a Source,
    /// That file's place among the sources.
    pub number: usize,
    /// Whether another file has given the same game.
    pub is_copy: bool,
    /// Its place among the file's readable games of any variant, from 1.
    pub row: u64,
    line: u64,
}

impl Place<'_> {
    /// The error for something that is wrong with the game.
    pub fn error(self, problem: impl Display) -> ReadError {
        ReadError::at(&self.source.path, self.line, problem)
    }
}

impl Recorded {
    /// Finds the files and the folders' files. `warn` hears of those that are skipped.
    ///
    /// # Errors
    /// A manifest is damaged, or a file is named twice.
    pub fn find(
        paths: &[PathBuf],
        variant: Option<Variant>,
        warn: &mut dyn FnMut(String),
    ) -> Result<Self, ReadError> {
        let mut sources = sources::find(paths, warn)?;
        // A name also stands for the rules that it had when the games were played.
        let stored = || sources.iter().filter_map(Source::variant);
        let is_gone =
            |wanted: &Variant| wanted.defined().is_some() && stored().all(|it| it != *wanted);
        let earlier = variant
            .filter(is_gone)
            .and_then(|wanted| stored().rfind(|it| it.name() == wanted.name()));
        let variant = earlier.or(variant);
        let variant_of =
            |it: &Source| Some(it.manifest.as_ref().filter(|_| it.is_found)?.variant());
        let variant =
            variant.or(sources.iter().filter(|it| !it.is_pgn()).filter_map(variant_of).next_back());
        let mut others: Vec<_> =
            sources.iter().filter_map(variant_of).filter(|&it| Some(it) != variant).collect();
        others.sort_unstable();
        for runs in others.chunk_by(PartialEq::eq) {
            let (other, count) = (runs[0], runs.len());
            warn(match other.defined().is_some_and(|it| !it.is_shipped()) {
                true => format!(
                    "the runs of {other}, whose rules differ, are skipped ({count}); name their files to read those"
                ),
                false => format!(
                    "the runs of {other} are skipped ({count}); --variant {other} reads those"
                ),
            });
        }
        sources.retain(|it| variant_of(it).is_none_or(|own| Some(own) == variant));
        let versions = versions::assign(&mut sources);
        Ok(Self { sources, versions, variant, any_variant: false, with_notes: false })
    }

    /// Gives `each` every game once. `warn` hears of those that are left out.
    ///
    /// # Errors
    /// A games file is damaged, a named file has no readable game, or `each` fails.
    pub fn read<'a, E: From<ReadError>>(
        &'a self,
        warn: &mut dyn FnMut(String),
        mut each: impl FnMut(GameRecord, Place<'a>) -> Result<(), E>,
    ) -> Result<LeftOut, E> {
        self.read_with_copies(
            warn,
            |record, place| if place.is_copy { Ok(()) } else { each(record, place) },
        )
    }

    /// The same, but `each` also gets the copies, for what is to be said of each file.
    ///
    /// # Errors
    /// As for [`Self::read`].
    pub fn read_with_copies<'a, E: From<ReadError>>(
        &'a self,
        warn: &mut dyn FnMut(String),
        mut each: impl FnMut(GameRecord, Place<'a>) -> Result<(), E>,
    ) -> Result<LeftOut, E> {
        let (mut left_out, mut copies, mut variant) =
            (LeftOut::new(), Copies::default(), self.variant);
        let has_runs = self.sources.iter().filter(|it| it.manifest.is_some()).count() > 1;
        // A game that a test played is the test's, whichever run repeats it.
        let mut sources: Vec<_> = self.sources.iter().enumerate().collect();
        sources.sort_by_key(|(_, source)| !source.is_test() || source.is_pgn());
        for (number, source) in sources {
            let mut pair: Vec<(GameRecord, [u64; 2])> = Vec::new();
            let mut hand_over = |pair: &mut Vec<(GameRecord, [u64; 2])>| {
                let found = if has_runs { copies.find(pair, source, number) } else { [false; 2] };
                pair.drain(..).zip(found).try_for_each(|((record, [row, line]), is_copy)| {
                    is_copy.then(|| *left_out.entry(Reason::Copy).or_default() += 1);
                    each(record, Place { source, number, is_copy, row, line })
                })
            };
            let mut file = FileReading {
                recorded: self,
                source,
                variant,
                rows: 0,
                kept: 0,
                skipped: BTreeMap::new(),
            };
            let read = file.read(&mut |record: GameRecord, row_and_line| {
                if pair.len() == 2 || pair.first().is_some_and(|first| first.0.pair != record.pair)
                {
                    hand_over(&mut pair)?;
                }
                pair.push((record, row_and_line));
                Ok::<_, E>(())
            });
            hand_over(&mut pair)?;
            read?;
            variant = file.variant;
            file.finish(&mut left_out, warn)?;
        }
        Ok(left_out)
    }
}

/// The reading of one file.
struct FileReading<'a> {
    recorded: &'a Recorded,
    source: &'a Source,
    variant: Option<Variant>,
    /// The readable games so far, and those of them that have the right variant.
    rows: u64,
    kept: u64,
    /// The first game that was left out for each reason, and how many were.
    skipped: BTreeMap<Reason, (Skipped, u64)>,
}

/// Takes a game, with its row and its line.
type Keep<'a, E> = &'a mut dyn FnMut(GameRecord, [u64; 2]) -> Result<(), E>;

impl FileReading<'_> {
    fn read<E: From<ReadError>>(&mut self, keep: Keep<'_, E>) -> Result<(), E> {
        if !self.source.is_pgn() {
            return self.read_csv(keep);
        }
        let untagged = self.recorded.variant.unwrap_or(Variant::Chess);
        self.read_pgn(untagged, keep)?;
        // Chess960 often goes without its tag, and shows only in the castling of its FEN.
        if self.kept == 0
            && untagged == Variant::Chess
            && self.variant.is_none()
            && self.skipped.len() == 1
            && self.skipped.remove(&Reason::OtherVariant).is_some()
        {
            self.read_pgn(Variant::Chess960, keep)?;
        }
        Ok(())
    }

    fn read_csv<E: From<ReadError>>(&mut self, keep: Keep<'_, E>) -> Result<(), E> {
        let rows =
            GamesReader::open(&self.source.path).map(|rows| rows.of_run(self.source.variant()));
        let rows = rows
            .and_then(|rows| if self.recorded.with_notes { rows.with_notes() } else { Ok(rows) });
        let mut rows = match rows {
            Err(error) if self.source.is_found && error.is_foreign() => return Ok(()),
            rows => rows.map_err(ReadError::from)?,
        };
        while let Some(row) = rows.next() {
            let line = rows.line();
            match row {
                Err(error) if error.is_cut_short() => {
                    let problem =
                        "the file ends inside this row; run its command again to complete it";
                    self.skip(Skipped { reason: Reason::Torn, line, problem: problem.to_owned() });
                }
                row => self.take(row.map_err(ReadError::from)?, line, keep)?,
            }
        }
        Ok(())
    }

    fn read_pgn<E: From<ReadError>>(
        &mut self,
        untagged: Variant,
        keep: Keep<'_, E>,
    ) -> Result<(), E> {
        let (path, with_notes) = (&self.source.path, self.recorded.with_notes);
        let read = |text: &mut dyn Read| {
            for game in PgnReader::new(BufReader::new(text)) {
                let record = |game| Ok((pgn::record(&game, untagged, with_notes)?, game.line()));
                match game {
                    Err(error) if error.is_fatal() && (self.kept > 0 || !self.source.is_found) => {
                        return Err(ReadError::at(path, error.line, error.problem).into());
                    }
                    game => match game.map_err(Skipped::from).and_then(record) {
                        Ok((record, line)) => self.take(record, line, keep)?,
                        Err(skipped) => self.skip(skipped),
                    },
                }
                let unreadable = self.skipped.get(&Reason::Unreadable).map_or(0, |it| it.1);
                if self.kept == 0 && unreadable >= MOST_UNREADABLE {
                    break;
                }
            }
            Ok(())
        };
        read_unpacked(path, read)
            .map_err(|source| ReadError::Open { path: path.clone(), source })?
    }

    fn take<E: From<ReadError>>(
        &mut self,
        mut record: GameRecord,
        line: u64,
        keep: Keep<'_, E>,
    ) -> Result<(), E> {
        self.rows += 1;
        record.variant = record.variant.or(self.recorded.variant);
        if let Some(found) = record.variant.filter(|_| !self.recorded.any_variant)
            && let wanted = *self.variant.get_or_insert(found)
            && found != wanted
        {
            let problem = if found.to_string() == wanted.to_string() {
                format!(
                    "this game of {found} has other rules than those being read; report on it apart"
                )
            } else {
                format!(
                    "this is a game of {found}, and games of {wanted} are being read; read one variant at \
                 a time, with --variant {found}"
                )
            };
            if !self.source.is_pgn() && !self.source.is_found {
                return Err(ReadError::at(&self.source.path, line, problem).into());
            }
            self.skip(Skipped { reason: Reason::OtherVariant, line, problem });
            return Ok(());
        }
        if let Some(manifest) = self.source.manifest.as_ref().filter(|_| self.recorded.with_notes) {
            record.limits = [&record.white, &record.black].map(|label| manifest.limits(label));
        }
        self.kept += 1;
        keep(record, [self.rows, line])
    }

    fn skip(&mut self, game: Skipped) {
        self.skipped.entry(game.reason).or_insert((game, 0)).1 += 1;
    }

    /// Tells of the games that were left out. A named PGN of nothing else is refused.
    fn finish(self, left_out: &mut LeftOut, warn: &mut dyn FnMut(String)) -> Result<(), ReadError> {
        let Source { path, is_found, manifest, .. } = self.source;
        let first = self.skipped.values().map(|it| &it.0).min_by_key(|it| it.line);
        if self.kept == 0 && *is_found && (manifest.is_none() || first.is_none()) {
            warn(format!("{} is skipped, as it has no game to read", path.display()));
            return Ok(());
        }
        if let Some(first) = first.filter(|_| self.kept == 0 && !is_found && self.source.is_pgn()) {
            return Err(ReadError::at(path, first.line, &first.problem));
        }
        for (reason, (Skipped { line, problem, .. }, count)) in self.skipped {
            *left_out.entry(reason).or_default() += count;
            let (games, why) = (if count == 1 { "game is" } else { "games are" }, reason.words());
            warn(format!(
                "{}: {count} {games} left out {why}, the first at line {line}: {problem}",
                path.display()
            ));
        }
        Ok(())
    }
}
