//! The search for the value at which a noisy score meets a target. It knows nothing of games.
//!
//! Bisection narrows the range for as long as the games can tell which half holds the target.
//! Stochastic approximation then steps along the slope between the two ends that are left, from the
//! mean of all its own trials (Lai and Robbins).

use kingrace_arena::stats::Sample;

/// The pairs worth 0, ½, 1, 1½ and 2 points.
pub(super) type Pentanomial = [u64; 5];

/// A value gets these fortieths of the search's `pairs` in turn, until it is told from the target.
const LOOKS: [u64; 4] = [1, 2, 4, 8];
/// The most values that are tried so, the range's ends among them.
const MOST_TRIALS: u64 = 10;
const REFINEMENTS: u64 = 5;
/// The fortieths of each refinement.
const REFINEMENT: u64 = 34;

fn fortieths(count: u64, pairs: u64) -> u64 {
    (count * pairs).div_ceil(40)
}

/// The most pairs that [`find`] plays.
pub(super) fn most_pairs(pairs: u64) -> u64 {
    let looks: u64 = LOOKS.iter().map(|&look| fortieths(look, pairs)).sum();
    MOST_TRIALS * looks + REFINEMENTS * fortieths(REFINEMENT, pairs)
}

/// A value's score less the target.
#[derive(Clone, Copy)]
struct Trial {
    value: i64,
    surplus: f64,
    /// Whether the surplus is shown not to be 0.
    is_clear: bool,
}

struct Search<F> {
    ends: [i64; 2],
    target: f64,
    pairs: u64,
    play: F,
}

/// The value from `ends[0]` to `ends[1]` whose score is nearest to `target`, if the score only
/// rises or only falls. `play` gives the results of a number of new pairs at a value.
pub(super) fn find<E>(
    ends: [i64; 2],
    target: f64,
    pairs: u64,
    play: impl FnMut(i64, u64) -> Result<Pentanomial, E>,
) -> Result<i64, E> {
    let mut search = Search { ends, target, pairs, play };
    let (mut low, mut high) = (search.try_out(ends[0])?, search.try_out(ends[1])?);
    let nearer = |a: Trial, b: Trial| if a.surplus.abs() <= b.surplus.abs() { a } else { b }.value;
    if low.surplus * high.surplus >= 0.0 && low.is_clear && high.is_clear {
        return Ok(nearer(low, high));
    }
    let rises = high.surplus > low.surplus;
    let mut guess = None;
    for _ in 2..MOST_TRIALS {
        if high.value - low.value < 2 {
            return Ok(nearer(low, high));
        }
        let middle =
            search.value_at(search.place_of(low.value).midpoint(search.place_of(high.value)));
        let trial = search.try_out(middle.clamp(low.value + 1, high.value - 1))?;
        if !trial.is_clear {
            guess = Some(trial.value);
            break;
        }
        *(if (trial.surplus > 0.0) == rises { &mut high } else { &mut low }) = trial;
    }
    let slope =
        (high.surplus - low.surplus) / (search.place_of(high.value) - search.place_of(low.value));
    search.refine(guess.unwrap_or(nearer(low, high)), slope)
}

/// Whether the score at `value` lies well above `target`. It plays what [`find`] plays first, if
/// `value` is the lower end there.
pub(super) fn exceeds<E>(
    value: i64,
    target: f64,
    pairs: u64,
    play: impl FnMut(i64, u64) -> Result<Pentanomial, E>,
) -> Result<bool, E> {
    let trial = Search { ends: [value; 2], target, pairs, play }.try_out(value)?;
    // So few pairs can never show a score to be above a target near 100%.
    Ok(trial.surplus > 0.0 && (trial.is_clear || trial.surplus > (1.0 - target) / 2.0))
}

impl<E, F: FnMut(i64, u64) -> Result<Pentanomial, E>> Search<F> {
    fn try_out(&mut self, value: i64) -> Result<Trial, E> {
        let (mut counts, mut trial) = ([0; 5], Trial { value, surplus: 0.0, is_clear: false });
        for look in LOOKS {
            let more = (self.play)(value, fortieths(look, self.pairs))?;
            counts = std::array::from_fn(|cell| counts[cell] + more[cell]);
            let Some(score) = Sample::from_pairs(counts).score() else { continue };
            (trial.surplus, trial.is_clear) =
                (score.value - self.target, !score.contains(self.target));
            if trial.is_clear {
                break;
            }
        }
        Ok(trial)
    }

    /// The ends that gave the `slope` were picked for their scores, so luck can make it far too steep.
    /// It is halved whenever a step has left most of a clear surplus.
    fn refine(&mut self, mut value: i64, mut slope: f64) -> Result<i64, E> {
        let (mut places, mut surpluses, mut counts) = (0.0, 0.0, [0; 5]);
        for count in 1..=if slope == 0.0 { 0 } else { REFINEMENTS } {
            let more = (self.play)(value, fortieths(REFINEMENT, self.pairs))?;
            let surplus = Sample::from_pairs(more).mean().map_or(0.0, |score| score - self.target);
            counts = std::array::from_fn(|cell| counts[cell] + more[cell]);
            let is_clear =
                Sample::from_pairs(counts).score().is_some_and(|it| !it.contains(self.target));
            if count > 1 && is_clear && surplus * (count - 1) as f64 / surpluses > 0.5 {
                slope /= 2.0;
            }
            places += self.place_of(value);
            surpluses += surplus;
            value = self.value_at((places - surpluses / slope) / count as f64);
        }
        Ok(value)
    }

    /// A range such as 50 to 5,000 nodes is searched by its logarithm.
    fn is_logarithmic(&self) -> bool {
        self.ends[0] > 0 && self.ends[1] >= 10 * self.ends[0]
    }

    fn place_of(&self, value: i64) -> f64 {
        if self.is_logarithmic() { libm::log(value as f64) } else { value as f64 }
    }

    fn value_at(&self, place: f64) -> i64 {
        let value = if self.is_logarithmic() { libm::exp(place) } else { place };
        (libm::round(value) as i64).clamp(self.ends[0], self.ends[1])
    }
}

#[cfg(test)]
mod tests {
    use kingrace_arena::stats::expected_score;
    use kingrace_engine::Stream;

    use super::*;

    /// The true score at the value that is found. Each opening favours a colour, as real ones do.
    fn found(ends: [i64; 2], target: f64, seed: u64, elo: fn(f64) -> f64) -> f64 {
        let chances = |value: i64, edge: f64| {
            [edge, -edge].map(|edge| expected_score(elo(value as f64) + edge))
        };
        let (mut stream, mut played) = (Stream::new(seed, "calibrate", 0), 0);
        let play = |value, pairs| {
            let (mut counts, edges) = ([0; 5], [0.0, 200.0].map(|edge| chances(value, edge)));
            for _ in 0..pairs {
                let wins = edges[stream.below(2) as usize].map(|chance| stream.unit() < chance);
                counts[2 * wins.iter().filter(|&&won| won).count()] += 1;
            }
            played += pairs;
            Ok::<_, ()>(counts)
        };
        let value = find(ends, target, 1000, play).unwrap();
        assert!(played <= most_pairs(1000));
        [0.0, 200.0].iter().flat_map(|&edge| chances(value, edge)).sum::<f64>() / 4.0
    }

    #[test]
    fn the_true_score_of_the_result_is_within_three_points_of_the_target() {
        let mut errors = Vec::new();
        for (target, seed) in [0.25, 0.5, 0.75].into_iter().cycle().zip(0..30) {
            errors.push(found([0, 1500], target, seed, |noise| 500.0 - 0.8 * noise) - target);
            errors.push(
                found([50, 5000], target, seed, |nodes| 250.0 * (nodes / 300.0).ln()) - target,
            );
        }
        let worst = errors.iter().fold(0.0, |worst: f64, error| worst.max(error.abs()));
        let typical = (errors.iter().map(|error| error * error).sum::<f64>() / 60.0).sqrt();
        println!("root mean square {typical:.4}, worst of 60 {worst:.4}");
        // The refinement's 4,250 pairs alone leave a standard error of 0.005.
        assert!(typical < 0.01 && worst < 0.03);
    }

    /// A level's score against a noisier one hardly falls until its own noise comes near that.
    #[test]
    fn a_score_that_is_nearly_flat_at_the_target_is_still_met() {
        let elo = |noise: f64| {
            330.0 * (1.0 - noise.sqrt() / 2000_f64.sqrt()) + 60.0 * (1.0 - noise / 2000.0)
        };
        let errors = Vec::from_iter((0..300).map(|seed| found([10, 2000], 0.75, seed, elo) - 0.75));
        let far = errors.iter().filter(|error| error.abs() > 0.02).count();
        println!("{far} of 300 miss by over 2 points");
        assert!(far <= 6);
    }

    #[test]
    fn a_slope_that_is_four_times_too_steep_does_not_stall_the_refinement() {
        let score = |value: i64| 0.8 - value as f64 / 10_000.0;
        let play = |value, pairs: u64| {
            let won = (score(value) * pairs as f64) as u64;
            Ok::<_, ()>([pairs - won, 0, 0, 0, won])
        };
        let mut search = Search { ends: [0, 2000], target: 0.75, pairs: 1000, play };
        let value = search.refine(0, -4.0 / 10_000.0).unwrap();
        assert!((score(value) - 0.75).abs() < 0.01, "{value}");
    }

    #[test]
    fn a_target_out_of_reach_gives_the_nearer_end_and_a_coarse_key_its_nearest_step() {
        assert!((found([0, 100], 0.1, 1, |value| value) - 0.5).abs() < 1e-9);
        assert!((found([1, 8], 0.55, 1, |depth| 300.0 * (depth - 3.0)) - 0.5).abs() < 1e-9);
    }
}
