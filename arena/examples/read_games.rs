//! Reads the games file that its argument names, and counts each player's points.

use std::collections::BTreeMap;
use std::error::Error;

use kingrace_arena::games::GamesReader;
use kingrace_engine::Color;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("name a games file")?;
    let mut players = BTreeMap::<String, (u32, u32)>::new();
    for row in GamesReader::open(path.as_ref())? {
        let row = row?;
        for (label, side) in [(row.white, Color::White), (row.black, Color::Black)] {
            // An unfinished game has no points.
            let Some(taken) = row.result.half_points(side) else { continue };
            let (half_points, games) = players.entry(label).or_default();
            (*half_points, *games) = (*half_points + taken, *games + 1);
        }
    }
    for (label, (half_points, games)) in players {
        println!("{label}: {} of {games}", f64::from(half_points) / 2.0);
    }
    Ok(())
}
