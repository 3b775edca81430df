//! The tables of an explanation as JSON.

use kingrace_engine::Score;
use kingrace_rules::Color;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::{Comparison, Explanation, Moment, OpeningScore};

impl Serialize for Explanation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let by_player = |player: usize| {
            let own = &self.misjudged[player];
            json!({
                "player": self.players[player],
                "time_forfeits": self.thinking.time_forfeits()[player],
                "called_won": own.called_won,
                "not_won": own.not_won,
                "falls": own.falls.iter().map(moment).collect::<Vec<_>>(),
                "unwon": own.unwon.iter().map(moment).collect::<Vec<_>>(),
            })
        };
        json!({
            "cause": self.cause.map(|(cause, _)| cause),
            "player": self.cause.map(|(_, player)| &self.players[player]),
            "different_limits": self.thinking.different_limits().map(|both| both.map(|it| it.to_string())),
            "thinking": self.thinking.comparisons.iter().map(comparison).collect::<Vec<_>>(),
            "divergence": self.divergence,
            "lost_both_ways": self.lost_both_ways,
            "openings": self.openings.iter().map(opening).collect::<Vec<_>>(),
            "players": [by_player(0), by_player(1)],
        })
        .serialize(serializer)
    }
}

fn comparison(comparison: &Comparison) -> Value {
    let difference = comparison.difference();
    json!({
        "measure": comparison.measure,
        "values": comparison.values,
        "relative": comparison.measure.is_ratio(),
        "difference": difference.map(|it| it.value),
        "difference_low": difference.map(|it| it.low),
        "difference_high": difference.map(|it| it.high),
        "samples": comparison.samples(),
    })
}

fn opening(opening: &OpeningScore) -> Value {
    json!({
        "opening": opening.number,
        "fen": opening.fen,
        "first_game": opening.first_game,
        "games": opening.total().games,
        "score": opening.score(),
        "lost_both_ways": opening.is_lost_both_ways(),
    })
}

fn moment(moment: &Moment) -> Value {
    json!({
        "game": moment.game,
        "games_file": moment.address.as_ref().map(|it| it.file.to_string_lossy()),
        "address": moment.address.as_ref().map(|it| format!("#{}", it.at(moment.ply))),
        "colour": if moment.color == Color::White { "white" } else { "black" },
        "result": moment.result.text(),
        "ply": moment.ply,
        "fen": moment.position.as_ref().map(|(game, ..)| game.fen()),
        "move": moment.position.as_ref().map(|(.., san)| san),
        "before": score(moment.before),
        "after": moment.after.map(score),
        "scores": moment.scores.iter().map(|it| it.map(score)).collect::<Vec<_>>(),
    })
}

/// As in the move notes.
fn score(score: Score) -> Value {
    match score {
        Score::Centipawns(centipawns) => centipawns.into(),
        Score::WinIn(plies) => format!("M{}", plies.div_ceil(2)).into(),
        Score::LossIn(plies) => format!("-M{}", plies.div_ceil(2)).into(),
    }
}
