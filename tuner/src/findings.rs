//! The figures that each method reports.

use serde::{Deserialize, Serialize};

/// The figures of each method.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "method", rename_all = "lowercase")]
pub enum Findings {
    /// A fit of the evaluation to game results.
    Texel(TexelFindings),
    /// A walk steered by games.
    Spsa(BatchFindings),
    /// A model of Elo, fitted to games.
    Bayes(BatchFindings),
    /// Generations of networks.
    Nnue(NnueFindings),
}

impl Findings {
    /// The method's name on the command line.
    pub fn method(&self) -> &'static str {
        match self {
            Self::Texel(_) => "texel",
            Self::Spsa(_) => "spsa",
            Self::Bayes(_) => "bayes",
            Self::Nnue(_) => "nnue",
        }
    }
}

/// The figures of a Texel tuning, over the rounds that are finished.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TexelFindings {
    /// The rounds finished.
    pub rounds: u64,
    /// Those of the whole tuning.
    pub planned_rounds: u64,
    /// The games learned from.
    pub games: u64,
    /// Games left out as unfinished, forfeited, or drawn in an early round of mostly draws.
    pub skipped_games: u64,
    /// The quiet positions that were fitted.
    pub training_positions: u64,
    /// Those of the held-out games.
    pub validation_positions: u64,
    /// The passes made.
    pub passes: u64,
    /// The rounds whose fit was thrown away, as no pass did better on the held-out games.
    #[serde(default)]
    pub discarded_rounds: u64,
    /// The latest round's scale from centipawns to scores.
    pub k: Option<f64>,
    /// The start's loss on the latest round's held-out games, at its own best K.
    pub loss_before: Option<f64>,
    /// The result's loss on the same games.
    pub loss_after: Option<f64>,
}

/// The figures of a tuning that plays batches.
#[derive(Clone, Debug, Serialize)]
pub struct BatchFindings {
    /// The pairs played so far.
    pub pairs: u64,
    /// Those that earlier sessions played.
    pub reused_pairs: u64,
    /// The pairs of the whole tuning.
    pub planned_pairs: u64,
    /// The pairs between two steps.
    pub batch: u64,
    /// Games lost on time, by a crash, a hang or an illegal move.
    pub forfeits: u64,
}

/// What the model says of one tuned number. Its intervals are 95% credible intervals.
#[derive(Clone, Debug, Serialize)]
pub struct Curve {
    /// The low end of the best value's interval.
    pub after_low: f64,
    /// Its high end.
    pub after_high: f64,
    /// Whether the games show that some value is worse than the result, or that none is by much.
    pub matters: Option<bool>,
    /// An upper bound on the Elo between its best value and its worst.
    pub most_elo: f64,
    /// Values, each with its Elo against the result and that interval's ends.
    #[serde(rename = "curve")]
    pub points: Vec<[f64; 4]>,
}

impl Curve {
    /// The result's lead in Elo over one of the curve's values, and that interval's ends.
    pub fn gain_over(&self, value: f64) -> Option<[f64; 3]> {
        let &[_, elo, low, high] = self.points.iter().find(|point| point[0] == value)?;
        Some([0.0 - elo, 0.0 - high, 0.0 - low])
    }
}

/// The figures of a network's training.
#[derive(Clone, Debug, Serialize)]
pub struct NnueFindings {
    /// Each generation that has begun.
    pub generations: Vec<Generation>,
    /// The one, from 1, whose network is the result: the last winner, or else the last of all.
    pub result_generation: Option<u64>,
}

/// One round of self-play, training and testing, as far as it has come.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Generation {
    /// The games that it has played.
    pub games: u64,
    /// The size of their file.
    pub games_bytes: u64,
    /// The positions that it learns from, of earlier games too.
    pub training_positions: u64,
    /// Those of the held-out games.
    pub validation_positions: u64,
    /// The epochs trained.
    pub epochs: u64,
    /// The epoch whose network is its candidate.
    pub best_epoch: u64,
    /// The held-out loss before the first epoch.
    pub loss_before: Option<f64>,
    /// That of the candidate, as integers.
    pub loss_after: Option<f64>,
    /// Whether the candidate took over from the player before it; unknown until its gate has ended.
    pub promoted: Option<bool>,
}
