//! A study of balance as JSON.

use kingrace_arena::stats::Estimate;
use kingrace_rules::Color;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::{Branch, Feature, Fit, ForcedWin, PieceValue, RuleSet, SelfPlay, Usage};
use crate::summary::{Interval, joined};

impl Serialize for RuleSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let best = self.tree.best_first_move().map(|best| {
            scored(json!({ "move": best.chosen.to_string(), "games": best.games }), best.score)
        });
        let tied = self.tree.contenders.iter().filter(|_| self.tree.contenders.len() > 1);
        let fairness = json!({
            "variant": self.variant,
            "start": self.start,
            "fit": self.fit.as_ref().map(fit),
            "players": self.players.iter().map(self_play).collect::<Vec<_>>(),
            "temperatures": self.temperatures.iter().map(self_play).collect::<Vec<_>>(),
            "tree": self.tree.branches.iter().map(branch).collect::<Vec<_>>(),
            "best_first_move": best,
            "tied_first_moves": tied.map(|it| it.chosen.to_string()).collect::<Vec<_>>(),
            "temperature_check": self.temperature_check(),
        });
        joined([fairness, design(self), entropy(self)]).serialize(serializer)
    }
}

/// What the strongest player's games are like.
fn design(rules: &RuleSet) -> Value {
    let (run, profile, search) = (rules.strongest(), &rules.profile, rules.search.as_ref());
    let (values, comebacks) = (&profile.piece_values, &profile.comebacks);
    let counts = json!({ "games": comebacks.games, "judged_games": comebacks.judged_games });
    json!({
        "piece_values": values.pieces.iter().map(piece_value).collect::<Vec<_>>(),
        "piece_value_unit": values.unit,
        "decisive": share(run.decisive()),
        "decisive_difference": rules.decisive_difference.map(|it| share(Some(it))),
        "unfinished": share(run.unfinished()),
        "comebacks": joined([share(comebacks.share), counts]),
        "legal_moves": Interval::of("mean", profile.legal_moves),
        "usage": rules.usage().into_iter().map(used).collect::<Vec<_>>(),
        "forced_win": search.and_then(|it| it.forced_win.as_ref()).map(forced_win),
        "search_depth": search.map(|it| it.depth),
    })
}

fn entropy(rules: &RuleSet) -> Value {
    let entropy = rules.tree.entropy;
    let mut bits = Interval::of("opening_entropy_bits", entropy.map(|it| it.bits));
    bits.values[2].take_if(|_| entropy.is_some_and(|it| it.is_lower_bound));
    json!(bits)
}

fn fit(fit: &Fit) -> Value {
    let fitted = fit.result.as_ref();
    let fields = json!({
        "used": fit.is_used(),
        "games": fit.games,
        "weights_file": fitted.map(|it| it.weights_file.to_string_lossy()),
        "pairs": fitted.map(|it| it.pairs),
    });
    scored(fields, fitted.and_then(|it| it.score))
}

fn piece_value(piece: &PieceValue) -> Value {
    let value = json!(Interval::of("value", piece.value));
    joined([json!({ "piece": piece.letter }), value, json!({ "games": piece.games })])
}

fn used(usage: Usage) -> Value {
    let (kind, name) = match usage.feature {
        Feature::Piece(letter) => ("piece", letter.to_string()),
        Feature::Rule(name) => ("rule", name.to_owned()),
        Feature::Ending(word) => ("ending", word.to_owned()),
    };
    let legal = usage.legal.map(|it| share(Some(it)));
    let rest = json!({ "legal": legal, "rare": usage.is_rare() });
    joined([json!({ "kind": kind, "name": name }), share(usage.share), rest])
}

fn forced_win(win: &ForcedWin) -> Value {
    let moves = Vec::from_iter(win.end.moves().iter().map(ToString::to_string));
    json!({ "winner": side(win.winner), "plies": win.plies, "moves": moves })
}

fn side(side: Color) -> &'static str {
    if side == Color::White { "white" } else { "black" }
}

fn share(share: Option<Estimate>) -> Value {
    json!(Interval::of("share", share))
}

fn self_play(run: &SelfPlay) -> Value {
    let (summary, special) = (&run.summary, run.special_moves.as_ref());
    json!({
        "player": run.player,
        "games_file": run.games_file.to_string_lossy(),
        "games": summary.games,
        "distinct_games": summary.distinct_games,
        "unfinished": summary.unfinished,
        "colour": summary.colour,
        "favoured": run.favoured.map(side),
        "tells_change": run.tells_change,
        "length_plies": summary.lengths.as_ref().map(|lengths| lengths.json(1.0)),
        "terminations": summary.endings.terminations,
        "difference": run.difference.map(|difference| Interval::of("score", Some(difference))),
        "escort": special.map(|special| special.usage(special.escort)),
        "decoy": special.map(|special| special.usage(special.decoy)),
    })
}

fn branch(branch: &Branch) -> Value {
    let moves: Vec<String> = branch.moves.iter().map(ToString::to_string).collect();
    scored(json!({ "moves": moves, "games": branch.games, "share": branch.share }), branch.score)
}

fn scored(fields: Value, score: Option<Estimate>) -> Value {
    joined([fields, json!(Interval::of("score", score))])
}
