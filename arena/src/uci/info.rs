//! The score, depth and nodes in an engine's `info` lines.

use kingrace_engine::Score;

/// What an engine has said so far of the move that it is searching for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Assessment {
    pub(super) score: Option<Score>,
    pub(super) depth: Option<u32>,
    pub(super) nodes: Option<u64>,
    exact: bool,
}

impl Assessment {
    /// Takes in the words after `info`. The last score of the best line stands, with the depth
    /// given beside it, except that a mere bound never replaces an exact score.
    pub(super) fn update<'a>(&mut self, mut words: impl Iterator<Item = &'a str>) {
        let mut line = Self { exact: true, ..Self::default() };
        while let Some(word) = words.next() {
            if word == "nodes" {
                self.nodes = words.next().and_then(|count| count.parse().ok()).or(self.nodes);
            }
            let mut number = || words.next()?.parse::<i32>().ok();
            match word {
                "string" => break,
                "multipv" if number().is_some_and(|rank| rank > 1) => return,
                "depth" => line.depth = number().and_then(|depth| depth.try_into().ok()),
                "cp" => line.score = number().map(Score::Centipawns),
                "mate" => line.score = number().map(mate_score),
                "lowerbound" | "upperbound" => line.exact = false,
                _ => {}
            }
        }
        if line.score.is_some() && (line.exact || !self.exact) {
            *self = Self { depth: line.depth.or(self.depth), nodes: self.nodes, ..line };
        } else if self.score.is_none() {
            self.depth = line.depth.or(self.depth);
        }
    }
}

/// UCI counts a mate in moves, and `Score` in plies.
pub(super) fn mate_score(moves: i32) -> Score {
    let plies = moves.unsigned_abs().saturating_mul(2);
    if moves > 0 { Score::WinIn(plies - 1) } else { Score::LossIn(plies) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assess(lines: &[&str]) -> (Option<Score>, Option<u32>) {
        let mut assessment = Assessment::default();
        for line in lines {
            assessment.update(line.split_whitespace());
        }
        (assessment.score, assessment.depth)
    }

    #[test]
    fn the_last_score_stands_with_its_own_depth() {
        let lines = [
            "depth 1 seldepth 0",
            "score cp 13  depth 1 nodes 13 time 15 pv f1b5",
            "score cp -14  depth 2 nodes 255 time 15 pv f1c4 f8c5",
            "depth 3 seldepth 7",
            "nps 26437",
        ];
        assert_eq!(assess(&lines), (Some(Score::Centipawns(-14)), Some(2)));
    }

    #[test]
    fn the_last_node_count_stands_with_or_without_a_score() {
        let mut assessment = Assessment::default();
        for line in ["nodes 13 score cp 1", "nodes 5000000000", "score cp 2", "string nodes 1"] {
            assessment.update(line.split_whitespace());
        }
        assert_eq!(assessment.nodes, Some(5_000_000_000));
    }

    #[test]
    fn mates_are_counted_in_plies() {
        assert_eq!(assess(&["score mate 3"]).0, Some(Score::WinIn(5)));
        assert_eq!(assess(&["score mate -3"]).0, Some(Score::LossIn(6)));
        assert_eq!(assess(&["score mate 0"]).0, Some(Score::LossIn(0)));
        assert_eq!(assess(&["score mate -2147483648"]).0, Some(Score::LossIn(u32::MAX)));
    }

    #[test]
    fn other_lines_bounds_and_chatter_do_not_count() {
        let lines = [
            "depth 5 multipv 1 score cp 30 pv e2e4",
            "depth 5 multipv 2 score cp -80 pv g2g4",
            "depth 6 score cp 900 lowerbound",
            "string depth 9 score cp 5",
            "depth x score",
            "score cp 99999999999999999999",
        ];
        assert_eq!(assess(&lines), (Some(Score::Centipawns(30)), Some(5)));
        assert_eq!(assess(&lines[2..]), (Some(Score::Centipawns(900)), Some(6)));
    }
}
