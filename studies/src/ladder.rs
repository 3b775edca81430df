//! Five levels, each calibrated to make a given score against the one below.
//!
//! The first is close to a random mover. Each further one keeps the shortest sight that is enough,
//! which also plays fastest, and its noise is calibrated.

use kingrace_arena::{Observer, Rules, Session};
use kingrace_engine::OwnLevel;
use kingrace_openings::Openings;
use kingrace_rules::Variant;
use serde::{Serialize, Serializer};

use crate::StudyError;
use crate::calibrate::{self, Calibration, Finding};

/// A ladder has one level more.
pub const STEPS: usize = 4;
/// Plies of all moves, and of captures after them. The steps are small, because a level that sees
/// much farther than the one below may outscore the target however noisy it is.
const SIGHTS: [(u32, u32); 12] = [
    (1, 0),
    (1, 2),
    (2, 0),
    (2, 2),
    (3, 2),
    (4, 2),
    (5, 4),
    (6, 4),
    (7, 4),
    (8, 6),
    (9, 6),
    (10, 6),
];
const FIRST_NOISE: i64 = 2000;
/// With less, a level would play the same few games over and over.
const LEAST_NOISE: i64 = 10;

/// The settings of a ladder.
pub struct Plan {
    /// The score of each level from the second on, from 0 to 1.
    pub targets: [f64; STEPS],
    /// The most plies in which a level may try every move.
    pub max_sight: u32,
    /// The pairs that measure each step.
    pub pairs: u64,
    pub rules: Rules,
    pub openings: Openings,
    pub seed: u64,
}

/// The levels that were found.
#[derive(Debug)]
pub struct Ladder {
    pub variant: Variant,
    pub seed: u64,
    /// Each level against the one below. They end at the first that misses its target.
    pub steps: Vec<Calibration>,
}

impl Plan {
    /// Plays what is missing from the folder `session.output.path`.
    pub fn play(
        &self,
        session: &Session,
        observer: &mut dyn Observer,
    ) -> Result<Ladder, StudyError> {
        let mut sights = &SIGHTS[..SIGHTS.partition_point(|it| it.0 <= self.max_sight).max(1)];
        let (mut noise, mut steps) = (FIRST_NOISE, Vec::new());
        for (target, number) in self.targets.into_iter().zip(2..) {
            let below = level(sights[0], &noise.to_string());
            observer.notice(&format!("Calibrating level {number} against {below}"));
            // At the same sight, only less noise than that of the level below can outscore it.
            let mut plan = self.step(sights[0], noise.max(LEAST_NOISE + 1), &below, target);
            while sights.len() > 1 && !plan.lower_end_exceeds(session, observer)? {
                sights = &sights[1..];
                plan = self.step(sights[0], (*OwnLevel::NOISE.end()).into(), &below, target);
            }
            let step = plan.play(session, observer)?;
            let is_reached = step.finding == Finding::Reached;
            noise = step.value;
            steps.push(step);
            if !is_reached {
                break;
            }
        }
        Ok(Ladder { variant: self.rules.variant, seed: self.seed, steps })
    }

    fn step(
        &self,
        sight: (u32, u32),
        most_noise: i64,
        below: &str,
        target: f64,
    ) -> calibrate::Plan {
        calibrate::Plan {
            player: level(sight, &format!("{LEAST_NOISE}..{most_noise}")),
            opponent: below.to_owned(),
            target,
            pairs: self.pairs,
            rules: self.rules.clone(),
            clock: None,
            openings: self.openings.clone(),
            seed: self.seed,
        }
    }
}

fn level((sight, tactics): (u32, u32), noise: &str) -> String {
    format!("level:sight={sight}+{tactics},noise={noise}")
}

impl Ladder {
    /// The step that the game does not allow, if there is one.
    pub fn missed(&self) -> Option<&Calibration> {
        self.steps.last().filter(|step| step.finding != Finding::Reached)
    }

    /// Each level's name and player, from the weakest up.
    pub fn levels(&self) -> impl Iterator<Item = (String, &str)> {
        let first = self.steps.first().map(|step| &*step.opponent);
        let players = first.into_iter().chain(self.steps.iter().map(|step| &*step.player));
        players.zip(1..).map(|(player, number)| (format!("level_{number}"), player))
    }
}

impl Serialize for Ladder {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let level = |(name, player)| serde_json::json!({ "name": name, "player": player });
        serde_json::json!({
            "variant": self.variant,
            "seed": self.seed,
            "reached": self.missed().is_none(),
            "levels": self.levels().map(level).collect::<Vec<_>>(),
            "steps": self.steps,
        })
        .serialize(serializer)
    }
}
