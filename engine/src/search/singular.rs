//! Singular extensions (Anantharaman, Campbell and Hsu): a deeper look at the only good move.

use std::ops::ControlFlow::{self, Break, Continue};

use kingrace_rules::Move;

use super::alpha_beta::search;
use super::entry::Entry;
use super::node::{Glance, Node};
use super::tree::Tree;
use crate::evaluation::Evaluator;
use crate::score::is_decisive;
use crate::variants::Searchable;

/// The plies to add to the remembered move, by how near the others come to it. If one of those
/// reaches beta too, the node needs no search, and this breaks off with its score.
#[cfg_attr(not(unoptimised), inline(always))]
pub(super) fn singular_extension<P: Searchable, E: Evaluator<P>>(
    tree: &mut Tree<'_, E>,
    position: &P,
    node: Node,
    glance: &Glance,
) -> ControlFlow<i32, i32> {
    let Node { beta, depth, ply, excluded, .. } = node;
    let [lead, further_lead] = tree.memory.margins.singular;
    let is_due = depth >= tree.memory.margins.singular_depth
        && (1..2 * tree.root_depth).contains(&ply)
        && excluded == Move::NONE
        && !glance.in_danger;
    let is_strong = |it: &Entry| {
        it.best != 0 && it.is_lower_bound() && it.depth + 3 >= depth && !is_decisive(it.score)
    };
    let Some(known) = glance.known.filter(|known| is_due && is_strong(known)) else {
        return Continue(0);
    };
    let near = known.score - lead * depth / 8;
    let others = Node {
        alpha: near - 1,
        beta: near,
        depth: (depth - 1) / 2,
        excluded: glance.remembered,
        ..node
    };
    let may_double = !node.is_principal() && ply < tree.root_depth;
    match search(tree, position, others) {
        score if score < near => Continue(1 + i32::from(may_double && score < near - further_lead)),
        score if score >= beta && !is_decisive(score) && !node.is_principal() => Break(score),
        _ => Continue(-i32::from(known.score >= beta || node.expects_cutoff)),
    }
}
