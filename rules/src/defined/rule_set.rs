//! A definition compiled into tables. Pieces are numbered from 0, in the order of their slots.

use cozy_chess::{Color, Square};

use super::betza::{self, Direction, Use};
use super::codes::MoveCodes;
use super::definition::Definition;
use super::error::Flaw;
use super::gait::Gait;
use super::keys::{ANY, KING, PAWN, PIECES, SHOGI_PAWN, Slot};
use super::values::Verdict;
use crate::board::bitboard::{RANK_1, Squares, bit};
use crate::moves::{Move, Suffix};

/// A piece type of one variant: one of up to 26 with letters, or one of the two below.
pub type Kind = usize;
/// A piece that the variant lacks. No board has any.
pub const ABSENT: Kind = 26;
/// Every piece.
pub const EVERY: Kind = 27;
pub const KINDS: usize = 28;

pub struct RuleSet {
    pub board: u64,
    pub files: usize,
    pub ranks: usize,
    pub pieces: Vec<PieceRules>,
    pub sides: [Side; 2],
    /// The format's `pawn`, which alone takes double steps and survives a blast.
    pub(super) pawn: Kind,
    /// The piece that may not be left in check.
    pub king: Kind,
    pub(super) castling: Option<Castling>,
    pub(super) allows_checks: bool,
    pub(super) allows_drop_checks: bool,
    pub must_capture: bool,
    pub has_blasts: bool,
    pub has_drops: bool,
    pub captures_go_to_hand: bool,
    /// The piece of which a file may hold only so many, for a drop.
    pub(super) not_doubled: (Kind, u32),
    /// Pieces whose last ones may not be left in check, as if they were kings.
    pub(super) pseudo_royal: Vec<Kind>,
    pub endings: Endings,
    pub(super) codes: MoveCodes,
}

pub struct PieceRules {
    pub(super) slot: Slot,
    pub letter: char,
    pub(super) directions: Vec<Direction>,
    pub sides: [PieceSide; 2],
    /// What it becomes by a move that ends in `+`, or [`ABSENT`].
    pub promoted: Kind,
    /// Whether it must do that where it can.
    pub(super) must_be_promoted: bool,
    /// The most of it that promotion may lead to.
    pub(super) limit: u32,
    /// Ends the move of a pawn that becomes it.
    pub(super) suffix: Suffix,
}

/// One side's piece of one type.
pub struct PieceSide {
    pub moves: Gait,
    pub captures: Gait,
    pub(super) first_moves: Option<Gait>,
    /// Whether it captures just as it moves.
    pub is_uniform: bool,
    /// Where it may go.
    pub region: u64,
    /// Where it may go without promoting.
    pub(super) landing: u64,
    /// Where it promotes as a pawn does.
    pub pawn_zone: u64,
    /// Where it promotes in either way, or counts toward the flag.
    pub goals: u64,
    pub(super) drop_region: u64,
    pub(super) takes_en_passant: bool,
    /// Whether a move that it cannot take back resets the halfmove clock.
    pub(super) resets_clock: bool,
}

pub struct Side {
    pub(super) promotion_zone: u64,
    pub promotions: Vec<Kind>,
    /// What its promoted pawns go to a hand as.
    pub(super) main_pawn: Kind,
    pub(super) double_steps: u64,
    pub(super) triple_steps: u64,
    /// Where it may capture en passant.
    pub(super) en_passant: u64,
    /// Whether a piece other than the format's `pawn` does so.
    pub(super) has_other_passers: bool,
    pub(super) castling_king: Kind,
    pub(super) castling_rooks: Vec<Kind>,
    pub flag_piece: Kind,
    pub flag_region: u64,
}

/// Files and ranks count from 0.
pub(super) struct Castling {
    pub(super) is_chess960: bool,
    /// From each side's own end.
    pub(super) rank: usize,
    pub(super) king_file: usize,
    /// Where the king lands: on the kingside, and on the queenside.
    pub(super) king_targets: [usize; 2],
    /// From where inward the rooks of `K` and of `Q` are looked for.
    pub(super) rook_files: [usize; 2],
}

/// Each verdict is for the side that is mated, stalemated, extinct or to move.
pub struct Endings {
    pub checkmate: Verdict,
    /// A piece that loses the game if it mates by being dropped.
    pub no_drop_mate: Kind,
    pub stalemate: Verdict,
    /// Whether that is the verdict of the side with fewer pieces instead.
    pub(super) stalemate_counts: bool,
    pub counts_checks: bool,
    /// The checks that each side must give, where a FEN does not say: those of the start, or else one.
    pub checks: [u8; 2],
    pub extinction: Option<Verdict>,
    pub extinction_kinds: Vec<Kind>,
    pub extinction_count: u32,
    pub extinction_opponent_count: u32,
    pub(super) extinction_claim: bool,
    pub flag_count: u32,
    pub(super) flag_blocked_win: bool,
    pub(super) flag_reply: bool,
    pub(super) flag_safe: bool,
    /// In moves; 0 for no rule, here and below.
    pub move_rule: u32,
    pub repetitions: u32,
    pub repetition: Verdict,
    /// Whether that is White's verdict instead.
    pub repetition_is_whites: bool,
    pub perpetual_check_loses: bool,
}

impl RuleSet {
    pub(super) fn compile(keys: &Definition) -> Result<Self, Flaw> {
        if let Some(key) = ["maxFile", "maxRank"].into_iter().find(|key| keys.number(key) > 8) {
            return Err(Flaw::new(key, "kingrace referees boards of up to 8 by 8"));
        }
        let is_pseudo_royal = keys.flag("extinctionPseudoRoyal");
        let mut rules = Self {
            board: keys.board(),
            files: keys.number("maxFile") as usize,
            ranks: keys.number("maxRank") as usize,
            pieces: keys
                .letters
                .keys()
                .map(|&slot| PieceRules::compile(keys, slot))
                .collect::<Result<_, _>>()?,
            sides: Color::ALL.map(|color| Side::compile(keys, color)),
            pawn: kind(keys, PAWN),
            king: kind(keys, KING),
            castling: keys.flag("castling").then(|| Castling::compile(keys)),
            allows_checks: keys.flag("checking"),
            allows_drop_checks: keys.flag("dropChecks"),
            must_capture: keys.flag("mustCapture"),
            has_blasts: keys.flag("blastOnCapture"),
            has_drops: keys.flag("pieceDrops"),
            captures_go_to_hand: keys.flag("capturesToHand"),
            not_doubled: (
                last_kind(keys, keys.pieces("dropNoDoubled")),
                keys.number("dropNoDoubledCount"),
            ),
            pseudo_royal: if is_pseudo_royal {
                kinds(keys, keys.pieces("extinctionPieceTypes"))
            } else {
                Vec::new()
            },
            endings: Endings::compile(keys)?,
            codes: MoveCodes::default(),
        };
        if let Some(flaw) = rules.contradiction(keys) {
            return Err(flaw);
        }
        rules.codes = MoveCodes::new(rules.promotion_suffixes())?;
        Ok(rules)
    }

    fn promotion_suffixes(&self) -> impl Iterator<Item = Suffix> {
        let is_offered = |kind| self.sides.iter().any(|side| side.promotions.contains(&kind));
        let offered = self.pieces.iter().enumerate().filter(move |it| is_offered(it.0));
        offered.map(|(_, piece)| piece.suffix)
    }

    /// Keys that make no game together, or one that the format's own engine cannot play.
    fn contradiction(&self, keys: &Definition) -> Option<Flaw> {
        let has_king = self.king != ABSENT;
        let promotes_to = |kind| self.sides.iter().any(|side| side.promotions.contains(&kind));
        let has_promoted_pawns = |color: Color| {
            !self.side(color).promotions.is_empty()
                && self.pieces.iter().any(|it| it.sides[color as usize].pawn_zone != 0)
        };
        let lacks_pawn = |color: Color| {
            let main_pawn = self.side(color).main_pawn;
            has_promoted_pawns(color)
                && (main_pawn >= ABSENT || (self.has_blasts && main_pawn != self.pawn))
        };
        let lost = |slot: &Slot| kind(keys, *slot) == ABSENT;
        let (key, problem) = if has_king && self.has_blasts {
            (
                "blastOnCapture",
                "a king cannot be blown up; make it a commoner, or inherit from atomic",
            )
        } else if has_king && promotes_to(self.king) || promotes_to(EVERY) {
            ("promotionPieceTypes", "name each piece, and no king; a commoner moves as one does")
        } else if self.pieces.iter().any(|it| has_king && it.promoted == self.king) {
            ("promotedPieceType", "nothing can become a king; a commoner moves as one does")
        } else if keys
            .letters
            .keys()
            .filter_map(|&slot| keys.entry("promotedPieceType", slot))
            .any(|it| lost(&it))
        {
            ("promotedPieceType", "a piece promotes to one that has been removed; say it again")
        } else if self.endings.extinction.is_some()
            && keys.pieces("extinctionPieceTypes").iter().any(lost)
        {
            (
                "extinctionPieceTypes",
                "it has a piece that has been removed or replaced; say it again",
            )
        } else if self.sides.iter().any(|it| it.flag_piece == ABSENT && it.flag_region != 0) {
            ("flagPiece", "it is a piece that has been removed or replaced; say it again")
        } else if self.endings.flag_blocked_win
            && self.endings.flag_count > 1
            && keys.has_wildcard_flag.contains(&true)
        {
            (
                "flagPieceBlockedWin",
                "builds of Fairy-Stockfish disagree on whether a whole rank or file, written with *, can be full; list the squares of flagRegion",
            )
        } else if self.captures_go_to_hand && Color::ALL.into_iter().any(lacks_pawn) {
            (
                "pawnTypes",
                "a captured promoted piece must turn back into a pawn, and with blasts into `pawn`",
            )
        } else if self.endings.counts_checks && !self.allows_checks {
            ("checkCounting", "no check can be counted, since checking is false")
        } else {
            return None;
        };
        Some(Flaw::new(key, problem))
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn side(&self, color: Color) -> &Side {
        &self.sides[color as usize]
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn piece(&self, kind: Kind, color: Color) -> &PieceSide {
        &self.pieces[kind].sides[color as usize]
    }

    /// One of its moves in 16 bits.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn pack(&self, mv: Move) -> u16 {
        self.codes.pack(mv)
    }

    /// The move that was [packed](Self::pack) so. Other bits give some move, which may be illegal.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn unpack(&self, code: u16) -> Move {
        self.codes.unpack(code)
    }

    /// The piece with a letter of either case.
    #[inline]
    pub fn kind_of(&self, letter: char) -> Option<Kind> {
        self.pieces.iter().position(|piece| piece.letter == letter.to_ascii_lowercase())
    }

    /// A piece's letter in a FEN.
    pub fn letter(&self, kind: Kind, color: Color) -> char {
        let letter = self.pieces[kind].letter;
        if color == Color::White { letter.to_ascii_uppercase() } else { letter }
    }
}

fn kind(keys: &Definition, slot: Slot) -> Kind {
    if slot == ANY {
        EVERY
    } else {
        keys.letters.keys().position(|&own| own == slot).unwrap_or(ABSENT)
    }
}

/// Those that the variant has, in order.
fn kinds(keys: &Definition, slots: &[Slot]) -> Vec<Kind> {
    (0..KINDS)
        .filter(|&it| it != ABSENT && slots.iter().any(|&slot| kind(keys, slot) == it))
        .collect()
}

fn last_kind(keys: &Definition, slots: &[Slot]) -> Kind {
    slots.last().map_or(ABSENT, |&slot| kind(keys, slot))
}

impl PieceRules {
    /// Those of `by`'s pieces of this type on `squares` that attack `target` if the board were so `occupied`.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn attackers(&self, target: Square, by: Color, squares: u64, occupied: u64) -> u64 {
        // The other side's piece moves as this one would backwards.
        let backwards = &self.sides[!by as usize].captures.from[target as usize];
        let (candidates, own) = (squares & backwards.all, &self.sides[by as usize]);
        if candidates == 0 || own.region & bit(target) == 0 {
            return 0;
        }
        let mut attackers = candidates & backwards.leaps;
        for from in Squares(candidates & !backwards.leaps) {
            let attacks = own.captures.targets(from, occupied) & bit(target) != 0;
            attackers |= if attacks { bit(from) } else { 0 };
        }
        attackers
    }

    fn compile(keys: &Definition, slot: Slot) -> Result<Self, Flaw> {
        let betza = keys.betza(slot);
        let directions =
            betza::read(betza).map_err(|problem| Flaw::new(&*PIECES[slot].0, problem))?;
        let promoted = keys.entry("promotedPieceType", slot).filter(|_| slot != KING);
        Ok(Self {
            slot,
            letter: keys.letters[&slot],
            sides: Color::ALL.map(|color| PieceSide::compile(keys, slot, color, &directions)),
            directions,
            promoted: promoted.map_or(ABSENT, |slot| kind(keys, slot)),
            must_be_promoted: slot != PAWN && keys.flag("mandatoryPiecePromotion"),
            limit: keys.entry("promotionLimit", slot).map_or(u32::MAX, |limit| limit as u32),
            suffix: Suffix::promotion(keys.letters[&slot]),
        })
    }
}

impl PieceSide {
    fn compile(keys: &Definition, slot: Slot, color: Color, directions: &[Direction]) -> Self {
        let (board, region) = (keys.board(), keys.mobility(slot, color));
        let only = |wanted| {
            directions.iter().filter(|it| it.used_for == wanted).copied().collect::<Vec<_>>()
        };
        let [moves, captures, first] = [Use::Move, Use::Capture, Use::FirstMove].map(only);
        let shape = |it: &Direction| (it.offset, it.travel, it.range);
        let is_uniform = moves.iter().map(shape).eq(captures.iter().map(shape));
        let moves = Gait::new(&moves, color, board);
        let is_in = |rule| keys.pieces_of(rule, color).contains(&slot);
        let zone = keys.squares_of("promotionRegion", color);
        let pawn_zone =
            if slot == PAWN || (slot != KING && is_in("promotionPawnTypes")) { zone } else { 0 };
        let dead_ends = Squares(board)
            .filter(|&it| moves.from[it as usize].all == 0)
            .fold(0, |set, it| set | bit(it));
        let standing =
            region & !if keys.flag("immobilityIllegal") && slot != KING { dead_ends } else { 0 };
        let first_rank =
            RANK_1 << if color == Color::White { 0 } else { 8 * (keys.number("maxRank") - 1) };
        let unless = |key, squares: u64| if slot != PAWN || keys.flag(key) { 0 } else { squares };
        let barred =
            unless("promotionZonePawnDrops", zone) | unless("firstRankPawnDrops", first_rank);
        let can_promote = slot != KING && keys.entry("promotedPieceType", slot).is_some();
        let is_flag_piece =
            keys.pieces_of("flagPiece", color).last().is_none_or(|&it| it == slot || it == ANY);
        let flag = if is_flag_piece { keys.squares_of("flagRegion", color) } else { 0 };
        Self {
            moves,
            captures: Gait::new(&captures, color, board),
            first_moves: (!first.is_empty()).then(|| Gait::new(&first, color, board)),
            is_uniform,
            region,
            landing: standing & !if keys.flag("mandatoryPawnPromotion") { pawn_zone } else { 0 },
            pawn_zone,
            goals: board & (pawn_zone | if can_promote { zone } else { 0 } | flag),
            drop_region: standing & keys.squares_of("dropRegion", color) & !barred,
            takes_en_passant: slot == PAWN || (slot != KING && is_in("enPassantTypes")),
            resets_clock: slot != KING && is_in("nMoveRuleTypes"),
        }
    }
}

impl Side {
    fn compile(keys: &Definition, color: Color) -> Self {
        let (squares, pieces) = (
            |rule| keys.squares_of(rule, color) & keys.board(),
            |rule| keys.pieces_of(rule, color),
        );
        Self {
            promotion_zone: squares("promotionRegion"),
            promotions: kinds(keys, pieces("promotionPieceTypes")),
            main_pawn: last_kind(keys, pieces("promotionPawnTypes")),
            double_steps: squares("doubleStepRegion"),
            triple_steps: squares("tripleStepRegion"),
            en_passant: squares("enPassantRegion"),
            has_other_passers: kinds(keys, pieces("enPassantTypes"))
                .iter()
                .any(|&it| it != kind(keys, PAWN)),
            castling_king: last_kind(keys, pieces("castlingKingPiece")),
            castling_rooks: kinds(keys, pieces("castlingRookPieces")),
            flag_piece: pieces("flagPiece").last().map_or(EVERY, |&slot| kind(keys, slot)),
            flag_region: squares("flagRegion"),
        }
    }
}

impl Castling {
    fn compile(keys: &Definition) -> Self {
        let index = |key| keys.number(key) as usize - 1;
        Self {
            is_chess960: keys.flag("chess960"),
            rank: index("castlingRank"),
            king_file: index("castlingKingFile"),
            king_targets: ["castlingKingsideFile", "castlingQueensideFile"].map(index),
            rook_files: ["castlingRookKingsideFile", "castlingRookQueensideFile"].map(index),
        }
    }
}

impl Endings {
    fn compile(keys: &Definition) -> Result<Self, Flaw> {
        let verdict = |key| keys.result(key).ok_or(Flaw::new(key, "write win, loss or draw"));
        // Without blasts, a piece that may not be left in check is never taken.
        let can_die_out = !keys.flag("extinctionPseudoRoyal") || keys.flag("blastOnCapture");
        Ok(Self {
            checkmate: verdict("checkmateValue")?,
            no_drop_mate: if keys.flag("shogiPawnDropMateIllegal") {
                kind(keys, SHOGI_PAWN)
            } else {
                ABSENT
            },
            stalemate: verdict("stalemateValue")?,
            stalemate_counts: keys.flag("stalematePieceCount"),
            counts_checks: keys.flag("checkCounting"),
            checks: [keys.flag("checkCounting").into(); 2],
            extinction: keys.result("extinctionValue").filter(|_| can_die_out),
            extinction_kinds: kinds(keys, keys.pieces("extinctionPieceTypes")),
            extinction_count: keys.number("extinctionPieceCount"),
            extinction_opponent_count: keys.number("extinctionOpponentPieceCount"),
            extinction_claim: keys.flag("extinctionClaim"),
            flag_count: keys.number("flagPieceCount"),
            flag_blocked_win: keys.flag("flagPieceBlockedWin"),
            flag_reply: keys.flag("flagMove"),
            flag_safe: keys.flag("flagPieceSafe"),
            move_rule: keys.number("nMoveRule"),
            repetitions: keys.number("nFoldRule"),
            repetition: verdict("nFoldValue")?,
            repetition_is_whites: keys.flag("nFoldValueAbsolute"),
            perpetual_check_loses: keys.flag("perpetualCheckIllegal"),
        })
    }
}
