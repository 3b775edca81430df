//! Static exchange evaluation: what a capture wins once both sides have finished taking on its square.

use kingrace_rules::board::bitboard::{bishop_attacks, bit, rook_attacks};
use kingrace_rules::{Move, Piece};

use super::RaceSearch;

/// The worth of what `mv` takes and of what it promotes to.
#[inline(always)]
pub(super) fn material_gain<P: RaceSearch>(position: &P, mv: Move) -> i32 {
    let board = position.board();
    let takes = board.pieces(!board.side()) & bit(mv.to()) != 0;
    let victim = P::WORTH[board.piece_on(mv.to()) as usize] * i32::from(takes);
    victim + mv.promotion().map_or(0, |piece| P::WORTH[piece as usize] - P::WORTH[0])
}

/// Whether `mv` wins at least `threshold`, each side taking with its least piece for as long as that
/// pays. Pins are ignored.
#[cfg_attr(not(unoptimised), inline(always))]
pub(super) fn exchange_at_least<P: RaceSearch>(position: &P, mv: Move, threshold: i32) -> bool {
    let board = position.board();
    let mut balance = material_gain(position, mv) - threshold;
    if balance < 0 {
        return false;
    }
    balance -= P::WORTH[mv.promotion().unwrap_or(board.piece_on(mv.from())) as usize];
    balance >= 0 || outlasts_recaptures(position, mv, balance)
}

/// Whether the mover gains back the `balance` that it is short if its piece is simply taken.
#[inline(never)]
fn outlasts_recaptures<P: RaceSearch>(position: &P, mv: Move, mut balance: i32) -> bool {
    let (board, to) = (position.board(), mv.to());
    let mut occupied = board.occupied() & !bit(mv.from()) & !bit(to);
    let mut attackers = board.attackers(to, occupied) & occupied;
    if attackers & board.pieces(!board.side()) == 0 {
        return true;
    }
    let allowed = !position.barred_from(to, occupied);
    attackers &= allowed;
    // The side whose turn it is has the worse of the exchange unless it can take again.
    let mut turn = !board.side();
    while attackers & board.pieces(turn) != 0 {
        let own = attackers & board.pieces(turn);
        let mut least = Piece::King;
        for piece in [Piece::Queen, Piece::Rook, Piece::Bishop, Piece::Knight, Piece::Pawn] {
            if own & board.all(piece) != 0 {
                least = piece;
            }
        }
        turn = !turn;
        balance = -balance - 1 - P::WORTH[least as usize];
        if balance >= 0 {
            break;
        }
        let takers = own & board.all(least);
        occupied ^= takers & takers.wrapping_neg();
        attackers |= bishop_attacks(to, occupied) & board.diagonal_sliders()
            | rook_attacks(to, occupied) & board.straight_sliders();
        attackers &= occupied & allowed;
    }
    turn != board.side()
}
