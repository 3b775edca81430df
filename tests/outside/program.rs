//! A user's program. `.ci/checks/package` builds it outside the workspace, with no optimisation.

use std::error::Error;

use kingrace_arena::{Format, PlayerSpec, Rules, Run, Session};
use kingrace_engine::{Engine, EngineSettings, Game, Limits, Untimed, Variant, Weights};
use kingrace_openings::Openings;

fn main() -> Result<(), Box<dyn Error>> {
    for variant in [Variant::RacingKings, Variant::Drawless] {
        let names = ["engine:nodes=300", "engine:nodes=300,eval=classical"];
        let players = PlayerSpec::parse_all(&names, variant, None)?;
        let openings = Openings::generated(variant, 6)?;
        let run = Run::new(Format::Match, players, Rules::new(variant), openings, 1);
        let outcome = run.play(&Session::new(format!("{variant}.csv")), &mut ())?;
        assert_eq!(outcome.games, 2);
    }

    // The deepest lines come where there are fewest moves. A spawned thread has a stack of 2 MiB.
    for variant in [Variant::Drawless, Variant::Chess] {
        let game = Game::from_fen(variant, "k7/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/8/K7 w - - 0 1")?;
        let mut engine = Engine::new(EngineSettings::new(Weights::defaults(variant)?));
        let limits = Limits { nodes: Some(30_000), ..Limits::default() };
        let search = std::thread::spawn(move || engine.search(&game, &limits, &mut Untimed));
        assert!(search.join().is_ok_and(|analysis| analysis.is_some()));
    }
    Ok(())
}
