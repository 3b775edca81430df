//! The handler's answers, as the page sees them.

use std::collections::BTreeSet;

use kingrace_engine::{OwnLevel, Score, Stream};
use kingrace_play::{GamesFile, Handler, ListedGame, Offer};
use kingrace_rules::{Game, RulesFile, Variant};
use serde_json::{Value, json};

#[track_caller]
fn ask(handler: &Handler, request: &Value, status: u16) -> Value {
    let answer = handler.answer(request.to_string().as_bytes());
    assert_eq!(answer.status, status, "{}", answer.body);
    serde_json::from_str(&answer.body).unwrap()
}

fn line(variant: &str, fen: Option<&str>, moves: &str) -> Value {
    json!({ "variant": variant, "fen": fen, "moves": moves.split_whitespace().collect::<Vec<_>>() })
}

#[track_caller]
fn view(line: Value) -> Value {
    ask(&Handler::default(), &json!({ "ask": "view", "line": line }), 200)
}

#[track_caller]
fn assert_refused(request: Value, words: &str) {
    let answer = ask(&Handler::default(), &request, 400);
    assert!(answer["error"].as_str().unwrap().contains(words), "no {words:?} in {answer}");
}

fn choice<'a>(view: &'a Value, uci: &str) -> &'a Value {
    view["choices"].as_array().unwrap().iter().find(|frame| frame["move"]["uci"] == uci).unwrap()
}

/// An undecided game of Drawless in which the kings and queens wander at home without repeating.
fn long_game(plies: usize) -> Value {
    let fen = "3qk3/8/8/8/8/8/8/3QK3 w - - 0 1";
    let mut game = Game::from_fen(Variant::Drawless, fen).unwrap();
    let mut stream = Stream::new(1, "wander", 0);
    while game.moves().len() < plies {
        let mut moves = game.legal_moves().to_vec();
        moves.retain(|mv| (mv.to().rank().relative_to(game.side_to_move()) as usize) < 4);
        game.play(moves[stream.below(moves.len() as u64) as usize]).unwrap();
        if game.outcome().is_some() {
            game.undo();
        }
    }
    let moves: Vec<_> = game.moves().iter().map(ToString::to_string).collect();
    line("drawless", Some(fen), &moves.join(" "))
}

#[test]
fn the_start_of_a_race_has_its_moves_its_meter_and_its_refusals() {
    let start = view(line("racingkings", None, ""));
    assert_eq!(start["choices"].as_array().unwrap().len(), 21);
    assert_eq!(start["frames"][0]["race"], json!({ "white": 6, "black": 6 }));
    assert!(start["frames"][0]["board"].as_str().unwrap().starts_with("qrbnNBRQkrbnNBRK."));
    let check = json!({ "from": "e2", "to": "c3", "reason": "gives-check" });
    assert!(start["refusals"].as_array().unwrap().contains(&check));
}

#[test]
fn a_choice_is_the_frame_that_playing_it_gives() {
    let before = view(line("drawless", None, "e2e4 a7a6 e4e5 d7d5"));
    let after = view(line("drawless", None, "e2e4 a7a6 e4e5 d7d5 e5d6"));
    assert_eq!(choice(&before, "e5d6"), &after["frames"][5]);
    assert_eq!(after["frames"][5]["move"]["captured"], "p");
}

#[test]
fn escorts_and_decoys_name_the_other_piece_and_capture_nothing() {
    let position = view(line("drawless", Some("7k/8/8/8/4P3/1R1K4/8/8 w - - 0 1"), ""));
    for (uci, kind, from, to) in [("d3b3", "escort", "b3", "c3"), ("d3e4", "decoy", "e4", "d3")] {
        let described = &choice(&position, uci)["move"];
        assert_eq!(described["kind"], kind);
        assert_eq!(described["companion"], json!({ "from": from, "to": to }));
        assert_eq!(described["captured"], Value::Null);
    }
}

#[test]
fn a_refused_escort_or_decoy_has_its_reason_under_every_switch() {
    // Around the king on d3: a pawn, a knight, a rook with a pawn behind it, a bishop on a file,
    // and a queen behind an enemy knight.
    let fen = "k7/7Q/3B4/5n2/8/2NKRP2/2P5/8 w - - 0 1";
    for (switches, to, reason, detail) in [
        ("", "c2", "decoy-too-low", Some(("rank", "4"))),
        ("decoy_rank=6", "c2", "decoy-too-low", Some(("rank", "6"))),
        ("decoy=off", "c2", "decoy-off", None),
        ("", "c3", "decoy-not-pawn", None),
        ("", "d5", "escort-missing", None),
        ("", "b5", "escort-missing", None),
        ("", "f5", "escort-blocked", Some(("square", "f5"))),
        ("", "f3", "escort-adjacent", Some(("square", "e3"))),
        ("escort=adjacent", "f3", "escort-blocked", Some(("square", "f3"))),
        ("escort=off", "f5", "escort-off", None),
    ] {
        let variant = format!("drawless:{switches}");
        let handler = Handler::new(Offer::new(variant.parse().unwrap(), None), None);
        let request = json!({ "ask": "view", "line": line(&variant, Some(fen), "") });
        let view = ask(&handler, &request, 200);
        let mut expected = json!({ "from": "d3", "to": to, "reason": reason });
        if let Some((key, value)) = detail {
            expected[key] = value.into();
        }
        assert!(view["refusals"].as_array().unwrap().contains(&expected), "{variant}: {expected}");
    }
}

#[test]
fn a_wrong_link_or_move_is_refused_briefly_and_without_the_command_line() {
    let long_name = "é".repeat(5_000);
    let offered = "not played here; choose racingkings or drawless";
    for (line, words) in [
        (line("chess", None, ""), offered),
        (line("drawles", None, ""), offered),
        (line("drawless:escort=maybe", None, ""), offered),
        (line(&long_name, None, ""), offered),
        (line("drawless", Some("1r2k3/8/8/8/8/8/8/1R2K3 w Bb - 0 1"), ""), "write - for them"),
        (line("drawless", None, "e2e5"), "has no such move"),
    ] {
        let answer = ask(&Handler::default(), &json!({ "ask": "view", "line": line }), 400);
        let error = answer["error"].as_str().unwrap();
        assert!(error.ends_with(words) && error.chars().count() < 160, "{error}");
        assert!(!error.contains("--") && !error.contains("kingrace"), "{error}");
    }
}

#[test]
fn a_levels_play_follows_the_seed_and_varies_with_it() {
    let opening = |variant, level, seed| {
        let mut moves = String::new();
        for _ in 0..8 {
            let line = line(variant, None, &moves);
            let request = json!({ "ask": "move", "line": line, "level": level, "seed": seed });
            moves +=
                &format!("{} ", ask(&Handler::default(), &request, 200)["uci"].as_str().unwrap());
        }
        moves
    };
    for variant in ["racingkings", "drawless"] {
        for level in ["learner", "jogger", "runner", "sprinter", "champion"] {
            let openings: BTreeSet<_> = (0..4).map(|seed| opening(variant, level, seed)).collect();
            assert!(openings.len() > 1, "{level} has one way to open in {variant}");
            assert!(openings.contains(&opening(variant, level, 0)));
        }
    }
}

#[test]
fn a_game_is_cut_off_at_its_limit_and_refused_past_it() {
    let at_limit = long_game(2_000);
    let cut_off = view(at_limit.clone());
    assert_eq!((&cut_off["cut_off"], &cut_off["choices"]), (&json!(true), &json!([])));
    let one_more = json!({ "ask": "move", "line": at_limit, "level": "learner", "seed": 0 });
    assert_refused(one_more, "2000 plies");
    assert_refused(json!({ "ask": "view", "line": long_game(2_001) }), "2000 plies");
}

#[test]
fn bad_requests_are_refused_with_their_reason() {
    let viewing = |line| json!({ "ask": "view", "line": line });
    assert_refused(viewing(line("racingkings", None, "h2h3 d2f3 h3h5")), "ply 3");
    assert_refused(viewing(line("racingkings", Some("8/8 w"), "")), "start position");
    assert_refused(viewing(line("atomic", None, "")), "atomic");
    assert_refused(json!({ "ask": "resign" }), "malformed");
    assert_refused(json!({ "ask": "replay", "index": 0 }), "--games");

    let moving = |line, level| json!({ "ask": "move", "line": line, "level": level, "seed": 0 });
    assert_refused(moving(line("drawless", None, ""), "engine:depth=60"), "no level");
    let won = line("racingkings", Some("8/6K1/k7/8/8/8/8/8 w - - 0 1"), "g7g8");
    assert_refused(moving(won, "learner"), "over");
}

#[test]
fn a_replay_stops_at_an_illegal_move_and_names_it() {
    let mut game = ListedGame::new(7, Variant::RacingKings);
    game.moves = Some(["h2h3", "a2a8"].map(|text| text.parse().unwrap()).to_vec());
    let handler =
        Handler::new(Offer::default(), Some(GamesFile::new("games.csv".to_owned(), vec![game])));
    let replay = ask(&handler, &json!({ "ask": "replay", "index": 0 }), 200);
    assert_eq!(replay["frames"].as_array().unwrap().len(), 2);
    assert!(replay["problem"].as_str().unwrap().contains("a2a8"));
    ask(&handler, &json!({ "ask": "replay", "index": 1 }), 400);
}

#[test]
fn a_replay_has_the_movers_scores_for_the_plies_that_it_shows() {
    let mut scored = ListedGame::new(1, Variant::RacingKings);
    let moves = ["h2h3", "a2a3", "h3h4", "a3a4", "h4h8"];
    scored.moves = Some(moves.map(|text| text.parse().unwrap()).to_vec());
    let mut unscored = scored.clone();
    unscored.number = 2;
    let known = [Score::Centipawns(-31), Score::WinIn(9), Score::LossIn(8), Score::WinIn(7)];
    scored.scores = [None].into_iter().chain(known.map(Some)).collect();
    let handler =
        Handler::new(Offer::default(), Some(GamesFile::new(String::new(), vec![scored, unscored])));
    let replay = |index| ask(&handler, &json!({ "ask": "replay", "index": index }), 200);
    let expected = json!([
        null,
        { "kind": "centipawns", "value": -31 },
        { "kind": "win-in", "value": 9 },
        { "kind": "loss-in", "value": 8 },
    ]);
    assert_eq!(replay(0)["scores"], expected);
    assert_eq!(replay(1)["scores"], json!([]));
}

#[test]
fn games_are_listed_by_winner_and_by_loser() {
    let played = [("a", "b", "1-0"), ("b", "a", "1-0"), ("b", "a", "0-1"), ("a", "b", "1/2-1/2")];
    let games = (1..).zip(played).map(|(number, (white, black, result))| {
        let mut game = ListedGame::new(number, Variant::RacingKings);
        (game.white, game.black, game.result) = (white.to_owned(), black.to_owned(), result);
        game
    });
    let handler =
        Handler::new(Offer::default(), Some(GamesFile::new(String::new(), games.collect())));
    let numbers = |search| -> Vec<_> {
        let listing = ask(&handler, &json!({ "ask": "list", "search": search }), 200);
        listing["rows"].as_array().unwrap().iter().map(|row| row["number"].clone()).collect()
    };
    assert_eq!(numbers(json!({ "winner": "a" })), [1, 3]);
    assert_eq!(numbers(json!({ "loser": "a" })), [2]);
    assert_eq!(numbers(json!({ "winner": "a", "index": 2 })), [3]);
    assert!(numbers(json!({ "winner": "a", "index": 1 })).is_empty());
}

#[test]
fn a_view_names_its_variant_as_the_setup_does() {
    assert_eq!(view(line("Racing-Kings", None, ""))["variant"], "racingkings");
}

#[test]
fn a_pgn_says_how_the_game_ended() {
    let pgn = |line, comments| {
        let tags = json!({ "white": "You", "black": "learner", "date": "2026.01.02" });
        let request = json!({ "ask": "pgn", "line": line, "tags": tags, "comments": comments });
        ask(&Handler::default(), &request, 200)["pgn"].as_str().unwrap().to_owned()
    };
    let race = |moves| line("racingkings", Some("8/6K1/k7/8/8/8/8/8 w - - 0 1"), moves);
    let won = pgn(race("g7g8"), json!([{ "ply": 1, "text": "Home." }]));
    for part in ["[Ending \"goal\"]", "[Termination \"normal\"]", "1. Kg8# {Home.} 1-0"] {
        assert!(won.contains(part), "no {part} in {won}");
    }
    let going = pgn(race("g7g6"), Value::Null);
    assert!(going.contains("[Termination \"unterminated\"]") && !going.contains("Ending"));
    assert!(pgn(long_game(2_000), Value::Null).contains("[Ending \"max-plies\"]"));
}

#[test]
fn every_level_of_both_games_has_a_result_against_the_level_below() {
    let setup = ask(&Handler::default(), &json!({ "ask": "setup" }), 200);
    let variants = setup["variants"].as_array().unwrap();
    assert_eq!(variants.len(), 2);
    for variant in variants {
        let mut below = "random";
        for level in variant["levels"].as_array().unwrap() {
            let measured = &level["measured"];
            assert_eq!(measured["opponent"], below, "{level}");
            assert!(measured["games"].as_u64().unwrap() > 0);
            let bounds =
                ["score_low", "score", "score_high"].map(|key| measured[key].as_f64().unwrap());
            assert!(bounds.is_sorted() && bounds[0] >= 0.0 && bounds[2] <= 1.0, "{level}");
            below = level["name"].as_str().unwrap();
        }
    }
}

/// The variant of a one-section rules file, with a ladder whose levels all have this noise.
fn own_offer(section: &str, noise: Option<u32>) -> Offer {
    let file = RulesFile::parse("mine.ini", section).unwrap();
    let defined = file.variant(file.names().next().unwrap()).unwrap().unwrap();
    Offer::new(Variant::Defined(defined), noise.map(|it| [OwnLevel::new(1, 0, it).unwrap(); 5]))
}

fn setup(offer: Offer) -> Value {
    ask(&Handler::new(offer, None), &json!({ "ask": "setup" }), 200)
}

#[test]
fn storage_is_kept_apart_by_name_by_rules_and_by_ladder() {
    let ladder = [OwnLevel::new(1, 0, 0).unwrap(); 5];
    let offers = [
        Offer::default(),
        Offer::new(Variant::RacingKings, Some(ladder)),
        Offer::new("drawless:escort=off".parse().unwrap(), None),
        own_offer("[mine:gardner]", None),
        own_offer("[yours:gardner]", None),
        own_offer("[mine:losalamos]", None),
        own_offer("[mine:gardner]", Some(0)),
        own_offer("[mine:gardner]", Some(1)),
    ];
    let ids = offers.map(|offer| setup(offer)["offer_id"].to_string());
    assert_eq!(ids.iter().collect::<BTreeSet<_>>().len(), offers.len(), "{ids:?}");

    let drawless = setup(Offer::new(Variant::Drawless, None));
    assert_eq!(drawless["offer_id"], "", "released versions add nothing to the keys");
    assert_eq!(drawless["variants"][1]["name"], "racingkings");
}

#[test]
fn only_the_offered_game_and_levels_are_played() {
    let handler = Handler::new(own_offer("[mine:gardner]", Some(0)), None);
    let moving = |variant, level, status| {
        let line = line(variant, None, "");
        ask(&handler, &json!({ "ask": "move", "line": line, "level": level, "seed": 0 }), status)
    };
    assert!(moving("Mine", "level_5", 200)["uci"].is_string());
    assert!(moving("mine", "champion", 400)["error"].to_string().contains("level_1, level_2"));
    assert!(moving("drawless", "level_1", 400)["error"].to_string().contains("not played here"));
}

#[test]
fn an_offer_survives_its_json_and_damage_to_that_is_refused() {
    let shipped = RulesFile::shipped().names().map(|name| Offer::new(name.parse().unwrap(), None));
    for offer in shipped.chain([own_offer("[mine:crazyhouse]\nsilver = s", Some(7))]) {
        let json = serde_json::to_string(&offer).unwrap();
        assert_eq!(setup(serde_json::from_str(&json).unwrap()), setup(offer));
    }
    for damaged in [
        json!({ "variant": "mine" }),
        json!({ "variant": "mine", "rules": "maxRank = 99" }),
        json!({ "variant": "chess", "ladder": [[1, 0, 0]] }),
        json!({ "variant": "chess", "ladder": vec![[99, 0, 0]; 5] }),
    ] {
        assert!(serde_json::from_value::<Offer>(damaged.clone()).is_err(), "{damaged}");
    }
}

#[test]
fn a_replay_can_be_played_on_only_under_the_same_rules() {
    let offered_as = |offer, played: &str| {
        let games =
            GamesFile::new(String::new(), vec![ListedGame::new(1, played.parse().unwrap())]);
        let request = json!({ "ask": "replay", "index": 0 });
        ask(&Handler::new(offer, Some(games)), &request, 200)["offered_as"].clone()
    };
    let mine = own_offer("[mine:gardner]", None);
    assert_eq!(offered_as(mine, "gardner"), "mine");
    assert_eq!(offered_as(mine, "losalamos"), Value::Null);
    assert_eq!(offered_as(Offer::default(), "drawless"), "drawless");
    assert_eq!(offered_as(Offer::default(), "drawless:escort=off"), Value::Null);
}
