//! A very large run of quick games, and the report on it.

use crate::kingrace::{Cost, Kingrace};
use crate::rounds::{alternate, print_figure, print_ratio};
use crate::{Fallible, Sizes};

pub(crate) fn measure(sizes: &Sizes) -> Fallible {
    let games = sizes.quick_games;
    println!("\n{games} games of random against racer, on two threads");
    let kingrace = Kingrace::new()?;
    let play = |games: u64| {
        let pairs = games / 2;
        kingrace.run(&format!("match random racer --pairs {pairs} --threads 2 --out {games}.csv"))
    };
    print_costs("match", &[play(games)?]);

    let tenth = games / 10;
    play(tenth)?;
    let report = |games: &mut u64| kingrace.run(&format!("report {games}.csv"));
    let costs = alternate(sizes.slow_rounds, &mut [games, tenth], report)?;
    print_costs("report", &costs[0]);
    let a_game = |costs: &[Cost], games: u64| -> Vec<f64> {
        costs.iter().map(|cost| cost.seconds / games as f64).collect()
    };
    let name = "report, time a game, over that on a tenth of the games";
    print_ratio(name, &a_game(&costs[0], games), &a_game(&costs[1], tenth));
    Ok(())
}

fn print_costs(command: &str, costs: &[Cost]) {
    print_figure(&format!("{command}, time"), costs.iter().map(|cost| cost.seconds), " s");
    let peaks = costs.iter().map(|cost| cost.peak_megabytes);
    print_figure(&format!("{command}, peak memory"), peaks, " MB");
}
