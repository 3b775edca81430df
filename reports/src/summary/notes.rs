//! The small print: what a reader must know to trust the figures.

use super::{Summary, Test};
use crate::document::Section;
use crate::phrase::{counted, grouped, percent};

impl Summary {
    pub(super) fn notes(&self) -> Section {
        let facts = &self.facts;
        let has_openings = self.colour.is_some() && self.games > 0;
        let reuses_openings = self.pairings.iter().any(|pairing| pairing.reuses_openings);
        let is_sequential = self.test.as_ref().is_some_and(Test::ended_the_games);
        let fixed = [
            (self.games > 0 && !is_sequential, "Intervals are 95%."),
            (is_sequential, "Intervals are 95%, and approximate after a sequential stop."),
            (reuses_openings, "Openings were played more than once; each counts as one sample."),
            (
                has_openings && facts.openings.is_none(),
                "The colour figure depends on the openings, which no manifest names here.",
            ),
            (facts.clock_limited, "A clock limited these games, so they do not repeat exactly."),
            (facts.has_chance, "An engine has chance of its own, so these games do not repeat."),
            (
                facts.test_awaits_merge,
                "A shard has no SPRT verdict: join the shards with `kingrace merge` for that.",
            ),
            (
                facts.sprt.is_some() && self.test.is_none(),
                "An SPRT needs the games of just two players, so none was made.",
            ),
        ];
        let mut section = Section::default();
        for (_, note) in fixed.into_iter().filter(|&(applies, _)| applies) {
            section.note(note);
        }
        let counted = [
            self.missing_games(),
            self.repeats(),
            self.unfinished_games(),
            self.lone_games(),
            self.file(),
        ];
        counted.into_iter().flatten().for_each(|note| section.note(note));
        section
    }

    fn missing_games(&self) -> Option<String> {
        let (missing, games) = (self.facts.missing_games, grouped(self.games));
        (missing > 0).then(|| {
            format!(
                "The manifest planned {}, and there are {games}: the run is unfinished, or its \
                 file was cut short.",
                counted(self.games.saturating_add(missing), "game")
            )
        })
    }

    fn repeats(&self) -> Option<String> {
        let distinct = self.distinct_games.filter(|&distinct| distinct < self.games)?;
        Some(format!(
            "Distinct games: {} of {}. The rest are duplicates, move for move, and narrow no \
             interval.",
            grouped(distinct),
            grouped(self.games)
        ))
    }

    fn unfinished_games(&self) -> Option<String> {
        let (name, extremes, left_out) = match &self.pairings[..] {
            [only] => (only.names()[0], only.score_extremes(), only.pentanomial.is_some()),
            all => ("White", self.colour.as_ref()?.score_extremes(), !all.is_empty()),
        };
        let [lost, won] = extremes?.map(percent);
        Some(format!(
            "Unfinished, and left out of the estimates{}: {}. Had it lost them all, {name} would \
             score {lost}; had it won them all, {won}.",
            if left_out { " with their pairs" } else { "" },
            counted(self.unfinished, "game"),
        ))
    }

    fn lone_games(&self) -> Option<String> {
        let lone: u64 = self.pairings.iter().map(|pairing| pairing.without_partner).sum();
        let games = counted(lone, "game");
        (lone > 0).then(|| format!("Left out of the estimates, as half a pair: {games}."))
    }

    fn file(&self) -> Option<String> {
        let file = self.facts.games_file.as_ref().filter(|_| !self.facts.identical_players)?;
        let reused = self.facts.reused_games.filter(|&reused| reused > 0);
        let reused = reused.map(|reused| format!(" ({} reused)", counted(reused, "game")));
        Some(format!("The games are in {}{}", file.display(), reused.unwrap_or_default()))
    }
}
