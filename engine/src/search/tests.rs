//! The guards of the pruning rules, under an evaluation that tempts each rule to cut.

use kingrace_rules::{Drawless, Game, Move, RacingKings, Variant};

use super::alpha_beta::search;
use super::entry::{Bound, Entry};
use super::history::{MoveHistory, Setting, Step};
use super::node::Node;
use super::ordering::Picker;
use super::pruning::{Candidate, is_pruned};
use super::table::Table;
use super::tree::{Memory, Tree};
use super::{EngineSettings, Untimed};
use crate::evaluation::Evaluator;
use crate::score::{INFINITE, WON};
use crate::variants::{Playable, Race, Searchable};
use crate::weights::{Margins, Weights};

/// Gives White the same lead everywhere.
struct Lead(i32);

impl<P: Playable> Evaluator<P> for Lead {
    fn evaluate(&mut self, position: &P) -> i32 {
        [self.0, -self.0][position.side() as usize]
    }
}

fn game(variant: Variant, fen: &str, moves: &str) -> Game {
    let mut game = Game::from_fen(variant, fen).unwrap();
    moves.split_whitespace().for_each(|text| game.play(text.parse().unwrap()).unwrap());
    game
}

fn memory(game: &Game, lead: i32) -> Memory<Lead> {
    let settings = EngineSettings::new(Weights::defaults(game.variant()).unwrap());
    Memory::new(&settings, Lead(lead), Table::new(1 << 16))
}

fn setting(attacked: u64) -> Setting {
    Setting { ply: 0, steps: [Step::NONE; 2], attacked }
}

/// The score of the game's position as a node one ply below the root, where pruning applies.
fn score<P: Searchable>(
    game: &Game,
    memory: &mut Memory<Lead>,
    window: [i32; 2],
    depth: i32,
) -> i32 {
    let (position, mut watcher) = (P::of(game).unwrap(), Untimed);
    let past = position.past(game);
    let mut tree = Tree::new(memory, &mut watcher, &past, Move::NONE);
    let [alpha, beta] = window;
    search(&mut tree, &position, Node::new(alpha, beta, depth, 1))
}

#[test]
fn no_evaluation_hides_the_last_reply() {
    // White's one way out of Black's finish is to arrive first, and Black then follows.
    let race = game(Variant::RacingKings, "8/k6K/8/8/8/8/8/7N w - - 0 1", "");
    // The invader is attacked by the rook, which must take it at once.
    let invasion = game(Variant::Drawless, "r3K3/8/8/8/8/8/7k/7N b - - 0 1", "");
    // Depth 0 would stand pat, 1 to 6 cut by futility, and 8 pass the turn.
    for depth in [0, 1, 3, 8] {
        assert_eq!(
            score::<Race<RacingKings>>(&race, &mut memory(&race, 5000), [99, 100], depth),
            0
        );
    }
    let position = Race::<Drawless>::of(&invasion).unwrap();
    assert_eq!(position.proven_result().map(|it| it.score(0)), Some(WON - 1));
}

#[test]
fn a_side_in_danger_neither_stands_pat_nor_passes() {
    let lost = game(Variant::RacingKings, "8/k7/8/8/8/8/7K/7N w - - 0 1", "");
    for depth in [0, 1, 3, 8] {
        let found = score::<Race<RacingKings>>(&lost, &mut memory(&lost, 5000), [99, 100], depth);
        assert_eq!(found, 3 - WON, "depth {depth}");
    }
}

#[test]
fn a_side_without_pieces_never_passes() {
    let pawns = game(Variant::Drawless, "k7/p7/8/8/8/8/7P/7K w - - 0 1", "");
    assert!(Race::<Drawless>::of(&pawns).unwrap().after_null_move().is_none());
}

#[test]
fn late_move_pruning_spares_only_the_kings_steps_toward_its_goal() {
    // `quiet_before` moves come before the rest are found late, as when the list is already made.
    fn spared<P: Searchable>(game: &Game, quiet_before: usize) -> Vec<String> {
        let (position, mut history) = (&P::of(game).unwrap(), MoveHistory::new());
        history.set_killer(0, "a1a2".parse().unwrap());
        let mut picker = Picker::new(Move::NONE, true);
        (0..quiet_before).for_each(|_| _ = picker.next(position, &history, setting(0)));
        picker.keep_to_urgent(position);
        let moves = std::iter::from_fn(|| picker.next(position, &history, setting(0)));
        let mut moves: Vec<_> = moves.map(|mv| mv.to_string()).collect();
        moves.sort();
        moves
    }
    let race = game(Variant::RacingKings, "8/8/8/8/8/1k3K2/8/r7 b - - 0 1", "");
    let invasion = game(Variant::Drawless, "8/8/8/1k6/8/5K2/8/r7 b - - 0 1", "");
    for before in [0, 1] {
        assert_eq!(spared::<Race<RacingKings>>(&race, before), ["b3a4", "b3b4", "b3c4"]);
        assert_eq!(spared::<Race<Drawless>>(&invasion, before), ["b5a4", "b5b4", "b5c4"]);
    }
}

#[test]
fn exchange_pruning_applies_only_near_the_horizon() {
    let game = game(Variant::Drawless, "k7/8/2p5/3p4/8/8/8/K2Q4 w - - 0 1", "");
    let position = &Race::<Drawless>::of(&game).unwrap();
    let margins = Margins::new(&Weights::defaults(Variant::Drawless).unwrap());
    let setting = setting(position.attacked());
    let is_pruned = |depth, text: &str| {
        let mv = text.parse().unwrap();
        let candidate = Candidate::new(position, mv, 1, &MoveHistory::new(), setting);
        is_pruned(&margins, position, candidate, depth, 0)
    };
    assert_eq!(
        [is_pruned(1, "d1d5"), is_pruned(7, "d1d5"), is_pruned(1, "d1d2")],
        [true, false, false]
    );
}

#[test]
fn a_score_that_rests_on_the_games_repetitions_is_not_stored() {
    let fen = "8/8/8/8/8/8/k6K/n6N w - - 0 1";
    let bound = |moves: &str| {
        let game = game(Variant::RacingKings, fen, moves);
        let mut memory = memory(&game, 300);
        let score = score::<Race<RacingKings>>(&game, &mut memory, [-INFINITE, INFINITE], 1);
        (score, memory.table.recall(game.key()).unwrap().bound == Bound::Unknown)
    };
    assert_eq!(bound("h2h3 a2a3 h3h2"), (-300, false));
    assert_eq!(bound("h2h3 a2a3 h3h2 a3a2 h2h3 a2a3 h3h2"), (0, true));
}

#[test]
fn an_estimate_that_rests_on_a_cycle_in_the_search_is_stored_but_a_forced_result_is_not() {
    let fen = "8/8/8/8/8/8/k6K/n6N w - - 0 1";
    let [root, game] = ["", "h2h3 a2a3 h3h2"].map(|moves| game(Variant::RacingKings, fen, moves));
    let position = Race::<RacingKings>::of(&game).unwrap();
    let (mut memory, mut watcher, past) = (memory(&game, 300), Untimed, position.past(&game));
    let mut tree = Tree::new(&mut memory, &mut watcher, &past, Move::NONE);
    tree.path[0] = root.key();
    // Black is behind, and so returns to the root.
    assert_eq!(search(&mut tree, &position, Node::new(-INFINITE, INFINITE, 1, 3)), 0);
    assert!(!tree.may_store(WON - 9, 3));
    assert!(memory.table.recall(game.key()).unwrap().bound == Bound::Exact);
}

#[test]
fn the_table_counts_a_forced_result_from_the_position() {
    let mut table = Table::new(1 << 10);
    for (stored, recalled) in [(WON - 5, WON - 9), (5 - WON, 9 - WON), (250, 250)] {
        let (best, bound) = (0, Bound::Exact);
        table.store(7, 3, Entry { best, score: stored, evaluation: 0, depth: 4, bound });
        assert_eq!(table.probe(7, 7, 4).unwrap().score, recalled);
    }
}

#[test]
fn a_stored_win_does_not_outlast_the_halfmove_clock() {
    let [fresh, stale] = [0, 98].map(|clock| {
        game(Variant::RacingKings, &format!("8/8/8/7K/8/8/k7/8 w - - {clock} 60"), "")
    });
    let mut memory = memory(&fresh, 0);
    assert_eq!(score::<Race<RacingKings>>(&fresh, &mut memory, [-INFINITE, INFINITE], 6), WON - 6);
    assert_eq!(score::<Race<RacingKings>>(&stale, &mut memory, [0, 1], 6), 0);
}

#[test]
fn a_full_bucket_gives_up_its_oldest_entry_before_a_shallower_one() {
    // One bucket, and a near tier of four slots that small keys all share the first of.
    let mut table = Table::new(128);
    let deep = |depth| Entry { depth, ..Entry::unsearched(0) };
    table.store(1, 0, deep(9));
    table.begin_search();
    table.begin_search();
    (2..=5).for_each(|key| table.store(key, 0, deep(5)));
    let kept: Vec<_> = (1..=5).map(|key| table.recall(key).is_some()).collect();
    assert_eq!(kept, [false, true, true, true, true]);
}

#[test]
fn threads_share_only_their_deep_entries() {
    let mut table = Table::new(1 << 16);
    let other = table.shared();
    table.store(1 << 60, 0, Entry { depth: 1, ..Entry::unsearched(-7) });
    table.store(2 << 60, 0, Entry { depth: 2, ..Entry::unsearched(-8) });
    let seen = |table: &Table| [1, 2].map(|key| table.recall(key << 60).map(|it| it.evaluation));
    assert_eq!([seen(&table), seen(&other)], [[Some(-7), Some(-8)], [None, Some(-8)]]);
}
