//! Any variant against five levels, in a browser.
//!
//! The page, under `page/`, only asks and draws. One [`Handler`] answers it, either behind the HTTP
//! server or, in the static site, as WebAssembly.
//!
//! This crate serves the `kingrace` command. Its Rust items may change in any release.

mod equipment;
mod error;
mod handler;
mod line;
mod offer;
mod refusal;
mod replay;
#[cfg(not(target_family = "wasm"))]
mod server;
mod setup;
mod view;
#[cfg(target_family = "wasm")]
mod wasm;

pub use handler::{Answer, Handler};
pub use offer::Offer;
pub use replay::{Games, GamesFile, Headline, ListedGame};
#[cfg(not(target_family = "wasm"))]
pub use server::{Runs, ServeError, Server};

/// The longest game. One that gets this far undecided is cut off.
const MAX_PLIES: usize = 2_000;
