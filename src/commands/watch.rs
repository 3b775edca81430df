//! `kingrace watch`

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use kingrace_play::{Answer, Games, Handler, Headline, ListedGame, Offer, Runs, Server};
use kingrace_reports::watch_page;
use kingrace_studies::watch::{IndexedGame, RunFigures, Watch};

use super::play::{announce, failure, recorded_game};
use crate::args::FaultsArg;
use crate::exit::{Exit, Failure};

/// A page shows what could be read in this time, and then asks for more.
const READING_FOR_A_PAGE: Duration = Duration::from_millis(300);
/// The replay asks only once, so it waits for all the games.
const READING_FOR_A_REPLAY: Duration = Duration::from_secs(20);

/// Follow a run, a tuning, a study or a folder of them in a browser, while they play
///
/// It only reads, so it can be started and stopped at any time. Give it the run's --max-faults, which no
/// file records.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  kingrace watch runs
  kingrace watch games.csv
  kingrace watch tuned.toml --port 0 --no-open")]
pub(crate) struct Args {
    /// A games file, a tuning's --out, or a folder: of runs, of shards, or a study's --out-dir
    path: PathBuf,
    /// The port; 0 is any free one
    #[arg(long, value_name = "N", default_value_t = 5465)]
    port: u16,
    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    faults: FaultsArg,
}

pub(crate) fn run(args: &Args) -> Result<Exit, Failure> {
    let watch = Watch::new(&args.path, args.faults.max_faults)?;
    let server = Server::bind("127.0.0.1", args.port).map_err(failure)?;
    announce(&server, "", args.no_open)?;
    server.serve_runs(Watched(Mutex::new(watch))).map_err(failure)?;
    Ok(Exit::Done)
}

struct Watched(Mutex<Watch>);

impl Watched {
    fn watch(&self) -> MutexGuard<'_, Watch> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Runs for Watched {
    fn report(&self, id: Option<&str>) -> Option<String> {
        let mut watch = self.watch();
        watch.read(id, READING_FOR_A_PAGE);
        let started = Instant::now();
        Some(watch_page(&watch.item(id)?, id.is_some(), started))
    }

    fn answer(&self, id: &str, request: &[u8]) -> Option<Answer> {
        let mut watch = self.watch();
        let (name, figures) = watch.games(id, READING_FOR_A_REPLAY)?;
        let handler = Handler::new(Offer::new(figures.run.manifest().variant(), None), None);
        Some(handler.answer_about(Some(&RunGames { name, figures }), request))
    }
}

/// A run's games, as the replay lists them.
struct RunGames<'a> {
    name: String,
    figures: &'a RunFigures,
}

impl Games for RunGames<'_> {
    fn name(&self) -> &str {
        &self.name
    }

    fn count(&self) -> usize {
        self.figures.index.games.len()
    }

    fn headline(&self, index: usize) -> Headline<'_> {
        let IndexedGame { number, players, result, ending, plies, .. } =
            self.figures.index.games[index];
        let manifest = self.figures.run.manifest();
        let [white, black] = players.map(|player| manifest.label(player.into()));
        Headline {
            number,
            variant: manifest.variant(),
            white,
            black,
            result: result.text(),
            termination: ending.map_or("", |ending| ending.termination()),
            plies: Some(plies as usize),
        }
    }

    fn game(&self, index: usize) -> Result<ListedGame, String> {
        let record = self.figures.game(index).map_err(|error| error.to_string())?;
        Ok(recorded_game(record, index as u64 + 1))
    }
}
