//! How the rules end a game.

use cozy_chess::Color;

/// The end of a game by its rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// One side won.
    Win {
        /// The side that won.
        winner: Color,
        /// The rule that says so.
        reason: WinReason,
    },
    /// Neither side won.
    Draw(DrawReason),
}

/// The rules that win a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WinReason {
    /// Racing Kings: one king alone reached rank 8.
    Goal,
    /// Drawless: the loser's king was taken.
    KingCapture,
    /// Drawless: the king reached its far rank unattacked.
    Invasion,
    /// Drawless: the king reached its far rank under attack, and was not taken.
    InvasionSurvived,
    /// Drawless: the loser chose to make a position stand for the third time.
    Repetition,
    /// Drawless: the loser forced a position to stand for the third time.
    RepetitionForced,
    /// Drawless: the loser has no move.
    NoMoves,
    /// Chess: the loser is mated.
    Checkmate,
}

/// The rules that draw a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DrawReason {
    /// Racing Kings: both kings reached rank 8.
    BothGoal,
    /// The side to move has no legal move.
    Stalemate,
    /// The position stands for the third time.
    Repetition,
    /// The halfmove clock reached 100.
    FiftyMoves,
    /// Chess: neither side can mate.
    InsufficientMaterial,
}

impl Outcome {
    /// The side that won, if one did.
    pub fn winner(self) -> Option<Color> {
        match self {
            Self::Win { winner, .. } => Some(winner),
            Self::Draw(_) => None,
        }
    }

    /// `1-0`, `0-1` or `1/2-1/2`.
    pub fn result(self) -> &'static str {
        match self.winner() {
            Some(Color::White) => "1-0",
            Some(Color::Black) => "0-1",
            None => "1/2-1/2",
        }
    }

    /// The word in a games file's `termination` column.
    pub fn termination(self) -> &'static str {
        match self {
            Self::Win { reason, .. } => reason.word(),
            Self::Draw(reason) => reason.word(),
        }
    }
}

impl WinReason {
    /// Every reason.
    pub const ALL: &[Self] = &[
        Self::Goal,
        Self::KingCapture,
        Self::Invasion,
        Self::InvasionSurvived,
        Self::Repetition,
        Self::RepetitionForced,
        Self::NoMoves,
        Self::Checkmate,
    ];

    /// The word in a games file's `termination` column.
    pub fn word(self) -> &'static str {
        match self {
            Self::Goal => "goal",
            Self::KingCapture => "king-capture",
            Self::Invasion => "invasion",
            Self::InvasionSurvived => "invasion-survived",
            Self::Repetition => "repetition",
            Self::RepetitionForced => "repetition-forced",
            Self::NoMoves => "no-moves",
            Self::Checkmate => "checkmate",
        }
    }
}

impl DrawReason {
    /// Every reason.
    pub const ALL: &[Self] = &[
        Self::BothGoal,
        Self::Stalemate,
        Self::Repetition,
        Self::FiftyMoves,
        Self::InsufficientMaterial,
    ];

    /// The word in a games file's `termination` column.
    pub fn word(self) -> &'static str {
        match self {
            Self::BothGoal => "both-goal",
            Self::Stalemate => "stalemate",
            Self::Repetition => "repetition",
            Self::FiftyMoves => "fifty-moves",
            Self::InsufficientMaterial => "insufficient-material",
        }
    }
}
