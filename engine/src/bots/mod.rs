//! The frozen players: references whose moves never change, whatever becomes of the engine.
//!
//! They rest on the rules alone. Nothing here may call the engine's search or evaluation.

mod lookahead;
mod own_level;

use std::fmt;

use kingrace_rules::{Game, Move, Piece, Variant};

use crate::score::Score;
use crate::stream::Stream;
use crate::variants::{Judged, RACES, Style, with_players};
pub use own_level::OwnLevel;

/// One of five strengths, from the weakest up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// Level 1.
    Learner,
    /// Level 2.
    Jogger,
    /// Level 3.
    Runner,
    /// Level 4.
    Sprinter,
    /// Level 5.
    Champion,
}

impl Level {
    /// Every level, from the weakest up.
    pub const ALL: [Self; 5] =
        [Self::Learner, Self::Jogger, Self::Runner, Self::Sprinter, Self::Champion];

    /// The name in lower case.
    pub fn name(self) -> &'static str {
        ["learner", "jogger", "runner", "sprinter", "champion"][self as usize]
    }

    /// From 1 to 5.
    pub fn number(self) -> u32 {
        self as u32 + 1
    }
}

/// A frozen player. Its move depends only on the game and on the stream it draws from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Bot {
    /// Plays any legal move, each as likely as the next.
    Random,
    /// Moves its king toward the goal when it can, and else at random. It plays only the [`RACES`].
    Racer,
    /// Looks a little way ahead.
    Level(Level),
    /// The same, with settings of one's own.
    Own(OwnLevel),
}

impl Bot {
    /// The name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Racer => "racer",
            Self::Level(level) => level.name(),
            Self::Own(_) => "level",
        }
    }

    /// The player of this name, in any letter case; `level1` to `level5` name the levels too.
    pub fn from_name(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        let numbered =
            Level::ALL.into_iter().find(|level| name == format!("level{}", level.number()));
        let mut bots = [Self::Random, Self::Racer].into_iter().chain(Level::ALL.map(Self::Level));
        numbered.map(Self::Level).or_else(|| bots.find(|bot| bot.name() == name))
    }

    /// Whether it can play a variant.
    pub fn plays(self, variant: Variant) -> bool {
        self != Self::Racer || RACES.contains(&variant.usual())
    }

    /// Text that identifies its play. A test pins games of each, so this is the same in every build.
    pub fn fingerprint(self, variant: Variant) -> String {
        let rules = variant.defined().map_or(variant.to_string(), |it| it.digest());
        match self {
            Self::Own(level) => {
                let [sight, tactics, noise] = level.settings();
                format!("{rules}-{self}-{sight}+{tactics}-{noise}-1")
            }
            _ => format!("{rules}-{self}-1"),
        }
    }

    /// Its move. There is none if the game is over, or is of a variant that it does not play.
    pub fn choose(self, game: &Game, stream: &mut Stream) -> Option<Move> {
        if game.outcome().is_some() || !self.plays(game.variant()) {
            return None;
        }
        match self {
            Self::Random => any_of(&game.legal_moves(), stream),
            Self::Racer => {
                let moves = game.legal_moves();
                let mut advances = moves.to_vec();
                advances.retain(|&mv| advances_king(game, mv));
                any_of(if advances.is_empty() { &moves[..] } else { &advances }, stream)
            }
            _ => self.judge(game, &game.legal_moves(), stream).map(|(chosen, ..)| chosen),
        }
    }

    /// A level's choice among some legal moves, with its noisy score and its sight.
    pub(crate) fn judge(
        self,
        game: &Game,
        moves: &[Move],
        stream: &mut Stream,
    ) -> Option<(Move, Score, u32)> {
        with_players!(game.variant(), P => {
            let style = match self {
                Self::Level(level) => P::LADDER[level as usize],
                Self::Own(level) => level.style::<P>(),
                Self::Random | Self::Racer => return None,
            };
            let (chosen, value) = lookahead::best_move::<P>(game, moves, style, stream.next_u64())?;
            Some((chosen, lookahead::score_of(value), style.sight as u32))
        })
    }
}

impl fmt::Display for Bot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

fn any_of(moves: &[Move], stream: &mut Stream) -> Option<Move> {
    moves.get(stream.below(moves.len() as u64) as usize).copied()
}

fn advances_king(game: &Game, mv: Move) -> bool {
    let heading = game.history().heading(game.side_to_move());
    matches!(game.piece_at(mv.from()), Some((_, Piece::King)))
        && mv.to().rank().relative_to(heading) > mv.from().rank().relative_to(heading)
}

/// A frozen, shallow estimate of the current position in centipawns for White, by which books are
/// balanced. There is none if the game is over.
pub fn reference_score(game: &Game) -> Option<i32> {
    with_players!(game.variant(), P => lookahead::reference::<P>(game))
}

/// A frozen estimate for the side to move that takes a tenth as long: one ply, and the captures after it.
pub fn rough_score(game: &Game) -> Option<i32> {
    with_players!(game.variant(), P => {
        let style = Style { sight: 1, ..P::REFERENCE };
        Some(lookahead::best_move::<P>(game, &game.legal_moves(), style, 0)?.1)
    })
}
