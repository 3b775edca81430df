//! Plays a plan's runs, each into its own file, so that each continues by itself.

use kingrace_arena::games::{GameRecord, GameRow};
use kingrace_arena::{
    Observer, ObserverError, PlayedGame, Progress, Run, RunEnd, RunError, Session,
};
use kingrace_engine::{Bot, Variant};

use super::plan::{Question, Study};
use super::published::LADDER;
use super::special_moves::SpecialMoves;
use super::{Answer, Findings, Plan, Reproduction};
use crate::{Accumulator, RunFacts};

impl Plan {
    /// Plays what is missing from the games files in the folder `session.path`.
    ///
    /// `watch` gives the observer for each run, from a title such as `3/36 drawless-tournament`.
    /// A stop ends it with [`RunError::Interrupted`].
    pub fn play<O: Observer>(
        &self,
        seed: u64,
        session: &Session,
        mut watch: impl FnMut(&str) -> O,
    ) -> Result<Reproduction, RunError> {
        let studies = self.studies();
        let runs: Vec<Run> =
            studies.iter().map(|study| study.run(seed)).collect::<Result<_, _>>()?;
        let mut collected: Vec<_> = (Variant::ALL.iter().copied())
            .filter(|&variant| studies.iter().any(|study| study.variant == variant))
            .map(|variant| (variant, Vec::new(), Accumulator::new(RunFacts::default())))
            .collect();
        for ((study, run), number) in studies.iter().zip(&runs).zip(1..) {
            let (_, answers, between_levels) = (collected.iter_mut())
                .find(|(variant, ..)| *variant == study.variant)
                .expect("every study's variant is listed");
            let mut watcher = watch(&format!("{number}/{} {}", studies.len(), study.name()));
            answers.push(answer(study, run, session, between_levels, &mut watcher)?);
        }
        let variants = collected.into_iter().map(|(variant, answers, between_levels)| Findings {
            variant,
            answers,
            between_levels: between_levels.finish(),
        });
        let command = format!("kingrace reproduce{} --seed {seed} --out-dir figures", self.option);
        Ok(Reproduction { command, seed, variants: variants.collect() })
    }
}

fn answer(
    study: &Study,
    run: &Run,
    folder: &Session,
    between_levels: &mut Accumulator,
    watcher: &mut dyn Observer,
) -> Result<Answer, RunError> {
    let manifest = run.manifest()?;
    let mut session = folder.clone();
    session.path = folder.path.join(study.name() + ".csv");

    let question = study.question;
    let is_between_levels = matches!(question, Question::Rung(place) if matches!(LADDER[place].opponent, Bot::Level(_)));
    let has_special_moves =
        study.variant == Variant::Drawless && matches!(question, Question::Colour(_));
    let mut collector = Collector {
        games: Accumulator::new(RunFacts::from(&manifest)),
        between_levels: is_between_levels.then_some(between_levels),
        special_moves: has_special_moves.then(SpecialMoves::default),
        watcher,
    };
    if run.play(&session, &mut collector)?.end != RunEnd::Complete {
        return Err(RunError::Interrupted);
    }
    let Collector { games, special_moves, .. } = collector;
    let openings = manifest.openings().to_owned();
    Ok(Answer { question, openings, summary: games.finish(), special_moves })
}

/// Counts a run's games, and passes its progress on.
struct Collector<'a> {
    games: Accumulator,
    between_levels: Option<&'a mut Accumulator>,
    special_moves: Option<SpecialMoves>,
    watcher: &'a mut dyn Observer,
}

impl Observer for Collector<'_> {
    fn game(
        &mut self,
        record: &GameRecord,
        played: Option<&PlayedGame>,
    ) -> Result<(), ObserverError> {
        let row = GameRow::from(record.clone());
        self.games.add(&row).map_err(ObserverError::broken)?;
        if let Some(games) = &mut self.between_levels {
            games.add(&row).map_err(ObserverError::broken)?;
        }
        if let Some(special_moves) = &mut self.special_moves {
            special_moves.add(record);
        }
        self.watcher.game(record, played)
    }

    fn progress(&mut self, progress: &Progress<'_>) {
        self.watcher.progress(progress);
    }

    fn notice(&mut self, text: &str) {
        self.watcher.notice(text);
    }
}
