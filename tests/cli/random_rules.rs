//! Seeded rule sets, drawn from every family of keys.

use kingrace_engine::Stream;
use kingrace_rules::{Defined, RulesFile};

const PREDEFINED: &str = "knight bishop rook queen fers alfil fersAlfil silver aiwok bers archbishop \
    chancellor amazon knibis biskni kniroo rookni shogiPawn lance shogiKnight gold dragonHorse clobber \
    breakthrough immobile cannon soldier horse elephant banner wazir centaur";
const MOVES: &str = "W F D N A H C Z G K R B Q R2 B3 W4 NN N2 pR pB gR gB gQ pR4 nN nA nZ nD";
const PAWNS: &str = "fmWfceFifmnD fmFfceWifmnA fsmWfceFifmnD vmWfceFifmnD fWifmR3 fmWfcF fKifmD";
const DIRECTIONS: &str = "f b v s l r fh bh lh rh ff fs bs fl fr lf rb rv hr hl fb fsb";

struct Draft {
    stream: Stream,
    lines: Vec<String>,
    files: u64,
    ranks: u64,
}

/// The variant `randomN`, with its keys.
pub(crate) fn accepted(number: u64) -> (Defined, String) {
    let name = format!("random{number}");
    let found = (1000 * number..).map(section).find_map(|keys| {
        let file = RulesFile::parse("random.ini", &format!("[{name}]\n{keys}")).unwrap();
        Some((file.variant(&name)?.ok()?, keys))
    });
    found.unwrap()
}

/// The keys of a section without a parent. Some such sections make no game, and are refused.
fn section(seed: u64) -> String {
    let mut draft =
        Draft { stream: Stream::new(seed, "rules", 0), lines: Vec::new(), files: 8, ranks: 8 };
    if draft.one_in(2) {
        (draft.files, draft.ranks) = (4 + draft.stream.below(5), 5 + draft.stream.below(4));
    }
    draft.set("maxFile", draft.files);
    draft.set("maxRank", draft.ranks);
    let has_king = draft.pieces();
    draft.pawns();
    draft.castling();
    let has_drops = draft.one_in(4) && draft.drops();
    let counts_checks = draft.endings(has_king);
    draft.start(has_drops, counts_checks);
    draft.lines.join("\n")
}

impl Draft {
    fn one_in(&mut self, odds: u64) -> bool {
        self.stream.below(odds) == 0
    }

    fn pick<'a>(&mut self, choices: &'a str) -> &'a str {
        let choices: Vec<&str> = choices.split_whitespace().collect();
        choices[self.stream.below(choices.len() as u64) as usize]
    }

    fn set(&mut self, key: &str, value: impl std::fmt::Display) {
        self.lines.push(format!("{key} = {value}"));
    }

    /// Gives a key one of the values, once in so many times.
    fn maybe(&mut self, odds: u64, key: &str, values: &str) -> bool {
        let (is_set, value) = (self.one_in(odds), self.pick(values));
        is_set.then(|| self.set(key, value.replace('_', " "))).is_some()
    }

    /// Gives both sides a region of ranks, counted from their own ends.
    fn ranks_of(&mut self, key: &str, suffix: &str, ranks: std::ops::RangeInclusive<u64>) {
        for (side, base) in [("White", 0), ("Black", self.ranks + 1)] {
            let words: Vec<_> =
                ranks.clone().map(|rank| format!("*{}", base.abs_diff(rank))).collect();
            self.set(&format!("{key}{side}{suffix}"), words.join(" "));
        }
    }

    fn betza(&mut self) -> String {
        let part = |_| {
            let direction = if self.one_in(3) { self.pick(DIRECTIONS) } else { "" };
            format!("{direction}{}{}", self.pick("- - - m c").trim_matches('-'), self.pick(MOVES))
        };
        (0..2).map(part).collect()
    }

    /// Pieces with the letters a, b, c and k. The answer is whether the last is a king.
    fn pieces(&mut self) -> bool {
        let first = self.pick(PREDEFINED);
        let second =
            std::iter::repeat_with(|| self.pick(PREDEFINED)).find(|it| *it != first).unwrap();
        let custom = format!("c:{}", self.betza());
        [(first, "a"), (second, "b"), ("customPiece2", &custom)]
            .into_iter()
            .for_each(|(key, it)| self.set(key, it));
        if self.one_in(6) {
            let piece = self.pick("CustomPiece2 King");
            self.ranks_of("mobilityRegion", piece, 1..=self.ranks - 2);
        }
        let has_king = !self.one_in(3);
        let king = if has_king { self.pick("k k k k:N k:KN k:W k:fKbW k:Q2") } else { "k" };
        self.set(if has_king { "king" } else { "commoner" }, king);
        has_king
    }

    fn pawns(&mut self) {
        let custom = format!("p:{}", self.pick(PAWNS));
        if self.maybe(3, "customPiece1", &custom) {
            self.set("pawnTypes", "p")
        } else {
            self.set("pawn", "p")
        }
        let depth = self.stream.below(5) / 3;
        self.ranks_of("promotionRegion", "", self.ranks - depth..=self.ranks);
        let last = if self.one_in(4) { self.ranks } else { 2 };
        self.ranks_of("doubleStepRegion", "", 1..=last);
        if self.one_in(6) {
            self.ranks_of("tripleStepRegion", "", 2..=2);
        }
        self.maybe(1, "promotionPieceTypes", "abc abc a bc");
        for (odds, key, values) in [
            (6, "doubleStep", "false"),
            (8, "enPassantTypes", "pa c -"),
            (8, "promotionPawnTypes", "ap"),
            (8, "promotionPieceTypesBlack", "c"),
            (6, "promotionLimit", "a:2 a:1_b:2"),
            (5, "promotedPieceType", "a:b p:c a:c_b:c"),
            (6, "mandatoryPawnPromotion", "false"),
            (3, "mandatoryPiecePromotion", "true"),
            (5, "immobilityIllegal", "true"),
            (10, "enPassantRegion", "-"),
            (8, "mustCapture", "true"),
        ] {
            self.maybe(odds, key, values);
        }
    }

    fn castling(&mut self) {
        self.set("castlingKingPiece", "k");
        self.set("castlingRookPieces", "a");
        self.set("castlingKingsideFile", self.files - 1);
        self.maybe(2, "castlingQueensideFile", "b");
        self.maybe(6, "chess960", "true");
        self.maybe(5, "castling", "false");
    }

    fn drops(&mut self) -> bool {
        self.set("pieceDrops", true);
        self.maybe(1, "capturesToHand", "true true false");
        if self.one_in(3) {
            self.ranks_of("dropRegion", "", 1..=self.ranks / 2);
        }
        self.maybe(3, "dropChecks", "false");
        self.maybe(3, "dropNoDoubled", "p a");
        self.maybe(3, "dropNoDoubledCount", "2");
        for key in ["firstRankPawnDrops", "promotionZonePawnDrops", "shogiPawnDropMateIllegal"] {
            self.maybe(3, key, "true");
        }
        true
    }

    /// The answer is whether checks are counted.
    fn endings(&mut self, has_king: bool) -> bool {
        if !has_king || self.one_in(5) {
            self.maybe(1, "extinctionValue", "loss loss win draw");
            self.maybe(
                1,
                "extinctionPieceTypes",
                if has_king { "p * ab" } else { "k k k * kp ka" },
            );
            self.maybe(if has_king { 6 } else { 2 }, "extinctionPseudoRoyal", "true");
            self.maybe(6, "extinctionPieceCount", "1");
            self.maybe(6, "extinctionOpponentPieceCount", "1 2");
            self.maybe(6, "extinctionClaim", "true");
        }
        if !has_king {
            self.maybe(3, "blastOnCapture", "true");
        }
        if self.one_in(4) {
            let first = self.ranks - self.stream.below(3);
            self.ranks_of("flagRegion", "", first..=first);
            self.maybe(1, "flagPiece", "k k p *");
            self.maybe(4, "flagPieceCount", "2");
            for key in ["flagMove", "flagPieceSafe", "flagPieceBlockedWin"] {
                self.maybe(3, key, "true");
            }
        }
        for (odds, key, values) in [
            (6, "checkmateValue", "win draw"),
            (3, "stalemateValue", "win loss"),
            (6, "stalematePieceCount", "true"),
            (1, "nMoveRule", "5 10 15 20 50"),
            (6, "nMoveRuleTypes", "pc -"),
            (3, "nFoldRule", "0 2 2 4"),
            (3, "nFoldValue", "win loss"),
            (4, "nFoldValueAbsolute", "true"),
            (3, "perpetualCheckIllegal", "true"),
        ] {
            self.maybe(odds, key, values);
        }
        has_king && !self.maybe(10, "checking", "false") && self.maybe(6, "checkCounting", "true")
    }

    /// A sparse back rank, so that sides get to castle.
    fn start(&mut self, has_drops: bool, counts_checks: bool) {
        let files = self.files as usize;
        let mut back: Vec<_> = (0..files).map(|_| self.pick("b c c 1 1")).collect();
        (back[0], back[files / 2], back[files - 1]) = ("a", "k", "a");
        let pawns: String = (0..files).map(|_| self.pick("p p p p 1")).collect();
        let joined = |row: &str| {
            (2..=8)
                .rev()
                .fold(row.to_owned(), |row, gap| row.replace(&"1".repeat(gap), &gap.to_string()))
        };
        let (back, pawns) = (joined(&back.concat()), joined(&pawns));
        let middle = format!("{files}/").repeat(self.ranks as usize - 4);
        let hands = if has_drops { self.pick("[] [CPcp] [Bab]") } else { "" };
        let checks = if counts_checks { self.pick("2+2 3+5") } else { "" };
        let white = format!("{pawns}/{back}").to_uppercase();
        self.set(
            "startFen",
            format!("{back}/{pawns}/{middle}{white}{hands} w KQkq - {checks} 0 1")
                .replace("  ", " "),
        );
    }
}
