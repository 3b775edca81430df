//! Why one player did worse: how both thought, which openings it lost, and where it misjudged.

mod address;
mod cause;
mod divergence;
mod json;
mod misjudged;
mod thinking;

#[cfg(test)]
mod tests;

use std::collections::HashMap;

use kingrace_arena::count::RunFacts;
use kingrace_arena::games::GameRecord;
use kingrace_arena::recorded::Place;
use kingrace_arena::stats::{Estimate, Points, Sample, Unit};
use kingrace_rules::{Color, Variant};

pub use address::Address;
pub use cause::Cause;
pub use divergence::{Difference, Divergence};
pub use misjudged::{CALLED_WON, Misjudged, Moment};
pub use thinking::{Comparison, Measure, Thinking};

use address::Addresses;
use thinking::{Habits, Means};

/// How many of the first player's worst openings are listed.
const OPENINGS_LISTED: usize = 1000;

/// All is from the side of the first player.
#[derive(Debug)]
pub struct Explanation {
    /// The second is "the others" where the first met several.
    pub players: [String; 2],
    pub score: Option<Estimate>,
    pub thinking: Thinking,
    /// What stands out, and for which player.
    pub cause: Option<(Cause, usize)>,
    /// The worst first.
    pub openings: Vec<OpeningScore>,
    /// How many openings there are, and in how many the first player lost with both colours.
    pub opening_count: u64,
    pub lost_both_ways: u64,
    pub misjudged: [Misjudged; 2],
    /// None where games can differ by chance.
    pub divergence: Option<Divergence>,
    /// The game, if the records name it.
    pub variant: Option<Variant>,
    /// The flags without which the replay could not read the files, such as `--variant`.
    pub replay_flags: Vec<String>,
}

#[derive(Debug, Default)]
pub struct OpeningScore {
    pub number: Option<u64>,
    pub fen: Option<String>,
    /// The number of its first game.
    pub first_game: u64,
    /// The first game that the first player lost from it.
    pub first_loss: Option<Box<Address>>,
    /// The finished games with White, and with Black.
    pub points: [Points; 2],
}

impl OpeningScore {
    pub fn total(&self) -> Points {
        self.points[0] + self.points[1]
    }

    pub fn is_lost_both_ways(&self) -> bool {
        self.points.iter().all(|points| points.games > 0 && points.half_points == 0)
    }

    pub fn score(&self) -> f64 {
        f64::from(self.total().half_points) / f64::from(2 * self.total().games.max(1))
    }
}

/// One sample: an opening, or from one start a pair.
struct OpeningSample {
    score: OpeningScore,
    means: [Means; 2],
}

/// Takes games one at a time, and keeps a few numbers for each opening.
#[derive(Default)]
pub struct Explainer {
    players: [Option<String>; 2],
    games: u64,
    variant: Option<Variant>,
    addresses: Addresses,
    samples: HashMap<(Option<String>, Option<u64>), OpeningSample>,
    habits: [Habits; 2],
    divergence: Divergence,
    misjudged: [Misjudged; 2],
}

impl Explainer {
    /// A game has a `place` if it was read from a file.
    pub fn add(&mut self, row: &GameRecord, facts: &RunFacts, place: Option<Place<'_>>) {
        self.games += 1;
        self.variant = self.variant.or(row.variant);
        let address = place.map(|place| self.addresses.next(row, place));
        let [first, second] = &mut self.players;
        let first =
            first.get_or_insert_with(|| facts.players.first().unwrap_or(&row.white).clone());
        let (color, opponent) = match (*first == row.white, *first == row.black) {
            (true, false) => (Color::White, &row.black),
            (false, true) => (Color::Black, &row.white),
            _ => return,
        };
        if second.get_or_insert_with(|| opponent.clone()) != opponent {
            *second = Some("the others".to_owned());
        }
        self.divergence.add(row, facts);
        let number = address.as_ref().map_or(row.game.unwrap_or(self.games), |it| it.game);
        let is_own_sample = facts.one_start || row.start_fen.is_none();
        let key = (
            row.start_fen.clone(),
            is_own_sample.then(|| row.pair.or(row.game).unwrap_or(self.games)),
        );
        let sample = self.samples.entry(key).or_insert_with(|| {
            let score =
                OpeningScore { number: row.opening, first_game: number, ..Default::default() };
            OpeningSample { score, means: Default::default() }
        });
        let points = &mut sample.score.points[color as usize];
        *points = *points + row.result.half_points(color).map(Points::of_game).unwrap_or_default();
        if row.result.winner() == Some(!color) && sample.score.first_loss.is_none() {
            sample.score.first_loss = address.clone().map(Box::new);
        }
        for (player, color) in [color, !color].into_iter().enumerate() {
            self.habits[player].add(row, color, &mut sample.means[player]);
            self.misjudged[player].add(row, number, address.as_ref(), color);
        }
    }

    pub fn finish(self) -> Explanation {
        let mut samples: Vec<_> = self.samples.into_iter().collect();
        // A fixed order of summing.
        samples.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        let thinking = Thinking::of(samples.iter().map(|(_, it)| &it.means), self.habits);
        let (mut openings, mut sample) = (Vec::new(), Sample::new(Unit::Game));
        samples.retain(|(_, it)| it.score.total().games > 0);
        for ((fen, _), OpeningSample { score, .. }) in samples {
            sample.add(score.total());
            openings.push(OpeningScore { fen, ..score });
        }
        openings.sort_by(|a, b| {
            let lost_first = b.is_lost_both_ways().cmp(&a.is_lost_both_ways());
            lost_first.then(a.score().total_cmp(&b.score())).then(a.first_game.cmp(&b.first_game))
        });
        let lost_both_ways = openings.iter().filter(|it| it.is_lost_both_ways()).count() as u64;
        openings.truncate(OPENINGS_LISTED);
        Explanation {
            players: self.players.map(Option::unwrap_or_default),
            score: sample.score(),
            cause: cause::standing_out(&thinking, sample.score()),
            thinking,
            openings,
            opening_count: sample.len(),
            lost_both_ways,
            misjudged: self.misjudged,
            divergence: Some(self.divergence).filter(|it| it.pairs > 0),
            variant: self.variant,
            replay_flags: Vec::new(),
        }
    }
}

/// The plies, from 0, at which `color` moved in a game with notes.
fn plies_of(row: &GameRecord, color: Color) -> impl Iterator<Item = usize> + Clone + use<> {
    let side = row.start_fen.as_deref().and_then(|fen| fen.split_ascii_whitespace().nth(1));
    let begins = (side == Some("b")) == (color == Color::Black);
    (usize::from(!begins)..row.notes.len()).step_by(2)
}
