//! The players that live in this process: the frozen bots and the engine.

use std::time::{Duration, Instant};

use kingrace_engine::{Bot, Engine, EngineSettings, Watcher};

use crate::{MoveLimits, NoMove, Player, Reply, Stop, Turn};

const GAME_GOES_ON: &str = "the referee asks for a move only while the game goes on";

pub(super) struct BotPlayer(pub(super) Bot);

impl Player for BotPlayer {
    fn choose(&mut self, turn: Turn<'_>) -> Result<Reply, NoMove> {
        Ok(Reply::new(self.0.choose(turn.game, turn.stream).expect(GAME_GOES_ON)))
    }
}

pub(super) struct EnginePlayer {
    engine: Engine,
    limits: MoveLimits,
}

impl EnginePlayer {
    pub(super) fn new(settings: EngineSettings, limits: MoveLimits) -> Self {
        Self { engine: Engine::new(settings), limits }
    }
}

impl Player for EnginePlayer {
    fn new_game(&mut self, _: &Stop) -> Result<(), NoMove> {
        self.engine.new_game();
        Ok(())
    }

    fn choose(&mut self, turn: Turn<'_>) -> Result<Reply, NoMove> {
        let limits = self.limits.for_search(turn.clocks[turn.game.side_to_move() as usize]);
        let mut watcher = Stopwatch { started: Instant::now(), stop: turn.stop };
        let found = self.engine.search(turn.game, &limits, &mut watcher).expect(GAME_GOES_ON);
        Ok(Reply {
            chosen: found.best,
            score: Some(found.score),
            depth: Some(found.depth),
            nodes: Some(found.nodes),
        })
    }
}

struct Stopwatch<'a> {
    started: Instant,
    stop: &'a Stop,
}

impl Watcher for Stopwatch<'_> {
    fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    fn stop_requested(&self) -> bool {
        self.stop.is_requested()
    }
}
