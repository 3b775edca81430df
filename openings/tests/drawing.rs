//! How a run draws its openings.

use std::collections::HashSet;
use std::path::Path;

use kingrace_engine::reference_score;
use kingrace_openings::{Openings, Recipe};
use kingrace_rules::Game;
use kingrace_rules::Variant::{Chess, Drawless, RacingKings};

fn fens(openings: &Openings, seed: u64, count: u64) -> Vec<String> {
    let mut draw = openings.draw(seed);
    (0..count).map(|index| draw.get(index).unwrap().game.fen()).collect()
}

fn book(text: &str) -> Openings {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    Openings::book(RacingKings, file.path()).unwrap()
}

fn generated(plies: u32) -> Openings {
    Openings::generated(RacingKings, plies).unwrap()
}

/// Recorded runs depend on these; a change here is a change of format.
#[test]
fn generated_openings_and_the_order_of_a_book_are_frozen() {
    let thousandth = |openings: Openings| openings.draw(1).get(999).unwrap().game.fen();
    let found = [RacingKings, Drawless, Chess]
        .map(|variant| thousandth(Openings::generated(variant, 6).unwrap()));
    assert_eq!(
        found,
        [
            "3B4/8/8/8/4b3/7K/kr1nN1R1/qrbnNBRQ w - - 6 4",
            "r1bqkbnr/pppppp2/n6p/6p1/3P4/4P3/PPP2PPP/RNBQKBNR w - - 6 4",
            "r1bqkbnr/pppppp2/n6p/6p1/3P4/4P3/PPP2PPP/RNBQKBNR w KQkq - 0 4"
        ]
    );
    let level = Openings::level(RacingKings).unwrap().draw(1).get(99).unwrap();
    assert_eq!(level.game.fen(), "8/8/6R1/8/8/4nQ2/krbnN2K/qrb1NBR1 w - - 0 4");
    let mut draw = book(&fens(&generated(6), 1, 8).join("\n")).draw(1);
    let order: Vec<u64> = (0..8).map(|index| draw.get(index).unwrap().number).collect();
    assert_eq!(order, [1, 8, 2, 4, 6, 3, 5, 7]);
}

#[test]
fn generated_openings_are_distinct_and_undecided() {
    for (variant, plies) in [(RacingKings, 3), (Drawless, 3), (Drawless, 60)] {
        let mut draw = Openings::generated(variant, plies).unwrap().draw(7);
        let mut placements = HashSet::new();
        for index in 0..500 {
            let game = draw.get(index).unwrap().game;
            assert!(game.outcome().is_none() && game.moves().is_empty());
            assert!(placements.insert(game.fen().rsplitn(3, ' ').last().unwrap().to_owned()));
        }
    }
}

#[test]
fn an_opening_depends_on_its_seed_and_index_alone() {
    let in_order = fens(&generated(6), 3, 20);
    let mut draw = generated(6).draw(3);
    for index in [5, 5, 19, 2, 0, 18] {
        assert_eq!(draw.get(index).unwrap().game.fen(), in_order[index as usize]);
    }
    assert_ne!(fens(&generated(6), 4, 20), in_order);
}

#[test]
fn running_out_is_an_error_unless_reuse_is_asked_for() {
    // The start position has 21 legal moves.
    for openings in [generated(1), book(&fens(&generated(1), 1, 21).join("\n"))] {
        let refusal = openings.require(5, 22).unwrap_err().to_string();
        assert!(["22", "21", "--reuse-openings"].iter().all(|word| refusal.contains(word)));
        assert!(openings.draw(5).get(21).is_err());
        let reused = fens(&openings.reusing(true), 5, 63);
        assert_eq!(reused[..21].iter().collect::<HashSet<_>>().len(), 21);
        assert_eq!(reused[..42], reused[21..]);
    }
}

#[test]
fn excluded_positions_are_never_drawn() {
    for openings in [generated(2), book(&fens(&generated(2), 1, 300).join("\n"))] {
        let keys = |openings: &Openings, seed| {
            let mut draw = openings.draw(seed);
            (0..150).map(|index| draw.get(index).unwrap().game.key()).collect::<HashSet<_>>()
        };
        let seen = keys(&openings, 1);
        assert!(!keys(&openings, 2).is_disjoint(&seen));
        let fresh = openings.clone().excluding(seen.iter().copied());
        assert!(keys(&fresh, 2).is_disjoint(&seen));
        assert_ne!(fresh.identity(), openings.identity());
    }
}

#[test]
fn a_book_is_known_by_its_positions_not_their_spelling() {
    let lines = fens(&generated(6), 1, 3);
    let clean = book(&lines.join("\n"));
    let saved =
        book(&format!("\u{feff}# mine\r\n{} id \"x\";\r\n\r\n{}", lines.join(";\r\n"), lines[0]));
    assert_eq!(saved.identity(), clean.identity());
    assert!(saved.warnings()[0].ends_with("dropped 1 duplicate opening, first at line 6"));
    assert_ne!(book(&lines[..2].join("\n")).identity(), clean.identity());
    assert_eq!(clean.draw(1).get(0).unwrap().plies, 6);
}

#[test]
fn a_plain_book_holds_the_openings_that_its_seed_generates() {
    let mut book = Vec::new();
    Recipe::new(RacingKings, 10, 6, 9).write(&mut book, false).unwrap();
    assert_eq!(String::from_utf8(book).unwrap(), fens(&generated(6), 9, 10).join("\n") + "\n");
}

#[test]
fn each_balanced_book_has_ten_thousand_openings() {
    for variant in [RacingKings, Drawless] {
        let balanced = Openings::book(variant, Path::new("balanced")).unwrap();
        assert_eq!(balanced.available(1, u64::MAX), 10_000);
        assert!(balanced.warnings().is_empty());
    }
}

/// The reference score is another, deeper search than the one that picks them.
#[test]
fn level_openings_are_nearer_equality_than_others_and_distinct() {
    let [level, any] = [Openings::level(RacingKings).unwrap(), generated(6)].map(|openings| {
        let fens = fens(&openings, 5, 200);
        assert_eq!(HashSet::<&String>::from_iter(&fens).len(), 200);
        let score =
            |fen: &String| reference_score(&Game::from_fen(RacingKings, fen).unwrap()).unwrap();
        fens.iter().filter(|fen| score(fen).abs() > 150).count()
    });
    assert!(3 * level < any, "{level} against {any}");
    assert!(Openings::level(Drawless).or(Openings::level(Chess)).is_none());
}
