//! The self-play file: whole games with the search's scores, in four bytes a position.
//!
//! One line of text names the format and the variant. Each game is its start FEN on a line, White's
//! half points (3 if unfinished) in a byte, its plies in four, and then each ply's move and score in
//! two bytes each. All numbers are little-endian.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use kingrace_arena::games::GameRecord;
use kingrace_arena::{MAX_PLIES, RunError};
use kingrace_engine::Score;
use kingrace_rules::{Color, Game, Move, Piece, Square, Variant};

use crate::{FORMAT_VERSION, TuneError};

const MAGIC: &str = "kingrace-self-play";
const LONGEST_LINE_BYTES: u64 = 512;
const UNFINISHED: u8 = 3;
/// The score that stands for a forced win.
const WON: i16 = 30_000;

/// A game as the file holds it. Nobody has yet checked that its moves are legal.
pub(super) struct ScoredGame {
    pub(super) start: Game,
    /// White's, unless the game was cut off.
    pub(super) half_points: Option<u8>,
    /// Each move, with the mover's score in centipawns.
    pub(super) plies: Vec<(Move, i16)>,
}

pub(super) fn header(variant: Variant) -> Vec<u8> {
    format!("{MAGIC} {FORMAT_VERSION} {}\n", variant.stamp()).into_bytes()
}

/// A game's bytes, if it has a score for every move.
pub(super) fn packed(variant: Variant, game: &GameRecord) -> Option<Vec<u8>> {
    let (moves, half_points) = (game.moves.as_ref()?, game.result.half_points(Color::White));
    let mut bytes = game.start_fen.clone()?.into_bytes();
    bytes.extend([b'\n', half_points.map_or(UNFINISHED, |points| points as u8)]);
    bytes.extend((moves.len() as u32).to_le_bytes());
    for (ply, mv) in moves.iter().enumerate() {
        let score = match game.notes.get(ply)?.score? {
            Score::Centipawns(score) => score.clamp((-WON).into(), WON.into()) as i16,
            Score::WinIn(_) => WON,
            Score::LossIn(_) => -WON,
        };
        bytes.extend(move_code(variant, *mv).to_le_bytes());
        bytes.extend(score.to_le_bytes());
    }
    Some(bytes)
}

fn move_code(variant: Variant, mv: Move) -> u16 {
    let promotion = mv.promotion().map_or(0, |piece| piece as u16);
    let built_in = mv.from() as u16 | (mv.to() as u16) << 6 | promotion << 12;
    variant.defined().map_or(built_in, |it| it.rule_set().pack(mv))
}

fn coded_move(variant: Variant, code: u16) -> Move {
    let [from, to] = [code, code >> 6].map(|bits| Square::index(usize::from(bits) & 63));
    let promotion = Piece::try_index((code >> 12).into()).filter(|&piece| piece != Piece::Pawn);
    variant.defined().map_or(Move::new(from, to, promotion), |it| it.rule_set().unpack(code))
}

/// Reads a file's games one at a time.
pub(super) struct Reader<R> {
    input: R,
    path: PathBuf,
    variant: Variant,
    games: u64,
}

impl Reader<BufReader<File>> {
    pub(super) fn open(path: &Path, variant: Variant) -> Result<Self, TuneError> {
        let file =
            File::open(path).map_err(|source| TuneError::Read { path: path.into(), source })?;
        Self::new(BufReader::new(file), path, variant)
    }
}

impl<R: BufRead> Reader<R> {
    pub(super) fn new(input: R, path: &Path, variant: Variant) -> Result<Self, TuneError> {
        let mut reader = Self { input, path: path.to_owned(), variant, games: 0 };
        let line = reader.line().map_err(|source| TuneError::Read { path: path.into(), source })?;
        let words: Vec<&str> = line.split_whitespace().collect();
        let problem = match (&words[..], words.get(1).and_then(|version| version.parse().ok())) {
            ([MAGIC, ..], Some(version)) if version > FORMAT_VERSION => {
                return Err(RunError::NewerFormat { path: path.to_owned(), version }.into());
            }
            ([MAGIC, _, name], Some(FORMAT_VERSION)) if variant.has_stamp(name) => {
                return Ok(reader);
            }
            ([MAGIC, _, name], Some(FORMAT_VERSION)) => {
                format!(
                    "holds games of {name:?}, not {}; add that --variant, or leave it out",
                    variant.stamp()
                )
            }
            _ => "is no self-play file; give a *.games file that `tune nnue` wrote".to_owned(),
        };
        Err(TuneError::Setting(format!("{path:?} {problem}")))
    }

    /// The error for the game that was read last.
    pub(super) fn blame(&self, problem: impl ToString) -> TuneError {
        let (path, game, problem) = (self.path.clone(), self.games, problem.to_string());
        TuneError::DamagedGame { path, game, problem }
    }

    pub(super) fn next_game(&mut self) -> Result<Option<ScoredGame>, TuneError> {
        self.games += 1;
        self.read_game().map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => self.blame("the file ends in the middle of it"),
            _ => self.blame(error),
        })
    }

    fn read_game(&mut self) -> io::Result<Option<ScoredGame>> {
        let fen = self.line()?;
        if fen.is_empty() {
            return Ok(None);
        }
        let [result, count @ ..] = self.bytes::<5>()?;
        let start = Game::from_fen(self.variant, fen.trim_end()).map_err(io::Error::other)?;
        let count = u32::from_le_bytes(count);
        if result > UNFINISHED || count > MAX_PLIES {
            return Err(io::Error::other("its result or its length is impossible"));
        }
        let plies = (0..count).map(|_| {
            let word = u32::from_le_bytes(self.bytes()?);
            Ok((coded_move(self.variant, word as u16), (word >> 16) as i16))
        });
        let plies = plies.collect::<io::Result<_>>()?;
        Ok(Some(ScoredGame { start, half_points: (result != UNFINISHED).then_some(result), plies }))
    }

    fn line(&mut self) -> io::Result<String> {
        let mut line = Vec::new();
        self.input.by_ref().take(LONGEST_LINE_BYTES).read_until(b'\n', &mut line)?;
        Ok(String::from_utf8_lossy(&line).into_owned())
    }

    fn bytes<const N: usize>(&mut self) -> io::Result<[u8; N]> {
        let mut bytes = [0; N];
        self.input.read_exact(&mut bytes).map(|()| bytes)
    }
}
