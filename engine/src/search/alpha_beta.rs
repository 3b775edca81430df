//! The full-width search.

use arrayvec::ArrayVec;
use kingrace_rules::Move;
use multiversion::multiversion;

use super::ordering::{Picker, is_quiet_move};
use super::pruning::{is_futile, is_late, is_pruned_by_exchange, reduction};
use super::quiescence::quiesce;
use super::root::shifted;
use super::table::{Bound, Finding};
use super::tree::{NOTHING, Tree};
use crate::evaluation::Evaluator;
use crate::score::{Foregone, INFINITE, MAX_PLY, WON_AT_LAST, is_decisive};
use crate::variants::Searchable;

/// Reverse futility pruning applies with at most this many plies left.
const FUTILITY_DEPTH: i32 = 6;
/// How many of the quiet moves that came before a refutation lose history score.
const BLAMED_MOVES: usize = 32;

/// What is asked of a node: its score to `depth`, if that lies between `alpha` and `beta`.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) alpha: i32,
    pub(super) beta: i32,
    pub(super) depth: i32,
    pub(super) ply: usize,
    /// False right after a pass.
    pub(super) may_pass: bool,
}

impl Node {
    /// Whether the exact score is wanted, and not only which side of one value it lies on.
    #[inline(always)]
    fn is_principal(self) -> bool {
        self.beta - self.alpha > 1
    }

    /// The question for a child, given the window as the parent sees it.
    #[inline(always)]
    fn child(self, alpha: i32, beta: i32, depth: i32) -> Self {
        Self { alpha: -beta, beta: -alpha, depth, ply: self.ply + 1, may_pass: true }
    }
}

/// The score of an undecided position for the side to move; nonsense once the tree has stopped.
#[cfg_attr(not(unoptimised), inline(always))]
pub(super) fn search<P: Searchable, E: Evaluator<P>>(
    tree: &mut Tree<'_, E>,
    position: &P,
    node: Node,
) -> i32 {
    if node.depth <= 0 || node.ply >= MAX_PLY {
        quiesce(tree, position, node.alpha, node.beta, node.ply)
    } else {
        full_width(tree, position, node)
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
#[cfg_attr(not(target_arch = "x86_64"), inline(never))]
fn full_width<P: Searchable, E: Evaluator<P>>(
    tree: &mut Tree<'_, E>,
    position: &P,
    node: Node,
) -> i32 {
    let Node { alpha, beta, depth, ply, .. } = node;
    let key = position.board().key();
    if tree.enter(key, ply) {
        return 0;
    }
    let entry = tree.memory.table.probe(key, depth);
    if let Some(entry) = entry
        && !node.is_principal()
        && i32::from(entry.depth) >= depth
        && entry.answers(alpha, beta, ply)
        && !(is_decisive(entry.score(0)) && tree.may_overturn(position, ply, entry.score(0)))
    {
        return entry.score(ply);
    }
    let evaluation = match entry {
        Some(entry) => entry.evaluation.into(),
        None => tree.memory.evaluator.evaluate(position),
    };
    let in_danger = position.in_danger();
    if !node.is_principal() && !in_danger && !is_decisive(beta) {
        // Reverse futility pruning.
        if depth <= FUTILITY_DEPTH && evaluation - tree.memory.margins.futility * depth >= beta {
            return evaluation;
        }
        if let Some(score) = null_move_cutoff(tree, position, node, evaluation) {
            return score;
        }
    }

    let remembered = match entry {
        _ if ply == 0 => tree.root_best.0,
        Some(entry) => entry.best,
        None => Move::NONE,
    };
    let node = Node { depth: depth + i32::from(in_danger), ..node };
    let calm = (ply > 0 && !in_danger).then_some(evaluation);
    let (best, score) = search_moves(tree, position, node, remembered, calm);
    if !tree.stopped {
        let bound = match score {
            _ if tree.depends_on < ply as isize => Bound::Unknown,
            _ if ply == 0 && !tree.root.moves.is_empty() => Bound::Unknown,
            _ if score >= beta => Bound::AtLeast,
            _ if score <= alpha => Bound::AtMost,
            _ => Bound::Exact,
        };
        tree.memory.table.store(key, ply, Finding { best, score, evaluation, depth, bound });
    }
    score
}

/// A score of at least beta, where the position holds that even after passing the turn.
#[cfg_attr(not(unoptimised), inline(always))]
fn null_move_cutoff<P: Searchable, E: Evaluator<P>>(
    tree: &mut Tree<'_, E>,
    position: &P,
    node: Node,
    evaluation: i32,
) -> Option<i32> {
    let Node { beta, depth, .. } = node;
    let margins = &tree.memory.margins;
    if depth < 2 || evaluation < beta || !node.may_pass {
        return None;
    }
    let passed = position.passed()?;
    let reduced = depth - margins.null_move_reduction - depth / 4;
    let question = Node { may_pass: false, ..node.child(beta - 1, beta, reduced) };
    let score = -search(tree, &passed, question);
    // A pass is no legal move, so it proves no win.
    (score >= beta).then_some(if is_decisive(score) { beta } else { score })
}

/// The best move, if one beats alpha, and the node's score. `calm` is the evaluation of a node in
/// which unlikely moves may be skipped.
#[cfg_attr(not(unoptimised), inline(always))]
fn search_moves<P: Searchable, E: Evaluator<P>>(
    tree: &mut Tree<'_, E>,
    position: &P,
    node: Node,
    remembered: Move,
    calm: Option<i32>,
) -> (Move, i32) {
    let Node { mut alpha, beta, depth, ply, .. } = node;
    let (mut best, mut best_score) = (Move::NONE, -INFINITE);
    let mut depends_on = NOTHING;
    let mut tried = 0;
    let mut failed = ArrayVec::<Move, BLAMED_MOVES>::new();
    let mut picker = Picker::new(remembered, true);
    while let Some(mv) = picker.next(position, &tree.memory.history, ply) {
        let Some(bonus) = (if ply == 0 { tree.root.bonus(mv) } else { Some(0) }) else { continue };
        let may_skip = calm.is_some() && best_score > -WON_AT_LAST;
        if may_skip && is_pruned_by_exchange(&tree.memory.margins, depth, position, mv) {
            continue;
        }
        let quiet = is_quiet_move(position, mv);
        let mut reduced = 0;
        if quiet && tried >= 2 && depth >= 3 {
            let board = position.board();
            let node_history = tree.memory.history.at_node(board, ply);
            let history_score = node_history.score(board.piece_on(mv.from()), mv.to());
            reduced =
                reduction(&tree.memory.margins, depth, tried, history_score, node.is_principal());
        }
        let child = position.after(mv);
        let asked = Node { alpha: shifted(alpha, -bonus), beta: shifted(beta, -bonus), ..node };
        let score = match tree.known_score(position, &child, ply + 1) {
            Some(score) => -score,
            None if tried == 0 => {
                -search(tree, &child, node.child(asked.alpha, asked.beta, depth - 1))
            }
            None => scout(tree, &child, asked, reduced),
        };
        let score = shifted(score, bonus);
        tried += 1;
        if tree.stopped {
            return (best, best_score);
        }
        depends_on = depends_on.min(tree.depends_on);
        best_score = best_score.max(score);
        if score > alpha {
            (best, alpha) = (mv, score);
            if ply == 0 {
                tree.root_best = (mv, score);
            }
            if score >= beta {
                if quiet {
                    tree.memory.history.reward(position.board(), ply, depth, mv, &failed);
                }
                // One refutation is the whole proof, so only its own line matters.
                return (best, score);
            }
        }
        if quiet && !failed.is_full() {
            failed.push(mv);
        }
        if let Some(evaluation) = calm
            && !node.is_principal()
            && best_score > -WON_AT_LAST
            && (is_late(&tree.memory.margins, depth, tried)
                || is_futile(&tree.memory.margins, depth, alpha - evaluation))
        {
            picker.keep_to_king(position.board().king(position.board().side()));
        }
    }
    tree.depends_on = depends_on;
    if best_score == -INFINITE {
        best_score = Foregone::over(position.board().side(), position.without_moves()).score(ply);
    }
    (best, best_score)
}

/// The score of a later move, which is searched in full only once cheaper searches say that it
/// beats alpha.
#[cfg_attr(not(unoptimised), inline(always))]
fn scout<P: Searchable, E: Evaluator<P>>(
    tree: &mut Tree<'_, E>,
    child: &P,
    node: Node,
    reduced: i32,
) -> i32 {
    let Node { alpha, beta, depth, .. } = node;
    let mut score = -search(tree, child, node.child(alpha, alpha + 1, depth - 1 - reduced));
    if score > alpha && reduced > 0 {
        score = -search(tree, child, node.child(alpha, alpha + 1, depth - 1));
    }
    if score > alpha && score < beta {
        score = -search(tree, child, node.child(alpha, beta, depth - 1));
    }
    score
}
