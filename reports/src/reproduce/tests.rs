use std::path::Path;

use kingrace_arena::games::{GameRecord, GameResult};
use kingrace_arena::stats::Sample;
use kingrace_arena::{Observer, RunError, Session, Stop};
use kingrace_rules::{Game, Variant};
use kingrace_studies::reproduce::published::{Comparison, LADDER};
use kingrace_studies::reproduce::{Plan, Reproduction, Size};
use kingrace_studies::special_moves::{SpecialMoves, Use};
use serde_json::Value;

use crate::Report;

#[path = "../../../tests/cli/compatibility.rs"]
mod compatibility;

/// Without the two slow levels.
fn tiny() -> Plan {
    Plan {
        option: " --tiny",
        ladder_pairs: [4, 4, 4, 0, 0],
        start: [0, 0, 4, 0, 0].map(Size::Games),
        colour: [4, 4, 4, 0, 0].map(Size::Games),
        openings: Size::Games(3),
        tournament_pairs: 0,
    }
}

fn play(folder: &Path) -> Reproduction {
    tiny().play(7, &Session::new(folder), &mut ()).unwrap()
}

#[test]
fn every_figure_stands_beside_the_published_one() {
    let folder = tempfile::tempdir().unwrap();
    let reproduction = play(folder.path());
    let json = serde_json::to_value(&reproduction).unwrap();
    assert_eq!(json["games"], 2 * (4 * 8 + 4 * 4 + 6 * 3));

    let [racing, drawless] = [0, 1].map(|index| &json["variants"][index]);
    let rung = &racing["ladder"][3];
    assert_eq!((&rung["player"], &rung["published"]["score"]), (&"runner".into(), &0.925.into()));
    let ours = rung["summary"]["pairings"][0]["score"].as_f64().unwrap();
    assert_eq!(rung["published"]["difference"], ours - 0.925);
    assert_eq!(racing["colour_by_level"][2]["published"]["score"], 0.5475);
    assert_eq!(drawless["ladder"][3]["published"], Value::Null);

    let length = &racing["length"];
    assert_eq!(length["games"], 16);
    assert_eq!(length["plies"]["median"], 2.0 * length["full_moves"]["median"].as_f64().unwrap());
    assert_eq!(racing["tournament_and_ladder"]["pairings"][0]["player"], "learner");
    let kinds = racing["colour_by_openings"].as_array().unwrap().iter();
    let plies: Vec<Option<u64>> = kinds.map(|kind| kind["opening_plies"].as_u64()).collect();
    assert_eq!(plies, [Some(4), Some(5), Some(6), Some(7), Some(8), Some(9), None]);
    let white =
        |kind: usize| racing["colour_by_openings"][kind]["summary"]["colour"]["score"].as_f64();
    let odd = [1, 3, 5].map(|kind| white(kind).unwrap()).iter().sum::<f64>() / 3.0;
    assert_eq!(racing["colour_by_parity"]["odd"]["score"], odd);

    for report in [reproduction.text(), reproduction.markdown(), reproduction.html()] {
        for words in [
            "calibrated",
            "predictions",
            "Full moves",
            "Escort",
            "balanced book",
            "Colour is",
            "Length is",
            "real start",
        ] {
            assert!(report.contains(words), "no {words} in {report}");
        }
    }
    let page = reproduction.html();
    assert!(
        page.contains("✓\u{a0}</span>consistent</span>")
            || page.contains("✗\u{a0}</span>inconsistent")
    );
    assert!(super::ladder_svg(&reproduction).contains("published"));
}

/// The sample is cut down to the first entry of each list of runs, and names no endings.
#[test]
fn the_json_keeps_the_fields_of_version_1() {
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures/v1/reproduce.json");
    let now = serde_json::to_value(play(tempfile::tempdir().unwrap().path())).unwrap();
    let then = serde_json::from_slice(&std::fs::read(sample).unwrap()).unwrap();
    let varying = ["command", "games", "ladder_consistent", "variants"];
    compatibility::assert_keeps(&now, &then, &varying, "reproduce");
}

#[test]
fn an_interrupted_reproduction_continues_to_the_same_report() {
    let [whole, parted] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let session = Session::new(parted.path());
    struct StopAtTheTenth(Stop);
    impl Observer for StopAtTheTenth {
        fn notice(&mut self, title: &str) {
            if title.starts_with("10/") {
                self.0.request();
            }
        }
    }
    let stop_at_the_tenth = &mut StopAtTheTenth(session.scheduling.stop.clone());
    assert!(matches!(tiny().play(7, &session, stop_at_the_tenth), Err(RunError::Interrupted)));
    assert_eq!(play(parted.path()).html(), play(whole.path()).html());
}

#[test]
fn a_rung_far_from_the_published_one_is_inconsistent() {
    let verdict = |pairs| {
        let ours = Sample::from_pairs(pairs).score().unwrap();
        Comparison::with_rung(&LADDER[3], ours).unwrap().verdict()
    };
    assert_eq!(verdict([0, 0, 0, 0, 40]), "consistent");
    assert_eq!(verdict([1, 3, 9, 14, 13]), "inconsistent");
}

#[test]
fn escorts_and_decoys_are_counted() {
    let start_fen = "7k/8/8/1B6/3P4/8/4K3/8 w - - 0 1";
    let mut game = Game::from_fen(Variant::Drawless, start_fen).unwrap();
    for san in ["EBd3", "Kh7", "Dd4", "Kh8", "Dc4"] {
        game.play(game.parse_move(san).unwrap()).unwrap();
    }
    let mut special = SpecialMoves::default();
    let mut record = GameRecord::new("a".into(), "a".into(), GameResult::Unfinished);
    (record.variant, record.start_fen) = (Some(Variant::Drawless), Some(start_fen.into()));
    record.moves = Some(game.moves().to_vec());
    special.add(&record);
    assert_eq!(special.escort, Use { moves: 1, games: 1 });
    assert_eq!(special.decoy, Use { moves: 2, games: 1 });
    assert_eq!(special.share_of_moves(special.decoy), 0.4);
}
