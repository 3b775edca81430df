//! What `tune` refuses, and the files that it must leave alone.

use crate::outside::misbehaving;
use crate::sandbox::Sandbox;

const QUICK: &str = "tune spsa --only tempo --nodes 20 --pairs 4 --no-verify --out a.toml";

#[test]
fn wrong_settings_are_refused_before_anything_is_written() {
    let sandbox = Sandbox::new();
    sandbox.write("drawless.toml", sandbox.ok("weights --variant drawless"));
    sandbox.write("huge.toml", "[eval]\n\ntempo = 99999999999\n");
    sandbox.ok("book generate --count 10 --out ten.epd");
    sandbox.ok("advantage racer --games 3 --out few.csv");
    sandbox.write("bare.csv", "white,black,result\na,b,1-0\n");
    for (flags, words) in [
        ("spsa --only temppo", &["temppo", "did you mean tempo"][..]),
        ("spsa --weights drawless.toml", &["drawless.toml", "line 2", "--variant drawless"]),
        ("texel --weights huge.toml", &["huge.toml", "line 3", "overflow"]),
        ("texel --weights missing.toml", &["missing.toml"]),
        ("texel --only search", &["use tune spsa"]),
        ("texel few.csv", &["quiet positions", "more games"]),
        ("texel few.csv --variant drawless", &["few.csv", "line 2", "--variant racingkings"]),
        ("texel bare.csv", &["bare.csv", "moves"]),
        ("texel --games 500 --rounds 3", &["1200 games", "--rounds"]),
        ("texel --lambda NaN", &["--lambda"]),
        ("spsa --pairs 0", &["--pairs", "from 1 to"]),
        ("spsa --pairs 99999999999", &["--pairs", "from 1 to"]),
        ("spsa --r-end NaN", &["--r-end"]),
        ("spsa --minutes inf", &["--minutes"]),
        ("spsa --sprt 10,0", &["10"]),
        ("spsa --book ten.epd --pairs 11", &["11 openings", "ten.epd"]),
        ("spsa --book ten.epd --pairs 10", &["fresh", "--no-verify"]),
        ("spsa --engine runner", &["uci:cmd="]),
    ] {
        sandbox.refuses(&format!("tune {flags} --out a.toml"), words);
        assert!(!sandbox.path("a.tuning").exists(), "{flags}");
    }
}

#[test]
fn a_wrong_parameters_file_is_refused_at_its_line() {
    let sandbox = Sandbox::new();
    for (line, words) in [
        ("materal[0],100,0,200,10,0.002", "did you mean material[0]"),
        ("material,100,0,200,10,0.002", "material[0]"),
        ("material[0],100,200,0,10,0.002", "above its maximum"),
        ("material[0],100,0,99999,10,0.002", "overflow"),
        ("material[0], float, 100, 0, 200, 10, 0.002", "only integers"),
        ("Tempo,1,0,9,1,0.002", "twice"),
    ] {
        sandbox.write("p.txt", format!("tempo,10,0,50,5,0.002\n{line}\n"));
        sandbox.refuses("tune spsa --params p.txt --out a.toml", &["p.txt", "line 2", words]);
    }
    sandbox.write("p.txt", "# nothing\n");
    sandbox.refuses("tune spsa --params p.txt --out a.toml", &["nothing to tune"]);
}

#[test]
fn an_outside_engine_must_have_the_option_and_its_forfeits_are_told() {
    let sandbox = Sandbox::new();
    let line = |args| format!("tune spsa --engine {} --out a.toml", misbehaving(args, "nodes=1"));
    sandbox.refuses(&line(""), &["nothing to tune"]);
    sandbox.refuses(&format!("{} --only Stile", line("")), &["did you mean \"Style\""]);
    sandbox.refuses(&format!("{} --only 'Eval File'", line("")), &["no range"]);
    let broken = sandbox.run(&format!("{} --only Style", line("--fault exit-at-start")));
    assert_eq!(broken.code, Some(4), "{broken:?}");
    let ran = sandbox.run(&format!("{} --only style --pairs 2", line("--fault illegal")));
    assert!(ran.code == Some(4) && ran.stderr.contains("4 games were forfeited"), "{ran:?}");
    sandbox.assert_no_engine_is_left();
}

#[test]
fn no_file_of_the_users_is_written_over() {
    let sandbox = Sandbox::new();
    let start = "[eval]\ntempo = 3\n";
    sandbox.write("a.toml", start);
    sandbox.refuses(&format!("{QUICK} --weights ./a.toml --overwrite"), &["same file"]);
    sandbox.refuses(QUICK, &["a.toml", "--overwrite"]);
    assert_eq!(sandbox.read("a.toml"), start);

    sandbox.ok(&format!("{QUICK} --overwrite"));
    let edited = sandbox.read("a.toml") + "# and my notes\n";
    sandbox.write("a.toml", &edited);
    sandbox.refuses(QUICK, &["a.toml", "not as this tuning wrote it"]);
    assert_eq!(sandbox.read("a.toml"), edited);
}

#[test]
fn a_checkpoint_of_other_settings_or_with_damage_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.ok(QUICK);
    let path = "a.tuning/checkpoint.json";
    let good = sandbox.read(path);
    sandbox.refuses(&QUICK.replace("4", "2"), &["checkpoint.json", "pairs: \"4\" in", "\"2\" now"]);
    sandbox.refuses(&format!("{QUICK} --seed 2"), &["seed"]);
    sandbox.refuses("tune texel --only tempo --games 50 --out a.toml", &["method"]);
    assert_eq!(sandbox.read(path), good);
    for (damaged, words) in [
        (good[..good.len() / 2].to_owned(), "not a valid checkpoint"),
        (good.replace("\"values\":[", "\"values\":[1e99,"), "does not fit"),
        (
            good.replace("\"measures\":[]", "\"measures\":[0]").replacen("[0]", "[\"x\"]", 1),
            "does not fit",
        ),
        (
            good.replace(
                "\"measures\":[],\"values\":[",
                "\"measures\":[],\"values\":[1e308],\"x\":[",
            ),
            "does not fit",
        ),
        (good.replace("\"format_version\":1", "\"format_version\":2"), "version"),
    ] {
        sandbox.write(path, damaged);
        sandbox.refuses(QUICK, &["checkpoint.json", words]);
    }
    sandbox.ok(&format!("{QUICK} --overwrite"));
    assert_eq!(sandbox.read(path), good);
}
