//! Chooses the batches that say most about where the summit is.
//!
//! Draws from the posterior each have a summit of their own, which is a rival of the best guess. A
//! batch is worth as much as it is expected to narrow the doubt about those rivals' leads.

use kingrace_engine::Stream;
use nalgebra::DVector;

use super::model::{Point, Posterior, Space, outlook};

const RIVALS: usize = 32;
const CANDIDATES: usize = 160;

struct Candidate {
    sides: [Point; 2],
    contrast: DVector<f64>,
    /// The covariance of the coefficients with its result.
    bearing: DVector<f64>,
    /// That of each rival's lead.
    on_rivals: Vec<f64>,
    /// The variance of its result from the games' luck.
    noise: f64,
}

impl Candidate {
    fn variance(&self) -> f64 {
        self.contrast.dot(&self.bearing) + self.noise
    }
}

/// The next `count` batches of so many `games`. Each is chosen as if those before it had been played.
pub(super) fn plan(
    space: &Space,
    posterior: &Posterior,
    count: usize,
    games: u64,
    stream: &mut Stream,
) -> Vec<[Point; 2]> {
    let guess = space.guess(posterior);
    let rivals = Vec::from_iter(
        (0..RIVALS)
            .map(|_| space.summit(&posterior.draw(stream), posterior.caution, guess.clone())),
    );
    let centre = space.features(&guess);
    let leads = Vec::from_iter(rivals.iter().map(|rival| space.features(rival) - &centre));
    let mut doubts =
        Vec::from_iter(leads.iter().map(|lead| lead.dot(&(&posterior.covariance * lead))));
    let candidate = |sides: [Point; 2]| {
        let [one, other] = sides.each_ref().map(|point| space.features(point));
        let strengths = [&one, &other].map(|it| it.dot(&posterior.mean));
        let (expected, weight) = outlook(strengths, centre.dot(&posterior.mean));
        let information = games as f64 * weight * expected * (1.0 - expected);
        let contrast = one - other;
        let bearing = &posterior.covariance * &contrast;
        let on_rivals = leads.iter().map(|lead| lead.dot(&bearing)).collect();
        Candidate {
            sides,
            contrast,
            bearing,
            on_rivals,
            noise: posterior.dispersion / information.max(1e-9),
        }
    };
    let all = (0..CANDIDATES).map(|_| candidate(any_sides(space, &guess, &rivals, stream)));
    let mut candidates = Vec::from_iter(all);
    let mut choose = || {
        let scales =
            Vec::from_iter(doubts.iter().map(|doubt| (doubt.max(0.0) + 1e-6).sqrt().recip()));
        let worth = |it: &Candidate| {
            it.on_rivals.iter().zip(&scales).map(|(on, scale)| on * on * scale).sum::<f64>()
                / it.variance()
        };
        let best = candidates.iter().map(|it| (worth(it), it)).max_by(|a, b| a.0.total_cmp(&b.0));
        let (_, best) = best.expect("there are candidates");
        let (sides, variance) = (best.sides.clone(), best.variance());
        let (bearing, on_rivals) = (best.bearing.clone(), best.on_rivals.clone());
        doubts.iter_mut().zip(&on_rivals).for_each(|(doubt, on)| *doubt -= on * on / variance);
        for other in &mut candidates {
            let share = other.contrast.dot(&bearing) / variance;
            other.bearing.axpy(-share, &bearing, 1.0);
            other.on_rivals.iter_mut().zip(&on_rivals).for_each(|(own, on)| *own -= share * on);
        }
        sides
    };
    (0..count).map(|_| choose()).collect()
}

/// Two points on either side of the guess, or one and the guess itself, at any distance.
fn any_sides(space: &Space, guess: &Point, rivals: &[Point], stream: &mut Stream) -> [Point; 2] {
    let rival = &rivals[stream.below(rivals.len() as u64) as usize];
    let (follows_rival, reach) = (stream.below(2) == 0, libm::exp2(3.0 * stream.unit() - 2.0));
    let offset = |axis| match follows_rival {
        true => 2.0 * reach * (space.place(rival, axis) - space.place(guess, axis)),
        false => reach * (0.5 + stream.unit()) * if stream.below(2) == 0 { 1.0 } else { -1.0 },
    };
    let offsets = Vec::from_iter((0..guess.len()).map(offset));
    let shares = [1.0, [-1.0, -1.0, -0.5, 0.0][stream.below(4) as usize]];
    shares.map(|share| {
        let moved = |axis: usize| {
            space.axes[axis].nearest(space.place(guess, axis) + share * offsets[axis])
        };
        (0..guess.len()).map(moved).collect()
    })
}
