//! `book generate` and `book check`, and books as people save them.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, data};

const FIRST: &str = "8/8/8/3n4/3N4/6K1/krbn1BR1/qrb1NBRQ w - -";

fn check_sample(name: &str) -> String {
    format!("book check '{}'", data("books").join(name).display())
}

fn counts(found: &Value) -> Value {
    json!([found["entries"], found["openings"], found["duplicates"], found["decided"]])
}

#[test]
fn an_epd_book_loads_as_an_editor_saved_it() {
    let found = Sandbox::new().json(&check_sample("as-saved.epd"));
    assert_eq!(counts(&found), json!([4, 3, 1, 0]));
    assert_eq!(found["duplicate_lines"], json!([6]));
    assert_eq!(found["white_to_move"], 2);
}

#[test]
fn a_pgn_book_loads_as_a_site_exported_it() {
    let found = Sandbox::new().json(&check_sample("as-exported.pgn"));
    assert_eq!(counts(&found), json!([2, 2, 0, 0]));
}

#[test]
fn a_wrong_book_is_refused_at_its_line() {
    let sandbox = Sandbox::new();
    sandbox.refuses(&check_sample("wrong-fen.pgn"), &["wrong-fen.pgn, line 3", "FEN tag"]);
    let other_game = format!("{} --variant drawless", check_sample("as-exported.pgn"));
    sandbox.refuses(&other_game, &["line 1", "--variant racingkings"]);
    sandbox.refuses("book check missing.epd", &["missing.epd"]);
    for (content, words) in [
        (format!("{FIRST}\n\n8/8 w - -\n").into_bytes(), "line 3"),
        (format!("{FIRST} {FIRST}").into_bytes(), "one position a line"),
        (b"\xff\xfe8\0/\0".to_vec(), "UTF-8"),
        (vec![b'8'; 70_000], "limit of 65536 bytes"),
        (b"# nothing\n".to_vec(), "no openings"),
    ] {
        sandbox.write("wrong.epd", content);
        sandbox.refuses("book check wrong.epd", &["wrong.epd", words]);
    }
}

#[test]
fn decided_positions_are_shown() {
    let sandbox = Sandbox::new();
    sandbox.write("over.epd", format!("{FIRST}\nk7/8/8/8/8/8/8/7K w - - 0 9\n"));
    assert!(sandbox.ok("book check over.epd").contains("Decided     1 (line 2)"));
}

#[test]
fn a_generated_book_is_the_same_book_in_either_format_and_under_any_name() {
    let sandbox = Sandbox::new();
    for variant in ["racingkings", "drawless", "chess"] {
        let hashes = ["epd", "pgn"].map(|format| {
            let flags = format!("--variant {variant}");
            sandbox.ok(&format!(
                "book generate --count 40 --plies 5 --out {variant}.{format} {flags}"
            ));
            sandbox.write("book.txt", sandbox.read(&format!("{variant}.{format}")));
            let found = sandbox.json(&format!("book check book.txt {flags}"));
            assert_eq!(counts(&found), json!([40, 40, 0, 0]));
            found["content_hash"].clone()
        });
        assert_eq!(hashes[0], hashes[1]);
    }
}

#[test]
fn a_window_bounds_the_evaluations() {
    let sandbox = Sandbox::new();
    let widest = |flags: &str| {
        sandbox.ok(&format!("book generate --count 30 --out book.epd --overwrite {flags}"));
        let spread = &sandbox.json("book check book.epd")["evaluations"];
        spread["max"].as_i64().unwrap().max(-spread["min"].as_i64().unwrap())
    };
    assert!(widest("--window 60") <= 60 && widest("") > 60);
}

#[test]
fn a_refusal_leaves_the_file_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.epd", "precious");
    sandbox.refuses("book generate --count 5 --out mine.epd", &["--overwrite"]);
    // The start position has 21 legal moves.
    let too_many = "book generate --count 22 --plies 1 --out mine.epd --overwrite";
    sandbox.refuses(too_many, &["22", "21", "--plies"]);
    assert_eq!(sandbox.read("mine.epd"), "precious");
    assert_eq!(sandbox.path("").read_dir().unwrap().count(), 1);
}

#[test]
fn the_balanced_books_are_what_the_documented_command_makes() {
    let sandbox = Sandbox::new();
    for (variant, book) in [
        ("racingkings", include_str!("../../openings/books/racingkings.epd")),
        ("drawless", include_str!("../../openings/books/drawless.epd")),
    ] {
        let recipe = format!("--variant {variant} --plies 8 --window 50 --seed 8050");
        sandbox.ok(&format!("book generate {recipe} --count 25 --out {variant}.epd"));
        assert!(book.starts_with(&sandbox.read(&format!("{variant}.epd"))), "{variant}");
    }
}

#[test]
fn a_pgn_books_lines_are_cut_and_reach_the_pgn_with_their_tags() {
    let sandbox = Sandbox::new();
    let book = "[ECO \"C60\"]\n[Opening \"Ruy Lopez\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 *\n\n1. e4 e5 2. Nf3 d6 *\n";
    sandbox.write("b.pgn", book);
    let (cut, line) = (
        "--book b.pgn --book-plies 3",
        "match random random --variant chess --pairs 1 --max-plies 4",
    );
    for _ in 0..2 {
        assert!(
            sandbox
                .run(&format!("{line} {cut} --out g.csv --pgn g.pgn"))
                .stderr
                .contains("1 duplicate")
        );
    }
    let fen = "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2";
    assert_eq!(sandbox.cells("g.csv", "start_fen"), [fen; 2]);
    for pgn in [sandbox.read("g.pgn"), sandbox.ok(&format!("pgn g.csv {cut}"))] {
        for part in [
            "[ECO \"C60\"]",
            "[Opening \"Ruy Lopez\"]",
            "[PlyCount \"7\"]",
            "1. e4 {book} 1... e5 {book} 2. Nf3 {book}",
        ] {
            assert_eq!(pgn.matches(part).count(), 2, "{part} in {pgn}");
        }
    }
    assert_eq!(
        sandbox.json("report g.pgn")["length_plies"],
        sandbox.json("report g.csv")["length_plies"]
    );
    sandbox.refuses("match racer random --book balanced --book-plies 2", &["PGN book"]);
}

#[test]
fn a_book_plays_in_its_own_order_from_a_given_opening() {
    let sandbox = Sandbox::new();
    sandbox.ok("book generate --count 4 --out four.epd");
    let text = sandbox.read("four.epd");
    let fens = Vec::from_iter(text.lines());
    // The duplicate is dropped, and still counts toward the start.
    sandbox.write("book.epd", [0, 0, 1, 2, 3].map(|it| fens[it]).join("\n"));
    let line = "advantage random --book book.epd --games 4 --out g.csv";
    sandbox.ok(&format!("{line} --book-start 4"));
    assert_eq!(sandbox.cells("g.csv", "start_fen"), [2, 3, 0, 1].map(|it| fens[it]));
    sandbox.refuses(&format!("{line} --book-start 1"), &["in order from"]);
    sandbox.refuses(&format!("{line} --book-start 6"), &["from 1 to 5"]);
}

#[test]
fn a_test_and_a_gate_play_level_openings_unless_others_are_chosen() {
    let sandbox = Sandbox::new();
    let openings =
        |flags: &str| sandbox.json(&format!("match runner random {flags}"))["openings"].take();
    assert_eq!(openings("--sprt 0,100"), "level openings of 6 random plies");
    assert_eq!(openings("--sprt 0,100 --opening-plies 6 --seed 2"), openings("--pairs 1"));
    let ran =
        sandbox.run("tune spsa --pairs 8 --r-end 1 --nodes 20 --gate-pairs 2 --out t.toml --json");
    let tuned: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
    assert_eq!(tuned["openings"], "generated openings of 6 random plies");
    assert_eq!(tuned["gate"]["openings"], "level openings of 6 random plies");
}
