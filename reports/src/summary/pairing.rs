//! Two players: who is stronger, and by how much.

use kingrace_arena::stats::{Estimate, NormalApproximation, Sample, Unit, elo};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::json::{Interval, write_some};
use crate::count::PairingCount;
use crate::document::{Chart, Plot, Section};
use crate::phrase::{Worded, counted, grouped, percent, signed};

/// The result of two players, from the side of the first.
#[derive(Debug, Default)]
pub(crate) struct Pairing {
    /// Their numbers, and their labels if they have any.
    pub(super) players: [usize; 2],
    pub(super) labels: Option<[String; 2]>,
    /// Losses, draws and wins.
    pub(super) results: Option<[u64; 3]>,
    pub(super) pentanomial: Option<[u64; 5]>,
    pub(super) unfinished: u64,
    pub(super) without_partner: u64,
    pub(super) samples: u64,
    pub(super) reuses_openings: bool,
    pub(crate) score: Option<Estimate>,
    pub(super) normal: Option<NormalApproximation>,
    /// Whether `normal` holds. Where it does not, it can contradict `score`.
    pub(super) is_large: bool,
}

impl Pairing {
    pub(super) fn bare(sample: &Sample) -> Self {
        let (score, normal) = (sample.score(), sample.normal_approximation());
        Self {
            samples: sample.len(),
            score,
            normal,
            is_large: sample.is_large(),
            ..Self::default()
        }
    }

    pub(super) fn of(count: &PairingCount, labels: &[String]) -> Self {
        Self {
            players: count.players,
            labels: Some(count.players.map(|player| labels[player].clone())),
            results: Some(count.results),
            pentanomial: (count.sample.unit() == Unit::Pair).then_some(count.pentanomial),
            unfinished: count.unfinished,
            without_partner: count.without_partner,
            reuses_openings: count.reuses_openings,
            ..Self::bare(&count.sample)
        }
    }

    pub(super) fn names(&self) -> [&str; 2] {
        match &self.labels {
            Some([first, second]) => [first, second],
            None => ["the first player", "the second player"],
        }
    }

    /// The scores over all games, had the first player lost or won every unfinished one.
    pub(super) fn score_extremes(&self) -> Option<[f64; 2]> {
        extremes(self.results?, self.unfinished)
    }

    pub(super) fn describe(&self, section: &mut Section) {
        section.lead(self.finding());
        if let Some(score) = self.score {
            let (share, elo) = (Worded::share(score), Worded::elo_of(score));
            section.figure("Score", share.value, share.interval);
            section.figure("Elo", elo.value, elo.interval);
            self.describe_normal(section);
        }
        if let Some(results @ [losses, draws, wins]) = self.results {
            let finished = results.iter().sum::<u64>().max(1) as f64;
            let [won, drawn, lost] = [wins, draws, losses].map(|n| percent(n as f64 / finished));
            let detail = format!("{won} won, {drawn} drawn, {lost} lost");
            section.figure("Games", format!("+{wins} ={draws} -{losses}"), detail);
        }
        if let Some(pentanomial) = self.pentanomial {
            let pairs: u64 = pentanomial.iter().sum();
            let counts = pentanomial.map(|count| count.to_string()).join(", ");
            section.figure("Pairs", grouped(pairs), format!("pentanomial {counts}"));
            let points = ["0 points", "½ point", "1 point", "1½ points", "2 points"];
            let shares = (points.into_iter().zip(pentanomial).rev())
                .map(|(points, count)| (points.to_owned(), count as f64 / pairs.max(1) as f64));
            let caption = format!("{}, by what {} took", counted(pairs, "pair"), self.names()[0]);
            section.chart(Chart::new(caption, Plot::Shares(shares.collect())));
        }
    }

    fn describe_normal(&self, section: &mut Section) {
        let Some(normal) = self.normal.filter(|_| self.is_large) else { return };
        let (value, margin) = (normal.normalized_elo.value, normal.normalized_elo.half_width());
        section.figure("nElo", signed(value, 1), format!("± {margin:.1}, normalized Elo"));
        let superiority = match normal.likelihood_of_superiority {
            ..0.001 => "under 0.1%".to_owned(),
            0.999.. => "over 99.9%".to_owned(),
            chance => percent(chance),
        };
        section.figure("LOS", superiority, "likelihood of superiority");
    }

    fn finding(&self) -> String {
        let [first, second] = self.names();
        let Some(score) = self.score else {
            let sample = if self.pentanomial.is_some() { "pair" } else { "game" };
            return format!("No {sample} is complete, so there is no estimate.");
        };
        let sentence = match lead_of(score) {
            Some((true, lead)) => format!("{first} is stronger than {second} by {lead}."),
            Some((false, lead)) => format!("{second} is stronger than {first} by {lead}."),
            None => {
                let lead = open_lead(score);
                format!("These games cannot tell {first} from {second}: the lead is {lead}.")
            }
        };
        match sentence.strip_prefix("the ") {
            Some(rest) if self.labels.is_none() => format!("The {rest}"),
            _ => sentence,
        }
    }
}

/// If the interval leaves out an even score: whether the first side leads, and by how much.
pub(super) fn lead_of(score: Estimate) -> Option<(bool, String)> {
    let first_leads = score.value > 0.5;
    let mirrored =
        Estimate { value: 1.0 - score.value, low: 1.0 - score.high, high: 1.0 - score.low };
    let lead = open_lead(if first_leads { score } else { mirrored }).replace('+', "");
    (!score.contains(0.5)).then_some((first_leads, lead))
}

/// `+17 Elo (95% interval -14 to +50)`, or `at least +406 Elo`
pub(super) fn open_lead(score: Estimate) -> String {
    let Worded { value, interval } = Worded::elo_of(score);
    match elo(score.value) {
        Some(_) => format!("{value} Elo (95% interval {interval})"),
        None => format!("{interval} Elo"),
    }
}

/// From losses, draws and wins: the scores had every unfinished game been lost, or won.
pub(super) fn extremes([losses, draws, wins]: [u64; 3], unfinished: u64) -> Option<[f64; 2]> {
    let games = (losses + draws + wins + unfinished) as f64;
    let score = |wins: u64| (wins as f64 + draws as f64 / 2.0) / games;
    (unfinished > 0).then(|| [score(wins), score(wins + unfinished)])
}

/// Writes the scores that [`extremes`] gives.
pub(super) fn write_extremes<M: SerializeMap>(
    map: &mut M,
    extremes: Option<[f64; 2]>,
) -> Result<(), M::Error> {
    write_some(map, "score_if_unfinished_lost", extremes.map(|[lost, _]| lost))?;
    write_some(map, "score_if_unfinished_won", extremes.map(|[_, won]| won))
}

impl Serialize for Pairing {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        if let Some([player, opponent]) = &self.labels {
            map.serialize_entry("player", player)?;
            map.serialize_entry("opponent", opponent)?;
        }
        if let Some([losses, draws, wins]) = &self.results {
            map.serialize_entry("wins", wins)?;
            map.serialize_entry("draws", draws)?;
            map.serialize_entry("losses", losses)?;
        }
        write_some(&mut map, "unfinished", self.labels.as_ref().map(|_| self.unfinished))?;
        write_some(&mut map, "pentanomial", self.pentanomial)?;
        map.serialize_entry("samples", &self.samples)?;
        Interval::of("score", self.score).write(&mut map)?;
        Interval::elo_of(self.score).write(&mut map)?;
        Interval::of("nelo", self.normal.map(|normal| normal.normalized_elo)).write(&mut map)?;
        map.serialize_entry("los", &self.normal.map(|normal| normal.likelihood_of_superiority))?;
        Interval::of("normal_elo", self.normal.map(|normal| normal.elo)).write(&mut map)?;
        write_extremes(&mut map, self.score_extremes())?;
        map.end()
    }
}
