//! The terms that a page explains at its foot, if it uses them.

/// Each term and its meaning.
pub(super) const TERMS: [(&str, &str); 6] = [
    ("Pair", "Two games from one opening, with the colours swapped."),
    ("Elo", "A scale of strength. A lead of 100 Elo scores about 64%."),
    (
        "nElo",
        "Normalized Elo: a lead measured against the spread of the results, so that the same lead \
         takes the same number of games to show, however many are drawn.",
    ),
    (
        "LOS",
        "Likelihood of superiority: how likely the first player is to be the stronger, by any \
         margin at all.",
    ),
    (
        "LLR",
        "Log-likelihood ratio: the weight of evidence for the test's upper bound against its lower.",
    ),
    (
        "SPRT",
        "Sequential probability ratio test: it plays until the LLR is high enough to pass, or low \
         enough to fail.",
    ),
];
