//! `stats`, `report` and `reproduce`.

use std::fs;

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, data};

#[track_caller]
fn assert_near(found: &Value, expected: f64, tolerance: f64) {
    let near = found.as_f64().is_some_and(|found| (found - expected).abs() <= tolerance);
    assert!(near, "found {found}, expected {expected}");
}

#[test]
fn stats_gives_fishtests_figures_and_exits_0_on_a_failed_test() {
    let found =
        Sandbox::new().json("stats --pentanomial '[7895, 8757, 5685, 568, 9999]' --sprt -5,0");
    let pairing = &found["pairings"][0];
    assert_near(&pairing["elo"], -21.043_520_58, 1e-6);
    assert_near(&pairing["elo_low"], -23.990_311_88, 1e-6);
    assert_near(&pairing["nelo"], -19.012_834_28, 1e-6);
    assert_near(&found["sprt"]["llr"], -44.510_904_71, 1e-6);
    assert_eq!(found["sprt"]["verdict"], "fail");

    let found = Sandbox::new().json("stats --wdl 880,1863,759 --sprt 0,5 --sprt-model logistic");
    assert_near(&found["sprt"]["llr"], 2.9472, 1e-4);
}

#[test]
fn a_clean_sweep_has_a_bound_and_nulls() {
    let sandbox = Sandbox::new();
    assert!(sandbox.ok("stats --pentanomial 0,0,0,0,40").contains("by at least 406 Elo"));
    let pairing = &sandbox.json("stats --pentanomial 0,0,0,0,40")["pairings"][0];
    assert_near(&pairing["score_low"], 0.911_903, 1e-6);
    assert!(["elo", "elo_high", "nelo", "los"].iter().all(|key| pairing[key].is_null()));
}

#[test]
fn stats_refuses_bad_counts_and_bounds() {
    let sandbox = Sandbox::new();
    sandbox.refuses("stats", &["--pentanomial", "--wdl"]);
    sandbox.refuses("stats --pentanomial 1,2,3", &["5 whole numbers"]);
    sandbox.refuses("stats --wdl -1,2,3", &["3 whole numbers"]);
    sandbox.refuses("stats --wdl 1,2,18446744073709551615", &["3 whole numbers"]);
    sandbox.refuses("stats --wdl 1,2,3 --sprt 0,300", &["-200 and 200"]);
    sandbox.refuses("stats --wdl 1,2,3 --sprt 5", &["such as 0,10"]);
}

#[test]
fn report_rates_a_bare_list_of_results_as_ordo_does() {
    let sandbox = Sandbox::new();
    sandbox.write("games.csv", fs::read(data("ratings-games.csv")).unwrap());
    let rating = |report: &Value, player: &str| {
        let mut ratings = report["ratings"].as_array().unwrap().iter();
        let rated = ratings.find(|rated| rated["player"] == player);
        rated.unwrap_or(&report["white_advantage"])["elo"].clone()
    };
    let report = sandbox.json("report games.csv");
    for row in csv::Reader::from_path(data("ratings-expected.csv")).unwrap().deserialize() {
        let (player, elo): (String, f64) = row.unwrap();
        assert_near(&rating(&report, &player), elo, 0.05);
    }
    assert_near(&rating(&sandbox.json("report games.csv --player elm"), "alder"), -259.86, 0.05);
    sandbox.refuses("report games.csv --player oak", &["\"oak\"", "\"alder\""]);
}

#[test]
fn report_says_what_the_run_said() {
    let sandbox = Sandbox::new();
    for run in [
        "match racer random --sprt 0,50",
        "match racer random --pairs 30 --opening-plies 1 --reuse-openings",
        "match racer random --pairs 20 --variant drawless --max-plies 12",
        "tournament racer random learner --pairs 10",
        "advantage racer --games 50",
    ] {
        let mut played = sandbox.json(&format!("{run} --out games.csv --overwrite"));
        played
            .as_object_mut()
            .unwrap()
            .retain(|key, _| key != "games_file" && key != "reused_games");
        assert_eq!(sandbox.json("report games.csv"), played, "{run}");
    }
}

#[test]
fn report_joins_files_and_leaves_out_a_torn_row() {
    let sandbox = Sandbox::new();
    let whole = sandbox.json("match racer random --pairs 10 --out whole.csv");
    sandbox.ok("match racer random --pairs 10 --shard 1/2 --out 1.csv");
    sandbox.ok("match racer random --pairs 10 --shard 2/2 --out 2.csv");
    assert_eq!(sandbox.json("report 2.csv 1.csv")["pairings"], whole["pairings"]);
    sandbox.refuses("report 1.csv ./1.csv", &["twice"]);

    let text = sandbox.read("whole.csv");
    sandbox.write("torn.csv", &text[..text.len() - 8]);
    let ran = sandbox.run("report torn.csv");
    assert_eq!(ran.code, Some(0));
    assert!(ran.stdout.contains("19 games") && ran.stderr.contains("line 21"), "{ran:?}");
}

#[test]
fn rows_that_a_spreadsheet_has_sorted_give_the_same_report_and_test() {
    let sandbox = Sandbox::new();
    sandbox.ok("match racer random --pairs 40 --out played.csv");
    let text = sandbox.read("played.csv");
    let mut lines: Vec<&str> = text.lines().collect();
    sandbox.write("clean.csv", lines.join("\n"));
    lines[1..].sort_by_key(|row| (row.split(',').nth(3), row.len()));
    sandbox.write("sorted.csv", lines.join("\n"));
    let report = |name| sandbox.json(&format!("report {name} --sprt 0,50"));
    assert_eq!(report("sorted.csv"), report("clean.csv"));
}

#[test]
fn labels_that_differ_only_in_letter_case_earn_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("games.csv", "white,black,result\nelm,oak,1-0\noak,Elm,1-0\n");
    let ran = sandbox.run("report games.csv");
    assert!(ran.code == Some(0) && ran.stderr.contains("\"elm\" and \"Elm\""), "{ran:?}");
}

#[test]
fn report_refuses_bad_files_and_never_replaces_one() {
    let sandbox = Sandbox::new();
    sandbox.write("dated.csv", "White;Black;Result\r\na;b;0-1\r\na;b;Jan-00\r\n");
    sandbox.refuses("report dated.csv --html out.html", &["dated.csv, line 3", "date"]);
    assert!(!sandbox.path("out.html").exists());
    sandbox.refuses("report absent.csv", &["absent.csv", "cannot read"]);
    sandbox.write("bare.csv", "white,black,result\n");
    sandbox.refuses("report bare.csv", &["no games"]);

    sandbox.write("games.txt", "white,black,result\na,b,1-0\n");
    sandbox.refuses("report games.txt --html games.txt", &["are the same file"]);
    sandbox.refuses("report games.txt --html dated.csv", &["is no report"]);
}

#[test]
fn a_page_has_its_charts_and_loads_nothing() {
    let sandbox = Sandbox::new();
    sandbox.ok("match racer random --sprt 0,50 --out games.csv");
    sandbox.ok("report games.csv --html out/games.html --markdown games.md");
    let page = sandbox.read("out/games.html");
    assert_eq!(
        page.matches("<figure class=\"chart\">").count(),
        4,
        "pairs, LLR, lengths and endings"
    );
    assert!(!page.replace("http://www.w3.org/2000/svg", "").contains("http"));
    assert!(sandbox.read("games.md").contains("**racer is stronger than random by"));
}

#[test]
fn a_verdict_leads_the_report_and_has_a_sign_of_its_own() {
    let sandbox = Sandbox::new();
    for (counts, sign, word) in [
        ("0,0,0,0,400", '✓', "Passed"),
        ("400,0,0,0,0", '✗', "Failed"),
        ("1,1,1,1,1", '?', "Undecided"),
    ] {
        let text = sandbox
            .ok(&format!("stats --pentanomial {counts} --sprt 0,10 --html s.html --markdown s.md"));
        assert!(text.lines().nth(3).unwrap().starts_with(&format!("{word}: ")), "{text}");
        assert!(sandbox.read("s.md").contains(&format!("**{sign} {word}: ")));
        assert!(sandbox.read("s.html").contains(&format!("{sign}\u{a0}</span>{word}</span>")));
    }
}

#[test]
fn a_report_explains_the_terms_that_it_uses_once_and_no_others() {
    let sandbox = Sandbox::new();
    let text = sandbox.ok("match racer random --sprt 0,50 --html m.html --markdown m.md");
    assert!(
        text.contains("the pairs worth 0, ½, 1") && text.contains("plies (moves by either side)")
    );
    let [page, markdown] = ["m.html", "m.md"].map(|name| sandbox.read(name));
    for (term, count) in [("nElo", 1), ("Pentanomial", 1), ("Ply", 1), ("Temperature", 0)] {
        assert_eq!(page.matches(&format!("<dt>{term}</dt>")).count(), count, "{term}");
        assert_eq!(markdown.matches(&format!("- **{term}.** ")).count(), count, "{term}");
    }
}

fn pgn_game(round: &str, players: [&str; 2], tags: &str, moves: &str) -> String {
    let [white, black] = players;
    let result = moves.rsplit(' ').next().unwrap();
    format!(
        "[Round \"{round}\"]\n[White \"{white}\"]\n[Black \"{black}\"]\n[Result \"{result}\"]\n{tags}\n\n{moves}\n\n"
    )
}

#[test]
fn pairs_of_a_pgn_are_found_in_any_order_with_their_book_moves() {
    let games = [
        pgn_game("1", ["new", "old"], "", "1. e4 {book} g5 {book} 2. d4 f6 3. Qh5# 1-0"),
        pgn_game("2", ["old", "new"], "", "1. f3 {book} e5 {book} 2. g4 Qh4# 0-1"),
        pgn_game(
            "2",
            ["new", "old"],
            "[Termination \"time forfeit\"]",
            "1. f3 {book} e5 {book} 0-1",
        ),
        pgn_game(
            "1",
            ["old", "new"],
            "[Termination \"adjudication\"]",
            "1. e4 {book} g5 {book} 1/2-1/2",
        ),
    ];
    let sandbox = Sandbox::new();
    sandbox.write("games.pgn", games.concat() + "[Round \"3\"]\n\n1. e4");
    let report = sandbox.json("report games.pgn");
    assert_eq!(report["pairings"][0]["pentanomial"], json!([0, 0, 1, 1, 0]));
    assert_eq!(report["terminations"], json!({"adjudication": 1, "checkmate": 2, "time": 1}));
    assert_eq!(report["faults"], json!({"new": {"time": 1}}));
    assert_eq!(report["length_plies"]["median"], 3.0);

    sandbox.write("bad.pgn", games[0].replace("d4", "d5"));
    sandbox.refuses("report bad.pgn", &["bad.pgn, line 7", "d5"]);
}

#[test]
fn games_from_the_usual_start_are_independent_samples() {
    let tags = "[Variant \"Racing Kings\"]\n[FEN \"8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w - - 0 1\"]";
    let games = [
        pgn_game("-", ["a", "b"], tags, "1. Kh3 { [%clk 0:03:00] } 1... Ka3 1-0"),
        pgn_game("-", ["b", "a"], tags, "1. Kg3 Kb3 0-1"),
        pgn_game("-", ["a", "b"], tags, "1. Kg3 Ka3 0-1"),
    ];
    let sandbox = Sandbox::new();
    sandbox.write("site.PGN", games.concat());
    let report = sandbox.json("report site.PGN");
    assert_eq!(report["variant"], "racingkings");
    assert_eq!([&report["pairings"][0]["samples"], &report["pairings"][0]["wins"]], [3, 2]);

    let shuffle = "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 5. e4 1-0";
    sandbox.write("unclaimed.pgn", pgn_game("-", ["a", "b"], "", shuffle));
    assert_eq!(sandbox.json("report unclaimed.pgn")["length_plies"]["median"], 9.0);
}

#[test]
fn reproduce_refuses_a_folder_that_is_a_file() {
    let sandbox = Sandbox::new();
    sandbox.write("figures", "mine");
    sandbox.refuses("reproduce --quick --out-dir figures", &["figures"]);
    assert_eq!(sandbox.read("figures"), "mine");
}
