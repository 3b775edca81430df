//! An outside engine that is asked for static evaluations, and plays no game.

use super::PlayerSpec;
use crate::uci::UciPlayer;
use crate::{Rules, StartError, Stop};

/// Keeps one process, which becomes each setting of the engine that it is asked about.
#[derive(Default)]
pub struct StaticEvaluator(Option<UciPlayer>);

impl StaticEvaluator {
    /// What `engine` answers to `command` in each position, in its own unit and from its own side.
    ///
    /// # Errors
    /// The player is no outside engine, will not start, or prints no number.
    pub fn evaluate(
        &mut self,
        engine: &PlayerSpec,
        command: &str,
        fens: &[&str],
        rules: &Rules,
        stop: &Stop,
    ) -> Result<Vec<f64>, StartError> {
        let not_outside = || StartError::new(engine.label(), "it is no outside engine");
        let program = engine.program().ok_or_else(not_outside)?;
        self.0.take_if(|running| !running.adopt(engine.label(), program, engine.limits()));
        let running = match &mut self.0 {
            Some(running) => running,
            none => none.insert(engine.launch(program, rules, stop)?),
        };
        running.evaluations(command, fens, stop)
    }
}
