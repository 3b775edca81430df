//! The state of one search, and the results that depend on the path through it.

use kingrace_rules::{Move, Outcome};

use super::correction::{Corrections, Kinds};
use super::entry::Entry;
use super::history::{MoveHistory, QuietPlace, Setting, Step};
use super::limits::{TimeBudget, Watcher};
use super::table::Table;
use super::{EngineSettings, Root};
use crate::score::{EVALUATION_LIMIT, MAX_PLY, ProvenResult, WON, is_decisive};
use crate::variants::{Past, Searchable};
use crate::weights::Margins;

/// How many nodes pass between looks at the clock.
pub(super) const NODES_PER_LOOK: u64 = 1024;

/// Stands for "no earlier position" in [`Tree::depends_on`].
pub(super) const NOTHING: isize = isize::MAX;

/// What an engine keeps from one move to the next.
pub(super) struct Memory<E> {
    pub(super) evaluator: E,
    pub(super) margins: Margins,
    pub(super) table: Table,
    pub(super) history: MoveHistory,
    pub(super) corrections: Corrections,
}

impl<E> Memory<E> {
    pub(super) fn new(settings: &EngineSettings, evaluator: E, table: Table) -> Self {
        Self {
            evaluator,
            margins: Margins::new(&settings.weights),
            table,
            history: MoveHistory::new(),
            corrections: Corrections::new(),
        }
    }

    pub(super) fn clear(&mut self) {
        self.table.clear();
        self.history.clear();
        self.corrections.clear();
    }
}

/// What a node on the path leaves for those below it.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) evaluation: i32,
    /// The move that is being searched.
    pub(super) step: Step,
    /// Its place in the history, if it is quiet.
    pub(super) quiet: Option<QuietPlace>,
    pub(super) made_null_move: bool,
}

pub(super) struct Tree<'a, E> {
    pub(super) memory: &'a mut Memory<E>,
    pub(super) watcher: &'a mut dyn Watcher,
    pub(super) time: Option<TimeBudget>,
    pub(super) node_limit: u64,
    pub(super) nodes: u64,
    /// The node count at which the limits are next looked at.
    pub(super) next_look: u64,
    /// The node count at which the search past the horizon follows no more moves.
    pub(super) fight_ends: u64,
    pub(super) stopped: bool,
    /// The keys of the positions from the root to the current node.
    pub(super) path: [u64; MAX_PLY + 1],
    pub(super) frames: [Frame; MAX_PLY + 1],
    /// The depth that the root is being searched to.
    pub(super) root_depth: usize,
    /// The nodes that have gone into the best root move since it became that, and that move.
    pub(super) effort: (Move, u64),
    /// The positions of the game that have stood twice.
    pub(super) seen_twice: &'a [u64],
    /// The positions of the game before the root that can still be repeated.
    pub(super) earlier: &'a [u64],
    /// The ply of the oldest position whose repetition the last score rests on; -1 is the game's
    /// history.
    pub(super) depends_on: isize,
    /// The best root move so far, with its score.
    pub(super) root_best: (Move, i32),
    pub(super) root: Root,
}

impl<'a, E> Tree<'a, E> {
    /// A search of the game's current position with no limits, which tries `first` first.
    pub(super) fn new(
        memory: &'a mut Memory<E>,
        watcher: &'a mut dyn Watcher,
        past: &'a Past<'a>,
        first: Move,
    ) -> Self {
        Self {
            memory,
            watcher,
            time: None,
            node_limit: u64::MAX,
            nodes: 0,
            next_look: 0,
            fight_ends: 0,
            stopped: false,
            path: [0; MAX_PLY + 1],
            frames: [Frame { evaluation: 0, step: Step::NONE, quiet: None, made_null_move: false };
                MAX_PLY + 1],
            root_depth: 0,
            effort: (first, 0),
            seen_twice: &past.seen_twice,
            earlier: &past.earlier,
            depends_on: NOTHING,
            root_best: (first, 0),
            root: Root::default(),
        }
    }

    /// Counts a node, and says whether the search must stop.
    #[inline(always)]
    pub(super) fn enter(&mut self, key: u64, ply: usize) -> bool {
        if self.nodes >= self.next_look {
            self.look_at_limits();
        }
        self.nodes += u64::from(!self.stopped);
        self.path[ply] = key;
        self.depends_on = NOTHING;
        self.stopped
    }

    /// Counts the nodes of a root move, if it is or has just become the best.
    pub(super) fn count_effort(&mut self, mv: Move, is_best: bool, nodes: u64) {
        if self.effort.0 == mv {
            self.effort.1 += nodes;
        } else if is_best {
            self.effort = (mv, nodes);
        }
    }

    /// The last two moves before the node at `ply`, the later one first.
    #[inline(always)]
    pub(super) fn steps_before(&self, ply: usize) -> [Step; 2] {
        let step =
            |back: usize| self.frames.get(ply.wrapping_sub(back)).map_or(Step::NONE, |it| it.step);
        [step(1), step(2)]
    }

    #[inline(always)]
    pub(super) fn setting(&self, ply: usize) -> Setting {
        Setting { ply, steps: self.steps_before(ply), attacked: 0 }
    }

    #[inline(always)]
    pub(super) fn corrected(&self, evaluation: i32, kinds: Kinds) -> i32 {
        let correction = self.memory.corrections.of(kinds, self.memory.margins.correction);
        (evaluation + correction).clamp(-EVALUATION_LIMIT, EVALUATION_LIMIT)
    }

    /// Whether an entry of the table answers a search between `alpha` and `beta` on this path.
    #[inline(always)]
    pub(super) fn is_answer<P: Searchable>(
        &self,
        position: &P,
        known: Entry,
        alpha: i32,
        beta: i32,
        ply: usize,
    ) -> bool {
        known.answers(alpha, beta)
            && !(is_decisive(known.score) && self.may_overturn(position, ply, known.score))
    }

    /// Whether the last `score`, of the node at `ply`, is worth having on other paths to that node.
    /// A forced result must hold on all of them. An estimate may rest on a cycle in the search, since
    /// searching such nodes again costs more than its error does.
    #[inline(always)]
    pub(super) fn may_store(&self, score: i32, ply: usize) -> bool {
        self.depends_on >= if is_decisive(score) { ply as isize } else { 0 }
    }

    #[cold]
    fn look_at_limits(&mut self) {
        self.stopped = self.stopped
            || self.nodes >= self.node_limit
            || self.watcher.stop_requested()
            || self.time.is_some_and(|time| self.watcher.elapsed() >= time.hard);
        if !self.stopped {
            self.next_look = self.node_limit.min(self.nodes + NODES_PER_LOOK);
        }
    }

    /// The score of `child`, which stands at `ply`, for its side to move, if it needs no search.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn known_score<P: Searchable>(
        &mut self,
        parent: &P,
        child: &P,
        ply: usize,
    ) -> Option<i32> {
        self.depends_on = NOTHING;
        if let Some(outcome) = child.decided() {
            return Some(ProvenResult::over(child.side(), outcome).score(ply));
        }
        if child.reversible_plies() >= 4 {
            if self.seen_twice.contains(&child.key()) {
                self.depends_on = -1;
                return Some(repetition_score(parent, child, ply));
            }
            let mut back = 4;
            while back <= ply.min(child.reversible_plies() as usize) {
                if self.path[ply - back] == child.key() {
                    match self.repetition(parent, child, ply - back, ply) {
                        None => break,
                        score => return score,
                    }
                }
                back += 2;
            }
        }
        if child.exhausted().is_some() {
            self.depends_on = -1;
            return Some(0);
        }
        child.proven_result().map(|proven_result| proven_result.score(ply))
    }

    /// The score of a move from `parent` to `child`, which returns at `ply` to the position of ply `before`.
    #[cold]
    fn repetition<P: Searchable>(
        &mut self,
        parent: &P,
        child: &P,
        before: usize,
        ply: usize,
    ) -> Option<i32> {
        // A cycle that is worth going round once is worth going round until the game is drawn.
        if !P::HAS_EXACT_REPETITION || matches!(parent.repeating(child), Outcome::Draw(_)) {
            self.depends_on = before as isize;
            return Some(repetition_score(parent, child, ply));
        }
        // Where a repetition loses, another move of the cycle may be the first to make a third
        // occurrence, so a second one settles nothing.
        self.stood_before(before).then(|| {
            self.depends_on = -1;
            repetition_score(parent, child, ply)
        })
    }

    /// Whether the position at `ply` of the path is not there for the first time.
    fn stood_before(&self, ply: usize) -> bool {
        let key = self.path[ply];
        self.path[..ply].contains(&key) || self.earlier.contains(&key)
    }

    /// Whether a repetition or the halfmove clock could come before a forced result that was found
    /// by another way to `position`.
    #[cold]
    fn may_overturn<P: Searchable>(&self, position: &P, ply: usize, score: i32) -> bool {
        let (clock, cycle) =
            (position.halfmove_clock() as usize, position.reversible_plies() as usize);
        clock + (WON - score.abs()) as usize > position.longest_clock() + ply
            || cycle >= ply && !self.seen_twice.is_empty()
            || (ply.saturating_sub(cycle)..=ply).any(|ply| self.stood_before(ply))
    }
}

/// The score of `child`, at `ply`, if the move from `parent` ends the game by a repetition.
#[inline(always)]
fn repetition_score<P: Searchable>(parent: &P, child: &P, ply: usize) -> i32 {
    let score = ProvenResult::over(child.side(), parent.repeating(child)).score(ply);
    if P::HAS_EXACT_REPETITION { score } else { score.clamp(-EVALUATION_LIMIT, EVALUATION_LIMIT) }
}
