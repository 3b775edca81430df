//! Tests whether one engine setting is stronger than another. The exit code is the verdict.

use std::error::Error;
use std::process::ExitCode;

use kingrace_arena::stats::{Sprt, SprtModel, Verdict};
use kingrace_arena::{Format, PlayerSpec, Rules, Run, Session};
use kingrace_engine::Variant;
use kingrace_openings::Openings;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let variant = Variant::RacingKings;
    let players = PlayerSpec::parse_all(&["engine:nodes=400", "engine:nodes=100"], variant, None)?;
    let openings = Openings::generated(variant, 6)?;
    let mut run = Run::new(Format::Match, players, Rules::new(variant), openings, 10_000);
    run.sprt = Some(Sprt::new(0.0, 20.0, 0.05, 0.05, SprtModel::default())?);
    let outcome = run.play(&Session::new("sprt.csv"), &mut ())?;
    let passed = outcome.verdict() == Some(Verdict::Pass);
    println!("{} after {} games", if passed { "passed" } else { "not passed" }, outcome.games);
    Ok(if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
