//! How often the winner had been behind.
//!
//! A centipawn means something else for each player, game and colour. So the score below which a
//! side is behind is read off the games themselves, with no curve assumed: it is where the isotonic
//! regression of results on scores passes [`BEHIND`].

use kingrace_arena::games::GameRecord;
use kingrace_arena::stats::{Estimate, wilson};
use kingrace_engine::{Engine, Limits, Score, Stream, Untimed};
use kingrace_rules::{Color, Game};

use super::forced_win::engine_for;

/// A side is behind where its expected score is below this.
pub const BEHIND: f64 = 0.25;
/// The nodes at which the engine scores the positions of a game that came without scores.
pub const JUDGE_NODES: u64 = 100;
const RESAMPLES: usize = 199;
/// The place of the 2.5% quantile among them.
const TAIL: usize = 4;

/// The decisive games whose winner had been behind.
#[derive(Debug)]
pub struct Comebacks {
    pub share: Option<Estimate>,
    /// The decisive games.
    pub games: u64,
    /// The finished games that came without scores, so that the engine had to score them.
    pub judged_games: u64,
}

/// One side's scores of its own moves in a game, and the half points that it took.
struct Side {
    scores: Vec<i32>,
    half_points: u32,
}

#[derive(Default)]
pub(super) struct ComebackCount {
    games: Vec<[Side; 2]>,
    judge: Option<Engine>,
    judged_games: u64,
}

impl ComebackCount {
    /// Adds a finished game, in which White took `half_points`.
    pub(super) fn add(&mut self, record: &GameRecord, half_points: u32) {
        let mut sides =
            [half_points, 2 - half_points].map(|it| Side { scores: Vec::new(), half_points: it });
        let has_scores = record.notes.iter().any(|note| note.score.is_some());
        self.judged_games += u64::from(!has_scores);
        let _ = record.replay(|game, ply, _| {
            let score = if has_scores { record.notes[ply].score } else { self.judge(game) };
            sides[game.side_to_move() as usize].scores.extend(score.map(|score| match score {
                Score::Centipawns(centipawns) => centipawns,
                Score::WinIn(_) => i32::MAX,
                Score::LossIn(_) => i32::MIN,
            }));
        });
        self.games.push(sides);
    }

    fn judge(&mut self, game: &Game) -> Option<Score> {
        let limits = Limits { nodes: Some(JUDGE_NODES), ..Limits::default() };
        if self.judge.is_none() {
            self.judge = engine_for(game.variant(), &limits);
        }
        Some(self.judge.as_mut()?.search(game, &limits, &mut Untimed)?.score)
    }

    pub(super) fn finish(self, seed: u64) -> Comebacks {
        let games = self.games.iter().filter(|[white, _]| white.half_points != 1).count() as u64;
        Comebacks { share: share(&self.games, seed), games, judged_games: self.judged_games }
    }
}

/// The bootstrap over games also takes in the error of the scale. It is too narrow where comebacks
/// are few, so the interval is at least Wilson's.
fn share(games: &[[Side; 2]], seed: u64) -> Option<Estimate> {
    let sides = Color::ALL.map(|color| Ranked::of(games.iter().map(|it| &it[color as usize])));
    let share_among = |weights: &[u32]| {
        let [white, black] = sides.each_ref().map(|side| side.comebacks_and_wins(weights));
        wilson(white[0] + black[0], white[1] + black[1])
    };
    let Estimate { value, low, high } = share_among(&vec![1; games.len()])?;
    let mut stream = Stream::new(seed, "comebacks", 0);
    let resample = |_| {
        let mut weights = vec![0; games.len()];
        games.iter().for_each(|_| weights[stream.below(games.len() as u64) as usize] += 1);
        share_among(&weights).map_or(value, |share| share.value)
    };
    let mut shares = Vec::from_iter((0..RESAMPLES).map(resample));
    shares.sort_by(f64::total_cmp);
    Some(Estimate {
        value,
        low: low.min(shares[TAIL]),
        high: high.max(shares[RESAMPLES - 1 - TAIL]),
    })
}

/// One colour's games, with each score replaced by its rank among the distinct ones.
struct Ranked {
    ranks: usize,
    /// The ranks of each game, rising, and its half points.
    games: Vec<(Vec<usize>, u32)>,
}

impl Ranked {
    fn of<'a>(games: impl Iterator<Item = &'a Side> + Clone) -> Self {
        let mut distinct = Vec::from_iter(games.clone().flat_map(|side| &side.scores));
        distinct.sort_unstable();
        distinct.dedup();
        let ranked = |side: &Side| {
            let rank = |score| distinct.partition_point(|&it| it < score);
            let mut ranks = Vec::from_iter(side.scores.iter().map(rank));
            ranks.sort_unstable();
            (ranks, side.half_points)
        };
        Self { games: games.map(ranked).collect(), ranks: distinct.len() }
    }

    /// With each game counted as often as its weight says.
    fn comebacks_and_wins(&self, weights: &[u32]) -> [u64; 2] {
        let games = || self.games.iter().zip(weights).filter(|(_, weight)| **weight > 0);
        let mut surpluses = vec![0.0; self.ranks];
        for ((ranks, half_points), &weight) in games() {
            let surplus = f64::from(weight) * (f64::from(*half_points) / 2.0 - BEHIND);
            ranks.iter().for_each(|&rank| surpluses[rank] += surplus);
        }
        // The isotonic fit passes a level where the running sum of the surpluses over it is least.
        let (mut sum, mut least, mut ranks_behind) = (0.0, 0.0, 0);
        for (rank, surplus) in surpluses.into_iter().enumerate() {
            sum += surplus;
            if sum < least {
                (least, ranks_behind) = (sum, rank + 1);
            }
        }
        let wins = games().filter(|((_, half_points), _)| *half_points == 2);
        wins.fold([0, 0], |[comebacks, wins], ((ranks, _), &weight)| {
            let was_behind = ranks.first().is_some_and(|&lowest| lowest < ranks_behind);
            [comebacks + u64::from(weight) * u64::from(was_behind), wins + u64::from(weight)]
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// White's expected score is a martingale that takes six steps from 55%. The scores are its
    /// cube, on a scale and with a zero that differ by colour. Also says if it was a comeback.
    fn game(stream: &mut Stream) -> ([Side; 2], bool) {
        let mut path = vec![0.55_f64];
        for step in 0..6 {
            path.push(path[step] + (2.0 * stream.unit() - 1.0) * path[step].min(1.0 - path[step]));
        }
        let white_wins = stream.unit() < path[6];
        let side = |is_white: bool, scale: f64, zero: f64| {
            let expected = path.iter().map(|&it| if is_white { it } else { 1.0 - it });
            let scores = expected.clone().map(|it| (40.0 * it).floor() - zero);
            let scores = scores.map(|it| (scale * it.powi(3)) as i32).collect();
            let won = is_white == white_wins;
            let came_back = won && expected.fold(1.0, f64::min) < BEHIND;
            (Side { scores, half_points: 2 * u32::from(won) }, came_back)
        };
        let (white, black) = (side(true, 1.0, 20.0), side(false, 7.0, 5.0));
        ([white.0, black.0], white.1 || black.1)
    }

    #[test]
    fn the_interval_covers_whatever_the_scale_of_the_scores() {
        let mut stream = Stream::new(1, "true comebacks", 0);
        let truth = (0..100_000).filter(|_| game(&mut stream).1).count() as f64 / 1e5;
        let covers = |&trial: &u64| {
            let mut stream = Stream::new(1, "comebacks of a study", trial);
            let games = Vec::from_iter((0..200).map(|_| game(&mut stream).0));
            share(&games, trial).unwrap().contains(truth)
        };
        let covered = (0..100).filter(covers).count();
        println!("{covered} of 100 intervals cover {truth}");
        assert!(covered >= 93);
    }
}
