//! `kingrace play`: the server's guards, and the games files that it opens.

use std::net::TcpListener;

use kingrace_arena::games::HEADER;
use serde_json::{Value, json};

use crate::sandbox::Sandbox;
use crate::served::{JSON, Served, assert_response};

/// A row in which Black wins on time after the given moves.
fn row(game: u32, white: &str, moves: &[&str]) -> String {
    let start = "8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w - - 0 1";
    let (pair, plies, moves) = (game.div_ceil(2), moves.len(), moves.join(" "));
    format!("{game},{pair},racingkings,{white},runner,1,{start},0,0-1,time,{plies},{moves}\n")
}

#[test]
fn the_page_is_served_on_loopback_and_may_load_nothing_from_elsewhere() {
    let served = Served::start(&Sandbox::new(), "");
    assert!(served.url.starts_with("http://127.0.0.1:"), "{}", served.url);
    assert_response(&served.request("GET /", &[], ""), 200, "default-src 'self'");
    assert_response(&served.request("GET /js/game/main.js", &[], ""), 200, "text/javascript");
}

#[test]
fn a_foreign_or_missing_host_is_refused() {
    let served = Served::start(&Sandbox::new(), "");
    for host in ["Host: elsewhere.test\r\n", ""] {
        let response = served.send(&format!("GET / HTTP/1.1\r\n{host}Connection: close\r\n\r\n"));
        assert_response(&response, 403, "does not go by that name");
    }
}

#[test]
fn only_embedded_files_are_served() {
    let sandbox = Sandbox::new();
    sandbox.write("notes.html", "private");
    let served = Served::start(&sandbox, "");
    for path in ["/notes.html", "/js/../notes.html", "/js/%2e%2e/notes.html", "/js/"] {
        assert_response(&served.request(&format!("GET {path}"), &[], ""), 404, "no such page");
    }
}

#[test]
fn bad_requests_get_a_status_and_a_reason() {
    let served = Served::start(&Sandbox::new(), "");
    assert_response(&served.request("GET /api", &[], ""), 405, "takes POST");
    assert_response(&served.request("DELETE /", &[], ""), 405, "takes GET");
    assert_response(&served.request("POST /api", &["Content-Type: text/plain"], ""), 415, "json");
    assert_response(&served.post("{"), 400, "malformed");
    assert_eq!(served.ask(json!({ "ask": "setup" }))["games_file"], Value::Null);
}

#[test]
fn a_large_request_is_refused_whether_or_not_it_declares_its_size() {
    let served = Served::start(&Sandbox::new(), "");
    let declared = served.request("POST /api", &[JSON, "Content-Length: 1000000000"], "");
    assert_response(&declared, 413, "32768 bytes");
    let chunk = format!("8001\r\n{}\r\n0\r\n\r\n", " ".repeat(0x8001));
    let chunked = served.request("POST /api", &[JSON, "Transfer-Encoding: chunked"], &chunk);
    assert_response(&chunked, 413, "32768 bytes");
}

#[test]
fn a_busy_port_is_named_with_the_remedy() {
    let holder = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = holder.local_addr().unwrap().port();
    let line = format!("play --no-open --port {port}");
    Sandbox::new().refuses(&line, &[&format!("port {port} is busy"), "--port"]);
}

#[test]
fn a_hundred_thousand_games_are_searched_a_page_at_a_time() {
    let sandbox = Sandbox::new();
    let rows = (1..=100_000).map(|game| match game {
        77_777 => row(game, "jogger", &["h2h3", "a2a3"]),
        _ => row(game, "learner", &[]),
    });
    sandbox.write("games.csv", HEADER.to_owned() + &rows.collect::<String>());
    let served = Served::start(&sandbox, "--games games.csv");
    assert!(served.url.ends_with("/replay.html"));

    let list = |search| served.ask(json!({ "ask": "list", "search": search }));
    let last = list(json!({ "page": 1_000_000 }));
    assert_eq!((&last["pages"], &last["rows"][49]["number"]), (&json!(2_000), &json!(100_000)));
    for search in [json!({ "order": "longest" }), json!({ "player": "jogger" })] {
        assert_eq!(list(search)["rows"][0]["number"], 77_777);
    }
    let replay = served.ask(json!({ "ask": "replay", "index": 77_776 }));
    assert_eq!(replay["frames"][2]["move"]["san"], "Ka3");
}

#[test]
fn a_file_that_is_being_written_opens_without_its_torn_row() {
    let sandbox = Sandbox::new();
    sandbox.write("games.csv", format!("{HEADER}{}2,1,racingk", row(1, "learner", &[])));
    let served = Served::start(&sandbox, "--games games.csv");
    assert_eq!(served.ask(json!({ "ask": "setup" }))["games_file"]["games"], 1);
}

#[test]
fn the_files_that_report_opens_are_replayed() {
    let sandbox = Sandbox::new();
    let replay = |name: &str, content: &str, options: &str| {
        sandbox.write(name, content);
        sandbox.ok(&format!("report {name} {options}"));
        let served = Served::start(&sandbox, &format!("--games {name} {options}"));
        served.ask(json!({ "ask": "replay", "index": 0 }))
    };
    let saved = "\u{feff}White;Black;Result;Moves\r\na;b;1-0;h2h3\r\n";
    assert_eq!(replay("saved.csv", saved, "")["frames"][1]["move"]["san"], "Kh3");

    let pgn = "[White \"a\"]\n[Black \"b\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O 1-0\n";
    let castled = &replay("chess.pgn", pgn, "")["frames"][7]["move"];
    assert_eq!((&castled["san"], &castled["captured"]), (&json!("O-O"), &Value::Null));

    let bare = replay("bare.csv", "white,black,result\na,b,1-0\n", "--variant drawless");
    assert_eq!(bare["row"]["variant"], "drawless");
    assert!(bare["problem"].as_str().unwrap().contains("no moves"));
}

#[test]
fn a_file_with_nothing_to_replay_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("empty.csv", HEADER);
    let play = "play --no-open --port 0 --games";
    sandbox.refuses(&format!("{play} empty.csv"), &["empty.csv", "no game"]);
    sandbox.refuses(&format!("{play} missing.csv"), &["missing.csv"]);
}

const LADDER: &str = r#"[defaults]
rules = "mine.ini"
variant = "mine"

[players]
level_1 = "level:sight=1,noise=900"
level_2 = "level:sight=1+1,noise=300"
level_3 = "level:sight=2+1,noise=100"
level_4 = "level:sight=2+2,noise=50"
level_5 = "level:sight=3+2,noise=0"
"#;

/// A ladder and its rules, in the folder `game`.
fn with_ladder(ladder: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("game")).unwrap();
    sandbox.write("game/mine.ini", "[mine:gardner]\npieceDrops = true");
    sandbox.write("game/ladder.toml", ladder);
    sandbox
}

#[test]
fn a_ladder_brings_its_game_and_its_levels() {
    let sandbox = with_ladder(LADDER);
    let setup = Served::start(&sandbox, "--ladder game/ladder.toml").ask(json!({ "ask": "setup" }));
    let [mine] = &setup["variants"].as_array().unwrap()[..] else { panic!("{setup}") };
    assert_eq!((&mine["name"], &mine["levels"][4]["name"]), (&json!("mine"), &json!("level_5")));

    let offer = sandbox.ok("play --print-offer --ladder game/ladder.toml");
    let levels = json!([[1, 0, 900], [1, 1, 300], [2, 1, 100], [2, 2, 50], [3, 2, 0]]);
    assert_eq!(serde_json::from_str::<Value>(&offer).unwrap()["ladder"], levels);

    sandbox.write("moved.toml", LADDER);
    let moved = "play --print-offer --ladder moved.toml";
    sandbox.refuses(moved, &["moved.toml, line 2", "mine.ini", "--rules"]);
    assert_eq!(sandbox.ok(&format!("{moved} --rules game/mine.ini")), offer);
}

#[test]
fn a_faulty_ladder_is_refused_with_the_place_and_the_remedy() {
    let third = "level_3 = \"level:sight=2+1,noise=100\"";
    let faults: [(&str, &str, &[&str]); 8] = [
        (third, "", &["lacks level_3", "under [players]"]),
        (third, "level_3 = \"uci:cmd=./absent\"", &["line 8", "cannot play", "level:sight="]),
        (third, "level_3 = \"runner\"", &["line 8", "cannot play"]),
        (third, "level_3 = \"level:sight=99\"", &["line 8", "1 to 10 plies"]),
        (third, "level_6 = \"level:sight=1\"", &["line 8", "remove level_6"]),
        (third, "level_3 =", &["line 8", "not TOML"]),
        ("variant = \"mine\"", "", &["names no game", "[defaults]"]),
        ("variant = \"mine\"", "variant = \"yours\"", &["line 3", "no variant \"yours\""]),
    ];
    for (sound, faulty, words) in faults {
        let words = [&["ladder.toml"], words].concat();
        let sandbox = with_ladder(&LADDER.replace(sound, faulty));
        sandbox.refuses("play --print-offer --ladder game/ladder.toml", &words);
    }
    Sandbox::new().refuses("play --no-open --ladder none.toml", &["none.toml", "kingrace ladder"]);
}

#[test]
fn a_ladder_of_another_game_or_of_other_rules_is_refused() {
    let sandbox = with_ladder(LADDER);
    let play = "play --print-offer --ladder game/ladder.toml";
    sandbox.refuses(&format!("{play} --variant atomic"), &["line 3", "for mine, not atomic"]);
    sandbox.write("changed.ini", "[mine:gardner]");
    for options in ["--rules changed.ini --variant mine", "--rules changed.ini"] {
        sandbox
            .refuses(&format!("{play} {options}"), &["line 3", "other rules", "kingrace ladder"]);
    }
}
