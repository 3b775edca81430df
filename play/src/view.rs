//! Games as the page draws them. `page/js/protocol.js` describes each field.

use kingrace_rules::{Color, Game, Move, MoveError, MoveKind, Square, Variant};
use serde::Serialize;

use crate::MAX_PLIES;
use crate::refusal::{Refusal, refusals};

/// A game so far, and where each move would lead, so that the page can show a move before it asks.
#[derive(Serialize)]
pub(crate) struct View {
    variant: String,
    frames: Vec<Frame>,
    choices: Vec<Frame>,
    refusals: Vec<Refusal>,
    cut_off: bool,
}

/// One position, with the move that led to it.
#[derive(Serialize)]
pub(crate) struct Frame {
    fen: String,
    board: String,
    turn: &'static str,
    number: u32,
    race: Option<BySide<Option<u32>>>,
    hands: Option<BySide<String>>,
    checks_left: Option<BySide<u32>>,
    last_reply: bool,
    r#move: Option<MoveView>,
    outcome: Option<OutcomeView>,
}

#[derive(Serialize)]
struct BySide<T> {
    white: T,
    black: T,
}

#[derive(Serialize)]
struct MoveView {
    uci: String,
    san: String,
    #[serde(flatten)]
    path: Path,
    piece: Option<char>,
    captured: Option<char>,
    promotion: Option<char>,
    kind: &'static str,
    companion: Option<Path>,
    exploded: Vec<Placed>,
}

#[derive(Serialize)]
struct Placed {
    piece: char,
    square: String,
}

#[derive(Serialize)]
struct Path {
    from: String,
    to: String,
}

#[derive(Serialize)]
struct OutcomeView {
    winner: Option<&'static str>,
    termination: &'static str,
}

impl View {
    pub(crate) fn of(game: &Game) -> Self {
        let mut position = game.clone();
        while position.undo().is_some() {}
        let mut frames = vec![Frame::of(&position)];
        frames.extend(game.moves().iter().flat_map(|&mv| Frame::after(&mut position, mv)));

        let variant = game.variant().to_string();
        let cut_off = game.outcome().is_none() && game.moves().len() >= MAX_PLIES;
        if cut_off {
            return Self { variant, frames, choices: Vec::new(), refusals: Vec::new(), cut_off };
        }
        let choices = (game.legal_moves().iter())
            .flat_map(|&mv| Frame::after(&mut position, mv).inspect(|_| _ = position.undo()))
            .collect();
        Self { variant, frames, choices, refusals: refusals(game), cut_off }
    }
}

impl Frame {
    pub(crate) fn of(game: &Game) -> Self {
        let is_race = game.variant().usual() == Variant::RacingKings;
        let fen = game.fen();
        let hands = game.hand(Color::White).zip(game.hand(Color::Black));
        Self {
            checks_left: checks_left(&fen),
            fen,
            board: Square::ALL.iter().map(|&on| game.letter_at(on).unwrap_or('.')).collect(),
            turn: colour_name(game.side_to_move()),
            number: game.fullmove_number(),
            race: is_race.then(|| BySide {
                white: game.race_distance(Color::White),
                black: game.race_distance(Color::Black),
            }),
            hands: hands.map(|(white, black)| BySide { white, black }),
            last_reply: game.last_reply_pending(),
            r#move: None,
            outcome: game.outcome().map(|outcome| OutcomeView {
                winner: outcome.winner().map(colour_name),
                termination: outcome.termination(),
            }),
        }
    }

    /// Plays a move, and describes the position that it leads to.
    pub(crate) fn after(game: &mut Game, mv: Move) -> Result<Self, MoveError> {
        let described = MoveView::play(game, mv)?;
        Ok(Self { r#move: Some(described), ..Self::of(game) })
    }
}

impl MoveView {
    /// Plays a move, and describes it by the boards before and after.
    fn play(game: &mut Game, mv: Move) -> Result<Self, MoveError> {
        let (mover, san, move_kind) = (game.side_to_move(), game.san(mv)?, game.move_kind(mv));
        let letters = Square::ALL.map(|on| game.letter_at(on));
        game.play(mv)?;
        let (before, after) = (|on: Square| letters[on as usize], |on| game.letter_at(on));
        let movers = |letter: char| {
            if mover == Color::White { letter.to_ascii_uppercase() } else { letter }
        };

        let (kind, companion, victim) = match move_kind {
            MoveKind::Escort { from, to } => ("escort", Some(Path::new(from, to)), None),
            MoveKind::Castle { from, to } => ("castle", Some(Path::new(from, to)), None),
            MoveKind::Decoy => ("decoy", Some(Path::new(mv.to(), mv.from())), None),
            MoveKind::EnPassant { captured } => ("plain", None, Some(captured)),
            _ if mv.dropped().is_some() => ("drop", None, None),
            _ => ("plain", None, Some(mv.to())),
        };
        let (from, captured) = (mv.from(), victim.and_then(before));
        let piece = mv.dropped().map(movers).or(before(from));
        let to = match move_kind {
            // UCI may write castling as the king's move onto its rook.
            MoveKind::Castle { to: rook, .. } => {
                let is_new = |&on: &Square| on != rook && after(on) == piece && before(on) != piece;
                Square::ALL.into_iter().find(is_new).unwrap_or(from)
            }
            _ => mv.to(),
        };
        // A promotion by `+` names no letter.
        let becomes =
            mv.promotion_letter().map(movers).or(after(to).filter(|&it| Some(it) != piece));

        let mut exploded = Vec::new();
        if captured.is_some() && after(to).is_none() {
            let bystanders = (Square::ALL.into_iter())
                .filter(|&on| on != from && Some(on) != victim && after(on).is_none())
                .map(|on| (before(on), on));
            exploded.extend(
                [(piece, to)].into_iter().chain(bystanders).filter_map(|(piece, on)| {
                    Some(Placed { piece: piece?, square: on.to_string() })
                }),
            );
        }
        Ok(Self {
            uci: mv.to_string(),
            san,
            path: Path::new(from, to),
            piece,
            captured,
            promotion: becomes.filter(|_| companion.is_none()),
            kind,
            companion,
            exploded,
        })
    }
}

impl Path {
    fn new(from: Square, to: Square) -> Self {
        Self { from: from.to_string(), to: to.to_string() }
    }
}

/// Reads the field such as `3+2` that a FEN has where checks are counted.
fn checks_left(fen: &str) -> Option<BySide<u32>> {
    let (white, black) = fen.split(' ').nth(4)?.split_once('+')?;
    Some(BySide { white: white.parse().ok()?, black: black.parse().ok()? })
}

fn colour_name(colour: Color) -> &'static str {
    if colour == Color::White { "white" } else { "black" }
}
