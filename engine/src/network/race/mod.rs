//! The networks of the two races.
//!
//! Each king has a view of the board, in which every piece switches on two rows of input weights.
//! Further rows hold features: what lies before both kings, and what the pieces threaten.

mod features;
mod inference;
mod king_features;
mod reach;
mod tactics;
mod view;

pub(super) use features::{FEATURE_ROWS, FEATURES};
pub(crate) use inference::RaceInference;
pub(super) use king_features::KING_FEATURE_ROWS;
pub(super) use view::{ROWS, RaceSnapshot};
