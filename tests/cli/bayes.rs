//! `tune bayes` on real games.

use crate::running::Running;
use crate::sandbox::Sandbox;

const LINE: &str = "tune bayes --params p.txt --nodes 30 --sprt 0,50";

fn spoiled() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("p.txt", "material[2],0,-200,1200,60,0.002\nking_freedom,0,-2,2,1,0.002\n");
    sandbox
}

#[test]
fn a_spoiled_value_is_mended_and_reported_with_its_interval_and_its_curve() {
    let sandbox = spoiled();
    let tuned = sandbox.json(&format!("{LINE} --pairs 400 --out t.toml --html t.html"));
    assert_eq!((&tuned["method"], &tuned["sprt"]["verdict"]), (&"bayes".into(), &"pass".into()));
    let [rook, small] = [0, 1].map(|place| &tuned["weights"][place]);
    let [low, value, high] =
        ["after_low", "after", "after_high"].map(|it| rook[it].as_f64().unwrap());
    assert!(0.0 < low && low <= value && value <= high, "{rook}");
    assert!(rook["matters"] == true && small["matters"] != true);
    let page = sandbox.read("t.html");
    let (_, chart) = page.split_once("as king_freedom changes").unwrap();
    let (chart, _) = chart.split_once("</svg>").unwrap();
    // No step of a curve is upright, as those left of its axis would be.
    for line in chart.split("stroke-width=\"2\" points=\"").skip(1) {
        let points = line.split('"').next().unwrap().split_whitespace();
        let across =
            Vec::from_iter(points.map(|it| it.split(',').next().unwrap().parse::<f64>().unwrap()));
        assert!(across.len() == 5 && across.is_sorted_by(|a, b| a < b), "{across:?}");
    }
    assert_eq!(chart.matches("stroke-width=\"2\" points=").count(), 3, "{chart}");
}

#[test]
fn a_kill_more_pairs_and_other_threads_change_no_byte() {
    let sandbox = spoiled();
    let line = |flags: &str| format!("{LINE} {flags}").replace("--sprt 0,50", "--no-verify");
    sandbox.ok(&line("--pairs 120 --out whole.toml --threads 1"));
    sandbox.ok(&line("--pairs 20 --out parts.toml"));
    drop(Running::until(&sandbox, &line("--pairs 20000 --out parts.toml --pgn p.pgn"), "p.pgn", 0));
    assert_eq!(sandbox.run(&line("--pairs 120 --out parts.toml --minutes 0")).code, Some(3));
    sandbox.ok(&line("--pairs 120 --out parts.toml --threads 3"));
    for file in [".toml", ".tuning/trace.csv"] {
        assert_eq!(sandbox.read(&format!("parts{file}")), sandbox.read(&format!("whole{file}")));
    }
    sandbox.refuses(&line("--pairs 100 --out parts.toml"), &["has played 120 pairs"]);
    sandbox.refuses("tune bayes --out all.toml", &["up to 12 parameters", "--only"]);
}
