//! The features of a king's race, which both games count alike.

use kingrace_rules::board::bitboard::{RANK_8, beside, count, facing, steps_to};
use kingrace_rules::position::Position;
use kingrace_rules::{Color, Piece};

use super::described::{Reach, Tally};
use crate::term::Term;

const KING_RANK: Term = Term::first("king_rank", 7, 25).about("The king on its rank 1 to 7.");
const RACE_DISTANCE: Term = KING_RANK
    .then("race_distance", 7, 25)
    .about("The king has a way home over unattacked squares, of 1 to 6 steps, or of more.");
const KING_HELD: Term = RACE_DISTANCE
    .then("king_held", 7, 20)
    .about("The king, on its rank 1 to 7, has no step forward.");
const RACE_LEAD: Term = KING_HELD
    .then("race_lead", 6, 25)
    .about("The king would be home first if nobody interfered, in 1 to 5 steps, or in more.");
const CONTROL_AHEAD: Term = RACE_LEAD
    .then("control_ahead", 3, 6)
    .about("Each attacked square in the other king's path, 1, 2, or more ranks ahead of it.");
pub(crate) const MOBILITY: Term =
    CONTROL_AHEAD.then("mobility", 4, 2).about("Each move of a knight, bishop, rook or queen.");
pub(crate) const THREATS: Term = MOBILITY
    .then("threats", 2, 10)
    .about("Each piece that the side to move, or the waiting side, threatens to win.");
pub(crate) const TEMPO: Term = THREATS.then("tempo", 1, 10).about("Having the move.");

/// The terms that every variant's list begins with.
pub(in crate::variants) const SHARED_TERMS: [Term; 8] =
    [KING_RANK, RACE_DISTANCE, KING_HELD, RACE_LEAD, CONTROL_AHEAD, MOBILITY, THREATS, TEMPO];

/// Stands for the race distance of a blocked king; far above any real one.
const BLOCKED: i32 = 100;

/// One side's part in the race.
pub(crate) struct Runner {
    pub(crate) reach: Reach,
    /// From 0 at the start to 6 one step from home.
    pub(crate) rank: usize,
    distance: i32,
}

/// Counts the shared features, and returns White's runner and Black's.
///
/// `black_may_follow` says that Black draws by arriving right after White.
#[inline(always)]
pub(crate) fn describe<P: Position>(
    position: &P,
    black_may_follow: bool,
    tally: &mut impl Tally,
) -> [Runner; 2] {
    let board = position.board();
    let white = Reach::of(board, Color::White, &MOBILITY, tally);
    let black = Reach::of(board, Color::Black, &MOBILITY, tally);
    let white_moves = board.side() == Color::White;
    let white_threats = white.threats(board, Color::Black, &black);
    tally.add(Color::White, &THREATS, usize::from(!white_moves), white_threats);
    let black_threats = black.threats(board, Color::White, &white);
    tally.add(Color::Black, &THREATS, usize::from(white_moves), black_threats);
    tally.add(board.side(), &TEMPO, 0, 1);

    let (against_white, against_black) = (black.by_all, white.by_all);
    let white = runner(position, Color::White, white, against_white, tally);
    let black = runner(position, Color::Black, black, against_black, tally);
    let lead = black.distance - white.distance + i32::from(white_moves);
    let white_first = white.distance < BLOCKED && lead > i32::from(black_may_follow);
    let black_first = black.distance < BLOCKED && lead <= 0;
    let slot = |runner: &Runner| runner.distance.clamp(1, 6) as usize - 1;
    tally.add(Color::White, &RACE_LEAD, slot(&white), white_first.into());
    tally.add(Color::Black, &RACE_LEAD, slot(&black), black_first.into());
    [white, black]
}

#[inline(always)]
fn runner<P: Position>(
    position: &P,
    color: Color,
    reach: Reach,
    attacked: u64,
    tally: &mut impl Tally,
) -> Runner {
    let board = position.board();
    let king = facing(P::heading(color), board.of(color, Piece::King));
    let own_pieces = facing(P::heading(color), board.pieces(color));
    let attacked = facing(P::heading(color), attacked);
    let rank = (king.trailing_zeros() as usize / 8).min(6);
    tally.add(color, &KING_RANK, rank, 1);

    let distance = steps_to(king, RANK_8, attacked).map_or(BLOCKED, |steps| steps as i32);
    let slot = distance.clamp(1, 7) as usize - 1;
    tally.add(color, &RACE_DISTANCE, slot, (distance < BLOCKED).into());

    let next = (king | beside(king)) << 8;
    let second = (next | beside(next)) << 8;
    let beyond = second << 8 | second << 16 | second << 24 | second << 32 | second << 40;
    tally.add(color, &KING_HELD, rank, (next & !attacked & !own_pieces == 0).into());
    tally.add(!color, &CONTROL_AHEAD, 0, count(next & attacked));
    tally.add(!color, &CONTROL_AHEAD, 1, count(second & attacked));
    tally.add(!color, &CONTROL_AHEAD, 2, count(beyond & attacked));
    Runner { reach, rank, distance }
}
