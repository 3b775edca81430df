//! The search's forced results, against a solver that tries every line by the rules alone.

use kingrace_engine::{Score, Stream, Untimed};
use kingrace_rules::Variant::{Drawless, RacingKings};
use kingrace_rules::{Color, Game, Move, Variant};

use crate::any_variant::defined;
use crate::search::{engine, to_depth};

/// Each king has two squares, and nothing else can move.
const LOCKED: &str = "5b1k/4p1p1/4P1P1/8/8/1p1p4/1P1P4/K1B5 w - - 0 1";

const SEEDS: u64 = 12;

/// Whether `side` can force a win within `plies`.
pub(crate) fn wins_within(game: &mut Game, side: Color, plies: u32) -> bool {
    if game.outcome().is_some() || plies == 0 {
        return game.outcome().is_some_and(|outcome| outcome.winner() == Some(side));
    }
    let (moves, chooses) = (game.legal_moves(), game.side_to_move() == side);
    let mut settles = |mv: Move, only_at_once: bool| {
        game.play(mv).unwrap();
        let is_asked = !only_at_once || game.outcome().is_some();
        let settles = is_asked && wins_within(game, side, plies - 1) == chooses;
        game.undo();
        settles
    };
    // A move that ends the game spares the search of the others.
    [true, false].into_iter().any(|at_once| moves.iter().any(|&mv| settles(mv, at_once))) == chooses
}

/// The games that random moves from `fen` pass through, with their many repetitions.
fn walk(variant: Variant, fen: &str, seed: u64) -> Vec<Game> {
    let (mut game, mut stream) =
        (Game::from_fen(variant, fen).unwrap(), Stream::new(seed, "walk", 0));
    let mut games = Vec::new();
    while game.outcome().is_none() && games.len() < 14 {
        games.push(game.clone());
        let mut moves = game.legal_moves().to_vec();
        moves.retain(|&mv| {
            let mut after = game.clone();
            after.play(mv).unwrap();
            !wins_within(&mut after, !game.side_to_move(), 1)
        });
        let back = game.moves().iter().rev().nth(1).map(|mv| Move::new(mv.to(), mv.from(), None));
        let back = back.filter(|back| moves.contains(back) && stream.below(3) > 0);
        let any = moves.get(stream.below(moves.len().max(1) as u64) as usize).copied();
        let Some(next) = back.or(any) else { break };
        game.play(next).unwrap();
    }
    games
}

/// Checks each result that is claimed within `reach` plies, and says how many there were. One
/// engine follows each game, so that its table holds what it found with another history.
fn checked_claims(variant: Variant, fens: &[&str], depth: u32, reach: u32) -> u32 {
    let (mut engine, mut claims) = (engine(variant), 0);
    for (fen, seed) in fens.iter().flat_map(|fen| (0..SEEDS).map(move |seed| (fen, seed))) {
        engine.new_game();
        for mut game in walk(variant, fen, seed) {
            let (side, score) = (
                game.side_to_move(),
                engine.search(&game, &to_depth(depth), &mut Untimed).unwrap().score,
            );
            let (winner, plies) = match score {
                Score::WinIn(plies) => (side, plies),
                Score::LossIn(plies) => (!side, plies),
                Score::Centipawns(estimate) => {
                    assert!(estimate.abs() < 20_000, "{score:?} claims a result in {game:?}");
                    continue;
                }
            };
            if plies <= reach {
                assert!(wins_within(&mut game, winner, plies), "{score:?} is wrong in {game:?}");
                claims += 1;
            }
        }
    }
    claims
}

#[test]
fn a_drawless_cycle_is_lost_by_whoever_makes_the_third_occurrence() {
    let mut game = Game::from_fen(Drawless, LOCKED).unwrap();
    game.play("a1b1".parse().unwrap()).unwrap();
    // At ply 7 Black must repeat, or step where its king is taken at ply 8.
    assert!(wins_within(&mut game, Color::White, 8) && !wins_within(&mut game, Color::White, 7));
    let score = engine(Drawless).search(&game, &to_depth(30), &mut Untimed).unwrap().score;
    assert_eq!(score, Score::LossIn(8));
}

#[test]
fn forced_results_in_drawless_are_the_solvers() {
    let fens = [
        LOCKED,
        // Spare pawn moves, a king with a third square, and kings that are free.
        "5b1k/p3p1p1/4P1P1/P7/8/1p1p4/1P1P4/K1B5 w - - 0 1",
        "5b1k/4p1p1/4P1P1/7p/8/1p1p4/1P1P3P/K1B5 b - - 0 1",
        "4b2k/3p1ppp/3P1PPP/8/8/1p1p4/1P1P4/K1B5 w - - 0 1",
        "5b1k/4p1p1/4P1P1/8/8/ppp1p3/PPP1P3/K2B4 b - - 0 1",
        "8/8/8/3k4/8/3K4/8/8 w - - 0 1",
        "k7/8/1K6/8/8/8/8/1r6 w - - 0 1",
    ];
    let claims = checked_claims(Drawless, &fens, 14, 9);
    assert!(claims > 200, "{claims}");
}

#[test]
fn forced_results_in_racing_kings_are_the_solvers() {
    let fens = [
        "8/8/8/k6K/8/8/8/8 w - - 0 1",
        "8/8/7K/8/k7/8/8/n7 b - - 0 1",
        "8/8/k7/7K/8/8/8/6R1 w - - 0 1",
        "8/8/1k5K/8/8/8/8/b6N w - - 94 60",
    ];
    let claims = checked_claims(RacingKings, &fens, 10, 7);
    assert!(claims > 100, "{claims}");
}

#[test]
fn forced_results_follow_the_switches() {
    for (variant, fen, reach) in [
        ("racingkings:reply=off", "8/8/8/k6K/8/8/8/8 w - - 0 1", 7),
        ("drawless:repetition=mover", LOCKED, 9),
        ("drawless:escort=adjacent", "8/8/8/7R/r6K/k7/8/8 w - - 0 1", 3),
        ("drawless:escort=off", "7R/8/8/7K/k7/8/8/r7 w - - 0 1", 3),
    ] {
        assert!(checked_claims(variant.parse().unwrap(), &[fen], 8, reach) > 5, "{variant}");
    }
}

/// Boards of 3 by 4 squares, each with rules under which some pruning would be unsound.
const SMALL_GAMES: [&str; 9] = [
    "mustCapture = true\nstalemateValue = win\nextinctionPieceTypes = *\nextinctionValue = win\n\
     commoner = k\nstartFen = rnk/p2/2P/KNR w - - 0 1",
    "pieceDrops = true\ncapturesToHand = true\nstartFen = k2/3/3/2K[Rp] w - - 0 1",
    "pieceDrops = true\nshogiPawn = p\nshogiPawnDropMateIllegal = true\nstartFen = k2/3/1K1/N2[Pp] w - - 0 1",
    "stalemateValue = win\nstartFen = 1k1/p2/2P/1K1 w - - 0 1",
    "stalemateValue = loss\nflagPiece = p\nflagRegionWhite = *4\nflagRegionBlack = *1\nking = -\n\
     promotionRegionWhite = -\npromotionRegionBlack = -\nstartFen = ppp/3/3/PPP w - - 0 1",
    "checkCounting = true\nnMoveRule = 3\nstartFen = k1n/3/3/1RK w - - 2+2 0 1",
    "flagPiece = k\nflagRegion = *4\nflagMove = true\nchecking = false\nstartFen = 3/3/3/k1K w - - 0 1",
    "nFoldRule = 2\nnFoldValue = win\nperpetualCheckIllegal = true\nstartFen = k2/3/3/1RK w - - 0 1",
    "commoner = k\nblastOnCapture = true\nextinctionPieceTypes = k\nextinctionValue = loss\n\
     startFen = k1n/p2/2P/R1K w - - 0 1",
];

fn small_game(keys: &str) -> Variant {
    let board = "maxFile = c\nmaxRank = 4\npromotionRegionWhite = *4\npromotionPieceTypes = r";
    defined(&format!("[board:gardner]\n{board}\n[game:board]\n{keys}"))
}

#[test]
fn forced_results_on_small_boards_are_the_solvers() {
    for variant in SMALL_GAMES.map(small_game) {
        let claims = checked_claims(variant, &[variant.start_fen()], 12, 7);
        assert!(claims > 0, "{}", variant.start_fen());
    }
}

/// A result by repetition is never claimed, so that game is left out.
#[test]
fn the_solvers_short_wins_on_small_boards_are_all_found() {
    let mut wins = 0;
    for variant in SMALL_GAMES.into_iter().filter(|it| !it.contains("nFold")).map(small_game) {
        for mut game in (0..SEEDS).flat_map(|seed| walk(variant, variant.start_fen(), seed)) {
            let side = game.side_to_move();
            if wins_within(&mut game, side, 5) {
                let found = engine(variant).search(&game, &to_depth(16), &mut Untimed).unwrap();
                assert!(matches!(found.score, Score::WinIn(_)), "{found:?} in {game:?}");
                wins += 1;
            }
        }
    }
    assert!(wins > 100, "{wins}");
}
