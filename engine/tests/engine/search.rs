//! The engine's search.

use std::cell::Cell;
use std::time::Duration;

use kingrace_engine::{
    Analysis, ClockState, Engine, EngineSettings, Limits, Score, Untimed, Watcher, Weights,
    bench_positions,
};
use kingrace_rules::Variant::{Drawless, RacingKings};
use kingrace_rules::{Game, Variant};

use crate::against_solver::wins_within;
use crate::playout::playout;

pub(crate) fn engine(variant: Variant) -> Engine {
    Engine::new(EngineSettings::new(Weights::defaults(variant).unwrap()).with_hash_bytes(1 << 18))
}

pub(crate) fn to_depth(depth: u32) -> Limits {
    Limits { depth: Some(depth), ..Limits::default() }
}

fn analyse(variant: Variant, fen: &str, moves: &str) -> Analysis {
    let mut game = Game::from_fen(variant, fen).unwrap();
    for text in moves.split_whitespace() {
        game.play(game.parse_move(text).unwrap()).unwrap();
    }
    engine(variant).search(&game, &to_depth(12), &mut Untimed).unwrap()
}

#[test]
fn the_last_reply_decides_a_level_race() {
    let level = "8/8/k6K/8/8/8/8/8";
    assert_eq!(analyse(RacingKings, &format!("{level} w - -"), "").score, Score::Centipawns(0));
    assert_eq!(analyse(RacingKings, &format!("{level} b - -"), "").score, Score::WinIn(3));
    assert_eq!(analyse(RacingKings, "8/k5K1/8/8/8/8/8/8 w - -", "Kg8").best.to().rank() as u8, 7);
}

/// With both kings near the goal, each answer to a threat can be a threat in turn.
#[test]
fn a_shallow_search_ends_soon_however_long_the_threats_can_go_on() {
    let fen = "q5R1/5K2/2k5/8/2n2N2/1b6/2r2B1Q/1rbnNBR1 w - - 16 9";
    let limits = Limits { nodes: Some(200_000), ..to_depth(1) };
    let game = Game::from_fen(RacingKings, fen).unwrap();
    let found = engine(RacingKings).search(&game, &limits, &mut Untimed).unwrap();
    assert!(found.depth == 1 && found.nodes < 100_000, "{found:?}");
}

#[test]
fn an_attacked_invader_is_taken() {
    let found = analyse(Drawless, "r7/4K3/8/8/8/8/k7/8 w - -", "Ke8");
    assert_eq!((found.best.to_string().as_str(), found.score), ("a8e8", Score::WinIn(1)));
}

#[test]
fn a_hunted_king_claims_the_repetition() {
    let moves = "g1h1 h8g8 h1g1 g8h8 g1h1 h8g8 h1g1";
    let found = analyse(Drawless, "7k/8/8/8/8/8/8/K5R1 w - -", moves);
    assert_eq!((found.best.to_string().as_str(), found.score), ("g8h8", Score::WinIn(1)));
}

#[test]
fn a_repetition_is_not_remembered_in_a_game_without_it() {
    let mut game = Game::from_fen(Drawless, "7k/8/8/8/8/8/8/K5R1 w - -").unwrap();
    for text in "g1h1 h8g8 h1g1 g8h8 g1h1 h8g8".split(' ') {
        game.play(text.parse().unwrap()).unwrap();
    }
    let mut engine = engine(Drawless);
    engine.search(&game, &to_depth(6), &mut Untimed).unwrap();
    game.play("h1g1".parse().unwrap()).unwrap();
    let fresh = engine.search(&game.restarted(), &to_depth(4), &mut Untimed).unwrap();
    assert!(matches!(fresh.score, Score::Centipawns(..0) | Score::LossIn(_)), "{fresh:?}");
}

#[test]
fn short_wins_are_those_that_trying_everything_finds() {
    for variant in [RacingKings, Drawless] {
        let (mut engine, mut wins, mut found) = (engine(variant), 0, 0);
        for seed in 0..150 {
            let mut game = playout(variant, 4 * seed, |_, _| {});
            for _ in 0..4 {
                game.undo();
                engine.new_game();
                let score = engine.search(&game, &to_depth(6), &mut Untimed).unwrap().score;
                let expected = wins_within(&mut game.clone(), game.side_to_move(), 3);
                assert!(expected || !matches!(score, Score::WinIn(..=3)), "{game:?}");
                found += u32::from(expected && matches!(score, Score::WinIn(_)));
                wins += u32::from(expected);
            }
        }
        // Pruning may hide a rare win, as in zugzwang, but never invents one.
        assert!(wins > 50 && found * 100 >= wins * 97, "{found} of {wins}");
    }
}

#[test]
fn a_node_limit_is_exact_and_a_new_game_forgets_everything() {
    for variant in [RacingKings, Drawless] {
        let limits = Limits { nodes: Some(6000), ..Limits::default() };
        let mut used = engine(variant);
        for mut game in bench_positions(variant) {
            used.new_game();
            let found = used.search(&game, &limits, &mut Untimed).unwrap();
            assert_eq!(Some(&found), engine(variant).search(&game, &limits, &mut Untimed).as_ref());
            assert!(found.nodes <= 6000, "{found:?}");
            found.line.iter().for_each(|&mv| game.play(mv).unwrap());
        }
    }
}

/// A clock that gains a millisecond whenever it is read.
struct Ticking(Cell<Duration>);

impl Watcher for Ticking {
    fn elapsed(&self) -> Duration {
        self.0.replace(self.0.get() + Duration::from_millis(1))
    }
}

#[test]
fn time_limits_are_kept() {
    let taken = |limits: Limits| {
        let mut clock = Ticking(Cell::default());
        engine(RacingKings).search(&Game::new(RacingKings), &limits, &mut clock).unwrap();
        clock.0.get().as_millis()
    };
    let ms = Duration::from_millis;
    assert!((50..=52).contains(&taken(Limits { movetime: Some(ms(50)), ..Limits::default() })));
    let clock = ClockState { remaining: ms(100), increment: ms(5000), moves_to_go: Some(1) };
    assert!(taken(Limits { clock: Some(clock), ..Limits::default() }) < 100);
}

/// A clock that always shows the same time.
struct Frozen(Duration);

impl Watcher for Frozen {
    fn elapsed(&self) -> Duration {
        self.0
    }
}

/// The depth, of at most 9, that a search ends with if `elapsed_ms` have passed throughout.
fn depth_reached(game: &Game, clock: ClockState, elapsed_ms: u64) -> u32 {
    let limits = Limits { clock: Some(clock), depth: Some(9), ..Limits::default() };
    let weights = Weights::from_toml(game.variant(), "[search]\nmoves_expected = 20").unwrap();
    let mut watcher = Frozen(Duration::from_millis(elapsed_ms));
    Engine::new(EngineSettings::new(weights)).search(game, &limits, &mut watcher).unwrap().depth
}

#[test]
fn a_move_takes_from_nine_twentieths_of_its_share_to_twelve_fifths() {
    let ms = Duration::from_millis;
    // Each clock gives a share of 100 ms, after the 10 ms that are kept back.
    for (variant, remaining, increment, moves_to_go) in [
        (RacingKings, 2010, 0, None),
        (RacingKings, 1010, 50, None),
        (RacingKings, 2010, 0, Some(40)),
        (Drawless, 1010, 0, Some(10)),
    ] {
        let clock = ClockState { remaining: ms(remaining), increment: ms(increment), moves_to_go };
        let depths = [44, 240].map(|elapsed| depth_reached(&Game::new(variant), clock, elapsed));
        assert_eq!(depths, [9, 1], "{variant}, {clock:?}");
    }
}

#[test]
fn a_best_move_that_has_held_for_six_depths_is_played_early() {
    // The first depth finds that the rook takes a queen, and no later one finds better.
    let game = Game::from_fen(RacingKings, "8/8/8/8/8/2q3R1/k7/7K w - - 0 1").unwrap();
    let clock = ClockState { remaining: Duration::from_millis(2010), ..ClockState::default() };
    // The first depth has at least 0.9 shares. The seventh has less, if it spent 45% on that move.
    assert!((2..=7).contains(&depth_reached(&game, clock, 87)));
}
