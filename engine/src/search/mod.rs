//! The engine at full strength: one search, generic over the variant and the evaluator.

mod alpha_beta;
mod deepening;
mod engine;
mod history;
mod limits;
mod ordering;
mod pruning;
mod quiescence;
mod root;
mod table;
#[cfg(test)]
mod tests;
mod tree;

use kingrace_rules::Game;

pub use engine::{Analysis, Engine, EngineSettings};
pub use limits::{ClockState, Limits, Untimed, Watcher};
pub(crate) use root::Root;
pub use root::Temperature;

/// A search of any variant.
trait Searcher: Send {
    fn new_game(&mut self);
    fn search(
        &mut self,
        game: &Game,
        root: &Root,
        limits: &Limits,
        watcher: &mut dyn Watcher,
    ) -> Option<Analysis>;
}
