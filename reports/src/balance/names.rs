//! Rule sets and players in plain words.

use kingrace_rules::Variant;
use kingrace_studies::balance::{RuleSet, SelfPlay};

use crate::phrase::{grouped, listed};

/// What tells a rule set from the others of `all`, short enough to head a column.
pub(super) fn rule_set(rules: &RuleSet, all: &[RuleSet]) -> String {
    let (variant, base) = (rules.variant, all[0].variant);
    let start = rules.start_number.map(|number| format!("start {number}"));
    let game = if all.iter().any(|it| it.variant.usual() != base.usual()) {
        Some(variant.full_title())
    } else if all.iter().any(|it| it.variant != base) {
        Some(if variant == variant.usual() { "usual rules".to_owned() } else { variant.switches() })
    } else {
        None
    };
    let name = game.into_iter().chain(start).reduce(|game, start| format!("{game}, {start}"));
    name.unwrap_or_else(|| variant.full_title())
}

/// The words that open a sentence on how `rules` differ from the `base`.
pub(super) fn condition(rules: &RuleSet, base: &RuleSet) -> String {
    let variant = rules.variant;
    let game = match &switches(variant)[..] {
        _ if variant == base.variant => None,
        _ if variant.usual() != base.variant.usual() => {
            Some(format!("in {}", variant.full_title()))
        }
        [] => Some("under the usual rules".to_owned()),
        all => {
            let phrases = Vec::from_iter(all.iter().map(|it| it.phrase.clone()));
            Some(format!("{} ({})", listed(&phrases), variant.switches()))
        }
    };
    let start = rules.start_number.map(|number| format!("from start {number}"));
    let words = Vec::from_iter(game.into_iter().chain(start)).join(" and ");
    words[..1].to_uppercase() + &words[1..]
}

/// A rule switch in words.
pub(super) struct Switch {
    /// Such as `reply=off`.
    pub(super) setting: String,
    /// It fits before "White scores more".
    phrase: String,
    pub(super) meaning: String,
}

pub(super) fn switches(variant: Variant) -> Vec<Switch> {
    let switch = |setting: &str| {
        let (phrase, meaning) = match setting.split_once('=')? {
            ("reply", "off") => (
                "without Black's last reply",
                "White's king wins at once on rank 8. Under the usual rules, Black has one more \
                 move in which to draw by arriving too",
            ),
            ("escort", "off") => ("without the Escort", "the Escort is not allowed"),
            ("escort", "adjacent") => (
                "with a freer Escort",
                "the king may also leap a piece that is already beside it, which stays",
            ),
            ("decoy", "off") => ("without the Decoy", "the Decoy is not allowed"),
            ("decoy_rank", rank) => (
                &*format!("with Decoys from rank {rank}"),
                &*format!("a Decoy's pawn must have reached its rank {rank}, in place of 4"),
            ),
            ("repetition", "mover") => (
                "with a stricter rule on repetition",
                "whoever repeats a position for the third time loses, even if forced to",
            ),
            _ => return None,
        };
        Some(Switch { setting: setting.into(), phrase: phrase.into(), meaning: meaning.into() })
    };
    variant.switches().split(',').filter_map(switch).collect()
}

/// `the engine at 1,000 nodes`, if that tells it from the others. Any other player keeps its label.
pub(super) fn player(run: &SelfPlay, rules: &RuleSet) -> String {
    let is_alone = |nodes: &u64| {
        rules.players.iter().filter(|it| engine_nodes(&it.player) == Some(*nodes)).count() == 1
    };
    let nodes = engine_nodes(&run.player).filter(is_alone);
    nodes.map_or(run.player.clone(), |nodes| format!("the engine at {} nodes", grouped(nodes)))
}

/// Of a label that sets nothing but the built-in engine's nodes and its temperature.
fn engine_nodes(label: &str) -> Option<u64> {
    let (nodes, temperature) = label.strip_prefix("engine:nodes=")?.split_once(",temperature=")?;
    temperature.parse::<u32>().ok().and(nodes.parse().ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The choices that the refusal of a variant's name lists.
    fn choices(name: &str) -> Vec<String> {
        let refusal = name.parse::<Variant>().unwrap_err().to_string();
        let list = refusal.split_once("choose from ").map(|it| it.1);
        list.into_iter().flat_map(|list| list.split(", ")).map(str::to_owned).collect()
    }

    #[test]
    fn every_rule_switch_is_explained() {
        let mut explained = 0;
        for game in Variant::ALL {
            for key in choices(&format!("{game}:?")) {
                for value in choices(&format!("{game}:{key}=?")).iter().skip(1) {
                    let variant = format!("{game}:{key}={value}").parse().unwrap();
                    assert_eq!(switches(variant).len(), 1, "{variant}");
                    explained += 1;
                }
            }
        }
        assert!(explained >= 9, "{explained}");
    }
}
