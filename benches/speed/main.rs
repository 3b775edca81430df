//! The speed and memory of kingrace, beside its peers in the same run.
//!
//! `cargo bench` takes about three minutes, and needs an idle machine with two cores.
//! `cargo bench -- perft search` runs the parts that are named.
//! `cargo test --bench speed` runs tiny sizes, which show only that the benchmark works.

mod engine;
mod kingrace;
mod million;
mod perft;
mod rounds;
mod search;
mod threads;

use std::error::Error;
use std::process::ExitCode;

type Fallible<T = ()> = Result<T, Box<dyn Error>>;
type Part = fn(&Sizes) -> Fallible;

/// Memory comes first: on Linux a child's peak is never less than its parent's was.
const PARTS: [(&str, Part); 4] = [
    ("million", million::measure),
    ("perft", perft::measure),
    ("search", search::measure),
    ("threads", threads::measure),
];

/// How much work each part does.
struct Sizes {
    /// The rounds of a quick measurement, and of one that takes ten seconds or so.
    rounds: usize,
    slow_rounds: usize,
    perft_depth: u32,
    milliseconds_a_position: u32,
    engine_games: u64,
    quick_games: u64,
}

const FULL: Sizes = Sizes {
    rounds: 5,
    slow_rounds: 3,
    perft_depth: 6,
    milliseconds_a_position: 50,
    engine_games: 400,
    quick_games: 1_000_000,
};

const TINY: Sizes = Sizes {
    rounds: 2,
    slow_rounds: 2,
    perft_depth: 4,
    milliseconds_a_position: 5,
    engine_games: 4,
    quick_games: 1000,
};

fn main() -> ExitCode {
    run().map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run() -> Fallible {
    let (flags, wanted): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|argument| argument.starts_with('-'));
    let names = PARTS.map(|(name, _)| name);
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        return Err(format!("there is no part {unknown:?}; name some of {names:?}").into());
    }
    // Cargo passes this flag under `cargo bench`, and not under `cargo test`.
    let is_full = flags.iter().any(|flag| flag == "--bench");
    if !is_full {
        println!("These sizes are tiny, so the figures mean nothing. `cargo bench` measures.");
    }
    println!("A figure is the median of its rounds, with the least and the greatest in brackets.");
    for (name, measure) in PARTS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            measure(if is_full { &FULL } else { &TINY })?;
        }
    }
    Ok(())
}
