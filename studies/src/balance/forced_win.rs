//! A search of the start for a forced win.

use std::time::Duration;

use kingrace_arena::{RunError, Stop, thread_pool};
use kingrace_engine::{Engine, EngineSettings, Limits, Network, Score, Watcher, Weights};
use kingrace_rules::{Color, Game, Variant};

use super::tree::with_move;

/// What a search of the start found.
#[derive(Debug)]
pub struct StartSearch {
    /// The search is selective, so it may miss a win of fewer plies than this.
    pub depth: u32,
    pub forced_win: Option<ForcedWin>,
}

#[derive(Debug)]
pub struct ForcedWin {
    pub winner: Color,
    /// No defence lasts longer. A shorter win may exist.
    pub plies: u32,
    /// The line in SAN, with its numbers.
    pub text: String,
    /// The game after the line, which is over unless the search lost track of its proof.
    pub end: Game,
}

struct Interruptible<'a>(&'a Stop);

impl Watcher for Interruptible<'_> {
    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }

    fn stop_requested(&self) -> bool {
        self.0.is_requested()
    }
}

/// The default engine, for searches within `limits`.
pub(super) fn engine_for(variant: Variant, limits: &Limits) -> Option<Engine> {
    let settings = EngineSettings::new(Weights::defaults(variant).ok()?);
    Some(Engine::new(settings.with_network(Network::embedded(variant)).sized_for(limits)))
}

impl StartSearch {
    pub(super) fn of(start: &Game, nodes: u64, stop: &Stop) -> Result<Option<Self>, RunError> {
        // The stack of a pool's thread has room for a search.
        let found = thread_pool(1)?.install(|| Self::search(start, nodes, stop));
        if stop.is_requested() { Err(RunError::Interrupted) } else { Ok(found) }
    }

    fn search(start: &Game, nodes: u64, stop: &Stop) -> Option<Self> {
        let limits = Limits { nodes: Some(nodes), ..Limits::default() };
        let mut engine = engine_for(start.variant(), &limits)?;
        let mut search = |game: &Game| engine.search(game, &limits, &mut Interruptible(stop));
        let mut found = search(start)?;
        let depth = found.depth;
        let Some((winner, plies)) = proof(start, found.score) else {
            return Some(Self { depth, forced_win: None });
        };
        // A search's own line comes from the hash table, and may stop short or stray from the
        // proof. So each move is searched anew, and played only if the win is still proved in time.
        let (mut text, mut end) = (String::new(), start.clone());
        while proof(&end, found.score)
            .is_some_and(|(side, left)| side == winner && end.moves().len() as u32 + left <= plies)
        {
            text = with_move(&text, &end, found.best);
            end.play(found.best).expect("the engine's move is legal");
            let Some(next) = search(&end) else { break };
            found = next;
        }
        Some(Self { depth, forced_win: Some(ForcedWin { winner, plies, text, end }) })
    }
}

/// The winner and the plies that it needs, if the score is a proof.
fn proof(game: &Game, score: Score) -> Option<(Color, u32)> {
    match score {
        Score::WinIn(plies) => Some((game.side_to_move(), plies)),
        Score::LossIn(plies) => Some((!game.side_to_move(), plies)),
        Score::Centipawns(_) => None,
    }
}
