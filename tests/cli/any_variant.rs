//! The built-in players and the tuners, in games that they know only by their rules.

use std::io::Write;
use std::process::Stdio;

use kingrace_engine::{Bot, Stream};
use kingrace_rules::{Color, Game, Variant};

use crate::random_rules;
use crate::sandbox::Sandbox;

const SKIRMISH: &str = include_str!("../../examples/skirmish.ini");
const GAME: &str = "--rules v.ini --variant skirmish";

fn with_rules(text: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("v.ini", text);
    sandbox
}

#[test]
fn the_readme_shows_the_example_as_it_is() {
    assert!(include_str!("../../README.md").contains(SKIRMISH));
}

/// Whether 100 random games have a median of 20 plies or more, and 5 wins or more for each side.
fn is_playable(variant: Variant) -> bool {
    let (mut stream, mut long, mut wins) = (Stream::new(1, "playable", 0), 0, [0; 2]);
    for _ in 0..100 {
        let mut game = Game::new(variant);
        while let Some(mv) =
            Bot::Random.choose(&game, &mut stream).filter(|_| game.moves().len() < 400)
        {
            game.play(mv).unwrap();
        }
        long += u32::from(game.moves().len() >= 20);
        for color in Color::ALL {
            wins[color as usize] +=
                u32::from(game.outcome().and_then(|it| it.winner()) == Some(color));
        }
    }
    long >= 50 && wins.iter().all(|&wins| wins >= 5)
}

/// `PAIRS=100 cargo test --test cli -- --nocapture random_rule_sets` gives the figures.
#[test]
fn the_untrained_engine_beats_random_in_random_rule_sets() {
    let pairs = std::env::var("PAIRS").unwrap_or("3".to_owned());
    let sets = (0..).map(random_rules::accepted).filter(|it| is_playable(Variant::Defined(it.0)));
    let mut total = 0.0;
    for (defined, keys) in sets.take(20) {
        let name = Variant::Defined(defined);
        let found = with_rules(&format!("[{name}]\n{keys}")).json(&format!(
            "match engine:nodes=1000 random --rules v.ini --variant {name} --opening-plies 0 \
             --pairs {pairs} --seed 2403"
        ));
        let [score, low] =
            ["score", "score_low"].map(|it| found["pairings"][0][it].as_f64().unwrap());
        println!("{name}: {score:.3}, from {low:.3}, with {} unfinished", found["unfinished"]);
        total += score;
    }
    assert!(total / 20.0 >= 0.9, "{total}");
}

#[test]
fn texel_and_a_network_learn_a_game_with_drops_and_name_its_rules() {
    let sandbox = with_rules(SKIRMISH);
    let tuned = sandbox.json(&format!("tune texel {GAME} --games 500 --no-verify --out t.toml"));
    assert!(tuned["loss_after"].as_f64() < tuned["loss_before"].as_f64(), "{tuned}");
    let trained = sandbox.json(&format!(
        "tune nnue {GAME} --weights t.toml --games 300 --nodes 100 --width 64 --epochs 2 \
         --no-verify --out n.nnue"
    ));
    let generation = &trained["generations"][0];
    assert!(generation["loss_after"].as_f64() < generation["loss_before"].as_f64(), "{trained}");
    let players = "engine:nodes=50,net=n.nnue engine:nodes=50,weights=t.toml --pairs 2";
    sandbox.ok(&format!("match {players} {GAME}"));

    sandbox.write("v.ini", SKIRMISH.replace("skirmish", "renamed"));
    sandbox.ok(&format!("match {players} --rules v.ini --variant renamed"));
    sandbox.write("v.ini", format!("{SKIRMISH}dropChecks = false\n"));
    for player in ["engine:net=n.nnue", "engine:weights=t.toml"] {
        sandbox.refuses(&format!("match {player} random {GAME}"), &["other rules"]);
    }
    let games = "n.nnue.tuning/generation-1.games";
    sandbox
        .refuses(&format!("tune nnue {games} {GAME} --games 0 --out m.nnue"), &["holds games of"]);
}

#[test]
fn spsa_moves_the_weights_that_a_name_stands_for() {
    let tuned = with_rules(SKIRMISH).json(&format!(
        "tune spsa {GAME} --only hand --pairs 16 --nodes 30 --no-verify --out s.toml"
    ));
    let names = Vec::from_iter(tuned["weights"].as_array().unwrap().iter().map(|it| &it["name"]));
    assert_eq!(names, ["hand_p", "hand_n", "hand_r", "hand_q", "hand_a"]);
}

#[test]
fn a_network_that_does_not_exist_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.refuses("match engine:eval=network random --variant atomic", &["ships no network"]);
    sandbox.refuses("bench --eval network --variant chess", &["ships no network"]);
}

#[test]
fn the_balanced_book_of_any_variant_is_the_one_that_book_generate_writes() {
    let sandbox = with_rules(
        "[small:gardner]\nmaxFile = c\nmaxRank = 4\npromotionRegionWhite = *4\nstartFen = 1k1/p2/2P/1K1 w - - 0 1",
    );
    let game = "--rules v.ini --variant small";
    let built_in = sandbox.json(&format!("book check balanced {game}"));
    let count = &built_in["openings"];
    sandbox.ok(&format!(
        "book generate {game} --count {count} --plies 8 --window 50 --seed 8050 --out b.epd"
    ));
    let written = sandbox.json(&format!("book check b.epd {game}"));
    assert_eq!(built_in["content_hash"].as_str().unwrap(), written["content_hash"]);
}

#[test]
fn too_few_openings_on_a_tiny_board_are_refused_before_any_game() {
    let sandbox =
        with_rules("[tiny:gardner]\nmaxFile = c\nmaxRank = 4\nstartFen = 1k1/3/3/1K1 w - - 0 1");
    sandbox.refuses(
        "match learner random --rules v.ini --variant tiny --pairs 500 --out g.csv",
        &["500"],
    );
    assert!(!sandbox.path("g.csv").exists());
}

#[test]
fn the_uci_server_plays_a_variant_of_a_rules_file_and_chess960() {
    let sandbox = with_rules(SKIRMISH);
    let mut server = sandbox.command("uci --rules v.ini");
    let mut server = server.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let commands = "uci\nsetoption name UCI_Variant value skirmish\n\
        position fen k5/6/1K4/6/6/6[R] w - - 0 1\ngo depth 3 searchmoves R@f6 R@f1\n\
        setoption name UCI_Variant value chess\nsetoption name UCI_Chess960 value true\n\
        position fen 4rkr1/4p1p1/8/8/8/8/8/6KR w K - 0 1\ngo depth 3\n";
    server.stdin.take().unwrap().write_all(commands.as_bytes()).unwrap();
    let said = String::from_utf8(server.wait_with_output().unwrap().stdout).unwrap();
    for expected in ["var skirmish", "bestmove R@f6", "bestmove g1h1"] {
        assert!(said.contains(expected), "{said}");
    }
}
