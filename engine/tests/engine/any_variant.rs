//! The players of chess and of rules files.

use kingrace_engine::{
    Bot, Engine, EngineSettings, FEATURE_UNIT, Level, Limits, Score, Stream, Untimed, Weights,
    quiet_features, reference_score,
};
use kingrace_rules::{Color, Game, RulesFile, Variant};

use crate::search::{engine, to_depth};

/// The section `game` of a rules file.
pub(crate) fn defined(text: &str) -> Variant {
    Variant::Defined(RulesFile::parse("test", text).unwrap().variant("game").unwrap().unwrap())
}

fn shipped() -> impl Iterator<Item = Variant> {
    RulesFile::shipped().names().map(|name| name.parse().unwrap())
}

fn weight(variant: &str, name: &str) -> i32 {
    let weights = Weights::defaults(variant.parse().unwrap()).unwrap();
    weights.values()[weights.find(name).unwrap()[0]]
}

fn random_games(variant: Variant, plies: usize) -> impl Iterator<Item = Game> {
    let (mut stream, mut game) = (Stream::new(1, "any variant", 0), Game::new(variant));
    (0..plies).map(move |_| {
        match Bot::Random.choose(&game, &mut stream) {
            Some(mv) => game.play(mv).unwrap(),
            None => game = Game::new(variant),
        }
        game.clone()
    })
}

#[test]
fn the_derived_piece_values_are_near_those_that_players_use() {
    for (piece, usual) in [('p', 100), ('n', 300), ('b', 325), ('r', 500), ('q', 900)] {
        let derived = weight("chess", &format!("material_{piece}"));
        assert!((derived - usual).abs() <= usual / 6, "{piece}: {derived}");
    }
    // In shatranj the alfil and the fers are each worth one or two pawns.
    assert!(weight("shatranj", "material_b") < weight("shatranj", "material_q"));
    assert!(weight("shatranj", "material_q") < 200);
    assert!(weight("antichess", "material_r") < 0 && weight("crazyhouse", "hand_r") > 0);
}

#[test]
fn a_win_by_dying_out_that_cannot_happen_leaves_material_good() {
    let keys = "[game:extinction]\nextinctionValue = win\nextinctionPieceTypes = k\n";
    let rook = |more: &str| {
        let weights = Weights::defaults(defined(&format!("{keys}{more}"))).unwrap();
        weights.values()[weights.find("material_r").unwrap()[0]]
    };
    assert!(rook("") < 0 && rook("extinctionOpponentPieceCount = 2") > 0);
}

#[test]
fn every_shipped_variants_weights_survive_their_file() {
    for variant in shipped() {
        let mut weights = Weights::defaults(variant).unwrap();
        weights.set(3, 77).unwrap();
        assert_eq!(Weights::from_toml(variant, &weights.to_toml()).unwrap(), weights, "{variant}");
    }
}

#[test]
fn weights_follow_their_rules_and_not_their_name() {
    let file = Weights::defaults("gardner".parse().unwrap()).unwrap().to_toml();
    assert!(Weights::from_toml(defined("[game:gardner]"), &file).is_ok());
    let other = defined("[game:gardner]\nstalemateValue = loss");
    let refusal = Weights::from_toml(other, &file).unwrap_err().to_string();
    assert!(refusal.contains("other rules"), "{refusal}");
}

#[test]
fn a_position_and_its_colour_flipped_twin_have_opposite_features() {
    let flipped = |fen: &str| {
        let (board, rest) = fen.split_once(' ').unwrap();
        let swap = |it: char| {
            if it.is_uppercase() { it.to_ascii_lowercase() } else { it.to_ascii_uppercase() }
        };
        let rows: Vec<String> =
            board.rsplit('/').map(|row| row.chars().map(swap).collect()).collect();
        [
            format!("{board} {}", &rest[..1]),
            format!("{} {}", rows.join("/"), if rest.starts_with('w') { 'b' } else { 'w' }),
        ]
    };
    let mut compared = 0;
    for name in ["chess", "kingofthehill", "antichess", "losalamos", "breakthrough", "berolina"] {
        let variant: Variant = name.parse().unwrap();
        for game in random_games(variant, 300).filter(|game| game.outcome().is_none()) {
            let [own, twin] = flipped(&game.fen()).map(|fen| {
                quiet_features(&Game::from_fen(variant, &format!("{fen} - -")).unwrap())
            });
            let opposite = own
                .clone()
                .map(|it| Vec::from_iter(it.into_iter().map(|(at, times)| (at, -times))));
            assert_eq!(twin, opposite, "{}", game.fen());
            compared += usize::from(own.is_some());
        }
    }
    assert!(compared > 300, "{compared}");
}

#[test]
fn the_features_times_the_weights_are_the_evaluation() {
    let variant: Variant = "kingofthehill".parse().unwrap();
    let mut game = Game::from_fen(variant, "k7/7p/8/p7/P7/1K6/5N2/8 b - - 0 1").unwrap();
    let (mut weights, mut stream) =
        (Weights::defaults(variant).unwrap(), Stream::new(1, "weights", 0));
    for index in 0..=*weights.find("late_tempo").unwrap().last().unwrap() {
        weights.set(index, stream.below(41) as i32 - 20).unwrap();
    }
    let mut engine = Engine::new(EngineSettings::new(weights.clone()));
    let found = engine.search(&game, &to_depth(1), &mut Untimed).unwrap();
    game.play(found.best).unwrap();
    let term = |(at, times): (u16, i16)| weights.values()[usize::from(at)] * i32::from(times);
    let sum: i32 = quiet_features(&game).unwrap().into_iter().map(term).sum();
    let Score::Centipawns(for_black) = found.score else { panic!("{found:?}") };
    assert!((sum / i32::from(FEATURE_UNIT) + for_black).abs() <= 1, "{sum}, {for_black}");
}

#[test]
fn the_engine_and_a_level_beat_random_in_every_shipped_variant() {
    let limits = Limits { nodes: Some(500), ..Limits::default() };
    let (mut wins, mut games) = ([0; 2], 0);
    for (variant, side) in shipped().flat_map(|it| Color::ALL.map(|side| (it, side))) {
        games += 1;
        for (is_level, wins) in [false, true].into_iter().zip(&mut wins) {
            let (mut game, mut engine) = (Game::new(variant), engine(variant));
            let mut stream = Stream::new(1, variant.name(), side as u64);
            while game.outcome().is_none() && game.moves().len() < 400 {
                let mv = match game.side_to_move() == side {
                    true if is_level => Bot::Level(Level::Runner).choose(&game, &mut stream),
                    true => engine.search(&game, &limits, &mut Untimed).map(|it| it.best),
                    false => Bot::Random.choose(&game, &mut stream),
                };
                game.play(mv.unwrap()).unwrap();
            }
            *wins += u32::from(game.outcome().and_then(|it| it.winner()) == Some(side));
        }
    }
    assert!(wins.iter().all(|wins| 10 * wins >= 9 * games), "{wins:?} of {games}");
}

#[test]
fn chess_is_searched_with_its_castling_and_its_dead_positions() {
    let best = |variant, fen| {
        let found = engine(variant)
            .search(&Game::from_fen(variant, fen).unwrap(), &to_depth(6), &mut Untimed)
            .unwrap();
        (found.best.to_string(), found.score)
    };
    assert_eq!(
        best(Variant::Chess960, "4rkr1/4p1p1/8/8/8/8/8/6KR w K - 0 1"),
        ("g1h1".into(), Score::WinIn(1))
    );
    assert_eq!(best(Variant::Chess, "7k/8/8/8/8/8/1q6/K1B5 w - - 0 1").1, Score::Centipawns(0));
}

#[test]
fn a_position_with_over_a_thousand_moves_is_searched() {
    let letters = "acdefghijlmostuvw";
    let pieces: String =
        (1..).zip(letters.chars()).map(|(at, it)| format!("customPiece{at} = {it}:W\n")).collect();
    let start = format!("k7/8/8/8/8/8/8/7K[{}] w - - 0 1", letters.to_uppercase());
    let game = Game::new(defined(&format!("[game:crazyhouse]\n{pieces}startFen = {start}")));
    assert!(game.legal_moves().len() > 1000);
    let found = engine(game.variant()).search(&game, &to_depth(3), &mut Untimed).unwrap();
    assert!(game.is_legal(found.best));
}

#[test]
fn an_engine_answers_only_in_its_own_variant() {
    let [gardner, atomic] = ["gardner", "atomic"].map(|name| name.parse::<Variant>().unwrap());
    assert!(engine(gardner).search(&Game::new(atomic), &to_depth(1), &mut Untimed).is_none());
}

#[test]
fn unequal_armies_begin_level_for_a_balanced_book() {
    let odds = defined(
        "[game:nocastle]\nstartFen = rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w - - 0 1",
    );
    assert!(reference_score(&Game::new(odds)).unwrap().abs() <= 50);
}
