//! The JSON that all commands share. A part that does not apply is left out; a value that is
//! unbounded or unavailable is `null`.

use std::collections::BTreeMap;

use kingrace_arena::stats::{Estimate, elo};
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::Value;

use super::Summary;
use crate::FORMAT_VERSION;

/// A figure and its interval as the three keys `NAME`, `NAME_low` and `NAME_high`.
#[derive(Clone, Copy, Debug)]
pub struct Interval {
    pub name: &'static str,
    pub values: [Option<f64>; 3],
}

impl Interval {
    pub fn of(name: &'static str, estimate: Option<Estimate>) -> Self {
        let values = estimate.map(|estimate| [estimate.value, estimate.low, estimate.high]);
        Self { name, values: values.map_or([None; 3], |values| values.map(Some)) }
    }

    pub fn elo_of(score: Option<Estimate>) -> Self {
        Self { name: "elo", values: Self::of("", score).values.map(|score| score.and_then(elo)) }
    }

    pub(super) fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        for (suffix, value) in ["", "_low", "_high"].iter().zip(self.values) {
            map.serialize_entry(&format!("{}{suffix}", self.name), &value)?;
        }
        Ok(())
    }
}

impl Serialize for Interval {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.write(&mut map)?;
        map.end()
    }
}

/// One object with the keys of all these objects, in order.
pub fn joined(objects: impl IntoIterator<Item = Value>) -> Value {
    let fields = objects.into_iter().filter_map(|mut it| it.as_object_mut().map(std::mem::take));
    fields.flatten().collect()
}

/// Writes `key` only if there is a value.
pub(super) fn write_some<M: SerializeMap>(
    map: &mut M,
    key: &str,
    value: Option<impl Serialize>,
) -> Result<(), M::Error> {
    value.map_or(Ok(()), |value| map.serialize_entry(key, &value))
}

impl Serialize for Summary {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let facts = &self.facts;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("format_version", &FORMAT_VERSION)?;
        write_some(&mut map, "variant", facts.variant)?;
        write_some(&mut map, "seed", facts.seed)?;
        write_some(&mut map, "openings", facts.openings.as_ref())?;
        let is_repeatable = !facts.clock_limited && !facts.has_own_randomness;
        write_some(&mut map, "repeatable", facts.seed.map(|_| is_repeatable))?;
        write_some(&mut map, "one_start", facts.one_start.then_some(true))?;
        let other_rules: BTreeMap<_, _> = facts.other_rules.iter().cloned().collect();
        write_some(&mut map, "trained_for", Some(other_rules).filter(|it| !it.is_empty()))?;
        write_some(&mut map, "revisions", Some(&facts.revisions).filter(|it| !it.is_empty()))?;
        write_some(&mut map, "games_file", facts.games_file.as_ref().map(|f| f.to_string_lossy()))?;
        map.serialize_entry("games", &self.games)?;
        write_some(&mut map, "missing_games", Some(facts.missing_games).filter(|&it| it > 0))?;
        map.serialize_entry("left_out", &facts.left_out)?;
        write_some(&mut map, "paused", facts.is_paused.then_some(true))?;
        write_some(&mut map, "reused_games", facts.reused_games)?;
        if self.colour.is_some() {
            map.serialize_entry("distinct_games", &self.distinct_games)?;
            map.serialize_entry("unfinished", &self.unfinished)?;
        }
        write_some(&mut map, "pairings", (self.labels.len() != 1).then_some(&self.pairings))?;
        write_some(&mut map, "colour", self.colour.as_ref())?;
        write_some(&mut map, "length_plies", self.lengths.as_ref().map(|it| it.json(1.0)))?;
        if !self.endings.terminations.is_empty() {
            map.serialize_entry("terminations", &self.endings.terminations)?;
            map.serialize_entry("faults", &self.forfeits.faults)?;
            let offenders = self.forfeits.are_too_many().then_some(&self.forfeits.offenders);
            write_some(&mut map, "too_many_forfeits", offenders)?;
        }
        if let Some(standings) = &self.standings {
            standings.write(&mut map)?;
        }
        write_some(&mut map, "sprt", self.test.as_ref())?;
        map.end()
    }
}
