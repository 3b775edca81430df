//! Ways to answer a node without searching its moves in full.

use kingrace_rules::Move;
use multiversion::multiversion;

use super::alpha_beta::search;
use super::entry::Entry;
use super::history::Step;
use super::node::{Glance, Node};
use super::ordering::Picker;
use super::quiescence::quiesce;
use super::tree::Tree;
use crate::evaluation::Evaluator;
use crate::score::is_decisive;
use crate::variants::Searchable;

/// Reverse futility pruning applies with at most this many plies left.
const FUTILITY_DEPTH: i32 = 8;
/// Razoring applies with at most this many.
const RAZOR_DEPTH: i32 = 3;
/// ProbCut searches this many plies less.
const PROBCUT_REDUCTION: i32 = 4;

/// A score outside the null window of a node that is in no danger, if one is all but sure.
#[cfg_attr(not(unoptimised), inline(always))]
pub(super) fn early_cutoff<P: Searchable, E: Evaluator<P>>(
    tree: &mut Tree<'_, E>,
    position: &P,
    node: Node,
    glance: &Glance,
) -> Option<i32> {
    let Node { alpha, beta, depth, ply, .. } = node;
    let margins = &tree.memory.margins;
    let estimate = Entry::estimate(glance.known, glance.evaluation);
    // Reverse futility pruning.
    let margin = margins.futility * depth - margins.improving * i32::from(glance.is_improving);
    if depth <= FUTILITY_DEPTH && estimate - margin.max(0) >= beta {
        return Some((estimate + beta) / 2);
    }
    // Razoring: so far behind, only a noisy move could help.
    if depth <= RAZOR_DEPTH && estimate + margins.razor * depth <= alpha {
        let score = quiesce(tree, position, alpha, beta, ply);
        if score <= alpha {
            return Some(score);
        }
    }
    match null_move_cutoff(tree, position, node, estimate) {
        None if depth > PROBCUT_REDUCTION => probable_cutoff(tree, position, node, glance),
        score => score,
    }
}

/// A score of at least beta, where the position holds that even after passing the turn.
#[cfg_attr(not(unoptimised), inline(always))]
fn null_move_cutoff<P: Searchable, E: Evaluator<P>>(
    tree: &mut Tree<'_, E>,
    position: &P,
    node: Node,
    estimate: i32,
) -> Option<i32> {
    let Node { beta, depth, ply, .. } = node;
    let margins = &tree.memory.margins;
    if depth < 2 || estimate < beta || tree.frames[ply - 1].made_null_move {
        return None;
    }
    let passed = position.after_null_move()?;
    let for_lead = ((estimate - beta) / margins.null_move).min(3);
    let reduced = depth - margins.null_move_reduction - depth / 4 - for_lead;
    tree.memory.table.prefetch(passed.key(), reduced);
    (tree.frames[ply].step, tree.frames[ply].made_null_move) = (Step::NONE, true);
    let score = -search(tree, &passed, node.child(beta - 1, beta, reduced));
    tree.frames[ply].made_null_move = false;
    // A pass is no legal move, so it proves no win.
    (score >= beta).then_some(if is_decisive(score) { beta } else { score })
}

/// ProbCut (Buro): a noisy move that is far above beta in a short search will hold it in a long one.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
#[cfg_attr(not(target_arch = "x86_64"), inline(never))]
fn probable_cutoff<P: Searchable, E: Evaluator<P>>(
    tree: &mut Tree<'_, E>,
    position: &P,
    node: Node,
    glance: &Glance,
) -> Option<i32> {
    let Node { beta, depth, ply, .. } = node;
    let (raised, shorter) = (beta + tree.memory.margins.probcut, depth - PROBCUT_REDUCTION);
    let is_known_short =
        glance.known.is_some_and(|known| known.depth > shorter && known.score < raised);
    if is_decisive(raised) || is_known_short {
        return None;
    }
    let mut picker = Picker::new(Move::NONE, false);
    while let Some(mv) = picker.next(position, &tree.memory.history, tree.setting(ply)) {
        if !position.exchange_at_least(mv, raised - glance.evaluation) {
            continue;
        }
        let child = position.after(mv);
        if tree.known_score(position, &child, ply + 1).is_some() {
            continue;
        }
        tree.frames[ply].step = Step::new(position, position.mover(mv), mv);
        if -quiesce(tree, &child, -raised, 1 - raised, ply + 1) >= raised {
            let score = -search(tree, &child, node.child(raised - 1, raised, shorter));
            if score >= raised {
                return Some(if is_decisive(score) { score } else { score - (raised - beta) });
            }
        }
    }
    None
}
