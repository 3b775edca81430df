//! What is done with each game besides counting it: its PGN, and a word about a forfeit.

use std::path::Path;

use kingrace_arena::games::{Ending, GameRecord};
use kingrace_arena::pgn::PgnFile;
use kingrace_arena::{Format, Manifest, Observer, ObserverError, PlayedGame, Progress};
use kingrace_engine::Color;

/// After this many, forfeits are only counted in the summary.
const MOST_WARNINGS: u32 = 10;

/// Stands between a run and its observer.
pub(crate) struct Steward<'a> {
    observer: &'a mut dyn Observer,
    pgn: Option<PgnFile>,
    stop_on_fault: bool,
    plays_pairs: bool,
    forfeits: u32,
    /// The forfeit that stops the run as soon as its pair is whole.
    fatal: Option<String>,
}

impl<'a> Steward<'a> {
    pub(crate) fn new(
        observer: &'a mut dyn Observer,
        pgn: Option<PgnFile>,
        stop_on_fault: bool,
    ) -> Self {
        Self { observer, pgn, stop_on_fault, plays_pairs: true, forfeits: 0, fatal: None }
    }

    fn note_forfeit(&mut self, forfeit: String) {
        self.forfeits = self.forfeits.saturating_add(1);
        if self.stop_on_fault {
            self.fatal.get_or_insert(forfeit);
        } else if self.forfeits <= MOST_WARNINGS {
            self.notice(&format!("warning: {forfeit}"));
        } else if self.forfeits == MOST_WARNINGS + 1 {
            self.notice(
                "warning: further forfeits are only counted; --stop-on-fault stops at the first",
            );
        }
    }
}

fn describe_forfeit(record: &GameRecord, played: &PlayedGame) -> Option<String> {
    let Ending::Forfeit { loser, fault } = record.ending else { return None };
    let label = if loser == Color::White { &record.white } else { &record.black };
    let detail = played.fault_detail.as_deref()?;
    Some(format!("game {}: {label} forfeits ({}): it {detail}", record.game, fault.word()))
}

impl Observer for Steward<'_> {
    fn moved(&mut self, path: &Path) {
        self.observer.moved(path);
    }

    fn begin(&mut self, manifest: &Manifest) -> Result<(), ObserverError> {
        self.plays_pairs = manifest.format() != Format::SelfPlay;
        self.pgn.as_mut().map(|pgn| pgn.begin(manifest)).transpose()?;
        self.observer.begin(manifest)
    }

    fn game(
        &mut self,
        record: &GameRecord,
        played: Option<&PlayedGame>,
    ) -> Result<(), ObserverError> {
        self.pgn.as_mut().map(|pgn| pgn.game(record, played)).transpose()?;
        self.observer.game(record, played)?;
        if let Some(forfeit) = played.and_then(|played| describe_forfeit(record, played)) {
            self.note_forfeit(forfeit);
        }
        let pair_is_whole = !self.plays_pairs || record.game.is_multiple_of(2);
        match self.fatal.take_if(|_| pair_is_whole) {
            Some(forfeit) => Err(ObserverError::broken(format!(
                "{forfeit}\nStopped by --stop-on-fault. The same command continues the run."
            ))),
            None => Ok(()),
        }
    }

    fn progress(&mut self, progress: &Progress<'_>) {
        self.observer.progress(progress);
    }

    fn notice(&mut self, text: &str) {
        self.observer.notice(text);
    }
}
