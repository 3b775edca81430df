//! Why a move that looks possible is not legal. `page/js/game/refusals.js` puts it into words.

use std::iter::successors;

use kingrace_rules::{Game, Move, MoveError, Piece, Square, Variant};
use serde::Serialize;

/// The lowest rank of a Decoy's pawn where no switch changes it.
const USUAL_DECOY_RANK: &str = "4";

#[derive(Serialize)]
pub(crate) struct Refusal {
    from: String,
    to: String,
    #[serde(flatten)]
    reason: Reason,
}

#[derive(Serialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
enum Reason {
    GivesCheck,
    LeavesKingAttacked,
    DecoyOff,
    DecoyNotPawn,
    DecoyTooLow { rank: String },
    EscortOff,
    EscortMissing,
    EscortAdjacent { square: String },
    EscortBlocked { square: String },
}

/// Every refusal of the side to move that has a reason beyond the way its piece moves.
pub(crate) fn refusals(game: &Game) -> Vec<Refusal> {
    let refusal = |from: Square, to: Square| {
        let reason = match game.san(Move::new(from, to, None)).err()? {
            MoveError::GivesCheck => Reason::GivesCheck,
            MoveError::LeavesKingAttacked => Reason::LeavesKingAttacked,
            MoveError::NoSuchMove => special_move(game, from, to)?,
            _ => return None,
        };
        Some(Refusal { from: from.to_string(), to: to.to_string(), reason })
    };
    (Square::ALL.into_iter())
        .filter(|&from| own_piece(game, from).is_some())
        .flat_map(|from| Square::ALL.into_iter().filter_map(move |to| refusal(from, to)))
        .collect()
}

/// Why an illegal move in Drawless is no Decoy or Escort, if it has the shape of one.
fn special_move(game: &Game, from: Square, to: Square) -> Option<Reason> {
    if game.variant().usual() != Variant::Drawless || own_piece(game, from) != Some(Piece::King) {
        return None;
    }
    let files = to.file() as i8 - from.file() as i8;
    let ranks = to.rank() as i8 - from.rank() as i8;
    match (files.abs(), ranks.abs()) {
        (0, 0) => None,
        (0 | 1, 0 | 1) => Some(decoy(game, to)),
        (0 | 2, 0 | 2) => Some(escort(game, from, (files / 2, ranks / 2))),
        _ => None,
    }
}

fn decoy(game: &Game, neighbour: Square) -> Reason {
    if switch(game, "decoy").as_deref() == Some("off") {
        Reason::DecoyOff
    } else if own_piece(game, neighbour) == Some(Piece::Pawn) {
        let rank = switch(game, "decoy_rank").unwrap_or_else(|| USUAL_DECOY_RANK.to_owned());
        Reason::DecoyTooLow { rank }
    } else {
        Reason::DecoyNotPawn
    }
}

fn escort(game: &Game, king: Square, (files, ranks): (i8, i8)) -> Reason {
    let rule = switch(game, "escort");
    if rule.as_deref() == Some("off") {
        return Reason::EscortOff;
    }
    let slider = if files == 0 || ranks == 0 { Piece::Rook } else { Piece::Bishop };
    let escorts = |on| own_piece(game, on).is_some_and(|it| it == slider || it == Piece::Queen);
    let line = successors(Some(king), |on| on.try_offset(files, ranks)).skip(1);
    let pieces: Vec<_> = line.filter(|&on| game.piece_at(on).is_some()).collect();
    // An escort that is the nearest piece stands beside the king, or the move would be legal.
    match (pieces.iter().position(|&on| escorts(on)), &pieces[..]) {
        (Some(0), [_, landing, ..]) if rule.as_deref() == Some("adjacent") => {
            Reason::EscortBlocked { square: landing.to_string() }
        }
        (Some(0), [nearest, ..]) => Reason::EscortAdjacent { square: nearest.to_string() },
        (Some(_), [nearest, ..]) => Reason::EscortBlocked { square: nearest.to_string() },
        _ => Reason::EscortMissing,
    }
}

fn own_piece(game: &Game, on: Square) -> Option<Piece> {
    game.piece_at(on).and_then(|(owner, piece)| (owner == game.side_to_move()).then_some(piece))
}

/// The value of a rule switch, unless it is the usual one.
fn switch(game: &Game, key: &str) -> Option<String> {
    let switches = game.variant().switches();
    let mut settings = switches.split(',').filter_map(|setting| setting.split_once('='));
    settings.find(|setting| setting.0 == key).map(|setting| setting.1.to_owned())
}
