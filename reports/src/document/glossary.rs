//! The terms that a report explains, if it uses them.

use super::{Block, Document, Section, text};

pub(super) struct Term {
    pub(super) name: &'static str,
    /// The whole words, in lower case, in which a report uses it.
    forms: &'static [&'static str],
    pub(super) meaning: &'static str,
}

const TERMS: &[Term] = &[
    Term {
        name: "Score",
        forms: &["white s score", "white scores"],
        meaning: "A side's share of the points, with 1 for a win and ½ for a draw. 50% is even.",
    },
    Term {
        name: "Percentage point",
        forms: &["percentage points"],
        meaning: "The unit of a change in a percentage. From 50% to 55% is 5 percentage points.",
    },
    Term {
        name: "Interval",
        forms: &["interval", "intervals"],
        meaning: "The range that follows a figure, often in brackets. A 95% interval holds the true \
                  figure in 19 of 20 such measurements, and more games narrow it.",
    },
    Term {
        name: "Pair",
        forms: &["pair", "pairs"],
        meaning: "Two games from one opening, with the colours swapped.",
    },
    Term {
        name: "Pentanomial",
        forms: &["pentanomial"],
        meaning: "Five counts: the pairs in which the first player took 0, ½, 1, 1½ and 2 points.",
    },
    Term {
        name: "Elo",
        forms: &["elo"],
        meaning: "A scale of strength. A lead of 100 Elo scores about 64%.",
    },
    Term {
        name: "nElo",
        forms: &["nelo", "normalized elo"],
        meaning: "Normalized Elo: a lead measured against the spread of the results, so that the \
                  same lead takes the same number of games to show, however many are drawn.",
    },
    Term {
        name: "LOS",
        forms: &["likelihood of superiority"],
        meaning: "Likelihood of superiority: how likely the first player is to be the stronger, by \
                  any margin at all.",
    },
    Term {
        name: "SPRT",
        forms: &["sprt", "sprts"],
        meaning: "Sequential probability ratio test. It weighs two leads, its bounds, against each \
                  other, and plays until it can pass the higher or fail it. Alpha and beta are its \
                  chances of a wrong pass and of a wrong fail.",
    },
    Term {
        name: "LLR",
        forms: &["llr"],
        meaning: "Log-likelihood ratio: the weight of evidence for the test's upper bound against \
                  its lower.",
    },
    Term {
        name: "Ply",
        forms: &["ply", "plies"],
        meaning: "One move by one side. A move by White and Black's answer are two plies.",
    },
    Term {
        name: "Node",
        forms: &["nodes"],
        meaning: "A position that an engine looks at. With more nodes for each move, it is stronger.",
    },
    Term {
        name: "Temperature",
        forms: &["temperature"],
        meaning: "How freely an engine varies its early moves, so that its games differ. At 60, a \
                  move that looks 0.6 pawns worse than the best is played about a third as often.",
    },
    Term {
        name: "Level",
        forms: &["learner", "jogger", "runner", "sprinter", "champion"],
        meaning: "One of five computer players that never change. From the weakest up, they are \
                  learner, jogger, runner, sprinter and champion.",
    },
    Term {
        name: "Sight",
        forms: &["sight"],
        meaning: "How far a level looks ahead. At 2+3, it tries all moves for 2 plies, and then \
                  captures and finishing steps for 3.",
    },
    Term {
        name: "Noise",
        forms: &["noise"],
        meaning: "The largest error in a level's judgement, in hundredths of a pawn.",
    },
    Term {
        name: "Escort",
        forms: &["escort", "escorts"],
        meaning: "A move of Drawless: a queen, rook or bishop slides up to its king, which leaps \
                  over it.",
    },
    Term {
        name: "Decoy",
        forms: &["decoy", "decoys"],
        meaning: "A move of Drawless: the king swaps with an advanced pawn of its own beside it.",
    },
];

impl Document {
    /// For each section that is shown, the terms that it is the first to use. Those of the title
    /// go to the first.
    pub(super) fn terms_by_section(&self) -> Vec<Vec<&'static Term>> {
        let mut left = Vec::from_iter(TERMS);
        let mut text = format!("{} {}", self.title, self.subtitle);
        let first_used = |section| {
            add_wording(section, &mut text);
            let words = text.to_lowercase().replace(|it: char| !it.is_alphanumeric(), " ");
            let words = format!(" {words} ");
            text.clear();
            let is_used = |form: &&str| words.contains(&format!(" {form} "));
            left.extract_if(.., |term| term.forms.iter().any(is_used)).collect()
        };
        self.filled_sections().map(first_used).collect()
    }
}

/// All that a page says in `section`, with the words of its charts.
fn add_wording(section: &Section, wording: &mut String) {
    *wording += &format!(" {}", text::section(section).unwrap_or_default());
    for block in section.blocks() {
        match block {
            Block::Chart(caption, plot) => *wording += &format!(" {caption} {}", plot.axis()),
            Block::Folded(details) => add_wording(details, wording),
            _ => {}
        }
    }
}
