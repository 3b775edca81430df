//! The networks of the two races.
//!
//! Each king has a view of the board, in which every piece switches on two rows of input weights.
//! Further rows tell of the attacked squares before both kings.

mod inference;
mod king_features;
mod view;

pub(crate) use inference::RaceInference;
pub(super) use king_features::KING_FEATURE_ROWS;
pub(super) use view::{ROWS, RaceSnapshot};
