//! Fits an outside engine's options through its static evaluation.
//!
//! Each pass measures how every score changes with every option, fits that linear model, and asks
//! the engine whether the new values really predict the held-out games better.

use std::sync::Mutex;

use kingrace_arena::{Observer, RunError, Stage, StaticEvaluator};
use kingrace_engine::FEATURE_UNIT;
use kingrace_rules::Color;

use super::corpus::{Corpus, Kept};
use super::descent::{Descent, Pass, Problem};
use super::fens::Fens;
use super::fitter::{Evaluation, Fit, Fitter};
use super::positions::Positions;
use crate::TuneError;
use crate::params::Tunable;

/// A pass that lowers the validation loss by less than this share is the last.
const PROGRESS: f64 = 1e-3;
/// Scores are scaled so that the typical one is this large, whatever the engine's unit.
const TYPICAL_SCORE: f64 = 100.0;
/// The check of an option looks at this many positions at a time.
const CHECKED: usize = 500;
/// The most scores that a pass holds, at 12 bytes each.
const MAX_SCORES: u64 = 250_000_000;

pub(super) struct Outside<'a> {
    fitter: &'a Fitter<'a>,
    /// One for each thread.
    engines: Vec<Mutex<StaticEvaluator>>,
}

/// White's scores of the training positions, and of the held-out ones.
type Scores = [Vec<f64>; 2];

impl<'a> Outside<'a> {
    pub(super) fn new(fitter: &'a Fitter<'a>) -> Self {
        let engines = (0..fitter.pool.current_num_threads()).map(|_| Mutex::default()).collect();
        Self { fitter, engines }
    }

    /// What the engine says of each position, with its options at `values`.
    fn ask(&self, values: &[f64], positions: &[(String, Color)]) -> Result<Vec<f64>, RunError> {
        let Fitter { texel, tuning, session, pool } = self.fitter;
        let (player, stop) = (tuning.subject.player(values, None), &session.scheduling.stop);
        let fens = Vec::from_iter(positions.iter().map(|(fen, _)| &**fen));
        let share = fens.len().div_ceil(self.engines.len()).max(1);
        let (engines, command, rules) = (&self.engines, &texel.eval_command, &tuning.rules);
        let answers = pool.broadcast(|thread| {
            let Some(fens) = fens.chunks(share).nth(thread.index()) else { return Ok(Vec::new()) };
            let mut engine = engines[thread.index()].lock().expect("a panic ends the tuning");
            engine.evaluate(&player, command, fens, rules, stop)
        });
        self.fitter.go_on()?;
        Ok(answers.into_iter().collect::<Result<Vec<_>, _>>()?.concat())
    }

    /// `values` with one of them moved by a step that shows.
    fn stepped(&self, values: &[f64], place: usize) -> Vec<f64> {
        let (tunable, value) = (&self.fitter.tuning.subject.tunables[place], values[place]);
        let step = if tunable.is_whole { tunable.c_end.max(1.0) } else { tunable.c_end };
        let has_more_room_above = tunable.max - value >= value - tunable.min;
        let mut values = values.to_vec();
        values[place] = tunable.settled(value + if has_more_room_above { step } else { -step });
        values
    }

    /// The values that the linear model around `values` fits best.
    fn linear_fit(&self, corpus: &Corpus<Fens>, columns: &[Scores], values: &[f64]) -> Vec<f64> {
        let Fitter { texel, tuning, .. } = self.fitter;
        let Table { training, validation, units } = &Table::of(corpus, columns);
        let mut weights = vec![0.0; units.len()];
        weights[0] = units[0];
        let fitted = |tunables: &[Tunable], k| {
            let (indices, weights) = (&Vec::from_iter(0..units.len()), weights.clone());
            let lambda = texel.lambda;
            let problem = Problem { training, validation, weights, indices, tunables, lambda };
            let mut descent = Descent::begin(problem, k);
            while !descent.has_converged() {
                descent.pass();
            }
            descent.best().values.clone()
        };
        // A weight is an option's change in its column's unit. The first is that of the scores themselves.
        let range = |[min, max, c_end]: [f64; 3], unit: f64| {
            let [min, max, c_end] = [min, max, c_end].map(|it| it * unit);
            Tunable { min, max, c_end, ..tuning.subject.tunables[0].clone() }
        };
        let ranges = |of_scores: [f64; 3], reach: f64| {
            let changes =
                tuning.subject.tunables.iter().zip(values).map(|(it, value)| {
                    [(it.min - value) * reach, (it.max - value) * reach, it.c_end]
                });
            let all = [of_scores].into_iter().chain(changes).zip(units);
            Vec::from_iter(all.map(|(ends, &unit)| range(ends, unit)))
        };
        // Bad values predict little and so get too low a K, which would inflate the new ones.
        // So K is first fitted together with them.
        let k = training.best_k(&weights);
        let k = k * fitted(&ranges([0.1, 10.0, 5.0], 10.0), k)[0] / units[0];
        let changes = fitted(&ranges([1.0; 3], 1.0), k).into_iter().zip(units).skip(1);
        values.iter().zip(changes).map(|(value, (change, unit))| value + change / unit).collect()
    }
}

impl Evaluation for Outside<'_> {
    type Kept = Fens;

    fn check(&self, positions: Option<&Fens>) -> Result<(), TuneError> {
        let Fitter { texel, tuning, .. } = self.fitter;
        let random = positions.is_none().then(|| Fens::of_random_games(tuning.rules.variant));
        let positions = positions.or(random.as_ref()).map_or(&[][..], |it| &it.positions);
        let (start, first) = (tuning.subject.start(), &positions[..positions.len().min(CHECKED)]);
        let scores = self.ask(&start, first)?;
        let refuse = |what: &str| {
            Err(TuneError::Setting(format!(
                "the engine answers {:?} with {what}, so that is no static evaluation. Name its own \
                 command with --eval-command, or use tune spsa or tune bayes, which need none",
                texel.eval_command
            )))
        };
        if scores.windows(2).all(|both| both[0] == both[1]) {
            return refuse("the same number in every position");
        } else if self.ask(&start, first)? != scores {
            return refuse("another number when it is asked again");
        }
        let mut idle = Vec::from_iter(0..start.len());
        for chunk in positions.chunks(CHECKED) {
            let scores = if idle.is_empty() { break } else { self.ask(&start, chunk)? };
            for place in std::mem::take(&mut idle) {
                idle.extend(
                    (self.ask(&self.stepped(&start, place), chunk)? == scores).then_some(place),
                );
            }
        }
        let names = idle.iter().map(|&place| format!("{:?}", tuning.subject.tunables[place].name));
        match Vec::from_iter(names).join(", ") {
            names if names.is_empty() => Ok(()),
            names => Err(TuneError::Setting(format!(
                "changing {names} has no effect on the static evaluation of {} positions; leave that \
                 out, or tune it by playing games, with tune bayes or tune spsa",
                positions.len()
            ))),
        }
    }

    fn fit(
        &self,
        corpus: &Corpus<Fens>,
        values: &[f64],
        observer: &mut dyn Observer,
    ) -> Result<Fit, TuneError> {
        let Fitter { texel, tuning, pool, .. } = self.fitter;
        let (tunables, sets) = (&tuning.subject.tunables, [&corpus.training, &corpus.validation]);
        if corpus.training.count() * tunables.len() as u64 > MAX_SCORES {
            return Err(TuneError::TooManyPositions(MAX_SCORES / tunables.len() as u64));
        }
        observer.stage(Stage { title: "fitting", unit: "evaluations", done: 0, total: 0 });
        let first = self.ask(values, &corpus.training.positions)?;
        let (scale, are_movers) =
            (TYPICAL_SCORE / typical(&first), corpus.training.are_movers(&first));
        let mut asked = 0;
        let mut scores = |values: &[f64]| -> Result<Scores, RunError> {
            let [training, validation] = sets.map(|fens| {
                let for_white = |(score, (_, mover)): (f64, &(String, Color))| {
                    score * if are_movers && *mover == Color::Black { -scale } else { scale }
                };
                asked += fens.count();
                let answers = self.ask(values, &fens.positions)?.into_iter();
                Ok::<_, RunError>(answers.zip(&fens.positions).map(for_white).collect())
            });
            observer.advance(asked, "");
            Ok([training?, validation?])
        };
        let measured = |values: &[f64], scores: &Scores| {
            let Table { training, validation, units } =
                Table::of(corpus, std::slice::from_ref(scores));
            let k = pool.install(|| training.best_k(&units));
            let [training_loss, validation_loss] =
                [training, validation].map(|it| pool.install(|| it.loss(&units, k)));
            (Pass { values: values.to_vec(), training_loss, validation_loss }, k * scale)
        };

        let (mut values, mut now) = (values.to_vec(), scores(values)?);
        let (pass, mut k) = measured(&values, &now);
        let (mut loss, start) = (pass.validation_loss, tuning.subject.start());
        let before = if values == start {
            loss
        } else {
            measured(&start, &scores(&start)?).0.validation_loss
        };
        let mut passes = vec![pass];
        while passes.len() as u64 <= texel.max_passes {
            let mut columns = vec![now.clone()];
            for place in 0..values.len() {
                let stepped = self.stepped(&values, place);
                let (mut slopes, step) = (scores(&stepped)?, stepped[place] - values[place]);
                let pairs = slopes.iter_mut().flatten().zip(now.iter().flatten());
                pairs.for_each(|(slope, old)| {
                    *slope = if step == 0.0 { 0.0 } else { (*slope - old) / step }
                });
                columns.push(slopes);
            }
            let target = pool.install(|| self.linear_fit(corpus, &columns, &values));
            let earlier = loss;
            // Where the evaluation bends, a part of the way may be better than all of it.
            for share in [1.0, 0.5, 0.25] {
                let ends = tunables.iter().zip(values.iter().zip(&target));
                let tried = Vec::from_iter(
                    ends.map(|(it, (from, to))| it.settled(from + share * (to - from))),
                );
                let tried_scores = scores(&tried)?;
                let (pass, tried_k) = measured(&tried, &tried_scores);
                if pass.validation_loss < loss {
                    (values, now, k, loss) = (tried, tried_scores, tried_k, pass.validation_loss);
                    passes.push(pass);
                    break;
                }
            }
            if loss > earlier * (1.0 - PROGRESS) {
                break;
            }
        }
        Ok(Fit { values, k, is_discarded: passes.len() == 1, passes, losses: [before, loss] })
    }
}

/// The median size of the scores that are not 0.
fn typical(scores: &[f64]) -> f64 {
    let mut sizes = Vec::from_iter(scores.iter().map(|it| it.abs()).filter(|&it| it > 0.0));
    sizes.sort_by(f64::total_cmp);
    sizes.get(sizes.len() / 2).copied().unwrap_or(1.0)
}

/// Columns of numbers as features, each in the unit that just fits its largest.
struct Table {
    training: Positions,
    validation: Positions,
    units: Vec<f64>,
}

impl Table {
    fn of(corpus: &Corpus<Fens>, columns: &[Scores]) -> Self {
        let most = f64::from(i16::MAX / FEATURE_UNIT);
        let unit =
            |column: &Scores| column.iter().flatten().fold(1e-9, |a, b| b.abs().max(a)) / most;
        let units = Vec::from_iter(columns.iter().map(unit));
        let [training, validation] =
            [(0, &corpus.training), (1, &corpus.validation)].map(|(set, fens)| {
                let features = |position: usize| {
                    let count = |(column, unit): (&Scores, &f64)| {
                        (column[set][position] / unit * f64::from(FEATURE_UNIT)).round() as i16
                    };
                    Vec::from_iter(
                        (0..).zip(columns.iter().zip(&units).map(count)).filter(|it| it.1 != 0),
                    )
                };
                let (mut positions, mut numbers) = (Positions::default(), 0..);
                for &(count, half_points) in &fens.games {
                    positions.add_game(
                        &Vec::from_iter(numbers.by_ref().take(count).map(features)),
                        half_points,
                    );
                }
                positions
            });
        Self { training, validation, units }
    }
}
