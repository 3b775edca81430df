//! Chess960: the rules of chess, from any of 960 starts.

use super::Facts;
use super::chess::{self, AnyChess};

pub(super) type Chess960 = AnyChess<true>;

pub(super) static FACTS: Facts =
    Facts { name: "chess960", title: "Chess960", alias: Some("fischerandom"), ..chess::FACTS };

/// In the order of Scharnagl's numbers.
pub(super) fn start_fens() -> Vec<String> {
    (0..960).map(|number| format!("{:#}", cozy_chess::Board::chess960_startpos(number))).collect()
}
