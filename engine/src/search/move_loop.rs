//! Searching a node's moves, each as deeply as it deserves.

use std::ops::ControlFlow::{Break, Continue};

use arrayvec::ArrayVec;
use kingrace_rules::Move;

use super::alpha_beta::search;
use super::history::{QuietPlace, Setting, Step};
use super::node::{Glance, Node};
use super::ordering::Picker;
use super::pruning::{Candidate, futile_hope, is_late, is_pruned, reduction};
use super::root::shifted;
use super::singular::singular_extension;
use super::tree::{NOTHING, Tree};
use crate::evaluation::Evaluator;
use crate::score::{INFINITE, ProvenResult, WON_AT_LAST};
use crate::variants::Searchable;

/// How many of the moves that came before a refutation lose history score.
const BLAMED_MOVES: usize = 32;
/// No history score changes by more at once.
const LARGEST_STEP: i32 = 2000;
/// A reduced move that beats the best so far by about this is searched again a ply deeper than usual.
const LARGE_GAIN: i32 = 60;
/// One that beats it by less than this is searched again a ply less deeply.
const SMALL_GAIN: i32 = 10;

/// The best move, if one beats alpha, and the node's score.
#[cfg_attr(not(unoptimised), inline(always))]
pub(super) fn search_moves<P: Searchable, E: Evaluator<P>>(
    tree: &mut Tree<'_, E>,
    position: &P,
    node: Node,
    glance: &Glance,
) -> (Move, i32) {
    let Node { mut alpha, beta, depth, ply, .. } = node;
    let extension = match singular_extension(tree, position, node, glance) {
        Continue(extension) => extension,
        Break(score) => return (Move::NONE, score),
    };
    let (mut best, mut best_score) = (Move::NONE, -INFINITE);
    let (mut depends_on, mut tried) = (NOTHING, 0);
    let mut failed = ArrayVec::<Move, BLAMED_MOVES>::new();
    let setting = Setting { attacked: position.attacked(), ..tree.setting(ply) };
    let is_calm = ply > 0 && !glance.in_danger && position.has_steady_evaluation();
    tree.memory.history.forget_killer_below(ply);
    let mut picker = Picker::new(glance.remembered, true);
    picker.defended = setting.attacked;
    while let Some(mv) = picker.next(position, &tree.memory.history, setting) {
        let Some(bonus) = (if ply == 0 { tree.root.bonus(mv) } else { Some(0) }) else { continue };
        if mv == node.excluded {
            continue;
        }
        let candidate = Candidate::new(position, mv, tried, &tree.memory.history, setting);
        let reduced = reduction(&tree.memory.margins, node, glance, candidate);
        let may_skip = is_calm && best_score > -WON_AT_LAST;
        if may_skip && is_pruned(&tree.memory.margins, position, candidate, depth, reduced) {
            continue;
        }
        let child = position.after(mv);
        let full = depth - 1 + if mv == glance.remembered { extension } else { 0 };
        tree.memory.table.prefetch(child.key(), full);
        tree.frames[ply].step = Step::new(position, candidate.piece, mv);
        tree.frames[ply].quiet = (candidate.is_quiet && !glance.in_danger)
            .then(|| QuietPlace::new(position, setting, candidate.piece, mv));
        let (asked_alpha, asked_beta) = (shifted(alpha, -bonus), shifted(beta, -bonus));
        let question = node.child(asked_alpha, asked_beta, full);
        let nodes_before = tree.nodes;
        let score = match tree.known_score(position, &child, ply + 1) {
            Some(score) => -score,
            None if tried == 0 => -search(tree, &child, question),
            None => scout(
                tree,
                &child,
                Node { alpha: asked_alpha, beta: asked_beta, ..node },
                reduced,
                best_score,
            ),
        };
        let score = shifted(score, bonus);
        tried += 1;
        if tree.stopped {
            return (best, best_score);
        }
        if ply == 0 {
            tree.count_effort(mv, score > alpha, tree.nodes - nodes_before);
        }
        depends_on = depends_on.min(tree.depends_on);
        best_score = best_score.max(score);
        if score > alpha {
            (best, alpha) = (mv, score);
            if ply == 0 {
                tree.root_best = (mv, score);
            }
            if score >= beta {
                reward(tree, position, setting, depth, mv, &failed);
                // One refutation is the whole proof, so only its own line matters.
                return (best, score);
            }
        }
        if !failed.is_full() {
            failed.push(mv);
        }
        if is_calm && !node.is_principal() && best_score > -WON_AT_LAST {
            let margins = &tree.memory.margins;
            let hope = futile_hope(margins, depth - reduced / 2, glance.evaluation)
                .filter(|&hope| hope <= alpha);
            if hope.is_some() || is_late(margins, depth, glance, tried) {
                // The skipped moves may score up to the hope, so no lower bound is known.
                best_score = best_score.max(hope.unwrap_or(best_score));
                picker.keep_to_urgent(position);
            }
        }
    }
    tree.depends_on = depends_on;
    if best_score == -INFINITE {
        best_score = match node.excluded {
            Move::NONE => ProvenResult::over(position.side(), position.without_moves()).score(ply),
            _ => alpha,
        };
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
    best_score: i32,
) -> i32 {
    let Node { alpha, beta, depth, .. } = node;
    let mut full = depth - 1;
    let shortened = (full - reduced).max(1).min(full);
    let question = node.child(alpha, alpha + 1, shortened);
    let expects_cutoff = question.expects_cutoff || shortened < full;
    let mut score = -search(tree, child, Node { expects_cutoff, ..question });
    if score > alpha && shortened < full {
        if node.ply > 0 {
            let gain = score - best_score;
            full += i32::from(gain > LARGE_GAIN + 4 * full) - i32::from(gain < SMALL_GAIN);
        }
        if shortened < full {
            score = -search(tree, child, Node { depth: full, ..question });
        }
    }
    if score > alpha && score < beta {
        score = -search(tree, child, node.child(alpha, beta, full));
    }
    score
}

/// Remembers that `best` refuted a line after the moves in `failed` had not.
#[inline(always)]
fn reward<P: Searchable, E>(
    tree: &mut Tree<'_, E>,
    position: &P,
    setting: Setting,
    depth: i32,
    best: Move,
    failed: &[Move],
) {
    let [gain, loss] = tree.memory.margins.history_step.map(|it| (it * depth).min(LARGEST_STEP));
    let history = &mut tree.memory.history;
    let is_quiet = position.is_quiet_move(best);
    if is_quiet {
        history.set_killer(setting.ply, best);
        history.adjust_quiet(position, setting, best, gain);
    } else {
        history.adjust_noisy(position, best, gain);
    }
    for &mv in failed {
        if !position.is_quiet_move(mv) {
            history.adjust_noisy(position, mv, -loss);
        } else if is_quiet {
            history.adjust_quiet(position, setting, mv, -loss);
        }
    }
}
