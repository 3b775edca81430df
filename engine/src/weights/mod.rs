//! The engine's named run-time values: evaluation weights and search margins.

mod file;
mod margins;

use std::fmt;
use std::sync::Arc;

use kingrace_rules::Variant;

use crate::term::Term;
use crate::variants::general::{self, Survey};
use crate::variants::{assets, evaluation_terms};
pub(crate) use margins::Margins;

/// The two tables of a weights file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Section {
    /// Evaluation weights, in centipawns for each count of a feature.
    Eval,
    /// The search's margins.
    Search,
}

impl fmt::Display for Section {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Eval => "eval",
            Self::Search => "search",
        })
    }
}

/// One number that can be tuned.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parameter {
    /// Such as `tempo`, or `king_rank[3]` for an array's fourth value.
    pub name: String,
    /// The table that holds it.
    pub section: Section,
    /// The smallest value that the engine accepts.
    pub min: i32,
    /// The largest value that the engine accepts.
    pub max: i32,
    /// A change that is large enough to show in games, and small enough not to ruin them.
    pub step: i32,
}

/// Why weights were refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WeightsError {
    /// No weight has this name.
    #[error("there is no weight {name:?}; did you mean {nearest}? `kingrace weights` lists them")]
    Unknown {
        /// The name given.
        name: String,
        /// The most similar name that exists.
        nearest: String,
    },
    /// A value that the engine cannot hold.
    #[error("{name} is {value}, which would overflow the engine; keep it from {min} to {max}")]
    OutOfRange {
        /// The weight.
        name: String,
        /// The value given.
        value: i64,
        /// The smallest value allowed.
        min: i32,
        /// The largest value allowed.
        max: i32,
    },
    /// Something is wrong on one line of a weights file.
    #[error("line {line}: {problem}")]
    Line {
        /// Counted from 1.
        line: usize,
        /// What is wrong, and the remedy.
        problem: String,
    },
}

/// A value, within its range, for every [`Parameter`] of one variant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    variant: Variant,
    parameters: Arc<[Parameter]>,
    values: Vec<i32>,
}

impl Weights {
    /// The weights that the engine ships with, or derives from the variant's rules.
    ///
    /// # Errors
    /// The shipped file is damaged, which the tests rule out.
    pub fn defaults(variant: Variant) -> Result<Self, WeightsError> {
        let parameters: Arc<[Parameter]> =
            terms(variant).flat_map(|(section, term)| parameters_of(section, term)).collect();
        let (mut values, file) = match assets(variant) {
            Some(assets) => (Vec::new(), assets.default_weights),
            None => {
                let features = Survey::of(variant).features.iter();
                (features.flat_map(|it| &it.defaults).copied().collect(), general::MARGINS)
            }
        };
        values.resize(parameters.len(), 0);
        let mut weights = Self { variant: variant.usual(), values, parameters };
        file::read_into(&mut weights, file)?;
        Ok(weights)
    }

    /// Reads a weights file. What it leaves out keeps its default.
    ///
    /// # Errors
    /// If the file is not TOML, is another variant's, or holds a wrong name or value.
    pub fn from_toml(variant: Variant, text: &str) -> Result<Self, WeightsError> {
        let mut weights = Self::defaults(variant)?;
        file::read_into(&mut weights, text)?;
        Ok(weights)
    }

    /// A weights file with every value, each under a line that explains it.
    pub fn to_toml(&self) -> String {
        file::write(self)
    }

    /// The same values, marked as made for other switches of the same variant.
    #[must_use]
    pub fn made_for(self, variant: Variant) -> Self {
        assert_eq!(variant.usual(), self.variant.usual());
        Self { variant, ..self }
    }

    /// The variant that these were made for. They serve under any of its rule switches.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// Every parameter, the evaluation's first.
    pub fn parameters(&self) -> &[Parameter] {
        &self.parameters
    }

    /// The values, in the order of [`parameters`](Self::parameters).
    pub fn values(&self) -> &[i32] {
        &self.values
    }

    /// The first weight of the hand-written evaluation that differs from its default. A network
    /// would ignore it.
    pub fn changed_evaluation_weight(&self) -> Option<&str> {
        let defaults = Self::defaults(self.variant).ok()?;
        let mut all = self.parameters.iter().zip(self.values.iter().zip(defaults.values));
        let changed = all.find(|(it, (own, usual))| it.section == Section::Eval && *own != usual);
        changed.map(|(parameter, _)| &*parameter.name)
    }

    /// Changes one value.
    ///
    /// # Errors
    /// If the value is outside the parameter's range.
    ///
    /// # Panics
    /// If there is no parameter at `index`.
    pub fn set(&mut self, index: usize, value: i32) -> Result<(), WeightsError> {
        self.set_wide(index, value.into())
    }

    fn set_wide(&mut self, index: usize, value: i64) -> Result<(), WeightsError> {
        let &Parameter { ref name, min, max, .. } = &self.parameters[index];
        self.values[index] = (value.try_into().ok().filter(|value| (min..=max).contains(value)))
            .ok_or_else(|| WeightsError::OutOfRange { name: name.clone(), value, min, max })?;
        Ok(())
    }

    /// The indices that a name stands for: one for `king_rank[3]`, and all of them for `king_rank`.
    /// `material` stands for `material_p`, `material_n` and so on, where each piece has its own.
    ///
    /// # Errors
    /// If there is no such name, suggesting the nearest.
    pub fn find(&self, name: &str) -> Result<Vec<usize>, WeightsError> {
        let wanted = name.to_ascii_lowercase();
        let names = || {
            self.parameters.iter().map(|parameter| match parameter.name.split_once('[') {
                Some((array, _)) if !wanted.contains('[') => array,
                _ => &parameter.name,
            })
        };
        let is_wanted = |known: &str| {
            let rest = known.strip_prefix(&wanted);
            rest.is_some_and(|rest| matches!(rest.as_bytes(), [] | [b'_', _]))
        };
        let found: Vec<usize> =
            names().enumerate().filter(|&(_, known)| is_wanted(known)).map(|(at, _)| at).collect();
        if !found.is_empty() {
            return Ok(found);
        }
        let likeness = |known: &str| strsim::jaro_winkler(known, &wanted);
        let nearest = names().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        let nearest = nearest.unwrap_or_default().to_owned();
        Err(WeightsError::Unknown { name: name.to_owned(), nearest })
    }

    pub(crate) fn section(&self, section: Section) -> &[i32] {
        let split = self.parameters.partition_point(|parameter| parameter.section == Section::Eval);
        match section {
            Section::Eval => &self.values[..split],
            Section::Search => &self.values[split..],
        }
    }
}

fn terms(variant: Variant) -> impl Iterator<Item = (Section, Term)> {
    let evaluation = evaluation_terms(variant).into_iter().map(|term| (Section::Eval, term));
    evaluation.chain(margins::TERMS.iter().map(|&term| (Section::Search, term)))
}

fn parameters_of(section: Section, term: Term) -> impl Iterator<Item = Parameter> {
    let key = term.key();
    (0..term.len).map(move |index| Parameter {
        name: if term.len == 1 { key.clone() } else { format!("{key}[{index}]") },
        section,
        min: term.min,
        max: term.max,
        step: term.step,
    })
}
