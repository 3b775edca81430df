//! `kingrace play`

use std::path::{Path, PathBuf};

use clap::CommandFactory;
use kingrace_arena::games::GameRecord;
use kingrace_arena::recorded::{ReadError, Recorded};
use kingrace_play::{GamesFile, Handler, ListedGame, Offer, ServeError, Server};
use kingrace_rules::Variant;

use crate::exit::{Exit, Failure};
use crate::project::read_ladder;
use crate::{Cli, output};

/// Play the five levels in a browser, or replay the games of a run
#[derive(clap::Args)]
#[command(after_help = "Examples:
  kingrace play
  kingrace play --variant atomic
  kingrace play --ladder ladder.toml
  kingrace play --games games.csv
  kingrace play --games games.csv --at '#game=31&ply=13'")]
pub(crate) struct Args {
    /// The port; 0 is any free one. The browser keeps a separate record for each port
    #[arg(long, value_name = "N", default_value_t = 5464)]
    port: u16,
    /// The address to listen on; 0.0.0.0 lets a phone on your network in
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    host: String,
    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,
    /// List the games of this CSV or PGN file, and step through any of them
    #[arg(long, value_name = "FILE")]
    games: Option<PathBuf>,
    /// Open the replay at this address, such as '#game=31&ply=13'
    #[arg(long, value_name = "ADDRESS", requires = "games", value_parser = address)]
    at: Option<String>,
    /// The game to offer, instead of Racing Kings and Drawless; also that of a games file that names none
    #[arg(long, value_name = "NAME")]
    variant: Option<Variant>,
    /// Play the five levels of this file, which `kingrace ladder` writes, in its game
    #[arg(long, value_name = "FILE")]
    ladder: Option<PathBuf>,
    /// Print the game and its levels as play/build-site needs them, and serve nothing
    #[arg(long, conflicts_with = "games")]
    print_offer: bool,
}

pub(crate) fn run(args: Args) -> Result<Exit, Failure> {
    let offer = match &args.ladder {
        Some(path) => {
            let (variant, levels) = read_ladder(path, args.variant, &Cli::command())?;
            Offer::new(variant, Some(levels))
        }
        None => Offer::new(args.variant.unwrap_or_default(), None),
    };
    if args.print_offer {
        output::print_json(&offer)?;
        return Ok(Exit::Done);
    }
    let games = args.games.as_ref().map(|path| read_games(path, args.variant)).transpose()?;
    let page = if games.is_some() { "replay.html" } else { "" };
    let server = Server::bind(&args.host, args.port).map_err(failure)?;
    let page = page.to_owned() + args.at.as_deref().unwrap_or_default();
    announce(&server, &page, args.no_open)?;
    server.serve(Handler::new(offer, games)).map_err(failure)?;
    Ok(Exit::Done)
}

/// Prints the address of `page`, and opens it in a browser.
pub(super) fn announce(server: &Server, page: &str, no_open: bool) -> Result<(), Failure> {
    let url = server.url() + page;
    output::print(&url)?;
    if !server.is_private() {
        output::note("warning: anyone who can reach this machine can use the page");
    }
    output::note("Serving until Ctrl-C.");
    if !no_open && open::that_detached(&url).is_err() {
        output::note("No browser would open; visit the address above.");
    }
    Ok(())
}

/// With its `#`, whether or not that was typed.
fn address(text: &str) -> Result<String, &'static str> {
    let fields = text.strip_prefix('#').unwrap_or(text);
    let is_field = |field: &str| {
        field.split_once('=').is_some_and(|(key, number)| {
            ["game", "row", "ply"].contains(&key) && number.parse::<u64>().is_ok()
        })
    };
    let address = fields.split('&').all(is_field).then(|| format!("#{fields}"));
    address.ok_or("give a game and a ply in quotes, such as '#game=31&ply=13'")
}

pub(super) fn failure(error: ServeError) -> Failure {
    match error {
        ServeError::Stopped(_) => Failure::broken(error),
        _ => Failure::bad_input(error),
    }
}

fn read_games(path: &Path, variant: Option<Variant>) -> Result<GamesFile, Failure> {
    let mut recorded = Recorded::find(&[path.to_owned()], variant, &mut output::warn)?;
    (recorded.with_notes, recorded.any_variant) = (true, true);
    let mut games = Vec::new();
    recorded.read(&mut output::warn, |record, _| {
        games.push(recorded_game(record, games.len() as u64 + 1));
        Ok::<_, ReadError>(())
    })?;
    if games.is_empty() {
        return Err(ReadError::NoGames { path: path.to_owned() }.into());
    }
    let name = path.file_name().unwrap_or_default().display().to_string();
    Ok(GamesFile::new(name, games))
}

pub(super) fn recorded_game(row: GameRecord, place: u64) -> ListedGame {
    let variant = row.variant.unwrap_or_default();
    let mut game = ListedGame::new(row.game.unwrap_or(place), variant);
    (game.white, game.black) = (row.white, row.black);
    game.result = row.result.text();
    game.termination = row.ending.map_or("", |ending| ending.termination());
    game.scores = row.notes.iter().map(|note| note.score).collect();
    (game.start_fen, game.moves) = (row.start_fen, row.moves);
    game
}
