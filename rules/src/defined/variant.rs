//! A compiled variant, as a value that is as cheap to copy as a built-in one.

use std::any::Any;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use cozy_chess::Piece;

use super::description::Description;
use super::history::DefinedHistory;
use super::position::Position;
use super::rule_set::RuleSet;
use super::values::Verdict;
use super::{fen, keys};
use crate::fen::FenError;

/// A variant of a rules file. Two are equal if their rules are, whatever their names.
#[derive(Clone, Copy)]
pub struct Defined(pub(super) &'static Compiled);

pub(super) struct Compiled {
    pub(super) name: String,
    pub(super) title: String,
    pub(super) is_shipped: bool,
    /// Its resolved rules, a key to a line.
    pub(super) text: String,
    pub(super) digest: u64,
    pub(super) start_fen: String,
    pub(super) rules: RuleSet,
    pub(super) derived: OnceLock<Box<dyn Any + Send + Sync>>,
}

impl Defined {
    /// Its resolved rules: the lines of a section that has no parent.
    pub fn rules(self) -> &'static str {
        &self.0.text
    }

    /// A short name for its rules.
    pub fn digest(self) -> String {
        format!("{:016x}", self.0.digest)
    }

    /// Whether it comes with kingrace, so that other programs know it by its name.
    pub fn is_shipped(self) -> bool {
        self.0.is_shipped
    }

    /// Each piece's moves as a diagram, and the other rules and the endings in words.
    pub fn description(self) -> Description {
        self.0.rules.description(self.start().castling_rooks != 0)
    }

    /// What the engine derives from the rules and the start, made once and kept as long as they are.
    #[doc(hidden)]
    pub fn derived<T: Any + Send + Sync>(
        self,
        derive: fn(&'static RuleSet, &Position) -> T,
    ) -> &'static T {
        let made = self.0.derived.get_or_init(|| Box::new(derive(&self.0.rules, &self.start())));
        made.downcast_ref().expect("only one type is ever derived")
    }

    /// Its rules as tables.
    #[doc(hidden)]
    pub fn rule_set(self) -> &'static RuleSet {
        &self.0.rules
    }

    fn start(self) -> Position {
        self.position(self.start_fen())
    }

    /// Of a FEN that is known to be valid.
    pub(crate) fn position(self, fen: &str) -> Position {
        fen::read(&self.0.rules, fen).expect("the FEN is valid").0
    }

    pub(crate) fn name(self) -> &'static str {
        &self.0.name
    }

    pub(crate) fn title(self) -> &'static str {
        &self.0.title
    }

    pub(crate) fn start_fen(self) -> &'static str {
        &self.0.start_fen
    }

    pub(crate) fn size(self) -> (usize, usize) {
        (self.0.rules.files, self.0.rules.ranks)
    }

    pub(crate) fn pictures(self) -> Vec<(char, Option<Piece>)> {
        self.0
            .rules
            .pieces
            .iter()
            .map(|it| (it.letter, keys::picture(it.slot, it.letter)))
            .collect()
    }

    /// Whether no move rule is sure to end its games.
    pub(crate) fn may_never_end(self) -> bool {
        self.0.rules.endings.move_rule == 0 || self.0.rules.captures_go_to_hand
    }

    pub(crate) fn has_draws(self) -> bool {
        let it = &self.0.rules.endings;
        [
            Some(it.checkmate),
            Some(it.stalemate),
            it.extinction,
            (it.repetitions > 0).then_some(it.repetition),
        ]
        .contains(&Some(Verdict::Draw))
            || it.move_rule > 0
            || it.stalemate_counts
            || it.flag_reply
            || it.flag_safe
            || it.perpetual_check_loses
    }

    /// The history of a FEN, and its move number.
    pub(crate) fn history(self, fen: &str) -> Result<(DefinedHistory, u32), FenError> {
        DefinedHistory::starting_at(&self.0.rules, fen)
    }
}

impl PartialEq for Defined {
    fn eq(&self, other: &Self) -> bool {
        self.0.digest == other.0.digest
    }
}

impl Eq for Defined {}

impl PartialOrd for Defined {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Defined {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.digest.cmp(&other.0.digest)
    }
}

impl Hash for Defined {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.digest.hash(state);
    }
}

impl fmt::Debug for Defined {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}@{}", self.name(), self.digest())
    }
}
