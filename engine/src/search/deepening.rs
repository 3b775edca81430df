//! Iterative deepening: the same search, one ply deeper each time, until a limit is met.

use std::marker::PhantomData;

use kingrace_rules::{Game, Move, Variant};

use super::alpha_beta::search;
use super::helpers::with_helpers;
use super::limits::{Limits, TimeBudget, Watcher};
use super::node::Node;
use super::root::{Root, shifted};
use super::table::Table;
use super::tree::{Memory, Tree};
use super::{Analysis, EngineSettings, Searcher};
use crate::evaluation::Evaluator;
use crate::score::{INFINITE, MAX_PLY, Score, WON, is_decisive};
use crate::variants::Searchable;

/// The first depth may take this many nodes whatever the limit, so that no move is played unseen.
const FIRST_DEPTH_NODES: u64 = 5000;
/// Before this depth, scores swing too much for a narrow window.
const ASPIRATION_DEPTH: i32 = 4;
/// A root that scores above its window is searched again a ply less deeply, up to this many times.
const MOST_SHORTENED: i32 = 2;

pub(super) struct Deepening<P, E> {
    memory: Memory<E>,
    /// One for each further thread.
    helpers: Vec<Memory<E>>,
    /// The rules of the last search. The table's moves may be illegal under other switches.
    rules: Option<Variant>,
    /// The variant of the weights, without switches.
    usual: Variant,
    position: PhantomData<P>,
}

impl<P: Searchable, E: Evaluator<P>> Deepening<P, E> {
    pub(super) fn boxed(settings: &EngineSettings, evaluator: impl Fn() -> E) -> Box<dyn Searcher> {
        let memory = Memory::new(settings, evaluator(), Table::new(settings.hash_bytes));
        let helper = |_| Memory::new(settings, evaluator(), memory.table.shared());
        let helpers = (1..settings.threads).map(helper).collect();
        let usual = settings.weights.variant().usual();
        Box::new(Self { memory, helpers, rules: None, usual, position: PhantomData })
    }
}

impl<P: Searchable, E: Evaluator<P>> Searcher for Deepening<P, E> {
    fn new_game(&mut self) {
        self.memory.clear();
        self.helpers.iter_mut().for_each(Memory::clear);
    }

    fn search(
        &mut self,
        game: &Game,
        asked: &Root,
        limits: &Limits,
        watcher: &mut dyn Watcher,
    ) -> Option<Analysis> {
        let root = &P::of(game).filter(|_| game.variant().usual() == self.usual)?;
        let past = root.past(game);
        if self.rules.replace(game.variant()).is_some_and(|last| last != game.variant()) {
            self.new_game();
        }
        let mut legal = game.history().legal().to_vec();
        legal.retain(|&mv| asked.bonus(mv).is_some());
        let first = self.memory.table.recall(root.key()).map(|entry| root.unpack(entry.best));
        let first = first.filter(|mv| legal.contains(mv)).or(legal.iter().copied().min())?;
        self.memory.table.begin_search();
        self.helpers.iter_mut().for_each(|helper| helper.table.begin_search());
        let run = |memory: &mut Memory<E>, watcher: &mut dyn Watcher, limits: &Limits| {
            let mut tree = Tree::new(memory, watcher, &past, first);
            tree.root.clone_from(asked);
            deepen(&mut tree, root, &legal, limits)
        };
        let must_repeat = limits.nodes.is_some() || limits.depth.is_some();
        Some(with_helpers(
            if must_repeat { &mut [] } else { &mut self.helpers },
            watcher,
            |helper, watcher| drop(run(helper, watcher, &Limits::default())),
            |watcher| run(&mut self.memory, watcher, limits),
        ))
    }
}

fn deepen<P: Searchable, E: Evaluator<P>>(
    tree: &mut Tree<'_, E>,
    root: &P,
    legal: &[Move],
    limits: &Limits,
) -> Analysis {
    let node_limit = limits.nodes.unwrap_or(u64::MAX);
    tree.time = TimeBudget::new(limits, tree.memory.margins.moves_expected);
    (tree.node_limit, tree.next_look) = (node_limit.max(FIRST_DEPTH_NODES), FIRST_DEPTH_NODES / 10);
    let (mut completed, mut steady_depths) = (0, 0);
    for depth in 1..=limits.depth.unwrap_or(u32::MAX).clamp(1, MAX_PLY as u32 - 1) as i32 {
        let (best_before, _) = tree.root_best;
        tree.root_depth = depth as usize;
        let score = aspire(tree, root, depth);
        if tree.stopped {
            break;
        }
        completed = depth;
        steady_depths = if tree.root_best.0 == best_before { steady_depths + 1 } else { 0 };
        let analysis = analysis(tree, root, completed);
        tree.watcher.on_depth(&analysis);
        further_lines(tree, root, legal, depth);
        // At twice the depth of a forced result, a better one is unlikely to be hiding.
        let settled = tree.root.further_lines == 0 && depth > 2 * (WON - score.abs());
        let only_move = legal.len() == 1 && limits.clock.is_some();
        let effort = (100 * tree.effort.1 / tree.nodes.max(1)) as u32;
        let late = tree
            .time
            .is_some_and(|time| time.is_spent(tree.watcher.elapsed(), steady_depths, effort));
        if tree.stopped || settled || only_move || late {
            break;
        }
        tree.node_limit = node_limit;
        tree.next_look = tree.next_look.min(node_limit);
    }
    analysis(tree, root, completed)
}

/// Reports the next best lines in turn, each by a search without the moves of those before it.
fn further_lines<P: Searchable, E: Evaluator<P>>(
    tree: &mut Tree<'_, E>,
    root: &P,
    legal: &[Move],
    depth: i32,
) {
    if tree.root.further_lines == 0 {
        return;
    }
    let (asked, best) = (tree.root.clone(), tree.root_best);
    tree.root.moves = legal.iter().map(|&mv| (mv, 0)).collect();
    for rank in (2..=legal.len()).take(asked.further_lines) {
        let (last, score) = tree.root_best;
        tree.root.moves.retain(|&(mv, _)| mv != last);
        tree.root_best = (tree.root.moves.iter().map(|it| it.0).min().unwrap_or(last), score);
        aspire(tree, root, depth);
        if tree.stopped {
            break;
        }
        let analysis = Analysis { rank, ..analysis(tree, root, depth) };
        tree.watcher.on_depth(&analysis);
    }
    (tree.root, tree.root_best) = (asked, best);
}

/// The root's score, looked for near the last depth's, in a window that widens until it holds it.
fn aspire<P: Searchable, E: Evaluator<P>>(tree: &mut Tree<'_, E>, root: &P, depth: i32) -> i32 {
    let (guess, mut width) = (tree.root_best.1, tree.memory.margins.aspiration);
    let (mut alpha, mut beta) = if depth < ASPIRATION_DEPTH || is_decisive(guess) {
        (-INFINITE, INFINITE)
    } else {
        (guess - width, guess + width)
    };
    let mut shortened = 0;
    loop {
        let score = search(tree, root, Node::new(alpha, beta, depth - shortened, 0));
        if tree.stopped || (alpha < score && score < beta) {
            return score;
        }
        width *= 2;
        if score <= alpha {
            alpha = (score - width).max(-INFINITE);
            shortened = 0;
        } else {
            beta = (score + width).min(INFINITE);
            shortened = if is_decisive(score) { 0 } else { (shortened + 1).min(MOST_SHORTENED) };
        }
    }
}

/// The best root move so far, with the line that the hash table gives after it.
fn analysis<P: Searchable, E>(tree: &Tree<'_, E>, root: &P, depth: i32) -> Analysis {
    let (best, score) = tree.root_best;
    let mut line = vec![best];
    let mut keys = vec![root.key()];
    let mut position = root.after(best);
    while line.len() < depth as usize && position.decided().is_none() {
        let key = position.key();
        let ended = keys.contains(&key) || tree.seen_twice.contains(&key);
        let next =
            tree.memory.table.recall(key).map_or(Move::NONE, |entry| position.unpack(entry.best));
        if ended || next == Move::NONE || position.exhausted().is_some() {
            break;
        }
        keys.push(key);
        line.push(next);
        position = position.after(next);
    }
    Analysis {
        best,
        score: Score::new(shifted(score, -tree.root.bonus(best).unwrap_or(0))),
        depth: depth as u32,
        nodes: tree.nodes,
        line,
        rank: 1,
        selective_depth: tree.path.iter().take_while(|&&key| key != 0).count().saturating_sub(1),
        table_fill: if tree.root.measures_table { tree.memory.table.fill() } else { 0 },
    }
}
