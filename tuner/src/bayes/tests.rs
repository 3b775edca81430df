//! The tuner on simulated games. `TRIALS=200 cargo test --lib -- --nocapture bayes` gives the figures.

use kingrace_arena::stats::expected_score;
use kingrace_engine::Stream;

use super::model::Space;
use super::seeker::{Seeker, State};
use crate::batches::{Batch, Learner};
use crate::params::tests::tunable;

const PAIRS_EACH: u64 = 8;

/// The two games of a pair share an opening that favours one colour, and a fifth are drawn.
fn play(lead: f64, luck: &mut Stream) -> Batch {
    let mut net_wins = 0;
    for _ in 0..PAIRS_EACH {
        let bias = 500.0 * (luck.unit() - 0.5);
        for lead in [lead + bias, lead - bias] {
            let (score, lot) = (expected_score(lead), luck.unit());
            let half_draws = 0.4 * score * (1.0 - score);
            net_wins += i64::from(lot < score - half_draws) - i64::from(lot > score + half_draws);
        }
    }
    Batch { pairs: PAIRS_EACH, finished_games: 2 * PAIRS_EACH, net_wins, forfeits: 0 }
}

fn seeker(seed: u64, state: State) -> Seeker {
    let lines =
        ["a,0,-100,100,10,1", "b,0,-100,100,10,1", "wide,0,-900,900,10,1", "idle,0,-100,100,10,1"];
    Seeker::new(Space::of(&lines.map(tunable)), seed, PAIRS_EACH, state)
}

fn advance(seeker: &mut Seeker, pairs: u64, seed: u64, elo: impl Fn(&[f64]) -> f64) {
    while seeker.state.pairs < pairs {
        let (sides, luck) = (seeker.sides(), &mut Stream::new(seed, "games", seeker.state.pairs));
        let batch = play(elo(&sides[0]) - elo(&sides[1]), luck);
        seeker.learn(sides, batch);
    }
}

/// The loss in Elo, for each of the three errors in steps of 10.
type Landscape = fn([f64; 3]) -> f64;

const LANDSCAPES: [(&str, Landscape); 5] = [
    ("the edge of a plateau", |errors| {
        let loss = |it: f64| if it < 0.0 { 100.0 * (1.0 - (-it * it / 18.0).exp()) } else { it };
        errors.map(loss).iter().sum()
    }),
    ("a bowl", |[a, b, c]| 3.0 * a * a + 1.0 * b * b + 2.0 * c * c),
    ("a ridge", |[a, b, c]| 3.0 * (a + b).powi(2) + 1.0 * (a - b).powi(2) + 0.5 * c * c),
    ("a cliff and a slope", |errors| {
        errors.map(|it| 30.0 * ((-it / 3.0).exp() + it / 3.0 - 1.0).min(20.0)).iter().sum()
    }),
    ("a peak in a plain", |errors| {
        errors.map(|it| 120.0 * (1.0 - (-it * it / 40.0).exp())).iter().sum()
    }),
];

#[test]
fn the_intervals_hold_the_best_values_and_an_idle_parameter_is_not_said_to_matter() {
    let trials: u64 = std::env::var("TRIALS").map_or(4, |it| it.parse().unwrap());
    let (mut held, mut false_alarms, mut total_loss) = (0, 0, 0.0);
    let (mut gains, mut gains_held) = (0, 0);
    for (number, (name, landscape)) in (0..).zip(LANDSCAPES) {
        let (mut own_held, mut own_loss, mut width, mut shown) = (0, 0.0, 0.0, 0);
        for seed in (0..trials).map(|trial| 50_000 + 1000 * number + trial) {
            let mut stream = Stream::new(seed, "best", 0);
            let best = [(); 3].map(|()| 120.0 * (stream.unit() - 0.5));
            let loss =
                |values: &[f64]| landscape([0, 1, 2].map(|it| (values[it] - best[it]) / 10.0));
            let mut seeker = seeker(seed, State::default());
            advance(&mut seeker, 2000, seed, |values| -loss(values));
            let (values, curves) = seeker.conclude();
            for (curve, best) in curves.iter().zip(best) {
                own_held += u64::from((curve.after_low..=curve.after_high).contains(&best));
                width += curve.after_high - curve.after_low;
                shown += u64::from(curve.matters == Some(true));
                assert_ne!(curve.matters, Some(false), "{name}, seed {seed}");
            }
            for (axis, curve) in curves.iter().enumerate().filter(|it| values[it.0] != 0.0) {
                let mut undone = values.clone();
                undone[axis] = 0.0;
                let [_, low, high] = curve.gain_over(0.0).unwrap();
                gains += 1;
                gains_held += u64::from((low..=high).contains(&(loss(&undone) - loss(&values))));
            }
            false_alarms += u64::from(curves[3].matters == Some(true));
            own_loss += loss(&values);
        }
        let (count, each) = (3 * trials, |sum: f64| sum / trials as f64);
        println!(
            "{name}: {own_held} of {count} intervals hold, {:.0} wide; {shown} shown to matter; {:.1} Elo lost",
            each(width / 3.0),
            each(own_loss)
        );
        (held, total_loss) = (held + own_held, total_loss + each(own_loss) / 5.0);
    }
    println!("the idle parameter is said to matter in {false_alarms} of {}", 5 * trials);
    println!("the interval of a gain holds in {gains_held} of {gains}");
    assert!(20 * gains_held >= 17 * gains, "{gains_held} of {gains}");
    assert!(10 * held >= 9 * 15 * trials, "{held}");
    assert!(20 * false_alarms <= 5 * trials && total_loss < 15.0, "{false_alarms}, {total_loss}");
}

#[test]
fn enough_games_show_that_a_parameter_does_not_matter() {
    let mut seeker = seeker(1, State::default());
    advance(&mut seeker, 20_000, 1, |values| {
        -LANDSCAPES[1].1([0, 1, 2].map(|it| values[it] / 10.0))
    });
    let matters = Vec::from_iter(seeker.conclude().1.iter().map(|curve| curve.matters));
    assert_eq!(matters, [true, true, true, false].map(Some));
}

#[test]
fn a_tuning_that_is_stored_and_continued_ends_as_one_that_is_not() {
    let elo = |values: &[f64]| -(values[0] - 30.0).abs();
    let mut whole = seeker(2, State::default());
    advance(&mut whole, 500, 2, elo);
    let mut stored = serde_json::to_string(&State::default()).unwrap();
    for pairs in [8, 32, 100, 430, 500] {
        let mut part = seeker(2, serde_json::from_str(&stored).unwrap());
        advance(&mut part, pairs, 2, elo);
        stored = serde_json::to_string(&part.state).unwrap();
    }
    assert_eq!(stored, serde_json::to_string(&whole.state).unwrap());
}
