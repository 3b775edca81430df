//! A rule set in words and diagrams, by which a designer checks that a file says what was meant,
//! and a player learns the game.

use std::fmt;

use cozy_chess::{Color, Square};
use serde::Serialize;

use super::betza::{Travel, Use};
use super::gait::Gait;
use super::keys::{FIRST_CUSTOM, KING, PIECES};
use super::rule_set::{ABSENT, EVERY, Kind, RuleSet};
use super::values::{Verdict, write_squares};
use crate::board::bitboard::{RANK_1, bit};

const LEGEND: &str =
    "White's moves: * moves or captures, m only moves, c only captures, i is a first move.";

/// The rules of a variant for a reader. `Display` lays them out as plain text.
#[derive(Clone, Debug, Serialize)]
pub struct Description {
    pieces: Vec<PieceSheet>,
    /// Sentences about the board and the moves.
    play: Vec<String>,
    /// A sentence for each way in which a game ends.
    endings: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
struct PieceSheet {
    /// White's.
    letter: char,
    name: String,
    /// Seven rows of seven marks of the [`LEGEND`], from the top down, around the piece's letter.
    diagram: Vec<String>,
    /// What the diagram cannot show.
    notes: Vec<String>,
}

impl fmt::Display for Description {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{LEGEND}")?;
        for PieceSheet { name, diagram, notes, .. } in &self.pieces {
            let mut captions = [name].into_iter().chain(notes);
            writeln!(out)?;
            for row in diagram {
                let marks: String = row.chars().flat_map(|mark| [' ', mark]).collect();
                write!(out, "\n {marks}")?;
                captions.next().map_or(Ok(()), |caption| write!(out, "   {caption}"))?;
            }
            captions.try_for_each(|caption| write!(out, "\n{:18}{caption}", ""))?;
        }
        for (heading, lines) in [("Play", &self.play), ("The game ends", &self.endings)] {
            write!(out, "\n\n{heading}:")?;
            lines.iter().try_for_each(|line| write!(out, "\n  {line}"))?;
        }
        Ok(())
    }
}

impl RuleSet {
    pub(super) fn description(&self, may_castle: bool) -> Description {
        Description {
            pieces: (0..self.pieces.len()).map(|kind| self.piece_sheet(kind)).collect(),
            play: self.play(may_castle),
            endings: self.ends(),
        }
    }

    fn piece_sheet(&self, kind: Kind) -> PieceSheet {
        let (piece, centre) = (&self.pieces[kind], Square::D4);
        let [moves, captures, mut first] =
            [Use::Move, Use::Capture, Use::FirstMove].map(|wanted| {
                let directions: Vec<_> =
                    piece.directions.iter().filter(|it| it.used_for == wanted).copied().collect();
                Gait::new(&directions, Color::White, !0).from[centre as usize].all
            });
        let white = self.side(Color::White);
        if kind == self.pawn {
            first = bit(Square::D6) | if white.triple_steps != 0 { bit(Square::D7) } else { 0 };
        }
        let mark = |square: &Square| match [moves, captures, first].map(|it| it & bit(*square) != 0)
        {
            _ if *square == centre => piece.letter.to_ascii_uppercase(),
            [true, true, _] => '*',
            [true, ..] => 'm',
            [_, true, _] => 'c',
            [.., true] if white.double_steps | white.triple_steps != 0 => 'i',
            _ => '.',
        };
        let row = |rank: &[Square]| rank[..7].iter().map(mark).collect();
        PieceSheet {
            letter: mark(&centre),
            name: self.name(kind),
            diagram: Square::ALL.chunks(8).take(7).rev().map(row).collect(),
            notes: self.notes(kind).collect(),
        }
    }

    fn notes(&self, kind: Kind) -> impl Iterator<Item = String> {
        let piece = &self.pieces[kind];
        let ways = [
            (Travel::Lame, "A piece in the way blocks its leap."),
            (Travel::Ride, "It rides on until it meets a piece."),
            (Travel::Hop, "It hops over one piece, and rides on."),
            (Travel::Grasshop, "It hops to just behind the first piece."),
        ];
        let ways = ways.iter().filter(|way| piece.directions.iter().any(|it| it.travel == way.0));
        let rides =
            piece.directions.iter().filter(|it| matches!(it.travel, Travel::Ride | Travel::Hop));
        let range = rides.map(|it| it.range).filter(|&range| range < 7).max();
        let has_drop_limits =
            self.has_drops && piece.sides.iter().any(|it| it.drop_region != it.region);
        let may_stay = piece.sides.iter().any(|it| it.landing & it.pawn_zone != 0);
        let is_confined = piece.sides.iter().any(|it| it.region != self.board);
        let promotes = Color::ALL
            .iter()
            .any(|&it| self.piece(kind, it).pawn_zone != 0 && !self.side(it).promotions.is_empty());
        let notes = [
            Some(ways.map(|way| way.1).collect::<Vec<_>>().join(" ")).filter(|it| !it.is_empty()),
            range.map(|steps| format!("Some of those rides end after {steps} steps.")),
            is_confined.then(|| {
                format!(
                    "It keeps to {}.",
                    self.by_side(|it| self.squares(self.piece(kind, it).region))
                )
            }),
            promotes.then(|| {
                format!(
                    "It {} promote to {}.",
                    if may_stay { "may" } else { "must" },
                    self.by_side(|it| self.names(&self.side(it).promotions))
                )
            }),
            (piece.promoted != ABSENT).then(|| {
                format!(
                    "It {} become a {} in the promotion zone.",
                    if piece.must_be_promoted { "must" } else { "may" },
                    self.name(piece.promoted)
                )
            }),
            (piece.limit < u32::MAX)
                .then(|| format!("Promotion gives a side at most {} of it.", piece.limit)),
            has_drop_limits.then(|| {
                format!(
                    "It may be dropped on {}.",
                    self.by_side(|it| self.squares(self.piece(kind, it).drop_region))
                )
            }),
            (kind == self.king).then(|| "It may not be left in check.".to_owned()),
        ];
        notes.into_iter().flatten()
    }

    fn play(&self, may_castle: bool) -> Vec<String> {
        let region = |of: fn(&super::rule_set::Side) -> u64| {
            self.sides
                .iter()
                .any(|it| of(it) != 0)
                .then(|| self.by_side(|it| self.squares(of(self.side(it)))))
        };
        let has_first_moves =
            self.pawn != ABSENT || self.pieces.iter().any(|it| it.sides[0].first_moves.is_some());
        let promotes = self.pieces.iter().any(|it| it.promoted != ABSENT)
            || self.sides.iter().any(|it| !it.promotions.is_empty());
        let said = |holds: bool, text: &str| holds.then(|| text.to_owned());
        let lines = [
            Some(format!("The board has {} files and {} ranks.", self.files, self.ranks)),
            region(|it| it.double_steps)
                .filter(|_| has_first_moves)
                .map(|it| format!("First moves and double steps start on {it}.")),
            region(|it| it.triple_steps).map(|it| format!("Triple steps start on {it}.")),
            region(|it| it.promotion_zone)
                .filter(|_| promotes)
                .map(|it| format!("The promotion zone is {it}.")),
            self.castling.as_ref().map(|castling| {
                let [short, long] = castling.king_targets.map(|file| char::from(b'a' + file as u8));
                match may_castle {
                    true => format!("A king castles to the {short} or the {long} file, while it has the right."),
                    false => "Nobody can castle from the start, which lacks the rights, or the castlingKingPiece or the castlingRookPieces.".to_owned(),
                }
            }),
            said(!self.allows_checks, "No move may give check."),
            said(self.must_capture, "A side that can capture must."),
            said(self.has_blasts, "A capture blows up both pieces, and all but pawns around them."),
            said(self.captures_go_to_hand, "A captured piece goes to the other side's hand."),
            said(self.captures_go_to_hand && !self.has_drops, "It stays there, since pieceDrops is not set."),
            said(self.has_drops, "A piece in hand may be dropped on an empty square."),
            said(self.has_drops && !self.allows_drop_checks, "No drop may give check."),
            (self.has_drops && self.not_doubled.0 < ABSENT).then(|| {
                format!(
                    "No {} may be dropped on a file where its side has {}.",
                    self.name(self.not_doubled.0),
                    self.not_doubled.1
                )
            }),
            (!self.pseudo_royal.is_empty()).then(|| {
                format!(
                    "A side's last {} may not be left in check.",
                    self.names(&self.pseudo_royal)
                )
            }),
        ];
        lines.into_iter().flatten().collect()
    }

    fn ends(&self) -> Vec<String> {
        let endings = &self.endings;
        let fares = |verdict| match verdict {
            Verdict::Win => "wins",
            Verdict::Loss => "loses",
            Verdict::Draw => "draws",
        };
        let goal = |color| {
            let side = self.side(color);
            let count = if endings.flag_count > 1 {
                format!("{} of its", endings.flag_count)
            } else {
                "its".to_owned()
            };
            if side.flag_region == 0 {
                "nothing".to_owned()
            } else {
                format!(
                    "{count} {} to {}",
                    self.name(side.flag_piece),
                    self.squares(side.flag_region)
                )
            }
        };
        let safely = if endings.flag_safe { ", unattacked" } else { "" };
        let reply = match endings.flag_reply {
            true if self.sides.iter().all(|it| it.flag_piece == self.king) => {
                " Black's king may still draw by following at once."
            }
            true if endings.flag_safe => " An attacked one wins if it survives the reply.",
            true => " The other side gets a last reply.",
            false => "",
        };
        let lines = [
            (self.king != ABSENT || !self.pseudo_royal.is_empty())
                .then(|| format!("A side that is checkmated {}.", fares(endings.checkmate))),
            (endings.no_drop_mate != ABSENT).then(|| {
                format!(
                    "A side that mates by dropping a {} loses.",
                    self.name(endings.no_drop_mate)
                )
            }),
            Some(match endings.stalemate_counts {
                true => format!(
                    "At a stalemate, the side with fewer pieces {}.",
                    fares(endings.stalemate)
                ),
                false => format!("A side that is stalemated {}.", fares(endings.stalemate)),
            }),
            endings.extinction.filter(|_| !endings.extinction_kinds.is_empty()).map(|verdict| {
                let left = if endings.extinction_count == 0 {
                    "no".to_owned()
                } else {
                    format!("at most {}", endings.extinction_count)
                };
                let each =
                    endings.extinction_kinds.iter().map(|&it| format!("{left} {}", self.name(it)));
                let other = Some(endings.extinction_opponent_count)
                    .filter(|&it| it > 0)
                    .map(|it| format!(", if the other has at least {it}"));
                format!(
                    "A side with {} left {}{}.",
                    each.collect::<Vec<_>>().join(", or "),
                    fares(verdict),
                    other.unwrap_or_default()
                )
            }),
            self.sides
                .iter()
                .any(|it| it.flag_region != 0)
                .then(|| format!("A side wins by bringing {}{safely}.{reply}", self.by_side(goal))),
            endings.counts_checks.then(|| {
                let checks = |color: Color| match endings.checks[color as usize] {
                    1 => "1 check".to_owned(),
                    count => format!("{count} checks"),
                };
                format!("A side wins by giving {}.", self.by_side(checks))
            }),
            (endings.move_rule > 0).then(|| {
                format!(
                    "It is drawn after {} moves each without a capture or another lasting change.",
                    endings.move_rule
                )
            }),
            (endings.repetitions > 0).then(|| {
                let result = match endings.repetition {
                    Verdict::Draw => "it is drawn".to_owned(),
                    verdict if endings.repetition_is_whites => format!("White {}", fares(verdict)),
                    verdict => format!("the side to move {}", fares(verdict)),
                };
                let perpetual = if endings.perpetual_check_loses {
                    " A side that checked all along loses."
                } else {
                    ""
                };
                format!(
                    "When a position stands {} times, {result}.{perpetual}",
                    endings.repetitions.max(2)
                )
            }),
        ];
        lines.into_iter().flatten().collect()
    }

    fn by_side(&self, text: impl Fn(Color) -> String) -> String {
        let [white, black] = Color::ALL.map(text);
        if white == black { white } else { format!("{white} for White, and {black} for Black") }
    }

    /// Such as `ranks 2 to 7`, or `rank 1 and d4 e4`.
    fn squares(&self, set: u64) -> String {
        let rank = |number: usize| RANK_1 << (8 * (number - 1)) & self.board;
        let whole: Vec<usize> = (1..=self.ranks).filter(|&it| rank(it) & !set == 0).collect();
        let mut parts: Vec<String> = (whole.chunk_by(|low, high| low + 1 == *high))
            .map(|run| match run {
                [low, .., high] => format!("ranks {low} to {high}"),
                _ => format!("rank {}", run[0]),
            })
            .collect();
        let rest = whole.iter().fold(set & self.board, |rest, &it| rest & !rank(it));
        parts.extend((rest != 0).then(|| write_squares(rest, self.board)));
        if parts.is_empty() { "no square".to_owned() } else { parts.join(" and ") }
    }

    fn name(&self, kind: Kind) -> String {
        let Some(piece) = self.pieces.get(kind) else {
            return if kind == EVERY { "piece" } else { "absent piece" }.to_owned();
        };
        let name = if (FIRST_CUSTOM..KING).contains(&piece.slot) {
            "piece"
        } else {
            &PIECES[piece.slot].0
        };
        format!("{name} ({})", piece.letter.to_ascii_uppercase())
    }

    fn names(&self, kinds: &[Kind]) -> String {
        let names: Vec<String> = kinds.iter().map(|&kind| self.name(kind)).collect();
        match names.split_last() {
            Some((last, [])) => last.clone(),
            Some((last, others)) => format!("{} or {last}", others.join(", ")),
            None => "nothing".to_owned(),
        }
    }
}
