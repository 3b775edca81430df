//! How long a player may think about each move.

use std::time::Duration;

use kingrace_engine::{ClockState, Limits};

use super::error::Problem;
use super::grammar::Description;
use crate::clock::TimeControl;

const MAX_NODES: u64 = 1_000_000_000_000;
const MAX_DEPTH: u64 = 250;
const MAX_MOVETIME_MILLISECONDS: u64 = 24 * 60 * 60 * 1000;

/// A player's limits for each move. The first that it reaches ends its search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveLimits {
    /// Nodes searched.
    pub nodes: Option<u64>,
    /// Depth in plies.
    pub depth: Option<u32>,
    /// A fixed time for each move.
    pub movetime: Option<Duration>,
    /// A clock for the whole game.
    pub time_control: Option<TimeControl>,
}

impl MoveLimits {
    /// A fixed number of nodes for each move.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// Whether time has a say, so that games cannot repeat exactly.
    pub fn is_timed(&self) -> bool {
        self.movetime.is_some() || self.time_control.is_some()
    }

    /// Reads the limits of a player. `shared` is the clock of those that set no time of their own.
    pub(super) fn read(player: &Description, shared: Option<TimeControl>) -> Result<Self, Problem> {
        let movetime = player.number("movetime", "milliseconds", 1..=MAX_MOVETIME_MILLISECONDS)?;
        let own = player.get("tc").map(|text| {
            TimeControl::parse_or_none(text).map_err(|error| Problem::BadValue {
                key: "tc",
                value: text.to_owned(),
                remedy: error.to_string(),
            })
        });
        let time_control = match (own.transpose()?, movetime) {
            (Some(Some(_)), Some(_)) => return Err(Problem::TwoClocks),
            (Some(own), _) => own,
            (None, Some(_)) => None,
            (None, None) => shared,
        };
        Ok(Self {
            nodes: player.number("nodes", "nodes", 1..=MAX_NODES)?,
            depth: player.number("depth", "plies", 1..=MAX_DEPTH)?.map(|depth| depth as u32),
            movetime: movetime.map(Duration::from_millis),
            time_control,
        })
    }

    /// The limits that are set, under the keys that set them.
    pub(super) fn settings(&self) -> impl Iterator<Item = (String, String)> {
        let all = [
            ("nodes", self.nodes.map(|nodes| nodes.to_string())),
            ("depth", self.depth.map(|depth| depth.to_string())),
            ("movetime", self.movetime.map(|time| time.as_millis().to_string())),
            ("tc", self.time_control.map(|control| control.to_string())),
        ];
        all.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?)))
    }

    /// The limits of one search, with the clock as it stands.
    pub(crate) fn for_search(&self, clock: Option<ClockState>) -> Limits {
        Limits { nodes: self.nodes, depth: self.depth, movetime: self.movetime, clock }
    }
}
