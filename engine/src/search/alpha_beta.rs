//! The full-width search of one node.

use kingrace_rules::Move;
use multiversion::multiversion;

use super::correction::Kinds;
use super::cutoffs::early_cutoff;
use super::entry::{Bound, Entry};
use super::move_loop::search_moves;
use super::node::{Glance, Node};
use super::quiescence::quiesce;
use super::tree::{Frame, Tree};
use crate::evaluation::Evaluator;
use crate::score::{INFINITE, MAX_PLY, WON, is_decisive};
use crate::variants::Searchable;

/// From this depth, a node for which the table has no move is searched a ply less.
const UNGUIDED_DEPTH: i32 = 4;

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
    let key = position.key();
    if tree.enter(key, ply) {
        return 0;
    }
    // A quicker result is known than any that this line could still bring.
    if ply > 0 && alpha >= WON - ply as i32 - 1 {
        return alpha;
    } else if ply > 0 && beta <= ply as i32 - WON {
        return beta;
    }
    let is_whole = node.excluded == Move::NONE;
    let known = tree.memory.table.probe(key, ply, depth);
    if let Some(known) = known
        && is_whole
        && !node.is_principal()
        && known.depth >= depth
        && tree.is_answer(position, known, alpha, beta, ply)
    {
        return known.score;
    }
    let raw = match known {
        Some(known) => known.evaluation,
        None => tree.memory.evaluator.evaluate(position),
    };
    let kinds = Kinds::of(position, tree.steps_before(ply)[0]);
    let evaluation = tree.corrected(raw, kinds);
    let in_danger = position.in_danger();
    tree.frames[ply].evaluation = if in_danger { -INFINITE } else { evaluation };
    tree.frames[ply].quiet = None;
    // A position that the table knows has taught its lesson already.
    if let Some(&Frame { evaluation: before, quiet: Some(place), .. }) =
        tree.frames.get(ply.wrapping_sub(1))
        && is_whole
        && known.is_none()
        && !in_danger
    {
        tree.memory.history.learn_gain(place, -evaluation - before);
    }
    let remembered = match known {
        _ if ply == 0 => tree.root_best.0,
        Some(known) => position.unpack(known.best),
        None => Move::NONE,
    };
    let is_improving = ply < 2 || tree.frames[ply].evaluation > tree.frames[ply - 2].evaluation;
    let glance = Glance { known, remembered, evaluation, is_improving, in_danger };
    if is_whole
        && !node.is_principal()
        && !in_danger
        && !is_decisive(beta)
        && position.has_steady_evaluation()
        && let Some(score) = early_cutoff(tree, position, node, &glance)
    {
        if known.is_none() {
            tree.memory.table.store(key, ply, Entry::unsearched(raw));
        }
        return score;
    }

    let is_unguided = remembered == Move::NONE
        && depth >= UNGUIDED_DEPTH
        && (node.is_principal() || node.expects_cutoff);
    let depth = depth - i32::from(is_unguided);
    let may_extend = is_whole && ply < 2 * tree.root_depth;
    let extended = Node {
        depth: depth + i32::from(in_danger && may_extend && position.has_few_answers()),
        ..node
    };
    let (best, score) = search_moves(tree, position, extended, &glance);
    if tree.stopped || !is_whole {
        return score;
    }
    let holds_only_here = !tree.may_store(score, ply) || ply == 0 && !tree.root.moves.is_empty();
    let bound = if holds_only_here { Bound::Unknown } else { Bound::of(score, alpha, beta) };
    let entry = Entry { best: position.pack(best), score, evaluation: raw, depth, bound };
    tree.memory.table.store(key, ply, entry);
    // What a capture wins is no fault of the evaluation.
    if !in_danger
        && entry.answers(evaluation, evaluation)
        && (best == Move::NONE || position.material_gain(best) == 0)
    {
        tree.memory.corrections.learn(kinds, score - evaluation, depth);
    }
    score
}
