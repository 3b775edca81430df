//! The report on a folder of runs.

use kingrace_studies::history::{History, PastRun};

use crate::document::{Document, Report, Section, Tone};
use crate::phrase::{Worded, counted, grouped, in_full, listed};
use crate::summary::notes::{UNRATED_TESTS, left_out};
use crate::summary::{ratings, sprt, too_many_forfeits};

impl Report for History {
    fn document(&self) -> Document {
        let variant = self.summary.facts.variant.map(|it| format!(" of {}", it.full_title()));
        let games = counted(self.summary.games, "game") + &variant.unwrap_or_default();
        Document {
            title: format!("A history of {}", counted(self.versions.len() as u64, "version")),
            subtitle: format!("{games} in {}", counted(self.runs.len() as u64, "run")),
            sections: vec![by_version(self), commits(self), runs(&self.runs), notes(self)],
        }
    }
}

fn by_version(history: &History) -> Section {
    let mut section = Section::default();
    if let Some(alarm) = too_many_forfeits(&history.summary) {
        section.verdict(Tone::Bad, format!("Too many forfeits to judge the play: {alarm}"));
    }
    let Some(standings) = &history.summary.standings else {
        section.lead("There are no ratings: no two versions have met.");
        return section;
    };
    section.lead(ratings::finding(standings));
    section.paragraph("The newest version comes first.");
    let row = |name: &String| standings.rows.iter().find(|row| row.label == *name);
    let versions = history.versions.iter().rev().filter_map(|it| row(&it.name));
    let unnamed =
        standings.rows.iter().filter(|row| history.versions.iter().all(|it| it.name != row.label));
    let rows: Vec<_> = versions.chain(unnamed).filter(|row| row.games > 0).collect();
    let version = |label: &String| history.versions.iter().find(|it| it.name == *label);
    let dates = Vec::from_iter(rows.iter().map(|it| version(&it.label)?.first_played.as_deref()));
    ratings::describe(standings, &rows, &dates, &mut section);
    section
}

fn commits(history: &History) -> Section {
    let mut section = Section::titled("Their commits");
    let table = section.table(&["Version", "Date", "Subject"], &[]);
    for version in history.versions.iter().rev() {
        if let Some(revision) = &version.revision {
            let changes = if revision.uncommitted { "Uncommitted changes to: " } else { "" };
            table.row(&[&version.name, &revision.day(), &format!("{changes}{}", revision.subject)]);
        }
    }
    section
}

fn runs(runs: &[PastRun]) -> Section {
    let mut section = Section::titled("Tests and other runs, the newest first");
    let table = section.table(&["Players", "Verdict"], &["Bounds", "Elo", "Games", "Began"]);
    let mut files = Vec::new();
    for PastRun { file, date, players, summary } in runs.iter().rev() {
        let (names, elo) = match (&players[..], &summary.pairings[..]) {
            ([first, second], [only]) => {
                (format!("{first} against {second}"), in_full(only.score, Worded::elo_of))
            }
            _ => (listed(players), String::new()),
        };
        let verdict =
            summary.test.as_ref().map_or("no test".into(), |it| sprt::badge(it, "none: forfeits"));
        let bounds = summary.test.as_ref().map(|test| test.sprt.bounds());
        let bounds = bounds.map(|it| format!("{}, {}", it.elo0, it.elo1)).unwrap_or_default();
        let figures = [bounds, elo, grouped(summary.games), date.clone().unwrap_or_default()];
        table.row(&[&names]).extend([verdict].into_iter().chain(figures.map(Into::into)));
        files.push((names, file));
    }
    let mut details = Section::titled("Their files");
    let table = details.table(&["Players", "File"], &[]);
    for (names, file) in files {
        table.row(&[&names, &file.display()]);
    }
    section.fold(details);
    section
}

fn notes(history: &History) -> Section {
    let mut section = Section::titled("Notes");
    section
        .note("A version is a player with its limits, known by its content and not by its label.");
    if history.runs.iter().any(|run| run.date.is_some()) {
        section.note("Dates are in UTC.");
    }
    for version in history.versions.iter().filter(|it| it.labels.len() > 1 && it.revision.is_none())
    {
        section.note(format!("{} has played as {}.", version.name, listed(&version.labels)));
    }
    let has_tests = history.runs.iter().any(|run| run.summary.test.is_some());
    let notes =
        has_tests.then(|| UNRATED_TESTS.to_owned()).into_iter().chain(left_out(&history.summary));
    notes.for_each(|note| section.note(note));
    section
}
