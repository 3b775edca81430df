//! The command that gives a firmer answer than a study did.

use kingrace_arena::{DEFAULT_SEED, MAX_ROUNDS};
use kingrace_rules::Variant;
use kingrace_studies::balance::{Balance, Plan};

use crate::shell::kingrace;

/// The least and the most that `--precision` takes.
const PRECISION: [f64; 2] = [0.01, 25.0];

/// A quick study in full, or any other with intervals half as wide. The `flags` end the command.
pub(super) fn command(plan: &Plan, balance: &Balance, flags: &[String]) -> String {
    let mut words = vec!["balance".to_owned()];
    words.extend(plan.players.clone());
    let is_usual = plan.players.is_empty() && plan.games.is_none() && plan.precision.is_none();
    // Without it, the slowest players would play as many games as the others.
    words
        .extend((plan.quick && plan.players.is_empty() && !is_usual).then(|| "--quick".to_owned()));
    let mut add = |flag: &str, value: String| words.extend([flag.to_owned(), value]);
    if plan.variants != [Variant::default()] {
        plan.variants.iter().for_each(|variant| add("--variant", variant.to_string()));
    }
    plan.starts.iter().for_each(|fen| add("--start", fen.clone()));

    let measured = balance.rules[0].strongest().summary.white().map(|score| score.half_width());
    // Of the usual players, --precision leaves out the slow ones, and --games does not.
    let half_width = plan.precision.or(measured.filter(|_| is_usual));
    match half_width {
        _ if is_usual && plan.quick => {}
        Some(half_width) => {
            let points = (5000.0 * half_width).floor() / 100.0;
            add("--precision", points.clamp(PRECISION[0], PRECISION[1]).to_string());
        }
        None => {
            let most = balance.runs().map(|run| run.summary.games).max().unwrap_or(1);
            add("--games", (4 * most).min(MAX_ROUNDS).to_string());
        }
    }
    plan.fit_games.inspect(|games| add("--fit-games", games.to_string()));
    plan.max_plies.inspect(|plies| add("--max-plies", plies.to_string()));
    if plan.seed != DEFAULT_SEED {
        add("--seed", plan.seed.to_string());
    }
    kingrace(words.into_iter().chain(flags.iter().cloned()))
}
