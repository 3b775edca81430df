//! The networks of every other variant.
//!
//! Each side has a view, in which each piece on a square or in a hand switches on one row of input
//! weights, as do the checks that are left. Where the rules are the same for both sides, so are the rows.

use arrayvec::ArrayVec;
use kingrace_rules::board::bitboard::{Squares, count, square};
use kingrace_rules::defined::{Kind, Position};
use kingrace_rules::{Color, Square};

use super::neurons::{Block, add, centipawns, weigh};
use super::viewed::{Viewed, head};
use super::{LANES, Network};
use crate::variants::General;
use crate::variants::general::Survey;

/// The first, second, third and further pieces of a kind in a hand each have a row.
const HAND_ROWS: usize = 4;
/// The places of a piece: the squares, and then those of a hand.
const PLACES: usize = 64 + HAND_ROWS;

/// Something that switches on a row: a side, a kind and a place. The kind after the last stands for
/// the checks that the side must still give. Every position has that input, so it is the bias too.
#[derive(Clone, Copy)]
struct Input(u16);

/// At most a full board, full hands and both sides' checks.
type Inputs = ArrayVec<Input, 200>;

impl Input {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn new(color: Color, kind: Kind, place: usize) -> Self {
        Self((kind << 8 | (color as usize) << 7 | place) as u16)
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn on(position: &Position, square: Square) -> Self {
        Self::new(position.color_on(square), position.kind_on(square), square as usize)
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn held(color: Color, kind: Kind, nth: u8) -> Self {
        Self::new(color, kind, 64 + usize::from(nth).min(HAND_ROWS - 1))
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn checks(survey: &Survey, position: &Position, color: Color) -> Self {
        Self::new(color, survey.rules.pieces.len(), position.checks_left[color as usize].into())
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn row(self, survey: &Survey, viewer: Color, mirrored: bool) -> usize {
        let (kind, mut place) = (usize::from(self.0 >> 8), usize::from(self.0 & 127));
        if place < 64 && kind < survey.rules.pieces.len() {
            if let (Some(turn), Color::Black) = (&survey.turn, viewer) {
                place = turn.of(square(place as u32)) as usize;
            }
            if let (Some(mirror), true) = (&survey.mirror, mirrored) {
                place = mirror.of(square(place as u32)) as usize;
            }
        }
        let is_theirs = usize::from(self.0 >> 7 & 1) ^ viewer as usize;
        usize::from(is_unlike_white(survey, viewer)) * rows_of_a_view(survey)
            + (2 * kind + is_theirs) * PLACES
            + place
    }
}

#[cfg_attr(not(unoptimised), inline(always))]
fn is_unlike_white(survey: &Survey, viewer: Color) -> bool {
    viewer == Color::Black && survey.turn.is_none()
}

#[cfg_attr(not(unoptimised), inline(always))]
fn rows_of_a_view(survey: &Survey) -> usize {
    2 * (survey.rules.pieces.len() + 1) * PLACES
}

/// The input rows of a variant's networks.
pub(super) fn rows(survey: &Survey) -> usize {
    rows_of_a_view(survey) * if survey.turn.is_some() { 1 } else { 2 }
}

/// From 0 to 7, by the share of the start's pieces that are on the board.
#[cfg_attr(not(unoptimised), inline(always))]
fn stage(survey: &Survey, position: &Position) -> usize {
    (8 * count(position.occupied()) / (survey.start_pieces + 1)).min(7) as usize
}

/// Calls `each` for every input of `position` that `other` lacks, or for all if there is no other.
#[cfg_attr(not(unoptimised), inline(always))]
fn inputs(
    survey: &Survey,
    position: &Position,
    other: Option<(&Position, u64)>,
    mut each: impl FnMut(Input),
) {
    for square in Squares(position.occupied() & other.map_or(!0, |(_, changed)| changed)) {
        each(Input::on(position, square));
    }
    if other.is_none_or(|(it, _)| it.checks_left != position.checks_left) {
        Color::ALL.into_iter().for_each(|color| each(Input::checks(survey, position, color)));
    }
    if survey.rules.has_drops && other.is_none_or(|(it, _)| it.hands != position.hands) {
        for (color, kind) in
            (0..survey.rules.pieces.len()).flat_map(|it| Color::ALL.map(|color| (color, it)))
        {
            let held = |it: &Position| it.hands[color as usize][kind];
            (other.map_or(0, |(it, _)| held(it))..held(position))
                .for_each(|nth| each(Input::held(color, kind, nth)));
        }
    }
}

#[derive(Clone)]
pub(super) struct GeneralSnapshot {
    survey: &'static Survey,
    inputs: Box<[Input]>,
    side: Color,
    stage: u8,
}

impl GeneralSnapshot {
    pub(super) fn new(General { position, survey, .. }: &General) -> Self {
        let mut all = Inputs::new();
        inputs(survey, position, None, |input| all.push(input));
        Self {
            survey,
            inputs: all[..].into(),
            side: position.side,
            stage: stage(survey, position) as u8,
        }
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn views(&self, mirrored: bool) -> [Viewed; 2] {
        [self.side, !self.side].map(|viewer| Viewed {
            rows: self
                .inputs
                .iter()
                .map(|it| it.row(self.survey, viewer, mirrored) as u16)
                .collect(),
            feature_rows: ArrayVec::new(),
            head: head(
                is_unlike_white(self.survey, viewer),
                viewer != self.side,
                self.stage.into(),
            ),
        })
    }

    pub(super) fn heap_bytes(&self) -> usize {
        size_of_val(&*self.inputs).next_multiple_of(16) + 16
    }
}

/// Keeps the sums of the input rows with the position that they were last made for. The next
/// position differs by a few pieces, so only their rows are added and taken away.
pub(crate) struct GeneralInference {
    network: Network,
    last: Option<Position>,
    /// White's view, and then Black's.
    sums: Box<[Block]>,
}

impl GeneralInference {
    pub(crate) fn new(network: &Network) -> Self {
        let sums = vec![Block([0; LANES]); 2 * network.0.blocks].into();
        Self { network: network.clone(), last: None, sums }
    }

    /// Centipawns for the side to move.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(crate) fn score(&mut self, position: &General) -> i32 {
        match self.network.0.blocks {
            1 => evaluate::<1>(self, position),
            2 => evaluate::<2>(self, position),
            3 => evaluate::<3>(self, position),
            _ => evaluate::<4>(self, position),
        }
    }
}

/// With the width known, the sums stay in registers.
#[multiversion::multiversion(targets(
    "x86_64+avx512bw+avx512vl+avx512vnni+bmi1+bmi2+lzcnt+popcnt",
    "x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"
))]
#[cfg_attr(not(target_arch = "x86_64"), inline(never))]
fn evaluate<const BLOCKS: usize>(inference: &mut GeneralInference, general: &General) -> i32 {
    let (network, General { position, survey, .. }) = (&*inference.network.0, general);
    let (mut added, mut removed) = (Inputs::new(), Inputs::new());
    let last = inference.last.as_ref().map(|it| (it, it.differences(position)));
    inputs(survey, position, last, |input| added.push(input));
    if let Some((last, changed)) = last {
        inputs(survey, last, Some((position, changed)), |input| removed.push(input));
    }
    inference.last = Some(*position);

    let (rows, stage) = (network.inputs.as_chunks::<BLOCKS>().0, stage(survey, position));
    let (mut weighed, mut bias) = (0, 0);
    for (viewer, stored) in Color::ALL.into_iter().zip(inference.sums.as_chunks_mut::<BLOCKS>().0) {
        let mut sums = *stored;
        for input in &added {
            let row = &rows[input.row(survey, viewer, false)];
            for block in 0..BLOCKS {
                add(&mut sums[block], &row[block]);
            }
        }
        for input in &removed {
            let row = &rows[input.row(survey, viewer, false)];
            for block in 0..BLOCKS {
                subtract(&mut sums[block], &row[block]);
            }
        }
        *stored = sums;
        let head = head(is_unlike_white(survey, viewer), viewer != position.side, stage);
        weighed += i64::from(weigh(&sums, &network.outputs.as_chunks::<BLOCKS>().0[head]));
        bias += i32::from(network.biases[head]);
    }
    centipawns(weighed, bias)
}

#[cfg_attr(not(unoptimised), inline(always))]
fn subtract(sums: &mut Block, terms: &Block) {
    for lane in 0..LANES {
        sums.0[lane] = sums.0[lane].wrapping_sub(terms.0[lane]);
    }
}

#[cfg(test)]
mod tests {
    use kingrace_rules::{Game, Variant};

    use super::*;
    use crate::network::Snapshot;
    use crate::network::tests::{random_layers, scalar_twin};
    use crate::variants::Playable;
    use crate::{Bot, Stream};

    #[test]
    fn incremental_vector_scores_equal_the_scalar_twins() {
        let (mut stream, mut compared) = (Stream::new(1, "twin", 0), 0);
        for (name, width) in
            [("crazyhouse", 64), ("3check", 128), ("atomic", 192), ("gardner", 256)]
        {
            let variant: Variant = name.parse().unwrap();
            let layers = random_layers(variant, width, 40, &mut stream);
            let mut inference = GeneralInference::new(&Network::from_layers(variant, &layers));
            let mut game = Game::new(variant);
            for _ in 0..800 {
                match Bot::Random.choose(&game, &mut stream) {
                    Some(mv) => game.play(mv).unwrap(),
                    None => game = Game::new(variant),
                }
                let Some(snapshot) = Snapshot::of(&game) else { continue };
                let score = inference.score(&General::of(&game).unwrap());
                assert_eq!(score, scalar_twin(&layers, &snapshot), "{game:?}");
                compared += 1;
            }
        }
        assert!(compared > 2000, "{compared}");
    }
}
