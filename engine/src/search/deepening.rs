//! Iterative deepening: the same search, one ply deeper each time, until a limit is met.

use std::marker::PhantomData;

use kingrace_rules::{Game, Move};

use super::alpha_beta::{Node, search};
use super::limits::{Limits, TimeBudget, Watcher};
use super::tree::{Memory, Tree};
use super::{Analysis, EngineSettings, Searcher};
use crate::evaluation::Evaluator;
use crate::score::{INFINITE, MAX_PLY, Score, WON, is_decisive};
use crate::variants::Searchable;

/// The first depth may take this many nodes whatever the limit, so that no move is played unseen.
const FIRST_DEPTH_NODES: u64 = 5000;
/// Before this depth, scores swing too much for a narrow window.
const ASPIRATION_DEPTH: i32 = 4;

pub(super) struct Deepening<P, E> {
    memory: Memory<E>,
    variant: PhantomData<P>,
}

impl<P: Searchable, E: Evaluator<P>> Deepening<P, E> {
    pub(super) fn boxed(settings: &EngineSettings, evaluator: E) -> Box<dyn Searcher> {
        let memory = Memory::new(settings, evaluator);
        Box::new(Self { memory, variant: PhantomData })
    }
}

impl<P: Searchable, E: Evaluator<P>> Searcher for Deepening<P, E> {
    fn new_game(&mut self) {
        self.memory.table.clear();
        self.memory.history.clear();
    }

    fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        watcher: &mut dyn Watcher,
    ) -> Option<Analysis> {
        let history = game.history_of::<P>()?;
        let root = history.current();
        let legal = game.history().legal();
        let first = self.memory.table.recall(root.board().key()).map(|entry| entry.best);
        let first = first.filter(|mv| legal.contains(mv)).or(legal.iter().copied().min())?;
        let node_limit = limits.nodes.unwrap_or(u64::MAX);
        let mut tree = Tree::new(&mut self.memory, watcher, history, first);
        tree.time = TimeBudget::new(limits, P::MOVES_EXPECTED);
        (tree.node_limit, tree.next_look) =
            (node_limit.max(FIRST_DEPTH_NODES), FIRST_DEPTH_NODES / 10);
        let (mut completed, mut steady_depths) = (0, 0);
        for depth in 1..=limits.depth.unwrap_or(u32::MAX).clamp(1, MAX_PLY as u32 - 1) as i32 {
            let (best_before, _) = tree.root_best;
            let score = aspire(&mut tree, root, depth);
            if tree.stopped {
                break;
            }
            completed = depth;
            steady_depths = if tree.root_best.0 == best_before { steady_depths + 1 } else { 0 };
            let analysis = analysis(&tree, root, completed);
            tree.watcher.on_depth(&analysis);
            // At twice the depth of a forced result, a better one is unlikely to be hiding.
            let settled = depth > 2 * (WON - score.abs());
            let only_move = legal.len() == 1 && limits.clock.is_some();
            let late =
                tree.time.is_some_and(|time| time.is_spent(tree.watcher.elapsed(), steady_depths));
            if settled || only_move || late {
                break;
            }
            tree.node_limit = node_limit;
            tree.next_look = tree.next_look.min(node_limit);
        }
        Some(analysis(&tree, root, completed))
    }
}

/// The root's score, looked for near the last depth's, in a window that widens until it holds it.
fn aspire<P: Searchable, E: Evaluator<P>>(tree: &mut Tree<'_, E>, root: &P, depth: i32) -> i32 {
    let (guess, mut width) = (tree.root_best.1, tree.memory.margins.aspiration);
    let (mut alpha, mut beta) = if depth < ASPIRATION_DEPTH || is_decisive(guess) {
        (-INFINITE, INFINITE)
    } else {
        (guess - width, guess + width)
    };
    loop {
        let score = search(tree, root, Node { alpha, beta, depth, ply: 0, may_pass: false });
        if tree.stopped || (alpha < score && score < beta) {
            return score;
        }
        width *= 2;
        if score <= alpha {
            alpha = (score - width).max(-INFINITE);
        } else {
            beta = (score + width).min(INFINITE);
        }
    }
}

/// The best root move so far, with the line that the hash table gives after it.
fn analysis<P: Searchable, E>(tree: &Tree<'_, E>, root: &P, depth: i32) -> Analysis {
    let (best, score) = tree.root_best;
    let mut line = vec![best];
    let mut keys = vec![root.board().key()];
    let mut position = root.after(best);
    while line.len() < depth as usize && position.decided().is_none() {
        let key = position.board().key();
        let ended = keys.contains(&key) || tree.seen_twice.contains(&key);
        let next = tree.memory.table.recall(key).map_or(Move::NONE, |entry| entry.best);
        if ended || next == Move::NONE || position.exhausted().is_some() {
            break;
        }
        keys.push(key);
        line.push(next);
        position = position.after(next);
    }
    Analysis { best, score: Score::new(score), depth: depth as u32, nodes: tree.nodes, line }
}
