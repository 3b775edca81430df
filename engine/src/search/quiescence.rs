//! The search past the horizon, which follows only noisy moves until the position is quiet.

use kingrace_rules::Move;
use multiversion::multiversion;

use super::correction::Kinds;
use super::entry::{Bound, Entry};
use super::history::Step;
use super::ordering::Picker;
use super::tree::{NOTHING, Tree};
use crate::evaluation::Evaluator;
use crate::score::{INFINITE, MAX_PLY, ProvenResult, is_decisive};
use crate::variants::Searchable;

/// Danger can follow danger, so no line goes more than this many plies past twice the search's depth.
const LONGEST_FIGHT: usize = 10;
/// Two kings that both threaten to finish can fill even that with millions of nodes. So after this
/// many below one position, the rest are evaluated as they stand.
const LARGEST_FIGHT: u64 = 1000;
/// No more answers to a danger are tried than this, once one of them does not lose by force.
const MOST_ANSWERS: u32 = 2;

/// The score of a position at the horizon.
#[inline(always)]
pub(super) fn quiesce<P: Searchable, E: Evaluator<P>>(
    tree: &mut Tree<'_, E>,
    position: &P,
    alpha: i32,
    beta: i32,
    ply: usize,
) -> i32 {
    tree.fight_ends = tree.nodes + LARGEST_FIGHT;
    fight(tree, position, alpha, beta, ply)
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
#[cfg_attr(not(target_arch = "x86_64"), inline(never))]
fn fight<P: Searchable, E: Evaluator<P>>(
    tree: &mut Tree<'_, E>,
    position: &P,
    mut alpha: i32,
    beta: i32,
    ply: usize,
) -> i32 {
    let key = position.key();
    if tree.enter(key, ply) {
        return 0;
    }
    let known = tree.memory.table.probe(key, ply, 0);
    if let Some(known) = known
        && beta - alpha == 1
        && tree.is_answer(position, known, alpha, beta, ply)
    {
        return known.score;
    }
    let raw = match known {
        Some(known) => known.evaluation,
        None => tree.memory.evaluator.evaluate(position),
    };
    let evaluation = tree.corrected(raw, Kinds::of(position, tree.steps_before(ply)[0]));
    if ply >= MAX_PLY || ply >= 2 * tree.root_depth + LONGEST_FIGHT || tree.nodes > tree.fight_ends
    {
        return evaluation;
    }
    let mut entry = Entry::unsearched(raw);
    // A side that must answer a threat cannot rest on its evaluation.
    let in_danger = position.in_danger();
    let mut best_score = if in_danger { -INFINITE } else { Entry::estimate(known, evaluation) };
    if best_score >= beta {
        if known.is_none() {
            tree.memory.table.store(key, ply, entry);
        }
        return best_score;
    }
    let floor = alpha;
    alpha = alpha.max(best_score);
    let (mut depends_on, mut tried) = (NOTHING, 0);
    let remembered = known.filter(|known| known.best != 0).map(|known| position.unpack(known.best));
    let remembered = remembered.filter(|&mv| in_danger || !position.is_quiet_move(mv));
    let mut picker = Picker::new(remembered.unwrap_or(Move::NONE), in_danger);
    while let Some(mv) = picker.next(position, &tree.memory.history, tree.setting(ply)) {
        if !in_danger && !position.is_urgent(mv) && position.has_steady_evaluation() {
            let hope = evaluation + position.material_gain(mv) + tree.memory.margins.delta;
            if hope <= alpha {
                best_score = best_score.max(hope);
                continue;
            }
            if !position.exchange_at_least(mv, -tree.memory.margins.horizon_exchange) {
                continue;
            }
        }
        let child = position.after(mv);
        tree.memory.table.prefetch(child.key(), 0);
        tree.frames[ply].step = Step::new(position, position.mover(mv), mv);
        let score = match tree.known_score(position, &child, ply + 1) {
            Some(score) => -score,
            None => -fight(tree, &child, -beta, -alpha, ply + 1),
        };
        if tree.stopped {
            return score;
        }
        if score >= beta {
            (entry.best, best_score, depends_on) = (position.pack(mv), score, tree.depends_on);
            break;
        }
        depends_on = depends_on.min(tree.depends_on);
        best_score = best_score.max(score);
        alpha = alpha.max(score);
        // One way out of the danger is enough to show that the game goes on.
        picker.wants_quiet &= is_decisive(best_score);
        tried += 1;
        if in_danger && tried >= MOST_ANSWERS && !is_decisive(best_score) {
            break;
        }
    }
    tree.depends_on = depends_on;
    if best_score == -INFINITE {
        return ProvenResult::over(position.side(), position.without_moves()).score(ply);
    }
    if tree.may_store(best_score, ply) {
        entry.bound = Bound::of(best_score, floor, beta);
        tree.memory.table.store(key, ply, Entry { score: best_score, ..entry });
    }
    best_score
}
