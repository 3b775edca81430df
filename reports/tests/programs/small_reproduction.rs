//! Plays a reproduction of a few games into the folder that it is given, and prints its page.

use kingrace_arena::Session;
use kingrace_reports::Report;
use kingrace_studies::reproduce::{Plan, Size};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = std::env::args_os().nth(1).ok_or("name a folder for the games")?;
    let plan = Plan {
        ladder_pairs: [4, 4, 4, 0, 0],
        start: [4, 0, 4, 0, 0].map(Size::Games),
        colour: [4, 4, 4, 0, 0].map(Size::Games),
        openings: Size::Games(3),
        tournament_pairs: 0,
        ..Plan::quick()
    };
    print!("{}", plan.play(1, &Session::new(folder), &mut ())?.html());
    Ok(())
}
