//! A report claims no more than its games show, whatever their order and their labels.

use serde_json::Value;

use crate::sandbox::Sandbox;

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

#[test]
fn an_opening_that_all_pairings_share_is_one_sample() {
    // White wins every game of 20 openings, and loses every game of 10.
    let mut games = "opening,white,black,result\n".to_owned();
    for opening in 0..30 {
        for (white, black) in (0..16).map(|it| (it / 4, it % 4)).filter(|(a, b)| a != b) {
            games +=
                &format!("{opening},p{white},p{black},{}\n", ["0-1", "1-0", "1-0"][opening % 3]);
        }
    }
    let sandbox = Sandbox::new();
    sandbox.write("g.csv", games);
    let advantage = &sandbox.json("report g.csv")["white_advantage"];
    // The log-odds of 2/3 from 30 samples, with Student's 2.0452 at 29 degrees of freedom.
    let half_width = 2.0452 * (1.0_f64 / (29.0 * 2.0 / 9.0)).sqrt() * 400.0 / 10.0_f64.ln();
    assert!((number(&advantage["elo"]) - 400.0 * 2.0_f64.log10()).abs() < 0.01, "{advantage}");
    let found = number(&advantage["elo_high"]) - number(&advantage["elo"]);
    assert!((found - half_width).abs() < 0.01, "{found}, not {half_width}");
}

/// Each of `meetings` is two players and the first one's wins, of 40 games with colours in turn.
fn tournament(meetings: &[(&str, &str, usize)]) -> Sandbox {
    let mut games = "white,black,result\n".to_owned();
    for &(first, second, wins) in meetings {
        for game in 0..40 {
            let (white, black) = if game % 2 == 0 { (first, second) } else { (second, first) };
            let result = if (game < wins) == (white == first) { "1-0" } else { "0-1" };
            games += &format!("{white},{black},{result}\n");
        }
    }
    let sandbox = Sandbox::new();
    sandbox.write("g.csv", games);
    sandbox
}

#[test]
fn a_swept_player_gets_a_bound_and_the_rest_their_ratings() {
    let sandbox = tournament(&[("a", "b", 0), ("a", "c", 0), ("b", "c", 30)]);
    let report = sandbox.json("report g.csv");
    assert_eq!(report["ratings_anchor"], "b");
    let [_, c, a] = &report["ratings"].as_array().unwrap()[..] else { panic!("{report}") };
    assert!((number(&c["elo"]) + 400.0 * 3.0_f64.log10()).abs() < 0.01, "{c}");
    assert!(a["elo"].is_null() && a["elo_low"].is_null() && number(&a["elo_high"]) < -400.0, "{a}");
    let text = sandbox.ok("report g.csv");
    assert!(
        text.contains("b is first, with 95% confidence") && text.contains("at most -"),
        "{text}"
    );
}

#[test]
fn first_place_is_left_open_where_the_games_leave_it() {
    let close = tournament(&[("a", "b", 22), ("a", "c", 36), ("b", "c", 35)]);
    let text = close.ok("report g.csv");
    assert!(
        text.contains("cannot tell who is first: a is not shown to be stronger than b."),
        "{text}"
    );
    let places = |row: &Value| [number(&row["best_place"]), number(&row["worst_place"])];
    let report = close.json("report g.csv");
    let places: Vec<_> = report["ratings"].as_array().unwrap().iter().map(places).collect();
    assert_eq!(places, [[1.0, 2.0], [1.0, 2.0], [3.0, 3.0]]);

    // a rates far above b by way of the others, and loses to it.
    let circle = [("a", "b", 18), ("a", "c", 39), ("a", "d", 39), ("b", "c", 15), ("b", "d", 15)];
    let text = tournament(&circle).ok("report g.csv");
    assert!(text.contains("a is not shown to be stronger than b."), "{text}");
}

#[test]
fn the_order_of_files_and_rows_changes_no_figure() {
    let sandbox = Sandbox::new();
    for (file, seed) in [("x", 1), ("y", 2), ("z", 3)] {
        let flags = format!("--opening-plies 2 --pairs 31 --seed {seed} --out {file}.csv");
        sandbox.ok(&format!("tournament racer racer random {flags}"));
    }
    assert_eq!(sandbox.json("report x.csv y.csv z.csv"), sandbox.json("report z.csv y.csv x.csv"));

    for columns in [
        &["white", "black", "result", "plies"][..],
        &["white", "black", "result", "plies", "opening"],
    ] {
        let both = |&column: &&str| ["x.csv", "y.csv"].map(|file| sandbox.cells(file, column));
        let cells: Vec<_> = columns.iter().map(|column| both(column).concat()).collect();
        let row = |index: usize| cells.iter().map(|it| &*it[index]).collect::<Vec<_>>().join(",");
        let mut rows: Vec<_> = (0..cells[0].len()).map(row).collect();
        let report = |rows: &[String]| {
            sandbox.write("bare.csv", format!("{}\n{}\n", columns.join(","), rows.join("\n")));
            sandbox.json("report bare.csv")
        };
        let as_played = report(&rows);
        rows.sort();
        assert_eq!(report(&rows), as_played);
    }
}

#[test]
fn text_leaves_out_the_large_sample_figures_where_they_do_not_hold() {
    let sandbox = Sandbox::new();
    let few = "stats --pentanomial 0,0,12,6,0";
    let text = sandbox.ok(few);
    assert!(
        text.contains("cannot tell") && !text.contains("LOS") && !text.contains("nElo"),
        "{text}"
    );
    assert!(number(&sandbox.json(few)["pairings"][0]["los"]) > 0.99);
    assert!(sandbox.ok("stats --pentanomial 51,240,410,262,60").contains("LOS"));
}

#[test]
fn two_engines_with_one_label_are_pooled_only_on_request() {
    let sandbox = Sandbox::new();
    for (file, nodes, seed) in [("a", 20, 1), ("b", 200, 2), ("c", 20, 3)] {
        let flags = format!("--pairs 3 --seed {seed} --out {file}.csv");
        sandbox.ok(&format!("match engine:nodes={nodes},name=new racer {flags}"));
    }
    let ran = sandbox.run("report a.csv b.csv c.csv --json");
    assert!(ran.stderr.contains("--pool"), "{ran:?}");
    let report: Value = serde_json::from_str(&ran.stdout).unwrap();
    let samples: Vec<_> =
        report["pairings"].as_array().unwrap().iter().map(|it| &it["samples"]).collect();
    assert_eq!(samples, [6, 3]);
    assert!(report["pairings"][0]["player"].as_str().unwrap().starts_with("new@"), "{report}");
    assert_eq!(sandbox.json("report a.csv c.csv")["pairings"][0]["player"], "new");
    assert_eq!(sandbox.json("report a.csv b.csv c.csv --pool")["pairings"][0]["samples"], 9);
}

#[test]
fn names_that_look_alike_get_a_warning() {
    let sandbox = Sandbox::new();
    for twin in ["Zoé\u{a0}B", "Zoé  B", "Zoe\u{301} B", "Zoé\u{200b} B", "zoé b"] {
        sandbox.write("g.csv", format!("white,black,result\nZoé B,C,1-0\nC,{twin},1-0\n"));
        let ran = sandbox.run("report g.csv");
        assert!(ran.stderr.contains("count as two players"), "{twin:?}: {ran:?}");
    }
}

#[test]
fn a_file_cut_short_says_how_many_games_were_planned() {
    let sandbox = Sandbox::new();
    sandbox.ok("match racer random --pairs 10 --out g.csv");
    assert!(!sandbox.ok("report g.csv").contains("planned"));
    sandbox.write("g.csv", sandbox.read("g.csv").split_inclusive('\n').take(7).collect::<String>());
    assert!(sandbox.ok("report g.csv").contains("planned 20 games, and there are 6"));
    assert_eq!(sandbox.json("report g.csv")["missing_games"], 14);
}
