//! `report --explain`, and `export`.

use crate::sandbox::Sandbox;

/// Two games as fastchess writes them. In the first, `new` drops from +6 to a forced loss.
const PGN: &str = r#"[Round "1"]
[White "new"]
[Black "old"]
[Result "0-1"]
[TimeControl "10+1"]

1. f3 {+0.10/4 1.000s, n=1000} e5 {+0.50/8 2.000s, n=8000}
2. g4 {+6.00/6 3.000s, n=3000} Qh4# {+M1/245 0.500s, n=20, Black mates} 0-1

[Round "1"]
[White "old"]
[Black "new"]
[Result "1-0"]
[TimeControl "10+1"]

1. e4 {book} f6 {book} 2. d4 {+1.00/8 2.000s, n=8000} g5 {-1.00/5 2.000s, n=2000}
3. Qh5# {+M1/245 0.500s, n=20, White mates} 1-0
"#;

#[test]
fn the_figures_are_those_of_the_comments() {
    let sandbox = Sandbox::new();
    sandbox.write("g.pgn", PGN);
    let found = &sandbox.json("report g.pgn --explain")["explanation"];
    let values = |measure: usize| {
        [0, 1].map(|it| {
            (found["thinking"][measure]["values"][it].as_f64().unwrap() * 100.0).round() / 100.0
        })
    };
    assert_eq!(
        [0, 1, 2, 3].map(values),
        [[5.0, 8.0], [2000.0, 8000.0], [1000.0, 4000.0], [2.0, 1.25]]
    );
    // new: 11 − 1 + 1 − 3 and 11 − 2. old: 11 − 2 in both games.
    assert_eq!(values(4), [8.5, 9.0]);
    assert!(found["cause"].is_null() && found["sentence"].is_null());
    let unwon = &found["players"][0]["unwon"][0];
    assert_eq!(
        (&unwon["game"], &unwon["ply"], &unwon["move"]),
        (&1.into(), &3.into(), &"g4".into())
    );
    assert_eq!(unwon["fen"], "rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2");

    sandbox.ok("export g.pgn --form text --out t.txt");
    let second = "rnbqkbnr/pppppppp/8/8/8/5P2/PPPPP1PP/RNBQKBNR b KQkq - 0 1 | -50 | 0.0";
    assert_eq!(sandbox.read("t.txt").lines().nth(1), Some(second));
    sandbox.ok("export g.pgn --form games --out g.csv");
    assert_eq!(sandbox.cells("g.csv", "white_points"), ["0.0", "1.0"]);
    sandbox.refuses("export g.pgn --out g.csv", &["--overwrite"]);
}

#[test]
fn half_the_depth_is_named_from_the_notes_and_from_our_own_pgn() {
    let sandbox = Sandbox::new();
    let players = "engine:depth=2,name=new engine:depth=4,name=old";
    let played =
        sandbox.json(&format!("match {players} --pairs 20 --explain --out g.csv --pgn g.pgn"));
    for report in
        [played, sandbox.json("report g.csv --explain"), sandbox.json("report g.pgn --explain")]
    {
        let found = &report["explanation"];
        assert_eq!((&found["cause"], &found["player"]), (&"depth".into(), &"new".into()));
        assert_eq!(found["lost_both_ways"], report["pairings"][0]["pentanomial"][0]);
        assert_eq!(found["openings"][0]["lost_both_ways"], true);
    }
    let plain = sandbox.ok("report g.csv --html g.html");
    assert!(
        !plain.contains("less deeply")
            && sandbox.read("g.html").contains("new searches 2.0 plies less deeply than old")
    );
    assert!(sandbox.read("g.html").contains("Score of new"));
}

#[test]
fn games_without_notes_say_what_is_missing() {
    let sandbox = Sandbox::new();
    sandbox.ok("match jogger racer --pairs 3 --out g.csv");
    assert!(sandbox.ok("report g.csv --explain").contains("--notes"));
    sandbox.refuses("export g.csv --form text --out t.txt", &["--notes"]);
    assert!(!sandbox.path("t.txt").exists());
}

#[test]
fn long_labels_are_never_cut_in_a_chart() {
    let sandbox = Sandbox::new();
    let names = ["a", "b", "c"].map(|it| format!("a-very-long-start-{it}-and-a-very-long-end"));
    let players = names.each_ref().map(|name| format!("random:name={name}"));
    sandbox.ok(&format!("tournament {} --pairs 20 --html t.html", players.join(" ")));
    let page = sandbox.read("t.html");
    let chart = page.split("<svg").nth(1).unwrap().split("</svg>").next().unwrap();
    assert!(names.iter().all(|name| chart.contains(name)), "{chart}");
}

#[test]
fn different_limits_are_named_before_any_cause() {
    let sandbox = Sandbox::new();
    let report = sandbox
        .json("match engine:nodes=50,name=new engine:nodes=400,name=old --pairs 8 --explain");
    let (cause, sentence) = (&report["explanation"]["cause"], &report["explanation"]["sentence"]);
    let start = "The players had different limits: nodes=50 for new, and nodes=400 for old.";
    assert!(sentence.as_str().unwrap().starts_with(start) && cause != "speed", "{sentence}");
}

#[test]
fn a_score_is_from_whites_side_and_a_forced_result_is_in_plies() {
    let sandbox = Sandbox::new();
    sandbox.write("g.pgn", PGN.replace("{-1.00/5", "{-M2/5").replace("f6 {book}", "f6 {+0.25/1}"));
    let text = sandbox.ok("report g.pgn --explain");
    let told = "As Black, new played f6 with a score of −0.25, and +M2 at its next move. It lost.";
    assert!(text.contains(told), "{text}");
}

#[test]
fn each_position_has_the_address_that_its_own_file_gives_it() {
    let sandbox = Sandbox::new();
    let (first, second) = PGN.split_once("0-1\n\n").unwrap();
    let atomic = "[White \"a\"]\n[Black \"b\"]\n[Variant \"Atomic\"]\n\n1. e4 *\n\n";
    sandbox.write("first.pgn", second);
    // The replay counts the game of another variant, which the report leaves out.
    sandbox.write("it's.pgn", format!("{atomic}{first}0-1\n"));
    let line = "report first.pgn \"it's.pgn\" --player new --variant chess --explain";
    let moment = &sandbox.json(line)["explanation"]["players"][0]["unwon"][0];
    assert_eq!([&moment["games_file"], &moment["address"]], ["it's.pgn", "#game=2&ply=3"]);
    let command = r"kingrace play --games 'it'\''s.pgn' --variant chess --at '#game=2&ply=3'";
    assert!(sandbox.ok(line).contains(command));
    sandbox.refuses("play --games first.pgn --at game=x", &["#game=31&ply=13"]);
}

#[test]
fn a_game_whose_number_is_taken_is_addressed_by_its_row() {
    let sandbox = Sandbox::new();
    let fen = |king| format!("8/8/8/8/8/8/k7/{king} w - - 0 1");
    let rows = [("7K", "1-0"), ("6K1", "0-1")]
        .map(|(king, result)| format!("7,a,b,{result},{}", fen(king)));
    sandbox.write("g.csv", format!("game,white,black,result,start_fen\n{}\n", rows.join("\n")));
    assert!(sandbox.ok("report g.csv --explain").contains("--at '#row=2&ply=0'"));
}

#[test]
fn the_worst_openings_are_only_those_in_which_the_player_scored_under_half() {
    let sandbox = Sandbox::new();
    let report = sandbox.json("match racer learner --pairs 5 --explain --out g.csv");
    let pentanomial = &report["pairings"][0]["pentanomial"];
    let pairs =
        |points: [usize; 2]| points.map(|it| pentanomial[it].as_u64().unwrap()).iter().sum::<u64>();
    for (player, bad) in [("racer", pairs([0, 1])), ("learner", pairs([3, 4]))] {
        let text = sandbox.ok(&format!("report g.csv --player {player} --explain"));
        assert_eq!(text.matches("The opening of game").count() as u64, bad, "{text}");
    }
}

#[test]
fn every_chart_of_a_game_marks_its_ply_and_gives_each_player_one_colour() {
    let sandbox = Sandbox::new();
    sandbox.ok(
        "match engine:nodes=20,name=new engine:nodes=60,name=old --pairs 6 --notes --html g.html",
    );
    let page = sandbox.read("g.html");
    assert!(page.contains("new played") && page.contains("old played"));
    let positions = Vec::from_iter(page.split("<h3>Game ").skip(1));
    assert!(positions.len() >= 6);
    for position in positions {
        let ply = position.split_once(", ").unwrap().1.split_once('<').unwrap().0;
        let chart = position.split_once("</svg>").unwrap().0;
        assert!(chart.contains(&format!("\n{ply}\n")), "{chart}");
        // The legend has a dot and then a name for each player.
        let places = ["#1769AA", "\nnew (", "#D9660B", "\nold ("].map(|it| chart.find(it).unwrap());
        assert!(places.is_sorted(), "{chart}");
    }
}
