//! The report on a calibration.

use kingrace_studies::calibrate::{Calibration, Finding};

use crate::document::{Document, Report, Section, Tone};
use crate::phrase::{counted, percent, share_in_full};
use crate::summary;

impl Report for Calibration {
    fn document(&self) -> Document {
        let Self { player, key, value, opponent, .. } = self;
        let (target, score) = (percent(self.target), share_in_full(self.measured.score()));
        let result = format!("{player} scores {score} against {opponent}");
        let mut finding = Section::default();
        let tone = match self.finding {
            Finding::Reached => Tone::Good,
            Finding::OutOfReach | Finding::Missed => Tone::Bad,
            Finding::Unmeasured => Tone::Open,
        };
        finding.verdict(tone, match self.finding {
            Finding::Reached => format!("Found: {result}."),
            Finding::OutOfReach => {
                format!("Not found: {target} is outside the range's reach. At its nearer end, {result}. Widen the range.")
            }
            Finding::Missed => format!(
                "Not found: the target is {target}, and {result}. The score may jump between two \
                 values, or not follow {key}."
            ),
            Finding::Unmeasured => format!(
                "No estimate: the games cannot tell what {player} scores. {}",
                summary::too_many_forfeits(&self.measured).unwrap_or("No pair was finished.".to_owned())
            ),
        });
        finding.figure(key, value, format!("for a target of {target}"));
        finding.note(format!(
            "The search played {}. The score is from {} on other openings, and its interval is 95%.",
            counted(self.search_pairs, "pair"),
            counted(self.measured.games / 2, "pair"),
        ));
        finding.note(format!("Those games are in {}", self.games_file.display()));
        Document {
            title: format!("Calibration against {opponent}"),
            subtitle: summary::subtitle(&self.measured),
            sections: vec![finding],
        }
    }
}
